//! Marks come from what was handed out, whatever happens afterwards.

use crate::sandbox::{Sandbox, csv_rows, holds, repository};

const CLASS: &str = include_str!("../../experiments/class.yaml");
const SHARED_TASK: &str = "  - {test_points: [[2, 2.5]], k: 3, ask: [neighbours, distance]}\n";
const GRADE: &str = "grade lab.yaml perfect.csv";
const CHANGED: &str = "has changed since its sheets were dealt";

/// The class lab with a shared task, built for 8 students, and its key kept as perfect answers.
fn handed_out() -> Sandbox {
    let ids: String = (1..=8).map(|number| format!("{number:04}\n")).collect();
    let sandbox = Sandbox::new(&format!("{CLASS}{SHARED_TASK}"));
    sandbox.write("data/roster.csv", format!("id\n{ids}"));
    sandbox.write("perfect.csv", sandbox.build().built("class/key.csv"));
    sandbox
}

#[track_caller]
fn all_get_full_marks(sandbox: &Sandbox, command: &str) {
    let marks = csv_rows(&sandbox.run(command).exits(0).out);
    assert!(!marks.is_empty());
    for row in marks {
        assert_eq!(row[1], row[2], "{row:?}");
    }
}

/// `grade` and even a forced `build` refuse, and no file changes.
#[track_caller]
fn is_guarded(sandbox: &Sandbox, change: &str) {
    let before = sandbox.files(".");
    sandbox.run(GRADE).refuses(&[CHANGED, change]);
    let build = sandbox.run("build lab.yaml --force");
    build.refuses(&[CHANGED, change, "`--redeal`"]);
    assert!(sandbox.files(".") == before);
}

#[test]
fn a_change_to_what_the_sheets_ask_stops_build_and_grade() {
    let sandbox = handed_out();
    let experiment = sandbox.read("lab.yaml");
    let changes = [
        ("[J, 6, 3,", "[J, 6, 3.5,", "the data differ"),
        ("[F, 8, 6,", "[Z, 8, 6,", "the data differ"),
        ("    - [J, 6, 3, Red]\n", "", "had 10 rows, and now have 9"),
        (
            "  rows:",
            "  classes: {Red: Ruby, Blue: Sky}\n  rows:",
            "the answers differ",
        ),
        (
            "2.5]],",
            "2.5]], metric: manhattan,",
            "K = 3, metric: manhattan`",
        ),
        (
            "[[2, 2.5]]",
            "[[2, 2.6]]",
            "the points differ for 8 students",
        ),
        ("change-me-before-use", "another", "the points differ"),
        (
            "[class, neighbours]",
            "[neighbours, class]",
            "is now `Q1: neighbours",
        ),
        (SHARED_TASK, "", "had 8 questions, and now has 6"),
    ];
    for (old, new, change) in changes {
        sandbox.edit("lab.yaml", old, new);
        is_guarded(&sandbox, change);
        sandbox.write("lab.yaml", &experiment);
    }
    all_get_full_marks(&sandbox, GRADE);
}

#[test]
fn a_student_under_a_new_id_is_not_dealt_a_second_sheet() {
    let cases = [
        ("0042,", "42,", "`0042` is now `42`"),
        ("ab-07,", "AB7,", "`ab-07` is now `AB7`"),
        ("202712345678,", "2.02712E+11,", "is now `2.02712E+11`"),
        (
            "1234567890123456789,",
            "1234567890123450000,",
            "is now `1234567890123450000`",
        ),
        (
            "S2,Bo Li",
            "bo@example.org,Bo Li",
            "`S2` is now `bo@example.org`",
        ),
    ];
    for (old, new, change) in cases {
        let sandbox =
            Sandbox::new(CLASS).with("data/roster.csv", format!("id,name\nS1,Ada\n{old}\n"));
        sandbox.write("perfect.csv", sandbox.build().built("class/key.csv"));
        sandbox.edit("data/roster.csv", old, new);
        is_guarded(&sandbox, change);
    }

    let sandbox = handed_out();
    sandbox.edit("data/roster.csv", "\n00", "\nu");
    is_guarded(&sandbox, "no id that has a sheet is on the roster");
}

#[test]
fn the_record_holds_wherever_the_sheets_went() {
    let sandbox = Sandbox::new(CLASS).with_data();
    sandbox
        .run("build lab.yaml --only students --out public")
        .exits(0);
    assert!(
        sandbox
            .files("public")
            .keys()
            .all(|path| !path.ends_with("lab.lock"))
    );

    sandbox.edit("lab.yaml", "[J, 6, 3,", "[J, 6, 3.5,");
    sandbox.write("perfect.csv", "id,Q1\nS01,Red\n");
    sandbox.try_build().refuses(&[CHANGED]);
    sandbox
        .run("build lab.yaml --only answers")
        .refuses(&[CHANGED]);
    holds(&sandbox.run("check lab.yaml").exits(1).err, &[CHANGED]);
    sandbox.run(GRADE).refuses(&[CHANGED]);
}

