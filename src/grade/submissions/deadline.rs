//! The time after which work is late.

use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

/// The first moment that is late, by the clock that the answers' times are written in.
#[derive(Clone, Copy)]
pub struct Deadline(NaiveDateTime);

impl Deadline {
    pub fn is_missed_at(self, time: NaiveDateTime) -> bool {
        time >= self.0
    }
}

impl FromStr for Deadline {
    type Err = &'static str;

    /// The whole of the day, minute or second that is named is still in time.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let text = typed.trim().replace('T', " ");
        let day = NaiveDate::parse_from_str(&text, "%Y-%m-%d").map(NaiveDateTime::from);
        let minute = NaiveDateTime::parse_from_str(&text, "%Y-%m-%d %H:%M");
        let second = NaiveDateTime::parse_from_str(&text, "%Y-%m-%d %H:%M:%S");

        let spans = [
            (day, TimeDelta::days(1)),
            (minute, TimeDelta::minutes(1)),
            (second, TimeDelta::seconds(1)),
        ];
        // The format alone would take the `01` of `01-03-27` for a year.
        let has_year = text.find('-') == Some("2027".len());
        let mut ends = spans.into_iter();
        let end = ends.find_map(|(start, length)| start.ok()?.checked_add_signed(length));
        end.filter(|_| has_year).map(Self).ok_or(
            "write it like `2027-03-01` or `2027-03-01 17:00`, in the time zone of the answers' times",
        )
    }
}
