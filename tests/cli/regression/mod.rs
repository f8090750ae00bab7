//! `dataset.target`.

mod marking;
mod wording;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, holds};

/// From 0 the rows lie at 1, 2, 2, 4 and 10.
const LINE: &str = "dataset:
  columns: [Depth, Yield]
  target: Yield
  rows: [[1, 10], [2, 40], [-2, 22], [4, -6], [10, 100]]
";

fn line(more: &str) -> Sandbox {
    Sandbox::new(&format!("{LINE}{more}"))
}

fn estimates(sandbox: &Sandbox, field: &str) -> Value {
    column(&sandbox.build().json("results.json")["estimates"], field)
}

#[test]
fn the_estimate_is_the_mean_with_its_numbers_put_in() {
    let sandbox =
        line("test_points: [[0]]\nk: [4, 1, 3]\ntasks: [{k: 4, weights: inverse_square}]");

    assert_eq!(
        estimates(&sandbox, "prediction"),
        json!([16.5, 10, 24, 16.08])
    );
    assert_eq!(
        estimates(&sandbox, "neighbours")[3][3],
        json!({"row": 4, "value": -6, "distance": 4, "weight": 0.0625})
    );
    assert_eq!(sandbox.json("results.json").get("classifications"), None);
    holds(
        &sandbox.built("report.md"),
        &[
            r"\frac{10 + 40 + 22 + (-6)}{4} = \frac{66}{4} = 16.5",
            r"0.2500 \cdot 22 + 0.0625 \cdot (-6) = 25.125",
            r"\sum w = 1.0000 + 0.2500",
            r"\frac{25.125}{1.5625} = 16.08",
        ],
    );
}

#[test]
fn a_mean_that_is_short_on_paper_is_short_in_the_report() {
    let lab = "dataset: {rows: [[3, 0.1], [-3, 0.2], [7, 0.15], [99, 1]], target: 2}
test_points: [[0]]
k: 3
weights: inverse";
    let sandbox = Sandbox::new(lab);

    assert_eq!(estimates(&sandbox, "prediction"), json!([0.15]));
    holds(&sandbox.built("report.md"), &["estimated as **0.15** with"]);
}

#[test]
fn large_targets_that_cancel_leave_the_small_one() {
    let lab = "dataset: {rows: [[1, 4e30], [2, -4e30], [5, 6]], target: 2}\ntest_points: [[0]]\nk: [2, 3]";

    assert_eq!(estimates(&Sandbox::new(lab), "prediction"), json!([0, 2]));
}

#[test]
fn rows_on_the_point_are_averaged_alone_under_weights() {
    let lab = "dataset: {rows: [[5, 1], [6, 900], [5, 4]], target: 2}
test_points: [[5]]
k: 3
weights: inverse";
    let sandbox = Sandbox::new(lab);

    assert_eq!(estimates(&sandbox, "prediction"), json!([2.5]));
    holds(&sandbox.built("report.md"), &[r"\frac{1 + 4}{2}"]);
}

#[test]
fn a_tie_says_how_far_another_choice_would_move_the_estimate() {
    let sandbox = line("test_points: [[0]]\nk: 2\ntasks: [{distance_ties: all}]");

    assert_eq!(estimates(&sandbox, "prediction"), json!([25, 24]));
    assert_eq!(estimates(&sandbox, "lowest"), json!([16, 24]));
    holds(
        &sandbox.built("report.md"),
        &[
            "The other choice would move the estimate by 9, from 25 to 16.",
            "so 3 rows take part instead of 2",
        ],
    );
}

#[test]
fn tied_rows_too_many_to_name_all_count() {
    let rows: String = (1..=999).map(|number| format!("1,{number}\n")).collect();
    let lab = "dataset: {file: rows.csv, target: y}
test_points: [[3]]
k: [1, 3]
tasks: [{distance_ties: all, weights: inverse}]";
    let sandbox = Sandbox::new(lab).with("rows.csv", format!("x,y\n{rows}9,5000\n"));

    assert_eq!(estimates(&sandbox, "prediction"), json!([1, 2, 500, 500]));
    assert_eq!(estimates(&sandbox, "highest"), json!([999, 998, 500, 500]));
    holds(
        &sandbox.built("report.md"),
        &["weighted mean of 999 targets"],
    );
}

