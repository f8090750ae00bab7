//! The measures of how well a K does, and how two of their values compare.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    pub correct: usize,
    /// With tied votes going to the lowest label, as in scikit-learn.
    pub correct_by_lowest_label: usize,
    /// Predictions that another way of breaking ties could change.
    pub on_a_tie: usize,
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
        }
    }

    /// Whether each class has a score of its own.
    pub fn is_per_class(self) -> bool {
        matches!(self, Self::Precision | Self::Recall | Self::F1)
    }

    /// As on paper. The better value is the greater.
    pub fn compare(self, a: &Exact, b: &Exact) -> Ordering {
        precision().compare(a, b)
    }
}

impl Scoring {
    /// The one class that the score is about, if it is not about them all.
    pub fn class(self) -> Option<Class> {
        self.positive.filter(|_| self.name.is_per_class())
    }
}

fn precision() -> Precision {
    Precision::new(COUNT_DIGITS, 1.0)
}

/// A share of no rows is 0, as in scikit-learn.
pub fn ratio(part: usize, whole: usize) -> Exact {
    precision().extend(part.into()) / Exact::from(whole.max(1))
}

pub fn mean(values: &[Exact]) -> Exact {
    precision().sum(values.iter().cloned()) / Exact::from(values.len())
}
