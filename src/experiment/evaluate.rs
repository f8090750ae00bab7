//! The `evaluate` key: which K values to score, and what a task inherits.

use std::sync::Arc;

use super::file::{Leaf, OneOrMany, Settings};
use super::reader::Reader;
use super::split::Split;
use super::trial::Trial;
use crate::dataset::Dataset;
use crate::diagnostic::Place;
use crate::knn::Partition;
use crate::{limits, names};

/// Far enough for most accuracy curves to turn down.
const DEFAULT_LARGEST_K: usize = 25;

#[derive(Clone)]
pub struct Evaluate {
    /// Ascending.
    pub ks: Vec<usize>,
    pub split: Split,
    pub plan: Arc<Partition>,
}

impl Evaluate {
    /// The rows that the partition's numbers refer to.
    pub fn data<'a>(&'a self, dataset: &'a Dataset) -> &'a Dataset {
        match &self.split {
            Split::TestFile(joined) => joined,
            _ => dataset,
        }
    }

    /// Whether both test the same rows against the same others, however they were asked for.
    pub fn tests_same_rows(&self, other: &Self) -> bool {
        let same_data = match (&self.split, &other.split) {
            (Split::TestFile(own), Split::TestFile(other)) => {
                let [own, other] = [&own.samples, &other.samples];
                own.classes == other.classes
                    && own.targets == other.targets
                    && (0..own.rows()).all(|row| own.row(row) == other.row(row))
            }
            _ => true,
        };
        self.plan == other.plan && same_data
    }

    pub fn tested_rows(&self, dataset: &Dataset) -> usize {
        match &*self.plan {
            Partition::LeaveOneOut | Partition::Folds(_) => dataset.rows(),
            Partition::Holdout(tested) => tested.len(),
        }
    }

    /// The fewest that any tested row is classified by.
    pub fn training_rows(&self, dataset: &Dataset) -> usize {
        let held_out = match &*self.plan {
            Partition::LeaveOneOut => 1,
            Partition::Folds(folds) => folds.iter().map(Vec::len).max().unwrap_or(0),
            Partition::Holdout(tested) => tested.len(),
        };
        self.data(dataset).rows() - held_out
    }
}

impl Reader<'_> {
    /// `trial` has its other settings already.
    pub fn evaluate(
        &mut self,
        settings: &Settings,
        trial: &Trial,
        example: Option<&Trial>,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let Some(keys) = &settings.evaluate else {
            return self.inherited_evaluate(settings, trial, example?, dataset);
        };

        if dataset.is_regression() {
            let problem = "a dataset with a `target` cannot be evaluated";
            return self.refuse(&self.key("evaluate"), problem, "remove `evaluate`");
        }

        let inherited = example.and_then(|example| example.evaluate.as_ref());
        let split_place = self.split_place(keys);
        let mut evaluate = match inherited {
            Some(inherited) if split_place.is_none() => inherited.clone(),
            _ => self.split(keys, dataset)?,
        };
        evaluate.ks = inherited
            .map_or(&trial.ks, |inherited| &inherited.ks)
            .clone();

        let place = split_place.unwrap_or_else(|| self.key("evaluate"));
        self.with_ks(
            evaluate,
            keys.k.as_ref().or(settings.k.as_ref()),
            place,
            dataset,
        )
    }

    /// A task evaluates again only where the scores could differ from the example's.
    fn inherited_evaluate(
        &mut self,
        settings: &Settings,
        trial: &Trial,
        example: &Trial,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let own_ks = settings.k.as_ref().filter(|_| trial.points.is_empty());
        if own_ks.is_none() && trial.method == example.method {
            return None;
        }
        self.with_ks(example.evaluate.clone()?, own_ks, self.top(), dataset)
    }

    /// Settles the K values: those `listed`, or else those that it has, or else the default.
    fn with_ks(
        &mut self,
        mut evaluate: Evaluate,
        listed: Option<&OneOrMany<Leaf>>,
        mut place: Place,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let training = evaluate.training_rows(dataset);
        if let Some(listed) = listed {
            evaluate.ks = self.ks(listed, training)?;
            place = self.across(&self.all(listed.all()));
        } else if evaluate.ks.is_empty() {
            evaluate.ks = (1..=training.clamp(1, DEFAULT_LARGEST_K)).collect();
        }
        evaluate.ks.sort_unstable();

        let largest = *evaluate.ks.last()?;
        if largest > training {
            let rows = names::count(training, "training row");
            let problem = format!("K = {largest} is more than the {rows} here");
            return self.refuse(
                &place,
                problem,
                "give `evaluate` a smaller `k`, or add rows",
            );
        }

        let tested = evaluate.tested_rows(dataset);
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
}
