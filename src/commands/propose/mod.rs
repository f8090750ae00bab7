//! Proposing an experiment for a data file.
//!
//! First the columns get their roles and the dataset is read with them, as a build would read it.
//! Then each of [`STEPS`] writes its keys, and tells the user what it chose.

mod columns;
mod draft;
mod evaluation;
mod steps;

use self::columns::Columns;
use self::draft::Draft;
pub use self::draft::sequence;
use crate::dataset::{Dataset, ReadOptions, Survey, likely_labels, likely_target};
use crate::diagnostic::{Result, Spanned};
use crate::project::File;
use crate::table::{Header, Table};

/// In the order of their keys in the file.
const STEPS: [fn(&Basis, &mut Draft); 10] = [
    steps::source,
    steps::response,
    steps::id,
    steps::features,
    steps::missing,
    steps::scaling,
    evaluation::distance_ties,
    steps::example,
    evaluation::evaluation,
    steps::program,
];

/// What the user has said.
pub struct Request<'a> {
    pub title: &'a str,
    /// From the experiment to the data file.
    pub path: &'a str,
    pub sheet: Option<&'a str>,
    pub header: Option<bool>,
    pub label: Option<&'a str>,
    pub target: Option<&'a str>,
}

pub struct Proposal {
    pub yaml: String,
    /// What was chosen and left out, for the terminal.
    pub summary: String,
}

/// All that a step may go by.
struct Basis<'a> {
    request: &'a Request<'a>,
    survey: &'a Survey<'a>,
    response: Response,
    columns: Columns,
    dataset: Dataset,
    /// Whether so many distances tie that the order of the rows would decide the scores.
    row_order_decides: bool,
}

/// The column to predict.
struct Response {
    column: usize,
    /// Whether it holds numbers to estimate, and not classes.
    is_target: bool,
    /// The other columns that could hold the classes, the likeliest first.
    alternatives: Vec<usize>,
}

pub fn experiment(file: File, request: &Request) -> Result<Proposal> {
    let sheet = request.sheet.map(|sheet| Spanned::alone("--sheet", sheet));
    let known: Vec<String> = request
        .label
        .or(request.target)
        .map(str::to_owned)
        .into_iter()
        .collect();
    let header = match request.header {
        Some(true) => Header::Present,
        Some(false) => Header::Absent,
        None => Header::Unknown(&known),
    };
    let table = Table::read(file, sheet.as_ref(), header)?;
    let survey = Survey::of(&table)?;

    let response = match (request.label, request.target) {
        (Some(name), _) => Response::label(&survey, name)?,
        (_, Some(name)) => Response::target(&survey, name)?,
        (None, None) => Response::guess(&survey)?,
    };
    let columns = Columns::choose(&survey, &response)?;
    let dataset = Dataset::new(&table, None, &columns.options(&survey, &response))?;

    let basis = Basis {
        request,
        survey: &survey,
        response,
        columns,
        row_order_decides: evaluation::row_order_decides(&dataset),
        dataset,
    };
    let mut draft = Draft::default();
    for step in STEPS {
        step(&basis, &mut draft);
    }
    Ok(draft.finish())
}

impl Basis<'_> {
    /// Whether a build would find the same features without being told them.
    fn is_default_features(&self) -> bool {
        let options = ReadOptions {
            features: None,
            ..self.columns.options(self.survey, &self.response)
        };
        let by_default = Dataset::new(self.survey.table, None, &options);
        by_default.is_ok_and(|dataset| dataset.feature_names() == self.dataset.feature_names())
    }
}

impl Response {
    fn label(survey: &Survey, name: &str) -> Result<Self> {
        let named = Spanned::alone("--label", name);
        let column = survey.find(&named)?;

        if survey.holds_measurements(column) {
            let problem = format!("column `{name}` looks like a measurement rather than a class");
            let remedy = "to predict its numbers, name it with `--target`; a label has several rows for each value";
            return Err(named.place.error(problem, remedy).into());
        }
        Ok(Self {
            column,
            is_target: false,
            alternatives: Vec::new(),
        })
    }

    fn target(survey: &Survey, name: &str) -> Result<Self> {
        let named = Spanned::alone("--target", name);
        let column = survey.find(&named)?;

        if !survey.columns[column].is_numeric {
            let problem = format!("column `{name}` does not hold numbers");
            let remedy = "to predict its classes, name it with `--label`";
            return Err(named.place.error(problem, remedy).into());
        }
        Ok(Self {
            column,
            is_target: true,
            alternatives: Vec::new(),
        })
    }

    fn guess(survey: &Survey) -> Result<Self> {
        let likely = likely_labels(survey);
        if let Some(column) = likely_target(survey) {
            return Ok(Self {
                column,
                is_target: true,
                alternatives: likely
                    .into_iter()
                    .filter(|&other| other != column)
                    .collect(),
            });
        }

        let Some((&column, alternatives)) = likely.split_first() else {
            let problem = "no column looks like classes, and the last is no measurement";
            let remedy =
                "name the column to predict: with `--label` for classes, or `--target` for numbers";
            return Err(survey.table.top_place.error(problem, remedy).into());
        };

        Ok(Self {
            column,
            is_target: false,
            alternatives: alternatives.to_vec(),
        })
    }
}
