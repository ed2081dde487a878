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
//! With AVX-512 a register holds the same row of two blocks.
//!
//! The inverse undoes them in the opposite order, and leaves a factor of 512. Sums are not reduced.
//! A product lies between -p/2 and 3p/2 whatever its input, and an `i32` holds 256p.

use gf2n_simd::{Backend, INTEGER_LANES, Row, RowKernel, Rows};

use super::residue::{centre, power_vartime, quotient};
use super::{DEGREE, MODULUS};
use crate::buffer::Buffer;
use crate::vectorize::vectorize;

/// An element of order 1024.
const PSI: i32 = 42205;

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
}

/// Multiplies row `k` of `x` by `factor(k)`.
#[inline(always)]
fn times<'a, I: Rows>(lanes: I, x: I::Vector, factor: impl Fn(usize) -> &'a Factor) -> I::Vector {
    let quotient = lanes.mul_high(x, lanes.gather(|k| &factor(k).quotients));
    let multiple = lanes.mul_low(quotient, lanes.gather(|_| &[MODULUS; INTEGER_LANES]));
    lanes.sub(
        lanes.mul_low(x, lanes.gather(|k| &factor(k).values)),
        multiple,
    )
}

/// The roots of a node and of the two levels below it, level by level.
type Subtree = [Factor; 7];

struct Roots {
    outer: [Subtree; 1],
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
            outer: [outer],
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

/// How the 64 rows make eight blocks.
#[derive(Clone, Copy)]
enum Cut {
    /// Rows that are eight apart.
    Outer,
    /// Neighbouring rows.
    Inner,
}

/// The first of each run of blocks that share registers.
#[inline(always)]
fn blocks<I: Rows>() -> impl Iterator<Item = usize> {
    (0..8 / I::COUNT).map(|run| run * I::COUNT)
}

/// The eight rows of [`Rows::COUNT`] blocks, in registers.
struct Block<I: Rows> {
    lanes: I,
    cut: Cut,
    first: usize,
    rows: [I::Vector; 8],
}

impl Cut {
    #[inline(always)]
    fn position(self, block: usize, row: usize) -> usize {
        match self {
            Self::Outer => block + 8 * row,
            Self::Inner => 8 * block + row,
        }
    }
}

impl<I: Rows> Block<I> {
    #[inline(always)]
    fn load(lanes: I, rows: &[Row], cut: Cut, first: usize) -> Self {
        let mut loaded = [lanes.gather(|_| &rows[0]); 8];
        for (index, row) in loaded.iter_mut().enumerate() {
            *row = lanes.gather(|k| &rows[cut.position(first + k, index)]);
        }
        Self {
            lanes,
            cut,
            first,
            rows: loaded,
        }
    }

    #[inline(always)]
    fn store(&self, rows: &mut [Row]) {
        for (index, &vector) in self.rows.iter().enumerate() {
            for k in 0..I::COUNT {
                rows[self.cut.position(self.first + k, index)] = self.lanes.row(vector, k);
            }
        }
    }

    #[inline(always)]
    fn transpose(&mut self) {
        self.rows = self.lanes.transpose(self.rows);
    }

    /// Four butterflies between rows that are `SPAN` apart, or their inverses times two. `roots` has
    /// a subtree for each block, or one for all.
    #[inline(always)]
    fn layer<const SPAN: usize, const UNDO: bool>(&mut self, roots: &[Subtree]) {
        let (lanes, first) = (self.lanes, self.first);
        for butterfly in 0..4 {
            let node = butterfly / SPAN;
            let root = |k: usize| &roots[(first + k) % roots.len()][4 / SPAN - 1 + node];
            let low = butterfly + node * SPAN;
            let (a, b) = (self.rows[low], self.rows[low + SPAN]);
            (self.rows[low], self.rows[low + SPAN]) = if UNDO {
                (lanes.add(a, b), times(lanes, lanes.sub(a, b), root))
            } else {
                let product = times(lanes, b, root);
                (lanes.add(a, product), lanes.sub(a, product))
            };
        }
    }

