//! Questions about scores and boundaries, a task's own questions, and their marks.

use crate::sandbox::{Sandbox, csv_rows, holds, lacks};

/// Left out in turn, 4 of the 6 rows are right at K = 1, and none at K = 5.
const LINE: &str = "dataset:
  columns: [x, y, Colour]
  rows: [[0, 0, Red], [1, 0, Red], [5, 0, Red], [7, 0, Blue], [10, 0, Blue], [11, 1, Blue]]
";

const EVERY_KIND: &str = "tasks:
  - title: Own point
    test_points: [[2, 0]]
    k: 1
    marks: 2
    questions:
      - {text: 'Which is lazy?', choices: [A tree, '**KNN**', 'A line'], answer: KNN, marks: 0.5}
      - {text: 'How far is {{ task.points.shown[0] }} from row 1?', answer: 2, within: 0.25}
  - {evaluate: {k: [1, 5]}, ask: [accuracy, best_k], marks: 0.1}
  - {ask: boundary, k: 1, marks: 3}
  - questions: [{text: Why scale?, marks: 2, solution: Units differ.}]
  - {title: Reflect, prompt: What did you learn?}
";

fn lab(students: usize, tasks: &str) -> Sandbox {
    Sandbox::new(&format!(
        "{LINE}students: {{count: {students}, seed: 1}}\n{tasks}"
    ))
}

/// Each answer to the task's first question goes to a student of its own.
#[track_caller]
fn check(task: &str, right: &[&str], wrong: &[&str]) {
    let answers = [right, wrong].concat();
    let mut table = "student,Q1\n".to_owned();
    for (number, answer) in (1..).zip(&answers) {
        table += &format!("{number},\"{answer}\"\n");
    }
    let sandbox = lab(answers.len(), &format!("tasks: [{task}]")).with("answers.csv", table);

    let rows = csv_rows(
        &sandbox
            .build()
            .run("grade lab.yaml answers.csv")
            .exits(0)
            .out,
    );
    let marked = answers.iter().zip(rows);
    let accepted: Vec<&str> = marked
        .filter(|(_, row)| row[1] == "1")
        .map(|(it, _)| *it)
        .collect();
    assert_eq!(accepted, right);
}

#[test]
fn every_kind_is_numbered_and_priced_and_the_key_earns_it_all() {
    let sandbox = lab(1, EVERY_KIND);
    assert_eq!(
        sandbox.build().built("class/key.csv"),
        "student,Q1,Q2,Q3,Q4,Q5,Q6,Q7 marks,Q8 marks\n1,Red,(b) KNN,2,66.7%,0.0%,1,3,2\n"
    );
    holds(
        &sandbox.built("class/sheets/1.html"),
        &[
            "worth 8.8 marks in all",
            "<strong>Q2</strong> (0.5 marks)",
            "(b) <strong>KNN</strong>",
            "How far is (2, 0) from row 1?",
            "This task carries no marks.",
        ],
    );
    holds(
        &sandbox.built("class/keys/1.html"),
        &["<strong>2</strong> ± 0.25", "Units differ."],
    );

    let marks = sandbox
        .run("grade lab.yaml reports/lab/class/key.csv")
        .exits(0);
    holds(&marks.out, &["1,8.8,8.8,Q7: 3 of 3. Q8: 2 of 2.,0\n"]);
    holds(
        &marks.err,
        &["tasks that carry no marks", ": task 5 (Reflect)\n"],
    );
}

#[test]
fn an_accuracy_is_a_percentage_a_share_or_a_fraction() {
    let right = [
        "66.7",
        "66.67 %",
        "67%",
        "0.667",
        "4/6",
        "4 out of 6",
        "66,7",
        "66.7% (4/6)",
    ];
    let wrong = [
        "66",
        "0.7",
        "33.3",
        "5/6",
        "4",
        "0.667%",
        "66.7 or 83.3",
        "66.7% (5/6)",
    ];
    check("{evaluate: {k: 1}, ask: accuracy}", &right, &wrong);
}

#[test]
fn any_k_that_does_best_is_the_best() {
    let task = "{evaluate: {k: [1, 2, 5]}, weights: inverse_square, ask: best_k}";
    check(
        task,
        &["1", "K = 1", "2", "best k is 2"],
        &["3", "1.2", "1 or 2"],
    );
}

#[test]
fn a_choice_is_named_by_its_letter_or_its_words() {
    let task = "{questions: [{text: T, choices: [a tree, '$k = 1$', '<=50K'], answer: '$k = 1$'}]}";
    let right = ["b", "B.", "(b)", "option b", "k=1", "$k = 1$", "b) k = 1"];
    let wrong = ["a", "a tree", "b or c", "b, c", "b) <=50K", "2", "banana"];
    check(task, &right, &wrong);
}

