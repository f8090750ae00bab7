//! Points as `f32` coordinates, in which the metric is a norm of the *gaps*: the sizes of the
//! differences in each coordinate.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::key_error::{KeyError, ROUNDOFF, Refit};
use crate::knn::distance::{DistinctPoint, Geometry, Norm, Query, TrainingSet, add_up, value_bits};
use crate::knn::random::spread_out;

/// Projecting fewer points is not worth another thread.
const POINTS_PER_THREAD: usize = 1024;
/// The origin needs only to lie among the points, so the median of this many serves.
const MEDIAN_SAMPLE: usize = 63;
/// The training points lie within ±1. From farther than this, `f32` cannot tell them apart.
const FARTHEST_QUERY: f64 = 1e9;
/// The coordinate of a value that no training row has.
const UNSEEN_CATEGORY: f32 = -1.0;

pub struct Projection {
    mapping: Mapping,
    pub norm: Norm,
    /// The most that each coordinate can differ by.
    pub caps: Vec<f32>,
}

enum Mapping {
    /// Scaled values around a typical point, times a power of two that brings them within ±1.
    Scaled { origin: Vec<f64>, multiplier: f64 },
    /// Unit vectors, with the least magnitude that a training point had.
    Directions { shortest: f64 },
    /// For each feature, the number of each distinct value.
    Categories(Vec<HashMap<u64, f32>>),
    /// Every point at 0, so that none is ruled out.
    Constant,
}

impl Projection {
    pub fn new(training: &TrainingSet) -> Self {
        match training.formula.geometry() {
            Some(Geometry::Norm(norm)) => Self::scaled(training, norm),
            Some(Geometry::Angle) => Self::directions(training),
            Some(Geometry::Mismatches) => Self::categories(training),
            None => Self {
                mapping: Mapping::Constant,
                norm: Norm::Sum,
                caps: vec![1.0],
            },
        }
    }

    fn scaled(training: &TrainingSet, norm: Norm) -> Self {
        let origin = typical_point(training);
        let extent = parallel_points(training)
            .map(|&point| largest_gap(training, point, &origin))
            .reduce(|| 0.0, f64::max);
        let multiplier = if extent > 0.0 {
            libm::exp2(-libm::log2(extent).ceil())
        } else {
            1.0
        };

        let caps = training.gap_caps.iter();
        Self {
            mapping: Mapping::Scaled { origin, multiplier },
            norm,
            caps: caps.map(|cap| (cap * multiplier) as f32).collect(),
        }
    }

    fn directions(training: &TrainingSet) -> Self {
        let shortest = parallel_points(training)
            .map_init(
                || any_query(training),
                |query, &point| query.direction_of(training.values(point)).magnitude,
            )
            .reduce(|| f64::INFINITY, f64::min);

        Self {
            mapping: Mapping::Directions { shortest },
            norm: Norm::Squares,
            caps: vec![f32::INFINITY; training.features.width() + 1],
        }
    }

    fn categories(training: &TrainingSet) -> Self {
        let width = training.features.width();
        let numbers = (0..width)
            .into_par_iter()
            .map(|feature| number_values(training, feature));

        Self {
            mapping: Mapping::Categories(numbers.collect()),
            norm: Norm::Sum,
            caps: vec![1.0; width],
        }
    }

    /// The number of coordinates.
    pub fn width(&self) -> usize {
        self.caps.len()
    }

    /// Whether rows must tie if their lengths, in the projection's units, are within this range.
    pub fn ties_within(&self, query: &Query, lengths: Range<f64>) -> bool {
        let multiplier = match self.mapping {
            Mapping::Scaled { multiplier, .. } => multiplier,
            Mapping::Directions { .. } | Mapping::Categories(_) => 1.0,
            Mapping::Constant => return false,
        };
        let uncertainty = (lengths.end - lengths.start) / multiplier;
        !query.is_refitted() && query.ties_within(uncertainty, lengths.end / multiplier)
    }

    /// Whether keys can be computed from dot products.
    pub fn suits_dot_products(&self) -> bool {
        self.norm == Norm::Squares && self.caps.iter().all(|cap| cap.is_infinite())
    }

    /// The coordinates of the distinct training points, point by point.
    pub fn project_all(&self, training: &TrainingSet) -> Vec<f32> {
        let mut all = vec![0.0; training.points.len() * self.width()];
        all.par_chunks_mut(self.width())
            .zip(parallel_points(training))
            .for_each_init(
                || any_query(training),
                |query, (coordinates, &point)| {
                    self.project(query, training.values(point), coordinates)
                },
            );
        all
    }

