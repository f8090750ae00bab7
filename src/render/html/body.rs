//! Markdown's events into HTML: maths typeset, figures inline, and nothing that runs or loads.

use math_core::MathDisplay;
use pulldown_cmark::{
    Alignment, CodeBlockKind, CowStr, Event, HeadingLevel, Parser, Tag, TagEnd, TextMergeStream,
};

use super::maths::{BadMaths, mathml};
use super::{escape, highlight};
use crate::experiment::{Images, MARKDOWN};
use crate::render::Figures;
use crate::render::template::{defuse, is_safe_link};

/// A run of underscores this long is a line to write on.
const BLANK: &str = "________";

#[derive(Default)]
pub struct Body {
    pub html: String,
    /// The first heading's text.
    pub title: String,
    /// List items that link to the sections.
    pub contents: String,
    pub has_maths: bool,
}

struct Converter<'a> {
    figures: &'a Figures,
    images: &'a Images,
    /// The anchors so far, if the page has a list of contents.
    anchors: Option<Vec<String>>,
    /// The current table's columns, and how many of its cells have been opened.
    columns: Vec<Alignment>,
    cells: usize,
    body: Body,
}

fn html<'e>(text: impl Into<CowStr<'e>>) -> Event<'e> {
    Event::InlineHtml(text.into())
}

fn plain_text(events: &[Event]) -> String {
    let text = |event: &Event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text.to_string(),
        Event::SoftBreak => " ".into(),
        _ => String::new(),
    };
    events.iter().map(text).collect()
}

/// The events within the element that `events` opens with, and those after it.
fn element<'s, 'e>(events: &'s [Event<'e>]) -> (&'s [Event<'e>], &'s [Event<'e>]) {
    let mut depth = 0;
    let closes = |event: &Event| {
        depth +=
            i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        depth == 0
    };
    let end = events
        .iter()
        .position(closes)
        .expect("the parser closes every element");
    (&events[1..end], &events[end + 1..])
}

fn is_only_images(mut events: &[Event]) -> bool {
    loop {
        events = match events {
            [] => return true,
            [Event::Start(Tag::Image { .. }), ..] => element(events).1,
            [Event::SoftBreak, rest @ ..] => rest,
            _ => return false,
        };
    }
}

impl Body {
    pub fn new(
        markdown: &str,
        figures: &Figures,
        images: &Images,
        with_contents: bool,
    ) -> Result<Self, BadMaths> {
        let events: Vec<Event> =
            TextMergeStream::new(Parser::new_ext(markdown, MARKDOWN)).collect();
        let mut converter = Converter {
            figures,
            images,
            anchors: with_contents.then(Vec::new),
            columns: Vec::new(),
            cells: 0,
            body: Self::default(),
        };
        let mut converted = Vec::with_capacity(events.len());
        converter.convert(&events, &mut converted)?;
        pulldown_cmark::html::push_html(&mut converter.body.html, converted.into_iter());
        Ok(converter.body)
    }
}

