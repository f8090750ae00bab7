//! Values from the data within a formula.

use crate::table::DecimalMark;

/// A number as LaTeX, or any other text as upright words. `wrap` brackets a number that could not
/// otherwise follow a minus or take a power.
pub fn literal(text: &str, wrap: bool) -> String {
    if !text.is_ascii() || DecimalMark::Point.parse(text).is_none() {
        let words: String = text.chars().map(character).collect();
        return format!(r"\text{{{words}}}");
    }
    let number = match text.split_once('e') {
        Some((digits, power)) => format!(r"{digits} \times 10^{{{power}}}"),
        None => text.to_owned(),
    };
    if wrap && text.contains(['-', 'e']) {
        format!("({number})")
    } else {
        number
    }
}

/// A character within `\text`. One that has no escape there is set as maths between two `\text`s.
fn character(c: char) -> String {
    match c {
        '\\' => r"}\backslash\text{".into(),
        '^' => r"}\wedge\text{".into(),
        '~' => r"}\sim\text{".into(),
        '|' => r"}\vert\text{".into(),
        '<' => r"}\lt\text{".into(),
        '{' => r"}\lbrace\text{".into(),
        '}' => r"}\rbrace\text{".into(),
        '$' | '&' | '#' | '%' | '_' => format!(r"\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    }
}
