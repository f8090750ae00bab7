//! The Python program, written a part at a time, each with what it prints.

use serde::Serialize;
use tera::{Context, Value};

use super::annotation;
use super::template::Templates;
use crate::diagnostic::Result;

/// The NumPy program's classifier, each part of which is only functions.
const CLASSIFIER: [&str; 4] = ["scaling", "distance", "rank", "vote"];

pub struct Program {
    /// In running order.
    pub parts: Vec<Part>,
}

#[derive(Serialize)]
pub struct Part {
    /// Its code is written by the template `program_NAME.txt`, and any output by `output_NAME.txt`.
    pub name: String,
    pub code: String,
    /// Empty unless it classifies points or evaluates. It may open with an empty line.
    pub output: String,
    pub is_classifier: bool,
    /// The number of the task that it answers.
    pub task: Option<usize>,
}

impl Program {
    /// `context` holds a `Lab`. `None` if that leaves nothing to run.
    pub fn write(templates: &Templates, context: &Context) -> Result<Option<Self>> {
        let Some(listing) = context.get("listing").filter(|listing| listing.is_truthy()) else {
            return Ok(None);
        };
        let items = |path| {
            let list = listing.get_from_path(path).and_then(Value::as_array);
            list.unwrap_or_default()
        };
        let mut context = context.clone();

        let mut runs = Vec::new();
        for run in items("runs") {
            context.insert_value("run", run.clone());
            runs.push(Part::run(templates, &context, run)?);
        }

        let mut names = vec!["imports", "data"];
        match listing.get_from_path("library").and_then(Value::as_str) {
            Some("numpy") => names.extend(CLASSIFIER),
            _ => names.push("model"),
        }
        names.extend(items("functions").iter().filter_map(Value::as_str));

        let is_ascii = runs.iter().all(|run| run.output.is_ascii());
        context.insert("prints_unicode", &!is_ascii);
        let mut parts = Vec::new();
        for name in names {
            parts.push(Part::new(templates, &context, name)?);
        }

        parts.retain(|part| !part.code.is_empty());
        parts.extend(runs);
        Ok(Some(Self { parts }))
    }
}

impl Part {
    fn new(templates: &Templates, context: &Context, name: &str) -> Result<Self> {
        let code = templates.render(&format!("program_{name}.txt"), context)?;
        Ok(Self {
            name: name.to_owned(),
            code: annotation::blank_out(code.trim()),
            output: String::new(),
            is_classifier: CLASSIFIER.contains(&name),
            task: None,
        })
    }

    fn run(templates: &Templates, context: &Context, run: &Value) -> Result<Self> {
        let name = match run.get_from_path("points").is_some_and(Value::is_truthy) {
            true => "points",
            false => "evaluation",
        };
        let output = templates.render(&format!("output_{name}.txt"), context)?;
        let task = run.get_from_path("task").and_then(Value::as_i128);

        Ok(Self {
            output: annotation::blank_out(output.trim_end()),
            task: task.map(|number| number as usize),
            ..Self::new(templates, context, name)?
        })
    }
}
