//! A leave-one-out sweep over three features on kiddo's k-d tree, on all cores.
//!
//! usage: kiddo-peer TABLE.csv
//!
//! Prints what `peer.py` does: wall seconds, CPU seconds, and correct predictions at the largest K.

use std::num::NonZero;
use std::time::Instant;

use cpu_time::ProcessTime;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

const FEATURES: usize = 3;
const CLASSES: usize = 10;
const LARGEST_K: usize = 25;
/// Each row finds itself first.
const DEPTH: NonZero<usize> = NonZero::new(LARGEST_K + 1).unwrap();

type Point = [f64; FEATURES];
/// The correct predictions for each K.
type Scores = [u32; LARGEST_K];

fn main() {
    let wall = Instant::now();
    let cpu = ProcessTime::now();

    let path = std::env::args().nth(1).expect("a table's path");
    let table = std::fs::read_to_string(path).expect("a readable table");
    let (_, body) = table.split_once('\n').expect("a header");
    let (points, classes): (Vec<Point>, Vec<u8>) = body.par_lines().map(parse_row).unzip();

    let tree = ImmutableKdTree::new_from_slice(&points).expect("finite points");
    let each_row = points.par_iter().zip(&classes).map(|(point, &truth)| {
        let query = tree.query(point).nearest_n::<SquaredEuclidean<f64>>(DEPTH);
        let others = query.execute().into_iter().skip(1);
        score(others.map(|other| classes[other.item as usize]), truth)
    });
    let scores = each_row.reduce(Scores::default, add);

    let correct = std::hint::black_box(scores)[LARGEST_K - 1];
    let seconds = [wall.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64());
    println!("{} {} {correct}", seconds[0], seconds[1]);
}

/// The classes are named `c0` to `c9`.
fn parse_row(line: &str) -> (Point, u8) {
    let (numbers, class) = line.rsplit_once(",c").expect("a class");
    let mut point = Point::default();
    for (value, cell) in point.iter_mut().zip(numbers.split(',')) {
        *value = cell.parse().expect("a number");
    }
    (point, class.parse().expect("a class's number"))
}

/// A tied vote stays with the class that reached the total first.
fn score(voters: impl Iterator<Item = u8>, truth: u8) -> Scores {
    let mut scores = Scores::default();
    let mut votes = [0u8; CLASSES];
    let mut leader = 0;
    for (correct, class) in scores.iter_mut().zip(voters.map(usize::from)) {
        votes[class] += 1;
        if votes[class] > votes[leader] {
            leader = class;
        }
        *correct = u32::from(leader == usize::from(truth));
    }
    scores
}

fn add(a: Scores, b: Scores) -> Scores {
    std::array::from_fn(|at| a[at] + b[at])
}
