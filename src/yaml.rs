//! YAML as a tree that keeps every scalar as typed and knows where it stands.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError};

use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// What a value counts for towards the limit on size, besides its text.
const NODE_BYTES: usize = 10;
const QUOTE_BACKSLASHES: &str =
    "put text with a backslash in single quotes, or in a block that starts with `|`";

pub struct Node {
    pub span: Range<usize>,
    pub content: Content,
    /// With aliases written out.
    expanded_bytes: usize,
}

pub enum Content {
    Scalar {
        text: String,
        /// Whether the value was left empty.
        is_null: bool,
    },
    List(Vec<Rc<Node>>),
    /// Keys and values in turn.
    Map(Vec<Rc<Node>>),
}

pub fn parse(source: &Source) -> Result<Rc<Node>, Diagnostic> {
    let offsets = ByteOffsets::new(&source.text);
    let mut builder = TreeBuilder {
        source,
        open: Vec::new(),
        anchors: HashMap::new(),
        root: None,
    };
    for parsed in Parser::new_from_str(&source.text) {
        match parsed {
            Ok((event, span)) => {
                builder.take(event, offsets.of(&span.start)..offsets.of(&span.end))?
            }
            Err(error) => return Err(builder.explain(&error, offsets.of(error.marker()))),
        }
    }

    builder.root.ok_or_else(|| {
        Diagnostic::in_file(
            &source.name,
            "the experiment is empty",
            "run `knnlab init` for one to start from",
        )
    })
}

/// The parser counts characters, and places count bytes.
struct ByteOffsets {
    /// Empty for ASCII, where the two agree.
    of_chars: Vec<usize>,
    end: usize,
}

impl ByteOffsets {
    fn new(text: &str) -> Self {
        let mut of_chars = Vec::new();
        if !text.is_ascii() {
            of_chars.extend(text.char_indices().map(|(at, _)| at));
        }
        Self {
            of_chars,
            end: text.len(),
        }
    }

    fn of(&self, marker: &Marker) -> usize {
        if self.of_chars.is_empty() {
            marker.index().min(self.end)
        } else {
            *self.of_chars.get(marker.index()).unwrap_or(&self.end)
        }
    }
}

/// A list or map whose end is still to come.
struct OpenNode {
    node: Node,
    anchor: usize,
}

struct TreeBuilder<'a> {
    source: &'a Source,
    open: Vec<OpenNode>,
    /// By the parser's numbers, in which 0 is no anchor.
    anchors: HashMap<usize, Rc<Node>>,
    root: Option<Rc<Node>>,
}

