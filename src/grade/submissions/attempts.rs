//! Which attempts are finished, and which of a student's is the latest.

use super::Responses;
use super::deadline::{Deadline, Unclear};
use crate::diagnostic::{Diagnostic, Result};
use crate::names;
use crate::table::time::{DateOrder, Zone, is_timestamp};

// Headings and states, as `names::letters` gives them.
const NUMBER_HEADINGS: [&str; 3] = ["attempt", "attemptnumber", "attemptno"];
const TIME_HEADINGS: [&str; 8] = [
    "completed",
    "completiontime",
    "submitted",
    "submittedat",
    "submittedon",
    "submissiondate",
    "submissiontime",
    "timestamp",
];
/// Such as `Started on`, which says nothing of when the work was handed in.
const START_HEADING: &str = "start";
const STATE_HEADINGS: [&str; 2] = ["state", "status"];
const UNFINISHED_STATES: [&str; 5] = [
    "inprogress",
    "overdue",
    "neversubmitted",
    "notstarted",
    "abandoned",
];
/// In any language, Moodle writes this as the end time of an unfinished attempt.
const NO_END: &str = "-";

/// The columns that describe an attempt.
pub struct Attempts<'a> {
    responses: &'a Responses<'a>,
    number: Option<usize>,
    state: Option<usize>,
    /// When it was submitted.
    time: Option<usize>,
    /// The orders of day and month under which the most times can be read.
    date_orders: Vec<DateOrder>,
    /// The time zones in the column of times, each once.
    zones: Vec<Zone>,
}

impl<'a> Attempts<'a> {
    /// `other_columns` are those that hold no answers.
    pub fn find(responses: &'a Responses<'a>, other_columns: &[usize]) -> Self {
        let headed = |known: &[&str]| {
            let mut columns = other_columns.iter().copied();
            columns
                .find(|&column| known.contains(&names::letters(responses.heading(column)).as_str()))
        };
        // Under headings in another language, an attempt's end stands after its start.
        let time = headed(&TIME_HEADINGS).or_else(|| {
            other_columns
                .iter()
                .copied()
                .rfind(|&column| holds_times(responses, column))
        });

        Self {
            responses,
            number: headed(&NUMBER_HEADINGS),
            state: headed(&STATE_HEADINGS),
            time,
            date_orders: time
                .map(|column| date_orders(responses, column))
                .unwrap_or_default(),
            zones: time
                .map(|column| zones(responses, column))
                .unwrap_or_default(),
        }
    }

    fn cell(&self, row: usize, column: Option<usize>) -> Option<&str> {
        Some(&self.responses.rows[row][column?])
    }

    pub fn is_finished(&self, row: usize) -> bool {
        let state = names::letters(self.cell(row, self.state).unwrap_or_default());
        !UNFINISHED_STATES.contains(&state.as_str()) && self.cell(row, self.time) != Some(NO_END)
    }

    pub fn time(&self, row: usize) -> Option<String> {
        self.cell(row, self.time)
            .filter(|time| !time.is_empty())
            .map(names::tidy)
    }

    /// An attempt's time, if that is after the deadline. One without a time is not late.
    pub fn late_time(&self, row: usize, deadline: Deadline) -> Result<Option<String>> {
        let is_end = |&column: &usize| {
            !names::letters(self.responses.heading(column)).starts_with(START_HEADING)
        };
        let Some(column) = self.time.filter(is_end) else {
            let problem = "no column says when the answers were submitted, so none can be late";
            let remedy = "head that column `Submitted`, or leave out `--deadline`";
            return Err(self.responses.table.top_place.error(problem, remedy).into());
        };
        let Some(typed) = self.time(row) else {
            return Ok(None);
        };
        let place = || self.responses.table.cell_place(row, column);

        let times = self
            .date_orders
            .iter()
            .filter_map(|order| order.parse(&typed));
        let mut verdicts = Vec::new();
        for time in times.filter(|time| time.has_date()) {
            let verdict = deadline.is_missed_at(time, &self.zones);
            verdicts.push(
                verdict.map_err(|Unclear { problem, remedy }| place().error(problem, remedy))?,
            );
        }
        verdicts.dedup();

        let problem = match verdicts[..] {
            [is_late] => return Ok(is_late.then_some(typed)),
            [] => "this cannot be read as a date, to hold it against the deadline",
            _ => "whether this is late depends on whether the day or the month comes first",
        };
        Err(place()
            .error(problem, "write it like `2027-03-01 14:30`")
            .into())
    }

