//! One test point's distances, in the steps that a student can check.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{Row, TABLE_FEATURES, scaled_values};
use super::digits::{Digits, alone};
use super::plot::{Plots, Scene, View};
use super::vote::Sweep;
use crate::dataset::Dataset;
use crate::knn::{Exact, ExactScale, Method, Metric, Scaling, Weights};
use crate::solve;

/// One test point, worked out.
#[derive(Serialize, JsonSchema)]
pub struct Working {
    /// Its values in brackets.
    point: String,
    /// Its scaled values. Empty without scaling.
    scaled: Vec<String>,
    /// The distance table, nearest first.
    rows: Partial<Ranked>,
    /// Whether the table has room for each feature's term.
    has_terms: bool,
    /// The formula's parts for the nearest row.
    formula: Partial<Part>,
    /// Whether the nearest row's distance is rounded in the table.
    is_rounded: bool,
    /// The length of the point, for cosine.
    length: Option<String>,
    /// Whether a row lies at distance 0 under a weighted vote, so that only such rows count.
    on_a_row: bool,
    /// The groups of voting rows that are equally far.
    equal: Vec<Equal>,
    /// A plot of the point among its neighbours.
    figure: View,
    #[serde(flatten)]
    sweep: Sweep,
}

/// A line of the distance table.
#[derive(Serialize, JsonSchema)]
struct Ranked {
    /// Its place, from 1.
    rank: usize,
    #[serde(flatten)]
    row: Row,
    /// Per feature, the row's value less the point's; for cosine, their product.
    terms: Vec<String>,
    /// The sum that the root is taken of; for cosine, the dot product.
    sum: String,
    /// The length of the row, for cosine.
    length: Option<String>,
    /// The distance.
    distance: String,
    /// The weight of its vote.
    weight: String,
    /// The smallest of the K values at which it votes, if it does.
    votes_from: Option<usize>,
    /// Whether it is exactly as far as the row above.
    tied: bool,
}

/// One feature in the formula.
#[derive(Serialize, JsonSchema)]
struct Part {
    /// The row's value, scaled if there is scaling.
    row: String,
    /// The point's value, likewise.
    point: String,
    /// Their difference or product.
    term: String,
    /// Whether the values are text.
    is_text: bool,
}

/// Rows at one distance.
#[derive(Serialize, JsonSchema)]
struct Equal {
    /// Their names.
    rows: Partial<String>,
    /// The distance.
    distance: String,
    /// Whether no row is nearer.
    nearest: bool,
}

/// How a working's distances are written. A weight magnifies the rounding, so it gets a digit more.
pub fn distance_digits(working: &solve::Working, method: Method) -> Digits {
    let distances = || {
        working
            .rows
            .iter()
            .take(working.shown.max(1))
            .map(|row| &row.measurement.distance)
    };
    let mut digits = Digits::telling(
        distances(),
        if method.weights == Weights::Uniform {
            3
        } else {
            4
        },
    );
    // The root of 25.01 should not look like 5.
    digits.decimals += isize::from(
        distances()
            .take(1)
            .any(|nearest| !digits.is_exact(nearest) && digits.show(nearest).ends_with(".00")),
    );
    digits
}

