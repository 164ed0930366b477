//! Weights for each place and class. Classes come in bands, so that one pass over a text scores a whole band.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::is_table;

pub(super) const BAND: usize = 8;
pub(super) type Lanes = [f32; BAND];

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::learn) struct Linear {
    pub(super) classes: usize,
    /// For each band, a row for each place.
    pub(super) bands: Vec<Vec<Lanes>>,
}

impl Linear {
    pub(super) fn zeros(places: usize, classes: usize) -> Self {
        Self { classes, bands: vec![vec![[0.0; BAND]; places]; classes.div_ceil(BAND)] }
    }

    pub(super) fn has_shape(&self, places: usize, classes: usize) -> bool {
        self.classes == classes && is_table(&self.bands, classes.div_ceil(BAND), places)
    }

    pub fn scores(&self, values: &[(u32, f32)]) -> Vec<f32> {
        self.bands.iter().flat_map(|band| dot(band, values)).take(self.classes).collect()
    }

    pub fn weight(&self, place: u32, class: usize) -> f32 {
        self.bands[class / BAND][place as usize][class % BAND]
    }

    pub(super) fn weight_mut(&mut self, place: usize, class: usize) -> &mut f32 {
        &mut self.bands[class / BAND][place][class % BAND]
    }
}

pub(super) fn dot(band: &[Lanes], values: &[(u32, f32)]) -> Lanes {
    values.iter().fold([0.0; BAND], |sums, &(place, value)| {
        let weights = &band[place as usize];
        from_fn(|lane| sums[lane] + value * weights[lane])
    })
}

pub(super) fn add(band: &mut [Lanes], values: &[(u32, f32)], steps: Lanes) {
    for &(place, value) in values {
        let weights = &mut band[place as usize];
        *weights = from_fn(|lane| weights[lane] + value * steps[lane]);
    }
}
