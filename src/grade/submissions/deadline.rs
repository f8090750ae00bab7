//! The time after which work is late.

use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

use crate::table::time::{Time, Zone};

#[derive(Clone, Copy)]
pub struct Deadline {
    /// The first moment that is late.
    end: NaiveDateTime,
    zone: Zone,
}

/// Why a time is neither surely late nor surely in time.
pub struct Unclear {
    pub problem: &'static str,
    pub remedy: &'static str,
}

const NO_OFFSET: Unclear = Unclear {
    problem: "this time does not give its offset from UTC, as the deadline does",
    remedy: "give the deadline without one, in the time zone of the answers' times",
};
const SEVERAL_ZONES: Unclear = Unclear {
    problem: "the answers have several time zones, and whether this is late depends on which the deadline is in",
    remedy: "add its offset from UTC, as in `2027-03-01 17:00 -05:00`",
};
const NO_CLOCK: Unclear = Unclear {
    problem: "this is the day of the deadline, and has no time of day",
    remedy: "add one, as in `2027-03-01 14:30`, or give the deadline as a date alone",
};

impl Deadline {
    /// A deadline that has no zone may be in any of the answers' `zones`.
    pub fn is_missed_at(self, time: Time, zones: &[Zone]) -> Result<bool, Unclear> {
        if !time.has_clock {
            let is_within_day = self.end.date() == time.written.date() && time.written < self.end;
            return (!is_within_day)
                .then_some(time.written >= self.end)
                .ok_or(NO_CLOCK);
        }

        let is_late = |zone| time.in_zone(zone) >= self.end;
        match (self.zone, time.zone) {
            (Zone::Offset(_), Zone::Local) => Err(NO_OFFSET),
            (Zone::Offset(_), _) => Ok(is_late(self.zone)),
            (Zone::Local, its_zone)
                if zones.iter().all(|&zone| is_late(zone) == is_late(its_zone)) =>
            {
                Ok(is_late(its_zone))
            }
            (Zone::Local, _) => Err(SEVERAL_ZONES),
        }
    }
}

impl FromStr for Deadline {
    type Err = &'static str;

    /// The whole of the day, minute or second that is named is still in time.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let text = typed.trim().to_lowercase();

        let day = NaiveDate::parse_and_remainder(&text, "%Y-%m-%d");
        let day = day.map(|(date, rest)| (NaiveDateTime::from(date), rest));
        let with_clock = |clock: &str| {
            let read = |joint| {
                NaiveDateTime::parse_and_remainder(&text, &format!("%Y-%m-%d{joint}{clock}"))
            };
            read(' ').or_else(|_| read('t'))
        };

        let readings = [
            (day, TimeDelta::days(1)),
            (with_clock("%H:%M"), TimeDelta::minutes(1)),
            (with_clock("%H:%M:%S"), TimeDelta::seconds(1)),
        ];
        let deadline = readings.into_iter().find_map(|(reading, length)| {
            let (start, rest) = reading.ok()?;
            // A zone's name, such as EST, does not say how to compare it with another.
            let zone =
                Zone::parse(rest).filter(|zone| *zone != Zone::Local || rest.trim().is_empty())?;
            let end = start.checked_add_signed(length)?;
            Some(Self { end, zone })
        });

        // The format alone would take the `01` of `01-03-27` for a year.
        let has_year = text.find('-') == Some("2027".len());
        deadline
            .filter(|_| has_year)
            .ok_or("write it like `2027-03-01`, `2027-03-01 17:00` or `2027-03-01 17:00 -05:00`")
    }
}
