//! One entry of a catalogue: a text with `{placeholders}`, in each of its plural forms.

use std::ops::Range;
use std::rc::Rc;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use super::LANGUAGE;
use crate::diagnostic::{Diagnostic, Place, Source, Spanned};
use crate::names;
use crate::yaml::{self, Content, Node};

/// The placeholder that chooses among plural forms.
pub const COUNT: &str = "count";
/// CLDR's plural categories. A form may also be named by the one number that it is for.
const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Clone)]
pub struct Message {
    /// The text for any count that has no form of its own.
    other: Pattern,
    forms: Vec<Form>,
    /// The plural rules of its own catalogue, so that an untranslated message keeps English plurals.
    rules: PluralRules,
}

#[derive(Clone)]
struct Form {
    name: String,
    pattern: Pattern,
}

#[derive(Clone)]
struct Pattern {
    text: String,
    /// Where the placeholders' names stand, without their braces.
    names: Vec<Range<usize>>,
}

/// A message as it stands in a file.
pub struct Entry {
    pub key: Spanned,
    pub message: Message,
    pub place: Place,
}

impl Message {
    pub fn text(&self) -> &str {
        &self.other.text
    }

    pub fn has_forms(&self) -> bool {
        !self.forms.is_empty()
    }

    /// The names of the values that it needs.
    pub fn placeholders(&self) -> Vec<&str> {
        let patterns = self.forms.iter().map(|form| &form.pattern);
        let mut names: Vec<&str> = patterns
            .chain([&self.other])
            .flat_map(Pattern::placeholders)
            .collect();
        names.extend(self.has_forms().then_some(COUNT));

        names.sort_unstable();
        names.dedup();
        names
    }

    /// The text, with what `value` gives for each placeholder.
    pub fn fill<E>(&self, mut value: impl FnMut(&str) -> Result<String, E>) -> Result<String, E> {
        let pattern = if self.has_forms() {
            self.form(&value(COUNT)?)
        } else {
            &self.other
        };

        let mut filled = String::with_capacity(2 * pattern.text.len());
        let mut copied = 0;
        for name in &pattern.names {
            filled += &pattern.text[copied..name.start - 1];
            filled += &value(&pattern.text[name.clone()])?;
            copied = name.end + 1;
        }
        Ok(filled + &pattern.text[copied..])
    }

    fn form(&self, count: &str) -> &Pattern {
        let category = match self.rules.select(count) {
            Ok(PluralCategory::ZERO) => "zero",
            Ok(PluralCategory::ONE) => "one",
            Ok(PluralCategory::TWO) => "two",
            Ok(PluralCategory::FEW) => "few",
            Ok(PluralCategory::MANY) => "many",
            Ok(PluralCategory::OTHER) | Err(_) => "other",
        };

        [count, category]
            .iter()
            .find_map(|name| self.forms.iter().find(|form| form.name == *name))
            .map_or(&self.other, |form| &form.pattern)
    }
}

impl Pattern {
    /// Only a bare name in braces is a placeholder, so that most LaTeX needs no escaping.
    fn new(text: &str) -> Self {
        let text = names::tidy(text);

        let mut names = Vec::new();
        for (brace, _) in text.match_indices('{') {
            let start = brace + 1;
            let after = text[start..].trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
            let end = text.len() - after.len();
            if end > start && after.starts_with('}') {
                names.push(start..end);
            }
        }
        Self { text, names }
    }

    fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &self.text[name.clone()])
    }
}

/// A catalogue's entries. They are in `language`, unless the catalogue names its own.
pub fn read(source: &Source, language: &str) -> Result<Vec<Entry>, Diagnostic> {
    let root = yaml::parse(source)?;
    let pairs = pairs(source, &root)?;

    let rules = match pairs.iter().find(|(key, _)| key.text == LANGUAGE) {
        Some((_, node)) => plural_rules(&scalar(source, node)?.text),
        None => plural_rules(language),
    };

    let mut entries = Vec::with_capacity(pairs.len());
    for (key, node) in pairs {
        entries.push(Entry {
            message: message(source, &key, node, rules.clone())?,
            place: source.at(node.span.clone()),
            key,
        });
    }
    Ok(entries)
}

/// The entry that names a language.
pub fn naming(language: &Spanned) -> Entry {
    Entry {
        key: Spanned {
            text: LANGUAGE.to_owned(),
            place: language.place.clone(),
        },
        message: Message {
            other: Pattern::new(&language.text.replace('_', "-")),
            forms: Vec::new(),
            rules: plural_rules(&language.text),
        },
        place: language.place.clone(),
    }
}

/// A language that CLDR does not know counts as English does.
fn plural_rules(tag: &str) -> PluralRules {
    let rules_of = |tag: &str| {
        let language: LanguageIdentifier = tag.parse().ok()?;
        PluralRules::create(language, PluralRuleType::CARDINAL).ok()
    };
    let without_region = tag.split(['-', '_']).next().unwrap_or(tag);

    [tag, without_region, "en"]
        .into_iter()
        .find_map(rules_of)
        .expect("CLDR knows English")
}

fn message(
    source: &Source,
    key: &Spanned,
    node: &Node,
    rules: PluralRules,
) -> Result<Message, Diagnostic> {
    // YAML takes a text that starts with a placeholder for a map.
    let is_placeholder = |pairs: &[Rc<Node>]| matches!(pairs, [_, value] if matches!(value.content, Content::Scalar { is_null: true, .. }));
    if !matches!(&node.content, Content::Map(pairs) if !is_placeholder(pairs)) {
        return Ok(Message {
            other: Pattern::new(&scalar(source, node)?.text),
            forms: Vec::new(),
            rules,
        });
    }

    let mut forms = Vec::new();
    for (name, text) in pairs(source, node)? {
        if !CATEGORIES.contains(&name.text.as_str()) && name.text.parse::<usize>().is_err() {
            let problem = format!("`{}` is not a plural form", name.text);
            let remedy = names::suggest(&CATEGORIES, &name.text);
            return Err(name.place.error(problem, remedy));
        }
        forms.push(Form {
            name: name.text,
            pattern: Pattern::new(&scalar(source, text)?.text),
        });
    }

    let Some(other) = forms.iter().find(|form| form.name == "other") else {
        let problem = format!("`{}` lacks the form `other`", key.text);
        let remedy = "add it: it serves for any count that has no form of its own";
        return Err(key.place.error(problem, remedy));
    };
    Ok(Message {
        other: other.pattern.clone(),
        forms,
        rules,
    })
}

fn pairs<'a>(source: &Source, node: &'a Node) -> Result<Vec<(Spanned, &'a Node)>, Diagnostic> {
    let Content::Map(children) = &node.content else {
        return Err(not_a_text(source, node));
    };

    let (pairs, _) = children.as_chunks();
    pairs
        .iter()
        .map(|[key, value]| Ok((scalar(source, key)?, &**value)))
        .collect()
}

fn scalar(source: &Source, node: &Node) -> Result<Spanned, Diagnostic> {
    let Content::Scalar { text, .. } = &node.content else {
        return Err(not_a_text(source, node));
    };

    Ok(Spanned {
        text: text.clone(),
        place: source.at(node.span.clone()),
    })
}

fn not_a_text(source: &Source, node: &Node) -> Diagnostic {
    source.at(node.span.clone()).error(
        "this is not a `key: text` line",
        "write one key and its text on each line, with single quotes round a text that starts with a symbol",
    )
}
