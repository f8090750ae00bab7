//! Drawing through plotters, in fractions of a pixel.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthChar;

use crate::report::plot::Spot;

// The style sheet swaps these four for a dark page.
pub const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFF);
pub const INK: RGBColor = RGBColor(0x1F, 0x23, 0x28);
pub const MUTED: RGBColor = RGBColor(0x59, 0x63, 0x6E);
pub const RULE: RGBColor = RGBColor(0xE1, 0xE4, 0xE8);

pub const FONT: f64 = 13.0;
/// plotters has whole coordinates, so it draws this much larger under a `viewBox`.
const ZOOM: f64 = 10.0;
/// plotters divides a font's size by this.
const FONT_FACTOR: f64 = 1.24;

pub struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

fn zoomed([x, y]: Spot) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

/// An SVG document of the given size in pixels.
pub fn draw([width, height]: Spot, paint: impl FnOnce(&Canvas)) -> String {
    let (mut svg, (right, bottom)) = (String::new(), zoomed([width, height]));
    {
        let canvas = Canvas(
            SVGBackend::with_string(&mut svg, (right as u32, bottom as u32)).into_drawing_area(),
        );
        canvas.fill(
            &[[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
            PAPER.into(),
        );
        paint(&canvas);
    }
    let (_, drawn) = svg
        .split_once('\n')
        .expect("the opening tag has a line of its own");
    let font = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {right} {bottom}\" font-family=\"{font}\" stroke-linejoin=\"round\">\n{}",
        width.ceil(),
        height.ceil(),
        drawn
            .replace(" opacity=\"1\"", "")
            .replace(" font-family=\"sans-serif\"", "")
    )
}

/// A generous guess, since the reader's font is unknown.
pub fn text_width(text: &str) -> f64 {
    let width = |c: char| match c {
        'W' | 'M' | 'm' | 'w' | '@' | '%' | '…' => 0.98,
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | '-' | '(' | ')' => 0.4,
        _ if c.is_uppercase() => 0.76,
        _ if c.is_ascii() => 0.64,
        _ => [0.0, 0.72, 1.05][c.width().unwrap_or(0).min(2)],
    };
    FONT * text.chars().map(width).sum::<f64>()
}

/// A text that is at most `width` wide. Long names often differ at their ends, so the middle goes.
pub fn fit_text(text: &str, width: f64) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    if text_width(text) <= width {
        return text.into();
    }
    chars.drain(chars.len().min(60)..chars.len().saturating_sub(40).max(chars.len().min(60)));
    loop {
        let cut = chars.len() * 3 / 5;
        let short: String = chars[..cut]
            .iter()
            .chain(&['…'])
            .chain(&chars[cut..])
            .collect();
        if chars.len() < 2 || text_width(&short) <= width {
            return short;
        }
        chars.remove((chars.len() - 1) * 3 / 5);
    }
}

impl Canvas<'_> {
    fn finish<T>(drawn: Result<T, impl std::fmt::Debug>) {
        drawn.expect("drawing into a string does not fail");
    }

    pub fn line(&self, spots: &[Spot], colour: RGBAColor, width: f64) {
        let spots: Vec<_> = spots.iter().copied().map(zoomed).collect();
        Self::finish(self.0.draw(&PathElement::new(
            spots,
            colour.stroke_width((width * ZOOM) as u32),
        )));
    }

    pub fn fill(&self, spots: &[Spot], colour: RGBAColor) {
        Self::finish(self.0.draw(&Polygon::new(
            spots.iter().copied().map(zoomed).collect::<Vec<_>>(),
            colour,
        )));
    }

    pub fn rectangle(&self, [left, top]: Spot, [right, bottom]: Spot, colour: RGBAColor) {
        self.fill(
            &[[left, top], [right, top], [right, bottom], [left, bottom]],
            colour,
        );
    }

    pub fn disc(&self, centre: Spot, radius: f64, colour: RGBAColor) {
        Self::finish(self.0.draw(&Circle::new(
            zoomed(centre),
            (radius * ZOOM) as u32,
            colour.filled(),
        )));
    }

    /// `at` is level with the middle of the text.
    pub fn text(&self, text: &str, at: Spot, anchor: HPos, colour: RGBColor) {
        self.lettering(text, at, anchor, colour, |font| font);
    }

    pub fn bold(&self, text: &str, at: Spot, anchor: HPos) {
        self.lettering(text, at, anchor, INK, |font| font.style(FontStyle::Bold));
    }

    pub fn upright(&self, text: &str, at: Spot) {
        self.lettering(text, at, HPos::Center, INK, |font| {
            font.transform(FontTransform::Rotate270)
        });
    }

    fn lettering(
        &self,
        text: &str,
        at: Spot,
        anchor: HPos,
        colour: RGBColor,
        style: fn(FontDesc) -> FontDesc,
    ) {
        let font = style(FontDesc::new(
            FontFamily::SansSerif,
            FONT * ZOOM * FONT_FACTOR,
            FontStyle::Normal,
        ));
        // XML has no way to write these.
        let text = text.replace(
            |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
            " ",
        );
        Self::finish(self.0.draw_text(
            &text,
            &font.color(&colour).pos(Pos::new(anchor, VPos::Center)),
            zoomed(at),
        ));
    }
}
