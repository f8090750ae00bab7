//! Checking the YAML tree against the schema, so that all unknown keys and wrong shapes are found at
//! once. serde_yaml then fills the types of [`file`] from what fits.

use std::collections::HashSet;
use std::fmt::Display;
use std::rc::Rc;

use serde_json::Value as Schema;
use serde_yaml::{Mapping, Value};

use super::file::{self, File};
use crate::diagnostic::{Error, Result, Source, Spanned};
use crate::names;
use crate::yaml::{self, Content, Node};

/// The keys whose values are text for readers.
const PROSE_KEYS: [&str; 6] = [
    "title",
    "course",
    "prompt",
    "solution",
    "description",
    "text",
];
const FILL_IN: &str = "fill it in, or remove it";

pub struct Checked {
    /// Without whatever did not fit.
    pub file: File,
    /// What the file's leaves stand for.
    pub scalars: Vec<Spanned>,
    pub top_level_keys: Vec<Spanned>,
    pub errors: Error,
}

pub fn read(source: &Source) -> Result<Checked> {
    let tree = yaml::parse(source)?;
    let schema = file::schema();
    let mut checker = Checker {
        source,
        root: &schema,
        scalars: Vec::new(),
        errors: Error::default(),
    };

    match checker.check(&tree, &schema, "the experiment") {
        Some(value) => Ok(Checked {
            file: serde_yaml::from_value(value).expect("what fits the schema fits its types"),
            scalars: checker.scalars,
            top_level_keys: top_level_keys(source, &tree),
            errors: checker.errors,
        }),
        None => Err(checker.errors),
    }
}

fn top_level_keys(source: &Source, tree: &Node) -> Vec<Spanned> {
    let Content::Map(entries) = &tree.content else {
        return Vec::new();
    };
    let keys = entries.iter().step_by(2);
    keys.filter_map(|key| match &key.content {
        Content::Scalar { text, .. } => Some(Spanned {
            text: text.clone(),
            place: source.at(key.span.clone()),
        }),
        _ => None,
    })
    .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Scalar,
    List,
    Map,
}

impl Shape {
    fn of_node(node: &Node) -> Self {
        match node.content {
            Content::Scalar { .. } => Self::Scalar,
            Content::List(_) => Self::List,
            Content::Map(_) => Self::Map,
        }
    }

    fn of_schema(schema: &Schema) -> Self {
        match type_name(schema) {
            Some("array") => Self::List,
            Some("object") => Self::Map,
            _ => Self::Scalar,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Scalar => "a single value",
            Self::List => "a list",
            Self::Map => "keys with values",
        }
    }
}

/// An optional key's type is a list that ends with null.
fn type_name(schema: &Schema) -> Option<&str> {
    schema["type"].as_str().or(schema["type"][0].as_str())
}

/// The forms that a schema allows, other than null.
fn alternatives(schema: &Schema) -> Vec<&Schema> {
    match schema["anyOf"].as_array().or(schema["allOf"].as_array()) {
        Some(options) => options.iter().flat_map(alternatives).collect(),
        None if type_name(schema) == Some("null") => Vec::new(),
        None => vec![schema],
    }
}

fn keys(schema: &Schema) -> Vec<&str> {
    alternatives(schema)
        .into_iter()
        .filter_map(|form| form["properties"].as_object())
        .flat_map(|properties| properties.keys().map(String::as_str))
        .collect()
}

/// The schema of the values of a map whose keys the author chooses, such as `sections`.
fn values_under_any_key(schema: &Schema) -> Option<&Schema> {
    Some(&schema["additionalProperties"]).filter(|values| values.is_object())
}

struct Checker<'a> {
    source: &'a Source,
    root: &'a Schema,
    scalars: Vec<Spanned>,
    errors: Error,
}

