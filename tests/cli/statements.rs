//! What a page says is true of its own numbers, and gives no answer away.

use crate::sandbox::{ROWS, Sandbox, holds, lacks};

fn on_a_line(rows: &str, settings: &str) -> Sandbox {
    let dataset = format!("dataset: {{columns: [x, Class], rows: {rows}}}");
    let sandbox = Sandbox::new(&format!("{dataset}\n{settings}"));
    sandbox.build();
    sandbox
}

const NINE_POINTS: &str = "test_points: [[1], [1.1], [1.2], [1.3], [1.4], [2], [3], [4], [30]]";

#[test]
fn a_table_of_points_keeps_each_k_where_a_class_changes() {
    let rows = "[[1, a], [2, a], [3, a], [4, a], [21, b], [22, b], [23, b], [24, b], [25, b]]";
    let report = on_a_line(rows, &format!("{NINE_POINTS}\nk: 1..9")).built("report.md");

    holds(
        &report,
        &[
            "| K = 5 | K = 9 |",
            "| 1 | (1) | a | a | a | a | a | b |",
            "3 values of K are left out, since no point changes class at any of them.",
            "**a** for K = 1 to 8; **b** for K = 9",
            "the 9 points are classified as a (8 points) and b (1 point).",
        ],
    );
}

#[test]
fn a_table_of_points_owns_up_to_the_changes_that_it_leaves_out() {
    // From the left, the lead passes to the other class at K = 3, 5, 7 and so on to 15.
    let class = |at: usize| ["a", "b", "b", "a"][at % 4];
    let rows: Vec<_> = (0..15)
        .map(|at| format!("[{}, {}]", 40 + at, class(at)))
        .collect();
    let settings = format!("{NINE_POINTS}\nk: [1, 3, 5, 7, 9, 11, 13, 15]");

    holds(
        &on_a_line(&format!("[{}]", rows.join(", ")), &settings).built("report.md"),
        &["no room for 2 further values of K at which a point changes class"],
    );
}

#[test]
fn an_evaluation_shows_the_scaling_that_it_used() {
    let rows = "[[50, a], [2, a], [4, b], [12, b]]";

    let left_out = on_a_line(rows, "scaling: minmax\nevaluate: {k: 1}");
    holds(
        &left_out.built("report.md"),
        &[
            "every row but the first",
            "| x | 2 | 10 |",
            "| 1 | 4.8000 | a |",
        ],
    );

    // `train_test_split` holds out the last two rows.
    let settings = "evaluate: {test_size: 2, seed: 0, k: 1}\ntasks: [{scaling: zscore}]";
    holds(
        &on_a_line(rows, settings).built("report.md"),
        &["fitted on the 2 training rows", "| x | 26 | 24 |"],
    );
}

#[test]
fn a_feature_is_constant_if_it_is_so_in_the_training_rows() {
    let sandbox = on_a_line(
        "[[9, a], [2, a], [2, b]]",
        "scaling: zscore\nevaluate: {k: 1}",
    );
    holds(
        &sandbox.built("report.md"),
        &["| x | 2 | 0, so divide by 1 |"],
    );
}

#[test]
fn an_equals_sign_is_true_as_printed() {
    let rows = "[[3, a], [-3, a], [4, b], [-4, b]]";
    let weighted = on_a_line(rows, "test_points: [[0]]\nk: 4\nweights: inverse");
    holds(
        &weighted.built("report.md"),
        &["0.333 + 0.333 ≈ 0.667", "0.250 + 0.250 = 0.500"],
    );

    let squared = on_a_line("[[1.23456, a]]", "test_points: [[0]]\nk: 1");
    holds(&squared.built("report.md"), &[r"\approx \sqrt{1.524}"]);
}

#[test]
fn training_accuracy_under_weights_is_no_sign_of_overfitting() {
    let rows = "[[1, a], [2, a], [3, a], [3.4, b], [5, a], [20, b], [21, b], [22, b]]";
    let signs = ["sign of overfitting", "flatters a small K"];

    let equal = on_a_line(rows, "evaluate: {k: 1..3}");
    holds(&equal.built("report.md"), &signs);

    let weighted = on_a_line(rows, "evaluate: {k: 1..5}\nweights: inverse");
    lacks(&weighted.built("report.md"), &signs);
    holds(
        &weighted.built("report.md"),
        &["this score is no guide to K"],
    );
}

#[test]
fn a_poor_training_score_is_not_called_perfect() {
    let sandbox = on_a_line("[[1, a], [1, b], [5, a], [5, b]]", "evaluate: {k: 1}");

    holds(&sandbox.built("report.md"), &["| 1 | 0 | 0.0% | 50.0% |"]);
    lacks(&sandbox.built("report.md"), &["perfect"]);
}

