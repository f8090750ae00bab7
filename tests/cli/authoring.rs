//! `init`, `classify`, templates and the shell.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{FRUIT, Sandbox, column, holds, repository};

#[test]
fn every_shipped_example_can_be_started_and_built() {
    let files = std::fs::read_dir(repository("experiments"))
        .unwrap()
        .map(|file| file.unwrap().path());
    for file in files.filter(|file| file.is_file()) {
        let (sandbox, name) = (Sandbox::empty(), file.file_stem().unwrap().display());
        sandbox.run(&format!("init lab --example {name}")).exits(0);
        sandbox.run("build lab").exits(0);
        holds(
            &sandbox.read(&format!("lab/{name}.yaml")),
            &["$schema=knnlab.schema.json"],
        );
        assert_eq!(
            sandbox.read("lab/knnlab.schema.json"),
            sandbox.run("schema").out
        );
    }
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::empty().with("fruit.yaml", "mine");
    sandbox.run("init").refuses(&["already exists"]);
    assert_eq!(
        sandbox.files("."),
        [("fruit.yaml".into(), "mine".into())].into()
    );
}

#[test]
fn init_fits_an_experiment_to_the_data() {
    let rows: String = (0..30)
        .map(|at| {
            format!(
                "{at},{},{}.5,{}\n",
                ["cat", "dog"][at % 2],
                at % 7,
                911 * at
            )
        })
        .collect();
    let sandbox = Sandbox::empty().with(
        "pets.csv",
        format!("id,Species,Age,Grams\n{rows}30,cat,NA,5\n"),
    );
    sandbox.run("init --data pets.csv").exits(0);
    holds(
        &sandbox.read("pets.yaml"),
        &[
            "label: Species",
            "[Age, Grams]",
            "missing: drop",
            "scaling: zscore",
            "k: 1..15",
        ],
    );
    sandbox.run("build pets.yaml").exits(0);
}

#[test]
fn classify_answers_in_the_terminal_and_as_json() {
    let sandbox = Sandbox::new(FRUIT);
    holds(
        &sandbox.run("classify lab.yaml --k 1,3,5").exits(0).out,
        &["5.001", "5.004", "Orange 3, Apple 2"],
    );
    holds(
        &sandbox
            .run("classify lab.yaml --point 115,6.1 --k 1")
            .exits(0)
            .out,
        &["Tied distances at K = 1"],
    );
    let json: Value = serde_json::from_str(
        &sandbox
            .run("classify lab.yaml --task 1 --json")
            .exits(0)
            .out,
    )
    .unwrap();
    assert_eq!(
        column(&json["classifications"], "prediction"),
        json!(["Apple", "Apple", "Orange"])
    );
    assert_eq!(json["classifications"][0]["task"], 1);
    sandbox
        .run("classify lab.yaml --point 115")
        .refuses(&["--point", "2 features"]);
    assert_eq!(sandbox.files(".").len(), 1);
}

#[test]
fn the_templates_that_are_written_out_give_the_same_report() {
    let sandbox = Sandbox::new(&format!("{FRUIT}templates: templates"));
    sandbox.run("templates").exits(0);
    assert!(sandbox.build().files("reports") == Sandbox::new(FRUIT).build().files("reports"));
}

#[test]
fn a_template_can_be_replaced_or_extended() {
    let sandbox = Sandbox::fruit("templates: own")
        .with("own/objective.md", "Ziel: {{ dataset.rows }} Zeilen.")
        .with(
            "own/report.md",
            "{% extends \"default/report.md\" %}{% block footer %}Our footer{% endblock %}",
        )
        .with(
            "own/style.css",
            "{% include \"default/style.css\" %}h1 { color: teal; }",
        )
        .with(
            "own/words.yaml",
            "language: de\nobjective_title: Zielsetzung\ntest_point: Testpunkt",
        );
    let parts = [
        "lang=\"de\"",
        ">Zielsetzung<",
        "Ziel: 6 Zeilen.",
        "Our footer",
        "teal",
        "--paper",
        "Testpunkt",
    ];
    holds(&sandbox.build().built("report.html"), &parts);
    sandbox
        .with("own/theorie.md", "Text")
        .try_build()
        .refuses(&["did you mean `theory.md`?"]);
}

#[test]
fn the_page_can_show_the_course() {
    let page = "{% extends \"default/page.html\" %}{% block footer %}<footer>{{ course }}</footer>{% endblock %}";
    let sandbox = Sandbox::fruit("templates: own\ncourse: R&D <1>").with("own/page.html", page);
    holds(
        &sandbox.build().built("report.html"),
        &["<footer>R&amp;D &lt;1&gt;</footer>"],
    );
}

#[test]
fn the_shell_is_served() {
    let sandbox = Sandbox::new(FRUIT);
    holds(
        &sandbox.run("completions bash").exits(0).out,
        &["classify", "--force"],
    );
    holds(&sandbox.run("build --help").exits(0).out, &["Examples:"]);
    assert_eq!(sandbox.run("build lab.yaml --quiet").exits(0).out, "");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox
        .command("classify lab.yaml")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
