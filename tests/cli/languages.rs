//! The `language` key: Spanish, and a department's own languages.

use std::collections::BTreeSet;
use std::fs;

use serde_yaml::Mapping;

use crate::sandbox::{Sandbox, holds, repository};

/// English words that are not Spanish, and that few English sentences do without.
const ENGLISH: [&str; 16] = [
    "the", "and", "of", "is", "with", "for", "to", "row", "rows", "class", "point", "task",
    "distance", "vote", "accuracy", "target",
];

fn report(sandbox: &Sandbox) -> String {
    sandbox.build().built("report.md")
}

/// The words of a page, without its code and formulas.
fn prose_words(markdown: &str) -> BTreeSet<String> {
    let outside = |text: &str, mark: &str| text.split(mark).step_by(2).collect::<String>();
    let prose = ["```", "`", "$$", "$"]
        .iter()
        .fold(markdown.to_owned(), |text, mark| outside(&text, mark));

    let pieces = prose.split_whitespace().filter(|it| !it.contains(".svg"));
    let words = pieces.flat_map(|piece| piece.split(|c: char| !c.is_alphabetic()));
    words.map(str::to_lowercase).collect()
}

#[test]
fn no_page_of_a_spanish_lab_has_english() {
    let labs = [
        "dataset: {rows: [[1, 1, Rojo], [2, 1, Rojo], [3, 9, Azul], [4, 7, Azul], [2, 2, Azul], [0, 3, Rojo]]}
evaluate: {k: 1..3}
test_points: [[2, 3]]
tasks: [{scaling: zscore, weights: inverse}, {personal_points: 1, ask: [class, neighbours, distance]}]",
        "dataset: {rows: [[1, 10], [2, 40], [-2, 22], [4, -6], [7, 35], [10, 100]], target: 2}
evaluate: {k: 1..3}
test_points: [[0], [2]]
tasks: [{weights: inverse}, {distance_ties: all, k: 2}, {personal_points: 1}]",
    ];

    for lab in labs {
        let settings = "language: es\nk: 1..4\nstudents: {count: 2, seed: 1}";
        let sandbox = Sandbox::new(&format!("{lab}\n{settings}"));
        sandbox.build();

        for page in ["report.md", "handout/handout.md"] {
            let words = prose_words(&sandbox.built(page));
            let english = Vec::from_iter(ENGLISH.iter().filter(|word| words.contains(**word)));
            assert!(words.contains("vecinos"));
            assert!(english.is_empty(), "{page} says {english:?} in\n{lab}");
        }
        for (name, plot) in sandbox.files("reports/lab/figures") {
            let texts = plot.split("</text>").filter_map(|it| it.rsplit('>').next());
            let words = prose_words(&Vec::from_iter(texts).join(" "));
            assert!(
                !ENGLISH.iter().any(|it| words.contains(*it)),
                "{name}: {words:?}"
            );
        }
        holds(&sandbox.built("report.html"), &["<html lang=\"es\">"]);
    }
}

#[test]
fn y_and_o_become_e_and_u_before_their_own_sound() {
    let template = r#"{% for name in ["Iris", "hilo", "hielo", "Oro", "8", "y", "yeso"] -%}
{{ ["a", name] | list }}, {{ ["a", name] | list(last="or") }}; {% endfor %}"#;
    let sandbox = Sandbox::fruit("language: es\ntemplates: own").with("own/objective.md", template);

    holds(
        &report(&sandbox),
        &[
            "a e Iris, a o Iris; a e hilo, a o hilo; a y hielo, a o hielo;",
            "a y Oro, a u Oro; a y 8, a u 8; a e y, a o y; a y yeso,",
        ],
    );
}

#[test]
fn a_department_adds_a_language_and_sees_what_it_lacks() {
    let sandbox = Sandbox::fruit("language: de\ntemplates: own");
    let sandbox = sandbox.with("own/words.de.yaml", "objective_title: Ziel");

    holds(&report(&sandbox), &["## Ziel", "## Theory"]);
    holds(&sandbox.built("report.html"), &["<html lang=\"de\">"]);

    let lacking = sandbox.run("templates own --lacking de").exits(0).out;
    holds(&lacking, &["theory_title: Theory\n"]);
    assert!(!lacking.contains("objective_title"));

    let english = report(&sandbox);
    sandbox.write(
        "own/words.de.yaml",
        format!("objective_title: Ziel\n{lacking}"),
    );
    assert_eq!(sandbox.run("templates own --lacking de").exits(0).out, "");
    assert_eq!(report(&sandbox), english);
}

