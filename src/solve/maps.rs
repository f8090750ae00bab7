//! Which features a plot shows, and the decision regions over them.

use std::sync::Arc;

use rayon::prelude::*;

use super::{SolvedTrial, TrialResult};
use crate::dataset::{Dataset, Point};
use crate::experiment::TrialId;
use crate::knn::{Classifier, Method, Region, regions, spread_out};

/// Regions of more rows than this are drawn from a sample: finer detail is below a pixel.
const MAPPED_ROWS: usize = 5_000;
/// A larger K gets no map, which would take far longer than its prediction.
const MAPPED_K: usize = 1_000;
const MOST_PANELS: usize = 6;
const MOST_SETS: usize = 6;

/// The numeric features that plots use as axes: at most two.
pub struct Plane(pub Vec<usize>);

impl Plane {
    /// Of more than two, takes those that separate the classes best.
    pub fn of(dataset: &Dataset) -> Self {
        let samples = &dataset.samples;
        let mut axes: Vec<usize> = (0..samples.width())
            .filter(|&feature| !samples.is_text[feature])
            .collect();
        if axes.len() > 2 {
            let rows = spread_out(samples.rows(), (200_000 / axes.len()).clamp(200, 2_000));
            // The share of a feature's variance that lies between the classes' means.
            let separation = |&feature: &usize| {
                let value = |row: usize| samples.row(row)[feature] - samples.row(rows[0])[feature];
                let mean = rows.iter().map(|&row| value(row)).sum::<f64>() / rows.len() as f64;
                let (mut classes, mut total) =
                    (vec![(0.0, 0.0); samples.class_count()], f64::MIN_POSITIVE);
                for &row in &rows {
                    let (deviation, (sum, count)) = (
                        value(row) - mean,
                        &mut classes[samples.classes[row] as usize],
                    );
                    (*sum, *count, total) = (
                        *sum + deviation,
                        *count + 1.0,
                        total + deviation * deviation,
                    );
                }
                (
                    classes
                        .iter()
                        .map(|(sum, count)| sum * sum / f64::max(*count, 1.0))
                        .sum::<f64>()
                        / total,
                    feature,
                )
            };
            let mut ranked: Vec<(f64, usize)> = axes.iter().map(separation).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            axes = vec![ranked[0].1.min(ranked[1].1), ranked[0].1.max(ranked[1].1)];
        }
        Self(axes)
    }

    /// A range with a margin, which is never so narrow that `f64` cannot tell its parts apart.
    pub fn padded((low, high): (f64, f64)) -> (f64, f64) {
        let size = low.abs().max(high.abs());
        let margin = if high > low {
            (0.09 * (high - low)).max(size * 1e-14)
        } else {
            (0.1 * size).max(if size == 0.0 { 1.0 } else { 0.0 })
        };
        (low - margin, high + margin)
    }
}

/// The decision regions of one method, for several K.
pub struct Maps {
    /// The trials that use this method and these K values.
    pub trials: Vec<TrialId>,
    pub method: Method,
    pub points: Vec<Point>,
    /// The K that an evaluation found best, if the maps are for one.
    pub best_k: Option<usize>,
    pub ks: Vec<usize>,
    pub frame: Vec<(f64, f64)>,
    /// How many rows the regions were computed from.
    pub rows: usize,
    /// For each K.
    pub regions: Vec<Arc<[Region]>>,
}

pub fn draw(dataset: &Dataset, plane: &Plane, trials: &[SolvedTrial]) -> Vec<Maps> {
    let mut sets: Vec<Maps> = Vec::new();
    for SolvedTrial { trial, result } in trials {
        let (mut ks, mut best_k) = (trial.ks.clone(), None);
        ks.sort_unstable();
        if let Some((plan, evaluation)) = trial.evaluate.as_ref().zip(result.evaluation.as_ref()) {
            let (last, best) = (plan.ks.len() - 1, evaluation.best);
            ks = [
                0,
                if best == 0 || best == last {
                    last / 2
                } else {
                    best
                },
                last,
            ]
            .map(|at| plan.ks[at])
            .to_vec();
            best_k = Some(plan.ks[best]);
        } else if trial.points.is_empty() {
            continue;
        } else if ks.len() > MOST_PANELS {
            ks = (0..MOST_PANELS)
                .map(|panel| ks[panel * (ks.len() - 1) / (MOST_PANELS - 1)])
                .collect();
        }
        ks.dedup();
        ks.retain(|&k| k <= MAPPED_K);
        let axes_needed = trial.method.metric.axes_for_a_map().unwrap_or(usize::MAX);
        if plane.0.len() >= axes_needed && !ks.is_empty() {
            let points = trial
                .points
                .iter()
                .take(TrialResult::WORKED_POINTS)
                .cloned()
                .collect();
            sets.push(Maps {
                trials: vec![trial.id],
                method: trial.method,
                points,
                best_k,
                ks,
                frame: Vec::new(),
                rows: 0,
                regions: Vec::new(),
            });
        }
    }
    let mut sets = merge(sets);
    sets.truncate(MOST_SETS);
    sets.par_iter_mut()
        .for_each(|maps| maps.fill(dataset, plane));
    sets
}

/// Joins each set to one of the same method that already has its K values.
fn merge(mut sets: Vec<Maps>) -> Vec<Maps> {
    sets.sort_by_key(|maps| std::cmp::Reverse(maps.ks.len()));
    let mut merged: Vec<Maps> = Vec::new();
    for maps in sets {
        let covers = |other: &&mut Maps| {
            other.method == maps.method
                && maps.ks.iter().all(|k| other.ks.contains(k))
                && (maps.best_k.is_none() || maps.best_k == other.best_k)
        };
        match merged.iter_mut().find(covers) {
            Some(other) => {
                other.trials.extend(maps.trials);
                other.trials.sort_unstable();
                let new: Vec<Point> = maps
                    .points
                    .into_iter()
                    .filter(|point| !other.points.contains(point))
                    .collect();
                other.points.extend(new);
            }
            None => merged.push(maps),
        }
    }
    merged.sort_by_key(|maps| maps.trials[0]);
    merged
}

impl Maps {
    fn fill(&mut self, dataset: &Dataset, plane: &Plane) {
        let range = |&feature: &usize| {
            let values = self.points.iter().map(|point| point.values[feature]);
            Plane::padded(
                values.fold(dataset.samples.ranges()[feature], |(low, high), value| {
                    (low.min(value), high.max(value))
                }),
            )
        };
        self.frame = plane.0.iter().map(range).collect();
        let rows = spread_out(dataset.rows(), MAPPED_ROWS);
        self.rows = rows.len();
        let flat = dataset.samples.select(&rows, &plane.0);
        self.regions = regions(&Classifier::new(&flat, self.method), &self.frame, &self.ks)
            .into_iter()
            .map(Arc::from)
            .collect();
    }
}
