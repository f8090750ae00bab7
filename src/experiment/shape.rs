//! Fitting the outline to the schema, so that all unknown keys and wrong shapes are found at once.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value as Schema;
use serde_yaml::{Mapping, Value};

use super::file::{self, File};
use super::outline::{self, Content, Node};
use crate::diagnostic::{Error, Result, Source, Spanned};
use crate::names;

/// The keys whose values are text for readers.
const WORDED: [&str; 6] = [
    "title",
    "course",
    "prompt",
    "solution",
    "description",
    "text",
];

/// The file without whatever did not fit, the scalars that its leaves stand for, and the mistakes.
pub fn read(source: &Source) -> Result<(File, Vec<Spanned>, Error)> {
    let (root, schema) = (outline::parse(source)?, file::schema());
    let mut fitter = Fitter {
        source,
        root: &schema,
        scalars: Vec::new(),
        errors: Error::default(),
    };
    match fitter.fit(&root, &schema, "the experiment") {
        Some(value) => Ok((
            serde_yaml::from_value(value).expect("what fits the schema fits its types"),
            fitter.scalars,
            fitter.errors,
        )),
        None => Err(fitter.errors),
    }
}

struct Fitter<'a> {
    source: &'a Source,
    root: &'a Schema,
    scalars: Vec<Spanned>,
    errors: Error,
}

/// The alternatives that a schema allows, each with the kind of node that it takes.
fn forms(schema: &Schema) -> Vec<(&'static str, &Schema)> {
    if let Some(options) = ["anyOf", "allOf"]
        .iter()
        .find_map(|key| schema[key].as_array())
    {
        return options.iter().flat_map(forms).collect();
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("null") => Vec::new(),
        Some("array") => vec![("a list", schema)],
        Some("object") => vec![("keys with values", schema)],
        _ => vec![("a single value", schema)],
    }
}

fn keys(schema: &Schema) -> Vec<&String> {
    forms(schema)
        .into_iter()
        .filter_map(|(_, form)| form["properties"].as_object())
        .flat_map(|known| known.keys())
        .collect()
}