#[test]
fn a_row_of_weight_zero_gets_no_tick() {
    let settings = "test_points: [[1]]\nk: 2\nweights: inverse\nmetric: manhattan";
    let report = on_a_line("[[1, a], [3, b]]", settings).built("report.md");

    holds(&report, &["| a | 0 | 0 | 1 | ✓ |", "| b | 2 | 2 | 0 |  |"]);
}

#[test]
fn a_tie_note_says_who_would_win_after_a_draw() {
    let rows = "[[1, z], [2, z], [-2, b]]";
    let note =
        "With row 3 in place of row 2, b would draw level, and the rule for tied votes would";

    for (rule, winner) in [("nearest", "z"), ("lowest_label", "b")] {
        let settings = format!("test_points: [[0]]\nk: 2\nvote_ties: {rule}");
        holds(
            &on_a_line(rows, &settings).built("report.md"),
            &[&format!("{note} choose {winner}.")],
        );
    }
}

#[test]
fn the_handout_withholds_the_scores_that_a_task_asks_for() {
    // The same split counts, whether it is inherited or asked for again.
    for task in [
        "{k: [1, 4]}",
        "{evaluate: {method: leave_one_out, k: [1, 4]}}",
    ] {
        let sandbox = Sandbox::new(&format!("{ROWS}evaluate: {{k: 1..5}}\ntasks: [{task}]"));
        let scores = sandbox.build().scores();

        let report = sandbox.built("report.md");
        let handout = sandbox.built("handout/handout.md").replace("**", "");
        for k in 1..=5 {
            let in_table = format!("\n| {k} | {} | ", scores[k - 1]);
            let accuracy = scores[k - 1].as_f64().unwrap() / 6.0;
            let in_output = format!("K = {k}: accuracy {accuracy:.4}");
            let is_asked = [1, 4].contains(&k);

            holds(&report, &[&in_output]);
            assert_eq!(handout.contains(&in_table), !is_asked, "{handout}");
            assert_eq!(handout.contains(&in_output), !is_asked, "{handout}");
        }
        holds(&handout, &["The scores for K = 1 and 4 are left for you"]);
        assert_ne!(
            sandbox.built("figures/example-accuracy.svg"),
            sandbox.built("handout/figures/example-accuracy.svg")
        );
    }
}

#[test]
fn a_task_that_asks_for_every_score_leaves_the_handout_none() {
    let sandbox = Sandbox::new(&format!(
        "{ROWS}evaluate: {{k: 1..3}}\ntasks: [{{k: 1..3}}]"
    ));

    holds(&sandbox.build().built("report.md"), &["The best K is"]);
    lacks(
        &sandbox.built("handout/handout.md"),
        &["%", "The best K is"],
    );
}

#[test]
fn the_handout_withholds_the_scores_by_another_rule_if_a_task_asks_for_them() {
    let rows = "[[1, b], [2, b], [4, a], [8, a], [9, a]]";
    let sandbox = on_a_line(rows, "evaluate: {k: 2}\ntasks: [{vote_ties: lowest_label}]");

    holds(&sandbox.built("report.md"), &["scikit-learn's rule"]);
    lacks(
        &sandbox.built("handout/handout.md"),
        &["scikit-learn's rule"],
    );
}

#[test]
fn the_formula_of_a_wide_dataset_shows_its_first_features() {
    let [zeros, ones, twos] = ["0", "1", "2"].map(|value| [value; 16].join(", "));
    let rows = format!("[[{ones}, a], [{twos}, b]]");
    let sandbox = Sandbox::new(&format!(
        "dataset: {{rows: {rows}}}\ntest_points: [[{zeros}]]\nk: 1"
    ));

    holds(
        &sandbox.build().built("report.md"),
        &[r"\sqrt{1^2 + 1^2 + \cdots} = \sqrt{16} = 4"],
    );
}

#[test]
fn a_key_quotes_the_scores_that_the_handout_withholds() {
    let settings = "students: {roster: roster.csv, seed: 1}
evaluate: {k: 1..2}
tasks:
  - {k: 1, solution: 'The first K was {{ example.evaluation.scores.shown[0].k }}.'}
  - {personal_points: 1, k: 1}";
    let sandbox = Sandbox::new(&format!("{ROWS}{settings}")).with("roster.csv", "id\nS1\n");

    holds(
        &sandbox.build().built("class/keys/S1.html"),
        &["The first K was 1."],
    );
}

#[test]
fn a_handout_without_a_program_still_holds_every_value() {
    let rows = "[[1, 1, 1, 1, 1, 1, 7.25, a], [2, 2, 2, 2, 2, 2, 9, b]]";
    let settings = "evaluate: {k: 1}\ntasks: [{k: 1}]";
    let sandbox = Sandbox::new(&format!("dataset: {{rows: {rows}}}\n{settings}"));

    holds(&sandbox.build().built("handout/data.csv"), &["7.25"]);
}

