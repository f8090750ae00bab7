//! Which classes could win under another choice among the rows that tie with the K-th.

use super::model::ClassCount;
use super::votes::{Hypothesis, Votes};
use crate::knn::samples::Class;

/// The rows at the K-th row's distance, by class. It is kept while K grows within one distance.
#[derive(Default)]
pub struct Boundary {
    /// That distance's dense rank.
    dense_rank: Option<u32>,
    /// Each class that has a voter or a tied row.
    contenders: Vec<Contender>,
    /// For each class, the tied rows that are yet to be entered among the contenders.
    counts: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Contender {
    class: Class,
    tied_rows: i64,
    /// How many of the tied rows vote.
    voting: i64,
}

impl Contender {
    /// The class's total if this many of its tied rows voted.
    fn with_voting(&self, voting: i64) -> Hypothesis {
        Hypothesis {
            class: self.class,
            extra_voters: voting - self.voting,
        }
    }
}

impl Boundary {
    /// Makes ready for another point.
    pub fn forget(&mut self) {
        self.dense_rank = None;
    }

    /// The classes other than the winner that would lead under some choice among the tied rows.
    pub fn challengers(&mut self, votes: &Votes, winner: Class) -> impl Iterator<Item = Class> {
        self.update(votes);

        let this = &*self;
        let tied_votes = this.tied_votes();
        this.contenders
            .iter()
            .filter(move |contender| contender.class != winner)
            .filter(move |contender| this.could_lead(contender, tied_votes, votes))
            .map(|contender| contender.class)
    }

    /// How many of the tied rows vote.
    fn tied_votes(&self) -> i64 {
        self.contenders.iter().map(|each| each.voting).sum()
    }

    /// A class does best by taking every tied vote that it can. It then leads if the other votes
    /// can be shared out without lifting any rival above it.
    fn could_lead(&self, challenger: &Contender, tied_votes: i64, votes: &Votes) -> bool {
        let taken = challenger.tied_rows.min(tied_votes);
        let spare = tied_votes - taken;
        let best = challenger.with_voting(taken);

        let stays_behind =
            |rival: &Contender, voting: i64| votes.compare(best, rival.with_voting(voting)).is_ge();
        let harmless_votes = |rival: &Contender| {
            (1..=rival.tied_rows.min(spare))
                .take_while(|&voting| stays_behind(rival, voting))
                .count() as i64
        };

        let contenders = self.contenders.iter();
        let rivals = contenders.filter(|rival| rival.class != challenger.class);
        rivals.clone().all(|rival| stays_behind(rival, 0))
            && rivals.map(harmless_votes).sum::<i64>() >= spare
    }

    fn update(&mut self, votes: &Votes) {
        let neighbours = &votes.ranking.neighbours;
        let last = votes.k - 1;

        let dense_rank = Some(neighbours[last].dense_rank);
        if self.dense_rank != dense_rank {
            self.dense_rank = dense_rank;
            self.count_tied_rows(votes);
            self.list_contenders(votes);
        }

        let counted = votes.ranking.tied_with(last).start + self.tied_votes() as usize;
        for &class in &votes.classes[counted..votes.k] {
            let contender = self.contenders.iter_mut().find(|each| each.class == class);
            contender.expect("a voter's class contends").voting += 1;
        }
    }

    fn count_tied_rows(&mut self, votes: &Votes) {
        let Votes { model, ranking, .. } = votes;
        let counts = &mut self.counts;
        counts.clear();
        counts.resize(model.samples.class_count(), 0);

        let Some(tie) = ranking.truncated_tie_with(votes.k - 1) else {
            for &class in &votes.classes[ranking.tied_with(votes.k - 1)] {
                counts[class as usize] += 1;
            }
            return;
        };
        for &point in &tie.points {
            model.classes_at(point, |ClassCount { class, rows, .. }| {
                counts[class as usize] += rows;
            });
        }
        if let Some(row) = tie.excluded_row {
            counts[model.class_of(row) as usize] -= 1;
        }
    }

    fn list_contenders(&mut self, votes: &Votes) {
        self.contenders.clear();
        for class in votes.classes_with_voters() {
            self.enter(class);
        }
        for class in 0..self.counts.len() {
            if self.counts[class] > 0 {
                self.enter(class as Class);
            }
        }
    }

    fn enter(&mut self, class: Class) {
        self.contenders.push(Contender {
            class,
            tied_rows: std::mem::take(&mut self.counts[class as usize]).into(),
            voting: 0,
        });
    }
}
