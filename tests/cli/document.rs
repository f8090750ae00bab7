//! What templates state about a document, and what never reaches its readers.

use crate::prose::{PNG, with_theory};
use crate::sandbox::{Sandbox, holds};

fn with_template(text: &str) -> Sandbox {
    Sandbox::fruit("templates: own")
        .with(
            "own/report.md",
            format!("{{% block heading %}}{{% endblock %}}{text}"),
        )
        .with("own/a.png", PNG)
}

#[test]
fn a_template_states_blanks_rows_cells_and_captions() {
    let sandbox = with_template(
        "Name: {{ blank(width=3) }}.

{{ blank(width=4) }}

| a | b |
|---|---|
| {{ marked() }}1 | 2 |
| 3 |{{ fill_in() }}|

![A](a.png)

{{ caption() }}*Ours.*",
    );
    holds(
        &sandbox.build().built("report.html"),
        &[
            "Name: <span class=\"blank\">___</span>.",
            "<p><span class=\"blank\">____</span></p>",
            "<div class=\"table to-fill-in\">",
            "<tr class=\"marked\"><td>1</td><td>2</td></tr>",
            "<tr><td>3</td><td class=fill-in></td></tr>",
            "<figcaption>Ours.</figcaption></figure>",
        ],
    );

    let markdown = sandbox.built("report.md");
    holds(&markdown, &["Name: ___.", "| 1 | 2 |\n| 3 ||", "\n*Ours.*"]);
    assert!(!markdown.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn neither_looks_nor_control_characters_state_anything() {
    let sandbox = with_template(
        "Name: __________ \u{1}____ &#1;____ {{ title }} `{{ title | code }}`

| a | b | c |
|---|---|---|
| **1**\u{2} | \u{3} | |

![A](a.png)

\u{4}*Ours.*",
    );
    sandbox.edit("lab.yaml", "k: 3", "k: 3\ntitle: \"\\x01____\"");

    let page = sandbox.build().built("report.html");
    let (_, body) = page.split_once("<main>").unwrap();
    for stated in ["blank", "marked", "fill-in", "figcaption"] {
        assert!(!body.contains(stated), "{stated} in {body}");
    }
}

#[test]
fn a_figure_is_written_only_if_it_is_shown() {
    let votes = "figures/example-1-votes.svg";
    let neighbours = "figures/example-1-neighbours.svg";
    let sandbox = with_template(&format!(
        "`{votes}`\n\n![Plot]({{{{ '{neighbours}' | safe }}}})"
    ));

    let files = sandbox.build().files("reports/lab");
    assert!(files.contains_key(neighbours) && !files.contains_key(votes));
}

/// Each hides `SECRET`, after a paragraph.
const COMMENTS: [&str; 16] = [
    "\n\n<!-- SECRET -->",
    " <!-- one\n\nSECRET -->",
    "\n\n[//]: # (SECRET)",
    "\n\n[//]: # (one)\n[//]: # (SECRET)",
    "\n\n[//]: # (one\nSECRET)",
    "\n[//]: # (SECRET)",
    "\n\n[//]: # (a (SECRET) b)",
    "\n\n[comment]: <> \"SECRET\"",
    "\n\n[SECRET]: https://example.org",
    "\n\n- item\n\n  [note]: x 'SECRET'",
    "\n\n> [note]: x (SECRET)\n> quoted",
    "\n\n[^1]: SECRET\n\n    SECRET again",
    "\n\n[^a]: see[^b]\n\n[^b]: SECRET[^a]",
    " <!-- [^1] -->\n\n[^1]: SECRET",
    "\n\n[^1]: [link][far]\n\n[far]: https://example.org/SECRET",
    " {# SECRET #}",
];

#[test]
fn comments_and_unused_notes_reach_no_student() {
    for comment in COMMENTS {
        let text = format!("Shown.{comment}\n\nAlso shown.");
        let sandbox = Sandbox::fruit(
            "templates: own\nstudents: {roster: r.csv, seed: 1}\ntasks: [{k: 1, prompt: p.md}]",
        )
        .with("r.csv", "id\nS1\n")
        .with("p.md", &text)
        .with("own/objective.md", &text);

        for (name, content) in sandbox.build().files("reports/lab") {
            assert!(!content.contains("SECRET"), "{comment:?} in {name}");
        }
        let handout = sandbox.built("handout/handout.html");
        assert_eq!(
            handout.matches("<p>Also shown.</p>").count(),
            2,
            "{comment:?}"
        );
    }
}

#[test]
fn data_cannot_open_a_comment() {
    let sandbox = Sandbox::fruit("title: a <!-- b\nsections: {theory: t.md}")
        .with("t.md", "{{ title }} `{{ title }}` ${{ title }}$ The end.");
    holds(
        &sandbox.build().built("report.html"),
        &["The end.", "Key insights"],
    );
}

#[test]
fn a_comment_in_the_page_is_removed() {
    let sandbox =
        Sandbox::fruit("templates: own").with("own/page.html", "<!-- SECRET -->{{ body }}");
    assert!(
        !sandbox
            .build()
            .built("handout/handout.html")
            .contains("SECRET")
    );
}

#[test]
fn a_note_reaches_only_those_who_see_its_reference() {
    let sandbox =
        Sandbox::fruit("tasks: [{k: 1, prompt: \"Why?\\n\\n[^a]: SECRET\", solution: 'So[^a].'}]");
    holds(&sandbox.build().built("report.md"), &["[^a]: SECRET"]);
    assert!(!sandbox.built("handout/handout.md").contains("SECRET"));
}

#[test]
fn notes_in_use_and_comments_in_code_stay() {
    let kept = [
        "See[^A] [this][Far] and `<!-- one -->`.",
        "[^a]: Note[^b].",
        "[^b]: More.",
        "[far]: https://example.org\n  \"Title\"",
        "```\n[//]: # (two)\n```",
        "- [x] Done [a]: b",
    ];
    let sandbox = with_theory(&kept.join("\n\n"));
    holds(&sandbox.build().built("handout/handout.md"), &kept);
}
