//! The dataset as a report describes it.

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::plot::{Plots, Scene, View};
use super::{DataFiles, Partial};
use crate::dataset;
use crate::knn::{Samples, Targets, spread_out};
use crate::solve::asked_digits;

/// A dataset of up to this many rows is printed whole.
pub const TABLE_ROWS: usize = 30;
const FIRST_ROWS: usize = 8;
/// More features than this fit no table on a page.
pub const TABLE_FEATURES: usize = 6;
pub const LISTED_FEATURES: usize = 15;
pub const LISTED_CLASSES: usize = 30;
const LISTED_VALUES: usize = 6;
/// A few rows rule out nearly any feature as a copy of the label, which spares reading them all.
const SAMPLED_ROWS: usize = 40;
/// With fewer rows for each class, one value for each may be chance.
const ROWS_PER_CLASS: usize = 3;

/// `dataset`.
#[derive(Serialize, JsonSchema)]
pub struct Dataset {
    /// How many rows are used.
    rows: usize,
    /// How many features there are.
    feature_count: usize,
    /// How many of them are text.
    text_count: usize,
    /// Whether any is a number.
    has_numbers: bool,
    /// The features.
    features: Partial<Feature>,
    /// The names of the features that tables have room for.
    columns: Vec<String>,
    /// Whether there are others.
    has_more_columns: bool,
    /// Whether `table` holds every row and every feature.
    fits_table: bool,
    /// The name of the column to predict.
    label: String,
    /// Whether the author gave the columns their names.
    has_headings: bool,
    /// Whether the column holds numbers to estimate, and not classes.
    is_regression: bool,
    /// That column's name and range, in regression.
    target: Option<Feature>,
    /// The significant digits that estimates are asked for with, in regression.
    estimate_digits: Option<isize>,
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
    /// The place of the copy's first feature, from 0.
    copy_first_feature: usize,
    /// Each label with its class's name, if the copy holds labels that differ from the names.
    copy_labels: Vec<[String; 2]>,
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
    /// Its class or, in regression, its target.
    class: String,
    /// Its values in `dataset.columns`.
    values: Vec<String>,
}

impl Row {
    pub fn new(dataset: &dataset::Dataset, row: usize) -> Self {
        Self {
            number: dataset.number(row),
            id: dataset.id(row).unwrap_or_default().into(),
            name: dataset.row_name(row),
            class: dataset.response_text(row),
            values: row_texts(dataset, row),
        }
    }
}

/// The values of a row that a table has room for.
pub fn row_texts(dataset: &dataset::Dataset, row: usize) -> Vec<String> {
    let features = dataset.features.iter().take(TABLE_FEATURES);
    let values = features.zip(dataset.samples.row(row));
    values
        .map(|(feature, &value)| feature.show(value))
        .collect()
}

impl Dataset {
    pub fn new(scene: Scene, files: &DataFiles, plots: &mut Plots) -> Self {
        let data = scene.dataset;
        let origin = &data.origin;
        let is_text = &data.samples.is_text;

        let features = data.features.iter().zip(data.samples.ranges());
        let features = features.map(|(feature, &range)| Feature::new(feature, range));
        let columns = data.features.iter().take(TABLE_FEATURES);
        let has_more_columns = data.features.len() > TABLE_FEATURES;
        let table = table(data);
        let targets = data.samples.targets.as_ref();

        Self {
            rows: data.rows(),
            feature_count: data.features.len(),
            text_count: is_text.iter().filter(|&&is_text| is_text).count(),
            has_numbers: is_text.contains(&false),
            features: Partial::of(features, LISTED_FEATURES),
            columns: columns.map(|feature| feature.name.clone()).collect(),
            has_more_columns,
            fits_table: table.more == 0 && !has_more_columns,
            label: data.label.clone(),
            has_headings: origin.has_headings,
            is_regression: data.is_regression(),
            target: targets.map(|targets| Feature::of_target(data, targets)),
            estimate_digits: targets.map(asked_digits),
            class_count: data.classes.len(),
            classes: class_sizes(data),
            id: origin.id_heading.clone(),
            named: data.has_names(),
            table,
            source: Source::new(data),
            dropped_rows: origin.dropped_rows,
            unused: Partial::of(origin.unused_columns.iter().cloned(), LISTED_FEATURES),
            copy: files.dataset.clone(),
            copy_names_rows: files.names_rows,
            copy_first_feature: files.leading_columns,
            copy_labels: files.class_names.clone(),
            restating: restating(data),
            figure: scene.overview(plots),
        }
    }
}

impl Feature {
    fn of_target(data: &dataset::Dataset, targets: &Targets) -> Self {
        let column = dataset::Feature {
            name: data.label.clone(),
            vocabulary: None,
        };
        Self::new(&column, (targets.low, targets.high))
    }

    fn new(feature: &dataset::Feature, (low, high): (f64, f64)) -> Self {
        let values = feature.vocabulary.as_deref().unwrap_or_default();

        Self {
            name: feature.name.clone(),
            is_text: feature.vocabulary.is_some(),
            low: feature.show(low),
            high: feature.show(high),
            values: Partial::of(values.iter().cloned(), LISTED_VALUES),
        }
    }
}

impl Source {
    fn new(data: &dataset::Dataset) -> Option<Self> {
        let origin = &data.origin;

        Some(Self {
            file: origin.file.clone()?,
            sheet: origin.sheet.clone(),
            has_header: origin.has_header,
            decimal_commas: origin.decimal_commas,
            skipped_lines: origin.skipped_lines,
        })
    }
}

fn table(data: &dataset::Dataset) -> Partial<Row> {
    let is_whole = data.rows() <= TABLE_ROWS;
    let rows = (0..data.rows()).map(|row| Row::new(data, row));
    Partial::of(rows, if is_whole { TABLE_ROWS } else { FIRST_ROWS })
}

fn class_sizes(data: &dataset::Dataset) -> Partial<ClassSize> {
    let rows = data.samples.class_sizes();
    let sizes = data.listed_classes().into_iter().map(|class| ClassSize {
        name: data.class_name(class).into(),
        rows: rows[class as usize],
    });
    Partial::of(sizes, LISTED_CLASSES)
}

fn restating(data: &dataset::Dataset) -> Vec<String> {
    (0..data.features.len())
        .filter(|&feature| restates_label(&data.samples, feature))
        .take(LISTED_FEATURES)
        .map(|feature| data.features[feature].name.clone())
        .collect()
}

/// Whether a feature has exactly one value for each class, or is the target over again.
fn restates_label(samples: &Samples, feature: usize) -> bool {
    if let Some(targets) = &samples.targets {
        let is_copy = samples.column(feature).eq(targets.values.iter().copied());
        return is_copy && !samples.is_text[feature] && targets.range() > 0.0;
    }

    let sample = spread_out(samples.rows(), SAMPLED_ROWS);

    matched_classes(samples, feature, sample)
        .and_then(|_| matched_classes(samples, feature, 0..samples.rows()))
        .is_some_and(|classes| classes > 1 && samples.rows() >= ROWS_PER_CLASS * classes)
}

/// How many classes some rows have, if classes and values match one for one.
fn matched_classes(
    samples: &Samples,
    feature: usize,
    rows: impl IntoIterator<Item = usize>,
) -> Option<usize> {
    let mut value_of = HashMap::default();
    let mut class_of = HashMap::default();

    for row in rows {
        let value = samples.row(row)[feature].to_bits();
        let class = samples.classes[row];
        if *value_of.entry(class).or_insert(value) != value
            || *class_of.entry(value).or_insert(class) != class
        {
            return None;
        }
    }
    Some(class_of.len())
}
