//! The mark on each sheet in `sheets.html` by which marking knows what the student was asked.
//!
//! Sheets that any earlier release built are read back, so the form and what is hashed are fixed for good.

use crate::experiment::{Experiment, Student, Task};
use crate::solve::Solution;

const OPENING: &str = "<article class=\"sheet\" data-stamp=\"";

/// Hashes of a student's id and of their questions. Neither holds an answer.
fn hashes(
    experiment: &Experiment,
    solution: &Solution,
    at: usize,
    student: &Student,
) -> [String; 2] {
    let asked = |task: &Task| {
        let workings = solution.workings(task.id, at).iter();
        let points: Vec<&Vec<f64>> = workings.map(|working| &working.point.values).collect();
        serde_json::json!([points, task.trial.ks, task.ask]).to_string()
    };
    let asked: String = experiment
        .tasks
        .iter()
        .filter(|task| task.question_count() > 0)
        .map(asked)
        .collect();
    [&student.id, &asked]
        .map(|text| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes())))
}

/// A student's sheet as a stamped part of `sheets.html`. `at` is their place in the roster.
pub fn article(
    experiment: &Experiment,
    solution: &Solution,
    at: usize,
    student: &Student,
    html: &str,
) -> String {
    let [who, what] = hashes(experiment, solution, at, student);
    format!("{OPENING}{who}-{what}\">\n{html}</article>\n")
}

/// The first student whose sheet in `sheets` has other questions than they would get now.
pub fn first_changed<'a>(
    experiment: &Experiment,
    solution: &Solution,
    roster: &'a [Student],
    sheets: &str,
) -> Option<&'a Student> {
    let printed: foldhash::HashMap<&str, &str> = sheets
        .split(OPENING)
        .skip(1)
        .filter_map(|rest| rest.split('"').next()?.split_once('-'))
        .collect();
    let differs = |&(at, student): &(usize, &Student)| {
        let [who, what] = hashes(experiment, solution, at, student);
        printed
            .get(who.as_str())
            .is_some_and(|printed| *printed != what)
    };
    roster
        .iter()
        .enumerate()
        .find(differs)
        .map(|(_, student)| student)
}
