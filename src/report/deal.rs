//! How one task's personal points were dealt.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::digits::percent;
use crate::dataset::Dataset;
use crate::experiment::Student;
use crate::knn::Class;
use crate::solve::{self, Working};

const LISTED_ANSWERS: usize = 8;

/// The personal points of all the students.
#[derive(Serialize, JsonSchema)]
pub struct Deal {
    /// How many students there are.
    students: usize,
    /// The id of the student whose points the report works out.
    sample: String,
    /// How many different points were dealt.
    distinct: usize,
    /// Whether points where K makes no difference were mixed in, so that guessing does not pay.
    mixed: bool,
    /// Whether the data allow only one set of answers.
    guessable: bool,
    /// The sets of answers, commonest first. None in regression.
    answers: Partial<Answers>,
    /// How many different sets of answers the points have.
    different_answers: usize,
}

/// One set of answers in a deal.
#[derive(Serialize, JsonSchema)]
struct Answers {
    /// The class for each K.
    classes: Vec<String>,
    /// How many points have it.
    points: usize,
    /// The same in per cent.
    percent: String,
}

impl Deal {
    pub fn new(dataset: &Dataset, roster: &[Student], deal: &solve::Deal) -> Self {
        let dealt: Vec<&Working> = deal.by_student.iter().flatten().collect();
        let distinct: BTreeSet<_> = dealt.iter().map(|working| working.point.texts()).collect();

        Self {
            students: roster.len(),
            sample: roster[0].id.clone(),
            distinct: distinct.len(),
            mixed: deal.mixed,
            guessable: deal.guessable,
            answers: answers(dataset, if dataset.is_regression() { &[] } else { &dealt }),
            different_answers: different_answers(dataset, &dealt),
        }
    }
}

fn different_answers(dataset: &Dataset, dealt: &[&Working]) -> usize {
    let predictions = |working: &&Working| -> Vec<String> {
        let ks = 0..working.neighbourhoods().count();
        ks.map(|at| working.prediction_text(dataset, at)).collect()
    };
    dealt.iter().map(predictions).collect::<BTreeSet<_>>().len()
}

fn answers(dataset: &Dataset, dealt: &[&Working]) -> Partial<Answers> {
    let mut counts: BTreeMap<Vec<Class>, usize> = BTreeMap::new();
    for working in dealt {
        let classes = working.votes.iter().map(|vote| vote.winner);
        *counts.entry(classes.collect()).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, points)| Reverse(points));

    let name = |class: Class| dataset.class_name(class).to_owned();
    let answers = counts.into_iter().map(|(classes, points)| Answers {
        classes: classes.into_iter().map(name).collect(),
        points,
        percent: percent(points, dealt.len()),
    });
    Partial::of(answers, LISTED_ANSWERS)
}
