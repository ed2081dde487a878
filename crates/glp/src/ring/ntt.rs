//! The number-theoretic transform, written once over integer lanes.
//!
//! Nine layers of butterflies split x^512 + 1 into linear factors. They form a binary tree, whose
//! node `k` (the root is 1) splits x^2m - w^2 into x^m - w and x^m + w, for w = ψ^reverse9(k).
//! The coefficients are 64 rows of eight, and each of three passes does three layers on eight rows
//! in registers:
//!
//! 1. the outer pass, on rows that are eight apart;
//! 2. the middle pass, on a block of eight neighbouring rows;
//! 3. the inner pass, on the transposed block, with another node in each lane.
//!
//! The inverse undoes them in the opposite order, and leaves a factor of 512. Sums are not reduced.
//! A product lies between -p/2 and 3p/2 whatever its input, and an `i32` holds 256p.

use gf2n_simd::{Backend, INTEGER_LANES, IntegerKernel, Integers};

use super::residue::{centre, power_vartime, quotient};
use super::{DEGREE, MODULUS};
use crate::buffer::Buffer;
use crate::vectorize::vectorize;

/// An element of order 1024.
const PSI: i32 = 42205;

type Row = [i32; INTEGER_LANES];

/// A row of centred multiplicands, with the quotients that Barrett's method needs.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Factor {
    values: Row,
    quotients: Row,
}

/// One multiplicand for each coefficient.
pub(crate) type Factors = Buffer<Factor, { DEGREE / INTEGER_LANES }>;

impl Factor {
    const fn splat(value: i32) -> Self {
        Self {
            values: [centre(value); INTEGER_LANES],
            quotients: [quotient(centre(value)); INTEGER_LANES],
        }
    }

    #[inline(always)]
    fn times<I: Integers>(&self, lanes: I, x: I::Vector) -> I::Vector {
        let quotient = lanes.mul_high(x, lanes.load(&self.quotients));
        let multiple = lanes.mul_low(quotient, lanes.load(&[MODULUS; INTEGER_LANES]));
        lanes.sub(lanes.mul_low(x, lanes.load(&self.values)), multiple)
    }
}

/// The roots of a node and of the two levels below it, level by level.
type Subtree = [Factor; 7];

struct Roots {
    outer: Subtree,
    middle: [Subtree; 8],
    inner: [Subtree; 8],
}

static FORWARD: Roots = Roots::new(PSI);
static INVERSE: Roots = Roots::new(power_vartime(PSI, 2 * DEGREE - 1));

impl Roots {
    const fn new(psi: i32) -> Self {
        let outer = Self::subtree(psi, 1, 0);
        let (mut middle, mut inner) = ([outer; 8], [outer; 8]);
        let mut block = 0;
        while block < 8 {
            middle[block] = Self::subtree(psi, 8 + block, 0);
            inner[block] = Self::subtree(psi, 64 + 8 * block, 1);
            block += 1;
        }
        Self {
            outer,
            middle,
            inner,
        }
    }

    /// Lane `i` gets the subtree of node `top + i * step`.
    const fn subtree(psi: i32, top: usize, step: usize) -> Subtree {
        let mut subtree = [Factor::splat(0); 7];
        let mut entry = 0;
        while entry < 7 * INTEGER_LANES {
            let (index, lane) = (entry / INTEGER_LANES, entry % INTEGER_LANES);
            let depth = (index + 1).ilog2();
            let node = ((top + lane * step - 1) << depth) + index + 1;
            let root = centre(power_vartime(psi, node.reverse_bits() >> (usize::BITS - 9)));
            subtree[index].values[lane] = root;
            subtree[index].quotients[lane] = quotient(root);
            entry += 1;
        }
        subtree
    }
}

/// Eight rows in registers.
struct Block<I: Integers> {
    lanes: I,
    rows: [I::Vector; 8],
}

impl<I: Integers> Block<I> {
    #[inline(always)]
    fn load(lanes: I, rows: &[Row], first: usize, stride: usize) -> Self {
        let mut loaded = [lanes.load(&rows[first]); 8];
        for (index, row) in loaded.iter_mut().enumerate() {
            *row = lanes.load(&rows[first + index * stride]);
        }
        Self {
            lanes,
            rows: loaded,
        }
    }

    #[inline(always)]
    fn store(&self, rows: &mut [Row], first: usize, stride: usize) {
        for (index, &row) in self.rows.iter().enumerate() {
            rows[first + index * stride] = self.lanes.to_array(row);
        }
    }

    #[inline(always)]
    fn transpose(&mut self) {
        self.rows = self.lanes.transpose(self.rows);
    }

