//! Changing stretches of a text, and finding the way back to the original.

use std::ops::Range;

/// A stretch of a text, and what replaces it.
pub struct Edit {
    span: Range<usize>,
    text: String,
}

impl Edit {
    pub fn replace(span: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { span, text }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(span: Range<usize>) -> Self {
        Self::replace(span, "")
    }
}

/// Where an edit stood, and where its replacement stands.
struct Replacement {
    old: Range<usize>,
    new: Range<usize>,
}

pub struct Edited {
    pub text: String,
    replacements: Vec<Replacement>,
}

impl Edited {
    /// Of two edits that overlap, the one that starts first is made.
    pub fn new(original: &str, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty()));

        let mut text = String::with_capacity(original.len());
        let mut replacements = Vec::with_capacity(edits.len());
        let mut copied = 0;
        for edit in edits {
            if edit.span.start < copied {
                continue;
            }
            text += &original[copied..edit.span.start];
            copied = edit.span.end;
            replacements.push(Replacement {
                old: edit.span,
                new: text.len()..text.len() + edit.text.len(),
            });
            text += &edit.text;
        }
        text += &original[copied..];
        Self { text, replacements }
    }

    /// Where a byte of the edited text came from.
    pub fn original_offset(&self, offset: usize) -> usize {
        let passed = self
            .replacements
            .partition_point(|it| it.new.start <= offset);
        match self.replacements[..passed].last() {
            None => offset,
            Some(last) if offset < last.new.end => last.old.start,
            Some(last) => last.old.end + (offset - last.new.end),
        }
    }
}

/// Each line of a text, with its line end, and its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = *next;
        *next += line.len();
        Some((start, line))
    })
}
