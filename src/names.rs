//! Comparing names as people type them.

use unicode_normalization::UnicodeNormalization;

/// A text with its accents in one form and single spaces between its words.
pub fn tidy(text: &str) -> String {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

/// What two spellings of one name have in common.
pub fn fold(text: &str) -> String {
    tidy(text).nfkc().flat_map(char::to_lowercase).collect()
}

/// Only the letters and digits, so that `Sepal length` matches `sepal_length`.
pub fn letters(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

/// Finds a name exactly, or else the only one that is spelt like it.
pub fn position(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let only = |form: fn(&str) -> String| {
        let wanted = Some(form(wanted)).filter(|wanted| !wanted.is_empty())?;
        let mut found = (0..names.len()).filter(|&at| form(names[at].as_ref()) == wanted);
        found.next().filter(|_| found.next().is_none())
    };
    names
        .iter()
        .position(|name| name.as_ref() == wanted)
        .or_else(|| only(tidy))
        .or_else(|| only(fold))
}

/// Like [`position`], and blind to punctuation as well, which in a value (`<=50K`) has meaning.
pub fn column(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    position(names, wanted).or_else(|| {
        position(
            &names
                .iter()
                .map(|name| letters(name.as_ref()))
                .collect::<Vec<_>>(),
            &letters(wanted),
        )
    })
}

/// The name that `typed` is probably a slip for.
pub fn closest<'a>(names: &'a [impl AsRef<str>], typed: &str) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(100).collect();
    // One slip in a name as short as `k` is a large share of it.
    let likeness = |name: &str| match fold(name) {
        name if name.chars().count() < 3
            && typed.chars().count() == name.chars().count() + 1
            && typed.starts_with(&name) =>
        {
            0.6
        }
        name => strsim::normalized_damerau_levenshtein(&name, &typed),
    };
    let scored = names
        .iter()
        .rev()
        .map(|name| (likeness(name.as_ref()), name.as_ref()));
    scored
        .filter(|(score, _)| *score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The remedy for an unknown name.
pub fn suggest(names: &[impl AsRef<str>], typed: &str) -> String {
    match closest(names, typed) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of {}", list(names)),
    }
}

pub fn list(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 25;
    let quoted: Vec<String> = names
        .iter()
        .take(MOST)
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    quoted.join(", ") + if names.len() > MOST { ", …" } else { "" }
}

/// "1 row", "2 rows": for messages, whose nouns all take a plain s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
