//! The answers to a question, spelt out for a course site, which can only look an answer up in a list.
//!
//! The [`Judge`] decides each, so a site's marks follow the rules of `grade`. A *slip* is a common
//! mistake of method, and an *outcome* is the answer that it leads to.

mod numbers;
mod rows;

use std::collections::BTreeMap;

pub use self::numbers::Span;
use self::numbers::{AcceptedRange, accepted_ranges, stated_spans};
use self::rows::{orders, row_sets};
use super::slips::{self, Outcome, Slip, Slips};
use super::typed;
use super::{Answer, Judge, Verdict};
use crate::dataset::Dataset;
use crate::experiment::{Experiment, Subject, TaskId};
use crate::knn::Class;
use crate::solve::{Accepted, Question, Solution};

const SEPARATORS: [&str; 3] = [", ", ",", " "];

/// The right answers, and the wrong ones that a slip gives or that are there to be chosen.
pub enum Answers {
    /// Every class's name.
    Classes(Vec<Listed<String>>),
    /// Every choice's position.
    Choices(Vec<Listed<usize>>),
    /// The key, the other right texts, and the slips.
    Texts(Vec<Listed<String>>),
    /// The key, the other right numbers, and the slips.
    Numbers(Vec<Listed<Span>>),
}

pub struct Listed<T> {
    pub answer: T,
    pub is_right: bool,
    pub slips: Vec<Slip>,
}

impl<T> Listed<T> {
    fn right(answer: T) -> Self {
        Self {
            answer,
            is_right: true,
            slips: Vec::new(),
        }
    }
}

pub struct Lister<'a> {
    dataset: &'a Dataset,
    solution: &'a Solution,
    judge: Judge<'a>,
    slips: BTreeMap<TaskId, Slips<'a>>,
}

impl<'a> Lister<'a> {
    pub fn new(experiment: &'a Experiment, solution: &'a Solution) -> Self {
        Self {
            dataset: &experiment.dataset,
            solution,
            judge: Judge::new(&experiment.dataset),
            slips: Slips::by_task(experiment),
        }
    }

    /// `None` if the question is marked by hand.
    pub fn list(&self, question: &Question, student: usize) -> Option<Answers> {
        let outcomes = self.outcomes(question, student);
        Some(match &question.accepted {
            Accepted::ByHand => return None,
            // Moodle refuses a choice of one.
            Accepted::Class { .. } if self.dataset.classes.len() == 1 => {
                Answers::Texts(self.classes(question, &outcomes))
            }
            Accepted::Class { .. } => Answers::Classes(self.classes(question, &outcomes)),
            Accepted::Rows { .. } => Answers::Texts(self.rows(question, &outcomes)),
            Accepted::Distance { .. } | Accepted::Estimate { .. } | Accepted::Number { .. } => {
                Answers::Numbers(self.numbers(question, &outcomes))
            }
            Accepted::Choice { right, texts, .. } => {
                let choice = |at| Listed {
                    is_right: at == *right,
                    ..Listed::right(at)
                };
                Answers::Choices((0..texts.len()).map(choice).collect())
            }
        })
    }

    fn outcomes(&self, question: &Question, student: usize) -> Vec<Outcome> {
        let Subject::Point(about) = question.posed.subject else {
            return Vec::new();
        };
        let task = question.posed.task;
        let working = &self.solution.workings(task, student)[about.point];
        self.slips[&task].outcomes(question, about, working, None)
    }

    /// Lists `answer` with the verdict on `read`, which is the same answer as the judge reads it.
    fn judged<T>(
        &self,
        question: &Question,
        outcomes: &[Outcome],
        read: &Answer,
        answer: T,
    ) -> Listed<T> {
        if self.judge.verdict(&question.accepted, read) != Verdict::Wrong {
            return Listed::right(answer);
        }
        Listed {
            answer,
            is_right: false,
            slips: slips::giving(outcomes, &self.judge, read),
        }
    }

    fn classes(&self, question: &Question, outcomes: &[Outcome]) -> Vec<Listed<String>> {
        let listed = |class| {
            let name = self.dataset.class_name(class).to_owned();
            self.judged(question, outcomes, &Answer::Class(class), name)
        };
        (0..self.dataset.classes.len() as Class)
            .map(listed)
            .collect()
    }

    fn rows(&self, question: &Question, outcomes: &[Outcome]) -> Vec<Listed<String>> {
        let mut listed: Vec<Listed<String>> = Vec::new();
        for rows in row_sets(&question.accepted).into_iter().flat_map(orders) {
            let names = self.names(&rows);
            let texts = SEPARATORS.map(|separator| names.join(separator));
            listed.extend(texts.map(Listed::right));
        }
        // A single row needs no separator.
        listed.dedup_by(|one, other| one.answer == other.answer);

        for mut rows in outcomes.iter().flat_map(|it| row_sets(&it.answer)) {
            rows.sort_unstable();
            let names = self.names(&rows);
            let read = Answer::Rows(names.iter().map(String::as_str).collect());
            let slip = self.judged(question, outcomes, &read, names.join(SEPARATORS[0]));
            if !slip.slips.is_empty() && listed.iter().all(|it| it.answer != slip.answer) {
                listed.push(slip);
            }
        }
        listed
    }

    fn names(&self, rows: &[usize]) -> Vec<String> {
        rows.iter().map(|&row| self.dataset.row_name(row)).collect()
    }

    fn numbers(&self, question: &Question, outcomes: &[Outcome]) -> Vec<Listed<Span>> {
        let mut listed = Vec::from_iter(self.right_spans(question).into_iter().map(Listed::right));

        for range in outcomes.iter().flat_map(|it| accepted_ranges(&it.answer)) {
            let span = range.rough_span();
            let read = Answer::Number(typed::number(&range.text()));
            let slip = self.judged(question, outcomes, &read, span);
            if !slip.slips.is_empty() && !listed.iter().any(|it| it.answer.holds(span.value)) {
                listed.push(slip);
            }
        }
        listed
    }

    /// A site cannot see how many digits were typed, so each short rounding is an answer of its own.
    fn right_spans(&self, question: &Question) -> Vec<Span> {
        let ranges = accepted_ranges(&question.accepted);
        let mut spans = stated_spans(question);
        spans.extend(ranges.iter().map(AcceptedRange::span));

        // The key goes first, since a site shows the first as the right answer.
        let key = self.right_number(question, &question.key);
        if let Some(key) = key.filter(|key| key.value != spans[0].value) {
            spans.insert(0, key);
        }

        for text in ranges.iter().flat_map(AcceptedRange::roundings) {
            let rounding = self.right_number(question, &text);
            spans.extend(rounding.filter(|new| !spans.iter().any(|span| span.holds(new.value))));
        }
        spans
    }

    fn right_number(&self, question: &Question, text: &str) -> Option<Span> {
        let readings = typed::number(text);
        let span = Span::exactly(readings.first()?.value);
        let verdict = self
            .judge
            .verdict(&question.accepted, &Answer::Number(readings));
        (verdict != Verdict::Wrong).then_some(span)
    }
}
