//! The catalogue of everything that a lab says: `words.yaml`.
//!
//! Catalogues are laid over one another key by key. The English one comes first, and so settles
//! which keys there are and which placeholders each may use.

mod filters;
mod language;
mod message;
mod python;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt::Display;
use std::sync::LazyLock;

use foldhash::HashMap;

pub use self::filters::register;
pub use self::language::lacking;
use self::message::{Entry, Message};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::names;

const FILE: &str = "words.yaml";
const ENGLISH_TEXT: &str = include_str!("../../../../templates/words.yaml");
/// The entry that names a catalogue's language.
const LANGUAGE: &str = "language";

static ENGLISH: LazyLock<Words> = LazyLock::new(|| {
    let entries = message::read(&Source::new(FILE, ENGLISH_TEXT.into()), "en");

    let entries = entries.expect("the built-in catalogue is sound");
    let messages = entries
        .into_iter()
        .map(|entry| (entry.key.text, entry.message));
    Words(messages.collect())
});

#[derive(Clone, Default)]
pub struct Words(HashMap<String, Message>);

impl Words {
    /// Starts to read the English catalogue on another thread, for a caller that will soon need it.
    pub fn prepare() {
        rayon::spawn(|| _ = LazyLock::force(&ENGLISH));
    }

    /// English, with each entry in turn laid over it.
    fn over_english(entries: Vec<Entry>) -> Result<Self> {
        let mut words = ENGLISH.clone();
        let mut errors = Error::default();

        for entry in entries {
            if errors.keep(check(&entry)).is_some() {
                words.0.insert(entry.key.text, entry.message);
            }
        }
        errors.into_result(words)
    }

    /// The catalogue of a regression lab, in which `KEY_regression` stands in for `KEY`.
    pub fn for_regression(self) -> Self {
        let mut words = self.clone();
        for (key, message) in self.0 {
            if let Some(replaced) = key.strip_suffix("_regression") {
                words.0.insert(replaced.to_owned(), message);
            }
        }
        words
    }

    /// An entry that has no placeholders.
    pub fn get(&self, key: &str) -> &str {
        self.0[key].text()
    }

    /// An entry with its placeholders filled, and nothing escaped. `count` chooses the plural form.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let Ok(text) = self.0[key].fill(|placeholder| {
            let given = values.iter().find(|(name, _)| *name == placeholder);
            let (_, value) = given.expect("every placeholder is given a value");
            Ok::<_, Infallible>(value.to_string())
        });
        text
    }

    /// "a, b and c", "a, b or c", or with `more` items left out, "a, b and 7 more".
    /// A conjunction other than `and` and `or` is printed as it is.
    pub fn list(&self, items: &[String], more: usize, conjunction: &str) -> String {
        // Filling the pattern once for each item would copy a long list again and again.
        let separator = self.say("list_middle", &[("first", &""), ("last", &"")]);

        match items {
            _ if more > 0 => {
                let first = items.join(&separator);
                self.say("list_more", &[("first", &first), ("count", &more)])
            }
            [] | [_] => items.concat(),
            [first @ .., last] => {
                let first = first.join(&separator);
                match conjunction {
                    "and" | "or" => {
                        let key = self.joining(conjunction, last);
                        self.say(&key, &[("first", &first), ("last", last)])
                    }
                    _ => format!("{first} {conjunction} {last}"),
                }
            }
        }
    }

    /// The entry that joins on a list's last item, which can depend on how that begins.
    ///
    /// `list_and_variant_before` lists the beginnings that take the variant, and the last match wins.
    /// A leading `-` makes one an exception, and `$` stands for the item's end.
    fn joining(&self, conjunction: &str, last: &str) -> String {
        let usual = format!("list_{conjunction}");
        let last = last.trim_matches(|c: char| !c.is_alphanumeric() && !"-−".contains(c));
        let last = last.to_lowercase() + "$";

        let beginnings = self.get(&format!("{usual}_variant_before"));
        let mut beginnings = beginnings.split_whitespace();
        let decisive = beginnings.rfind(|it| last.starts_with(it.trim_start_matches('-')));
        match decisive {
            Some(beginning) if !beginning.starts_with('-') => format!("{usual}_variant"),
            _ => usual,
        }
    }

    /// A built-in section's title.
    pub fn title(&self, section: &str) -> Option<&str> {
        self.0.get(&format!("{section}_title")).map(Message::text)
    }

    pub fn k(&self, k: usize) -> String {
        format!("{} = {k}", self.get("k"))
    }

    /// The entries that have no placeholders, which templates get as `words`.
    fn plain_entries(&self) -> BTreeMap<&str, &str> {
        self.0
            .iter()
            .filter(|(_, message)| message.placeholders().is_empty())
            .map(|(key, message)| (key.as_str(), message.text()))
            .collect()
    }

    /// The remedy for a key that does not exist.
    fn suggest(&self, key: &str) -> String {
        let mut keys: Vec<&str> = self.0.keys().map(String::as_str).collect();
        keys.sort_unstable();

        match names::closest(&keys, key) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("`knnlab templates` writes out the built-in `{FILE}`, with every key"),
        }
    }
}

/// An entry may use only the values that its English original is given.
fn check(entry: &Entry) -> std::result::Result<(), Diagnostic> {
    let key = &entry.key.text;
    let Some(original) = ENGLISH.0.get(key) else {
        let problem = format!("there is no word `{key}`");
        return Err(entry.key.place.error(problem, ENGLISH.suggest(key)));
    };

    let known = original.placeholders();
    if entry.message.has_forms() && !known.contains(&message::COUNT) {
        let problem = format!("`{key}` counts nothing, so it has no plural forms");
        return Err(entry.key.place.error(problem, "give it a single text"));
    }

    let used = entry.message.placeholders();
    let Some(unknown) = used.iter().find(|name| !known.contains(name)) else {
        return Ok(());
    };
    let remedy = if known.is_empty() {
        format!("it takes none; to print the braces, write `{{{unknown} }}`")
    } else {
        names::suggest(&known, unknown)
    };
    let placeholder = format!("{{{unknown}}}");
    let problem = format!("`{key}` has no placeholder `{placeholder}`");
    Err(entry.place.find(&placeholder).error(problem, remedy))
}

#[cfg(test)]
mod tests {
    use schemars::{JsonSchema, schema_for};

    use super::*;
    use crate::experiment::Ask;
    use crate::knn::Metric;

    fn keywords<Choice: JsonSchema>() -> Vec<String> {
        let listed = schema_for!(Choice).to_value()["enum"].take();
        serde_json::from_value(listed).unwrap()
    }

    fn assert_has_entries(prefix: &str, keywords: &[String]) {
        for keyword in keywords {
            let key = format!("{prefix}_{keyword}");
            assert!(ENGLISH.0.contains_key(&key), "{FILE} lacks `{key}`");
        }
    }

    #[test]
    fn every_metric_is_offered_and_has_its_sentences() {
        let metrics = keywords::<Metric>();

        assert_eq!(
            Vec::from_iter(Metric::ALL.iter().map(names::keyword)),
            metrics
        );
        for prefix in ["metric", "theory", "code"] {
            assert_has_entries(prefix, &metrics);
        }
    }

    #[test]
    fn every_kind_of_question_has_its_sentence() {
        assert_has_entries("question", &keywords::<Ask>());
    }
}
