//! `distance_ties: all`.

use serde_json::json;

use crate::sandbox::{Sandbox, column, holds};

/// From 0, one row lies at 1 and four at 2.
const LINE: &str = "dataset:
  columns: [x, Side]
  rows: [[1, A], [2, A], [-2, B], [2, B], [-2, B], [5, A]]
test_points: [[0]]
";

#[test]
fn every_row_as_near_as_the_kth_votes() {
    let sandbox = Sandbox::new(&format!(
        "{LINE}k: [1, 2, 5]\ndistance_ties: all\ntasks: [{{distance_ties: row_order}}]"
    ));
    sandbox.build();

    assert_eq!(
        sandbox.each("prediction"),
        json!(["A", "B", "B", "A", "A", "B"])
    );
    assert_eq!(
        column(&sandbox.each("neighbours")[1], "row"),
        json!([1, 2, 3, 4, 5])
    );
    assert_eq!(sandbox.each("other_outcomes")[1], json!([]));
    holds(
        &sandbox.built("report.md"),
        &[
            "Rows 2, 3, 4 and 5 tie at 2, so 5 rows take part instead of 2.",
            "there can be more than K neighbours",
            "This time, work with exactly K neighbours",
        ],
    );
}

#[test]
fn rows_too_many_to_name_all_vote() {
    let rows = [
        "1,Early\n".repeat(400),
        "1,Late\n".repeat(900),
        "7,Early\n".repeat(5),
    ];
    let lab = "dataset: {file: rows.csv}
distance_ties: all
weights: inverse
test_points: [[3]]
k: [1, 3]
evaluate: {k: 3}";
    let sandbox = Sandbox::new(lab).with("rows.csv", format!("x,Time\n{}", rows.concat()));
    sandbox.build();

    let tally = json!({"Early": 200, "Late": 450});
    assert_eq!(sandbox.each("tally"), json!([tally, tally]));
    assert_eq!(sandbox.each("prediction"), json!(["Late", "Late"]));
    assert_eq!(sandbox.scores(), json!([905]));
    holds(
        &sandbox.built("report.md"),
        &["so 1300 rows take part instead of 3"],
    );
}

#[test]
fn the_neighbours_that_are_asked_for_are_all_that_vote() {
    let lab = format!(
        "{LINE}k: 2\ndistance_ties: all\ntasks: [{{ask: neighbours}}]\nstudents: {{roster: roster.csv, seed: 1}}"
    );
    let sandbox = Sandbox::new(&lab).with("roster.csv", "id\nS1\n");

    holds(&sandbox.build().built("class/key.csv"), &["1, 2, 3, 4, 5"]);
    holds(
        &sandbox.built("class/sheets/S1.html"),
        &["Every row as near as the K-th takes part"],
    );
}
