//! `words.yaml`, and the templates of earlier releases.

use crate::sandbox::{Sandbox, holds};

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
