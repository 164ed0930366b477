//! Matrix products in 8-bit integers.
//!
//! Each output channel's weights have their own scale, and each input row has its own scale and
//! zero point, so a token's result does not depend on the other rows:
//!
//! `y[row][channel] = row_scale · channel_scale · Σ (x − zero_point) · w + bias[channel]`

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_simd::{Isa, SimdOp};
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

type Kernel = GemmExecutor<u8, i8, i32>;

/// Weights rounded to 8 bits and packed for this CPU.
pub(super) struct QuantisedMatrix<const IN: usize, const OUT: usize> {
    packed: PackedBMatrix<i8>,
    channel_scales: Vec<f32>,
}

/// One thread's kernel and buffers.
#[derive(Default)]
pub(super) struct Scratch {
    kernel: Kernel,
    rows: Vec<u8>,
    row_scales: Vec<f32>,
    zero_points: Vec<u8>,
}

impl<const IN: usize, const OUT: usize> QuantisedMatrix<IN, OUT> {
    /// `channels` holds the weights of each output.
    pub fn new(channels: &[[f32; IN]]) -> Self {
        let kernel = Kernel::new();
        // Without VNNI, x86 adds pairs of products in 16 bits, and 2 · 255 · 64 just fits.
        let levels = if kernel.may_saturate() { 64.0 } else { 127.0 };
        let (mut bytes, mut channel_scales) = (vec![[0; IN]; OUT], Vec::new());
        for (channel, bytes) in channels.iter().zip(&mut bytes) {
            let (min, max) = MinMax::new(channel).dispatch();
            let scale = (max.max(-min) / levels).max(f32::MIN_POSITIVE);
            Round { values: channel, scale, zero_point: 0, bytes }.dispatch();
            channel_scales.push(scale);
        }
        let signed: &[i8] = bytemuck::cast_slice(bytes.as_flattened());
        let matrix = Matrix::from_data([OUT, IN], signed);
        Self { packed: kernel.prepack_b(matrix.transposed()), channel_scales }
    }

    /// Multiplies each row of `input` by the weights and adds `bias`.
    pub fn apply(&self, input: &[[f32; IN]], bias: &[f32], output: &mut [[f32; OUT]], scratch: &mut Scratch) {
        scratch.quantise(input);
        let rows = Matrix::from_data([input.len(), IN], scratch.rows.as_slice());
        let zero_points = QuantParams { zero_point: &scratch.zero_points };
        // Left to the product, the rows would be packed again for each block of columns.
        let rows = scratch.kernel.prepack_a_quantized(rows, zero_points).expect("a zero point for each row");
        // The integer sums borrow the output's memory, which halves what has to stay in cache.
        let sums = bytemuck::cast_slice_mut(output.as_flattened_mut());
        (scratch.kernel.gemm(
            sums,
            GemmInputA::Packed(&rows),
            GemmInputB::Packed(&self.packed),
            GemmOptions::default(),
        ))
        .expect("the types fix the shapes");
        Rescale { output, row_scales: &scratch.row_scales, channel_scales: &self.channel_scales, bias }.dispatch();
    }
}

impl Scratch {
    fn quantise<const IN: usize>(&mut self, input: &[[f32; IN]]) {
        self.rows.resize(input.len() * IN, 0);
        self.row_scales.clear();
        self.zero_points.clear();
        for (row, bytes) in input.iter().zip(self.rows.chunks_exact_mut(IN)) {
            let (min, max) = MinMax::new(row).dispatch();
            let (min, max) = (min.min(0.0), max.max(0.0));
            // One level is left for rounding the zero point up, so every value fits in a byte.
            let scale = ((max - min) / 254.0).max(f32::MIN_POSITIVE);
            let zero_point = (-min / scale).ceil() as u8;
            Round { values: row, scale, zero_point, bytes }.dispatch();
            self.row_scales.push(scale);
            self.zero_points.push(zero_point);
        }
    }
}

/// Writes the low byte of `round(value / scale) + zero_point` for each value.
///
/// `rten_vecmath::Quantize` does this too, but its inner loop is not inlined, which made the whole
/// encoder take half as long again.
struct Round<'a> {
    values: &'a [f32],
    scale: f32,
    zero_point: u8,
    bytes: &'a mut [u8],
}

impl SimdOp for Round<'_> {
    type Output = ();

    // Dispatch compiles this plain loop once for each instruction set.
    #[inline(always)]
    fn eval<I: Isa>(self, _: I) {
        // Floats near 1.5 · 2²³ are one apart, so adding it leaves a rounded integer in the low
        // bits. Unlike a cast, that vectorises.
        let offset = 12_582_912.0 + f32::from(self.zero_point);
        let inverse = self.scale.recip();
        for (byte, value) in self.bytes.iter_mut().zip(self.values) {
            *byte = (value * inverse + offset).to_bits() as u8;
        }
    }
}

/// Turns the integer sums whose bits fill `output` into the floats they stand for.
struct Rescale<'a, const OUT: usize> {
    output: &'a mut [[f32; OUT]],
    row_scales: &'a [f32],
    channel_scales: &'a [f32],
    bias: &'a [f32],
}

impl<const OUT: usize> SimdOp for Rescale<'_, OUT> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) {
        for (row, row_scale) in self.output.iter_mut().zip(self.row_scales) {
            for ((value, scale), bias) in row.iter_mut().zip(self.channel_scales).zip(self.bias) {
                *value = value.to_bits().cast_signed() as f32 * (row_scale * scale) + bias;
            }
        }
    }
}
