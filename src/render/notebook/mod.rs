//! A document as a Jupyter notebook: a cell for each heading, figure and part of the program.

mod cell;
mod images;
mod prose;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use self::cell::Cell;
use self::images::Images;
use super::document::{Document, Part, Role, element, plain_text};
use crate::experiment::Experiment;

struct Notebook<'a> {
    images: Images<'a>,
    cells: Vec<Cell>,
    has_program: bool,
}

pub fn text(document: &Document, experiment: &Experiment) -> String {
    let mut notebook = Notebook {
        images: Images {
            document,
            experiment,
        },
        cells: Vec::new(),
        has_program: document.parts.iter().any(is(Role::Program)),
    };

    let mut parts = &document.parts[..];
    while !parts.is_empty() {
        let section;
        (section, parts) = first_section(parts);
        if !notebook.repeats_outputs(section) {
            notebook.add_section(section);
        }
    }
    cell::file(&notebook.cells)
}

impl Notebook<'_> {
    /// Whether a section is only a heading and what the program's cells show already.
    fn repeats_outputs(&self, section: &[Part]) -> bool {
        let (_, body) = first_block(section);
        let opens_with_output = body.first().is_some_and(is(Role::Output));
        self.has_program && opens_with_output && first_block(body).1.is_empty()
    }

    /// Blocks of prose that follow one another share a cell.
    fn add_section(&mut self, section: &[Part]) {
        let mut prose = section;
        let mut rest = section;
        while !rest.is_empty() {
            let (block, after) = first_block(rest);
            if let Some(cells) = self.own_cells(block) {
                self.add_prose(&prose[..prose.len() - rest.len()]);
                self.cells.extend(cells);
                prose = after;
            }
            rest = after;
        }
        self.add_prose(prose);
    }

    fn add_prose(&mut self, parts: &[Part]) {
        if !parts.is_empty() {
            let text = prose::text(parts, self.images);
            self.cells.push(Cell::Markdown(text));
        }
    }

    /// The cells of a block that is no prose.
    fn own_cells(&self, block: &[Part]) -> Option<Vec<Cell>> {
        match block[0].role? {
            Role::Figure => Some(vec![self.images.figure(block)?]),
            Role::Cell => Some(vec![marked_cell(block)]),
            Role::Program => Some(vec![Cell::Code {
                source: plain_text(block).trim_end().to_owned(),
                prints: self.images.document.code(Role::Output).unwrap_or_default(),
            }]),
            _ => None,
        }
    }
}

/// A code block that a template has made a cell: of Markdown if that is its language, or else of code.
fn marked_cell(block: &[Part]) -> Cell {
    let source = plain_text(block).trim_end().to_owned();
    match &block[0].event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
            if &**language == "markdown" =>
        {
            Cell::Markdown(source)
        }
        _ => Cell::Code {
            source,
            prints: String::new(),
        },
    }
}

fn is(role: Role) -> impl Fn(&Part) -> bool {
    move |part| part.role == Some(role)
}

/// The blocks up to the next heading, and the rest.
fn first_section(parts: &[Part]) -> (&[Part], &[Part]) {
    let is_heading = |part: &Part| matches!(part.event, Event::Start(Tag::Heading { .. }));
    let mut rest = first_block(parts).1;
    while !rest.first().is_none_or(is_heading) {
        rest = first_block(rest).1;
    }
    parts.split_at(parts.len() - rest.len())
}

/// A paragraph, table, rule or the like, and the rest.
fn first_block(parts: &[Part]) -> (&[Part], &[Part]) {
    let length = match parts[0].event {
        Event::Start(_) => parts.len() - element(parts).1.len(),
        _ => 1,
    };
    parts.split_at(length)
}
