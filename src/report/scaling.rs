//! The numbers that a scaling subtracts and divides by, and the rows that result.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{LISTED_FEATURES, Row, TABLE_FEATURES, row_texts};
use super::digits::{Digits, show_one};
use super::method::Method;
use crate::dataset::Dataset;
use crate::knn::{self, Exact, ExactScale};
use crate::solve::FittedScaling;

/// How scaled values and their differences are written.
pub const SCALED_DIGITS: Digits = Digits::fixed(4);
/// A digit more than the scaled values have, so that they can be checked.
const SPREAD_DIGITS: isize = 5;
/// The scaled rows that are shown of a dataset too long to show whole.
const FIRST_ROWS: usize = 5;

/// A method with its scaling fitted.
#[derive(Serialize, JsonSchema)]
pub struct Scaled {
    /// How distances are measured and votes are counted.
    method: Method,
    /// How each feature is scaled. Empty without scaling.
    fit: Partial<Fit>,
    /// The first rows of the dataset with their values scaled. Empty without scaling.
    scaled: Partial<ScaledRow>,
}

/// One feature's scaling.
#[derive(Serialize, JsonSchema)]
struct Fit {
    /// The feature's name.
    feature: String,
    /// What is subtracted: the minimum or the mean.
    centre: String,
    /// What the rest is divided by: the range or the standard deviation.
    spread: String,
    /// Whether the feature is constant, and so divided by 1.
    constant: bool,
}

/// A row after scaling.
#[derive(Serialize, JsonSchema)]
struct ScaledRow {
    /// The row as given.
    row: Row,
    /// Its scaled values.
    values: Vec<String>,
}

impl Scaled {
    pub fn new(dataset: &Dataset, method: knn::Method, fitted: &FittedScaling) -> Self {
        let scales = fitted.scales.iter().enumerate();
        let scales: Vec<_> = scales
            .filter_map(|(feature, scale)| Some((feature, scale.as_ref()?)))
            .collect();
        let fit = scales.into_iter().map(|(feature, scale)| {
            let name = &dataset.features[feature].name;
            Fit::new(name, scale, fitted.is_constant[feature])
        });

        let is_whole = fitted.rows.len() == dataset.rows();
        let shown = if is_whole { dataset.rows() } else { FIRST_ROWS };
        let rows = fitted.rows.iter().take(shown).enumerate();
        let rows = rows.map(|(row, values)| ScaledRow {
            row: Row::new(dataset, row),
            values: scaled_values(dataset, &row_texts(dataset, row), values),
        });

        Self {
            method: method.into(),
            fit: Partial::of(fit, LISTED_FEATURES),
            scaled: Partial::new(rows.collect(), dataset.rows()),
        }
    }
}

impl Fit {
    fn new(feature: &str, ExactScale { centre, spread }: &ExactScale, constant: bool) -> Self {
        // The centre needs as many decimals as the spread, however large it is.
        let digits = Digits::readable([spread], SPREAD_DIGITS);

        Self {
            feature: feature.into(),
            centre: if digits.is_exact(centre) {
                show_one(centre)
            } else {
                digits.show(centre)
            },
            spread: digits.show(spread),
            constant,
        }
    }
}

/// Scaled values for a table. A text feature keeps its text.
pub fn scaled_values(dataset: &Dataset, texts: &[String], scaled: &[Exact]) -> Vec<String> {
    (0..scaled.len().min(TABLE_FEATURES))
        .map(|feature| {
            if dataset.samples.is_text[feature] {
                texts[feature].clone()
            } else {
                SCALED_DIGITS.show(&scaled[feature])
            }
        })
        .collect()
}
