//! The settings that decide a prediction, besides K.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::distance::Scaling;
use super::metric::Metric;
use super::search::DistanceTies;
use super::weights::Weights;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VoteTies {
    #[default]
    Nearest,
    LowestLabel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Method {
    pub metric: Metric,
    /// Minkowski's exponent, and `None` for every other metric.
    pub p: Option<f64>,
    pub scaling: Scaling,
    pub weights: Weights,
    pub distance_ties: DistanceTies,
    pub vote_ties: VoteTies,
}

impl Method {
    /// The power to which gaps are raised before they are combined.
    pub fn exponent(&self) -> f64 {
        self.metric.formula(self.p).exponent()
    }
}
