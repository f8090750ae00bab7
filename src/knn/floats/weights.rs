//! The least and the most that a program can weigh each of the nearest rows.

use super::order::{Bounds, Order};
use crate::knn::method::Method;

pub struct Weights {
    /// For each position. The most is infinite for a row that could be taken for an exact match.
    pub bounds: Vec<Bounds>,
    /// Whether every weight is 0 or 1, so that totals are exact.
    pub are_whole: bool,
}

impl Weights {
    pub fn new(method: Method, order: &Order) -> Self {
        let rows = &order.ranking.neighbours;
        let power = method.weights.power();
        let only_matches_count = power > 0 && rows[0].length == 0.0 && order.noise.keeps_zero;

        let half_step = order.noise.step() / 2.0;
        let weigh = |distance: f64| (0..power).fold(1.0, |weight, _| weight / distance.max(0.0));
        let bounds = |(length, distance): (f64, &Bounds)| match only_matches_count {
            true => Bounds {
                low: f64::from(length == 0.0),
                high: f64::from(distance.low <= half_step),
            },
            false => Bounds {
                low: weigh(distance.high + half_step),
                high: weigh(distance.low - half_step),
            },
        };

        let lengths = rows.iter().map(|near| near.length);
        Self {
            bounds: lengths.zip(&order.distances).map(bounds).collect(),
            are_whole: power == 0 || only_matches_count,
        }
    }
}
