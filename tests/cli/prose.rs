//! The author's own text.

use crate::sandbox::{Sandbox, holds};

pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

pub fn with_theory(text: &str) -> Sandbox {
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
fn only_code_is_checked_for_misspelt_names() {
    let sandbox = with_theory(
        "example.predicton {%- raw %} {% if nothing %} `{{ example.k }}` {% endraw -%}
{# {{ gone }} #}{{ 'example.wrong' }}{% for example in [{'own': 1}] %} {{ example.own }}{% endfor %}",
    );
    holds(
        &sandbox.build().built("report.md"),
        &["example.predicton {% if nothing %} `{{ example.k }}` example.wrong 1\n"],
    );
    let raw = "{% if a %}\n{% endif %}\n";
    let sandbox = with_theory(&format!("{{% raw %}}\n{raw}{{% endraw %}}"));
    holds(&sandbox.build().built("report.md"), &[raw]);

    with_theory("## Aim {#aim}\n\nexampel\n{% if exampel %}x{% endif %}")
        .try_build()
        .refuses(&["theory.md:4\n", "did you mean `example`?"]);
    with_theory("{% for t in tasks %}\n{% if t.titel %}x{% endif %}\n{% endfor %}")
        .try_build()
        .refuses(&["theory.md:2\n", "did you mean `title`?"]);
}

#[test]
fn a_mistake_names_its_own_file_and_line() {
    for (mistake, problem) in [
        ("{{ title | uper }}", "`uper`"),
        ("{{ <uper /> }}", "`uper`"),
        ("{% include \"uper\" %}", "`uper`"),
        ("{{ 1 + }}", "close every"),
        ("$$a^{{ example.k | uper }}$$", "`uper`"),
        ("{{ example.k / 0 }}", "divide"),
        ("![A](uper)", "uper"),
        ("```python\nx = 1", "never closed"),
    ] {
        // The same words stand earlier, in this text and in another.
        let decoy = "```\nuper\n```\n{% if title %}\n\\(a\\)\n{% endif %}\n";
        Sandbox::fruit("sections: {objective: a.md, theory: b.md}")
            .with("a.md", decoy)
            .with("b.md", format!("{decoy}{mistake}"))
            .try_build()
            .refuses(&["b.md:7\n", problem]);
    }
}

#[test]
fn a_missing_file_with_a_space_in_its_name_is_not_prose() {
    Sandbox::fruit("sections: {theory: week one.md}")
        .try_build()
        .refuses(&["lab.yaml:6", "there is no file `week one.md`"]);

    let sentence = "The rest is in notes.md";
    let sandbox = Sandbox::fruit(&format!("sections: {{theory: {sentence}}}"));
    holds(&sandbox.build().built("report.md"), &[sentence]);
}

#[test]
fn no_file_among_the_templates_fails_in_silence() {
    let with =
        |name: &str, text| Sandbox::fruit("templates: own").with(&format!("own/{name}"), text);
    with("README.md", "Write {{ name }} or {% so %}.").build();

    for (name, text, complaints) in [
        (
            "words.yml",
            "language: de",
            ["words.yml", "rename it to `words.yaml`"],
        ),
        (
            "a.md",
            "\n{% component blnak() %}.{% endcomponent %}",
            ["a.md:2", "did you mean `blank`?"],
        ),
        (
            "page.html",
            "{{ body }}\n<img src=\"crest.png\">",
            ["page.html:2", "`crest.png`"],
        ),
        (
            "style.css",
            "\nh1 { background: url(a.png) }",
            ["style.css:2", "`a.png`"],
        ),
        ("report.md", "# Ours", ["own/report.md", "`handout.md`"]),
        (
            "theory.md",
            "{% include \"theory.md\" %}",
            ["theory.md", "default/NAME"],
        ),
    ] {
        with(name, text).try_build().refuses(&complaints);
    }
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
fn an_image_is_found_however_its_address_is_given() {
    let text = "![*A*][r] ![B](<my art.png> \"Ours\") `![C](my%20art.png)`\n\n[r]: my%20art.png";
    let sandbox = with_theory(text).with("my art.png", PNG);
    holds(
        &sandbox.build().built("report.md"),
        &[
            "![*A*](figures/image-",
            ".png \"Ours\") `![C](my%20art.png)`",
        ],
    );
    assert_eq!(sandbox.built("report.html").matches("<img ").count(), 2);
}

#[test]
fn students_see_no_answer_through_prose() {
    let sandbox = Sandbox::fruit("tasks: [{k: 5, prompt: 'Why {{ task.result.prediction }}?'}]");
    sandbox.try_build().refuses(&["can quote a task's result"]);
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

#[test]
fn code_keeps_its_empty_lines_within_any_fence() {
    for (fence, inside) in [("~~~", "a = 1"), ("````", "```")] {
        let code = format!("{fence}python\n{inside}\n\n\nb = 2\n{fence}\n");
        let sandbox = Sandbox::fruit("sections: {objective: code.md}").with("code.md", &code);
        holds(&sandbox.build().built("report.md"), &[&code]);
    }
}
