//! The `tune` key: folds within the training rows, which choose K.

use std::sync::Arc;

use super::evaluate::EvaluationPlan;
use super::file;
use super::reader::Reader;
use crate::dataset::Dataset;
use crate::diagnostic::Place;
use crate::knn::Partition;

#[derive(Clone, PartialEq)]
pub struct Tuning {
    pub folds: usize,
    pub seed: Option<u32>,
    pub partition: Arc<Partition>,
}

impl Reader<'_> {
    /// `split_place` is where the split was chosen.
    pub fn tuning(
        &mut self,
        keys: &file::Tune,
        evaluate: &EvaluationPlan,
        split_place: &Place,
        dataset: &Dataset,
    ) -> Option<Tuning> {
        let typed = self.optional(&keys.folds).or(self.optional(&keys.seed));
        let place = typed.map_or(split_place, |typed| &typed.place);
        let Some(rows) = evaluate.training_order(dataset) else {
            return self.refuse(
                place,
                "`tune` needs test rows that take no part in choosing K",
                "set some aside with `test_size` and `seed`, `test_rows` or `file`; or remove `tune`",
            );
        };

        let seed = self.seed(&keys.seed);
        let folds = self.fold_count(&keys.folds)?;
        let partition =
            Arc::new(self.cut_folds(evaluate.data(dataset), &rows, folds, seed, place)?);
        Some(Tuning {
            folds,
            seed,
            partition,
        })
    }
}
