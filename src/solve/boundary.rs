//! The grid that students draw a decision boundary on, and the boundary itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::maps::Drawing;
use super::plane::Interval;
use super::scaling::FittedScaling;
use crate::dataset::Dataset;
use crate::experiment::{Subject, Task};
use crate::knn::{ExactScale, Method, Model, fine_regions, to_f64};

/// One task's decision regions within its [`grid_frame`], by K.
pub type Boundaries = BTreeMap<usize, Arc<Drawing>>;

/// An interval for each feature, equally long once scaled. Drawn as a square, the frame then keeps
/// the model's distances, so that a ruler and a bisector work on paper.
pub fn grid_frame(dataset: &Dataset, method: Method) -> Vec<Interval> {
    let samples = &dataset.samples;
    let model = Model::new(samples, method);
    let scales = FittedScaling::of_dataset(dataset, &model).scales;
    let unit = |scale: &Option<ExactScale>| scale.as_ref().map_or(1.0, |it| to_f64(&it.spread));
    let units: Vec<f64> = scales.iter().map(unit).collect();

    let padded = |&(low, high): &(f64, f64)| Interval::new(low, high).padded();
    let extent: Vec<Interval> = samples.ranges().iter().map(padded).collect();
    let lengths = extent
        .iter()
        .zip(&units)
        .map(|(axis, unit)| axis.length() / unit);
    let side = lengths.fold(0.0, f64::max);

    let widened =
        |(axis, unit): (&Interval, &f64)| axis.widened((side * unit - axis.length()) / 2.0);
    extent.iter().zip(&units).map(widened).collect()
}

pub fn boundaries(dataset: &Dataset, task: &Task) -> Boundaries {
    let asked = task
        .questions_after_points
        .iter()
        .filter_map(|subject| match subject {
            Subject::Drawing { k, .. } => Some(*k),
            _ => None,
        });
    let mut ks: Vec<usize> = asked.collect();
    if ks.is_empty() {
        return Boundaries::new();
    }
    ks.sort_unstable();

    let frame = grid_frame(dataset, task.trial.method);
    let ends: Vec<_> = frame.iter().map(|axis| (axis.low, axis.high)).collect();
    let model = Model::new(&dataset.samples, task.trial.method);
    let regions = fine_regions(&model, &ends, &ks).into_iter();
    ks.into_iter()
        .zip(regions.map(Drawing::Regions).map(Arc::new))
        .collect()
}
