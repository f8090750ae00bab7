//! The settings that the program offers, and how each run asks for its own.
//!
//! With NumPy, a setting that differs between runs is an argument. With scikit-learn, each
//! different method is a function that makes its model.

use schemars::JsonSchema;
use serde::Serialize;

use super::Inputs;
use crate::experiment::Trial;
use crate::knn::{DistanceTies, Method, Metric, Scaling, VoteTies, Weights};
use crate::names::keyword;

/// What the program's classifier can do.
#[derive(Serialize, JsonSchema)]
pub struct Settings {
    /// Each different method. NumPy's defaults are those of the first.
    pub models: Vec<Model>,
    /// One for each different distance.
    distances: Vec<Model>,
    /// The scalings, other than `none`.
    pub scalings: Vec<Scaling>,
    /// Whether any vote is weighted.
    is_weighted: bool,
    /// Whether any is weighted by inverse squares.
    has_inverse_square: bool,
    /// The names of the settings that differ between runs.
    varied: Vec<&'static str>,
    /// Whether any run takes all the rows that tie with the K-th.
    takes_all_ties: bool,
    /// The varied settings, as a function that predicts takes them.
    all: Parameters,
    /// Those that `rank` takes.
    rank: Parameters,
    /// Those that `vote` takes.
    vote: Parameters,
    #[serde(skip)]
    has_numbers: bool,
}

/// One method, in Python's terms.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Model {
    /// The function that makes it in scikit-learn.
    name: String,
    /// The metric.
    pub metric: Metric,
    /// The function that measures it in NumPy.
    distance: String,
    /// That function's lines.
    body: Vec<Line>,
    /// How scikit-learn is told of it, after a comma.
    metric_argument: String,
    /// Whether it matters how far apart two values are, and not only that they differ.
    pub measures_gaps: bool,
    /// Whether the features' parts are added up.
    sums_differences: bool,
    /// The power to which gaps are raised.
    p: String,
    /// The scaling, or `none` where it would change nothing.
    pub scaling: Scaling,
    /// The weighting.
    weights: Weights,
    /// A neighbour weighs 1 / distance to this power.
    power: u8,
    /// The rule for a tied vote.
    vote_ties: VoteTies,
    #[serde(skip)]
    method: Method,
}

/// A line of Python.
#[derive(Clone, Serialize, JsonSchema)]
struct Line {
    /// Its code.
    code: String,
    /// The entry in the words that is its comment.
    comment: Option<&'static str>,
}

/// Settings that a function takes. Each starts with a comma.
#[derive(Serialize, JsonSchema)]
struct Parameters {
    /// With their defaults, for its definition.
    declared: String,
    /// Their names, for a call that passes them on.
    passed: String,
}

/// How one run gets its classifier.
#[derive(Serialize, JsonSchema)]
pub struct Calls {
    /// In scikit-learn, the function that makes it.
    model: String,
    /// In NumPy, the settings that are not the defaults, each after a comma.
    arguments: String,
}

const RANK_SETTINGS: [&str; 2] = ["metric", "scale"];
const SETTINGS: [&str; 5] = ["metric", "scale", "all_tied", "power", "ties"];
const VOTE_SETTINGS: [&str; 2] = ["power", "ties"];

impl Settings {
    pub fn new(inputs: Inputs) -> Self {
        let has_numbers = inputs.dataset.samples.is_text.contains(&false);
        let has_text = inputs.dataset.samples.is_text.contains(&true);
        let mut models: Vec<Model> = Vec::new();
        for solved in inputs.trials {
            let method = solved.trial.method.in_effect(has_numbers);
            if models.iter().all(|model| model.method != method) {
                let task = solved.trial.id.task_number().filter(|_| !models.is_empty());
                models.push(Model::new(method, task, has_text));
            }
        }

        let mut distances: Vec<Model> = Vec::new();
        for model in &models {
            if distances.iter().all(|seen| seen.distance != model.distance) {
                distances.push(model.clone());
            }
        }

        let mut scalings = vec![Scaling::Minmax, Scaling::Zscore];
        scalings.retain(|&scaling| models.iter().any(|model| model.scaling == scaling));

        let first = &models[0];
        let mut varied = SETTINGS.to_vec();
        varied.retain(|name| (models.iter()).any(|model| model.value(name) != first.value(name)));

        Self {
            distances,
            scalings,
            is_weighted: models.iter().any(|model| model.power > 0),
            has_inverse_square: (models.iter())
                .any(|model| model.weights == Weights::InverseSquare),
            takes_all_ties: models.iter().any(Model::takes_all_ties),
            all: Parameters::new(first, &SETTINGS, &varied),
            rank: Parameters::new(first, &RANK_SETTINGS, &varied),
            vote: Parameters::new(first, &VOTE_SETTINGS, &varied),
            varied,
            models,
            has_numbers,
        }
    }

