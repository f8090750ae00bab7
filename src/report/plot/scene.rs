//! Choosing what a plot of the rows takes in: its frame, its rows and the neighbourhood's outline.

use std::f64::consts::TAU;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Bar, Plot, Plots, Scatter, Spot};
use crate::dataset::Dataset;
use crate::knn::{Class, Exact, ExactScale, Method, Metric, spread_out, to_f64};
use crate::report::digits::Digits;
use crate::report::method;
use crate::solve::{Maps, Plane, Working};

/// More rows than this would hide one another.
const DRAWN_ROWS: usize = 500;
const PANEL_ROWS: usize = 200;
/// Among more rows than this, a neighbourhood is too small to see without closing in.
const WHOLE_VIEW: usize = 60;
const JOINED_NEIGHBOURS: usize = 60;
const NAMED_NEIGHBOURS: usize = 15;

type Frame = Vec<(f64, f64)>;

/// A dataset and the features that its plots use as axes.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub dataset: &'a Dataset,
    pub plane: &'a Plane,
}

/// A figure of rows, and what its caption must own up to.
#[derive(Default, Serialize, JsonSchema)]
pub struct View {
    /// Its path.
    path: String,
    /// The features along its axes. Without any, it shows the distances as bars.
    axes: Vec<String>,
    /// Whether there are features that it does not show.
    is_partial: bool,
    /// Whether it shows only the surroundings of the point.
    is_close_up: bool,
    /// How many rows lie in its frame.
    rows: usize,
    /// How many of them it draws.
    drawn: usize,
    /// The K whose neighbours it marks.
    k: usize,
    /// How many of them it joins to the point.
    joined: usize,
    /// How many rows it names that tie for the last place and do not vote.
    left_out: usize,
    /// Whether it outlines the neighbourhood.
    has_outline: bool,
}

/// One of `regions`: the maps for one method.
#[derive(Serialize, JsonSchema)]
pub struct Regions {
    /// Whether the worked example uses this method.
    for_example: bool,
    /// The numbers of the tasks that do.
    tasks: Vec<usize>,
    /// The method.
    method: method::Method,
    /// The K that an evaluation found best.
    best_k: Option<usize>,
    /// How many rows the regions are computed from.
    rows: usize,
    /// A map for each K.
    panels: Vec<View>,
    /// Whether the maps mark test points.
    has_points: bool,
    /// The path of their legend.
    legend: String,
}

impl Regions {
    pub fn new(scene: Scene, maps: &Maps, number: usize, plots: &mut Plots) -> Self {
        let panel = |(&k, regions): (&usize, &std::sync::Arc<[crate::knn::Region]>)| {
            let (scatter, view) = scene.scatter(&maps.frame, PANEL_ROWS, &[]);
            let points = maps
                .points
                .iter()
                .map(|point| scene.spot(&point.values))
                .collect();
            let plot = Plot::Scatter(Box::new(Scatter {
                points,
                panel: Some((k, regions.clone())),
                ..scatter
            }));
            View {
                path: plots.add(&format!("regions-{number}-k{k}"), plot),
                k,
                ..view
            }
        };
        let panels = maps.ks.iter().zip(&maps.regions).map(panel).collect();
        let (classes, has_points) = (
            (0..scene.dataset.classes.len() as Class).collect(),
            !maps.points.is_empty(),
        );
        Self {
            for_example: maps.trials[0] == crate::experiment::TrialId::Example,
            tasks: maps
                .trials
                .iter()
                .filter_map(|trial| trial.task_number())
                .collect(),
            method: maps.method.into(),
            best_k: maps.best_k,
            rows: maps.rows,
            panels,
            has_points,
            legend: plots.add(
                &format!("regions-{number}-legend"),
                Plot::Legend {
                    classes,
                    has_points,
                },
            ),
        }
    }
}

