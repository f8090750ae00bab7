//! The keys that decide a prediction, besides K.

use super::file::Settings;
use super::reader::Reader;
use crate::dataset::Dataset;
use crate::diagnostic::{Place, Result, Spanned};
use crate::knn::Method;
use crate::table::DecimalMark;
use crate::{limits, names};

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
        if method.metric.definition().takes_exponent {
            method.p = self.exponent(settings, inherited.p);
        } else if !is_misspelt && let Some(p) = self.optional(&settings.p) {
            self.mistake(
                &p.place,
                "`p` applies only to Minkowski distance",
                "add `metric: minkowski`, or remove `p`",
            );
        }

        if let (Some(_), Some(typed), Some(dataset)) = (metric, typed_metric, dataset) {
            self.errors
                .keep(check_metric(method, &typed.place, dataset));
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

        self.errors.keep(parse_exponent(typed))
    }
}

pub fn parse_exponent(typed: &Spanned) -> Result<f64> {
    match DecimalMark::Point.parse(&typed.text) {
        Some(p) if (1.0..=limits::MINKOWSKI_P).contains(&p) => Ok(p),
        _ => {
            let problem = format!("`p` cannot be `{}`", typed.text);
            let remedy = format!(
                "give a number from 1 to {}; for the limit of a large p, use `chebyshev`",
                limits::MINKOWSKI_P
            );
            Err(typed.place.error(problem, remedy).into())
        }
    }
}

/// Refuses a metric that cannot measure the dataset's features.
pub fn check_metric(method: Method, place: &Place, dataset: &Dataset) -> Result<()> {
    match dataset.features.iter().find(|feature| feature.is_text()) {
        Some(text) if !method.takes_text() => {
            let metric = names::keyword(method.metric);
            let problem = format!(
                "{metric} distance needs numbers, but `{}` is text",
                text.name
            );
            let remedy = "use another metric, or leave that column out of `features`";
            Err(place.error(problem, remedy).into())
        }
        _ => Ok(()),
    }
}