impl Fitter<'_> {
    fn refuse(
        &mut self,
        node: &Node,
        problem: String,
        remedy: impl std::fmt::Display,
    ) -> Option<Value> {
        if !self.errors.is_full() {
            self.errors
                .push(self.source.at(node.span.clone()).error(problem, remedy));
        }
        None
    }

    fn leaf(&mut self, node: &Node, text: &str) -> Value {
        self.scalars.push(Spanned {
            text: text.to_owned(),
            place: self.source.at(node.span.clone()),
        });
        (self.scalars.len() - 1).into()
    }

    fn fit(&mut self, node: &Node, schema: &Schema, name: &str) -> Option<Value> {
        let found = match node.content {
            Content::Scalar { .. } => "a single value",
            Content::List(_) => "a list",
            Content::Map(_) => "keys with values",
        };
        let forms = forms(schema);
        let Some(&(_, form)) = forms.iter().find(|(kind, _)| *kind == found) else {
            let mut kinds: Vec<&str> = forms.iter().map(|(kind, _)| *kind).collect();
            kinds.dedup();
            let remedy = match (found, kinds[0]) {
                (_, "a list") => "write it as `[a, b]`, or with one `- ` line for each item".into(),
                (_, "keys with values") if keys(schema).is_empty() => "write `name: value` lines under it".into(),
                (_, "keys with values") => {
                    format!("write `key: value` lines under it, with the keys {}", names::list(&keys(schema)))
                }
                _ => "write one value; put quotes round text that starts with a bracket or holds `: `".into(),
            };
            return self.refuse(
                node,
                format!("{name} should be {}, not {found}", kinds.join(" or ")),
                remedy,
            );
        };
        match &node.content {
            Content::Scalar { text, .. } => Some(self.leaf(node, text)),
            Content::List(items)
                if items.is_empty() && !["`tasks`", "`test_points`"].contains(&name) =>
            {
                self.refuse(node, format!("{name} is empty"), "fill it in, or remove it")
            }
            Content::List(items) => {
                // Where `[a]` and `[[a]]` both fit, the later form takes both.
                let form = forms
                    .iter()
                    .rfind(|(kind, _)| *kind == found)
                    .map_or(form, |(_, form)| form);
                let name = format!("an item of {name}");
                Some(
                    items
                        .iter()
                        .filter_map(|item| self.fit(item, &form["items"], &name))
                        .collect(),
                )
            }
            Content::Map(entries) => self.fit_map(node, entries, form, name),
        }
    }

    fn fit_map(
        &mut self,
        node: &Node,
        entries: &[Rc<Node>],
        schema: &Schema,
        name: &str,
    ) -> Option<Value> {
        let (mut map, mut seen) = (Mapping::new(), HashSet::new());
        let open = Some(&schema["additionalProperties"]).filter(|values| values.is_object());
        for [key_node, value] in entries.as_chunks().0 {
            let Content::Scalar { text: key, .. } = &key_node.content else {
                self.refuse(
                    key_node,
                    "a key must be a name".into(),
                    "put quotes round text that starts with `{` or `[`",
                );
                continue;
            };
            // `K` and `Test points` mean `k` and `test_points`.
            let known = keys(schema);
            let key = names::column(&known, key).map_or(key, |at| known[at]);
            let is_null = matches!(value.content, Content::Scalar { is_null: true, .. });
            let fitted = match open.or(schema["properties"].get(key)) {
                _ if !seen.insert(key) => self.refuse(key_node, format!("`{key}` is given twice"), "keep one of them"),
                None => self.refuse(key_node, format!("unknown key `{key}` in {name}"), self.remedy_for(key, &known)),
                Some(_) if is_null && open.is_some() => {
                    self.refuse(key_node, format!("`{key}` has no value"), "fill it in, or remove it")
                }
                Some(_) if WORDED.contains(&key.as_str()) && self.is_cut_at_a_number(value) => self.refuse(
                    value,
                    "YAML takes the `#` after this text for the start of a comment".into(),
                    "put the text in single quotes or, if it is a comment, a space after the `#`",
                ),
                Some(_) if is_null => None,
                Some(schema) => self.fit(value, schema, &format!("`{key}`")),
            };
            if let Some(value) = fitted {
                map.insert(
                    if open.is_some() {
                        self.leaf(key_node, key)
                    } else {
                        key.as_str().into()
                    },
                    value,
                );
            }
        }
        let mut required = schema["required"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Schema::as_str);
        match required.find(|key| !map.contains_key(key)) {
            Some(key) => self.refuse(
                node,
                format!("{name} has no `{key}`"),
                format!(
                    "add `{key}`. {}",
                    schema["properties"][key]["description"]
                        .as_str()
                        .unwrap_or_default()
                ),
            ),
            None if entries.is_empty() && open.is_some() => {
                self.refuse(node, format!("{name} is empty"), "fill it in, or remove it")
            }
            None => Some(map.into()),
        }
    }

    /// As in `title: Lab #3`.
    fn is_cut_at_a_number(&self, node: &Node) -> bool {
        let (before, after) = self.source.text.split_at(node.span.end);
        !before.ends_with(['"', '\''])
            && after
                .strip_prefix(" #")
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn remedy_for(&self, key: &str, known: &[&String]) -> String {
        let has_it = |schema: &Schema| keys(schema).iter().any(|known| *known == key);
        let parent = self.root["properties"]
            .as_object()
            .and_then(|top| top.iter().find(|(_, schema)| has_it(schema)));
        match (names::closest(known, key), parent) {
            _ if key == "<<" => {
                "merge keys are not supported: write the keys out; a task inherits those of the top level".into()
            }
            (None, _) if has_it(self.root) => format!("`{key}` belongs at the top level; check its indentation"),
            (None, Some((parent, _))) => format!("`{key}` belongs under `{parent}`; check its indentation"),
            _ => names::suggest(known, key),
        }
    }
}
