//! Bars and lines: distances, tallies and accuracy.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Painter;
use super::axes::{Axis, BELOW, Frame};
use super::canvas::{self, Canvas, INK, MUTED, fit_text, text_width};
use super::marks::{BLUE, Key, Legend, ORANGE};
use crate::knn::Class;
use crate::report::plot::Bar;

const WIDTH: f64 = 540.0;
const LINE: f64 = 22.0;
const CHART: [f64; 2] = [480.0, 240.0];
/// Along a line of more points than this, not all get a mark.
const MARKED: usize = 30;

impl Painter<'_> {
    /// Bars from the left, each with its class's mark and its value. `rows` has the line of each.
    fn bars(&self, canvas: &Canvas, rows: &[(f64, &Bar, f64)], left: f64) {
        let longest = rows
            .iter()
            .map(|(_, bar, _)| bar.length)
            .fold(f64::MIN_POSITIVE, f64::max);
        let room = WIDTH
            - left
            - 32.0
            - rows
                .iter()
                .map(|(_, bar, _)| text_width(&bar.label))
                .fold(0.0, f64::max);
        for &(y, bar, opacity) in rows {
            let end = left + 18.0 + room.max(20.0) * bar.length / longest;
            self.marks
                .draw(canvas, bar.class, [left + 6.0, y], 5.0, 1.0);
            canvas.rectangle(
                [left + 17.0, y - 7.0],
                [end, y + 7.0],
                self.marks.colour(bar.class).mix(opacity),
            );
            canvas.text(&bar.label, [end + 6.0, y], HPos::Left, INK);
        }
    }

    pub(super) fn tallies(&self, groups: &[(usize, Vec<Bar>)]) -> String {
        let name = |bar: &Bar| fit_text(self.marks.name(bar.class), 190.0);
        let indent = 24.0
            + groups
                .iter()
                .map(|(k, _)| 1.1 * text_width(&self.words.k(*k)))
                .fold(0.0, f64::max);
        let left = indent
            + 8.0
            + groups
                .iter()
                .flat_map(|(_, bars)| bars)
                .map(|bar| text_width(&name(bar)))
                .fold(0.0, f64::max);
        let (mut rows, mut headings, mut y) = (Vec::new(), Vec::new(), 0.0);
        for (k, bars) in groups {
            y += 10.0;
            headings.push((*k, y + LINE / 2.0));
            for (at, bar) in bars.iter().enumerate() {
                rows.push((y + LINE / 2.0, bar, if at == 0 { 1.0 } else { 0.55 }));
                y += LINE;
            }
        }
        canvas::draw([WIDTH, y + 10.0], |canvas| {
            headings
                .iter()
                .for_each(|&(k, y)| canvas.bold(&self.words.k(k), [8.0, y], HPos::Left));
            rows.iter().for_each(|(y, bar, _)| {
                canvas.text(&name(bar), [left - 6.0, *y], HPos::Right, INK)
            });
            self.bars(canvas, &rows, left);
        })
    }

    pub(super) fn distances(&self, named: &[(String, Bar)], voters: usize) -> String {
        let names: Vec<String> = named
            .iter()
            .map(|(name, _)| fit_text(name, 150.0))
            .collect();
        let left = 16.0
            + names
                .iter()
                .map(|name| text_width(name))
                .fold(0.0, f64::max);
        let line = |at: usize| 16.0 + LINE * (at + usize::from(at >= voters)) as f64;
        let rows: Vec<_> = named
            .iter()
            .enumerate()
            .map(|(at, (_, bar))| (line(at), bar, if at < voters { 1.0 } else { 0.4 }))
            .collect();
        let (legend, bottom) = (
            Legend::new(
                &self.marks,
                named.iter().map(|(_, bar)| bar.class),
                Vec::new(),
                WIDTH,
            ),
            line(named.len() - 1) + LINE,
        );
        canvas::draw([WIDTH, bottom + legend.height()], |canvas| {
            names
                .iter()
                .enumerate()
                .for_each(|(at, name)| canvas.text(name, [left - 6.0, line(at)], HPos::Right, INK));
            self.bars(canvas, &rows, left);
            if voters < named.len() {
                let (k, y) = (self.words.k(voters), line(voters) - LINE);
                canvas.line(
                    &[[8.0, y], [WIDTH - 20.0 - 1.1 * text_width(&k), y]],
                    MUTED.into(),
                    1.0,
                );
                canvas.bold(&k, [WIDTH - 8.0, y], HPos::Right);
            }
            legend.draw(canvas, &self.marks, bottom);
        })
    }

    /// A chart over K. `paint` draws within its frame.
    fn over_k(
        &self,
        ks: &[usize],
        y: Axis,
        legend: &Legend,
        paint: impl FnOnce(&Canvas, &Frame),
    ) -> String {
        let (first, last) = (ks[0] as f64, ks[ks.len() - 1] as f64);
        let margin = (0.03 * (last - first)).max(0.4);
        let mut x = Axis::across(
            self.words.get("k"),
            (first - margin, last + margin),
            CHART[0],
            1.0,
        );
        x.ticks.retain(|(k, _)| *k >= 1.0);
        let frame = Frame::new(x, y, 14.0, CHART);
        canvas::draw(
            [
                frame.width().max(WIDTH),
                frame.bottom + BELOW + legend.height(),
            ],
            |canvas| {
                frame.draw_grid(canvas);
                frame.draw(canvas);
                paint(canvas, &frame);
                legend.draw(canvas, &self.marks, frame.bottom + BELOW);
            },
        )
    }

    pub(super) fn totals(
        &self,
        ks: &[usize],
        series: &[(Class, Vec<f64>)],
        weighted: bool,
    ) -> String {
        let most = series
            .iter()
            .flat_map(|(_, totals)| totals)
            .copied()
            .fold(0.0, f64::max);
        let y = Axis::up(
            self.words.get(if weighted { "weight" } else { "votes" }),
            (-0.04 * most, 1.05 * most),
            CHART[1],
            f64::from(!weighted),
        );
        self.over_k(
            ks,
            y,
            &Legend::new(
                &self.marks,
                series.iter().map(|(class, _)| *class),
                Vec::new(),
                WIDTH,
            ),
            |canvas, frame| {
                for (class, totals) in series.iter().rev() {
                    let spots: Vec<_> = ks
                        .iter()
                        .zip(totals)
                        .map(|(&k, &total)| frame.place([k as f64, total]))
                        .collect();
                    canvas.line(&spots, self.marks.colour(*class).into(), 1.8);
                    spots
                        .iter()
                        .step_by(ks.len().div_ceil(MARKED))
                        .for_each(|&at| self.marks.draw(canvas, *class, at, 3.6, 1.0));
                }
            },
        )
    }

    pub(super) fn accuracy(
        &self,
        ks: &[usize],
        held_out: &[f64],
        training: &[f64],
        best: usize,
    ) -> String {
        let (low, high) = held_out
            .iter()
            .chain(training)
            .fold((100.0, 0.0), |(low, high), &value| {
                (value.min(low), value.max(high))
            });
        let margin = (0.08 * (high - low)).max(1.0);
        let mut y = Axis::up(
            self.words.get("accuracy"),
            (low - margin, high + margin),
            CHART[1],
            0.1,
        );
        y.ticks
            .retain(|(percent, _)| (0.0..=100.0).contains(percent));
        let entries = [
            (Key::Dots(BLUE), "held_out"),
            (Key::Line(ORANGE), "training"),
            (Key::Star, "best_k"),
        ];
        let legend = Legend::new(
            &self.marks,
            [],
            entries
                .map(|(key, word)| (key, self.words.get(word).to_owned()))
                .to_vec(),
            WIDTH,
        );
        self.over_k(ks, y, &legend, |canvas, frame| {
            let spots = |values: &[f64]| {
                ks.iter()
                    .zip(values)
                    .map(|(&k, &value)| frame.place([k as f64, value]))
                    .collect::<Vec<_>>()
            };
            let (held_out, mut training) = (spots(held_out), spots(training));
            if let [[x, y]] = training[..] {
                training = vec![[x - 12.0, y], [x + 12.0, y]];
            }
            canvas.line(&training, ORANGE.into(), 2.0);
            canvas.line(&held_out, BLUE.into(), 2.0);
            held_out
                .iter()
                .step_by(ks.len().div_ceil(MARKED))
                .for_each(|&at| canvas.disc(at, 3.3, BLUE.into()));
            super::marks::star(canvas, held_out[best], 9.0);
        })
    }
}
