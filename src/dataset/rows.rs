//! Reading every row's cells into numbers and codes, on all cores.

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Missing;
use super::roles::{Kind, Roles};
use crate::diagnostic::{Diagnostic, Error, shorten};
use crate::table::{DecimalMark, Table, is_gap};
use crate::{limits, names};

/// Cells that one thread takes at a time.
const CHUNK_CELLS: usize = 1 << 16;

/// The distinct values of a text column, in order of appearance.
#[derive(Default)]
pub struct Words {
    pub spellings: Vec<String>,
    /// For each, the table row where it first stands.
    pub first_rows: Vec<usize>,
    codes: HashMap<String, u32>,
}

impl Words {
    fn code(&mut self, cell: &str, row: usize) -> u32 {
        if let Some(&code) = self.codes.get(cell) {
            return code;
        }
        let tidy = names::tidy(cell);
        let code = *self
            .codes
            .entry(tidy.clone())
            .or_insert(self.spellings.len() as u32);
        if code as usize == self.spellings.len() {
            self.spellings.push(tidy);
            self.first_rows.push(row);
        }
        code
    }

    /// Takes in a later chunk's words, and returns their codes here.
    fn absorb(&mut self, other: &Words) -> Vec<u32> {
        other
            .spellings
            .iter()
            .zip(&other.first_rows)
            .map(|(word, &row)| self.code(word, row))
            .collect()
    }
}

/// A word's place in a vocabulary, which it joins if nothing there is spelt like it.
pub fn code_of(vocabulary: &mut Vec<String>, word: &str) -> usize {
    names::position(vocabulary, word).unwrap_or_else(|| {
        vocabulary.push(word.to_owned());
        vocabulary.len() - 1
    })
}

/// The rows that were kept.
#[derive(Default)]
pub struct Rows {
    pub values: Vec<f64>,
    /// For each feature that is text.
    pub words: Vec<Option<Words>>,
    /// Codes into `label_words`, until they are replaced by classes.
    pub labels: Vec<u32>,
    pub label_words: Words,
    pub ids: Vec<String>,
    /// Each row's index in the table.
    pub numbers: Vec<u32>,
}

impl Rows {
    fn new(roles: &Roles) -> Self {
        Self {
            words: roles
                .kinds
                .iter()
                .map(|kind| (*kind != Kind::Number).then(Words::default))
                .collect(),
            ..Self::default()
        }
    }

    /// Rows with mistakes are left out.
    pub fn read(table: &Table, roles: &Roles, missing: Missing) -> (Self, Error) {
        let (width, step) = (roles.features.len(), CHUNK_CELLS.div_ceil(table.width));
        let (numeric, text): (Vec<usize>, _) =
            (0..width).partition(|&feature| roles.kinds[feature] == Kind::Number);
        let mut slots = vec![None; table.width];
        numeric
            .iter()
            .for_each(|&feature| slots[roles.features[feature]] = Some(feature));
        let reader = Reader {
            table,
            roles,
            missing,
            numeric,
            text,
        };
        let mut values = vec![0.0; table.len() * width];
        let read_chunk = |(chunk, values): (usize, &mut [f64])| {
            let (mut rows, mut faults, mut cells) = (
                Self::new(roles),
                Vec::new(),
                vec![Cow::Borrowed(""); table.width],
            );
            let mut is_plain = roles.mark == DecimalMark::Point;
            for row in (chunk * step..table.len()).take(step) {
                let values = &mut values[rows.numbers.len() * width..][..width];
                // After one row that is not plain, the others are unlikely to be.
                is_plain = is_plain && table.skim(row, &slots, values, &mut cells);
                reader.read(row, is_plain, &mut cells, &mut rows, values, &mut faults);
            }
            (rows, faults)
        };
        let chunks: Vec<_> = values
            .par_chunks_mut(step * width)
            .enumerate()
            .map(read_chunk)
            .collect();

        let (mut all, mut errors) = (Self::new(roles), Error::default());
        for (chunk, (rows, faults)) in chunks.into_iter().enumerate() {
            for fault in faults {
                if !errors.is_full() {
                    errors.push(reader.explain(fault));
                }
            }
            let (from, to, length) = (
                chunk * step * width,
                all.numbers.len() * width,
                rows.numbers.len() * width,
            );
            if from != to {
                values.copy_within(from..from + length, to);
            }
            for (feature, (known, words)) in all.words.iter_mut().zip(&rows.words).enumerate() {
                if let (Some(known), Some(words)) = (known, words) {
                    let codes = known.absorb(words);
                    values[to..to + length]
                        .iter_mut()
                        .skip(feature)
                        .step_by(width)
                        .for_each(|value| *value = codes[*value as usize].into());
                }
            }
            let codes = all.label_words.absorb(&rows.label_words);
            all.labels
                .extend(rows.labels.iter().map(|&code| codes[code as usize]));
            all.ids.extend(rows.ids);
            all.numbers.extend(rows.numbers);
        }
        values.truncate(all.numbers.len() * width);
        (Self { values, ..all }, errors)
    }
}

