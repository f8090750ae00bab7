//! A task: first as it is posed, and then, for those who may see it, with its answers.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::digits::{Digits, percent};
use super::evaluation::Plan;
use super::method::Method;
use super::plot::{Plots, Scene};
use super::trial::Trial;
use super::working::distance_digits;
use super::{DataFiles, Partial};
use crate::dataset::Point;
use crate::experiment::{Ask, Experiment, TaskId, TrialId};
use crate::limits;
use crate::solve::{self, Solution, task_questions};

/// One of `tasks`.
#[derive(Serialize, JsonSchema)]
pub struct Task {
    /// Its number, from 1.
    number: usize,
    /// Its title, if it has one.
    title: Option<String>,
    /// How distances are measured and votes are counted.
    method: Method,
    /// The keys of `method` that differ from the worked example's.
    changes: Vec<&'static str>,
    /// The K values, in the order given.
    ks: Vec<usize>,
    /// How many points of their own each student gets, if any.
    personal_points: Option<usize>,
    /// The points to classify, in brackets. Empty for personal points outside a sheet or key.
    points: Partial<String>,
    /// The file beside the report that holds them, if they are many.
    points_file: Option<String>,
    /// The questions, numbered across the whole lab.
    questions: Partial<Question>,
    /// How to score the classifier, if the task asks for that.
    plan: Option<Plan>,
    /// The copy of the test file beside the report, if there is one.
    test_file: Option<String>,
    /// The outcome. Students get none.
    result: Option<Trial>,
    /// How the outcome differs from the worked example's, if only the method does. Students get none.
    comparison: Option<Comparison>,
    /// How the personal points were dealt. Only the report has it.
    deal: Option<Deal>,
}

/// A numbered question.
#[derive(Serialize, JsonSchema)]
struct Question {
    /// Its number, from 1.
    number: usize,
    /// The number of its point within the task, from 1.
    point_number: usize,
    /// The point in brackets, where it is known.
    point: Option<String>,
    /// K.
    k: usize,
    /// What is asked.
    ask: Ask,
    /// The answer. Students get none.
    answer: Option<String>,
}

/// A task beside the worked example.
#[derive(Serialize, JsonSchema)]
struct Comparison {
    /// The classifications that both make.
    pairs: Partial<Pair>,
    /// How many of them give another class.
    changed: usize,
    /// How many of them have other neighbours.
    other_neighbours: usize,
    /// Whether both are scored on the same held-out rows.
    same_split: bool,
}

/// One point and K under two methods.
#[derive(Serialize, JsonSchema)]
struct Pair {
    /// The point in brackets.
    point: String,
    /// K.
    k: usize,
    /// The worked example's class.
    before: String,
    /// The task's class.
    after: String,
}

/// The personal points of a whole class.
#[derive(Serialize, JsonSchema)]
struct Deal {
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
    /// The sets of answers, commonest first.
    answers: Partial<Answers>,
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

/// The answer to a question, as a key gives it. `workings` are those of its task.
pub fn answer(
    experiment: &Experiment,
    question: &solve::Question,
    workings: &[solve::Working],
) -> String {
    let (dataset, (working, vote)) = (&experiment.dataset, question.subject(workings));
    match question.ask {
        Ask::Class => dataset.class_name(vote.winner).into(),
        Ask::Neighbours => working.rows[..vote.k]
            .iter()
            .map(|row| dataset.row_name(row.row))
            .collect::<Vec<_>>()
            .join(", "),
        Ask::Distance => {
            let distance = &working.rows[vote.k - 1].measurement.distance;
            let in_table = distance_digits(working, experiment.task(question.task).trial.method);
            let alone = Digits::readable([distance], 3);
            if alone.decimals > in_table.decimals {
                alone.show(distance)
            } else {
                in_table.show(distance)
            }
        }
    }
}

impl Task {
    /// The task about `points`, with nothing solved.
    pub fn posed(experiment: &Experiment, id: TaskId, points: &[Point], files: &DataFiles) -> Self {
        let task = experiment.task(id);
        let (own, base) = (task.trial.method, experiment.example.method);
        let changes = [
            ("metric", (own.metric, own.p) != (base.metric, base.p)),
            ("scaling", own.scaling != base.scaling),
            ("weights", own.weights != base.weights),
            ("vote_ties", own.vote_ties != base.vote_ties),
        ];
        let points = if task.trial.classifies { points } else { &[] };
        let question = |question: solve::Question| Question {
            number: question.number,
            point_number: question.point + 1,
            point: points.get(question.point).map(Point::to_string),
            k: task.trial.ks[question.vote],
            ask: question.ask,
            answer: None,
        };
        Self {
            number: id.number(),
            title: task.title.clone(),
            method: own.into(),
            changes: changes
                .into_iter()
                .filter_map(|(key, differs)| differs.then_some(key))
                .collect(),
            ks: task.trial.ks.clone(),
            personal_points: task.personal.as_ref().map(|personal| personal.count),
            points: Partial::of(
                points.iter().map(Point::to_string),
                super::data_files::INLINE_POINTS,
            ),
            points_file: files.points.get(&task.trial.id).cloned(),
            questions: Partial::of(
                task_questions(experiment, id).map(question),
                limits::QUESTIONS,
            ),
            plan: task
                .trial
                .evaluate
                .as_ref()
                .map(|evaluate| Plan::new(&experiment.dataset, evaluate)),
            test_file: files.tests.get(&task.trial.id).cloned(),
            result: None,
            comparison: None,
            deal: None,
        }
    }

