//! Numbers that were worked out apart from the program.

use serde_json::json;

use crate::sandbox::{FRUIT, Sandbox, column, holds, repository};

fn shipped(name: &str) -> Sandbox {
    Sandbox::new(&std::fs::read_to_string(repository(&format!("experiments/{name}.yaml"))).unwrap())
        .with_data()
}

fn on_a_line(rows: &str, settings: &str) -> Sandbox {
    let sandbox = Sandbox::new(&format!(
        "dataset: {{columns: [x, Class], rows: {rows}}}\n{settings}"
    ));
    sandbox.build();
    sandbox
}

#[test]
fn the_checked_in_reports_are_current() {
    knnlab::assert_current(repository("experiments"));
}

#[test]
fn the_fruit_lab_is_right_to_the_last_digit() {
    let sandbox = Sandbox::new(FRUIT);
    assert_eq!(
        sandbox.build().each("prediction"),
        json!([
            "Apple", "Apple", "Apple", "Orange", "Orange", "Orange", "Orange"
        ])
    );
    assert_eq!(sandbox.each("tally")[3], json!({"Apple": 2, "Orange": 3}));
    assert_eq!(
        column(&sandbox.each("neighbours")[3], "row"),
        json!([3, 4, 1, 5, 6])
    );
    assert_eq!(sandbox.each("tied_rows_left_out")[4], json!([6]));
    let distances = [
        "5.000999900019995",
        "5.0039984012787215",
        "15.002999700059986",
        "15.008331019803634",
        "25.009798079952585",
        "35.009141663285604",
    ];
    holds(&sandbox.built("report.md"), &distances);
    holds(&sandbox.built("report.md"), &["| 5.001 |", "| 5.004 |"]);
}

#[test]
fn the_ten_point_lab_owns_up_to_its_tie() {
    let sandbox = shipped("ten-points");
    assert_eq!(
        sandbox.build().each("tally")[0],
        json!({"Blue": 3, "Red": 2})
    );
    assert_eq!(sandbox.each("tied_rows_left_out")[0], json!([10]));
    assert_eq!(sandbox.each("other_outcomes")[0], json!(["Red"]));
    holds(
        &sandbox.built("report.md"),
        &["With J in place of I, Red would win."],
    );
}

#[test]
fn the_weighted_vote_is_one_and_a_half_to_one() {
    assert_eq!(
        shipped("weighted-vote").build().each("tally")[0],
        json!({"Blue": 1.5, "Red": 1})
    );
}

#[test]
fn a_tie_on_paper_is_a_tie_whatever_floats_say() {
    let sandbox = on_a_line("[[0.1, b], [0.3, a]]", "test_points: [[0.2]]\nk: 1");
    assert_eq!(
        (sandbox.each("prediction"), sandbox.each("other_outcomes")),
        (json!(["b"]), json!([["a"]]))
    );
    let sandbox = on_a_line(
        "[[2, a], [3, a], [6, a], [-1, b]]",
        "test_points: [[0]]\nk: 4\nweights: inverse",
    );
    assert_eq!(
        (sandbox.each("prediction"), sandbox.each("other_outcomes")),
        (json!(["b"]), json!([["a"]]))
    );
}

#[test]
fn a_real_gap_is_never_a_tie() {
    let sandbox = Sandbox::new(
        "dataset: {rows: [[1000000, 2, far], [1000000, 1, near]]}\ntest_points: [[0, 0]]\nk: 1",
    );
    assert_eq!(
        (
            sandbox.build().each("prediction"),
            sandbox.each("other_outcomes")
        ),
        (json!(["near"]), json!([[]]))
    );
}

#[test]
fn a_tied_vote_follows_the_chosen_rule() {
    let tasks = "test_points: [[0]]\nk: 2\ntasks: [{vote_ties: lowest_label}]";
    assert_eq!(
        on_a_line("[[2, 9], [1, 10]]", tasks).each("prediction"),
        json!(["10", "9"])
    );
}

#[test]
fn rows_on_the_point_take_the_whole_weighted_vote() {
    let sandbox = on_a_line(
        "[[0.001, b], [0, a], [0.002, b]]",
        "test_points: [[0]]\nk: 3\nweights: inverse_square",
    );
    assert_eq!(sandbox.each("tally"), json!([{"a": 1, "b": 0}]));
}

#[test]
fn each_metric_gives_its_distance() {
    let tasks = "[{metric: manhattan}, {metric: chebyshev}, {metric: minkowski, p: 3}, {metric: hamming}, {metric: cosine}]";
    let sandbox = Sandbox::new(&format!(
        "dataset: {{rows: [[3, 4, 6, a]]}}\ntest_points: [[0, 0, 1]]\nk: 1\ntasks: {tasks}"
    ));
    let expected = [50f64.sqrt(), 12.0, 5.0, 6.0, 3.0, 1.0 - 6.0 / 61f64.sqrt()];
    for (at, expected) in expected.into_iter().enumerate() {
        let distance = (if at == 0 { sandbox.build() } else { &sandbox }).each("neighbours")[at][0]
            ["distance"]
            .clone();
        assert!(
            (distance.as_f64().unwrap() - expected).abs() < 1e-12,
            "{distance} for {expected}"
        );
    }
}

