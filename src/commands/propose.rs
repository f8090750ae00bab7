//! Proposing an experiment for a data file.

use crate::dataset::{Dataset, Feature, Missing, Reading, likely_label};
use crate::diagnostic::{Result, Spanned};
use crate::names;
use crate::project::File;
use crate::table::{Header, Table};

/// Of more features than this, a test point is too long to write out.
const POINT_FEATURES: usize = 15;
/// Beyond this many rows, a first look is quicker with a holdout.
const LEAVE_ONE_OUT_ROWS: usize = 50_000;

/// A YAML scalar, in quotes unless it is plainly safe without.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text != "null"
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-./".contains(c));
    if is_plain || text.parse::<f64>().is_ok() {
        text.into()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    format!(
        "[{}]",
        items.into_iter().map(scalar).collect::<Vec<_>>().join(", ")
    )
}

/// The features worth measuring distance on: not the year of a record, and no text beside many numbers.
fn useful_features(dataset: &Dataset) -> Vec<&str> {
    let is_text = |feature: &&Feature| feature.vocabulary.is_some();
    let mostly_numbers = 2 * dataset.features.iter().filter(is_text).count()
        < dataset.features.len()
        && dataset.features.len() > 4;
    let is_dated = |feature: &Feature| {
        ["year", "date", "timestamp"].contains(&names::letters(&feature.name).as_str())
    };
    let useful: Vec<_> = dataset
        .features
        .iter()
        .filter(|feature| !(is_dated(feature) || (mostly_numbers && is_text(feature))))
        .collect();
    if useful.is_empty() {
        dataset.feature_names()
    } else {
        useful
            .into_iter()
            .map(|feature| feature.name.as_str())
            .collect()
    }
}

/// `path` leads from the experiment to the file.
pub fn experiment(file: File, path: &str, title: &str, sheet: Option<&str>) -> Result<String> {
    let table = Table::read(
        file,
        sheet.map(|sheet| Spanned::alone("--sheet", sheet)).as_ref(),
        Header::Unknown(&[]),
    )?;
    let column = likely_label(&table);
    let name = table
        .header
        .as_ref()
        .map(|names| &names[column])
        .filter(|name| !name.is_empty());
    let label = name.cloned().unwrap_or_else(|| (column + 1).to_string());
    let mut reading = Reading {
        label: Some(Spanned::alone("label", &label)),
        missing: Missing::Drop,
        ..Reading::default()
    };
    let mut dataset = Dataset::new(&table, None, &reading)?;

    let mut lines = vec![
        format!(
            "title: {}",
            scalar(&format!("K nearest neighbours on {title}"))
        ),
        "dataset:".into(),
        format!("  file: {}", scalar(path)),
    ];
    lines.extend(sheet.map(|sheet| format!("  sheet: {}", scalar(sheet))));
    lines.push(format!(
        "  label: {}  # The column of classes.",
        scalar(&label)
    ));
    let (all, useful) = (dataset.feature_names(), useful_features(&dataset));
    if useful.len() < all.len() {
        lines.push(format!(
            "  # Left out: {}",
            list(all.iter().copied().filter(|name| !useful.contains(name)))
        ));
        lines.push(format!("  features: {}", list(useful.iter().copied())));
        reading.features = Some(
            useful
                .iter()
                .map(|name| Spanned::alone("features", name))
                .collect(),
        );
        dataset = Dataset::new(&table, None, &reading)?;
    } else if all.len() <= POINT_FEATURES {
        lines.push(format!("  features: {}", list(all)));
    }
    lines.extend((dataset.origin.dropped_rows > 0).then(|| {
        format!(
            "  missing: drop  # Leaves out {} with a gap.",
            names::count(dataset.origin.dropped_rows, "row")
        )
    }));

    let (samples, rows) = (&dataset.samples, dataset.rows());
    let spans = samples
        .ranges()
        .iter()
        .zip(&samples.is_text)
        .filter(|&(&(low, high), &is_text)| high > low && !is_text)
        .map(|((low, high), _)| high - low);
    let (narrowest, widest) = spans.fold((f64::INFINITY, 0.0), |(narrowest, widest), span| {
        (span.min(narrowest), span.max(widest))
    });
    let beside_text = samples.is_text.contains(&true) && widest > 3.0;
    lines.push(String::new());
    lines.push(
        if widest > 4.0 * narrowest || beside_text {
            "scaling: zscore  # The features' ranges differ widely."
        } else {
            "scaling: none  # Or minmax, or zscore."
        }
        .into(),
    );
    if dataset.features.len() <= POINT_FEATURES || rows < 2 {
        let median = |feature: usize| {
            *samples
                .column(feature)
                .collect::<Vec<_>>()
                .select_nth_unstable_by(rows / 2, f64::total_cmp)
                .1
        };
        let point = dataset.point((0..samples.width()).map(median).collect());
        lines.push("\n# The worked example. This point is the middle value of each feature; put in your own.".into());
        lines.push(format!(
            "test_points: [{}]\nk: {}",
            list(point.texts.iter().map(String::as_str)),
            if rows > 20 { 5 } else { rows.min(3) }
        ));
    }
    if rows > 1 {
        let method = if rows <= LEAVE_ONE_OUT_ROWS {
            "leave_one_out  # Or folds, holdout or test_file."
        } else {
            "holdout\n  test_size: 0.2\n  seed: 42"
        };
        lines.push(format!("\n# Which K does best on rows that the classifier has not seen?\nevaluate:\n  method: {method}\n  k: 1..{}", (rows / 2).min(25)));
    }
    Ok(lines.join("\n") + "\n")
}
