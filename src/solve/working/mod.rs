//! One test point, worked out as a student would: every distance, weight, tally or mean, and tie.

mod detail;
mod estimate;
mod neighbourhood;
mod vote;

use rayon::prelude::*;

use self::detail::{Detail, NAMED_TIES};
pub use self::detail::{FULL_TABLE, LONGEST_TABLE, SHORTEST_TABLE, first_values};
pub use self::estimate::{Estimate, asked_digits, estimate_digits};
pub use self::neighbourhood::Neighbourhood;
pub use self::vote::Vote;
use super::Progress;
use crate::dataset::{Dataset, Point};
pub use crate::knn::Swap;
use crate::knn::{Class, Exact, Measurement, Model, Queries, Query, Ranking, Searcher};

/// An index costs about as much as measuring every row for this many points.
const POINTS_WORTH_AN_INDEX: usize = 12;
/// It saves little unless the dataset has this many times the rows that a ranking lists.
const ROWS_PER_LISTED_ROW: usize = 4;
/// Rows past the K-th within which most ties end.
const USUAL_TIES: usize = 12;

/// One point's distances and its votes or estimates, step by step.
pub struct Working {
    pub point: Point,
    /// Its first values, on the scale that rows are compared on. Empty where the working is not shown.
    pub scaled_point: Vec<Exact>,
    /// The nearest row, likewise.
    pub scaled_nearest: Vec<Exact>,
    /// Nearest first: all that vote for any K, and the rest of those that the table shows.
    pub rows: Vec<Ranked>,
    /// How many of them the table shows.
    pub shown: usize,
    /// One for each K, in the order given. A regression has estimates in their place.
    pub votes: Vec<Vote>,
    pub estimates: Vec<Estimate>,
}

/// A row of the dataset, measured from the test point.
#[derive(Clone)]
pub struct Ranked {
    pub row: usize,
    pub class: Class,
    /// Shared by rows at the same distance.
    pub dense_rank: u32,
    pub measurement: Measurement,
    pub weight: Exact,
}

/// The first `shown` points keep the steps of their working.
pub fn work_out(
    model: &Model,
    points: &[Point],
    ks: &[usize],
    shown: usize,
    progress: Progress,
) -> Vec<Working> {
    let largest_k = ks.iter().copied().max().unwrap_or(1);
    let work = |at: usize, query: &Query, ranking: &Ranking| {
        let taken = ranking.taken(largest_k, model.method.distance_ties);
        let detail = Detail::new(at < shown, model.samples, ranking, taken);
        Working::new(model, query, ranking, &points[at], ks, detail)
    };

    let needs_index = points.len() > POINTS_WORTH_AN_INDEX
        && model.samples.rows() > ROWS_PER_LISTED_ROW * (largest_k + LONGEST_TABLE);
    if needs_index {
        return search_each(model, points, largest_k, shown, work, progress);
    }

    let numbered = points.par_iter().enumerate();
    let workings = numbered.map(|(at, point)| {
        let query = model.query(&point.values);
        let ranking = Ranking::of_all(&query, largest_k + NAMED_TIES);
        progress(1.0 / points.len() as f64);
        work(at, &query, &ranking)
    });
    workings.collect()
}

/// Gives `work` each point's number, query and ranking. A ranking is only as long as most points
/// need, unless one is among the first `shown` or its last neighbour's tie reaches further.
fn search_each(
    model: &Model,
    points: &[Point],
    largest_k: usize,
    shown: usize,
    work: impl Fn(usize, &Query, &Ranking) -> Working + Sync,
    progress: Progress,
) -> Vec<Working> {
    let shows_all = shown >= points.len();
    let spare_rows = if shows_all { LONGEST_TABLE } else { USUAL_TIES };
    let short = model.request(largest_k + spare_rows);
    let long = model.request(largest_k + NAMED_TIES);
    let index = model.index();

    let visit = |workings: &mut Vec<Working>, at: usize, query: &Query, searcher: &mut Searcher| {
        let ranking = searcher.rank(query, |_, _| false);
        let has_whole_tie = ranking.tied_with(largest_k - 1).end < short.depth;
        workings.push(if has_whole_tie && (shows_all || at >= shown) {
            work(at, query, ranking)
        } else {
            work(at, query, Searcher::new(&index, long).search(query))
        });
    };

    let values: Vec<&[f64]> = points.iter().map(|point| &point.values[..]).collect();
    let batches = index.search_all(Queries::Points(&values), short, visit, progress);
    batches.into_iter().flatten().collect()
}

