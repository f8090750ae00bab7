//! What to teach again: how the students did on each question, and its commonest slip.

use std::collections::BTreeMap;

use super::{Mark, MarkedSheet, Marker};
use crate::experiment::total_marks;
use crate::names;
use crate::render::causes;
use crate::solve::{Accepted, Question};

/// One student's wrong answer is no pattern.
const LEAST_REPEATS: usize = 2;

impl Marker<'_> {
    /// A line for each question. Those who submitted nothing say nothing about the teaching.
    pub(super) fn review(&self, sheets: &[MarkedSheet], questions: &[&Question]) -> String {
        let submitted = sheets.iter().filter(|it| it.submission.attempts > 0);
        let count = submitted.clone().count();
        if count == 0 {
            return String::new();
        }

        let mut text = format!("How {} did:\n", names::count(count, "student"));
        for (at, question) in questions.iter().enumerate() {
            let marks: Vec<&Mark> = submitted.clone().map(|sheet| &sheet.marks[at]).collect();
            let mut line = outcome(question, &marks);
            if let Some(mistake) = self.commonest_mistake(question, &marks) {
                line += &format!("; {mistake}");
            }
            let number = question.posed.number;
            text += &format!("  Q{number:<3} {:<17} {line}\n", topic(question));
        }
        text
    }

    fn commonest_mistake(&self, question: &Question, marks: &[&Mark]) -> Option<String> {
        let wrong = marks.iter().filter(|it| !it.correct && !it.is_by_hand);
        let slips = wrong.clone().flat_map(|mark| &mark.slips);
        let slips = slips.map(|slip| causes(&[*slip], &self.templates.words));
        if let Some((slips, count)) = commonest(slips) {
            return Some(format!("commonest slip: {} ({count})", slips.join(", or ")));
        }

        // Answers about different points cannot be compared.
        if self.dealing.solution.deal(question.posed.task).is_some() {
            return None;
        }
        let answers = wrong.map(|mark| mark.normalised_answer.clone());
        let (answers, count) = commonest(answers.filter(|it| !it.is_empty()))?;
        let answers = names::list(&answers);
        (count >= LEAST_REPEATS).then(|| format!("commonest wrong answer: {answers} ({count})"))
    }
}

fn topic(question: &Question) -> String {
    let subject = question.posed.subject;
    let name = match (subject.ask(), &question.accepted) {
        (Some(ask), _) => ask.kind().name,
        (None, Accepted::Choice { .. }) => "choice",
        (None, Accepted::ByHand) => "written",
        (None, _) => "number",
    };
    match subject.k() {
        Some(k) => format!("{name}, K={k}"),
        None => name.to_owned(),
    }
}

fn outcome(question: &Question, marks: &[&Mark]) -> String {
    let all = marks.len();
    if !question.is_by_hand() {
        let right = marks.iter().filter(|mark| mark.correct).count();
        return format!("{right} of {all} right");
    }

    let earned: Vec<f64> = marks.iter().filter_map(|mark| mark.earned).collect();
    let marked = earned.len();
    let mut parts = Vec::new();
    if marked > 0 {
        let mean = total_marks(earned) / marked as f64;
        parts.push(format!("mean {mean:.2} of {}", question.posed.marks));
    }
    if marked < all {
        parts.push(format!("{} pending", all - marked));
    }
    parts.join("; ")
}

/// The texts that come most often, and how often each of them does.
fn commonest(texts: impl Iterator<Item = String>) -> Option<(Vec<String>, usize)> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for text in texts {
        *counts.entry(text).or_default() += 1;
    }

    let most = *counts.values().max()?;
    counts.retain(|_, count| *count == most);
    Some((counts.into_keys().collect(), most))
}