    /// The task as the student at `student` in the roster gets it, with its answers.
    pub fn solved(
        experiment: &Experiment,
        solution: &Solution,
        id: TaskId,
        student: usize,
        files: &DataFiles,
        plots: &mut Plots,
    ) -> Self {
        let task = experiment.task(id);
        let workings = if task.trial.classifies {
            solution.workings(id, student)
        } else {
            &[]
        };
        let mut posed = Self::posed(experiment, id, &solution.points(id, student), files);
        for (shown, question) in posed
            .questions
            .shown
            .iter_mut()
            .zip(task_questions(experiment, id))
        {
            shown.answer = Some(answer(experiment, &question, workings));
        }
        let scene = Scene {
            dataset: &experiment.dataset,
            plane: &solution.plane,
        };
        let result = Trial::new(
            scene,
            &task.trial,
            solution.result(task.trial.id),
            workings,
            &format!("task-{}", id.number()),
            plots,
        );
        let comparison = (!posed.changes.is_empty() && task.personal.is_none()).then(|| {
            Comparison::new(
                experiment,
                id,
                &solution.result(TrialId::Example).workings,
                workings,
            )
        });
        Self {
            result: Some(result),
            comparison,
            ..posed
        }
    }

    pub fn with_deal(self, experiment: &Experiment, deal: Option<&solve::Deal>) -> Self {
        let (Some(deal), Some(students)) = (deal, &experiment.students) else {
            return self;
        };
        let (mut counts, mut points): (BTreeMap<Vec<_>, usize>, Vec<_>) = Default::default();
        for working in deal.by_student.iter().flatten() {
            *counts
                .entry(working.votes.iter().map(|vote| vote.winner).collect())
                .or_default() += 1;
            points.push(&working.point.texts);
        }
        let dealt = points.len();
        points.sort_unstable();
        points.dedup();
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let answers = |(classes, points): (Vec<_>, usize)| Answers {
            classes: classes
                .into_iter()
                .map(|class| experiment.dataset.class_name(class).to_owned())
                .collect(),
            points,
            percent: percent(points, dealt),
        };
        let deal = Deal {
            students: students.roster.len(),
            sample: students.roster[0].id.clone(),
            distinct: points.len(),
            mixed: deal.mixed,
            guessable: deal.guessable,
            answers: Partial::of(counts.into_iter().map(answers), 8),
        };
        Self {
            deal: Some(deal),
            ..self
        }
    }
}

impl Comparison {
    fn new(
        experiment: &Experiment,
        id: TaskId,
        example: &[solve::Working],
        task: &[solve::Working],
    ) -> Self {
        let (mut pairs, mut other_neighbours) = (Vec::new(), 0);
        for (before, after) in example
            .iter()
            .zip(task)
            .filter(|(before, after)| before.point == after.point)
        {
            for (old, new) in after
                .votes
                .iter()
                .filter_map(|new| Some((before.votes.iter().find(|old| old.k == new.k)?, new)))
            {
                let voters = |working: &solve::Working| {
                    working.rows[..new.k]
                        .iter()
                        .map(|row| row.row)
                        .collect::<foldhash::HashSet<_>>()
                };
                other_neighbours += usize::from(voters(before) != voters(after));
                let class =
                    |vote: &solve::Vote| experiment.dataset.class_name(vote.winner).to_owned();
                pairs.push(Pair {
                    point: after.point.to_string(),
                    k: new.k,
                    before: class(old),
                    after: class(new),
                });
            }
        }
        let plans = experiment
            .example
            .evaluate
            .as_ref()
            .zip(experiment.task(id).trial.evaluate.as_ref());
        Self {
            changed: pairs
                .iter()
                .filter(|pair| pair.before != pair.after)
                .count(),
            pairs: Partial::of(pairs.into_iter(), 30),
            other_neighbours,
            same_split: plans
                .is_some_and(|(example, task)| std::sync::Arc::ptr_eq(&example.plan, &task.plan)),
        }
    }
}
