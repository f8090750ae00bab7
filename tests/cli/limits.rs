//! What passes a limit is refused, and what is merely large stays readable.

use crate::sandbox::{Sandbox, holds};

fn table(rows: usize, columns: usize, classes: usize) -> String {
    let row = |row: usize| {
        (1..=columns)
            .map(|column| format!("{}.5,", row * column % 97))
            .collect::<String>()
            + &format!("c{}\n", row % classes)
    };
    (0..columns)
        .map(|column| format!("f{column},"))
        .collect::<String>()
        + "Class\n"
        + &(0..rows).map(row).collect::<String>()
}

#[test]
fn an_experiment_past_a_limit_is_refused() {
    let aliases =
        (1..12).map(|at| format!("a{at}: &a{at} [{}]\n", format!("*a{}, ", at - 1).repeat(9)));
    let cases = [
        "#".repeat(5 << 20),
        format!("title: {}{}", "[".repeat(100), "]".repeat(100)),
        format!("a0: &a0 [x]\n{}", aliases.collect::<String>()),
        "tasks: [{k: 1..1000000000}]".into(),
        format!(
            "tasks: [{{k: 1..6, test_points: [{}]}}]",
            "[1, 2], ".repeat(20_000)
        ),
        format!("tasks: [{}]", "{k: 1}, ".repeat(101)),
        format!(
            "sections: {{theory: '${}x{}$'}}",
            "\\sqrt{".repeat(1000),
            "}".repeat(1000)
        ),
    ];
    for case in cases {
        Sandbox::fruit(&case).try_build().refuses(&["the limit of"]);
    }
}

#[test]
fn a_table_past_a_limit_is_refused() {
    for data in [
        table(3, 10_001, 2),
        table(3003, 1, 1001),
        "1,a\n".repeat(2_000_001),
    ] {
        Sandbox::new("dataset: {file: d.csv}\nevaluate: {k: 1}")
            .with("d.csv", data)
            .try_build()
            .refuses(&["the limit of"]);
    }
    let roster: String = (0..5001).map(|id| format!("S{id}\n")).collect();
    let sandbox =
        Sandbox::fruit("students: {roster: r.csv, seed: 1}\ntasks: [{personal_points: 1}]");
    sandbox
        .with("r.csv", format!("id\n{roster}"))
        .try_build()
        .refuses(&["the limit of"]);
}

#[test]
fn a_class_whose_keys_would_not_fit_in_memory_is_refused() {
    let roster: String = (0..5000).map(|id| format!("S{id}\n")).collect();
    let sandbox = Sandbox::fruit(&format!(
        "students: {{roster: r.csv, seed: 1}}\ntasks: [{}]",
        "{k: 1}, ".repeat(50)
    ));
    sandbox
        .with("r.csv", format!("id\n{roster}"))
        .try_build()
        .refuses(&["lab.yaml:6", "the limit of 600 MiB"]);
}

#[test]
fn counting_its_steps_does_not_change_a_comprehension() {
    let list = "{{ [n * 2 if n > 1 else 'for' for n in [1, 2, 3, 4] if n == 1 or n > 2] | join(sep='+') }}";
    holds(
        &Sandbox::fruit("templates: own")
            .with("own/theory.md", list)
            .build()
            .built("report.md"),
        &["for+6+8"],
    );
}

#[test]
fn a_template_without_end_is_stopped() {
    let loops =
        "{% for a in range(end=9999) %}{% for b in range(end=9999) %}{% endfor %}{% endfor %}";
    let doubling =
        "{% set s = 'ab' %}{% for a in range(end=99) %}{% set_global s = s ~ s %}{% endfor %}";
    let recursion =
        "{% component again() %}{{ <again /> }}{{ <again /> }}{% endcomponent %}{{ <again /> }}";
    let listing = "{% set r = range(end=90000) %}{{ [[b for b in r] for a in r] | length }}";
    let sifting =
        "{% set r = range(end=90000) %}{{ [a for a in r if [b for b in r if false]] | length }}";
    for text in [
        loops,
        doubling,
        recursion,
        listing,
        sifting,
        "{% include \"theory.md\" %}",
    ] {
        Sandbox::fruit("templates: own")
            .with("own/theory.md", text)
            .try_build()
            .refuses(&["theory.md"]);
    }
}

#[test]
fn large_data_give_a_small_report_that_says_what_it_leaves_out() {
    for (rows, columns) in [(50_000, 2), (200, 784)] {
        let point = vec!["3"; columns].join(", ");
        let sandbox = Sandbox::new(&format!(
            "dataset: {{file: d.csv}}\ntest_points: [[{point}]]\nk: 5\nevaluate: {{k: 1..9}}"
        ))
        .with("d.csv", table(rows, columns, 5));
        assert!(sandbox.build().built("report.html").len() < 1 << 20);
        holds(&sandbox.built("report.md"), &["leaves out"]);
    }
}
