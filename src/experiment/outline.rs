//! YAML as a tree that keeps every scalar as typed and knows where it stands.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use saphyr_parser::{Event, Parser, ScalarStyle, Span};

use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

pub struct Node {
    pub span: Range<usize>,
    pub content: Content,
    /// The size with aliases written out.
    size: usize,
}

pub enum Content {
    /// `is_null` is for a value that was left empty.
    Scalar {
        text: String,
        is_null: bool,
    },
    List(Vec<Rc<Node>>),
    /// Keys and values in turn.
    Map(Vec<Rc<Node>>),
}

pub fn parse(source: &Source) -> Result<Rc<Node>, Diagnostic> {
    let text = source.text.as_str();
    // The parser counts characters, and places count bytes.
    let offsets: Vec<usize> = if text.is_ascii() {
        Vec::new()
    } else {
        text.char_indices().map(|(at, _)| at).collect()
    };
    let byte = |index: usize| {
        if offsets.is_empty() {
            index.min(text.len())
        } else {
            offsets.get(index).copied().unwrap_or(text.len())
        }
    };
    let bytes = |span: Span| byte(span.start.index())..byte(span.end.index());

    let (mut open, mut root): (Vec<(Node, usize)>, _) = (Vec::new(), None);
    let mut anchors: HashMap<usize, Rc<Node>> = HashMap::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let at = byte(error.marker().index()).min(text.trim_end().len());
            let bracket = open
                .iter()
                .rev()
                .map(|(node, _)| node.span.start)
                .find(|&start| text[start..].starts_with(['[', '{']));
            explain(source, error.info(), at, bracket)
        })?;
        let (span, is_list) = (bytes(span), matches!(event, Event::SequenceStart(..)));
        let refuse = |problem: &str, remedy: &str| source.at(span.clone()).error(problem, remedy);
        let (node, anchor) = match event {
            Event::SequenceStart(..) | Event::MappingStart(..)
                if open.len() == limits::YAML_DEPTH =>
            {
                return Err(refuse(
                    &format!(
                        "this is nested deeper than the limit of {} levels",
                        limits::YAML_DEPTH
                    ),
                    "remove the extra brackets",
                ));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((
                    Node {
                        span,
                        content: if is_list {
                            Content::List(Vec::new())
                        } else {
                            Content::Map(Vec::new())
                        },
                        size: 10,
                    },
                    anchor,
                ));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (mut node, anchor) = open.pop().expect("the parser balances its events");
                node.span.end = span.end.max(node.span.start);
                (Rc::new(node), anchor)
            }
            Event::Scalar(value, ScalarStyle::DoubleQuoted, ..) if has_eaten_latex(&value) => {
                return Err(refuse(
                    "double quotes turn this LaTeX's backslashes into control characters",
                    BACKSLASHES,
                ));
            }
            Event::Scalar(value, style, anchor, _) => {
                let is_null = style == ScalarStyle::Plain && ["", "~", "null"].contains(&&*value);
                (
                    Rc::new(Node {
                        span: span.clone(),
                        size: 10 + value.len(),
                        content: Content::Scalar {
                            text: value.into_owned(),
                            is_null,
                        },
                    }),
                    anchor,
                )
            }
            Event::Alias(anchor) => (
                anchors.get(&anchor).cloned().ok_or_else(|| {
                    refuse(
                        "this alias refers to a value that holds it",
                        "write the value out",
                    )
                })?,
                0,
            ),
            _ => continue,
        };
        if anchor > 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some((
                Node {
                    content: Content::List(children) | Content::Map(children),
                    size,
                    ..
                },
                _,
            )) => {
                *size += node.size;
                children.push(node);
                if *size > limits::YAML_EXPANDED {
                    let problem = format!(
                        "with its aliases written out, the file is larger than the limit of {} MiB",
                        limits::YAML_EXPANDED >> 20
                    );
                    return Err(refuse(
                        &problem,
                        "use fewer aliases, and keep large data in `dataset.file`",
                    ));
                }
            }
            _ if matches!(node.content, Content::Scalar { is_null: true, .. }) => {}
            _ if root.is_some() => {
                return Err(source.at(node.span.clone()).error(
                    "a second YAML document starts here",
                    "keep one experiment in a file",
                ));
            }
            _ => root = Some(node),
        }
    }
    root.ok_or_else(|| {
        Diagnostic::in_file(
            &source.name,
            "the experiment is empty",
            "run `knnlab init` for one to start from",
        )
    })
}

const BACKSLASHES: &str =
    "put text with a backslash in single quotes, or in a block that starts with `|`";

/// Whether a formula holds what YAML makes of `\frac`, `\times` or `\neq`.
fn has_eaten_latex(text: &str) -> bool {
    let text = text.replace("$$", "$");
    let is_eaten = |formula: &str| {
        formula.contains(['\u{7}', '\u{8}', '\t', '\u{B}', '\u{C}', '\u{1B}'])
            || ["\neq", "\nabla", "\notin", "\right", "\rho"]
                .iter()
                .any(|command| formula.contains(command))
    };
    text.rsplit_once('$')
        .is_some_and(|(closed, _)| closed.split('$').skip(1).step_by(2).any(is_eaten))
}

/// `bracket` is where a `[` or `{` is still open.
fn explain(source: &Source, info: &str, at: usize, bracket: Option<usize>) -> Diagnostic {
    let (text, problem) = (
        source.text.as_str(),
        format!("this is not valid YAML: {info}"),
    );
    let before = &text[..text.floor_char_boundary(at + 2)];
    let (at, remedy) = match (before.find('\u{A0}'), bracket) {
        _ if info.contains("escape") => (at, BACKSLASHES),
        // Text that is copied from a web page has these, and no editor shows them.
        (Some(space), _) => (space, "replace each no-break space with an ordinary one"),
        (_, Some(bracket)) if text[bracket..at.max(bracket)].contains('\n') => (
            bracket,
            "close this bracket, and indent every line within it",
        ),
        _ => (
            at,
            "indent with spaces, put a space after each key's colon, close every bracket, and put single quotes round text that holds `: `, ` #` or starts with a symbol",
        ),
    };
    source
        .at(at..text.ceil_char_boundary(at + 1))
        .error(problem, remedy)
}
