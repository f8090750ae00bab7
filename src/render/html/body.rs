//! A document's parts into HTML: maths typeset, figures inline, and nothing that runs or loads.

use std::collections::BTreeMap;

use pulldown_cmark::{Alignment, CodeBlockKind, CowStr, Event, HeadingLevel, Tag, TagEnd};

use super::blocks::{self, Piece};
use super::{escape, highlight, wrap};
use crate::experiment::Experiment;
use crate::render::document::{Document, Part, Role, element, image_count, plain_text};
use crate::render::inert::{escape_unsafe_tags, is_safe_link};

/// A blank of this many underscores takes a whole line, however wide the page is.
const WHOLE_LINE: usize = 64;
/// Characters of code that fit half a page of A4.
const HALF_LINE: usize = 44;
/// Lines of output that are worth two columns.
const LONG_OUTPUT: usize = 24;
/// Two columns suit an output in which fewer than one line in this many is wider than a column.
const LINES_PER_WIDE_LINE: usize = 5;

#[derive(Default)]
pub struct Body {
    pub html: String,
    /// The first heading's text.
    pub title: String,
    /// List items that link to the sections.
    pub contents: String,
    pub has_maths: bool,
}

impl Body {
    /// Adds a line for the top of every printed page. It comes last, since only the style sheet
    /// makes it a heading.
    pub fn with_running_head(self, text: &str) -> Self {
        let head = format!("<p class=\"running-head\" hidden>{}</p>", escape(text));
        let html = format!(
            "<div class=\"pages\"><div>\n{}</div>{head}</div>\n",
            self.html
        );
        Self { html, ..self }
    }

    /// A whole lab, whose headings can be linked to.
    pub fn with_contents(document: &Document, experiment: &Experiment) -> Self {
        Converter::new(document, experiment, Some(BTreeMap::new())).finish()
    }

    /// A body without anchors, since those of several bodies on one page would clash.
    pub fn without_contents(document: &Document, experiment: &Experiment) -> Self {
        Converter::new(document, experiment, None).finish()
    }

    /// For a course site, which would strip an inline figure. Each is an image by its path.
    pub fn with_linked_figures(document: &Document, experiment: &Experiment) -> Self {
        let mut converter = Converter::new(document, experiment, None);
        converter.links_figures = true;
        converter.finish()
    }
}

struct Converter<'a> {
    document: &'a Document,
    experiment: &'a Experiment,
    /// How often each anchor has been given out, if the page has a list of contents.
    anchors: Option<BTreeMap<String, usize>>,
    links_figures: bool,
    /// The current table's columns, and how many of its cells have been opened.
    columns: &'a [Alignment],
    cells: usize,
    is_in_cell: bool,
    /// The columns that stay in view while the table scrolls.
    pinned_columns: Vec<usize>,
    /// What the parser's own writer is to make the HTML from.
    events: Vec<Event<'a>>,
    body: Body,
}

impl<'a> Converter<'a> {
    fn new(
        document: &'a Document,
        experiment: &'a Experiment,
        anchors: Option<BTreeMap<String, usize>>,
    ) -> Self {
        Self {
            document,
            experiment,
            anchors,
            links_figures: false,
            columns: &[],
            cells: 0,
            is_in_cell: false,
            pinned_columns: Vec::new(),
            events: Vec::with_capacity(document.parts.len()),
            body: Body::default(),
        }
    }

    fn finish(mut self) -> Body {
        for piece in blocks::arrange(self.document) {
            match piece {
                Piece::Parts(parts) => self.convert(parts),
                Piece::Html(html) => self.html(html),
            }
        }
        pulldown_cmark::html::push_html(&mut self.body.html, self.events.into_iter());
        self.body.has_maths = !self.document.formulas.is_empty();
        self.body
    }

    fn html(&mut self, html: impl Into<CowStr<'a>>) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    fn convert(&mut self, mut parts: &'a [Part]) {
        while let [part, rest @ ..] = parts {
            parts = match &part.event {
                Event::Start(tag) => self.whole_element(tag, parts),
                _ => None,
            }
            .unwrap_or_else(|| {
                self.part(part);
                rest
            });
        }
    }

