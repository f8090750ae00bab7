//! A class as typed: `Blue`, `Class Blue`, `Blue (2 votes)`, but not `Red or Blue`.

use super::{bracketed, has_any, is_hedged, is_separator, skip_one, words};
use crate::dataset::Dataset;
use crate::knn::Class;

const LEAD_INS: [&str; 23] = [
    "class",
    "label",
    "category",
    "predicted",
    "prediction",
    "classified",
    "as",
    "point",
    "belongs",
    "to",
    "majority",
    "a",
    "clase",
    "etiqueta",
    "categoría",
    "predicha",
    "predicción",
    "prediccion",
    "se",
    "clasifica",
    "como",
    "punto",
    "pertenece",
];
/// Words after which other classes are named only to explain the answer.
const REASONS: [&str; 14] = [
    "because", "since", "as", "with", "by", "wins", "beats", "not", "porque", "pues", "ya", "por",
    "con", "gana",
];
/// Words that show a remark to be about the vote.
const VOTING: [&str; 6] = ["vote", "votes", "majority", "voto", "votos", "mayoría"];
/// A class of more words than this must be typed with nothing around it.
const LONGEST_CLASS: usize = 8;
/// At most this many words, spaces and punctuation marks are skipped before the class.
const LONGEST_LEAD_IN: usize = 30;

/// The one class that an answer gives.
pub fn class(dataset: &Dataset, typed: &str) -> Option<Class> {
    if let Some(class) = dataset.find_class(typed) {
        return Some(class);
    }

    let label_words = words(&dataset.label);
    let label_words = label_words.iter().map(String::as_str);
    let lead_ins: Vec<&str> = label_words.chain(LEAD_INS).collect();
    let (class, remark) = std::iter::successors(Some(typed), |rest| skip_lead_in(rest, &lead_ins))
        .take(LONGEST_LEAD_IN)
        .find_map(|rest| leading_class(dataset, rest))?;

    only_explains(dataset, class, remark).then_some(class)
}

/// A minus sign is part of a class such as `-1`, and must not be skipped to find the class `1`.
fn skip_lead_in<'a>(text: &'a str, lead_ins: &[&str]) -> Option<&'a str> {
    let rest = skip_one(text, lead_ins)?;
    let is_sign = text.starts_with(['-', '.']) && rest.starts_with(|c: char| c.is_ascii_digit());
    (!is_sign).then_some(rest)
}

/// The longest class that a text begins with, and the rest of the text.
fn leading_class<'a>(dataset: &Dataset, text: &'a str) -> Option<(Class, &'a str)> {
    let ends_word = |&(at, c): &(usize, char)| {
        let is_decimal_mark =
            ".,".contains(c) && text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        (is_separator(c) || c == '\'') && !is_decimal_mark
    };
    let ends = text.char_indices().filter(ends_word).map(|(at, _)| at);
    // Two separators, such as a comma and a space, may follow each word.
    ends.chain([text.len()])
        .take(2 * LONGEST_CLASS)
        .filter_map(|end| Some((dataset.find_class(&text[..end])?, &text[end..])))
        .last()
}

/// Whether what follows a class gives its votes or its reason, and no second answer.
fn only_explains(dataset: &Dataset, class: Class, remark: &str) -> bool {
    if is_hedged(remark) {
        return false;
    }
    if let Some((aside, rest)) = bracketed(remark) {
        let aside = words(aside);
        let offers_no_other = is_tally(&aside) || !names_another(dataset, class, &aside);
        return (offers_no_other || has_any(&aside, &REASONS))
            && only_explains(dataset, class, rest);
    }

    let remark_words = words(remark);
    let Some(first) = remark_words.first() else {
        return true;
    };
    // A word that runs on, as in `Red herring`, makes the name something else.
    let is_set_off = !remark.trim_start().starts_with(char::is_alphabetic);
    REASONS.contains(&first.as_str())
        || ((is_set_off || first == "class") && !names_another(dataset, class, &remark_words))
}

/// Whether the words count votes, as `2 votes` and `Red 2, Blue 1` do.
fn is_tally(words: &[String]) -> bool {
    let is_count = |word: &&String| word.parse::<usize>().is_ok();
    has_any(words, &VOTING) || words.iter().filter(is_count).count() >= 2
}

fn names_another(dataset: &Dataset, class: Class, remark: &[String]) -> bool {
    let is_named = |name: &String| {
        let name = words(name);
        !name.is_empty() && remark.windows(name.len()).any(|window| window == name)
    };
    let mut classes = dataset.classes.iter().enumerate();
    classes.any(|(other, names)| {
        other != class as usize && (is_named(&names.name) || is_named(&names.label))
    })
}
