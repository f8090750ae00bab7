//! The features of a dataset's rows, as numbers.

use std::sync::OnceLock;

use super::grid::DecimalGrid;

#[derive(Debug)]
pub struct FeatureMatrix {
    /// Row by row. A text value is stored as its number in its column's vocabulary.
    values: Vec<f64>,
    rows: usize,
    /// For each feature.
    pub is_text: Vec<bool>,
    pub(super) grid: DecimalGrid,
    ranges: OnceLock<Vec<(f64, f64)>>,
}

impl FeatureMatrix {
    pub fn new(values: Vec<f64>, is_text: Vec<bool>, rows: usize) -> Self {
        Self {
            grid: DecimalGrid::of(&values),
            values,
            rows,
            is_text,
            ranges: OnceLock::new(),
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The numbers of all the other rows, ascending.
    pub fn rows_without(&self, left_out: &[u32]) -> Vec<u32> {
        let mut is_kept = vec![true; self.rows];
        for &row in left_out {
            is_kept[row as usize] = false;
        }

        let rows = 0..self.rows as u32;
        rows.filter(|&row| is_kept[row as usize]).collect()
    }

    /// Whether the values have so few digits that floats subtract them exactly.
    pub fn has_short_values(&self) -> bool {
        self.grid.denominator().is_some()
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.is_text.len()
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width()..][..self.width()]
    }

    pub fn column(&self, feature: usize) -> impl Iterator<Item = f64> + Clone {
        self.values[feature..].iter().step_by(self.width()).copied()
    }

    /// Each feature's least and greatest value.
    pub fn ranges(&self) -> &[(f64, f64)] {
        self.ranges.get_or_init(|| self.find_ranges())
    }

    fn find_ranges(&self) -> Vec<(f64, f64)> {
        let mut ranges = vec![(f64::MAX, f64::MIN); self.width()];
        for row in self.values.chunks(self.width()) {
            for ((low, high), &value) in ranges.iter_mut().zip(row) {
                // `min` and `max` allow for NaN, which makes them slower.
                *low = if value < *low { value } else { *low };
                *high = if value > *high { value } else { *high };
            }
        }
        ranges
    }

    /// Whether every value, and every one of the point's, is a whole number.
    pub fn is_whole_with(&self, point: &[f64]) -> bool {
        self.grid.including(point).denominator() == Some(1.0)
    }

    pub fn select(&self, rows: &[usize], features: &[usize]) -> Self {
        let values = rows
            .iter()
            .flat_map(|&row| features.iter().map(move |&feature| self.row(row)[feature]));
        let is_text = features.iter().map(|&feature| self.is_text[feature]);
        Self::new(values.collect(), is_text.collect(), rows.len())
    }
}

/// Bits that are equal exactly when the values are. Adding 0 turns −0 into 0.
pub fn value_bits(value: f64) -> u64 {
    (value + 0.0).to_bits()
}
