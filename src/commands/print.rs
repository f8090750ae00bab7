//! `build --pdf`: adds to each lab the PDFs that its folder lacks.

use std::sync::Arc;

use super::console::{Console, shown};
use super::labs::{self, Built};
use crate::diagnostic::Result;
use crate::layout::{Part, printout};
use crate::pdf::Printer;
use crate::solve::Progress;

pub fn add_pdfs(
    labs: &mut [Built],
    mut printer: Printer,
    only: Option<Part>,
    console: Console,
) -> Result<()> {
    let inputs = labs::inputs(labs);
    for lab in labs {
        let pages = lab.compare(only, &inputs)?.unprinted_pages();
        let name = format!("{} to PDF", shown(&lab.target.file));
        console.with_progress(&name, |progress| print(lab, &pages, &mut printer, progress))?;
    }
    Ok(())
}

fn print(
    lab: &mut Built,
    pages: &[String],
    printer: &mut Printer,
    progress: Progress,
) -> Result<()> {
    for page in pages {
        let html = lab.artifacts.get(page).expect("it is a page of this lab");
        let pdf = printer.print(&String::from_utf8_lossy(html))?;
        let stamped = printout::stamp(&pdf, html);

        let path = printout::path_for(page).expect("it is a page that gets one");
        lab.artifacts.share(path, Arc::new(stamped));
        progress(1.0 / pages.len() as f64);
    }
    Ok(())
}
