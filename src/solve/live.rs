//! The map behind a point that is being moved: the predictions on the plane through it.

use super::maps::{Drawing, MAPPED_ROWS};
use super::plane::{Interval, Plane};
use crate::dataset::Dataset;
use crate::experiment::Trial;
use crate::knn::{CrossSection, Method, Model, spread_out};

/// All that a map depends on. Moving the point within the frame changes none of it.
#[derive(PartialEq)]
pub struct LiveMapKey {
    method: Method,
    k: usize,
    pub section: CrossSection,
    pub frame: Vec<Interval>,
}

pub struct LiveMap {
    pub key: LiveMapKey,
    /// None where the metric gives a map no meaning.
    pub drawing: Option<Drawing>,
    /// How many rows it is computed from.
    pub rows: usize,
}

impl LiveMapKey {
    /// `trial` has one point and one K.
    pub fn new(dataset: &Dataset, trial: &Trial, plane: &Plane) -> Self {
        let point = &trial.points[0].values;
        let extent = plane.extent(dataset, &[]).into_iter();
        let frame = extent
            .zip(plane.position(point))
            .map(|(axis, value)| axis.padded().including(value));

        Self {
            method: trial.method,
            k: trial.ks[0],
            section: CrossSection::through(point, &plane.0),
            frame: frame.collect(),
        }
    }
}

impl LiveMap {
    pub fn new(dataset: &Dataset, key: LiveMapKey) -> Self {
        let sample = spread_out(dataset.rows(), MAPPED_ROWS);
        let rows: Vec<u32> = sample.into_iter().map(|row| row as u32).collect();

        let least_axes = key.method.axes_for_a_map();
        let drawing = least_axes
            .filter(|&least| key.frame.len() >= least)
            .map(|_| {
                let model = Model::on_rows(&dataset.samples, &rows, key.method);
                Drawing::all(&model, &key.section, &key.frame, &[], &[key.k]).remove(0)
            });
        Self {
            key,
            drawing,
            rows: rows.len(),
        }
    }
}
