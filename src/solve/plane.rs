//! Which features a plot shows, and over what range.

use crate::dataset::Dataset;
use crate::knn::{Samples, spread_out};

/// Values that are read to choose the axes. More would rarely change the choice.
const COMPARED_VALUES: usize = 200_000;
const FEWEST_SAMPLED_ROWS: usize = 200;
const MOST_SAMPLED_ROWS: usize = 2_000;
/// The share of its length that an axis gains at each end, so that no point touches the frame.
const PADDING: f64 = 0.09;
/// A narrower margin, as a share of the values' size, is lost in the rounding of `f64`.
const LEAST_PADDING: f64 = 1e-14;
/// A single value has no length to take a share of, so its margin is this share of its size.
const SINGLE_VALUE_PADDING: f64 = 0.1;

/// The numeric features that plots use as axes: at most two.
pub struct Plane(pub Vec<usize>);

impl Plane {
    /// Of more than two, takes those that separate the classes best.
    pub fn of(dataset: &Dataset) -> Self {
        let samples = &dataset.samples;
        let features = (0..samples.width()).filter(|&feature| !samples.is_text[feature]);
        let mut features: Vec<usize> = features.collect();

        if features.len() > 2 {
            let most_rows =
                (COMPARED_VALUES / features.len()).clamp(FEWEST_SAMPLED_ROWS, MOST_SAMPLED_ROWS);
            let rows = spread_out(samples.rows(), most_rows);
            let mut separations = vec![0.0; samples.width()];
            for &feature in &features {
                separations[feature] = separation(samples, &rows, feature);
            }

            features.sort_by(|&a, &b| separations[b].total_cmp(&separations[a]));
            features.truncate(2);
            features.sort_unstable();
        }
        Self(features)
    }

    /// Where a row or a point lies. A missing axis gives 0.
    pub fn position(&self, values: &[f64]) -> [f64; 2] {
        [0, 1].map(|axis| self.0.get(axis).map_or(0.0, |&feature| values[feature]))
    }

    /// Along each axis, the interval that holds all the rows and these further positions.
    pub fn extent(&self, dataset: &Dataset, further: &[[f64; 2]]) -> Vec<Interval> {
        let interval = |(axis, &feature): (usize, &usize)| {
            let (low, high) = dataset.samples.ranges()[feature];
            Interval::around(further.iter().map(|at| at[axis]).chain([low, high]))
        };
        self.0.iter().enumerate().map(interval).collect()
    }
}

/// The share of a feature's variance that lies between the classes' means.
fn separation(samples: &Samples, rows: &[usize], feature: usize) -> f64 {
    // Measuring from the first row keeps the digits of large values that lie close together.
    let value = |row: usize| samples.row(row)[feature] - samples.row(rows[0])[feature];
    let mean = rows.iter().map(|&row| value(row)).sum::<f64>() / rows.len() as f64;

    let mut sums = vec![0.0; samples.class_count()];
    let mut counts = vec![0_u32; samples.class_count()];
    let mut total = f64::MIN_POSITIVE;
    for &row in rows {
        let class = samples.classes[row] as usize;
        let deviation = value(row) - mean;
        sums[class] += deviation;
        counts[class] += 1;
        total += deviation * deviation;
    }

    let between = |(sum, count): (f64, u32)| sum * sum / f64::from(count.max(1));
    sums.into_iter().zip(counts).map(between).sum::<f64>() / total
}

/// A stretch of an axis, with both its ends.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// The shortest that holds all the values.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let empty = Self::new(f64::MAX, f64::MIN);
        values.into_iter().fold(empty, Self::including)
    }

    pub fn including(self, value: f64) -> Self {
        Self::new(self.low.min(value), self.high.max(value))
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    /// The size of the end that lies further from 0.
    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// How far along a value lies: 0 at `low` and 1 at `high`.
    pub fn share(self, value: f64) -> f64 {
        (value - self.low) / self.length()
    }

    pub fn widened(self, margin: f64) -> Self {
        Self::new(self.low - margin, self.high + margin)
    }

    /// With room at both ends, even around a single value.
    pub fn padded(self) -> Self {
        let margin = if self.length() > 0.0 {
            (PADDING * self.length()).max(LEAST_PADDING * self.magnitude())
        } else if self.magnitude() > 0.0 {
            SINGLE_VALUE_PADDING * self.magnitude()
        } else {
            1.0
        };
        self.widened(margin)
    }
}
