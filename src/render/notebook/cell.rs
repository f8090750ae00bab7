//! Cells, and the file that holds them: version 4.5 of the notebook format.
//!
//! The file is laid out as Jupyter saves one, with sorted keys and a list of lines for each text, so
//! that saving it again changes little.

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value, json};

pub enum Cell {
    Markdown(String),
    Code { source: String, prints: String },
    Figure { html: String, description: String },
}

pub fn file(cells: &[Cell]) -> String {
    let cells = cells.iter().zip(1..);
    let cells: Vec<Value> = cells.map(|(cell, number)| cell.json(number)).collect();
    let mut notebook = json!({
        "cells": cells,
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    });
    notebook.sort_all_objects();

    let mut bytes = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b" "));
    notebook.serialize(&mut serializer).expect("it is JSON");
    String::from_utf8(bytes).expect("JSON is text") + "\n"
}

impl Cell {
    pub fn code(source: &str, output: &str) -> Self {
        Self::Code {
            source: source.trim_end().to_owned(),
            prints: output.lines().flat_map(|line| [line, "\n"]).collect(),
        }
    }

    fn json(&self, number: usize) -> Value {
        let mut cell = match self {
            Self::Markdown(text) => {
                json!({"cell_type": "markdown", "metadata": {}, "source": lines(text)})
            }
            Self::Code { source, prints } => code(source, printed(prints)),
            Self::Figure { html, description } => figure(html, description),
        };
        cell["id"] = format!("cell-{number}").into();
        cell
    }
}

/// It has no execution count, since no kernel has run it.
fn code(source: &str, output: Option<Value>) -> Value {
    json!({
        "cell_type": "code",
        "execution_count": null,
        "metadata": {},
        "outputs": Vec::from_iter(output),
        "source": lines(source),
    })
}

fn printed(text: &str) -> Option<Value> {
    let stream = || json!({"name": "stdout", "output_type": "stream", "text": lines(text)});
    (!text.is_empty()).then(stream)
}

/// Colab shows no SVG in a Markdown cell, and JupyterLab no SVG output until the notebook is trusted.
/// HTML output works in both. The cell's code is folded away, and shows the figure again when it runs.
fn figure(html: &str, description: &str) -> Value {
    // An object of strings reads the same in JSON and in Python.
    let shown = json!({"text/html": html, "text/plain": description});
    let source = format!("# @title\ndisplay({shown}, raw=True)");

    let data = json!({"text/html": lines(html), "text/plain": lines(description)});
    let output = json!({"data": data, "metadata": {}, "output_type": "display_data"});

    let mut cell = code(&source, Some(output));
    // Colab folds a cell that has a `@title` by the first key, and Jupyter by the second.
    cell["metadata"] = json!({"cellView": "form", "jupyter": {"source_hidden": true}});
    cell
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}
