//! Seeded properties, and a fuzz of the readers.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Options, Parser, TextMergeStream};
use serde_json::json;

use crate::notebooks::sources;
use crate::sandbox::{Sandbox, csv_rows, holds};

#[test]
fn a_right_to_left_name_keeps_its_numbers_beside_it() {
    let sandbox =
        Sandbox::new("dataset: {rows: [[1, ורד], [2, ורד], [5, b]]}\ntest_points: [0]\nk: [1, 3]");
    holds(
        &sandbox.build().built("report.md"),
        &["\u{2068}ורד\u{2069} 2, b 1"],
    );
    holds(&sandbox.run("classify lab.yaml").out, &["ורד 2, b 1"]);
}

/// `PROPTEST_CASES` asks for a longer run.
fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

const MARKUP: [&str; 36] = [
    "|",
    "$",
    "$5-$10",
    "<script>",
    "<=",
    "&amp;",
    "*",
    "**",
    "_",
    "`",
    "```",
    "\\",
    "\"",
    "'",
    "{{",
    "}}",
    "{%",
    "{#",
    "[a](b)",
    "![",
    "#",
    "~~",
    "=",
    "+",
    "-",
    "1.",
    ";",
    ",",
    "^",
    "%",
    "é",
    "語",
    "x y",
    "http://a.b",
    "@",
    "________",
];

fn awkward_text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&MARKUP[..]), 1..5).prop_map(|parts| parts.concat() + "z")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn mutated(text: &str, edits: &[(Index, &str, usize)]) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for (at, inserted, removed) in edits {
        let at = at.index(chars.len() + 1);
        chars.splice(at..chars.len().min(at + removed), inserted.chars());
    }
    chars.into_iter().collect()
}