    /// Each row grows by less than 4.5p.
    #[inline(always)]
    fn split(&mut self, roots: &[Subtree]) {
        self.layer::<4, false>(roots);
        self.layer::<2, false>(roots);
        self.layer::<1, false>(roots);
    }

    /// Row 0 grows eightfold, and the others end below 6p.
    #[inline(always)]
    fn merge(&mut self, roots: &[Subtree]) {
        self.layer::<1, true>(roots);
        self.layer::<2, true>(roots);
        self.layer::<4, true>(roots);
    }
}

struct Forward<'a>(&'a mut [i32; DEGREE]);

impl RowKernel for Forward<'_> {
    #[inline(always)]
    fn run<I: Rows>(self, lanes: I) {
        let (rows, _) = self.0.as_chunks_mut();
        for first in blocks::<I>() {
            let mut block = Block::load(lanes, rows, Cut::Outer, first);
            block.split(&FORWARD.outer);
            block.store(rows);
        }
        for first in blocks::<I>() {
            let mut block = Block::load(lanes, rows, Cut::Inner, first);
            block.split(&FORWARD.middle);
            block.transpose();
            block.store(rows);
        }
        for first in blocks::<I>() {
            let mut block = Block::load(lanes, rows, Cut::Inner, first);
            block.split(&FORWARD.inner);
            block.store(rows);
        }
    }
}

struct Inverse<'a>(&'a mut [i32; DEGREE]);

impl RowKernel for Inverse<'_> {
    #[inline(always)]
    fn run<I: Rows>(self, lanes: I) {
        const ONE: Factor = Factor::splat(1);
        let (rows, _) = self.0.as_chunks_mut();
        for first in blocks::<I>() {
            let mut block = Block::load(lanes, rows, Cut::Inner, first);
            block.merge(&INVERSE.inner);
            block.transpose();
            block.store(rows);
        }
        for first in blocks::<I>() {
            let mut block = Block::load(lanes, rows, Cut::Inner, first);
            block.merge(&INVERSE.middle);
            // This row has reached 96p, and would overflow in the last pass.
            block.rows[0] = times(lanes, block.rows[0], |_| &ONE);
            block.store(rows);
        }
        for first in blocks::<I>() {
            let mut block = Block::load(lanes, rows, Cut::Outer, first);
            block.merge(&INVERSE.outer);
            block.store(rows);
        }
    }
}

/// The values, and the factor for each of their rows.
struct Pointwise<'a, F>(&'a mut [i32; DEGREE], F);

impl<'a, F: Fn(usize) -> &'a Factor> RowKernel for Pointwise<'_, F> {
    #[inline(always)]
    fn run<I: Rows>(self, lanes: I) {
        let (rows, _) = self.0.as_chunks_mut();
        for (run, rows) in rows.chunks_exact_mut(I::COUNT).enumerate() {
            let values = lanes.gather(|k| &rows[k]);
            let products = times(lanes, values, |k| self.1(run * I::COUNT + k));
            for (k, row) in rows.iter_mut().enumerate() {
                *row = lanes.row(products, k);
            }
        }
    }
}

/// Turns coefficients below p in size into values below 15p.
pub(super) fn forward(backend: Backend, coefficients: &mut [i32; DEGREE]) {
    backend.run_rows(Forward(coefficients));
}

/// Turns values below 3p/2 in size into 512 times the coefficients, below 48p.
pub(super) fn inverse(backend: Backend, values: &mut [i32; DEGREE]) {
    backend.run_rows(Inverse(values));
}

/// Multiplies any values by `factors`, leaving them below 3p/2 in size.
pub(super) fn multiply(backend: Backend, values: &mut [i32; DEGREE], factors: &Factors) {
    backend.run_rows(Pointwise(values, |row: usize| &factors[row]));
}

/// Divides any values by 512 to make up for [`inverse`], leaving them below 3p/2 in size.
pub(super) fn scale(backend: Backend, values: &mut [i32; DEGREE]) {
    const SCALE: Factor = Factor::splat(power_vartime(DEGREE as i32, MODULUS as usize - 2));
    backend.run_rows(Pointwise(values, |_| &SCALE));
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
