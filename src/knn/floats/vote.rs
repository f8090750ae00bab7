//! Whether the winner on paper wins under every order and weight that a program could arrive at.

use super::order::{Bounds, Order, Run};
use super::weights::Weights;
use super::{Arithmetic, Doubt, Doubtful};
use crate::knn::method::VoteTies;
use crate::knn::predict::{ClassCount, Model, Tally, TallyBuffers};
use crate::knn::samples::Class;
use crate::knn::search::DistanceTies;

/// Adding up weights moves a total by less than this share.
const SUM_ERROR: f64 = 1e-12;

/// One for each of `ks`, which ascend.
pub fn doubts(
    model: &Model,
    order: &Order,
    ks: &[usize],
    buffers: &mut TallyBuffers,
) -> Vec<Doubtful> {
    let largest_k = ks[ks.len() - 1];
    let is_in_order = (order.unsure.first()).is_none_or(|run| run.positions.start >= largest_k);
    if is_in_order && !model.method.weights.depend_on_distance() {
        return vec![Doubtful::default(); ks.len()];
    }

    let mut vote = Vote::new(model, order);
    let mut tally = Tally::new(model, order.query, order.ranking, buffers);
    let doubt = |&k: &usize| {
        tally.advance(k);
        vote.advance(k);
        Doubtful::one(vote.doubt(tally.winner()))
    };
    ks.iter().map(doubt).collect()
}

/// The vote at one K after another.
struct Vote<'a> {
    model: &'a Model<'a>,
    order: &'a Order<'a>,
    /// For each position.
    classes: Vec<Class>,
    weights: Weights,
    k: usize,
    /// The rows that may come on either side of the K-th.
    run: Option<&'a Run>,
    /// How many of the first rows vote in any order.
    sure_rows: usize,
    /// What those rows give each class.
    sure_totals: Vec<Bounds>,
    /// The classes of those rows, each once.
    sure_classes: Vec<Class>,
    /// The voters that the ranking does not list.
    unlisted: Vec<ClassCount>,
}

impl<'a> Vote<'a> {
    fn new(model: &'a Model, order: &'a Order) -> Self {
        let rows = order.ranking.neighbours.iter();
        Self {
            model,
            order,
            classes: rows.map(|near| model.class_of(near.row)).collect(),
            weights: Weights::new(model.method, order),
            k: 0,
            run: None,
            sure_rows: 0,
            sure_totals: vec![Bounds::default(); model.samples.class_count()],
            sure_classes: Vec::new(),
            unlisted: Vec::new(),
        }
    }

    fn advance(&mut self, k: usize) {
        self.k = k;
        self.run = self.order.run_across(k);
        if self.unlisted.is_empty() {
            self.unlisted = self.model.unlisted_voters(self.order.ranking, k);
        }

        let sure_rows = self.run.map_or(self.taken(), |run| run.positions.start);
        for position in self.sure_rows..sure_rows {
            let class = self.classes[position];
            let total = &mut self.sure_totals[class as usize];
            total.low += self.weights.bounds[position].low;
            total.high += self.weights.bounds[position].high;
            if !self.sure_classes.contains(&class) {
                self.sure_classes.push(class);
            }
        }
        self.sure_rows = sure_rows;
    }

    fn doubt(&self, winner: Class) -> Option<Doubt> {
        let least = self.total(winner).low;
        let could_win = |rival: Class| rival != winner && !self.beats(winner, least, rival);

        // Past the end of the list, any class may have a row.
        let end = self.run.map_or(self.sure_rows, |run| run.positions.end);
        let has_rival = if end == self.classes.len() {
            (0..self.sure_totals.len() as Class).any(could_win)
        } else {
            let unsure_classes = &self.classes[self.sure_rows..end];
            let mut rivals = self.sure_classes.iter().chain(unsure_classes);
            rivals.any(|&rival| could_win(rival))
        };
        has_rival.then(|| self.run.map_or(Doubt::Rounding, |run| run.doubt))
    }

    /// Sets the `least` that the winner can get against the most that the rival can.
    fn beats(&self, winner: Class, least: f64, rival: Class) -> bool {
        let most = self.total(rival).high;
        if self.weights.are_whole {
            return least > most || least == most && self.wins_a_draw(winner, rival);
        }
        least > most * (1.0 + SUM_ERROR)
            || self.have_the_same_weights(winner, rival) && self.wins_a_draw(winner, rival)
    }

    fn total(&self, class: Class) -> Bounds {
        let mut total = self.sure_totals[class as usize];
        let (fewest, most) = match self.run {
            Some(run) => self.share_of_run(run, class),
            None => (self.unlisted(class), self.unlisted(class)),
        };
        // A weight can be infinite, and must then not be multiplied by 0.
        if most > 0 {
            let last = self.run.map_or(self.sure_rows, |run| run.positions.end) - 1;
            total.low += fewest as f64 * self.weights.bounds[last].low;
            total.high += most as f64 * self.weights.bounds[self.sure_rows.min(last)].high;
        }
        total
    }

    /// The fewest and the most of a run's rows that can vote for a class.
    fn share_of_run(&self, run: &Run, class: Class) -> (usize, usize) {
        let voters_from_run = self.k - run.positions.start;
        let rows = &self.classes[run.positions.clone()];
        let of_class = rows.iter().filter(|&&other| other == class).count();

        let (fewest, most) = match run.is_open {
            true => (0, usize::MAX),
            false => (
                voters_from_run.saturating_sub(rows.len() - of_class),
                of_class,
            ),
        };
        match self.model.method.distance_ties {
            DistanceTies::RowOrder => (fewest, most.min(voters_from_run)),
            DistanceTies::All => (fewest, most),
        }
    }

    /// The listed rows that vote on paper.
    fn taken(&self) -> usize {
        (self.order.ranking).taken(self.k, self.model.method.distance_ties)
    }

    fn unlisted(&self, class: Class) -> usize {
        let of_class = self.unlisted.iter().find(|count| count.class == class);
        of_class.map_or(0, |count| count.rows as usize)
    }

    fn positions_of(&self, class: Class, end: usize) -> impl Iterator<Item = usize> {
        (0..end).filter(move |&position| self.classes[position] == class)
    }

    /// Whether the two totals are the same floats, added in the same order.
    fn have_the_same_weights(&self, winner: Class, rival: Class) -> bool {
        let rows = &self.order.ranking.neighbours;
        let dense_ranks = |class| {
            self.positions_of(class, self.taken())
                .map(|at| rows[at].dense_rank)
        };
        let mut runs = self.order.unsure.iter();

        self.order.noise.arithmetic != Arithmetic::ScikitLearn
            && runs.all(|run| run.positions.start >= self.k)
            && self.unlisted(winner) == self.unlisted(rival)
            && dense_ranks(winner).eq(dense_ranks(rival))
    }

    fn wins_a_draw(&self, winner: Class, rival: Class) -> bool {
        let label_order = &self.model.samples.label_order;
        match self.model.method.vote_ties {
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
