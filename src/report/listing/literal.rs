//! Values as Python writes them.

use super::Inputs;
use crate::dataset::Dataset;
use crate::knn::Class;

/// A longer list gets lines of its own.
const SHORT_LIST: usize = 68;
const LINE_WIDTH: usize = 88;
const INDENT: &str = "    ";
/// Fewer consecutive numbers are as short in a list as in a range.
const SHORTEST_RANGE: usize = 5;

/// JSON's string literals are Python's too.
pub fn text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A row's or a point's values, given as they would be typed.
pub fn row(dataset: &Dataset, values: &[String]) -> String {
    let features = dataset.features.iter().zip(values);
    let literals = features.map(|(feature, value)| match feature.is_text() {
        true => text(value),
        false => value.clone(),
    });
    format!("[{}]", literals.collect::<Vec<_>>().join(", "))
}

/// On one line if it is short, and otherwise filling as many as it needs.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let one_line = items.join(", ");
    if one_line.len() <= SHORT_LIST {
        return format!("[{one_line}]");
    }

    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + ", ".len() <= LINE_WIDTH => {
                *line += &format!(" {item},");
            }
            _ => lines.push(format!("{INDENT}{item},")),
        }
    }
    format!("[\n{}\n]", lines.join("\n"))
}

pub fn ks(ks: &[usize]) -> String {
    let is_range = ks.windows(2).all(|pair| pair[1] == pair[0] + 1);
    match is_range && ks.len() >= SHORTEST_RANGE {
        true => format!("range({}, {})", ks[0], ks[0] + ks.len()),
        false => list(ks),
    }
}

/// Ascending row indices. Where they come in long stretches, as a year's do, those are given as ranges.
pub fn row_indices(rows: &[u32]) -> String {
    let stretches: Vec<&[u32]> = rows.chunk_by(|a, b| a + 1 == *b).collect();
    if stretches.len() * SHORTEST_RANGE > rows.len() {
        return list(rows);
    }

    let range = |stretch: &&[u32]| {
        format!(
            "*range({}, {})",
            stretch[0],
            stretch[0] as usize + stretch.len()
        )
    };
    list(stretches.iter().map(range))
}

/// A class as `y` holds it.
pub fn label(inputs: Inputs, class: Class) -> String {
    match inputs.numbers_classes {
        true => inputs.dataset.samples.label_order[class as usize].to_string(),
        false => text(inputs.dataset.class_name(class)),
    }
}

/// A float in full. Rust and Python turn to an exponent at the same sizes, but spell it differently.
pub fn float(value: f64) -> String {
    let shown = format!("{value:?}");
    match shown.split_once('e') {
        Some((digits, exponent)) => {
            let exponent: i32 = exponent.parse().expect("an exponent is a whole number");
            format!("{digits}e{exponent:+03}")
        }
        None => shown,
    }
}

pub fn are_printed_alike(low: f64, high: f64, decimals: usize) -> bool {
    high.is_finite() && format!("{low:.decimals$}") == format!("{high:.decimals$}")
}
