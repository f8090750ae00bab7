//! Dates with times, as forms and course platforms export them.

use calamine::{ExcelDateTime, ExcelDateTimeType};
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Weekday};

use super::DecimalMark;
use crate::names;

/// The formats are those of a text that has been through [`simplify`].
const CLEAR_DATES: [&str; 6] = [
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d %B %Y", "%B %d %Y",
];
const DAY_FIRST_DATES: [&str; 3] = ["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"];
const MONTH_FIRST_DATES: [&str; 3] = ["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y"];
const CLOCKS: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
/// `%Y` would read the `27` of `3/1/27`, or even its `3`, as a year of antiquity.
const EARLIEST_YEAR: i32 = 1970;

/// A spreadsheet's number for the last day of 9999.
const LAST_SERIAL: f64 = 2_958_465.0;

/// How a date such as `03/01/2027` is meant.
#[derive(Clone, Copy)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];

    /// A date, a time of day, or both. It is in UTC if the cell gives an offset, and else as written.
    pub fn parse(self, cell: &str) -> Option<NaiveDateTime> {
        let (time, offset) = self.with_offset(cell)?;
        time.checked_sub_signed(offset)
    }

    /// The same by the cell's own clock, whatever offset it gives.
    pub fn as_written(self, cell: &str) -> Option<NaiveDateTime> {
        self.with_offset(cell).map(|(time, _)| time)
    }

    fn with_offset(self, cell: &str) -> Option<(NaiveDateTime, TimeDelta)> {
        if let Some(days) = DecimalMark::Point.parse(cell) {
            return Some((from_serial(days)?, TimeDelta::zero()));
        }

        let text = simplify(cell);
        let (date, rest) = self
            .leading_date(&text)
            .unwrap_or((NaiveDate::default(), &text));
        if rest.is_empty() {
            return (!text.is_empty()).then(|| (date.into(), TimeDelta::zero()));
        }

        let rest = rest.trim_start_matches([' ', 't']);
        let mut clocks = CLOCKS.iter();
        let (time, zone) =
            clocks.find_map(|clock| NaiveTime::parse_and_remainder(rest, clock).ok())?;
        Some((date.and_time(time), offset(zone)?))
    }

    fn leading_date(self, text: &str) -> Option<(NaiveDate, &str)> {
        let ordered = match self {
            Self::DayFirst => DAY_FIRST_DATES,
            Self::MonthFirst => MONTH_FIRST_DATES,
        };
        CLEAR_DATES
            .iter()
            .chain(&ordered)
            .filter_map(|format| NaiveDate::parse_and_remainder(text, format).ok())
            .find(|(date, _)| date.year() >= EARLIEST_YEAR)
    }
}

/// Whether a cell has both a date and a time of day.
pub fn is_timestamp(cell: &str) -> bool {
    let mut readings = DateOrder::BOTH.iter().filter_map(|order| order.parse(cell));
    cell.contains(':') && readings.any(|time| time.date() != NaiveDate::default())
}

/// A date that has lost its format shows the days that the spreadsheet counts.
fn from_serial(days: f64) -> Option<NaiveDateTime> {
    if !(0.0..=LAST_SERIAL).contains(&days) {
        return None;
    }
    let time = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false).as_datetime();
    time.filter(|time| time.year() >= EARLIEST_YEAR)
}

/// Lower case, with no commas and no weekday, and with `p. m.` as `pm`.
fn simplify(cell: &str) -> String {
    let folded = names::fold(cell)
        .replace(',', " ")
        .replace(". m.", "m")
        .replace(".m.", "m");
    let words = folded
        .split_whitespace()
        .filter(|word| *word != "at" && word.parse::<Weekday>().is_err());
    words.collect::<Vec<_>>().join(" ")
}

/// The offset in `gmt+5:30` or `-0700`. A zone's bare name, the same throughout a file, has none.
fn offset(zone: &str) -> Option<TimeDelta> {
    let signed = zone.trim_start_matches(|c: char| c == ' ' || c.is_ascii_alphabetic());
    if signed.is_empty() {
        return Some(TimeDelta::zero());
    }

    let digits = signed.strip_prefix(['+', '-'])?.replace(':', "");
    let number = i64::from(digits.parse::<u16>().ok()?);
    let has_minutes = digits.len() > 2;
    let minutes = if has_minutes {
        number / 100 * 60 + number % 100
    } else {
        number * 60
    };
    Some(TimeDelta::minutes(if signed.starts_with('-') {
        -minutes
    } else {
        minutes
    }))
}
