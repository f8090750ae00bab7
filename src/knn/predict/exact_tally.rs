//! The vote as on paper: each class's total weight, in long decimals.

use std::cmp::Ordering;

use crate::knn::exact::{Exact, Precision};
use crate::knn::samples::Class;

/// The sum of the weights of one class's voters.
#[derive(Clone)]
pub struct ClassTotal {
    pub class: Class,
    pub total: Exact,
}

#[derive(Clone, Default)]
pub struct ExactTally {
    totals: Vec<ClassTotal>,
}

impl ExactTally {
    pub fn add(&mut self, class: Class, weight: &Exact) {
        match self.totals.iter_mut().find(|entry| entry.class == class) {
            Some(entry) => entry.total += weight,
            None => self.totals.push(ClassTotal {
                class,
                total: weight.clone(),
            }),
        }
    }

    /// Each class that has a voter, in the order of their first votes.
    pub fn totals(&self) -> &[ClassTotal] {
        &self.totals
    }

    pub(super) fn total_of(&self, class: Class) -> Exact {
        let entry = self.totals.iter().find(|entry| entry.class == class);
        entry.map_or(Exact::ZERO, |entry| entry.total.clone())
    }

    /// How a class's total compares with the largest of the others.
    pub(super) fn compare_with_rivals(&self, class: Class, precision: Precision) -> Ordering {
        let rivals = self.totals.iter().filter(|entry| entry.class != class);
        let strongest = rivals.map(|entry| &entry.total).max();
        precision.compare(&self.total_of(class), strongest.unwrap_or(&Exact::ZERO))
    }
}
