//! Personal sheets and keys.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, csv_rows, holds};

const CLASS: &str = include_str!("../../experiments/class.yaml");
const OWN_POINT: &str = "students: {roster: data/roster.csv, seed: hush-7}\ntasks: [{personal_points: 1, k: [1, 3, 5]}]";

fn roster(count: usize) -> String {
    (1..=count).fold("id\n".to_owned(), |roster, number| {
        format!("{roster}S{number:03}\n")
    })
}

/// One field of each student's classifications.
fn dealt(sandbox: &Sandbox, field: &str) -> Vec<Value> {
    let students = column(
        &sandbox.json("class/results.json")["students"],
        "classifications",
    );
    students
        .as_array()
        .unwrap()
        .iter()
        .map(|own| column(own, field))
        .collect()
}

fn commonest(answers: &[Value]) -> usize {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    answers
        .iter()
        .for_each(|answer| *counts.entry(answer.to_string()).or_default() += 1);
    counts.into_values().max().unwrap()
}

/// Sheets that are already printed depend on these. Never update them.
#[test]
fn the_draw_is_fixed_for_good() {
    let first_points = |sandbox: Sandbox| {
        let sandbox = sandbox.with_data().with("data/roster.csv", roster(3));
        dealt(sandbox.build(), "point")
            .iter()
            .map(|points| points[0].clone())
            .collect::<Value>()
    };
    assert_eq!(
        first_points(Sandbox::fruit(OWN_POINT)),
        json!([[137.4, 6.77], [136.7, 6.82], [153.5, 6.75]])
    );
    let iris =
        "dataset: {file: data/iris.csv}\nscaling: zscore\nweights: inverse\nmetric: manhattan\n";
    assert_eq!(
        first_points(Sandbox::new(&format!("{iris}{OWN_POINT}"))),
        json!([
            [6.4, 3.3, 3.8, 2],
            [4.9, 2.7, 4.5, 1.6],
            [6.8, 2.7, 4.5, 1.8]
        ])
    );
    let mixed = "dataset: {rows: [[1, u, a], [2.5, v, a], [3, u, b], [4, v, a], [5, u, b], [7, w, b], [8, w, a]]}\n";
    assert_eq!(
        first_points(Sandbox::new(&format!(
            "{mixed}scaling: minmax\n{OWN_POINT}"
        ))),
        json!([[4.225, "u"], [1.2411, "u"], [1.9263, "u"]])
    );
}

#[test]
fn listing_the_classes_deals_nobody_another_point() {
    let sandbox = Sandbox::new(CLASS).with("data/roster.csv", roster(20));
    let points = dealt(sandbox.build(), "point");
    for classes in ["[Red, Blue]", "[Blue, Red]"] {
        sandbox.write(
            "lab.yaml",
            CLASS.replace("  rows:", &format!("  classes: {classes}\n  rows:")),
        );
        assert_eq!(dealt(sandbox.build(), "point"), points);
    }
}

#[test]
fn two_tasks_with_one_set_of_ks_get_different_points() {
    let sandbox =
        Sandbox::fruit(&OWN_POINT.replace("5]}]", "5]}, {personal_points: 1, k: [5, 3, 1]}]"));
    assert!(
        dealt(sandbox.with("data/roster.csv", roster(5)).build(), "point")
            .iter()
            .all(|own| own[0] != own[3])
    );
}

#[test]
fn the_students_copy_calls_the_rows_what_the_key_does() {
    let rows = |id: fn(usize) -> String| {
        (1..=40)
            .map(|at| format!("{},{},{}\n", id(at), 3 * at, at / 20))
            .collect::<String>()
    };
    let cases = [
        (
            rows(|at| {
                if at == 2 {
                    "?".into()
                } else {
                    format!("{at}.5")
                }
            }),
            "3,3.5,9,0",
        ),
        (rows(|at| format!("plant {at}x")), "plant 2x,6,0"),
    ];
    for (rows, second) in cases {
        let sandbox = Sandbox::new("dataset: {file: plants.csv, missing: drop}\nevaluate: {k: 1}")
            .with("plants.csv", format!("a,b,Class\n{rows}"));
        assert_eq!(
            sandbox.build().built("handout/plants.csv").lines().nth(2),
            Some(second)
        );
    }
}

#[test]
fn a_name_may_come_in_two_columns() {
    let sandbox =
        Sandbox::fruit(OWN_POINT).with("data/roster.csv", "ID,Last name,First name\nS1,Li,Bo\n");
    holds(&sandbox.build().built("class/sheets/S1.html"), &["Bo Li"]);
}

#[test]
fn each_new_lab_has_a_seed_of_its_own() {
    let sandbox = Sandbox::empty();
    ["a", "b"].iter().for_each(|folder| {
        _ = sandbox
            .run(&format!("init {folder} --example class"))
            .exits(0)
    });
    assert_ne!(sandbox.read("a/class.yaml"), sandbox.read("b/class.yaml"));
}

