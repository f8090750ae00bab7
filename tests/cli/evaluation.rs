//! Splits, tuning, scores and baselines. `tests/python` holds their values against scikit-learn's.

use serde_json::json;

use crate::sandbox::{Sandbox, column, holds};

const YEARS: &str = "
dataset:
  columns: [x, Trend, Year]
  rows: [[1, Up, 2004], [2, Up, 2004], [8, Down, 2004], [9, Down, 2003], [3, Up, 2005], [4, Down, 2005.0]]
";

const RENTS: &str = "
dataset:
  columns: [Area, Rent]
  target: Rent
  rows: [[1, 10], [2, 20], [4, 60], [8, 70]]
";

fn lab(dataset: &str, more: &str) -> Sandbox {
    Sandbox::new(&format!("{dataset}{more}"))
}

fn of_rows(header: &str, rows: impl Iterator<Item = String>, more: &str) -> Sandbox {
    let table = format!("{header}\n{}\n", Vec::from_iter(rows).join("\n"));
    lab("dataset: {file: rows.csv}\n", more).with("rows.csv", table)
}

fn section(report: &str, title: &str) -> String {
    let (_, rest) = report.split_once(&format!("## {title}\n")).unwrap();
    rest.split("\n## ").next().unwrap().to_owned()
}

#[test]
fn a_column_that_marks_the_test_rows_is_neither_feature_nor_label() {
    let sandbox = lab(YEARS, "evaluate: {test_rows: {year: 2005}, k: 1}");
    let scores = &sandbox.build().json("results.json")["evaluation"]["scores"];

    assert_eq!(column(scores, "correct"), json!([1]));
    holds(
        &sandbox.built("handout/handout.md"),
        &["one feature", "2 rows whose Year is 2005", "rows 5 and 6."],
    );
}

#[test]
fn keys_that_cannot_work_are_refused_with_a_remedy() {
    for (dataset, keys, complaint) in [
        (YEARS, "test_rows: {Year: 2006}", "no row has `2006`"),
        (YEARS, "test_rows: {Yaer: 2005}", "no column `Yaer`"),
        (
            YEARS,
            "test_rows: {Year: [2003, 2004, 2005]}",
            "both to test and to train",
        ),
        (
            YEARS,
            "test_rows: {Year: 2005}, positive: Flat",
            "which is no class",
        ),
        (
            YEARS,
            "test_rows: {Year: 2005}, score: mae",
            "use `accuracy`",
        ),
        (
            YEARS,
            "test_rows: {Year: 2005}, tune: {folds: 2}, k: 3",
            "the 2 training rows",
        ),
        (
            RENTS,
            "folds: 2, tune: {folds: 2}",
            "`tune` needs test rows",
        ),
        (RENTS, "seed: 1, stratify: true", "a regression has none"),
        (RENTS, "score: f1", "use `rmse`"),
        (
            RENTS,
            "test_size: 1, seed: 1, score: r2",
            "at least two rows",
        ),
        (RENTS, "folds: 5", "more than the 4 rows"),
    ] {
        let sandbox = lab(dataset, &format!("evaluate: {{{keys}}}"));
        sandbox.try_build().refuses(&[complaint]);
    }
}

#[test]
fn the_conclusion_says_when_one_answer_does_as_well() {
    let row = |x: usize| format!("{},{}", 3 * x, if x % 10 == 5 { "Yes" } else { "No" });
    let sandbox = of_rows("x,Buys", (0..30).map(row), "evaluate: {k: [3, 5]}");
    let report = sandbox.build().built("report.md");

    for title in ["Observations", "Result"] {
        let said = ["no better than always answering No", "Not one row of Yes"];
        holds(&section(&report, title), &said);
    }
}

#[test]
fn a_tuned_score_needs_no_caveat_and_a_task_withholds_it() {
    let keys = "{test_size: 30, seed: 1, tune: {folds: 3}, k: [1, 3, 5]}";
    let experiment = format!("dataset: {{file: data/iris.csv}}\nevaluate: {keys}\n");
    let sandbox = lab(&experiment, "tasks: [{evaluate: {score: f1}}]").with_data();
    let report = sandbox.build().built("report.md");

    holds(&report, &["this is a fair estimate"]);
    assert!(!report.contains("optimistic"));
    assert!(!sandbox.built("handout/handout.md").contains('%'));
}

#[test]
fn a_handout_lists_the_folds_of_a_small_dataset() {
    let sandbox = lab(RENTS, "tasks: [{evaluate: {folds: 3, k: 1}}]");
    let listed = [
        "Fold 1 consists of rows 1 and 2.",
        "Fold 3 consists of row 4.",
    ];
    holds(&sandbox.build().built("handout/handout.md"), &listed);
}

