//! The `evaluate` key: which K values to score, by what, and what a task inherits.

use std::sync::Arc;

use super::file::{self, Leaf, OneOrMany, Settings};
use super::reader::Reader;
use super::split::{Split, holdout};
use super::trial::Trial;
use super::tune::Tuning;
use crate::dataset::Dataset;
use crate::diagnostic::Place;
use crate::knn::{Partition, Protocol, ScoreName, Scoring};
use crate::{limits, names};

/// Far enough for most accuracy curves to turn down.
const DEFAULT_LARGEST_K: usize = 25;

#[derive(Clone)]
pub struct EvaluationPlan {
    /// Ascending.
    pub ks: Vec<usize>,
    pub split: Split,
    /// Which rows `split` tests against which.
    pub partition: Arc<Partition>,
    pub tuning: Option<Tuning>,
    pub scoring: Scoring,
}

impl EvaluationPlan {
    pub fn protocol(&self) -> Protocol<'_> {
        Protocol {
            partition: &self.partition,
            tuning: self.tuning.as_ref().map(|tuning| &*tuning.partition),
            ks: &self.ks,
            scoring: self.scoring,
            scores_training_rows: true,
        }
    }

    /// The partition on which every K is scored.
    pub fn partition_for_choosing_k(&self) -> &Partition {
        self.protocol().tuning.unwrap_or(&self.partition)
    }

    /// The rows that the partition's numbers refer to.
    pub fn data<'a>(&'a self, dataset: &'a Dataset) -> &'a Dataset {
        match &self.split {
            Split::TestFile(joined) => joined,
            _ => dataset,
        }
    }

    /// The training rows of a single split, in the order in which scikit-learn would get them.
    pub fn training_order(&self, dataset: &Dataset) -> Option<Vec<u32>> {
        let Partition::Holdout(tested) = &*self.partition else {
            return None;
        };

        let data = self.data(dataset);
        Some(match self.split {
            Split::Holdout { seed, stratify } => {
                holdout(data, tested.len(), seed, stratify).training
            }
            _ => data.samples.rows_without(tested),
        })
    }

    /// Whether both test the same rows against the same others, however they were asked for.
    pub fn tests_same_rows(&self, other: &Self) -> bool {
        let same_data = match (&self.split, &other.split) {
            (Split::TestFile(one), Split::TestFile(other)) => {
                let [one, other] = [&one.samples, &other.samples];
                one.classes == other.classes
                    && one.targets == other.targets
                    && (0..one.rows()).all(|row| one.row(row) == other.row(row))
            }
            _ => true,
        };
        same_data && self.partition.tested_sets() == other.partition.tested_sets()
    }

    pub fn tested_rows(&self, dataset: &Dataset) -> usize {
        Sizes::of(&self.partition, self.data(dataset)).tested
    }

    /// The fewest training rows that any tested row is classified by.
    pub fn training_rows(&self, dataset: &Dataset) -> usize {
        Sizes::of(&self.partition, self.data(dataset)).training
    }
}

/// The rows that a partition tests, and the fewest that it trains on.
struct Sizes {
    tested: usize,
    training: usize,
}

impl Sizes {
    fn of(partition: &Partition, data: &Dataset) -> Self {
        match partition {
            Partition::LeaveOneOut => Self {
                tested: data.rows(),
                training: data.rows() - 1,
            },
            Partition::Holdout(tested) => Self {
                tested: tested.len(),
                training: data.rows() - tested.len(),
            },
            Partition::Folds(folds) => {
                let sizes = folds.iter().map(Vec::len);
                let tested = sizes.clone().sum();
                let training = tested - sizes.max().unwrap_or(0);
                Self { tested, training }
            }
        }
    }
}