fn edits() -> impl Strategy<Value = Vec<(Index, &'static str, usize)>> {
    let layout = [
        "", "\n", "\r", "\t", " ", "\0", "\u{FEFF}", "1e999", "NA", "?", "{", "}", "[", "]", ": ",
        "sep=", "@data",
    ];
    prop::collection::vec(
        (
            any::<Index>(),
            select([&MARKUP[..], &layout, &layout].concat()),
            0..12usize,
        ),
        1..5,
    )
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn any_text_stays_text(class in awkward_text(), value in awkward_text(), column in awkward_text()) {
        let mut rows = vec![json!([1, value, class])];
        rows.extend((2..40).map(|x| json!([x, "other", "plain"])));
        let sandbox = Sandbox::new(&json!({
            "title": class,
            "dataset": {"columns": [column, "Kind", "Class"], "rows": rows, "text": ["Kind"]},
            "test_points": [[1, value]], "k": 1, "vote_ties": "lowest_label", "formats": ["notebook"],
        }).to_string());
        let (markdown, html) = (sandbox.build().built("report.md"), sandbox.built("report.html"));

        let events: Vec<_> = TextMergeStream::new(Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION)).collect();
        for text in [&class, &value, &column] {
            prop_assert!(events.contains(&Event::Text(text.as_str().into())), "{text} in Markdown");
        }
        let cell = |text: &str| format!(">{}</t", escaped(text));
        let mut notebook = String::new();
        let prose = sources(&sandbox, "report.ipynb", "markdown").join("\n\n");
        pulldown_cmark::html::push_html(&mut notebook, Parser::new_ext(&prose, Options::ENABLE_TABLES | Options::ENABLE_MATH));
        let notebook = notebook.replace("<span>$</span>", "$").replace(r"<span>\</span>", r"\");
        holds(&notebook, &[&cell(&class), &cell(&value), &cell(&column)]);
        let plain = html.replace("&quot;", "\"").replace("<span class=\"blank\">", "").replace("</span>", "");
        let plain = plain.replace("<wbr>", "");
        holds(&plain, &[&cell(&class), &cell(&value), &cell(&column)]);
        prop_assert!(!html.contains("<script"));

        let svg = sandbox.built("figures/example-1-neighbours.svg");
        let svg = roxmltree::Document::parse(&svg).unwrap();
        prop_assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.trim() == class)));

        let cells = csv_rows(&sandbox.built("data.csv")).remove(0);
        for (cell, text) in cells[1..].iter().zip([&value, &class]) {
            prop_assert!(cell.split(';').all(|part| !part.starts_with(['=', '+', '-', '@'])));
            let parts: Vec<_> = cell.split(';').map(|part| part.strip_prefix('\'').unwrap_or(part)).collect();
            prop_assert_eq!(&parts.join(";"), text);
        }
        // A JSON string is a Python one too.
        holds(&markdown, &[&format!("[[1, {}]]", json!(value))]);
    }

    #[test]
    fn shuffling_columns_changes_no_prediction(
        rows in prop::collection::vec((prop::array::uniform4(0..4u8), 0..3u8), 8..20),
        order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        metric in select(&["euclidean", "manhattan", "chebyshev", "cosine", "hamming"][..]),
        scaling in select(&["none", "minmax", "zscore"][..]),
        weights in select(&["uniform", "inverse", "inverse_square"][..]),
    ) {
        let outcome = |order: &[usize]| {
            let row = |(values, class): &([u8; 4], u8)| {
                order.iter().map(|&at| format!("0.{}", values[at])).chain([format!("c{class}")]).collect::<Vec<_>>()
            };
            let sandbox = Sandbox::new(&json!({
                "dataset": {"rows": rows.iter().map(row).collect::<Vec<_>>()},
                "test_points": [order.iter().map(|&at| [0.1, 0.2, 0.15, 0.3][at]).collect::<Vec<_>>()],
                "k": "1..7", "evaluate": {"k": "1..7"}, "metric": metric, "scaling": scaling, "weights": weights,
            }).to_string());
            (sandbox.build().each("prediction"), sandbox.each("other_outcomes"), sandbox.scores())
        };
        prop_assert_eq!(outcome(&order), outcome(&[0, 1, 2, 3]));
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn changing_only_the_answers_changes_no_byte_that_students_get(
        seeds in (0..99, 100..199),
        solutions in ["[a-m ]{1,20}", "[n-z]{1,20}"],
        weight in 100..180,
        numbers in (0..50, 50..99),
    ) {
        let build = |seed: i32, solution: &str, number: i32, choice: &str| {
            let questions = json!([
                {"text": "Which?", "choices": ["this", "that"], "answer": choice, "solution": solution},
                {"text": "How many?", "answer": number, "within": f64::from(number) / 8.0, "solution": solution},
                {"text": "Which K?", "answer": format!("{{{{ task.result.k + {number} }}}}")},
                {"text": "Why?", "marks": 2, "solution": solution},
            ]);
            let tasks = json!([
                {"k": [1, 3], "test_points": [[weight, 6]], "solution": format!("{solution} {{{{ task.result.prediction }}}}")},
                {"personal_points": 1, "k": [1, 5], "questions": questions},
                {"evaluate": {"k": "1..3"}, "ask": ["accuracy", "best_k", "boundary"], "solution": solution},
            ]);
            let sandbox = Sandbox::fruit(&format!("students: {{count: 2, seed: {seed}}}\nformats: [notebook]\ntasks: {tasks}"));
            sandbox.build();
            let sheets = (sandbox.files("reports/lab/class/sheets"), sandbox.built("class/sheets.html"));
            (sandbox.files("reports/lab/handout"), sheets, sandbox.built("report.md"))
        };
        let (handout, sheets, report) = build(seeds.0, &solutions[0], numbers.0, "this");
        let (other_handout, ..) = build(seeds.1, &solutions[1], numbers.1, "that");
        let (_, other_sheets, other_report) = build(seeds.0, &solutions[1], numbers.1, "that");
        prop_assert!(handout == other_handout && sheets == other_sheets && report != other_report);
        prop_assert!(handout.keys().all(|path| ["task", "regions", "boundary"].iter().all(|word| !path.contains(word))));
        for name in ["handout.md", "handout.ipynb"] {
            let after_example = handout[name].split_once("## Tasks").unwrap().1;
            let answers = ["Verdict", "**Apple**", "**Orange**", "best K is"];
            prop_assert!(answers.iter().all(|answer| !after_example.contains(answer)));
            // A notebook shows the empty grid as an output.
            prop_assert_eq!(after_example.matches("output_type").count(), usize::from(name.ends_with("ipynb")));
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    /// Through the library, where a panic fails the test.
    #[test]
    fn no_damage_to_a_file_makes_a_reader_panic(damaged in 0..5usize, edits in edits()) {
        let table = ["id,x,\"y, z\",Class\n1,1.5,u,a\n2,2,v,a\n3,5,u,b\n4,6,\"v\",b\n", "@relation r\n@attribute x real\n@attribute 'c d' {a,b}\n@data\n1,a % c\n2,'a'\n5,b\n"];
        let files = [
            ("rows", table[damaged % 2]),
            ("rows", table[damaged % 2]),
            ("roster.csv", "id,name\nS1,Ada\nS2,\"B, o\"\n"),
            ("notes.md", "# Notes\n\n$a_{{1}}$ {{ example.k }} `{{ x }}` \\[ x = 1 \\]\n\n| a | $|b|$ |\n|--|--|\n\n{% for row in dataset.table.shown %}<b>{{ row.class }}</b>{% endfor %}\n"),
            ("lab.yaml", "dataset: {file: rows}\nk: [1, 2]\nevaluate:\n  k: 1..2\nsections:\n  theory: notes.md\nstudents: {roster: roster.csv, seed: 1}\ntasks:\n  - personal_points: 1\n    k: 1\n"),
        ];
        let sandbox = files.iter().fold(Sandbox::empty(), |sandbox, (name, text)| sandbox.with(name, text));
        sandbox.write(files[damaged].0, mutated(files[damaged].1, &edits));
        let built = knnlab::Experiment::load(sandbox.path("lab.yaml")).and_then(|experiment| experiment.render(&experiment.solve()?));
        match built {
            Ok(files) => prop_assert!(files.get("report.html").is_some()),
            Err(error) => holds(&error.to_string(), &["error: ", "-->", "help: "]),
        }
    }
}
