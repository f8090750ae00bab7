//! The working that `classify` prints: paragraphs, aligned tables and bold text, but no code or lists.

use std::mem::take;

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use super::document::{Document, Role};
use super::template::ISOLATE;
use crate::diagnostic::printable;

const BOLD: &str = "\x1b[1m";
const PLAIN: &str = "\x1b[0m";
/// Columns at which a paragraph is wrapped.
const WIDTH: usize = 100;

pub fn text(document: &Document) -> String {
    let mut blocks = Vec::new();
    let mut text = String::new();
    let mut table = Table::default();
    for part in &document.parts {
        match (&part.event, part.role) {
            (Event::InlineMath(_) | Event::DisplayMath(_), Some(Role::Formula(index))) => {
                text += &printable(&document.formulas[index].latex);
            }
            (Event::Text(words) | Event::Code(words), _) => {
                text += &printable(&words.replace(ISOLATE, ""));
            }
            (Event::SoftBreak | Event::HardBreak, _) => text.push(' '),
            (Event::Start(Tag::Strong | Tag::Heading { .. }), _) => text += BOLD,
            (Event::End(TagEnd::Strong), _) => text += PLAIN,
            (Event::End(TagEnd::Heading(_)), _) => blocks.push(take(&mut text) + PLAIN),
            (Event::End(TagEnd::Paragraph | TagEnd::Item), _) => {
                blocks.push(wrap(&take(&mut text)))
            }
            (Event::Start(Tag::Table(alignments)), _) => table.alignments = alignments.clone(),
            (Event::End(TagEnd::TableCell), _) => table.cells.push(take(&mut text)),
            (Event::End(TagEnd::Table), _) => blocks.push(take(&mut table).text()),
            _ => {}
        }
    }
    blocks.join("\n\n") + "\n"
}

fn width(text: &str) -> usize {
    text.replace(BOLD, "").replace(PLAIN, "").width()
}

fn wrap(text: &str) -> String {
    let mut wrapped = String::new();
    let mut used = 0;
    for word in text.split(' ') {
        if used > 0 && used + width(word) > WIDTH {
            wrapped.push('\n');
            used = 0;
        } else if used > 0 {
            wrapped.push(' ');
        }
        wrapped += word;
        used += width(word) + 1;
    }
    wrapped
}

#[derive(Default)]
struct Table {
    alignments: Vec<Alignment>,
    /// Row by row, from the heading on.
    cells: Vec<String>,
}

impl Table {
    fn text(&self) -> String {
        let mut rows: Vec<&[String]> = self.cells.chunks(self.alignments.len()).collect();
        let widths: Vec<usize> = (0..self.alignments.len())
            .map(|column| {
                rows.iter()
                    .map(|row| width(&row[column]))
                    .fold(0, usize::max)
            })
            .collect();

        let rule: Vec<String> = widths.iter().map(|&room| "─".repeat(room)).collect();
        rows.insert(1, &rule);

        let lines: Vec<String> = rows.iter().map(|row| self.line(row, &widths)).collect();
        lines.join("\n")
    }

    fn line(&self, row: &[String], widths: &[usize]) -> String {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            line += &match self.alignments[column] {
                Alignment::Right => format!("  {padding}{cell}"),
                _ => format!("  {cell}{padding}"),
            };
        }
        line.trim_end().to_owned()
    }
}
