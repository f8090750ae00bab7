//! The metrics. A new one is a variant here, and a file beside this that implements [`Formula`].

mod cosine;
mod hamming;
mod minkowski;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::cosine::Cosine;
use self::hamming::Hamming;
use self::minkowski::Minkowski;
use super::distance::{Formula, Norm};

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
    pub const ALL: [Self; 6] = [
        Self::Euclidean,
        Self::Manhattan,
        Self::Chebyshev,
        Self::Minkowski,
        Self::Cosine,
        Self::Hamming,
    ];

    /// `p` is Minkowski's exponent.
    pub(super) fn formula(self, p: Option<f64>) -> Box<dyn Formula> {
        match self {
            Self::Euclidean => Box::new(Minkowski(Norm::Squares)),
            Self::Manhattan => Box::new(Minkowski(Norm::Sum)),
            Self::Chebyshev => Box::new(Minkowski(Norm::Largest)),
            Self::Minkowski => Box::new(Minkowski(Norm::with_exponent(p.unwrap_or(1.0)))),
            Self::Cosine => Box::new(Cosine),
            Self::Hamming => Box::new(Hamming),
        }
    }

    /// Whether the distance rises with a sum to which each feature's difference adds its own part.
    pub fn sums_differences(self) -> bool {
        match self {
            Self::Euclidean | Self::Manhattan | Self::Minkowski => true,
            Self::Chebyshev | Self::Cosine | Self::Hamming => false,
        }
    }

    /// Whether it matters how far apart two values are, and not only that they differ.
    pub fn is_continuous(self) -> bool {
        self.axes_for_a_map().is_some()
    }

    /// The fewest numeric features on which a map of the predictions means anything, if one can.
    pub fn axes_for_a_map(self) -> Option<usize> {
        match self {
            Self::Euclidean | Self::Manhattan | Self::Chebyshev | Self::Minkowski => Some(1),
            // On a line it knows only the sign.
            Self::Cosine => Some(2),
            // It ignores where a value lies.
            Self::Hamming => None,
        }
    }
}