impl Converter<'_> {
    fn convert<'e>(
        &mut self,
        mut events: &[Event<'e>],
        out: &mut Vec<Event<'e>>,
    ) -> Result<(), BadMaths> {
        while let [event, rest @ ..] = events {
            let (inside, mut after) = match event {
                Event::Start(
                    Tag::Paragraph
                    | Tag::Heading { .. }
                    | Tag::CodeBlock(_)
                    | Tag::Image { .. }
                    | Tag::Link { .. }
                    | Tag::HtmlBlock,
                ) => element(events),
                _ => (&[][..], rest),
            };
            match event {
                Event::Start(Tag::Paragraph) if is_only_images(inside) => {
                    after = self.figure(inside, after, out)?
                }
                Event::Start(Tag::Heading { level, .. }) => {
                    out.push(html(format!(
                        "<{level}{}>",
                        self.heading(*level, &plain_text(inside))
                    )));
                    self.convert(inside, out)?;
                    out.push(html(format!("</{level}>\n")));
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    out.push(html(match (kind, plain_text(inside)) {
                        (CodeBlockKind::Fenced(language), latex) if &**language == "math" => {
                            self.display_maths(&latex)?
                        }
                        (CodeBlockKind::Fenced(language), code) if &**language == "python" => {
                            format!(
                                "<pre><code class=\"language-python\">{}</code></pre>\n",
                                highlight::python(&code)
                            )
                        }
                        (_, code) => format!("<pre><code>{}</code></pre>\n", escape(&code)),
                    }))
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    out.push(html(self.image(dest_url, &escape(&plain_text(inside)))))
                }
                Event::Start(Tag::Link { dest_url, .. }) if !is_safe_link(dest_url) => {
                    self.convert(inside, out)?
                }
                Event::Start(Tag::HtmlBlock) => {
                    let source: String = inside
                        .iter()
                        .filter_map(|event| {
                            if let Event::Html(line) = event {
                                Some(&**line)
                            } else {
                                None
                            }
                        })
                        .collect();
                    out.push(html(defuse(&source)));
                }
                Event::Start(tag @ (Tag::Paragraph | Tag::Link { .. })) => {
                    out.push(event.clone());
                    self.convert(inside, out)?;
                    out.push(Event::End(tag.to_end()));
                }
                Event::Start(Tag::Table(columns)) => {
                    (self.columns, self.cells) = (columns.clone(), 0);
                    out.extend([html("<div class=\"table\">"), event.clone()]);
                }
                Event::Start(Tag::TableCell) => out.push(html(self.cell())),
                Event::End(TagEnd::TableCell) => {
                    out.push(html(if self.cells > self.columns.len() {
                        "</td>"
                    } else {
                        "</th>"
                    }))
                }
                Event::End(TagEnd::Table) => out.extend([event.clone(), html("</div>\n")]),
                Event::InlineHtml(source) | Event::Html(source) => out.push(html(defuse(source))),
                Event::InlineMath(latex) => out.push(html(self.maths(latex, MathDisplay::Inline)?)),
                Event::DisplayMath(latex) => out.push(html(self.display_maths(latex)?)),
                Event::Text(text) if text.contains(BLANK) => out.push(html(blanks(text))),
                Event::Text(text) if text.contains("K = ") => {
                    out.push(Event::Text(text.replace("K = ", "K\u{A0}=\u{A0}").into()))
                }
                _ => out.push(event.clone()),
            }
            events = after;
        }
        Ok(())
    }

    /// A paragraph of images is a figure, and a paragraph in italics after it is its caption.
    fn figure<'s, 'e>(
        &mut self,
        images: &[Event<'e>],
        mut after: &'s [Event<'e>],
        out: &mut Vec<Event<'e>>,
    ) -> Result<&'s [Event<'e>], BadMaths> {
        out.push(html("<figure>"));
        self.convert(images, out)?;
        if let [
            Event::Start(Tag::Paragraph),
            Event::Start(Tag::Emphasis),
            ..,
        ] = after
            && let (caption, [Event::End(TagEnd::Paragraph), rest @ ..]) = element(&after[1..])
        {
            out.push(html("<figcaption>"));
            self.convert(caption, out)?;
            out.push(html("</figcaption>"));
            after = rest;
        }
        out.push(html("</figure>\n"));
        Ok(after)
    }

    /// Opens a table's next cell. The parser's own `style` attributes would double the size of a class's sheets.
    fn cell(&mut self) -> &'static str {
        self.cells += 1;
        match (
            self.cells > self.columns.len(),
            self.columns[(self.cells - 1) % self.columns.len()],
        ) {
            (true, Alignment::Right) => "<td align=right>",
            (true, Alignment::Center) => "<td align=center>",
            (true, _) => "<td>",
            (false, Alignment::Right) => "<th align=right>",
            (false, Alignment::Center) => "<th>",
            (false, _) => "<th align=left>",
        }
    }

    /// Notes a heading, and returns its attributes.
    fn heading(&mut self, level: HeadingLevel, text: &str) -> String {
        if self.body.title.is_empty() {
            self.body.title = escape(text);
        }
        let (Some(anchors), HeadingLevel::H2 | HeadingLevel::H3) = (&mut self.anchors, level)
        else {
            return String::new();
        };
        // GitHub's rule, so that one link works in both forms of the report.
        let slug = text
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "")
            .replace(' ', "-");
        let anchor = match anchors.iter().filter(|known| **known == slug).count() {
            0 => slug.clone(),
            earlier => format!("{slug}-{earlier}"),
        };
        anchors.push(slug);
        self.body.contents += &format!(
            "<li class=\"{level}\"><a href=\"#{anchor}\">{}</a></li>\n",
            escape(text)
        );
        format!(" id=\"{anchor}\"")
    }

    fn image(&self, path: &str, alt: &str) -> String {
        match self.figures.get(path) {
            Some(svg) => svg.replacen(
                "<svg ",
                &format!("<svg role=\"img\" aria-label=\"{alt}\" "),
                1,
            ),
            None if self.images.contains_key(path) => format!("<img src=\"{path}\" alt=\"{alt}\">"),
            None => alt.into(),
        }
    }

    fn maths(&mut self, latex: &str, display: MathDisplay) -> Result<String, BadMaths> {
        self.body.has_maths = true;
        mathml(latex, display)
    }

    fn display_maths(&mut self, latex: &str) -> Result<String, BadMaths> {
        Ok(format!(
            "<span class=\"formula\">{}</span>",
            self.maths(latex, MathDisplay::Block)?
        ))
    }
}

fn blanks(mut text: &str) -> String {
    let mut html = String::new();
    while let Some(start) = text.find(BLANK) {
        let rest = text[start..].trim_start_matches('_');
        html += &format!(
            "{}<span class=\"blank\">{}</span>",
            escape(&text[..start]),
            &text[start..text.len() - rest.len()]
        );
        text = rest;
    }
    html + &escape(text)
}
