//! An author's Markdown as a template, with LaTeX and code left as they were pasted.

use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::fuel::is_raw;
use crate::experiment::MARKDOWN;

/// The tags that prose may use. None takes an attribute.
const TAGS: [&str; 12] = [
    "br", "sub", "sup", "kbd", "b", "i", "u", "em", "strong", "mark", "details", "summary",
];

fn is_harmless_tag(html: &str) -> bool {
    html.trim()
        .strip_prefix('<')
        .and_then(|tag| tag.strip_suffix('>'))
        .is_some_and(|tag| TAGS.contains(&tag.trim_matches(['/', ' '])))
}

/// An address with no scheme, or one that only leads somewhere.
pub fn is_safe_link(address: &str) -> bool {
    let scheme = address
        .split(['/', '?', '#'])
        .next()
        .and_then(|start| start.split_once(':'))
        .map(|(scheme, _)| scheme.to_lowercase());
    scheme.is_none_or(|scheme| ["http", "https", "mailto"].contains(&scheme.as_str()))
}

#[derive(Clone, Copy, PartialEq)]
enum Verbatim {
    Code,
    Maths,
}

/// Tables are off, so that a bar in maths does not hide the maths.
fn verbatim(text: &str) -> Vec<(Range<usize>, Verbatim)> {
    let kind = |(event, range)| match event {
        Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => Some((range, Verbatim::Code)),
        Event::InlineMath(_) | Event::DisplayMath(_) => Some((range, Verbatim::Maths)),
        _ => None,
    };
    Parser::new_ext(text, Options::ENABLE_MATH)
        .into_offset_iter()
        .filter_map(kind)
        .collect()
}

/// Rewrites each stretch of a text. `None` is for those between the given ones.
fn rewrite<K: Copy>(
    text: &str,
    stretches: impl IntoIterator<Item = (Range<usize>, K)>,
    change: impl Fn(Range<usize>, Option<K>) -> String,
) -> String {
    let (mut changed, mut copied) = (String::new(), 0);
    for (range, kind) in stretches {
        changed += &change(copied..range.start, None);
        copied = range.end;
        changed += &change(range, Some(kind));
    }
    changed + &change(copied..text.len(), None)
}

/// Whether `rest` starts with something like `$ x^2 $`.
fn is_spaced_formula(before: &str, rest: &str) -> bool {
    let inside = rest[1..].split_once('$').map_or("", |(inside, _)| inside);
    let is_maths = inside.contains(['\\', '=', '^', '_']) || inside.trim().chars().count() == 1;
    is_maths
        && inside.len() > 2
        && inside.ends_with(' ')
        && !inside.contains('\n')
        && before
            .chars()
            .next_back()
            .is_none_or(|c| c.is_whitespace() || c == '(')
}

/// LaTeX's own delimiters become dollars, and no line of a formula starts a list or a heading.
fn dollars(text: &str) -> String {
    let (mut changed, mut rest) = (String::new(), text);
    let mut unclosed: Vec<String> = Vec::new();
    while let Some(start) = rest.find(['\\', '$']) {
        changed += &rest[..start];
        rest = &rest[start..];
        let environment = [
            "equation",
            "align",
            "gather",
            "multline",
            "eqnarray",
            "displaymath",
        ]
        .iter()
        .flat_map(|name| ["", "*"].map(|star| format!("{{{name}{star}}}")));
        let mut environment = environment.filter(|name| {
            rest.strip_prefix(r"\begin")
                .is_some_and(|rest| rest.starts_with(name))
        });
        let (skip, close, fence) = match (rest.get(..2), environment.next()) {
            (_, Some(name)) => (0, format!(r"\end{name}"), "$$"),
            (Some(r"\("), _) => (2, r"\)".into(), "$"),
            (Some(r"\["), _) => (2, r"\]".into(), "$$"),
            (Some("$$"), _) => (2, "$$".into(), "$$"),
            // Markdown allows no space inside the dollars. The test leaves out prices, as in `5 $ or 6 $`.
            (Some("$ "), _) if is_spaced_formula(&changed, rest) => (2, " $".into(), "$"),
            _ => (0, String::new(), ""),
        };
        let end = (!close.is_empty() && !unclosed.contains(&close))
            .then(|| rest[skip..].find(&close))
            .flatten();
        let formula =
            end.map(|end| &rest[skip..skip + end + if skip == 0 { close.len() } else { 0 }]);
        // `\[1\]` is more likely a bracket that Markdown should leave alone.
        if let Some((end, formula)) =
            end.zip(formula.filter(|formula| {
                close != r"\]" || formula.contains(['\\', '=', '^', '_', '+', '\n'])
            }))
        {
            let joint = |line: &str| {
                if line
                    .trim_start()
                    .starts_with(|c: char| c.is_alphabetic() || c == '\\' || c == '&')
                {
                    "\n"
                } else {
                    " "
                }
            };
            let lines: String = formula
                .trim()
                .lines()
                .flat_map(|line| [joint(line), line])
                .collect();
            changed += &format!("{fence}{}{fence}", lines.trim());
            rest = &rest[skip + end + close.len()..];
        } else {
            unclosed.extend(Some(close).filter(|close| end.is_none() && !unclosed.contains(close)));
            let taken = rest
                .chars()
                .take(if rest.starts_with('\\') { 2 } else { 1 })
                .map(char::len_utf8)
                .sum();
            changed += &rest[..taken];
            rest = &rest[taken..];
        }
    }
    changed + rest
}

