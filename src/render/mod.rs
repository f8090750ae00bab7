//! A solution into files. Templates write Markdown, which is parsed once into a `Document`, and each
//! format (`html`, `markdown`, `terminal`) is made from that.

mod causes;
mod document;
mod edit;
mod exercise;
mod folder;
pub mod html;
mod inert;
pub mod live;
mod mark;
mod markdown;
mod notebook;
mod program;
mod quiz;
mod sheets;
mod svg;
pub mod template;
pub mod terminal;
mod writer;

use std::collections::BTreeMap;

use tera::{Context, Value};

pub use self::causes::causes;
use self::folder::{Edition, Folder};
use self::svg::Painter;
use self::template::Templates;
use self::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::{Experiment, Students};
use crate::layout;
use crate::report::{DataFiles, Lab, results};
use crate::solve::{Progress, Solution};

/// Students times the dataset's values, up to which dealing takes about a second.
const QUICK_DEAL: usize = 30_000_000;

/// SVG by path.
type Figures = BTreeMap<String, String>;

fn map<const N: usize>(entries: [(&'static str, Value); N]) -> Value {
    entries.into_iter().collect::<BTreeMap<_, _>>().into()
}

pub fn context(view: &impl serde::Serialize) -> Context {
    Context::from_serialize(view).expect("a view is a map of plain values")
}

/// What the templates are filled with.
struct Views {
    files: DataFiles,
    handout: Edition,
    report: Edition,
    output_may_differ: bool,
}

impl Views {
    fn new(experiment: &Experiment, solution: &Solution) -> Self {
        let files = DataFiles::new(experiment);
        let example = solution.public_example(experiment);

        let lab = Lab::for_students(experiment, example, &solution.plane, &files);
        let handout = Edition::handout(&lab);
        let report = lab.with_answers(experiment, solution, &files);

        Self {
            files,
            handout,
            output_may_differ: report.output_may_differ(experiment),
            report: Edition::report(report),
        }
    }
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

    /// Where dealing to everyone would take long, first builds the lab for one student, whose pages
    /// show whether all would be too large.
    pub(crate) fn try_first_student(&mut self) -> Result<()> {
        let values = self.dataset.rows() * self.dataset.features.len();
        let is_long = |students: &&mut Students| students.roster.len() * values > QUICK_DEAL;
        let Some(students) = self.students.as_mut().filter(is_long) else {
            return Ok(());
        };
        students.set_aside = students.roster.split_off(1);

        let built = self.build(&|_| ());
        if let Some(students) = &mut self.students {
            students.roster.append(&mut students.set_aside);
        }
        built.map(drop)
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
        if let Some(students) = &self.students {
            artifacts.merge(writer.sheets(students, solution, views)?);
        }
        artifacts.merge(writer.quizzes(solution, views)?);
        templates.drop_in_background();
        Ok(artifacts)
    }
}

/// The report, the handout and the results, which are written at the same time.
fn lab_files(writer: &Writer, views: &Views, solution: &Solution) -> Result<Artifacts> {
    let experiment = writer.experiment;
    let write = |edition| Folder::write(writer, edition, &views.files);
    let json = || {
        results(
            &experiment.dataset,
            solution.trials(experiment),
            views.output_may_differ,
        )
    };

    let (report, (handout, json)) = rayon::join(
        || write(&views.report),
        || rayon::join(|| write(&views.handout), json),
    );

    let mut artifacts = report?;
    artifacts.merge(handout?);
    artifacts.add(layout::RESULTS.path.into(), json);
    Ok(artifacts)
}
