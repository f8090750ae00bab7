//! Which sets of answers the data allow, and what share of the students gets each.
//!
//! A point's *clearance* is how much farther the next row is than the K-th, as a share of the next
//! one's distance.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::screen::{Answers, Screen, Verdict, changes_with_k};
use crate::knn::Random;

/// Points drawn to learn which sets of answers the data allow.
pub const SURVEYED_POINTS: usize = 3_000;
/// A set of answers that fewer surveyed points give is too rare to find for every student.
const RAREST: usize = 12;
/// With many classes or K values every set is rare. Then this many points will do.
const RAREST_AT_NEED: usize = 3;
/// The first of these clearances that enough points have is asked of all; 0 asks only that no tie
/// can change the class.
const CLEARANCES: [f64; 3] = [0.01, 0.001, 0.0];
/// If only one set of answers changes with K, it gets under half, so that guessing it does not pay.
const LONE_SHARE: f64 = 0.45;
/// Among up to this many sets all get the same share; among more, a common one gets a little more.
const EQUAL_SETS: usize = 4;

pub struct Survey {
    /// The least clearance of a point that is dealt.
    pub clearance: f64,
    pub quotas: Vec<Quota>,
    /// The chance that two students get the same point.
    pub chance_of_sharing: f64,
}

/// The share of students that one set of answers goes to.
pub struct Quota {
    pub answers: Answers,
    share: f64,
}

/// The surveyed points that give one set of answers.
struct Group<'a> {
    answers: &'a Answers,
    points: Vec<&'a [f64]>,
}

impl Survey {
    /// With the widest clearance that leaves several sets of answers or, failing that, one.
    pub fn take(grid: &Grid, screen: &Screen) -> Option<Self> {
        let mut random = Random::new(0);
        let points: Vec<Vec<f64>> = (0..SURVEYED_POINTS)
            .map(|_| grid.draw(&mut random))
            .collect();
        let verdicts = screen.verdicts(&Vec::from_iter(points.iter().map(Vec::as_slice)));

        CLEARANCES
            .into_iter()
            .filter_map(|clearance| Self::with_clearance(clearance, &points, &verdicts))
            .min_by_key(|survey| survey.quotas.len() == 1)
    }

    fn with_clearance(
        clearance: f64,
        points: &[Vec<f64>],
        verdicts: &[Option<Verdict>],
    ) -> Option<Self> {
        let mut groups = group_by_answers(clearance, points, verdicts);
        drop_rare(&mut groups);

        let mut quotas = Vec::new();
        let mut chance_of_sharing = 0.0;
        for group in &groups {
            let share = group.share_among(&groups);
            chance_of_sharing += share * share * group.share_of_equal_pairs();
            if share > 0.0 {
                let answers = group.answers.clone();
                quotas.push(Quota { answers, share });
            }
        }

        (!quotas.is_empty()).then_some(Self {
            clearance,
            quotas,
            chance_of_sharing,
        })
    }

    /// One set of answers, each with the chance of its share.
    pub fn draw_answers(&self, random: &mut Random) -> &Answers {
        let mut remainder = random.fraction();
        for quota in &self.quotas {
            remainder -= quota.share;
            if remainder < 0.0 {
                return &quota.answers;
            }
        }
        // Rounding can leave the shares just short of 1.
        &self.quotas[0].answers
    }
}

/// The points with this clearance, in the order of their answers.
fn group_by_answers<'a>(
    clearance: f64,
    points: &'a [Vec<f64>],
    verdicts: &'a [Option<Verdict>],
) -> Vec<Group<'a>> {
    let mut by_answers: BTreeMap<&Answers, Vec<&[f64]>> = BTreeMap::new();
    for (point, verdict) in points.iter().zip(verdicts) {
        if let Some(verdict) = verdict
            && verdict.clearance >= clearance
        {
            by_answers.entry(&verdict.answers).or_default().push(point);
        }
    }
    by_answers
        .into_iter()
        .map(|(answers, points)| Group { answers, points })
        .collect()
}

fn drop_rare(groups: &mut Vec<Group>) {
    let common = groups.iter().filter(|group| group.points.len() >= RAREST);
    let fewest = if common.count() > 1 {
        RAREST
    } else {
        RAREST_AT_NEED
    };
    groups.retain(|group| group.points.len() >= fewest);
}

impl Group<'_> {
    fn changes_with_k(&self) -> bool {
        changes_with_k(self.answers)
    }

    /// Sets that change with K take all that they can without one going to half of the students.
    fn share_among(&self, all: &[Group]) -> f64 {
        let for_changing = match all.iter().filter(|group| group.changes_with_k()).count() {
            0 => 0.0,
            1 if all.len() > 1 => LONE_SHARE,
            _ => 1.0,
        };
        let changes = self.changes_with_k();
        let for_peers = if changes {
            for_changing
        } else {
            1.0 - for_changing
        };

        let peers: Vec<&Group> = all
            .iter()
            .filter(|group| group.changes_with_k() == changes)
            .collect();
        let total: f64 = peers.iter().map(|peer| peer.weight(peers.len())).sum();
        for_peers * self.weight(peers.len()) / total
    }

    fn weight(&self, peers: usize) -> f64 {
        if peers <= EQUAL_SETS {
            1.0
        } else {
            self.points.len().min(2 * RAREST) as f64
        }
    }

    fn share_of_equal_pairs(&self) -> f64 {
        let mut points = self.points.clone();
        points.sort_by(|a, b| a.partial_cmp(b).expect("values are finite"));

        let equal = points.chunk_by(|a, b| a == b);
        equal.map(|equal| pairs(equal.len())).sum::<f64>() / pairs(points.len())
    }
}

fn pairs(count: usize) -> f64 {
    (count * (count - 1)) as f64
}
