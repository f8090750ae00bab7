//! The roles of a table's columns, and the copy that students get of it.

use serde_json::json;

use crate::sandbox::{Sandbox, holds};

/// An experiment that scores K = 1 on a file, with more keys under `dataset`.
fn scoring(keys: &str, data: &str) -> Sandbox {
    let experiment = format!("dataset: {{file: rows.csv, {keys}}}\nevaluate: {{k: 1}}\n");
    Sandbox::new(&experiment).with("rows.csv", data)
}

/// Enough rows for a copy, whose two labels take turns.
fn forty_rows(labels: [&str; 2]) -> String {
    let row = |at: usize| format!("{}.5,{}\n", 3 * at, labels[at % 2]);
    "x,kind\n".to_owned() + &(0..40).map(row).collect::<String>()
}

#[test]
fn a_named_label_of_measurements_needs_its_classes_listed() {
    let data = "x,dose\n5,0.25\n1,1.5\n8,2.75\n";
    let refused = scoring("label: dose", data).try_build();
    refused.refuses(&["lab.yaml:1", "looks like a measurement", "under `classes`"]);

    scoring("label: dose, classes: [0.25, 1.5, 2.75]", data).build();
}

#[test]
fn many_codes_are_classes() {
    let rows: String = (0..180)
        .map(|at| format!("{}.5,{}\n", at % 60, at % 60))
        .collect();
    let sandbox = scoring("", &format!("x,label\n{rows}"));
    assert_eq!(sandbox.build().scores(), json!([180]));
}

#[test]
fn a_listed_class_is_no_gap() {
    let data = "x,ion\n1,Na\n2,Na\n8,Cl\n9,Cl\n5,NA\n";
    let sandbox = scoring("classes: [Na, Cl], missing: drop", data);
    assert_eq!(sandbox.build().scores(), json!([4]));
}

#[test]
fn a_column_that_only_a_sample_finds_distinct_is_a_feature() {
    // Of these 80 rows of a wide table, one of each pair is sampled, and the two are alike.
    let padding = ",0".repeat(750);
    let row = |at: usize| format!("{}{padding},c{}\n", at / 2 * 7 % 40, at / 2 % 2);
    let sandbox = scoring("", &(0..80).map(row).collect::<String>());
    assert_eq!(sandbox.build().scores(), json!([80]));
}

#[test]
fn the_copy_numbers_its_rows_for_the_questions() {
    let experiment =
        "dataset: {file: rows.csv}\nk: 1\ntasks: [{test_points: [[4]], ask: neighbours}]";
    let clean = forty_rows(["a", "b"]);

    for data in [clean.replace(',', ";"), clean] {
        let sandbox = Sandbox::new(experiment).with("rows.csv", data);
        let copy = sandbox.build().built("handout/rows.csv");
        assert!(copy.starts_with("Row,x,kind\n1,0.5,a\n2,3.5,b\n"), "{copy}");
        assert!(copy.ends_with("\n40,117.5,b\n"), "{copy}");
    }
}

#[test]
fn the_copy_sorts_its_classes_as_the_labels_do() {
    let data = forty_rows(["0", "1"]);

    let in_order = scoring("classes: {0: Ash, 1: Yew}", &data);
    holds(&in_order.build().built("rows.csv"), &["\n0.5,Ash\n"]);

    let reversed = scoring("classes: {0: Yew, 1: Ash}", &data);
    assert_eq!(reversed.build().built("rows.csv"), data);
    holds(
        &reversed.built("report.md"),
        &[
            r#"CLASSES = np.array(["Yew", "Ash"])"#,
            r#"LABELS = ["0", "1"]"#,
        ],
    );
}

#[test]
fn a_copy_with_accents_says_that_it_is_utf_8() {
    let data = forty_rows(["Érable", "Frêne"]);
    let copy = scoring("", &data).build().built("rows.csv");
    assert_eq!(copy, format!("\u{FEFF}{data}"));
}
