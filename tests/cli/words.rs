//! `words.yaml`, and the templates of earlier releases.

use std::fs;

use crate::sandbox::{Sandbox, holds, repository};

/// A lab whose objective is `template`, with its own `words.yaml`.
fn saying(template: &str, words: &str) -> Sandbox {
    Sandbox::fruit("templates: own")
        .with("own/objective.md", template)
        .with("own/words.yaml", words)
}

#[test]
fn a_plural_follows_the_rule_of_its_language() {
    let template = r#"{% for n in [1, 2, 5, 21] %}{{ ["a"] | list(more=n) }}; {% endfor %}"#;
    let words = "language: ru-RU
list_more:
  1: '{first} и ещё одна'
  one: '{first} и {count} строка'
  few: '{first} и {count} строки'
  other: '{first} и {count} строк'";

    holds(
        &saying(template, words).build().built("report.md"),
        &["a и ещё одна; a и 2 строки; a и 5 строк; a и 21 строка;"],
    );
}

#[test]
fn a_sentence_is_markdown_and_its_values_are_text() {
    let template = r#"{{ "list_or" | say(first="*a*", of={"last": "<b>{first}"}) }}"#;
    let sandbox = saying(template, "list_or: '**{last}** before {first}'");

    holds(
        &sandbox.build().built("report.html"),
        &["<strong>&lt;b&gt;{first}</strong> before *a*"],
    );
}

#[test]
fn a_mistake_in_the_words_is_refused_at_its_line() {
    let mistakes = [
        ("list_ant: x", "did you mean `list_and`?"),
        ("list_and: '{first} y {lasst}'", "did you mean `last`?"),
        ("contents: 'Of {title}'", "has no placeholder `{title}`"),
        ("contents: {one: a, other: b}", "has no plural forms"),
        ("list_more: {one: a}", "lacks the form `other`"),
        ("list_more: {othr: a}", "did you mean `other`?"),
        ("list_more: {first}", "single quotes"),
    ];

    for (line, complaint) in mistakes {
        saying("Text", &format!("language: es\n{line}"))
            .try_build()
            .refuses(&["words.yaml:2", complaint]);
    }
}

#[test]
fn a_template_that_asks_for_no_known_sentence_is_refused_at_its_line() {
    let mistakes = [
        (r#"{{ "list_ant" | say }}"#, "did you mean `list_and`?"),
        (r#"{{ "list_or" | say(first=1) }}"#, "a value for `last`"),
    ];

    for (line, complaint) in mistakes {
        saying(&format!("Text\n{line}"), "language: en")
            .try_build()
            .refuses(&["objective.md:2", complaint]);
    }
}

#[test]
fn what_is_left_in_english_counts_in_english() {
    // Japanese has no singular.
    let sandbox = Sandbox::fruit("templates: own\ntasks: [{k: 1}]");
    let sandbox = sandbox.with("own/words.yaml", "language: ja");

    holds(
        &sandbox.build().built("report.md"),
        &["Classify the point (135, 6.7) with K = 1."],
    );
}

/// What a template prints by itself: all but its tags, comments, formulas and code.
fn literal_text(template: &str) -> String {
    let mut text = template.to_owned();
    for (open, close) in [
        ("{#", "#}"),
        ("{%", "%}"),
        ("{{", "}}"),
        ("$$", "$$"),
        ("```", "```"),
    ] {
        while let Some((before, rest)) = text.split_once(open) {
            let (_, after) = rest.split_once(close).unwrap();
            text = format!("{before} {after}");
        }
    }
    text
}

#[test]
fn no_built_in_template_has_words_of_its_own() {
    for (name, template) in files_in("templates") {
        if !name.ends_with(".md") {
            continue;
        }

        let text = literal_text(&template);
        let words = text.split(|c: char| !c.is_alphabetic() && c != '\\');
        let words: Vec<&str> = words
            .filter(|word| !word.is_empty() && !word.starts_with('\\'))
            .collect();
        assert!(words.is_empty(), "{name} says {words:?}");
    }
}

#[test]
fn the_docs_list_every_component() {
    let page = fs::read_to_string(repository("docs/templates.md")).unwrap();

    let mut templates = files_in("templates");
    templates.retain(|(name, _)| name.ends_with(".md"));

    for (_, template) in templates {
        for definition in template.split("{% component ").skip(1) {
            let (name, _) = definition.split_once('(').unwrap();
            holds(&page, &[&format!("`{name}(")]);
        }
    }
}

/// A lab that calls every component.
fn with_varied_lab() -> Sandbox {
    let points = ["[a, 2]"; 9].join(", ");
    let settings = format!(
        "templates: own
dataset: {{rows: [[a, 1, x], [a, 3, y], [b, 4, x], [b, 7, y]], text: [1]}}
students: {{roster: roster.csv, seed: 1}}
test_points: [{points}]
k: 1..2
evaluate: {{k: 1..2}}
tasks:
  - {{scaling: zscore, weights: inverse, k: 2, test_points: [[a, 2]]}}
  - {{personal_points: 1, k: 1}}"
    );
    Sandbox::new(&settings).with("roster.csv", "id\nS1\n")
}

#[test]
fn any_one_template_of_0_1_0_still_builds() {
    for (name, template) in files_in("tests/released-templates") {
        let sandbox = with_varied_lab().with(&format!("own/{name}"), template);

        let run = sandbox.try_build();
        assert_eq!(run.status, 0, "{name}: {}", run.err);
    }
}

#[test]
fn all_the_templates_of_0_1_0_still_build() {
    let sandbox = with_varied_lab();
    for (name, template) in files_in("tests/released-templates") {
        sandbox.write(&format!("own/{name}"), template);
    }

    sandbox.run("classify lab.yaml").exits(0);
    holds(
        &sandbox.build().built("report.md"),
        &["We score K = 1 and 2 by leave-one-out cross-validation"],
    );
}

/// The name and text of each file in a folder of the repository.
fn files_in(folder: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(repository(folder)).unwrap();
    files
        .map(Result::unwrap)
        .map(|file| {
            let text = fs::read_to_string(file.path()).unwrap();
            (file.file_name().into_string().unwrap(), text)
        })
        .collect()
}
