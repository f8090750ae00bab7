//! Counting votes. The rules for tied votes live here and nowhere else.

use std::cmp::Ordering;
use std::hint::select_unpredictable as choose;

use super::exact::Exact;
use super::method::VoteTies;
use super::ranking::{Neighbour, Ranking};
use super::ruler::Query;
use super::samples::Class;

/// The vote of the nearest K rows. K only grows, so that one ballot serves a whole sweep.
#[derive(Default)]
pub struct Ballot {
    k: usize,
    totals: Vec<f64>,
    /// For each class, the place from 1 of its nearest voter, or `NO_VOTER`.
    nearest: Vec<u32>,
    lead: Lead,
    /// The weight of the K-th row.
    last_weight: f64,
    /// The relative error of a weight: 0 where every weight is whole.
    error: f64,
    /// The rows at the K-th row's distance, by class, with that distance's level.
    census: Vec<Contender>,
    census_level: Option<u32>,
}

/// The sum of the weights of one class's voters.
#[derive(Clone)]
pub struct ClassTotal {
    pub class: Class,
    pub total: Exact,
}

const NO_VOTER: u32 = u32::MAX;

/// The classes with the largest total. Under each rule, the least of them by that rule's order
/// wins, so it is kept with its place in that order above it.
#[derive(Clone, Copy, Default)]
struct Lead {
    classes: u32,
    by_nearest: u64,
    by_label: u64,
}

/// A class's rows at the distance of the K-th.
#[derive(Clone, Copy)]
struct Contender {
    class: Class,
    rows: i64,
    voting: i64,
}

/// A class's total if it had this many more voters at the distance of the K-th.
type Share = (Class, i64);

/// A ballot with the ranking that it counts.
pub struct Count<'a> {
    ballot: &'a mut Ballot,
    ranking: &'a Ranking,
    ruler: &'a Query<'a>,
    power: u8,
    on_a_row: bool,
}

impl Ballot {
    /// Starts afresh, keeping the memory.
    pub fn open<'a>(&'a mut self, ruler: &'a Query<'a>, ranking: &'a Ranking) -> Count<'a> {
        self.totals.clear();
        self.totals
            .resize(ruler.classifier.samples.class_count(), 0.0);
        self.nearest.clear();
        self.nearest.resize(self.totals.len(), NO_VOTER);
        // The first vote then meets its own class in the lead.
        self.lead = Lead {
            by_nearest: ranking.neighbours[0].class.into(),
            ..Lead::default()
        };
        (self.k, self.census_level) = (0, None);
        let (power, nearest) = (
            ruler.classifier.method.weights.power(),
            ranking.neighbours[0].length,
        );
        let on_a_row = nearest == 0.0;
        let rounding = (ranking.neighbours.len() + 8) as f64 * f64::EPSILON;
        self.error = if power == 0 || on_a_row {
            0.0
        } else {
            8.0 * ruler.error(nearest) / nearest + rounding
        };
        Count {
            ballot: self,
            ranking,
            ruler,
            power,
            on_a_row,
        }
    }
}

/// The classes that have a voter, nearest first.
fn standing(nearest: &[u32], voters: &[Neighbour]) -> impl Iterator<Item = Class> {
    (1..)
        .zip(voters)
        .filter(|(place, voter)| nearest[voter.class as usize] == *place)
        .map(|(_, voter)| voter.class)
}