#[test]
fn expect_holds_to_as_many_decimals_as_it_has() {
    // The weighted mean is 39.5 / 2.25 = 17.555…
    let expecting = |typed| {
        line(&format!(
            "test_points: [[0]]\nk: 4\nweights: inverse\nexpect: {typed}"
        ))
        .try_build()
    };

    for typed in ["18", "17.6", "17.556", "1.76e1"] {
        expecting(typed).exits(0);
    }
    holds(
        &expecting("17.60").exits(1).err,
        &["expected `17.60`", "the prediction is `17.56`"],
    );
    expecting("high").refuses(&["`high` is not a number"]);
}

#[test]
fn classify_prints_the_means() {
    let sandbox = line("test_points: [[0]]\nk: 1");

    let printed = sandbox
        .run("classify lab.yaml --point 3 -k 2,3")
        .exits(0)
        .out;
    holds(
        &printed,
        &["Divided by", "as 17 with K = 2 and 14.67 with K = 3"],
    );
}

#[test]
fn keys_about_classes_are_refused() {
    let mistakes = [
        ("  label: Yield\n", "both `target` and `label`"),
        ("  classes: [10, 40]\n", "both `target` and `classes`"),
        ("vote_ties: nearest\n", "`vote_ties` does not apply"),
        ("tasks: [{ask: class}]\n", "ask for the `value`"),
    ];
    for (keys, complaint) in mistakes {
        line(&format!("{keys}test_points: [[0]]\nk: 1"))
            .try_build()
            .refuses(&[complaint]);
    }

    let classifying = Sandbox::fruit("tasks: [{ask: value}]");
    classifying
        .try_build()
        .refuses(&["only a dataset with a `target`"]);
}

#[test]
fn a_target_is_read_as_a_feature_is() {
    let with = |keys: &str, rows: &str| {
        let lab = format!("dataset: {{file: t.csv, {keys}}}\ntest_points: [[0]]\nk: 2");
        Sandbox::new(&lab).with("t.csv", format!("Size;Cost\n3;1,5\n{rows}9;4,25\n"))
    };

    let dropping = with("target: cost, missing: drop", "4;NA\n");
    assert_eq!(estimates(&dropping, "prediction"), json!([2.875]));

    let refuses = |keys, rows, complaint| with(keys, rows).try_build().refuses(&[complaint]);
    refuses("target: Cost", "4;NA\n", "t.csv:3");
    refuses(
        "target: Cost",
        "4;dear\n",
        "write `label` in place of `target`",
    );
    refuses("label: Cost", "4;2,75\n", "write `target: Cost`");
}

#[test]
fn a_last_row_that_sums_one_feature_and_the_target_is_refused() {
    let lab = "dataset: {file: t.csv, target: y}\ntest_points: [[0]]\nk: 2";
    let sandbox = Sandbox::new(lab).with("t.csv", "x,y\n2,5\n7,1\n4,8\n9,2\n22,16\n");

    sandbox.try_build().refuses(&["t.csv:6", "total"]);
}

#[test]
fn one_feature_gets_a_curve_and_two_a_shaded_map() {
    let one = line("test_points: [[0]]\nk: [1, 3]");
    let curve = one.build().built("figures/regions-1-k3.svg");
    holds(&curve, &["Yield", "Depth", "<polyline"]);
    assert!(!one.built("report.md").contains("legend.svg"));

    let lab =
        "dataset: {columns: [a, b, Heat], target: Heat, rows: [[0, 0, 3], [4, 1, 18], [1, 5, 29]]}
test_points: [[1, 1]]
k: 1";
    let legend = Sandbox::new(lab)
        .build()
        .built("figures/regions-1-legend.svg");
    holds(&legend, &["Heat:", "0 to 5", "25 to 30"]);
}
