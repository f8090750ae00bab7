//! An axis with our own ticks. plotters would pick them with `powf`, which differs by platform.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::text;
use crate::solve::Interval;

/// The finest step that is tried gives at least this many ticks.
const MOST_TICKS: f64 = 15.0;
/// Keeps a tick that rounding would push off the axis's end.
const SLACK: f64 = 1e-9;

#[derive(Clone, Default)]
pub struct Axis {
    pub name: String,
    pub range: Interval,
    pub ticks: Vec<Tick>,
}

#[derive(Clone)]
pub struct Tick {
    pub value: f64,
    pub label: String,
}

impl Axis {
    /// Round ticks, at least `least_step` apart, whose labels fit side by side in `length` pixels.
    pub fn horizontal(name: &str, range: Interval, length: f64, least_step: f64) -> Self {
        let has_room = |axis: &Self, step: f64| {
            step / range.length() * length >= (axis.widest_label() + 12.0).max(32.0)
        };
        Self::finest(name, range, least_step, has_room)
    }

    pub fn vertical(name: &str, range: Interval, length: f64, least_step: f64) -> Self {
        let has_room = |_: &Self, step: f64| step / range.length() * length >= 28.0;
        Self::finest(name, range, least_step, has_room)
    }

    fn finest(
        name: &str,
        range: Interval,
        least_step: f64,
        has_room: impl Fn(&Self, f64) -> bool,
    ) -> Self {
        let mut axis = Self {
            name: name.into(),
            range,
            ticks: Vec::new(),
        };

        let finest_step = (range.length() / MOST_TICKS).max(least_step);
        let mut exponent = libm::log10(finest_step).floor() as i32;
        loop {
            for factor in [1, 2, 5] {
                let step = factor as f64 * libm::exp10(exponent.into());
                let first = (range.low / step - SLACK).ceil() as i64;
                let last = (range.high / step + SLACK).floor() as i64;
                let tick = |count: i64| Tick::new(count * factor, exponent, range);
                axis.ticks = (first..=last).map(tick).collect();

                if has_room(&axis, step) {
                    return axis;
                }
                // The next step could leave one tick, which shows no scale: keep the outer two.
                if axis.ticks.len() <= if factor == 2 { 4 } else { 3 } {
                    axis.ticks = [first, last].map(tick).into();
                    return axis;
                }
            }
            exponent += 1;
        }
    }

    /// Names from the top down, each at its own number of lanes from the first.
    pub fn of_lanes(ticks: Vec<Tick>) -> Self {
        let last = ticks.last().map_or(0.0, |tick| tick.value);
        Self {
            name: String::new(),
            range: Interval::new(last + 0.5, -0.5),
            ticks,
        }
    }

    pub fn widest_label(&self) -> f64 {
        text::widest(self.ticks.iter().map(|tick| &tick.label))
    }
}

impl Tick {
    /// The tick at `digits` × 10^`exponent`.
    fn new(digits: i64, exponent: i32, range: Interval) -> Self {
        // Parsing gives the nearest float, which multiplying may miss.
        let value: f64 = format!("{digits}e{exponent}").parse().expect("a number");
        let is_plain = exponent > -9 && range.magnitude() < 1e15;
        let label = match digits {
            _ if is_plain => format!("{value:.*}", (-exponent).max(0) as usize),
            0 => "0".into(),
            _ => format!("{value:e}"),
        };
        Self { value, label }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let offset = self.range.share(*value) * f64::from(end - start);
        start.saturating_add(offset.round() as i32)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let is_labelled = !hint.weight().allow_light_points();
        let ticks = self.ticks.iter().filter(|_| is_labelled);
        ticks.map(|tick| tick.value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.low..self.range.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.value == *value);
        tick.map(|tick| tick.label.clone()).unwrap_or_default()
    }
}
