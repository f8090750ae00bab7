//! The settings that the worked example and each task have.

use std::sync::Arc;

use super::evaluate::Evaluate;
use super::file::{self, Leaf, OneOrMany, Points, Settings};
use super::ids::TrialId;
use super::reader::{Reader, as_whole};
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Error, Place, Result, Spanned};
use crate::knn::{Class, Method, Metric};
use crate::table::{DecimalMark, Header};
use crate::{limits, names};

/// What to classify, and how.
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
    pub expect: Vec<Expectation>,
}

#[derive(Clone)]
pub struct Expectation {
    pub class: Class,
    pub place: Place,
}

/// K values from numbers and ranges, in the order given and each once.
pub fn parse_ks(items: &[Spanned], training_rows: usize) -> Result<Vec<usize>> {
    let (mut ks, mut errors) = (Vec::new(), Error::default());
    for (item, text) in items
        .iter()
        .flat_map(|item| item.text.split(", ").map(move |text| (item, text)))
    {
        let (first, last) = text.split_once("..").map_or((text, text), |(first, last)| {
            (first, last.trim_start_matches('='))
        });
        let mut refuse =
            |problem: String, remedy: &str| errors.push(item.place.error(problem, remedy));
        match as_whole(first).zip(as_whole(last)) {
            None | Some((0, _)) => refuse(
                format!("K cannot be `{text}`"),
                "give a whole number from 1 up, a list such as `[1, 3, 5]` or a range such as `1..25`",
            ),
            Some((first, last)) if first > last => refuse(
                format!("the range `{text}` runs backwards"),
                &format!("write `{last}..{first}`"),
            ),
            Some((first, last)) if ks.len() + (last - first) >= limits::K_VALUES => {
                refuse(
                    format!(
                        "`{text}` makes more K values than the limit of {}",
                        limits::K_VALUES
                    ),
                    "use a shorter range, or list the values that matter",
                );
            }
            Some((_, last)) if last > training_rows => {
                refuse(
                    format!(
                        "K = {last} is more than the {}",
                        names::count(training_rows, "training row")
                    ),
                    &format!("use a K of at most {training_rows}, or add rows"),
                );
            }
            Some((first, last)) => ks.extend(
                (first..=last)
                    .filter(|k| !ks.contains(k))
                    .collect::<Vec<_>>(),
            ),
        }
        if errors.is_full() {
            break;
        }
    }
    errors.into_result(ks)
}

