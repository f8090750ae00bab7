//! The answer to each kind of question, with every other answer that earns its marks.

mod points;
mod scores;
mod tied_estimates;

pub use self::points::{WorkedPoint, distance_digits};
use super::Interval;
use crate::experiment::Ask;
use crate::knn::{Class, Evaluation};

/// The answer to one question.
pub struct Key {
    /// As it is printed.
    pub text: String,
    pub accepted: Accepted,
}

/// Every answer that earns a question's marks.
pub enum Accepted {
    Class {
        key: Class,
        /// The classes that win if a tie is broken another way.
        on_a_tie: Vec<Class>,
    },
    /// All the nearer rows, and as many of the rows at the K-th distance as the key takes in.
    Rows {
        nearer: Vec<usize>,
        /// The rows at the K-th distance that the key takes, and those that it leaves out.
        tied_in: Vec<usize>,
        tied_out: Vec<usize>,
    },
    Distance {
        value: f64,
        /// How far rounding on the way may move it. The answer's own rounding comes on top.
        tolerance: f64,
    },
    /// A score, a count or an author's number: whatever is no further than `within` from a value.
    Number {
        value: f64,
        within: f64,
        on_a_tie: Vec<f64>,
    },
    Choice {
        right: usize,
        /// Each choice without its markup.
        texts: Vec<String>,
        /// One for each choice, or none at all.
        letters: Vec<char>,
    },
    /// Whatever the instructor gives marks for.
    ByHand,
    /// A regression's prediction.
    Estimate {
        value: f64,
        tolerance: f64,
        /// The significant digits that are asked for.
        digits: isize,
        /// What other choices among tied rows give.
        on_a_tie: Vec<Interval>,
    },
}

/// How a kind of question is answered. Each way goes with the [`Ask`]'s scope of the same name.
pub enum Answerer {
    Point(fn(&WorkedPoint) -> Key),
    /// From the index of the question's K among the evaluation's.
    Score(fn(&Evaluation, usize) -> Key),
    /// From all the evaluation's K values.
    Sweep(fn(&Evaluation, &[usize]) -> Key),
    Drawing,
}

impl Answerer {
    pub fn of(ask: Ask) -> Self {
        match ask {
            Ask::Class => Self::Point(points::class),
            Ask::Value => Self::Point(points::value),
            Ask::Neighbours => Self::Point(points::neighbours),
            Ask::Distance => Self::Point(points::distance),
            Ask::Accuracy => Self::Score(scores::accuracy),
            Ask::BestK => Self::Sweep(scores::best_k),
            Ask::Boundary => Self::Drawing,
        }
    }
}

impl Key {
    fn new(text: String, accepted: Accepted) -> Self {
        Self { text, accepted }
    }
}
