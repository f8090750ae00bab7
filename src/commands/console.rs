//! Printing. `anstream` drops the colours for a pipe or under `NO_COLOR`.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::CommandResult;
use crate::diagnostic::{Diagnostic, printable};
use crate::solve::Progress;

/// Work that is done sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_REDRAW: Duration = Duration::from_millis(100);
/// The bar counts in whole steps, and the smallest share of the work must not round to none.
const BAR_STEPS: f64 = 1e12;

/// How a line of a message can start, and the ANSI code of its colour: red, yellow and cyan.
const LABELS: [(&str, u8); 3] = [("error:", 31), ("warning:", 33), ("  help:", 36)];

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

/// A path as it is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

/// A path as it would be typed into this system's shell.
pub fn quoted(path: &Path) -> String {
    if cfg!(windows) {
        quoted_for_cmd(&shown(path))
    } else {
        quoted_for_sh(&shown(path))
    }
}

fn is_plain(text: &str, punctuation: &str) -> bool {
    text.chars()
        .all(|c| c.is_alphanumeric() || punctuation.contains(c))
}

fn quoted_for_sh(text: &str) -> String {
    if is_plain(text, "/._-") {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// PowerShell reads these quotes too. No path on Windows holds a `"`.
fn quoted_for_cmd(text: &str) -> String {
    if is_plain(text, r"/._-\:") {
        return text.to_owned();
    }
    // A backslash before the closing quote would escape it.
    let ending = if text.ends_with('\\') { "." } else { "" };
    format!("\"{text}{ending}\"")
}

/// Prints a command's result. A reader that has stopped reading is no failure.
pub fn print(text: &str) -> CommandResult {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Diagnostic::in_file(
            "standard output",
            format!("cannot write: {error}"),
            "check where the output goes",
        )
        .into()),
        _ => Ok(()),
    }
}

pub fn complain(text: &str) {
    let coloured: String = text
        .split_inclusive('\n')
        .map(with_coloured_label)
        .collect();
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(coloured.as_bytes());
}

fn with_coloured_label(line: &str) -> String {
    for (label, colour) in LABELS {
        if let Some(rest) = line.strip_prefix(label) {
            return format!("\x1b[1;{colour}m{label}\x1b[0m{rest}");
        }
    }
    line.to_owned()
}

impl Console {
    pub fn say(self, text: &str) -> CommandResult {
        if self.quiet { Ok(()) } else { print(text) }
    }

    /// Runs some work, with a bar on the terminal once it has taken a second.
    pub fn with_progress<T>(self, name: &str, work: impl FnOnce(Progress) -> T) -> T {
        if self.quiet || !std::io::stderr().is_terminal() {
            return work(&|_| ());
        }

        let bar = &hidden_bar(name);
        std::thread::scope(|scope| {
            // The channel closes when the work ends, even by a panic.
            let (_working, end) = mpsc::channel();
            scope.spawn(move || draw_until(&end, bar));
            work(&|share| bar.inc((share * BAR_STEPS) as u64))
        })
    }
}

fn hidden_bar(name: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}% {elapsed}")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::with_draw_target(Some(BAR_STEPS as u64), ProgressDrawTarget::hidden())
        .with_style(style)
        .with_message(name.to_owned())
}

fn draw_until(end: &Receiver<()>, bar: &ProgressBar) {
    let is_still_working_after = |time| end.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !is_still_working_after(BAR_DELAY) {
        return;
    }

    bar.set_draw_target(ProgressDrawTarget::stderr());
    while is_still_working_after(BAR_REDRAW) {
        bar.tick();
    }
    bar.finish_and_clear();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_quotes_that_it_knows() {
        assert_eq!(quoted_for_sh("labs/a-1.yaml"), "labs/a-1.yaml");
        assert_eq!(quoted_for_sh("Ann's lab"), r"'Ann'\''s lab'");

        assert_eq!(quoted_for_cmd(r"C:\labs\a.yaml"), r"C:\labs\a.yaml");
        assert_eq!(quoted_for_cmd("Ann's Q&A"), r#""Ann's Q&A""#);
        assert_eq!(quoted_for_cmd(r"my labs\"), r#""my labs\.""#);
    }
}
