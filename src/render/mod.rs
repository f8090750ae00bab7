//! A solution into files. Templates write Markdown, which is parsed once into a `Document`, and each
//! format (`html`, `markdown`, `terminal`) is made from that.

mod document;
mod edit;
mod folder;
pub mod html;
mod inert;
pub mod live;
mod mark;
mod markdown;
mod notebook;
mod program;
mod sheets;
mod svg;
pub mod template;
pub mod terminal;
mod writer;

use std::collections::BTreeMap;

use tera::{Context, Value};

use self::folder::{Edition, Folder};
use self::svg::Painter;
use self::template::Templates;
use self::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::Experiment;
use crate::layout;
use crate::report::{DataFiles, Lab, results};
use crate::solve::Solution;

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
        let templates = templates?;
        let writer = Writer {
            experiment: self,
            templates: &templates,
            painter: Painter::new(&self.dataset, &templates.words),
        };

        let mut artifacts = lab_files(&writer, &views, solution)?;
        if let Some(students) = &self.students {
            artifacts.merge(writer.sheets(students, solution, &views)?);
        }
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
