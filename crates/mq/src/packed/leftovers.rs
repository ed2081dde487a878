//! The second part of the hybrid layout: the equations beyond the last whole byte of a cell.

use alloc::vec;
use alloc::vec::Vec;

use crate::shape::column_start;
use crate::{Shape, bits};

const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Bit i of `byte` as byte i.
#[inline]
fn spread(byte: u8) -> u64 {
    let own_bits = (u64::from(byte) * LOW_BIT_OF_EACH_BYTE) & 0x8040_2010_0804_0201;
    (own_bits + 0x7f * LOW_BIT_OF_EACH_BYTE) >> 7 & LOW_BIT_OF_EACH_BYTE
}

/// Where the bits of the leftover equations are.
#[derive(Clone, Copy)]
pub(crate) struct Leftovers {
    pub(crate) shape: Shape,
    /// The number of leftover equations, 0 to 7.
    pub(crate) count: usize,
    /// The bits between one equation and the next.
    gap: usize,
}

impl Leftovers {
    #[inline]
    pub(crate) const fn new(shape: Shape) -> Self {
        let (count, padding) = (shape.equations() % 8, shape.monomials().wrapping_neg() % 8);
        // With under five variables the last equation may be too short to fill the gaps.
        let fills_gaps = count.saturating_sub(1) * padding <= shape.monomials();
        Self {
            shape,
            count,
            gap: if fills_gaps { padding } else { 0 },
        }
    }

    pub(crate) const fn bit_len(self) -> usize {
        self.count * self.shape.monomials()
    }

    pub(crate) const fn byte_len(self) -> usize {
        self.bit_len().div_ceil(8)
    }

    /// The bits from the start of one equation to that of the next.
    #[inline]
    pub(crate) fn stride(self) -> usize {
        self.shape.monomials() + self.gap
    }

    /// How many coefficients of the last equation, and so of all, are in their natural place.
    #[inline]
    pub(crate) fn in_place(self) -> usize {
        self.shape.monomials() - self.count.saturating_sub(1) * self.gap
    }

    /// The bit that holds an equation's coefficient number `index`, by columns.
    #[inline]
    pub(crate) fn position(self, equation: usize, index: usize) -> usize {
        match index.checked_sub(self.in_place()) {
            Some(moved) if equation + 1 == self.count => {
                moved / self.gap * self.stride() + self.shape.monomials() + moved % self.gap
            }
            _ => equation * self.stride() + index,
        }
    }

    #[inline]
    pub(crate) fn bit(self, packed: &[u8], equation: usize, index: usize) -> u8 {
        let position = self.position(equation, index);
        packed[position / 8] >> (position % 8) & 1
    }

    /// How many whole bytes of each equation can be read and written in place.
    #[inline]
    pub(crate) fn whole_bytes(self) -> usize {
        if self.stride().is_multiple_of(8) {
            self.in_place() / 8
        } else {
            0
        }
    }

    /// Packs the last byte of every cell, given by rows.
    pub(crate) fn pack(self, by_rows: &[u8]) -> Vec<u8> {
        let mut by_columns = vec![0; by_rows.len()];
        by_columns[0] = by_rows[0];
        let variables = self.shape.variables();
        for j in 0..variables {
            let mut source = 1 + j;
            for (i, cell) in by_columns[column_start(j)..][..=j].iter_mut().enumerate() {
                *cell = by_rows[source];
                source += variables - 1 - i;
            }
        }
        let mut packed = vec![0; self.byte_len()];
        let (whole, rest) = by_columns.split_at(8 * self.whole_bytes());
        for equation in 0..self.count {
            let bytes = &mut packed[equation * self.stride() / 8..];
            for (byte, cells) in bytes.iter_mut().zip(whole.as_chunks().0) {
                let bits = u64::from_le_bytes(*cells) >> equation & LOW_BIT_OF_EACH_BYTE;
                *byte = (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
            for (index, cell) in (whole.len()..).zip(rest) {
                let position = self.position(equation, index);
                packed[position / 8] |= (cell >> equation & 1) << (position % 8);
            }
        }
        packed
    }

    /// The last byte of every cell, by columns.
    pub(crate) fn unpack(self, packed: &[u8]) -> Vec<u8> {
        let mut cells = vec![0; self.shape.monomials()];
        let (whole, rest) = cells.split_at_mut(8 * self.whole_bytes());
        for equation in 0..self.count {
            let bytes = &packed[equation * self.stride() / 8..];
            for (cells, &byte) in whole.as_chunks_mut().0.iter_mut().zip(bytes) {
                *cells = (u64::from_le_bytes(*cells) | spread(byte) << equation).to_le_bytes();
            }
            let last_bits = self.last_bits(packed, equation);
            for (index, cell) in rest.iter_mut().enumerate() {
                *cell |= ((last_bits >> index) as u8 & 1) << equation;
            }
        }
        cells
    }

    /// The coefficients of an equation after its whole bytes, at most 49, and then any bits.
    #[inline(always)]
    pub(crate) fn last_bits(self, packed: &[u8], equation: usize) -> u64 {
        let first = 8 * self.whole_bytes();
        let start = equation * self.stride() + first;
        let mut word = [0];
        bits::from_le_bytes(&mut word, &packed[start / 8..]);
        // The last equation is followed by zeros, so its moved bits can be added.
        let mut last_bits = word[0] >> (start % 8);
        if equation + 1 == self.count && self.gap > 0 {
            for piece in 0..equation {
                let moved = packed[(piece + 1) * self.stride() / 8 - 1] >> (8 - self.gap);
                last_bits |= u64::from(moved) << (self.in_place() - first + piece * self.gap);
            }
        }
        last_bits
    }
}
