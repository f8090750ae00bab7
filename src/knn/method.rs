//! The settings that decide a prediction, besides K.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    #[default]
    Euclidean,
    Manhattan,
    Chebyshev,
    Minkowski,
    Cosine,
    Hamming,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    #[default]
    None,
    Minmax,
    Zscore,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weights {
    #[default]
    Uniform,
    Inverse,
    InverseSquare,
}

impl Metric {
    /// Whether the distance rises with a sum to which each feature's difference adds its own part.
    pub fn sums_differences(self) -> bool {
        matches!(self, Self::Euclidean | Self::Manhattan | Self::Minkowski)
    }

    /// The fewest numeric features on which a map of the predictions means anything, if one can.
    pub fn axes_for_a_map(self) -> Option<usize> {
        match self {
            Self::Hamming => None,
            Self::Cosine => Some(2),
            _ => Some(1),
        }
    }
}

impl Weights {
    /// A neighbour weighs 1 / distance to this power.
    pub fn power(self) -> u8 {
        match self {
            Self::Uniform => 0,
            Self::Inverse => 1,
            Self::InverseSquare => 2,
        }
    }
}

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
    pub vote_ties: VoteTies,
}

impl Method {
    /// The power to which gaps are raised before they are combined.
    pub fn exponent(&self) -> f64 {
        match self.metric {
            Metric::Euclidean | Metric::Cosine => 2.0,
            _ => self.p.unwrap_or(1.0),
        }
    }
}
