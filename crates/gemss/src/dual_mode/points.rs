//! The points at which equations are committed, and evaluation at a few of them.

use alloc::vec::Vec;

use gf2n::bulk::{Column, Matrix};
use gf2n::{Field, Limbs};
use keccak::{Keccak, State1600};
use mq_gf2::bits;

use super::Parameters;
use super::parameters::PER_WORD;

/// The elements of GF(2^k) that are packed in `word`.
pub(super) fn unpack(word: u64, field_bits: usize) -> [u32; PER_WORD] {
    core::array::from_fn(|slot| (word >> (slot * field_bits)) as u32 & ((1 << field_bits) - 1))
}

/// Squeezes the points from their seed. That is SHA-3 with its output continued, and not SHAKE.
pub(super) fn expand(parameters: &Parameters, seed: &[u8]) -> Vec<u32> {
    let mut state = State1600::default();
    let rate = state.len() - parameters.hash().len() / 4;
    bits::from_le_bytes(&mut state, seed);
    state[seed.len() / 8] = 0x06;
    state[rate - 1] = 1 << 63;
    let mut points = Vec::with_capacity(parameters.points() + PER_WORD * rate);
    Keccak::new().with_f1600(|permute| {
        while points.len() < parameters.points() {
            permute(&mut state);
            for &word in &state[..rate] {
                points.extend(unpack(word, parameters.field_bits()));
            }
        }
    });
    points.truncate(parameters.points());
    points
}

/// Evaluates equations, read as polynomials over GF(2^k), at the points of a signature's openings.
///
/// A polynomial is cut into blocks. Their sum, weighted by the giant steps of a point, is one short
/// polynomial, whose value is its dot product with the baby steps.
pub(super) struct Evaluator {
    /// For each point z: 1, z, z², … up to the length of a block.
    baby_steps: Vec<Column>,
    /// For each point z: the power of z at which each block starts.
    giant_steps: Vec<Column>,
    coefficients: Column,
    blocks: Matrix,
    sum: Column,
}

impl Evaluator {
    pub(super) fn new(field: &Field, coefficients: usize, points: &[u32]) -> Self {
        let width = coefficients.isqrt().next_multiple_of(16);
        let blocks = coefficients.div_ceil(width);
        let element = |&point| field.truncate_words(&[u64::from(point)]);
        let points = Column::from_elements(field, points.iter().map(element));
        let (baby_steps, stride) = powers(&points, width);
        Self {
            baby_steps,
            giant_steps: powers(&stride, blocks).0,
            coefficients: Column::zeroed(field, blocks * width),
            blocks: Matrix::zeroed(field, blocks, width),
            sum: Column::zeroed(field, width),
        }
    }

    /// The value of `equation` at each point.
    pub(super) fn values(&mut self, equation: &[u64]) -> impl Iterator<Item = u32> {
        let (k, width) = (self.sum.field().degree(), self.sum.len());
        let word = |index| u128::from(equation.get(index).copied().unwrap_or(0));
        for (index, slots) in self
            .coefficients
            .plane_mut(0)
            .chunks_mut(PER_WORD)
            .enumerate()
        {
            let start = index * PER_WORD * k;
            let packed = (word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64);
            for (slot, coefficient) in slots.iter_mut().zip(unpack(packed as u64, k)) {
                *slot = u64::from(coefficient);
            }
        }
        let starts = (0..self.coefficients.len()).step_by(width);
        self.blocks
            .load(starts.map(|start| self.coefficients.span(start..start + width)));
        self.baby_steps
            .iter()
            .zip(&self.giant_steps)
            .map(|(baby, giant)| {
                self.blocks.apply(self.sum.span_mut(..), giant.span(..), 0);
                self.sum.span(..).dot(baby.span(..)).0[0] as u32
            })
    }
}

/// The first `count` powers of each base, and the next power of all of them.
fn powers(bases: &Column, count: usize) -> (Vec<Column>, Column) {
    let field = bases.field();
    let mut each = alloc::vec![Column::zeroed(field, count); bases.len()];
    let mut power = Column::zeroed(field, bases.len());
    power.span_mut(..).fill(&Limbs::ONE);
    let mut next = power.clone();
    for exponent in 0..count {
        for (column, &word) in each.iter_mut().zip(power.plane(0)) {
            column.plane_mut(0)[exponent] = word;
        }
        next.span_mut(..)
            .set_products(power.span(..), bases.span(..));
        core::mem::swap(&mut power, &mut next);
    }
    (each, power)
}