    pub fn calls(&self, trial: &Trial) -> Calls {
        let method = trial.method.in_effect(self.has_numbers);
        let model = self.models.iter().find(|model| model.method == method);
        let model = model.expect("every trial's method has a model");

        let changed = self.varied.iter();
        let changed = changed.filter(|name| model.value(name) != self.models[0].value(name));
        Calls {
            model: model.name.clone(),
            arguments: changed.map(|name| model.argument(name)).collect(),
        }
    }
}

impl Model {
    fn new(method: Method, task: Option<usize>, has_text: bool) -> Self {
        let p = method.exponent().to_string();
        let mut distance = keyword(method.metric);
        if method.p.is_some() {
            distance += &format!("_{}", p.replace('.', "_"));
        }

        Self {
            name: task.map_or("knn".into(), |task| format!("knn_{task}")),
            metric: method.metric,
            distance,
            body: distance_body(method, has_text),
            metric_argument: metric_argument(method),
            measures_gaps: method.is_continuous(),
            sums_differences: method.sums_differences(),
            p,
            scaling: method.scaling,
            weights: method.weights,
            power: method.weights.power(),
            vote_ties: method.vote_ties,
            method,
        }
    }

    fn takes_all_ties(&self) -> bool {
        self.method.distance_ties == DistanceTies::All
    }

    /// One of the NumPy program's settings.
    fn value(&self, name: &str) -> String {
        match name {
            "metric" => self.distance.clone(),
            "scale" if self.scaling == Scaling::None => "None".into(),
            "scale" => keyword(self.scaling),
            "all_tied" if self.takes_all_ties() => "True".into(),
            "all_tied" => "False".into(),
            "power" => self.power.to_string(),
            _ => format!("\"{}\"", keyword(self.vote_ties)),
        }
    }

    fn argument(&self, name: &str) -> String {
        format!(", {name}={}", self.value(name))
    }
}

fn distance_body(method: Method, has_text: bool) -> Vec<Line> {
    let (differences, gaps) = match has_text {
        true => ("gaps(X, point)", "gaps(X, point)"),
        false => ("(X - point)", "abs(X - point)"),
    };
    let line = |pattern: &'static str| {
        let commented = pattern.split_once("  # ");
        let code = commented.map_or(pattern, |(code, _)| code);
        Line {
            code: code
                .replace("$differences", differences)
                .replace("$gaps", gaps)
                .replace("$exponent", &method.exponent().to_string()),
            comment: commented.map(|(_, key)| key),
        }
    };
    method.metric.definition().numpy.lines().map(line).collect()
}

/// scikit-learn's default is Minkowski distance with p = 2, and it knows the others by our names.
fn metric_argument(method: Method) -> String {
    match method.p {
        Some(p) => format!(", p={p}"),
        None if method.metric == Metric::default() => String::new(),
        None => format!(", metric=\"{}\"", keyword(method.metric)),
    }
}

impl Parameters {
    fn new(defaults: &Model, names: &[&str], varied: &[&str]) -> Self {
        let names = names.iter().filter(|name| varied.contains(name));
        Self {
            declared: names.clone().map(|name| defaults.argument(name)).collect(),
            passed: names.map(|name| format!(", {name}")).collect(),
        }
    }
}
