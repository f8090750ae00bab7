//! Splits that equal scikit-learn's for the same seed.

use foldhash::HashMap;

use crate::knn::random::Random;
use crate::knn::samples::Class;

/// Which rows are tested against which.
#[derive(Clone, Debug, PartialEq)]
pub enum Partition {
    LeaveOneOut,
    /// Each set of rows in turn, against all the others.
    Folds(Vec<Vec<u32>>),
    /// One set of rows against the others.
    Holdout(Vec<u32>),
}

/// The test rows of `train_test_split`, in its order.
pub fn holdout(rows: usize, test_rows: usize, seed: u32) -> Vec<u32> {
    let mut order: Vec<u32> = (0..rows as u32).collect();
    Random::new(seed).shuffle(&mut order);
    order.truncate(test_rows);
    order
}

/// The test rows of each fold of `StratifiedKFold`.
pub fn stratified_folds(classes: &[Class], fold_count: usize, seed: Option<u32>) -> Vec<Vec<u32>> {
    let mut random = seed.map(Random::new);
    let mut folds = vec![Vec::new(); fold_count];
    let mut assigned = 0;

    for rows in rows_by_class(classes) {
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

    for fold in &mut folds {
        fold.sort_unstable();
    }
    folds
}

/// The classes come in order of appearance, which is how scikit-learn numbers them.
fn rows_by_class(classes: &[Class]) -> Vec<Vec<u32>> {
    let mut groups: Vec<Vec<u32>> = Vec::new();
    let mut group_of = HashMap::default();
    for (row, class) in (0..).zip(classes) {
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
        assert_eq!(holdout(150, 30, 42)[..6], [73, 18, 118, 78, 76, 31]);
    }
}
