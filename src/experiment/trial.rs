//! The settings that the worked example and each task have.

use super::evaluate::Evaluate;
use super::file::{OneOrMany, Settings};
use super::ids::TrialId;
use super::reader::Reader;
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Place, Spanned};
use crate::knn::{Class, Method};

/// What the worked example or one task classifies and scores, and how.
#[derive(Clone, Default)]
pub struct Trial {
    pub id: TrialId,
    /// False for a task that only inherits the worked example's points and asks something else.
    pub classifies: bool,
    pub points: Vec<Point>,
    pub points_place: Option<Place>,
    /// In the order given.
    pub ks: Vec<usize>,
    pub method: Method,
    pub evaluate: Option<Evaluate>,
    /// For each K of the first point, then of the next.
    pub expect: Vec<Expectation>,
}

#[derive(Clone)]
pub struct Expectation {
    pub class: Class,
    pub place: Place,
}

impl Reader<'_> {
    /// A task starts from the `example`. Without a dataset, this checks what it can.
    pub fn trial(
        &mut self,
        settings: &Settings,
        example: Option<&Trial>,
        dataset: Option<&Dataset>,
    ) -> Trial {
        let mut trial = example.cloned().unwrap_or_default();
        trial.classifies = true;
        trial.method = self.method(settings, trial.method, dataset);
        if let Some(ks) = &settings.k {
            let training_rows = dataset.map_or(usize::MAX, Dataset::rows);
            trial.ks = self.ks(ks, training_rows).unwrap_or_default();
        }

        let Some(dataset) = dataset else { return trial };
        if let Some(points) = &settings.test_points {
            trial.points = self.points(points, dataset).unwrap_or_default();
            trial.points_place = self.points_place(points);
        }
        trial.expect = self.expectations(settings, dataset);
        trial.evaluate = self.evaluate(settings, &trial, example, dataset);
        trial
    }

    fn expectations(&mut self, settings: &Settings, dataset: &Dataset) -> Vec<Expectation> {
        let by_point = settings.expect.iter().flat_map(OneOrMany::all);
        let mut expectations = Vec::new();
        for leaf in by_point.flat_map(OneOrMany::all) {
            let Spanned { text, place } = self.typed(leaf);
            match dataset.find_class(text) {
                Some(class) => expectations.push(Expectation {
                    class,
                    place: place.clone(),
                }),
                None => self.mistake(
                    place,
                    format!("`{text}` is not a class of this dataset"),
                    dataset.suggest_class(text),
                ),
            }
        }
        expectations
    }
}
