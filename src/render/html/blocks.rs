//! Which blocks of a page belong together: a heading and its table on one sheet of paper, or a plot
//! and a small table side by side.

use pulldown_cmark::{Event, HeadingLevel, Tag};

use crate::render::document::{Document, Part, Role, element};

/// A longer table may run over the end of a page.
const SHORT_TABLE_ROWS: usize = 16;
/// A table of more columns needs the whole width.
const SMALL_TABLE_COLUMNS: usize = 6;
/// About a fifth of a page.
const PASSAGE_BYTES: usize = 800;
/// Paragraphs between a heading and its table: a prompt, a question and a line that introduces it.
const OPENING_PARAGRAPHS: usize = 4;

/// A stretch of the page.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Parts(&'a [Part]),
    Html(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Heading,
    Paragraph,
    /// One plot, with its caption.
    Plot,
    /// Any other figure.
    Figure,
    /// A plot beside a table.
    Pair,
    SmallTable,
    ShortTable,
    /// A short list or piece of code.
    Passage,
    Other,
}

#[derive(Clone)]
struct Block<'a> {
    kind: Kind,
    pieces: Vec<Piece<'a>>,
}

pub fn arrange(document: &Document) -> Vec<Piece<'_>> {
    let blocks = regroup(&blocks(document), side_by_side);
    let blocks = regroup(&blocks, heading_with_start);
    blocks.into_iter().flat_map(|block| block.pieces).collect()
}

fn blocks(document: &Document) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut rest = &document.parts[..];
    while let Some(first) = rest.first() {
        let mut after = match first.event {
            Event::Start(_) => element(rest).1,
            _ => &rest[1..],
        };
        if after.first().and_then(|next| next.role) == Some(Role::Caption) {
            after = element(after).1;
        }

        let parts = &rest[..rest.len() - after.len()];
        blocks.push(Block {
            kind: kind(parts, document),
            pieces: vec![Piece::Parts(parts)],
        });
        rest = after;
    }
    blocks
}

fn kind(parts: &[Part], document: &Document) -> Kind {
    let starts = || {
        parts.iter().filter_map(|part| match &part.event {
            Event::Start(tag) => Some(tag),
            _ => None,
        })
    };
    let is_plot = |tag: &&Tag| matches!(tag, Tag::Image { dest_url, .. } if document.figures.contains_key(&**dest_url));

    match (starts().next(), parts[0].role) {
        (_, Some(Role::Figure)) if starts().filter(is_plot).count() == 1 => Kind::Plot,
        (_, Some(Role::Figure)) => Kind::Figure,
        (Some(Tag::Heading { level, .. }), _) if *level > HeadingLevel::H1 => Kind::Heading,
        (Some(Tag::Paragraph), _) => Kind::Paragraph,
        (Some(Tag::Table(columns)), role) => {
            let rows = starts().filter(|tag| **tag == Tag::TableRow).count();
            if rows > SHORT_TABLE_ROWS {
                Kind::Other
            } else if columns.len() <= SMALL_TABLE_COLUMNS && role.is_none() {
                Kind::SmallTable
            } else {
                Kind::ShortTable
            }
        }
        _ if parts[0].span.len() <= PASSAGE_BYTES => Kind::Passage,
        _ => Kind::Other,
    }
}

/// The block that the first few of some blocks make, and how many it takes.
struct Group<'a> {
    block: Block<'a>,
    length: usize,
}

fn regroup<'a>(
    mut rest: &[Block<'a>],
    group: fn(&[Block<'a>]) -> Option<Group<'a>>,
) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    while let Some(first) = rest.first() {
        let Group { block, length } = group(rest).unwrap_or_else(|| Group {
            block: first.clone(),
            length: 1,
        });
        blocks.push(block);
        rest = &rest[length..];
    }
    blocks
}

/// Takes up to `most` blocks of a kind from the start of `rest`.
fn take<'b, 'a>(rest: &mut &'b [Block<'a>], kind: Kind, most: usize) -> &'b [Block<'a>] {
    let of_kind = rest.iter().take(most).take_while(|it| it.kind == kind);
    let taken;
    (taken, *rest) = rest.split_at(of_kind.count());
    taken
}

fn pieces<'a>(blocks: &[Block<'a>]) -> Vec<Piece<'a>> {
    blocks.iter().flat_map(|it| &it.pieces).copied().collect()
}

/// A plot stands beside the small table that follows it. A second plot goes under the table.
fn side_by_side<'a>(blocks: &[Block<'a>]) -> Option<Group<'a>> {
    let mut rest = blocks;
    let plots = take(&mut rest, Kind::Plot, 2);
    let introduction = take(&mut rest, Kind::Paragraph, 1);
    let table = take(&mut rest, Kind::SmallTable, 1);
    if plots.is_empty() || table.is_empty() {
        return None;
    }

    let pieces = [
        vec![Piece::Html("<div class=\"pair\">")],
        pieces(&plots[..1]),
        vec![Piece::Html("<div>")],
        pieces(introduction),
        pieces(table),
        pieces(&plots[1..]),
        vec![Piece::Html("</div></div>\n")],
    ];
    Some(Group {
        block: Block {
            kind: Kind::Pair,
            pieces: pieces.concat(),
        },
        length: blocks.len() - rest.len(),
    })
}

/// A heading stays with all up to its first table or figure if that comes soon, and otherwise with
/// its first paragraph or passage. Not every browser honours `break-after`, so they share an element.
fn heading_with_start<'a>(blocks: &[Block<'a>]) -> Option<Group<'a>> {
    let mut rest = blocks;
    let headings = take(&mut rest, Kind::Heading, 2).len();
    if headings == 0 {
        return None;
    }

    let paragraphs = take(&mut rest, Kind::Paragraph, OPENING_PARAGRAPHS).len();
    let length = match rest.first().map(|next| next.kind) {
        Some(Kind::SmallTable | Kind::ShortTable | Kind::Pair) => headings + paragraphs + 1,
        Some(Kind::Plot | Kind::Figure) if paragraphs <= 1 => headings + paragraphs + 1,
        Some(Kind::Passage) => headings + 1,
        _ if paragraphs > 0 => headings + 1,
        _ => return None,
    };

    let pieces = [
        vec![Piece::Html("<div class=\"opening\">\n")],
        pieces(&blocks[..length]),
        vec![Piece::Html("</div>\n")],
    ];
    Some(Group {
        block: Block {
            kind: Kind::Other,
            pieces: pieces.concat(),
        },
        length,
    })
}
