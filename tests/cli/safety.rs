//! Someone else's experiment reads only its project, writes only its report, and runs nothing.

use crate::desk::{Desk, FRUIT, holds};

const TABLE: &str = "x,Class\n1,a\n2,a\n5,b\n";

fn reading(path: &str) -> Desk {
    Desk::empty()
        .with(
            "course/labs/lab.yaml",
            format!("dataset: {{file: '{path}'}}\nevaluate: {{k: 1}}"),
        )
        .with("course/data/rows.csv", TABLE)
        .with("course/labs/.private/rows.csv", TABLE)
        .with("marks.csv", TABLE)
}

#[test]
fn an_experiment_reads_only_its_project() {
    reading("../data/rows.csv")
        .run("build course/labs")
        .exits(0);
    for path in ["../../marks.csv", ".private/rows.csv"] {
        reading(path)
            .run("build course/labs")
            .refuses(&["outside the project folder"]);
    }
    reading("../../marks.csv")
        .run("build course/labs --root .")
        .exits(0);
}

#[cfg(unix)]
#[test]
fn links_lead_neither_reads_nor_writes_out() {
    use std::os::unix::fs::symlink;

    let desk = reading("link.csv");
    symlink(desk.path("marks.csv"), desk.path("course/labs/link.csv")).unwrap();
    desk.run("build course/labs")
        .refuses(&["outside the project folder"]);

    for (link, target) in [
        ("reports", "mine"),
        ("reports/lab/figures", "mine"),
        ("reports/lab/report.md", "mine/notes"),
    ] {
        let desk = Desk::new(FRUIT).with("mine/notes", "mine");
        std::fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        symlink(desk.path(target), desk.path(link)).unwrap();
        desk.try_build().refuses(&["link"]);
        desk.run("build lab.yaml --force");
        assert_eq!(desk.files("mine"), [("notes".into(), "mine".into())].into());
    }
}

#[test]
fn a_manifest_cannot_have_other_files_deleted() {
    let manifest = format!("{:016x} ../../notes\n", xxhash_rust::xxh3::xxh3_64(b"mine"));
    let desk = Desk::new(FRUIT)
        .with("notes", "mine")
        .with("reports/lab/.knnlab-manifest", manifest);
    assert_eq!(desk.build().read("notes"), "mine");
}

#[test]
fn prose_puts_no_script_in_a_page() {
    let attempts = [
        "<script>run()</script>",
        "text <img src=x onerror=run()>",
        "[link](javascript:run()) <JaVaScRiPt:run()>",
        "{{ '<script>run()</script>' | safe }}",
        r"$\text{<script>run()</script>}$",
    ];
    for attempt in attempts {
        let page = Desk::fruit("sections: {theory: a.md}")
            .with("a.md", attempt)
            .build()
            .built("report.html");
        let live = ["<script", "<img", "href=\"javascript"];
        assert!(
            page.contains("run") && live.iter().all(|tag| !page.to_lowercase().contains(tag)),
            "{attempt}"
        );
    }
}

#[test]
fn a_link_that_runs_is_text_in_the_markdown_too() {
    let desk = Desk::fruit(
        "sections: {theory: '[a](javascript:x) <javascript:x> [b](https://example.org)'}",
    );
    holds(
        &desk.build().built("report.md"),
        &[r"\[a](javascript:x) \<javascript:x> [b](https://example.org)"],
    );
}

#[test]
fn images_and_templates_that_could_run_or_load_are_refused() {
    let svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" onload=\"run()\"/>";
    Desk::fruit("logo: a.svg")
        .with("a.svg", svg)
        .try_build()
        .refuses(&["SVG without scripts"]);
    Desk::fruit("sections: {theory: '![x](https://example.invalid/a.png)'}")
        .try_build()
        .refuses(&["offline"]);
    let desk =
        Desk::fruit("templates: own").with("own/page.html", "<body onload = 'run()'>{{ body }}");
    desk.try_build().refuses(&["cannot hold `onload`"]);
}

#[cfg(unix)]
#[test]
fn an_experiment_that_is_a_link_stays_within_its_project() {
    let desk = Desk::empty()
        .with("keys/master.yaml", FRUIT)
        .with("S1/own.yaml", FRUIT);
    for (target, link, status) in [
        ("../keys/master.yaml", "S1/a.yaml", 2),
        ("own.yaml", "S1/b.yaml", 0),
    ] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
        desk.run(&format!("build {link} --root S1")).exits(status);
    }
}

#[test]
fn answers_left_in_a_public_folder_are_pointed_out() {
    let desk = Desk::new(FRUIT);
    assert_eq!(
        desk.run("build lab.yaml --only students --out public")
            .exits(0)
            .err,
        ""
    );
    desk.run("build lab.yaml --out public").exits(0);
    holds(
        &desk
            .run("check lab.yaml --only students --out public")
            .exits(0)
            .err,
        &["also holds answers"],
    );
}