#[test]
fn scaling_uses_the_population_deviation_and_spares_constants_and_text() {
    let sandbox = Sandbox::new(
        "dataset: {rows: [[2, 7, u, a], [6, 7, u, a]], text: [3]}\ntest_points: [[14, 8, v]]\nk: 1\nmetric: manhattan
tasks: [{scaling: zscore}, {scaling: minmax}]",
    );
    let distances: Vec<_> = (0..3)
        .map(|at| sandbox.build().each("neighbours")[at][0]["distance"].clone())
        .collect();
    assert_eq!(distances, [8 + 1 + 1, 4 + 1 + 1, 2 + 1 + 1]);
}

#[test]
fn a_row_is_left_out_by_its_number_so_its_twin_votes() {
    assert_eq!(
        on_a_line("[[1, a], [1, a], [2, b], [9, b]]", "evaluate: {k: 1}").scores(),
        json!([3])
    );
}

#[test]
fn iris_scores_as_exact_arithmetic_does() {
    let sandbox = Sandbox::new(
        "dataset: {file: data/iris.csv}\nevaluate: {method: leave_one_out, k: [1, 5]}",
    )
    .with_data();
    assert_eq!(sandbox.build().scores(), json!([144, 145]));
    holds(
        &sandbox.built("report.md"),
        &[
            "optimistic",
            "| Precision | Recall | F1 |",
            "Training accuracy",
        ],
    );
    assert_eq!(sandbox.built("handout/iris.csv").lines().count(), 151);
}

#[test]
fn a_test_file_and_points_are_matched_by_column_name() {
    let sandbox =
        Sandbox::fruit("evaluate: {file: test.csv, k: 1}\ntasks: [{test_points: points.csv}]")
            .with(
                "test.csv",
                "class;size;weight\nApple;7;160\nApple;6;111\nOrange;6,1;112\n",
            )
            .with("points.csv", "SIZE\tWEIGHT\n6\t110\n");
    assert_eq!(
        (sandbox.build().scores(), &sandbox.each("point")[1]),
        (json!([2]), &json!([110, 6]))
    );
}

#[test]
fn a_wrong_expectation_fails_and_writes_nothing() {
    let sandbox = Sandbox::fruit("expect: Orange");
    holds(
        &sandbox.try_build().exits(1).err,
        &[
            "lab.yaml:6",
            "expected `Orange`",
            "the prediction is `Apple`",
        ],
    );
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn extreme_data_give_a_whole_report() {
    let tables = [
        ("[[1, 2, a]]", "[1, 2]"),
        ("[[5, 5, a], [5, 5, b], [5, 5, a]]", "[5, 5]"),
        ("[[0, 0, a], [0, 1, a], [0, 2, b]]", "[0, 0]"),
        (
            "[[1e-50, 1e50, a], [2e-50, -1e50, b], [4e-50, 0, b]]",
            "[0, 1e49]",
        ),
        (
            "[[1700000001, 1, a], [1700000002, 1, b], [1700000004, 1, b]]",
            "[1700000001.4, 1]",
        ),
    ];
    let tasks = "[{scaling: zscore, weights: inverse}, {metric: cosine, scaling: minmax}, {metric: minkowski, p: 20}]";
    for (rows, point) in tables {
        let sandbox = Sandbox::new(&format!(
            "dataset: {{rows: {rows}}}\ntest_points: [{point}]\nk: 1\ntasks: {tasks}"
        ));
        for (path, text) in sandbox
            .build()
            .files("reports")
            .iter()
            .filter(|(path, _)| !path.ends_with(".html"))
        {
            let mut words = text.split(|c: char| !c.is_alphanumeric());
            assert!(
                !words.any(|word| word == "NaN" || word == "inf"),
                "{rows}: {path}"
            );
        }
    }
}

#[test]
fn a_cosine_distance_follows_from_the_numbers_shown() {
    let report = Sandbox::fruit("metric: cosine").build().built("report.md");
    let formula = report
        .lines()
        .find(|line| line.starts_with("$$d = 1 - "))
        .unwrap();
    let numbers = formula
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .filter_map(|word| word.parse().ok());
    let [_, product, row, point, distance] = numbers.collect::<Vec<f64>>()[..] else {
        panic!("{formula}")
    };
    assert!(
        ((1.0 - product / (row * point)) / distance - 1.0).abs() < 0.002,
        "{formula}"
    );
}

#[test]
fn every_question_of_the_handout_is_answered_under_its_number() {
    let sandbox = Sandbox::fruit("tasks: [{k: 1..6, ask: [class, neighbours, distance]}]");
    holds(&sandbox.build().built("report.md"), &["| Q18 | 6 |"]);
}
