//! Pages into PDF, by the Chrome, Edge or Chromium that the user has, so that there is one layout.

mod browser;
mod find;
mod process;

use std::io;
use std::path::{Path, PathBuf};

use self::browser::Browser;
use crate::diagnostic::{Diagnostic, Result};

/// One browser for a whole run. It starts with the first page.
pub struct Printer {
    program: PathBuf,
    browser: Option<Browser>,
}

impl Printer {
    /// `named` is the user's own choice: a path, or a command on the `PATH`.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        let program = match named {
            Some(name) => find::named(name).ok_or_else(|| {
                let name = name.display().to_string();
                Diagnostic::in_file(&name, "there is no such program", find::REMEDY)
            }),
            None => find::installed().ok_or_else(|| {
                let problem = "found no Chrome, Edge or Chromium to print with";
                Diagnostic::in_file("--pdf", problem, find::REMEDY)
            }),
        };
        Ok(Self {
            program: program?,
            browser: None,
        })
    }

    pub fn print(&mut self, html: &str) -> Result<Vec<u8>> {
        let printed = self.browser().and_then(|browser| browser.print(html));
        printed.map_err(|error| {
            let program = self.program.display().to_string();
            let problem = format!("cannot print with this program: {error}");
            Diagnostic::in_file(&program, problem, find::REMEDY).into()
        })
    }

    fn browser(&mut self) -> io::Result<&mut Browser> {
        let browser = match self.browser.take() {
            Some(browser) => browser,
            None => Browser::start(&self.program)?,
        };
        Ok(self.browser.insert(browser))
    }
}
