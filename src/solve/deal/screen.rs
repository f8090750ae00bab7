//! Whether a point is fair to ask about, and what its answers are.

use crate::knn::{
    Index, Mean, Model, Queries, Query, Ranking, Searcher, Tally, TallyBuffers, Targets,
};

/// The least lead in a weighted vote, as a share of the winner's total, that rounding leaves clear.
const LEAST_MARGIN: f64 = 0.02;
/// Estimates are spread over this many parts of the targets, each with as many rows as the next.
const STRATA: usize = 8;

/// The prediction for each K, ascending. A class goes by its first row, which `classes` cannot reorder.
/// In regression, the strata that the estimates for the smallest and the largest K fall in.
pub type Answers = Vec<usize>;

pub fn changes_with_k(answers: &Answers) -> bool {
    answers.iter().any(|class| *class != answers[0])
}

pub struct Verdict {
    pub answers: Answers,
    /// The least step in distance from a K-th row to the next, as a share of the next one's. It is 0
    /// if any of those rows tie, or one lies on the point.
    pub clearance: f64,
}

pub struct Screen<'a> {
    pub model: &'a Model<'a>,
    /// Ascending.
    pub ks: Vec<usize>,
    index: Index<'a>,
    /// For each class.
    first_rows: Vec<usize>,
    /// In regression, the least target of each stratum but the first.
    strata: Vec<f64>,
}

/// What one thread has screened.
#[derive(Default)]
struct Batch {
    verdicts: Vec<Option<Verdict>>,
    buffers: TallyBuffers,
}

impl<'a> Screen<'a> {
    pub fn new(model: &'a Model<'a>, ks: &[usize]) -> Self {
        let mut ks = ks.to_vec();
        ks.sort_unstable();

        let samples = model.samples;
        let mut first_rows = vec![0; samples.class_count()];
        for (row, &class) in samples.classes.iter().enumerate().rev() {
            first_rows[class as usize] = row;
        }

        Self {
            model,
            ks,
            index: model.index(),
            first_rows,
            strata: samples.targets.as_ref().map_or(Vec::new(), strata),
        }
    }

    /// One for each point: `None` if an answer rests on a tie, or on a weighted vote that is too close.
    pub fn verdicts(&self, points: &[&[f64]]) -> Vec<Option<Verdict>> {
        // One more than the largest K, to see how far the next row is.
        let request = self.model.request(self.ks[self.ks.len() - 1] + 1);
        let visit = |batch: &mut Batch, _, query: &Query, searcher: &mut Searcher| {
            let ranking = searcher.rank(query, |_, _| false);
            batch
                .verdicts
                .push(self.verdict(query, ranking, &mut batch.buffers));
        };

        let batches = self
            .index
            .search_all(Queries::Points(points), request, visit, &|_| ());
        batches
            .into_iter()
            .flat_map(|batch| batch.verdicts)
            .collect()
    }

    fn verdict(
        &self,
        query: &Query,
        ranking: &Ranking,
        buffers: &mut TallyBuffers,
    ) -> Option<Verdict> {
        let answers = match &self.model.samples.targets {
            Some(targets) => self.estimates(query, ranking, targets)?,
            None => self.winners(query, ranking, buffers)?,
        };
        Some(Verdict {
            answers,
            clearance: clearance(query, ranking, &self.ks),
        })
    }

    fn winners(
        &self,
        query: &Query,
        ranking: &Ranking,
        buffers: &mut TallyBuffers,
    ) -> Option<Answers> {
        let is_weighted = self.model.method.weights.depend_on_distance();

        let mut tally = Tally::new(self.model, query, ranking, buffers);
        let mut answers = Vec::new();
        for &k in &self.ks {
            tally.advance(k);
            if tally.rests_on_a_tie() || (is_weighted && tally.margin() < LEAST_MARGIN) {
                return None;
            }
            answers.push(self.first_rows[tally.winner() as usize]);
        }
        Some(answers)
    }

    fn estimates(&self, query: &Query, ranking: &Ranking, targets: &Targets) -> Option<Answers> {
        let mut mean = Mean::new(self.model, query, ranking);
        let mut strata = Vec::new();
        for &k in &self.ks {
            mean.advance(k);
            if mean.splits_a_tie() {
                return None;
            }
            strata.push(targets.count_up_to(mean.value(), &self.strata));
        }
        Some(vec![strata[0], strata[strata.len() - 1]])
    }
}

fn strata(targets: &Targets) -> Vec<f64> {
    let mut sorted = targets.values.clone();
    sorted.sort_unstable_by(f64::total_cmp);
    (1..STRATA)
        .map(|at| sorted[at * sorted.len() / STRATA])
        .collect()
}

fn clearance(query: &Query, ranking: &Ranking, ks: &[usize]) -> f64 {
    let neighbours = &ranking.neighbours;
    let distance = |at: usize| query.distance(query.length(neighbours[at].row));

    let has_tie = neighbours
        .windows(2)
        .any(|pair| pair[0].dense_rank == pair[1].dense_rank);
    if has_tie || distance(0) == 0.0 {
        return 0.0;
    }

    let followed = ks.iter().filter(|&&k| k < neighbours.len());
    let gaps = followed.map(|&k| 1.0 - distance(k - 1) / distance(k));
    // Floats can put two close rows in the wrong order.
    gaps.fold(f64::INFINITY, f64::min).max(0.0)
}
