//! The shortcuts in whole numbers, against the definition in long decimals.

use super::cases::Case;
use crate::knn::{Method, Metric, Model, Query, Ranking, Samples, Searcher, to_f64};

const ROWS: usize = 60;

/// From a row that is left out, and from a point on a finer grid than the rows.
fn for_each_query(check: impl Fn(&Model, &Query, u32)) {
    for seed in 0..200 {
        let Case { samples, method } = Case::invent(seed, ROWS, 1 + seed as usize % 7);
        let model = Model::new(&samples, method);
        let row = samples.row(0);
        check(&model, &Query::left_out(&model.training, row), seed);

        let features = row.iter().zip(&samples.is_text);
        let moved = features.map(|(&value, &is_text)| if is_text { value } else { value + 0.25 });
        check(&model, &model.query(&moved.collect::<Vec<_>>()), seed);
    }
}

#[test]
fn a_distance_is_the_same_without_its_terms() {
    for_each_query(|_, query, seed| {
        for row in 0..10 {
            let full = query.measure(row);
            let brief = query.measure_without_terms(row);
            assert_eq!(brief.float, full.float, "seed {seed}");
            assert_eq!(
                to_f64(&brief.distance),
                to_f64(&full.distance),
                "seed {seed}"
            );
        }
    });
}

#[test]
fn rows_share_a_dense_rank_exactly_when_they_tie_on_paper() {
    let assert_dense_ranks = |query: &Query, ranking: &Ranking, seed: u32| {
        for pair in ranking.neighbours.windows(2) {
            let nearer = query.measure(pair[0].row).distance;
            let farther = query.measure(pair[1].row).distance;
            let on_paper = query.precision().compare(&nearer, &farther);
            assert_eq!(
                pair[0].dense_rank.cmp(&pair[1].dense_rank),
                on_paper,
                "seed {seed}"
            );
        }
    };

    for_each_query(|model, query, seed| {
        assert_dense_ranks(query, &Ranking::of_all(query, ROWS), seed);

        let index = model.index();
        let mut searcher = Searcher::new(&index, model.request(ROWS / 6));
        assert_dense_ranks(query, searcher.search(query), seed);
    });
}

/// The second point has more digits, and shares its gap of 4 with the first.
#[test]
fn a_power_worked_out_for_one_point_is_right_for_a_larger_one() {
    let samples = Samples::new(vec![1.0, 1.0], vec![false; 2], vec![0], vec![0]);
    let method = Method {
        metric: Metric::Minkowski,
        p: Some(1.5),
        ..Method::default()
    };
    let model = Model::new(&samples, method);

    for point in [[5.0, 1.0], [5.0, 101.0]] {
        let query = model.query(&point);
        assert_eq!(query.measure_without_terms(0).float, query.measure(0).float);
    }
}
