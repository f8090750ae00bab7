//! Someone else's experiment reads only its project, writes only its report, and runs nothing.

use crate::sandbox::{FRUIT, Sandbox, holds};

const TABLE: &str = "x,Class\n1,a\n2,a\n5,b\n";

fn reading(path: &str) -> Sandbox {
    Sandbox::empty()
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

#[test]
fn a_repository_is_opened_only_by_root() {
    let sandbox = reading("../../marks.csv").with(".git/HEAD", "");
    sandbox.run("build course/labs").refuses(&["--root"]);
    sandbox.run("build course/labs --root .").exits(0);
}

#[test]
fn no_experiment_quotes_answers_from_a_folder_that_it_may_read() {
    let sandbox = Sandbox::shipped("class").with("shared/lab.lock", TABLE);
    sandbox.write("shared/master.yaml", TABLE);
    sandbox.run("build lab.yaml --out shared").exits(0);
    sandbox.run("build lab.yaml --out in/own").exits(0);

    for path in [
        "../shared/lab/class/key.csv",
        "../shared/lab/report.md",
        "../shared/lab.lock",
        "../shared/master.yaml",
        "own/lab/class/key.csv",
    ] {
        sandbox.write("in/quote.yaml", format!("dataset: {{file: {path}}}"));
        sandbox
            .run("build in")
            .refuses(&["holds a lab's answers", "--root"]);
    }

    let figure = "sections: {theory: '![x](../shared/lab/figures/task-1-1-votes.svg)'}";
    sandbox.write("in/quote.yaml", Sandbox::fruit(figure).read("lab.yaml"));
    sandbox.run("build in").refuses(&["holds a lab's answers"]);
    sandbox.run("build in --root .").exits(0);
}

#[cfg(unix)]
#[test]
fn links_lead_neither_reads_nor_writes_out() {
    use std::os::unix::fs::symlink;

    let sandbox = reading("link.csv");
    symlink(
        sandbox.path("marks.csv"),
        sandbox.path("course/labs/link.csv"),
    )
    .unwrap();
    sandbox
        .run("build course/labs")
        .refuses(&["outside the project folder"]);

    for (link, target) in [
        ("reports", "mine"),
        ("reports/lab/figures", "mine"),
        ("reports/lab/report.md", "mine/notes"),
    ] {
        let sandbox = Sandbox::new(FRUIT).with("mine/notes", "mine");
        std::fs::create_dir_all(sandbox.path(link).parent().unwrap()).unwrap();
        symlink(sandbox.path(target), sandbox.path(link)).unwrap();
        sandbox.try_build().refuses(&["link"]);
        sandbox.run("build lab.yaml --force");
        assert_eq!(
            sandbox.files("mine"),
            [("notes".into(), "mine".into())].into()
        );
    }
}

#[test]
fn a_manifest_cannot_have_other_files_deleted() {
    let manifest = format!("{:016x} ../../notes\n", xxhash_rust::xxh3::xxh3_64(b"mine"));
    let sandbox = Sandbox::new(FRUIT)
        .with("notes", "mine")
        .with("reports/lab/.knnlab-manifest", manifest);
    assert_eq!(sandbox.build().read("notes"), "mine");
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
        let page = Sandbox::fruit("sections: {theory: a.md}")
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
    let sandbox = Sandbox::fruit(
        "sections: {theory: '[a](javascript:x) <javascript:x> [b](https://example.org)'}",
    );
    holds(
        &sandbox.build().built("report.md"),
        &[r"\[a](javascript:x) \<javascript:x> [b](https://example.org)"],
    );
}

#[test]
fn images_and_templates_that_could_run_or_load_are_refused() {
    let svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" onload=\"run()\"/>";
    Sandbox::fruit("logo: a.svg")
        .with("a.svg", svg)
        .try_build()
        .refuses(&["SVG without scripts"]);
    Sandbox::fruit("sections: {theory: '![x](https://example.invalid/a.png)'}")
        .try_build()
        .refuses(&["offline"]);
    let sandbox =
        Sandbox::fruit("templates: own").with("own/page.html", "<body onload = 'run()'>{{ body }}");
    sandbox.try_build().refuses(&["cannot hold `onload`"]);
}

#[cfg(unix)]
#[test]
fn an_experiment_that_is_a_link_stays_within_its_project() {
    let sandbox = Sandbox::empty()
        .with("keys/master.yaml", FRUIT)
        .with("S1/own.yaml", FRUIT);
    for (target, link, status) in [
        ("../keys/master.yaml", "S1/a.yaml", 2),
        ("own.yaml", "S1/b.yaml", 0),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
        sandbox
            .run(&format!("build {link} --root S1"))
            .exits(status);
    }
}

#[test]
fn answers_left_in_a_public_folder_are_pointed_out() {
    let sandbox = Sandbox::new(FRUIT);
    assert_eq!(
        sandbox
            .run("build lab.yaml --only students --out public")
            .exits(0)
            .err,
        ""
    );
    sandbox.run("build lab.yaml --out public").exits(0);
    holds(
        &sandbox
            .run("check lab.yaml --only students --out public")
            .exits(0)
            .err,
        &["also holds answers"],
    );
}

#[test]
fn an_svg_may_declare_entities_only_where_they_run_nothing() {
    let with_logo = |entity: &str, svg: &str| {
        let text = format!("<!DOCTYPE svg [<!ENTITY e \"{entity}\">]>{svg}");
        Sandbox::fruit("logo: a.svg").with("a.svg", text)
    };
    with_logo(
        "http://www.w3.org/2000/svg",
        "<svg xmlns=\"&e;\"><text>&lt;&#65;</text></svg>",
    )
    .build();

    for (entity, svg) in [
        ("<script/>", "<svg>&e;</svg>"),
        ("script:run()", "<svg><a href=\"java&e;\"/></svg>"),
        ("", "<svg><a href=\"java&#115;cript:run()\"/></svg>"),
        (
            "",
            "<svg><s:script xmlns:s=\"http://www.w3.org/2000/svg\"/></svg>",
        ),
    ] {
        with_logo(entity, svg)
            .try_build()
            .refuses(&["SVG without scripts"]);
    }
}
