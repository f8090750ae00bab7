//! Refusing misspelt names, which Tera would take as false in an `if` or leave unused.
//!
//! Any word of a text may be a suspect. Tera then says which of them are code: the rest are prose,
//! strings, comments or raw text.

use std::collections::HashSet;
use std::ops::Range;

use tera::{ErrorKind, Tera};

use super::authored::Authored;
use super::{Templates, built_in, values};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::names;

/// Tera accepts this character anywhere but in code, so a syntax error at it shows a word to be code.
const PROBE: &str = "\u{7F}";
/// A component's name that is more edits than this from a built-in one is the author's own.
const MOST_EDITS: usize = 2;

/// A name that is a mistake if it stands in code.
struct Suspect {
    span: Range<usize>,
    problem: String,
    remedy: String,
}

impl Templates<'_> {
    pub(super) fn refuse_typos(&self) -> Result<()> {
        let mut errors = Error::default();
        for authored in &self.authored {
            if !authored.is_prose {
                errors.keep(self.check_file_name(authored));
                self.check_component_names(authored, &mut errors);
            }
            if authored.has_tags() {
                confirm(self.suspects(authored), authored, &mut errors);
            }
        }
        errors.check()
    }

    fn any_holds(&self, text: &str) -> bool {
        self.authored
            .iter()
            .any(|authored| authored.template().contains(text))
    }

    /// A file of components is never named, and any other is named where it is included.
    fn check_file_name(&self, file: &Authored) -> Result<()> {
        let name = &file.name;
        let built_in_names: Vec<&str> = built_in().map(|(name, _)| name).collect();
        let is_used = built_in_names.contains(&name.as_str())
            || self.is_quoted(name)
            || file.template().contains("endcomponent");
        match names::closest(&built_in_names, name) {
            Some(meant) if !is_used => Err(Diagnostic::in_file(
                &file.typed.place.source.name,
                format!("no template is called `{name}`"),
                format!("did you mean `{meant}`?"),
            )
            .into()),
            _ => Ok(()),
        }
    }

    fn is_quoted(&self, name: &str) -> bool {
        self.any_holds(&format!("\"{name}\"")) || self.any_holds(&format!("'{name}'"))
    }

    /// A component that nothing calls, and whose name is nearly a built-in one's, was to replace it.
    fn check_component_names(&self, file: &Authored, errors: &mut Error) {
        let known: Vec<&str> = built_in()
            .flat_map(|(_, text)| components(text))
            .map(|word| word.text)
            .collect();
        for Word { start, text: name } in components(file.template()) {
            if self.tera.contains_component(name)
                && !known.contains(&name)
                && !self.any_holds(&format!("<{name}"))
                && let Some(meant) = names::closest(&known, name)
                && strsim::damerau_levenshtein(meant, name) <= MOST_EDITS
            {
                errors.push(file.place_of(start..start + name.len()).error(
                    format!("nothing uses the component `{name}`"),
                    format!("did you mean `{meant}`?"),
                ));
            }
        }
    }

    fn suspects(&self, authored: &Authored) -> Vec<Suspect> {
        let template = authored.template();
        let variables = self
            .tera
            .get_template_variables(&authored.name)
            .unwrap_or_default();
        let bound = self.bound_names(authored);
        // Within a component, any name may be an argument.
        let has_components = components(template).next().is_some();

        let suspect = |path: Word| {
            let root = path.steps().next()?;
            let is_given = variables.contains(root.text) && !bound.contains(root.text);
            match values::schema(root.text) {
                _ if values::EXTRAS.contains(&root.text) => None,
                Some(schema) if is_given && !has_components => unknown_field(path, schema),
                None if is_given => Some(root.suspect(
                    format!("there is no value `{}`", root.text),
                    &values::names(),
                )),
                _ => self.nearly_a_field(path),
            }
        };
        paths(template).filter_map(suspect).collect()
    }

    /// The names that loops and assignments give. A template sees those of any that includes it.
    fn bound_names<'s>(&'s self, authored: &'s Authored) -> HashSet<&'s str> {
        let mut texts = vec![authored.template()];
        if !authored.is_prose {
            let all = self.authored.iter().map(Authored::template);
            let all = all.chain(built_in().map(|(_, text)| text));
            texts.extend(all.filter(|text| text.contains(&authored.name)));
        }

        let words: Vec<&str> = texts
            .into_iter()
            .flat_map(paths)
            .map(|word| word.text)
            .collect();
        let bound = (0..words.len()).flat_map(|at| match &words[at..] {
            ["set" | "set_global", _, ..] | ["for", _, "in", ..] => &words[at + 1..at + 2],
            ["for", _, _, "in", ..] => &words[at + 1..at + 3],
            _ => &[],
        });
        bound.copied().collect()
    }

    /// The value may be anything, so only a near miss of a known field is refused.
    fn nearly_a_field(&self, path: Word) -> Option<Suspect> {
        let fields = &values::ALL_FIELDS;
        let step = path.steps().skip(1).find(|step| {
            let dotted = format!(".{}", step.text);
            !fields.contains(&step.text)
                && names::closest(fields, step.text).is_some()
                && !built_in().any(|(_, text)| paths(text).any(|path| path.text.ends_with(&dotted)))
                && !self.is_quoted(step.text)
                && !path.text.starts_with("loop.")
        })?;
        Some(step.suspect(format!("no value has a field `{}`", step.text), fields))
    }
}

