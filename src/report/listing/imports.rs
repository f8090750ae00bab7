//! What the program imports, which is only what it uses.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::data::Table;
use super::scores::PrintedScores;
use super::settings::Settings;
use super::{Inputs, Run};
use crate::experiment::Program;
use crate::knn::Scaling;

/// What the program imports besides NumPy.
#[derive(Serialize, JsonSchema)]
pub struct Imports {
    /// Whether it needs `csv`.
    csv: bool,
    /// Whether it needs `Counter`.
    counter: bool,
    /// The lines that import from scikit-learn.
    sklearn: Vec<String>,
    /// Whether a class has a name that a Windows console may be unable to print.
    has_unicode: bool,
}

/// The names to import from each module of scikit-learn.
#[derive(Default)]
struct Names(BTreeMap<&'static str, BTreeSet<&'static str>>);

impl Names {
    fn add(&mut self, module: &'static str, names: &[&'static str]) {
        self.0.entry(module).or_default().extend(names);
    }

    fn add_models(&mut self, settings: &Settings, has_text: bool) {
        for model in &settings.models {
            let steps = self.0.entry("preprocessing").or_default();
            match model.scaling {
                Scaling::None => {}
                Scaling::Minmax => steps.extend(["MinMaxScaler"]),
                Scaling::Zscore => steps.extend(["StandardScaler"]),
            }
            if has_text && model.measures_gaps {
                steps.insert("OneHotEncoder");
                self.add("compose", &["ColumnTransformer"]);
            }
        }
        if !self.0["preprocessing"].is_empty() {
            self.add("pipeline", &["make_pipeline"]);
        }
    }

    fn add_metrics(&mut self, scores: &PrintedScores, is_regression: bool) {
        let measures = match is_regression {
            true => ["mean_absolute_error", "r2_score", "root_mean_squared_error"],
            false => [
                "accuracy_score",
                "classification_report",
                "confusion_matrix",
            ],
        };
        self.add("metrics", &measures);

        if !scores.sweep.is_empty() {
            self.add("metrics", &[scores.scorer.library_function]);
        }
        if scores.plan.tune.is_some() {
            self.add("metrics", &["make_scorer"]);
        }
    }

    fn lines(self) -> Vec<String> {
        let modules = self.0.into_iter().filter(|(_, names)| !names.is_empty());
        let line = |(module, names): (&str, BTreeSet<&str>)| {
            let names = Vec::from_iter(names).join(", ");
            format!("from sklearn.{module} import {names}")
        };
        modules.map(line).collect()
    }
}

impl Imports {
    pub fn new(inputs: Inputs, table: &Table, settings: &Settings, runs: &[Run]) -> Self {
        let is_library = inputs.library == Program::ScikitLearn;
        let is_regression = inputs.dataset.is_regression();
        let mut names = Names::default();
        if is_library {
            let model = if is_regression {
                "KNeighborsRegressor"
            } else {
                "KNeighborsClassifier"
            };
            names.add("neighbors", &[model]);
            names.add_models(settings, inputs.dataset.samples.is_text.contains(&true));
        }

        for scores in runs.iter().flat_map(|run| &run.scores) {
            names.add("model_selection", &scores.splitters);
            if is_library {
                names.add_metrics(scores, is_regression);
            }
        }

        let mut points = runs.iter().flat_map(|run| &run.points);
        let mut classes = inputs.dataset.classes.iter();
        Self {
            csv: !table.files.is_empty(),
            counter: !is_regression && (!is_library || points.any(|points| points.is_counted)),
            sklearn: names.lines(),
            has_unicode: classes.any(|class| !class.name.is_ascii()),
        }
    }
}