#[test]
fn a_point_far_outside_the_data_makes_no_feature_dominant() {
    let lab = "dataset: {rows: [[1, 1, a], [2, 1, a], [5, 1, b], [6, 1, b]]}
test_points: [[2, 30]]
k: 1";
    let report = Sandbox::new(lab).build().built("report.md");
    lacks(&report, &["little say", "Units matter"]);

    holds(
        &Sandbox::fruit("").build().built("report.md"),
        &["little say", "Units matter"],
    );
}

#[test]
fn an_insight_is_left_out_where_its_own_example_belies_it() {
    let rows = "[[1, a], [2, b], [4, a], [5, b], [9, a]]";
    let report = |settings: &str| on_a_line(rows, settings).built("report.md");

    let tied = "test_points: [[3]]\nk: [1, 2, 3]";
    holds(&report(tied), &["prefer an odd K"]);
    lacks(
        &report(&format!("{tied}\ndistance_ties: all")),
        &["prefer an odd K"],
    );

    let weighted = "k: [1, 3]\nweights: inverse";
    holds(
        &report(&format!("{weighted}\ntest_points: [[2.1]]")),
        &["outlasts K"],
    );
    lacks(
        &report(&format!("{weighted}\ntest_points: [[2]]")),
        &["outlasts K"],
    );
}

#[test]
fn a_regressions_baseline_is_called_the_training_mean() {
    let lab = "dataset: {columns: [x, T], target: T, rows: [[1, 0], [2, 10], [3, 0], [4, 10]]}
evaluate: {k: 1}";
    let report = Sandbox::new(lab).build().built("report.md");
    holds(
        &report,
        &["always predicting the training mean would get 6.667"],
    );
}

#[test]
fn results_under_different_rules_for_ties_name_them() {
    let rows = "[[1, a], [2, b], [4, a], [5, b], [9, a]]";
    let settings = "evaluate: {k: [1, 3]}\ntasks: [{distance_ties: all}]";
    holds(
        &on_a_line(rows, settings).built("report.md"),
        &[
            "equal votes and exactly K neighbours (in row order where they tie), the best K",
            "equal votes and every row as near as the K-th for a neighbour, the best K",
        ],
    );
}

#[test]
fn a_handout_has_room_for_all_that_a_task_asks() {
    let rows = "[[1, a], [2, b], [4, a], [5, a], [9, b], [10, b]]";
    let handout = |settings| on_a_line(rows, settings).built("handout/handout.md");

    // Four rows are as near as the third.
    let all_ties = "test_points: [[3]]\nk: 3\ndistance_ties: all\ntasks: [{weights: inverse}]";
    let all_ties = handout(all_ties);
    let (_, blanks) = all_ties.split_once("and their weights:").unwrap();
    holds(blanks, &["| 4 |"]);

    let long = "dataset: {file: data/iris.csv}\ntasks: [{test_points: [[6, 3, 5, 2]], k: 35}]";
    let long = Sandbox::new(long)
        .with_data()
        .build()
        .built("handout/handout.md");
    holds(&long, &["| 30 |", "Continue the ranking on other paper."]);

    let two_scores = handout("evaluate: {k: 1, score: f1}\ntasks: [{ask: accuracy, k: 3}]");
    let (_, task) = two_scores.split_once("Find the macro").unwrap();
    holds(task, &["| K | F1 |", "The accuracy for K = 3"]);
}

#[test]
fn a_score_is_withheld_from_a_task_whose_method_is_the_same_by_another_name() {
    let rows = "[[1, a], [2, b], [4, a], [5, a], [9, b], [10, b]]";
    let shows_scores = |method: &str, task: &str| {
        let lab = format!(
            "metric: {method}\nevaluate: {{k: [1, 3]}}\ntasks: [{{{task}, ask: accuracy}}]"
        );
        on_a_line(rows, &lab)
            .built("handout/handout.md")
            .contains("Correct of 6 |")
    };

    assert!(!shows_scores("euclidean", "metric: minkowski, p: 2"));
    assert!(!shows_scores("hamming", "scaling: zscore"));
    assert!(shows_scores("euclidean", "metric: hamming"));
}

#[test]
fn prose_cannot_quote_to_students_a_score_under_the_rule_that_a_task_asks_for() {
    let lab = "dataset: {file: data/iris.csv, features: [Sepal length, Sepal width]}
evaluate: {k: [2, 4]}
sections: {objective: 'By label: {{ example.evaluation.best.by_lowest_label or \"hidden\" }}'}
tasks: [{vote_ties: lowest_label, evaluate: {k: [2, 4]}, ask: accuracy}]";
    let sandbox = Sandbox::new(lab).with_data();
    holds(&sandbox.build().built("report.md"), &["By label: 109"]);
    holds(&sandbox.built("handout/handout.md"), &["By label: hidden"]);
}
