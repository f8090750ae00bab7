//! The dataset as a report describes it.

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::digits::Digits;
use super::plot::{Plots, Scene, View};
use super::{DataFiles, Partial};
use crate::dataset;
use crate::knn::Exact;
use crate::knn::{Samples, spread_out};

/// A dataset of up to this many rows is printed whole.
pub const WHOLE_TABLE: usize = 30;
const FIRST_ROWS: usize = 8;
/// More features than this fit no table on a page.
pub const TABLE_FEATURES: usize = 6;
const LISTED_FEATURES: usize = 15;
pub const LISTED_CLASSES: usize = 30;

/// `dataset`.
#[derive(Serialize, JsonSchema)]
pub struct Dataset {
    /// How many rows are used.
    rows: usize,
    /// How many features there are.
    feature_count: usize,
    /// How many of them are text.
    text_count: usize,
    /// The features.
    features: Partial<Feature>,
    /// The names of the features that tables have room for.
    columns: Vec<String>,
    /// The name of the column of classes.
    label: String,
    /// How many classes there are.
    class_count: usize,
    /// The classes.
    classes: Partial<ClassSize>,
    /// The name of the id column, which may be empty, if there is one.
    id: Option<String>,
    /// Whether sentences call rows by their ids rather than their numbers.
    named: bool,
    /// The rows.
    table: Partial<Row>,
    /// How the file was read, if the rows come from one.
    source: Option<Source>,
    /// Rows left out for a gap.
    dropped_rows: usize,
    /// Columns that play no part.
    unused: Partial<String>,
    /// The name of the plain copy beside the report, if there is one.
    copy: Option<String>,
    /// Whether the copy's first column holds the rows' names or numbers.
    copy_names_rows: bool,
    /// The features that only restate the label.
    restating: Vec<String>,
    /// A plot of the rows, if they have a numeric feature.
    figure: Option<View>,
}

/// A feature.
#[derive(Serialize, JsonSchema)]
struct Feature {
    /// Its name.
    name: String,
    /// Whether its values are text.
    is_text: bool,
    /// Its least value, for numbers.
    low: String,
    /// Its greatest value, for numbers.
    high: String,
    /// Its values, for text.
    values: Partial<String>,
}

/// A class of the dataset.
#[derive(Serialize, JsonSchema)]
struct ClassSize {
    /// Its name.
    name: String,
    /// How many rows it has.
    rows: usize,
}

/// How a data file was read.
#[derive(Serialize, JsonSchema)]
struct Source {
    /// The file's name.
    file: String,
    /// The sheet, for a workbook.
    sheet: Option<String>,
    /// Whether the file names its columns.
    has_header: bool,
    /// Whether its numbers have decimal commas.
    decimal_commas: bool,
    /// Lines that are no part of the table.
    skipped_lines: usize,
}

/// A row of the dataset.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Row {
    /// Its number, from 1, in the table as given.
    number: usize,
    /// Its id, or an empty text.
    id: String,
    /// What sentences call it: its id or its number.
    name: String,
    /// Its class.
    class: String,
    /// Its values in `dataset.columns`.
    values: Vec<String>,
}

impl Row {
    pub fn new(dataset: &dataset::Dataset, row: usize) -> Self {
        let values = dataset
            .features
            .iter()
            .zip(dataset.samples.row(row))
            .take(TABLE_FEATURES);
        Self {
            number: dataset.number(row),
            id: dataset.id(row).unwrap_or_default().into(),
            name: dataset.row_name(row),
            class: dataset.class_name(dataset.samples.classes[row]).into(),
            values: values
                .map(|(feature, &value)| feature.show(value))
                .collect(),
        }
    }
}

/// Scaled values for a table. Text stays as it is.
pub fn scaled_values(
    dataset: &dataset::Dataset,
    texts: impl Iterator<Item = String>,
    scaled: &[Exact],
) -> Vec<String> {
    let show = |((text, value), &is_text): ((String, &Exact), &bool)| {
        if is_text {
            text
        } else {
            Digits::fixed(4).show(value)
        }
    };
    texts
        .zip(scaled)
        .zip(&dataset.samples.is_text)
        .take(TABLE_FEATURES)
        .map(show)
        .collect()
}

impl Dataset {
    pub fn new(scene: Scene, files: &DataFiles, plots: &mut Plots) -> Self {
        let (data, origin) = (scene.dataset, &scene.dataset.origin);
        let feature = |(feature, &(low, high)): (&dataset::Feature, &(f64, f64))| Feature {
            name: feature.name.clone(),
            is_text: feature.vocabulary.is_some(),
            low: feature.show(low),
            high: feature.show(high),
            values: Partial::of(
                feature
                    .vocabulary
                    .as_deref()
                    .unwrap_or_default()
                    .iter()
                    .cloned(),
                6,
            ),
        };
        let sizes = data.classes.iter().zip(data.samples.class_sizes());
        let source = |file: &String| Source {
            file: file.clone(),
            sheet: origin.sheet.clone(),
            has_header: origin.has_header,
            decimal_commas: origin.decimal_commas,
            skipped_lines: origin.skipped_lines,
        };
        let restating =
            (0..data.features.len()).filter(|&feature| restates_label(&data.samples, feature));
        Self {
            rows: data.rows(),
            feature_count: data.features.len(),
            text_count: data
                .samples
                .is_text
                .iter()
                .filter(|&&is_text| is_text)
                .count(),
            features: Partial::of(
                data.features.iter().zip(data.samples.ranges()).map(feature),
                LISTED_FEATURES,
            ),
            columns: data
                .features
                .iter()
                .take(TABLE_FEATURES)
                .map(|feature| feature.name.clone())
                .collect(),
            label: data.label.clone(),
            class_count: data.classes.len(),
            classes: Partial::of(
                sizes.map(|(class, rows)| ClassSize {
                    name: class.name.clone(),
                    rows,
                }),
                LISTED_CLASSES,
            ),
            id: origin.id_heading.clone(),
            named: data.has_names(),
            table: Partial::of(
                (0..data.rows()).map(|row| Row::new(data, row)),
                if data.rows() <= WHOLE_TABLE {
                    WHOLE_TABLE
                } else {
                    FIRST_ROWS
                },
            ),
            source: origin.file.as_ref().map(source),
            dropped_rows: origin.dropped_rows,
            unused: Partial::of(origin.unused_columns.iter().cloned(), LISTED_FEATURES),
            copy: files.dataset.clone(),
            copy_names_rows: files.names_rows,
            restating: restating
                .take(LISTED_FEATURES)
                .map(|feature| data.features[feature].name.clone())
                .collect(),
            figure: scene.overview(plots),
        }
    }
}

/// Whether a feature has exactly one value for each class. In a few rows that may be chance.
fn restates_label(samples: &Samples, feature: usize) -> bool {
    let matches = |rows: &mut dyn Iterator<Item = usize>| {
        let (mut values, mut classes) = (HashMap::default(), HashMap::default());
        let mut pairs = rows.map(|row| (samples.row(row)[feature].to_bits(), samples.classes[row]));
        pairs
            .all(|(value, class)| {
                *values.entry(class).or_insert(value) == value
                    && *classes.entry(value).or_insert(class) == class
            })
            .then_some(classes.len())
    };
    let in_sample = matches(&mut spread_out(samples.rows(), 40).into_iter());
    in_sample
        .and_then(|_| matches(&mut (0..samples.rows())))
        .is_some_and(|classes| classes > 1 && samples.rows() >= 3 * classes)
}
