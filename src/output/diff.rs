//! Saying briefly how a folder differs from what it should hold.

use std::fmt::Write;

use similar::{ChangeTag, TextDiff};

use super::manifest::unix_lines;
use super::{Comparison, Found};
use crate::diagnostic::{printable, shorten};

const LISTED_FILES: usize = 12;
const DIFFED_FILES: usize = 2;
const CHANGES: usize = 4;
/// Lines from the first difference on that are compared.
const WINDOW: usize = 400;

/// The first changed lines, with what is on the disk as `-` and what a build gives as `+`.
fn excerpt(old: &str, new: &str) -> String {
    let same = old
        .lines()
        .zip(new.lines())
        .take_while(|(old, new)| old == new)
        .count();
    let [old, new]: [Vec<&str>; 2] =
        [old, new].map(|text| text.lines().skip(same).take(WINDOW).collect());
    let diff = TextDiff::from_slices(&old, &new);
    let mut changes = diff
        .ops()
        .iter()
        .filter(|change| change.tag() != similar::DiffTag::Equal);
    let mut text = String::new();
    for change in changes.by_ref().take(CHANGES) {
        // In a long line, start shortly before the difference.
        let pair = old[change.old_range()]
            .first()
            .zip(new[change.new_range()].first());
        let hidden = pair.map_or(0, |(old, new)| {
            old.chars()
                .zip(new.chars())
                .take_while(|(a, b)| a == b)
                .count()
                .saturating_sub(70)
        });
        let _ = writeln!(text, "    line {}:", same + change.old_range().start + 1);
        for (tag, style) in [
            (ChangeTag::Delete, "\x1b[31m-"),
            (ChangeTag::Insert, "\x1b[32m+"),
        ] {
            for (at, line) in diff
                .iter_changes(change)
                .filter(|line| line.tag() == tag)
                .take(3)
                .enumerate()
            {
                let hidden = if at == 0 { hidden } else { 0 };
                let shown: String = "…"
                    .chars()
                    .take(hidden)
                    .chain(line.value().chars().skip(hidden).take(200))
                    .collect();
                let _ = writeln!(
                    text,
                    "    {style} {}\x1b[0m",
                    printable(&shorten(&shown, 140))
                );
            }
        }
    }
    text + if changes.next().is_some() {
        "    …\n"
    } else {
        ""
    }
}

impl Comparison<'_> {
    /// Empty if the folder is current.
    pub fn differences(&self) -> String {
        let mut differing: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| {
                entry.found
                    != if entry.wanted.is_some() {
                        Found::Current
                    } else {
                        Found::Nothing
                    }
            })
            .collect();
        // A page or a plot only repeats what the Markdown and the numbers say more plainly.
        let plainness = |path: &str| {
            ["report.md", "key.csv", ".md", ".json", ".csv", ".html"]
                .iter()
                .position(|ending| path.ends_with(ending))
                .unwrap_or(usize::MAX)
        };
        differing.sort_by_key(|entry| plainness(&entry.path));
        let (mut text, mut diffed) = (String::new(), 0);
        for entry in differing.iter().take(LISTED_FILES) {
            let (file, path) = (self.folder.join(&entry.path), &entry.path);
            let state = match (entry.wanted, entry.found) {
                (Some(_), Found::Nothing) => "missing",
                (Some(_), _) => "changed",
                (None, _) => "stale  ",
            };
            let _ = writeln!(text, "  {state} {}", printable(&file.display().to_string()));
            let is_worth_it = diffed == 0
                || (diffed < DIFFED_FILES && !path.ends_with(".html") && !path.ends_with(".svg"));
            if let (Some((wanted, _)), Found::Ours | Found::Edited | Found::Foreign, true) =
                (entry.wanted, entry.found, is_worth_it)
                && let Ok(found) = std::fs::read(&file)
                && let (Ok(old), Ok(new)) = (
                    str::from_utf8(&unix_lines(path, &found)),
                    str::from_utf8(wanted),
                )
            {
                text += &excerpt(old, new);
                diffed += 1;
            }
        }
        if differing.len() > LISTED_FILES {
            let _ = writeln!(text, "  … and {} more", differing.len() - LISTED_FILES);
        }
        text
    }

    /// Whether only a forced build would make the folder current.
    pub fn needs_force(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| matches!(entry.found, Found::Edited | Found::Foreign | Found::Special))
    }
}
