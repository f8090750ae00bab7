//! Drawing each student's personal points.
//!
//! Sheets are marked weeks after they are dealt, perhaps by a later release. So every constant,
//! every hashed string and every use of the random stream in this module is fixed for good, and
//! `tests/cli/class.rs` pins the result. The roster plays no part in the survey, which is why the
//! grid is always fine enough for many students.
//!
//! The *survey* classifies random points to learn which sets of answers the data allow. A point's
//! *clearance* is how much farther the next row is than the K-th, as a share of the next one's distance.

mod grid;
mod screen;
mod survey;

use rayon::prelude::*;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use self::grid::Grid;
use self::screen::{Screen, Screener, changes_with_k};
use self::survey::{SURVEYED_POINTS, Survey};
use crate::experiment::Students;
use crate::knn::{Method, Model, Random};

/// The grid is refined until two students share a point less often than once in this many pairs.
const DISTINCT_PAIRS: f64 = 5_000.0;
/// Each refinement takes another survey, so their number is bounded.
const MOST_REFINEMENTS: usize = 8;
/// Where the data have only a few points to give, a student may get one twice after this many draws.
const DRAWS_BEFORE_REPEATING: usize = 4 * SURVEYED_POINTS;

pub struct Dealt {
    /// For each student, their points.
    pub points: Vec<Vec<Vec<f64>>>,
    /// Whether points where K makes no difference had to be mixed in.
    pub mixed: bool,
    /// Whether the data allow only one set of answers.
    pub guessable: bool,
}

/// Gives each student `count` points. `earlier_alike` counts the earlier tasks with the same
/// settings, so that each gets other points.
pub fn deal(
    model: &Model,
    ks: &[usize],
    earlier_alike: usize,
    count: usize,
    students: &Students,
) -> Option<Dealt> {
    let screen = Screen::new(model, ks);
    let dealer = Dealer::new(&screen)?;
    let settings = hashed_settings(&screen.ks, model.method, earlier_alike);

    let points = students.roster.par_iter().map(|student| {
        let random = stream_for(&json!([students.seed, settings, student.id]));
        dealer.draw_points(count, random)
    });

    let quotas = &dealer.survey.quotas;
    let some_ignore_k = quotas.iter().any(|quota| !changes_with_k(&quota.answers));
    Some(Dealt {
        points: points.collect(),
        mixed: ks.len() > 1 && some_ignore_k,
        guessable: quotas.len() == 1,
    })
}

fn hashed_settings(ks: &[usize], method: Method, earlier_alike: usize) -> Value {
    json!([
        ks,
        method.metric,
        method.p,
        method.scaling,
        method.weights,
        method.vote_ties,
        earlier_alike
    ])
}

/// Keyed by the hash of the JSON text, in 32-bit words from the lowest.
fn stream_for(identity: &Value) -> Random {
    let hash = xxh3_128(identity.to_string().as_bytes());
    Random::with_key([0, 32, 64, 96].map(|shift| (hash >> shift) as u32))
}

struct Dealer<'a> {
    screen: &'a Screen<'a>,
    grid: Grid<'a>,
    survey: Survey,
}

impl<'a> Dealer<'a> {
    /// On the coarsest grid on which students seldom share a point. `None` if every point that
    /// can be drawn rests on a tie.
    fn new(screen: &'a Screen<'a>) -> Option<Self> {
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

    fn draw_points(&self, count: usize, mut random: Random) -> Vec<Vec<f64>> {
        let mut screener = self.screen.screener();
        let mut points = Vec::new();
        for _ in 0..count {
            points.push(self.draw_point(&points, &mut screener, &mut random));
        }
        points
    }

    /// Draws a set of answers, and then points until one has them.
    fn draw_point(
        &self,
        earlier: &[Vec<f64>],
        screener: &mut Screener,
        random: &mut Random,
    ) -> Vec<f64> {
        let wanted = self.survey.draw_answers(random);

        let mut rejected = 0;
        loop {
            let point = self.grid.draw(random);
            let is_allowed = rejected > DRAWS_BEFORE_REPEATING || !earlier.contains(&point);
            if is_allowed
                && let Some(verdict) = screener.verdict(&point)
                && verdict.clearance >= self.survey.clearance
                && verdict.answers == *wanted
            {
                return point;
            }
            rejected += 1;
        }
    }
}
