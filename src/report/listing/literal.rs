//! Values as Python writes them.

use crate::dataset::Dataset;

/// A longer list gets lines of its own.
const SHORT_LIST: usize = 64;
const LINE_WIDTH: usize = 88;
const INDENT: &str = "    ";
/// Fewer consecutive K values are as short in a list as in a range.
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

/// A float with these decimals, if all floats within `error` of it are printed alike.
pub fn fixed(value: f64, error: f64, decimals: usize) -> Option<String> {
    let show = |value: f64| format!("{value:.decimals$}");
    let shown = show(value + error);
    (show(value - error).trim_start_matches('-') == shown.trim_start_matches('-')).then_some(shown)
}
