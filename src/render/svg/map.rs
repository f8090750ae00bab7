//! Decision regions, shaded and bordered, or a fitted curve, under the rows.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{
    self, CURVE_WIDTH, Drawn, MUTED, OUTLINE_WIDTH, Pixel, UNITS_PER_PIXEL, WIDTH, font, point,
    stroke, units,
};
use super::chart::Chart;
use super::palette::rgb;
use super::{Painter, text};
use crate::dataset::Colour;
use crate::knn::Region;
use crate::report::plot::{Map, Position};
use crate::solve::Drawing;

/// Three panels fit side by side.
const PANEL_WIDTH: f64 = 240.0;
const PANEL_MARKER_SCALE: f64 = 0.75;
const ASPECT: f64 = 1.15;
const TITLE_HEIGHT: f64 = 15.0;
/// In pixels from the top.
const TITLE_MIDDLE: f64 = 10.0;
const BOTTOM_MARGIN: f64 = 2.0;
const BORDER_WIDTH: f64 = 0.8;
const SHADE_OPACITY: f64 = 0.28;
/// A regression's neighbouring bands of values are closer in colour than classes are.
const BAND_OPACITY: f64 = 0.45;
/// A corner that is fewer pixels than this off a straight line does not show.
const LEAST_BEND: f64 = 0.12;

impl Painter<'_> {
    pub(super) fn map(&self, map: &Map) -> String {
        let width = if map.is_alone { WIDTH } else { PANEL_WIDTH };
        let marker_scale = if map.is_alone {
            1.0
        } else {
            PANEL_MARKER_SCALE
        };
        let mut arranged = self.arrange(&map.scatter, width, ASPECT);
        arranged.layout.has_grid = false;
        let layout = &arranged.layout;

        let further_ks: String = map.ks[1..].iter().map(|k| format!(", {k}")).collect();
        let title = self.words.k(map.ks[0]) + &further_ks;
        let title = text::fit(&title, &[], layout.frame_width);

        canvas::document(
            layout.width(),
            TITLE_HEIGHT + layout.height() + BOTTOM_MARGIN,
            |canvas| {
                let below_title = canvas.margin(units(TITLE_HEIGHT), units(BOTTOM_MARGIN), 0, 0);
                let mut chart = layout.draw(&below_title)?;

                let (across, _) = chart.plotting_area().get_pixel_range();
                let above_frame = (across.start.midpoint(across.end), units(TITLE_MIDDLE));
                canvas.draw_text(&title, &font(FontStyle::Bold, HPos::Center), above_frame)?;

                self.drawing(&chart, &map.drawing)?;
                self.dots(&mut chart, &arranged, marker_scale)
            },
        )
    }

    pub(super) fn drawing(&self, chart: &Chart, drawing: &Drawing) -> Drawn {
        match drawing {
            Drawing::Regions(regions) => self.regions(chart, regions),
            Drawing::Curve(curve) => fitted_curve(chart, curve),
        }
    }

    fn regions(&self, chart: &Chart, regions: &[Region]) -> Drawn {
        let area = chart.plotting_area().strip_coord_spec();
        let (right, bottom) = area.dim_in_pixel();
        let size = [right, bottom].map(|units| f64::from(units) / UNITS_PER_PIXEL);

        let opacity = if self.palette.heading.is_some() {
            BAND_OPACITY
        } else {
            SHADE_OPACITY
        };
        let mut borders = Vec::new();
        for region in regions {
            let rings: Vec<_> = region.rings.iter().map(|ring| closed(ring, size)).collect();
            let shade = self.palette.marker(region.class).colour.mix(opacity);
            area.draw(&Polygon::new(bridged(&rings), shade))?;
            borders.push(rings);
        }

        // Each border has a region on either side, so the longest outline need not be drawn.
        borders.sort_by_key(|rings| rings.iter().map(Vec::len).sum::<usize>());
        borders.pop();

        let line = stroke(MUTED, BORDER_WIDTH);
        for ring in borders.into_iter().flatten() {
            area.draw(&PathElement::new(ring, line))?;
        }
        area.draw(&Rectangle::new(
            [(0, 0), point(size)],
            stroke(MUTED, OUTLINE_WIDTH),
        ))
    }
}

fn fitted_curve(chart: &Chart, curve: &[Position]) -> Drawn {
    let pixel = |&at: &Position| {
        let (x, y) = chart.backend_coord(&at.into());
        [x, y].map(|units| f64::from(units) / UNITS_PER_PIXEL)
    };
    let pixels: Vec<Pixel> = curve.iter().map(pixel).collect();

    let corners = visible_corners(&pixels).into_iter();
    let path: Vec<_> = corners.map(|at| curve[at].into()).collect();
    let line = stroke(rgb(Colour::ORANGE), CURVE_WIDTH);
    chart.plotting_area().draw(&PathElement::new(path, line))
}

/// The positions of a line's ends, and of the corners that show.
fn visible_corners(line: &[Pixel]) -> Vec<usize> {
    let mut kept = vec![0];
    for at in 1..line.len() - 1 {
        let before = line[kept[kept.len() - 1]];
        let hides = |corner: &Pixel| bend(before, *corner, line[at + 1]) <= LEAST_BEND;
        let turns_back = (line[at][1] - before[1]) * (line[at + 1][1] - line[at][1]) < 0.0;
        if turns_back || !line[kept[kept.len() - 1] + 1..=at].iter().all(hides) {
            kept.push(at);
        }
    }
    kept.push(line.len() - 1);
    kept
}

/// A ring in a frame of `size`, back to its start, without the corners that do not show.
fn closed(ring: &[[f64; 2]], size: Pixel) -> Vec<(i32, i32)> {
    let pixel = |at: usize| {
        let [x, y] = ring[at % ring.len()];
        [x * size[0], (1.0 - y) * size[1]]
    };

    let mut kept = vec![pixel(0)];
    for at in 1..ring.len() {
        if bend(kept[kept.len() - 1], pixel(at), pixel(at + 1)) > LEAST_BEND {
            kept.push(pixel(at));
        }
    }
    kept.push(pixel(0));
    kept.into_iter().map(point).collect()
}

/// How far a corner lies off the line between its neighbours.
fn bend(before: Pixel, corner: Pixel, after: Pixel) -> f64 {
    let [x, y] = [0, 1].map(|i| corner[i] - before[i]);
    let [across, down] = [0, 1].map(|i| after[i] - before[i]);
    (x * down - y * across).abs() / libm::hypot(across, down)
}

/// plotters has no holes, so the rings are joined into one polygon by bridges without width.
fn bridged(rings: &[Vec<(i32, i32)>]) -> Vec<(i32, i32)> {
    let and_back = rings
        .iter()
        .flat_map(|ring| ring.iter().chain(&rings[0][..1]));
    and_back.copied().collect()
}