#[test]
fn a_comment_is_no_part_of_a_choice() {
    let task =
        "{questions: [{text: T, choices: [yes <!-- right -->, 'no {# trap #}'], answer: yes}]}";
    check(task, &["yes", "a"], &["no"]);
}

#[test]
fn under_tuning_the_key_is_the_mean_over_the_folds() {
    let sandbox = Sandbox::new(
        "dataset: {file: data/iris.csv, features: [Sepal length, Sepal width]}
tasks: [{ask: [accuracy, best_k], evaluate: {test_size: 139, seed: 1, stratify: true, tune: {folds: 3}, k: [1, 3]},
  solution: 'Means: {% for it in task.result.evaluation.scores.shown %}**{{ it.value }}%** {% endfor %}'}]",
    );
    let report = sandbox.with_data().build().built("report.md");
    let means = report.lines().find_map(|line| line.strip_prefix("Means: "));
    let keys = report
        .lines()
        .filter(|line| line.contains("accuracy on the folds for K"));
    let keys: Vec<&str> = keys.filter_map(|line| line.rsplit(' ').nth(1)).collect();
    assert_eq!(Some(keys.join(" ").as_str()), means);
}

#[test]
fn choices_that_are_letters_get_no_others() {
    check(
        "{questions: [{text: T, choices: [B, A], answer: A}]}",
        &["A", "a"],
        &["B", "(b)"],
    );
}

#[test]
fn a_number_is_right_within_its_tolerance_or_else_exactly() {
    let within = "{questions: [{text: T, answer: 0.3, within: 0.1}]}";
    check(
        within,
        &["0.2", "0.4", "1/3", "30%"],
        &["0.41", "0.19", "0"],
    );
    check(
        "{questions: [{text: T, answer: 0.5}]}",
        &["0.50", "1/2"],
        &["0.51", "1"],
    );
}

#[test]
fn a_quoted_answer_is_each_students_own_and_allows_for_its_rounding() {
    let tasks = "tasks: [{personal_points: 1, k: 1, questions: [
      {text: T, choices: [Red, Blue], answer: '{{ task.result.prediction }}'}]}]";
    let keys = csv_rows(&lab(8, tasks).build().built("class/key.csv"));
    for choice in ["(a) Red", "(b) Blue"] {
        assert!(keys.iter().any(|row| row[2] == choice));
    }
    assert!(keys.iter().all(|row| row[2].ends_with(&row[1])));

    let task = "{evaluate: {k: 1}, questions: [{text: T, answer: '{{ task.result.evaluation.best.percent }}'}]}";
    check(task, &["66.7", "66.667"], &["66.6"]);
}

#[test]
fn a_task_asks_for_the_examples_scores_and_the_handout_loses_them() {
    let sandbox = Sandbox::new(&format!(
        "{LINE}test_points: [[2, 0]]\nk: 3\nevaluate: {{k: [1, 5]}}\ntasks: [{{k: 1, ask: accuracy}}]"
    ));
    holds(
        &sandbox.build().built("report.md"),
        &["| Q1 | The accuracy for K = 1", "**66.7%**"],
    );
    let handout = sandbox.built("handout/handout.md");
    assert!(!handout.contains("66.7") && !handout.contains("Q2"));
}

#[test]
fn a_lab_of_one_boundary_speaks_of_that_task_alone() {
    let sandbox = Sandbox::new(&format!(
        "{LINE}tasks: [{{ask: boundary, k: 1, scaling: minmax}}]"
    ));
    let report = sandbox.build().built("report.md");
    holds(&report, &["## Objective\n\nTo draw the boundary"]);
    lacks(&report, &["dominates", "Units matter"]);
}

#[test]
fn a_grid_has_equal_axes_and_the_key_only_adds_the_boundary() {
    let sandbox = Sandbox::new(&format!("{LINE}tasks: [{{ask: boundary, k: 1}}]"));
    let grid = sandbox.build().built("handout/figures/q1-grid.svg");
    let key = sandbox.built("figures/q1-boundary.svg");
    assert!(key.len() > grid.len());

    let drawn = roxmltree::Document::parse(&grid).unwrap();
    let solved = roxmltree::Document::parse(&key).unwrap();
    for size in ["width", "height"] {
        assert_eq!(
            drawn.root_element().attribute(size),
            solved.root_element().attribute(size)
        );
    }

    // Each of these labels stands on the y axis and on the x axis.
    let places = |label: &str, axis: &str| -> Vec<f64> {
        let labels = drawn.descendants().filter(|node| {
            node.has_tag_name("text") && node.text().is_some_and(|text| text.trim() == label)
        });
        labels
            .map(|node| node.attribute(axis).unwrap().parse().unwrap())
            .collect()
    };
    let step = |axis: &str| {
        let pairs = places("0", axis).into_iter().zip(places("4", axis));
        pairs
            .map(|(from, to)| (to - from).abs())
            .fold(0.0, f64::max)
    };
    assert!(step("x") > 0.0 && (step("x") / step("y") - 1.0).abs() < 0.005);
}