impl Count<'_> {
    /// Lets rows vote until `k` have.
    #[inline(always)]
    pub fn advance(&mut self, k: usize) {
        while self.ballot.k < k {
            let voter = self.ranking.neighbours[self.ballot.k];
            self.ballot.k += 1;
            self.cast(voter);
        }
    }

    /// Who leads is as good as random, so this chooses without branching.
    #[inline(always)]
    fn cast(&mut self, Neighbour { class, length, .. }: Neighbour) {
        let weight = match self.power {
            0 => 1.0,
            _ if self.on_a_row => f64::from(length == 0.0),
            1 => 1.0 / self.ruler.distance(length),
            _ => 1.0 / (self.ruler.distance(length) * self.ruler.distance(length)),
        };
        self.ballot.last_weight = weight;
        if weight == 0.0 {
            return;
        }
        let (at, lead) = (class as usize, self.ballot.lead);
        self.ballot.totals[at] += weight;
        self.ballot.nearest[at] = self.ballot.nearest[at].min(self.ballot.k as u32);
        let placed = |place: u64| place << Class::BITS | u64::from(class);
        let by_nearest = placed(self.ballot.nearest[at].into());
        let by_label = placed(self.ruler.classifier.samples.label_order[at] as u64);

        let leader = lead.by_nearest as Class;
        let standing = self.compare((class, 0), (leader, 0));
        let (alone, level) = (standing.is_gt() | (class == leader), standing.is_eq());
        let next = |old: u64, own: u64| choose(alone, own, choose(level, old.min(own), old));
        self.ballot.lead = Lead {
            classes: choose(alone, 1, lead.classes + u32::from(level)),
            by_nearest: next(lead.by_nearest, by_nearest),
            by_label: next(lead.by_label, by_label),
        };
    }

    #[inline(always)]
    fn compare(&self, a: Share, b: Share) -> Ordering {
        let Ballot {
            totals,
            last_weight,
            error,
            ..
        } = &*self.ballot;
        let (of_a, of_b, moved) = (
            totals[a.0 as usize],
            totals[b.0 as usize],
            (a.1 - b.1) as f64 * last_weight,
        );
        let lead = of_a - of_b + moved;
        if *error == 0.0 || (lead.abs() > error * (of_a + of_b + moved.abs())) | (a == b) {
            return (lead > 0.0).cmp(&(lead < 0.0));
        }
        self.compare_on_paper(a, b)
    }

    #[cold]
    fn compare_on_paper(&self, a: Share, b: Share) -> Ordering {
        let voters = &self.ranking.neighbours[..self.ballot.k];
        let mut sides = [Exact::ZERO, Exact::ZERO];
        for level in voters.chunk_by(|x, y| x.level == y.level) {
            // Equally distant voters of the two classes cancel, and usually all do.
            let count = |class| level.iter().filter(|voter| voter.class == class).count() as i64;
            let moved = if level[0].level == voters[voters.len() - 1].level {
                a.1 - b.1
            } else {
                0
            };
            let lead = count(a.0) - count(b.0) + moved;
            if lead != 0 {
                let paper = self.ruler.exact();
                let distance = paper
                    .measure(self.ruler.classifier.samples.row(level[0].row as usize))
                    .distance;
                sides[usize::from(lead < 0)] +=
                    paper.weight(&distance, false) * Exact::from(lead.abs());
            }
        }
        if sides[0] == sides[1] {
            Ordering::Equal
        } else {
            self.ruler.exact().precision.compare(&sides[0], &sides[1])
        }
    }

    /// The classes that share the largest total, nearest first.
    pub fn leaders(&self) -> impl Iterator<Item = Class> {
        let winner = self.winner();
        let standing = standing(
            &self.ballot.nearest,
            &self.ranking.neighbours[..self.ballot.k],
        );
        standing.filter(move |&class| self.compare((class, 0), (winner, 0)).is_eq())
    }

    #[inline]
    pub fn winner(&self) -> Class {
        self.winner_by(self.ruler.classifier.method.vote_ties)
    }

    #[inline]
    pub fn winner_by(&self, rule: VoteTies) -> Class {
        match rule {
            VoteTies::Nearest => self.ballot.lead.by_nearest as Class,
            VoteTies::LowestLabel => self.ballot.lead.by_label as Class,
        }
    }

    /// The winner's lead over the runner-up, as a share of the winner's total.
    pub fn margin(&self) -> f64 {
        let (winner, totals) = (self.winner(), &self.ballot.totals);
        let others = (0..totals.len()).filter(|&class| class != winner as usize);
        1.0 - others.map(|class| totals[class]).fold(0.0, f64::max) / totals[winner as usize]
    }

    /// Whether a row that was left out is exactly as far as the K-th, and would have had a say.
    #[inline]
    fn splits_a_tie(&self) -> bool {
        let (k, neighbours) = (self.ballot.k, &self.ranking.neighbours);
        let tied = neighbours
            .get(k)
            .map_or(!self.ranking.unlisted.is_empty(), |next| {
                next.level == neighbours[k - 1].level
            });
        tied && self.ballot.last_weight > 0.0
    }

    /// Whether breaking the ties another way could change the prediction.
    #[inline(always)]
    pub fn rests_on_a_tie(&mut self) -> bool {
        let is_level = self.ballot.lead.classes > 1;
        if self.splits_a_tie() {
            is_level || self.challengers().next().is_some()
        } else {
            is_level
        }
    }

    /// The classes that could win if the ties were broken another way, in class order.
    pub fn other_outcomes(&mut self) -> Vec<Class> {
        let winner = self.winner();
        let mut others: Vec<Class> = if self.splits_a_tie() {
            self.challengers().collect()
        } else {
            self.leaders().filter(|&class| class != winner).collect()
        };
        others.sort_unstable();
        others
    }

    /// The losing classes that would lead under some choice among the tied rows.
    fn challengers(&mut self) -> impl Iterator<Item = Class> {
        self.take_census();
        let (this, winner) = (&*self, self.winner());
        let census = &this.ballot.census;
        let seats: i64 = census.iter().map(|contender| contender.voting).sum();
        // A class does best by taking every seat that it can. It then leads if the other seats
        // can be shared out without lifting any rival above it.
        let could_lead = move |hopeful: &&Contender| {
            let taken = hopeful.rows.min(seats);
            let best = (hopeful.class, taken - hopeful.voting);
            let holds = |rival: &Contender, seats: i64| {
                this.compare(best, (rival.class, seats - rival.voting))
                    .is_ge()
            };
            let rivals = || census.iter().filter(|rival| rival.class != hopeful.class);
            let room = |rival: &Contender| {
                (1..=rival.rows.min(seats - taken))
                    .take_while(|&seats| holds(rival, seats))
                    .count() as i64
            };
            rivals().all(|rival| holds(rival, 0))
                && rivals().map(room).sum::<i64>() >= seats - taken
        };
        census
            .iter()
            .filter(move |contender| contender.class != winner)
            .filter(could_lead)
            .map(|contender| contender.class)
    }

    fn take_census(&mut self) {
        let Ballot {
            k,
            census,
            census_level,
            nearest,
            ..
        } = &mut *self.ballot;
        let (tied, neighbours) = (self.ranking.tied_with(*k - 1), &self.ranking.neighbours);
        fn entry(census: &mut Vec<Contender>, class: Class) -> &mut Contender {
            let at = census
                .iter()
                .position(|contender| contender.class == class)
                .unwrap_or(census.len());
            if at == census.len() {
                census.push(Contender {
                    class,
                    rows: 0,
                    voting: 0,
                });
            }
            &mut census[at]
        }
        if census_level.replace(neighbours[*k - 1].level) != Some(neighbours[*k - 1].level) {
            census.clear();
            census.extend(standing(nearest, &neighbours[..*k]).map(|class| Contender {
                class,
                rows: 0,
                voting: 0,
            }));
            neighbours[tied.clone()]
                .iter()
                .for_each(|row| entry(census, row.class).rows += 1);
            for (class, &rows) in self
                .ranking
                .unlisted_with(*k - 1)
                .iter()
                .enumerate()
                .filter(|(_, rows)| **rows > 0)
            {
                entry(census, class as Class).rows += i64::from(rows);
            }
        }
        let counted: i64 = census.iter().map(|contender| contender.voting).sum();
        neighbours[tied.start + counted as usize..*k]
            .iter()
            .for_each(|row| entry(census, row.class).voting += 1);
    }
}
