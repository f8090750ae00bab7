//! The keys of `evaluate` that say which rows are tested against which.

use std::sync::Arc;

use super::evaluate::EvaluationPlan;
use super::file::{self, Leaf, SplitMethod};
use super::reader::Reader;
use crate::dataset::Dataset;
use crate::diagnostic::{Place, Spanned};
use crate::knn::{Holdout, Partition, Scoring, plain_folds, stratified_folds};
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
        stratify: bool,
    },
    /// The rows that have one of these values in a column.
    TestRows {
        column: String,
        values: Vec<String>,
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

impl EvaluationPlan {
    pub(super) fn without_ks(split: Split, partition: Partition) -> Self {
        Self {
            ks: Vec::new(),
            split,
            partition: Arc::new(partition),
            tuning: None,
            scoring: Scoring::default(),
        }
    }
}

impl<'a> Reader<'a> {
    /// An evaluation whose K values are still to be settled.
    pub fn split(&mut self, keys: &file::Evaluate, dataset: &Dataset) -> Option<EvaluationPlan> {
        let place = self
            .split_place(keys)
            .unwrap_or_else(|| self.key("evaluate"));
        match self.split_method(keys)? {
            SplitMethod::LeaveOneOut => Some(EvaluationPlan::without_ks(
                Split::LeaveOneOut,
                Partition::LeaveOneOut,
            )),
            SplitMethod::Folds => self.folds(keys, &place, dataset),
            SplitMethod::Holdout => self.holdout(keys, &place, dataset),
            SplitMethod::TestFile => self.test_file(keys, &place, dataset),
            SplitMethod::TestRows => self.test_rows(keys.test_rows.as_ref(), &place, dataset),
        }
    }

    /// Where the keys choose a split, if they do.
    pub fn split_place(&self, keys: &file::Evaluate) -> Option<Place> {
        let implied_by = self.method_keys(keys).first().map(|key| key.value);
        let chosen_by = self.optional(&keys.method).or(implied_by)?;
        Some(chosen_by.place.clone())
    }

    fn method_keys(&self, keys: &file::Evaluate) -> Vec<MethodKey<'a>> {
        use SplitMethod::{Folds, Holdout, TestFile, TestRows};
        let split_column = keys.test_rows.iter().flat_map(|map| map.0.keys()).next();
        let key = |name, value: Option<&'a Spanned>, methods| {
            value.map(|value| MethodKey {
                name,
                value,
                methods,
            })
        };
        let all = [
            key(
                "test_rows",
                split_column.map(|leaf| self.typed(leaf)),
                &[TestRows],
            ),
            key("file", self.optional(&keys.file), &[TestFile]),
            key("sheet", self.optional(&keys.sheet), &[TestFile]),
            key("folds", self.optional(&keys.folds), &[Folds]),
            key("test_size", self.optional(&keys.test_size), &[Holdout]),
            key("stratify", self.optional(&keys.stratify), &[Holdout]),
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

    pub fn seed(&mut self, seed: &Option<Leaf<u32>>) -> Option<u32> {
        let seed = self.whole_number(seed, "seed", 0..=u32::MAX as usize)?;
        Some(seed as u32)
    }

    pub fn fold_count(&mut self, folds: &Option<Leaf<u32>>) -> Option<usize> {
        match folds {
            Some(_) => self.whole_number(folds, "folds", 2..=limits::FOLDS),
            None => Some(DEFAULT_FOLDS),
        }
    }

    fn folds(
        &mut self,
        keys: &file::Evaluate,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
        let seed = self.seed(&keys.seed);
        let folds = self.fold_count(&keys.folds)?;

        let rows = dataset.samples.rows_without(&[]);
        let partition = self.cut_folds(dataset, &rows, folds, seed, place)?;
        Some(EvaluationPlan::without_ks(
            Split::Folds { folds, seed },
            partition,
        ))
    }

    /// The folds that scikit-learn cuts from `rows`, given in this order.
    pub fn cut_folds(
        &mut self,
        dataset: &Dataset,
        rows: &[u32],
        folds: usize,
        seed: Option<u32>,
        place: &Place,
    ) -> Option<Partition> {
        if dataset.is_regression() {
            if folds > rows.len() {
                let rows = names::count(rows.len(), "row");
                let problem = format!("{folds} folds are more than the {rows} to divide");
                return self.refuse(place, problem, "use fewer folds, or `leave_one_out`");
            }
            return Some(plain_folds(rows, folds, seed));
        }

        let classes = &dataset.samples.classes;
        let mut sizes = vec![0; dataset.classes.len()];
        for &row in rows {
            sizes[classes[row as usize] as usize] += 1;
        }

        let largest_class = sizes.into_iter().max().unwrap_or(0);
        if folds > largest_class {
            let rows = names::count(largest_class, "row");
            let problem = format!("{folds} folds are more than the {rows} of the largest class");
            return self.refuse(place, problem, "use fewer folds, or `leave_one_out`");
        }
        Some(stratified_folds(classes, rows, folds, seed))
    }

    fn holdout(
        &mut self,
        keys: &file::Evaluate,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
        let seed = self.seed(&keys.seed);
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

        let stratify = self.flag(&keys.stratify) == Some(true);
        if let Some(typed) = self.optional(&keys.stratify).filter(|_| stratify) {
            self.check_strata(dataset, tested, &typed.place)?;
        }

        let seed = seed?;
        let tested = holdout(dataset, tested, seed, stratify).test;
        let split = Split::Holdout { seed, stratify };
        Some(EvaluationPlan::without_ks(
            split,
            Partition::Holdout(tested),
        ))
    }

    /// Refuses what scikit-learn refuses, since students could not make the split.
    fn check_strata(&mut self, dataset: &Dataset, tested: usize, place: &Place) -> Option<()> {
        if dataset.is_regression() {
            let problem = "`stratify` keeps classes in proportion, and a regression has none";
            return self.refuse(place, problem, "remove `stratify`");
        }

        let sizes = dataset.samples.class_sizes();
        if let Some((class, _)) = (0..).zip(&sizes).find(|&(_, &size)| size == 1) {
            let name = dataset.class_name(class);
            let problem = format!("`stratify` cannot divide the class `{name}`, which has one row");
            return self.refuse(
                place,
                problem,
                "add rows of that class, or remove `stratify`",
            );
        }

        let classes = sizes.iter().filter(|&&size| size > 0).count();
        let smaller_side = tested.min(dataset.rows() - tested);
        if smaller_side < classes {
            let rows = names::count(smaller_side, "row");
            let problem = format!("`stratify` cannot fit {classes} classes into a set of {rows}");
            return self.refuse(place, problem, "change `test_size`, or remove `stratify`");
        }
        Some(())
    }

    fn test_file(
        &mut self,
        keys: &file::Evaluate,
        place: &Place,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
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
        Some(EvaluationPlan::without_ks(
            Split::TestFile(Arc::new(joined)),
            partition,
        ))
    }
}

pub fn holdout(dataset: &Dataset, tested: usize, seed: u32, stratify: bool) -> Holdout {
    if stratify {
        Holdout::stratified(&dataset.samples, tested, seed)
    } else {
        Holdout::shuffled(dataset.rows(), tested, seed)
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
