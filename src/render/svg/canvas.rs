//! The document that plotters draws into, with its units, inks and font.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

// The style sheet swaps these four for a dark page.
const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFF);
pub const INK: RGBColor = RGBColor(0x1F, 0x23, 0x28);
pub const MUTED: RGBColor = RGBColor(0x59, 0x63, 0x6E);
pub const RULE: RGBColor = RGBColor(0xE1, 0xE4, 0xE8);

/// A figure fits beside a small table on A4, and its text keeps 11 px on a 360 px screen.
pub const WIDTH: f64 = 380.0;
pub const FONT_SIZE: f64 = 13.0;
/// In pixels, in a chart and in its legend alike.
pub const CURVE_WIDTH: f64 = 1.8;
/// The width of a frame, an outline or a reference line, in pixels.
pub const OUTLINE_WIDTH: f64 = 1.2;
const FONT_FAMILY: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
/// plotters divides a font's size by this.
const FONT_FACTOR: f64 = 1.24;
/// plotters has whole coordinates, so it draws this much larger and a `viewBox` scales it back.
pub const UNITS_PER_PIXEL: f64 = 10.0;

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
/// Rightwards and downwards, in pixels.
pub type Pixel = [f64; 2];

pub fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

pub fn point(pixel: Pixel) -> (i32, i32) {
    pixel.map(units).into()
}

pub fn stroke(colour: impl Color, pixels: f64) -> ShapeStyle {
    colour.stroke_width(units(pixels) as u32)
}

/// For text whose middle is level with its position.
pub fn font(style: FontStyle, anchor: HPos) -> TextStyle<'static> {
    let size = FONT_SIZE * UNITS_PER_PIXEL * FONT_FACTOR;
    FontDesc::new(FontFamily::Name("inherit"), size, style)
        .color(&INK)
        .pos(Pos::new(anchor, VPos::Center))
}

/// An SVG document of the given size in pixels.
pub fn document(width: f64, height: f64, paint: impl FnOnce(&Canvas) -> Drawn) -> String {
    let [width, height] = [width, height].map(f64::ceil);
    let (right, bottom) = point([width, height]);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {right} {bottom}\" font-family=\"{FONT_FAMILY}\" stroke-linejoin=\"round\">\n"
    );

    let backend = SVGBackend::with_string(&mut svg, (right as u32, bottom as u32));
    let canvas = backend.into_drawing_area();
    let drawn = canvas.fill(&PAPER).and_then(|()| paint(&canvas));
    drawn.expect("drawing into a string does not fail");
    drop(canvas);

    svg + "</svg>\n"
}
