//! Training rows with their classes, and the method by which they vote.

use foldhash::HashMap;

use crate::knn::distance::{DistinctPoint, Query, TrainingSet};
use crate::knn::method::Method;
use crate::knn::samples::{Class, Samples};
use crate::knn::search::{Index, Request};

pub struct Classifier<'a> {
    pub samples: &'a Samples,
    pub method: Method,
    pub(in crate::knn) training: TrainingSet<'a>,
    /// For each of the training set's sets of duplicates, so that a tie with thousands of equal
    /// rows is counted in one step.
    duplicate_classes: Vec<Vec<ClassCount>>,
}

#[derive(Clone, Copy)]
pub(super) struct ClassCount {
    pub class: Class,
    pub rows: u32,
}

impl<'a> Classifier<'a> {
    pub fn new(samples: &'a Samples, method: Method) -> Self {
        Self::on_rows(samples, &samples.rows_without(&[]), method)
    }

    /// `rows` ascend.
    pub fn on_rows(samples: &'a Samples, rows: &[u32], method: Method) -> Self {
        let formula = method.metric.formula(method.p);
        let training = TrainingSet::new(samples, rows, formula, method.scaling);
        let duplicate_classes = training
            .duplicates
            .iter()
            .map(|rows| count_classes(samples, rows))
            .collect();

        Self {
            samples,
            method,
            training,
            duplicate_classes,
        }
    }

    pub fn index(&self) -> Index<'_> {
        Index::new(&self.training)
    }

    pub fn query<'q>(&'q self, point: &'q [f64]) -> Query<'q> {
        Query::new(&self.training, point)
    }

    /// What to ask of a search, so that up to `depth` rows can vote.
    pub fn request(&self, depth: usize) -> Request {
        Request {
            depth,
            needs_lengths: self.method.weights.depend_on_distance(),
        }
    }

    #[inline]
    pub fn class_of(&self, row: u32) -> Class {
        self.samples.classes[row as usize]
    }

    /// Gives `each` the number of rows of each class that lie on a point.
    #[inline]
    pub(super) fn classes_at(&self, point: DistinctPoint, mut each: impl FnMut(ClassCount)) {
        match point.duplicates() {
            Some(set) => self.duplicate_classes[set].iter().copied().for_each(each),
            None => each(ClassCount {
                class: self.class_of(point.first_row),
                rows: 1,
            }),
        }
    }
}

fn count_classes(samples: &Samples, rows: &[u32]) -> Vec<ClassCount> {
    let mut counts: HashMap<Class, u32> = HashMap::default();
    for &row in rows {
        *counts.entry(samples.classes[row as usize]).or_default() += 1;
    }
    counts
        .into_iter()
        .map(|(class, rows)| ClassCount { class, rows })
        .collect()
}
