//! The few words that stand outside templates: section titles and the labels of plots.

use std::collections::BTreeMap;

use crate::diagnostic::{Result, Spanned};
use crate::names;

#[derive(serde::Serialize)]
pub struct Words(BTreeMap<String, String>);

impl Words {
    /// The author's words replace the built-in ones key by key.
    pub fn new(built_in: &str, authored: Option<&Spanned>) -> Result<Self> {
        let mut words: BTreeMap<String, String> =
            serde_yaml::from_str(built_in).expect("the built-in words are a map");
        for (key, word) in authored
            .map(|file| crate::experiment::flat_map(&file.place.source))
            .transpose()?
            .into_iter()
            .flatten()
        {
            if !words.contains_key(&key.text) {
                let remedy = names::suggest(&words.keys().collect::<Vec<_>>(), &key.text);
                return Err(key
                    .place
                    .error(format!("there is no word `{}`", key.text), remedy)
                    .into());
            }
            words.insert(key.text, names::tidy(&word));
        }
        Ok(Self(words))
    }

    pub fn get(&self, key: &str) -> &str {
        &self.0[key]
    }

    /// A built-in section's title.
    pub fn title(&self, section: &str) -> Option<&str> {
        self.0.get(&format!("{section}_title")).map(String::as_str)
    }

    pub fn k(&self, k: usize) -> String {
        format!("{} = {k}", self.get("k"))
    }
}
