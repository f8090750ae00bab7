//! An axis with our own ticks. plotters would pick them with `powf`, which differs by platform.

use std::ops::{Range, RangeInclusive};

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::text;
use crate::solve::Interval;

/// The finest step that is tried gives at least this many ticks.
const MOST_TICKS: f64 = 15.0;
/// Keeps a tick that rounding would push off the axis's end.
const SLACK: f64 = 1e-9;
// In pixels: from one tick to the next, and between their labels.
const LEAST_ROOM_ACROSS: f64 = 32.0;
const LEAST_ROOM_UP: f64 = 28.0;
const LABEL_GAP: f64 = 12.0;
// Beyond these a label would be mostly zeros, so it gets an exponent.
const LEAST_PLAIN_EXPONENT: i32 = -8;
const PLAIN_LIMIT: f64 = 1e15;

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
        let has_room = |ticks: Ticks| {
            let room = ticks.step() / range.length() * length;
            room >= LEAST_ROOM_ACROSS && room >= widest_label(&ticks.labelled()) + LABEL_GAP
        };
        Self::finest(name, range, least_step, has_room)
    }

    pub fn vertical(name: &str, range: Interval, length: f64, least_step: f64) -> Self {
        let has_room = |ticks: Ticks| ticks.step() / range.length() * length >= LEAST_ROOM_UP;
        Self::finest(name, range, least_step, has_room)
    }

    fn finest(
        name: &str,
        range: Interval,
        least_step: f64,
        has_room: impl Fn(Ticks) -> bool,
    ) -> Self {
        let finest_step = (range.length() / MOST_TICKS).max(least_step);
        let exponents = libm::log10(finest_step).floor() as i32..;
        let with_exponent = |exponent| {
            [1, 2, 5].map(|factor| Ticks {
                range,
                factor,
                exponent,
            })
        };

        let chosen = exponents
            .flat_map(with_exponent)
            .find_map(|ticks| match has_room(ticks) {
                true => Some(ticks.labelled()),
                false => ticks.are_last_to_show_a_scale().then(|| ticks.outer_two()),
            });
        Self {
            name: name.into(),
            range,
            ticks: chosen.expect("a long enough step leaves few ticks"),
        }
    }

    /// An axis of named horizontal strips, or lanes, from the top down. A lane is 1 high.
    pub fn of_lanes(ticks: Vec<Tick>) -> Self {
        let last = ticks.last().map_or(0.0, |tick| tick.value);
        Self {
            name: String::new(),
            range: Interval::new(last + 0.5, -0.5),
            ticks,
        }
    }

    pub fn widest_label(&self) -> f64 {
        widest_label(&self.ticks)
    }
}

fn widest_label(ticks: &[Tick]) -> f64 {
    text::widest(ticks.iter().map(|tick| &tick.label))
}

/// The multiples of `factor` × 10^`exponent` within a range.
#[derive(Clone, Copy)]
struct Ticks {
    range: Interval,
    factor: i64,
    exponent: i32,
}

impl Ticks {
    fn step(self) -> f64 {
        self.factor as f64 * libm::exp10(self.exponent.into())
    }

    /// How many steps each is from 0.
    fn counts(self) -> RangeInclusive<i64> {
        let first = (self.range.low / self.step() - SLACK).ceil() as i64;
        let last = (self.range.high / self.step() + SLACK).floor() as i64;
        first..=last
    }

    /// Whether the next longer step could leave just one tick. From 2 to 5 it grows 2.5 times, and
    /// otherwise it doubles.
    fn are_last_to_show_a_scale(self) -> bool {
        self.counts().count() <= if self.factor == 2 { 4 } else { 3 }
    }

    fn labelled(self) -> Vec<Tick> {
        self.counts().map(|count| self.tick(count)).collect()
    }

    fn outer_two(self) -> Vec<Tick> {
        let counts = self.counts();
        vec![self.tick(*counts.start()), self.tick(*counts.end())]
    }

    fn tick(self, count: i64) -> Tick {
        let Self {
            range, exponent, ..
        } = self;
        let digits = count * self.factor;

        // Parsing gives the nearest float, which multiplying may miss.
        let value: f64 = format!("{digits}e{exponent}").parse().expect("a number");
        let is_plain = exponent >= LEAST_PLAIN_EXPONENT && range.magnitude() < PLAIN_LIMIT;
        let label = match digits {
            _ if is_plain => format!("{value:.*}", (-exponent).max(0) as usize),
            0 => "0".into(),
            _ => format!("{value:e}"),
        };
        Tick { value, label }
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
