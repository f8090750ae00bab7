//! Whether the order of the rows, by settling ties in distance, decides much of an evaluation.

use crate::knn::{DistanceTies, Evaluation, Method, Protocol, Samples, Score, evaluate};

/// Row order matters once it decides one prediction in this many.
const PREDICTIONS_PER_DECIDED: usize = 5;
/// It must also decide this many, since fewer are the ordinary ties of a small table.
const FEWEST_DECIDED: usize = 5;

/// What changes at the best K when every row as near as the K-th takes part.
pub struct RowOrder {
    pub score_with_all: Score,
}

impl RowOrder {
    /// `None` if it decides few. Only an evaluation with many ties is run again, and for one K.
    pub fn find(
        samples: &Samples,
        method: Method,
        protocol: Protocol,
        evaluation: &Evaluation,
    ) -> Option<Self> {
        let result = evaluation.result();
        let is_many =
            |rows: usize| rows >= FEWEST_DECIDED && PREDICTIONS_PER_DECIDED * rows >= result.tested;
        let on_equal_distances = result.on_a_tie - result.on_a_tied_vote;
        if method.distance_ties == DistanceTies::All || !is_many(on_equal_distances) {
            return None;
        }

        let method = Method {
            distance_ties: DistanceTies::All,
            ..method
        };
        let protocol = Protocol {
            tuning: None,
            scores_training_rows: false,
            ks: &protocol.ks[evaluation.best..=evaluation.best],
            ..protocol
        };
        let with_all = evaluate(samples, method, protocol, &|_| ());

        // What still rests on a tie is a tied vote, which is none of row order's doing.
        let score_with_all = with_all.result().clone();
        let decided = result.on_a_tie.saturating_sub(score_with_all.on_a_tie);
        is_many(decided).then_some(Self { score_with_all })
    }
}
