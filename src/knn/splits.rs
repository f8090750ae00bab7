//! Splits that equal scikit-learn's for the same seed.

use rand_mt::Mt;

use super::samples::Class;

/// NumPy's legacy `RandomState`, whose stream is fixed for good.
pub struct Random(Mt);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(Mt::new(seed))
    }

    pub fn with_key(key: impl IntoIterator<Item = u32, IntoIter: Clone>) -> Self {
        Self(Mt::new_with_key(key))
    }

    /// A whole number from 0 to `most`, drawn by masked rejection.
    pub fn up_to(&mut self, most: usize) -> usize {
        let mask = (most + 1).next_power_of_two() - 1;
        std::iter::repeat_with(|| self.0.next_u32() as usize & mask)
            .find(|&drawn| drawn <= most)
            .expect("the stream has no end")
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in (1..items.len()).rev() {
            items.swap(at, self.up_to(at));
        }
    }
}

/// The test rows of `train_test_split`, in its order.
pub fn holdout(rows: usize, test_rows: usize, seed: u32) -> Vec<u32> {
    let mut order: Vec<u32> = (0..rows as u32).collect();
    Random::new(seed).shuffle(&mut order);
    order.truncate(test_rows);
    order
}

/// The test rows of each fold of `StratifiedKFold`.
pub fn stratified_folds(classes: &[Class], folds: usize, seed: Option<u32>) -> Vec<Vec<u32>> {
    // scikit-learn numbers the classes in order of appearance.
    let mut members: Vec<Vec<u32>> = Vec::new();
    let mut numbers = foldhash::HashMap::default();
    for (row, class) in classes.iter().enumerate() {
        let number = *numbers.entry(class).or_insert(members.len());
        members.resize(members.len().max(number + 1), Vec::new());
        members[number].push(row as u32);
    }
    // Dealing the rows, sorted by class, round the folds fixes how many of a class each gets.
    let (mut random, mut dealt, mut tests) = (seed.map(Random::new), 0, vec![Vec::new(); folds]);
    for rows in members {
        let mut places: Vec<usize> = (dealt..dealt + rows.len()).map(|at| at % folds).collect();
        dealt += rows.len();
        places.sort_unstable();
        if let Some(random) = &mut random {
            random.shuffle(&mut places);
        }
        rows.into_iter()
            .zip(places)
            .for_each(|(row, fold)| tests[fold].push(row));
    }
    tests.iter_mut().for_each(|rows| rows.sort_unstable());
    tests
}
