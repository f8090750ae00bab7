//! A point from which lengths are measured in `f64`, each with a bound on its error.
//!
//! A *length* is an `f64` that orders rows as their distances do.
//! A *gap* is the size of one feature's scaled difference.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::direction::Direction;
use super::exact_query::ExactQuery;
use super::formula::Measurement;
use super::grid::{DecimalGrid, ROUNDER};
use super::scaling::{Scale, Scaling};
use super::training::TrainingSet;
use super::whole::WholeQuery;
use crate::knn::exact::Precision;

/// Roundings to allow beyond one for each feature. Most are for `pow`, whose exponent 1/p is
/// itself rounded.
const EXTRA_ROUNDINGS: usize = 300;
/// A sum is taken in this many interleaved parts, so that no addition waits for the one before.
const PARTS: usize = 4;

pub struct Query<'a> {
    pub(in crate::knn) training: &'a TrainingSet<'a>,
    pub(in crate::knn) point: &'a [f64],
    pub(in crate::knn) scale: Cow<'a, Scale>,
    /// The grid that the rows and the point all lie on.
    pub(super) grid: DecimalGrid,
    /// Set when the rows and the point lie on one decimal grid, so that gaps are exact.
    pub(in crate::knn) denominator: Option<f64>,
    /// Whether the scaling is fitted without this point.
    pub(super) is_left_out: bool,
    pub(super) direction: OnceCell<Direction>,
    pub(super) centring_error: OnceCell<f64>,
    exact: OnceCell<ExactQuery>,
}

impl<'a> Query<'a> {
    pub(in crate::knn) fn new(training: &'a TrainingSet<'a>, point: &'a [f64]) -> Self {
        let grid = training.features.grid.including(point);
        Self {
            grid,
            denominator: grid.denominator(),
            ..Self::from_row(training, point)
        }
    }

    /// For a point that is known to be a row of the dataset, and so on its grid.
    pub(in crate::knn) fn from_row(training: &'a TrainingSet<'a>, point: &'a [f64]) -> Self {
        Self {
            training,
            point,
            scale: Cow::Borrowed(&training.scaler.scale),
            grid: training.features.grid,
            denominator: training.features.grid.denominator(),
            is_left_out: false,
            direction: OnceCell::new(),
            centring_error: OnceCell::new(),
            exact: OnceCell::new(),
        }
    }

    /// For a training row, with the scaling fitted on the others.
    pub(in crate::knn) fn left_out(training: &'a TrainingSet<'a>, point: &'a [f64]) -> Self {
        let mut query = Self::from_row(training, point);
        if query.is_scaled() {
            query.is_left_out = true;
            query.scale = training.scaler.without(point);
        }
        query
    }

    pub fn is_scaled(&self) -> bool {
        self.training.scaler.scaling != Scaling::None
    }

    /// Whether leaving the point out has changed the scaling.
    pub fn is_refitted(&self) -> bool {
        matches!(self.scale, Cow::Owned(_))
    }

    /// Whether a value surely scales to 0.
    pub fn is_origin(&self, feature: usize, value: f64) -> bool {
        // A z-score's centre is a rounded mean, so a value can equal its float and still differ on paper.
        self.training.scaler.scaling != Scaling::Zscore && value == self.scale.centres[feature]
    }

    /// A number of steps in 1, such that every gap is a whole number of them.
    pub fn steps_in_one(&self) -> Option<f64> {
        let refinement = self.denominator? / self.training.features.grid.denominator()?;
        Some(self.scale.steps_in_one? as f64 * refinement)
    }

    pub fn precision(&self) -> Precision {
        Precision::new(self.grid.digits(), self.training.formula.degree())
    }

    pub fn exact(&self) -> &ExactQuery {
        self.exact.get_or_init(|| ExactQuery::new(self))
    }

