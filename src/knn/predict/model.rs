//! Training rows with their classes or targets, and the method by which they predict.

use foldhash::HashMap;

use super::mean::sum_offsets;
use crate::knn::distance::{DistinctPoint, Query, TrainingSet};
use crate::knn::method::Method;
use crate::knn::samples::{Class, Samples};
use crate::knn::search::{DistanceTies, Index, Ranking, Request, TruncatedTie};

pub struct Model<'a> {
    pub samples: &'a Samples,
    pub method: Method,
    pub(in crate::knn) training: TrainingSet<'a>,
    /// For each of the training set's sets of duplicates, so that a tie with thousands of equal
    /// rows is counted in one step.
    duplicate_classes: Vec<Vec<ClassCount>>,
    /// In regression, the sum for each set of its targets' offsets from its first target.
    pub(super) duplicate_offsets: Vec<f64>,
}

#[derive(Clone, Copy)]
pub struct ClassCount {
    pub class: Class,
    pub rows: u32,
    pub first_row: u32,
}

impl<'a> Model<'a> {
    pub fn new(samples: &'a Samples, method: Method) -> Self {
        Self::on_rows(samples, &samples.rows_without(&[]), method)
    }

    /// `rows` ascend.
    pub fn on_rows(samples: &'a Samples, rows: &[u32], method: Method) -> Self {
        let formula = method.formula();
        let training = TrainingSet::new(samples, rows, formula, method.scaling);

        let sets = training.duplicates.iter();
        let mut duplicate_classes = Vec::new();
        let mut duplicate_offsets = Vec::new();
        match &samples.targets {
            None => duplicate_classes.extend(sets.map(|rows| count_classes(samples, rows))),
            Some(targets) => {
                duplicate_offsets.extend(sets.map(|rows| sum_offsets(&targets.values, rows)))
            }
        }

        Self {
            samples,
            method,
            training,
            duplicate_classes,
            duplicate_offsets,
        }
    }

    pub fn index(&self) -> Index<'_> {
        Index::new(&self.training)
    }

    pub fn query<'q>(&'q self, point: &'q [f64]) -> Query<'q> {
        Query::new(&self.training, point)
    }

    /// What to ask of a search, so that up to `depth` rows can vote.
    pub fn request(&self, depth: usize) -> Request {
        Request {
            depth,
            needs_lengths: self.method.weights.depend_on_distance(),
            needs_ties: self.method.distance_ties == DistanceTies::All,
        }
    }

    #[inline]
    pub fn class_of(&self, row: u32) -> Class {
        self.samples.classes[row as usize]
    }

    /// Gives `each` the number of rows of each class that lie on a point.
    #[inline]
    pub(super) fn classes_at(&self, point: DistinctPoint, mut each: impl FnMut(ClassCount)) {
        match point.duplicates() {
            Some(set) => self.duplicate_classes[set].iter().copied().for_each(each),
            None => each(ClassCount {
                class: self.class_of(point.first_row),
                rows: 1,
                first_row: point.first_row,
            }),
        }
    }

    /// The rows that vote for this K though the ranking does not list them, by class. Classes come
    /// in the order of their first tied rows.
    pub fn unlisted_voters(&self, ranking: &Ranking, k: usize) -> Vec<ClassCount> {
        let Some(tie) = ranking.taken_unlisted(k, self.method.distance_ties) else {
            return Vec::new();
        };

        let mut counts: Vec<ClassCount> = (0..self.samples.class_count() as Class)
            .map(ClassCount::none)
            .collect();
        for &point in &tie.points {
            self.classes_at(point, |here| counts[here.class as usize].include(here));
        }

        let listed = ranking.neighbours[ranking.tied_with(k - 1)].iter();
        for row in listed
            .map(|neighbour| neighbour.row)
            .chain(tie.excluded_row)
        {
            counts[self.class_of(row) as usize].rows -= 1;
        }
        counts.retain(|count| count.rows > 0);

        if let Some(count) = counts
            .iter_mut()
            .find(|count| Some(count.first_row) == tie.excluded_row)
        {
            count.first_row = self.next_tied_row(tie, count.first_row);
        }
        counts.sort_unstable_by_key(|count| count.first_row);
        counts
    }

    /// The first row of a tie that follows `row` and has its class.
    #[cold]
    fn next_tied_row(&self, tie: &TruncatedTie, row: u32) -> u32 {
        let rows = tie
            .points
            .iter()
            .flat_map(|point| self.training.rows_at(point));
        let later =
            rows.filter(|&&other| other > row && self.class_of(other) == self.class_of(row));
        *later.min().expect("the class has another tied row")
    }
}

impl ClassCount {
    fn none(class: Class) -> Self {
        Self {
            class,
            rows: 0,
            first_row: u32::MAX,
        }
    }

    fn include(&mut self, more: Self) {
        self.rows += more.rows;
        self.first_row = self.first_row.min(more.first_row);
    }
}

fn count_classes(samples: &Samples, rows: &[u32]) -> Vec<ClassCount> {
    let mut counts: HashMap<Class, ClassCount> = HashMap::default();
    for &row in rows {
        let class = samples.classes[row as usize];
        counts
            .entry(class)
            .or_insert(ClassCount {
                class,
                rows: 0,
                first_row: row,
            })
            .rows += 1;
    }
    counts.into_values().collect()
}
