//! Saying briefly how a folder differs from what it should hold.

use similar::{DiffTag, TextDiff};

use super::{Comparison, Entry, Found};
use crate::diagnostic::{printable, shorten};
use crate::layout::{self, Output};

// A difference should fit a screen or two, however much has changed.
const LISTED_FILES: usize = 12;
const DIFFED_FILES: usize = 2;
const CHANGES_IN_A_FILE: usize = 4;
const LINES_OF_A_CHANGE: usize = 3;
const LINE_CHARS: usize = 140;
/// Lines from the first difference on that are compared, since the time grows with their square.
const COMPARED_LINES: usize = 400;

const RED_MINUS: &str = "\x1b[31m-";
const GREEN_PLUS: &str = "\x1b[32m+";

fn common_start<T: PartialEq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

/// The first changed lines, with what is on the disk as `-` and what a build gives as `+`.
fn excerpt(old: &str, new: &str) -> String {
    let same = common_start(old.lines(), new.lines());
    let mut old: Vec<&str> = old.lines().skip(same).collect();
    let mut new: Vec<&str> = new.lines().skip(same).collect();
    let same_at_end = common_start(old.iter().rev(), new.iter().rev());
    let is_cut = old.len().max(new.len()) - same_at_end > COMPARED_LINES;
    for lines in [&mut old, &mut new] {
        lines.truncate(COMPARED_LINES.min(lines.len() - same_at_end));
    }

    let diff = TextDiff::from_slices(&old, &new);
    let mut operations = diff.ops();
    // Where both are cut off, a line that has only moved past the cut would seem to be gone.
    if is_cut && operations.len() > 1 {
        operations = &operations[..operations.len() - 1];
    }
    let mut changes = operations.iter().filter(|op| op.tag() != DiffTag::Equal);

    let mut text = String::new();
    for change in changes.by_ref().take(CHANGES_IN_A_FILE) {
        let removed = &old[change.old_range()];
        let added = &new[change.new_range()];
        let hidden = hidden_chars(removed, added);

        text += &format!("    line {}:\n", same + change.old_range().start + 1);
        text += &signed_lines(RED_MINUS, removed, hidden);
        text += &signed_lines(GREEN_PLUS, added, hidden);
    }
    if is_cut || changes.next().is_some() {
        text += "    …\n";
    }
    text
}

/// How much of a long first line to leave out, so that the difference is in view.
fn hidden_chars(removed: &[&str], added: &[&str]) -> usize {
    let Some((old, new)) = removed.first().zip(added.first()) else {
        return 0;
    };
    common_start(old.chars(), new.chars()).saturating_sub(LINE_CHARS / 2)
}

fn signed_lines(sign: &str, lines: &[&str], hidden: usize) -> String {
    let mut text = String::new();
    for (index, &line) in lines.iter().take(LINES_OF_A_CHANGE).enumerate() {
        let shown = if index == 0 && hidden > 0 {
            format!("…{}", String::from_iter(line.chars().skip(hidden)))
        } else {
            line.to_owned()
        };
        let shown = printable(&shorten(&shown, LINE_CHARS));
        text += &format!("    {sign} {shown}\x1b[0m\n");
    }
    text
}

impl Entry<'_> {
    /// How it differs from what a build gives, if it does.
    fn state(&self) -> Option<&'static str> {
        match self.found {
            _ if self.needs_deleting() || self.is_stray() => Some("stale"),
            _ if !self.needs_writing() => None,
            Found::Nothing => Some("missing"),
            _ => Some("changed"),
        }
    }

    /// A page or a plot only repeats what the Markdown and the numbers say more plainly.
    fn is_markup(&self) -> bool {
        Output::at(&self.path)
            .is_some_and(|output| [layout::HTML, layout::SVG].contains(&output.media_type))
    }

    fn layout_order(&self) -> Option<usize> {
        let mut outputs = layout::OUTPUTS.iter();
        outputs.position(|output| output.covers(&self.path))
    }
}

impl Comparison<'_> {
    /// Empty if the folder is current.
    pub fn differences(&self) -> String {
        let mut differing: Vec<(&Entry, &str)> = self
            .entries
            .iter()
            .filter_map(|entry| Some((entry, entry.state()?)))
            .collect();
        differing.sort_by_cached_key(|(entry, _)| entry.layout_order());

        let mut text = String::new();
        let mut diffed = 0;
        for (entry, state) in differing.iter().take(LISTED_FILES) {
            let file = printable(&self.file(entry).display().to_string());
            let advice = if entry.is_stray() {
                " (knnlab has no record of writing it: move or delete it yourself)"
            } else {
                ""
            };
            text += &format!("  {state:7} {file}{advice}\n");

            let is_worth_showing = diffed == 0 || (diffed < DIFFED_FILES && !entry.is_markup());
            if is_worth_showing && let Some(excerpt) = self.excerpt(entry) {
                text += &excerpt;
                diffed += 1;
            }
        }
        if differing.len() > LISTED_FILES {
            text += &format!("  … and {} more\n", differing.len() - LISTED_FILES);
        }
        text
    }

    /// Whether a build would change anything, as it would not for stray files alone.
    pub fn needs_build(&self) -> bool {
        let mut entries = self.entries.iter();
        entries.any(|entry| entry.needs_writing() || entry.needs_deleting())
    }

    /// None unless there is text on both sides.
    fn excerpt(&self, entry: &Entry) -> Option<String> {
        let wanted = entry
            .wanted
            .filter(|_| entry.found != Found::NotRegularFile)?;
        let new = str::from_utf8(wanted.bytes).ok()?;
        let old = std::fs::read_to_string(self.file(entry)).ok()?;
        Some(excerpt(&old, new))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_added_to_a_long_file_removes_none() {
        let old: String = (0..2 * COMPARED_LINES)
            .map(|at| format!("{at}\n"))
            .collect();
        let added = format!("    line 1:\n    {GREEN_PLUS} new\x1b[0m\n");

        assert_eq!(excerpt(&old, &format!("new\n{old}")), added);
        assert_eq!(
            excerpt(&old, &format!("new\n{old}more\n")),
            added + "    …\n"
        );
    }
}