    pub(in crate::knn) fn whole(&self) -> WholeQuery<'_> {
        WholeQuery::new(self)
    }

    /// The distance to a row of the dataset, as on paper.
    pub fn measure(&self, row: u32) -> Measurement {
        let values = self.training.features.row(row as usize);
        self.training.formula.measure(self.exact(), values)
    }

    /// The same, and much faster, for a row whose working is not shown.
    pub fn measure_without_terms(&self, row: u32) -> Measurement {
        let values = self.training.features.row(row as usize);
        let formula = &self.training.formula;
        formula.measure_without_terms(&mut self.whole(), values)
    }

    /// Whether true lengths up to `length` must be equal if they are within `uncertainty` of each other.
    pub(in crate::knn) fn ties_within(&self, uncertainty: f64, length: f64) -> bool {
        // The factor of 2 allows for the rounding of the spacing itself.
        2.0 * uncertainty < self.training.formula.spacing(self, length + uncertainty)
    }

    /// The length to a row of the dataset.
    #[inline]
    pub fn length(&self, row: u32) -> f64 {
        let values = self.training.features.row(row as usize);
        self.training.formula.length(self, values)
    }

    /// The distance that a length stands for.
    pub fn distance(&self, length: f64) -> f64 {
        self.training.formula.distance(length)
    }

    /// How far a length can be from the true one.
    pub fn error(&self, length: f64) -> f64 {
        self.training.formula.error(self, length)
    }

    /// What each feature adds to the sum that a row's distance is the root of.
    pub fn contributions(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        let denominator = self.denominator.unwrap_or(1.0);
        let exponent = self.training.formula.exponent();
        self.gaps(row)
            .map(move |gap| libm::pow(gap / denominator, exponent))
    }

    /// The gap in each feature, times the denominator where there is one.
    #[inline]
    pub fn gaps(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        let features = self.scale.factors.iter().zip(&self.training.gap_caps);
        let pairs = row.iter().zip(self.point).zip(features);
        pairs.map(|((value, point_value), (&factor, &cap))| {
            self.gap(value - point_value, factor, cap)
        })
    }

    /// Each gap's `part`, all joined into one, in a form that compiles to vectors.
    #[inline]
    pub fn join_gaps(
        &self,
        row: &[f64],
        part: impl Fn(f64) -> f64,
        join: impl Fn(f64, f64) -> f64,
    ) -> f64 {
        let columns = [
            row,
            self.point,
            &self.scale.factors,
            &self.training.gap_caps,
        ];
        let [values, point, factors, caps] = columns.map(|column| column.as_chunks::<PARTS>().0);

        let mut sums = [0.0; PARTS];
        for ((values, point), (factors, caps)) in
            values.iter().zip(point).zip(factors.iter().zip(caps))
        {
            for at in 0..PARTS {
                let gap = self.gap(values[at] - point[at], factors[at], caps[at]);
                sums[at] = join(sums[at], part(gap));
            }
        }

        let rest = (PARTS * values.len()..row.len()).map(|at| {
            let [value, point_value, factor, cap] = columns.map(|column| column[at]);
            self.gap(value - point_value, factor, cap)
        });
        join_all(sums, rest.map(part), join)
    }

    #[inline(always)]
    fn gap(&self, difference: f64, factor: f64, cap: f64) -> f64 {
        let denominator = self.denominator.unwrap_or(1.0);
        let rounder = self.denominator.map_or(0.0, |_| ROUNDER);

        let gap = (difference.abs() * denominator + rounder - rounder) * factor;
        let cap = cap * denominator;
        if gap > cap { cap } else { gap }
    }

    /// The share by which rounding can move a sum over the scaled features.
    pub fn relative_error(&self) -> f64 {
        (self.point.len() + EXTRA_ROUNDINGS) as f64 * f64::EPSILON + self.scale.error
    }

    /// How far a length is moved by storing the typed numbers in binary.
    pub fn storage_error(&self) -> f64 {
        let features = self.point.iter().zip(&self.scale.factors);
        2.0 * f64::EPSILON * add_up(features.map(|(value, factor)| value.abs() * factor))
    }
}

/// A sum that is taken in [`PARTS`] interleaved parts.
pub fn add_up(terms: impl Iterator<Item = f64>) -> f64 {
    join_all([0.0; PARTS], terms, |a, b| a + b)
}

fn join_all(
    parts: [f64; PARTS],
    terms: impl Iterator<Item = f64>,
    join: impl Fn(f64, f64) -> f64,
) -> f64 {
    let [a, b, c, d] = terms.fold(parts, |[a, b, c, d], term| [b, c, d, join(a, term)]);
    join(join(a, b), join(c, d))
}
