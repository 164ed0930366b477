//! A dense layer, `y = W·x + b`, whose weights are packed once for this CPU's matrix kernel.

use std::io;

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

use super::int8;
use super::weights::Weights;
use crate::learn::encoder::Precision;

/// Maps rows of `IN` values to rows of `OUT` values.
pub(super) struct Linear<const IN: usize, const OUT: usize> {
    matrix: PackedMatrix<IN, OUT>,
    bias: Vec<f32>,
}

enum PackedMatrix<const IN: usize, const OUT: usize> {
    Int8(int8::QuantisedMatrix<IN, OUT>),
    Float32(PackedBMatrix<f32>),
}

/// One thread's kernels and buffers.
#[derive(Default)]
pub(super) struct Scratch {
    int8: int8::Scratch,
    float32: GemmExecutor,
}

impl<const IN: usize, const OUT: usize> Linear<IN, OUT> {
    /// Reads the layers under `names` as one, whose outputs are theirs end to end.
    pub fn read(weights: &Weights, names: &[String], precision: Precision) -> io::Result<Self> {
        let (mut matrix, mut bias) = (Vec::new(), Vec::new());
        for name in names {
            matrix.extend(weights.tensor(&format!("{name}.weight"))?);
            bias.extend(weights.tensor(&format!("{name}.bias"))?);
        }
        Ok(Self::new(matrix.as_chunks().0, bias, precision))
    }

    /// `channels` holds the weights of each output.
    fn new(channels: &[[f32; IN]], bias: Vec<f32>, precision: Precision) -> Self {
        let matrix = match precision {
            Precision::Int8 => PackedMatrix::Int8(int8::QuantisedMatrix::new(channels)),
            Precision::Float32 => {
                let matrix = Matrix::from_data([OUT, IN], channels.as_flattened());
                PackedMatrix::Float32(GemmExecutor::<f32>::new().prepack_b(matrix.transposed()))
            }
        };
        Self { matrix, bias }
    }

    /// A row for each row of `input`, at the start of `buffer`.
    pub fn apply<'a>(
        &self,
        input: &[[f32; IN]],
        buffer: &'a mut Vec<[f32; OUT]>,
        scratch: &mut Scratch,
    ) -> &'a mut [[f32; OUT]] {
        // It never shrinks, since growing again would fill it with zeros for nothing.
        buffer.resize(buffer.len().max(input.len()), [0.0; OUT]);
        let output = &mut buffer[..input.len()];
        match &self.matrix {
            PackedMatrix::Int8(matrix) => matrix.apply(input, &self.bias, output, &mut scratch.int8),
            PackedMatrix::Float32(matrix) => {
                let input = Matrix::from_data([input.len(), IN], input.as_flattened());
                let (input, matrix) = (GemmInputA::Unpacked(input), GemmInputB::Packed(matrix));
                let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..Default::default() };
                (scratch.float32.gemm(output.as_flattened_mut(), input, matrix, options))
                    .expect("the types fix the shapes");
            }
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn both_precisions_follow_the_definition_for_rows_of_any_size_and_sign() {
        let wave = |phase: usize| from_fn(|i| ((i * 7 + phase * 13) as f32).sin());
        // The constant row and channel would saturate a kernel that adds products in 16 bits.
        let channels: [[f32; 96]; 5] = [wave(0), wave(1), wave(2), [1.0; 96], [0.0; 96]];
        let input = [wave(3), wave(4).map(|x| x * 1e3), [1.0; 96], [-0.01; 96], [0.0; 96]];
        let bias = [0.5, -1.0, 2.0, 0.0, 3.0];

        for (precision, tolerance) in [(Precision::Float32, 1e-4), (Precision::Int8, 0.15)] {
            let mut buffer: Vec<[f32; 5]> = Vec::new();
            let linear = Linear::new(&channels, bias.to_vec(), precision);
            let output = linear.apply(&input, &mut buffer, &mut Scratch::default());

            for (input, output) in input.iter().zip(output) {
                let size = input.iter().fold(0.0, |size, x| x.abs().max(size));
                for (index, channel) in channels.iter().enumerate() {
                    let product: f32 = input.iter().zip(channel).map(|(x, w)| x * w).sum();
                    let error = (output[index] - product - bias[index]).abs();
                    assert!(error <= tolerance * size, "{precision:?} is off by {error}");
                }
            }
        }
    }
}
