//! Distances on paper in whole numbers, which are many times cheaper than long decimals.
//!
//! A value is a whole number of its finest decimal place. Dividing by a spread becomes multiplying
//! by a *coefficient*: a long whole number that is worked out once and then serves every query.
//! A *gap* is the size of one feature's difference, and a *term* is a scaled gap to the power p.

use std::sync::{Mutex, MutexGuard};

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig, Word};
use foldhash::HashMap;

use super::grid::numerator;
use super::matrix::value_bits;
use super::query::Query;
use crate::knn::exact::{DecimalParts, Exact, Precision, shifted};
use crate::knn::powers::power;

/// A thread forgets what it has worked out once it holds this many numbers, which takes values
/// that seldom repeat.
const MOST_REMEMBERED: usize = 1 << 16;

/// A machine word times a number below this leaves room in 128 bits for more terms than a table
/// has columns.
const SHORT_POWER: f64 = (1u64 << 48) as f64;

/// What each thread has worked out for the queries on one training set.
pub(super) struct Memos(Vec<Mutex<Memo>>);

impl Memos {
    pub fn new() -> Self {
        let threads = 0..=rayon::current_num_threads();
        Self(threads.map(|_| Mutex::default()).collect())
    }

    fn of_this_thread(&self) -> MutexGuard<'_, Memo> {
        let thread = rayon::current_thread_index().map_or(0, |at| at + 1);
        let memo = &self.0[thread % self.0.len()];
        memo.lock().expect("no thread panics while it measures")
    }
}

/// Everything is remembered with the [`Units`] that it is in, since a query can refine them.
#[derive(Default)]
struct Memo {
    numerators: HashMap<(Units, u64), IBig>,
    factors: HashMap<FactorKey, Factor>,
    /// Indices into `terms`.
    term_indices: HashMap<TermKey, usize>,
    terms: Vec<UBig>,
    fractional_powers: HashMap<(Units, Precision, UBig), UBig>,
}

impl Memo {
    fn len(&self) -> usize {
        self.numerators.len() + self.factors.len() + self.terms.len() + self.fractional_powers.len()
    }
}

/// The bits of a row's value and of the query's in one feature. Where rows tie, few pairs occur.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TermKey {
    values: [u64; 2],
    feature: Option<u16>,
    units: Units,
    precision: Precision,
    is_left_out: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Units {
    /// The decimal places of the finest value.
    places: u16,
    /// The decimal places of a coefficient.
    coefficient_places: u16,
}

/// Identifies one feature's scaling, fitted without the value whose bits are `left_out`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FactorKey {
    units: Units,
    feature: u32,
    left_out: Option<u64>,
}

struct Factor {
    /// 1 over a power of the spread.
    coefficient: UBig,
    /// The centre, times the coefficient.
    offset: IBig,
}

/// A query in whole numbers. A thread can hold only one at a time.
pub struct WholeQuery<'q> {
    pub query: &'q Query<'q>,
    pub precision: Precision,
    units: Units,
    memo: MutexGuard<'q, Memo>,
}

impl<'q> WholeQuery<'q> {
    pub(super) fn new(query: &'q Query<'q>) -> Self {
        let mut memo = query.training.memos.of_this_thread();
        if memo.len() > MOST_REMEMBERED {
            *memo = Memo::default();
        }

        let precision = query.precision();
        let coefficient_places = if query.is_scaled() {
            precision.fixed_places()
        } else {
            0
        };
        let units = Units {
            places: query.grid.decimal_places() as u16,
            coefficient_places: coefficient_places as u16,
        };

        Self {
            query,
            precision,
            units,
            memo,
        }
    }

    /// The sum of a row's terms. Short ones, which most are, are added with no allocation or carry.
    pub fn sum_of_terms(&mut self, row: &[f64], p: f64) -> UBig {
        let mut sum = UBig::ZERO;
        // For each word of the coefficients, from the lowest.
        let mut columns: Vec<u128> = Vec::new();

        for (feature, &value) in row.iter().enumerate() {
            if value == self.query.point[feature] {
                continue;
            }
            let Some(power) = self.short_power(feature, value, p) else {
                sum += self.term(feature, value, p);
                continue;
            };

            let words = match self.query.is_scaled() {
                true => self.factor(feature, p).coefficient.as_words(),
                false => &[1],
            };
            if columns.len() < words.len() {
                columns.resize(words.len(), 0);
            }
            for (column, &word) in columns.iter_mut().zip(words) {
                *column += u128::from(word) * u128::from(power);
            }
        }

        let highest_first = columns.into_iter().rev();
        let carry = |higher: UBig, column: u128| (higher << Word::BITS as usize) + column;
        sum + highest_first.fold(UBig::ZERO, carry)
    }

