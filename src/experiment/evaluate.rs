//! The `evaluate` key.

use std::sync::Arc;

use super::file;
use super::reader::Reader;
use crate::dataset::Dataset;
use crate::diagnostic::Place;
use crate::knn::{Partition, holdout, stratified_folds};
use crate::table::{DecimalMark, Header};
use crate::{limits, names};

const DEFAULT_LARGEST_K: usize = 25;

#[derive(Clone)]
pub enum Split {
    LeaveOneOut,
    Folds {
        folds: usize,
        seed: Option<u32>,
    },
    Holdout {
        seed: u32,
    },
    /// The dataset with the test file's rows after its own.
    TestFile(Arc<Dataset>),
}

#[derive(Clone)]
pub struct Evaluate {
    /// Ascending.
    pub ks: Vec<usize>,
    pub split: Split,
    pub plan: Arc<Partition>,
}

impl Evaluate {
    /// The rows that the plan's numbers refer to.
    pub fn data<'a>(&'a self, dataset: &'a Dataset) -> &'a Dataset {
        if let Split::TestFile(joined) = &self.split {
            joined
        } else {
            dataset
        }
    }

    /// How many rows are tested, and the fewest that any of them is trained on.
    pub fn sizes(&self, dataset: &Dataset) -> (usize, usize) {
        let rows = self.data(dataset).rows();
        match &*self.plan {
            Partition::LeaveOneOut => (rows, rows - 1),
            Partition::Folds(folds) => (rows, rows - folds.iter().map(Vec::len).max().unwrap_or(0)),
            Partition::Holdout(tested) => (tested.len(), rows - tested.len()),
        }
    }
}

impl Reader<'_> {
    pub(super) fn with_ks(
        &mut self,
        mut evaluate: Evaluate,
        named: Option<&file::OneOrMany<file::Leaf>>,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let (tested, training) = evaluate.sizes(dataset);
        let place = named.map_or_else(
            || place.clone(),
            |named| self.across(&self.all(named.all())),
        );
        if let Some(named) = named {
            evaluate.ks = self.ks(named, training)?;
        } else if evaluate.ks.is_empty() {
            evaluate.ks = (1..=DEFAULT_LARGEST_K.min(training).max(1)).collect();
        }
        evaluate.ks.sort_unstable();
        let largest = *evaluate.ks.last()?;
        if largest > training {
            return self.refuse(
                &place,
                format!(
                    "K = {largest} is more than the {} here",
                    names::count(training, "training row")
                ),
                "give `evaluate` a smaller `k`, or add rows",
            );
        }
        if tested * largest > limits::EVALUATED_NEIGHBOURS {
            let problem = format!(
                "{tested} tested rows × K = {largest} is more than the limit of {} neighbours",
                limits::EVALUATED_NEIGHBOURS
            );
            return self.refuse(
                &place,
                problem,
                "use a smaller K, or `holdout` to test fewer rows",
            );
        }
        Some(evaluate)
    }

    pub(super) fn split(
        &mut self,
        keys: &file::Evaluate,
        dataset: &Dataset,
    ) -> Option<(Split, Partition)> {
        use file::Split::{Folds, Holdout, LeaveOneOut, TestFile};
        let options = [
            ("file", self.optional(&keys.file), &[TestFile][..]),
            ("sheet", self.optional(&keys.sheet), &[TestFile]),
            ("folds", self.optional(&keys.folds), &[Folds]),
            ("test_size", self.optional(&keys.test_size), &[Holdout]),
            ("seed", self.optional(&keys.seed), &[Holdout, Folds]),
        ];
        let mut given = options
            .into_iter()
            .filter_map(|(key, typed, methods)| Some((key, typed?, methods)));
        let method = match &keys.method {
            Some(method) => self.choice(Some(method), "method")?,
            None => given
                .clone()
                .next()
                .map_or(LeaveOneOut, |(.., methods)| methods[0]),
        };
        let place = self
            .optional(&keys.method)
            .or(given.clone().next().map(|(_, typed, _)| typed))
            .map_or_else(|| self.key("evaluate"), |typed| typed.place.clone());
        if let Some((key, typed, _)) = given.find(|(.., methods)| !methods.contains(&method)) {
            return self.refuse(
                &typed.place,
                format!("`{key}` does not apply to this `method`"),
                "remove it, or change the method",
            );
        }
        let (rows, seed) = (
            dataset.rows(),
            self.whole(&keys.seed, "seed", 0..=u32::MAX as usize)
                .map(|seed| seed as u32),
        );
        match method {
            LeaveOneOut => Some((Split::LeaveOneOut, Partition::LeaveOneOut)),
            Folds => {
                let folds = if keys.folds.is_some() {
                    self.whole(&keys.folds, "folds", 2..=limits::FOLDS)?
                } else {
                    5
                };
                let largest = dataset.samples.class_sizes().into_iter().max().unwrap_or(0);
                if folds > largest {
                    return self.refuse(
                        &place,
                        format!(
                            "{folds} folds are more than the {} of the largest class",
                            names::count(largest, "row")
                        ),
                        "use fewer folds, or `leave_one_out`",
                    );
                }
                Some((
                    Split::Folds { folds, seed },
                    Partition::Folds(stratified_folds(&dataset.samples.classes, folds, seed)),
                ))
            }
            Holdout => {
                let size = self.optional(&keys.test_size);
                let share = size.map_or(Some(0.25), |size| DecimalMark::Point.parse(&size.text));
                // The product is rounded up in floating point, as scikit-learn does it.
                let tested = share
                    .map(|share| {
                        if share < 1.0 {
                            (share * rows as f64).ceil()
                        } else {
                            share
                        }
                    })
                    .filter(|&tested| {
                        tested.fract() == 0.0 && tested >= 1.0 && tested < rows as f64
                    });
                let Some(tested) = tested.filter(|_| size.is_none_or(|size| size.text != "1.0"))
                else {
                    return self.refuse(
                        size.map_or(&place, |size| &size.place),
                        "this `test_size` does not leave rows both to test and to train on",
                        "give a share between 0 and 1, such as 0.2",
                    );
                };
                if keys.seed.is_none() {
                    return self.refuse(
                        &place,
                        "`holdout` needs a `seed`, so that everyone gets the same split",
                        "add the `random_state` that students use, such as `seed: 42`",
                    );
                }
                Some((
                    Split::Holdout { seed: seed? },
                    Partition::Holdout(holdout(rows, tested as usize, seed?)),
                ))
            }
            TestFile => {
                let path = self.optional(&keys.file).or_else(|| {
                    self.refuse(
                        &place,
                        "`test_file` needs a `file`",
                        "name the file of labelled test rows",
                    )
                })?;
                let (table, name) =
                    self.table(path, &keys.sheet, Header::Unlikely(dataset.column_names()))?;
                let joined = self.errors.keep(dataset.with_test_rows(&table, name))?;
                let plan = Partition::Holdout((rows as u32..joined.rows() as u32).collect());
                Some((Split::TestFile(Arc::new(joined)), plan))
            }
        }
    }
}
