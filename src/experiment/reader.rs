//! Turning the file's scalars into values, noting mistakes instead of stopping at them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::file::Leaf;
use super::program::Program;
use crate::diagnostic::{Error, Place, Source, Spanned};
use crate::project::Project;
use crate::table::{Header, Table};
use crate::{limits, names};

pub struct Reader<'a> {
    pub source: &'a Source,
    pub project: &'a Project,
    pub scalars: &'a [Spanned],
    pub top_level_keys: &'a [Spanned],
    /// The `program` key, which sets defaults and limits for every trial.
    pub program: Program,
    pub errors: Error,
}

impl<'a> Reader<'a> {
    /// A scalar as the author typed it, and where.
    pub fn typed<T>(&self, leaf: &Leaf<T>) -> &'a Spanned {
        &self.scalars[leaf.0]
    }

    pub fn optional<T>(&self, leaf: &Option<Leaf<T>>) -> Option<&'a Spanned> {
        leaf.as_ref().map(|leaf| self.typed(leaf))
    }

    pub fn all(&self, leaves: &[Leaf]) -> Vec<Spanned> {
        leaves.iter().map(|leaf| self.typed(leaf).clone()).collect()
    }

    /// A text for one line of a page.
    pub fn line(&self, leaf: &Option<Leaf>) -> Option<String> {
        self.optional(leaf)
            .map(|typed| names::tidy(&typed.text))
            .filter(|text| !text.is_empty())
    }

    /// The text from the first of some scalars to the last.
    pub fn place_spanning(&self, scalars: &[Spanned]) -> Place {
        let ends = scalars.first().zip(scalars.last());
        ends.map_or_else(
            || self.top(),
            |(first, last)| self.source.at(first.place.span.start..last.place.span.end),
        )
    }

    /// The file's first value, where a message points when what it is about is absent.
    pub fn top(&self) -> Place {
        self.scalars
            .first()
            .map_or_else(|| self.source.at(0..0), |first| first.place.clone())
    }

    /// Where a top-level key stands.
    pub fn key(&self, key: &str) -> Place {
        let found = self
            .top_level_keys
            .iter()
            .find(|typed| names::letters(&typed.text) == names::letters(key));
        found.map_or_else(|| self.top(), |typed| typed.place.clone())
    }

    /// Notes a mistake, so that reading can go on.
    pub fn mistake(&mut self, place: &Place, problem: impl Display, remedy: impl Display) {
        // Finding a place's line takes time, and a file can hold a million mistakes.
        if !self.errors.is_full() {
            self.errors.push(place.error(problem, remedy));
        }
    }

    /// Notes a mistake that leaves no value.
    pub fn refuse<T>(
        &mut self,
        place: &Place,
        problem: impl Display,
        remedy: impl Display,
    ) -> Option<T> {
        self.mistake(place, problem, remedy);
        None
    }

    /// One of an enum's variants, by its name in the schema.
    pub fn choice<T: DeserializeOwned + JsonSchema>(
        &mut self,
        leaf: Option<&Leaf<T>>,
        key: &str,
    ) -> Option<T> {
        let typed = self.typed(leaf?);
        let schema = schemars::schema_for!(T).to_value();
        let options: Vec<&str> = schema["enum"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|option| option.as_str())
            .collect();
        match names::column(&options, &typed.text) {
            Some(at) => serde_yaml::from_value(options[at].into()).ok(),
            None => self.refuse(
                &typed.place,
                format!("`{}` is not a choice for `{key}`", typed.text),
                names::suggest(&options, &typed.text),
            ),
        }
    }

    pub fn flag(&mut self, leaf: &Option<Leaf<bool>>) -> Option<bool> {
        let typed = self.optional(leaf)?;
        as_flag(&typed.text).or_else(|| {
            self.refuse(
                &typed.place,
                format!("`{}` is neither true nor false", typed.text),
                "write `true` or `false`",
            )
        })
    }

    pub fn whole_number(
        &mut self,
        leaf: &Option<Leaf<u32>>,
        key: &str,
        range: RangeInclusive<usize>,
    ) -> Option<usize> {
        let typed = self.optional(leaf)?;
        let remedy = format!(
            "give a whole number from {} to {}",
            range.start(),
            range.end()
        );
        as_whole_number(&typed.text)
            .filter(|number| range.contains(number))
            .or_else(|| {
                self.refuse(
                    &typed.place,
                    format!("`{key}` cannot be `{}`", typed.text),
                    remedy,
                )
            })
    }

    /// A table from a file, and the file's name without its folder.
    pub fn table(
        &mut self,
        path: &Spanned,
        sheet: &Option<Leaf>,
        header: Header,
    ) -> Option<(Table, String)> {
        let table = self
            .project
            .read(path, limits::DATA_BYTES)
            .and_then(|file| Table::read(file, self.optional(sheet), header));
        let name = path.text.rsplit(['/', '\\']).next().unwrap_or_default();
        Some((self.errors.keep(table)?, names::tidy(name)))
    }
}

pub fn as_flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Saturates, so that an absurd number is refused for its size.
pub fn as_whole_number(text: &str) -> Option<usize> {
    crate::table::DecimalMark::Point
        .parse(text.trim())
        .filter(|number| number.fract() == 0.0 && *number >= 0.0)
        .map(|number| number as usize)
}
