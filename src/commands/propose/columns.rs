//! Choosing the id and the features, so that the experiment builds and keeps most rows.

use std::fmt;

use super::Response;
use crate::dataset::{Missing, Obstacle, ReadOptions, Survey, is_remark_name, is_time_name};
use crate::diagnostic::{Result, Spanned, shorten};

/// The features' missing values may cost no more than this share of the labelled rows.
const MOST_DROPPED_SHARE: f64 = 0.25;
/// Numbers with a word among them, such as `2`, `4` and `5more`, are categories up to this many.
const MOST_MIXED_CATEGORIES: usize = 12;
/// Text with more values than this is nearly always unequal, and adds the same to every distance.
const MOST_CATEGORIES: usize = 50;
/// In fewer rows, a good feature matches the classes by chance or by design.
const FEWEST_ROWS_TO_JUDGE: usize = 20;
/// In a table as wide as an image's, a column with one value is no mistake and does no harm.
const IMAGE_COLUMNS: usize = 50;
/// Characters of a cell that a reason quotes.
const QUOTED_CHARS: usize = 30;

#[derive(Default)]
pub struct Columns {
    pub id: Option<usize>,
    pub features: Vec<usize>,
    /// The features that look like numbers and must be declared as text.
    pub text: Vec<usize>,
    pub left_out: Vec<LeftOut>,
}

pub struct LeftOut {
    pub column: usize,
    pub reason: Reason,
}

pub enum Reason {
    Empty,
    SameHeading,
    Identifies,
    Time,
    Remarks,
    Constant,
    ManyValues,
    RestatesLabel,
    TwoSpellings([String; 2]),
    Unreadable(Obstacle),
    MissingValues(usize),
}

impl Columns {
    pub fn choose(survey: &Survey, response: &Response) -> Result<Self> {
        let label = response.column;
        let mut columns = Self {
            features: (0..survey.table.width).filter(|&at| at != label).collect(),
            ..Self::default()
        };

        columns.leave_out(|column| unusable(survey, label, column));
        columns.leave_out_unreadable(survey);
        columns.leave_out_while_others_remain(|column| unhelpful(survey, response, column));
        columns.leave_out_emptiest(survey, label);
        columns.choose_id(survey);

        columns.left_out.sort_by_key(|left_out| left_out.column);
        columns
            .text
            .retain(|column| columns.features.contains(column));
        columns.check_some_feature(survey)?;
        Ok(columns)
    }

    /// What the experiment's keys will say.
    pub fn options(&self, survey: &Survey, response: &Response) -> ReadOptions {
        let named = |&column: &usize| Spanned::alone("--data", &survey.reference(column));
        ReadOptions {
            label: (!response.is_target).then(|| named(&response.column)),
            target: response.is_target.then(|| named(&response.column)),
            id: self.id.as_ref().map(named),
            features: Some(self.features.iter().map(named).collect()),
            text: self.text.iter().map(named).collect(),
            missing: Missing::Drop,
            ..ReadOptions::default()
        }
    }

    fn leave_out(&mut self, reason: impl Fn(usize) -> Option<Reason>) {
        for column in std::mem::take(&mut self.features) {
            match reason(column) {
                Some(reason) => self.left_out.push(LeftOut { column, reason }),
                None => self.features.push(column),
            }
        }
    }

    /// A poor feature is better than none.
    fn leave_out_while_others_remain(&mut self, reason: impl Fn(usize) -> Option<Reason>) {
        if self.features.iter().any(|&at| reason(at).is_none()) {
            self.leave_out(reason);
        }
    }

    fn leave_out_unreadable(&mut self, survey: &Survey) {
        let mut obstacles = survey.obstacles(&self.features);

        for (column, summary) in survey.columns.iter().enumerate() {
            // A word that stands only once is more likely a typo than a category.
            if let Some(Obstacle::Cell(word)) = &obstacles[column]
                && summary.count(word) > 1
                && summary.distinct() <= MOST_MIXED_CATEGORIES
            {
                self.text.push(column);
                obstacles[column] = None;
            }
        }
        self.leave_out(|column| obstacles[column].clone().map(Reason::Unreadable));
    }

    /// Takes the features from the fullest on, for as long as enough rows are complete.
    fn leave_out_emptiest(&mut self, survey: &Survey, label: usize) {
        let missing_rows = |column: usize| &survey.columns[column].missing_rows;
        let mut is_kept = vec![true; survey.table.len()];
        for &row in missing_rows(label) {
            is_kept[row] = false;
        }

        let mut fullest_first = self.features.clone();
        fullest_first.sort_by_key(|&column| missing_rows(column).len());
        let mut spare_rows = (survey.columns[label].filled as f64 * MOST_DROPPED_SHARE) as usize;
        let mut too_empty = Vec::new();

        for column in fullest_first {
            let lost = missing_rows(column)
                .iter()
                .filter(|&&row| is_kept[row])
                .count();
            if lost > spare_rows {
                too_empty.push(column);
                continue;
            }
            spare_rows -= lost;
            for &row in missing_rows(column) {
                is_kept[row] = false;
            }
        }

        // If every feature is too empty, the fullest has to do.
        if too_empty.len() == self.features.len() && !too_empty.is_empty() {
            too_empty.remove(0);
        }
        let reason = |column: usize| Reason::MissingValues(missing_rows(column).len());
        self.leave_out(|column| too_empty.contains(&column).then(|| reason(column)));
    }

