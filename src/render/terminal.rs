//! Markdown for a terminal: aligned tables and bold text.

use pulldown_cmark::{Alignment, Event, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use super::template::ISOLATE;
use crate::experiment::MARKDOWN;

const BOLD: &str = "\x1b[1m";
const PLAIN: &str = "\x1b[0m";
const WIDTH: usize = 100;

fn width(text: &str) -> usize {
    text.replace(BOLD, "").replace(PLAIN, "").width()
}

fn wrap(text: &str) -> String {
    let (mut wrapped, mut used) = (String::new(), 0);
    for word in text.split(' ') {
        if used > 0 {
            let fits = used + width(word) <= WIDTH;
            wrapped.push(if fits { ' ' } else { '\n' });
            used *= usize::from(fits);
        }
        wrapped += word;
        used += width(word) + 1;
    }
    wrapped
}

fn table(rows: &[Vec<String>], alignments: &[Alignment]) -> String {
    let widths: Vec<usize> = (0..alignments.len())
        .map(|column| {
            rows.iter()
                .map(|row| width(&row[column]))
                .max()
                .unwrap_or(0)
        })
        .collect();
    let cell = |((text, room), alignment): ((&String, &usize), &Alignment)| {
        let padding = " ".repeat(room - width(text));
        if *alignment == Alignment::Right {
            padding + text
        } else {
            text.clone() + &padding
        }
    };
    let line = |row: &Vec<String>| {
        format!(
            "  {}",
            row.iter()
                .zip(&widths)
                .zip(alignments)
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
        )
    };
    let rule = widths.iter().map(|&room| "─".repeat(room)).collect();
    [&rows[0], &rule]
        .into_iter()
        .chain(&rows[1..])
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn text(markdown: &str) -> String {
    let (mut blocks, mut text) = (Vec::new(), String::new());
    let (mut rows, mut alignments): (Vec<Vec<String>>, _) = Default::default();
    for event in Parser::new_ext(markdown, MARKDOWN) {
        match event {
            Event::Text(part)
            | Event::Code(part)
            | Event::InlineMath(part)
            | Event::DisplayMath(part) => {
                text += &crate::diagnostic::printable(&part.replace(ISOLATE, ""))
            }
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::Start(Tag::Strong | Tag::Heading { .. }) => text += BOLD,
            Event::End(TagEnd::Strong) => text += PLAIN,
            Event::End(TagEnd::Heading(_)) => blocks.push(std::mem::take(&mut text) + PLAIN),
            Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                blocks.push(wrap(&std::mem::take(&mut text)))
            }
            Event::Start(Tag::Table(columns)) => (rows, alignments) = (Vec::new(), columns),
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => rows
                .last_mut()
                .expect("a cell is in a row")
                .push(std::mem::take(&mut text)),
            Event::End(TagEnd::Table) => blocks.push(table(&rows, &alignments)),
            _ => {}
        }
    }
    blocks.join("\n\n") + "\n"
}
