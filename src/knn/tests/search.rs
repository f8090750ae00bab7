use super::cases::Case;
use crate::knn::distance::{ExactQuery, FeatureMatrix, Formula, TrainingSet};
use crate::knn::search::{Queries, Request};
use crate::knn::{
    Class, Index, Measurement, Metric, Model, Query, Random, Ranking, Scaling, Searcher, Tally,
    TallyBuffers,
};

/// The rows that a ranking lists.
const DEPTH: usize = 12;
/// Measuring every row is slow, so only one left-out row in this many is checked.
const STRIDE: usize = 97;
/// The order alone, which lets the search skip the most.
const ORDER_ONLY: Request = Request {
    depth: DEPTH,
    needs_lengths: false,
    needs_ties: false,
};

/// What two rankings must agree on.
#[derive(Debug, PartialEq)]
struct Order {
    rows: Vec<u32>,
    /// Equal for rows that are equally far.
    dense_ranks: Vec<u32>,
    /// The rows of a tie that goes on past the list, less any duplicates.
    truncated_tie: Vec<u32>,
}

impl Order {
    fn of(ranking: &Ranking) -> Self {
        let neighbours = &ranking.neighbours;
        let tie = ranking.truncated_tie_with(neighbours.len() - 1);
        let points = tie.iter().flat_map(|tie| &tie.points);
        let mut truncated_tie: Vec<u32> = points.map(|point| point.first_row).collect();
        truncated_tie.sort_unstable();

        Self {
            rows: neighbours.iter().map(|near| near.row).collect(),
            dense_ranks: neighbours.iter().map(|near| near.dense_rank).collect(),
            truncated_tie,
        }
    }
}

fn never_interchangeable(_: u32, _: u32) -> bool {
    false
}

/// For each K, the winner and then the other outcomes.
fn outcomes(model: &Model, query: &Query, ranking: &Ranking) -> Vec<Vec<Class>> {
    let mut buffers = TallyBuffers::default();
    let mut tally = Tally::new(model, query, ranking, &mut buffers);
    let mut outcomes = Vec::new();
    for k in 1..=ranking.neighbours.len() {
        tally.advance(k);
        outcomes.push([vec![tally.winner()], tally.other_outcomes()].concat());
    }
    outcomes
}

/// Runs `check` on one query in every `stride`, and returns how many that was.
fn check_queries(
    index: &Index,
    queries: Queries,
    request: Request,
    stride: usize,
    check: impl Fn(&Query, &mut Searcher) + Sync,
) -> usize {
    let visit = |checked: &mut usize, at: usize, query: &Query, searcher: &mut Searcher| {
        if at.is_multiple_of(stride) {
            check(query, searcher);
            *checked += 1;
        }
    };
    index
        .search_all(queries, request, visit, &|_| ())
        .iter()
        .sum()
}

fn assert_every_row_finds_its_neighbours(features: &FeatureMatrix, formula: Box<dyn Formula>) {
    let rows: Vec<u32> = (0..features.rows() as u32).collect();
    let training = TrainingSet::new(features, &rows, formula, Scaling::None);
    let index = Index::new(&training);

    let checked = check_queries(
        &index,
        Queries::LeftOut,
        ORDER_ONLY,
        1,
        |query, searcher| {
            let found = searcher.rank(query, never_interchangeable);
            assert_eq!(Order::of(found), Order::of(&Ranking::of_all(query, DEPTH)));
        },
    );
    assert_eq!(checked, features.rows());
}

#[test]
fn the_tree_and_the_scan_return_what_brute_force_does() {
    let shapes = [(300, 1), (700, 2), (400, 4), (600, 9), (150, 40)];
    for seed in 0..150 {
        let (rows, width) = shapes[seed as usize % shapes.len()];
        let Case { samples, method } = Case::invent(seed, rows, width);
        let training: Vec<u32> = (20..rows as u32).collect();
        let model = Model::on_rows(&samples, &training, method);
        let same_class = |a: u32, b: u32| model.class_of(a) == model.class_of(b);

        let check = |query: &Query, searcher: &mut Searcher| {
            let expected = Ranking::of_all(query, DEPTH);
            let strict = searcher.rank(query, never_interchangeable);
            assert_eq!(
                Order::of(strict),
                Order::of(&expected),
                "seed {seed}: {method:?}"
            );

            let loose = searcher.rank(query, same_class);
            assert_eq!(
                outcomes(&model, query, loose),
                outcomes(&model, query, &expected),
                "seed {seed}: {method:?}"
            );
        };

        let index = model.index();
        let request = model.request(DEPTH);
        assert!(check_queries(&index, Queries::LeftOut, request, STRIDE, check) > 0);
        assert_eq!(
            check_queries(&index, Queries::Rows(&[0, 1, 2, 3]), request, 1, check),
            4
        );
    }
}

/// Two far clusters make the scan's whole numbers too coarse to order the rows within one.
#[test]
fn the_scan_allows_for_its_rounding() {
    let features = two_far_clusters();
    assert_every_row_finds_its_neighbours(
        &features,
        (Metric::Euclidean.definition().formula)(None),
    );
}

fn two_far_clusters() -> FeatureMatrix {
    let rows = 300;
    let width = 8;
    let mut random = Random::new(1);
    let values = (0..rows * width).map(|at| {
        let cluster = at / width % 2;
        (cluster * 5_000_000 + random.up_to(9_999)) as f64
    });
    FeatureMatrix::new(values.collect(), vec![false; width], rows)
}

/// Manhattan distance, with only what a new metric must have.
struct BareManhattan;

impl Formula for BareManhattan {
    fn measure(&self, query: &ExactQuery, row: &[f64]) -> Measurement {
        (Metric::Manhattan.definition().formula)(None).measure(query, row)
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        row.iter()
            .zip(query.point)
            .map(|(a, b)| (a - b).abs())
            .sum()
    }

    fn error(&self, query: &Query, length: f64) -> f64 {
        query.relative_error() * length + query.storage_error()
    }
}

#[test]
fn a_metric_without_a_geometry_is_searched_in_full() {
    assert_every_row_finds_its_neighbours(&two_far_clusters(), Box::new(BareManhattan));
}
