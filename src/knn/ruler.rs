//! Distances in `f64`, each with a bound on its error.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::classifier::Classifier;
use super::exact::to_f64;
use super::method::{Metric, Scaling};
use super::paper::ExactQuery;
use super::samples::ROUNDER;
use super::scaling::Scale;

/// Whole sums up to here stay apart through a root and a division.
const EXACT_SUMS: f64 = (1u64 << 40) as f64;
/// The error that a direction may have before it is worked out on paper.
const DIRECTION_ERROR: f64 = 1e-10;

/// A sum in four interleaved parts, so that no addition waits for the one before.
pub(super) fn add_up(terms: impl Iterator<Item = f64>) -> f64 {
    let [a, b, c, d] = terms.fold([0.0; 4], |[a, b, c, d], term| [b, c, d, a + term]);
    (a + b) + (c + d)
}

/// Measures lengths from one point. A length is the distance, except under cosine, where it is
/// the chord between two directions: that orders rows alike and keeps its digits near zero.
pub struct Query<'a> {
    pub(super) classifier: &'a Classifier<'a>,
    pub(super) query: &'a [f64],
    left_out: bool,
    pub(super) scale: Cow<'a, Scale>,
    /// Set when the rows and the point lie on one decimal grid, so that gaps are exact.
    unit: Option<f64>,
    direction: OnceCell<Vec<f64>>,
    paper: OnceCell<ExactQuery>,
}

impl<'a> Query<'a> {
    pub fn new(classifier: &'a Classifier<'a>, query: &'a [f64]) -> Self {
        let unit = classifier.samples.grid.including(query).unit();
        Self {
            unit,
            ..Self::from_row(classifier, query)
        }
    }

    /// For a point that is known to be one of the samples.
    pub(super) fn from_row(classifier: &'a Classifier<'a>, query: &'a [f64]) -> Self {
        let (scale, unit) = (
            Cow::Borrowed(&classifier.fit.scale),
            classifier.samples.grid.unit(),
        );
        Self {
            classifier,
            query,
            left_out: false,
            scale,
            unit,
            direction: OnceCell::new(),
            paper: OnceCell::new(),
        }
    }

    /// For a training row, with the scaling fitted on the others.
    pub(super) fn left_out(classifier: &'a Classifier<'a>, query: &'a [f64]) -> Self {
        let ruler = Self::from_row(classifier, query);
        match classifier.method.scaling {
            Scaling::None => ruler,
            _ => Self {
                left_out: true,
                scale: classifier.fit.without(query),
                ..ruler
            },
        }
    }

    pub fn exact(&self) -> &ExactQuery {
        self.paper
            .get_or_init(|| ExactQuery::new(self.classifier, self.query, self.left_out))
    }

    /// The gap in each feature, in grid units where there is a grid.
    fn gaps(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        let (unit, rounder) = self.unit.map_or((1.0, 0.0), |unit| (unit, ROUNDER));
        let columns = row
            .iter()
            .zip(self.query)
            .zip(&self.scale.factors)
            .zip(&self.classifier.caps);
        columns.map(move |(((a, b), factor), cap)| {
            let gap = ((a - b).abs() * unit + rounder - rounder) * factor;
            if gap > cap * unit { cap * unit } else { gap }
        })
    }

    /// What each feature adds to the sum that a row's distance is the root of.
    pub fn contributions(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        let (unit, p) = (self.unit.unwrap_or(1.0), self.classifier.method.exponent());
        self.gaps(row).map(move |gap| libm::pow(gap / unit, p))
    }

    pub fn length(&self, row: &[f64]) -> f64 {
        let (gaps, method) = (self.gaps(row), self.classifier.method);
        let in_units = match (method.metric, method.exponent()) {
            (Metric::Cosine, _) => return self.chord(row),
            (Metric::Hamming, _) => {
                return row.iter().zip(self.query).filter(|(a, b)| a != b).count() as f64;
            }
            (Metric::Chebyshev, _) => gaps.fold(0.0, f64::max),
            (_, 1.0) => add_up(gaps),
            (_, 2.0) => add_up(gaps.map(|gap| gap * gap)).sqrt(),
            (_, p) => {
                // Dividing by the widest gap keeps high powers in range.
                let widest = self.gaps(row).fold(f64::MIN_POSITIVE, f64::max);
                let power = |x: f64| {
                    if p.fract() == 0.0 {
                        (1..p as u8).fold(x, |product, _| product * x)
                    } else {
                        libm::pow(x, p)
                    }
                };
                widest * libm::pow(gaps.map(|gap| power(gap / widest)).sum(), 1.0 / p)
            }
        };
        in_units / self.unit.unwrap_or(1.0)
    }

