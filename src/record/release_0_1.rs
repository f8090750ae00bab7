//! The migration for sheets from release 0.1, whose stamps cover neither the data nor the methods.
//!
//! Those are read from what the sheets say, in that release's words, and the answers from its key.

use std::path::Path;

use foldhash::HashMap;

use super::Dealing;
use super::changes::affecting;
use crate::dataset::Dataset;
use crate::experiment::Experiment;
use crate::knn::{Method, Metric, Scaling, VoteTies, Weights};
use crate::project::File;
use crate::{limits, names};

type Rows = Vec<Vec<String>>;

pub fn changes(dealing: Dealing, folder: &Path, html: &str) -> Vec<String> {
    let experiment = dealing.experiment;
    let sheet = html.split("<article").nth(1).unwrap_or_default();
    let sheet = names::tidy(sheet);

    let rows = shown_rows(&sheet, folder);
    let same_data = rows.map(|rows| has_rows(&experiment.dataset, &rows));
    let same_methods = states_methods(&sheet, experiment);
    let key = read_csv(&folder.join("class/key.csv"));

    let mut changes = Vec::new();
    if same_data == Some(false) {
        changes.push("the data differ from those on the sheets".to_owned());
    }
    if same_methods == Some(false) {
        changes.push("a method differs from the one on the sheets".to_owned());
    }
    match key {
        Some(key) => {
            let ids = with_changed_answers(dealing, &key);
            changes.extend(affecting("the answers differ", &ids));
        }
        None if same_data.is_none() || same_methods.is_none() => changes.push(
            "the data and methods cannot be confirmed, since these sheets are from release 0.1 and have no `key.csv`".to_owned(),
        ),
        None => {}
    }
    changes
}

/// The rows below the header, without the apostrophes that keep a spreadsheet from running a cell.
fn read_csv(path: &Path) -> Option<Rows> {
    let file = File::read(path, limits::DATA_BYTES).ok()?;
    let without_apostrophes = |cell: &str| {
        let parts = cell
            .split(';')
            .map(|it| it.strip_prefix('\'').unwrap_or(it));
        parts.collect::<Vec<_>>().join(";")
    };
    csv::Reader::from_reader(&file.bytes[..])
        .records()
        .map(|record| Some(record.ok()?.iter().map(without_apostrophes).collect()))
        .collect()
}

/// The students whose answers in the key are not the present ones.
fn with_changed_answers<'a>(dealing: Dealing<'a>, key: &Rows) -> Vec<&'a str> {
    let key: HashMap<_, _> = key.iter().filter_map(|row| row.split_first()).collect();
    let mut ids = Vec::new();
    for (at, student) in dealing.roster().iter().enumerate() {
        let now = dealing.solution.sheet(at).map(|question| &question.key);
        if key.get(&student.id).is_some_and(|dealt| !now.eq(*dealt)) {
            ids.push(student.id.as_str());
        }
    }
    ids
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The data's rows, from the sheet's own table or from the handout's file that it names.
fn shown_rows(sheet: &str, folder: &Path) -> Option<Rows> {
    let (data, _) = sheet.split_once("<p>Unless a task says otherwise")?;
    if let Some(name) = between(data, " of <code>", "</code>, which comes with the handout") {
        return read_csv(&folder.join("handout").join(Path::new(name).file_name()?));
    }

    let table = between(data, "<tbody>", "</tbody>")?;
    let cells = |row: &str| {
        let cells = row.split("<td").skip(1);
        cells
            .filter_map(|cell| between(cell, ">", "</td>"))
            .map(unescaped)
            .collect()
    };
    Some(table.split("<tr>").skip(1).map(cells).collect())
}

fn unescaped(html: &str) -> String {
    html.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
}

/// Each row has its number or name, if any, and then its values and its class.
fn has_rows(dataset: &Dataset, rows: &Rows) -> bool {
    let is_same = |(row, cells): (usize, &Vec<String>)| {
        let Some(start) = cells.len().checked_sub(dataset.features.len() + 1) else {
            return false;
        };
        let (row_names, cells) = cells.split_at(start);
        let is_named = row_names.is_empty() || row_names.contains(&dataset.row_name(row));

        let values = dataset.features.iter().zip(dataset.samples.row(row));
        let has_values = values.zip(cells).all(|((feature, &value), cell)| {
            names::tidy(cell) == feature.show(value)
                || (feature.vocabulary.is_none() && cell.trim().parse() == Ok(value))
        });
        let class = dataset.response_text(row);
        is_named && has_values && names::tidy(&cells[cells.len() - 1]) == class
    };
    rows.len() == dataset.rows() && rows.iter().enumerate().all(is_same)
}

/// Whether a sheet states the present methods. `None` if the author's own templates word it otherwise.
fn states_methods(sheet: &str, experiment: &Experiment) -> Option<bool> {
    let of_example = phrases(experiment.example.method);
    let [metric, scaling, weights, ties] = &of_example;
    let stated = between(sheet, "<p>Unless a task says otherwise, use ", ".</p>")?;
    let ties = ties.replace("tied votes going", "a tied vote goes");
    let expected =
        format!("{metric}, {scaling} and {weights}. Equal distances keep row order, and {ties}");
    if stated != expected {
        return Some(false);
    }

    let mut sections = sheet.split("<h2>Task ").filter(|it| it.contains("<td>Q"));
    for task in experiment.tasks.iter().filter(|it| it.question_count() > 0) {
        let (_, statement) = sections.next()?.rsplit_once("<p>Classify the ")?;
        let (statement, _) = statement.split_once("</p>")?;
        let statement = statement.split(" Score ").next()?.trim_end_matches('.');
        let stated = statement
            .split_once(", this time using ")
            .unwrap_or_default()
            .1;

        let of_task = phrases(task.trial.method);
        let changed = of_task.iter().filter(|phrase| !of_example.contains(phrase));
        let expected = changed.cloned().collect::<Vec<_>>().join(", ");
        if stated.replace(" and ", ", ") != expected {
            return Some(false);
        }
    }
    Some(true)
}

fn phrases(method: Method) -> [String; 4] {
    let metric = match (method.metric, method.p) {
        (Metric::Cosine, _) => "cosine distance".to_owned(),
        (metric, Some(p)) => format!("{metric:?} distance with p = {p}"),
        (metric, None) => format!("{metric:?} distance"),
    };
    let scaling = match method.scaling {
        Scaling::None => "no scaling",
        Scaling::Minmax => "min–max scaling",
        Scaling::Zscore => "z-score scaling",
    };
    let weights = match method.weights {
        Weights::Uniform => "equal votes",
        Weights::Inverse => "votes weighted by 1/d",
        Weights::InverseSquare => "votes weighted by 1/d²",
    };
    let ties = match method.vote_ties {
        VoteTies::Nearest => "tied votes going to the tied class with the nearest member",
        VoteTies::LowestLabel => "tied votes going to the tied class whose label sorts first",
    };
    [metric, scaling.into(), weights.into(), ties.into()]
}
