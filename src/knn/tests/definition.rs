//! The slow and plain way to predict, which the tests hold the rest against.

use super::cases::CLASSES;
use crate::knn::exact::Precision;
use crate::knn::{Class, DistanceTies, Exact, Model, VoteTies, to_f64};

#[derive(Clone)]
pub struct MeasuredRow {
    row: u32,
    class: Class,
    distance: Exact,
}

pub struct ByHand<'a> {
    model: &'a Model<'a>,
    precision: Precision,
    /// Nearest first, and in row order where they tie.
    pub rows: Vec<MeasuredRow>,
}

impl<'a> ByHand<'a> {
    /// `training` are the model's rows.
    pub fn new(model: &'a Model<'a>, training: &[u32], point: &[f64]) -> Self {
        let query = model.query(point);
        let precision = query.exact().precision;
        let mut rows: Vec<MeasuredRow> = training
            .iter()
            .map(|&row| MeasuredRow {
                row,
                class: model.class_of(row),
                distance: query.measure(row).distance,
            })
            .collect();
        rows.sort_by(|a, b| precision.compare(&a.distance, &b.distance));

        Self {
            model,
            precision,
            rows,
        }
    }

    pub fn winner(&self, k: usize) -> Class {
        let leaders = self.leaders(&self.rows[..self.voter_count(k)]);
        let label_rank = |&class: &Class| self.model.samples.label_order[class as usize];
        match self.model.method.vote_ties {
            VoteTies::Nearest => leaders[0],
            VoteTies::LowestLabel => leaders.into_iter().min_by_key(label_rank).unwrap(),
        }
    }

    pub fn estimate(&self, k: usize) -> f64 {
        self.mean(&self.rows[..self.voter_count(k)])
    }

    /// The estimate under each choice among the tied rows.
    pub fn possible_estimates(&self, k: usize) -> Vec<f64> {
        let choices = self.choices_of_voters(self.voter_count(k));
        choices.iter().map(|rows| self.mean(rows)).collect()
    }

    fn mean(&self, rows: &[MeasuredRow]) -> f64 {
        let weights = self.model.method.weights;
        let has_exact_match = rows[0].distance == Exact::ZERO;
        let weight = |row: &MeasuredRow| {
            weights.exact_weight(&row.distance, has_exact_match, self.precision)
        };
        let target = |row: &MeasuredRow| {
            self.precision
                .of(self.model.samples.target(row.row as usize))
        };

        let weighted_sum = self
            .precision
            .sum(rows.iter().map(|row| weight(row) * target(row)));
        to_f64(&(weighted_sum / self.precision.sum(rows.iter().map(weight))))
    }

    fn voter_count(&self, k: usize) -> usize {
        let last = &self.rows[k - 1].distance;
        let is_as_near = |row: &MeasuredRow| self.precision.compare(&row.distance, last).is_le();
        match self.model.method.distance_ties {
            DistanceTies::RowOrder => k,
            DistanceTies::All => self.rows.partition_point(is_as_near),
        }
    }

    /// The classes other than the winner that lead under some choice among the tied rows.
    pub fn other_outcomes(&self, k: usize) -> Vec<Class> {
        let choices = self.choices_of_voters(self.voter_count(k));
        let possible: Vec<Class> = choices
            .iter()
            .flat_map(|voters| self.leaders(voters))
            .collect();
        let winner = self.winner(k);
        CLASSES
            .into_iter()
            .filter(|class| *class != winner && possible.contains(class))
            .collect()
    }

    /// Every set of `k` rows that leaves out none which is nearer than one of its own.
    fn choices_of_voters(&self, k: usize) -> Vec<Vec<MeasuredRow>> {
        let last = &self.rows[k - 1].distance;
        let versus_last = |row: &MeasuredRow| self.precision.compare(&row.distance, last);
        let start = self.rows.partition_point(|row| versus_last(row).is_lt());
        let end = self.rows.partition_point(|row| versus_last(row).is_le());

        let subsets = 0..1u32 << (end - start);
        subsets
            .filter(|bits| bits.count_ones() as usize == k - start)
            .map(|bits| {
                let chosen = (0..end).filter(|&at| at < start || bits >> (at - start) & 1 == 1);
                chosen.map(|at| self.rows[at].clone()).collect()
            })
            .collect()
    }

    /// The classes with the largest total, nearest first.
    fn leaders(&self, voters: &[MeasuredRow]) -> Vec<Class> {
        let totals = CLASSES.map(|class| self.total(class, voters));
        let largest = totals.iter().max().unwrap();
        let classes = voters.iter().map(|voter| voter.class);
        classes
            .filter(|&class| {
                self.precision
                    .compare(&totals[class as usize], largest)
                    .is_eq()
            })
            .collect()
    }

    fn total(&self, class: Class, voters: &[MeasuredRow]) -> Exact {
        let weights = self.model.method.weights;
        let has_exact_match = voters[0].distance == Exact::ZERO;
        let of_class = voters.iter().filter(|voter| voter.class == class);
        let of_class = of_class
            .map(|voter| weights.exact_weight(&voter.distance, has_exact_match, self.precision));
        self.precision.sum(of_class)
    }
}
