//! The catalogue as templates reach it: the value `words`, and the filters `say` and `list`.

use std::sync::Arc;

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use super::message::Message;
use super::{Words, python};
use crate::limits;

pub fn register(tera: &mut Tera, words: &Arc<Words>) {
    let plain_entries = words.plain_entries();
    tera.global_context().insert("words", &plain_entries);

    python::register(tera, words);

    let catalogue = Arc::clone(words);
    tera.register_filter("say", move |key: &str, values: Kwargs, state: &State| {
        say(&catalogue, key, &values, state)
    });

    let catalogue = Arc::clone(words);
    tera.register_filter(
        "list",
        move |items: &[Value], options: Kwargs, state: &State| {
            list(&catalogue, items, &options, state)
        },
    );
}

pub(super) fn find<'a>(words: &'a Words, key: &str) -> TeraResult<&'a Message> {
    words.0.get(key).ok_or_else(|| {
        let remedy = words.suggest(key);
        Error::message(format!("there is no word `{key}`; {remedy}"))
    })
}

/// A placeholder takes the argument of its name, or else that field of the argument `of`.
fn say(words: &Words, key: &str, values: &Kwargs, state: &State) -> TeraResult<Value> {
    let message = find(words, key)?;
    let record = values.get::<&Value>("of")?;

    let mut size = 0;
    let sentence = message.fill(|name| {
        let value = values
            .get::<&Value>(name)?
            .or_else(|| record?.get_from_path(name))
            .filter(|value| !value.is_none() && !value.is_undefined())
            .ok_or_else(|| Error::message(format!("`{key}` needs a value for `{name}`")))?;
        escaped(value, state, &mut size)
    })?;
    Ok(Value::safe_string(&sentence))
}

fn list(words: &Words, items: &[Value], options: &Kwargs, state: &State) -> TeraResult<Value> {
    let more = options.get("more")?.unwrap_or(0);
    let conjunction = options.get("last")?.unwrap_or("and");

    let mut size = 0;
    let items: TeraResult<Vec<String>> = items
        .iter()
        .map(|item| escaped(item, state, &mut size))
        .collect();

    let list = words.list(&items?, more, &state.escape_if_needed(&conjunction.into())?);
    Ok(Value::safe_string(&list))
}

/// Adds to `size`, since one long value could otherwise be repeated without bound.
fn escaped(value: &Value, state: &State, size: &mut usize) -> TeraResult<String> {
    let text = state.escape_if_needed(value)?;

    *size += text.len();
    if *size > limits::TEMPLATE_BYTES {
        let limit = limits::TEMPLATE_BYTES >> 20;
        return Err(Error::message(format!(
            "this makes more text than the limit of {limit} MiB"
        )));
    }
    Ok(text)
}