impl Working {
    fn new(
        model: &Model,
        query: &Query,
        ranking: &Ranking,
        point: &Point,
        ks: &[usize],
        detail: Detail,
    ) -> Self {
        let rows = measure(model, query, ranking, detail);
        let mut votes = Vec::new();
        let mut estimates = Vec::new();
        match model.samples.targets {
            None => votes = vote::for_each_k(model, query, ranking, &rows, ks, detail),
            Some(_) => estimates = estimate::for_each_k(model, query, ranking, &rows, ks),
        }

        let scaled = |values: &[f64]| {
            if detail.is_shown() {
                query.exact().scaled(first_values(values))
            } else {
                Vec::new()
            }
        };
        Self {
            point: point.clone(),
            scaled_point: scaled(&point.values),
            scaled_nearest: scaled(model.samples.row(rows[0].row)),
            rows,
            shown: detail.table_rows,
            votes,
            estimates,
        }
    }

    /// One for each K, in the order given.
    pub fn neighbourhoods(&self) -> impl Iterator<Item = &Neighbourhood> {
        let of_votes = self.votes.iter().map(|vote| &vote.neighbourhood);
        of_votes.chain(self.estimates.iter().map(|each| &each.neighbourhood))
    }

    pub fn neighbourhood(&self, at: usize) -> &Neighbourhood {
        self.neighbourhoods()
            .nth(at)
            .expect("there is one for each K")
    }

    /// Where a K stands among the working's.
    pub fn position(&self, k: usize) -> Option<usize> {
        self.neighbourhoods().position(|each| each.k == k)
    }

    /// The one for the largest K.
    pub fn widest(&self) -> &Neighbourhood {
        self.neighbourhoods()
            .max_by_key(|each| each.k)
            .expect("there is a K")
    }

    /// The rows that take part for the largest K.
    pub fn neighbours(&self) -> &[Ranked] {
        self.widest().among(&self.rows)
    }

    /// The class or the estimate at the K in this position.
    pub fn prediction_text(&self, dataset: &Dataset, at: usize) -> String {
        match &dataset.samples.targets {
            Some(targets) => self.estimates[at].text(targets),
            None => dataset.class_name(self.votes[at].winner).to_owned(),
        }
    }

    /// Whether breaking a tie another way could change that prediction.
    pub fn rests_on_a_tie(&self, at: usize) -> bool {
        match self.estimates.get(at) {
            Some(estimate) => estimate.rests_on_a_tie(),
            None => !self.votes[at].others.is_empty(),
        }
    }

    /// Whether the K values in two positions give different predictions.
    pub fn differs(&self, first: usize, second: usize) -> bool {
        match self.estimates.get(first) {
            Some(estimate) => estimate.value != self.estimates[second].value,
            None => self.votes[first].winner != self.votes[second].winner,
        }
    }

    /// The votes in order of K.
    pub fn ascending(&self) -> Vec<&Vote> {
        let mut votes: Vec<&Vote> = self.votes.iter().collect();
        votes.sort_by_key(|vote| vote.k);
        votes
    }
}

/// The nearest rows' distances and weights, as on paper.
fn measure(model: &Model, query: &Query, ranking: &Ranking, detail: Detail) -> Vec<Ranked> {
    let weights = model.method.weights;
    let precision = query.precision();

    let mut rows: Vec<Ranked> = Vec::new();
    let mut has_exact_match = false;
    for (at, neighbour) in ranking
        .neighbours
        .iter()
        .enumerate()
        .take(detail.measured_rows)
    {
        let row = neighbour.row as usize;
        let class = model.class_of(neighbour.row);

        // Past the table only a row's distance matters, and a tie shares that.
        if let Some(previous) = rows.last()
            && previous.dense_rank == neighbour.dense_rank
            && at >= detail.table_rows
        {
            rows.push(Ranked {
                row,
                class,
                ..previous.clone()
            });
            continue;
        }

        let measurement = if detail.keeps_terms(at) {
            query.measure(neighbour.row)
        } else {
            query.measure_without_terms(neighbour.row)
        };
        // Any row at distance 0 comes first.
        has_exact_match |= measurement.distance == Exact::ZERO;

        rows.push(Ranked {
            row,
            class,
            dense_rank: neighbour.dense_rank,
            weight: weights.exact_weight(&measurement.distance, has_exact_match, precision),
            measurement,
        });
    }
    rows
}
