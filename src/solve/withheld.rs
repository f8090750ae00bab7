//! The worked example as students see it: without any score that a task asks them for.

use super::trial::TrialResult;
use crate::experiment::{Experiment, Trial};
use crate::knn::{DistanceTies, Method, VoteTies};

/// The worked example, solved again without the K values that the tasks score. Its best K, its
/// plot and its program then owe nothing to them.
pub struct ReducedExample {
    pub trial: Trial,
    pub result: TrialResult,
}

impl ReducedExample {
    /// `None` if the whole example gives nothing away.
    pub fn new(experiment: &Experiment) -> Option<Self> {
        let withheld = experiment.withheld_ks();
        if withheld.is_empty() {
            return None;
        }

        let mut trial = experiment.example.clone();
        let mut evaluate = trial.evaluate.take()?;
        evaluate.ks.retain(|k| !withheld.contains(k));
        trial.evaluate = Some(evaluate).filter(|evaluate| !evaluate.ks.is_empty());

        let result = TrialResult::new(&experiment.dataset, &trial, &|_| ());
        Some(Self { trial, result })
    }
}

impl Experiment {
    /// The K values of the example's evaluation whose score is the answer to a task.
    pub(crate) fn withheld_ks(&self) -> Vec<usize> {
        self.ks_asked_under(self.example.method)
    }

    /// Whether a task asks for what the example's scores under another rule for ties would tell.
    pub(crate) fn asks_for_other_tie_rule(&self) -> bool {
        let by_lowest_label = Method {
            vote_ties: VoteTies::LowestLabel,
            ..self.example.method
        };
        let with_all = Method {
            distance_ties: DistanceTies::All,
            ..self.example.method
        };
        let mut rules = [by_lowest_label, with_all].into_iter();
        rules.any(|method| !self.ks_asked_under(method).is_empty())
    }

    /// Those of the example's K values that a task scores by `method`, on the same rows.
    fn ks_asked_under(&self, method: Method) -> Vec<usize> {
        let Some(shown) = &self.example.evaluate else {
            return Vec::new();
        };

        let has_numbers = self.dataset.samples.is_text.contains(&false);
        let asked: Vec<_> = (self.tasks.iter())
            .filter(|task| task.trial.method.acts_like(method, has_numbers))
            .filter_map(|task| task.trial.evaluate.as_ref())
            .filter(|asked| asked.tests_same_rows(shown))
            .collect();

        let mut ks = shown.ks.clone();
        ks.retain(|k| asked.iter().any(|asked| asked.ks.binary_search(k).is_ok()));
        ks
    }
}
