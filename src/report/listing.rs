//! What the Python program needs to agree with the report, and what it prints.

use schemars::JsonSchema;
use serde::Serialize;

use super::DataFiles;
use super::digits::Digits;
use super::method::{Method, Uses};
use super::plan::Plan;
use crate::dataset::Dataset;
use crate::experiment::Trial;
use crate::knn::{self, Exact, Metric, Scaling, decimal, to_f64};
use crate::solve::{SolvedTrial, TrialResult, Working};

/// Rows that the program prints for each point, unless the dataset has few more.
const PRINTED_ROWS: usize = 10;
/// Lines of votes beyond which the program only counts the predictions.
const PRINTED_VOTES: usize = 1_000;

/// `listing`, for `program.txt` and `output.txt`.
#[derive(Serialize, JsonSchema)]
pub struct Listing {
    /// The choices that the program must offer.
    uses: Uses,
    /// The rows' values, unless they are read from `dataset.copy`.
    rows: Vec<Vec<String>>,
    /// The rows' classes, likewise.
    labels: Vec<String>,
    /// For each feature, whether it is text.
    is_text: Vec<bool>,
    /// The classes in the order of their labels.
    sorted_classes: Vec<String>,
    /// Whether cells of the copies have a `'` in front, for the sake of spreadsheets.
    has_guards: bool,
    /// Each label with its display name, where the copies hold labels in place of names.
    class_names: Vec<[String; 2]>,
    /// Whether floats are too coarse for these data, so that the program uses `Decimal`.
    exact: bool,
    /// Distances closer than this are equal on paper.
    tie: String,
    /// The decimals of a printed distance. Without any, it is printed to the last digit.
    decimals: Option<isize>,
    /// The decimals of a printed total.
    total_decimals: isize,
    /// How many rows are printed for each point.
    printed_rows: usize,
    /// The worked example and the tasks that it runs.
    runs: Vec<Run>,
}

/// One trial in the program.
#[derive(Serialize, JsonSchema)]
struct Run {
    /// The task's number, unless it is the worked example.
    task: Option<usize>,
    /// Its settings.
    method: Method,
    /// The K values for its points.
    ks: Vec<usize>,
    /// The points' values, unless they are read from a file.
    points: Vec<Vec<String>>,
    /// The file that holds the points.
    points_file: Option<String>,
    /// What is printed for each point. Empty where the points are many.
    printed: Vec<Printed>,
    /// Where they are many: for each K, each class with how often it is predicted.
    counts: Vec<Vec<(String, usize)>>,
    /// How it scores the classifier, if it does.
    plan: Option<Plan>,
    /// The copy of its test file.
    test_file: Option<String>,
    /// The rows predicted correctly at each K of the plan.
    correct: Vec<usize>,
}

/// What the program prints for one point.
#[derive(Serialize, JsonSchema)]
struct Printed {
    /// Each near row's distance, class and place in the data.
    rows: Vec<(String, String, usize)>,
    /// For each K, the winner and each class with its total.
    votes: Vec<(String, Vec<(String, String)>)>,
}

/// How far float arithmetic can move a distance, and the finest scale that must stand clear of that.
fn float_error(
    dataset: &Dataset,
    method: knn::Method,
    outcome: &TrialResult,
    points: &[Working],
) -> (f64, f64) {
    let (mut size, mut finest) = (0.0, f64::INFINITY);
    for (feature, &(low, high)) in dataset.samples.ranges().iter().enumerate() {
        let largest = points
            .iter()
            .map(|working| working.point.values[feature].abs())
            .fold(low.abs().max(high.abs()), f64::max);
        let spread = outcome.scaling.scales[feature]
            .as_ref()
            .map_or(1.0, |scale| to_f64(&scale.spread));
        size += largest / spread;
        finest = if high > low {
            finest.min((high - low) / spread)
        } else {
            finest
        };
    }
    match method.metric {
        Metric::Hamming => (0.0, 1.0),
        // The tolerance also tells a zero vector, so the vectors must be of an ordinary size.
        Metric::Cosine if method.scaling == Scaling::None => (64.0 * f64::EPSILON, finest.min(1.0)),
        Metric::Cosine => (256.0 * f64::EPSILON * size.max(1.0), 0.01),
        // High powers of very large or small gaps leave the range of floats.
        _ if libm::log10(size)
            .abs()
            .max(libm::log10(finest.min(1.0)).abs())
            * method.exponent()
            > 200.0 =>
        {
            (f64::INFINITY, 0.0)
        }
        _ => (16.0 * f64::EPSILON * size, finest),
    }
}

/// The fewest decimals from `least` on at which no value is within `error` of a half.
fn clear_decimals<'a>(
    values: impl Iterator<Item = &'a Exact> + Clone,
    least: isize,
    error: impl Fn(&Exact) -> Exact,
) -> Option<isize> {
    let is_clear = |digits: Digits, value: &Exact| {
        let (value, error) = (value.clone().with_precision(1000).value(), error(value));
        digits.show(&(&value - &error)) == digits.show(&(value + error))
    };
    (least..least + 8).find(|&decimals| {
        values
            .clone()
            .all(|value| is_clear(Digits::fixed(decimals), value))
    })
}

