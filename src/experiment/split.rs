//! The keys of `evaluate` that say which rows are tested against which.

use std::sync::Arc;

use super::evaluate::Evaluate;
use super::file::{self, SplitMethod};
use super::reader::Reader;
use crate::dataset::Dataset;
use crate::diagnostic::{Place, Spanned};
use crate::knn::{Partition, holdout, stratified_folds};
use crate::table::{DecimalMark, Header};
use crate::{limits, names};

// Both are scikit-learn's.
const DEFAULT_FOLDS: usize = 5;
const DEFAULT_TEST_SHARE: f64 = 0.25;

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

/// A key that only some methods have.
struct MethodKey<'a> {
    name: &'static str,
    value: &'a Spanned,
    /// Without `method`, the key implies the first.
    methods: &'static [SplitMethod],
}

impl Evaluate {
    fn without_ks(split: Split, partition: Partition) -> Self {
        Self {
            ks: Vec::new(),
            split,
            plan: Arc::new(partition),
        }
    }
}

impl<'a> Reader<'a> {
    /// An evaluation whose K values are still to be settled.
    pub fn split(&mut self, keys: &file::Evaluate, dataset: &Dataset) -> Option<Evaluate> {
        let place = self
            .split_place(keys)
            .unwrap_or_else(|| self.key("evaluate"));
        match self.split_method(keys)? {
            SplitMethod::LeaveOneOut => Some(Evaluate::without_ks(
                Split::LeaveOneOut,
                Partition::LeaveOneOut,
            )),
            SplitMethod::Folds => self.folds(keys, &place, dataset),
            SplitMethod::Holdout => self.holdout(keys, &place, dataset),
            SplitMethod::TestFile => self.test_file(keys, &place, dataset),
        }
    }

    /// Where the keys choose a split, if they do.
    pub fn split_place(&self, keys: &file::Evaluate) -> Option<Place> {
        let implied_by = self.method_keys(keys).first().map(|key| key.value);
        let chosen_by = self.optional(&keys.method).or(implied_by)?;
        Some(chosen_by.place.clone())
    }

    fn method_keys(&self, keys: &file::Evaluate) -> Vec<MethodKey<'a>> {
        use SplitMethod::{Folds, Holdout, TestFile};
        let key = |name, value: Option<&'a Spanned>, methods| {
            value.map(|value| MethodKey {
                name,
                value,
                methods,
            })
        };
        let all = [
            key("file", self.optional(&keys.file), &[TestFile]),
            key("sheet", self.optional(&keys.sheet), &[TestFile]),
            key("folds", self.optional(&keys.folds), &[Folds]),
            key("test_size", self.optional(&keys.test_size), &[Holdout]),
            key("seed", self.optional(&keys.seed), &[Holdout, Folds]),
        ];
        all.into_iter().flatten().collect()
    }

    fn split_method(&mut self, keys: &file::Evaluate) -> Option<SplitMethod> {
        let given = self.method_keys(keys);
        let method = match (&keys.method, given.first()) {
            (Some(method), _) => self.choice(Some(method), "method")?,
            (None, Some(key)) => key.methods[0],
            (None, None) => SplitMethod::LeaveOneOut,
        };

        if let Some(key) = given.iter().find(|key| !key.methods.contains(&method)) {
            let problem = format!("`{}` does not apply to this `method`", key.name);
            return self.refuse(&key.value.place, problem, "remove it, or change the method");
        }
        Some(method)
    }

    fn seed(&mut self, keys: &file::Evaluate) -> Option<u32> {
        let seed = self.whole(&keys.seed, "seed", 0..=u32::MAX as usize)?;
        Some(seed as u32)
    }

    fn folds(
        &mut self,
        keys: &file::Evaluate,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let seed = self.seed(keys);
        let folds = match keys.folds {
            Some(_) => self.whole(&keys.folds, "folds", 2..=limits::FOLDS)?,
            None => DEFAULT_FOLDS,
        };

        let largest_class = dataset.samples.class_sizes().into_iter().max().unwrap_or(0);
        if folds > largest_class {
            let rows = names::count(largest_class, "row");
            let problem = format!("{folds} folds are more than the {rows} of the largest class");
            return self.refuse(place, problem, "use fewer folds, or `leave_one_out`");
        }

        let partition = Partition::Folds(stratified_folds(&dataset.samples.classes, folds, seed));
        Some(Evaluate::without_ks(
            Split::Folds { folds, seed },
            partition,
        ))
    }

    fn holdout(
        &mut self,
        keys: &file::Evaluate,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let seed = self.seed(keys);
        let size = self.optional(&keys.test_size);
        let Some(tested) = test_row_count(size, dataset.rows()) else {
            return self.refuse(
                size.map_or(place, |size| &size.place),
                "this `test_size` does not leave rows both to test and to train on",
                "give a share between 0 and 1, such as 0.2",
            );
        };
        if keys.seed.is_none() {
            return self.refuse(
                place,
                "`holdout` needs a `seed`, so that everyone gets the same split",
                "add the `random_state` that students use, such as `seed: 42`",
            );
        }

        let seed = seed?;
        let partition = Partition::Holdout(holdout(dataset.rows(), tested, seed));
        Some(Evaluate::without_ks(Split::Holdout { seed }, partition))
    }

    fn test_file(
        &mut self,
        keys: &file::Evaluate,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let Some(path) = self.optional(&keys.file) else {
            return self.refuse(
                place,
                "`test_file` needs a `file`",
                "name the file of labelled test rows",
            );
        };

        let header = Header::Unlikely(dataset.column_names());
        let (table, name) = self.table(path, &keys.sheet, header)?;
        let joined = self.errors.keep(dataset.with_test_rows(&table, name))?;
        let partition = Partition::Holdout((dataset.rows() as u32..joined.rows() as u32).collect());
        Some(Evaluate::without_ks(
            Split::TestFile(Arc::new(joined)),
            partition,
        ))
    }
}

/// The rows that a share or a count stands for, if that leaves some on either side.
fn test_row_count(test_size: Option<&Spanned>, rows: usize) -> Option<usize> {
    let size = match test_size {
        None => DEFAULT_TEST_SHARE,
        // To scikit-learn this is the whole table, not one row.
        Some(size) if size.text == "1.0" => return None,
        Some(size) => DecimalMark::Point.parse(&size.text)?,
    };

    // The product is rounded up in floating point, as scikit-learn does it.
    let count = if size < 1.0 {
        (size * rows as f64).ceil()
    } else {
        size
    };
    let is_valid = count.fract() == 0.0 && (1.0..rows as f64).contains(&count);
    is_valid.then_some(count as usize)
}
