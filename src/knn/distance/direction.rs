//! Scaled points as unit vectors, for metrics that compare angles.

use super::query::Query;
use crate::knn::exact::to_f64;

/// The error that a direction may have before it is worked out in long decimals.
pub const DIRECTION_ERROR: f64 = 1e-10;
/// A generous count of the roundings in one centre.
const CENTRE_ROUNDINGS: f64 = 4.0;

pub struct Direction {
    /// It has one axis more than the point. Only the zero vector points along that one, which
    /// puts it at right angles to everything.
    pub unit_vector: Vec<f64>,
    /// The length of the scaled point.
    pub magnitude: f64,
}

impl Query<'_> {
    pub fn point_direction(&self) -> &Direction {
        self.direction.get_or_init(|| self.direction_of(self.point))
    }

    /// The greatest magnitude of a training row. The query must have the whole training set's scaling.
    pub fn largest_magnitude(&self) -> f64 {
        let training = self.training;
        *training.largest_magnitude.get_or_init(|| {
            let rows = training.points.iter().map(|&point| training.values(point));
            rows.map(|row| magnitude(&self.scaled(row)))
                .fold(0.0, f64::max)
        })
    }

    /// A row's scaled values, with capacity for the extra axis of a direction.
    fn scaled(&self, row: &[f64]) -> Vec<f64> {
        let features = row.iter().zip(&self.scale.centres).zip(&self.scale.factors);
        let mut vector = Vec::with_capacity(row.len() + 1);
        vector.extend(features.map(|((value, centre), factor)| (value - centre) * factor));
        vector
    }

    pub fn direction_of(&self, row: &[f64]) -> Direction {
        let mut vector = self.scaled(row);
        let mut magnitude = self::magnitude(&vector);

        let centring_error = *self.centring_error.get_or_init(|| self.centring_error());
        if centring_error > DIRECTION_ERROR * magnitude {
            vector = self.exact().scaled(row).iter().map(to_f64).collect();
            magnitude = self::magnitude(&vector);
        }

        for value in &mut vector {
            *value /= magnitude.max(f64::MIN_POSITIVE);
        }
        vector.push(f64::from(magnitude == 0.0));

        Direction {
            unit_vector: vector,
            magnitude,
        }
    }

    /// How far the rounding of the centres can move a scaled point. A centre that was fitted
    /// without the query also carries the rounding of the query's value.
    fn centring_error(&self) -> f64 {
        let features = self.point.iter().zip(&self.scale.centres);
        let sizes = features
            .zip(&self.scale.factors)
            .map(|((value, centre), factor)| {
                let removed = if self.is_left_out { value.abs() } else { 0.0 };
                (centre.abs() + removed) * factor
            });
        CENTRE_ROUNDINGS * f64::EPSILON * sizes.sum::<f64>()
    }
}

fn magnitude(vector: &[f64]) -> f64 {
    vector.iter().map(|value| value * value).sum::<f64>().sqrt()
}
