//! The keys that decide a prediction, besides K.

use super::file::Settings;
use super::reader::Reader;
use crate::dataset::Dataset;
use crate::diagnostic::Spanned;
use crate::knn::{Method, Metric};
use crate::limits;
use crate::table::DecimalMark;

impl Reader<'_> {
    pub fn method(
        &mut self,
        settings: &Settings,
        inherited: Method,
        dataset: Option<&Dataset>,
    ) -> Method {
        let metric = self.choice(settings.metric.as_ref(), "metric");
        let scaling = self.choice(settings.scaling.as_ref(), "scaling");
        let weights = self.choice(settings.weights.as_ref(), "weights");
        let distance_ties = self.choice(settings.distance_ties.as_ref(), "distance_ties");
        let vote_ties = self.choice(settings.vote_ties.as_ref(), "vote_ties");
        let mut method = Method {
            metric: metric.unwrap_or(inherited.metric),
            p: None,
            scaling: scaling.unwrap_or(inherited.scaling),
            weights: weights.unwrap_or(inherited.weights),
            distance_ties: distance_ties.unwrap_or(inherited.distance_ties),
            vote_ties: vote_ties.unwrap_or(inherited.vote_ties),
        };

        let typed_metric = self.optional(&settings.metric);
        let is_misspelt = typed_metric.is_some() && metric.is_none();
        if method.metric == Metric::Minkowski {
            method.p = self.exponent(settings, inherited.p);
        } else if !is_misspelt && let Some(p) = self.optional(&settings.p) {
            self.mistake(
                &p.place,
                "`p` applies only to Minkowski distance",
                "add `metric: minkowski`, or remove `p`",
            );
        }

        if let (Some(Metric::Cosine), Some(typed), Some(dataset)) = (metric, typed_metric, dataset)
        {
            self.check_all_numeric(typed, dataset);
        }
        if let Some(typed) = self.optional(&settings.vote_ties)
            && dataset.is_some_and(Dataset::is_regression)
        {
            let problem = "`vote_ties` does not apply to a `target`, which is averaged";
            self.mistake(&typed.place, problem, "remove it");
        }
        method
    }

    /// Minkowski's `p`.
    fn exponent(&mut self, settings: &Settings, inherited: Option<f64>) -> Option<f64> {
        let Some(typed) = self.optional(&settings.p) else {
            if let (None, Some(metric)) = (inherited, self.optional(&settings.metric)) {
                self.mistake(
                    &metric.place,
                    "Minkowski distance needs its exponent",
                    "add `p`, such as `p: 3`",
                );
            }
            return inherited;
        };

        match DecimalMark::Point.parse(&typed.text) {
            Some(p) if (1.0..=limits::MINKOWSKI_P).contains(&p) => Some(p),
            _ => {
                let remedy = format!(
                    "give a number from 1 to {}; for the limit of a large p, use `chebyshev`",
                    limits::MINKOWSKI_P
                );
                self.refuse(
                    &typed.place,
                    format!("`p` cannot be `{}`", typed.text),
                    remedy,
                )
            }
        }
    }

    fn check_all_numeric(&mut self, metric: &Spanned, dataset: &Dataset) {
        let mut features = dataset.features.iter();
        if let Some(text) = features.find(|feature| feature.vocabulary.is_some()) {
            self.mistake(
                &metric.place,
                format!("cosine distance needs numbers, but `{}` is text", text.name),
                "use another metric, or leave that column out of `features`",
            );
        }
    }
}
