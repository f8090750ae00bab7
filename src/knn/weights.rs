//! What a neighbour counts for, in floats and in long decimals alike.

use std::ops::{Div, Mul};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::exact::{Exact, Precision};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weights {
    #[default]
    Uniform,
    Inverse,
    InverseSquare,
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

    pub fn depend_on_distance(self) -> bool {
        self.power() > 0
    }

    /// A neighbour's weight, in the kind of number that `number` makes. If the nearest neighbour
    /// is an exact match, at distance 0, then only such neighbours count.
    #[inline(always)]
    pub(super) fn weight<N>(
        self,
        distance: impl Fn() -> N,
        has_exact_match: bool,
        number: impl Fn(f64) -> N,
    ) -> N
    where
        N: PartialEq + Mul<Output = N> + Div<Output = N>,
    {
        match self {
            Self::Uniform => number(1.0),
            _ if has_exact_match => number(f64::from(distance() == number(0.0))),
            Self::Inverse => number(1.0) / distance(),
            Self::InverseSquare => number(1.0) / (distance() * distance()),
        }
    }

    pub fn exact_weight(
        self,
        distance: &Exact,
        has_exact_match: bool,
        precision: Precision,
    ) -> Exact {
        self.weight(
            || distance.clone(),
            has_exact_match,
            |value| precision.of(value),
        )
    }
}
