//! The lock file beside an experiment: what `build`, `check` and `grade` do with it.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::quoted;
use super::targets::Target;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::project::File;
use crate::record::{BuiltSheets, Dealing, Record};

/// No experiment can read a file with this ending, and none is taken for an experiment.
const EXTENSION: &str = "lock";

/// An experiment's lock file, compared with the sheets that the experiment would deal now.
pub struct LockFile {
    pub path: PathBuf,
    recorded: Option<Record>,
    now: Record,
    /// Sheets on disk that the lock file may not record.
    sheets: Vec<BuiltSheets>,
    pub conflict: Option<Conflict>,
}

/// How the experiment departs from what was dealt.
pub struct Conflict {
    /// The lock file, or the sheets, that show it.
    evidence: PathBuf,
    changes: Vec<String>,
}

impl Conflict {
    fn new(evidence: PathBuf, changes: Vec<String>) -> Option<Self> {
        (!changes.is_empty()).then_some(Self { evidence, changes })
    }

    pub fn changes(&self) -> String {
        self.changes.join("; ")
    }

    pub fn error(&self, experiment: &Path) -> Diagnostic {
        let experiment = quoted(experiment);
        Diagnostic::in_file(
            &self.evidence.display().to_string(),
            format!(
                "{experiment} has changed since its sheets were dealt: {}",
                self.changes()
            ),
            "restore the experiment, its data and its roster as they were handed out; if no sheet is with a student, or all get new ones, build with `--redeal`",
        )
    }
}

impl LockFile {
    /// Sheets are looked for in `folder` and, without a lock file, in the usual folder too.
    pub fn open(experiment: &Path, folder: Option<&Path>, dealing: Dealing) -> Result<Self> {
        let path = experiment.with_extension(EXTENSION);
        let recorded = read(&path)?;
        let now = Record::new(dealing);

        let usual = Target::new(experiment, None).folder;
        let usual = Some(usual.as_path()).filter(|it| recorded.is_none() && folder != Some(it));
        let sheets: Vec<BuiltSheets> = folder
            .into_iter()
            .chain(usual)
            .filter_map(BuiltSheets::read)
            .filter(|sheets| recorded.is_none() || sheets.predate_locks())
            .collect();

        let with_record = |record: &Record| Conflict::new(path.clone(), record.changes(&now));
        let with_sheets = |built: &BuiltSheets| Conflict::new(built.path(), built.changes(dealing));
        let conflict = recorded.as_ref().and_then(with_record);
        let conflict = conflict.or_else(|| sheets.iter().find_map(with_sheets));

        Ok(Self {
            path,
            recorded,
            now,
            sheets,
            conflict,
        })
    }

    /// For each student, whether a sheet is on record. `None` if there is no record at all.
    pub fn who_has_a_sheet(&self, dealing: Dealing) -> Option<Vec<bool>> {
        match &self.recorded {
            Some(record) => Some(
                dealing
                    .roster()
                    .iter()
                    .map(|it| record.has_sheet(it))
                    .collect(),
            ),
            None => {
                let sheets = self.sheets.iter().find(|sheets| sheets.predate_locks())?;
                Some(sheets.who_has_a_sheet(dealing.roster()))
            }
        }
    }

    /// What a build would record, unless the file already says so.
    fn updated_record(&self) -> Option<Record> {
        let record = match &self.recorded {
            Some(recorded) if self.conflict.is_none() => {
                self.now.clone().with_departed_students(recorded)
            }
            _ => self.now.clone(),
        };
        Some(record).filter(|record| self.recorded.as_ref() != Some(record))
    }

    /// Whether a plain build would add to the file.
    pub fn is_incomplete(&self) -> bool {
        self.conflict.is_none() && self.updated_record().is_some()
    }

    /// Replaces the file in one step, so that a killed build leaves the old record or the new.
    pub fn write(&self) -> Result<()> {
        let Some(record) = self.updated_record() else {
            return Ok(());
        };
        let name = self.path.file_name().unwrap_or_default().display();
        let draft = self
            .path
            .with_file_name(format!(".{name}.{}", std::process::id()));

        let written = write_new(&draft, &record.to_text());
        written
            .and_then(|()| fs::rename(&draft, &self.path))
            .map_err(|error| {
                let _ = fs::remove_file(&draft);
                Diagnostic::in_file(
                    &self.path.display().to_string(),
                    format!("cannot write the record of the sheets: {error}"),
                    "check that you may write beside the experiment, and that the disk has room",
                )
                .into()
            })
    }
}

fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    std::io::Write::write_all(&mut fs::File::create_new(path)?, text.as_bytes())
}

fn read(path: &Path) -> Result<Option<Record>> {
    // A link that came with someone else's experiment could copy another lab's answers into theirs.
    if path.is_symlink() {
        let name = path.display().to_string();
        let problem = "this is a link, where the record of the sheets belongs";
        return Err(Diagnostic::in_file(&name, problem, "put the file itself here").into());
    }
    if !path.exists() {
        return Ok(None);
    }
    Record::parse(File::read(path, limits::DATA_BYTES)?).map(Some)
}
