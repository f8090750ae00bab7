//! A document as a `.md` file, whose formulas GitHub typesets as the HTML does.

use pulldown_cmark::Event;

use super::document::{Document, Formula, Part, Role};
use super::edit::{Edit, Edited};

pub fn text(document: &Document) -> String {
    let edits = document
        .parts
        .iter()
        .filter_map(|part| match (&part.event, part.role) {
            (Event::InlineMath(_) | Event::DisplayMath(_), Some(Role::Formula(index))) => {
                protect(&document.formulas[index], part, &document.markdown)
            }
            _ => None,
        });
    Edited::new(&document.markdown, edits.collect()).text
}

/// GitHub reads what stands between dollars as Markdown first, so that `\{` loses its backslash and
/// two stars make italics. Such a formula goes into a `math` code block, or between backticks
/// within its dollars.
fn protect(formula: &Formula, part: &Part, markdown: &str) -> Option<Edit> {
    let latex = formula.for_mathjax();
    if latex == formula.latex && !holds_markup(&latex) {
        return None;
    }

    let before = &markdown[..part.span.start];
    let after = &markdown[part.span.end..];
    let has_own_lines = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
    if formula.is_display && has_own_lines {
        let lines: Vec<&str> = latex.trim().lines().map(str::trim).collect();
        let block = format!("```math\n{}\n```", lines.join("\n"));
        return Some(Edit::replace(part.span.clone(), block));
    }

    let mut line = formula.on_one_line();
    // In a table the parser has taken the backslash from each `\|`.
    if markdown[part.span.clone()].contains(r"\|") && !line.contains(r"\|") {
        line = line.replace('|', r"\|");
    }
    let style = if formula.is_display {
        r"\displaystyle "
    } else {
        ""
    };
    Some(Edit::replace(
        part.span.clone(),
        format!("$`{style}{line}`$"),
    ))
}

fn holds_markup(latex: &str) -> bool {
    latex.char_indices().any(|(at, c)| {
        let after = &latex[at + c.len_utf8()..];
        match c {
            '*' | '~' | '$' | '\n' => true,
            '\\' => after.starts_with(|c: char| c.is_ascii_punctuation()),
            '_' => !latex[..at].ends_with(char::is_alphanumeric),
            '<' => !after.starts_with(' '),
            ']' => after.starts_with('('),
            _ => false,
        }
    })
}