    /// Four butterflies between rows that are `SPAN` apart, or their inverses times two.
    #[inline(always)]
    fn layer<const SPAN: usize, const UNDO: bool>(&mut self, roots: &Subtree) {
        let lanes = self.lanes;
        for butterfly in 0..4 {
            let node = butterfly / SPAN;
            let (root, low) = (&roots[4 / SPAN - 1 + node], butterfly + node * SPAN);
            let (a, b) = (self.rows[low], self.rows[low + SPAN]);
            (self.rows[low], self.rows[low + SPAN]) = if UNDO {
                (lanes.add(a, b), root.times(lanes, lanes.sub(a, b)))
            } else {
                let product = root.times(lanes, b);
                (lanes.add(a, product), lanes.sub(a, product))
            };
        }
    }

    /// Each row grows by less than 4.5p.
    #[inline(always)]
    fn split(&mut self, roots: &Subtree) {
        self.layer::<4, false>(roots);
        self.layer::<2, false>(roots);
        self.layer::<1, false>(roots);
    }

    /// Row 0 grows eightfold, and the others end below 6p.
    #[inline(always)]
    fn merge(&mut self, roots: &Subtree) {
        self.layer::<1, true>(roots);
        self.layer::<2, true>(roots);
        self.layer::<4, true>(roots);
    }
}

struct Forward<'a>(&'a mut [i32; DEGREE]);

impl IntegerKernel for Forward<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Integers>(self, lanes: I) {
        let (rows, _) = self.0.as_chunks_mut();
        for first in 0..8 {
            let mut block = Block::load(lanes, rows, first, 8);
            block.split(&FORWARD.outer);
            block.store(rows, first, 8);
        }
        for (index, roots) in FORWARD.middle.iter().enumerate() {
            let mut block = Block::load(lanes, rows, 8 * index, 1);
            block.split(roots);
            block.transpose();
            block.store(rows, 8 * index, 1);
        }
        for (index, roots) in FORWARD.inner.iter().enumerate() {
            let mut block = Block::load(lanes, rows, 8 * index, 1);
            block.split(roots);
            block.store(rows, 8 * index, 1);
        }
    }
}

struct Inverse<'a>(&'a mut [i32; DEGREE]);

impl IntegerKernel for Inverse<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Integers>(self, lanes: I) {
        let (rows, _) = self.0.as_chunks_mut();
        for (index, roots) in INVERSE.inner.iter().enumerate() {
            let mut block = Block::load(lanes, rows, 8 * index, 1);
            block.merge(roots);
            block.transpose();
            block.store(rows, 8 * index, 1);
        }
        for (index, roots) in INVERSE.middle.iter().enumerate() {
            let mut block = Block::load(lanes, rows, 8 * index, 1);
            block.merge(roots);
            // This row has reached 96p, and would overflow in the last pass.
            block.rows[0] = const { Factor::splat(1) }.times(lanes, block.rows[0]);
            block.store(rows, 8 * index, 1);
        }
        for first in 0..8 {
            let mut block = Block::load(lanes, rows, first, 8);
            block.merge(&INVERSE.outer);
            block.store(rows, first, 8);
        }
    }
}

struct Pointwise<'a, F>(&'a mut [i32; DEGREE], F);

impl<'a, F: Iterator<Item = &'a Factor>> IntegerKernel for Pointwise<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<I: Integers>(self, lanes: I) {
        for (row, factor) in self.0.as_chunks_mut().0.iter_mut().zip(self.1) {
            *row = lanes.to_array(factor.times(lanes, lanes.load(row)));
        }
    }
}

/// Turns coefficients below p in size into values below 15p.
pub(super) fn forward(backend: Backend, coefficients: &mut [i32; DEGREE]) {
    backend.run_integers(Forward(coefficients));
}

/// Turns values below 3p/2 in size into 512 times the coefficients, below 48p.
pub(super) fn inverse(backend: Backend, values: &mut [i32; DEGREE]) {
    backend.run_integers(Inverse(values));
}

/// Multiplies any values by `factors`, leaving them below 3p/2 in size.
pub(super) fn multiply(backend: Backend, values: &mut [i32; DEGREE], factors: &Factors) {
    backend.run_integers(Pointwise(values, factors.iter()));
}

/// Divides any values by 512 to make up for [`inverse`], leaving them below 3p/2 in size.
pub(super) fn scale(backend: Backend, values: &mut [i32; DEGREE]) {
    const SCALE: Factor = Factor::splat(power_vartime(DEGREE as i32, MODULUS as usize - 2));
    backend.run_integers(Pointwise(values, core::iter::repeat(&SCALE)));
}

/// Makes values below 255p in size ready for [`multiply`].
pub(super) fn prepare(backend: Backend, values: &[i32; DEGREE], factors: &mut Factors) {
    vectorize!(backend, {
        for (factor, row) in factors
            .iter_mut()
            .zip(values.as_chunks::<INTEGER_LANES>().0)
        {
            for (lane, &value) in row.iter().enumerate() {
                factor.values[lane] = centre(value);
                factor.quotients[lane] = quotient(centre(value));
            }
        }
    });
}
