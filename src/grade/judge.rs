//! Whether one answer is right, and which slip would give it if not.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::Serialize;

use crate::dataset::Dataset;
use crate::experiment::{Ask, Experiment, Trial};
use crate::knn::{Classifier, Method, Metric, Scaling, Weights, to_f64};
use crate::names;
use crate::solve::{Vote, Working, work_out};
use crate::table::DecimalMark;

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Slip {
    Scaling,
    Metric { metric: Metric },
    Weights,
    K { k: usize },
    Root,
}

pub struct Judge<'a> {
    dataset: &'a Dataset,
    method: Method,
    /// The K values that a student may have mixed up.
    ks: BTreeSet<usize>,
    row_names: OnceLock<foldhash::HashSet<String>>,
    /// The task's own method and then each mistaken one, trained when first needed.
    methods: Vec<(Option<Slip>, Method, OnceLock<Classifier<'a>>)>,
}

impl<'a> Judge<'a> {
    pub fn new(experiment: &'a Experiment, trial: &Trial) -> Self {
        let (method, mut methods) = (trial.method, Vec::new());
        methods.push((
            Slip::Scaling,
            Method {
                scaling: Scaling::None,
                ..method
            },
        ));
        methods.extend(
            [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev].map(|metric| {
                (
                    Slip::Metric { metric },
                    Method {
                        metric,
                        p: None,
                        ..method
                    },
                )
            }),
        );
        methods.push((
            Slip::Weights,
            Method {
                weights: Weights::Uniform,
                ..method
            },
        ));
        if (method.metric, method.weights) == (Metric::Euclidean, Weights::Inverse) {
            methods.push((
                Slip::Root,
                Method {
                    weights: Weights::InverseSquare,
                    ..method
                },
            ));
        }
        let mistaken = methods
            .into_iter()
            .filter(|(_, other)| *other != method)
            .map(|(slip, other)| (Some(slip), other));
        Self {
            dataset: &experiment.dataset,
            method,
            ks: trial
                .ks
                .iter()
                .chain(&experiment.example.ks)
                .copied()
                .take(12)
                .collect(),
            row_names: OnceLock::new(),
            methods: [(None, method)]
                .into_iter()
                .chain(mistaken)
                .map(|(slip, method)| (slip, method, OnceLock::new()))
                .collect(),
        }
    }

