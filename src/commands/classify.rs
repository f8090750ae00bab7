//! `knnlab classify`.

use std::path::PathBuf;

use super::console;
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Diagnostic, Error, Result, Spanned};
use crate::experiment::{Experiment, Trial, parse_ks};
use crate::render::{template::Templates, terminal};
use crate::report::{Classified, results};
use crate::solve::{SolvedTrial, TrialResult};
use crate::{limits, names};

#[derive(clap::Args)]
pub struct Options {
    /// The experiment
    pub file: PathBuf,
    /// A point's values in feature order, such as 115,6.1; repeat for more [default: the file's]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    point: Vec<String>,
    /// K values, such as 3 or 1,3,5 or 1..9 [default: the file's]
    #[arg(short, long, value_name = "KS", allow_hyphen_values = true)]
    k: Option<String>,
    /// Start from this task's settings instead of the worked example's
    #[arg(long, value_name = "NUMBER")]
    task: Option<usize>,
    /// Print JSON in the form of results.json
    #[arg(long)]
    json: bool,
}

/// The values of an option, separated by commas.
fn values(whole: &Spanned) -> Vec<Spanned> {
    let text = whole.text.trim();
    let bare = ["()", "[]"]
        .iter()
        .find_map(|pair| text.strip_prefix(&pair[..1])?.strip_suffix(&pair[1..]))
        .unwrap_or(text);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .trim(csv::Trim::All)
        .from_reader(bare.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record
        .iter()
        .map(|value| Spanned {
            text: value.into(),
            place: whole.place.find(value),
        })
        .collect()
}

fn point(dataset: &Dataset, text: &str) -> Result<Point> {
    let whole = Spanned::alone("--point", text);
    dataset.point_from_list(&values(&whole), &whole.place)
}

fn trial(experiment: &Experiment, options: &Options) -> Result<Trial> {
    let refuse = |problem: String, remedy: &str| {
        Err(Diagnostic::in_file(&experiment.source.name, problem, remedy).into())
    };
    let Some(chosen) = experiment
        .trials()
        .find(|trial| trial.id.task_number() == options.task)
    else {
        return refuse(
            format!(
                "this experiment has {}",
                names::count(experiment.tasks.len(), "task")
            ),
            "count `--task` from 1",
        );
    };
    let mut trial = Trial {
        evaluate: None,
        ..chosen.clone()
    };
    let mut errors = Error::default();
    if !options.point.is_empty() {
        trial.points = options
            .point
            .iter()
            .filter_map(|text| errors.keep(point(&experiment.dataset, text)))
            .collect();
    }
    if let Some(ks) = &options.k {
        trial.ks = errors
            .keep(parse_ks(
                &values(&Spanned::alone("--k", ks)),
                experiment.dataset.rows(),
            ))
            .unwrap_or_default();
    }
    errors.check()?;
    match (trial.points.len(), trial.ks.len()) {
        (0, _) => refuse(
            "there is no point to classify".into(),
            "give one with `--point`, or choose a task that has some with `--task`",
        ),
        (_, 0) => refuse(
            "there is no K to classify with".into(),
            "give one with `--k`",
        ),
        (points, ks)
            if points * ks > limits::CLASSIFICATIONS
                || points * trial.ks.iter().sum::<usize>() > limits::LISTED_NEIGHBOURS =>
        {
            refuse(
                limits::too_many_classifications(),
                "use fewer points or K values",
            )
        }
        _ => Ok(trial),
    }
}

pub fn run(experiment: Experiment, options: &Options) -> super::CommandResult {
    let trial = &trial(&experiment, options)?;
    let result = &TrialResult::new(&experiment.dataset, trial, &|_| ());
    let solved = SolvedTrial { trial, result };
    if options.json {
        return console::print(&results(&experiment.dataset, [solved], false));
    }
    let document = Templates::new(&experiment)?.document(
        "classify.md",
        &crate::render::context(&Classified::new(&experiment, solved)),
    )?;
    console::print(&terminal::text(&document))
}
