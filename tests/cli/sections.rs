//! Which added sections students see.

use crate::sandbox::Sandbox;

/// Whether the section that holds `MARKER` is in any of the handout's files.
fn reaches_students(sections: &str) -> bool {
    let sandbox = Sandbox::fruit(&format!("tasks: [{{k: 5}}]\nsections: {{{sections}}}"));
    assert!(sandbox.build().built("report.md").contains("MARKER"));

    let handout = sandbox.files("reports/lab/handout");
    handout.values().any(|text| text.contains("MARKER"))
}

#[test]
fn a_section_among_those_that_students_see_reaches_them() {
    for sections in [
        "reading: {text: MARKER, before: objective}",
        "reading: {text: MARKER, before: tasks}",
        "theory: false, reading: {text: MARKER, after: theory}",
        "first: {text: A, after: theory}, second: {text: MARKER, after: first}",
        "closing: {text: MARKER, handout: true}",
    ] {
        assert!(reaches_students(sections), "{sections}");
    }
}

#[test]
fn a_section_after_the_tasks_or_after_a_hidden_one_does_not() {
    for sections in [
        "closing: {text: MARKER}",
        "closing: {text: MARKER, after: tasks}",
        "tasks: false, closing: {text: MARKER, after: tasks}",
        "observations: {after: theory}, remarks: {text: MARKER, after: observations}",
        "remarks: {text: MARKER, before: tasks}, result: {before: remarks}",
        "remarks: {text: MARKER, after: output}, tasks: {after: theory}",
        "tasks: {after: result}, remarks: {text: MARKER, before: tasks}",
        "staff: {text: A, after: theory, handout: false}, more: {text: MARKER, after: staff}",
    ] {
        assert!(!reaches_students(sections), "{sections}");
    }
}