#[test]
fn a_regression_is_scored_beside_the_training_mean() {
    // At K = 1 the errors are −10, 10, 40 and 10. The others' mean misses by 4/3 of 30, 20, 20 and 30.
    let sandbox = lab(RENTS, "evaluate: {k: [1, 3], score: mae}");
    let evaluation = &sandbox.build().json("results.json")["evaluation"];

    assert_eq!(evaluation["scores"][0]["mae"], 17.5);
    assert_eq!(evaluation["scores"][0]["r2"], 700.0 / 2600.0);
    assert_eq!(evaluation["baseline"]["mae"], 100.0 / 3.0);

    let report = sandbox.built("report.md");
    holds(
        &report,
        &["\\frac{1900}{2600}", "the training mean would score 33.33"],
    );
    for word in ["class", "vote", "accuracy"] {
        assert!(!section(&report, "Evaluation").contains(word), "{word}");
    }
}

#[test]
fn the_students_copy_shows_which_rows_are_tested() {
    let rows = (0..40).map(|x| format!("{x}.5,{},{}", ["a", "b"][x / 20], 2004 + x % 2));
    let more = "evaluate: {test_rows: {Year: 2005}, k: 1}";
    let sandbox = of_rows("x,kind,Year", rows, more);

    let copy = sandbox.build().built("handout/rows.csv");
    assert!(
        copy.starts_with("Year,x,kind\n2004,0.5,a\n2005,1.5,a\n"),
        "{copy}"
    );
    holds(&sandbox.built("program.py"), &["table[:, 1:-1]"]);
}

#[test]
fn scores_that_only_look_equal_are_told_apart() {
    let experiment = "dataset: {file: data/iris.csv}
program: scikit-learn
scaling: zscore
evaluate: {test_size: 0.25, seed: 1, stratify: true, tune: {folds: 5}, k: 1..10}";
    holds(
        &Sandbox::new(experiment)
            .with_data()
            .build()
            .built("report.md"),
        &[
            "The folds choose K = 10",
            "The scores at K = 7 and 8 are worse",
        ],
    );
}

#[test]
fn errors_that_are_equal_on_paper_give_the_smaller_k() {
    // Every test row misses by 0.1 both with the nearest target and with the mean of all three.
    let training = ["0,0.3,train", "1,0.1,train", "2,1.1,train"].map(String::from);
    let tested = (1..=300).map(|x| format!("-{x},0.4,test"));
    let table = Vec::from_iter(training.into_iter().chain(tested)).join("\n");
    let keys = "evaluate: {test_rows: {Set: test}, k: [1, 3]}";
    let sandbox = lab("dataset: {file: rows.csv, target: y}\n", keys);
    sandbox.write("rows.csv", format!("x,y,Set\n{table}\n"));

    assert_eq!(
        sandbox.build().json("results.json")["evaluation"]["best_k"],
        1
    );
    holds(
        &sandbox.built("report.md"),
        &["The score is the same at K = 3"],
    );
}

/// Two kinds of ticket. The few who were lost come first, so row order makes them the neighbours.
fn passengers(more: &str) -> Sandbox {
    let row = |at: usize| {
        let fate = if at < 20 { "Lost" } else { "Saved" };
        format!("{},{fate}", ["Cabin", "Deck"][at % 2])
    };
    of_rows("Ticket,Fate", (0..80).map(row), more)
}

#[test]
fn the_report_says_when_row_order_decides_and_keeps_a_task_s_answer_from_the_handout() {
    let sandbox = passengers("evaluate: {k: 5}\ntasks: [{distance_ties: all}]");
    let result = section(&sandbox.build().built("report.md"), "Result");

    holds(
        &result,
        &[
            "25.0% (20 of 80)",
            "80 of the 80 rest on a tie",
            "would be 75.0%",
        ],
    );
    assert!(
        !sandbox
            .built("handout/handout.md")
            .contains("Row order decides")
    );
}

#[test]
fn init_proposes_tuning_and_all_ties_where_they_apply() {
    let sandbox = passengers("").with_data();
    let proposal = |name: &str, data: &str| {
        sandbox.run(&format!("init {name} --data {data}")).exits(0);
        sandbox.run(&format!("build {name}")).exits(0);
        let mut files = sandbox.files(name).into_iter();
        files.find(|(path, _)| path.ends_with(".yaml")).unwrap().1
    };

    holds(
        &proposal("ship", "rows.csv"),
        &["distance_ties: all", "tune:"],
    );
    let flowers = proposal("flowers", "data/iris.csv");
    holds(&flowers, &["stratify: true", "tune: {folds: 5}"]);
    assert!(!flowers.contains("distance_ties"));
}
