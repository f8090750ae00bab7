//! How far a program's mean of the neighbours' targets can be from the one on paper.

use super::order::Order;
use super::weights::Weights;
use super::{Doubt, Doubtful};
use crate::knn::predict::Model;
use crate::knn::search::DistanceTies;

/// Roundings in a mean besides one for each row: in reading a target, weighing it, and dividing.
const EXTRA_ROUNDINGS: f64 = 8.0;

/// One for each of `ks`.
pub fn doubts(model: &Model, order: &Order, ks: &[usize]) -> Vec<Doubtful> {
    let rows = order.ranking.neighbours.iter();
    let targets = rows.map(|near| model.samples.target(near.row as usize));
    let mean = Mean {
        model,
        order,
        targets: targets.collect(),
        weights: Weights::new(model.method, order),
    };
    ks.iter().map(|&k| mean.doubtful(k)).collect()
}

struct Mean<'a> {
    model: &'a Model<'a>,
    order: &'a Order<'a>,
    /// For each position.
    targets: Vec<f64>,
    weights: Weights,
}

/// Sums over the rows that take part. An offset is how far a target is from the nearest row's.
#[derive(Default)]
struct Sums {
    rows: f64,
    least_weight: f64,
    most_weight: f64,
    least_offsets: f64,
    most_offsets: f64,
    largest_target: f64,
}

impl Mean<'_> {
    fn doubtful(&self, k: usize) -> Doubtful {
        if let Some(doubt) = self.doubt_about_rows(k) {
            return Doubtful::one(Some(doubt));
        }
        match self.sums(k).error() {
            error if error.is_finite() => Doubtful {
                error,
                ..Doubtful::default()
            },
            _ => Doubtful::one(Some(Doubt::Rounding)),
        }
    }

    /// Which rows take part is of no account where they have no weight, or all have one target.
    fn doubt_about_rows(&self, k: usize) -> Option<Doubt> {
        let run = self.order.run_across(k)?;
        let targets = &self.targets[run.positions.clone()];

        let has_no_weight = self.weights.bounds[run.positions.start].high == 0.0;
        let are_alike = !run.is_open
            && self.model.method.distance_ties == DistanceTies::RowOrder
            && targets.iter().all(|&target| target == targets[0]);
        (!has_no_weight && !are_alike).then_some(run.doubt)
    }

    fn sums(&self, k: usize) -> Sums {
        let ties = self.model.method.distance_ties;
        let taken = self.order.ranking.taken(k, ties);

        let mut sums = Sums::default();
        let mut add = |position: usize, rows: f64, offset: f64, size: f64| {
            let weight = self.weights.bounds[position];
            sums.rows += rows;
            sums.least_weight += rows * weight.low;
            sums.most_weight += rows * weight.high;
            // A weight can be infinite, and must then not be multiplied by 0.
            if offset > 0.0 {
                sums.least_offsets += rows * weight.low * offset;
                sums.most_offsets += rows * weight.high * offset;
            }
            sums.largest_target = sums.largest_target.max(size);
        };

        for (position, target) in self.targets[..taken].iter().enumerate() {
            add(
                position,
                1.0,
                (target - self.targets[0]).abs(),
                target.abs(),
            );
        }
        if let Some(tie) = self.order.ranking.taken_unlisted(k, ties) {
            let all = self.model.samples.targets();
            let size = all.low.abs().max(all.high.abs());
            add(taken - 1, tie.unlisted_rows as f64, all.range(), size);
        }
        sums
    }
}

impl Sums {
    /// The width of the range that the weights allow the mean, and the rounding of its sum.
    fn error(&self) -> f64 {
        let of_weights =
            self.most_offsets / self.least_weight - self.least_offsets / self.most_weight;
        of_weights + (self.rows + EXTRA_ROUNDINGS) * f64::EPSILON * self.largest_target
    }
}
