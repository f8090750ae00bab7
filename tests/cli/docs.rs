//! The docs stay true.

use std::fmt::Write;
use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TextMergeStream};
use serde_json::Value;

use crate::sandbox::{Sandbox, holds, repository};

/// A block marked `file=PATH` is a file that the page's examples read. Any other YAML is an experiment.
#[test]
fn every_example_builds() {
    let docs = fs::read_dir(repository("docs"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut built = 0;
    for page in docs
        .filter(|path| path.extension().unwrap() == "md")
        .chain([repository("README.md")])
    {
        let (text, sandbox, mut experiments) = (
            fs::read_to_string(&page).unwrap(),
            Sandbox::empty().with_data(),
            Vec::new(),
        );
        for pair in TextMergeStream::new(Parser::new(&text))
            .collect::<Vec<_>>()
            .windows(2)
        {
            if let [
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))),
                Event::Text(code),
            ] = pair
            {
                match info.split_once("file=") {
                    Some((_, path)) => sandbox.write(path, code.as_bytes()),
                    None if info.starts_with("yaml") => experiments.push(code.to_string()),
                    None => {}
                }
            }
        }
        for experiment in experiments {
            sandbox.write("lab.yaml", &experiment);
            let run = sandbox.try_build();
            assert_eq!(
                run.status,
                0,
                "{}:\n{experiment}\n{}",
                page.display(),
                run.err
            );
            built += 1;
        }
    }
    assert!(built > 5);
}

#[test]
fn the_reference_has_every_key() {
    let reference = fs::read_to_string(repository("docs/experiment.md")).unwrap();
    let mut pending =
        vec![serde_json::from_str::<Value>(&Sandbox::empty().run("schema").out).unwrap()];
    while let Some(schema) = pending.pop() {
        for key in schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys())
        {
            holds(&reference, &[&format!("{key}`")]);
        }
        pending.extend(
            schema
                .as_object()
                .into_iter()
                .flat_map(|parts| parts.values().cloned()),
        );
        pending.extend(schema.as_array().into_iter().flatten().cloned());
    }
}

fn kind(schema: &Value, definitions: &Value) -> String {
    let of = |schema: &Value| kind(schema, definitions);
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    if let Some(name) = schema["$ref"]
        .as_str()
        .and_then(|path| path.rsplit('/').next())
    {
        let is_record = definitions[name]["properties"].is_object();
        return if is_record {
            format!("[{name}](#{})", name.to_lowercase())
        } else {
            of(&definitions[name])
        };
    }
    let base = match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if schema["enum"].is_array() => list("enum")
            .filter_map(Value::as_str)
            .map(|name| format!("`{name}`"))
            .collect::<Vec<_>>()
            .join(", "),
        None => return of(&schema["anyOf"][0]) + " or none",
        Some("object") => format!("partial {}", of(&schema["properties"]["shown"])),
        Some("array") if schema["items"].is_object() => format!("list of {}", of(&schema["items"])),
        Some("array") => format!(
            "({})",
            list("prefixItems").map(of).collect::<Vec<_>>().join(", ")
        ),
        Some("string") => "text".into(),
        Some("integer") => "number".into(),
        Some(other) => other.into(),
    };
    base + if schema["type"][1] == "null" {
        " or none"
    } else {
        ""
    }
}

#[test]
fn the_list_of_template_values_is_that_of_the_types() {
    let schema: Value = serde_json::from_str(&Sandbox::empty().run("schema --values").out).unwrap();
    let records = schema["$defs"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, record)| (name.as_str(), record));
    let mut tables = String::new();
    for (name, record) in [("Lab", &schema)].into_iter().chain(records) {
        let Some(fields) = record["properties"].as_object() else {
            continue;
        };
        let about = record["description"].as_str().unwrap();
        writeln!(
            tables,
            "\n## {name}\n\n{about}\n\n| Value | Kind | Meaning |\n|---|---|---|"
        )
        .unwrap();
        for (field, value) in fields {
            let meaning = value["description"].as_str().unwrap();
            writeln!(
                tables,
                "| `{field}` | {} | {meaning} |",
                kind(value, &schema["$defs"])
            )
            .unwrap();
        }
    }
    let path = repository("docs/template-values.md");
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let expected = page.split("\n## ").next().unwrap().to_owned() + &tables;
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, &expected).unwrap();
    }
    assert!(
        page == expected,
        "docs/template-values.md is out of date: run `UPDATE_DOCS=1 cargo test docs`"
    );
}
