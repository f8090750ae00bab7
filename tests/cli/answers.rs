//! Answers as students type them.

use crate::sandbox::{Sandbox, csv_rows, holds};

/// From the origin: H at √2, D at √10, Big Ben at 5, A at 15,003 and R at 20,000.
const NAMED: &str = "columns: [Name, x, y, Colour]
  rows: [[H, 1, 1, Red], [D, 1, 3, Red], [Big Ben, 3, 4, Dark blue], [A, 15003, 0, Blue], [R, 20000, 0, Blue]]";
const NUMBERED: &str = "rows: [[1, 1, A], [2, 1, A], [1, 3, A], [6, 6, B], [7, 5, B]]";

/// Each answer goes to a student of its own.
#[track_caller]
fn check(dataset: &str, task: &str, right: &[&str], wrong: &[&str]) {
    let answers = [right, wrong].concat();
    let mut roster = "id\n".to_owned();
    let mut table = "id,Q1\n".to_owned();
    for (at, answer) in answers.iter().enumerate() {
        roster += &format!("S{at}\n");
        table += &format!("S{at},\"{}\"\n", answer.replace('"', "\"\""));
    }
    let sandbox = Sandbox::new(&format!(
        "dataset:\n  {dataset}\nstudents: {{roster: roster.csv, seed: 1}}
tasks: [{{test_points: [[0, 0]], {task}}}]"
    ));
    sandbox.write("roster.csv", roster);
    sandbox.write("answers.csv", table);

    let marks = sandbox.build().run("grade lab.yaml answers.csv").exits(0);
    let rows = csv_rows(&marks.out);
    let accepted: Vec<&str> = (0..answers.len())
        .filter(|&at| rows[at][1] == "1")
        .map(|at| answers[at])
        .collect();
    assert_eq!(accepted, right);
}

#[test]
fn a_class_is_read_through_the_words_around_it() {
    let right = [
        "Class Red",
        "red.",
        "\"Red\"",
        "Colour: Red",
        "The predicted class is red!",
        "Red (2 votes)",
        "Red (2–1)",
        "Red (Red 2, Dark blue 1)",
        "Red, 2 votes",
        "Red class",
        "Red (2 vs 1)",
        "Red, because the blue ones are far away",
        "Red, not Blue",
    ];
    let wrong = [
        "Red or Blue",
        "Red/Blue",
        "Red, Blue",
        "Red - Dark blue",
        "Red and Blue",
        "Red (Blue?)",
        "Red (maybe Green)",
        "Red (2) / Blue (1)",
        "Red, Blue (2-1)",
        "Red as well as Blue",
        "Red (class Blue)",
        "Red (Blue on a tie)",
        "Red vs Blue",
        &format!("Red {}", "()".repeat(50_000)),
        "not Red",
        "Red herring",
        "Dark red",
        "Blue (Red has 2 votes)",
    ];
    check(NAMED, "k: 3", &right, &wrong);
}

#[test]
fn a_class_may_be_a_letter_a_number_or_a_sign() {
    let right = ["Class A", "a", "A (3 votes)"];
    check(NUMBERED, "k: 3", &right, &["A B", "A+", "a B", "B (A)"]);

    let numbers = "rows: [[1, 1, 1], [2, 1, 1], [3, 1, -1], [6, 6, 0]]\n  classes: [-1, 0, 1]";
    let right = ["1", "class 1.", "1.0", "1 (2 votes)", "1 (2-1)"];
    check(
        numbers,
        "k: 3",
        &right,
        &["-1", "class -1", "1.5", "1, 0", "1 (0)", "0/1", "-1 (x)"],
    );

    let signs = "rows: [[1, 1, <=50K], [6, 6, '>50K']]";
    check(
        signs,
        "k: 1",
        &["<=50k.", "class <=50K"],
        &["50K", "<=50K, >50K"],
    );
}

