//! A page says each thing once, and a handout can be done from the page.

use crate::sandbox::{Sandbox, holds, lacks};

const HANDOUT: &str = "handout/handout.md";
const ROWS: &str = "[[0, 0, a], [1, 0, a], [0, 3, a], [4, 0, b], [5, 1, b], [6, 6, b]]";
const RANKING: &str = "Sum of squares";

fn lab(settings: &str) -> Sandbox {
    let dataset = format!("dataset: {{columns: [x, y, Kind], rows: {ROWS}}}");
    let sandbox = Sandbox::new(&format!("{dataset}\n{settings}"));
    sandbox.build();
    sandbox
}

fn with_task(task: &str) -> Sandbox {
    lab(&format!("test_points: [[2, 1]]\nk: 3\ntasks: [{task}]"))
}

fn rankings(sandbox: &Sandbox, page: &str) -> usize {
    sandbox.built(page).matches(RANKING).count()
}

#[test]
fn of_many_points_one_is_worked_unless_the_author_asks_for_more() {
    let points: Vec<String> = (0..12).map(|x| format!("[{x}, 1]")).collect();
    let settings = format!("test_points: [{}]\nk: 1", points.join(", "));

    let by_default = lab(&settings);
    assert_eq!(rankings(&by_default, "report.md"), 1);
    holds(&by_default.built("report.md"), &["| 12 | (11, 1) | b |"]);

    let on_request = lab(&format!("{settings}\nworked_points: 10"));
    assert_eq!(rankings(&on_request, "report.md"), 10);
}

#[test]
fn a_point_that_is_only_tabled_keeps_its_tie_note() {
    let sandbox = lab("test_points: [[0, 1], [2.5, 0], [6, 5], [5, 5]]\nk: 1");

    holds(
        &sandbox.built("report.md"),
        &[
            "Ties for point 2, (2.5, 0):",
            "in place of row 2, b would win",
        ],
    );
}

#[test]
fn a_task_on_the_examples_point_refers_to_its_ranking() {
    let sandbox = with_task("{k: [3, 5]}");

    assert_eq!(rankings(&sandbox, "report.md"), 1);
    assert_eq!(rankings(&sandbox, HANDOUT), 1);
    holds(
        &sandbox.built(HANDOUT),
        &["has the ranking", "For K = 3, the example's own result"],
    );
}

#[test]
fn new_weights_are_shown_beside_the_examples_distances() {
    let sandbox = with_task("{k: 1, weights: inverse_square}");

    holds(&sandbox.built("report.md"), &["| 1 | 2 | a | 1.414 | 0.5"]);
    holds(&sandbox.built(HANDOUT), &["and their weights"]);
    lacks(&sandbox.built(HANDOUT), &["own result"]);
}

#[test]
fn nothing_refers_to_a_ranking_that_is_not_there() {
    for sandbox in [
        with_task("{scaling: minmax}"),
        with_task("{test_points: [[2, 2]]}"),
        lab("test_points: [[2, 1]]\nk: 3\ntasks: [{k: 5}]\nsections: {example: false}"),
    ] {
        lacks(
            &sandbox.built("report.md"),
            &["those of the worked example"],
        );
        holds(&sandbox.built(HANDOUT), &["Distances from"]);
    }
}

#[test]
fn a_scaling_task_and_a_prompt_have_room_for_their_answers() {
    let handout = with_task("{scaling: zscore, prompt: What changed?}").built(HANDOUT);
    let (_, task) = handout.split_once("What changed?").unwrap();

    holds(
        task,
        &[
            "| Mean | Standard deviation |",
            "| Row | x | y |",
            "(2, 1), scaled:",
            "Answer:",
        ],
    );
}

#[test]
fn a_task_shows_the_scaling_of_its_point_after_an_evaluation() {
    let settings = "scaling: minmax\nevaluate: {method: leave_one_out, k: 1}";
    let sandbox = lab(&format!(
        "{settings}\ntasks: [{{test_points: [[2, 1]], k: 1}}]"
    ));
    let report = sandbox.built("report.md");
    let (_, task) = report.split_once("### Task 1").unwrap();

    holds(task, &["| x | 0 | 6 |"]);
}

#[test]
fn a_wide_sheet_gives_the_whole_point_and_names_its_file() {
    let row = |row: usize| {
        let values = (1..=14).map(|feature| (row * feature * 7 % 23).to_string());
        format!("[{}, c{}]", Vec::from_iter(values).join(", "), row % 2)
    };
    let rows = Vec::from_iter((0..20).map(row)).join(", ");
    let sandbox = Sandbox::new(&format!(
        "dataset: {{rows: [{rows}]}}\nk: 1\nstudents: {{roster: roster.csv, seed: 1}}\ntasks: [{{personal_points: 1}}]"
    ))
    .with("roster.csv", "id\nS1\n");
    let sheet = sandbox.build().built("class/sheets/S1.html");

    let (_, rest) = sheet.split_once("Classify the point (").unwrap();
    let (point, _) = rest.split_once(')').unwrap();
    assert_eq!(point.split(", ").count(), 14, "{point}");
    holds(&sheet, &["need a computer", "<code>data.csv</code>"]);
}

#[test]
fn insights_name_the_results_that_show_them() {
    let report = lab("test_points: [[2.4, 0.2]]\nk: [1, 2, 3]").built("report.md");
    holds(
        &report,
        &[
            "(2.4, 0.2) is level",
            "At K = 2 the prediction for (2.4, 0.2) rests on a tie",
        ],
    );

    let report = lab("test_points: [[2.55, 0]]\nk: [1, 3]").built("report.md");
    holds(&report, &["is b at K = 1 but a at K = 3"]);
    lacks(&report, &["odd K", "ties are broken", "outlasts"]);
}

#[test]
fn a_browser_that_is_missing_or_fails_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::fruit("");

    sandbox
        .run("build lab.yaml --pdf --browser no-such-browser")
        .refuses(&["no-such-browser", "--browser PATH"]);
    sandbox
        .run("build lab.yaml --pdf --browser lab.yaml")
        .refuses(&["cannot print with this program"]);
    assert!(!sandbox.path("reports/lab").exists());
}
