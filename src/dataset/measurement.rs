//! Whether a column's values are classes or measurements.

use crate::table::DecimalMark;

/// More whole numbers than this are a count or a measurement, unless they are codes.
const MOST_WHOLE_CLASSES: usize = 50;
/// More numbers than this, with a fraction among them, are no scale of grades.
const MOST_FRACTIONAL_CLASSES: usize = 6;
/// Up to this many whole numbers may be classes, however few rows each has.
const MOST_SPARSE_CLASSES: usize = 4;
/// Up to this many codes may have one row each, as the ten digits do. More only number the rows.
const MOST_SINGLE_CODES: usize = 10;

/// The distinct values of a column of numbers.
pub struct Numbers {
    /// In ascending order.
    values: Vec<f64>,
    rows: usize,
}

impl Numbers {
    /// From the distinct `words` of some `rows`. `None` if most are no numbers.
    pub fn among<'a>(words: impl Iterator<Item = &'a str> + Clone, rows: usize) -> Option<Self> {
        let parse = |word| (DecimalMark::Point.parse(word)).or(DecimalMark::Comma.parse(word));
        let mut values: Vec<f64> = words.clone().filter_map(parse).collect();
        let is_numeric = 2 * values.len() > words.count();

        values.sort_by(f64::total_cmp);
        values.dedup();
        is_numeric.then_some(Self { values, rows })
    }

    /// Whether the values are too many, or repeat too little, to be classes.
    /// Where `may_be_codes`, consecutive numbers such as 0 to 99 may be classes, however many.
    pub fn is_measurement(&self, may_be_codes: bool) -> bool {
        let distinct = self.values.len();
        let never_repeat = distinct == self.rows;
        let seldom_repeat = 2 * distinct > self.rows;

        if distinct <= 2 {
            return false;
        }
        if self.values.iter().any(|value| value.fract() != 0.0) {
            return seldom_repeat || distinct > MOST_FRACTIONAL_CLASSES;
        }
        if self.is_consecutive() && (may_be_codes || distinct <= MOST_SPARSE_CLASSES) {
            return seldom_repeat && distinct > MOST_SINGLE_CODES;
        }
        never_repeat
            || distinct > MOST_WHOLE_CLASSES
            || (seldom_repeat && distinct > MOST_SPARSE_CLASSES)
    }

    /// Whether whole numbers go up from -1, 0 or 1 and leave none out.
    pub fn is_consecutive(&self) -> bool {
        let is_unbroken = self.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        is_unbroken && self.values[0].abs() <= 1.0
    }

    pub fn distinct(&self) -> usize {
        self.values.len()
    }
}
