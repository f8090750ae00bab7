//! The report or the handout: its document in each format, and the files that those refer to.

use std::sync::Arc;

use tera::Context;

use super::document::{Document, Role};
use super::html::{Body, Shell};
use super::program::Program;
use super::writer::Writer;
use super::{context, markdown, notebook};
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::Format;
use crate::layout::{self, Output};
use crate::report::plot::Plots;
use crate::report::{Audience, DataFiles, Lab};

/// The values of the report or of the handout, and where each format of it goes.
pub struct Edition {
    pub context: Context,
    audience: Audience,
    plots: Plots,
    page: Output,
    markdown: Output,
    notebook: Output,
    program: Output,
}

impl Edition {
    pub fn handout(lab: &Lab) -> Self {
        Self {
            context: context(lab),
            audience: lab.audience,
            plots: lab.plots.clone(),
            page: layout::HANDOUT_PAGE,
            markdown: layout::HANDOUT_MARKDOWN,
            notebook: layout::HANDOUT_NOTEBOOK,
            program: layout::HANDOUT_PROGRAM,
        }
    }

    pub fn report(lab: Lab) -> Self {
        Self {
            context: context(&lab),
            audience: lab.audience,
            plots: lab.plots,
            page: layout::REPORT_PAGE,
            markdown: layout::REPORT_MARKDOWN,
            notebook: layout::REPORT_NOTEBOOK,
            program: layout::REPORT_PROGRAM,
        }
    }
}

/// The files of one edition, so far.
pub struct Folder<'a> {
    writer: &'a Writer<'a>,
    edition: &'a Edition,
    artifacts: Artifacts,
}

impl<'a> Folder<'a> {
    pub fn write(writer: &'a Writer, edition: &'a Edition, files: &DataFiles) -> Result<Artifacts> {
        let document = writer.write(edition.audience, edition.context.clone(), &edition.plots)?;
        let mut folder = Self {
            writer,
            edition,
            artifacts: Artifacts::default(),
        };

        folder.add_page(&document)?;
        folder.add_markdown(&document);
        if writer.experiment.formats.contains(&Format::Notebook) {
            folder.add_notebook()?;
        }
        folder.add_program(&document);

        folder.add_images(document);
        folder.add_data(files);
        Ok(folder.artifacts)
    }

    fn add_page(&mut self, document: &Document) -> Result<()> {
        let experiment = self.writer.experiment;
        let shell = Shell::new(self.writer.templates, self.edition.audience, experiment)?;
        let page = shell.page(&Body::with_contents(document, experiment));
        self.artifacts.add(self.edition.page.path.into(), page);
        Ok(())
    }

    fn add_markdown(&mut self, document: &Document) {
        let text = markdown::text(document);
        self.artifacts.add(self.edition.markdown.path.into(), text);
    }

    /// It has a document of its own, since templates write cells for it that a page has no use for.
    fn add_notebook(&mut self) -> Result<()> {
        let edition = self.edition;
        let mut context = edition.context.clone();
        context.insert("notebook", &true);

        let document = self
            .writer
            .write(edition.audience, context, &edition.plots)?;
        let program = Program::write(self.writer.templates, &edition.context)?;
        let text = notebook::text(&document, program.as_ref(), self.writer.experiment);
        self.artifacts.add(edition.notebook.path.into(), text);
        Ok(())
    }

    /// A page that withholds the program must not have it lying beside it.
    fn add_program(&mut self, document: &Document) {
        if let Some(program) = document.code(Role::Program) {
            self.artifacts
                .add(self.edition.program.path.into(), program);
        }
    }

    /// The plots, and the author's images that the document shows.
    fn add_images(&mut self, document: Document) {
        let page = self.edition.page;
        for (path, svg) in document.figures {
            self.artifacts.add(page.beside(&path), svg);
        }
        for (path, image) in &self.writer.experiment.images {
            if document.paths.contains(path) {
                self.artifacts.share(page.beside(path), image.bytes.clone());
            }
        }
    }

    fn add_data(&mut self, files: &DataFiles) {
        for (name, text) in &files.files {
            let path = self.edition.page.beside(name);
            self.artifacts.share(path, Arc::<String>::clone(text));
        }
    }
}
