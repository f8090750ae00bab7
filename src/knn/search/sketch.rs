//! The sites in `f32`, and the proof of how far that can mislead.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::knn::classifier::Classifier;
use crate::knn::method::Metric;
use crate::knn::ruler::{Query, add_up};
use crate::knn::samples::spread_out;

/// The unit roundoff of `f32`.
const ROUNDOFF: f64 = f32::EPSILON as f64 / 2.0;

/// How gaps combine into a key, which rises with distance.
#[derive(Clone, Copy, PartialEq)]
pub enum Norm {
    Sum,
    Squares,
    Largest,
    Power(f32),
}

enum Projection {
    /// Scaled values around a typical point, times a power of two that brings them within ±1.
    Scaled { middle: Vec<f64>, zoom: f64 },
    /// Unit vectors, for cosine, with the least length that a site had.
    Directions { shortest: f64 },
    /// Each feature's distinct values numbered, for Hamming.
    Numbered(Vec<HashMap<u64, f32>>),
}

pub struct Sketch {
    projection: Projection,
    pub width: usize,
    pub norm: Norm,
    /// The most that each coordinate can differ by.
    pub caps: Vec<f32>,
}

impl Sketch {
    /// Also returns the sites' coordinates, site by site.
    pub fn new(classifier: &Classifier) -> (Self, Vec<f32>) {
        let (method, sites, features) = (
            classifier.method,
            &classifier.sites,
            classifier.samples.width(),
        );
        let ruler = || Query::from_row(classifier, classifier.point(&sites[0]));
        let (projection, caps) = match method.metric {
            Metric::Cosine => {
                let lengths = sites
                    .par_iter()
                    .with_min_len(1024)
                    .map_init(ruler, |ruler, site| {
                        ruler.direction(classifier.point(site)).1
                    });
                (
                    Projection::Directions {
                        shortest: lengths.reduce(|| f64::INFINITY, f64::min),
                    },
                    vec![f32::INFINITY; features + 1],
                )
            }
            Metric::Hamming => (
                Projection::Numbered(
                    (0..features)
                        .into_par_iter()
                        .map(|feature| number_values(classifier, feature))
                        .collect(),
                ),
                vec![1.0; features],
            ),
            _ => {
                let (middle, zoom) = middle_and_zoom(classifier);
                (
                    Projection::Scaled { middle, zoom },
                    classifier
                        .caps
                        .iter()
                        .map(|cap| (cap * zoom) as f32)
                        .collect(),
                )
            }
        };
        let norm = match method.exponent() {
            _ if method.metric == Metric::Chebyshev => Norm::Largest,
            1.0 => Norm::Sum,
            2.0 => Norm::Squares,
            p => Norm::Power(p as f32),
        };
        let sketch = Self {
            projection,
            width: caps.len(),
            norm,
            caps,
        };
        let mut points = vec![0.0; sites.len() * sketch.width];
        let places = points
            .par_chunks_mut(sketch.width)
            .zip(sites)
            .with_min_len(1024);
        places.for_each_init(ruler, |ruler, (place, site)| {
            sketch.project(ruler, classifier.point(site), place)
        });
        (sketch, points)
    }

    /// `ruler` has the scaling of the whole training set.
    fn project(&self, ruler: &Query, point: &[f64], place: &mut [f32]) {
        match &self.projection {
            Projection::Scaled { middle, zoom } => {
                for (((place, value), middle), factor) in place
                    .iter_mut()
                    .zip(point)
                    .zip(middle)
                    .zip(&ruler.classifier.fit.scale.factors)
                {
                    *place = ((value - middle) * factor * zoom) as f32;
                }
            }
            Projection::Directions { .. } => place
                .iter_mut()
                .zip(ruler.direction(point).0)
                .for_each(|(place, value)| *place = value as f32),
            Projection::Numbered(numbers) => {
                for ((place, value), numbers) in place.iter_mut().zip(point).zip(numbers) {
                    *place = numbers
                        .get(&(value + 0.0).to_bits())
                        .copied()
                        .unwrap_or(-1.0);
                }
            }
        }
    }

    /// Whether keys can be computed from dot products.
    pub fn suits_dot_products(&self) -> bool {
        self.norm == Norm::Squares && self.caps.iter().all(|cap| cap.is_infinite())
    }

