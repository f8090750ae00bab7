//! Printing. `anstream` drops the colours for a pipe or under `NO_COLOR`.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Outcome;
use crate::diagnostic::{Diagnostic, printable};
use crate::solve::Progress;

const PATIENCE: Duration = Duration::from_secs(1);
const BAR_STEPS: f64 = 1e12;

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

/// A path as it would be typed into a shell.
pub fn quoted(path: &Path) -> String {
    let text = printable(&path.display().to_string());
    if text
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Prints a command's result. A reader that has stopped reading is no failure.
pub fn print(text: &str) -> Outcome {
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
    let labels = [("error:", 31), ("warning:", 33), ("  help:", 36)];
    let colour = |line: &str| {
        labels
            .iter()
            .find_map(|(label, colour)| {
                Some(format!(
                    "\x1b[1;{colour}m{label}\x1b[0m{}",
                    line.strip_prefix(label)?
                ))
            })
            .unwrap_or_else(|| line.into())
    };
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(
        text.split_inclusive('\n')
            .map(colour)
            .collect::<String>()
            .as_bytes(),
    );
}

impl Console {
    pub fn say(self, text: &str) -> Outcome {
        if self.quiet { Ok(()) } else { print(text) }
    }

    /// Runs some work, with a bar on the terminal once it has taken a second.
    pub fn with_progress<T>(self, name: &str, work: impl FnOnce(Progress) -> T) -> T {
        if self.quiet || !std::io::stderr().is_terminal() {
            return work(&|_| ());
        }
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}% {elapsed}")
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar =
            &ProgressBar::with_draw_target(Some(BAR_STEPS as u64), ProgressDrawTarget::hidden())
                .with_style(style)
                .with_message(name.to_owned());
        let (done, wait) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if wait.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while wait.recv_timeout(PATIENCE / 10) == Err(mpsc::RecvTimeoutError::Timeout) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            });
            let _done = done;
            work(&|share| bar.inc((share * BAR_STEPS) as u64))
        })
    }
}
