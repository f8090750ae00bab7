//! The names of the values that templates get.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value as Schema;

use crate::report::Lab;

/// What particular templates get besides a [`Lab`].
pub const EXTRAS: [&str; 21] = [
    "words",
    "prose",
    "program",
    "output",
    "parts",
    "run",
    "prints_unicode",
    "sections",
    "body",
    "contents",
    "style",
    "marks",
    "slips",
    "attempts",
    "by_hand",
    "notebook",
    "quiz",
    "exercise_code",
    "shows_verdict",
    "axes",
    "mapped_rows",
];

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| schemars::schema_for!(Lab).to_value());

/// The fields of every value, however deep.
pub static ALL_FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut found = BTreeSet::new();
    let mut pending = vec![&*SCHEMA];
    while let Some(schema) = pending.pop() {
        found.extend(fields(schema));
        pending.extend(
            schema
                .as_object()
                .into_iter()
                .flat_map(|parts| parts.values()),
        );
    }
    found.into_iter().collect()
});

/// The names of a [`Lab`]'s values, and of the task that a task's prose is about.
pub fn names() -> Vec<&'static str> {
    [fields(&SCHEMA), vec!["task"]].concat()
}

/// The schema of one of those.
pub fn schema(name: &str) -> Option<&'static Schema> {
    match name {
        "task" => SCHEMA["properties"]["tasks"].get("items"),
        _ => SCHEMA["properties"].get(name),
    }
    .map(resolve)
}

/// The schema of a value's field or, for a number, of its items. Null if it has none such.
pub fn step(schema: &'static Schema, step: &str) -> &'static Schema {
    resolve(match step.starts_with(|c: char| c.is_ascii_digit()) {
        true => &schema["items"],
        false => &schema["properties"][step],
    })
}

pub fn fields(schema: &Schema) -> Vec<&str> {
    let fields = schema["properties"].as_object().into_iter().flatten();
    fields.map(|(name, _)| name.as_str()).collect()
}

/// What a schema stands for, past references and a possible null.
fn resolve(schema: &Schema) -> &Schema {
    match schema["$ref"].as_str() {
        Some(reference) => SCHEMA
            .pointer(&reference[1..])
            .expect("the schema holds what it refers to"),
        None if schema["anyOf"].is_array() => resolve(&schema["anyOf"][0]),
        None => schema,
    }
}