impl Reader<'_> {
    /// Without a dataset, checks what it can.
    pub fn trial(
        &mut self,
        settings: &Settings,
        example: Option<&Trial>,
        dataset: Option<&Dataset>,
    ) -> Trial {
        let mut trial = Trial {
            classifies: true,
            expect: Vec::new(),
            evaluate: None,
            ..example.cloned().unwrap_or_default()
        };
        trial.method = self.method(settings, trial.method, dataset);
        if let Some(ks) = &settings.k {
            trial.ks = self
                .ks(ks, dataset.map_or(usize::MAX, Dataset::rows))
                .unwrap_or_default();
        }
        let Some(dataset) = dataset else { return trial };
        if let Some(points) = &settings.test_points {
            (trial.points, trial.points_place) = self.points(points, dataset).unwrap_or_default();
        }
        for leaf in settings
            .expect
            .iter()
            .flat_map(OneOrMany::all)
            .flat_map(OneOrMany::all)
        {
            let Spanned { text, place } = self.typed(leaf);
            let class = dataset.find_class(text).or_else(|| {
                self.refuse(
                    place,
                    format!("`{text}` is not a class of this dataset"),
                    dataset.suggest_class(text),
                )
            });
            trial.expect.extend(class.map(|class| Expectation {
                class,
                place: place.clone(),
            }));
        }
        trial.evaluate = self.evaluate(settings, &trial, example, dataset);
        trial
    }

    fn evaluate(
        &mut self,
        settings: &Settings,
        trial: &Trial,
        example: Option<&Trial>,
        dataset: &Dataset,
    ) -> Option<Evaluate> {
        let inherited = example.and_then(|example| example.evaluate.clone());
        let Some(keys) = &settings.evaluate else {
            // A task evaluates again only where the scores could differ from the example's.
            let own_ks = settings.k.as_ref().filter(|_| trial.points.is_empty());
            let evaluate = inherited.filter(|_| {
                own_ks.is_some() || example.is_some_and(|example| example.method != trial.method)
            })?;
            return self.with_ks(evaluate, own_ks, &self.top(), dataset);
        };
        let leaves = [
            self.optional(&keys.method),
            self.optional(&keys.folds),
            self.optional(&keys.test_size),
            self.optional(&keys.seed),
            self.optional(&keys.file),
        ];
        let place = leaves
            .into_iter()
            .flatten()
            .next()
            .map(|typed| typed.place.clone());
        let inherited_ks = inherited.as_ref().map(|inherited| inherited.ks.clone());
        let (split, plan) = match inherited.filter(|_| place.is_none()) {
            Some(inherited) => (inherited.split, inherited.plan),
            None => self
                .split(keys, dataset)
                .map(|(split, plan)| (split, Arc::new(plan)))?,
        };
        let evaluate = Evaluate {
            ks: inherited_ks.unwrap_or_else(|| trial.ks.clone()),
            split,
            plan,
        };
        self.with_ks(
            evaluate,
            keys.k.as_ref().or(settings.k.as_ref()),
            &place.unwrap_or_else(|| self.key("evaluate")),
            dataset,
        )
    }

    pub fn ks(&mut self, ks: &OneOrMany<Leaf>, training_rows: usize) -> Option<Vec<usize>> {
        self.errors
            .keep(parse_ks(&self.all(ks.all()), training_rows))
    }

    fn method(
        &mut self,
        settings: &Settings,
        inherited: Method,
        dataset: Option<&Dataset>,
    ) -> Method {
        let metric = self.choice(settings.metric.as_ref(), "metric");
        let mut method = Method {
            metric: metric.unwrap_or(inherited.metric),
            p: None,
            scaling: self
                .choice(settings.scaling.as_ref(), "scaling")
                .unwrap_or(inherited.scaling),
            weights: self
                .choice(settings.weights.as_ref(), "weights")
                .unwrap_or(inherited.weights),
            vote_ties: self
                .choice(settings.vote_ties.as_ref(), "vote_ties")
                .unwrap_or(inherited.vote_ties),
        };
        let named = self.optional(&settings.metric);
        method.p = match (method.metric, self.optional(&settings.p), named) {
            (Metric::Minkowski, Some(p), _) => {
                DecimalMark::Point.parse(&p.text).filter(|p| (1.0..=limits::MINKOWSKI_P).contains(p)).or_else(|| {
                    self.refuse(
                        &p.place,
                        format!("`p` cannot be `{}`", p.text),
                        format!(
                            "give a number from 1 to {}; for the limit of a large p, use `chebyshev`",
                            limits::MINKOWSKI_P
                        ),
                    )
                })
            }
            (Metric::Minkowski, None, Some(named)) => inherited.p.or_else(|| {
                self.refuse(&named.place, "Minkowski distance needs its exponent", "add `p`, such as `p: 3`")
            }),
            (Metric::Minkowski, None, None) => inherited.p,
            (_, Some(p), _) if metric.is_some() || named.is_none() => self.refuse(
                &p.place,
                "`p` applies only to Minkowski distance",
                "add `metric: minkowski`, or remove `p`",
            ),
            _ => None,
        };
        let text_feature = dataset.and_then(|dataset| {
            dataset
                .features
                .iter()
                .find(|feature| feature.vocabulary.is_some())
        });
        if let (Some(Metric::Cosine), Some(named), Some(feature)) = (metric, named, text_feature) {
            self.refuse::<()>(
                &named.place,
                format!(
                    "cosine distance needs numbers, but `{}` is text",
                    feature.name
                ),
                "use another metric, or leave that column out of `features`",
            );
        }
        method
    }

    fn points(
        &mut self,
        points: &Points,
        dataset: &Dataset,
    ) -> Option<(Vec<Point>, Option<Place>)> {
        let (path, sheet) = match points {
            Points::Path(path) if crate::table::is_number(&self.typed(path).text) => {
                return self.refuse(
                    &self.typed(path).place,
                    "`test_points` should be a list of points",
                    "write it as `[[1, 2], [3, 4]]`",
                );
            }
            Points::Path(path) => (self.typed(path), &None),
            Points::File(file) => (self.typed(&file.file), &file.sheet),
            Points::Listed(listed) => return Some(self.listed_points(listed, dataset)),
        };
        let (table, _) = self.table(path, sheet, Header::Unlikely(dataset.column_names()))?;
        if table.len() > limits::CLASSIFICATIONS {
            return self.refuse(
                &path.place,
                format!(
                    "this file has more points than the limit of {}",
                    limits::CLASSIFICATIONS
                ),
                "use fewer; `evaluate` scores a large test file",
            );
        }
        Some((
            self.errors.keep(dataset.points_from_table(&table))?,
            Some(path.place.clone()),
        ))
    }

    fn listed_points(
        &mut self,
        listed: &[file::Point],
        dataset: &Dataset,
    ) -> (Vec<Point>, Option<Place>) {
        let bare: Vec<Spanned> = listed
            .iter()
            .filter_map(|point| {
                if let file::Point::Value(value) = point {
                    Some(self.typed(value).clone())
                } else {
                    None
                }
            })
            .collect();
        if let Some(round) = bare.iter().find(|value| {
            value.text.starts_with('(')
                && value.text.contains(|c: char| c.is_ascii_digit())
                && dataset.features[0].vocabulary.is_none()
        }) {
            self.refuse::<()>(
                &round.place,
                "a point needs square brackets",
                "write the points as `[[1, 2], [3, 4]]`",
            );
            return (Vec::new(), None);
        }
        // With several features, `[135, 6.7]` can only mean one point.
        if !bare.is_empty() && bare.len() == listed.len() && dataset.features.len() > 1 {
            let place = self.across(&bare);
            return (
                self.errors
                    .keep(dataset.point_from_list(&bare, &place))
                    .into_iter()
                    .collect(),
                Some(place),
            );
        }
        let (mut points, mut first) = (Vec::new(), None);
        for point in listed {
            let (keys, values) = match point {
                file::Point::Value(value) => (Vec::new(), vec![self.typed(value).clone()]),
                file::Point::Values(values) => (Vec::new(), self.all(values)),
                file::Point::Named(map) => map
                    .0
                    .iter()
                    .map(|(key, value)| (self.typed(key).clone(), self.typed(value).clone()))
                    .unzip(),
            };
            let place = self.across(&values);
            let pairs: Vec<_> = keys.into_iter().zip(values.iter().cloned()).collect();
            points.extend(self.errors.keep(if pairs.is_empty() {
                dataset.point_from_list(&values, &place)
            } else {
                dataset.point_from_map(&pairs, &place)
            }));
            first.get_or_insert(place);
            if self.errors.is_full() {
                break;
            }
        }
        (points, first)
    }
}
