//! A choice as typed: `b`, `(B)`, `option b`, its words, or both.

use super::{PUNCTUATION, skip_one};
use crate::names;
use crate::table::DecimalMark;

const LEAD_INS: [&str; 4] = ["option", "choice", "opción", "opcion"];

/// The index of the one choice that an answer names. Its words count before its letter.
pub fn choice(texts: &[String], letters: &[char], typed: &str) -> Option<usize> {
    by_words(texts, typed).or_else(|| {
        let mut starts = std::iter::successors(Some(typed), |rest| skip_one(rest, &LEAD_INS));
        starts.find_map(|text| by_letter(texts, letters, text).or_else(|| by_words(texts, text)))
    })
}

fn by_words(texts: &[String], typed: &str) -> Option<usize> {
    let bare = |text: &str| names::fold(text.trim_end_matches('.')).replace([' ', '$'], "");
    // A spreadsheet saves `0.50` as `0.5`.
    let number = DecimalMark::Point.parse(typed);
    let is_same = |text: &String| {
        bare(text) == bare(typed) || (number.is_some() && DecimalMark::Point.parse(text) == number)
    };

    let exact = texts.iter().position(|text| text == typed);
    exact.or_else(|| names::only_position(texts, is_same))
}

/// A letter alone, or before the words of the same choice.
fn by_letter(texts: &[String], letters: &[char], typed: &str) -> Option<usize> {
    let first = typed.chars().next()?.to_ascii_lowercase();
    let at = letters.iter().position(|&letter| letter == first)?;

    let rest = typed[1..].trim_start_matches([')', '.', ':']).trim_start();
    let is_alone = rest.chars().all(|c| PUNCTUATION.contains(c));
    (is_alone || by_words(texts, rest) == Some(at)).then_some(at)
}
