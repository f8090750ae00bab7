//! One test point, worked out as a student would: every distance, weight, tally and tie.

use rayon::prelude::*;

use super::Progress;
use crate::dataset::Point;
use crate::knn::{
    Ballot, Class, ClassTotal, Classifier, Exact, ExactQuery, Index, Measurement, Neighbour, Query,
    Ranking, Searcher, to_f64,
};

/// A dataset of up to this many rows is ranked in full.
const FULL_TABLE: usize = 20;
/// The most rows that a distance table shows.
const LONGEST_TABLE: usize = 30;
/// Rows past the K-th that can be named as tied with it. Any more are only counted.
const NAMED_TIES: usize = 200;
/// The differences of more features than this fit no table.
const KEPT_TERMS: usize = 12;

pub struct Working {
    pub point: Point,
    /// The point and the nearest row on the scale that they are compared on. Empty where the working is not shown.
    pub scaled_point: Vec<Exact>,
    pub scaled_nearest: Vec<Exact>,
    /// Nearest first: all that vote for any K, and the rest of those that the table shows.
    pub rows: Vec<Ranked>,
    /// How many of them the table shows.
    pub shown: usize,
    /// One for each K, in the order given.
    pub votes: Vec<Vote>,
}

pub struct Ranked {
    pub row: usize,
    pub class: Class,
    /// Shared by rows at the same distance.
    pub level: u32,
    pub measurement: Measurement,
    pub weight: Exact,
}

pub struct Vote {
    pub k: usize,
    /// Each class that has a voter, nearest first, with its total.
    pub tally: Vec<ClassTotal>,
    pub winner: Class,
    /// The classes that share the largest total, nearest first.
    pub leaders: Vec<Class>,
    /// If rows at the K-th row's distance are left out: those that vote, and those that do not.
    pub tied_in: Vec<usize>,
    pub tied_out: Vec<usize>,
    /// Rows left out by the tie, including any too many to name.
    pub tied_out_count: usize,
    /// The classes that could win if the ties were broken another way.
    pub others: Vec<Class>,
    pub swap: Option<Swap>,
}

/// Another choice among tied rows, and the class that would then lead.
pub struct Swap {
    pub taken: Vec<usize>,
    pub dropped: Vec<usize>,
    pub class: Class,
    /// False if the class would only draw level.
    pub outright: bool,
}

/// The first `shown` points keep the steps of their working.
pub fn work_out(
    classifier: &Classifier,
    points: &[Point],
    ks: &[usize],
    shown: usize,
    progress: Progress,
) -> Vec<Working> {
    let reach = ks.iter().max().map_or(0, |largest| largest + NAMED_TIES);
    // An index costs about as much as measuring every row a dozen times.
    let index = (points.len() > 12 && classifier.samples.rows() > 4 * reach)
        .then(|| Index::new(classifier));
    let work = |searcher: &mut Option<Searcher>, (at, point): (usize, &Point)| {
        let ruler = Query::new(classifier, &point.values);
        let ranking = searcher.as_mut().map_or_else(
            || Ranking::of_all(&ruler, reach),
            |searcher| searcher.search(&ruler).clone(),
        );
        progress(1.0 / points.len() as f64);
        Working::new(classifier, &ruler, &ranking, point, ks, at < shown)
    };
    points
        .par_iter()
        .enumerate()
        .map_init(
            || index.as_ref().map(|index| Searcher::new(index, reach)),
            work,
        )
        .collect()
}

