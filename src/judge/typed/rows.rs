//! A list of rows as typed: `G, H`, `rows 1 and 2`, `1–2–3`, `H(Red), D(Red)`.

use foldhash::HashSet;

use super::{CLOSING_BRACKETS, bracketed, is_hedged, skip_one};
use crate::dataset::Dataset;
use crate::names;

const LEAD_INS: [&str; 32] = [
    "row",
    "rows",
    "point",
    "points",
    "no",
    "number",
    "numbers",
    "neighbour",
    "neighbours",
    "neighbor",
    "neighbors",
    "nearest",
    "closest",
    "are",
    "and",
    "then",
    "fila",
    "filas",
    "punto",
    "puntos",
    "número",
    "números",
    "vecino",
    "vecinos",
    "más",
    "mas",
    "cercano",
    "cercanos",
    "cercanas",
    "son",
    "y",
    "e",
];

/// Spanish for "and" and "or", which look like the names of rows.
const CONJUNCTIONS: [&str; 4] = ["y", "e", "o", "u"];

/// What the rows of a dataset can be called.
pub struct RowNames<'a> {
    dataset: &'a Dataset,
    /// As [`names::fold`] gives them. Empty where the rows have only their numbers.
    names: HashSet<String>,
    /// The [`CONJUNCTIONS`] that are not exactly a row's name.
    conjunctions: Vec<&'static str>,
    /// Characters in the longest name or number.
    longest: usize,
}

impl<'a> RowNames<'a> {
    pub fn new(dataset: &'a Dataset) -> Self {
        let named_rows = (0..dataset.rows()).filter(|_| dataset.has_names());
        let names: HashSet<String> = named_rows
            .map(|row| names::fold(&dataset.row_name(row)))
            .collect();
        let lengths = names.iter().map(|name| name.chars().count());
        let longest = lengths.fold(u32::MAX.to_string().len(), usize::max);

        let is_name = |word: &str| {
            names.contains(word) && (0..dataset.rows()).any(|row| dataset.row_name(row) == word)
        };
        let conjunctions = CONJUNCTIONS.into_iter().filter(|word| !is_name(word));
        Self {
            dataset,
            conjunctions: conjunctions.collect(),
            names,
            longest,
        }
    }

    /// The names and numbers in a list, however they are separated, if it holds no second answer.
    pub fn list<'t>(&self, typed: &'t str) -> Option<Vec<&'t str>> {
        let mut listed = Vec::new();
        let mut rest = typed;
        while !rest.is_empty() {
            if !listed.is_empty() && self.opens_with_conjunction(rest) {
                rest = skip_one(rest, &LEAD_INS)?;
            } else if let Some(name) = self.leading_name(rest) {
                listed.push(name);
                rest = self.skip_remark(&rest[name.len()..])?;
            } else if let Some(after) = skip_one(rest, &LEAD_INS) {
                rest = after;
            } else if let Some(after) = self.skip_class(rest) {
                rest = after;
            } else {
                let letters = self.run_together(rest)?;
                rest = &rest[letters.len()..];
                listed.extend(letters);
            }
        }

        // Letters that happen to spell a word, such as `DE`, are rows if nothing else is.
        if listed.is_empty() {
            return self
                .run_together(typed)
                .filter(|it| it.len() == typed.len());
        }
        Some(listed)
    }

    /// The rows that a list names, each once, if all are among `candidates`. Rows can share a
    /// name, and then it stands for the first that is left.
    pub fn among(&self, listed: &[&str], candidates: &[usize]) -> Option<Vec<usize>> {
        let mut left = candidates.to_vec();
        let mut rows = Vec::new();
        for name in listed {
            let known: Vec<String> = left.iter().map(|&row| self.dataset.row_name(row)).collect();
            let has_number = |&row: &usize| name.parse() == Ok(self.dataset.number(row));
            let at = names::position(&known, name)
                .or_else(|| known.iter().position(|it| it.eq_ignore_ascii_case(name)))
                .or_else(|| left.iter().position(has_number))?;
            rows.push(left.remove(at));
        }
        Some(rows)
    }

    /// In `G e I` and `G o H`, the small letter is a Spanish word, even if there are rows E and O.
    fn opens_with_conjunction(&self, text: &str) -> bool {
        text.split_once(' ').is_some_and(|(word, rest)| {
            self.conjunctions.contains(&word) && rest.starts_with(char::is_uppercase)
        })
    }

    fn is_row(&self, name: &str) -> bool {
        let is_number = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
        is_number || self.names.contains(&names::fold(name))
    }

    /// The longest name that a text begins with, since one can hold spaces, commas or brackets.
    fn leading_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let characters = text.char_indices().take(self.longest + 1);
        let ends = characters.filter(|(_, c)| !c.is_alphanumeric());
        let whole = Some(text.len()).filter(|_| text.chars().nth(self.longest).is_none());
        ends.map(|(at, _)| at)
            .chain(whole)
            .map(|end| &text[..end])
            .filter(|name| name.trim() == *name && self.is_row(name))
            .last()
    }

    /// What follows a row's class or distance in brackets. `None` if the brackets offer another row.
    fn skip_remark<'t>(&self, text: &'t str) -> Option<&'t str> {
        let Some((remark, rest)) = bracketed(text) else {
            return Some(text);
        };
        let remark = remark.trim();
        let is_row = if self.names.is_empty() {
            self.is_row(remark)
        } else {
            self.names.contains(&names::fold(remark))
        };
        let is_class = self.dataset.find_class(remark).is_some();
        (is_class || !(is_row || is_hedged(remark))).then_some(rest)
    }

    /// What follows a class that stands between the rows, as in `H: Red, D: Red`.
    fn skip_class<'t>(&self, text: &'t str) -> Option<&'t str> {
        let end = text.find(|c| ",;.".contains(c) || CLOSING_BRACKETS.contains(&c));
        let (class, rest) = text.split_at(end.unwrap_or(text.len()));
        self.dataset.find_class(class.trim()).map(|_| rest)
    }

    /// The rows in `GHI`, where each is named by one letter.
    fn run_together<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let word = text.split(|c: char| !c.is_ascii_alphabetic()).next()?;
        let letters: Vec<&str> = (0..word.len()).map(|at| &word[at..=at]).collect();
        let are_rows = !word.is_empty() && letters.iter().all(|letter| self.is_row(letter));
        (are_rows && !is_hedged(word)).then_some(letters)
    }
}