#[test]
fn a_written_answer_gets_lines_in_proportion_to_its_marks() {
    let lines = |marks: usize| {
        let tasks = format!("tasks: [{{questions: [{{text: Why?, marks: {marks}}}]}}]");
        let sheet = lab(1, &tasks).build().built("class/sheets/1.html");
        sheet.matches("class=\"blank line\"").count()
    };
    assert_eq!([lines(1), lines(4)], [3, 12]);
}

#[test]
fn the_lock_guards_every_kind_and_lets_wording_change() {
    let sandbox = lab(1, EVERY_KIND);
    let dealt = sandbox.build().read("lab.yaml");

    for (old, new) in [
        ("answer: KNN", "answer: A tree"),
        ("A tree, '**KNN**', 'A line'", "'A line', '**KNN**', A tree"),
        ("within: 0.25", "within: 0.5"),
        ("marks: 0.1", "marks: 1"),
        ("k: [1, 5]", "k: [1, 3]"),
        ("k: [1, 5]", "k: [1, 5], score: balanced_accuracy"),
        ("boundary, k: 1", "boundary, k: 1, metric: manhattan"),
        ("Why scale?, marks: 2", "Why scale?, marks: 3"),
    ] {
        sandbox.edit("lab.yaml", old, new);
        sandbox
            .try_build()
            .refuses(&["has changed since its sheets were dealt"]);
        sandbox.write("lab.yaml", &dealt);
    }

    sandbox.edit("lab.yaml", "Why scale?", "Why do we scale?");
    sandbox.edit("lab.yaml", "Units differ.", "Their units differ.");
    sandbox.build();
}

#[test]
fn a_question_that_cannot_be_asked_is_refused() {
    for (task, complaint) in [
        ("ask: accuracy", "the task has none"),
        ("ask: best_k, evaluate: {k: 1}", "only one K"),
        ("ask: boundary", "give the task a `k`"),
        ("ask: boundary, k: 1, metric: hamming", "no boundary"),
        (
            "ask: boundary, k: 1, personal_points: 1",
            "asks nothing about them",
        ),
        (
            "prompt: Why?, marks: 2",
            "write the question under `questions`",
        ),
        ("questions: [{text: T, marks: 0}]", "`marks` cannot be `0`"),
        ("questions: [{text: T, choices: [a, b]}]", "no `answer`"),
        (
            "questions: [{text: T, choices: [a], answer: a}]",
            "1 choice",
        ),
        (
            "questions: [{text: T, choices: [x, x], answer: x}]",
            "two choices read `x`",
        ),
        (
            "questions: [{text: T, choices: [Red, Blue], answer: Rde}]",
            "`Red`",
        ),
        (
            "questions: [{text: T, choices: [x, ''], answer: x}]",
            "this is empty",
        ),
        (
            "questions: [{text: T, answer: '{{ task.result.prediction }}'}]",
            "a prediction only with",
        ),
        ("questions: [{text: T, answer: Red}]", "is not a number"),
        ("questions: [{text: T, within: 1}]", "`within` goes only"),
        (
            "questions: [{text: T, answer: 1, within: -1}]",
            "`within` cannot be",
        ),
        ("questions: [{text: '{{ task.result.k }}'}]", "result"),
    ] {
        lab(1, &format!("tasks: [{{{task}}}]"))
            .try_build()
            .refuses(&[complaint, "lab.yaml:"]);
    }
}

#[test]
fn a_minus_counts_however_it_is_typed() {
    let negative = ["-5", "–5", "- 5", "− 5", "y = – 5", "answer: —5"];
    let positive = ["5", "answer - 5", "answer – 5"];
    check("questions: [{text: x, answer: -5}]", &negative, &positive);
    check("questions: [{text: x, answer: 5}]", &positive, &negative);
}

#[test]
fn per_cent_may_be_spelt_out() {
    let right = ["50 percent", "50 per cent", "50 por ciento"];
    check(
        "questions: [{text: x, answer: 0.5}]",
        &right,
        &["5 percent"],
    );
}
