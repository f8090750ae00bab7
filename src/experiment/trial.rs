//! The settings that the worked example and each task have.

use super::evaluate::EvaluationPlan;
use super::file::{OneOrMany, Settings};
use super::ids::TrialId;
use super::reader::Reader;
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Place, Spanned};
use crate::knn::{Class, Method};
use crate::limits;
use crate::table::DecimalMark;

/// Of more points than this, only the first is worked out, unless the author asks for more.
const FEW_POINTS: usize = 3;

/// What the worked example or one task classifies and scores, and how.
#[derive(Clone, Default)]
pub struct Trial {
    pub id: TrialId,
    /// False for a task that only inherits the worked example's points and asks something else.
    pub classifies: bool,
    pub points: Vec<Point>,
    pub points_place: Option<Place>,
    /// How many of them the author wants worked out in full.
    pub worked_points: Option<usize>,
    /// In the order given.
    pub ks: Vec<usize>,
    pub method: Method,
    pub evaluate: Option<EvaluationPlan>,
    /// For each K of the first point, then of the next.
    pub expect: Vec<Expectation>,
}

#[derive(Clone)]
pub struct Expectation {
    pub expected: Expected,
    pub place: Place,
}

#[derive(Clone)]
pub enum Expected {
    Class(Class),
    /// An estimate, rounded to as many decimals as were typed.
    Value {
        value: f64,
        decimals: isize,
    },
}

impl Trial {
    /// How many of its points are worked out in full.
    pub fn worked_count(&self) -> usize {
        let count = self.points.len();
        let by_default = if count <= FEW_POINTS { count } else { 1 };
        self.worked_points.unwrap_or(by_default).min(count)
    }
}

impl Reader<'_> {
    /// A task starts from the `example`. Without a dataset, this checks what it can.
    pub fn trial(
        &mut self,
        settings: &Settings,
        example: Option<&Trial>,
        dataset: Option<&Dataset>,
    ) -> Trial {
        let mut trial = example.cloned().unwrap_or_else(|| Trial {
            method: self.program.default_method(),
            ..Trial::default()
        });
        trial.classifies = true;
        trial.method = self.method(settings, trial.method, dataset);
        self.check_library(settings, trial.method);
        if let Some(ks) = &settings.k {
            let training_rows = dataset.map_or(usize::MAX, Dataset::rows);
            trial.ks = self.ks(ks, training_rows).unwrap_or_default();
        }
        let worked = self.whole_number(
            &settings.worked_points,
            "worked_points",
            1..=limits::WORKED_POINTS,
        );
        trial.worked_points = worked.or(trial.worked_points);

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
            let typed = self.typed(leaf);
            let expected = if dataset.is_regression() {
                self.expected_value(typed)
            } else {
                self.expected_class(typed, dataset)
            };
            expectations.extend(expected.map(|expected| Expectation {
                expected,
                place: typed.place.clone(),
            }));
        }
        expectations
    }

    fn expected_class(&mut self, typed: &Spanned, dataset: &Dataset) -> Option<Expected> {
        let Spanned { text, place } = typed;
        let Some(class) = dataset.find_class(text) else {
            let problem = format!("`{text}` is not a class of this dataset");
            return self.refuse(place, problem, dataset.suggest_class(text));
        };
        Some(Expected::Class(class))
    }

    fn expected_value(&mut self, Spanned { text, place }: &Spanned) -> Option<Expected> {
        let Some(value) = DecimalMark::Point.parse(text) else {
            let remedy =
                "give the estimate to as many decimals as should be checked, such as 12.35";
            return self.refuse(place, format!("`{text}` is not a number"), remedy);
        };

        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let fraction = digits.split_once('.').map_or("", |(_, after)| after);
        let exponent = exponent.parse::<i8>().map_or(0, isize::from);
        let decimals = fraction.len() as isize - exponent;
        Some(Expected::Value { value, decimals })
    }
}
