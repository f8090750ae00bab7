//! The report or the handout: its page, its Markdown, and the files that those refer to.

use std::sync::Arc;

use super::document::{Document, Role};
use super::html::{Body, Shell};
use super::markdown;
use super::views::Edition;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::layout::{self, Output};
use crate::report::DataFiles;

/// Where an edition's files go.
pub struct Paths {
    page: Output,
    markdown: Output,
    program: Output,
}

pub const REPORT: Paths = Paths {
    page: layout::REPORT_PAGE,
    markdown: layout::REPORT_MARKDOWN,
    program: layout::REPORT_PROGRAM,
};

pub const HANDOUT: Paths = Paths {
    page: layout::HANDOUT_PAGE,
    markdown: layout::HANDOUT_MARKDOWN,
    program: layout::HANDOUT_PROGRAM,
};

/// The files of one edition, so far.
pub struct Folder<'a> {
    writer: &'a Writer<'a>,
    edition: &'a Edition,
    paths: Paths,
    artifacts: Artifacts,
}

impl<'a> Folder<'a> {
    pub fn write(
        writer: &'a Writer,
        edition: &'a Edition,
        paths: Paths,
        files: &DataFiles,
    ) -> Result<Artifacts> {
        let document = writer.write(edition.audience, edition.context.clone(), &edition.plots)?;
        let mut folder = Self {
            writer,
            edition,
            paths,
            artifacts: Artifacts::default(),
        };

        folder.add_page(&document)?;
        folder.add_markdown(&document);
        folder.add_program(&document);

        folder.add_images(document);
        folder.add_data(files);
        Ok(folder.artifacts)
    }

    fn add_page(&mut self, document: &Document) -> Result<()> {
        let experiment = self.writer.experiment;
        let shell = Shell::new(self.writer.templates, self.edition.audience, experiment)?;
        let page = shell.page(&Body::with_contents(document, experiment));
        self.artifacts.add(self.paths.page.path.into(), page);
        Ok(())
    }

    fn add_markdown(&mut self, document: &Document) {
        let text = markdown::text(document);
        self.artifacts.add(self.paths.markdown.path.into(), text);
    }

    /// A page that withholds the program must not have it lying beside it.
    fn add_program(&mut self, document: &Document) {
        if let Some(program) = document.code(Role::Program) {
            self.artifacts.add(self.paths.program.path.into(), program);
        }
    }

    /// The plots, and the author's images that the document shows.
    fn add_images(&mut self, document: Document) {
        let page = self.paths.page;
        for (path, svg) in document.figures {
            self.artifacts.share(page.beside(&path), svg);
        }
        for (path, image) in &self.writer.experiment.images {
            if document.paths.contains(path) {
                self.artifacts.share(page.beside(path), image.bytes.clone());
            }
        }
    }

    fn add_data(&mut self, files: &DataFiles) {
        for (name, text) in &files.files {
            let path = self.paths.page.beside(name);
            self.artifacts.share(path, Arc::<String>::clone(text));
        }
    }
}
