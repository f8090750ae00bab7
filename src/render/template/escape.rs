//! Text from the data stays text: in Markdown, in maths and in Python.

use std::io::{self, Write};

use tera::{Kwargs, State, Tera, TeraResult, Value};

use crate::latex;
use crate::render::annotation;

/// Unicode's invisible brackets for a text with a direction of its own.
pub const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Has `.md` templates escape every value, and gives templates the filters for other places.
pub fn register(tera: &mut Tera) {
    tera.autoescape_on([".md"]);
    tera.set_escape_fn(markdown);
    tera.register_filter("tex", tex_filter);
    tera.register_filter("code", code_filter);
    tera.register_filter("python", python_filter);
}

fn text_of(value: &Value) -> TeraResult<String> {
    if value.is_undefined() || value.is_none() {
        return Err(tera::Error::message("this value is missing"));
    }
    Ok(value.to_string())
}

fn tex_filter(value: &Value, arguments: Kwargs, _: &State) -> TeraResult<Value> {
    let wrap = arguments.get("wrap")?.unwrap_or(false);
    Ok(Value::safe_string(&latex::literal(&text_of(value)?, wrap)))
}

fn code_filter(value: &Value, _: Kwargs, _: &State) -> TeraResult<Value> {
    let code = text_of(value)?.replace('`', "'");
    // What is safe already comes from a template, and its annotations are real.
    let code = if value.is_safe() {
        code
    } else {
        annotation::blank_out(&code)
    };
    Ok(Value::safe_string(&code))
}

/// JSON's string literals are Python's too.
fn python_filter(value: &Value, _: Kwargs, _: &State) -> TeraResult<String> {
    Ok(serde_json::Value::from(text_of(value)?).to_string())
}

/// Escapes what could start Markdown, and leaves the rest readable.
fn markdown(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut escaped = String::with_capacity(text.len());
    let mut previous = ' ';
    for (at, c) in text
        .char_indices()
        .filter(|(_, c)| !annotation::is_reserved(*c))
    {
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
    if text.contains(is_right_to_left) {
        escaped = format!("{}{escaped}{}", ISOLATE[0], ISOLATE[1]);
    }
    out.write_all(escaped.as_bytes())
}

/// Hebrew, Arabic and the scripts beside them, with their presentation forms.
fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}
