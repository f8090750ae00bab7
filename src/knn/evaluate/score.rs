//! The measures of how well a K does, and how two of their values compare.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::errors::Errors;
use crate::knn::exact::{Exact, Precision};
use crate::knn::samples::Class;

/// The digits of the product of two counts of rows, which is what comparing their ratios takes.
const COUNT_DIGITS: usize = 13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScoreName {
    #[default]
    Accuracy,
    BalancedAccuracy,
    Precision,
    Recall,
    F1,
    Rmse,
    Mae,
    R2,
}

/// What chooses K.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scoring {
    pub name: ScoreName,
    /// The class that matters most.
    pub positive: Option<Class>,
}

/// How one K does on some rows.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub tested: usize,
    /// In regression, this and the next are 0.
    pub correct: usize,
    /// With tied votes going to the lowest label, as in scikit-learn.
    pub correct_by_lowest_label: usize,
    /// Predictions that another way of breaking ties could change. In regression, those whose
    /// last neighbour is chosen by row order.
    pub on_a_tie: usize,
    /// Of those, the ones whose tie is only in the vote, with no row left out that is as near as the K-th.
    pub on_a_tied_vote: usize,
    /// Only a regression has them.
    pub errors: Option<Errors>,
    /// The chosen score, over all the rows together.
    pub value: Exact,
    /// The same for each fold, where their mean chooses K.
    pub folds: Vec<Exact>,
}

impl Score {
    /// The value that K is chosen by.
    pub fn deciding(&self) -> Exact {
        if self.folds.is_empty() {
            self.value.clone()
        } else {
            mean(&self.folds)
        }
    }
}

impl ScoreName {
    /// As an experiment spells it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::BalancedAccuracy => "balanced_accuracy",
            Self::Precision => "precision",
            Self::Recall => "recall",
            Self::F1 => "f1",
            Self::Rmse => "rmse",
            Self::Mae => "mae",
            Self::R2 => "r2",
        }
    }

    /// Whether each class has a score of its own.
    pub fn is_per_class(self) -> bool {
        matches!(self, Self::Precision | Self::Recall | Self::F1)
    }

    /// Compares two values as on paper, with the better one as the greater.
    pub fn compare(self, a: &Exact, b: &Exact) -> Ordering {
        precision().compare(&self.loss(b), &self.loss(a))
    }

    /// How far a value is from a perfect one.
    pub fn loss(self, value: &Exact) -> Exact {
        if self.is_error() {
            value.clone()
        } else {
            Exact::ONE - value
        }
    }

    /// Whether it is in the target's unit, and the less the better.
    pub fn is_error(self) -> bool {
        matches!(self, Self::Rmse | Self::Mae)
    }

    /// The scores of a classification are all shares of rows.
    pub fn is_for_regression(self) -> bool {
        self.is_error() || self == Self::R2
    }
}

impl Scoring {
    /// The one class that the score is about, if it is not about them all.
    pub fn class(self) -> Option<Class> {
        self.positive.filter(|_| self.name.is_per_class())
    }
}

pub fn precision() -> Precision {
    Precision::new(COUNT_DIGITS, 1.0)
}

/// A share of no rows is 0, as in scikit-learn.
pub fn ratio(part: usize, whole: usize) -> Exact {
    precision().extend(part.into()) / Exact::from(whole.max(1))
}

pub fn mean(values: &[Exact]) -> Exact {
    precision().sum(values.iter().cloned()) / Exact::from(values.len())
}