#[test]
fn a_region_changes_its_language_and_own_words_change_both() {
    let sandbox = Sandbox::fruit("language: es-MX\ntemplates: own")
        .with("own/words.yaml", "theory_title: Base\nresult_title: Uno")
        .with(
            "own/words.es.yaml",
            "objective_title: Fin\nresult_title: Dos",
        )
        .with("own/words.es-MX.yaml", "objective_title: Meta")
        .with("own/words.de.yaml", "dataset_title: Daten");

    holds(
        &report(&sandbox),
        &["## Meta", "## Base", "## Conjunto de datos", "## Dos"],
    );
}

#[test]
fn the_written_out_templates_change_neither_language() {
    for language in ["en", "es"] {
        let built_in = Sandbox::fruit(&format!("language: {language}"));
        let own = Sandbox::fruit(&format!("language: {language}\ntemplates: own"));
        own.run("templates own").exits(0);

        assert_eq!(report(&own), report(&built_in));
    }
}

#[test]
fn a_language_without_words_is_refused() {
    Sandbox::fruit("language: español").try_build().refuses(&[
        "lab.yaml:",
        "language `español`",
        "`es`",
    ]);

    Sandbox::fruit("language: de\ntemplates: own")
        .with("own/words.de.yml", "contents: Inhalt")
        .try_build()
        .refuses(&["rename it to `words.de.yaml`"]);
}

#[test]
fn changing_the_language_moves_no_point() {
    let sandbox = Sandbox::fruit(
        "language: en\nstudents: {count: 3, seed: 1}\ntasks: [{personal_points: 2}]",
    );
    sandbox.build();
    let lock = sandbox.read("lab.lock");

    sandbox.edit("lab.yaml", "language: en", "language: es");
    holds(&report(&sandbox), &["Se han repartido"]);
    assert_eq!(sandbox.read("lab.lock"), lock);
}

#[test]
fn answers_under_spanish_headings_get_spanish_feedback() {
    let tasks = "tasks: [{test_points: [[120, 6.5]]}, {test_points: [[170, 7.5]]}]";
    let students = "students: {roster: roster.csv, seed: 1}";
    let sandbox = Sandbox::fruit(&format!("language: es\n{students}\n{tasks}"));
    sandbox.write("roster.csv", "id\nS1\n");
    sandbox.build();

    for headings in ["P1,P2", "Pregunta 1,Pregunta 2", "Respuesta 1,Respuesta 2"] {
        sandbox.write("answers.csv", format!("id,{headings}\nS1,Pera,\n"));

        let marks = sandbox.run("grade lab.yaml answers.csv").exits(0).out;
        holds(&marks, &["P1: has respondido", "P2: sin responder."]);
    }
}

fn catalogue(name: &str) -> Mapping {
    let text = fs::read_to_string(repository("templates").join(name)).unwrap();
    serde_yaml::from_str(&text).unwrap()
}

fn placeholders(entry: &serde_yaml::Value) -> BTreeSet<String> {
    let text = serde_yaml::to_string(entry).unwrap();
    let opened = text.split('{').skip(1);
    opened
        .filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()))
        .collect()
}

/// The `es` of each `words.es.yaml` that is built in.
fn translations() -> Vec<String> {
    let files = fs::read_dir(repository("templates")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let language = |name: String| Some(name.strip_prefix("words.")?.strip_suffix(".yaml")?.into());

    let languages: Vec<String> = names.filter_map(language).collect();
    assert!(!languages.is_empty());
    languages
}

#[test]
fn a_translation_says_every_value_that_the_english_does() {
    let english = catalogue("words.yaml");

    for language in translations() {
        for (key, entry) in catalogue(&format!("words.{language}.yaml")) {
            let original = english.get(&key);
            assert_eq!(
                Some(placeholders(&entry)),
                original.map(placeholders),
                "{language}: {key:?}"
            );
        }
    }
}

#[test]
fn no_built_in_language_lacks_an_entry() {
    for language in translations() {
        let run = Sandbox::empty().run(&format!("templates --lacking {language}"));
        let lacking = run.exits(0).out;

        assert!(
            lacking.is_empty(),
            "words.{language}.yaml lacks:\n{lacking}"
        );
    }
}
