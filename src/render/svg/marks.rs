//! Each class's colour and shape, and the legend that explains them.

use std::f64::consts::TAU;

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};

use super::canvas::{Canvas, INK, fit_text, text_width};
use crate::dataset::ClassName;
use crate::knn::Class;
use crate::names;
use crate::report::plot::Spot;

pub const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xB2);
pub const ORANGE: RGBColor = RGBColor(0xE6, 0x9F, 0x00);
const GREEN: RGBColor = RGBColor(0x00, 0x9E, 0x73);
const PINK: RGBColor = RGBColor(0xCC, 0x79, 0xA7);
const GREY: RGBColor = RGBColor(0x85, 0x85, 0x85);
/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
/// Seven colours and eight shapes make 56 different marks.
const COLOURS: [RGBColor; 7] = [
    BLUE,
    ORANGE,
    GREEN,
    PINK,
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0xD5, 0x5E, 0x00),
    GREY,
];
const NAMED: [(&str, RGBColor); 12] = [
    ("red", RGBColor(0xD7, 0x30, 0x1F)),
    ("blue", BLUE),
    ("green", GREEN),
    ("orange", ORANGE),
    ("yellow", RGBColor(0xD9, 0xC4, 0x00)),
    ("purple", RGBColor(0x8E, 0x5B, 0xB5)),
    ("pink", PINK),
    ("brown", RGBColor(0x9A, 0x62, 0x32)),
    ("grey", GREY),
    ("gray", GREY),
    ("black", RGBColor(0x4A, 0x4A, 0x4A)),
    ("white", RGBColor(0xBD, 0xBD, 0xBD)),
];
const LEGEND_CLASSES: usize = 24;
const LEGEND_LINE: f64 = 21.0;

pub struct Marks<'a> {
    classes: &'a [ClassName],
    colours: Vec<RGBColor>,
}

/// A polygon whose corners take their distances from `radii` in turn. `turn` is a share of a circle.
fn polygon([x, y]: Spot, corners: usize, turn: f64, radii: &[f64]) -> Vec<Spot> {
    let corner = |at: usize| {
        let ((sine, cosine), radius) = (
            libm::sincos(TAU * (at as f64 / corners as f64 + turn)),
            radii[at % radii.len()],
        );
        [x + radius * sine, y - radius * cosine]
    };
    (0..corners).map(corner).collect()
}

/// The mark of a test point.
pub fn star(canvas: &Canvas, at: Spot, radius: f64) {
    canvas.fill(&polygon(at, 10, 0.0, &[radius, 0.45 * radius]), INK.into());
}

impl<'a> Marks<'a> {
    pub fn new(classes: &'a [ClassName]) -> Self {
        let named = |class: &ClassName| {
            NAMED
                .iter()
                .find(|(name, _)| *name == names::fold(&class.name))
                .map(|(_, colour)| *colour)
        };
        let named: Vec<Option<RGBColor>> = classes.iter().map(named).collect();
        let mut free = COLOURS
            .into_iter()
            .filter(|colour| !named.contains(&Some(*colour)))
            .cycle();
        Self {
            classes,
            colours: named
                .iter()
                .map(|named| named.or_else(|| free.next()).unwrap_or(GREY))
                .collect(),
        }
    }

    pub fn colour(&self, class: Class) -> RGBColor {
        self.colours[class as usize]
    }

    pub fn name(&self, class: Class) -> &str {
        &self.classes[class as usize].name
    }

    pub fn draw(&self, canvas: &Canvas, class: Class, at: Spot, size: f64, opacity: f64) {
        let colour = self.colour(class).mix(opacity);
        let (corners, turn, radii): (usize, f64, &[f64]) = match class % 8 {
            0 => return canvas.disc(at, size, colour),
            1 => (4, 0.125, &[1.27]),
            2 => (3, 0.0, &[1.35]),
            3 => (4, 0.0, &[1.35, 1.0]),
            4 => (3, 0.5, &[1.35]),
            5 => (12, -1.0 / 24.0, &[1.25, 1.25, 0.5]),
            6 => (12, 1.0 / 12.0, &[1.25, 1.25, 0.5]),
            _ => (5, 0.0, &[1.15]),
        };
        canvas.fill(
            &polygon(
                at,
                corners,
                turn,
                &radii.iter().map(|radius| radius * size).collect::<Vec<_>>(),
            ),
            colour,
        );
    }
}

#[derive(Clone, Copy)]
pub enum Key {
    Class(Class),
    Star,
    Line(RGBColor),
    /// A line with a dot on it.
    Dots(RGBColor),
    None,
}

/// Entries in as many columns as fit.
pub struct Legend(Vec<(Key, String, Spot)>);

impl Legend {
    pub fn new(
        marks: &Marks,
        classes: impl IntoIterator<Item = Class>,
        others: Vec<(Key, String)>,
        width: f64,
    ) -> Self {
        let mut classes: Vec<Class> = classes.into_iter().collect();
        classes.sort_unstable();
        classes.dedup();
        let more = (classes.len() > LEGEND_CLASSES)
            .then(|| (Key::None, format!("+{}", classes.len() - LEGEND_CLASSES)));
        let classes = classes
            .iter()
            .take(LEGEND_CLASSES)
            .map(|&class| (Key::Class(class), marks.name(class).to_owned()));
        let entries: Vec<_> = classes
            .chain(more)
            .chain(others)
            .map(|(key, name)| (key, fit_text(&name, width - 60.0)))
            .collect();
        let lengths: Vec<f64> = entries
            .iter()
            .map(|(_, name)| 36.0 + text_width(name))
            .collect();
        let widths = |columns: usize| -> Vec<f64> {
            (0..columns)
                .map(|column| {
                    lengths
                        .iter()
                        .skip(column)
                        .step_by(columns)
                        .copied()
                        .fold(0.0, f64::max)
                })
                .collect()
        };
        let fits = |widths: &Vec<f64>| widths.iter().sum::<f64>() <= width;
        let widths = (2..=entries.len())
            .rev()
            .map(widths)
            .find(fits)
            .unwrap_or_else(|| widths(1));
        let left = (width - widths.iter().sum::<f64>() + 14.0) / 2.0;
        let place = |(at, (key, name)): (usize, (Key, String))| {
            let (line, column) = (at / widths.len(), at % widths.len());
            (
                key,
                name,
                [
                    left + widths[..column].iter().sum::<f64>(),
                    (line as f64 + 0.5) * LEGEND_LINE,
                ],
            )
        };
        Self(entries.into_iter().enumerate().map(place).collect())
    }

    pub fn height(&self) -> f64 {
        self.0
            .last()
            .map_or(0.0, |(.., at)| at[1] + LEGEND_LINE / 2.0 + 4.0)
    }

    pub fn draw(&self, canvas: &Canvas, marks: &Marks, top: f64) {
        for (key, name, [x, y]) in &self.0 {
            let (x, y) = (x + 8.0, y + top);
            match *key {
                Key::Class(class) => marks.draw(canvas, class, [x, y], 5.0, 1.0),
                Key::Star => star(canvas, [x, y], 8.0),
                Key::Line(colour) | Key::Dots(colour) => {
                    canvas.line(&[[x - 8.0, y], [x + 8.0, y]], colour.into(), 2.0)
                }
                Key::None => {}
            }
            if let Key::Dots(colour) = *key {
                canvas.disc([x, y], 3.3, colour.into());
            }
            canvas.text(name, [x + 13.0, y], HPos::Left, INK);
        }
    }
}