    /// Writes a query's coordinates and returns the margin for its keys.
    pub fn place(&self, ruler: &Query, place: &mut Vec<f32>) -> Margin {
        place.resize(self.width, 0.0);
        let (whole, own) = (&ruler.classifier.fit.scale, &*ruler.scale);
        self.project(
            &Query::from_row(ruler.classifier, ruler.query),
            ruler.query,
            place,
        );

        // Leaving a row out changes each feature's factor, and so any distance, within a known ratio.
        let refitted = !std::ptr::eq(whole, own);
        let (mut least, mut most) = (1.0, 1.0);
        for ratio in own
            .factors
            .iter()
            .zip(&whole.factors)
            .take_while(|_| refitted)
            .map(|(own, whole)| own / whole)
        {
            (least, most) = (
                if ratio < least { ratio } else { least },
                if ratio > most { ratio } else { most },
            );
        }
        let stretch = most / least * (1.0 + 4.0 * own.error);

        // Rounding the coordinates moves a gap by a roundoff of the two values. The site's is at
        // most the query's plus the gap, so the error is a share of the query and of the gap.
        let size = add_up(place.iter().map(|value| f64::from(value.abs())));
        let (stretch, shift) = match &self.projection {
            Projection::Numbered(_) => (1.0, 0.0),
            Projection::Scaled { .. } if size > 1e9 => (1.0, f64::INFINITY),
            Projection::Scaled { zoom, .. } => (
                stretch,
                3.0 * ROUNDOFF * size + ruler.storage_error() / least * zoom,
            ),
            Projection::Directions { .. } if place[self.width - 1] > 0.0 => (1.0, f64::INFINITY),
            Projection::Directions { shortest } => {
                let moved: f64 = (0..own.centres.len())
                    .map(|at| (own.centres[at] - whole.centres[at]).abs() * whole.factors[at])
                    .sum();
                let turned = if refitted {
                    stretch - 1.0
                        + (moved + ruler.storage_error() / least) / shortest.max(f64::MIN_POSITIVE)
                } else {
                    0.0
                };
                (1.0, 3.0 * ROUNDOFF * size + ruler.error(0.0) + 4.0 * turned)
            }
        };
        if !shift.is_finite() {
            place.fill(0.0);
        }

        let exponent = ruler.classifier.method.exponent();
        // One rounding per term of the sum, a few for each gap, times the power that gaps are
        // raised to. A fractional power is rounded too, which tells most on the tiniest gaps.
        let rounding = (self.width as f64
            + 8.0 * exponent
            + if exponent.fract() == 0.0 { 0.0 } else { 200.0 })
            * ROUNDOFF;
        let underflow = 4.0 * self.width as f64 * f64::from(f32::MIN_POSITIVE);
        Margin {
            exponent,
            stretch,
            shift,
            relative: 2.5 * rounding,
            absolute: underflow,
        }
    }

    /// By how much to widen one query's radius so that it probably serves the next.
    pub fn headroom(&self, reach: usize) -> f32 {
        let exponent = match self.norm {
            Norm::Sum | Norm::Largest => 1.0,
            Norm::Squares => 2.0,
            Norm::Power(p) => p,
        };
        1.0 + (0.1 + 2.2 / (reach as f32).sqrt()) * exponent / self.width as f32
    }
}

/// How wrong one query's keys can be. A key is within `relative` and `absolute` of the power of
/// the sketched length, which is within `shift` of the true one under the whole set's scaling.
#[derive(Clone, Copy, Default)]
pub struct Margin {
    exponent: f64,
    stretch: f64,
    shift: f64,
    relative: f64,
    absolute: f64,
}

impl Margin {
    /// For keys from a grid of `steps` to the unit, which `moved` the query and a site between them.
    /// Those are exact but for two halves that are rounded down, and the conversion to `f32`.
    pub fn on_grid(self, steps: f32, moved: f32) -> Self {
        let absolute = self.absolute + 2.5 / f64::from(steps).powi(2);
        Self {
            shift: self.shift + f64::from(moved),
            relative: 8.0 * ROUNDOFF,
            absolute,
            ..self
        }
    }
    /// The largest key that a site can have while being, on paper, no farther than one with `key`.
    #[inline]
    pub fn widen(&self, key: f32) -> f32 {
        let power = (f64::from(key) + self.absolute) / (1.0 - self.relative);
        let widen = |length: f64| (length + self.shift) * self.stretch + self.shift;
        let power = match self.exponent {
            1.0 => widen(power),
            2.0 => widen(power.sqrt()).powi(2),
            p => widen(power.powf(1.0 / p)).powf(p),
        };
        ((power * (1.0 + self.relative) + self.absolute) as f32).next_up()
    }
}

fn number_values(classifier: &Classifier, feature: usize) -> HashMap<u64, f32> {
    let mut numbers = HashMap::default();
    for site in &classifier.sites {
        let next = numbers.len() as f32;
        numbers
            .entry((classifier.point(site)[feature] + 0.0).to_bits())
            .or_insert(next);
    }
    numbers
}

fn middle_and_zoom(classifier: &Classifier) -> (Vec<f64>, f64) {
    let sample = spread_out(classifier.sites.len(), 63);
    let median = |feature: usize| {
        let mut values: Vec<f64> = sample
            .iter()
            .map(|&at| classifier.point(&classifier.sites[at])[feature])
            .collect();
        *values
            .select_nth_unstable_by(sample.len() / 2, f64::total_cmp)
            .1
    };
    let middle: Vec<f64> = (0..classifier.samples.width()).map(median).collect();
    let extent = |site| {
        let columns = classifier
            .point(site)
            .iter()
            .zip(&middle)
            .zip(&classifier.fit.scale.factors);
        columns
            .map(|((value, middle), factor)| (value - middle).abs() * factor)
            .fold(0.0, |most, gap| if gap > most { gap } else { most })
    };
    let extent = classifier
        .sites
        .par_iter()
        .with_min_len(1024)
        .map(extent)
        .reduce(|| 0.0, f64::max);
    (
        middle,
        if extent > 0.0 {
            libm::exp2(-libm::log2(extent).ceil())
        } else {
            1.0
        },
    )
}
