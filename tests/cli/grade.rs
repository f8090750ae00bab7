//! Marking.

use crate::sandbox::{Sandbox, csv_rows, holds};

/// From the origin, unscaled: A at 5, B at 6, C at 6, D at 50. By Manhattan distance, A comes third.
fn class(task: &str) -> Sandbox {
    let sandbox = Sandbox::new(&format!(
        "dataset:
  columns: [Name, x, y, Colour]
  rows: [[A, 3, 4, Red], [B, 6, 0, Blue], [C, 0, 6, Green], [D, 50, 0, Blue]]
students: {{roster: roster.csv, seed: 1}}
test_points: [[0, 0]]
k: 1
tasks: [{task}]"
    ))
    .with("roster.csv", "id\nS1\nS2\n007\n");
    sandbox.build();
    sandbox
}

/// The first student's score and feedback.
fn mark(task: &str, answer: &str) -> (String, String) {
    let sandbox = class(task).with("answers.csv", format!("student,Q1\nS1,\"{answer}\"\n"));
    let row = csv_rows(&sandbox.run("grade lab.yaml answers.csv").exits(0).out).remove(0);
    (row[1].clone(), row[3].clone())
}

#[test]
fn a_form_export_is_read_and_nobody_is_dropped_in_silence() {
    let export = "Timestamp,Student ID,1. Which class?,q2 (neighbours)
9:00, s1 ,blue,B
9:05,S9,Red,A
9:10,7, RED ,a
9:15,S1,red,D
";
    let run = class("{ask: [class, neighbours]}")
        .with("answers.csv", export)
        .run("grade lab.yaml answers.csv")
        .exits(0);
    assert!(run.out.starts_with("student,score,out_of,feedback\n"));
    let marks = csv_rows(&run.out);
    assert_eq!(
        marks
            .iter()
            .map(|row| row[..3].join(" "))
            .collect::<Vec<_>>(),
        ["S1 1 2", "S2 0 2", "007 2 2"]
    );
    holds(&marks[0][3], &["Submitted 2 times", "Q2: D should be A"]);
    holds(
        &run.err,
        &[
            "unknown ids",
            "`S9`",
            "missing students",
            "`S2`",
            "repeated submissions",
        ],
    );
}

#[test]
fn any_defensible_answer_counts() {
    let cases = [
        (
            "{k: 2, ask: neighbours}",
            ["A, B", "c and a", "1 3"],
            ["B, C", "A", "A, A"],
        ),
        (
            "{k: 2, ask: neighbours}",
            ["A-B", "A (Red), B (Blue)", "rows 1 and 2"],
            ["A (B), C", "A-D", "A or B"],
        ),
        (
            "{test_points: [[1, 1]], ask: distance}",
            ["√13", "d = sqrt(13)", "3.61 cm"],
            ["√14", "13", "cm"],
        ),
        (
            "{k: 1}",
            ["Red (1–0)", "RED", "'Red'"],
            ["Red (or Blue)", "Blue (1–0)", "1"],
        ),
        (
            "{k: 3}",
            ["Red", "Blue", "green."],
            ["Purple", "", "Red or Blue"],
        ),
        (
            "{test_points: [[1, 1]], ask: distance}",
            ["3.606", "3,61", "3.6"],
            ["4", "3.62", "3.7"],
        ),
        (
            "{test_points: [[1, 1]], ask: distance}",
            ["d 3.61", "d=3.61", "~3.6"],
            ["d 3.7", "d", "~4"],
        ),
    ];
    for (task, right, wrong) in cases {
        right
            .iter()
            .for_each(|answer| assert_eq!(mark(task, answer).0, "1", "{task}: {answer}"));
        wrong
            .iter()
            .for_each(|answer| assert_eq!(mark(task, answer).0, "0", "{task}: {answer}"));
    }
}

#[test]
fn a_platforms_own_numbers_and_columns_are_not_taken_for_answers() {
    for export in [
        "Student ID,1. Name,2. Q1 class,3. Q2 neighbours\nS1,Ada,Red,A",
        "ID number,Question 1,Response 1,Question 2,Response 2\nS1,Which class?,Red,Which rows?,A",
        "id,8812: Q1 Class,1.0,8813: Q2 Rows,1.0\nS1,Red,0,A,0",
    ] {
        let run = class("{ask: [class, neighbours]}")
            .with("a.csv", export)
            .run("grade lab.yaml a.csv")
            .exits(0);
        assert_eq!(csv_rows(&run.out)[0][1], "2", "{export}");
    }
}

#[test]
fn what_needs_a_person_is_said() {
    let grade = |export: &str| {
        class("{ask: [class, distance]}")
            .with("a.csv", export)
            .run("grade lab.yaml a.csv")
    };
    grade("Lab partner,Me,Q1\nS2,S1,Red\nS1,S2,Blue").refuses(&[
        "`Lab partner`",
        "`Me`",
        "hold students' ids",
    ]);
    holds(
        &grade("id,Q1,Q2\nS1,Crimson,five").exits(0).err,
        &["could not be read", "Q1 `Crimson`", "Q2 `five`"],
    );
    holds(
        &mark("{test_points: [[1, 1]], ask: distance}", "3.6100").1,
        &["3.6100 should be 3.60555"],
    );
}

#[test]
fn a_common_slip_is_named() {
    let cases = [
        ("{scaling: minmax}", "Red", "no scaling"),
        ("{k: 1}", "Blue", "Manhattan distance"),
        (
            "{k: 4, weights: inverse_square}",
            "Blue",
            "an unweighted vote",
        ),
        ("{k: 4}", "Red", "K = 1"),
        ("{ask: distance}", "25", "no square root"),
    ];
    for (task, answer, slip) in cases {
        holds(&mark(task, answer).1, &["possible cause", slip]);
    }
    assert!(!mark("{ask: distance}", "123").1.contains("possible cause"));
}
