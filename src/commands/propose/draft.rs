//! The text of a proposal: lines of YAML, and lines that tell the user about them.

use super::Proposal;
use crate::diagnostic::printable;

/// The summary's topics are padded to the longest.
const TOPIC_WIDTH: usize = "Features:".len();

#[derive(Default)]
pub struct Draft {
    yaml: String,
    summary: String,
}

impl Draft {
    /// Adds a line of YAML. Control characters go, so that a name cannot break out of a comment.
    pub fn line(&mut self, line: &str) {
        self.yaml += &printable(line);
        self.yaml += "\n";
    }

    /// Adds a line to the summary.
    pub fn tell(&mut self, topic: &str, text: &str) {
        let topic = format!("{topic}:");
        self.summary += &format!("  {topic:TOPIC_WIDTH$} {}\n", printable(text));
    }

    pub fn finish(self) -> Proposal {
        Proposal {
            yaml: self.yaml,
            summary: self.summary,
        }
    }
}

/// A YAML scalar, in quotes unless it is plainly safe without.
pub fn scalar(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || " _-./".contains(c);
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(is_safe)
        && !text.ends_with(' ')
        && !text.eq_ignore_ascii_case("null");

    if is_plain || text.parse::<f64>().is_ok() {
        text.into()
    } else {
        // YAML reads JSON's strings.
        serde_json::Value::from(text).to_string()
    }
}

pub fn sequence(items: &[impl AsRef<str>]) -> String {
    let scalars: Vec<String> = items.iter().map(|item| scalar(item.as_ref())).collect();
    format!("[{}]", scalars.join(", "))
}
