//! Evaluates the leftover equations of the hybrid layout where they lie.
//!
//! Column j of an equation is the bit string of the coefficients of x₀x<sub>j</sub> to
//! x<sub>j</sub>x<sub>j</sub>. If x<sub>j</sub> is 1, it adds its dot product with the point. The
//! column starts anywhere in a byte, so the point is kept at all eight shifts.

use core::ops::Range;

use gf2n_simd::{LANES, Simd};

use super::ones::{List, blocks, list_ones};
use super::{VECTOR, vector_at};
use crate::bits;
use crate::packed::Leftovers;
use crate::shape::column_start;

/// The variables that fit in a vector at any shift.
const WINDOW: usize = 8 * (VECTOR - 1);
const MOST_EQUATIONS: usize = 7;
/// Room for the last vector of whole bytes, the word after it, and a vector read from there.
const TAIL: usize = 2 * VECTOR + 8;

#[repr(align(64))]
struct Prefixes([[u8; 2 * VECTOR]; 8]);

/// The vector at `[b][VECTOR - a..]` has its first 8a + b bits set.
static PREFIXES: Prefixes = {
    let mut table = [[0; 2 * VECTOR]; 8];
    let mut i = 0;
    while i < 8 * (VECTOR + 1) {
        table[i % 8][i / 8] = if i / 8 < VECTOR {
            u8::MAX
        } else {
            (1 << (i % 8)) - 1
        };
        i += 1;
    }
    Prefixes(table)
};

/// The value of leftover equation e, as bit e.
#[inline(always)]
pub(super) fn evaluate<S: Simd>(simd: S, leftovers: Leftovers, packed: &[u8], point: &[u64]) -> u8 {
    let (variables, count) = (leftovers.shape.variables(), leftovers.count);
    let add_columns = match count {
        1 => Window::add_columns::<1>,
        2 => Window::add_columns::<2>,
        3 => Window::add_columns::<3>,
        4 => Window::add_columns::<4>,
        5 => Window::add_columns::<5>,
        6 => Window::add_columns::<6>,
        _ => Window::add_columns::<MOST_EQUATIONS>,
    };
    let (whole, stride) = (leftovers.whole_bytes(), leftovers.stride() / 8);

    // The last columns are read from a copy: it has the moved bits in place, and room to spare.
    let tail_start = whole.saturating_sub(VECTOR);
    let mut tails = [[0; TAIL]; MOST_EQUATIONS];
    for (equation, tail) in tails[..count].iter_mut().enumerate() {
        let source = &packed[equation * stride..][tail_start..whole];
        match source.first_chunk::<VECTOR>() {
            Some(vector) => tail[..VECTOR].copy_from_slice(vector),
            None => tail[..source.len()].copy_from_slice(source),
        }
        tail[source.len()..][..8]
            .copy_from_slice(&leftovers.last_bits(packed, equation).to_le_bytes());
    }

    let (mut sums, mut columns) = ([simd.zero(); MOST_EQUATIONS], List::new());
    for first in (0..variables).step_by(WINDOW) {
        let shifted = shifts(simd, point, first, WINDOW.min(variables - first));
        let window = Window {
            simd,
            shifted,
            first,
        };
        for block in blocks(first..variables) {
            list_ones(&mut columns, point, block, |j| j);
            let done = add_columns(&window, &mut sums, &columns, (packed, stride), 0..whole);
            let (rest, copies) = (&columns[done..], (tails.as_flattened(), TAIL));
            add_columns(
                &window,
                &mut sums,
                rest,
                copies,
                tail_start..tail_start + TAIL,
            );
        }
    }

    let mut value = 0;
    for (equation, sum) in sums.into_iter().enumerate() {
        if equation < count {
            let [a, b, c, d] = simd.to_array(sum);
            let parity = (a ^ b ^ c ^ d).count_ones() as u8 & 1;
            value |= (parity ^ leftovers.bit(packed, equation, 0)) << equation;
        }
    }
    value
}

/// The variables from `first` on that fit in a vector, at each shift.
struct Window<S: Simd> {
    simd: S,
    shifted: [S::Words; 8],
    first: usize,
}

impl<S: Simd> Window<S> {
    /// Adds this window's part of each column, until one is not within the bytes of an equation
    /// that are `present`, `stride` apart. Returns how many columns it did.
    fn add_columns<const COUNT: usize>(
        &self,
        sums: &mut [S::Words; MOST_EQUATIONS],
        columns: &[u32],
        (bytes, stride): (&[u8], usize),
        present: Range<usize>,
    ) -> usize {
        let Self {
            simd,
            ref shifted,
            first,
        } = *self;
        let limit = (present.len() + 1).saturating_sub(VECTOR);
        assert!((COUNT - 1) * stride + present.len() <= bytes.len());
        simd.outline(
            #[inline(always)]
            move || {
                let (mut added, mut done) = ([simd.zero(); COUNT], 0);
                for &j in columns {
                    let start = column_start(j as usize) + first;
                    let offset = start / 8 - present.start;
                    if offset >= limit {
                        break;
                    }
                    let end = start % 8 + WINDOW.min(j as usize + 1 - first);
                    let prefix = vector_at(simd, &PREFIXES.0[end % 8], VECTOR - end / 8);
                    let factors = shifted[start % 8] & prefix;
                    for (equation, sum) in added.iter_mut().enumerate() {
                        // SAFETY: the vector is within the bytes present, which the assertion covers.
                        let vector =
                            unsafe { &*bytes.as_ptr().add(equation * stride + offset).cast() };
                        *sum = *sum ^ (simd.load_bytes(vector) & factors);
                    }
                    done += 1;
                }
                for (sum, added) in sums.iter_mut().zip(added) {
                    *sum = *sum ^ added;
                }
                done
            },
        )
    }
}

/// `len` bits of `point` from `first` on, shifted up by 0 to 7 places.
#[inline(always)]
fn shifts<S: Simd>(simd: S, point: &[u64], first: usize, len: usize) -> [S::Words; 8] {
    let mut words = [0; LANES];
    bits::copy(&mut words, 0, point, first, len);
    let (high, low) = (
        simd.load(&words),
        simd.load(&[0, words[0], words[1], words[2]]),
    );
    let mut shifted = [high; 8];
    for (shift, vector) in (0..8).zip(&mut shifted) {
        *vector = simd.shl(high, simd.splat(shift)) ^ simd.shr(low, simd.splat(64 - shift));
    }
    shifted
}