impl Reader<'_> {
    /// A trial's evaluation, stated or inherited. `trial` must have its other settings already.
    pub fn evaluate(
        &mut self,
        settings: &Settings,
        trial: &Trial,
        example: Option<&Trial>,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
        let Some(keys) = &settings.evaluate else {
            return self.inherited_evaluate(settings, trial, example?, dataset);
        };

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
        let inherited_scoring = inherited.map(|inherited| inherited.scoring);
        evaluate.scoring = self.scoring(keys, inherited_scoring, dataset)?;
        if let Some(tune) = &keys.tune {
            evaluate.tuning = Some(self.tuning(tune, &evaluate, &place, dataset)?);
        }
        self.check_r2(&evaluate, &place)?;

        self.with_ks(
            evaluate,
            keys.k.as_ref().or(settings.k.as_ref()),
            place,
            dataset,
        )
    }

    fn scoring(
        &mut self,
        keys: &file::Evaluate,
        inherited: Option<Scoring>,
        dataset: &Dataset,
    ) -> Option<Scoring> {
        let is_regression = dataset.is_regression();
        let mut scoring = inherited.unwrap_or(Scoring {
            name: if is_regression {
                ScoreName::Rmse
            } else {
                ScoreName::Accuracy
            },
            positive: None,
        });

        if let Some(typed) = self.optional(&keys.score) {
            scoring.name = self.choice(keys.score.as_ref(), "score")?;
            if scoring.name.is_for_regression() != is_regression {
                let (predicted, choices) = if is_regression {
                    ("numbers", "`rmse`, `mae` or `r2`")
                } else {
                    (
                        "classes",
                        "`accuracy`, `balanced_accuracy`, `precision`, `recall` or `f1`",
                    )
                };
                let problem = format!("`{}` cannot score predicted {predicted}", typed.text);
                return self.refuse(&typed.place, problem, format!("use {choices}"));
            }
        }

        if let Some(typed) = self.optional(&keys.positive) {
            if is_regression {
                let problem = "`positive` names a class, and a regression has none";
                return self.refuse(&typed.place, problem, "remove `positive`");
            }
            scoring.positive = dataset.find_class(&typed.text);
            if scoring.positive.is_none() {
                let problem = format!("`positive` cannot be `{}`, which is no class", typed.text);
                return self.refuse(&typed.place, problem, dataset.suggest_class(&typed.text));
            }
        }
        Some(scoring)
    }

    /// One row has no spread for R² to explain, so it could not choose K.
    fn check_r2(&mut self, evaluate: &EvaluationPlan, place: &Place) -> Option<()> {
        let is_scored_alone = match evaluate.partition_for_choosing_k() {
            Partition::Holdout(tested) => tested.len() == 1,
            Partition::Folds(folds) => {
                evaluate.tuning.is_some() && folds.iter().any(|f| f.len() == 1)
            }
            Partition::LeaveOneOut => false,
        };
        if evaluate.scoring.name == ScoreName::R2 && is_scored_alone {
            let problem = "`r2` needs at least two rows in each set that it scores";
            return self.refuse(
                place,
                problem,
                "test more rows at a time, or use `score: rmse`",
            );
        }
        Some(())
    }

    /// A task evaluates again only where the scores could differ from the example's.
    fn inherited_evaluate(
        &mut self,
        settings: &Settings,
        trial: &Trial,
        example: &Trial,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
        let task_ks = settings.k.as_ref().filter(|_| trial.points.is_empty());
        if task_ks.is_none() && trial.method == example.method {
            return None;
        }
        self.with_ks(example.evaluate.clone()?, task_ks, self.top(), dataset)
    }

    /// Settles the K values: those `listed`, or else those that it has, or else the default.
    fn with_ks(
        &mut self,
        mut evaluate: EvaluationPlan,
        listed: Option<&OneOrMany<Leaf>>,
        mut place: Place,
        dataset: &Dataset,
    ) -> Option<EvaluationPlan> {
        let Sizes { tested, training } =
            Sizes::of(evaluate.partition_for_choosing_k(), evaluate.data(dataset));
        if let Some(listed) = listed {
            evaluate.ks = self.ks(listed, training)?;
            place = self.place_spanning(&self.all(listed.all()));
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