    /// The names in a list of neighbours, however they are separated.
    fn listed(given: &str) -> Vec<String> {
        let folded = names::fold(given).replace(" and ", ",");
        let names = folded
            .split([',', ';', '&', '/'])
            .map(|name| name.trim_matches([' ', '(', ')', '[', ']', '{', '}', '.', '#']));
        names
            .map(|name| {
                name.strip_prefix("rows ")
                    .or(name.strip_prefix("row "))
                    .unwrap_or(name)
                    .to_owned()
            })
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// The names in `G H`, `G-H` or `G (Blue)`, for a text that is no name as a whole.
    fn parts<'n>(&self, name: &'n str) -> impl Iterator<Item = &'n str> {
        let bare = name
            .split_once(" (")
            .filter(|(_, aside)| self.class(aside).is_some());
        bare.map_or(name, |(bare, _)| bare)
            .split([' ', '-'])
            .filter(|part| !part.is_empty())
    }

    /// The rows that a list names, each once, if all are among `candidates`.
    fn rows(&self, given: &str, candidates: &[usize]) -> Option<BTreeSet<usize>> {
        let find = |name: &str| {
            let by_name = candidates
                .iter()
                .find(|&&row| names::fold(&self.dataset.row_name(row)) == name);
            by_name
                .or_else(|| {
                    candidates
                        .iter()
                        .find(|&&row| name.parse() == Ok(self.dataset.number(row)))
                })
                .copied()
        };
        let rows_of = |name: &String| {
            find(name)
                .map(|row| vec![row])
                .or_else(|| self.parts(name).map(find).collect())
        };
        let rows: Vec<usize> = Self::listed(given)
            .iter()
            .map(rows_of)
            .collect::<Option<Vec<_>>>()?
            .concat();
        Some(BTreeSet::from_iter(rows.iter().copied()))
            .filter(|distinct| distinct.len() == rows.len())
    }

    /// A number and the unit of its last digit. A root, as in `√5`, is exact, and a unit of measure is ignored.
    pub fn number(given: &str) -> Option<(f64, f64)> {
        let given = given
            .rsplit(['=', '≈'])
            .next()?
            .trim_start_matches(['d', 'D', '~', ' '])
            .replace(',', ".")
            .to_lowercase();
        if let Some(square) = ["√", "sqrt"]
            .iter()
            .find_map(|root| given.strip_prefix(root))
        {
            return Some((
                DecimalMark::Point
                    .parse(square.trim_matches(['(', ')', ' ']))?
                    .sqrt(),
                0.0,
            ));
        }
        let given = given.trim_end_matches(char::is_alphabetic).trim_end();
        let number = DecimalMark::Point.parse(given)?;
        let (digits, exponent) = given
            .split_once('e')
            .map_or((given, 0.0), |(digits, exponent)| {
                (digits, exponent.parse().unwrap_or(0.0))
            });
        Some((
            number,
            libm::exp10(
                exponent
                    - digits
                        .split_once('.')
                        .map_or(0, |(_, decimals)| decimals.len()) as f64,
            ),
        ))
    }

    /// Whether an answer is of the kind that was asked for, right or wrong.
    pub fn can_read(&self, ask: Ask, given: &str) -> bool {
        match ask {
            Ask::Class => self.class(given).is_some(),
            Ask::Distance => Self::number(given).is_some(),
            Ask::Neighbours => {
                let known = self.row_names.get_or_init(|| {
                    (0..self.dataset.rows())
                        .map(|row| names::fold(&self.dataset.row_name(row)))
                        .collect()
                });
                let is_row = |name: &str| known.contains(name) || name.parse::<usize>().is_ok();
                Self::listed(given)
                    .iter()
                    .all(|name| is_row(name) || self.parts(name).all(is_row))
            }
        }
    }

    /// Whether a number is `value`, rounded. It counts as having at least two significant digits.
    fn rounds_to(&self, given: &str, value: f64) -> bool {
        let Some((number, typed)) = Self::number(given) else {
            return false;
        };
        let second_digit = libm::exp10(libm::log10(value).floor() - 1.0);
        // Scaled values that were rounded on the way move the last of several digits.
        let slack = if self.method.scaling == Scaling::None {
            1e-12 * value
        } else {
            0.003 * value
        };
        (number - value).abs() <= typed.min(second_digit) / 2.0 + slack
    }

    /// Whether an answer is the one that this working gives.
    pub fn is_exactly(&self, ask: Ask, given: &str, working: &Working, vote: &Vote) -> bool {
        let voters: Vec<usize> = working.rows[..vote.k].iter().map(|row| row.row).collect();
        match ask {
            Ask::Class => self.class(given) == Some(vote.winner),
            Ask::Neighbours => self
                .rows(given, &voters)
                .is_some_and(|rows| rows.len() == vote.k),
            Ask::Distance => self.rounds_to(given, working.rows[vote.k - 1].measurement.float),
        }
    }

    fn class(&self, given: &str) -> Option<crate::knn::Class> {
        self.dataset
            .find_class(given)
            .or_else(|| {
                self.dataset
                    .find_class(given.trim_matches(['.', '"', '\'', '“', '”', ' ']))
            })
            // A tally, as in `Apple (2–1)`.
            .or_else(|| {
                self.dataset.find_class(
                    given
                        .split_once(" (")
                        .filter(|(_, rest)| !rest.contains(char::is_alphabetic))?
                        .0,
                )
            })
    }

    /// Whether another way of breaking the ties gives an answer.
    pub fn is_defensible(&self, ask: Ask, given: &str, working: &Working, vote: &Vote) -> bool {
        let certain: Vec<usize> = working.rows[..vote.k - vote.tied_in.len()]
            .iter()
            .map(|row| row.row)
            .collect();
        match ask {
            Ask::Class => self
                .class(given)
                .is_some_and(|class| vote.others.contains(&class)),
            Ask::Neighbours => {
                let rows = self.rows(
                    given,
                    &[&certain[..], &vote.tied_in, &vote.tied_out].concat(),
                );
                rows.is_some_and(|rows| {
                    rows.len() == vote.k && certain.iter().all(|row| rows.contains(row))
                })
            }
            Ask::Distance => false,
        }
    }

    /// The common slips that give exactly this answer.
    pub fn slips(&self, ask: Ask, given: &str, working: &Working, vote: &Vote) -> Vec<Slip> {
        let mut found = Vec::new();
        if ask == Ask::Distance
            && self.method.metric == Metric::Euclidean
            && self.rounds_to(given, to_f64(&working.rows[vote.k - 1].measurement.sum))
        {
            found.push(Slip::Root);
        }
        let named = (ask == Ask::Neighbours).then(|| Self::listed(given).len());
        let other_ks = self.ks.iter().copied().chain(named).chain(
            [vote.k - 1, vote.k + 1]
                .into_iter()
                .filter(|_| ask != Ask::Class),
        );
        let mut other_ks: Vec<usize> = BTreeSet::from_iter(other_ks)
            .into_iter()
            .filter(|&k| k != vote.k && (1..=self.dataset.rows().min(2 * vote.k + 30)).contains(&k))
            .collect();
        other_ks.sort_by_key(|k| k.abs_diff(vote.k));
        for (slip, method, classifier) in &self.methods {
            let (ks, classifier) = (
                if slip.is_some() {
                    &[vote.k][..]
                } else {
                    &other_ks
                },
                classifier.get_or_init(|| Classifier::new(&self.dataset.samples, *method)),
            );
            for mistaken in ks.first().into_iter().flat_map(|_| {
                work_out(
                    classifier,
                    std::slice::from_ref(&working.point),
                    ks,
                    0,
                    &|_| (),
                )
            }) {
                let matching = mistaken
                    .votes
                    .iter()
                    .find(|vote| self.is_exactly(ask, given, &mistaken, vote));
                found.extend(matching.map(|vote| slip.unwrap_or(Slip::K { k: vote.k })));
            }
        }
        found
    }
}
