//! `init --data` writes an experiment that builds, and says what it chose.

use crate::sandbox::{Sandbox, holds};

/// A header and `count` rows.
fn table(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    let rows: Vec<String> = (0..count).map(row).collect();
    format!("{header}\n{}\n", rows.join("\n"))
}

/// What `init` prints, followed by the experiment, which must build.
#[track_caller]
fn propose(data: &str, options: &str) -> String {
    let sandbox = Sandbox::empty().with("lab.csv", data);
    let command = format!("init --data lab.csv {options}");
    let printed = sandbox.run(command.trim()).exits(0).out;
    printed + &sandbox.build().read("lab.yaml")
}

fn passenger(at: usize) -> String {
    let age = if at.is_multiple_of(10) {
        ""
    } else {
        ["18", "40.5", "63"][at % 3]
    };
    let cabin = if at < 8 { ["A1", "B2"][at % 2] } else { "" };
    let ticket = if at == 7 {
        "PC 17".into()
    } else {
        (900 + 7 * at).to_string()
    };
    let survived = at % 2;
    let alive = ["no", "yes"][survived];
    let port = ["S", "C", "Q"][at % 3];
    format!(
        "{},{survived},\"Doe, {at}\",{age},{ticket},{cabin},{alive},{port}",
        at + 1
    )
}

#[test]
fn columns_that_would_stop_or_spoil_the_build_are_left_out_with_their_reasons() {
    let header = "Key,Survived,Name,Age,Ticket,Cabin,Alive,Port";
    let expected = [
        "label: Survived",
        "This is a guess",
        "id: Key",
        "features: [Age, Port]",
        "`Name` only names",
        "`Ticket` has `PC 17`",
        "`Cabin` has 32 gaps",
        "`Alive` only restates the label",
        "36 of 40",
    ];
    holds(&propose(&table(header, 40, passenger), ""), &expected);
}

#[test]
fn numbers_with_a_recurring_word_are_categories() {
    let row = |at: usize| format!("{},{}", ["1", "2", "3+"][at % 3], ["ok", "poor"][at % 2]);
    holds(
        &propose(&table("rooms,verdict", 12, row), ""),
        &["text: [rooms]", "all 12"],
    );
}

#[test]
fn a_first_column_of_text_is_likelier_than_a_last_one_of_counts_until_the_label_is_named() {
    let row = |at: usize| format!("{},{}.5,{}", ["p", "q", "r"][at % 3], at % 7, at % 4);
    let data = table("glyph,width,strokes", 24, row);
    holds(&propose(&data, ""), &["label: glyph"]);

    let named = propose(&data, "--label strokes");
    holds(&named, &["label: strokes", "features: [glyph, width]"]);
    assert!(!named.contains("guess"), "{named}");
}

#[test]
fn a_last_column_of_codes_is_likelier_than_a_first_one_of_flags() {
    let row = |at: usize| format!("{},{}.5,{}", at % 2, at % 7, 1 + at % 5);
    let data = table("furry,mass,order", 30, row);
    holds(&propose(&data, ""), &["label: order"]);
}

#[test]
fn a_short_counter_is_the_id() {
    let row = |at: usize| format!("{},{},{}", at + 1, at % 3, ["in", "out"][at % 2]);
    holds(
        &propose(&table("Week,Rain,Stay", 7, row), ""),
        &["id: Week", "features: [Rain]"],
    );
}

#[test]
fn a_doubtful_header_is_settled_by_an_option() {
    let data = "2019,2020,c\n1,2,a\n2,3,a\n5,1,b\n7,2,b\n";
    holds(&propose(data, "--header true"), &["header: true", "all 4"]);
}

#[test]
fn a_last_column_of_measurements_is_the_target() {
    let row = |at: usize| format!("{}.25,{},{}.5", 3 * at, ["oak", "ash"][at % 2], 90 - at);
    let data = table("mass,wood,cost", 24, row);
    let expected = [
        "target: cost",
        "features: [mass, wood]",
        "as the label: `wood`",
    ];
    holds(&propose(&data, ""), &expected);

    holds(&propose(&data, "--target mass"), &["target: mass"]);
    holds(
        &propose(&data.replace("wood", "species"), ""),
        &["label: species"],
    );
}

#[test]
fn a_table_with_nothing_to_predict_is_refused_and_nothing_is_written() {
    let row = |at: usize| format!("{}.25,{}.5,Lot {at}", 3 * at, 9 - at);
    let sandbox = Sandbox::empty().with("lab.csv", table("mass,cost,lot", 8, row));

    let guessed = sandbox.run("init --data lab.csv");
    guessed.refuses(&["no column looks like classes", "`--target`"]);
    let as_label = sandbox.run("init --data lab.csv --label cost");
    as_label.refuses(&["`cost` looks like a measurement", "`--target`"]);
    let as_target = sandbox.run("init --data lab.csv --target lot");
    as_target.refuses(&["`lot` does not hold numbers"]);
    assert_eq!(sandbox.files(".").len(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_no_file() {
    let sandbox = Sandbox::empty();

    // The roster fits within this limit on a file's size, and the schema does not.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" init --example class";
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_knnlab")])
        .current_dir(sandbox.path("."))
        .output()
        .unwrap();

    holds(
        &String::from_utf8_lossy(&output.stderr),
        &["nothing was written"],
    );
    assert_eq!(output.status.code(), Some(2));
    assert!(sandbox.files(".").is_empty());
}
