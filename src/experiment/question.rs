//! A task's *own* questions, which the author writes under `questions`, and what questions are worth.

use super::file::{self, Leaf};
use super::prose::Images;
use super::reader::Reader;
use crate::diagnostic::Spanned;
use crate::table::DecimalMark;
use crate::{limits, names};

/// The letters that name a question's choices.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
/// Gradebooks show two decimals.
const LEAST_MARKS: f64 = 0.01;

/// A question that the author wrote.
pub struct AuthorQuestion {
    pub text: Spanned,
    pub solution: Option<Spanned>,
    pub marks: f64,
    pub form: Form,
}

/// How a question is answered. An `answer` is as typed, since it may quote a value.
pub enum Form {
    Choice {
        choices: Vec<Spanned>,
        answer: Spanned,
    },
    Number {
        answer: Spanned,
        within: Option<f64>,
    },
    Written,
}

impl AuthorQuestion {
    pub fn choices(&self) -> &[Spanned] {
        match &self.form {
            Form::Choice { choices, .. } => choices,
            Form::Number { .. } | Form::Written => &[],
        }
    }

    pub fn answer(&self) -> Option<&Spanned> {
        match &self.form {
            Form::Choice { answer, .. } | Form::Number { answer, .. } => Some(answer),
            Form::Written => None,
        }
    }

    /// All of it that may quote a value.
    pub fn prose(&self) -> impl Iterator<Item = &Spanned> {
        let posed = [&self.text].into_iter().chain(self.choices());
        posed.chain(self.answer()).chain(&self.solution)
    }

    /// A letter for each choice, or none at all where a choice could be taken for another's letter.
    pub fn letters(&self) -> Vec<char> {
        let letters: Vec<char> = LETTERS.chars().take(self.choices().len()).collect();
        let is_another_letter = |(choice, its_letter): (&Spanned, &char)| {
            let text = names::letters(&choice.text);
            let mut others = letters.iter().filter(|letter| *letter != its_letter);
            others.any(|letter| text == letter.to_string())
        };
        if self.choices().iter().zip(&letters).any(is_another_letter) {
            return Vec::new();
        }
        letters
    }
}

/// A sum of marks as on paper, where 0.1 and 0.2 make 0.3.
pub fn total_marks(marks: impl IntoIterator<Item = f64>) -> f64 {
    const MILLIONTHS: f64 = 1e6;
    // `sum` would give -0 for no marks.
    let sum = marks.into_iter().fold(0.0, |sum, marks| sum + marks);
    (sum * MILLIONTHS).round() / MILLIONTHS
}

impl Reader<'_> {
    pub fn own_questions(&mut self, keys: &file::Task, images: &mut Images) -> Vec<AuthorQuestion> {
        let listed = keys.questions.as_deref().unwrap_or_default();
        if let Some(extra) = listed.get(limits::QUESTIONS) {
            let problem = format!("a task has at most {} questions", limits::QUESTIONS);
            self.mistake(&self.typed(&extra.text).place, problem, "split the task");
            return Vec::new();
        }

        let read = listed.iter().map(|keys| self.own_question(keys, images));
        read.flatten().collect()
    }

    pub fn marks(&mut self, leaf: &Option<Leaf<f64>>) -> f64 {
        let Some(typed) = self.optional(leaf) else {
            return 1.0;
        };
        let marks = DecimalMark::Point.parse(typed.text.trim());
        let marks = marks.filter(|marks| (LEAST_MARKS..=limits::MARKS).contains(marks));
        marks.unwrap_or_else(|| {
            let problem = format!("`marks` cannot be `{}`", typed.text);
            let remedy = format!("give a number from {LEAST_MARKS} to {}", limits::MARKS);
            self.mistake(&typed.place, problem, remedy);
            1.0
        })
    }

    fn own_question(
        &mut self,
        keys: &file::Question,
        images: &mut Images,
    ) -> Option<AuthorQuestion> {
        let text = self.prose(Some(self.typed(&keys.text)), images);
        let solution = self.prose(self.optional(&keys.solution), images);
        let marks = self.marks(&keys.marks);
        let form = self.form(keys, images);

        Some(AuthorQuestion {
            text: text?,
            solution,
            marks,
            form: form?,
        })
    }

    fn form(&mut self, keys: &file::Question, images: &mut Images) -> Option<Form> {
        let answer = self.optional(&keys.answer).cloned();
        let within = self.optional(&keys.within);

        match (&keys.choices, answer, within) {
            (None, None, None) => Some(Form::Written),
            (None, Some(answer), within) => Some(Form::Number {
                answer,
                within: within.and_then(|within| self.within(within)),
            }),
            (Some(choices), Some(answer), None) => Some(Form::Choice {
                choices: self.choices(choices, images)?,
                answer,
            }),
            (Some(_), None, None) => self.refuse(
                &self.typed(&keys.text).place,
                "this question has `choices`, but no `answer`",
                "repeat the right choice as `answer`",
            ),
            (_, _, Some(within)) => self.refuse(
                &within.place,
                "`within` goes only with a number as `answer`, and without `choices`",
                "remove it, or give the number",
            ),
        }
    }

    fn within(&mut self, typed: &Spanned) -> Option<f64> {
        let within = DecimalMark::Point.parse(typed.text.trim());
        within.filter(|within| *within >= 0.0).or_else(|| {
            self.refuse(
                &typed.place,
                format!("`within` cannot be `{}`", typed.text),
                "give how far an answer may lie from the right one, such as `0.05`",
            )
        })
    }

    fn choices(&mut self, leaves: &[Leaf], images: &mut Images) -> Option<Vec<Spanned>> {
        let typed = self.all(leaves);
        if !(2..=LETTERS.len()).contains(&typed.len()) {
            let problem = format!("this question has {}", names::count(typed.len(), "choice"));
            let remedy = format!("list from 2 to {}", LETTERS.len());
            return self.refuse(&self.place_spanning(&typed), problem, remedy);
        }

        let read = typed.iter().map(|choice| self.prose(Some(choice), images));
        read.collect()
    }
}