    /// An unscaled gap to the power `p`, if floats get it exactly.
    fn short_power(&self, feature: usize, value: f64, p: f64) -> Option<u64> {
        let denominator = self.query.denominator?;
        let whole_p = p as u8;
        let difference = numerator(value - self.query.point[feature], denominator);
        let gap = (difference.unsigned_abs() as u64 as f64)
            .min(self.query.training.gap_caps[feature] * denominator);

        let power = (1..whole_p).fold(gap, |product, _| product * gap);
        (f64::from(whole_p) == p && power < SHORT_POWER).then_some(power as u64)
    }

    /// One feature's scaled gap to the power `p`, which is the same in every call.
    pub fn term(&mut self, feature: usize, value: f64, p: f64) -> &UBig {
        // Without a scaling, all features of numbers have the same terms.
        let is_like_others =
            !self.query.is_scaled() && !self.query.training.features.is_text[feature];
        let key = TermKey {
            values: [value, self.query.point[feature]].map(value_bits),
            feature: (!is_like_others).then_some(feature as u16),
            units: self.units,
            precision: self.precision,
            is_left_out: self.query.is_left_out,
        };
        let index = self
            .memo
            .term_indices
            .get(&key)
            .copied()
            .unwrap_or_else(|| {
                let term = self.new_term(feature, value, p);
                let index = self.memo.terms.len();
                self.memo.terms.push(term);
                self.memo.term_indices.insert(key, index);
                index
            });
        &self.memo.terms[index]
    }

    fn new_term(&mut self, feature: usize, value: f64, p: f64) -> UBig {
        let gap = self.gap(feature, value);
        let power = if p.fract() == 0.0 {
            gap.pow(p as usize)
        } else {
            self.fractional_power(gap, p)
        };

        if self.query.is_scaled() {
            power * &self.factor(feature, p).coefficient
        } else {
            power
        }
    }

    /// What a sum of terms stands for.
    pub fn sum_as_decimal(&self, sum: UBig, p: f64) -> Exact {
        let power_places = if p.fract() == 0.0 {
            usize::from(self.units.places) * p as usize
        } else {
            self.precision.fixed_places()
        };
        let places = power_places + usize::from(self.units.coefficient_places);
        self.precision.fixed(sum.into(), places)
    }

    /// One feature's scaled value. A metric uses either these or terms.
    pub fn coordinate(&mut self, feature: usize, value: f64) -> IBig {
        let numerator = self.numerator(value);
        if !self.query.is_scaled() {
            return numerator;
        }
        let factor = self.factor(feature, 1.0);
        numerator * &factor.coefficient - &factor.offset
    }

    /// What a sum of products of two coordinates stands for.
    pub fn products_as_decimal(&self, sum: IBig) -> Exact {
        let places = usize::from(self.units.places + self.units.coefficient_places);
        self.precision.fixed(sum, 2 * places)
    }

    /// The size of the unscaled difference, for a value that differs from the point's.
    fn gap(&mut self, feature: usize, value: f64) -> UBig {
        let difference = if self.query.training.features.is_text[feature] {
            self.numerator(1.0)
        } else {
            self.numerator(value) - self.numerator(self.query.point[feature])
        };
        difference.unsigned_abs()
    }

    #[inline]
    fn numerator(&mut self, value: f64) -> IBig {
        if let Some(denominator) = self.query.denominator {
            return numerator(value, denominator).into();
        }
        let places = self.units.places as isize;
        let entry = self.memo.numerators.entry((self.units, value_bits(value)));
        let numerator = entry.or_insert_with(|| {
            let DecimalParts { digits, exponent } = DecimalParts::of(value);
            shifted(digits.into(), exponent + places)
        });
        numerator.clone()
    }

    fn fractional_power(&mut self, gap: UBig, p: f64) -> UBig {
        let precision = self.precision;
        let entry = self
            .memo
            .fractional_powers
            .entry((self.units, precision, gap));
        let result = entry.or_insert_with_key(|(units, _, gap)| {
            let gap = precision.fixed(gap.clone().into(), units.places.into());
            precision.to_fixed(&power(gap, p, precision))
        });
        result.clone()
    }

    fn factor(&mut self, feature: usize, p: f64) -> &Factor {
        let precision = self.precision;
        let scaler = &self.query.training.scaler;
        let point_value = self.query.point[feature];
        let is_refitted = self.query.is_left_out && scaler.depends_on(feature, point_value);
        let left_out = is_refitted.then_some(point_value);

        let key = FactorKey {
            units: self.units,
            feature: feature as u32,
            left_out: left_out.map(value_bits),
        };
        self.memo.factors.entry(key).or_insert_with(|| {
            let scale = scaler.exact_feature(feature, left_out, precision);
            let (centre, spread) = match scale {
                Some(scale) => (scale.centre, scale.spread),
                None => (Exact::ZERO, precision.of(1.0)),
            };
            let coefficient = precision.to_fixed(&(Exact::ONE / power(spread, p, precision)));

            let centre = centre.repr();
            let exponent = centre.exponent() + key.units.places as isize;
            Factor {
                offset: shifted(centre.significand() * &coefficient, exponent),
                coefficient,
            }
        })
    }
}
