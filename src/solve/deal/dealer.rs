//! Drawing points for each student until one has the answers that they are to get.

use rayon::prelude::*;

use super::grid::Grid;
use super::screen::{Answers, Screen, Verdict};
use super::survey::{SURVEYED_POINTS, Survey};
use crate::knn::Random;

/// The grid is refined until two students share a point less often than once in this many pairs.
const DISTINCT_PAIRS: f64 = 5_000.0;
/// Each refinement takes another survey, so their number is bounded.
const MOST_REFINEMENTS: usize = 8;
/// Where the data have only a few points to give, a student may get one twice after this many draws.
const DRAWS_BEFORE_REPEATING: usize = 4 * SURVEYED_POINTS;

// Screening many points at once is several times quicker. No dealt point depends on these two.
const POINTS_PER_ROUND: usize = 4096;
/// A student draws one more point ahead for this many rejected ones, so that few are wasted.
const REJECTED_PER_EXTRA_POINT: usize = 4;

pub struct Dealer<'a> {
    screen: &'a Screen<'a>,
    grid: Grid<'a>,
    pub survey: Survey,
}

/// One student's points so far, and their search for the next.
struct Hand<'a> {
    points: Vec<Vec<f64>>,
    random: Random,
    wanted: &'a Answers,
    rejected: usize,
}

/// A point that a student would draw, and their stream just after it.
struct Candidate {
    point: Vec<f64>,
    random: Random,
}

impl<'a> Dealer<'a> {
    /// On the coarsest grid on which students seldom share a point. `None` if every point that
    /// can be drawn rests on a tie.
    pub fn new(screen: &'a Screen<'a>) -> Option<Self> {
        let mut grid = Grid::coarsest(screen.model.samples);
        let mut survey = Survey::take(&grid, screen)?;

        let finer_helps = screen.model.method.is_continuous();
        for _ in 0..MOST_REFINEMENTS {
            let is_fine_enough = survey.chance_of_sharing * DISTINCT_PAIRS < 1.0;
            if is_fine_enough || !finer_helps || !grid.refine() {
                break;
            }
            survey = Survey::take(&grid, screen)?;
        }
        Some(Self {
            screen,
            grid,
            survey,
        })
    }

    /// `count` points from each student's random stream.
    pub fn deal(&self, streams: Vec<Random>, count: usize) -> Vec<Vec<Vec<f64>>> {
        let mut hands: Vec<Hand> = streams.into_iter().map(|it| self.empty_hand(it)).collect();
        loop {
            let unfinished = hands.iter_mut().filter(|hand| hand.points.len() < count);
            let mut unfinished: Vec<&mut Hand> = unfinished.take(POINTS_PER_ROUND).collect();
            if unfinished.is_empty() {
                return hands.into_iter().map(|hand| hand.points).collect();
            }
            self.play_round(&mut unfinished);
        }
    }

    fn empty_hand(&self, mut random: Random) -> Hand<'_> {
        Hand {
            points: Vec::new(),
            wanted: self.survey.draw_answers(&mut random),
            random,
            rejected: 0,
        }
    }

    /// Screens the next few points of every student together.
    fn play_round<'s>(&'s self, hands: &mut [&mut Hand<'s>]) {
        let most_each = POINTS_PER_ROUND / hands.len();
        let upcoming: Vec<Vec<Candidate>> = (hands.par_iter())
            .map(|hand| self.candidates(hand, most_each))
            .collect();

        let all: Vec<&[f64]> = upcoming.iter().flatten().map(|it| &it.point[..]).collect();
        let verdicts = self.screen.verdicts(&all);

        let mut rest = &verdicts[..];
        for (hand, candidates) in hands.iter_mut().zip(upcoming) {
            let own = rest.split_off(..candidates.len());
            self.take_first_fit(hand, candidates, own.expect("each point has a verdict"));
        }
    }

    fn candidates(&self, hand: &Hand, most: usize) -> Vec<Candidate> {
        let count = most.min(1 + hand.rejected / REJECTED_PER_EXTRA_POINT);
        let mut random = hand.random.clone();
        let draw = |_| Candidate {
            point: self.grid.draw(&mut random),
            random: random.clone(),
        };
        (0..count).map(draw).collect()
    }

    fn take_first_fit<'s>(
        &'s self,
        hand: &mut Hand<'s>,
        candidates: Vec<Candidate>,
        verdicts: &[Option<Verdict>],
    ) {
        for (Candidate { point, random }, verdict) in candidates.into_iter().zip(verdicts) {
            hand.random = random;

            let is_allowed =
                hand.rejected > DRAWS_BEFORE_REPEATING || !hand.points.contains(&point);
            if is_allowed
                && let Some(verdict) = verdict
                && verdict.clearance >= self.survey.clearance
                && verdict.answers == *hand.wanted
            {
                hand.points.push(point);
                hand.wanted = self.survey.draw_answers(&mut hand.random);
                hand.rejected = 0;
                return;
            }
            hand.rejected += 1;
        }
    }
}
