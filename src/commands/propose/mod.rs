//! Proposing an experiment for a data file.
//!
//! First the columns get their roles and the dataset is read with them, as a build would read it.
//! Then each of [`STEPS`] writes its keys, and tells the user what it chose.

mod columns;
mod draft;
mod steps;

use self::columns::Columns;
use self::draft::Draft;
pub use self::draft::sequence;
use crate::dataset::{Dataset, Reading, Survey, likely_labels};
use crate::diagnostic::{Result, Spanned};
use crate::project::File;
use crate::table::{Header, Table};

/// In the order of their keys in the file.
const STEPS: [fn(&Basis, &mut Draft); 9] = [
    steps::source,
    steps::label,
    steps::id,
    steps::features,
    steps::missing,
    steps::scaling,
    steps::example,
    steps::evaluation,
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
    label: Label,
    columns: Columns,
    dataset: Dataset,
}

struct Label {
    column: usize,
    /// The other columns that could hold the classes, the likeliest first.
    alternatives: Vec<usize>,
}

pub fn experiment(file: File, request: &Request) -> Result<Proposal> {
    let sheet = request.sheet.map(|sheet| Spanned::alone("--sheet", sheet));
    let known: Vec<String> = request.label.map(str::to_owned).into_iter().collect();
    let header = match request.header {
        Some(true) => Header::Present,
        Some(false) => Header::Absent,
        None => Header::Unknown(&known),
    };
    let table = Table::read(file, sheet.as_ref(), header)?;
    let survey = Survey::of(&table)?;

    let label = match request.label {
        Some(name) => Label::named(&survey, name)?,
        None => Label::guess(&survey)?,
    };
    let columns = Columns::choose(&survey, label.column)?;
    let dataset = Dataset::new(&table, None, &columns.reading(&survey, label.column))?;

    let basis = Basis {
        request,
        survey: &survey,
        label,
        columns,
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
        let reading = Reading {
            features: None,
            ..self.columns.reading(self.survey, self.label.column)
        };
        let by_default = Dataset::new(self.survey.table, None, &reading);
        by_default.is_ok_and(|dataset| dataset.feature_names() == self.dataset.feature_names())
    }
}

impl Label {
    fn named(survey: &Survey, name: &str) -> Result<Self> {
        let named = Spanned::alone("--label", name);
        let column = survey.find(&named)?;

        if survey.holds_measurements(column) {
            let problem = format!("column `{name}` looks like a measurement rather than a class");
            let remedy = "name a column in which each value stands for a class of several rows";
            return Err(named.place.error(problem, remedy).into());
        }
        Ok(Self {
            column,
            alternatives: Vec::new(),
        })
    }

    fn guess(survey: &Survey) -> Result<Self> {
        let likely = likely_labels(survey);
        let Some((&column, alternatives)) = likely.split_first() else {
            let problem = "no column looks like classes: each holds measurements, names, dates or a single value";
            let remedy = "add a column that gives each row's class, or name one with `--label`";
            return Err(survey.table.top.error(problem, remedy).into());
        };

        Ok(Self {
            column,
            alternatives: alternatives.to_vec(),
        })
    }
}
