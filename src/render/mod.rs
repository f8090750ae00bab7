//! A solution into files. Templates write Markdown, which is parsed once into a `Document`, and each
//! format (`html`, `markdown`, `terminal`) is made from that.

mod document;
mod edit;
pub mod html;
mod inert;
mod mark;
mod markdown;
mod sheets;
mod svg;
pub mod template;
pub mod terminal;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;

use tera::{Context, Value};

use self::html::{Body, Shell};
use self::svg::Painter;
use self::template::Templates;
use self::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::Experiment;
use crate::layout::{self, Output};
use crate::report::{Audience, DataFiles, Lab, results};
use crate::solve::Solution;

/// SVG by path.
type Figures = BTreeMap<String, String>;

fn map<const N: usize>(entries: [(&'static str, Value); N]) -> Value {
    entries.into_iter().collect::<BTreeMap<_, _>>().into()
}

pub fn context(view: &impl serde::Serialize) -> Context {
    Context::from_serialize(view).expect("a view is a map of plain values")
}

impl Experiment {
    /// Writes the report, the handout and any class material, in memory.
    /// `solution` must be this experiment's.
    ///
    /// # Errors
    ///
    /// Mistakes in the author's prose, maths and templates.
    pub fn render(&self, solution: &Solution) -> Result<Artifacts> {
        let values = || {
            let files = DataFiles::new(self);
            let handout =
                Lab::for_students(self, solution.public_example(self), &solution.plane, &files);
            let for_students = (context(&handout), handout.plots.clone());
            let report = handout.with_answers(self, solution, &files);
            (files, for_students, (context(&report), report.plots))
        };
        let (templates, (files, handout, report)) = rayon::join(|| Templates::new(self), values);
        let templates = templates?;
        let writer = Writer {
            experiment: self,
            templates: &templates,
            painter: Painter::new(&self.dataset, &templates.words),
        };

        let folder = |audience: Audience,
                      page: Output,
                      text: Output,
                      (context, plots): &(Context, _)|
         -> Result<Artifacts> {
            let document = writer.write(audience, context.clone(), plots)?;
            let shell = Shell::new(&templates, audience, self)?;
            let body = Body::with_contents(&document, self);

            let mut artifacts = Artifacts::default();
            artifacts.add(page.path.into(), shell.page(&body));
            artifacts.add(text.path.into(), markdown::text(&document));
            for (path, svg) in document.figures {
                artifacts.add(page.beside(&path), svg);
            }
            for (path, image) in &self.images {
                if document.paths.contains(path) {
                    artifacts.share(page.beside(path), image.bytes.clone());
                }
            }
            for (name, text) in &files.files {
                artifacts.share(page.beside(name), Arc::<String>::clone(text));
            }
            Ok(artifacts)
        };
        let for_students = || {
            (
                folder(
                    Audience::Handout,
                    layout::HANDOUT_PAGE,
                    layout::HANDOUT_MARKDOWN,
                    &handout,
                ),
                results(&self.dataset, solution.trials(self)),
            )
        };
        let (artifacts, (handed_out, json)) = rayon::join(
            || {
                folder(
                    Audience::Report,
                    layout::REPORT_PAGE,
                    layout::REPORT_MARKDOWN,
                    &report,
                )
            },
            for_students,
        );
        let mut artifacts = artifacts?;
        artifacts.merge(handed_out?);
        artifacts.add(layout::RESULTS.path.into(), json);
        if let Some(students) = &self.students {
            writer.sheets(
                students,
                solution,
                &files,
                &handout.0,
                &report.0,
                &mut artifacts,
            )?;
        }
        Ok(artifacts)
    }
}
