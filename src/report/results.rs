//! `results.json`: every number, in full, for scripts.

mod estimates;
mod evaluation;

use serde::{Serialize, Serializer};
use serde_json::Number;

use self::estimates::{Estimate, estimates};
use self::evaluation::Evaluation;
use crate::dataset::{Dataset, Point};
use crate::experiment::{Experiment, Students};
use crate::knn::{ClassTotal, to_f64};
use crate::solve::{Solution, SolvedTrial, Working};

/// Below this, a float holds every whole number exactly.
const WHOLE_NUMBER_LIMIT: f64 = 1e15;

#[derive(Serialize)]
struct Results<'a> {
    #[serde(flatten)]
    predictions: Predictions<'a>,
    /// The worked example's, or else the first task's.
    evaluation: Option<Evaluation>,
    task_evaluations: Vec<Evaluation>,
    output_may_differ: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Predictions<'a> {
    Classifications(Vec<Classification<'a>>),
    Estimates(Vec<Estimate<'a>>),
}

impl<'a> Predictions<'a> {
    fn none(dataset: &Dataset) -> Self {
        if dataset.is_regression() {
            Self::Estimates(Vec::new())
        } else {
            Self::Classifications(Vec::new())
        }
    }

    fn add(&mut self, dataset: &'a Dataset, task: Option<usize>, workings: &'a [Working]) {
        for working in workings {
            match self {
                Self::Classifications(all) => all.extend(classifications(dataset, task, working)),
                Self::Estimates(all) => all.extend(estimates(dataset, task, working)),
            }
        }
    }
}

#[derive(Serialize)]
struct Classification<'a> {
    task: Option<usize>,
    point: PointValues<'a>,
    k: usize,
    neighbours: Vec<Neighbour<'a>>,
    tally: serde_json::Map<String, serde_json::Value>,
    prediction: &'a str,
    tied_rows_left_out: Vec<usize>,
    /// The list above stops 200 rows past the largest K.
    tied_rows_left_out_count: usize,
    other_outcomes: Vec<&'a str>,
}

#[derive(Clone, Serialize)]
struct Neighbour<'a> {
    row: usize,
    label: &'a str,
    distance: Number,
    weight: Number,
}

/// A whole number is written without decimals.
pub(super) fn number(value: f64) -> Number {
    if value.fract() == 0.0 && value.abs() < WHOLE_NUMBER_LIMIT {
        (value as i64).into()
    } else {
        Number::from_f64(value).expect("the limits keep values finite")
    }
}

/// A point as a list of numbers and text.
struct PointValues<'a>(&'a Point);

impl Serialize for PointValues<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(point) = self;
        let value = |feature: usize| match point.word(feature) {
            Some(word) => serde_json::Value::from(word),
            None => number(point.values[feature]).into(),
        };
        serializer.collect_seq((0..point.values.len()).map(value))
    }
}

fn classifications<'a>(
    dataset: &'a Dataset,
    task: Option<usize>,
    working: &'a Working,
) -> impl Iterator<Item = Classification<'a>> {
    let neighbour = |row: &crate::solve::Ranked| Neighbour {
        row: dataset.number(row.row),
        label: dataset.class_name(row.class),
        distance: number(row.measurement.float),
        weight: number(to_f64(&row.weight)),
    };
    let neighbours: Vec<Neighbour> = working.rows.iter().map(neighbour).collect();
    working.votes.iter().map(move |vote| Classification {
        task,
        point: PointValues(&working.point),
        k: vote.k,
        neighbours: neighbours[..vote.listed].to_vec(),
        tally: vote
            .tally
            .iter()
            .map(|ClassTotal { class, total }| {
                (
                    dataset.class_name(*class).to_owned(),
                    number(to_f64(total)).into(),
                )
            })
            .collect(),
        prediction: dataset.class_name(vote.winner),
        tied_rows_left_out: vote
            .tied_out
            .iter()
            .map(|&row| dataset.number(row))
            .collect(),
        tied_rows_left_out_count: vote.tied_out_count,
        other_outcomes: vote
            .others
            .iter()
            .map(|&class| dataset.class_name(class))
            .collect(),
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("keys are text") + "\n"
}

pub fn results<'a>(
    dataset: &'a Dataset,
    trials: impl IntoIterator<Item = SolvedTrial<'a>>,
    output_may_differ: bool,
) -> String {
    let mut predictions = Predictions::none(dataset);
    let mut evaluations = Vec::new();
    for SolvedTrial { trial, result } in trials {
        let task = trial.id.task_number();
        predictions.add(dataset, task, &result.workings);
        evaluations.extend(Evaluation::new(SolvedTrial { trial, result }));
    }
    let evaluation = evaluations.first().cloned();
    evaluations.retain(|evaluation| evaluation.task.is_some());
    json(&Results {
        predictions,
        evaluation,
        task_evaluations: evaluations,
        output_may_differ,
    })
}

/// Each student's personal points.
pub fn student_results(
    experiment: &Experiment,
    students: &Students,
    solution: &Solution,
) -> String {
    #[derive(Serialize)]
    struct Class<'a> {
        students: Vec<Student<'a>>,
    }
    #[derive(Serialize)]
    struct Student<'a> {
        id: &'a str,
        #[serde(flatten)]
        predictions: Predictions<'a>,
    }
    let predictions_of = |student: usize| {
        let mut predictions = Predictions::none(&experiment.dataset);
        for task in &experiment.tasks {
            if let Some(deal) = solution.deal(task.id) {
                let number = Some(task.id.number());
                predictions.add(&experiment.dataset, number, &deal.by_student[student]);
            }
        }
        predictions
    };
    json(&Class {
        students: students
            .roster
            .iter()
            .enumerate()
            .map(|(at, student)| Student {
                id: &student.id,
                predictions: predictions_of(at),
            })
            .collect(),
    })
}
