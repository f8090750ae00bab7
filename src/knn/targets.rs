//! The numbers that a regression predicts, and the bands that plots shade them by.

use super::samples::Class;

/// More shades than this are hard to tell apart.
const MOST_BANDS: f64 = 7.0;
/// A band's width is one of these, times a power of ten.
const ROUND_WIDTHS: [f64; 4] = [1.0, 2.0, 5.0, 10.0];
/// The share of the targets' range by which a mean in floats may miss the value that it stands for.
/// Dealt points depend on it, so it is fixed for good.
const FLOAT_NOISE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Targets {
    /// For each row.
    pub values: Vec<f64>,
    /// The least and the greatest in the whole dataset.
    pub low: f64,
    pub high: f64,
    /// Round numbers, ascending. A band runs from one up to the next.
    pub band_edges: Vec<f64>,
}

impl Targets {
    pub fn new(values: Vec<f64>) -> Self {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);

        Self {
            values,
            low,
            high,
            band_edges: band_edges(low, high),
        }
    }

    pub fn range(&self) -> f64 {
        self.high - self.low
    }

    pub fn band_count(&self) -> usize {
        self.band_edges.len() - 1
    }

    pub fn band_of(&self, value: f64) -> Class {
        let inner_edges = &self.band_edges[1..self.band_count()];
        self.count_up_to(value, inner_edges) as Class
    }

    /// How many of the ascending `thresholds` a mean has reached.
    pub fn count_up_to(&self, mean: f64, thresholds: &[f64]) -> usize {
        let reach = mean + FLOAT_NOISE * self.range();
        thresholds.partition_point(|&threshold| threshold <= reach)
    }

    /// Some rows' targets, in the bands of the whole.
    pub(super) fn select(&self, rows: &[usize]) -> Self {
        Self {
            values: rows.iter().map(|&row| self.values[row]).collect(),
            band_edges: self.band_edges.clone(),
            ..*self
        }
    }
}

fn band_edges(low: f64, high: f64) -> Vec<f64> {
    if low == high {
        return vec![low, high];
    }

    let least_width = (high - low) / MOST_BANDS;
    let exponent = libm::log10(least_width).floor();
    let unit = libm::exp10(exponent);
    let is_enough = |width: &f64| width * unit >= least_width;
    let width = ROUND_WIDTHS.into_iter().find(is_enough).unwrap_or(10.0);

    let first = (low / unit / width + FLOAT_NOISE).floor() as i64;
    let last = (high / unit / width - FLOAT_NOISE).ceil() as i64;
    // Through text, so that three tenths are 0.3.
    let edge = |step: i64| format!("{}e{exponent}", step as f64 * width).parse();
    (first..=last.max(first + 1))
        .map(|step| edge(step).expect("a number and an exponent"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_have_round_edges_and_hold_their_lower_one() {
        let targets = Targets::new(vec![0.1, 0.25, 0.7]);

        assert_eq!(targets.band_edges, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
        assert_eq!(targets.band_of(0.7 - 0.4), 2);
        assert_eq!(targets.band_of(0.7), 5);
        assert_eq!(
            band_edges(-12.0, 31.0),
            [-20., -10., 0., 10., 20., 30., 40.]
        );
        assert_eq!(Targets::new(vec![4.0, 4.0]).band_of(4.0), 0);
    }
}