    /// Converts the element that `parts` opens with, if it is one that must be seen whole, and
    /// returns what follows it.
    fn whole_element(&mut self, tag: &Tag, parts: &'a [Part]) -> Option<&'a [Part]> {
        let inside = || element(parts).0;
        match (tag, parts[0].role) {
            (_, Some(Role::Figure)) => return Some(self.figure(parts)),
            (_, Some(Role::Formula(index))) => self.formula(index),
            (Tag::Heading { level, .. }, _) => self.heading(*level, inside()),
            (_, Some(Role::Output)) => self.html(output(&plain_text(inside()))),
            (Tag::CodeBlock(kind), _) => self.html(code_block(kind, &plain_text(inside()))),
            (Tag::Image { dest_url, .. }, _) => self.image(dest_url, &plain_text(inside())),
            (Tag::Link { dest_url, .. }, _) if !is_safe_link(dest_url) => self.convert(inside()),
            _ => return None,
        }
        Some(element(parts).1)
    }

    fn part(&mut self, part: &'a Part) {
        match (&part.event, part.role) {
            (_, Some(Role::Formula(index))) => self.formula(index),
            (Event::Text(line), Some(Role::Blank)) => {
                let class = if line.len() < WHOLE_LINE {
                    "blank"
                } else {
                    "blank line"
                };
                self.html(format!("<span class=\"{class}\">{}</span>", escape(line)));
            }
            (Event::Text(text), _) if text.contains("K = ") => {
                let unbroken = text.replace("K = ", "K\u{A0}=\u{A0}");
                self.events.push(Event::Text(unbroken.into()));
            }
            (Event::Text(text), _) if self.is_name(text) => self.html(wrap::name(text)),
            (Event::InlineHtml(source) | Event::Html(source), _) => {
                self.html(escape_unsafe_tags(source))
            }
            (Event::Start(Tag::Table(columns)), role) => {
                self.columns = columns;
                self.cells = 0;
                self.pinned_columns.clear();
                self.html(match role {
                    Some(Role::TableToFillIn) => "<div class=\"table to-fill-in\">",
                    _ => "<div class=\"table\">",
                });
                self.events.push(part.event.clone());
            }
            (Event::End(TagEnd::Table), _) => {
                self.events.push(part.event.clone());
                self.html("</div>\n");
            }
            (Event::Start(_), Some(Role::HighlightedRow)) => self.html("<tr class=\"marked\">"),
            (Event::Start(Tag::TableCell), role) => self.open_cell(role),
            (Event::End(TagEnd::TableCell), _) => self.close_cell(),
            (Event::Text(text), _) => self.events.push(Event::Text((**text).into())),
            (event, _) => self.events.push(event.clone()),
        }
    }

    /// Converts a figure and any caption, and returns what follows them.
    fn figure(&mut self, parts: &'a [Part]) -> &'a [Part] {
        let (images, mut after) = element(parts);
        self.html(if self.is_logo(images) {
            "<figure class=\"logo\">"
        } else if image_count(images) > Some(1) {
            "<figure class=\"panels\">"
        } else {
            "<figure>"
        });
        self.convert(images);

        if after
            .first()
            .is_some_and(|next| next.role == Some(Role::Caption))
        {
            let caption;
            (caption, after) = element(after);
            self.html("<figcaption>");
            self.convert(without_italics(caption));
            self.html("</figcaption>");
        }
        self.html("</figure>\n");
        after
    }

    /// Whether a figure shows the experiment's logo above the title.
    fn is_logo(&self, images: &[Part]) -> bool {
        let Some(Event::Start(Tag::Image { dest_url, .. })) = images.first().map(|it| &it.event)
        else {
            return false;
        };
        self.body.title.is_empty() && self.experiment.heading.logo.as_deref() == Some(dest_url)
    }

    fn is_in_heading_row(&self) -> bool {
        self.cells <= self.columns.len()
    }

    /// The parser's own `style` attributes would double the size of the students' sheets.
    fn open_cell(&mut self, role: Option<Role>) {
        let column = self.cells % self.columns.len();
        self.cells += 1;
        self.is_in_cell = true;
        if role == Some(Role::PinnedColumn) {
            self.pinned_columns.push(column);
        }

        self.html(match (self.is_in_heading_row(), self.columns[column]) {
            (true, Alignment::Right) => "<th align=right",
            (true, Alignment::Center) => "<th",
            (true, _) => "<th align=left",
            _ if role == Some(Role::CellToFillIn) => return self.html("<td class=fill-in>"),
            (false, Alignment::Right) => "<td align=right",
            (false, Alignment::Center) => "<td align=center",
            (false, _) => "<td",
        });
        let is_pinned = self.pinned_columns.contains(&column);
        self.html(if is_pinned { " class=pinned>" } else { ">" });
    }

    fn close_cell(&mut self) {
        self.is_in_cell = false;
        self.html(if self.is_in_heading_row() {
            "</th>"
        } else {
            "</td>"
        });
    }

    /// Whether a text may be a column's name.
    fn is_name(&self, text: &str) -> bool {
        self.is_in_cell && (self.is_in_heading_row() || text.contains('_'))
    }

    fn heading(&mut self, level: HeadingLevel, inside: &'a [Part]) {
        let text = plain_text(inside);
        if self.body.title.is_empty() {
            self.body.title = escape(&text);
        }
        match self.anchor(level, &text) {
            Some(anchor) => {
                let link = format!("<a href=\"#{anchor}\">{}</a>", escape(&text));
                self.body.contents += &format!("<li class=\"{level}\">{link}</li>\n");
                self.html(format!("<{level} id=\"{anchor}\">"));
            }
            None => self.html(format!("<{level}>")),
        }
        self.convert(inside);
        self.html(format!("</{level}>\n"));
    }

    /// By GitHub's rule, so that one link works in both forms of the report.
    fn anchor(&mut self, level: HeadingLevel, text: &str) -> Option<String> {
        let is_listed = matches!(level, HeadingLevel::H2 | HeadingLevel::H3);
        let anchors = self.anchors.as_mut().filter(|_| is_listed)?;
        let slug = text
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "")
            .replace(' ', "-");

        let uses = anchors.entry(slug.clone()).or_default();
        *uses += 1;
        Some(match *uses - 1 {
            0 => slug,
            earlier => format!("{slug}-{earlier}"),
        })
    }

    fn image(&mut self, path: &str, alt: &str) {
        let alt = escape(alt);
        let figure = self.document.figures.get(path);
        let html = if let Some(svg) = figure.filter(|_| !self.links_figures) {
            svg.replacen(
                "<svg ",
                &format!("<svg role=\"img\" aria-label=\"{alt}\" "),
                1,
            )
        } else if figure.is_some() || self.experiment.images.contains_key(path) {
            format!("<img src=\"{path}\" alt=\"{alt}\">")
        } else {
            alt
        };
        self.html(html);
    }

    fn formula(&mut self, index: usize) {
        let formula = &self.document.formulas[index];
        if formula.is_display {
            let mathml = wrap::formula(&formula.mathml);
            self.html(format!("<span class=\"formula\">{mathml}</span>"));
        } else {
            self.html(formula.mathml.as_str());
        }
    }
}

/// A caption is in italics only because Markdown has no other way to set it off.
fn without_italics(caption: &[Part]) -> &[Part] {
    if let Some(Event::Start(Tag::Emphasis)) = caption.first().map(|part| &part.event)
        && let (inside, []) = element(caption)
    {
        return inside;
    }
    caption
}

/// A long output of mostly short lines is printed in two columns.
fn output(text: &str) -> String {
    let lines = text.lines().count();
    let wide_lines = text.lines().filter(|line| line.len() > HALF_LINE).count();
    let is_narrow = lines > LONG_OUTPUT && wide_lines * LINES_PER_WIDE_LINE < lines;
    let class = if is_narrow { " class=\"narrow\"" } else { "" };
    format!("<pre{class}><code>{}</code></pre>\n", escape(text))
}

fn code_block(kind: &CodeBlockKind, code: &str) -> String {
    match kind {
        CodeBlockKind::Fenced(language) if &**language == "python" => {
            let code = highlight::python(code);
            format!("<pre><code class=\"language-python\">{code}</code></pre>\n")
        }
        _ => format!("<pre><code>{}</code></pre>\n", escape(code)),
    }
}