    /// Writes a query's coordinates, and returns the error of its keys.
    pub fn project_query(&self, query: &Query, coordinates: &mut Vec<f32>) -> KeyError {
        coordinates.resize(self.width(), 0.0);
        let unrefitted = Query::from_row(query.training, query.point);
        self.project(&unrefitted, query.point, coordinates);

        let error = self.key_error(query, coordinates);
        if error.is_unbounded() {
            coordinates.fill(0.0);
        }
        error
    }

    /// `query` has the scaling of the whole training set.
    fn project(&self, query: &Query, values: &[f64], coordinates: &mut [f32]) {
        let coordinates = coordinates.iter_mut();
        match &self.mapping {
            Mapping::Scaled { origin, multiplier } => {
                for (coordinate, offset) in coordinates.zip(offsets(query.training, values, origin))
                {
                    *coordinate = (offset * multiplier) as f32;
                }
            }
            Mapping::Directions { .. } => {
                for (coordinate, value) in coordinates.zip(query.direction_of(values).unit_vector) {
                    *coordinate = value as f32;
                }
            }
            Mapping::Categories(numbers) => {
                for ((coordinate, &value), numbers) in coordinates.zip(values).zip(numbers) {
                    *coordinate = *numbers.get(&value_bits(value)).unwrap_or(&UNSEEN_CATEGORY);
                }
            }
            Mapping::Constant => {}
        }
    }

    fn key_error(&self, query: &Query, coordinates: &[f32]) -> KeyError {
        let error = KeyError::of_arithmetic(self.norm, self.width());
        let refit = Refit::of(query);

        // Rounding the coordinates moves a gap by a roundoff of the two values. The point's is at
        // most the query's plus the gap, so the error is a share of the query and of the gap.
        let size = add_up(coordinates.iter().map(|value| f64::from(value.abs())));
        let rounding = 3.0 * ROUNDOFF * size;

        match &self.mapping {
            Mapping::Categories(_) => error,
            Mapping::Scaled { multiplier, .. } if size <= FARTHEST_QUERY => error
                .stretched(refit.stretch)
                .shifted(rounding + refit.storage_error(query) * multiplier),
            // The zero vector, which lies along the last axis, is as far from itself as from any.
            Mapping::Directions { shortest } if coordinates[self.width() - 1] == 0.0 => {
                error.shifted(rounding + query.error(0.0) + refit.chord_change(query, *shortest))
            }
            _ => error.shifted(f64::INFINITY),
        }
    }
}

fn parallel_points<'a>(
    training: &'a TrainingSet,
) -> impl IndexedParallelIterator<Item = &'a DistinctPoint> {
    training.points.par_iter().with_min_len(POINTS_PER_THREAD)
}

/// A query that is wanted only for its scaling.
fn any_query<'a>(training: &'a TrainingSet) -> Query<'a> {
    Query::from_row(training, training.values(training.points[0]))
}

/// The scaled differences of some values from an origin.
fn offsets(training: &TrainingSet, values: &[f64], origin: &[f64]) -> impl Iterator<Item = f64> {
    let features = values
        .iter()
        .zip(origin)
        .zip(&training.scaler.scale.factors);
    features.map(|((value, origin), factor)| (value - origin) * factor)
}

fn largest_gap(training: &TrainingSet, point: DistinctPoint, origin: &[f64]) -> f64 {
    let gaps = offsets(training, training.values(point), origin).map(f64::abs);
    gaps.fold(0.0, |most, gap| if gap > most { gap } else { most })
}

/// Each feature's median, in a sample of the points.
fn typical_point(training: &TrainingSet) -> Vec<f64> {
    let sample: Vec<&[f64]> = spread_out(training.points.len(), MEDIAN_SAMPLE)
        .into_iter()
        .map(|at| training.values(training.points[at]))
        .collect();

    (0..training.features.width())
        .map(|feature| {
            let mut values: Vec<f64> = sample.iter().map(|point| point[feature]).collect();
            let (_, median, _) = values.select_nth_unstable_by(sample.len() / 2, f64::total_cmp);
            *median
        })
        .collect()
}

fn number_values(training: &TrainingSet, feature: usize) -> HashMap<u64, f32> {
    let mut numbers = HashMap::default();
    for &point in &training.points {
        let next = numbers.len() as f32;
        let value = training.values(point)[feature];
        numbers.entry(value_bits(value)).or_insert(next);
    }
    numbers
}
