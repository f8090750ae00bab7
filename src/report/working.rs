//! One test point, in the steps that a student can check.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{TABLE_FEATURES, row_texts};
use super::digits::{Digits, show_one};
use super::equations::{Equations, FIRST_PARTS};
use super::mean::Means;
use super::plot::{Plots, Scene, View};
use super::ranking::{Equal, Ranked, Ranking, Steps};
use super::scaling::scaled_values;
use super::sweep::Sweep;
use crate::dataset::Dataset;
use crate::knn::{Exact, Geometry, Method, Weights};
use crate::solve::{self, SolvedTrial};

/// One test point, worked out.
#[derive(Serialize, JsonSchema)]
pub struct Working {
    /// Its values in brackets.
    point: String,
    /// Its scaled values. Empty without scaling.
    scaled: Vec<String>,
    /// The same in brackets.
    scaled_point: Option<String>,
    /// The distance table, nearest first.
    rows: Partial<Ranked>,
    /// Its columns of working.
    steps: Steps,
    /// Whether the table has room for each feature's term.
    has_terms: bool,
    /// What the terms are, if that needs saying: `differences`, `scaled` or `mismatches`.
    terms_are: Option<&'static str>,
    /// The formula's parts for the nearest row.
    formula: Partial<Part>,
    /// That formula with the numbers put in, as lines of LaTeX.
    equations: Vec<String>,
    /// Whether those parts or their sum may be rounded.
    has_rounded_steps: bool,
    /// Whether the nearest row's distance is rounded in the table.
    is_rounded: bool,
    /// The length of the point, for cosine.
    length: Option<String>,
    /// Whether that or the nearest row's length is 0.
    has_zero_vector: bool,
    /// Whether a row lies at distance 0 under a weighted vote, so that only such rows count.
    on_a_row: bool,
    /// The groups of voting rows that are equally far.
    equal: Vec<Equal>,
    /// A plot of the point among its neighbours.
    figure: View,
    /// Whether there is more than one K.
    is_sweep: bool,
    /// Its estimates, in regression. It then has none of the values about votes.
    means: Option<Means>,
    #[serde(flatten)]
    sweep: Option<Sweep>,
}

/// One feature in the formula.
#[derive(Serialize, JsonSchema)]
pub struct Part {
    /// The row's value, scaled if there is scaling.
    pub row: String,
    /// The point's value, likewise.
    pub point: String,
    /// Their difference or product.
    pub term: String,
    /// Whether the values are text.
    pub is_text: bool,
}

impl Working {
    /// `name` starts the names of its figures.
    pub fn new(
        scene: Scene,
        SolvedTrial { trial, result }: SolvedTrial,
        working: &solve::Working,
        name: &str,
        plots: &mut Plots,
    ) -> Self {
        let dataset = scene.dataset;
        let method = trial.method;
        let scales = &result.scaling.scales;
        let is_scaled = method.is_scaled() && scales.iter().any(Option::is_some);

        let ranking = Ranking::new(
            dataset,
            method,
            if is_scaled { scales } else { &[] },
            working,
        );
        let distances = ranking.distances;
        let mut means = None;
        let mut sweep = None;
        let weights = if dataset.is_regression() {
            means
                .insert(Means::new(dataset, method, working, distances))
                .weights
        } else {
            sweep
                .insert(Sweep::new(dataset, method, working, distances, name, plots))
                .weights
        };

        let mut scaled = Vec::new();
        if is_scaled {
            scaled = scaled_values(dataset, &working.point.texts(), &working.scaled_point);
        }

        let nearest = &working.rows[0].measurement;
        let mut terms = ranking.terms.iter().zip(&nearest.terms);
        let has_rounded_term = terms.any(|(digits, term)| !digits.is_exact(term));
        let has_rounded_steps =
            is_scaled || has_rounded_term || !ranking.sums.is_exact(&nearest.sum);
        let is_rounded = !distances.is_exact(&nearest.distance);
        let norms = nearest.norms.as_ref();
        let length = norms.map(|[_, length]| ranking.lengths.show(length));
        let has_zero_vector = norms.is_some_and(|lengths| lengths.contains(&Exact::ZERO));

        let rows = ranking.rows(weights);
        let formula = formula(dataset, working, &scaled, &ranking.terms);
        let first = &rows.shown[0];
        let lengths = first.length.as_deref().zip(length.as_deref());
        let equations = Equations {
            method,
            parts: &formula,
            sum: &first.sum,
            distance: &first.distance,
            lengths: lengths.map(Into::into),
            has_zero_vector,
            is_scaled,
            has_rounded_steps,
            is_rounded,
            has_numbers: dataset.samples.is_text.contains(&false),
        };

        Self {
            equations: equations.lines(),
            point: working.point.to_string(),
            scaled_point: is_scaled.then(|| in_brackets(&scaled, dataset.features.len())),
            rows,
            has_terms: ranking.has_terms(),
            terms_are: terms_are(dataset, method, is_scaled).filter(|_| ranking.has_terms()),
            formula,
            scaled,
            has_rounded_steps,
            is_rounded,
            length,
            has_zero_vector,
            on_a_row: method.weights != Weights::Uniform && nearest.distance == Exact::ZERO,
            equal: ranking.equal(),
            steps: ranking.steps,
            figure: scene.neighbourhood(method, scales, working, distances, name, plots),
            is_sweep: trial.ks.len() > 1,
            means,
            sweep,
        }
    }
}

/// The first `values` of a point that has `width`.
fn in_brackets(values: &[String], width: usize) -> String {
    let rest = if width > values.len() { ", …" } else { "" };
    format!("({}{rest})", values.join(", "))
}

fn terms_are(dataset: &Dataset, method: Method, is_scaled: bool) -> Option<&'static str> {
    match method.geometry()? {
        Geometry::Angle => None,
        Geometry::Mismatches => Some("mismatches"),
        Geometry::Norm(_) if !dataset.samples.is_text.contains(&false) => None,
        Geometry::Norm(_) if is_scaled => Some("scaled"),
        Geometry::Norm(_) => Some("differences"),
    }
}

/// `scaled` holds the point's scaled values, if there is scaling.
fn formula(
    dataset: &Dataset,
    working: &solve::Working,
    scaled: &[String],
    digits: &[Digits],
) -> Partial<Part> {
    let nearest = &working.rows[0];
    let mut row = row_texts(dataset, nearest.row);
    let texts = working.point.texts();
    let mut point = &texts[..];
    if !scaled.is_empty() {
        row = scaled_values(dataset, &row, &working.scaled_nearest);
        point = scaled;
    }

    let width = dataset.features.len();
    let parts = (0..width).map(|feature| {
        let term = &nearest.measurement.terms[feature];
        Part {
            row: row[feature].clone(),
            point: point[feature].clone(),
            term: if digits[feature].is_exact(term) {
                show_one(term)
            } else {
                digits[feature].show(term)
            },
            is_text: dataset.samples.is_text[feature],
        }
    });

    let most = if width > TABLE_FEATURES {
        FIRST_PARTS
    } else {
        width
    };
    Partial::of(parts, most)
}
