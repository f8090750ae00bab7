//! The metrics. A new one is a variant here and a file beside this, which holds its [`Definition`].

mod cosine;
mod definition;
mod hamming;
mod minkowski;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::definition::{Definition, Latex};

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

impl Metric {
    pub const ALL: &[Self] = &[
        Self::Euclidean,
        Self::Manhattan,
        Self::Chebyshev,
        Self::Minkowski,
        Self::Cosine,
        Self::Hamming,
    ];

    pub fn definition(self) -> &'static Definition {
        match self {
            Self::Euclidean => &minkowski::EUCLIDEAN,
            Self::Manhattan => &minkowski::MANHATTAN,
            Self::Chebyshev => &minkowski::CHEBYSHEV,
            Self::Minkowski => &minkowski::MINKOWSKI,
            Self::Cosine => &cosine::COSINE,
            Self::Hamming => &hamming::HAMMING,
        }
    }
}
