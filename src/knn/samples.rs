//! Labelled rows of numbers: all that the arithmetic knows of a dataset.

use std::sync::OnceLock;

use rayon::prelude::*;

/// An index into the dataset's classes.
pub type Class = u16;

/// Adding and then subtracting this rounds a smaller number to a whole one.
pub(super) const ROUNDER: f64 = (1u64 << 52) as f64;

#[derive(Debug)]
pub struct Samples {
    /// Row by row. A text value is stored as its number in its column's vocabulary.
    values: Vec<f64>,
    pub is_text: Vec<bool>,
    pub classes: Vec<Class>,
    /// Each class's place when the labels are sorted.
    pub label_order: Vec<usize>,
    pub(super) grid: Grid,
    ranges: OnceLock<Vec<(f64, f64)>>,
}

impl Samples {
    pub fn new(
        values: Vec<f64>,
        is_text: Vec<bool>,
        classes: Vec<Class>,
        label_order: Vec<usize>,
    ) -> Self {
        let grids = values
            .par_chunks(1 << 16)
            .map(|values| Grid::EMPTY.including(values));
        let grid = grids.reduce(|| Grid::EMPTY, Grid::join);
        Self {
            values,
            is_text,
            classes,
            label_order,
            grid,
            ranges: OnceLock::new(),
        }
    }

    pub fn rows(&self) -> usize {
        self.classes.len()
    }

    pub fn width(&self) -> usize {
        self.is_text.len()
    }

    pub fn class_count(&self) -> usize {
        self.label_order.len()
    }

    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.class_count()];
        self.classes
            .iter()
            .for_each(|&class| sizes[class as usize] += 1);
        sizes
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width()..][..self.width()]
    }

    pub fn column(&self, feature: usize) -> impl Iterator<Item = f64> + Clone {
        self.values[feature..].iter().step_by(self.width()).copied()
    }

    /// Each feature's least and greatest value.
    pub fn ranges(&self) -> &[(f64, f64)] {
        self.ranges.get_or_init(|| {
            let mut ranges = vec![(f64::MAX, f64::MIN); self.width()];
            for row in self.values.chunks(self.width()) {
                for ((low, high), &value) in ranges.iter_mut().zip(row) {
                    (*low, *high) = (
                        if value < *low { value } else { *low },
                        if value > *high { value } else { *high },
                    );
                }
            }
            ranges
        })
    }

    pub fn select(&self, rows: &[usize], features: &[usize]) -> Self {
        Self::new(
            rows.iter()
                .flat_map(|&row| features.iter().map(move |&feature| self.row(row)[feature]))
                .collect(),
            features
                .iter()
                .map(|&feature| self.is_text[feature])
                .collect(),
            rows.iter().map(|&row| self.classes[row]).collect(),
            self.label_order.clone(),
        )
    }
}

/// At most `most` of `0..count`, one from each equal stretch. The place within the stretch
/// varies, so that a file whose classes take turns does not lose one.
pub fn spread_out(count: usize, most: usize) -> Vec<usize> {
    let taken = most.min(count);
    let pick = |at: usize| {
        let (start, end) = (at * count / taken, (at + 1) * count / taken);
        start + ((at as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize % (end - start)
    };
    (0..taken).map(pick).collect()
}

/// The decimal grid that a set of values lies on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The power of ten that makes every value whole, or infinity.
    unit: f64,
    largest: f64,
    smallest: f64,
}

impl Grid {
    const EMPTY: Self = Self {
        unit: 1.0,
        largest: 0.0,
        smallest: f64::MAX,
    };
    /// Up to here, a difference of two values is within a quarter of a unit of the true one.
    const MOST_UNITS: f64 = (1u64 << 49) as f64;

    pub fn including(mut self, values: &[f64]) -> Self {
        for value in values
            .iter()
            .map(|value| value.abs())
            .filter(|&value| value > 0.0)
        {
            while self.unit.is_finite()
                && (value * self.unit + ROUNDER - ROUNDER) / self.unit != value
            {
                // 1e22 is the last power of ten that an `f64` holds exactly.
                self.unit = if self.unit < 1e22 {
                    self.unit * 10.0
                } else {
                    f64::INFINITY
                };
            }
            self.largest = if value > self.largest {
                value
            } else {
                self.largest
            };
            self.smallest = if value < self.smallest {
                value
            } else {
                self.smallest
            };
        }
        self
    }

    fn join(self, other: Self) -> Self {
        Self {
            unit: self.unit.max(other.unit),
            largest: self.largest.max(other.largest),
            smallest: self.smallest.min(other.smallest),
        }
    }

    /// The factor that turns the values into whole numbers which `f64` subtracts exactly.
    pub fn unit(self) -> Option<f64> {
        (self.largest * self.unit < Self::MOST_UNITS).then_some(self.unit)
    }

    /// Digits from the first of the largest value to the last of the finest, with 1 included.
    pub fn digits(self) -> usize {
        let finest = self
            .unit()
            .unwrap_or_else(|| (1e17 / self.smallest).max(1.0));
        libm::log10(self.largest.max(1.0) * finest) as usize + 2
    }
}
