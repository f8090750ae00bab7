//! A task's `ask` key: the questions that knnlab answers itself.

use super::file;
use super::question_kinds::{Ask, Needs, Scope};
use super::reader::Reader;
use super::trial::Trial;
use crate::dataset::Dataset;
use crate::diagnostic::Place;
use crate::limits;

/// What one numbered question is about: one of a [`Scope`], or one of the author's.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Point(AboutPoint),
    Score {
        ask: Ask,
        k: usize,
    },
    Sweep {
        ask: Ask,
    },
    Drawing {
        ask: Ask,
        k: usize,
    },
    /// One that the author wrote, by its index in the task's `questions`.
    Authored(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct AboutPoint {
    /// An index into the task's points.
    pub point: usize,
    pub k: usize,
    pub ask: Ask,
}

impl Subject {
    /// `None` for the author's own questions.
    pub fn ask(self) -> Option<Ask> {
        match self {
            Self::Point(AboutPoint { ask, .. })
            | Self::Score { ask, .. }
            | Self::Sweep { ask }
            | Self::Drawing { ask, .. } => Some(ask),
            Self::Authored(_) => None,
        }
    }

    pub fn k(self) -> Option<usize> {
        match self {
            Self::Point(AboutPoint { k, .. }) | Self::Score { k, .. } | Self::Drawing { k, .. } => {
                Some(k)
            }
            Self::Sweep { .. } | Self::Authored(_) => None,
        }
    }

    pub fn is_percentage(self) -> bool {
        self.ask().is_some_and(|ask| ask.kind().is_percentage)
    }
}

/// The items of `ask`, in the order given, and each once.
pub struct Asked(Vec<Item>);

struct Item {
    ask: Ask,
    place: Place,
}

impl Asked {
    pub fn about_points(&self) -> Vec<Ask> {
        self.within(&[Scope::Point]).map(|item| item.ask).collect()
    }

    /// Where `ask` stands, if it lists something, and nothing about points.
    pub fn place_if_ignoring_points(&self) -> Option<&Place> {
        let first = self.0.first()?;
        self.about_points().is_empty().then_some(&first.place)
    }

    pub fn needs_scores(&self) -> bool {
        self.within(&[Scope::Score, Scope::Sweep]).next().is_some()
    }

    fn within(&self, scopes: &[Scope]) -> impl Iterator<Item = &Item> {
        let items = self.0.iter();
        items.filter(|item| scopes.contains(&item.ask.kind().scope))
    }
}

impl Reader<'_> {
    pub fn asked(&mut self, keys: &file::Task, dataset: Option<&Dataset>) -> Asked {
        let mut items: Vec<Item> = Vec::new();
        for leaf in keys.ask.iter().flat_map(file::OneOrMany::all) {
            if let Some(ask) = self.choice(Some(leaf), "ask")
                && items.iter().all(|item| item.ask != ask)
            {
                let place = self.typed(leaf).place.clone();
                items.push(Item { ask, place });
            }
        }

        if let Some(dataset) = dataset {
            self.check_needs(&items, dataset);
        }
        Asked(items)
    }

    fn check_needs(&mut self, items: &[Item], dataset: &Dataset) {
        for Item { ask, place } in items {
            match ask.kind().needs {
                Needs::Classes if dataset.is_regression() => {
                    let problem = "a dataset with a `target` has no classes to ask for";
                    self.mistake(place, problem, "ask for the `value`");
                }
                Needs::Target if !dataset.is_regression() => {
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

        for &Item { ask, ref place } in asked.within(&[Scope::Score, Scope::Sweep]) {
            match (ask.kind().scope, scored_ks.len()) {
                (_, 0) => self.mistake(
                    place,
                    "this asks about an evaluation, and the task has none",
                    "add `evaluate` to the task, such as `evaluate: {k: [1, 3, 5]}`",
                ),
                (Scope::Sweep, 1) => self.mistake(
                    place,
                    "only one K is scored, so there is no best one to find",
                    "give `evaluate` several, such as `k: [1, 3, 5]`",
                ),
                (Scope::Sweep, _) => subjects.push(Subject::Sweep { ask }),
                _ => subjects.extend(scored_ks.iter().map(|&k| Subject::Score { ask, k })),
            }
        }

        for &Item { ask, ref place } in asked.within(&[Scope::Drawing]) {
            self.check_boundary(place, trial, dataset);
            subjects.extend(trial.ks.iter().map(|&k| Subject::Drawing { ask, k }));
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
