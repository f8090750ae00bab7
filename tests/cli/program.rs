//! The Python program's files, settings and note. `tests/python/test_listing.py` runs it.

use serde_json::json;

use crate::sandbox::{Sandbox, holds};

/// At K = 2 the vote is tied: `b` is nearer, and `a` sorts first.
const TIED_VOTE: &str = "dataset: {rows: [[1, b], [3, a], [9, a], [10, b]]}
test_points: [[0]]
k: 2";
/// Both rows are 0.1 from the point, but in floats the second is nearer.
const TIED_DISTANCE: &str = "dataset: {rows: [[0.1, a], [0.3, b], [5, b]]}
test_points: [[0.2]]
k: 1";

fn may_differ(sandbox: &Sandbox) -> bool {
    let results = sandbox.json("results.json");
    results["output_may_differ"].as_bool().unwrap()
}

#[test]
fn scikit_learn_gives_a_tied_vote_to_the_lowest_label() {
    for (library, winner) in [("numpy", "b"), ("scikit-learn", "a")] {
        let sandbox = Sandbox::new(&format!("{TIED_VOTE}\nprogram: {library}"));

        assert_eq!(sandbox.build().each("prediction"), json!([winner]));
        holds(
            &sandbox.built("report.md"),
            &[&format!("K = 2: {winner}\n")],
        );
        assert!(!may_differ(&sandbox));
    }
}

#[test]
fn what_scikit_learn_cannot_do_is_refused_at_its_line() {
    for setting in ["vote_ties: nearest", "tasks: [{distance_ties: all}]"] {
        Sandbox::new(&format!("{TIED_VOTE}\nprogram: scikit-learn\n{setting}"))
            .try_build()
            .refuses(&["lab.yaml:5", "use `program: numpy`"]);
    }
}

#[test]
fn distances_are_rounded_only_where_floats_would_part_a_tie() {
    let tenths = Sandbox::new(TIED_DISTANCE);
    holds(&tenths.build().built("program.py"), &["d.round(9)"]);
    assert!(!may_differ(&tenths));

    let whole = Sandbox::new(&TIED_DISTANCE.replace("0.", ""));
    assert!(!whole.build().built("program.py").contains("round"));
}

#[test]
fn a_note_names_the_lines_that_a_tie_could_change() {
    let lab = TIED_DISTANCE.replace("k: 1", "k: [1, 2, 3]\nprogram: scikit-learn");
    let sandbox = Sandbox::new(&lab);

    let note = "Worked example: the predictions for K = 1. Several rows are exactly as far";
    holds(&sandbox.build().built("report.md"), &[note]);
    assert!(may_differ(&sandbox));

    sandbox.write("lab.yaml", format!("{lab}\nsections: {{output: false}}"));
    assert!(!may_differ(sandbox.build()));
}

#[test]
fn a_gap_too_fine_for_floats_gets_a_note() {
    let rows = "[[0.10000000000000002, 0, 0, a], [0, 0.1, 0, b], [5, 5, 5, b]]";
    let sandbox = Sandbox::new(&format!(
        "dataset: {{rows: {rows}}}\ntest_points: [[0, 0, 0]]\nk: 1"
    ));

    holds(
        &sandbox.build().built("report.md"),
        &["too close together for floating point"],
    );
    assert!(may_differ(&sandbox));
}

#[test]
fn the_handouts_program_holds_no_task() {
    let sandbox = Sandbox::fruit("tasks: [{test_points: [[123.25, 6]], metric: manhattan}]");
    holds(
        &sandbox.build().built("program.py"),
        &["123.25", "manhattan"],
    );

    let program = sandbox.built("handout/program.py");
    assert!(!program.contains("123.25") && !program.contains("manhattan"));
}

#[test]
fn a_program_that_students_are_not_shown_is_not_saved_for_them() {
    let sandbox = Sandbox::fruit("sections: {program: {handout: false}}");
    sandbox.build();

    assert!(sandbox.path("reports/lab/program.py").exists());
    assert!(!sandbox.path("reports/lab/handout/program.py").exists());
}

#[test]
fn an_authors_words_stay_text_in_the_program() {
    let words = r#"
code_stable: "one\nexit()"
code_vote: 'a """ b'
printed_k: '"{exit() }" {k}'"#;
    let sandbox = Sandbox::fruit("templates: own").with("own/words.yaml", words);

    holds(
        &sandbox.build().built("program.py"),
        &[
            "# one exit()",
            r#""""a \"\"\" b""""#,
            r#"f"\"{{exit() }}\" {k}""#,
        ],
    );
}

#[test]
fn an_author_can_add_to_the_whole_program_or_replace_a_part() {
    let sandbox = Sandbox::fruit("templates: own")
        .with(
            "own/program.txt",
            "# Name:\n{% include \"default/program.txt\" %}",
        )
        .with("own/program_distance.txt", "from own import euclidean");

    let program = sandbox.build().built("program.py");
    holds(
        &program,
        &["# Name:\nfrom collections", "from own import", "def rank("],
    );
    assert!(!program.contains("def euclidean"));
}
