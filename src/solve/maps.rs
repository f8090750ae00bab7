//! Which maps of the decision regions a report has, and their regions.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::plane::{Interval, Plane};
use super::{SolvedTrial, TrialResult};
use crate::dataset::Dataset;
use crate::experiment::{Split, TrialId};
use crate::knn::{CrossSection, Method, Model, Partition, Region, curves, regions, spread_out};

/// Regions of more rows than this are drawn from a sample: finer detail is below a pixel.
pub(super) const MAPPED_ROWS: usize = 5_000;
/// A larger K gets no map, which would take far longer than its prediction.
const MAPPED_K: usize = 1_000;
/// The panels of one set of maps fill at most two lines of three.
const MOST_PANELS: usize = 6;
/// Only the first this many classifiers get a set of maps.
const MOST_SETS: usize = 6;

/// The decision regions of one model, for several K.
pub struct Maps {
    /// The trials that use it, in the report's order.
    pub trials: Vec<TrialId>,
    pub method: Method,
    /// Other methods of those trials, whose maps look the same.
    pub same_for: Vec<Method>,
    /// The rows that a holdout leaves for training. Without one, all rows train.
    pub training: Option<Vec<usize>>,
    /// The test points, in the plane.
    pub points: Vec<[f64; 2]>,
    /// The K that the trials' evaluations found best, if they agree.
    pub best_k: Option<usize>,
    pub frame: Vec<Interval>,
    /// How many rows the regions were computed from.
    pub rows: usize,
    pub panels: Vec<Panel>,
}

/// One map, with each K that gives it.
pub struct Panel {
    pub ks: Vec<usize>,
    pub drawing: Arc<Drawing>,
}

/// The predictions all over a frame.
pub enum Drawing {
    /// Where each class wins or, in regression, where the estimate lies in each band.
    Regions(Vec<Region>),
    /// The estimate along a single feature.
    Curve(Vec<[f64; 2]>),
}

impl Drawing {
    /// One for each of `ks`, which ascend.
    pub(super) fn all(
        model: &Model,
        section: &CrossSection,
        frame: &[Interval],
        points: &[[f64; 2]],
        ks: &[usize],
    ) -> Vec<Self> {
        let ends: Vec<_> = frame.iter().map(|axis| (axis.low, axis.high)).collect();
        if let (&[axis], Some(_)) = (&ends[..], &model.samples.targets) {
            let points: Vec<f64> = points.iter().map(|point| point[0]).collect();
            let curves = curves(model, section, axis, &points, ks);
            return curves.into_iter().map(Self::Curve).collect();
        }

        let maps = regions(model, section, &ends, ks);
        maps.into_iter().map(Self::Regions).collect()
    }

    fn looks_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Regions(ours), Self::Regions(other)) => {
                ours.len() == other.len() && ours.iter().zip(other).all(|(a, b)| a.looks_like(b))
            }
            (Self::Curve(ours), Self::Curve(other)) => ours == other,
            _ => false,
        }
    }
}

/// The maps that one trial asks for.
struct Request<'a> {
    trial: TrialId,
    method: Method,
    held_out: Option<&'a [u32]>,
    points: Vec<[f64; 2]>,
    /// Ascending.
    ks: Vec<usize>,
    best_k: Option<usize>,
}

pub fn draw(dataset: &Dataset, plane: &Plane, trials: &[SolvedTrial]) -> Vec<Maps> {
    let mut groups: Vec<Vec<Request>> = Vec::new();
    for request in trials.iter().filter_map(|&t| Request::new(t, plane)) {
        match groups.iter_mut().find(|g| g[0].shares_classifier(&request)) {
            Some(group) => group.push(request),
            None => groups.push(vec![request]),
        }
    }
    groups.truncate(MOST_SETS);

    let draw_group = |group: &Vec<Request>| Maps::new(dataset, plane, group);
    let drawn: Vec<Maps> = groups.par_iter().map(draw_group).collect();

    let mut sets: Vec<Maps> = Vec::new();
    for maps in drawn {
        match sets.iter_mut().find(|other| other.looks_like(&maps)) {
            Some(other) => other.absorb(maps),
            None => sets.push(maps),
        }
    }
    sets
}

