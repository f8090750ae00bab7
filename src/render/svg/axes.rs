//! A frame with ticks. plotters would pick them with the platform's `powf`, which differs by machine.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, INK, MUTED, RULE, fit_text, text_width};
use crate::report::plot::Spot;

/// Room under a frame for its ticks and the axis's name.
pub const BELOW: f64 = 46.0;

pub struct Axis {
    name: String,
    pub range: (f64, f64),
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Round ticks, at least `spacing(widest label)` pixels apart along `length`.
    fn new(
        name: &str,
        (low, high): (f64, f64),
        length: f64,
        least_step: f64,
        spacing: fn(f64) -> f64,
    ) -> Self {
        let finest = libm::log10(((high - low) / 15.0).max(least_step)).floor() as i32;
        let ticks = |(exponent, factor): (i32, i64)| {
            let step = factor as f64 * libm::exp10(exponent.into());
            let tick = |count: i64| {
                let value: f64 = format!("{}e{exponent}", count * factor)
                    .parse()
                    .expect("digits and an exponent");
                let is_plain = exponent > -9 && low.abs().max(high.abs()) < 1e15;
                let label = if is_plain {
                    format!("{value:.*}", (-exponent).max(0) as usize)
                } else {
                    format!("{value:e}").replace("0e0", "0")
                };
                (value, label)
            };
            let mut ticks: Vec<_> = ((low / step - 1e-9).ceil() as i64
                ..=(high / step + 1e-9).floor() as i64)
                .map(tick)
                .collect();
            let fits = step / (high - low) * length >= spacing(widest(&ticks));
            // The next step could leave one tick, which shows no scale.
            let is_last = ticks.len() <= if factor == 2 { 4 } else { 3 };
            if is_last && !fits && ticks.len() > 2 {
                ticks.drain(1..ticks.len() - 1);
            }
            (fits || is_last).then_some(ticks)
        };
        let steps = (finest..).flat_map(|exponent| [1, 2, 5].map(|factor| (exponent, factor)));
        Self {
            name: name.into(),
            range: (low, high),
            ticks: steps
                .filter_map(ticks)
                .next()
                .expect("a wide step has few ticks"),
        }
    }

    pub fn across(name: &str, range: (f64, f64), length: f64, least_step: f64) -> Self {
        Self::new(name, range, length, least_step, |widest| {
            (widest + 14.0).max(38.0)
        })
    }

    pub fn up(name: &str, range: (f64, f64), length: f64, least_step: f64) -> Self {
        Self::new(name, range, length, least_step, |_| 30.0)
    }

    /// An axis whose ticks are names, one to a whole number.
    pub fn of_names(names: Vec<String>) -> Self {
        Self {
            name: String::new(),
            range: (names.len() as f64 - 0.5, -0.5),
            ticks: (0..).map(f64::from).zip(names).collect(),
        }
    }

    /// The room that it needs left of a frame.
    pub fn margin(&self) -> f64 {
        widest(&self.ticks) + if self.name.is_empty() { 14.0 } else { 34.0 }
    }
}

fn widest(ticks: &[(f64, String)]) -> f64 {
    ticks
        .iter()
        .map(|(_, label)| text_width(label))
        .fold(0.0, f64::max)
}

pub struct Frame {
    pub x: Axis,
    pub y: Axis,
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Frame {
    pub fn new(x: Axis, y: Axis, top: f64, [width, height]: Spot) -> Self {
        let left = y.margin();
        Self {
            x,
            y,
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    /// From shares of the frame to pixels.
    pub fn within(&self, [x, y]: Spot) -> Spot {
        [
            self.left + x * (self.right - self.left),
            self.bottom - y * (self.bottom - self.top),
        ]
    }

    /// From the data's units to pixels.
    pub fn place(&self, [x, y]: Spot) -> Spot {
        let share = |value: f64, (low, high): (f64, f64)| (value - low) / (high - low);
        self.within([share(x, self.x.range), share(y, self.y.range)])
    }

    /// The width of the whole figure, with room for the last tick's label.
    pub fn width(&self) -> f64 {
        let last = self.x.ticks.last().map_or(0.0, |(value, label)| {
            self.place([*value, 0.0])[0] + text_width(label) / 2.0
        });
        (self.right + 12.0).max(last + 2.0)
    }

    pub fn draw_grid(&self, canvas: &Canvas) {
        for [x, _] in self
            .x
            .ticks
            .iter()
            .map(|(value, _)| self.place([*value, 0.0]))
        {
            canvas.line(&[[x, self.top], [x, self.bottom]], RULE.into(), 1.0);
        }
        for [_, y] in self
            .y
            .ticks
            .iter()
            .map(|(value, _)| self.place([0.0, *value]))
        {
            canvas.line(&[[self.left, y], [self.right, y]], RULE.into(), 1.0);
        }
    }

    pub fn draw(&self, canvas: &Canvas) {
        let Self {
            left,
            top,
            right,
            bottom,
            ..
        } = *self;
        canvas.line(
            &[[left, top], [left, bottom], [right, bottom]],
            MUTED.into(),
            1.0,
        );
        for (value, label) in &self.x.ticks {
            let [x, _] = self.place([*value, 0.0]);
            canvas.line(&[[x, bottom], [x, bottom + 4.0]], MUTED.into(), 1.0);
            canvas.text(
                label,
                [x.max(text_width(label) / 2.0), bottom + 14.0],
                HPos::Center,
                MUTED,
            );
        }
        for (value, label) in &self.y.ticks {
            canvas.text(
                label,
                [left - 7.0, self.place([0.0, *value])[1]],
                HPos::Right,
                MUTED,
            );
        }
        canvas.text(
            &fit_text(&self.x.name, right - left),
            [(left + right) / 2.0, bottom + 34.0],
            HPos::Center,
            INK,
        );
        if !self.y.name.is_empty() {
            canvas.upright(
                &fit_text(&self.y.name, bottom - top),
                [11.0, (top + bottom) / 2.0],
            );
        }
    }
}
