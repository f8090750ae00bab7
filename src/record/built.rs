//! The sheets in an output folder, as evidence of what was dealt where no lock file tells.

use std::fs;
use std::path::{Path, PathBuf};

use super::changes::{affecting, changed_ids};
use super::stamp::{self, Stamps};
use super::{Dealing, release_0_1};
use crate::experiment::Student;
use crate::layout;
use crate::limits;
use crate::project::File;

pub struct BuiltSheets {
    folder: PathBuf,
    html: String,
}

impl BuiltSheets {
    /// `None` if the report in `folder` has no sheets.
    pub fn read(folder: &Path) -> Option<Self> {
        let path = folder.join(layout::ALL_SHEETS.path);
        let file = File::read(&path, limits::SHEETS_BYTES as u64).ok()?;
        let html = String::from_utf8(file.bytes).ok()?;

        let has_stamps = !Stamps::read(&html).is_empty();
        has_stamps.then(|| Self {
            folder: folder.to_owned(),
            html,
        })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(layout::ALL_SHEETS.path)
    }

    /// Whether they come from release 0.1, which wrote no lock file.
    pub fn predate_locks(&self) -> bool {
        Stamps::read(&self.html).common.is_none()
    }

    /// For each student, whether they have a sheet here.
    pub fn who_has_a_sheet(&self, roster: &[Student]) -> Vec<bool> {
        let stamps = Stamps::read(&self.html);
        roster.iter().map(|it| stamps.of(it).is_some()).collect()
    }

    /// Each way in which dealing now would depart from these sheets.
    pub fn changes(&self, dealing: Dealing) -> Vec<String> {
        let stamps = Stamps::read(&self.html);
        let mut changes = match stamps.common {
            Some(common) if common == stamp::common(dealing.experiment) => Vec::new(),
            Some(_) => vec!["the data, a method or the questions differ".to_owned()],
            None => release_0_1::changes(dealing, &self.folder, &self.html),
        };

        let mut ids = Vec::new();
        for (at, student) in dealing.roster().iter().enumerate() {
            if stamps
                .of(student)
                .is_some_and(|it| it != stamp::asked(dealing, at))
            {
                ids.push(student.id.as_str());
            }
        }
        changes.extend(affecting("the points or questions differ", &ids));

        changes.extend(changed_ids(&self.students(&stamps), dealing.roster()));
        changes
    }

    /// The students who can be told from their sheets' file names, as all with a plain id can.
    fn students(&self, stamps: &Stamps) -> Vec<Student> {
        let files = fs::read_dir(self.path().with_extension(""));
        let mut students: Vec<Student> = files
            .into_iter()
            .flatten()
            .filter_map(|file| Some(file.ok()?.path().file_stem()?.to_str()?.to_owned()))
            .map(|id| Student { id, name: None })
            .filter(|student| stamps.of(student).is_some())
            .collect();
        students.sort_by(|a, b| a.id.cmp(&b.id));
        students
    }
}
