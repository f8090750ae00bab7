//! RMSE, MAE and R², from sums that are kept in floats or as on paper.

use std::ops::{Add, Div, Mul, Sub};

use super::score::{ScoreName, precision};
use super::splits::Partition;
use crate::knn::exact::{Exact, decimal};
use crate::knn::samples::Samples;

/// The digits of a float sum that outlast its roundings.
const RELIABLE_DIGITS: usize = 12;

/// How far some rows' estimates miss their targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Errors {
    pub rmse: Exact,
    pub mae: Exact,
    pub r2: Exact,
    /// The sums of the squared and of the absolute errors.
    pub squares: Exact,
    pub absolute: Exact,
    /// The sum of the squared deviations of the targets from their mean.
    pub spread: Exact,
}

/// A float, or a long decimal.
pub trait Number:
    Clone
    + Default
    + PartialOrd
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    fn of(value: f64) -> Self;

    fn into_exact(self) -> Exact;
}

impl Number for f64 {
    #[inline]
    fn of(value: f64) -> Self {
        value
    }

    fn into_exact(self) -> Exact {
        precision().extend(decimal(self).with_precision(RELIABLE_DIGITS).value())
    }
}

impl Number for Exact {
    fn of(value: f64) -> Self {
        precision().of(value)
    }

    fn into_exact(self) -> Exact {
        precision().extend(self)
    }
}

#[derive(Clone, Default)]
pub struct Sums<N> {
    squares: N,
    absolute: N,
}

impl<N: Number> Sums<N> {
    /// Adds the same error for each of `rows` rows.
    #[inline]
    pub fn add(&mut self, error: N, rows: usize) {
        let size = if error < N::default() {
            N::default() - error
        } else {
            error
        };
        let absolute = size.clone() * N::of(rows as f64);
        let squares = size * absolute.clone();
        self.absorb(&Self { squares, absolute });
    }

    #[inline]
    pub fn absorb(&mut self, other: &Self) {
        self.squares = self.squares.clone() + other.squares.clone();
        self.absolute = self.absolute.clone() + other.absolute.clone();
    }

    /// Where the targets are all equal, R² is 1 for a perfect fit and else 0, as in scikit-learn.
    pub fn errors(self, rows: usize, spread: &Exact) -> Errors {
        let squares = self.squares.into_exact();
        let absolute = self.absolute.into_exact();
        let r2 = if *spread == Exact::ZERO {
            Exact::of(f64::from(squares == Exact::ZERO))
        } else {
            Exact::ONE - &squares / spread
        };

        Errors {
            rmse: (&squares / Exact::from(rows)).nth_root(2),
            mae: &absolute / Exact::from(rows),
            r2,
            squares,
            absolute,
            spread: spread.clone(),
        }
    }
}

impl Errors {
    pub fn value(&self, name: ScoreName) -> Exact {
        match name {
            ScoreName::Mae => self.mae.clone(),
            ScoreName::R2 => self.r2.clone(),
            _ => self.rmse.clone(),
        }
    }
}

/// Targets as offsets from one of them, so that equal ones cancel exactly in floats too.
struct Offsets<'a, N> {
    samples: &'a Samples,
    origin: N,
}

impl<'a, N: Number> Offsets<'a, N> {
    fn new(samples: &'a Samples, origin: u32) -> Self {
        let origin = N::of(samples.target(origin as usize));
        Self { samples, origin }
    }

    fn of(&self, row: u32) -> N {
        N::of(self.samples.target(row as usize)) - self.origin.clone()
    }

    fn sum(&self, rows: &[u32]) -> N {
        rows.iter().fold(N::of(0.0), |sum, &row| sum + self.of(row))
    }

    /// Adds the errors of giving all of `rows` one answer.
    fn add_errors(&self, rows: &[u32], answer: &N, sums: &mut Sums<N>) {
        for &row in rows {
            sums.add(self.of(row) - answer.clone(), 1);
        }
    }
}

/// The sum of the squared deviations of some rows' targets from their mean.
pub fn spread<N: Number>(samples: &Samples, rows: &[u32]) -> Exact {
    let offsets = Offsets::<N>::new(samples, rows[0]);
    let mean = offsets.sum(rows) / N::of(rows.len() as f64);

    let mut sums = Sums::default();
    offsets.add_errors(rows, &mean, &mut sums);
    sums.squares.into_exact()
}

/// The errors of always predicting the mean target of the round's training rows.
pub fn of_training_mean<N: Number>(samples: &Samples, partition: &Partition) -> Errors {
    let tested = partition.tested_rows(samples);
    let (all, rounds): (Vec<u32>, Vec<&[u32]>) = match partition {
        Partition::LeaveOneOut => (tested.clone(), tested.chunks(1).collect()),
        Partition::Folds(folds) => (tested.clone(), folds.iter().map(Vec::as_slice).collect()),
        Partition::Holdout(rows) => (samples.rows_without(&[]), vec![rows]),
    };

    let offsets = Offsets::<N>::new(samples, tested[0]);
    let total = offsets.sum(&all);
    let mut sums = Sums::default();
    for rows in rounds {
        let mean = (total.clone() - offsets.sum(rows)) / N::of((all.len() - rows.len()) as f64);
        offsets.add_errors(rows, &mean, &mut sums);
    }
    sums.errors(tested.len(), &spread::<N>(samples, &tested))
}
