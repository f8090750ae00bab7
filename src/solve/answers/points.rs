//! The answers to questions about one point at one K.

use super::tied_estimates::other_estimates;
use super::{Accepted, Answerer, Key};
use crate::dataset::Dataset;
use crate::digits::Digits;
use crate::experiment::Ask;
use crate::knn::{Method, Model, Ranking, Weights, to_f64};
use crate::solve::rounding::Allowance;
use crate::solve::working::{Neighbourhood, Working, asked_digits};

/// The fewest significant digits of a number in a key, which is also what the sheets ask for.
const KEY_DIGITS: isize = 3;

pub struct WorkedPoint<'a> {
    pub dataset: &'a Dataset,
    pub model: &'a Model<'a>,
    pub working: &'a Working,
    /// The position of the K in the working.
    pub at: usize,
    /// `None` for a mistaken working, which gets no allowance for rounding or for ties.
    pub allowance: Option<Allowance>,
}

impl WorkedPoint<'_> {
    pub fn answer(&self, ask: Ask) -> Key {
        match Answerer::of(ask) {
            Answerer::Point(answer) => answer(self),
            _ => unreachable!("`{ask:?}` is not about a point"),
        }
    }

    fn neighbourhood(&self) -> &Neighbourhood {
        self.working.neighbourhood(self.at)
    }

    /// A working names only the first few hundred rows that a tie leaves out, but any of them is right.
    fn tied_out(&self) -> Vec<usize> {
        let near = self.neighbourhood();
        if self.allowance.is_none() {
            return Vec::new();
        }
        if near.tied_out.len() == near.tied_out_count {
            return near.tied_out.clone();
        }

        let end = near.k + near.tied_out_count;
        let ranking = Ranking::of_all(&self.model.query(&self.working.point.values), end);
        let tied = &ranking.neighbours[near.k..end];
        tied.iter().map(|tied| tied.row as usize).collect()
    }
}

pub fn class(point: &WorkedPoint) -> Key {
    let vote = &point.working.votes[point.at];
    let accepted = Accepted::Class {
        key: vote.winner,
        on_a_tie: point.allowance.map_or(Vec::new(), |_| vote.others.clone()),
    };
    Key::new(point.dataset.class_name(vote.winner).to_owned(), accepted)
}

pub fn value(point: &WorkedPoint) -> Key {
    let targets = point.dataset.samples.targets();
    let estimate = &point.working.estimates[point.at];
    let accepted = Accepted::Estimate {
        value: to_f64(&estimate.value),
        tolerance: point.allowance.map_or(0.0, |it| it.estimate_tolerance),
        digits: asked_digits(targets),
        on_a_tie: other_estimates(targets, point.working, estimate, &point.tied_out()),
    };
    Key::new(estimate.text(targets), accepted)
}

pub fn neighbours(point: &WorkedPoint) -> Key {
    let near = point.neighbourhood();
    let voters = near.among(&point.working.rows);
    let nearer = &voters[..voters.len() - near.tied_in.len()];
    let accepted = Accepted::Rows {
        nearer: nearer.iter().map(|voter| voter.row).collect(),
        tied_in: near.tied_in.clone(),
        tied_out: point.tied_out(),
    };

    let names = voters.iter().map(|voter| point.dataset.row_name(voter.row));
    Key::new(Vec::from_iter(names).join(", "), accepted)
}

/// The K-th distance, written as in the working's table unless that has too few digits.
pub fn distance(point: &WorkedPoint) -> Key {
    let last = &point.working.rows[point.neighbourhood().k - 1].measurement;
    let accepted = Accepted::Distance {
        value: last.float,
        tolerance: point.allowance.map_or(0.0, |it| it.tolerance),
    };

    let in_table = distance_digits(point.working, point.model.method);
    let alone = Digits::readable([&last.distance], KEY_DIGITS);
    let digits = if alone.decimals > in_table.decimals {
        alone
    } else {
        in_table
    };
    Key::new(digits.show(&last.distance), accepted)
}

/// How a working's distances are written. A weight magnifies the rounding, so it gets a digit more.
pub fn distance_digits(working: &Working, method: Method) -> Digits {
    let shown = working.rows.iter().take(working.shown.max(1));
    let distances = shown.map(|row| &row.measurement.distance);
    let is_weighted = method.weights != Weights::Uniform;
    let mut digits = Digits::distinguishing(distances, KEY_DIGITS + isize::from(is_weighted));

    // The root of 25.01 should not look like 5.
    let nearest = &working.rows[0].measurement.distance;
    if !digits.is_exact(nearest) && digits.show(nearest).ends_with(".00") {
        digits.decimals += 1;
    }
    digits
}
