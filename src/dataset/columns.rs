//! What a column seems to hold, from its name and a sample of its cells.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::diagnostic::Result;
use crate::knn::spread_out;
use crate::names;
use crate::table::{DecimalMark, Table, could_be_thousands, dressing, is_gap, is_number};

/// Cells that a column's kind is judged on, over all columns.
const SAMPLE_CELLS: usize = 30_000;

/// Whether a column's name says that it identifies rows.
pub fn is_id_name(name: &str) -> bool {
    let (folded, letters) = (names::fold(name), names::letters(name));
    let words: Vec<&str> = folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let camel = name
        .strip_suffix("Id")
        .or(name.strip_suffix("ID"))
        .is_some_and(|stem| stem.ends_with(char::is_lowercase));
    let stem = ["id", "number", "num", "no", "nr"]
        .iter()
        .find_map(|ending| letters.strip_suffix(ending));
    let stems = [
        "s",
        "sl",
        "sr",
        "serial",
        "row",
        "roll",
        "sample",
        "samplecode",
        "case",
        "record",
        "user",
        "student",
        "customer",
        "patient",
        "passenger",
        "id",
        "code",
    ];
    camel
        || words.first() == Some(&"id")
        || words.last() == Some(&"id")
        || stem.is_some_and(|stem| stems.contains(&stem))
        || letters.starts_with("unnamed")
        || [
            "", "no", "nr", "idx", "serial", "rownames", "rowname", "uuid",
        ]
        .contains(&letters.as_str())
            && (folded.is_empty() || !letters.is_empty() || folded == "#")
}

pub fn is_label_name(name: &str) -> bool {
    let known = [
        "class",
        "label",
        "target",
        "species",
        "diagnosis",
        "outcome",
        "category",
        "variety",
        "result",
        "quality",
    ];
    names::fold(name)
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| known.contains(&word))
}

pub fn is_remark_name(name: &str) -> bool {
    ["remark", "remarks", "notes", "comment", "comments"].contains(&names::letters(name).as_str())
}

/// Rows from all over a table, to judge its columns by.
pub struct Sample<'a> {
    table: &'a Table,
    pub rows: Vec<(usize, Vec<Cow<'a, str>>)>,
}

impl<'a> Sample<'a> {
    pub fn of(table: &'a Table) -> Self {
        let rows = spread_out(
            table.len(),
            (SAMPLE_CELLS / table.width.max(1)).clamp(40, 2000),
        );
        Self {
            table,
            rows: rows.into_iter().map(|row| (row, table.row(row))).collect(),
        }
    }

