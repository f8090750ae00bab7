//! The scores that follow from how often each class occurs, is predicted, and is found.

use std::cmp::Reverse;

use super::accuracy::Prediction;
use super::score::{ScoreName, Scoring, mean, ratio};
use super::sweep::Baseline;
use crate::knn::exact::Exact;
use crate::knn::samples::{Class, Samples};

/// The diagonal and the sums of a confusion matrix.
#[derive(Clone)]
pub struct Confusion(Vec<ClassCounts>);

#[derive(Clone, Copy, Default)]
struct ClassCounts {
    actual: usize,
    predicted: usize,
    /// The true positives.
    found: usize,
}

/// A fraction of two counts of rows.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub part: usize,
    pub whole: usize,
}

impl ClassCounts {
    fn share(&self, name: ScoreName) -> Share {
        match name {
            ScoreName::Precision => Share {
                part: self.found,
                whole: self.predicted,
            },
            ScoreName::F1 => Share {
                part: 2 * self.found,
                whole: self.actual + self.predicted,
            },
            _ => Share {
                part: self.found,
                whole: self.actual,
            },
        }
    }
}

impl Confusion {
    pub fn of(samples: &Samples, predictions: &[Prediction]) -> Self {
        let mut confusion = Self::new(samples.class_count());
        for tested in predictions {
            confusion.add(samples.classes[tested.row as usize], tested.class, 1);
        }
        confusion
    }

    /// One class's precision, recall or F1.
    pub fn of_class(&self, class: Class, name: ScoreName) -> Share {
        self.0[class as usize].share(name)
    }

    pub fn new(class_count: usize) -> Self {
        Self(vec![ClassCounts::default(); class_count])
    }

    #[inline]
    pub fn add(&mut self, truth: Class, prediction: Class, rows: usize) {
        self.0[truth as usize].actual += rows;
        self.0[prediction as usize].predicted += rows;
        self.0[truth as usize].found += rows * usize::from(truth == prediction);
    }

    pub fn score(&self, scoring: Scoring) -> Exact {
        let shares = self.shares(scoring).into_iter();
        let values: Vec<Exact> = shares.map(|share| ratio(share.part, share.whole)).collect();
        mean(&values)
    }

    /// The shares whose mean is the score. As in scikit-learn, a class that plays no part in
    /// these rows has none.
    pub fn shares(&self, scoring: Scoring) -> Vec<Share> {
        let of_class = |counts: &ClassCounts| counts.share(scoring.name);
        let classes = self.0.iter();

        match (scoring.name, scoring.class()) {
            (_, Some(class)) => vec![of_class(&self.0[class as usize])],
            (ScoreName::Accuracy, _) => vec![Share {
                part: classes.clone().map(|counts| counts.found).sum(),
                whole: classes.map(|counts| counts.actual).sum(),
            }],
            (ScoreName::BalancedAccuracy, _) => classes
                .filter(|counts| counts.actual > 0)
                .map(of_class)
                .collect(),
            _ => {
                let involved = classes.filter(|counts| counts.actual + counts.predicted > 0);
                involved.map(of_class).collect()
            }
        }
    }

    /// The class with the most rows, or the first of several.
    pub fn commonest(&self) -> Class {
        let classes = (0..).zip(&self.0);
        let commonest = classes.min_by_key(|(_, counts)| Reverse(counts.actual));
        commonest.expect("there is a class").0
    }

    /// The best that one answer for all rows can do.
    pub fn baseline(&self, scoring: Scoring) -> Baseline {
        let class = scoring.class().unwrap_or(self.commonest());

        let mut constant = Self::new(self.0.len());
        for (truth, counts) in (0..).zip(&self.0) {
            constant.add(truth, class, counts.actual);
        }
        Baseline {
            class: Some(class),
            value: constant.score(scoring),
            errors: None,
        }
    }
}
