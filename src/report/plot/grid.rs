//! The grid that a decision boundary is drawn on.

use std::sync::Arc;

use super::scene::{Scene, Selection};
use super::{Plot, Plots};
use crate::dataset::Dataset;
use crate::knn::Method;
use crate::solve::{Drawing, Plane, grid_frame};

/// The path of a question's figure: all the rows, over `regions` where those may be seen.
pub fn grid(
    dataset: &Dataset,
    method: Method,
    regions: Option<Arc<Drawing>>,
    question: usize,
    plots: &mut Plots,
) -> String {
    let scene = Scene {
        dataset,
        plane: &Plane::of(dataset),
    };
    let (scatter, _) = scene.scatter(&Selection {
        frame: &grid_frame(dataset, method),
        among: None,
        drawn_separately: &[],
        most: dataset.rows(),
    });

    let name = if regions.is_some() {
        "boundary"
    } else {
        "grid"
    };
    let plot = Plot::Grid { scatter, regions };
    plots.add(&format!("q{question}-{name}"), plot)
}
