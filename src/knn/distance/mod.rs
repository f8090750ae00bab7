//! Training rows, their scaling, and measuring from one point to them.
//!
//! A *gap* is the size of one feature's scaled difference. A *length* is an `f64` that orders rows
//! as their distances do: usually the distance itself.

mod direction;
mod exact_query;
mod formula;
mod grid;
mod matrix;
mod query;
mod scaling;
mod statistics;
mod training;
mod whole;

pub use direction::DIRECTION_ERROR;
pub use exact_query::ExactQuery;
pub use formula::{Formula, Geometry, Measurement, Norm};
pub use grid::numerator;
pub use matrix::{FeatureMatrix, value_bits};
pub use query::{Query, add_up};
pub use scaling::{Scale, Scaling};
pub use statistics::{ExactScale, exact_sum};
pub use training::{DistinctPoint, TrainingSet};
pub use whole::WholeQuery;