#[test]
fn rows_are_read_however_they_are_listed() {
    let right = [
        "H(Red), D(Red), Big Ben(Dark blue)",
        "big ben, d and h.",
        "{H; D; Big Ben}",
        "H (1.41), D (3.16), Big Ben (5)",
        "H: Red, D: Red, Big Ben: Dark blue",
        "The neighbours are H D Big Ben",
        "HD, Big Ben",
        "rows 3, 2 & 1",
    ];
    let wrong = [
        "H, D, Big Ben or A",
        "H, D, Big Ben (or A)",
        "H, D, Big Ben (A)",
        "H, D, Big Ben/A",
        "H, D, not Big Ben",
        "H, H, D",
        "H, 1, D",
        "H, D",
    ];
    check(NAMED, "k: 3, ask: neighbours", &right, &wrong);

    let right = ["1–2–3", "Rows 1(A), 2(A) and 3(A)", "#3 #1 #2", "1,2,3"];
    check(
        NUMBERED,
        "k: 3, ask: neighbours",
        &right,
        &["1, 2, 3 (4)", "123", "1, 2, 4"],
    );
}

#[test]
fn a_number_is_read_however_it_is_written() {
    let right = [
        "3.16.",
        "3,16",
        "d = 3.16 (row 2)",
        "approx. 3.2 units",
        "d(P, D) = √10 ≈ 3.162",
        "K = 2, d = 3.16",
        "sqrt(10)",
        "3.16 (√10)",
        "3.16 (3 s.f.)",
        "31.6 × 10^-1",
    ];
    let wrong = [
        "3.16 or 5",
        "3.16, 5",
        "3.16 (5)",
        "3.16 and 5",
        "d = 5, d = 3.16",
        "3.16/5",
        "3.1-3.2",
        "> 3.16",
        "not 3.16",
        "-3.16",
        "3.17",
        "3",
    ];
    check(NAMED, "k: 2, ask: distance", &right, &wrong);

    let right = ["15,000", "15 003", "15,003.0", "15.003,0", "1.5e4"];
    check(
        NAMED,
        "k: 4, ask: distance",
        &right,
        &["15", "15,010", "20,000", "1,5003"],
    );
}

#[test]
fn any_of_hundreds_of_tied_rows_is_right() {
    let rows = format!("rows: [[0, 1, a], {}[9, 9, b]]", "[3, 4, a], ".repeat(400));
    check(
        &rows,
        "k: 2, ask: neighbours",
        &["1, 2", "401, 1"],
        &["1, 402", "2, 3"],
    );
}

#[test]
fn the_instructor_hears_of_a_hedge() {
    let sandbox = Sandbox::fruit("students: {roster: roster.csv, seed: 1}\ntasks: [{k: 1}]");
    sandbox.write("roster.csv", "id\nS1\n");
    sandbox.write("a.csv", "id,Q1\nS1,Apple or Orange\n");
    let marks = sandbox.build().run("grade lab.yaml a.csv").exits(0);
    holds(
        &marks.err,
        &["could not be read", "`S1` Q1 `Apple or Orange`"],
    );
}

#[test]
fn spanish_is_read_as_english_is() {
    let lettered = "columns: [id, x, y, Color]
  rows: [[G, 1, 1, Azul], [I, 1, 2, Azul], [E, 5, 5, Rojo], [O, 6, 6, Rojo], [Y, 7, 7, Rojo]]";

    check(
        lettered,
        "k: 1",
        &[
            "Clase Azul",
            "La clase es azul.",
            "Azul (2 votos)",
            "¡Azul!",
        ],
        &[
            "Rojo o Azul",
            "Azul o Rojo",
            "Azul (quizá)",
            "Azul y Rojo",
            "no es Azul",
        ],
    );
    check(
        lettered,
        "k: 2, ask: neighbours",
        &["G e I", "I y G", "Los vecinos son G, I", "g i"],
        &["G o I", "G, E, I", "g e i"],
    );
    check(
        &lettered.replace("[G,", "[L,").replace("[I,", "[A,"),
        "k: 2, ask: neighbours",
        &["LA", "la L, la A"],
        &["la L"],
    );
    check(
        NUMBERED,
        "k: 2, ask: neighbours",
        &["filas 1 y 2", "la fila 1 y la fila 2"],
        &["1 o 2", "1 y 2 (o 3)"],
    );
    check(
        NUMBERED,
        "k: 1, ask: distance",
        &["La distancia es 1,41", "aprox. 1.414 (fila 1)"],
        &["1,41 o 2,24"],
    );
}
