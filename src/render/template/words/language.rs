//! Which catalogues make up a language: `words.es.yaml` and its like, built in or the author's.

use std::collections::BTreeSet;

use serde_yaml::Mapping;

use super::message::{self, Entry};
use super::{ENGLISH_TEXT, FILE, LANGUAGE, Words};
use crate::diagnostic::{Result, Source, Spanned};
use crate::names;

const ENGLISH_TAG: &str = "en";
/// The languages that are built in besides English. Only the one in use is parsed.
const TRANSLATIONS: [(&str, &str); 1] =
    [("es", include_str!("../../../../templates/words.es.yaml"))];

/// The files of a templates folder, by name.
type Files = [(String, Spanned)];

impl Words {
    /// The words of a lab in `language`, with the changes that the author's files make.
    pub fn new(language: Option<&Spanned>, files: &Files) -> Result<Self> {
        let Some(language) = language else {
            return Self::over_english(general_entries(files, ENGLISH_TAG)?);
        };

        let tag = &language.text;
        let mut entries = translation(tag, files)?;
        if entries.is_empty() && !covers(ENGLISH_TAG, tag) {
            let problem = format!("there are no words for the language `{tag}`");
            return Err(language.place.error(problem, choices(files)).into());
        }

        entries.push(message::naming(language));
        Self::over_english(entries)
    }
}

/// The English entries that a language has no words for, as YAML to translate.
pub fn lacking(tag: &str, files: &Files) -> Result<String> {
    let entries = translation(tag, files)?;
    let translated: BTreeSet<String> = entries.iter().map(|it| it.key.text.clone()).collect();
    // A mistake in them is reported as a build would report it.
    Words::over_english(entries)?;

    let mut english: Mapping = serde_yaml::from_str(ENGLISH_TEXT).expect("it is sound");
    let is_lacking = |key: &str| key != LANGUAGE && !translated.contains(key);
    english.retain(|key, _| key.as_str().is_some_and(is_lacking));

    if english.is_empty() || covers(ENGLISH_TAG, tag) {
        return Ok(String::new());
    }
    Ok(serde_yaml::to_string(&english).expect("it was read from YAML"))
}

/// A language's entries, each after those that it replaces.
fn translation(tag: &str, files: &Files) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (built_in, text) in TRANSLATIONS {
        if covers(built_in, tag) {
            let source = Source::new(&format!("words.{built_in}.yaml"), text.into());
            entries.extend(message::read(&source, tag)?);
        }
    }

    // `words.yaml` is for a lab in any language that it has, unless it names its own.
    let changes = general_entries(files, tag)?;
    let named = changes.iter().find(|entry| entry.key.text == LANGUAGE);
    let mut authored: Vec<(&str, &Source)> = authored_languages(files).collect();
    authored.retain(|(language, _)| covers(language, tag));
    let is_known = covers(ENGLISH_TAG, tag) || !entries.is_empty() || !authored.is_empty();
    if named.map_or(is_known, |entry| covers(entry.message.text(), tag)) {
        entries.extend(changes);
    }

    authored.sort_by_key(|(language, _)| language.len());
    for (_, source) in authored {
        entries.extend(message::read(source, tag)?);
    }
    Ok(entries)
}

/// The entries of the author's `words.yaml`.
fn general_entries(files: &Files, tag: &str) -> Result<Vec<Entry>> {
    match files.iter().find(|(name, _)| name == FILE) {
        Some((_, file)) => Ok(message::read(&file.place.source, tag)?),
        None => Ok(Vec::new()),
    }
}

fn authored_languages(files: &Files) -> impl Iterator<Item = (&str, &Source)> {
    files
        .iter()
        .filter_map(|(name, file)| Some((language_of(name)?, &file.place.source)))
}

/// The `de` of `words.de.yaml`.
fn language_of(name: &str) -> Option<&str> {
    name.strip_prefix("words.")?.strip_suffix(".yaml")
}

/// `es` covers itself and `es-MX`, in any letter case.
fn covers(language: &str, tag: &str) -> bool {
    let normalised = |tag: &str| tag.to_lowercase().replace('_', "-") + "-";
    normalised(tag).starts_with(&normalised(language))
}

/// The remedy for a language that has no words.
fn choices(files: &Files) -> String {
    let mut known = BTreeSet::from([ENGLISH_TAG]);
    known.extend(TRANSLATIONS.map(|(language, _)| language));
    known.extend(authored_languages(files).map(|(language, _)| language));

    format!(
        "use one of {}; or add a language to your `templates` folder, in a file such as \
         `words.de.yaml`, for which `knnlab templates --lacking de` prints what to translate",
        names::list(&Vec::from_iter(known))
    )
}
