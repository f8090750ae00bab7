//! Reading an answer as a teacher does. A *lead-in* such as `the answer is` is skipped, but a
//! *hedge*, which offers a second answer, is not read at all.
//!
//! Nothing here knows the right answer, so no text can be read in two ways to suit it.
//! Each list of words has English and then Spanish, since a student may answer in either.

mod choice;
mod class;
mod number;
mod rows;

pub use self::choice::choice;
pub use self::class::class;
pub use self::number::{
    FEWEST_DIGITS, TypedNumber, digit_worth, number, number_or_share, percentage,
};
pub use self::rows::RowNames;
use crate::names;

/// Words that offer a second answer.
const HEDGES: [&str; 25] = [
    "or",
    "either",
    "maybe",
    "perhaps",
    "possibly",
    "otherwise",
    "else",
    "but",
    "unless",
    "if",
    "also",
    "well",
    "o",
    "ó",
    "quizá",
    "quizás",
    "quiza",
    "quizas",
    "vez",
    "posiblemente",
    "pero",
    "salvo",
    "si",
    "también",
    "tambien",
];
/// Words that may stand before an answer of any kind.
const LEAD_INS: [&str; 17] = [
    "the",
    "answer",
    "ans",
    "it",
    "its",
    "it's",
    "is",
    "so",
    "final",
    "el",
    "la",
    "los",
    "las",
    "respuesta",
    "es",
    "de",
    "del",
];
/// Characters that only separate the words of an answer.
const PUNCTUATION: &str = ".,;:¡!¿?«»&/|=*\"“”‘’`()[]{}#→–—";
const OPENING_BRACKETS: [char; 3] = ['(', '[', '{'];
const CLOSING_BRACKETS: [char; 3] = [')', ']', '}'];

fn is_separator(c: char) -> bool {
    c.is_whitespace() || PUNCTUATION.contains(c)
}

/// A text's words in lower case. A lone `-` is one, since it can be a class.
fn words(text: &str) -> Vec<String> {
    let folded = names::fold(text);
    let mut words = Vec::new();
    for word in folded.split(is_separator) {
        if word == "-" {
            words.push(word.to_owned());
        } else {
            let parts = word.split('-').map(|part| part.trim_matches('\''));
            words.extend(parts.filter(|part| !part.is_empty()).map(str::to_owned));
        }
    }
    words
}

fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

fn is_hedged(text: &str) -> bool {
    has_any(&words(text), &HEDGES)
}

/// What follows a text's first word, if that is among `skipped`, or else its first punctuation mark.
fn skip_one<'a>(text: &'a str, skipped: &[&str]) -> Option<&'a str> {
    let is_punctuation = |c: char| is_separator(c) || "'-".contains(c);
    if let Some(rest) = text.strip_prefix(is_punctuation) {
        return Some(rest);
    }
    let end = text.find(|c: char| !c.is_alphabetic() && c != '\'');
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let word = word.to_lowercase();
    (LEAD_INS.contains(&word.as_str()) || skipped.contains(&word.as_str())).then_some(rest)
}

/// The text within the brackets that `text` opens with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let within = text.trim_start().strip_prefix(OPENING_BRACKETS)?;
    Some(within.split_once(CLOSING_BRACKETS).unwrap_or((within, "")))
}
