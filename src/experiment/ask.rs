//! A task's `ask` key: the questions that knnlab answers itself.

use schemars::JsonSchema;
use serde::Serialize;

use super::file::{self, Wanted};
use super::reader::Reader;
use super::trial::Trial;
use crate::dataset::Dataset;
use crate::diagnostic::Place;
use crate::limits;

/// What a task asks about each point and K.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Class,
    Value,
    Neighbours,
    Distance,
}

/// What one numbered question is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Point(AboutPoint),
    Accuracy {
        k: usize,
    },
    BestK,
    Boundary {
        k: usize,
    },
    /// An index into the task's own `questions`.
    Own(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct AboutPoint {
    /// An index into the task's points.
    pub point: usize,
    pub k: usize,
    pub ask: Ask,
}

/// The items of `ask`, in the order given, and each once.
pub struct Asked(Vec<(Wanted, Place)>);

impl Asked {
    pub fn about_points(&self) -> Vec<Ask> {
        let about_point = |(wanted, _): &(Wanted, Place)| match wanted {
            Wanted::Class => Some(Ask::Class),
            Wanted::Value => Some(Ask::Value),
            Wanted::Neighbours => Some(Ask::Neighbours),
            Wanted::Distance => Some(Ask::Distance),
            Wanted::Accuracy | Wanted::BestK | Wanted::Boundary => None,
        };
        self.0.iter().filter_map(about_point).collect()
    }

    /// Where `ask` stands, if it lists something, and nothing about points.
    pub fn passes_over_points(&self) -> Option<&Place> {
        let (_, place) = self.0.first()?;
        self.about_points().is_empty().then_some(place)
    }

    pub fn needs_scores(&self) -> bool {
        self.place_of(Wanted::Accuracy).is_some() || self.place_of(Wanted::BestK).is_some()
    }

    fn place_of(&self, wanted: Wanted) -> Option<&Place> {
        let found = self.0.iter().find(|(listed, _)| *listed == wanted);
        found.map(|(_, place)| place)
    }
}

impl Reader<'_> {
    pub fn asked(&mut self, keys: &file::Task, dataset: Option<&Dataset>) -> Asked {
        let mut asked = Asked(Vec::new());
        for leaf in keys.ask.iter().flat_map(file::OneOrMany::all) {
            if let Some(wanted) = self.choice(Some(leaf), "ask")
                && asked.place_of(wanted).is_none()
            {
                asked.0.push((wanted, self.typed(leaf).place.clone()));
            }
        }

        if let Some(dataset) = dataset {
            self.check_response(&asked, dataset);
        }
        asked
    }

    fn check_response(&mut self, asked: &Asked, dataset: &Dataset) {
        for (wanted, place) in &asked.0 {
            match (wanted, dataset.is_regression()) {
                (Wanted::Class | Wanted::Accuracy | Wanted::Boundary, true) => {
                    let problem = "a dataset with a `target` has no classes to ask for";
                    self.mistake(place, problem, "ask for the `value`");
                }
                (Wanted::Value, false) => {
                    let problem = "only a dataset with a `target` has a value to ask for";
                    self.mistake(place, problem, "ask for the `class`");
                }
                _ => {}
            }
        }
    }

    /// The questions about the classifier as a whole: its scores, and then its boundaries.
    pub fn about_classifier(
        &mut self,
        asked: &Asked,
        trial: &Trial,
        dataset: &Dataset,
    ) -> Vec<Subject> {
        let scored_ks = trial.evaluate.as_ref().map_or(&[][..], |it| &it.ks);
        let mut subjects = Vec::new();

        for (wanted, place) in &asked.0 {
            match wanted {
                Wanted::Accuracy | Wanted::BestK if scored_ks.is_empty() => self.mistake(
                    place,
                    "this asks about an evaluation, and the task has none",
                    "add `evaluate` to the task, such as `evaluate: {k: [1, 3, 5]}`",
                ),
                Wanted::BestK if scored_ks.len() == 1 => self.mistake(
                    place,
                    "only one K is scored, so there is no best one to find",
                    "give `evaluate` several, such as `k: [1, 3, 5]`",
                ),
                Wanted::Accuracy => {
                    subjects.extend(scored_ks.iter().map(|&k| Subject::Accuracy { k }));
                }
                Wanted::BestK => subjects.push(Subject::BestK),
                _ => {}
            }
        }

        if let Some(place) = asked.place_of(Wanted::Boundary) {
            self.check_boundary(place, trial, dataset);
            subjects.extend(trial.ks.iter().map(|&k| Subject::Boundary { k }));
        }
        subjects
    }

    /// What students draw must be the classifier's true boundary, so the grid shows all that it knows.
    fn check_boundary(&mut self, place: &Place, trial: &Trial, dataset: &Dataset) {
        if dataset.samples.is_text != [false, false] {
            let problem = "a boundary is drawn on exactly two features, both of them numbers";
            self.mistake(place, problem, "name two under the dataset's `features`");
        }
        if !trial.method.is_continuous() {
            let problem = "this metric ignores where a value lies, so it has no boundary to draw";
            self.mistake(place, problem, "give the task another `metric`");
        }
        if dataset.rows() > limits::GRID_ROWS {
            let problem = format!("a grid holds no more than {} rows", limits::GRID_ROWS);
            self.mistake(place, problem, "use a smaller dataset");
        }
        if !(1..=limits::GRIDS).contains(&trial.ks.len()) {
            let problem = format!("a boundary needs from 1 to {} K values", limits::GRIDS);
            self.mistake(place, problem, "give the task a `k`, such as `k: 1`");
        }
    }
}
