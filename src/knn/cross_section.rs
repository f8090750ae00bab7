//! A line or a plane in the space of the features.

#[derive(Clone, PartialEq)]
pub struct CrossSection {
    /// The features that vary.
    axes: Vec<usize>,
    /// A value for every feature, which is 0 along the axes.
    origin: Vec<f64>,
}

impl CrossSection {
    /// The whole space of one or two features.
    pub fn whole(width: usize) -> Self {
        Self {
            axes: (0..width).collect(),
            origin: vec![0.0; width],
        }
    }

    /// Holds all features but the axes at the values of a point.
    pub fn through(point: &[f64], axes: &[usize]) -> Self {
        let mut origin = point.to_vec();
        for &axis in axes {
            origin[axis] = 0.0;
        }
        Self {
            axes: axes.to_vec(),
            origin,
        }
    }

    pub fn axes(&self) -> &[usize] {
        &self.axes
    }

    /// Makes `point` the one at these coordinates.
    pub(super) fn locate(&self, coordinates: &[f64], point: &mut Vec<f64>) {
        point.clone_from(&self.origin);
        for (&axis, &value) in self.axes.iter().zip(coordinates) {
            point[axis] = value;
        }
    }
}