impl Scene<'_> {
    fn spot(&self, values: &[f64]) -> Spot {
        [0, 1].map(|axis| {
            self.plane
                .0
                .get(axis)
                .map_or(0.0, |&feature| values[feature])
        })
    }

    fn extent(&self) -> Frame {
        self.plane
            .0
            .iter()
            .map(|&feature| self.dataset.samples.ranges()[feature])
            .collect()
    }

    /// The rows within a frame, less those that are drawn apart.
    fn scatter(&self, frame: &[(f64, f64)], most: usize, apart: &[usize]) -> (Scatter, View) {
        let samples = &self.dataset.samples;
        let holds = |spot: Spot| {
            frame
                .iter()
                .zip(spot)
                .all(|((low, high), value)| (*low..=*high).contains(&value))
        };
        let holds_all = [0, 1].iter().all(|&end| {
            holds([0, 1].map(|axis| {
                self.extent()
                    .get(axis)
                    .map_or(0.0, |range| [range.0, range.1][end])
            }))
        });
        let (count, mut drawn) = if holds_all {
            (samples.rows(), spread_out(samples.rows(), most))
        } else {
            let within: Vec<usize> = (0..samples.rows())
                .filter(|&row| holds(self.spot(samples.row(row))))
                .collect();
            (
                within.len(),
                spread_out(within.len(), most)
                    .into_iter()
                    .map(|at| within[at])
                    .collect(),
            )
        };
        drawn.retain(|row| !apart.contains(row));
        let names: Vec<String> = self
            .plane
            .0
            .iter()
            .map(|&feature| self.dataset.features[feature].name.clone())
            .collect();
        let scatter = Scatter {
            axes: names.iter().cloned().zip(frame.iter().copied()).collect(),
            rows: drawn
                .iter()
                .map(|&row| (self.spot(samples.row(row)), samples.classes[row]))
                .collect(),
            ..Scatter::default()
        };
        let is_partial = names.len() < samples.width();
        (
            scatter,
            View {
                axes: names,
                is_partial,
                is_close_up: !holds_all,
                rows: count,
                drawn: drawn.len() + apart.len(),
                ..View::default()
            },
        )
    }

    /// All the rows.
    pub fn overview(&self, plots: &mut Plots) -> Option<View> {
        self.plane.0.first()?;
        let (scatter, view) = self.scatter(
            &self
                .extent()
                .into_iter()
                .map(Plane::padded)
                .collect::<Frame>(),
            DRAWN_ROWS,
            &[],
        );
        Some(View {
            path: plots.add("dataset", Plot::Scatter(Box::new(scatter))),
            ..view
        })
    }

    /// A point with the neighbours of its largest K.
    pub fn neighbourhood(
        &self,
        method: Method,
        fit: &[Option<ExactScale>],
        working: &Working,
        digits: Digits,
        name: &str,
        plots: &mut Plots,
    ) -> View {
        let (dataset, k) = (
            self.dataset,
            working.votes.iter().map(|vote| vote.k).max().unwrap_or(1),
        );
        let (name, axes) = (format!("{name}-neighbours"), self.plane.0.len());
        let is_whole = axes == dataset.features.len();
        if method.metric == Metric::Hamming || (axes < 2 && !is_whole) {
            let bar = |row: &crate::solve::Ranked| Bar {
                class: row.class,
                length: row.measurement.float,
                label: digits.show(&row.measurement.distance),
            };
            let rows: Vec<_> = working.rows[..working.shown]
                .iter()
                .map(|row| (dataset.row_name(row.row), bar(row)))
                .collect();
            return View {
                rows: dataset.rows(),
                drawn: rows.len(),
                k,
                path: plots.add(&name, Plot::Distances { rows, voters: k }),
                ..View::default()
            };
        }

        let (point, joined) = (
            self.spot(&working.point.values),
            &working.rows[..k.min(JOINED_NEIGHBOURS)],
        );
        let spots = || {
            working.rows[..k]
                .iter()
                .map(|row| self.spot(dataset.samples.row(row.row)))
        };
        let mut frame = enclose(self.extent(), [point].into_iter());
        if dataset.rows() > WHOLE_VIEW {
            let near = enclose(vec![(f64::MAX, f64::MIN); axes], spots().chain([point]));
            let close_up = |(&(low, high), &(least, most)): (&(f64, f64), &(f64, f64))| {
                let margin = if high > low {
                    0.8 * (high - low)
                } else {
                    0.1 * (most - least)
                };
                ((low - margin).max(least), (high + margin).min(most))
            };
            frame = near.iter().zip(&frame).map(close_up).collect();
        }
        let scale = |part: fn(&ExactScale) -> &Exact, plain: f64| {
            [0, 1].map(|axis| {
                self.plane
                    .0
                    .get(axis)
                    .and_then(|&feature| fit[feature].as_ref())
                    .map_or(plain, |fit| to_f64(part(fit)))
            })
        };
        let centre = scale(|fit| &fit.centre, 0.0);
        let spread = scale(|fit| &fit.spread, 1.0);
        let radius = working.rows[k - 1].measurement.float;
        let outline = if is_whole && radius > 0.0 {
            outline(method, point, radius, centre, spread, &mut frame)
        } else {
            Vec::new()
        };
        let mut frame: Frame = frame.into_iter().map(Plane::padded).collect();
        if axes == 2 && !outline.is_empty() {
            make_true(&mut frame, spread);
        }

        let (scatter, view) = self.scatter(
            &frame,
            DRAWN_ROWS,
            &joined.iter().map(|row| row.row).collect::<Vec<_>>(),
        );
        let label = |row: usize| {
            if k <= NAMED_NEIGHBOURS {
                dataset.row_name(row)
            } else {
                String::new()
            }
        };
        let neighbours = spots()
            .zip(joined)
            .map(|(spot, row)| (spot, row.class, label(row.row)))
            .collect();
        let tied = working.rows[k..]
            .iter()
            .take_while(|row| row.level == working.rows[k - 1].level);
        let left_out = tied
            .take(NAMED_NEIGHBOURS.saturating_sub(k))
            .map(|row| {
                (
                    self.spot(dataset.samples.row(row.row)),
                    row.class,
                    format!("({})", label(row.row)),
                )
            })
            .filter(|(spot, ..)| {
                frame
                    .iter()
                    .zip(spot)
                    .all(|((low, high), value)| (low..=high).contains(&value))
            })
            .collect::<Vec<_>>();
        let (has_outline, left_out_count) = (!outline.is_empty(), left_out.len());
        let path = plots.add(
            &name,
            Plot::Scatter(Box::new(Scatter {
                points: vec![point],
                neighbours,
                left_out,
                outline,
                ..scatter
            })),
        );
        View {
            path,
            k,
            joined: joined.len(),
            left_out: left_out_count,
            has_outline,
            ..view
        }
    }
}

