//! Many points at once: a table of their predictions, and what they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use crate::dataset::Dataset;
use crate::knn::Class;
use crate::solve::{Estimate, Working};

const LISTED_POINTS: usize = 200;
/// K values that the table has columns for.
const LISTED_KS: usize = 6;
const SUMMARISED_CLASSES: usize = 8;
/// Up to this many points are observed one by one.
const OBSERVED_POINTS: usize = 3;

#[derive(Serialize, JsonSchema)]
pub struct Predictions {
    /// The K values that `predictions` has columns for: of many, first those at which a class changes.
    listed_ks: Vec<usize>,
    /// How many K values have no column.
    unlisted_ks: usize,
    /// At how many of those a point changes class.
    unlisted_changes: usize,
    /// Every point with its classes, where not all are worked out.
    predictions: Partial<Prediction>,
    /// The points as a whole, if they are too many to observe one by one.
    summary: Option<Summary>,
}

/// A point in a table of predictions.
#[derive(Serialize, JsonSchema)]
struct Prediction {
    /// Its values in brackets.
    point: String,
    /// Its class or its estimate for each of `listed_ks`.
    classes: Vec<String>,
    /// For each of those, whether a tie could change it.
    on_a_tie: Vec<bool>,
}

/// A trial's points as a whole.
#[derive(Serialize, JsonSchema)]
struct Summary {
    /// The first K.
    k: usize,
    /// The classes predicted at that K, commonest first.
    classes: Partial<Predicted>,
    /// In regression, the least estimate at that K.
    lowest: Option<String>,
    /// The greatest.
    highest: Option<String>,
    /// How many points have another prediction at another K.
    changing: usize,
    /// How many have a prediction that a tie could change.
    on_a_tie: usize,
}

/// A class among the predictions.
#[derive(Serialize, JsonSchema)]
struct Predicted {
    /// Its name.
    name: String,
    /// How many points get it.
    count: usize,
}

impl Predictions {
    pub fn new(dataset: &Dataset, ks: &[usize], workings: &[Working], worked: usize) -> Self {
        let changes = changes(ks, workings);
        let columns = columns(ks, &changes);

        let listed = if worked == workings.len() {
            &[]
        } else {
            workings
        };
        let rows = listed
            .iter()
            .map(|working| Prediction::new(dataset, working, &columns));

        Self {
            listed_ks: columns.iter().map(|&at| ks[at]).collect(),
            unlisted_ks: ks.len() - columns.len(),
            unlisted_changes: changes.iter().filter(|at| !columns.contains(at)).count(),
            predictions: Partial::of(rows, LISTED_POINTS),
            summary: (workings.len() > OBSERVED_POINTS).then(|| Summary::new(dataset, workings)),
        }
    }
}

/// Positions in `ks`, by rising K.
fn ascending(ks: &[usize]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..ks.len()).collect();
    positions.sort_by_key(|&at| ks[at]);
    positions
}

/// The positions of the K values at which some point has another class than at the next smaller.
fn changes(ks: &[usize], workings: &[Working]) -> Vec<usize> {
    let differ = |before: usize, after: usize| {
        let mut points = workings.iter();
        points.any(|point| point.differs(before, after))
    };

    ascending(ks)
        .windows(2)
        .filter(|pair| differ(pair[0], pair[1]))
        .map(|pair| pair[1])
        .collect()
}

/// The positions of the K values that get a column.
fn columns(ks: &[usize], changes: &[usize]) -> Vec<usize> {
    if ks.len() <= LISTED_KS {
        return (0..ks.len()).collect();
    }

    let ascending = ascending(ks);
    let by_interest = [
        &ascending[..1],
        changes,
        &ascending[ks.len() - 1..],
        &ascending,
    ]
    .concat();
    let mut columns = Vec::new();
    for at in by_interest {
        if columns.len() < LISTED_KS && !columns.contains(&at) {
            columns.push(at);
        }
    }

    columns.sort_by_key(|&at| ks[at]);
    columns
}

impl Prediction {
    fn new(dataset: &Dataset, working: &Working, columns: &[usize]) -> Self {
        Self {
            point: working.point.to_string(),
            classes: columns
                .iter()
                .map(|&at| working.prediction_text(dataset, at))
                .collect(),
            on_a_tie: columns
                .iter()
                .map(|&at| working.rests_on_a_tie(at))
                .collect(),
        }
    }
}

impl Summary {
    fn new(dataset: &Dataset, workings: &[Working]) -> Self {
        let mut counts: BTreeMap<Class, usize> = BTreeMap::new();
        for vote in workings.iter().filter_map(|working| working.votes.first()) {
            *counts.entry(vote.winner).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));

        let classes = counts.into_iter().map(|(class, count)| Predicted {
            name: dataset.class_name(class).into(),
            count,
        });

        let estimates = workings
            .iter()
            .filter_map(|working| working.estimates.first());
        let text = |estimate: &Estimate| estimate.text(dataset.samples.targets());
        Self {
            k: workings[0].neighbourhood(0).k,
            lowest: estimates.clone().min_by_key(|it| &it.value).map(text),
            highest: estimates.max_by_key(|it| &it.value).map(text),
            classes: Partial::of(classes, SUMMARISED_CLASSES),
            changing: workings
                .iter()
                .filter(|point| changes_with_k(point))
                .count(),
            on_a_tie: workings.iter().filter(|point| rests_on_tie(point)).count(),
        }
    }
}

pub fn changes_with_k(working: &Working) -> bool {
    (1..working.neighbourhoods().count()).any(|at| working.differs(0, at))
}

pub fn rests_on_tie(working: &Working) -> bool {
    (0..working.neighbourhoods().count()).any(|at| working.rests_on_a_tie(at))
}