/// A mistake that is not yet put into words, since finding its line takes a pass over the file.
enum Fault {
    Ragged {
        row: usize,
        filled: usize,
    },
    Cell {
        row: usize,
        column: usize,
        problem: &'static str,
        remedy: &'static str,
    },
}

struct Reader<'a> {
    table: &'a Table,
    roles: &'a Roles,
    missing: Missing,
    /// The features of each kind.
    numeric: Vec<usize>,
    text: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Appends one row to `rows`, with its features in `values`. Of a skimmed row, the numbers and the other cells are there already.
    fn read(
        &self,
        row: usize,
        is_skimmed: bool,
        cells: &mut Vec<Cow<'a, str>>,
        rows: &mut Rows,
        values: &mut [f64],
        faults: &mut Vec<Fault>,
    ) {
        let Roles {
            features,
            label,
            id,
            mark,
            ..
        } = self.roles;
        let mut note = |fault: Fault| {
            if faults.len() <= crate::diagnostic::MOST_SHOWN {
                faults.push(fault);
            }
        };
        if !is_skimmed {
            self.table.fill(row, cells);
            if self.table.is_ragged(row, cells.len()) {
                return note(Fault::Ragged {
                    row,
                    filled: cells.len(),
                });
            }
            cells.resize(self.table.width, Cow::Borrowed(""));
        }
        let mut whole = true;
        let mut refuse = |column: usize, (problem, remedy): (&'static str, &'static str)| {
            whole = false;
            match self.missing {
                Missing::Drop if is_gap(&cells[column]) => {}
                Missing::Error if is_gap(&cells[column]) => note(Fault::Cell {
                    row,
                    column,
                    problem: "is a missing value",
                    remedy: "fill it in, or set `missing: drop` under `dataset` to leave such rows out",
                }),
                _ => note(Fault::Cell {
                    row,
                    column,
                    problem,
                    remedy,
                }),
            }
        };
        let too_long = (
            "is longer than the limit of 500 characters",
            "shorten it, or leave this column out of `features`",
        );
        let is_unfit = |cell: &str| {
            is_gap(cell)
                || (cell.len() > limits::NAME_CHARS && cell.chars().count() > limits::NAME_CHARS)
        };
        for &feature in if is_skimmed { &[][..] } else { &self.numeric } {
            let column = features[feature];
            mark.measure(&cells[column]).map_or_else(
                |fault| refuse(column, fault),
                |number| values[feature] = number,
            );
        }
        let words = self
            .text
            .iter()
            .map(|&feature| features[feature])
            .chain(*label);
        words
            .filter(|&column| is_unfit(&cells[column]))
            .for_each(|column| refuse(column, too_long));
        if !whole {
            return;
        }
        for &feature in &self.text {
            let words = rows.words[feature]
                .as_mut()
                .expect("a text feature has words");
            values[feature] = words.code(&cells[features[feature]], row).into();
        }
        rows.labels
            .extend(label.map(|column| rows.label_words.code(&cells[column], row)));
        rows.ids
            .extend(id.map(|column| shorten(&names::tidy(&cells[column]), limits::NAME_CHARS)));
        rows.numbers.push(row as u32);
    }

    fn explain(&self, fault: Fault) -> Diagnostic {
        match fault {
            Fault::Ragged { row, filled } => self.table.ragged(row, filled),
            Fault::Cell { row, .. } if self.table.is_header_again(row) => {
                self.table.repeated_header(row)
            }
            Fault::Cell { row, .. }
                if row + 1 == self.table.len() && self.table.is_headed_as_totals(row, 0..row) =>
            {
                self.table.totals(row)
            }
            Fault::Cell {
                row,
                column,
                problem,
                remedy,
            } => {
                let (cells, name) = (self.table.row(row), &self.roles.names[column]);
                let cell = if cells[column].is_empty() {
                    "the empty cell".into()
                } else {
                    format!("`{}`", shorten(&cells[column], 40))
                };
                let or_text = if problem == "is not a number" {
                    format!(
                        "; if the column holds categories, set `text: [{name}]` under `dataset`"
                    )
                } else {
                    String::new()
                };
                self.table.cell_place(row, column).error(
                    format!("{cell} in column `{name}` {problem}"),
                    format!("{remedy}{or_text}"),
                )
            }
        }
    }
}
