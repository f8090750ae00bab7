//! Places where a narrow page may break what a browser would keep on one line.

use super::escape;

const BREAK_BEFORE: [&str; 2] = ["<mo>=</mo>", "<mo>≈</mo>"];
/// At the start of a line, a plus would be spaced as a sign.
const BREAK_AFTER: [&str; 2] = ["<mo>+</mo>", "<mo>,</mo>"];
/// Without the row, Firefox would also break within a term.
const OPEN_TERM: &str = "<math displaystyle=\"true\"><mrow>";
const CLOSE_TERM: &str = "</mrow></math>";

/// A `math` element as one for each term, since few browsers wrap within one.
pub fn formula(mathml: &str) -> String {
    let start = mathml.find('>').map_or(0, |at| at + 1);
    let end = mathml.rfind("</math>").unwrap_or(start);
    let inside = &mathml[start..end];
    let breaks = breaks(inside);
    if breaks.is_empty() {
        return mathml.to_owned();
    }

    let mut terms = Vec::new();
    let mut from = 0;
    for to in breaks.into_iter().chain([inside.len()]) {
        terms.push([OPEN_TERM, &inside[from..to], CLOSE_TERM].concat());
        from = to;
    }
    terms.join("<wbr>")
}

/// The offsets of the breaks that lie within no element.
fn breaks(mathml: &str) -> Vec<usize> {
    let mut breaks = Vec::new();
    let mut depth = 0;
    for (at, _) in mathml.match_indices('<') {
        let (before, rest) = mathml.split_at(at);
        let is_break = BREAK_BEFORE.iter().any(|sign| rest.starts_with(sign))
            || BREAK_AFTER.iter().any(|sign| before.ends_with(sign));
        if depth == 0 && at > 0 && is_break {
            breaks.push(at);
        }

        let tag = rest.split('>').next().unwrap_or_default();
        if tag.starts_with("</") {
            depth -= 1;
        } else if !tag.ends_with('/') {
            depth += 1;
        }
    }
    breaks
}

/// A column's name as HTML that may wrap between its words: `body_mass`, `Body.Mass` or `bodyMass`.
pub fn name(text: &str) -> String {
    let mut html = String::new();
    let mut start = 0;
    for ((_, before), (at, after)) in text.char_indices().zip(text.char_indices().skip(1)) {
        let is_new_word = match before {
            '.' | '/' => after.is_alphabetic(),
            _ => before.is_lowercase() && after.is_uppercase(),
        };
        if is_new_word {
            html += &(escape(&text[start..at]) + "<wbr>");
            start = at;
        }
    }
    // An underscore may be the last of a text, since Markdown's escapes divide it.
    (html + &escape(&text[start..])).replace('_', "_<wbr>")
}