fn enclose(mut frame: Frame, spots: impl Iterator<Item = Spot>) -> Frame {
    for spot in spots {
        frame
            .iter_mut()
            .zip(spot)
            .for_each(|((low, high), value)| (*low, *high) = (low.min(value), high.max(value)));
    }
    frame
}

/// Widens one side of a frame, so that a unit of distance is as long across as it is up.
fn make_true(frame: &mut Frame, spread: Spot) {
    let [across, up] = [0, 1].map(|axis| (frame[axis].1 - frame[axis].0) / spread[axis]);
    let wanted = [
        across.max(up * Scatter::ASPECT),
        up.max(across / Scatter::ASPECT),
    ];
    for (axis, length) in [across, up].into_iter().enumerate() {
        let more = (wanted[axis] - length) * spread[axis] / 2.0;
        frame[axis] = (frame[axis].0 - more, frame[axis].1 + more);
    }
}

/// The points as far as the K-th neighbour, and a frame with room for them. Where the features'
/// ranges differ widely, a true picture would flatten the data, and there is no outline.
fn outline(
    method: Method,
    point: Spot,
    radius: f64,
    centre: Spot,
    spread: Spot,
    frame: &mut Frame,
) -> Vec<Vec<Spot>> {
    let length = |axis: usize| (frame[axis].1 - frame[axis].0) / spread[axis];
    if frame.len() == 2 && !(0.35..5.0).contains(&(length(0) / length(1))) {
        return Vec::new();
    }
    let at = |from: Spot, x: f64, y: f64| [from[0] + x * spread[0], from[1] + y * spread[1]];
    if method.metric == Metric::Cosine {
        let [x, y] = [0, 1].map(|axis| (point[axis] - centre[axis]) / spread[axis]);
        if frame.len() == 1 || (x, y) == (0.0, 0.0) {
            return Vec::new();
        }
        let (reach, turn) = (
            libm::hypot(x, y) + 3.0 * (length(0) + length(1)),
            libm::acos((1.0 - radius).max(-1.0)),
        );
        let ray = |angle: f64| {
            vec![
                centre,
                at(centre, reach * libm::cos(angle), reach * libm::sin(angle)),
            ]
        };
        return vec![ray(libm::atan2(y, x) - turn), ray(libm::atan2(y, x) + turn)];
    }
    *frame = enclose(
        frame.clone(),
        [at(point, -radius, -radius), at(point, radius, radius)].into_iter(),
    );
    if frame.len() == 1 {
        return [-radius, radius]
            .map(|side| vec![at(point, side, 0.0)])
            .to_vec();
    }
    let p = method.exponent();
    let corner = |step: usize| {
        let (y, x) = libm::sincos(TAU * step as f64 / 72.0);
        let norm = if method.metric == Metric::Chebyshev {
            x.abs().max(y.abs())
        } else {
            libm::pow(libm::pow(x.abs(), p) + libm::pow(y.abs(), p), 1.0 / p)
        };
        at(point, radius * x / norm, radius * y / norm)
    };
    vec![(0..=72).map(corner).collect()]
}
