//! What passes a limit is refused, and what is merely large stays readable.

use crate::sandbox::{Sandbox, holds};

fn table(rows: usize, features: usize, classes: usize) -> String {
    let mut text: String = (0..features)
        .map(|feature| format!("f{feature},"))
        .collect();
    text += "Class\n";

    for row in 0..rows {
        for feature in 1..=features {
            // Halves that repeat, so that no column looks like an id.
            text += &format!("{}.5,", row * feature % 97);
        }
        text += &format!("c{}\n", row % classes);
    }
    text
}

/// The fruit lab with some tasks, for that many students.
fn with_students(students: usize, tasks: &str) -> Sandbox {
    let ids: String = (0..students).map(|id| format!("S{id}\n")).collect();
    Sandbox::fruit(&format!(
        "students: {{roster: r.csv, seed: 1}}\ntasks: [{tasks}]"
    ))
    .with("r.csv", format!("id\n{ids}"))
}

/// A few lines, each of which holds the one before it nine times.
fn nested_aliases() -> String {
    let mut yaml = "a0: &a0 [x]\n".to_owned();
    for level in 1..12 {
        let earlier = format!("*a{}, ", level - 1).repeat(9);
        yaml += &format!("a{level}: &a{level} [{earlier}]\n");
    }
    yaml
}

#[track_caller]
fn refuses_keys(keys: &str, complaint: &str) {
    Sandbox::fruit(keys)
        .try_build()
        .refuses(&["lab.yaml", complaint]);
}

#[test]
fn yaml_past_a_limit_is_refused() {
    refuses_keys(&"#".repeat(5 << 20), "the limit of 4 MiB");
    refuses_keys(&nested_aliases(), "the limit of 16 MiB");

    let nested = format!("title: {}{}", "[".repeat(100), "]".repeat(100));
    refuses_keys(&nested, "the limit of 16 levels");
}

#[test]
fn an_experiment_past_a_limit_is_refused() {
    refuses_keys(
        "tasks: [{k: 1..1000000000}]",
        "more K values than the limit of 1000",
    );

    let points = "[1, 2], ".repeat(20_000);
    let task = format!("tasks: [{{k: 1..6, test_points: [{points}]}}]");
    refuses_keys(&task, "the limit of 100000 classifications");

    let tasks = format!("tasks: [{}]", "{k: 1}, ".repeat(101));
    refuses_keys(&tasks, "more tasks than the limit of 100");

    let roots = format!("{}x{}", "\\sqrt{".repeat(1000), "}".repeat(1000));
    let theory = format!("sections: {{theory: '${roots}$'}}");
    refuses_keys(&theory, "the limit of 50 levels");
}

#[test]
fn a_table_past_a_limit_is_refused() {
    for (data, complaint) in [
        (table(3, 10_001, 2), "the limit of 10000 columns"),
        (table(3003, 1, 1001), "the limit of 1000 classes"),
        ("1,a\n".repeat(2_000_001), "the limit of 2000000 rows"),
    ] {
        Sandbox::new("dataset: {file: d.csv}\nevaluate: {k: 1}")
            .with("d.csv", data)
            .try_build()
            .refuses(&["d.csv", complaint]);
    }
}

#[test]
fn a_roster_past_the_limit_is_refused() {
    with_students(5001, "{personal_points: 1}")
        .try_build()
        .refuses(&["the limit of 5000 students"]);
}

#[test]
fn keys_that_would_not_fit_in_memory_are_refused() {
    with_students(5000, &"{k: 1}, ".repeat(50))
        .try_build()
        .refuses(&["lab.yaml:6", "the limit of 600 MiB"]);
}

fn with_theory(template: &str) -> Sandbox {
    Sandbox::fruit("templates: own").with("own/theory.md", template)
}

#[test]
fn a_template_without_end_is_stopped() {
    let list = "{% set r = range(end=90000) %}";
    for (text, complaint) in [
        (
            "{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}",
            "limit of 5 seconds",
        ),
        (
            "{% set s = r | join | safe %}{% for a in r %}{{ s }}{% endfor %}",
            "limit of 16 MiB",
        ),
        (
            "{% set s = 'ab' %}{% for a in r %}{% set_global s = s ~ s %}{% endfor %}",
            "limit of 128 MiB",
        ),
        (
            "{% set s = r | join %}{{ [s ~ a for a in r] | length }}",
            "limit of 128 MiB",
        ),
        (
            "{% component again() %}{{ <again /> }}{{ <again /> }}{% endcomponent %}{{ <again /> }}",
            "calls itself",
        ),
    ] {
        with_theory(&format!("{list}{text}"))
            .try_build()
            .refuses(&["theory.md:1", complaint]);
    }
}

#[test]
fn large_data_give_a_small_report_that_says_what_it_leaves_out() {
    for (rows, features) in [(50_000, 2), (200, 784)] {
        let point = vec!["3"; features].join(", ");
        let experiment = format!(
            "dataset: {{file: d.csv}}\ntest_points: [[{point}]]\nk: 5\nevaluate: {{k: 1..9}}"
        );
        let sandbox = Sandbox::new(&experiment).with("d.csv", table(rows, features, 5));

        assert!(sandbox.build().built("report.html").len() < 1 << 20);
        holds(&sandbox.built("report.md"), &["leaves out"]);
    }
}
