//! Finding misspelt names in an author's text. tera takes one in an `if` as false, in silence.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value as Schema;

use super::fuel::tags;
use crate::diagnostic::{Error, Spanned};
use crate::names;
use crate::report::Lab;

const KEYWORDS: [&str; 34] = [
    "if",
    "elif",
    "else",
    "endif",
    "for",
    "in",
    "endfor",
    "break",
    "continue",
    "set",
    "set_global",
    "endset",
    "and",
    "or",
    "not",
    "is",
    "true",
    "false",
    "True",
    "False",
    "none",
    "None",
    "null",
    "loop",
    "include",
    "raw",
    "endraw",
    "filter",
    "endfilter",
    "extends",
    "block",
    "endblock",
    "component",
    "endcomponent",
];
/// What particular templates get besides a [`Lab`].
const EXTRAS: [&str; 11] = [
    "words", "prose", "program", "output", "sections", "body", "contents", "style", "marks",
    "slips", "attempts",
];

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| schemars::schema_for!(Lab).to_value());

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

fn fields(schema: &Schema) -> Vec<&str> {
    schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys().map(String::as_str))
        .collect()
}

fn all_fields<'a>(schema: &'a Schema, found: &mut BTreeSet<&'a str>) {
    found.extend(fields(schema));
    schema
        .as_object()
        .into_iter()
        .flat_map(|parts| parts.values())
        .for_each(|part| all_fields(part, found));
}

/// A name with its fields and indices, and what stands around it in its tag.
struct Use<'a> {
    path: &'a str,
    before: &'a str,
    after: &'a str,
}

fn uses(tag: &str) -> Vec<Use<'_>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(c) = tag[at..].chars().next() {
        let rest = &tag[at..];
        at += match c {
            '"' | '\'' | '`' => rest[1..].find(c).map_or(rest.len(), |end| end + 2),
            _ if c.is_alphanumeric() || c == '_' => {
                // An index that is no plain number is an expression of its own.
                let goes_on = |(at, c): &(usize, char)| {
                    c.is_alphanumeric()
                        || "_.]".contains(*c)
                        || (*c == '[' && rest[at + 1..].starts_with(|c: char| c.is_ascii_digit()))
                };
                let length = rest
                    .char_indices()
                    .take_while(goes_on)
                    .map(|(_, c)| c.len_utf8())
                    .sum();
                if !c.is_ascii_digit() {
                    found.push(Use {
                        path: &rest[..length],
                        before: tag[..at].trim_end(),
                        after: rest[length..].trim_start(),
                    });
                }
                length
            }
            _ => c.len_utf8(),
        };
    }
    found
}

/// `template` is `author`'s text as tera will read it. `bound` has the names that any of the author's texts bind.
pub fn check(template: &str, author: &Spanned, bound: &BTreeSet<String>, errors: &mut Error) {
    let (mut known, mut any_field) = (fields(&SCHEMA), BTreeSet::new());
    known.push("task");
    all_fields(&SCHEMA, &mut any_field);
    let mut seen = BTreeSet::new();
    for tag in tags(template, "{%", "%}")
        .chain(tags(template, "{{", "}}"))
        .map(|tag| &template[tag])
        .filter(|tag| seen.insert(*tag))
    {
        for Use {
            path,
            before,
            after,
        } in uses(tag)
        {
            let mut steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
            let root = steps.next().unwrap_or_default();
            let follows = |word: &str| {
                before
                    .strip_suffix(word)
                    .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
            };
            let is_argument =
                after.starts_with('(') || (after.starts_with('=') && !after.starts_with("=="));
            let is_component = before.ends_with("</")
                || (before.ends_with('<') && (tag.contains("/>") || tag.starts_with("{% <")));
            let is_no_value = is_component || before.ends_with(['|', '.']);
            if is_argument
                || is_no_value
                || [
                    "is",
                    "is not",
                    "block",
                    "endblock",
                    "endcomponent",
                    "filter",
                ]
                .into_iter()
                .any(follows)
                || KEYWORDS.contains(&root)
                || EXTRAS.contains(&root)
            {
                continue;
            }
            let mut refuse = |name: &str, problem: String, options: &[&str]| {
                if !errors.is_full() {
                    errors.push(
                        author
                            .place
                            .find(tag)
                            .find(path)
                            .find(name)
                            .error(problem, names::suggest(options, name)),
                    );
                }
            };
            if bound.contains(root) {
                let options: Vec<&str> = any_field.iter().copied().collect();
                // It may be anything, so only a near miss of a known field is refused.
                let mut unknown = steps.filter(|step| {
                    !any_field.contains(step)
                        && !bound.contains(*step)
                        && !EXTRAS.contains(step)
                        && names::closest(&options, step).is_some()
                });
                unknown.next().into_iter().for_each(|step| {
                    refuse(step, format!("no value has a field `{step}`"), &options)
                });
            } else if known.contains(&root) {
                let mut schema = resolve(if root == "task" {
                    &SCHEMA["properties"]["tasks"]["items"]
                } else {
                    &SCHEMA["properties"][root]
                });
                for step in steps {
                    let next = if step.starts_with(|c: char| c.is_ascii_digit()) {
                        &schema["items"]
                    } else {
                        &schema["properties"][step]
                    };
                    if next.is_null() && !fields(schema).is_empty() {
                        refuse(
                            step,
                            format!("`{path}` does not exist: there is no `{step}` here"),
                            &fields(schema),
                        );
                    }
                    schema = resolve(next);
                }
            } else {
                refuse(root, format!("there is no value `{root}`"), &known);
            }
        }
    }
}

/// The names that a template gives values of its own: in loops, assignments, components and maps.
pub fn bound_names(template: &str) -> impl Iterator<Item = String> {
    let in_tag = |tag: std::ops::Range<usize>| {
        let (tag, mut names) = (&template[tag], Vec::new());
        let (found, mut in_loop) = (uses(tag), false);
        let keyword = found.first().map_or("", |first| first.path);
        for (at, found) in found.iter().enumerate() {
            in_loop = (in_loop || found.path == "for") && found.path != "in";
            if in_loop || keyword == "component" || (at == 1 && keyword.starts_with("set")) {
                names.push(found.path.to_owned());
            }
        }
        names
            .into_iter()
            .chain(tag.split(['"', '\'']).skip(1).step_by(2).map(str::to_owned))
    };
    tags(template, "{%", "%}")
        .chain(tags(template, "{{", "}}"))
        .flat_map(in_tag)
}
