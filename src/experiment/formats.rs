//! The `formats` key.

use super::file::{Format, Leaf, OneOrMany};
use super::reader::Reader;

impl Reader<'_> {
    pub fn formats(&mut self, listed: Option<&OneOrMany<Leaf<Format>>>) -> Vec<Format> {
        let leaves = listed.into_iter().flat_map(OneOrMany::all);
        leaves
            .filter_map(|leaf| self.choice(Some(leaf), "formats"))
            .collect()
    }
}