#[test]
fn points_teach_and_guessing_does_not_pay() {
    let sandbox = Sandbox::new(CLASS).with("data/roster.csv", roster(300));
    let answers = dealt(sandbox.build(), "prediction");
    assert!(
        answers
            .iter()
            .all(|own| own[0] != own[1] || own[1] != own[2])
    );
    assert!(commonest(&answers) <= 165);
    assert!(
        dealt(&sandbox, "point")
            .iter()
            .map(Value::to_string)
            .collect::<BTreeSet<_>>()
            .len()
            > 280
    );
    for ties in ["other_outcomes", "tied_rows_left_out"] {
        assert!(
            dealt(&sandbox, ties)
                .iter()
                .all(|own| *own == json!([[], [], []]))
        );
    }
    assert!(sandbox.built("class/sheets.html").len() < 2 << 20);
}

#[test]
fn the_instructor_hears_when_steady_points_are_mixed_in() {
    let sandbox = Sandbox::fruit(OWN_POINT).with("data/roster.csv", roster(200));
    holds(&sandbox.try_build().exits(0).out, &["mixed in"]);
    assert!(commonest(&dealt(&sandbox, "prediction")) <= 110);
}

#[test]
fn a_sheet_depends_on_no_other_student_and_its_points_on_no_prose() {
    let sandbox = Sandbox::fruit(OWN_POINT).with("data/roster.csv", "id,name\nS1,Ada\nS2,Bo\n");
    let (sheet, points) = (
        sandbox.build().built("class/sheets/S2.html"),
        dealt(&sandbox, "point"),
    );
    assert!(
        ["S1<", "Ada", "hush-7"]
            .iter()
            .all(|secret| !sheet.contains(secret))
    );

    sandbox.write("data/roster.csv", "Name;ID\nBo;S2\nCy;S3\n");
    assert_eq!(sandbox.build().built("class/sheets/S2.html"), sheet);
    assert!(!sandbox.path("reports/lab/class/keys/S1.html").exists());
    sandbox.edit(
        "lab.yaml",
        "[{personal_points",
        "[{k: 1}, {title: New, prompt: Think., personal_points",
    );
    sandbox.run("build lab.yaml --redeal").exits(0);
    assert_eq!(dealt(&sandbox, "point")[0], points[1]);
    sandbox.edit("lab.yaml", "hush-7", "hush-8");
    sandbox.run("build lab.yaml --redeal").exits(0);
    assert_ne!(dealt(&sandbox, "point")[0], points[1]);
}

#[test]
fn an_id_never_chooses_a_path_or_runs_in_a_spreadsheet() {
    let ids = ["../../out", "a/b", "ab", "AB", "con", "=1+1", "李", "王"];
    let sandbox =
        Sandbox::fruit(OWN_POINT).with("data/roster.csv", format!("id\n{}\n", ids.join("\n")));
    let names: BTreeSet<_> = sandbox
        .build()
        .files("reports/lab/class/sheets")
        .keys()
        .map(|name| name.to_lowercase())
        .collect();
    assert!(names.len() == ids.len() && names.iter().all(|name| !name.contains('/')));
    assert_eq!(csv_rows(&sandbox.built("class/key.csv"))[5][0], "'=1+1");
    let marks = csv_rows(
        &sandbox
            .run("grade lab.yaml reports/lab/class/key.csv")
            .exits(0)
            .out,
    );
    assert!(marks.len() == ids.len() && marks.iter().all(|row| row[1..] == ["3", "3", ""]));
}

#[test]
fn a_repeated_id_is_an_error() {
    let sandbox = Sandbox::fruit(OWN_POINT).with("data/roster.csv", "id\nS1\nS2\nS1\n");
    sandbox
        .try_build()
        .refuses(&["roster.csv:4", "`S1` is repeated"]);
}

#[test]
fn rows_that_always_tie_are_refused_with_a_remedy_that_works() {
    let lab = "dataset: {file: data.csv}
students: {count: 5, seed: 1}
tasks:
  - {personal_points: 1, k: [3]}
";
    let rows = "1.5,A\n1.5,A\n1.5,A\n1.5,B\n9.5,B\n9.5,B\n9.5,B\n9.5,A\n".repeat(3);
    let data = format!("x,Class\n{rows}");

    let by_row_order = Sandbox::new(lab).with("data.csv", &data);
    by_row_order
        .try_build()
        .refuses(&["clear of ties", "`distance_ties: all`"]);

    let all_tied = Sandbox::new(&format!("{lab}distance_ties: all\n")).with("data.csv", &data);
    all_tied.try_build().exits(0);
}

#[test]
fn tasks_that_differ_only_in_distance_ties_get_points_of_their_own() {
    let lab = "dataset: {file: data/iris.csv}
students: {count: 5, seed: 1}
tasks:
  - {personal_points: 1, k: [1, 5]}
  - {personal_points: 1, k: [1, 5], distance_ties: all}";
    let results = Sandbox::new(lab)
        .with_data()
        .build()
        .json("class/results.json");

    for student in results["students"].as_array().unwrap() {
        let [first, _, second, _] = &student["classifications"].as_array().unwrap()[..] else {
            panic!("each task has two K values");
        };
        assert_ne!(first["point"], second["point"]);
    }
}