#[test]
fn dealing_again_says_what_changed_and_replaces_the_record() {
    let sandbox = handed_out();
    sandbox.edit("lab.yaml", "[J, 6, 3,", "[J, 6, 3.5,");

    let said = sandbox.run("build lab.yaml --redeal").exits(0).err;
    holds(&said, &["hand out the new sheets", "the data differ"]);
    assert!(!said.contains("Red") && !said.contains("Blue"));
    all_get_full_marks(&sandbox, "grade lab.yaml reports/lab/class/key.csv");

    sandbox.edit("lab.yaml", "[J, 6, 3.5,", "[J, 6, 3,");
    is_guarded(&sandbox, "the data differ");
}

#[test]
fn prose_and_spelling_leave_the_record_as_it_is() {
    let sandbox = handed_out();
    let lock = sandbox.read("lab.lock");
    let changes = [
        (
            "title: Your own point",
            "title: Yours\n    prompt: Show your working.",
        ),
        ("[Point, x, y, Colour]", "[Point, Width, Height, Paint]"),
        ("  rows:", "  classes: [Blue, Red]\n  rows:"),
        ("[J, 6, 3,", "[J, 6.0, 3.00,"),
        ("[[4.5, 2.8]]", "[[1, 1]]"),
        ("tasks:\n", "tasks:\n  - prompt: What is K?\n"),
    ];
    for (old, new) in changes {
        sandbox.edit("lab.yaml", old, new);
        all_get_full_marks(&sandbox, GRADE);
        assert_eq!(sandbox.build().read("lab.lock"), lock);
    }
}

#[test]
fn students_come_and_go_freely_but_keep_their_sheets() {
    let sandbox = handed_out();
    sandbox.edit("data/roster.csv", "0007\n", "Late\n");
    sandbox.run(GRADE).exits(0);
    sandbox.write("late.csv", "id,Q1\nLate,Red\n");
    let late = "grade lab.yaml late.csv";
    sandbox.run(late).refuses(&["`Late`", "no sheet was dealt"]);

    sandbox.build().run(late).exits(0);
    holds(&sandbox.read("lab.lock"), &["\"0007\"", "\"Late\""]);

    sandbox.edit("data/roster.csv", "Late\n", "0007\n");
    all_get_full_marks(&sandbox, GRADE);
    all_get_full_marks(sandbox.build(), GRADE);
}

#[test]
fn without_a_record_grade_refuses_and_build_goes_by_the_sheets() {
    let sandbox = handed_out();
    let lock = sandbox.read("lab.lock");
    std::fs::remove_file(sandbox.path("lab.lock")).unwrap();
    sandbox.run(GRADE).refuses(&["lab.lock", "no record"]);
    let check = sandbox.run("check lab.yaml").exits(1);
    holds(&check.err, &["does not record every sheet"]);

    sandbox.edit("lab.yaml", "2.5]],", "2.5]], metric: manhattan,");
    is_guarded(&sandbox, "the data, a method or the questions differ");
    sandbox
        .run("build lab.yaml --out other")
        .refuses(&[CHANGED]);

    sandbox.edit("lab.yaml", " metric: manhattan,", "");
    assert_eq!(sandbox.build().read("lab.lock"), lock);
}

#[test]
fn a_build_that_fails_before_it_writes_records_nothing() {
    let sandbox = Sandbox::new(CLASS).with_data();
    sandbox.write("reports/lab/report.md", "Mine");
    sandbox.try_build().exits(2);
    assert!(!sandbox.path("lab.lock").exists());
}

#[test]
fn a_checkout_with_other_line_ends_is_the_same_record() {
    let sandbox = handed_out();
    let lock = sandbox.read("lab.lock").replace('\n', "\r\n");
    sandbox.write("lab.lock", &lock);

    sandbox.run("check .").exits(0);
    all_get_full_marks(&sandbox, GRADE);
    assert_eq!(sandbox.build().read("lab.lock"), lock);
}

#[test]
fn a_record_that_cannot_be_read_is_never_replaced() {
    let sandbox = handed_out();
    let lock = sandbox.read("lab.lock");
    let later = lock.replace("\"knnlab_lock\": 1", "\"knnlab_lock\": 2");
    for (text, problem) in [
        (&lock[..900], "not a whole record"),
        (&later, "later release"),
    ] {
        sandbox.write("lab.lock", text);
        sandbox.run(GRADE).refuses(&[problem]);
        sandbox
            .run("build lab.yaml --redeal --force")
            .refuses(&[problem]);
        assert_eq!(sandbox.read("lab.lock"), text);
    }
}

