//! One transformer layer: self-attention, then a feed-forward block.

use std::io;
use std::ops::Range;

use rten_simd::SimdUnaryOp;
use rten_vecmath::Gelu;

use super::attention::{Projections, attend};
use super::linear::{Linear, Scratch};
use super::norm::Norm;
use super::weights::Weights;
use crate::learn::encoder::{DIMENSIONS, Embedding, Precision};

const EXPANDED: usize = 4 * DIMENSIONS;
/// Of the feed-forward block, whose wide rows must stay in cache.
const ROWS_AT_ONCE: usize = 128;

/// A layer's weights.
pub(super) struct Layer {
    /// Queries, keys and values, in one product.
    project: Linear<DIMENSIONS, { 3 * DIMENSIONS }>,
    mix_heads: Linear<DIMENSIONS, DIMENSIONS>,
    attention_norm: Norm,
    expand: Linear<DIMENSIONS, EXPANDED>,
    contract: Linear<EXPANDED, DIMENSIONS>,
    output_norm: Norm,
}

/// A layer's intermediate results, with a row for each token.
#[derive(Default)]
pub(super) struct Activations {
    projections: Vec<Projections>,
    context: Vec<Embedding>,
    expanded: Vec<[f32; EXPANDED]>,
    updates: Vec<Embedding>,
    scratch: Scratch,
}

impl Layer {
    /// Reads the layer of this index.
    pub fn read(weights: &Weights, index: usize, precision: Precision) -> io::Result<Self> {
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let projections = ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}")));
        Ok(Self {
            project: Linear::read(weights, &projections, precision)?,
            mix_heads: Linear::read(weights, &[name("attention.output.dense")], precision)?,
            attention_norm: Norm::read(weights, &name("attention.output.LayerNorm"))?,
            expand: Linear::read(weights, &[name("intermediate.dense")], precision)?,
            contract: Linear::read(weights, &[name("output.dense")], precision)?,
            output_norm: Norm::read(weights, &name("output.LayerNorm"))?,
        })
    }

    /// Updates `states`, of which `texts` gives each text's rows.
    pub fn apply(&self, states: &mut [Embedding], texts: &[Range<usize>], activations: &mut Activations) {
        let Activations { projections, context, expanded, updates, scratch } = activations;

        let projections = self.project.apply(states, projections, scratch);
        context.resize(states.len(), [0.0; DIMENSIONS]);
        for text in texts {
            attend(&projections[text.clone()], &mut context[text.clone()]);
        }
        self.attention_norm.add_and_normalise(states, self.mix_heads.apply(context, updates, scratch));

        for states in states.chunks_mut(ROWS_AT_ONCE) {
            let expanded = self.expand.apply(states, expanded, scratch);
            Gelu {}.map_mut(expanded.as_flattened_mut());
            self.output_norm.add_and_normalise(states, self.contract.apply(expanded, updates, scratch));
        }
    }
}
