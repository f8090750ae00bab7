//! Dates with times, as forms and course platforms export them.

use calamine::{ExcelDateTime, ExcelDateTimeType};
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Weekday};

use super::DecimalMark;
use crate::names;

/// Dates whose order of day and month is certain. All formats apply after [`simplify`].
const UNAMBIGUOUS_DATES: [&str; 6] = [
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d %B %Y", "%B %d %Y",
];
const DAY_FIRST_DATES: [&str; 3] = ["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"];
const MONTH_FIRST_DATES: [&str; 3] = ["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y"];
const CLOCKS: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
/// `%Y` would read the `27` of `3/1/27`, or even its `3`, as a year of antiquity.
const EARLIEST_YEAR: i32 = 1970;

/// A spreadsheet's number for the last day of 9999.
const LAST_SERIAL: f64 = 2_958_465.0;

/// The names of UTC itself.
const UTC: [&str; 3] = ["utc", "gmt", "z"];
/// Nearly all other zones are abbreviated with a final T, for "time".
const OTHER_ZONES: [&str; 3] = ["msk", "wib", "wita"];
const SPANISH_MONTHS: [(&str, &str); 12] = [
    ("enero", "jan"),
    ("febrero", "feb"),
    ("marzo", "mar"),
    ("abril", "apr"),
    ("mayo", "may"),
    ("junio", "jun"),
    ("julio", "jul"),
    ("agosto", "aug"),
    ("septiembre", "sep"),
    ("octubre", "oct"),
    ("noviembre", "nov"),
    ("diciembre", "dec"),
];

/// What a cell says of a time.
#[derive(Clone, Copy)]
pub struct Time {
    /// As the cell has it, in the cell's zone.
    pub written: NaiveDateTime,
    /// False for a bare date.
    pub has_clock: bool,
    pub zone: Zone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    /// None is given, or only a name such as `EST`, which is taken to hold for the whole file.
    Local,
    /// How far the zone is ahead of UTC.
    Offset(TimeDelta),
}

impl Time {
    /// By the clocks of another zone, if both zones have an offset, and else as written.
    pub fn in_zone(self, zone: Zone) -> NaiveDateTime {
        let (Zone::Offset(from), Zone::Offset(to)) = (self.zone, zone) else {
            return self.written;
        };
        self.written
            .checked_add_signed(to - from)
            .unwrap_or(self.written)
    }

    /// A bare time of day is given the default date.
    pub fn has_date(self) -> bool {
        self.written.date() != NaiveDate::default()
    }
}

/// How a date such as `03/01/2027` is meant.
#[derive(Clone, Copy)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];

    /// A date, a time of day, or both.
    pub fn parse(self, cell: &str) -> Option<Time> {
        let local = |written, has_clock| Time {
            written,
            has_clock,
            zone: Zone::Local,
        };
        if let Some(days) = DecimalMark::Point.parse(cell) {
            return Some(local(from_serial(days)?, days.fract() != 0.0));
        }

        let text = simplify(cell);
        let (date, rest) = self
            .leading_date(&text)
            .unwrap_or((NaiveDate::default(), &text));
        if rest.is_empty() {
            return (!text.is_empty()).then(|| local(date.into(), false));
        }

        let rest = rest.trim_start_matches([' ', 't']);
        let mut clocks = CLOCKS.iter();
        let (time, zone) =
            clocks.find_map(|clock| NaiveTime::parse_and_remainder(rest, clock).ok())?;
        Some(Time {
            written: date.and_time(time),
            has_clock: true,
            zone: Zone::parse(zone)?,
        })
    }

    fn leading_date(self, text: &str) -> Option<(NaiveDate, &str)> {
        let ordered = match self {
            Self::DayFirst => DAY_FIRST_DATES,
            Self::MonthFirst => MONTH_FIRST_DATES,
        };
        UNAMBIGUOUS_DATES
            .iter()
            .chain(&ordered)
            .filter_map(|format| NaiveDate::parse_and_remainder(text, format).ok())
            .find(|(date, _)| date.year() >= EARLIEST_YEAR)
    }
}

/// Whether a cell has both a date and a time of day.
pub fn is_timestamp(cell: &str) -> bool {
    let mut readings = DateOrder::BOTH.iter().filter_map(|order| order.parse(cell));
    cell.contains(':') && readings.any(Time::has_date)
}

/// A date that has lost its format shows the days that the spreadsheet counts.
fn from_serial(days: f64) -> Option<NaiveDateTime> {
    if !(0.0..=LAST_SERIAL).contains(&days) {
        return None;
    }
    let time = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false).as_datetime();
    time.filter(|time| time.year() >= EARLIEST_YEAR)
}

/// Lower case, with no commas and no weekday, the month in English, and `p. m.` as `pm`.
fn simplify(cell: &str) -> String {
    let folded = names::fold(cell)
        .replace(',', " ")
        .replace(". m.", "m")
        .replace(".m.", "m");
    let words = folded
        .split_whitespace()
        .filter(|word| !["at", "de"].contains(word) && word.parse::<Weekday>().is_err())
        .map(|word| {
            let month = SPANISH_MONTHS.iter().find(|(spanish, _)| *spanish == word);
            month.map_or(word, |(_, english)| english)
        });
    words.collect::<Vec<_>>().join(" ")
}

impl Zone {
    pub const UTC: Self = Self::Offset(TimeDelta::zero());

    /// From what follows a clock in lower case, such as `gmt+5:30`, `-0700` or `est`. Any other
    /// word may be another language's "p.m.", so it is not passed over.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, signed) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let name = name.trim();
        let is_utc = UTC.contains(&name);
        let is_abbreviation = name.len() <= "aest".len() && name.ends_with('t');
        let is_other = is_abbreviation || name.ends_with(" time") || OTHER_ZONES.contains(&name);

        match signed {
            "" if is_utc => Some(Self::UTC),
            "" => (name.is_empty() || is_other).then_some(Self::Local),
            _ => offset(signed)
                .filter(|_| name.is_empty() || is_utc)
                .map(Self::Offset),
        }
    }
}

/// Reads an offset such as `+5:30` or `-0700`.
fn offset(signed: &str) -> Option<TimeDelta> {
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