/// Whether plain floats give a working's distances to the last digit, as they do in the fruit lab.
fn floats_agree(dataset: &Dataset, method: knn::Method, working: &Working, rows: usize) -> bool {
    let is_plain = method.metric == Metric::Euclidean
        && method.scaling == Scaling::None
        && matches!(dataset.samples.is_text[..], [false] | [false, false]);
    let agrees = |row: &crate::solve::Ranked| {
        let gaps = dataset
            .samples
            .row(row.row)
            .iter()
            .zip(&working.point.values)
            .map(|(a, b)| a - b);
        // Outside this range Python switches to an exponent.
        let float = row.measurement.float;
        gaps.map(|gap| gap * gap).sum::<f64>().sqrt() == float
            && (float == 0.0 || (1e-4..1e15).contains(&float))
    };
    is_plain && working.rows[..rows].iter().all(agrees)
}

/// The choices that make the program's floats print the report's numbers.
struct Arithmetic {
    exact: bool,
    tie: String,
    decimals: Option<isize>,
    total_decimals: isize,
}

impl Arithmetic {
    fn choose(
        dataset: &Dataset,
        runs: &[SolvedTrial],
        printed: &[(knn::Method, &Working)],
        rows: usize,
    ) -> Self {
        let errors = runs.iter().map(
            |SolvedTrial {
                 trial,
                 result: outcome,
             }| { float_error(dataset, trial.method, outcome, &outcome.workings) },
        );
        let (error, finest) = errors.fold((0.0, f64::INFINITY), |(error, finest), (own, fine)| {
            (own.max(error), fine.min(finest))
        });
        let exponent = if error > 0.0 {
            libm::log10(error.min(1e60)).ceil()
        } else {
            -12.0
        };
        let tie = libm::exp10(exponent);
        let blurs = |method: knn::Method, working: &Working| {
            let floats = || {
                working
                    .rows
                    .iter()
                    .map(|row| (row.level, row.measurement.float))
            };
            let least = if method.weights.power() > 0 {
                1e9 * error
            } else {
                10.0 * tie
            };
            floats()
                .zip(floats().skip(1))
                .any(|(a, b)| a.0 != b.0 && b.1 - a.1 < 10.0 * tie)
                || floats().any(|(_, float)| float > 0.0 && float < least)
        };
        let blurred = tie > 1e-7 * finest
            || runs.iter().any(|SolvedTrial { trial, result }| {
                result
                    .workings
                    .iter()
                    .any(|working| blurs(trial.method, working))
            });

        let distances = printed.iter().flat_map(|(_, working)| {
            working.rows[..rows]
                .iter()
                .map(|row| &row.measurement.distance)
        });
        let least = printed
            .iter()
            .map(|(_, working)| {
                Digits::telling(
                    working.rows[..rows]
                        .iter()
                        .map(|row| &row.measurement.distance),
                    3,
                )
                .decimals
            })
            .fold(4, isize::max);
        let weighted = printed
            .iter()
            .filter(|(method, _)| method.weights.power() > 0);
        let totals = weighted.flat_map(|(_, working)| {
            working
                .votes
                .iter()
                .flat_map(|vote| vote.tally.iter().map(|entry| &entry.total))
        });
        // Floats would not reach the third decimal of a large total.
        let wanted = if totals.clone().any(|total| *total > decimal(100.0)) {
            1
        } else {
            3
        };
        let least_total = totals.clone().next().map_or(0, |_| {
            Digits::readable(totals.clone(), 3).decimals.max(wanted)
        });
        let fit = |error: Exact, share: Exact| {
            clear_decimals(distances.clone(), least, |_| error.clone()).zip(clear_decimals(
                totals.clone(),
                least_total,
                |total| total * &share,
            ))
        };
        // A weight is as wrong as its distance, or twice that.
        let nearest = distances
            .clone()
            .map(knn::to_f64)
            .filter(|&distance| distance > 0.0)
            .fold(1.0, f64::min);
        match fit(
            decimal(tie),
            decimal((10.0 * tie / nearest).clamp(1e-13, 1e-8)),
        )
        .filter(|_| !blurred)
        {
            Some((decimals, total_decimals)) => {
                let in_full = printed
                    .iter()
                    .all(|(method, working)| floats_agree(dataset, *method, working, rows));
                Self {
                    exact: false,
                    tie: format!("1e{exponent}"),
                    decimals: Some(decimals).filter(|_| !in_full),
                    total_decimals,
                }
            }
            None => {
                let (decimals, total_decimals) =
                    fit(decimal(1e-200), decimal(1e-200)).unwrap_or((least, least_total));
                Self {
                    exact: true,
                    tie: "1e-300".into(),
                    decimals: Some(decimals),
                    total_decimals,
                }
            }
        }
    }
}

