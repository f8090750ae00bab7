//! The `colours` key of the dataset.

use super::file::{Leaf, Map};
use super::reader::Reader;
use crate::dataset::{Colour, Dataset};
use crate::names;

impl Reader<'_> {
    /// Gives the named classes their colours.
    pub(super) fn colours(&mut self, colours: &Map<Leaf>, dataset: &mut Dataset) {
        for (class, colour) in &colours.0 {
            let class = self.class_to_colour(class, dataset);
            let colour = self.colour(colour);
            if let Some(class) = class {
                dataset.classes[class].colour = colour;
            }
        }
    }

    fn class_to_colour(&mut self, leaf: &Leaf, dataset: &Dataset) -> Option<usize> {
        let typed = self.typed(leaf);
        let Some(class) = dataset.find_class(&typed.text).map(usize::from) else {
            let problem = format!("there is no class `{}` to colour", typed.text);
            return self.refuse(&typed.place, problem, dataset.suggest_class(&typed.text));
        };

        if dataset.classes[class].colour.is_some() {
            let problem = format!("class `{}` has two colours", dataset.classes[class].name);
            return self.refuse(&typed.place, problem, "keep one of them");
        }
        Some(class)
    }

    fn colour(&mut self, leaf: &Leaf) -> Option<Colour> {
        let typed = self.typed(leaf);
        Colour::parse(&typed.text).or_else(|| {
            let remedy = format!(
                "write a code in quotes, such as \"#0072B2\", or one of {}",
                names::list(&Colour::english_names())
            );
            self.refuse(
                &typed.place,
                format!("`{}` is not a colour", typed.text),
                remedy,
            )
        })
    }
}
