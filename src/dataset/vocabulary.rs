//! The distinct values of a text column.

use foldhash::HashMap;

use crate::names;

/// Words in order of appearance. A word's code is its index among them.
#[derive(Default)]
pub struct Vocabulary {
    pub words: Vec<Word>,
    codes: HashMap<String, u32>,
}

pub struct Word {
    pub spelling: String,
    /// The table row where it first stands.
    pub first_row: usize,
}

impl Vocabulary {
    /// A cell's code. A new word gets the next one.
    pub fn code(&mut self, cell: &str, row: usize) -> u32 {
        if let Some(&code) = self.codes.get(cell) {
            return code;
        }

        let spelling = names::tidy(cell);
        let next = self.words.len() as u32;
        let code = *self.codes.entry(spelling.clone()).or_insert(next);
        if code == next {
            self.words.push(Word {
                spelling,
                first_row: row,
            });
        }
        code
    }

    /// Takes in the words of later rows, and returns their codes here.
    pub fn absorb(&mut self, later: &Self) -> Vec<u32> {
        let words = later.words.iter();
        words
            .map(|word| self.code(&word.spelling, word.first_row))
            .collect()
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> + Clone {
        self.words.iter().map(|word| word.spelling.as_str())
    }

    pub fn into_spellings(self) -> Vec<String> {
        self.words.into_iter().map(|word| word.spelling).collect()
    }
}

/// Replaces the codes in one column of `values`, whose rows are `width` long.
pub fn recode(values: &mut [f64], width: usize, column: usize, new_codes: &[u32]) {
    for value in values.iter_mut().skip(column).step_by(width) {
        *value = new_codes[*value as usize].into();
    }
}
