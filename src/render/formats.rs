//! The outputs that are written only on request.

use std::sync::Arc;

use rayon::prelude::*;

use super::notebook;
use super::quiz::{Quiz, canvas, moodle};
use super::views::Views;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::layout::{self, Format};

/// The files of all the experiment's `formats`.
pub fn write(writer: &Writer, views: &Views, quiz: Option<&Quiz>) -> Result<Artifacts> {
    let formats = writer.experiment.formats.par_iter();
    let written = formats.map(|&format| files_of(format, writer, views, quiz));

    // Collected in order, so that the same mistake is always the one reported.
    let mut artifacts = Artifacts::default();
    for files in written.collect::<Vec<_>>() {
        artifacts.merge(files?);
    }
    Ok(artifacts)
}

fn files_of(
    format: Format,
    writer: &Writer,
    views: &Views,
    quiz: Option<&Quiz>,
) -> Result<Artifacts> {
    let quiz = || quiz.expect("a format that is a quiz has one");
    let mut files = Artifacts::default();

    match format {
        Format::Notebook => {
            let report = notebook::write(writer, &views.report)?;
            files.add(layout::REPORT_NOTEBOOK.path.into(), report);
            let handout = notebook::write(writer, &views.handout)?;
            files.add(layout::HANDOUT_NOTEBOOK.path.into(), handout);
        }
        Format::Moodle => files.add(layout::MOODLE_QUIZ.path.into(), moodle::file(quiz())),
        Format::Canvas => {
            let package = canvas::package(quiz())?;
            files.share(layout::CANVAS_QUIZ.path.into(), Arc::new(package));
        }
    }
    Ok(files)
}