impl Working {
    fn new(
        classifier: &Classifier,
        ruler: &Query,
        ranking: &Ranking,
        point: &Point,
        ks: &[usize],
        is_shown: bool,
    ) -> Self {
        let (samples, paper, neighbours) = (classifier.samples, ruler.exact(), &ranking.neighbours);
        let largest = ks.iter().copied().max().unwrap_or(1);
        let shown = match samples.rows() {
            _ if !is_shown => 0,
            rows @ ..=FULL_TABLE => rows,
            rows => (ranking.tied_with(largest - 1).end + 2)
                .clamp(10, LONGEST_TABLE)
                .min(rows),
        };
        let mut rows: Vec<Ranked> = Vec::new();
        for (
            at,
            &Neighbour {
                row, class, level, ..
            },
        ) in neighbours.iter().enumerate().take(shown.max(largest))
        {
            let mut measurement = paper.measure(samples.row(row as usize));
            if at >= shown || (at > 0 && samples.width() > KEPT_TERMS) {
                measurement.terms = Vec::new();
            }
            let on_a_row = rows
                .first()
                .map_or(&measurement, |nearest| &nearest.measurement)
                .distance
                == Exact::ZERO;
            rows.push(Ranked {
                row: row as usize,
                class,
                level,
                weight: paper.weight(&measurement.distance, on_a_row),
                measurement,
            });
        }

        let (mut ascending, mut ballot) = (ks.to_vec(), Ballot::default());
        ascending.sort_unstable();
        let (mut count, mut tally, mut counted) = (ballot.open(ruler, ranking), Vec::new(), 0);
        let mut votes: Vec<Vote> = Vec::new();
        for k in ascending {
            count.advance(k);
            rows[counted..k]
                .iter()
                .for_each(|voter| add(&mut tally, voter.class, &voter.weight));
            counted = k;
            let tied = ranking.tied_with(k - 1);
            let tied_out_count =
                tied.end - k + ranking.unlisted_with(k - 1).iter().sum::<u32>() as usize;
            let (inside, outside) = if tied_out_count > 0 {
                (&neighbours[tied.start..k], &neighbours[k..tied.end])
            } else {
                Default::default()
            };
            let (leaders, others): (Vec<Class>, _) =
                (count.leaders().collect(), count.other_outcomes());
            let swap = others.iter().filter(|_| is_shown).find_map(|&class| {
                Swap::for_class(paper, class, &tally, &rows[k - 1].weight, inside, outside)
            });
            let numbers = |neighbours: &[Neighbour]| {
                neighbours
                    .iter()
                    .map(|neighbour| neighbour.row as usize)
                    .collect()
            };
            votes.push(Vote {
                k,
                tally: tally.clone(),
                winner: count.winner(),
                leaders,
                tied_in: numbers(inside),
                tied_out: numbers(outside),
                tied_out_count,
                others,
                swap,
            });
        }
        votes.sort_by_cached_key(|vote| ks.iter().position(|&k| k == vote.k));
        let [scaled_point, scaled_nearest] = if is_shown {
            [
                paper.scaled(&point.values),
                paper.scaled(samples.row(rows[0].row)),
            ]
        } else {
            Default::default()
        };
        Self {
            point: point.clone(),
            scaled_point,
            scaled_nearest,
            rows,
            shown,
            votes,
        }
    }

    /// The votes in order of K.
    pub fn ascending(&self) -> Vec<&Vote> {
        let mut votes: Vec<&Vote> = self.votes.iter().collect();
        votes.sort_by_key(|vote| vote.k);
        votes
    }
}

impl Vote {
    /// The winner first, and then by falling total.
    pub fn standings(&self) -> Vec<&ClassTotal> {
        let mut standings: Vec<_> = self.tally.iter().collect();
        // Totals that are equal on paper may differ in their last digit, so the leaders go by name.
        let lead = |class: Class| (class != self.winner, !self.leaders.contains(&class));
        standings.sort_by(|a, b| {
            lead(a.class)
                .cmp(&lead(b.class))
                .then_with(|| to_f64(&b.total).total_cmp(&to_f64(&a.total)))
        });
        standings
    }
}

fn add(tally: &mut Vec<ClassTotal>, class: Class, weight: &Exact) {
    match tally.iter_mut().find(|other| other.class == class) {
        Some(entry) => entry.total += weight,
        None => tally.push(ClassTotal {
            class,
            total: weight.clone(),
        }),
    }
}

impl Swap {
    /// Brings in the class's tied rows one at a time, each for a row of its strongest rival, until it leads.
    fn for_class(
        paper: &ExactQuery,
        class: Class,
        tally: &[ClassTotal],
        weight: &Exact,
        inside: &[Neighbour],
        outside: &[Neighbour],
    ) -> Option<Self> {
        let (mut tally, mut inside, mut outside) =
            (tally.to_vec(), inside.to_vec(), outside.to_vec());
        let (mut taken, mut dropped, mut level) = (Vec::new(), Vec::new(), None);
        loop {
            let total = |of: Class| {
                tally
                    .iter()
                    .find(|other| other.class == of)
                    .map_or(Exact::ZERO, |entry| entry.total.clone())
            };
            let strongest = tally
                .iter()
                .filter(|other| other.class != class)
                .map(|entry| &entry.total)
                .max()
                .cloned()
                .unwrap_or_default();
            let standing = paper.precision.compare(&total(class), &strongest);
            if standing.is_ge() && !taken.is_empty() {
                let swap = Self {
                    taken: taken.clone(),
                    dropped: dropped.clone(),
                    class,
                    outright: standing.is_gt(),
                };
                if swap.outright {
                    return Some(swap);
                }
                level.get_or_insert(swap);
            }
            let leaving = (0..inside.len())
                .filter(|&at| inside[at].class != class)
                .max_by_key(|&at| total(inside[at].class));
            let joining = (0..outside.len())
                .min_by_key(|&at| (outside[at].class != class, total(outside[at].class)));
            let Some((leaving, joining)) = leaving.zip(joining) else {
                return level;
            };
            let (leaving, joining) = (inside.remove(leaving), outside.remove(joining));
            add(&mut tally, leaving.class, &-weight);
            add(&mut tally, joining.class, weight);
            dropped.push(leaving.row as usize);
            taken.push(joining.row as usize);
        }
    }
}