impl Working {
    pub fn new(
        scene: Scene,
        method: Method,
        fit: &[Option<ExactScale>],
        working: &solve::Working,
        name: &str,
        plots: &mut Plots,
    ) -> Self {
        let (dataset, shown) = (scene.dataset, &working.rows[..working.shown]);
        let largest = working.votes.iter().map(|vote| vote.k).max().unwrap_or(1);
        let has_terms = dataset.features.len() <= TABLE_FEATURES;
        let is_scaled = method.scaling != Scaling::None
            && method.metric != Metric::Hamming
            && fit.iter().any(Option::is_some);
        let term_digits = |feature: usize| {
            let terms = shown
                .iter()
                .filter_map(|row| row.measurement.terms.get(feature));
            if is_scaled && fit[feature].is_some() {
                Digits::fixed(4)
            } else {
                Digits::readable(terms, 6)
            }
        };
        let terms: Vec<Digits> = (0..dataset.features.len().min(TABLE_FEATURES))
            .map(term_digits)
            .collect();
        let sums = shown.iter().map(|row| &row.measurement.sum);
        let distances = distance_digits(working, method);
        // A cosine distance is a ratio's gap to 1, so its parts need a digit for each of its decimals, and two more.
        let of_ratio = (distances.decimals + 2).max(5);
        let sums = if method.metric == Metric::Cosine {
            Digits::readable(sums, of_ratio)
        } else {
            Digits::telling(sums, 4)
        };
        let lengths = Digits::readable(
            shown
                .iter()
                .flat_map(|row| row.measurement.norms.iter().flatten()),
            of_ratio,
        );
        let sweep = Sweep::new(dataset, method, working, distances, name, plots);
        let ranked = |(at, row): (usize, &solve::Ranked)| Ranked {
            rank: at + 1,
            row: Row::new(dataset, row.row),
            terms: terms
                .iter()
                .zip(&row.measurement.terms)
                .filter(|_| has_terms)
                .map(|(digits, term)| digits.show(term))
                .collect(),
            sum: sums.show(&row.measurement.sum),
            length: row
                .measurement
                .norms
                .as_ref()
                .map(|[length, _]| lengths.show(length)),
            distance: distances.show(&row.measurement.distance),
            weight: sweep.weights.show(&row.weight),
            votes_from: working
                .votes
                .iter()
                .map(|vote| vote.k)
                .filter(|&k| k > at)
                .min(),
            tied: at > 0 && shown[at - 1].level == row.level,
        };
        let scaled = if is_scaled {
            scaled_values(
                dataset,
                working.point.texts.iter().cloned(),
                &working.scaled_point,
            )
        } else {
            Vec::new()
        };
        let nearest = &shown[0].measurement;
        let groups = shown
            .chunk_by(|a, b| a.level == b.level)
            .filter(|group| group.len() > 1 && group[0].level <= working.rows[largest - 1].level);
        let equal = |group: &[solve::Ranked]| Equal {
            rows: Partial::of(group.iter().map(|row| dataset.row_name(row.row)), 8),
            distance: distances.show(&group[0].measurement.distance),
            nearest: group[0].level == shown[0].level,
        };
        Self {
            point: working.point.to_string(),
            rows: Partial {
                shown: shown.iter().enumerate().map(ranked).collect(),
                more: dataset.rows() - shown.len(),
            },
            has_terms,
            formula: formula(dataset, working, &scaled, &terms),
            scaled,
            is_rounded: !distances.is_exact(&nearest.distance),
            length: nearest
                .norms
                .as_ref()
                .map(|[_, length]| lengths.show(length)),
            on_a_row: method.weights != Weights::Uniform && nearest.distance == Exact::ZERO,
            equal: groups.map(equal).take(4).collect(),
            figure: scene.neighbourhood(method, fit, working, distances, name, plots),
            sweep,
        }
    }
}

fn formula(
    dataset: &Dataset,
    working: &solve::Working,
    scaled: &[String],
    terms: &[Digits],
) -> Partial<Part> {
    let nearest = &working.rows[0];
    let texts = dataset
        .features
        .iter()
        .zip(dataset.samples.row(nearest.row))
        .map(|(feature, &value)| feature.show(value));
    let (row, point) = match scaled {
        [] => (
            texts.take(TABLE_FEATURES).collect(),
            &working.point.texts[..],
        ),
        _ => (
            scaled_values(dataset, texts, &working.scaled_nearest),
            scaled,
        ),
    };
    let part = |feature: usize| {
        let term = &nearest.measurement.terms[feature];
        Part {
            row: row[feature].clone(),
            point: point[feature].clone(),
            term: if terms[feature].is_exact(term) {
                alone(term)
            } else {
                terms[feature].show(term)
            },
            is_text: dataset.samples.is_text[feature],
        }
    };
    let width = dataset.features.len();
    Partial::of(
        (0..width).map(part),
        if width > TABLE_FEATURES { 2 } else { width },
    )
}
