//! Taking out what Markdown does not show, since authors keep answers there: comments, and
//! footnotes and link definitions that nothing refers to.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::experiment::MARKDOWN;
use crate::render::edit::{Edit, Edited, lines};

/// Finds what to delete from a text.
type Finder = fn(&str) -> Vec<Edit>;

/// Each step sees what the one before left, so a reference within a comment keeps nothing.
pub fn remove(markdown: &str) -> Cow<'_, str> {
    let steps: [(&str, Finder); 4] = [
        ("<!--", html_comments),
        ("[^", unused_footnotes),
        ("]:", unused_definitions),
        ("]:", comment_lines),
    ];
    let mut text = Cow::from(markdown);
    for (trigger, find) in steps {
        if text.contains(trigger) {
            text = Edited::new(&text, find(&text)).text.into();
        }
    }
    text
}

/// The stretches of a text that are code.
struct Code(Vec<Range<usize>>);

impl Code {
    fn new(markdown: &str) -> Self {
        let events = Parser::new_ext(markdown, MARKDOWN - Options::ENABLE_MATH).into_offset_iter();
        let code = events
            .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
        Self(code.map(|(_, span)| span).collect())
    }

    fn holds(&self, at: usize) -> bool {
        let next = self.0.partition_point(|span| span.end <= at);
        self.0.get(next).is_some_and(|span| span.contains(&at))
    }
}

/// From `<!--` to `-->` or the text's end, even across paragraphs, where Markdown would show it.
pub fn html_comments(markdown: &str) -> Vec<Edit> {
    let code = Code::new(markdown);
    let mut comments = Vec::new();
    let mut end = 0;
    for (start, _) in markdown.match_indices("<!--") {
        if start >= end && !code.holds(start) && !markdown[..start].ends_with('\\') {
            end = comment_end(markdown, start);
            comments.push(Edit::delete(start..end));
        }
    }
    comments
}

/// Where the comment that opens at `start` ends. As in browsers, `<!-->` is a whole one.
pub fn comment_end(text: &str, start: usize) -> usize {
    let dashes = start + "<!".len();
    let closing = text[dashes..].find("-->");
    closing.map_or(text.len(), |at| dashes + at + "-->".len())
}

struct Footnote {
    span: Range<usize>,
    /// The labels of the notes that it refers to.
    refers_to: Vec<String>,
}

/// The footnotes that no reference leads to from the text itself.
fn unused_footnotes(markdown: &str) -> Vec<Edit> {
    let mut unused: BTreeMap<String, Vec<Footnote>> = BTreeMap::new();
    let mut repeats = Vec::new();
    let mut wanted: Vec<String> = Vec::new();
    // The labels that have been referred to since their last definition.
    let mut awaited = BTreeSet::new();
    let mut open: Vec<(String, Footnote)> = Vec::new();
    for (event, span) in Parser::new_ext(markdown, MARKDOWN).into_offset_iter() {
        match event {
            Event::Start(Tag::FootnoteDefinition(label)) => {
                let refers_to = Vec::new();
                open.push((label.to_lowercase(), Footnote { span, refers_to }));
            }
            Event::End(TagEnd::FootnoteDefinition) => {
                let (label, note) = open.pop().expect("what ends has started");
                // Two tasks may each have a note `1`. The later needs a reference of its own.
                if !awaited.remove(&label) && unused.contains_key(&label) {
                    repeats.push(note);
                } else {
                    unused.entry(label).or_default().push(note);
                }
            }
            Event::FootnoteReference(label) => {
                let labels = open.last_mut().map(|(_, note)| &mut note.refers_to);
                labels.unwrap_or(&mut wanted).push(label.to_lowercase());
                awaited.insert(label.to_lowercase());
            }
            _ => {}
        }
    }

    while let Some(label) = wanted.pop() {
        let used = unused.remove(&label).unwrap_or_default();
        wanted.extend(used.into_iter().flat_map(|note| note.refers_to));
    }
    let notes = unused.into_values().flatten().chain(repeats);
    notes.map(|note| Edit::replace(note.span, "\n")).collect()
}

/// Link definitions that no link uses, such as `[//]: # (…)`. The parser gives no event for a
/// definition, so they are what stands between its events.
fn unused_definitions(markdown: &str) -> Vec<Edit> {
    let mut events = Parser::new_ext(markdown, MARKDOWN).into_offset_iter();
    let mut labels = Vec::new();
    let mut unparsed = Vec::new();
    let mut read = 0;
    for (event, span) in events.by_ref() {
        if span.start > read {
            unparsed.push(read..span.start);
        }
        read = read.max(match &event {
            Event::Start(Tag::List(_) | Tag::Item | Tag::BlockQuote(_)) => span.start,
            Event::Start(Tag::FootnoteDefinition(_)) => {
                span.start + markdown[span].find("]:").map_or(0, |at| at + "]:".len())
            }
            Event::End(_) => read,
            _ => span.end,
        });
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = event {
            labels.push(id);
        }
    }
    unparsed.push(read..markdown.len());

    let definitions = events.reference_definitions();
    let used = labels.iter().filter_map(|label| definitions.get(label));
    let used: BTreeMap<usize, usize> = used.map(|it| (it.span.start, it.span.end)).collect();
    let is_used = |at: usize| used.range(..=at).last().is_some_and(|(_, &end)| at < end);

    let mut unused = Vec::new();
    for stretch in unparsed
        .into_iter()
        .filter(|stretch| markdown[stretch.clone()].contains("]:"))
    {
        let opening = stretch.start + markdown[stretch.clone()].find('[').unwrap_or(0);
        for (at, line) in lines(&markdown[opening..stretch.end]) {
            let content = without_margin(line);
            let start = opening + at + line.len() - content.len();
            if !is_used(start) {
                unused.push(Edit::delete(start..start + content.trim_end().len()));
            }
        }
    }
    unused
}

/// Comments of the form `[//]: # (…)` that Markdown would show after all, because they follow a
/// line of text or hold brackets.
fn comment_lines(markdown: &str) -> Vec<Edit> {
    let code = Code::new(markdown);
    let mut comments = Vec::new();
    let mut closing: Option<char> = None;
    for (at, line) in lines(markdown) {
        let content = without_margin(line);
        let start = at + line.len() - content.len();
        let content = content.trim_end();

        if closing.is_none() {
            let Some(comment) = comment_in(content).filter(|_| !code.holds(start)) else {
                continue;
            };
            closing = comment
                .chars()
                .next()
                .map(|c| if c == '(' { ')' } else { c });
        }
        comments.push(Edit::delete(start..start + content.len()));
        closing = closing.filter(|&closing| !content.is_empty() && !content.ends_with(closing));
    }
    comments
}

/// The bracketed or quoted comment, if a line defines a link that leads nowhere.
fn comment_in(line: &str) -> Option<&str> {
    let (label, address) = line.strip_prefix('[')?.split_once("]:")?;
    let address = address.trim_start();
    let comment = address.strip_prefix('#').or(address.strip_prefix("<>"))?;
    let comment = comment.trim_start();
    (!label.starts_with('^') && comment.starts_with(['(', '"', '\''])).then_some(comment)
}

/// A line without its indentation and the signs of a quotation.
fn without_margin(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}