/// Within maths and code, only a name between spaces, as in `{{ example.k }}`, is a value.
fn value_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{{ ")?;
    let inside = &inside[..inside[..inside.floor_char_boundary(200)].find(" }}")?];
    let name = inside.split(" | ").next()?;
    let is_name = name.len() > 2
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.[]".contains(c));
    is_name.then_some(inside)
}

fn protect(text: &str, kind: Verbatim) -> String {
    let (mut protected, mut rest) = (String::new(), text);
    while let Some(at) = rest.find('{') {
        protected += &rest[..at];
        rest = &rest[at..];
        if let Some(value) = value_at(rest) {
            protected += &format!(
                "{{{{ {value} | {} }}}}",
                if kind == Verbatim::Maths {
                    "tex"
                } else {
                    "code"
                }
            );
            rest = &rest[value.len() + 6..];
        } else {
            rest = &rest[1..];
            protected += if rest.starts_with(['{', '%', '#']) {
                r#"{{ "{" }}"#
            } else {
                "{"
            };
        }
    }
    protected + rest
}

pub fn to_template(text: &str) -> String {
    let code = verbatim(text)
        .into_iter()
        .filter(|(_, kind)| *kind == Verbatim::Code);
    let text = rewrite(text, code, |range, kind| {
        if kind.is_some() {
            text[range].into()
        } else {
            dollars(&text[range])
        }
    });
    rewrite(&text, verbatim(&text), |range, kind| {
        let (before, part, after) = (
            &text[..range.start],
            &text[range.clone()],
            &text[range.end..],
        );
        let in_table = || {
            before
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.trim_start().starts_with('|'))
        };
        match kind {
            _ if is_raw(&text, range.start) => part.into(),
            // `{#` would open a comment and swallow the text after it.
            None => part.replace("{#", r#"{{ "{" }}#"#),
            // Prices, as in `$5-$10`.
            Some(Verbatim::Maths)
                if !part.starts_with("$$") && after.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                part.replace('$', r"\$")
            }
            Some(Verbatim::Maths) if in_table() && !part.contains("{{ ") => protect(
                &part.replace(r"\|", r"\Vert{}").replace('|', r"\vert{}"),
                Verbatim::Maths,
            ),
            Some(kind) => protect(part, kind),
        }
    })
}

/// Rendered prose without comments, which may hold notes, and with other HTML and unsafe links as plain text.
/// `None` if a code block is left open, which would swallow the rest of the report.
pub fn settle(markdown: &str) -> Option<String> {
    let links = Parser::new_ext(markdown, MARKDOWN)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::Link { dest_url, .. }) if !is_safe_link(dest_url)));
    // Without its opening bracket, a link is none.
    let brackets: BTreeSet<usize> = links.map(|(_, range)| range.start).collect();
    let markdown = &rewrite(
        markdown,
        brackets.into_iter().map(|at| (at..at + 1, ())),
        |range, bracket| {
            format!(
                "{}{}",
                if bracket.is_some() { "\\" } else { "" },
                &markdown[range]
            )
        },
    );
    let html = Parser::new_ext(markdown, MARKDOWN)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)));
    let settled = rewrite(
        markdown,
        html.map(|(_, range)| (range, ())),
        |range, html| {
            if html.is_some() {
                defuse(&markdown[range])
            } else {
                markdown[range].into()
            }
        },
    );
    let ending = format!("{settled}\n\nend");
    matches!(
        Parser::new_ext(&ending, MARKDOWN).last(),
        Some(Event::End(TagEnd::Paragraph))
    )
    .then(|| settled.trim().to_owned())
}

/// HTML in which only the harmless tags are still tags.
pub fn defuse(html: &str) -> String {
    let (mut defused, mut rest) = (String::new(), html);
    while let Some(at) = rest.find('<') {
        defused += &rest[..at];
        rest = &rest[at..];
        let tag = rest
            .bytes()
            .take(12)
            .position(|byte| byte == b'>')
            .map(|end| &rest[..=end])
            .filter(|tag| is_harmless_tag(tag));
        if rest.starts_with("<!--") {
            rest = rest.split_once("-->").map_or("", |(_, after)| after);
        } else {
            defused += tag.unwrap_or("&lt;");
            rest = &rest[tag.map_or(1, str::len)..];
        }
    }
    defused + rest
}
