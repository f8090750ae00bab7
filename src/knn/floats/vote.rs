//! Whether the winner on paper wins under every order and weight that a program could arrive at.

use super::order::{Bounds, Order, Run};
use super::weights::Weights;
use super::{Arithmetic, Doubt, Doubtful};
use crate::knn::method::VoteTies;
use crate::knn::predict::{Classifier, Tally, TallyBuffers};
use crate::knn::samples::Class;
use crate::knn::search::DistanceTies;

/// Adding up weights moves a total by less than this share.
const SUM_ERROR: f64 = 1e-12;

/// One for each of `ks`, which ascend.
pub fn doubts(
    classifier: &Classifier,
    order: &Order,
    ks: &[usize],
    buffers: &mut TallyBuffers,
) -> Vec<Doubtful> {
    let largest_k = ks[ks.len() - 1];
    let is_in_order = (order.unsure.first()).is_none_or(|run| run.positions.start >= largest_k);
    if is_in_order && !classifier.method.weights.depend_on_distance() {
        return vec![Doubtful::default(); ks.len()];
    }

    let vote = Vote::new(classifier, order);
    let mut tally = Tally::new(classifier, order.query, order.ranking, buffers);
    let doubt = |&k: &usize| {
        tally.advance(k);
        Doubtful::one(vote.doubt(k, tally.winner()))
    };
    ks.iter().map(doubt).collect()
}

struct Vote<'a> {
    classifier: &'a Classifier<'a>,
    order: &'a Order<'a>,
    /// For each position.
    classes: Vec<Class>,
    weights: Weights,
}

impl<'a> Vote<'a> {
    fn new(classifier: &'a Classifier, order: &'a Order) -> Self {
        let rows = order.ranking.neighbours.iter();
        Self {
            classifier,
            order,
            classes: rows.map(|near| classifier.class_of(near.row)).collect(),
            weights: Weights::new(classifier.method, order),
        }
    }

    fn doubt(&self, k: usize, winner: Class) -> Option<Doubt> {
        let run = self.order.run_across(k);
        let end = run.map_or(self.taken(k), |run| run.positions.end);
        let mut rivals = match end == self.classes.len() {
            true => (0..self.classifier.samples.class_count() as Class).collect(),
            false => self.classes[..end].to_vec(),
        };
        rivals.sort_unstable();
        rivals.dedup();

        let could_win = |&rival: &Class| rival != winner && !self.beats(k, winner, rival);
        let doubt = run.map_or(Doubt::Rounding, |run| run.doubt);
        rivals.iter().any(could_win).then_some(doubt)
    }

    /// Sets the least that the winner can get against the most that the rival can.
    fn beats(&self, k: usize, winner: Class, rival: Class) -> bool {
        let least = self.total(k, winner).low;
        let most = self.total(k, rival).high;

        if self.weights.are_whole {
            return least > most || least == most && self.wins_a_draw(winner, rival);
        }
        least > most * (1.0 + SUM_ERROR)
            || self.have_the_same_weights(k, winner, rival) && self.wins_a_draw(winner, rival)
    }

    fn total(&self, k: usize, class: Class) -> Bounds {
        let run = self.order.run_across(k);
        let sure = run.map_or(self.taken(k), |run| run.positions.start);

        let mut total = Bounds {
            low: 0.0,
            high: 0.0,
        };
        for position in self.positions_of(class, sure) {
            total.low += self.weights.bounds[position].low;
            total.high += self.weights.bounds[position].high;
        }

        let (fewest, most) = match run {
            Some(run) => self.share_of_run(k, run, class),
            None => (self.unlisted(k, class), self.unlisted(k, class)),
        };
        // A weight can be infinite, and must then not be multiplied by 0.
        if most > 0 {
            let last = run.map_or(sure, |run| run.positions.end) - 1;
            total.low += fewest as f64 * self.weights.bounds[last].low;
            total.high += most as f64 * self.weights.bounds[sure.min(last)].high;
        }
        total
    }

    /// The fewest and the most of a run's rows that can vote for a class.
    fn share_of_run(&self, k: usize, run: &Run, class: Class) -> (usize, usize) {
        let places = k - run.positions.start;
        let rows = &self.classes[run.positions.clone()];
        let own = rows.iter().filter(|&&other| other == class).count();

        let (fewest, most) = match run.is_open {
            true => (0, usize::MAX),
            false => (places.saturating_sub(rows.len() - own), own),
        };
        match self.classifier.method.distance_ties {
            DistanceTies::RowOrder => (fewest, most.min(places)),
            DistanceTies::All => (fewest, most),
        }
    }

    /// The listed rows that vote on paper.
    fn taken(&self, k: usize) -> usize {
        (self.order.ranking).taken(k, self.classifier.method.distance_ties)
    }

    fn unlisted(&self, k: usize, class: Class) -> usize {
        let counts = self.classifier.unlisted_voters(self.order.ranking, k);
        let own = counts.iter().find(|count| count.class == class);
        own.map_or(0, |count| count.rows as usize)
    }

    fn positions_of(&self, class: Class, end: usize) -> impl Iterator<Item = usize> {
        (0..end).filter(move |&position| self.classes[position] == class)
    }

    /// Whether the two totals are the same floats, added in the same order.
    fn have_the_same_weights(&self, k: usize, winner: Class, rival: Class) -> bool {
        let rows = &self.order.ranking.neighbours;
        let dense_ranks = |class| {
            self.positions_of(class, self.taken(k))
                .map(|at| rows[at].dense_rank)
        };
        let mut runs = self.order.unsure.iter();

        self.order.noise.arithmetic != Arithmetic::ScikitLearn
            && runs.all(|run| run.positions.start >= k)
            && self.unlisted(k, winner) == self.unlisted(k, rival)
            && dense_ranks(winner).eq(dense_ranks(rival))
    }

    fn wins_a_draw(&self, winner: Class, rival: Class) -> bool {
        let label_order = &self.classifier.samples.label_order;
        match self.classifier.method.vote_ties {
            VoteTies::LowestLabel => label_order[winner as usize] < label_order[rival as usize],
            VoteTies::Nearest => {
                let last = self.classes.len() - 1;
                let first = |class| self.positions_of(class, last).next().unwrap_or(last);
                let run = self.order.run_at(first(rival));
                first(winner) < run.map_or(first(rival), |run| run.positions.start)
            }
        }
    }
}
