//! What the controls are set to.

use serde::de::DeserializeOwned;

use crate::commands::propose::sequence;
use crate::dataset::Dataset;
use crate::diagnostic::{Diagnostic, Result, Spanned};
use crate::experiment::{Experiment, Trial, check_metric, parse_exponent, parse_ks};
use crate::knn::{Method, Metric};
use crate::limits;
use crate::names::keyword;
use crate::solve::Plane;

/// The K that Explore opens with if the lab gives none.
const OPENING_K: usize = 3;

pub struct State {
    /// One point, at one K.
    pub trial: Trial,
    pub plane: Plane,
    pub shows_verdict: bool,
}

impl State {
    pub fn opening(experiment: &Experiment) -> Self {
        let dataset = &experiment.dataset;
        let with_points = experiment.trials().find(|trial| !trial.points.is_empty());
        let model = with_points.unwrap_or(&experiment.example);

        let point = model.points.first().cloned();
        let k = model.ks.first().copied();
        Self {
            trial: Trial {
                classifies: true,
                points: vec![point.unwrap_or_else(|| dataset.typical_point())],
                ks: vec![k.unwrap_or(OPENING_K.min(dataset.rows()))],
                method: model.method,
                ..Trial::default()
            },
            plane: Plane::of(dataset),
            shows_verdict: true,
        }
    }

    pub fn parse(experiment: &Experiment, query: &str) -> Result<Self> {
        let dataset = &experiment.dataset;
        let fields = Fields::new(query);

        let values: Vec<Spanned> = fields.all("value").cloned().collect();
        let point = dataset.point_from_list(&values, &Spanned::alone("value", "").place)?;

        let k = fields.one("k")?;
        let largest_k = dataset.rows().min(limits::K_VALUES);
        let ks = parse_ks(std::slice::from_ref(k), largest_k)?;
        if ks.len() > 1 {
            return Err(k
                .place
                .error("this is more than one K", "give one number")
                .into());
        }

        Ok(Self {
            trial: Trial {
                classifies: true,
                points: vec![point],
                ks,
                method: fields.method(dataset)?,
                ..Trial::default()
            },
            plane: fields.plane(dataset)?,
            shows_verdict: fields.all("hidden").next().is_none(),
        })
    }

    /// An item for the experiment's `tasks`.
    pub fn as_task(&self) -> String {
        let method = self.trial.method;
        let mut lines = vec![
            format!("test_points: [{}]", sequence(&self.trial.points[0].texts())),
            format!("k: {}", self.trial.ks[0]),
            format!("metric: {}", keyword(method.metric)),
        ];
        lines.extend(method.p.map(|p| format!("p: {p}")));
        lines.push(format!("scaling: {}", keyword(method.scaling)));
        lines.push(format!("weights: {}", keyword(method.weights)));
        lines.push(format!("distance_ties: {}", keyword(method.distance_ties)));
        lines.push(format!("vote_ties: {}", keyword(method.vote_ties)));
        format!("  - {}\n", lines.join("\n    "))
    }
}

/// The values of a form. The name of each one's source is that of its control.
struct Fields(Vec<Spanned>);

impl Fields {
    fn new(query: &str) -> Self {
        let pairs = form_urlencoded::parse(query.as_bytes());
        Self(
            pairs
                .map(|(name, value)| Spanned::alone(&name, &value))
                .collect(),
        )
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Spanned> {
        self.0
            .iter()
            .filter(move |field| *field.place.source.name == *name)
    }

    fn one(&self, name: &str) -> Result<&Spanned> {
        let missing =
            || Diagnostic::in_file(name, format!("`{name}` is missing"), "reload the page");
        Ok(self.all(name).next().ok_or_else(missing)?)
    }

    fn choice<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let Spanned { text, place } = self.one(name)?;
        let choice = serde_json::from_value(text.as_str().into());
        Ok(choice.map_err(|error| place.error(error, "reload the page"))?)
    }

    fn method(&self, dataset: &Dataset) -> Result<Method> {
        let metric: Metric = self.choice("metric")?;
        let p = match metric.definition().takes_exponent {
            true => Some(parse_exponent(self.one("p")?)?),
            false => None,
        };
        let method = Method {
            metric,
            p,
            scaling: self.choice("scaling")?,
            weights: self.choice("weights")?,
            distance_ties: self.choice("distance_ties")?,
            vote_ties: self.choice("vote_ties")?,
        };
        check_metric(method, &self.one("metric")?.place, dataset)?;
        Ok(method)
    }

    /// Choosing one feature for both axes gives a line.
    fn plane(&self, dataset: &Dataset) -> Result<Plane> {
        let mut features = Vec::new();
        for Spanned { text, place } in self.all("axis").take(2) {
            let is_numeric = |&at: &usize| dataset.samples.is_text.get(at) == Some(&false);
            let feature = text.parse().ok().filter(is_numeric);
            features.push(
                feature
                    .ok_or_else(|| place.error("this is no numeric feature", "reload the page"))?,
            );
        }
        features.dedup();
        Ok(Plane(features))
    }
}
