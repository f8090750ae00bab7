//! Seeded datasets and settings that are hard on floats.

use crate::knn::{
    Class, DistanceTies, Method, Metric, Random, Samples, Scaling, VoteTies, Weights,
};

pub const CLASSES: [Class; 3] = [0, 1, 2];
/// Not the classes' own order, so that the rule of the lowest label shows.
const LABEL_ORDER: [usize; 3] = [1, 2, 0];
const OUTLIER: f64 = 1e7;

/// A whole one and a fractional one.
const EXPONENTS: [f64; 2] = [3.0, 1.5];
const WEIGHTS: [Weights; 4] = [
    Weights::Uniform,
    Weights::Uniform,
    Weights::Inverse,
    Weights::InverseSquare,
];

pub struct Case {
    pub samples: Samples,
    pub method: Method,
}

impl Case {
    pub fn invent(seed: u32, rows: usize, width: usize) -> Self {
        let random = &mut Random::new(seed);
        let method = invent_method(random);
        let is_text: Vec<bool> = (0..width)
            .map(|_| method.takes_text() && random.up_to(9) == 0)
            .collect();
        let values = invent_values(random, rows, &is_text);
        let classes = (0..rows).map(|_| pick(random, &CLASSES)).collect();

        Self {
            samples: Samples::new(values, is_text, classes, LABEL_ORDER.to_vec()),
            method,
        }
    }

    /// The same rows with targets, which repeat and may be large, close together or negative.
    pub fn with_targets(self, seed: u32) -> Self {
        let random = &mut Random::new(seed);
        let offset = pick(random, &[0, -20, 9_000_000_000]);
        let steps = pick(random, &[2, 40]);

        let rows = 0..self.samples.rows();
        let values = rows.clone().flat_map(|row| self.samples.row(row)).copied();
        let targets = rows.map(|_| (offset + random.up_to(steps) as i64) as f64 / 10.0);
        let is_text = self.samples.is_text.clone();
        Self {
            samples: Samples::for_regression(values.collect(), is_text, targets.collect()),
            method: self.method,
        }
    }

    pub fn taking_all_ties(mut self) -> Self {
        self.method.distance_ties = DistanceTies::All;
        self
    }
}

fn invent_method(random: &mut Random) -> Method {
    let metric = pick(random, Metric::ALL);
    let takes_exponent = metric.definition().takes_exponent;
    Method {
        metric,
        p: takes_exponent.then(|| pick(random, &EXPONENTS)),
        scaling: pick(random, &[Scaling::None, Scaling::Minmax, Scaling::Zscore]),
        weights: pick(random, &WEIGHTS),
        distance_ties: DistanceTies::RowOrder,
        vote_ties: pick(random, &[VoteTies::Nearest, VoteTies::LowestLabel]),
    }
}

/// Duplicates, grids full of ties, large offsets, outliers and full-length floats.
fn invent_values(random: &mut Random, rows: usize, is_text: &[bool]) -> Vec<f64> {
    let width = is_text.len();
    let offsets: Vec<i64> = (0..width)
        .map(|_| pick(random, &[0, 0, -2, 61, 17_000_000_010]))
        .collect();
    let steps = pick(random, &[1, 2, 5, 1000]);
    let divisor = pick(random, &[1.0, 10.0, 10.0, 3.0]);

    let features = (0..width).cycle().take(rows * width);
    let values = features.map(|feature| {
        if is_text[feature] {
            random.up_to(2) as f64
        } else if random.up_to(rows * width) == 0 {
            OUTLIER
        } else {
            (offsets[feature] + random.up_to(steps) as i64) as f64 / divisor
        }
    });
    values.collect()
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.up_to(items.len() - 1)]
}
