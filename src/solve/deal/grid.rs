//! Random points among the data, with as few decimals as will do.

use std::ops::Range;

use crate::knn::{Exact, Random, Samples, decimal};

/// The width of the noise that moves a point off the line between two rows, as a share of the range.
const NOISE: f64 = 0.3;
/// The power of ten from which a step is sought, downwards. It is above any range that data may have.
const COARSEST_EXPONENT: isize = 51;
/// A value of fewer steps than this can take another decimal, and still be exact in `f64`.
const MOST_STEPS: f64 = 1e13;
/// The powers of ten that `exp10` takes from a table of exact ones.
const EXACT_DECIMALS: Range<isize> = 0..16;

pub struct Grid<'a> {
    samples: &'a Samples,
    /// For each numeric feature that varies. Negative for steps of ten or more.
    decimals: Vec<Option<isize>>,
}

impl<'a> Grid<'a> {
    pub fn coarsest(samples: &'a Samples) -> Self {
        let decimals = (0..samples.width()).map(|feature| fewest_decimals(samples, feature));
        Self {
            samples,
            decimals: decimals.collect(),
        }
    }

    /// Adds a decimal to the feature with the fewest steps. Returns false if none can take one.
    pub fn refine(&mut self) -> bool {
        let coarsest = (0..self.samples.width())
            .filter_map(|feature| Some((feature, self.steps_if_refinable(feature)?)))
            .min_by(|(_, a), (_, b)| a.total_cmp(b));

        let Some((feature, _)) = coarsest else {
            return false;
        };
        self.decimals[feature] = self.decimals[feature].map(|decimals| decimals + 1);
        true
    }

    /// The number of steps in a feature's range, if it can take another decimal.
    fn steps_if_refinable(&self, feature: usize) -> Option<f64> {
        let (low, high) = self.samples.ranges()[feature];
        let steps_in_one = libm::exp10(self.decimals[feature]? as f64);
        let has_room = low.abs().max(high.abs()) * steps_in_one < MOST_STEPS;
        has_room.then_some((high - low) * steps_in_one)
    }

    /// A point near the line between two rows, on the grid and within the data's range.
    pub fn draw(&self, random: &mut Random) -> Vec<f64> {
        let last_row = self.samples.rows() - 1;
        let from = self.samples.row(random.up_to(last_row));
        let to = self.samples.row(random.up_to(last_row));
        let along = random.fraction();

        let mut point = Vec::with_capacity(from.len());
        for (feature, &decimals) in self.decimals.iter().enumerate() {
            let chance = random.fraction();
            point.push(match decimals {
                None if chance < 0.5 => from[feature],
                None => to[feature],
                Some(decimals) => {
                    let on_line = from[feature] + along * (to[feature] - from[feature]);
                    self.jitter(feature, on_line, chance, decimals)
                }
            });
        }
        point
    }

    /// Moves a value by the noise that `chance` picks, and then back into range and onto the grid.
    fn jitter(&self, feature: usize, value: f64, chance: f64, decimals: isize) -> f64 {
        let (low, high) = self.samples.ranges()[feature];
        let moved = value + (chance - 0.5) * NOISE * (high - low);
        let reflected = moved.max(2.0 * low - moved).min(2.0 * high - moved);
        // Adding 0 turns −0 into 0.
        round(reflected, decimals).clamp(low, high) + 0.0
    }
}

/// To the very float that a student's typing of the result would give.
fn round(value: f64, decimals: isize) -> f64 {
    let steps_in_one = libm::exp10(decimals as f64);
    let steps = (value * steps_in_one).round();

    // Dividing two exact floats rounds just as reading their text does.
    if EXACT_DECIMALS.contains(&decimals) && steps.abs() < MOST_STEPS {
        return steps / steps_in_one;
    }
    format!("{steps}e{}", -decimals)
        .parse()
        .expect("a number and an exponent")
}

/// The decimals of a step that is at most a tenth of the feature's range. A feature of a few whole
/// numbers stays whole, unless the grid has to be refined.
fn fewest_decimals(samples: &Samples, feature: usize) -> Option<isize> {
    let (low, high) = samples.ranges()[feature];
    if samples.is_text[feature] || high <= low {
        return None;
    }

    let range = decimal(high) - decimal(low);
    let mut exponent = COARSEST_EXPONENT;
    while range < Exact::from_parts(1.into(), exponent + 1) {
        exponent -= 1;
    }

    let is_whole = samples.column(feature).all(|value| value.fract() == 0.0);
    Some(if is_whole {
        -exponent.max(0)
    } else {
        -exponent
    })
}