    /// Which attempt counts, in words.
    pub fn rule(&self) -> &'static str {
        match self.number.or(self.time) {
            Some(_) => "the latest",
            None => "the last in the file",
        }
    }

    /// The latest of some rows: by attempt number, then by time, and only then by their order.
    pub fn latest(&self, rows: &[usize]) -> Result<Option<usize>> {
        let rows = self.with_highest_number(rows);
        let Some(column) = self.time.filter(|_| rows.len() > 1) else {
            return Ok(rows.last().copied());
        };

        let mut latest = None;
        for &order in &self.date_orders {
            let row = self.latest_by_time(&rows, column, order)?;
            if latest.is_some_and(|other| other != row) {
                let problem = "which of this student's attempts is the latest depends on whether the day or the month comes first";
                return Err(self.unclear_time(row, column, problem).into());
            }
            latest = Some(row);
        }
        Ok(latest)
    }

    /// All the rows, if any of them has no number.
    fn with_highest_number(&self, rows: &[usize]) -> Vec<usize> {
        let number = |row: usize| self.cell(row, self.number)?.parse::<u32>().ok();
        let mut rows = rows.to_vec();
        if rows.iter().all(|&row| number(row).is_some()) {
            let highest = rows.iter().filter_map(|&row| number(row)).max();
            rows.retain(|&row| number(row) == highest);
        }
        rows
    }

    fn latest_by_time(&self, rows: &[usize], column: usize, order: DateOrder) -> Result<usize> {
        let time = |row: usize| {
            Some(
                order
                    .parse(&self.responses.rows[row][column])?
                    .in_zone(Zone::UTC),
            )
        };
        if let Some(&row) = rows.iter().find(|&&row| time(row).is_none()) {
            let problem =
                "this student has several attempts, and the time of this one cannot be read";
            return Err(self.unclear_time(row, column, problem).into());
        }
        let latest = rows.iter().copied().max_by_key(|&row| time(row));
        Ok(latest.expect("there are several rows"))
    }

    fn unclear_time(&self, row: usize, column: usize, problem: &str) -> Diagnostic {
        let remedy = "write this student's times like `2027-03-01 14:30`, or delete the attempts that do not count";
        self.responses
            .table
            .cell_place(row, column)
            .error(problem, remedy)
    }
}

/// Whether most of a column's cells have a date and a time, readable or with the month in another language.
fn holds_times(responses: &Responses, column: usize) -> bool {
    let has_year_and_clock = |cell: &str| {
        let mut words = cell.split([' ', ',']);
        let is_year =
            |word: &str| word.len() == 4 && word.starts_with("20") && word.parse::<u16>().is_ok();
        words.any(is_year) && words.any(|word| word.contains(':'))
    };
    let filled = responses.values(column).filter(|cell| *cell != NO_END);
    let times = filled
        .clone()
        .filter(|cell| is_timestamp(cell) || has_year_and_clock(cell));
    2 * times.count() > filled.count()
}

fn zones(responses: &Responses, column: usize) -> Vec<Zone> {
    let mut zones = Vec::new();
    for cell in responses.values(column) {
        let time = DateOrder::BOTH.iter().find_map(|order| order.parse(cell));
        let zone = time.map(|time| time.zone);
        zones.extend(zone.filter(|zone| !zones.contains(zone)));
    }
    zones
}

/// One `13/03/2027` anywhere in the column settles how all its dates are meant.
fn date_orders(responses: &Responses, column: usize) -> Vec<DateOrder> {
    let readable = |order: DateOrder| {
        responses
            .values(column)
            .filter_map(|cell| order.parse(cell))
            .count()
    };
    let [day_first, month_first] = DateOrder::BOTH.map(readable);
    match day_first.cmp(&month_first) {
        std::cmp::Ordering::Greater => vec![DateOrder::DayFirst],
        std::cmp::Ordering::Less => vec![DateOrder::MonthFirst],
        std::cmp::Ordering::Equal => DateOrder::BOTH.to_vec(),
    }
}
