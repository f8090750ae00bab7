//! A document as a Jupyter notebook: a cell for each heading, figure and part of the program.

mod cell;
mod images;
mod prose;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use self::cell::Cell;
use self::images::Images;
use super::document::{Document, Part, Role, element, plain_text};
use super::program::{self, Program};
use super::views::Edition;
use super::writer::Writer;
use crate::diagnostic::Result;
use crate::experiment::Experiment;

struct Notebook<'a> {
    images: Images<'a>,
    cells: Vec<Cell>,
    program: Option<&'a Program>,
    shows_program: bool,
}

/// A notebook has a document of its own, since templates write cells for it that a page has no use for.
pub fn write(writer: &Writer, edition: &Edition) -> Result<String> {
    let mut context = edition.context.clone();
    context.insert("notebook", &true);

    let document = writer.write(edition.audience, context, &edition.plots)?;
    let program = Program::write(writer.templates, &edition.context)?;
    Ok(text(&document, program.as_ref(), writer.experiment))
}

fn text(document: &Document, program: Option<&Program>, experiment: &Experiment) -> String {
    let mut notebook = Notebook {
        images: Images {
            document,
            experiment,
        },
        cells: Vec::new(),
        program,
        shows_program: document.parts.iter().any(is(Role::Program)),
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
        self.shows_program && opens_with_output && first_block(body).1.is_empty()
    }

    /// Blocks of prose that follow one another share a cell.
    fn add_section(&mut self, section: &[Part]) {
        let mut prose = section;
        let mut rest = section;
        while !rest.is_empty() {
            let (block, after) = first_block(rest);
            if let Some(cells) = self.non_prose_cells(block, after) {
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
    fn non_prose_cells(&self, block: &[Part], after: &[Part]) -> Option<Vec<Cell>> {
        match block[0].role? {
            Role::Figure => Some(vec![self.images.figure(block)?]),
            Role::Cell => Some(Vec::from_iter(annotated_cell(block, after))),
            Role::Program => Some(self.program_cells(&plain_text(block))),
            _ => None,
        }
    }

    /// A cell for each part, unless the author's own `program.txt` is not made of those.
    fn program_cells(&self, shown: &str) -> Vec<Cell> {
        let parts = self.program.map_or(&[][..], |program| &program.parts);
        let lines_of_parts = parts.iter().flat_map(|part| filled_lines(&part.code));
        if lines_of_parts.eq(filled_lines(shown)) {
            let cell = |part: &program::Part| Cell::code(&part.code, &part.output);
            return parts.iter().map(cell).collect();
        }

        let output = self.images.document.code(Role::Output);
        vec![Cell::code(shown, &output.unwrap_or_default())]
    }
}

/// The cell that a template has made of a code block. A `text` block is the output of the one before.
fn annotated_cell(block: &[Part], after: &[Part]) -> Option<Cell> {
    let source = plain_text(block);
    let output = match cell_language(after) {
        Some("text") => plain_text(element(after).0),
        _ => String::new(),
    };

    match cell_language(block)? {
        "text" => None,
        "markdown" => Some(Cell::Markdown(source.trim_end().to_owned())),
        _ => Some(Cell::code(&source, &output)),
    }
}

/// The language of the block that `parts` opens with, if that is annotated as a cell.
fn cell_language(parts: &[Part]) -> Option<&str> {
    match &parts.first().filter(|part| is(Role::Cell)(part))?.event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => Some(language),
        _ => Some(""),
    }
}

fn filled_lines(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter(|line| !line.is_empty())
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
