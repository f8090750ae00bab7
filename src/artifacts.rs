//! The files of a report, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::layout::Output;

pub type Content = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Files by their path within the report's folder, which has `/` between its parts.
#[derive(Clone, Default)]
pub struct Artifacts(BTreeMap<String, Content>);

impl Artifacts {
    /// The content of one file, such as `report.html`.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|content| (**content).as_ref())
    }

    /// Every file's path and content, sorted by path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0
            .iter()
            .map(|(path, content)| (path.as_str(), (**content).as_ref()))
    }

    pub(crate) fn add(&mut self, path: String, text: String) {
        self.share(path, Arc::new(text));
    }

    pub(crate) fn share(&mut self, path: String, content: Content) {
        // The manifest would not record it, so no later build could replace it.
        assert!(Output::at(&path).is_some(), "`{path}` is not in the layout");
        self.0.insert(path, content);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}
