//! A working's vote for each K, with all that its ties need explained.

use std::ops::Deref;

use super::Ranked;
use super::detail::Detail;
use super::neighbourhood::Neighbourhood;
use crate::knn::{
    Class, ClassCount, ClassTotal, Exact, ExactTally, Model, Query, Ranking, Swap, Tally,
    TallyBuffers, TiedRows, to_f64,
};

/// Dereferences to its [`Neighbourhood`].
pub struct Vote {
    pub neighbourhood: Neighbourhood,
    /// The voters that the working does not list, by class.
    pub unlisted: Vec<ClassCount>,
    /// Each class that has a voter, nearest first, with its total.
    pub tally: Vec<ClassTotal>,
    pub winner: Class,
    /// The classes that share the largest total, nearest first.
    pub leaders: Vec<Class>,
    /// The classes that could win if the ties were broken another way.
    pub others: Vec<Class>,
    pub swap: Option<Swap>,
}

impl Deref for Vote {
    type Target = Neighbourhood;

    fn deref(&self) -> &Neighbourhood {
        &self.neighbourhood
    }
}

impl Vote {
    /// The winner first, and then by falling total.
    pub fn standings(&self) -> Vec<&ClassTotal> {
        // Totals that are equal on paper may differ in their last digit, so `leaders` says who leads.
        let precedence = |class: Class| (class != self.winner, !self.leaders.contains(&class));

        let mut standings: Vec<&ClassTotal> = self.tally.iter().collect();
        standings.sort_by(|a, b| {
            let by_total = || to_f64(&b.total).total_cmp(&to_f64(&a.total));
            precedence(a.class)
                .cmp(&precedence(b.class))
                .then_with(by_total)
        });
        standings
    }
}

/// The votes in the order of `ks`. `rows` are the ranking's, measured.
pub(super) fn for_each_k(
    model: &Model,
    query: &Query,
    ranking: &Ranking,
    rows: &[Ranked],
    ks: &[usize],
    detail: Detail,
) -> Vec<Vote> {
    let mut ascending = ks.to_vec();
    ascending.sort_unstable();

    let precision = query.precision();
    let ties = model.method.distance_ties;
    let mut buffers = TallyBuffers::default();
    let mut tally = Tally::new(model, query, ranking, &mut buffers);
    let mut totals = ExactTally::default();
    let mut votes: Vec<Vote> = Vec::new();

    for k in ascending {
        tally.advance(k);
        let counted = votes.last().map_or(0, |vote| vote.listed);
        let voters = ranking.taken(k, ties);
        for voter in &rows[counted..voters] {
            totals.add(voter.class, &voter.weight);
        }

        let unlisted = model.unlisted_voters(ranking, k);
        if voters > counted {
            for count in &unlisted {
                totals.add(
                    count.class,
                    &(&rows[k - 1].weight * Exact::from(count.rows)),
                );
            }
        }

        let tied = TiedRows::at(k, ranking, ties);
        let others = tally.other_outcomes();
        let mut to_illustrate = others.iter().filter(|_| detail.is_shown());
        let swap = to_illustrate.find_map(|&class| {
            let weight = &rows[k - 1].weight;
            let voters: Vec<usize> = rows[..k].iter().map(|voter| voter.row).collect();
            Swap::in_favour_of(
                class,
                model,
                &voters,
                totals.clone(),
                tied.clone(),
                weight,
                precision,
            )
        });

        votes.push(Vote {
            neighbourhood: Neighbourhood::new(query, ranking, k, ties),
            unlisted,
            tally: totals.totals().to_vec(),
            winner: tally.winner(),
            leaders: tally.leaders().collect(),
            others,
            swap,
        });
    }

    votes.sort_by_cached_key(|vote| ks.iter().position(|&k| k == vote.k));
    votes
}
