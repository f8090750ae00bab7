//! What `results.json` holds for a point in regression.

use serde::Serialize;
use serde_json::Number;

use super::{PointValues, number};
use crate::dataset::Dataset;
use crate::knn::to_f64;
use crate::solve::{Ranked, Working};

#[derive(Serialize)]
pub struct Estimate<'a> {
    task: Option<usize>,
    point: PointValues<'a>,
    k: usize,
    neighbours: Vec<Neighbour>,
    prediction: Number,
    tied_rows_left_out: Vec<usize>,
    tied_rows_left_out_count: usize,
    /// The least and the greatest that any choice among the tied rows gives.
    lowest: Number,
    highest: Number,
}

#[derive(Clone, Serialize)]
struct Neighbour {
    row: usize,
    value: Number,
    distance: Number,
    weight: Number,
}

pub fn estimates<'a>(
    dataset: &Dataset,
    task: Option<usize>,
    working: &'a Working,
) -> Vec<Estimate<'a>> {
    let neighbour = |ranked: &Ranked| Neighbour {
        row: dataset.number(ranked.row),
        value: number(dataset.samples.target(ranked.row)),
        distance: number(ranked.measurement.float),
        weight: number(to_f64(&ranked.weight)),
    };
    let neighbours: Vec<Neighbour> = working.neighbours().iter().map(neighbour).collect();

    let estimates = working.estimates.iter().map(|estimate| Estimate {
        task,
        point: PointValues(&working.point),
        k: estimate.k,
        neighbours: neighbours[..estimate.listed].to_vec(),
        prediction: number(to_f64(&estimate.value)),
        tied_rows_left_out: estimate
            .tied_out
            .iter()
            .map(|&row| dataset.number(row))
            .collect(),
        tied_rows_left_out_count: estimate.tied_out_count,
        lowest: number(to_f64(&estimate.lowest)),
        highest: number(to_f64(&estimate.highest)),
    });
    estimates.collect()
}
