//! A legend in lines under its chart. That of plotters is one column, on top of the data.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{self, CURVE_WIDTH, Canvas, Drawn, WIDTH, font, point, stroke, units};
use super::markers::{CURVE_MARKER_SIZE, KEY_MARKER_SIZE, Marker, OPAQUE, STAR};
use super::{Painter, text};
use crate::knn::Class;

const MOST_CLASSES: usize = 24;
const LINE_HEIGHT: f64 = 19.0;
/// The room for an entry's key: the marker or short line before its name.
const KEY_WIDTH: f64 = 20.0;
const KEY_LINE_LENGTH: f64 = 16.0;
/// Between two entries.
const GAP: f64 = 12.0;
/// Above and below its lines.
const MARGIN: f64 = 3.0;

#[derive(Default)]
pub struct Entry {
    pub name: String,
    pub marker: Option<Marker>,
    pub line: Option<RGBColor>,
}

impl Entry {
    pub fn with_marker(name: &str, marker: Marker) -> Self {
        Self {
            name: name.into(),
            marker: Some(marker),
            line: None,
        }
    }

    fn draw(&self, canvas: &Canvas, left: f64, middle: f64) -> Drawn {
        if let Some(colour) = self.line {
            let ends = [left, left + KEY_LINE_LENGTH].map(|x| point([x, middle]));
            canvas.draw(&PathElement::new(ends, stroke(colour, CURVE_WIDTH)))?;
        }
        if let Some(marker) = self.marker {
            let size = if self.line.is_some() {
                CURVE_MARKER_SIZE
            } else {
                KEY_MARKER_SIZE
            };
            marker.draw(
                canvas,
                point([left + KEY_LINE_LENGTH / 2.0, middle]),
                size,
                OPAQUE,
            )?;
        }

        let style = font(FontStyle::Normal, HPos::Left);
        canvas.draw_text(&self.name, &style, point([left + KEY_WIDTH, middle]))
    }

    fn width(&self) -> f64 {
        KEY_WIDTH + text::width(&self.name) + GAP
    }
}

impl Painter<'_> {
    pub(super) fn class_entries(&self, classes: impl IntoIterator<Item = Class>) -> Vec<Entry> {
        let classes = self.palette.in_order(classes);
        let entry =
            |&class| Entry::with_marker(self.palette.name(class), self.palette.marker(class));
        let mut entries: Vec<Entry> = classes.iter().take(MOST_CLASSES).map(entry).collect();

        if let Some(heading) = self.palette.heading.filter(|_| !entries.is_empty()) {
            let heading = Entry {
                name: format!("{heading}:"),
                ..Entry::default()
            };
            entries.insert(0, heading);
        }
        if classes.len() > MOST_CLASSES {
            entries.push(Entry {
                name: format!("+{}", classes.len() - MOST_CLASSES),
                ..Entry::default()
            });
        }
        entries
    }

    pub(super) fn test_point_entry(&self) -> Entry {
        Entry::with_marker(self.words.get("test_point"), STAR)
    }
}

pub struct Legend {
    lines: Vec<Vec<Entry>>,
}

fn line_width(line: &[Entry]) -> f64 {
    line.iter().map(Entry::width).sum()
}

impl Legend {
    pub fn new(entries: Vec<Entry>) -> Self {
        let names: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();

        let mut lines: Vec<Vec<Entry>> = Vec::new();
        for entry in &entries {
            let name = text::fit(&entry.name, &names, WIDTH - KEY_WIDTH - GAP);
            let entry = Entry { name, ..*entry };
            match lines.last_mut() {
                Some(line) if line_width(line) + entry.width() <= WIDTH => line.push(entry),
                _ => lines.push(vec![entry]),
            }
        }
        Self { lines }
    }

    /// A figure: what `paint` draws in the given pixels, with this legend under it.
    pub fn under(&self, width: f64, height: f64, paint: impl FnOnce(&Canvas) -> Drawn) -> String {
        let full_height = height + self.lines.len() as f64 * LINE_HEIGHT + 2.0 * MARGIN;
        canvas::document(width, full_height, |canvas| {
            let (above, _) = canvas.split_vertically(units(height));
            paint(&above)?;

            for (number, line) in self.lines.iter().enumerate() {
                let middle = height + MARGIN + (number as f64 + 0.5) * LINE_HEIGHT;
                let mut left = (width - line_width(line) + GAP) / 2.0;
                for entry in line {
                    entry.draw(canvas, left, middle)?;
                    left += entry.width();
                }
            }
            Ok(())
        })
    }
}
