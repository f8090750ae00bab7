//! The values that the templates are filled with, for the report and for the handout.

use tera::Context;

use crate::experiment::Experiment;
use crate::report::plot::Plots;
use crate::report::{Audience, DataFiles, Lab};
use crate::solve::Solution;

pub struct Views {
    pub files: DataFiles,
    pub handout: Edition,
    pub report: Edition,
    pub output_may_differ: bool,
}

/// The report or the handout.
pub struct Edition {
    pub audience: Audience,
    pub context: Context,
    pub plots: Plots,
}

impl Views {
    pub fn new(experiment: &Experiment, solution: &Solution) -> Self {
        let files = DataFiles::new(experiment);
        let example = solution.public_example(experiment);

        let lab = Lab::for_students(experiment, example, &solution.plane, &files);
        let handout = Edition::of(&lab);
        let report = lab.with_answers(experiment, solution, &files);

        Self {
            files,
            handout,
            output_may_differ: report.output_may_differ(experiment),
            report: Edition::of(&report),
        }
    }
}

impl Edition {
    fn of(lab: &Lab) -> Self {
        Self {
            audience: lab.audience,
            context: super::context(lab),
            plots: lab.plots.clone(),
        }
    }
}
