//! The kinds of question that knnlab answers itself.
//!
//! A new one is a variant of [`Ask`] with its [`Kind`], and its answer in `solve/answers`. The sheets,
//! the lock file, the marking and the quizzes need nothing more than its `question_` entry in the words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a task can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Class,
    Value,
    Neighbours,
    Distance,
    Accuracy,
    BestK,
    Boundary,
}

pub struct Kind {
    /// As the instructor reads it. Lock files store it, so it never changes.
    pub name: &'static str,
    pub scope: Scope,
    pub needs: Needs,
    /// Whether the answer is in per cent, so that a share of 1 is taken too.
    pub is_percentage: bool,
}

/// What a task gets one question for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Each of its points, at each K.
    Point,
    /// Each K that its evaluation scores.
    Score,
    /// All those scores together.
    Sweep,
    /// Each of its K values, on a grid of the rows.
    Drawing,
}

/// What the dataset must predict for the question to make sense.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Classes,
    Target,
    Either,
}

impl Ask {
    pub fn kind(self) -> Kind {
        match self {
            Self::Class => Kind::new("class", Scope::Point, Needs::Classes),
            Self::Value => Kind::new("value", Scope::Point, Needs::Target),
            Self::Neighbours => Kind::new("neighbours", Scope::Point, Needs::Either),
            Self::Distance => Kind::new("distance", Scope::Point, Needs::Either),
            Self::Accuracy => Kind::new("accuracy", Scope::Score, Needs::Classes).in_per_cent(),
            Self::BestK => Kind::new("best K", Scope::Sweep, Needs::Either),
            Self::Boundary => Kind::new("boundary", Scope::Drawing, Needs::Classes),
        }
    }
}

impl Kind {
    fn new(name: &'static str, scope: Scope, needs: Needs) -> Self {
        Self {
            name,
            scope,
            needs,
            is_percentage: false,
        }
    }

    fn in_per_cent(self) -> Self {
        Self {
            is_percentage: true,
            ..self
        }
    }
}
