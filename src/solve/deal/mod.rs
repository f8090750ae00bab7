//! Drawing each student's personal points.
//!
//! Sheets are marked weeks after they are dealt, perhaps by a later release. So every constant,
//! every hashed string and every use of the random stream in this module is fixed for good, and
//! `tests/cli/class.rs` pins the result. The roster plays no part in the survey, which is why the
//! grid is always fine enough for many students.
//!
//! The *survey* classifies random points to learn which sets of answers the data allow. A point's
//! *clearance* is how much farther the next row is than the K-th, as a share of the next one's distance.

mod dealer;
mod grid;
mod screen;
mod survey;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use self::dealer::Dealer;
use self::screen::{Screen, changes_with_k};
use crate::experiment::Students;
use crate::knn::{Method, Model, Random};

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

    let streams = students.roster.iter();
    let streams = streams.map(|student| stream_for(&json!([students.seed, settings, student.id])));

    let quotas = &dealer.survey.quotas;
    let some_ignore_k = quotas.iter().any(|quota| !changes_with_k(&quota.answers));
    Some(Dealt {
        points: dealer.deal(streams.collect(), count),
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