impl<'a> Request<'a> {
    fn new(SolvedTrial { trial, result }: SolvedTrial<'a>, plane: &Plane) -> Option<Self> {
        if plane.0.len() < trial.method.axes_for_a_map()? {
            return None;
        }

        let points = trial.points.iter().take(TrialResult::WORKED_POINTS);
        let mut request = Self {
            trial: trial.id,
            method: trial.method,
            held_out: None,
            points: points.map(|point| plane.position(&point.values)).collect(),
            ks: trial.ks.clone(),
            best_k: None,
        };

        if let Some((evaluate, evaluation)) =
            trial.evaluate.as_ref().zip(result.evaluation.as_ref())
        {
            request.ks = ends_and_best(&evaluate.ks, evaluation.best);
            request.best_k = Some(evaluate.ks[evaluation.best]);

            // A test file's rows are no part of the dataset, so only a holdout takes any away.
            if let (Split::Holdout { .. } | Split::TestRows { .. }, Partition::Holdout(rows)) =
                (&evaluate.split, &*evaluate.partition)
            {
                request.held_out = Some(rows);
                // Test points are classified by all the rows, so these maps could contradict them.
                request.points.clear();
            }
        } else if trial.points.is_empty() {
            return None;
        }

        request.ks.sort_unstable();
        request.ks.dedup();
        request.ks.retain(|&k| k <= MAPPED_K);
        (!request.ks.is_empty()).then_some(request)
    }

    fn shares_classifier(&self, other: &Self) -> bool {
        self.method == other.method && self.held_out == other.held_out
    }
}

/// The first K, the last, and between them the best or else the middle one.
fn ends_and_best(ks: &[usize], best: usize) -> Vec<usize> {
    let last = ks.len() - 1;
    let between = if best == 0 || best == last {
        last / 2
    } else {
        best
    };
    vec![ks[0], ks[between], ks[last]]
}

/// The K values to draw, ascending. Short lists go first, and a long one is thinned to what is left.
fn choose_ks(requests: &[Request]) -> Vec<usize> {
    let mut lists: Vec<&[usize]> = requests.iter().map(|r| r.ks.as_slice()).collect();
    lists.sort_by_key(|ks| ks.len());

    let mut chosen = BTreeSet::new();
    for ks in lists {
        let new: Vec<usize> = ks.iter().copied().filter(|k| !chosen.contains(k)).collect();
        let count = new.len().min(MOST_PANELS - chosen.len());
        let evenly = |step: usize| new[step * (new.len() - 1) / (count - 1).max(1)];
        chosen.extend((0..count).map(evenly));
    }
    chosen.into_iter().collect()
}

fn training_rows(dataset: &Dataset, held_out: &[u32]) -> Vec<usize> {
    let mut trains = vec![true; dataset.rows()];
    for &row in held_out {
        trains[row as usize] = false;
    }
    (0..dataset.rows()).filter(|&row| trains[row]).collect()
}

/// Gives K values whose maps look alike one panel.
fn panels(ks: &[usize], maps: Vec<Drawing>) -> Vec<Panel> {
    let mut panels: Vec<Panel> = Vec::new();
    for (&k, drawing) in ks.iter().zip(maps) {
        match panels.iter_mut().find(|p| p.drawing.looks_like(&drawing)) {
            Some(panel) => panel.ks.push(k),
            None => panels.push(Panel {
                ks: vec![k],
                drawing: drawing.into(),
            }),
        }
    }
    panels
}

impl Maps {
    /// The requests share a model.
    fn new(dataset: &Dataset, plane: &Plane, requests: &[Request]) -> Self {
        let method = requests[0].method;
        let training = requests[0]
            .held_out
            .map(|rows| training_rows(dataset, rows));
        let rows = match &training {
            Some(rows) => Vec::from_iter(
                spread_out(rows.len(), MAPPED_ROWS)
                    .iter()
                    .map(|&at| rows[at]),
            ),
            None => spread_out(dataset.rows(), MAPPED_ROWS),
        };

        let mut points = Vec::new();
        for &point in requests.iter().flat_map(|request| &request.points) {
            if !points.contains(&point) {
                points.push(point);
            }
        }
        let extent = plane.extent(dataset, &points);
        let frame: Vec<Interval> = extent.into_iter().map(Interval::padded).collect();

        let ks = choose_ks(requests);
        let samples = dataset.samples.select(&rows, &plane.0);
        let section = CrossSection::whole(samples.width());
        let maps = Drawing::all(
            &Model::new(&samples, method),
            &section,
            &frame,
            &points,
            &ks,
        );

        let best_ks: BTreeSet<usize> = requests.iter().filter_map(|r| r.best_k).collect();
        Self {
            trials: requests.iter().map(|request| request.trial).collect(),
            method,
            same_for: Vec::new(),
            training,
            points,
            best_k: best_ks.first().copied().filter(|_| best_ks.len() == 1),
            frame,
            rows: rows.len(),
            panels: panels(&ks, maps),
        }
    }

    fn looks_like(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Panel, &Panel)| a.ks == b.ks && a.drawing.looks_like(&b.drawing);

        self.training == other.training
            && self.points == other.points
            && self.best_k == other.best_k
            && self.panels.len() == other.panels.len()
            && self.panels.iter().zip(&other.panels).all(is_same)
    }

    fn absorb(&mut self, other: Self) {
        self.trials.extend(other.trials);
        self.trials.sort_unstable();
        self.same_for.push(other.method);
    }
}
