//! The code of a task in which students write the classifier.

use tera::{Context, Value};

use super::program::{Part, Program};
use super::template::Templates;
use super::{annotation, map};
use crate::diagnostic::Result;
use crate::report::Audience;

const DOCSTRING: &str = r#"""""#;

/// The value `exercise_code`: the functions are whole in the report, and stubs in the handout.
pub fn code(templates: &Templates, audience: Audience, context: &Context) -> Result<Value> {
    let exercise = context.get("exercise").filter(|it| it.is_truthy());
    let (Some(exercise), Audience::Report | Audience::Handout) = (exercise, audience) else {
        return Ok(Value::none());
    };
    let mut context = context.clone();
    context.insert_value("listing", exercise.clone());

    let program = Program::write(templates, &context)?.expect("it has a listing");
    let (classifier, setup): (Vec<Part>, Vec<Part>) =
        (program.parts.into_iter()).partition(|part| part.is_classifier);

    let setup: Vec<String> = setup.into_iter().map(|part| part.code).collect();
    let functions = classifier.into_iter().flat_map(|part| match audience {
        Audience::Report => vec![part.code],
        _ => stubs(&part.code),
    });
    let functions: Vec<Value> = functions.map(|code| Value::safe_string(&code)).collect();
    let checks = templates.render("exercise_checks.txt", &context)?;

    Ok(map([
        ("setup", Value::safe_string(&setup.join("\n\n"))),
        ("functions", functions.into()),
        (
            "checks",
            Value::safe_string(&annotation::blank_out(checks.trim())),
        ),
    ]))
}

/// Only each function's first line and docstring are copied, so that no other line can reach students.
fn stubs(code: &str) -> Vec<String> {
    let lines: Vec<&str> = code.lines().collect();
    let mut stubs = Vec::new();
    for pair in lines.windows(2).filter(|pair| pair[0].starts_with("def ")) {
        let mut stub = vec![pair[0]];
        stub.extend(Some(pair[1]).filter(|line| is_docstring(line)));
        stub.push("    raise NotImplementedError");
        stubs.push(stub.join("\n"));
    }
    stubs
}

fn is_docstring(line: &str) -> bool {
    let rest = line.trim().strip_prefix(DOCSTRING);
    rest.is_some_and(|rest| rest.ends_with(DOCSTRING))
}
