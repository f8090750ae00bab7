//! The catalogue within the Python program, where whatever it says stays text.

use std::sync::Arc;

use tera::{Kwargs, State, Tera, TeraResult};

use super::Words;
use super::filters::find;

/// Stands on either side of an expression until the words around it are escaped.
const EXPRESSION: char = '\u{FFFF}';

pub fn register(tera: &mut Tera, words: &Arc<Words>) {
    let catalogue = Arc::clone(words);
    tera.register_filter("comment", move |key: &str, _: Kwargs, _: &State| {
        let text = find(&catalogue, key)?.text().replace(char::is_control, " ");
        TeraResult::Ok(format!("# {}", text.trim()))
    });

    let catalogue = Arc::clone(words);
    tera.register_filter("docstring", move |key: &str, _: Kwargs, _: &State| {
        let text = quoted(find(&catalogue, key)?.text().trim());
        TeraResult::Ok(format!(r#"""{text}"""#))
    });

    let catalogue = Arc::clone(words);
    tera.register_filter("fstring", move |key: &str, code: Kwargs, _: &State| {
        fstring(&catalogue, key, &code)
    });
}

/// JSON's string literals are Python's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Each placeholder becomes the Python expression of its name.
fn fstring(words: &Words, key: &str, expressions: &Kwargs) -> TeraResult<String> {
    let filled = find(words, key)?.fill(|name| {
        let expression = expressions.must_get::<&str>(name)?;
        TeraResult::Ok(format!("{EXPRESSION}{expression}{EXPRESSION}"))
    })?;

    let pieces = filled.split(EXPRESSION).enumerate();
    let pieces = pieces.map(|(at, piece)| match at % 2 {
        0 => piece.replace('{', "{{").replace('}', "}}"),
        _ => format!("{{{piece}}}"),
    });
    Ok(format!("f{}", quoted(&pieces.collect::<String>())))
}