    fn chord(&self, row: &[f64]) -> f64 {
        let (from, to) = (
            self.direction.get_or_init(|| self.direction(self.query).0),
            self.direction(row).0,
        );
        if from[row.len()] + to[row.len()] > 0.0 {
            return std::f64::consts::SQRT_2;
        }
        let chord = from
            .iter()
            .zip(to)
            .map(|(a, b)| (a - b) * (a - b))
            .sum::<f64>()
            .sqrt();
        // Whether a distance is exactly 0 matters to a weighted vote.
        let maybe_parallel = chord <= self.error(chord) && row != self.query;
        if maybe_parallel {
            (2.0 * self.exact().measure(row).float).sqrt()
        } else {
            chord
        }
    }

    /// A scaled point as a unit vector, and its length. The zero vector, at distance 1 from
    /// everything, points along one extra axis.
    pub(super) fn direction(&self, point: &[f64]) -> (Vec<f64>, f64) {
        let Scale {
            centres, factors, ..
        } = &*self.scale;
        let columns = || point.iter().zip(centres).zip(factors);
        let norm = |vector: &[f64]| vector.iter().map(|value| value * value).sum::<f64>().sqrt();
        let mut vector = Vec::with_capacity(point.len() + 1);
        vector.extend(columns().map(|((value, centre), factor)| (value - centre) * factor));
        let size: f64 = columns()
            .zip(self.query)
            .map(|(((_, centre), factor), from)| {
                (centre.abs() + if self.left_out { from.abs() } else { 0.0 }) * factor
            })
            .sum();
        if 4.0 * f64::EPSILON * size > DIRECTION_ERROR * norm(&vector) {
            vector = self.exact().scaled(point).iter().map(to_f64).collect();
        }
        let length = norm(&vector);
        vector
            .iter_mut()
            .for_each(|value| *value /= length.max(f64::MIN_POSITIVE));
        vector.push(if length == 0.0 { 1.0 } else { 0.0 });
        (vector, length)
    }

    /// How far a length can be from the true one.
    pub(super) fn error(&self, length: f64) -> f64 {
        // The 300 is for `pow`, whose exponent 1/p is itself rounded.
        let relative = (self.query.len() + 300) as f64 * f64::EPSILON + self.scale.error;
        match self.classifier.method.metric {
            Metric::Hamming => 0.0,
            Metric::Cosine if self.classifier.method.scaling == Scaling::None => 4.0 * relative,
            Metric::Cosine => 4.0 * (relative + DIRECTION_ERROR),
            _ if self.unit.is_some() => relative * length,
            _ => relative * length + self.storage_error(),
        }
    }

    /// How far a length is moved by storing the typed numbers in binary.
    pub(super) fn storage_error(&self) -> f64 {
        let columns = self.query.iter().zip(&self.scale.factors);
        2.0 * f64::EPSILON * add_up(columns.map(|(value, factor)| value.abs() * factor))
    }

    /// Whether lengths up to this one compare exactly as the distances do on paper.
    pub(super) fn is_exact(&self, length: f64) -> bool {
        let method = self.classifier.method;
        let units = self
            .unit
            .filter(|_| method.scaling == Scaling::None)
            .map_or(f64::INFINITY, |unit| length * unit);
        match (method.metric, method.exponent()) {
            (Metric::Hamming, _) => true,
            (Metric::Cosine, _) => false,
            (_, 1.0) => units < EXACT_SUMS,
            (_, 2.0) => units * units < EXACT_SUMS,
            _ => false,
        }
    }

    /// Exact numbers that fix a row's distance, where the grid gives any: rows that share them tie.
    pub(super) fn signature(&self, row: &[f64]) -> Option<Vec<i128>> {
        let (unit, method) = (self.unit?, self.classifier.method);
        let units = |value: f64| i128::from((value * unit + 0.5f64.copysign(value)) as i64);
        let pairs = row
            .iter()
            .zip(self.query)
            .map(|(&a, &b)| (units(a), units(b)));
        if method.metric == Metric::Cosine {
            let (dot, square) = pairs.fold((0, 0), |(dot, square), (a, b)| {
                (dot + a * b, square + a * a)
            });
            return (method.scaling == Scaling::None)
                .then(|| vec![dot, if dot == 0 { 0 } else { square }]);
        }
        let capped = pairs
            .zip(&self.classifier.samples.is_text)
            .map(|((a, b), &text)| {
                (a - b)
                    .abs()
                    .min(if text { unit as i128 } else { i128::MAX })
            });
        let mut gaps: Vec<i128> = capped.collect();
        if method.metric == Metric::Chebyshev {
            let length = self.length(row);
            let floor = (length - 2.0 * self.error(length)) * unit;
            gaps.iter_mut()
                .zip(self.gaps(row))
                .filter(|(_, scaled)| *scaled < floor)
                .for_each(|(gap, _)| *gap = 0);
        }
        if method.scaling == Scaling::None {
            gaps.sort_unstable();
        }
        Some(gaps)
    }

    /// The distance that a length stands for.
    pub fn distance(&self, length: f64) -> f64 {
        if self.classifier.method.metric == Metric::Cosine {
            length * length / 2.0
        } else {
            length
        }
    }
}
