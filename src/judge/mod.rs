//! Whether one answer is right, and which *slip*, or common mistake of method, gives a wrong one.
//! `grade` and the quizzes both go by this.

mod listed;
mod slips;
pub mod typed;

use std::sync::OnceLock;

pub use self::listed::{Answers, Listed, Lister, Span};
pub use self::slips::{Slip, Slips};
use self::typed::{RowNames, TypedNumber};
use crate::dataset::Dataset;
use crate::experiment::{Ask, Subject};
use crate::knn::Class;
use crate::solve::{Accepted, Interval, Question};
use crate::table::is_number;

/// An answer may be this many times as long as the key, and `SPARE_BYTES` more. Reading a longer
/// one would be slow, and it is left to the instructor.
const KEY_LENGTHS: usize = 10;
const SPARE_BYTES: usize = 1_000;

/// An answer, read as the kind that its question asks for.
pub enum Answer<'a> {
    Class(Class),
    Choice(usize),
    Rows(Vec<&'a str>),
    /// Each way to read it.
    Number(Vec<TypedNumber>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Right,
    /// Not the key's answer, but one that another way of breaking a tie gives.
    RightOnATie,
    Wrong,
}

impl Verdict {
    fn of(is_the_keys: bool, is_allowed_by_a_tie: bool) -> Self {
        match (is_the_keys, is_allowed_by_a_tie) {
            (true, _) => Self::Right,
            (false, true) => Self::RightOnATie,
            (false, false) => Self::Wrong,
        }
    }
}

pub struct Judge<'a> {
    dataset: &'a Dataset,
    /// Gathered only if a question asks for rows.
    row_names: OnceLock<RowNames<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(dataset: &'a Dataset) -> Self {
        Self {
            dataset,
            row_names: OnceLock::new(),
        }
    }

    /// `None` for a text that offers two answers, or is not of the question's kind at all.
    pub fn read<'t>(&self, question: &Question, text: &'t str) -> Option<Answer<'t>> {
        if text.len() > KEY_LENGTHS * question.key.len() + SPARE_BYTES {
            return None;
        }
        match &question.accepted {
            Accepted::Class { .. } => typed::class(self.dataset, text).map(Answer::Class),
            Accepted::Rows { .. } => self.row_names().list(text).map(Answer::Rows),
            Accepted::Choice { texts, letters, .. } => {
                typed::choice(texts, letters, text).map(Answer::Choice)
            }
            Accepted::ByHand => None,
            Accepted::Distance { .. } | Accepted::Estimate { .. } | Accepted::Number { .. } => {
                let readings = match question.posed.subject {
                    subject if subject.is_percentage() => typed::percentage(text),
                    Subject::Authored(_) => typed::number_or_share(text),
                    // A distance has no sign, so this dash is a bullet.
                    subject if subject.ask() == Some(Ask::Distance) => {
                        typed::number(text.trim_start_matches("- "))
                    }
                    _ => typed::number(without_name(text, &self.dataset.label)),
                };
                (!readings.is_empty()).then_some(Answer::Number(readings))
            }
        }
    }

    pub fn verdict(&self, accepted: &Accepted, answer: &Answer) -> Verdict {
        match (accepted, answer) {
            (Accepted::Class { key, .. }, Answer::Class(class)) if class == key => Verdict::Right,
            (Accepted::Class { on_a_tie, .. }, Answer::Class(class))
                if on_a_tie.contains(class) =>
            {
                Verdict::RightOnATie
            }
            (
                Accepted::Rows {
                    nearer,
                    tied_in,
                    tied_out,
                },
                Answer::Rows(listed),
            ) => self.verdict_on_rows(listed, nearer, tied_in, tied_out),
            (Accepted::Distance { value, tolerance }, Answer::Number(readings))
                if readings
                    .iter()
                    .any(|it| it.is_rounding_of(*value, *tolerance)) =>
            {
                Verdict::Right
            }
            (
                Accepted::Estimate {
                    value,
                    tolerance,
                    digits,
                    on_a_tie,
                },
                Answer::Number(readings),
            ) => {
                let is_within = |range: &Interval| {
                    readings.iter().any(|it| {
                        let nearest = it.value.clamp(range.low, range.high);
                        it.agrees_to(*digits, nearest, *tolerance)
                    })
                };
                let is_the_keys = is_within(&Interval::around([*value]));
                Verdict::of(is_the_keys, on_a_tie.iter().any(is_within))
            }
            (
                Accepted::Number {
                    value,
                    within,
                    on_a_tie,
                },
                Answer::Number(readings),
            ) => {
                let is_given =
                    |value: &f64| readings.iter().any(|it| it.is_within(*value, *within));
                Verdict::of(is_given(value), on_a_tie.iter().any(is_given))
            }
            (Accepted::Choice { right, .. }, Answer::Choice(at)) if at == right => Verdict::Right,
            _ => Verdict::Wrong,
        }
    }

    fn verdict_on_rows(
        &self,
        listed: &[&str],
        nearer: &[usize],
        tied_in: &[usize],
        tied_out: &[usize],
    ) -> Verdict {
        if listed.len() != nearer.len() + tied_in.len() {
            return Verdict::Wrong;
        }
        let candidates = [nearer, tied_in, tied_out].concat();
        let Some(rows) = self.row_names().among(listed, &candidates) else {
            return Verdict::Wrong;
        };

        let has_all = |wanted: &[usize]| wanted.iter().all(|row| rows.contains(row));
        match (has_all(nearer), has_all(tied_in)) {
            (true, true) => Verdict::Right,
            (true, false) => Verdict::RightOnATie,
            (false, _) => Verdict::Wrong,
        }
    }

    fn row_names(&self) -> &RowNames<'a> {
        self.row_names.get_or_init(|| RowNames::new(self.dataset))
    }
}

/// An answer without the name of what is predicted at its start, as in `Rent: 660`.
fn without_name<'t>(text: &'t str, name: &str) -> &'t str {
    match text.split_at_checked(name.len()) {
        Some((start, rest))
            if start.eq_ignore_ascii_case(name)
                && rest.starts_with([' ', ':'])
                && !is_number(name) =>
        {
            rest
        }
        _ => text,
    }
}
