//! Fitting a scaling on training rows, and again without one of them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dashu_int::IBig;
use rayon::prelude::*;

use super::exact::{Exact, Precision, decimal, digits, to_f64};
use super::method::Scaling;
use super::samples::Samples;

/// A scaled value is `(value - centre) * factor`.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub centres: Vec<f64>,
    pub factors: Vec<f64>,
    /// The relative error of a factor.
    pub error: f64,
}

/// One feature's scaling: a scaled value is `(value - centre) / spread`.
#[derive(Clone)]
pub struct ExactScale {
    pub centre: Exact,
    pub spread: Exact,
}

/// What a column's scaling is computed from, in a form that one row can be taken out of.
enum Summary {
    Unscaled,
    /// The two least and the two greatest values.
    Extremes([f64; 2], [f64; 2]),
    /// The sum of the values and of their squares, exactly.
    Sums(Exact, Exact),
}

pub(super) struct Fit {
    columns: Vec<Summary>,
    /// Each column's sum of squared deviations, for `zscore`.
    scatter: Vec<f64>,
    rows: usize,
    precision: Precision,
    pub scale: Scale,
}

impl Fit {
    pub fn new(samples: &Samples, rows: &[u32], scaling: Scaling) -> Self {
        let summarise = |feature: usize| {
            let values = rows.iter().map(|&row| samples.row(row as usize)[feature]);
            match scaling {
                Scaling::Minmax if !samples.is_text[feature] => extremes(values),
                Scaling::Zscore if !samples.is_text[feature] => sums(values, samples.grid.unit()),
                _ => Summary::Unscaled,
            }
        };
        let worth_sharing = if scaling == Scaling::None {
            usize::MAX
        } else {
            1 + 10_000 / rows.len()
        };
        let columns: Vec<Summary> = (0..samples.width())
            .into_par_iter()
            .with_min_len(worth_sharing)
            .map(summarise)
            .collect();
        let precision = Precision::new(samples.grid.digits(), 2.0);
        let (centres, factors) = columns
            .iter()
            .map(|column| column.rounded(rows.len(), None, precision))
            .unzip();
        let scatter = columns.iter().map(|column| match column {
            Summary::Sums(sum, squares) => {
                to_f64(&(squares * Exact::from(rows.len()) - sum * sum)) / rows.len() as f64
            }
            _ => 0.0,
        });
        let scale = Scale {
            centres,
            factors,
            error: 2.0 * f64::EPSILON,
        };
        Self {
            scatter: scatter.collect(),
            columns,
            rows: rows.len(),
            precision,
            scale,
        }
    }

    /// Each column's centre and spread, or `None` where it is not scaled.
    pub fn exact(&self, without: Option<&[f64]>, precision: Precision) -> Vec<Option<ExactScale>> {
        let fit = |(feature, column): (usize, &Summary)| {
            column.exact(self.rows, without.map(|row| row[feature]), precision)
        };
        self.columns.iter().enumerate().map(fit).collect()
    }

    /// The scale that the training rows other than `row` give.
    pub fn without(&self, row: &[f64]) -> Cow<'_, Scale> {
        let mut scale = Cow::Borrowed(&self.scale);
        let others = self.rows as f64 - 1.0;
        for (feature, (column, &value)) in self.columns.iter().zip(row).enumerate() {
            let (mean, scatter) = (self.scale.centres[feature], self.scatter[feature]);
            let share = (value - mean) * (value - mean) * self.rows as f64 / others;
            let (centre, factor) = match column {
                Summary::Unscaled => continue,
                Summary::Extremes(low, high)
                    if (value != low[0] || value == low[1])
                        && (value != high[0] || value == high[1]) =>
                {
                    continue;
                }
                Summary::Sums(..) if scatter == 0.0 => continue,
                Summary::Sums(..) if share < scatter / 2.0 && mean.abs() < 1e9 * scatter.sqrt() => {
                    let error = 16.0 * f64::EPSILON * (1.0 + mean.abs() / scatter.sqrt());
                    scale.to_mut().error = scale.error.max(error);
                    (
                        mean - (value - mean) / others,
                        (others / (scatter - share)).sqrt(),
                    )
                }
                // The row holds an extreme or most of the variance: floats would cancel.
                _ => column.rounded(self.rows, Some(value), self.precision),
            };
            scale.to_mut().centres[feature] = centre;
            scale.to_mut().factors[feature] = factor;
        }
        scale
    }
}

impl Summary {
    fn exact(&self, rows: usize, without: Option<f64>, precision: Precision) -> Option<ExactScale> {
        let (centre, spread) = match self {
            Self::Unscaled => return None,
            Self::Extremes(low, high) => {
                let remaining =
                    |ends: &[f64; 2]| precision.of(ends[usize::from(without == Some(ends[0]))]);
                (remaining(low), remaining(high) - remaining(low))
            }
            Self::Sums(sum, squares) => {
                let gone = precision.of(without.unwrap_or(0.0));
                let count = Exact::from(rows - usize::from(without.is_some()));
                let (sum, squares) = (
                    precision.extend(sum.clone()) - &gone,
                    precision.extend(squares.clone()) - &gone * &gone,
                );
                (
                    &sum / &count,
                    (squares * &count - &sum * &sum).sqrt() / count,
                )
            }
        };
        Some(ExactScale {
            centre,
            spread: if spread == Exact::ZERO {
                precision.of(1.0)
            } else {
                spread
            },
        })
    }

    fn rounded(&self, rows: usize, without: Option<f64>, precision: Precision) -> (f64, f64) {
        self.exact(rows, without, precision)
            .map_or((0.0, 1.0), |ExactScale { centre, spread }| {
                (to_f64(&centre), 1.0 / to_f64(&spread))
            })
    }
}

fn extremes(values: impl Iterator<Item = f64>) -> Summary {
    let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
    for value in values {
        if value < low[1] {
            low = [low[0].min(value), low[0].max(value)];
        }
        if value > high[1] {
            high = [high[0].max(value), high[0].min(value)];
        }
    }
    Summary::Extremes(low, high)
}

fn sums(values: impl Iterator<Item = f64>, unit: Option<f64>) -> Summary {
    // Whole-number sums for each power of ten that occurs; on a grid there is only one.
    let mut by_exponent: BTreeMap<isize, (IBig, IBig)> = BTreeMap::new();
    if let Some(unit) = unit {
        let units = values.map(|value| i128::from((value * unit + 0.5f64.copysign(value)) as i64));
        let (sum, squares) = units.fold((0, 0), |(sum, squares), units| {
            (sum + units, squares + units * units)
        });
        by_exponent.insert(
            -decimal(unit).repr().exponent(),
            (sum.into(), squares.into()),
        );
    } else {
        for (digits, exponent) in values.map(digits) {
            let (sum, squares) = by_exponent.entry(exponent).or_default();
            *sum += digits;
            *squares += i128::from(digits).pow(2);
        }
    }
    // Values span at most 120 digits, so 300 hold any sum of their squares.
    let whole = |digits, exponent| {
        Exact::from_parts(digits, exponent)
            .with_precision(300)
            .value()
    };
    let (mut all, mut all_squares) = (Exact::ZERO, Exact::ZERO);
    for (exponent, (sum, squares)) in by_exponent {
        all += whole(sum, exponent);
        all_squares += whole(squares, 2 * exponent);
    }
    Summary::Sums(all, all_squares)
}