    /// The first of the identifying columns that tells all rows apart.
    fn choose_id(&mut self, survey: &Survey) {
        let is_id = |left_out: &LeftOut| {
            matches!(left_out.reason, Reason::Identifies)
                && survey.columns[left_out.column].never_repeats()
        };
        if let Some(at) = self.left_out.iter().position(is_id) {
            self.id = Some(self.left_out.remove(at).column);
        }
    }

    fn check_some_feature(&self, survey: &Survey) -> Result<()> {
        if !self.features.is_empty() {
            return Ok(());
        }

        let explain =
            |left_out: &LeftOut| format!("`{}` {}", survey.names[left_out.column], left_out.reason);
        let reasons: Vec<String> = self.left_out.iter().map(explain).collect();
        let problem = format!("no column can be a feature: {}", reasons.join("; "));
        let remedy = "mend these columns, or add one of plain numbers or categories";
        Err(survey.table.top_place.error(problem, remedy).into())
    }
}

/// Why a column could not be a feature, even as the only one.
fn unusable(survey: &Survey, label: usize, column: usize) -> Option<Reason> {
    let summary = &survey.columns[column];
    let name = &survey.names[column];

    if summary.filled == 0 {
        return Some(Reason::Empty);
    }
    if survey.names[..column].contains(name) || survey.names[label] == *name {
        return Some(Reason::SameHeading);
    }
    if summary.has_long_text {
        return Some(Reason::Remarks);
    }
    if summary.is_numeric || summary.distinct() > MOST_CATEGORIES {
        return None;
    }

    let spellings = summary.two_spellings()?;
    Some(Reason::TwoSpellings(spellings.map(str::to_owned)))
}

/// Why a column would make a poor or a misleading feature.
fn unhelpful(survey: &Survey, response: &Response, column: usize) -> Option<Reason> {
    let summary = &survey.columns[column];
    let name = &survey.names[column];
    let is_text = !summary.is_numeric;
    let has_enough_rows = summary.filled >= FEWEST_ROWS_TO_JUDGE;

    // Further right, a small table's measurement may take each value once by chance.
    let counts_rows = summary.holds_row_numbers() && (column == 0 || has_enough_rows);
    let is_constant = summary.distinct() == 1 && summary.missing_rows.len() < summary.filled;
    let seldom_repeats = has_enough_rows && 2 * summary.distinct() > summary.filled;

    if survey.is_headed_as_id(column) || counts_rows || summary.holds_row_names() {
        Some(Reason::Identifies)
    } else if is_time_name(name) {
        Some(Reason::Time)
    } else if is_remark_name(name) {
        Some(Reason::Remarks)
    } else if is_constant && survey.table.width < IMAGE_COLUMNS {
        Some(Reason::Constant)
    } else if is_text && (seldom_repeats || summary.distinct() > MOST_CATEGORIES) {
        Some(Reason::ManyValues)
    } else if has_enough_rows && !response.is_target && survey.correspond(column, response.column) {
        Some(Reason::RestatesLabel)
    } else {
        None
    }
}

/// What follows the column's name in a sentence.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "is empty"),
            Self::SameHeading => write!(f, "has the same heading as another column"),
            Self::Identifies => write!(f, "only names or numbers the rows"),
            Self::Time => write!(f, "says when a row was recorded"),
            Self::Remarks => write!(f, "holds remarks"),
            Self::Constant => write!(f, "has only one value"),
            Self::ManyValues => write!(f, "is text with too many different values"),
            Self::RestatesLabel => write!(f, "only restates the label"),
            Self::TwoSpellings([one, other]) => {
                write!(f, "spells a value both `{one}` and `{other}`")
            }
            Self::Unreadable(Obstacle::AmbiguousDecimalMark) => {
                write!(f, "has a mark that could separate decimals or thousands")
            }
            Self::Unreadable(Obstacle::Cell(cell)) => {
                let cell = shorten(cell, QUOTED_CHARS);
                write!(f, "has `{cell}`, which cannot be read as a number")
            }
            Self::MissingValues(1) => write!(f, "has a gap, and too few rows would be left"),
            Self::MissingValues(count) => {
                write!(f, "has {count} gaps, and too few rows would be left")
            }
        }
    }
}
