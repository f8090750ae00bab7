//! Each class's colour, shape and position in a legend. In regression, the target's range is cut
//! into intervals called bands, which take the role of classes.

use plotters::style::{Color, HSLColor, RGBColor};

use super::markers::{CLASS_SHAPES, Marker, Shape};
use crate::dataset::{Colour, Dataset, show_number};
use crate::knn::Class;
use crate::render::template::Words;

/// Most are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
const COLOURS: [Colour; 12] = [
    Colour::BLUE,
    Colour::ORANGE,
    Colour::GREEN,
    Colour::PINK,
    Colour(0x6A4FD0), // violet
    Colour::RED,
    Colour::CYAN,
    Colour::YELLOW,
    Colour::GREY,
    Colour(0x66C21F), // lime
    Colour::BROWN,
    Colour(0xE61ED2), // magenta
];
/// From yellow through green to violet, darker at each step, so that the order shows in grey too.
const SHADES: [Colour; 5] = [
    Colour(0xE8C81E),
    Colour(0x5EBE5A),
    Colour(0x21918C),
    Colour(0x3B528B),
    Colour(0x440154),
];
/// Colours whose red, green and blue differ by less than this in all are easily confused.
const LEAST_DIFFERENCE: u32 = 70;
/// As a share of a circle. Hues this far apart never repeat.
const GOLDEN_ANGLE: f64 = 0.381_966;
/// Further colours take these in turn, so that close hues still differ.
const LIGHTNESSES: [f64; 3] = [0.36, 0.62, 0.48];
const SATURATION: f64 = 0.6;

pub struct Palette<'a> {
    /// In regression, the target's name, which heads the legend since a band is named only by its range.
    pub heading: Option<&'a str>,
    styles: Vec<Style>,
}

struct Style {
    class: Class,
    name: String,
    position: usize,
    marker: Marker,
}

pub fn rgb(colour: Colour) -> RGBColor {
    let [_, red, green, blue] = colour.0.to_be_bytes();
    RGBColor(red, green, blue)
}

fn are_alike(first: Colour, second: Colour) -> bool {
    let channels = std::iter::zip(first.0.to_be_bytes(), second.0.to_be_bytes());
    let differences = channels.map(|(a, b)| u32::from(a.abs_diff(b)));
    differences.sum::<u32>() < LEAST_DIFFERENCE
}

/// The author's colour for each class, or else the one that it is named for, if no other has it.
fn preferred_colours(dataset: &Dataset) -> Vec<Option<Colour>> {
    let mut colours: Vec<_> = dataset.classes.iter().map(|class| class.colour).collect();
    for (at, class) in dataset.classes.iter().enumerate() {
        let named = Colour::named(&class.name);
        if class.colour.is_none() && named.is_some() && !colours.contains(&named) {
            colours[at] = named;
        }
    }
    colours
}

/// A colour for a class beyond [`COLOURS`].
fn further_colour(number: u32) -> RGBColor {
    let hue = (f64::from(number) * GOLDEN_ANGLE).fract();
    let lightness = LIGHTNESSES[number as usize % LIGHTNESSES.len()];
    let (red, green, blue) = HSLColor(hue, SATURATION, lightness).rgb();
    RGBColor(red, green, blue)
}

/// The colour at a share of the way from the lowest band to the highest.
fn shade(share: f64) -> RGBColor {
    let position = share * (SHADES.len() - 1) as f64;
    let below = (position as usize).min(SHADES.len() - 2);
    let [from, to] = [below, below + 1].map(|at| rgb(SHADES[at]));

    let along = position - below as f64;
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - along) + f64::from(to) * along) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

impl<'a> Palette<'a> {
    pub fn new(dataset: &'a Dataset, label: &'a str, words: &Words) -> Self {
        match &dataset.samples.targets {
            Some(targets) => Self::of_bands(label, &targets.band_edges, words),
            None => Self::of_classes(dataset),
        }
    }

    fn of_bands(target: &'a str, edges: &[f64], words: &Words) -> Self {
        let last = (edges.len() - 2).max(1);
        let style = |(position, ends): (usize, &[f64])| Style {
            class: position as Class,
            name: words.say(
                "cell_range",
                &[
                    ("low", &show_number(ends[0])),
                    ("high", &show_number(ends[1])),
                ],
            ),
            position,
            marker: Marker {
                shape: Shape::Disc,
                colour: shade(position as f64 / last as f64),
            },
        };

        Self {
            heading: Some(target),
            styles: edges.windows(2).enumerate().map(style).collect(),
        }
    }

    fn of_classes(dataset: &Dataset) -> Self {
        let chosen = preferred_colours(dataset);
        let is_free = |colour: &Colour| !chosen.iter().flatten().any(|&c| are_alike(c, *colour));
        let unused = COLOURS.into_iter().filter(is_free).map(rgb);
        let mut free = unused.chain((0..).map(further_colour));

        let mut styles = Vec::new();
        for (position, class) in dataset.listed_classes().into_iter().enumerate() {
            let colour = chosen[class as usize].map(rgb).or_else(|| free.next());
            let marker = Marker {
                shape: CLASS_SHAPES[position % CLASS_SHAPES.len()],
                colour: colour.expect("further colours have no end"),
            };
            styles.push(Style {
                class,
                name: dataset.class_name(class).to_owned(),
                position,
                marker,
            });
        }
        styles.sort_by_key(|style| style.class);

        Self {
            heading: None,
            styles,
        }
    }

    pub fn marker(&self, class: Class) -> Marker {
        self.styles[class as usize].marker
    }

    pub fn name(&self, class: Class) -> &str {
        &self.styles[class as usize].name
    }

    /// Each class once, in the order in which they are listed.
    pub fn in_order(&self, classes: impl IntoIterator<Item = Class>) -> Vec<Class> {
        let mut classes = Vec::from_iter(classes);
        classes.sort_unstable_by_key(|&class| self.styles[class as usize].position);
        classes.dedup();
        classes
    }
}