impl TreeBuilder<'_> {
    fn take(&mut self, event: Event, span: Range<usize>) -> Result<(), Diagnostic> {
        match event {
            Event::SequenceStart(anchor, _) => self.start(Content::List(Vec::new()), anchor, span),
            Event::MappingStart(anchor, _) => self.start(Content::Map(Vec::new()), anchor, span),
            Event::SequenceEnd | Event::MappingEnd => {
                let OpenNode { mut node, anchor } =
                    self.open.pop().expect("the parser balances its events");
                node.span.end = span.end.max(node.span.start);
                self.finish(node, anchor)
            }
            Event::Scalar(text, ScalarStyle::DoubleQuoted, ..) if has_mangled_latex(&text) => {
                let problem = "double quotes turn this LaTeX's backslashes into control characters";
                Err(self.source.at(span).error(problem, QUOTE_BACKSLASHES))
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == ScalarStyle::Plain && ["", "~", "null"].contains(&&*text);
                let expanded_bytes = NODE_BYTES + text.len();
                let content = Content::Scalar {
                    text: text.into_owned(),
                    is_null,
                };
                self.finish(
                    Node {
                        span,
                        content,
                        expanded_bytes,
                    },
                    anchor,
                )
            }
            Event::Alias(anchor) => match self.anchors.get(&anchor) {
                Some(node) => self.attach(node.clone(), span),
                None => {
                    let problem = "this alias refers to a value that holds it";
                    Err(self.source.at(span).error(problem, "write the value out"))
                }
            },
            _ => Ok(()),
        }
    }

    fn start(
        &mut self,
        content: Content,
        anchor: usize,
        span: Range<usize>,
    ) -> Result<(), Diagnostic> {
        if self.open.len() == limits::YAML_DEPTH {
            let problem = format!(
                "this is nested deeper than the limit of {} levels",
                limits::YAML_DEPTH
            );
            return Err(self
                .source
                .at(span)
                .error(problem, "remove the extra brackets"));
        }

        let node = Node {
            span,
            content,
            expanded_bytes: NODE_BYTES,
        };
        self.open.push(OpenNode { node, anchor });
        Ok(())
    }

    fn finish(&mut self, node: Node, anchor: usize) -> Result<(), Diagnostic> {
        let span = node.span.clone();
        let node = Rc::new(node);
        if anchor > 0 {
            self.anchors.insert(anchor, node.clone());
        }
        self.attach(node, span)
    }

    /// `span` is where the node is used, which for an alias is not where it is written out.
    fn attach(&mut self, node: Rc<Node>, span: Range<usize>) -> Result<(), Diagnostic> {
        let Some(OpenNode { node: parent, .. }) = self.open.last_mut() else {
            return self.set_root(node);
        };

        parent.expanded_bytes += node.expanded_bytes;
        if parent.expanded_bytes > limits::YAML_EXPANDED {
            let problem = format!(
                "with its aliases written out, the file is larger than the limit of {} MiB",
                limits::YAML_EXPANDED >> 20
            );
            let remedy = "use fewer aliases, and keep large data in `dataset.file`";
            return Err(self.source.at(span).error(problem, remedy));
        }
        if let Content::List(children) | Content::Map(children) = &mut parent.content {
            children.push(node);
        }
        Ok(())
    }

    fn set_root(&mut self, node: Rc<Node>) -> Result<(), Diagnostic> {
        // A closing `---` starts an empty document.
        if matches!(node.content, Content::Scalar { is_null: true, .. }) {
            return Ok(());
        }
        if self.root.is_some() {
            let place = self.source.at(node.span.clone());
            return Err(place.error(
                "a second YAML document starts here",
                "keep one experiment in a file",
            ));
        }
        self.root = Some(node);
        Ok(())
    }

    /// The parser stops where it can go no further, and the cause often lies before that.
    fn explain(&self, error: &ScanError, stopped_at: usize) -> Diagnostic {
        let text = self.source.text.as_str();
        let stopped_at = stopped_at.min(text.trim_end().len());
        let error_at = |at: usize, remedy: &str| {
            let place = self.source.at(at..text.ceil_char_boundary(at + 1));
            place.error(format!("this is not valid YAML: {}", error.info()), remedy)
        };

        if error.info().contains("escape") {
            return error_at(stopped_at, QUOTE_BACKSLASHES);
        }

        // Text that is copied from a web page has these, and no editor shows them.
        let scanned = &text[..text.floor_char_boundary(stopped_at + '\u{A0}'.len_utf8())];
        if let Some(space) = scanned.find('\u{A0}') {
            return error_at(space, "replace each no-break space with an ordinary one");
        }

        let mut starts = self.open.iter().map(|open| open.node.span.start);
        if let Some(bracket) = starts.rfind(|&start| text[start..].starts_with(['[', '{']))
            && text[bracket..stopped_at.max(bracket)].contains('\n')
        {
            return error_at(
                bracket,
                "close this bracket, and indent every line within it",
            );
        }

        error_at(
            stopped_at,
            "indent with spaces, put a space after each key's colon, close every bracket, \
             and put single quotes round text that holds `: `, ` #` or starts with a symbol",
        )
    }
}

/// Whether a formula holds what double quotes make of `\frac`, `\times` or `\neq`.
fn has_mangled_latex(text: &str) -> bool {
    const CONTROLS: [char; 6] = ['\u{7}', '\u{8}', '\t', '\u{B}', '\u{C}', '\u{1B}'];
    // YAML has turned their `\n` or `\r` into a line end, as Rust does here. That is ordinary in a
    // formula, so these go by the letters after it.
    const COMMANDS: [&str; 5] = ["\neq", "\nabla", "\notin", "\right", "\rho"];

    let text = text.replace("$$", "$");
    let Some((closed, _)) = text.rsplit_once('$') else {
        return false;
    };
    let mut formulas = closed.split('$').skip(1).step_by(2);
    formulas.any(|formula| {
        formula.contains(CONTROLS) || COMMANDS.iter().any(|command| formula.contains(command))
    })
}
