//! Splits that equal scikit-learn's for the same seed.

use foldhash::HashMap;

use crate::knn::distance::FeatureMatrix;
use crate::knn::random::Random;
use crate::knn::samples::{Class, Samples};

/// Which rows are tested against which.
#[derive(Clone, Debug, PartialEq)]
pub enum Partition {
    LeaveOneOut,
    /// Each set of rows in turn, against those of the other sets. Each set ascends.
    Folds(Vec<Vec<u32>>),
    /// One set of rows against all the others.
    Holdout(Vec<u32>),
}

impl Partition {
    /// The rows that are tested together, each set ascending. Rows left out singly are in none.
    pub fn tested_sets(&self) -> Vec<Vec<u32>> {
        match self {
            Self::LeaveOneOut => Vec::new(),
            Self::Folds(folds) => folds.clone(),
            Self::Holdout(tested) => {
                let mut rows = tested.clone();
                rows.sort_unstable();
                vec![rows]
            }
        }
    }

    /// The rows that are tested in any round.
    pub fn tested_rows(&self, features: &FeatureMatrix) -> Vec<u32> {
        match self {
            Self::Holdout(tested) => tested.clone(),
            _ => self.training_rows(features),
        }
    }

    /// The rows that are trained on in any round, ascending.
    pub fn training_rows(&self, features: &FeatureMatrix) -> Vec<u32> {
        match self {
            Self::LeaveOneOut => features.rows_without(&[]),
            Self::Holdout(tested) => features.rows_without(tested),
            Self::Folds(folds) => {
                let mut rows = folds.concat();
                // The stable sort merges runs that ascend already.
                rows.sort();
                rows
            }
        }
    }

    /// The rows that are trained on in the first round, ascending.
    pub fn first_training_rows(&self, features: &FeatureMatrix) -> Vec<u32> {
        let rows = self.training_rows(features);
        match self {
            Self::LeaveOneOut => without(&rows, &[0]),
            Self::Folds(folds) => without(&rows, &folds[0]),
            Self::Holdout(_) => rows,
        }
    }
}

/// `rows` and `left_out` must both ascend.
pub fn without(rows: &[u32], left_out: &[u32]) -> Vec<u32> {
    let mut left_out = left_out.iter().peekable();
    let kept = rows.iter().filter(|row| left_out.next_if_eq(row).is_none());
    kept.copied().collect()
}

/// The two sets of rows of `train_test_split`, each in its order.
pub struct Holdout {
    pub training: Vec<u32>,
    pub test: Vec<u32>,
}

impl Holdout {
    pub fn shuffled(rows: usize, test_rows: usize, seed: u32) -> Self {
        let mut test: Vec<u32> = (0..rows as u32).collect();
        Random::new(seed).shuffle(&mut test);
        let training = test.split_off(test_rows);
        Self { training, test }
    }

    /// With `stratify=y`. Every draw from the generator must come in scikit-learn's order.
    pub fn stratified(samples: &Samples, test_rows: usize, seed: u32) -> Self {
        let mut random = Random::new(seed);
        let mut classes = rows_by_class(&samples.classes, 0..samples.rows() as u32);
        classes.sort_by_key(|rows| samples.label_order[samples.classes[rows[0] as usize] as usize]);

        let sizes: Vec<usize> = classes.iter().map(Vec::len).collect();
        let training_sizes = apportion(&sizes, samples.rows() - test_rows, &mut random);
        let rest = sizes.iter().zip(&training_sizes);
        let rest: Vec<usize> = rest.map(|(all, training)| all - training).collect();
        // The test rows are the rest, but scikit-learn apportions them too, and may draw for that.
        apportion(&rest, test_rows, &mut random);

        let mut training = Vec::new();
        let mut test = Vec::new();
        for (mut rows, training_size) in classes.into_iter().zip(training_sizes) {
            random.shuffle(&mut rows);
            training.extend(&rows[..training_size]);
            test.extend(&rows[training_size..]);
        }

        random.shuffle(&mut training);
        random.shuffle(&mut test);
        Self { training, test }
    }
}

/// Shares `total` in proportion to `sizes`. What rounding down leaves over goes to the largest
/// remainders, and by lot among equal ones. They are floats, since scikit-learn's are.
fn apportion(sizes: &[usize], total: usize, random: &mut Random) -> Vec<usize> {
    let whole = sizes.iter().sum::<usize>() as f64;
    let quota = |at: usize| sizes[at] as f64 / whole * total as f64;
    let remainder = |&at: &usize| quota(at).fract();

    let mut order: Vec<usize> = (0..sizes.len()).collect();
    let mut shares: Vec<usize> = order.iter().map(|&at| quota(at) as usize).collect();
    let mut left_over = total - shares.iter().sum::<usize>();

    order.sort_by(|a, b| remainder(b).total_cmp(&remainder(a)));
    for equals in order.chunk_by_mut(|a, b| remainder(a) == remainder(b)) {
        if left_over == 0 {
            break;
        }
        random.shuffle(equals);
        for &at in equals.iter().take(left_over) {
            shares[at] += 1;
            left_over -= 1;
        }
    }
    shares
}

/// The folds of `StratifiedKFold`, when it is given `rows` in this order.
pub fn stratified_folds(
    classes: &[Class],
    rows: &[u32],
    fold_count: usize,
    seed: Option<u32>,
) -> Partition {
    let mut random = seed.map(Random::new);
    let mut folds = vec![Vec::new(); fold_count];
    let mut assigned = 0;

    for rows in rows_by_class(classes, rows.iter().copied()) {
        // Giving the rows, sorted by class, to the folds in turn fixes how many of a class each gets.
        let turns = assigned..assigned + rows.len();
        let mut assignments: Vec<usize> = turns.map(|turn| turn % fold_count).collect();
        assigned += rows.len();

        assignments.sort_unstable();
        if let Some(random) = &mut random {
            random.shuffle(&mut assignments);
        }
        for (row, fold) in rows.into_iter().zip(assignments) {
            folds[fold].push(row);
        }
    }
    ascending(folds)
}

/// The folds of `KFold`, when it is given `rows` in this order.
pub fn plain_folds(rows: &[u32], fold_count: usize, seed: Option<u32>) -> Partition {
    let mut rows = rows.to_vec();
    if let Some(seed) = seed {
        Random::new(seed).shuffle(&mut rows);
    }

    // The first folds take a row more each, until none is left over.
    let start = |fold: usize| fold * (rows.len() / fold_count) + fold.min(rows.len() % fold_count);
    let folds = (0..fold_count).map(|fold| rows[start(fold)..start(fold + 1)].to_vec());
    ascending(folds.collect())
}

fn ascending(mut folds: Vec<Vec<u32>>) -> Partition {
    for fold in &mut folds {
        fold.sort_unstable();
    }
    Partition::Folds(folds)
}

/// The classes come in order of appearance, which is how `StratifiedKFold` numbers them.
fn rows_by_class(classes: &[Class], rows: impl Iterator<Item = u32>) -> Vec<Vec<u32>> {
    let mut groups: Vec<Vec<u32>> = Vec::new();
    let mut group_of = HashMap::default();
    for row in rows {
        let class = classes[row as usize];
        let group = *group_of.entry(class).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Vec::new());
        }
        groups[group].push(row);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holdout_takes_the_rows_that_scikit_learn_does() {
        let holdout = Holdout::shuffled(150, 30, 42);
        assert_eq!(holdout.test[..6], [73, 18, 118, 78, 76, 31]);
    }
}
