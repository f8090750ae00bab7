//! Stopping an author's template that would run or grow without end.

use std::cell::Cell;
use std::io::{self, Write};

use tera::{Kwargs, State, TeraResult, Value};

use crate::limits;

thread_local! {
    /// A render stays on its thread.
    static STEPS: Cell<usize> = const { Cell::new(0) };
}

pub fn refill() {
    STEPS.set(0);
}

/// The function that [`meter`] calls. A value costs a step for each item and each 16 bytes of it.
pub fn spend(arguments: Kwargs, _: &State) -> TeraResult<&'static str> {
    charge(arguments.iter().map(|(_, value)| value).collect()).map(|()| "")
}

/// The filter that [`meter`] puts on each item of a list comprehension.
pub fn paid(value: &Value, _: Kwargs, _: &State) -> TeraResult<Value> {
    charge(vec![value]).map(|()| value.clone())
}

fn charge(mut pending: Vec<&Value>) -> TeraResult<()> {
    STEPS.set(STEPS.get() + 1);
    while let Some(value) = pending
        .pop()
        .filter(|_| STEPS.get() <= limits::TEMPLATE_STEPS)
    {
        STEPS.set(STEPS.get() + 1 + value.as_str().map_or(0, |text| text.len() / 16));
        pending.extend(value.as_array().into_iter().flatten());
        pending.extend(value.as_map().into_iter().flat_map(|map| map.values()));
    }
    if STEPS.get() > limits::TEMPLATE_STEPS {
        return Err(tera::Error::message(format!(
            "this takes more than the limit of {} steps",
            limits::TEMPLATE_STEPS
        )));
    }
    Ok(())
}

/// Every `{% %}` tag of a template, and with `{{ }}` every expression, as a range of its text.
pub fn tags<'a>(
    text: &'a str,
    open: &'a str,
    close: &'a str,
) -> impl Iterator<Item = std::ops::Range<usize>> + 'a {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find(open)?;
            from = start + 2 + text[start + 2..].find(close)? + 2;
            if !is_raw(text, start) {
                return Some(start..from);
            }
        }
    })
}

/// Whether an offset lies within `{% raw %}`.
pub fn is_raw(text: &str, at: usize) -> bool {
    let near = &text[text.floor_char_boundary(at.saturating_sub(4_000))..at];
    near.rfind("{% raw %}") > near.rfind("{% endraw %}")
}

/// `[a for b in c if d]` becomes `[(a) | paid for b in c if not spend() and d]`.
fn meter_comprehensions(text: &str) -> String {
    let mut insertions: Vec<(usize, &str)> = Vec::new();
    for tag in tags(text, "{%", "%}").chain(tags(text, "{{", "}}")) {
        // For each open bracket: where it is, and whether a `for` within still lacks its `if`.
        let (mut open, mut quote): (Vec<(usize, bool)>, _) = (Vec::new(), None);
        for (at, c) in text[tag.clone()]
            .char_indices()
            .map(|(at, c)| (tag.start + at, c))
        {
            let is_word_char = |c: char| c.is_alphanumeric() || "_.".contains(c);
            let is_word = |word: &str| {
                !text[..at].ends_with(is_word_char)
                    && text[at..]
                        .strip_prefix(word)
                        .is_some_and(|rest| !rest.starts_with(is_word_char))
            };
            match (c, open.last_mut()) {
                _ if quote.is_some() => quote = quote.filter(|&quote| quote != c),
                ('"' | '\'' | '`', _) => quote = Some(c),
                ('[' | '(', _) => open.push((at, false)),
                (']' | ')', Some(&mut (_, in_loop))) => {
                    insertions.extend(in_loop.then_some((at, " if not spend()")));
                    open.pop();
                }
                (_, Some((start, in_loop))) if is_word("for") => {
                    insertions.extend([(*start + 1, "("), (at, ") | paid ")]);
                    *in_loop = true;
                }
                (_, Some((_, in_loop @ true))) if is_word("if") => {
                    insertions.push((at + 2, " not spend() and "));
                    *in_loop = false;
                }
                _ => {}
            }
        }
    }
    insertions.sort_by_key(|(at, _)| *at);
    let (mut metered, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions {
        metered.extend([&text[copied..at], insertion]);
        copied = at;
    }
    metered + &text[copied..]
}

/// Makes each turn of a loop, each call of a component and each assignment spend fuel.
pub fn meter(text: &str) -> String {
    let text = &meter_comprehensions(text);
    let (mut metered, mut copied) = (String::with_capacity(text.len()), 0);
    for tag in tags(text, "{%", "%}") {
        let inside = &text[tag.start + 2..tag.end - 2];
        let mut words = inside
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty());
        let cost = match (words.next(), words.next()) {
            (Some("for" | "component"), _) => String::new(),
            (Some("set" | "set_global"), Some(name)) if inside.contains('=') => {
                format!("on=[{name} | default(value=0)]")
            }
            _ => continue,
        };
        metered += &format!(
            "{}{{{{ spend({cost}) {}}}}}",
            &text[copied..tag.end],
            if inside.ends_with('-') { "-" } else { "" }
        );
        copied = tag.end;
    }
    metered + &text[copied..]
}

/// Text that refuses to pass the limit.
#[derive(Default)]
pub struct Bounded(pub Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::TEMPLATE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// tera's `replace`, which could otherwise square a text's length in one step.
pub fn replace(text: &str, arguments: Kwargs, _: &State) -> TeraResult<String> {
    let (from, to) = (
        arguments.must_get::<&str>("from")?,
        arguments.must_get::<&str>("to")?,
    );
    within_limit(text.len() + text.matches(from).count() * to.len())?;
    Ok(text.replace(from, to))
}

/// The same for tera's `join`.
pub fn join(items: &[Value], arguments: Kwargs, _: &State) -> TeraResult<String> {
    let (separator, mut size) = (arguments.get::<&str>("sep")?.unwrap_or_default(), 0);
    let show = |item: &Value| {
        let text = item.to_string();
        size += text.len() + separator.len();
        within_limit(size).map(|()| text)
    };
    Ok(items
        .iter()
        .map(show)
        .collect::<TeraResult<Vec<_>>>()?
        .join(separator))
}

fn within_limit(bytes: usize) -> TeraResult<()> {
    if bytes > limits::TEMPLATE_BYTES {
        Err(tera::Error::message(too_long()))
    } else {
        Ok(())
    }
}

pub fn too_long() -> String {
    format!(
        "this makes more text than the limit of {} MiB",
        limits::TEMPLATE_BYTES >> 20
    )
}
