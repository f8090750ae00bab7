//! The distance to a point's nearest row, with the numbers put in, as lines of LaTeX.
//!
//! A part is one feature's share of the formula, either *as given*, such as `(5 - 3)^2`, or *as
//! worked*, with the subtraction done.

use super::Partial;
use super::working::Part;
use crate::knn::{Latex, Method};
use crate::latex::literal;

/// Where the parts are too many for a line, this many stand for all.
pub const FIRST_PARTS: usize = 2;
/// The parts that a line holds, as given and as worked.
const PARTS_PER_LINE: PartsPerLine = PartsPerLine {
    given: 4,
    worked: 6,
};
/// Scaled values are longer.
const SCALED_PARTS_PER_LINE: PartsPerLine = PartsPerLine {
    given: 3,
    worked: 4,
};
/// A root cannot wrap on a narrow page, so a sum of more characters is worked out before it.
const LONGEST_UNDER_ROOT: usize = 42;

struct PartsPerLine {
    given: usize,
    worked: usize,
}

/// The numbers, as the distance table shows them.
pub struct Equations<'a> {
    pub method: Method,
    pub parts: &'a Partial<Part>,
    pub sum: &'a str,
    pub distance: &'a str,
    /// Of the row and of the point, where the metric measures an angle.
    pub lengths: Option<[&'a str; 2]>,
    pub has_zero_vector: bool,
    pub is_scaled: bool,
    /// Whether the parts or their sum may be rounded.
    pub has_rounded_steps: bool,
    /// Whether the distance is rounded.
    pub is_rounded: bool,
    /// Without a feature that is a number, the parts as given are those as worked.
    pub has_numbers: bool,
}

impl Equations<'_> {
    pub fn lines(&self) -> Vec<String> {
        let per_line = if self.is_scaled {
            SCALED_PARTS_PER_LINE
        } else {
            PARTS_PER_LINE
        };
        let given = self.joined(per_line.given, |part| self.given(part));
        if let Some(lengths) = self.lengths {
            return self.of_angle(&given, lengths);
        }

        let worked = self.joined(per_line.worked, |part| self.worked(part));
        let mut lines = match self.latex().root {
            Some(root) if given.len() > LONGEST_UNDER_ROOT => self.sum_first(&given, &worked, root),
            _ => self.at_once(&given, &worked),
        };
        if !self.has_numbers {
            lines.remove(0);
        }
        lines
    }

    fn at_once(&self, given: &str, worked: &str) -> Vec<String> {
        let whole = |parts| self.fill(self.latex().whole, &[]).replace("$parts", parts);
        let root = self.latex().root.map(|root| self.root_step(root));
        let root = root.unwrap_or_default();
        vec![
            format!("d = {}", whole(given)),
            format!("d = {}{root}{}", whole(worked), self.last_step()),
        ]
    }

    fn sum_first(&self, given: &str, worked: &str, root: &str) -> Vec<String> {
        let power = format!("d^{{{}}}", self.method.exponent());
        vec![
            format!("{power} = {given}"),
            format!("{power} = {worked}{}", self.sum_step()),
            format!("d{}{}", self.root_step(root), self.last_step()),
        ]
    }

    fn of_angle(&self, given: &str, [row, point]: [&str; 2]) -> Vec<String> {
        let mut lines = vec![format!(r"x \cdot q = {given}{}", self.sum_step())];
        if !self.has_zero_vector {
            lines.push(self.fill(
                r"d = 1 - \frac{$sum}{$row \cdot $point} \approx $distance",
                &[
                    ("sum", self.sum),
                    ("row", row),
                    ("point", point),
                    ("distance", self.distance),
                ],
            ));
        }
        lines
    }

    fn sum_step(&self) -> String {
        step(self.has_rounded_steps, &literal(self.sum, false))
    }

    fn root_step(&self, root: &str) -> String {
        let root = self.fill(root, &[("sum", self.sum)]);
        step(self.has_rounded_steps, &root)
    }

    fn last_step(&self) -> String {
        let is_rounded = self.has_rounded_steps || self.is_rounded;
        step(is_rounded, &literal(self.distance, false))
    }

    fn joined(&self, per_line: usize, write: impl Fn(&Part) -> String) -> String {
        let mut parts = Vec::from_iter(self.parts.shown.iter().map(write));
        if self.parts.count > per_line.min(parts.len()) {
            parts.truncate(FIRST_PARTS);
            parts.push(r"\cdots".into());
        }
        parts.join(self.latex().joint)
    }

    /// Two words have no arithmetic, only the 0 or 1 that comes of them.
    fn given(&self, part: &Part) -> String {
        if part.is_text {
            return self.worked(part);
        }
        let values = [("row", &*part.row), ("point", &*part.point)];
        self.fill(self.latex().part, &values)
    }

    fn worked(&self, part: &Part) -> String {
        self.fill(self.latex().worked_part, &[("term", &part.term)])
    }

    fn latex(&self) -> &'static Latex {
        &self.method.metric.definition().latex
    }

    /// Puts the named numbers and the exponent into one of the metric's patterns.
    fn fill(&self, pattern: &str, numbers: &[(&str, &str)]) -> String {
        let mut text = pattern.to_owned();
        for (name, number) in numbers {
            text = text.replace(&format!("$({name})"), &literal(number, true));
            text = text.replace(&format!("${name}"), &literal(number, false));
        }
        match self.method.p {
            Some(p) => text.replace("$exponent", &p.to_string()),
            None => text,
        }
    }
}

fn step(is_rounded: bool, result: &str) -> String {
    let sign = if is_rounded { r"\approx" } else { "=" };
    format!(" {sign} {result}")
}
