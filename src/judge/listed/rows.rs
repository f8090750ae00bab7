//! The lists of rows that a question accepts.

use crate::solve::Accepted;

/// At most this many choices among tied rows are listed, beginning with the key's.
const MOST_ROW_SETS: usize = 200;
/// Up to this many rows are listed in every order.
const MOST_PERMUTED: usize = 3;

/// Each list of rows that is accepted, nearest first.
pub fn row_sets(accepted: &Accepted) -> Vec<Vec<usize>> {
    let Accepted::Rows {
        nearer,
        tied_in,
        tied_out,
    } = accepted
    else {
        return Vec::new();
    };
    let tied = [&tied_in[..], tied_out].concat();

    let first = Vec::from_iter(0..tied_in.len());
    let choices = std::iter::successors(Some(first), |last| next_choice(last, tied.len()));
    let rows = |chosen: Vec<usize>| {
        let chosen = chosen.into_iter().map(|at| tied[at]);
        nearer.iter().copied().chain(chosen).collect()
    };
    choices.take(MOST_ROW_SETS).map(rows).collect()
}

/// The next way to choose as many of `count` positions, in dictionary order.
fn next_choice(last: &[usize], count: usize) -> Option<Vec<usize>> {
    let can_move = |&at: &usize| last[at] + last.len() - at < count;
    let at = (0..last.len()).rfind(can_move)?;
    let moved = (last[at] + 1..).take(last.len() - at);
    Some(last[..at].iter().copied().chain(moved).collect())
}

/// The rows as they are, in the order of the table and, if they are few, in every other order.
pub fn orders(rows: Vec<usize>) -> Vec<Vec<usize>> {
    let mut sorted = rows.clone();
    sorted.sort_unstable();

    let mut others = vec![sorted.clone()];
    if rows.len() <= MOST_PERMUTED {
        // The rotations of three rows and their reversals are all six orders.
        for _ in 0..rows.len() {
            sorted.rotate_left(1);
            others.extend([sorted.clone(), sorted.iter().rev().copied().collect()]);
        }
    }
    others.sort();
    others.dedup();
    others.retain(|other| *other != rows);
    [vec![rows], others].concat()
}
