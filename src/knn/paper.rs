//! Distances as they are on paper: the definition that the faster means must agree with.

use dashu_float::ops::Abs;

use super::classifier::Classifier;
use super::exact::{Exact, Precision, to_f64};
use super::method::{Method, Metric};

/// Measures from one point, in long decimals.
pub struct ExactQuery {
    method: Method,
    is_text: Vec<bool>,
    pub precision: Precision,
    /// Each feature's centre and spread, or `None` where it is not scaled.
    pub scales: Vec<Option<super::ExactScale>>,
    query: Vec<Exact>,
}

/// A distance with the steps that lead to it.
pub struct Measurement {
    /// Per feature: the signed difference, row minus point; for cosine, the product.
    pub terms: Vec<Exact>,
    /// The sum that the root is taken of; for cosine, the dot product.
    pub sum: Exact,
    /// For cosine, the lengths of the row and of the point.
    pub norms: Option<[Exact; 2]>,
    pub distance: Exact,
    /// The distance in `f64`, as a program gets it from the exact sum.
    pub float: f64,
}

/// An exponent such as 1.5 as 3 over 2, since a low root is far quicker than a logarithm.
fn as_fraction(p: f64) -> Option<(usize, usize)> {
    let over = |denominator: f64| ((p * denominator).round(), denominator);
    let (numerator, denominator) = [2.0, 4.0, 5.0, 10.0]
        .map(over)
        .into_iter()
        .find(|(a, b)| a / b == p)?;
    Some((numerator as usize, denominator as usize))
}

impl ExactQuery {
    pub(super) fn new(classifier: &Classifier, query: &[f64], left_out: bool) -> Self {
        let Classifier {
            samples, method, ..
        } = *classifier;
        let degree = if method.metric == Metric::Cosine {
            6.0
        } else {
            method.exponent().max(2.0)
        };
        let precision = Precision::new(samples.grid.including(query).digits(), degree);
        Self {
            method,
            is_text: samples.is_text.clone(),
            precision,
            scales: classifier.fit.exact(left_out.then_some(query), precision),
            query: query.iter().map(|&value| precision.of(value)).collect(),
        }
    }

    pub fn scaled(&self, point: &[f64]) -> Vec<Exact> {
        point
            .iter()
            .enumerate()
            .map(|(feature, &value)| self.scale(feature, self.precision.of(value)))
            .collect()
    }

    fn scale(&self, feature: usize, value: Exact) -> Exact {
        match &self.scales[feature] {
            Some(super::ExactScale { centre, spread }) => (value - centre) / spread,
            None => value,
        }
    }

    fn difference(&self, feature: usize, value: f64) -> Exact {
        let difference = self.precision.of(value) - &self.query[feature];
        if self.is_text[feature] || self.method.metric == Metric::Hamming {
            self.precision
                .of(if difference == Exact::ZERO { 0.0 } else { 1.0 })
        } else if let Some(super::ExactScale { spread, .. }) = &self.scales[feature] {
            difference / spread
        } else {
            difference
        }
    }

    /// What one feature's difference adds to the sum.
    pub fn contribution(&self, term: &Exact) -> Exact {
        let (gap, p) = (term.clone().abs(), self.method.exponent());
        match p {
            _ if gap == Exact::ZERO || p == 1.0 => gap,
            2.0 => &gap * &gap,
            _ if p.fract() == 0.0 => gap.powi((p as u8).into()),
            _ => match as_fraction(p) {
                Some((power, root)) => gap.nth_root(root).powi(power.into()),
                None => gap.powf(&self.precision.of(p)),
            },
        }
    }

    pub fn measure(&self, row: &[f64]) -> Measurement {
        if self.method.metric == Metric::Cosine {
            return self.cosine(row);
        }
        let terms: Vec<Exact> = row
            .iter()
            .enumerate()
            .map(|(feature, &value)| self.difference(feature, value))
            .collect();
        let parts = terms.iter().map(|term| self.contribution(term));
        let sum = if self.method.metric == Metric::Chebyshev {
            parts.max().unwrap_or_default()
        } else {
            self.total(parts)
        };
        let p = self.method.exponent();
        let distance = match p {
            _ if sum == Exact::ZERO || p == 1.0 => sum.clone(),
            2.0 => sum.sqrt(),
            _ if p.fract() == 0.0 => sum.nth_root(p as usize),
            _ => match as_fraction(p) {
                Some((root, power)) => sum.nth_root(root).powi(power.into()),
                None => sum.powf(&(Exact::ONE / self.precision.of(p))),
            },
        };
        let float = if p == 2.0 {
            to_f64(&sum).sqrt()
        } else {
            to_f64(&distance)
        };
        Measurement {
            terms,
            sum,
            norms: None,
            distance,
            float,
        }
    }

    fn cosine(&self, row: &[f64]) -> Measurement {
        let row = self.scaled(row);
        let query: Vec<Exact> = self
            .query
            .iter()
            .enumerate()
            .map(|(feature, value)| self.scale(feature, value.clone()))
            .collect();
        let terms: Vec<Exact> = row.iter().zip(&query).map(|(a, b)| a * b).collect();
        let sum = self.total(terms.iter().cloned());
        let norms =
            [row, query].map(|vector| self.total(vector.iter().map(|value| value * value)).sqrt());
        let product = &norms[0] * &norms[1];
        let distance = if product == Exact::ZERO {
            self.precision.of(1.0)
        } else {
            Exact::ONE - &sum / product
        };
        // Parallel vectors leave only the roots' rounding.
        let distance = if distance < self.precision.tolerance() {
            self.precision.of(0.0)
        } else {
            distance
        };
        Measurement {
            terms,
            sum,
            norms: Some(norms),
            float: to_f64(&distance),
            distance,
        }
    }

    pub fn total(&self, parts: impl Iterator<Item = Exact>) -> Exact {
        parts.fold(self.precision.of(0.0), |sum, part| sum + part)
    }

    /// A neighbour's weight. `on_a_row` says that the nearest one is at distance 0.
    pub fn weight(&self, distance: &Exact, on_a_row: bool) -> Exact {
        let one = self.precision.of(1.0);
        match self.method.weights.power() {
            0 => one,
            _ if on_a_row => self
                .precision
                .of(if *distance == Exact::ZERO { 1.0 } else { 0.0 }),
            1 => one / distance,
            _ => one / (distance * distance),
        }
    }
}
