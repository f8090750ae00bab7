//! A column that distance is measured on.

use std::ops::Range;

use super::roles::Roles;
use super::vocabulary::Vocabulary;

/// Beyond these magnitudes a number is easier to read with an exponent.
const PLAIN_MAGNITUDES: Range<f64> = 1e-9..1e16;

#[derive(Clone, Debug)]
pub struct Feature {
    pub name: String,
    /// The values of a text feature, in order of appearance; `None` for numbers.
    pub vocabulary: Option<Vec<String>>,
}

impl Feature {
    pub(super) fn all(roles: &Roles, vocabularies: Vec<Option<Vocabulary>>) -> Vec<Self> {
        let columns = roles.features.iter().zip(vocabularies);
        columns
            .map(|(column, vocabulary)| Self {
                name: roles.names[column.index].clone(),
                vocabulary: vocabulary.map(Vocabulary::into_spellings),
            })
            .collect()
    }

    pub fn is_text(&self) -> bool {
        self.vocabulary.is_some()
    }

    /// A value as it would be typed.
    pub fn show(&self, value: f64) -> String {
        match &self.vocabulary {
            Some(words) => words[value as usize].clone(),
            None => show_number(value),
        }
    }
}

/// A number as it would be typed.
pub fn show_number(value: f64) -> String {
    // Whole numbers, such as pixels, are written several times quicker as such.
    if value == f64::from(value as i32) {
        (value as i32).to_string()
    } else if PLAIN_MAGNITUDES.contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
