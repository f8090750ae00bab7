//! The charts of tallies and of scores.

use super::{Bar, Curve, Measure, Plot, Subject, Sweep, Tally};
use crate::knn::{Class, ClassTotal, Evaluation, Method, Score, ScoreName, Weights, to_f64};
use crate::report::digits::Digits;
use crate::solve::Vote;

/// Of more K values than this, the tallies are drawn as lines.
const MOST_TALLIES: usize = 6;
/// Classes beyond these are too far behind to matter.
const MOST_CLASSES: usize = 6;

impl Plot {
    /// `votes` ascend by K.
    pub(in crate::report) fn tallies(votes: &[&Vote], method: Method, digits: Digits) -> Self {
        if votes.len() <= MOST_TALLIES {
            return Self::Tallies(votes.iter().map(|vote| tally(vote, digits)).collect());
        }

        let standings = votes[votes.len() - 1].standings();
        let leaders = standings.iter().take(MOST_CLASSES);
        Self::Sweep(Sweep {
            ks: votes.iter().map(|vote| vote.k).collect(),
            measure: match method.weights {
                Weights::Uniform => Measure::Votes,
                _ => Measure::Weight,
            },
            curves: leaders.map(|leader| totals(votes, leader.class)).collect(),
            best: None,
        })
    }

    pub(in crate::report) fn scores(
        ks: &[usize],
        evaluation: &Evaluation,
        name: ScoreName,
    ) -> Self {
        let factor = if name.is_for_regression() { 1.0 } else { 100.0 };
        let curve = |subject, scores: &[Score]| Curve {
            subject,
            values: scores
                .iter()
                .map(|score| factor * to_f64(&score.deciding()))
                .collect(),
        };
        let subject = match evaluation.test {
            Some(_) => Subject::Folds,
            None => Subject::HeldOut,
        };
        let held_out = curve(subject, &evaluation.scores);

        Self::Sweep(Sweep {
            ks: ks.to_vec(),
            measure: Measure::Score(name),
            best: Some([ks[evaluation.best] as f64, held_out.values[evaluation.best]]),
            curves: vec![held_out, curve(Subject::Training, &evaluation.training)],
        })
    }
}

fn tally(vote: &Vote, digits: Digits) -> Tally {
    let bar = |ClassTotal { class, total }: &ClassTotal| Bar {
        name: None,
        class: *class,
        length: to_f64(total),
        value: digits.show(total),
    };
    let leaders = vote.standings().into_iter().take(MOST_CLASSES);
    Tally {
        k: vote.k,
        bars: leaders.map(bar).collect(),
    }
}

fn totals(votes: &[&Vote], class: Class) -> Curve {
    let total = |vote: &&Vote| {
        let entry = vote.tally.iter().find(|entry| entry.class == class);
        entry.map_or(0.0, |entry| to_f64(&entry.total))
    };
    Curve {
        subject: Subject::Class(class),
        values: votes.iter().map(total).collect(),
    }
}