    /// A column's filled cells, with their rows.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.rows
            .iter()
            .map(move |(row, cells)| (*row, &*cells[column]))
            .filter(|(_, cell)| !is_gap(cell))
    }

    /// A column that is partly numbers is a number column with mistakes, never text.
    pub fn is_numeric(&self, column: usize) -> bool {
        let numbers = self
            .cells(column)
            .filter(|(_, cell)| is_number(cell))
            .count();
        let mut dresses = self.cells(column).map(|(_, cell)| dressing(cell));
        let mut all_dressed_alike = || {
            dresses
                .next()
                .flatten()
                .is_some_and(|first| dresses.all(|dress| dress.as_ref() == Some(&first)))
        };
        !self.table.declared_text.contains(&column)
            && (3 * numbers >= self.cells(column).count() || all_dressed_alike())
    }

    pub fn distinct(&self, column: usize) -> usize {
        self.cells(column)
            .map(|(_, cell)| cell)
            .collect::<HashSet<_>>()
            .len()
    }

    pub fn is_unique_text(&self, column: usize) -> bool {
        let mut seen = HashSet::default();
        self.rows.len() > 1
            && !self.is_numeric(column)
            && self.distinct(column) == self.cells(column).count()
            && (0..self.table.len()).all(|row| seen.insert(self.table.row(row).swap_remove(column)))
    }

    /// Whether a column numbers the rows from 0 or 1.
    pub fn counts_rows(&self, column: usize) -> bool {
        (0..2).any(|first| {
            self.rows
                .iter()
                .all(|(row, cells)| cells[column].parse() == Ok(row + first))
        })
    }

    /// Whether a column holds whole numbers with none twice.
    pub fn could_number_rows(&self, column: usize) -> bool {
        self.rows.len() >= 10
            && self.distinct(column) == self.rows.len()
            && self
                .cells(column)
                .all(|(_, cell)| cell.parse::<usize>().is_ok())
    }

    /// Whether a column numbers the rows in some other order.
    pub fn is_shuffled_count(&self, column: usize) -> bool {
        self.table.len() > 20
            && self.could_number_rows(column)
            && self.cells(column).all(|(_, cell)| {
                cell.parse()
                    .is_ok_and(|number: usize| number <= self.table.len())
            })
    }

    pub fn is_measurement(&self, column: usize) -> bool {
        let distinct = self.distinct(column);
        let fractional = self.cells(column).any(|(_, cell)| {
            DecimalMark::Point
                .parse(&cell.replace(',', "."))
                .is_some_and(|value| value.fract() != 0.0)
        });
        self.is_numeric(column)
            && (distinct > 50
                || (distinct > 4 && 2 * distinct > self.rows.len())
                || (fractional && distinct > 6))
    }

    pub fn decimal_mark(&self, numeric: &[usize], names: &[String]) -> Result<DecimalMark> {
        let cells = || {
            numeric.iter().flat_map(|&column| {
                self.cells(column)
                    .map(move |(row, cell)| (row, column, cell))
            })
        };
        let with =
            |mark: char| cells().filter(move |(.., cell)| cell.contains(mark) && is_number(cell));
        // Beside `950`, `1.200` is more likely a larger number than a far smaller one.
        let groups_thousands = |column: &&usize| {
            let fits = |cell: &str| {
                if cell.contains('.') {
                    could_be_thousands(&cell.replace('.', ",")) && cell.find('.') < Some(3)
                } else {
                    (100..1000).contains(&cell.parse().unwrap_or(0))
                }
            };
            self.cells(**column).all(|(_, cell)| fits(cell))
                && self.cells(**column).any(|(_, cell)| !cell.contains('.'))
        };
        if let Some((row, column, cell)) = numeric
            .iter()
            .filter(groups_thousands)
            .find_map(|&at| with('.').find(|found| found.1 == at))
        {
            let problem = format!(
                "`{cell}` in column `{}` could have a decimal point or a thousands separator",
                names[column]
            );
            let remedy = "set `decimal: point` under `dataset`, or save the numbers without thousands separators";
            return Err(self
                .table
                .cell_place(row, column)
                .error(problem, remedy)
                .into());
        }
        let Some((row, column, cell)) = with(',')
            .next()
            .filter(|_| with(',').count() > with('.').count())
        else {
            return Ok(DecimalMark::Point);
        };
        if with(',').all(|(.., cell)| could_be_thousands(cell)) {
            let problem = format!(
                "`{cell}` in column `{}` could have a decimal comma or a thousands separator",
                names[column]
            );
            return Err(self
                .table
                .cell_place(row, column)
                .error(
                    problem,
                    "set `decimal: comma` under `dataset`, or save the numbers without thousands separators",
                )
                .into());
        }
        Ok(DecimalMark::Comma)
    }
}

/// The column that most likely holds the classes: a proposal for a new experiment, never a default.
pub fn likely_label(table: &Table) -> usize {
    let (sample, names) = (Sample::of(table), column_names(table));
    let likelihood = |&column: &usize| {
        let distinct = sample.distinct(column);
        let could_be =
            distinct > 1 && distinct < sample.rows.len() && !sample.is_measurement(column);
        (
            could_be && !is_remark_name(&names[column]),
            is_label_name(&names[column]),
            column + 1 == table.width,
            !sample.is_numeric(column),
            column == 0,
            usize::MAX - distinct,
        )
    };
    (0..table.width).max_by_key(likelihood).unwrap_or(0)
}

pub fn column_names(table: &Table) -> Vec<String> {
    let name = |column: usize| {
        table
            .header
            .as_ref()
            .map(|names| names[column].clone())
            .filter(|name| !name.is_empty())
    };
    (0..table.width)
        .map(|column| name(column).unwrap_or_else(|| format!("x{}", column + 1)))
        .collect()
}
