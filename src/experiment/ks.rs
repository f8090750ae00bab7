//! The `k` key: numbers, lists and ranges.

use std::ops::RangeInclusive;

use super::file::{Leaf, OneOrMany};
use super::reader::{Reader, as_whole_number};
use crate::diagnostic::{Error, Place, Result, Spanned};
use crate::{limits, names};

/// K values in the order given, and each once.
pub fn parse_ks(items: &[Spanned], training_rows: usize) -> Result<Vec<usize>> {
    let mut ks = Vec::new();
    let mut errors = Error::default();
    for item in items {
        // Without brackets, YAML takes `1, 3, 5` as one text.
        for text in item.text.split(", ") {
            if errors.is_full() {
                return Err(errors);
            }
            let room = limits::K_VALUES - ks.len();
            let range = errors.keep(parse_range(text, &item.place, room, training_rows));
            for k in range.into_iter().flatten() {
                if !ks.contains(&k) {
                    ks.push(k);
                }
            }
        }
    }
    errors.into_result(ks)
}

/// `3` or `1..25`, of at most `room` values.
fn parse_range(
    text: &str,
    place: &Place,
    room: usize,
    training_rows: usize,
) -> Result<RangeInclusive<usize>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let first = as_whole_number(first).filter(|&first| first > 0);
    let last = as_whole_number(last.trim_start_matches('='));

    let mistake = match first.zip(last) {
        None => place.error(
            format!("K cannot be `{text}`"),
            "give a whole number from 1 up, a list such as `[1, 3, 5]` or a range such as `1..25`",
        ),
        Some((first, last)) if first > last => place.error(
            format!("the range `{text}` runs backwards"),
            format!("write `{last}..{first}`"),
        ),
        Some((first, last)) if last - first >= room => place.error(
            format!(
                "`{text}` makes more K values than the limit of {}",
                limits::K_VALUES
            ),
            "use a shorter range, or list the values that matter",
        ),
        Some((_, last)) if last > training_rows => place.error(
            format!(
                "K = {last} is more than the {}",
                names::count(training_rows, "training row")
            ),
            format!("use a K of at most {training_rows}, or add rows"),
        ),
        Some((first, last)) => return Ok(first..=last),
    };
    Err(mistake.into())
}

impl Reader<'_> {
    pub fn ks(&mut self, ks: &OneOrMany<Leaf>, training_rows: usize) -> Option<Vec<usize>> {
        let items = self.all(ks.all());
        self.errors.keep(parse_ks(&items, training_rows))
    }
}
