//! Slips, the known mistakes that explain a wrong answer, in words for the feedback of `grade` and
//! of a quiz.

use super::template::Words;
use crate::judge::Slip;

/// Such as "K = 1, or no scaling".
pub fn causes(slips: &[Slip], words: &Words) -> String {
    let phrase = |slip: &Slip| match slip {
        Slip::Scaling => words.say("slip_scaling", &[]),
        Slip::Metric { metric } => words.say(&format!("slip_{metric:?}").to_lowercase(), &[]),
        Slip::Weights => words.say("slip_weights", &[]),
        Slip::K { k } => words.say("slip_k", &[("k", k)]),
        Slip::Root => words.say("slip_root", &[]),
        Slip::Sum => words.say("slip_sum", &[]),
        Slip::Divisor => words.say("slip_divisor", &[]),
        Slip::Square => words.say("slip_square", &[]),
    };
    let either =
        |first: String, last: String| words.say("slip_or", &[("first", &first), ("last", &last)]);
    slips.iter().map(phrase).reduce(either).unwrap_or_default()
}
