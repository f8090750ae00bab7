//! Reading every row into numbers and codes, a chunk at a time on all cores.

use rayon::prelude::*;

use super::cells::{Chunk, RowReader};
use super::roles::{Column, Roles};
use super::vocabulary::{Vocabulary, recode};
use crate::diagnostic::Error;
use crate::table::Table;

/// Cells that one thread takes at a time.
const CHUNK_CELLS: usize = 1 << 16;

/// The rows that were kept.
pub struct Rows {
    pub features: Matrix,
    /// The column to predict, read like any other. A table of test points has none.
    pub response: Matrix,
    pub ids: Vec<String>,
    /// Each row's index in the table.
    pub table_rows: Vec<u32>,
}

/// The values of some columns.
pub struct Matrix {
    /// Row by row. A text value is its code in its column's vocabulary.
    pub values: Vec<f64>,
    /// One for each column; `None` for numbers.
    pub vocabularies: Vec<Option<Vocabulary>>,
}

impl Rows {
    pub fn empty(roles: &Roles) -> Self {
        Self {
            features: Matrix::empty(&roles.features),
            response: Matrix::empty(roles.response.as_slice()),
            ids: Vec::new(),
            table_rows: Vec::new(),
        }
    }

    /// Rows with mistakes are left out, and the mistakes are noted in `errors`.
    pub fn read(table: &Table, roles: &Roles, errors: &mut Error) -> Self {
        let reader = RowReader::new(table, roles);
        let width = roles.features.len();
        let chunk_rows = CHUNK_CELLS.div_ceil(table.width);

        // The features can fill hundreds of megabytes, so the chunks write into one shared buffer.
        let mut values = vec![0.0; table.len() * width];
        let chunks: Vec<Chunk> = values
            .par_chunks_mut(chunk_rows * width)
            .enumerate()
            .map(|(at, values)| reader.read_chunk(at * chunk_rows, values))
            .collect();

        let mut all = Self::empty(roles);
        all.features.values = values;
        for chunk in chunks {
            for fault in &chunk.faults {
                if !errors.is_full() {
                    errors.push(reader.explain(fault));
                }
            }
            all.append(chunk);
        }

        all.features.values.truncate(all.table_rows.len() * width);
        all
    }

    /// Takes in the next chunk, whose features are in `self` already.
    fn append(&mut self, chunk: Chunk) {
        let Chunk {
            first_row, rows, ..
        } = chunk;
        let kept = self.table_rows.len();
        let added = rows.table_rows.len();

        // Rows that earlier chunks left out leave unused room, so this chunk's values move up.
        if first_row != kept {
            let width = self.features.width();
            let written = first_row * width..(first_row + added) * width;
            self.features.values.copy_within(written, kept * width);
        }
        self.features.absorb(&rows.features, kept, added);

        self.response.values.extend(&rows.response.values);
        self.response.absorb(&rows.response, kept, added);

        self.ids.extend(rows.ids);
        self.table_rows.extend(rows.table_rows);
    }

    /// The words of a response that is text.
    pub fn labels(&self) -> Option<&Vocabulary> {
        self.response.vocabularies.first()?.as_ref()
    }
}

impl Matrix {
    fn empty(columns: &[Column]) -> Self {
        let vocabulary = |column: &Column| column.is_text().then(Vocabulary::default);
        Self {
            values: Vec::new(),
            vocabularies: columns.iter().map(vocabulary).collect(),
        }
    }

    pub fn width(&self) -> usize {
        self.vocabularies.len()
    }

    pub fn numeric_columns(&self) -> impl Iterator<Item = impl Iterator<Item = f64> + Clone> {
        let numeric = (0..self.width()).filter(|&column| self.vocabularies[column].is_none());
        numeric.map(|column| self.values[column..].iter().step_by(self.width()).copied())
    }

    /// Adds a chunk's words to the vocabularies, and recodes its `count` rows from `first_row` on.
    fn absorb(&mut self, chunk: &Self, first_row: usize, count: usize) {
        let width = self.width();
        let values = &mut self.values[first_row * width..][..count * width];

        for (column, known) in self.vocabularies.iter_mut().enumerate() {
            if let (Some(known), Some(later)) = (known, &chunk.vocabularies[column]) {
                recode(values, width, column, &known.absorb(later));
            }
        }
    }
}
