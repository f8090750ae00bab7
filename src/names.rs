//! Comparing names as people type them.

use unicode_normalization::UnicodeNormalization;

/// The share of its characters that a typo leaves as they were.
const TYPO_LIKENESS: f64 = 0.6;
/// Comparing takes quadratic time, and a typo shows within this many characters.
const COMPARED_CHARS: usize = 100;
/// Names that a message lists.
const LISTED_NAMES: usize = 25;

/// A text with its accents in one form and single spaces between its words.
pub fn tidy(text: &str) -> String {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

/// A tidy text in lower case and Unicode NFKC, so that two spellings of one name are equal.
pub fn fold(text: &str) -> String {
    tidy(text).nfkc().flat_map(char::to_lowercase).collect()
}

/// Only the letters and digits, so that `Sepal length` matches `sepal_length`.
pub fn letters(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

/// The folded runs of letters and digits.
pub fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Finds a name exactly, or else the only one that is spelt like it.
pub fn position(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let exact = names.iter().position(|name| name.as_ref() == wanted);
    exact
        .or_else(|| position_in_form(names, wanted, tidy))
        .or_else(|| position_in_form(names, wanted, fold))
}

fn position_in_form(
    names: &[impl AsRef<str>],
    wanted: &str,
    form: fn(&str) -> String,
) -> Option<usize> {
    let wanted = form(wanted);
    if wanted.is_empty() {
        return None;
    }
    only_position(names, |name| form(name.as_ref()) == wanted)
}

/// The index of the item that passes the test, if just one does.
pub fn only_position<T>(items: &[T], test: impl Fn(&T) -> bool) -> Option<usize> {
    let mut found = (0..items.len()).filter(|&at| test(&items[at]));
    found.next().filter(|_| found.next().is_none())
}

/// Like [`position`], and blind to punctuation as well, which in a value (`<=50K`) has meaning.
pub fn column(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    position(names, wanted).or_else(|| {
        let bare: Vec<String> = names.iter().map(|name| letters(name.as_ref())).collect();
        position(&bare, &letters(wanted))
    })
}

/// The name that `typed` is probably a typo for. Among equals, the first.
pub fn closest<'a>(names: &'a [impl AsRef<str>], typed: &str) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(COMPARED_CHARS).collect();

    let mut closest = None;
    let mut best = TYPO_LIKENESS;
    for name in names.iter().rev() {
        let likeness = likeness(&fold(name.as_ref()), &typed);
        if likeness >= best {
            closest = Some(name.as_ref());
            best = likeness;
        }
    }
    closest
}

/// From 0 for nothing in common to 1 for the same.
fn likeness(name: &str, typed: &str) -> f64 {
    // One stray character after a name as short as `k` would be a large share of it.
    let is_short = name.chars().count() < 3;
    let extra = typed.strip_prefix(name).map(|rest| rest.chars().count());
    if is_short && extra == Some(1) {
        return TYPO_LIKENESS;
    }
    strsim::normalized_damerau_levenshtein(name, typed)
}

/// The remedy for an unknown name.
pub fn suggest(names: &[impl AsRef<str>], typed: &str) -> String {
    match closest(names, typed) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of {}", list(names)),
    }
}

pub fn list(names: &[impl AsRef<str>]) -> String {
    let shown = names.iter().take(LISTED_NAMES);
    let mut quoted: Vec<String> = shown.map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > LISTED_NAMES {
        quoted.push("…".into());
    }
    quoted.join(", ")
}

/// "1 row", "2 rows": for messages, whose nouns all take a plain s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whether Windows reserves a file name, as it does `aux` and `com1.csv`.
pub fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// A choice as an experiment spells it.
pub fn keyword(choice: impl serde::Serialize) -> String {
    let value = serde_json::to_value(choice).expect("a choice is a word");
    value.as_str().unwrap_or_default().to_owned()
}
