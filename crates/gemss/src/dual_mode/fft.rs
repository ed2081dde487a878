//! The values of all the equations at many points, by a pruned additive FFT.
//!
//! Let Vⱼ be the field elements below 2^j as integers, and sⱼ the GF(2)-linear polynomial of degree
//! 2^j that vanishes on Vⱼ and is 1 at 2^j. A polynomial is written as f₀ + sⱼ·f₁, and so are f₀ and
//! f₁ in turn. On a coset c + Vⱼ₊₁ it then equals g = f₀ + sⱼ(c)·f₁ on the lower half, and g + f₁ on
//! the upper half. Halves that hold no point are skipped.

use alloc::vec;
use alloc::vec::Vec;

use gf2n::{Field, Limbs};
use mq_gf2::bits;

use super::sliced::{BITS, Factors, Multiplier, Sliced, WIDTH};

/// The polynomial sⱼ.
struct Vanishing {
    /// The coefficients of Y, Y², Y⁴, …, Y^(2^j).
    coefficients: Vec<Limbs>,
    /// The values at 1, 2, 4, …
    images: [u32; BITS],
}

impl Vanishing {
    fn first(field: &Field, count: usize) -> Vec<Self> {
        let evaluate = |coefficients: &[Limbs], bit: usize| {
            let mut power = field.truncate_words(&[1 << bit]);
            coefficients.iter().fold(Limbs::ZERO, |sum, coefficient| {
                let term = field.mul(coefficient, &power);
                power = field.square(&power);
                sum + term
            })
        };
        let mut next = vec![Limbs::ONE];
        let polynomial = |j| {
            let scale = field.invert_or_zero(&evaluate(&next, j));
            let coefficients: Vec<Limbs> = next.iter().map(|c| field.mul(c, &scale)).collect();
            // sⱼ² + sⱼ vanishes on Vⱼ₊₁.
            next = [&coefficients[..], &[Limbs::ZERO]].concat();
            for (higher, coefficient) in next[1..].iter_mut().zip(&coefficients) {
                *higher += field.square(coefficient);
            }
            Self {
                images: core::array::from_fn(|bit| evaluate(&coefficients, bit).0[0] as u32),
                coefficients,
            }
        };
        (0..count).map(polynomial).collect()
    }

    fn at(&self, point: u32) -> u32 {
        let share = |bit: usize| self.images[bit] & (point >> bit & 1).wrapping_neg();
        (0..BITS).fold(0, |sum, bit| sum ^ share(bit))
    }
}

/// The equations as polynomials over GF(2^k), ready for evaluation.
pub(super) struct Polynomials {
    field: Field,
    factors: Factors,
    vanishing: Vec<Vanishing>,
    /// The coefficients in the basis of the products of the sⱼ, for each [`WIDTH`] equations.
    slabs: Vec<Vec<Sliced>>,
}

impl Polynomials {
    /// From the cells of a system by monomial. k cells in a row are one coefficient, already sliced.
    pub(super) fn new(field: Field, cells: &[u8], cell_len: usize) -> Self {
        let coefficients = cells.chunks(field.degree() * cell_len);
        let len = coefficients.len().next_power_of_two();
        let mut polynomials = Self {
            field,
            factors: Factors::new(&field),
            vanishing: Vanishing::first(&field, len.ilog2() as usize),
            slabs: Vec::new(),
        };
        for first_byte in (0..cell_len).step_by(WIDTH / 8) {
            let mut slab = vec![Sliced::default(); len];
            for (sliced, cells) in slab.iter_mut().zip(coefficients.clone()) {
                for (register, cell) in sliced.0.iter_mut().zip(cells.chunks_exact(cell_len)) {
                    bits::from_le_bytes(register, &cell[first_byte..]);
                }
            }
            polynomials.change_basis(&mut slab, coefficients.len());
            polynomials.slabs.push(slab);
        }
        polynomials
    }

    fn multiplier(&self) -> Multiplier<'_> {
        Multiplier::new(self.field.backend(), &self.factors)
    }

    /// Divides by each sⱼ from the highest down. The coefficients from `used` on are zero.
    fn change_basis(&self, slab: &mut [Sliced], used: usize) {
        let (mut multiplier, mut quotient) = (self.multiplier(), Vec::new());
        // s₀ is Y, and leaves nothing to do.
        for (j, divisor) in self.vanishing.iter().enumerate().skip(1).rev() {
            let inverse = self.field.invert_or_zero(&divisor.coefficients[j]).0[0] as u32;
            // The other terms of sⱼ have at most half its degree, so a quarter is divided at once.
            let quarter = 1 << (j - 1);
            for block in slab
                .chunks_exact_mut(4 * quarter)
                .take(used.div_ceil(4 * quarter))
            {
                for start in [3 * quarter, 2 * quarter] {
                    let (lower, leading) = block[..start + quarter].split_at_mut(start);
                    quotient.clear();
                    quotient.resize(quarter, Sliced::default());
                    multiplier.add_products(&mut quotient, leading, inverse, false);
                    leading.copy_from_slice(&quotient);
                    for (i, coefficient) in divisor.coefficients[..j].iter().enumerate() {
                        let target = &mut lower[start - 2 * quarter + (1 << i)..];
                        multiplier.add_products(target, leading, coefficient.0[0] as u32, false);
                    }
                }
            }
        }
    }

    /// Calls `visit` for each run of `points` that share a coset, with the values at them for each
    /// [`WIDTH`] equations. The points must be distinct and rising.
    pub(super) fn evaluate(&self, points: &[u32], mut visit: impl FnMut(&[Vec<Sliced>])) {
        let depth = self.vanishing.len();
        let (mut multiplier, mut work) = (self.multiplier(), Vec::new());
        let mut values = vec![Vec::new(); self.slabs.len()];
        for points in points.chunk_by(|a, b| a >> depth == b >> depth) {
            for (slab, values) in self.slabs.iter().zip(&mut values) {
                work.clone_from(slab);
                values.clear();
                self.descend(&mut multiplier, &mut work, points, values);
            }
            visit(&values);
        }
    }

    /// `points` lie in one coset, which has as many elements as `polynomial` has coefficients.
    fn descend(
        &self,
        multiplier: &mut Multiplier<'_>,
        polynomial: &mut [Sliced],
        points: &[u32],
        values: &mut Vec<Sliced>,
    ) {
        let half = polynomial.len() / 2;
        if half == 0 {
            return values.extend_from_slice(polynomial);
        }
        let (low, high) = polynomial.split_at_mut(half);
        // sⱼ is constant on each half, so the half of the first point comes out in `low`.
        let factor = self.vanishing[half.ilog2() as usize].at(points[0]);
        let in_first_half = |point: &u32| (point ^ points[0]) & half as u32 == 0;
        let (first, second) = points.split_at(points.partition_point(in_first_half));
        multiplier.add_products(low, high, factor, !second.is_empty());
        self.descend(multiplier, low, first, values);
        if !second.is_empty() {
            self.descend(multiplier, high, second, values);
        }
    }
}
