//! What each figure shows, in the data's own units. `render::svg` draws it.

mod scene;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::scene::{Regions, Scene, View};
use super::digits::Digits;
use crate::knn::{self, Class, Method, Region, to_f64};
use crate::solve::Vote;

/// Of more K values than this, the tallies are drawn as lines.
const BAR_GROUPS: usize = 6;
const DRAWN_CLASSES: usize = 6;

/// The plots that a document may show, by path. Only those that it does show are drawn.
#[derive(Clone, Default)]
pub struct Plots(pub BTreeMap<String, Arc<Plot>>);

impl Plots {
    pub(super) fn add(&mut self, name: &str, plot: Plot) -> String {
        let path = format!("figures/{name}.svg");
        self.0.insert(path.clone(), Arc::new(plot));
        path
    }
}

pub enum Plot {
    Scatter(Box<Scatter>),
    /// The nearest rows' distances as bars, of which the first `voters` vote.
    Distances {
        rows: Vec<(String, Bar)>,
        voters: usize,
    },
    /// Each K with its classes' totals.
    Tallies(Vec<(usize, Vec<Bar>)>),
    /// Each class's total at each K.
    Totals {
        ks: Vec<usize>,
        series: Vec<(Class, Vec<f64>)>,
        weighted: bool,
    },
    /// In per cent, with the index of the best K.
    Accuracy {
        ks: Vec<usize>,
        held_out: Vec<f64>,
        training: Vec<f64>,
        best: usize,
    },
    Legend {
        classes: Vec<Class>,
        has_points: bool,
    },
}

pub struct Bar {
    pub class: Class,
    pub length: f64,
    pub label: String,
}

pub type Spot = [f64; 2];

/// Rows in a plane. With one axis, each class gets a lane.
#[derive(Default)]
pub struct Scatter {
    /// Each axis's name and range.
    pub axes: Vec<(String, (f64, f64))>,
    pub rows: Vec<(Spot, Class)>,
    pub points: Vec<Spot>,
    /// The first point's neighbours, with their names where there is room for them.
    pub neighbours: Vec<(Spot, Class, String)>,
    /// Rows as near as the last neighbour that found no place: named, but not joined.
    pub left_out: Vec<(Spot, Class, String)>,
    /// Lines that bound the neighbourhood.
    pub outline: Vec<Vec<Spot>>,
    /// For a panel of decision regions: its K and the regions.
    pub panel: Option<(usize, Arc<[Region]>)>,
}

impl Scatter {
    /// The width of the frame over its height.
    pub const ASPECT: f64 = 1.5;
}

impl Plot {
    /// `votes` ascend.
    pub(super) fn tallies(votes: &[&Vote], method: Method, digits: Digits) -> Self {
        let weighted = method.weights.power() > 0;
        let leading = |vote: &Vote| -> Vec<Bar> {
            let bar = |knn::ClassTotal { class, total }: &knn::ClassTotal| Bar {
                class: *class,
                length: to_f64(total),
                label: digits.show(total),
            };
            vote.standings()
                .into_iter()
                .take(DRAWN_CLASSES)
                .map(bar)
                .collect()
        };
        if votes.len() <= BAR_GROUPS {
            return Self::Tallies(votes.iter().map(|vote| (vote.k, leading(vote))).collect());
        }
        let totals = |class: Class| {
            votes
                .iter()
                .map(|vote| {
                    vote.tally
                        .iter()
                        .find(|entry| entry.class == class)
                        .map_or(0.0, |entry| to_f64(&entry.total))
                })
                .collect()
        };
        let series = leading(votes[votes.len() - 1])
            .into_iter()
            .map(|bar| (bar.class, totals(bar.class)))
            .collect();
        Self::Totals {
            ks: votes.iter().map(|vote| vote.k).collect(),
            series,
            weighted,
        }
    }

    pub(super) fn accuracy(ks: &[usize], evaluation: &knn::Evaluation, tested: usize) -> Self {
        Self::Accuracy {
            ks: ks.to_vec(),
            held_out: evaluation
                .scores
                .iter()
                .map(|score| 100.0 * score.correct as f64 / tested as f64)
                .collect(),
            training: evaluation
                .training_correct
                .iter()
                .map(|&correct| 100.0 * correct as f64 / evaluation.training_tested as f64)
                .collect(),
            best: evaluation.best,
        }
    }
}
