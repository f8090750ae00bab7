//! Dealing points and marking estimates.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::line;
use crate::sandbox::{Sandbox, column, csv_rows, holds};

/// The score and the feedback for each of some answers to a lab's only question.
fn marked(task: &str, answers: &[&str]) -> Vec<String> {
    let students = format!("students: {{roster: roster.csv, seed: 1}}\ntasks: [{task}]");
    let mut roster = "id\n".to_owned();
    let mut given = "id,Q1\n".to_owned();
    for (number, answer) in answers.iter().enumerate() {
        roster += &format!("S{number}\n");
        given += &format!("S{number},{answer}\n");
    }

    let sandbox = line(&students)
        .with("roster.csv", roster)
        .with("answers.csv", given);
    let marks = sandbox
        .build()
        .run("grade lab.yaml answers.csv")
        .exits(0)
        .out;
    let students = csv_rows(&marks).into_iter();
    students
        .map(|row| format!("{} {}", row[1], row[3]))
        .collect()
}

#[test]
fn an_estimate_is_marked_within_rounding_and_its_slips_are_named() {
    let task = "{test_points: [[0]], k: 4, weights: inverse}";
    for mark in marked(task, &["17.6", "17.556", "mean = 39.5/2.25", "Yield: 17.6"]) {
        assert_eq!(mark, "1 ");
    }

    let slips = [
        ("18", "18 should be 17.56."),
        ("16.5", "an unweighted mean"),
        ("39.5", "the sum, not divided"),
        ("9.88", "dividing by K instead of the total weight"),
        ("16.08", "no square root"),
        ("20.5", "K = 3"),
    ];
    let marks = marked(task, &slips.map(|(answer, _)| answer));
    for (mark, (_, cause)) in marks.iter().zip(slips) {
        holds(mark, &["0 Q1", cause]);
    }
}

#[test]
fn another_choice_among_tied_rows_is_right_but_no_number_between() {
    let marks = marked("{test_points: [[0]], k: 2}", &["25", "16", "20"]);

    assert_eq!(marks[0], "1 ");
    holds(&marks[1], &["1 Q1: accepted, since it rests on a tie"]);
    holds(&marks[2], &["0 Q1"]);
}

#[test]
fn targets_that_share_their_first_digits_are_asked_for_with_more() {
    let lab = "dataset: {rows: [[1, 1011.2], [3, 1013.9], [8, 1016.4]], target: 2}
students: {roster: roster.csv, seed: 1}
tasks: [{test_points: [[0]], k: 2}]";
    let sandbox = Sandbox::new(lab)
        .with("roster.csv", "id\nA\nB\n")
        .with("answers.csv", "id,Q1\nA,1012.6\nB,1010\n");

    holds(
        &sandbox.build().built("class/sheets/A.html"),
        &["5+ significant digits"],
    );
    holds(
        &sandbox.run("grade lab.yaml answers.csv").out,
        &["A,1,1", "B,0,1"],
    );
}

const PERSONAL: &str =
    "dataset: {file: data/iris.csv, target: Petal width, features: [Sepal length, Petal length]}
students: {count: 40, seed: reed-41}
tasks: [{personal_points: 1, k: [1, 4], scaling: zscore, weights: inverse}]";

fn dealt(sandbox: &Sandbox) -> Vec<Value> {
    let students = sandbox.build().json("class/results.json")["students"].take();
    column(&students, "estimates").as_array().unwrap().clone()
}

#[test]
fn personal_points_rest_on_no_tie_and_have_estimates_of_their_own() {
    let sandbox = Sandbox::new(PERSONAL).with_data();
    let dealt = dealt(&sandbox);

    let mut answers = BTreeSet::new();
    for estimates in &dealt {
        assert_eq!(column(estimates, "tied_rows_left_out_count"), json!([0, 0]));
        answers.insert(column(estimates, "prediction").to_string());
    }
    assert!(answers.len() >= 38, "{answers:?}");

    let marks = sandbox
        .run("grade lab.yaml reports/lab/class/key.csv")
        .exits(0)
        .out;
    assert_eq!(marks.matches(",2,2,").count(), 40, "{marks}");

    // Sheets are marked long after they are dealt, so no release may move these.
    let first_points: Vec<&Value> = dealt.iter().take(3).map(|it| &it[0]["point"]).collect();
    assert_eq!(
        json!(first_points),
        json!([[6.64, 5.02], [6.23, 4.43], [5.92, 5.85]])
    );
}

#[test]
fn a_deal_whose_estimates_are_all_the_same_is_reported() {
    let lab = "dataset: {rows: [[1, 1], [40, 0], [95, 1]], target: 2}
students: {count: 12, seed: 1}
tasks: [{personal_points: 1, k: 3}]";

    holds(
        &Sandbox::new(lab).build().built("report.md"),
        &["only one set of answers"],
    );
}

/// Rounds each step to the digits that the sheet asks for.
#[test]
fn a_student_who_keeps_the_digits_asked_for_gets_the_mark() {
    let sandbox = Sandbox::new(&PERSONAL.replace("[1, 4]", "4")).with_data();
    let students = sandbox.build().json("class/results.json")["students"].take();

    let mut answers = "id,Q1\n".to_owned();
    for student in students.as_array().unwrap() {
        let id = student["id"].as_str().unwrap();
        let sheet = sandbox.built(&format!("class/sheets/{id}.html"));
        let (_, asked) = sheet.split_once("Keep at least ").unwrap();
        let digits: usize = asked.split(' ').next().unwrap().parse().unwrap();
        let round = |value: f64| -> f64 { format!("{value:.*e}", digits - 1).parse().unwrap() };

        let mut weighted_sum = 0.0;
        let mut total_weight = 0.0;
        for neighbour in student["estimates"][0]["neighbours"].as_array().unwrap() {
            let weight = round(1.0 / round(neighbour["distance"].as_f64().unwrap()));
            weighted_sum += round(weight * neighbour["value"].as_f64().unwrap());
            total_weight += weight;
        }
        answers += &format!(
            "{id},{}\n",
            round(round(weighted_sum) / round(total_weight))
        );
    }

    sandbox.write("answers.csv", answers);
    let marks = sandbox.run("grade lab.yaml answers.csv").exits(0).out;
    assert_eq!(marks.matches(",1,1,").count(), 40, "{marks}");
}
