//! The docs stay true.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use serde_json::Value;

use crate::sandbox::{Sandbox, repository};

struct CodeBlock {
    /// What follows the opening fence.
    info: String,
    code: String,
}

fn code_blocks(markdown: &str) -> Vec<CodeBlock> {
    let events: Vec<Event> = TextMergeStream::new(Parser::new(markdown)).collect();
    let mut blocks = Vec::new();
    for pair in events.windows(2) {
        if let [Event::Start(Tag::CodeBlock(kind)), Event::Text(code)] = pair
            && let CodeBlockKind::Fenced(info) = kind
        {
            blocks.push(CodeBlock {
                info: info.to_string(),
                code: code.to_string(),
            });
        }
    }
    blocks
}

fn pages() -> Vec<PathBuf> {
    let entries = fs::read_dir(repository("docs")).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "md")
        .chain([repository("README.md")])
        .collect()
}

/// A block marked `file=PATH` is a file that the page's examples read. Any other YAML is an experiment.
#[test]
fn every_example_builds() {
    let mut built = 0;
    for page in pages() {
        let sandbox = Sandbox::empty().with_data();
        let mut experiments = Vec::new();
        for block in code_blocks(&fs::read_to_string(&page).unwrap()) {
            if let Some((_, path)) = block.info.split_once("file=") {
                sandbox.write(path, &block.code);
            } else if block.info.starts_with("yaml") {
                experiments.push(block.code);
            }
        }

        for experiment in experiments {
            let name = format!("lab-{built}.yaml");
            sandbox.write(&name, &experiment);
            let run = sandbox.run(&format!("build {name}"));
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

/// The code spans in a page's tables.
fn tabled_names(markdown: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut in_table = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Table(_)) => in_table = true,
            Event::End(TagEnd::Table) => in_table = false,
            Event::Code(name) if in_table => _ = names.insert(name.to_string()),
            _ => {}
        }
    }
    names
}

fn collect_keys(schema: &Value, keys: &mut BTreeSet<String>) {
    if let Some(properties) = schema["properties"].as_object() {
        keys.extend(properties.keys().cloned());
    }
    match schema {
        Value::Object(parts) => parts.values().for_each(|part| collect_keys(part, keys)),
        Value::Array(parts) => parts.iter().for_each(|part| collect_keys(part, keys)),
        _ => {}
    }
}

fn schema(command: &str) -> Value {
    serde_json::from_str(&Sandbox::empty().run(command).out).unwrap()
}

#[test]
fn the_reference_has_every_key() {
    let reference = fs::read_to_string(repository("docs/experiment.md")).unwrap();
    let documented = tabled_names(&reference);
    let mut keys = BTreeSet::new();
    collect_keys(&schema("schema"), &mut keys);

    assert!(keys.contains("k") && keys.contains("personal_points"));
    let missing: Vec<_> = keys.difference(&documented).collect();
    assert!(
        missing.is_empty(),
        "no table of docs/experiment.md has {missing:?}"
    );
}

/// A value's type, in the words of the docs.
fn kind(schema: &Value, definitions: &Value) -> String {
    if let Some(reference) = schema["$ref"].as_str() {
        let name = reference.trim_start_matches("#/$defs/");
        if definitions[name]["properties"].is_object() {
            return format!("[{name}](#{})", name.to_lowercase());
        }
        return kind(&definitions[name], definitions);
    }

    let kind_of = |part: &Value| kind(part, definitions);
    let items = |key: &str| schema[key].as_array().into_iter().flatten();
    let base = match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if schema["enum"].is_array() => {
            let choices = items("enum").filter_map(Value::as_str);
            let quoted: Vec<_> = choices.map(|name| format!("`{name}`")).collect();
            quoted.join(", ")
        }
        None => return kind_of(&schema["anyOf"][0]) + " or none",
        Some("object") => format!("partial {}", kind_of(&schema["properties"]["shown"])),
        Some("array") if schema["items"].is_object() => {
            format!("list of {}", kind_of(&schema["items"]))
        }
        Some("array") => {
            let members: Vec<_> = items("prefixItems").map(kind_of).collect();
            format!("({})", members.join(", "))
        }
        Some("string") => "text".into(),
        Some("integer") => "number".into(),
        Some(other) => other.into(),
    };

    let is_optional = schema["type"][1] == "null";
    if is_optional { base + " or none" } else { base }
}

fn write_record(page: &mut String, name: &str, record: &Value, definitions: &Value) {
    let Some(fields) = record["properties"].as_object() else {
        return;
    };

    let about = record["description"].as_str().unwrap();
    writeln!(page, "\n## {name}\n\n{about}\n").unwrap();
    writeln!(page, "| Value | Kind | Meaning |\n|---|---|---|").unwrap();
    for (field, value) in fields {
        let kind = kind(value, definitions);
        let meaning = value["description"].as_str().unwrap();
        writeln!(page, "| `{field}` | {kind} | {meaning} |").unwrap();
    }
}

#[test]
fn the_list_of_template_values_is_that_of_the_types() {
    let path = repository("docs/template-values.md");
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let introduction = page.split("\n## ").next().unwrap();

    let schema = schema("schema --values");
    let definitions = &schema["$defs"];
    let mut expected = introduction.to_owned();
    write_record(&mut expected, "Lab", &schema, definitions);
    for (name, record) in definitions.as_object().unwrap() {
        write_record(&mut expected, name, record, definitions);
    }

    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, &expected).unwrap();
    }
    assert!(
        page == expected,
        "docs/template-values.md is out of date: run `UPDATE_DOCS=1 cargo test docs`"
    );
}