impl Listing {
    pub fn new(dataset: &Dataset, solved: &[SolvedTrial], files: &DataFiles) -> Option<Self> {
        let solved: Vec<SolvedTrial> = solved
            .iter()
            .copied()
            .filter(|SolvedTrial { trial, .. }| {
                trial.evaluate.is_some() || (trial.classifies && !trial.points.is_empty())
            })
            .collect();
        solved.first().filter(|_| !dataset.is_regression())?;
        let is_printed = |trial: &Trial| {
            trial.points.len() <= TrialResult::WORKED_POINTS
                && trial.points.len() * trial.ks.len() <= PRINTED_VOTES
        };
        let detailed = solved
            .iter()
            .filter(|SolvedTrial { trial, .. }| trial.classifies && is_printed(trial));
        let printed: Vec<_> = detailed
            .flat_map(|SolvedTrial { trial, result }| {
                result
                    .workings
                    .iter()
                    .map(|working| (trial.method, working))
            })
            .collect();
        let rows = dataset.rows().min(PRINTED_ROWS);
        let Arithmetic {
            exact,
            tie,
            decimals,
            total_decimals,
        } = Arithmetic::choose(dataset, &solved, &printed, rows);

        let class = |class: knn::Class| dataset.class_name(class).to_owned();
        let print = |working: &Working| {
            let distance = |row: &crate::solve::Ranked| {
                decimals.map_or_else(
                    || format!("{:?}", row.measurement.float),
                    |decimals| Digits::fixed(decimals).show(&row.measurement.distance),
                )
            };
            let tally = |vote: &crate::solve::Vote| {
                vote.tally
                    .iter()
                    .map(
                        |knn::ClassTotal {
                             class: voted,
                             total,
                         }| {
                            (class(*voted), Digits::fixed(total_decimals).show(total))
                        },
                    )
                    .collect()
            };
            Printed {
                rows: working.rows[..rows]
                    .iter()
                    .map(|row| (distance(row), class(row.class), row.row + 1))
                    .collect(),
                votes: working
                    .votes
                    .iter()
                    .map(|vote| (class(vote.winner), tally(vote)))
                    .collect(),
            }
        };
        let run = |solved: &SolvedTrial| {
            let trial = solved.trial;
            let classifies = trial.classifies;
            let workings = solved.workings();
            let outcome = solved.result;
            let task = trial.id.task_number();
            let count = |vote: usize| {
                let mut counts: Vec<(knn::Class, usize)> = Vec::new();
                for winner in workings.iter().map(|working| working.votes[vote].winner) {
                    match counts.iter_mut().find(|(class, _)| *class == winner) {
                        Some((_, count)) => *count += 1,
                        None => counts.push((winner, 1)),
                    }
                }
                counts
                    .into_iter()
                    .map(|(winner, count)| (class(winner), count))
                    .collect()
            };
            Run {
                task,
                method: trial.method.into(),
                ks: trial.ks.clone(),
                points: workings
                    .iter()
                    .filter(|_| !files.points.contains_key(&trial.id))
                    .map(|working| working.point.texts.clone())
                    .collect(),
                points_file: files.points.get(&trial.id).cloned().filter(|_| classifies),
                printed: workings
                    .iter()
                    .filter(|_| is_printed(trial))
                    .map(print)
                    .collect(),
                counts: (0..trial.ks.len())
                    .filter(|_| classifies && !is_printed(trial))
                    .map(count)
                    .collect(),
                plan: trial
                    .evaluate
                    .as_ref()
                    .map(|evaluate| Plan::new(dataset, evaluate)),
                test_file: files.tests.get(&trial.id).cloned(),
                correct: outcome
                    .evaluation
                    .iter()
                    .flat_map(|evaluation| &evaluation.scores)
                    .map(|score| score.correct)
                    .collect(),
            }
        };
        let inline = 0..if files.dataset.is_none() {
            dataset.rows()
        } else {
            0
        };
        let mut sorted: Vec<usize> = (0..dataset.classes.len()).collect();
        sorted.sort_by_key(|&class| dataset.samples.label_order[class]);
        Some(Self {
            uses: solved.iter().map(|solved| solved.trial.method).collect(),
            rows: inline
                .clone()
                .map(|row| dataset.point(dataset.samples.row(row).to_vec()).texts)
                .collect(),
            labels: inline
                .map(|row| class(dataset.samples.classes[row]))
                .collect(),
            is_text: dataset.samples.is_text.clone(),
            sorted_classes: sorted
                .into_iter()
                .map(|at| class(at as knn::Class))
                .collect(),
            has_guards: files.has_guards,
            class_names: files.class_names.clone(),
            exact,
            tie,
            decimals,
            total_decimals,
            printed_rows: rows,
            runs: solved.iter().map(run).collect(),
        })
    }
}
