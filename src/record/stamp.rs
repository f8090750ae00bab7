//! The stamp on each sheet in `sheets.html`, which says what it asks where there is no lock file.
//!
//! Sheets that any earlier release built are read back, so the form and what is hashed are fixed
//! for good. No part of a stamp depends on an answer.

use foldhash::HashMap;
use serde_json::json;

use super::{Common, Dealing, fingerprint};
use crate::experiment::{Experiment, Student, Task};

const OPENING: &str = "<article class=\"sheet\" data-stamp=\"";
/// Follows the stamp on sheets from release 0.2 on.
const COMMON: &str = " data-common=\"";

/// The stamps of a `sheets.html`.
pub(super) struct Stamps<'a> {
    /// The fingerprint of each student's points and questions, by that of their id.
    asked: HashMap<&'a str, &'a str>,
    /// The fingerprint of the data and the methods.
    pub common: Option<&'a str>,
}

impl<'a> Stamps<'a> {
    pub fn read(html: &'a str) -> Self {
        let mut stamps = Self {
            asked: HashMap::default(),
            common: None,
        };
        let articles = html.split(OPENING).skip(1);
        for (stamp, rest) in articles.filter_map(|article| article.split_once('"')) {
            if let Some((student, questions)) = stamp.split_once('-') {
                stamps.asked.insert(student, questions);
            }
            stamps.common = rest
                .strip_prefix(COMMON)
                .and_then(|it| it.split('"').next());
        }
        stamps
    }

    pub fn is_empty(&self) -> bool {
        self.asked.is_empty()
    }

    pub fn of(&self, student: &Student) -> Option<&'a str> {
        self.asked.get(fingerprint(&student.id).as_str()).copied()
    }
}

/// The fingerprint of the data and the methods.
pub(super) fn common(experiment: &Experiment) -> String {
    fingerprint(&json!(Common::new(experiment)).to_string())
}

/// The fingerprint of one student's points and questions.
pub(super) fn asked(dealing: Dealing, student: usize) -> String {
    let text = |task: &Task| {
        let workings = dealing.solution.workings(task.id, student).iter();
        let points: Vec<&Vec<f64>> = workings.map(|working| &working.point.values).collect();
        json!([points, task.trial.ks, task.ask]).to_string()
    };
    let tasks = dealing.experiment.tasks.iter();
    let asking = tasks.filter(|task| task.point_count() > 0);
    fingerprint(&asking.map(text).collect::<String>())
}

/// The body of `sheets.html`: each student's sheet, in the roster's order, under its stamp.
pub fn articles<'a>(dealing: Dealing, sheets: impl Iterator<Item = &'a str>) -> String {
    let common = common(dealing.experiment);
    let mut html = String::new();
    for (at, sheet) in sheets.enumerate() {
        let who = fingerprint(&dealing.roster()[at].id);
        let what = asked(dealing, at);
        html += &format!("{OPENING}{who}-{what}\"{COMMON}{common}\">\n{sheet}</article>\n");
    }
    html
}
