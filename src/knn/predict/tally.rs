//! Who leads the vote, for one K after another. Every prediction follows the rules for tied votes here.

use std::hint::select_unpredictable;

use super::model::Model;
use super::ties::Boundary;
use super::votes::{VoteBuffers, Votes};
use crate::knn::distance::Query;
use crate::knn::method::VoteTies;
use crate::knn::samples::Class;
use crate::knn::search::Ranking;

/// The memory of a [`Tally`], kept from one point to the next.
#[derive(Default)]
pub struct TallyBuffers {
    votes: VoteBuffers,
    boundary: Boundary,
}

/// The vote of the nearest K rows. K only grows, so that one tally serves every K.
pub struct Tally<'a> {
    votes: Votes<'a>,
    lead: Lead,
    boundary: &'a mut Boundary,
}

/// The classes that share the largest total.
#[derive(Clone, Copy)]
struct Lead {
    classes: u32,
    by_nearest: Priority,
    by_label: Priority,
}

/// A class in the low bits and its rank under a tie rule in the high ones, so that the least wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority(u64);

impl Priority {
    fn new(rank: u64, class: Class) -> Self {
        Self(rank << Class::BITS | u64::from(class))
    }

    fn class(self) -> Class {
        self.0 as Class
    }
}

impl<'a> Tally<'a> {
    #[inline]
    pub fn new(
        model: &'a Model<'a>,
        query: &'a Query<'a>,
        ranking: &'a Ranking,
        buffers: &'a mut TallyBuffers,
    ) -> Self {
        buffers.boundary.forget();

        // The nearest row's class starts in the lead, so that the first vote is no special case.
        let first = Priority::new(0, model.class_of(ranking.neighbours[0].row));
        Self {
            votes: Votes::new(model, query, ranking, &mut buffers.votes),
            lead: Lead {
                classes: 0,
                by_nearest: first,
                by_label: first,
            },
            boundary: &mut buffers.boundary,
        }
    }

    /// Lets the neighbours for this K vote, as far as they have not yet.
    #[inline(always)]
    pub fn advance(&mut self, k: usize) {
        let ties = self.votes.model.method.distance_ties;
        let ranking = self.votes.ranking;
        let listed = ranking.taken(k, ties);
        while self.votes.k < listed {
            if let Some(class) = self.votes.cast_next() {
                self.update_lead(class);
            }
        }
        if ranking.taken_unlisted(k, ties).is_some() {
            self.add_unlisted(k);
        }
    }

    /// Adds all of a class's rows in one step, since there can be thousands.
    fn add_unlisted(&mut self, k: usize) {
        if !self.votes.awaits_unlisted() {
            return;
        }
        for count in self.votes.model.unlisted_voters(self.votes.ranking, k) {
            self.votes.cast_unlisted(count);
            self.update_lead(count.class);
        }
    }

    /// Follows a vote for `class`. Who leads is unpredictable, so this chooses without branching.
    #[inline(always)]
    fn update_lead(&mut self, class: Class) {
        let nearest_rank = self.votes.nearest_ranks[class as usize];
        let label_rank = self.votes.model.samples.label_order[class as usize];

        let lead = self.lead;
        let leader = lead.by_nearest.class();
        let standing = self.votes.compare(class.into(), leader.into());
        let leads_alone = standing.is_gt() | (class == leader);
        let draws = standing.is_eq();

        let winner = |old: Priority, candidate: Priority| {
            let shared = select_unpredictable(draws, old.min(candidate), old);
            select_unpredictable(leads_alone, candidate, shared)
        };
        self.lead = Lead {
            classes: select_unpredictable(leads_alone, 1, lead.classes + u32::from(draws)),
            by_nearest: winner(lead.by_nearest, Priority::new(nearest_rank.into(), class)),
            by_label: winner(lead.by_label, Priority::new(label_rank as u64, class)),
        };
    }

    #[inline]
    pub fn winner(&self) -> Class {
        self.winner_by(self.votes.model.method.vote_ties)
    }

    #[inline]
    pub fn winner_by(&self, rule: VoteTies) -> Class {
        match rule {
            VoteTies::Nearest => self.lead.by_nearest.class(),
            VoteTies::LowestLabel => self.lead.by_label.class(),
        }
    }

    /// The classes that share the largest total, nearest first.
    pub fn leaders(&self) -> impl Iterator<Item = Class> {
        let winner = self.winner();
        self.votes
            .classes_with_voters()
            .filter(move |&class| self.votes.compare(class.into(), winner.into()).is_eq())
    }

    /// The winner's lead over the runner-up, as a share of the winner's total.
    pub fn margin(&self) -> f64 {
        let winner = self.winner() as usize;
        let totals = &self.votes.totals;
        let rivals = (0..totals.len()).filter(|&class| class != winner);
        let runner_up = rivals.map(|class| totals[class]).fold(0.0, f64::max);
        1.0 - runner_up / totals[winner]
    }

    /// Whether breaking the ties another way could change the prediction.
    #[inline(always)]
    pub fn rests_on_a_tie(&mut self) -> bool {
        let is_drawn = self.lead.classes > 1;
        if self.votes.split_a_tie() {
            is_drawn || self.challengers().next().is_some()
        } else {
            is_drawn
        }
    }

    /// Whether classes share the lead, though there is no doubt about which rows vote.
    #[inline(always)]
    pub fn is_only_a_tied_vote(&self) -> bool {
        (self.lead.classes > 1) & !self.votes.split_a_tie()
    }

    /// The classes that could win if the ties were broken another way, in class order.
    pub fn other_outcomes(&mut self) -> Vec<Class> {
        let winner = self.winner();
        let mut others: Vec<Class> = if self.votes.split_a_tie() {
            self.challengers().collect()
        } else {
            self.leaders().filter(|&class| class != winner).collect()
        };
        others.sort_unstable();
        others
    }

    fn challengers(&mut self) -> impl Iterator<Item = Class> {
        let winner = self.winner();
        self.boundary.challengers(&self.votes, winner)
    }
}
