//! The view of a set of maps.

use schemars::JsonSchema;
use serde::Serialize;

use super::scene::{Scene, Selection, View};
use super::{Map, Plot, Plots, Position, Scatter};
use crate::experiment::TrialId;
use crate::knn::Class;
use crate::report::method::Method;
use crate::solve::{Drawing, Maps, Panel};

/// More rows than this would hide the regions.
const MOST_ROWS: usize = 200;

/// One of `regions`: the maps for one classifier.
#[derive(Serialize, JsonSchema)]
pub struct Regions {
    /// Whether the worked example uses this classifier.
    for_example: bool,
    /// The numbers of the tasks that do.
    tasks: Vec<usize>,
    /// Its method.
    method: Method,
    /// Other methods, of the example or those tasks, that give the same maps.
    same_for: Vec<Method>,
    /// Every K that is mapped, ascending.
    ks: Vec<usize>,
    /// The K that an evaluation found best.
    best_k: Option<usize>,
    /// How many rows a holdout leaves for training. The maps then know and show only those.
    training_rows: Option<usize>,
    /// How many rows the regions are computed from.
    rows: usize,
    /// Whether those are a sample of the classifier's rows.
    is_sampled: bool,
    /// The maps. K values that give the same map share one, whose `k` is the least of them.
    panels: Vec<View>,
    /// Whether the maps mark test points.
    has_points: bool,
    /// The path of their legend, which fitted curves do not need.
    legend: String,
}

impl Regions {
    pub fn new(scene: Scene, maps: &Maps, number: usize, plots: &mut Plots) -> Self {
        let name = format!("regions-{number}");
        let panel = |panel| panel_view(scene, maps, panel, &name, plots);
        let panels = maps.panels.iter().map(panel).collect();

        let has_points = !maps.points.is_empty();
        let legend = Plot::Legend {
            classes: (0..scene.dataset.samples.class_count() as Class).collect(),
            has_points,
        };

        let mut ks: Vec<usize> = maps.panels.iter().flat_map(|p| p.ks.clone()).collect();
        ks.sort_unstable();

        let training_rows = maps.training.as_ref().map(Vec::len);
        Self {
            for_example: maps.trials.contains(&TrialId::Example),
            tasks: maps.trials.iter().filter_map(|t| t.task_number()).collect(),
            method: maps.method.into(),
            same_for: maps.same_for.iter().map(|&method| method.into()).collect(),
            ks,
            best_k: maps.best_k,
            training_rows,
            rows: maps.rows,
            is_sampled: maps.rows < training_rows.unwrap_or(scene.dataset.rows()),
            panels,
            has_points,
            legend: plots.add(&format!("{name}-legend"), legend),
        }
    }
}

/// A test point is marked on the curve, if there is one.
fn on_drawing(point: Position, drawing: &Drawing) -> Position {
    match drawing {
        Drawing::Regions(_) => point,
        Drawing::Curve(curve) => curve[curve.partition_point(|corner| corner[0] < point[0])],
    }
}

fn panel_view(scene: Scene, maps: &Maps, panel: &Panel, name: &str, plots: &mut Plots) -> View {
    let (scatter, view) = scene.scatter(&Selection {
        frame: &maps.frame,
        among: maps.training.as_deref(),
        drawn_separately: &[],
        most: MOST_ROWS,
    });
    let map = Map {
        scatter: Scatter {
            points: maps
                .points
                .iter()
                .map(|&at| on_drawing(at, &panel.drawing))
                .collect(),
            ..scatter
        },
        ks: panel.ks.clone(),
        drawing: panel.drawing.clone(),
        is_alone: maps.panels.len() == 1,
    };

    let k = panel.ks[0];
    let path = plots.add(&format!("{name}-k{k}"), Plot::Map(map));
    View { path, k, ..view }
}
