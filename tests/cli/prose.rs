//! The author's own text.

use crate::sandbox::{Sandbox, holds};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

fn with_theory(text: &str) -> Sandbox {
    Sandbox::fruit("sections: {theory: theory.md}").with("theory.md", text)
}

#[test]
fn sections_can_be_replaced_added_dropped_and_moved() {
    let sandbox = Sandbox::fruit(
        "course: CS 101\nnumber: 4\nauthor: The lab staff\ndate: 2027-01-04\nsections:
  objective: Our own aim.
  program: false
  output: false
  safety: {title: Safety, text: Wash the fruit., after: objective}
  algorithm: {before: theory}
  marking: {title: Marking notes, text: Be kind.}",
    );
    let (report, handout) = (
        sandbox.build().built("report.md"),
        sandbox.built("handout/handout.md"),
    );
    let headings: Vec<&str> = report
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .collect();
    assert_eq!(
        headings[..4],
        ["Objective", "Safety", "Algorithm", "Theory"]
    );
    assert!(headings.ends_with(&["Marking notes"]) && !headings.contains(&"Program"));
    holds(
        &handout,
        &[
            "Experiment 4",
            "CS 101",
            "The lab staff",
            "2027-01-04",
            "Our own aim.",
            "Wash the fruit.",
        ],
    );
    assert!(!handout.contains("Be kind."));
}

#[test]
fn prose_quotes_computed_values() {
    let sandbox = with_theory("With $K = {{ example.k }}$ it is {{ example.prediction }}.");
    holds(
        &sandbox.build().built("report.md"),
        &["With $K = 3$ it is Apple."],
    );
}

#[test]
fn a_misspelt_name_is_an_error_at_its_line() {
    for text in [
        "{{ example.predicton }}",
        "{% if example.predicton %}x{% endif %}",
    ] {
        with_theory(&format!("One.\n\n{text}"))
            .try_build()
            .refuses(&["theory.md:3", "did you mean `prediction`?"]);
    }
    let inline =
        Sandbox::fruit("tasks:\n  - k: 1\n    solution: |\n      One.\n      {{ datset.rows }}");
    inline
        .try_build()
        .refuses(&["lab.yaml:10", "did you mean `dataset`?"]);
}

#[test]
fn latex_works_as_pasted() {
    let formulas = [r"$\frac{1}{{\left(d_i\right)}^2}$", r"$$(x_2-x_1{)}^2$$"];
    let sandbox = with_theory(&format!(
        "{} costs $5-$10.\n\n{}\n\nAnd \\(\\omega\\).",
        formulas[0], formulas[1]
    ));
    holds(&sandbox.build().built("report.md"), &formulas);
    holds(
        &sandbox.built("report.html"),
        &["<mfrac>", "costs $5-$10.", "ω"],
    );
    with_theory("One.\n\n$\\fraq{1}{2}$")
        .try_build()
        .refuses(&["theory.md:3", "cannot be typeset"]);
}

#[test]
fn latex_from_real_notes_is_typeset() {
    for (latex, typeset) in [
        (r"$\boxed{d = 5}$", "class=\"boxed\""),
        (r"$\mathbbm{1} \mbox{ if so} \textcolor{red}{x}$", "𝟙"),
        (r"$$\sum_{\substack{i \\ j}} x$$", "<mtable"),
        (r"$$\begin{split} a &= b \\ &= c \end{split}$$", "<mtable"),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", "<mtable"),
        (r"\begin{displaymath} \omega \end{displaymath}", "ω"),
        (r"$$1 \text{ if $\omega > 0$}$$", "ω"),
        (
            r"So $ d = \omega $, for 5 $ or 6 $ each.",
            "</math>, for 5 $ or 6 $ each.",
        ),
    ] {
        holds(&with_theory(latex).build().built("report.html"), &[typeset]);
    }
    with_theory(r"See $\eqref{a}$.")
        .try_build()
        .refuses(&["theory.md:1", "cannot refer"]);
}

#[test]
fn images_are_embedded() {
    let sandbox = Sandbox::fruit("logo: logo.png\nsections: {theory: '![A scale](art/scale.svg)'}")
        .with("logo.png", PNG)
        .with(
            "art/scale.svg",
            "<svg xmlns=\"http://www.w3.org/2000/svg\"/>",
        );
    holds(
        &sandbox.build().built("handout/handout.html"),
        &["data:image/png;base64,", "data:image/svg+xml;base64,"],
    );
}

#[test]
fn students_see_no_answer_through_prose() {
    let sandbox = Sandbox::fruit("tasks: [{k: 5, prompt: 'Why {{ task.result.prediction }}?'}]");
    sandbox.try_build().refuses(&["students see this text"]);
    let sandbox =
        Sandbox::fruit("tasks: [{k: 5, prompt: 'Why? <!-- SECRET -->', solution: SECRET}]");
    assert!(
        sandbox
            .build()
            .files("reports/lab/handout")
            .values()
            .all(|text| !text.contains("SECRET"))
    );
    holds(&sandbox.built("report.md"), &["SECRET"]);
}

#[test]
fn added_sections_keep_their_order_and_an_opening_keeps_the_tasks() {
    let added = "a: {title: One, text: x, after: theory}, b: {title: Two, text: x, after: theory}";
    let report = Sandbox::fruit(&format!(
        "tasks: [{{k: 1}}]\nsections: {{{added}, tasks: Answer all.}}"
    ))
    .build()
    .built("report.md");
    holds(
        &report,
        &["## One\n\nx\n\n## Two", "Answer all.\n\n### Task 1"],
    );
}
