//! Text from the data stays text: in Markdown, in maths and in Python.

use std::io::{self, Write};

use crate::table::DecimalMark;

/// Unicode's invisible brackets for a text with a direction of its own.
pub const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Escapes what could start Markdown, and leaves the rest readable.
pub fn markdown(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let (mut escaped, mut previous) = (String::with_capacity(text.len()), ' ');
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '$' | '&' | '~' | '#' => true,
            '_' => !(previous.is_alphanumeric() && rest.starts_with(char::is_alphanumeric)),
            // These only matter where the text happens to start a line.
            '-' | '+' | '=' => {
                at == 0 && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '.')
            }
            '.' | ')' => {
                at > 0
                    && at + after_digits.len() == text.len()
                    && (rest.is_empty() || rest.starts_with(' '))
            }
            ':' => rest.starts_with("//"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if c.is_control() { ' ' } else { c });
        previous = c;
    }
    // Right-to-left text would otherwise pull the numbers beside it to its other end.
    if text.contains(
        |c| matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}'),
    ) {
        escaped = format!("{}{escaped}{}", ISOLATE[0], ISOLATE[1]);
    }
    out.write_all(escaped.as_bytes())
}

/// A number as LaTeX, or any other text as upright words. `wrap` brackets a number that could not
/// otherwise follow a minus or take a power.
pub fn tex(text: &str, wrap: bool) -> String {
    if !text.is_ascii() || DecimalMark::Point.parse(text).is_none() {
        let literal = |c: char| match c {
            '\\' => r"}\backslash\text{".into(),
            '^' => r"}\wedge\text{".into(),
            '~' => r"}\sim\text{".into(),
            '|' => r"}\vert\text{".into(),
            '{' => r"}\lbrace\text{".into(),
            '}' => r"}\rbrace\text{".into(),
            '$' | '&' | '#' | '%' | '_' => format!(r"\{c}"),
            _ if c.is_control() => " ".into(),
            _ => c.to_string(),
        };
        return format!(
            r"\text{{{}}}",
            text.chars().map(literal).collect::<String>()
        );
    }
    let number = text.split_once('e').map_or_else(
        || text.to_owned(),
        |(digits, power)| format!(r"{digits} \times 10^{{{power}}}"),
    );
    if wrap && text.contains(['-', 'e']) {
        format!("({number})")
    } else {
        number
    }
}

/// JSON's string literals are Python's too.
pub fn python(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
