//! A solution into files. Templates write Markdown, which is parsed once into a `Document`, and each
//! format (`html`, `markdown`, `terminal`) is made from that.

mod annotation;
mod causes;
mod class;
mod document;
mod edit;
mod exercise;
mod folder;
mod formats;
pub mod html;
mod inert;
pub mod live;
mod markdown;
mod notebook;
mod program;
mod quiz;
mod sheets;
mod size;
mod student_tasks;
mod svg;
pub mod template;
pub mod terminal;
mod views;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;

use tera::{Context, Value};

pub use self::causes::causes;
use self::folder::Folder;
use self::svg::Painter;
use self::template::Templates;
use self::views::Views;
use self::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::Experiment;
use crate::layout;
use crate::report::results;
use crate::solve::{Progress, Solution};

/// SVG by path.
type Figures = BTreeMap<String, Arc<String>>;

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
        let (templates, views) =
            rayon::join(|| Templates::new(self), || Views::new(self, solution));
        self.write_files(templates?, &views, solution)
    }

    /// Solves and renders. Parsing the templates is the longest step of a small lab, so the rest
    /// is done meanwhile.
    pub(crate) fn build(&self, progress: Progress) -> Result<(Solution, Artifacts)> {
        let solve = || -> Result<_> {
            let solution = self.solve_with(progress)?;
            Ok((Views::new(self, &solution), solution))
        };
        let (templates, solved) = rayon::join(|| Templates::new(self), solve);

        let (views, solution) = solved?;
        let artifacts = self.write_files(templates?, &views, &solution)?;
        Ok((solution, artifacts))
    }

    fn write_files(
        &self,
        templates: Templates,
        views: &Views,
        solution: &Solution,
    ) -> Result<Artifacts> {
        let writer = Writer {
            experiment: self,
            templates: &templates,
            painter: Painter::new(&self.dataset, &templates.words),
        };

        let mut artifacts = lab_files(&writer, views, solution)?;
        let class = class::write(&writer, solution, views)?;
        artifacts.merge(formats::write(&writer, views, class.quiz.as_ref())?);
        artifacts.merge(class.files);
        templates.drop_in_background();
        Ok(artifacts)
    }
}

/// The report, the handout and the results, which are written at the same time.
fn lab_files(writer: &Writer, views: &Views, solution: &Solution) -> Result<Artifacts> {
    let experiment = writer.experiment;
    let write = |edition, paths| Folder::write(writer, edition, paths, &views.files);
    let json = || {
        results(
            &experiment.dataset,
            solution.trials(experiment),
            views.output_may_differ,
        )
    };

    let (report, (handout, json)) = rayon::join(
        || write(&views.report, folder::REPORT),
        || rayon::join(|| write(&views.handout, folder::HANDOUT), json),
    );

    let mut artifacts = report?;
    artifacts.merge(handout?);
    artifacts.add(layout::RESULTS.path.into(), json);
    Ok(artifacts)
}
