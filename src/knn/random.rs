//! Choices that look random and are the same on every run.

use rand_mt::Mt;

/// NumPy's legacy `RandomState`, whose stream is fixed for good.
#[derive(Clone)]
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
        loop {
            let drawn = self.0.next_u32() as usize & mask;
            if drawn <= most {
                return drawn;
            }
        }
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in (1..items.len()).rev() {
            items.swap(at, self.up_to(at));
        }
    }
}

/// At most `most` of `0..count`, one from each equal stretch. The position within the stretch
/// varies, so that a file whose classes take turns does not lose one.
pub fn spread_out(count: usize, most: usize) -> Vec<usize> {
    let taken = most.min(count);
    let pick = |stretch: usize| {
        let start = stretch * count / taken;
        let end = (stretch + 1) * count / taken;
        start + fibonacci_hash(stretch) % (end - start)
    };
    (0..taken).map(pick).collect()
}

/// The top 24 bits of the product with 2⁶⁴ over the golden ratio, which follow no short period.
fn fibonacci_hash(number: usize) -> usize {
    ((number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize
}