#[test]
fn no_experiment_can_quote_a_record() {
    let sandbox = handed_out().with("other.yaml", "dataset: {file: lab.lock}\nevaluate: {k: 1}");
    let refusal = sandbox.run("build other.yaml").exits(2).err;
    holds(&refusal, &["answers"]);
    assert!(!refusal.contains("knnlab_lock"));
}

/// Courses have committed locks like this one. Never update it.
#[test]
fn version_1_is_fixed_for_good() {
    let sandbox = from_release_0_1("inline", "reports/lab");
    let committed = repository("tests/cli/release-0.1/inline.lock");
    let committed = std::fs::read_to_string(committed).unwrap();
    sandbox.run("build lab.yaml --out new").exits(0);
    assert_eq!(sandbox.read("lab.lock"), committed.replace('\r', ""));
}

/// A lab with the parts of its output that tell what release 0.1 dealt, as that release wrote them.
fn from_release_0_1(lab: &str, folder: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let copy = |from: &str, to: &str| {
        if let Ok(bytes) = std::fs::read(repository(&format!("tests/cli/release-0.1/{lab}/{from}")))
        {
            sandbox.write(to, bytes);
        }
    };
    copy("lab.yaml", "lab.yaml");
    copy("roster.csv", "roster.csv");
    copy("built/handout/plants.csv", "plants.csv");
    copy("built/class/key.csv", "perfect.csv");
    for path in ["class/sheets.html", "class/key.csv", "handout/plants.csv"] {
        copy(&format!("built/{path}"), &format!("{folder}/{path}"));
    }
    for id in ["007", "012"] {
        sandbox.write(&format!("{folder}/class/sheets/{id}.html"), "");
    }
    sandbox
}

#[test]
fn sheets_from_release_0_1_are_marked_and_guarded_even_without_their_key() {
    let cases = [
        (
            "inline",
            "lab.yaml",
            "[F, 8, 6,",
            "[F, 8, 6.5,",
            "the data differ",
        ),
        (
            "inline",
            "lab.yaml",
            "manhattan",
            "chebyshev",
            "a method differs",
        ),
        (
            "inline",
            "lab.yaml",
            ", scaling: minmax",
            "",
            "a method differs",
        ),
        (
            "inline",
            "lab.yaml",
            "quince",
            "medlar",
            "the points or questions differ",
        ),
        ("inline", "roster.csv", "007", "7", "`007` is now `7`"),
        (
            "file",
            "plants.csv",
            "7.50,5,",
            "7.25,5,",
            "the data differ",
        ),
        (
            "file",
            "lab.yaml",
            "tasks:",
            "weights: inverse\ntasks:",
            "a method differs",
        ),
    ];
    for (lab, file, old, new, change) in cases {
        let sandbox = from_release_0_1(lab, "reports/lab");
        all_get_full_marks(&sandbox, GRADE);
        std::fs::remove_file(sandbox.path("reports/lab/class/key.csv")).unwrap();
        all_get_full_marks(&sandbox, GRADE);

        sandbox.edit(file, old, new);
        is_guarded(&sandbox, change);
    }
}

#[test]
fn sheets_from_release_0_1_in_the_authors_own_words_need_their_key() {
    let sandbox = from_release_0_1("file", "reports/lab");
    sandbox.edit(
        "reports/lab/class/sheets.html",
        "Unless a task",
        "Unless one",
    );
    all_get_full_marks(&sandbox, GRADE);

    sandbox.edit("lab.yaml", "k: 3,", "k: 3, metric: manhattan,");
    is_guarded(&sandbox, "the answers differ for 2 students");
    std::fs::remove_file(sandbox.path("reports/lab/class/key.csv")).unwrap();
    is_guarded(&sandbox, "cannot be confirmed");
}

#[test]
fn sheets_from_release_0_1_count_in_a_folder_that_is_named() {
    let sandbox = from_release_0_1("inline", "public/lab");
    let grade = format!("{GRADE} --out public");
    sandbox.run(GRADE).refuses(&["no record", "`--out`"]);
    all_get_full_marks(&sandbox, &grade);

    sandbox.edit("lab.yaml", "manhattan", "chebyshev");
    sandbox.build();
    sandbox.run(&grade).refuses(&[CHANGED]);
    sandbox
        .run("build lab.yaml --out public")
        .refuses(&[CHANGED]);
}