fn unknown_field(path: Word, mut schema: &'static serde_json::Value) -> Option<Suspect> {
    for step in path.steps().skip(1) {
        let fields = values::fields(schema);
        schema = values::step(schema, step.text);
        if schema.is_null() && !fields.is_empty() {
            let problem = format!(
                "`{}` does not exist: there is no `{}` here",
                path.text, step.text
            );
            return Some(step.suspect(problem, &fields));
        }
    }
    None
}

/// Reports the suspects that stand in code: with a probe on each, Tera stops at the first of those.
fn confirm(mut suspects: Vec<Suspect>, authored: &Authored, errors: &mut Error) {
    while !suspects.is_empty() && !errors.is_full() {
        let mut probed = authored.template().to_owned();
        for suspect in &suspects {
            probed.replace_range(suspect.span.start..suspect.span.start + 1, PROBE);
        }

        let error = Tera::new().add_raw_template("probe", &probed).err();
        let Some(ErrorKind::SyntaxError(report)) = error.as_ref().map(tera::Error::kind) else {
            return;
        };
        let stop = report.span().range.start;
        let Some(index) = suspects
            .iter()
            .position(|suspect| suspect.span.start == stop)
        else {
            return;
        };

        let typo = suspects.remove(index);
        suspects.retain(|suspect| suspect.problem != typo.problem);
        errors.push(
            authored
                .place_of(typo.span)
                .error(typo.problem, typo.remedy),
        );
    }
}

/// A name in a template, or a path of them such as `tasks[0].title`.
#[derive(Clone, Copy)]
struct Word<'a> {
    start: usize,
    text: &'a str,
}

impl<'a> Word<'a> {
    fn steps(self) -> impl Iterator<Item = Self> {
        split(self, |c| ".[]".contains(c))
    }

    fn suspect(self, problem: String, options: &[&str]) -> Suspect {
        Suspect {
            span: self.start..self.start + self.text.len(),
            problem,
            remedy: names::suggest(options, self.text),
        }
    }
}

fn split(whole: Word<'_>, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Word<'_>> {
    let pieces = whole
        .text
        .split(is_separator)
        .filter(|text| !text.is_empty());
    pieces.map(move |text| Word {
        start: whole.start + (text.as_ptr().addr() - whole.text.as_ptr().addr()),
        text,
    })
}

/// Everything in a text that could be a path. An index that is no number is a path of its own.
fn paths(text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut start = 0;
    std::iter::from_fn(move || {
        start += text[start..].find(is_name)?;
        let rest = &text[start..];
        let end = rest.char_indices().find(|&(at, c)| {
            let is_index = c == '[' && rest[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            let ends_index = c == ']' && rest[..at].ends_with(|c: char| c.is_ascii_digit());
            !(is_name(c) || c == '.' || is_index || ends_index)
        });
        let path = Word {
            start,
            text: &rest[..end.map_or(rest.len(), |(at, _)| at)],
        };
        start += path.text.len();
        Some(path)
    })
    // What follows `].` or `?.` is a field of something unknown.
    .filter(|path| !text[..path.start].ends_with('.') || text[..path.start].ends_with("..."))
}

/// The names that follow the word `component` at the start of a tag.
fn components(text: &str) -> impl Iterator<Item = Word<'_>> {
    let starts = text
        .match_indices("component ")
        .filter(|(at, _)| text[..*at].trim_end_matches([' ', '-']).ends_with("{%"));
    starts.filter_map(|(at, keyword)| {
        let start = at + keyword.len();
        let name = paths(&text[start..]).next()?;
        Some(Word {
            start: start + name.start,
            ..name
        })
    })
}
