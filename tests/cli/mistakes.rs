//! Bad experiments get the place, the text at fault and the remedy.

use serde_json::json;

use crate::sandbox::{ROWS, Sandbox};

#[test]
fn a_mistake_is_shown_in_its_line() {
    let expected = "error: unknown key `metrik` in the experiment
  --> lab.yaml:6
  |
6 | metrik: manhattan
  | ^^^^^^
  help: did you mean `metric`?
";
    assert_eq!(
        Sandbox::fruit("metrik: manhattan").try_build().exits(2).err,
        expected
    );
}

#[test]
fn several_mistakes_are_reported_at_once() {
    let sandbox = Sandbox::new(&format!(
        "{ROWS}test_points: [[1, 2, 3]]\nk: 0\nweights: inverted\ntitel: x"
    ));
    sandbox
        .try_build()
        .refuses(&["lab.yaml:4", "lab.yaml:5", "lab.yaml:6", "lab.yaml:7"]);
}

#[test]
fn each_bad_setting_is_named() {
    let cases = [
        ("k: 0", "K cannot be `0`"),
        ("k: 2.5", "K cannot be `2.5`"),
        ("k: 7", "K = 7 is more than the 6 training rows"),
        ("k: 5..1", "runs backwards"),
        (
            "test_points: [[1]]",
            "this point has 1 value, but the dataset has 2 features",
        ),
        ("test_points: [[1, .nan]]", "is not a number"),
        (
            "test_points: [{Weight: 1, Sise: 2}]",
            "did you mean `Size`?",
        ),
        ("metric: minkowski", "needs its exponent"),
        ("p: 3", "applies only to Minkowski"),
        ("expect: Aple", "did you mean `Apple`?"),
        (
            "expect: [Apple, Apple]",
            "lists 2 predictions, but there are 1",
        ),
        ("evaluate: {k: 6}", "K = 6 is more than the 5 training rows"),
        (
            "evaluate: {method: holdout, test_size: 0.3}",
            "needs a `seed`",
        ),
        (
            "evaluate: {folds: 4}",
            "more than the 3 rows of the largest class",
        ),
        ("personal_points: 1", "personal points need a class"),
    ];
    for (setting, problem) in cases {
        Sandbox::fruit(&format!("tasks:\n  - {setting}"))
            .try_build()
            .refuses(&[problem, "lab.yaml:7"]);
    }
}

#[test]
fn each_bad_row_is_named() {
    let cases = [
        (
            "[1, b]",
            "this row has 2 values, but the table has 3 columns",
        ),
        ("[NaN, 1, b]", "is a missing value"),
        ("[inf, 1, b]", "is not a number"),
        ("[1e300, 1, b]", "outside the limits"),
        ("[1e-300, 1, b]", "outside the limits"),
    ];
    for (row, problem) in cases {
        let rows = format!(
            "dataset:\n  columns: [x, y, c]\n  rows:\n  - [1, 2, a]\n  - [2, 2, a]\n  - {row}\n"
        );
        Sandbox::new(&(rows + "test_points: [[1, 1]]\nk: 1"))
            .try_build()
            .refuses(&[problem, "lab.yaml:6"]);
    }
}

#[test]
fn a_repeated_key_is_refused() {
    Sandbox::fruit("k: 1")
        .try_build()
        .refuses(&["`k` is given twice", "lab.yaml:6"]);
}

#[test]
fn labels_stay_as_typed() {
    let sandbox = Sandbox::new(
        "dataset: {rows: [[1, no], [2, 01], [3, 1.10]]}\ntest_points: [[1], [2], [3]]\nk: 1",
    );
    assert_eq!(
        sandbox.build().each("prediction"),
        json!(["no", "01", "1.10"])
    );
}

#[test]
fn a_no_break_space_is_named() {
    Sandbox::fruit("title:\u{A0}Fruit\ndate: today")
        .try_build()
        .refuses(&["lab.yaml:6", "no-break space"]);
    Sandbox::fruit("sections: {theory: '{{\u{A0}title }}'}")
        .try_build()
        .refuses(&["no-break space"]);
}

#[test]
fn no_handout_has_decision_regions() {
    Sandbox::fruit("sections: {regions: {handout: true}}")
        .try_build()
        .refuses(&["lab.yaml:6", "give the answers away"]);
}

#[test]
fn yaml_that_would_lose_or_garble_text_is_refused() {
    for (keys, complaint) in [
        (
            r#"tasks: [{prompt: "Weigh by $\frac{1}{d}$"}]"#,
            "single quotes",
        ),
        (r#"tasks: [{prompt: "Is $a \neq b$?"}]"#, "single quotes"),
        (
            r#"tasks: [{prompt: "Take $\sqrt{d}$"}]"#,
            "with a backslash",
        ),
        ("title: Lab #3 KNN", "start of a comment"),
        (
            "tasks: [{test_points: [(1, 2), (3, 4)]}]",
            "square brackets",
        ),
        ("tasks: [{k: [1, 3}\n\ntitle: x", "not valid YAML"),
        ("expect: [Apple\n\ntitle: x", "close this bracket"),
    ] {
        Sandbox::fruit(keys)
            .try_build()
            .refuses(&["lab.yaml:6", complaint]);
    }
    Sandbox::fruit("title: 'Lab #3' #4\ntasks: [{prompt: \"$a$\\nequals $b$\"}]").build();
}

#[test]
fn a_bad_row_does_not_hide_mistakes_in_the_points_and_k() {
    let sandbox = Sandbox::new(
        "dataset:\n  rows: [[1, 2, a], [2, a], [3, NaN, b]]\ntest_points: [[1, 2, 3]]\nk: 4",
    );
    sandbox.try_build().refuses(&[
        "2 values",
        "`NaN`",
        "this point has 3 values",
        "more than the 3 training rows",
    ]);
    Sandbox::new("dataset: {rows: [[x, Class], [1, a], [2, b]]}")
        .try_build()
        .refuses(&["move it to `columns`"]);
}
