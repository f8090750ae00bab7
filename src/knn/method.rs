//! The settings that decide a prediction, besides K.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::distance::{Formula, Geometry, Norm, Scaling};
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
    pub(super) fn formula(&self) -> Box<dyn Formula> {
        (self.metric.definition().formula)(self.p)
    }

    /// The power to which the features' differences are raised before they are combined.
    pub fn exponent(&self) -> f64 {
        self.formula().exponent()
    }

    pub fn geometry(&self) -> Option<Geometry> {
        self.formula().geometry()
    }

    pub fn norm(&self) -> Option<Norm> {
        match self.geometry() {
            Some(Geometry::Norm(norm)) => Some(norm),
            _ => None,
        }
    }

    /// A norm that takes no `p`, and so no more than squares and one square root.
    pub fn simple_norm(&self) -> Option<Norm> {
        self.norm().filter(|_| self.p.is_none())
    }

    pub fn measures_angle(&self) -> bool {
        self.geometry() == Some(Geometry::Angle)
    }

    /// Whether it matters how far apart two values are, and not only that they differ.
    pub fn is_continuous(&self) -> bool {
        self.geometry() != Some(Geometry::Mismatches)
    }

    /// Whether its scaling changes the distances between numbers.
    pub fn is_scaled(&self) -> bool {
        self.scaling != Scaling::None && self.is_continuous()
    }

    /// The same method, with its scaling dropped if that changes no distance.
    pub fn in_effect(self, has_numbers: bool) -> Self {
        match has_numbers && self.is_scaled() {
            true => self,
            false => Self {
                scaling: Scaling::None,
                ..self
            },
        }
    }

    /// Whether the two are sure to predict alike, as Euclidean distance and `p: 2` are.
    pub fn acts_like(self, other: Self, has_numbers: bool) -> bool {
        let has_same_norm = self.norm().is_some() && self.norm() == other.norm();
        let renamed = Self {
            metric: other.metric,
            p: other.p,
            ..self
        };
        let comparable = if has_same_norm { renamed } else { self };
        comparable.in_effect(has_numbers) == other.in_effect(has_numbers)
    }

    pub fn takes_text(&self) -> bool {
        self.norm().is_some() || !self.is_continuous()
    }

    /// Whether the distance rises with a sum to which each feature's difference adds a part.
    pub fn sums_differences(&self) -> bool {
        self.norm().is_some_and(|norm| norm != Norm::Largest)
    }

    /// The fewest numeric features on which a map of the predictions means anything, if one can.
    pub fn axes_for_a_map(&self) -> Option<usize> {
        match self.geometry() {
            // On a line it knows only the sign.
            Some(Geometry::Angle) => Some(2),
            // It ignores where a value lies.
            Some(Geometry::Mismatches) => None,
            Some(Geometry::Norm(_)) | None => Some(1),
        }
    }
}