impl Checker<'_> {
    fn refuse(
        &mut self,
        node: &Node,
        problem: impl Display,
        remedy: impl Display,
    ) -> Option<Value> {
        if !self.errors.is_full() {
            let place = self.source.at(node.span.clone());
            self.errors.push(place.error(problem, remedy));
        }
        None
    }

    /// Keeps a scalar, and gives the number that its [`file::Leaf`] holds.
    fn leaf(&mut self, node: &Node, text: &str) -> Value {
        self.scalars.push(Spanned {
            text: text.to_owned(),
            place: self.source.at(node.span.clone()),
        });
        (self.scalars.len() - 1).into()
    }

    /// `name` is what messages call the node.
    fn check(&mut self, node: &Node, schema: &Schema, name: &str) -> Option<Value> {
        // Where `[a]` and `[[a]]` both fit, the later form takes both.
        let form = alternatives(schema)
            .into_iter()
            .rfind(|form| Shape::of_schema(form) == Shape::of_node(node));
        let Some(form) = form else {
            return self.refuse_shape(node, schema, name);
        };

        match &node.content {
            Content::Scalar { text, .. } => Some(self.leaf(node, text)),
            Content::List(items) => self.check_list(node, items, form, name),
            Content::Map(entries) => self.check_map(node, entries, form, name),
        }
    }

    fn refuse_shape(&mut self, node: &Node, schema: &Schema, name: &str) -> Option<Value> {
        let mut allowed: Vec<Shape> = alternatives(schema)
            .into_iter()
            .map(Shape::of_schema)
            .collect();
        allowed.dedup();
        let wanted: Vec<&str> = allowed.iter().map(|shape| shape.name()).collect();
        let found = Shape::of_node(node).name();
        let problem = format!("{name} should be {}, not {found}", wanted.join(" or "));

        let remedy = match allowed[0] {
            Shape::Scalar => {
                "write one value; put quotes round text that starts with a bracket or holds `: `"
                    .into()
            }
            Shape::List => "write it as `[a, b]`, or with one `- ` line for each item".into(),
            Shape::Map if keys(schema).is_empty() => "write `name: value` lines under it".into(),
            Shape::Map => format!(
                "write `key: value` lines under it, with the keys {}",
                names::list(&keys(schema))
            ),
        };
        self.refuse(node, problem, remedy)
    }

    fn check_list(
        &mut self,
        node: &Node,
        items: &[Rc<Node>],
        schema: &Schema,
        name: &str,
    ) -> Option<Value> {
        if items.is_empty() && schema["minItems"] != 0 {
            return self.refuse(node, format!("{name} is empty"), FILL_IN);
        }

        let name = format!("an item of {name}");
        let checked = items
            .iter()
            .filter_map(|item| self.check(item, &schema["items"], &name));
        Some(checked.collect())
    }

    fn check_map(
        &mut self,
        node: &Node,
        entries: &[Rc<Node>],
        schema: &Schema,
        name: &str,
    ) -> Option<Value> {
        let takes_any_key = values_under_any_key(schema).is_some();
        if entries.is_empty() && takes_any_key {
            return self.refuse(node, format!("{name} is empty"), FILL_IN);
        }

        let known = keys(schema);
        let mut map = Mapping::new();
        let mut seen = HashSet::new();
        for [key_node, value_node] in entries.as_chunks().0 {
            let Content::Scalar { text: typed, .. } = &key_node.content else {
                self.refuse(
                    key_node,
                    "a key must be a name",
                    "put quotes round text that starts with `{` or `[`",
                );
                continue;
            };

            // `K` and `Test points` mean `k` and `test_points`.
            let key = names::column(&known, typed).map_or(typed.as_str(), |at| known[at]);
            if !seen.insert(key) {
                self.refuse(
                    key_node,
                    format!("`{key}` is given twice"),
                    "keep one of them",
                );
            } else if let Some(value) = self.check_entry(key, key_node, value_node, schema, name) {
                let key = if takes_any_key {
                    self.leaf(key_node, key)
                } else {
                    key.into()
                };
                map.insert(key, value);
            }
        }

        let required = schema["required"].as_array().into_iter().flatten();
        let missing = required
            .filter_map(Schema::as_str)
            .find(|key| !map.contains_key(key));
        if let Some(key) = missing {
            let help = schema["properties"][key]["description"]
                .as_str()
                .unwrap_or_default();
            return self.refuse(
                node,
                format!("{name} has no `{key}`"),
                format!("add `{key}`. {help}"),
            );
        }
        Some(map.into())
    }

    fn check_entry(
        &mut self,
        key: &str,
        key_node: &Node,
        value: &Node,
        map_schema: &Schema,
        map_name: &str,
    ) -> Option<Value> {
        let under_any_key = values_under_any_key(map_schema);
        let Some(schema) = under_any_key.or(map_schema["properties"].get(key)) else {
            let remedy = self.remedy_for_unknown(key, &keys(map_schema));
            return self.refuse(
                key_node,
                format!("unknown key `{key}` in {map_name}"),
                remedy,
            );
        };

        let is_null = matches!(value.content, Content::Scalar { is_null: true, .. });
        if is_null && under_any_key.is_some() {
            self.refuse(key_node, format!("`{key}` has no value"), FILL_IN)
        } else if PROSE_KEYS.contains(&key) && self.is_cut_at_a_number(value) {
            self.refuse(
                value,
                "YAML takes the `#` after this text for the start of a comment",
                "put the text in single quotes or, if it is a comment, a space after the `#`",
            )
        } else if is_null {
            None
        } else {
            self.check(value, schema, &format!("`{key}`"))
        }
    }

    /// Whether YAML takes the end of a text for a comment, as in `title: Lab #3`.
    fn is_cut_at_a_number(&self, node: &Node) -> bool {
        let (before, after) = self.source.text.split_at(node.span.end);
        let is_quoted = before.ends_with(['"', '\'']);
        let comment = after.strip_prefix(" #").unwrap_or_default();
        !is_quoted && comment.starts_with(|c: char| c.is_ascii_digit())
    }

    fn remedy_for_unknown(&self, key: &str, known: &[&str]) -> String {
        if key == "<<" {
            return "merge keys are not supported: write the keys out; a task inherits those of the top level".into();
        }

        let top_level = keys(self.root);
        let parent = top_level
            .iter()
            .find(|parent| keys(&self.root["properties"][parent]).contains(&key));
        match (names::closest(known, key), parent) {
            (None, _) if top_level.contains(&key) => {
                format!("`{key}` belongs at the top level; check its indentation")
            }
            (None, Some(parent)) => {
                format!("`{key}` belongs under `{parent}`; check its indentation")
            }
            _ => names::suggest(known, key),
        }
    }
}
