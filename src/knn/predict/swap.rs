//! An example of how another choice among equally distant rows would change a vote.

use super::exact_tally::ExactTally;
use super::model::Model;
use crate::knn::exact::{Exact, Precision};
use crate::knn::method::VoteTies;
use crate::knn::samples::Class;
use crate::knn::search::{DistanceTies, Ranking};

/// The rows at the K-th row's distance, where only some of them vote.
#[derive(Clone, Default)]
pub struct TiedRows {
    pub voting: Vec<usize>,
    pub left_out: Vec<usize>,
    /// How many more are left out than the ranking lists.
    pub unlisted: usize,
}

/// Another choice among tied rows, and the class that would then lead.
#[derive(Clone)]
pub struct Swap {
    pub taken: Vec<usize>,
    pub dropped: Vec<usize>,
    pub class: Class,
    /// False if the class would only draw level.
    pub outright: bool,
    /// The class that would be predicted, by the rule for tied votes if need be.
    pub winner: Class,
}

impl Swap {
    /// Brings in the class's tied rows one at a time, each for a row of its strongest rival, until
    /// it leads. Failing that, gives the first choice that draws level. Each tied row has `weight`.
    /// `voters` come nearest first.
    pub fn in_favour_of(
        class: Class,
        model: &Model,
        voters: &[usize],
        mut tally: ExactTally,
        mut tied: TiedRows,
        weight: &Exact,
        precision: Precision,
    ) -> Option<Self> {
        let classes = &model.samples.classes;
        let mut first_draw = None;
        let mut swap = Self {
            taken: Vec::new(),
            dropped: Vec::new(),
            class,
            outright: false,
            winner: class,
        };

        while let Some(dropped) = tied.remove_rival_voter(class, classes, &tally)
            && let Some(taken) = tied.remove_best_substitute(class, classes, &tally)
        {
            tally.add(classes[dropped], &-weight);
            tally.add(classes[taken], weight);
            swap.dropped.push(dropped);
            swap.taken.push(taken);

            let standing = tally.compare_with_rivals(class, precision);
            if standing.is_gt() {
                swap.outright = true;
                return Some(swap);
            }
            if standing.is_eq() && first_draw.is_none() {
                let leads = |other| tally.compare_with_rivals(other, precision).is_eq();
                first_draw = Some(Self {
                    winner: swap.break_tie(model, voters, leads),
                    ..swap.clone()
                });
            }
        }
        first_draw
    }

    /// The class that the rule for tied votes picks, once the rows are swapped.
    fn break_tie(&self, model: &Model, voters: &[usize], leads: impl Fn(Class) -> bool) -> Class {
        let samples = model.samples;
        let kept = voters.iter().filter(|row| !self.dropped.contains(row));
        let mut taken = self.taken.clone();
        taken.sort_unstable();

        let classes = kept.chain(&taken).map(|&row| samples.classes[row]);
        let mut leaders = classes.filter(|&class| leads(class));
        let winner = match model.method.vote_ties {
            VoteTies::Nearest => leaders.next(),
            VoteTies::LowestLabel => leaders.min_by_key(|&of| samples.label_order[of as usize]),
        };
        winner.expect("the class that gains is among the leaders")
    }
}

impl TiedRows {
    /// Empty unless the first `k` rows split a tie.
    pub fn at(k: usize, ranking: &Ranking, ties: DistanceTies) -> Self {
        if ties == DistanceTies::All || !ranking.splits_a_tie(k) {
            return Self::default();
        }
        let tied = ranking.tied_with(k - 1);
        let row = |position: usize| ranking.neighbours[position].row as usize;
        Self {
            voting: (tied.start..k).map(row).collect(),
            left_out: (k..tied.end).map(row).collect(),
            unlisted: ranking
                .truncated_tie_with(k - 1)
                .map_or(0, |tie| tie.unlisted_rows),
        }
    }

    /// The last voter of the strongest rival that has one.
    fn remove_rival_voter(
        &mut self,
        class: Class,
        classes: &[Class],
        tally: &ExactTally,
    ) -> Option<usize> {
        let class_at = |at: usize| classes[self.voting[at]];
        let at = (0..self.voting.len())
            .filter(|&at| class_at(at) != class)
            .max_by_key(|&at| tally.total_of(class_at(at)))?;
        Some(self.voting.remove(at))
    }

    /// The class's first row that is left out or, without one, the weakest rival's.
    fn remove_best_substitute(
        &mut self,
        class: Class,
        classes: &[Class],
        tally: &ExactTally,
    ) -> Option<usize> {
        let class_at = |at: usize| classes[self.left_out[at]];
        let at = (0..self.left_out.len())
            .min_by_key(|&at| (class_at(at) != class, tally.total_of(class_at(at))))?;
        Some(self.left_out.remove(at))
    }
}
