//! Constant-time loops over the rows of a matrix.

use core::ops::Range;

use gf2n_simd::{Backend, Kernel, LANES, Simd};

use super::Chunk;
use crate::bits;
use crate::secret::Masks;

/// Rows of `stride` chunks, without the first `skip` chunks of each.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) chunks: &'a [Chunk],
    pub(super) stride: usize,
    pub(super) skip: usize,
}

/// Adds to `sum`, as far as it reaches, each row in `range` whose bit is set in `selector`.
pub(super) fn add_rows(
    backend: Backend,
    rows: Rows<'_>,
    range: Range<usize>,
    selector: &[u64],
    sum: &mut [u64],
) {
    let words = sum.len().min((rows.stride - rows.skip) * LANES);
    backend.run(AddRows {
        rows,
        range,
        selector,
        sum: &mut sum[..words],
    });
}

struct AddRows<'a> {
    rows: Rows<'a>,
    range: Range<usize>,
    selector: &'a [u64],
    sum: &'a mut [u64],
}

impl AddRows<'_> {
    /// Does the `WIDTH` chunks from `first` on, which share each row's mask.
    #[inline(always)]
    fn strip<S: Simd, const WIDTH: usize>(&mut self, simd: S, first: usize) -> usize {
        let (masks, mut sums) = (Masks::new(), [simd.zero(); WIDTH]);
        let Range { mut start, end } = self.range;
        let (chunks, stride, offset) = (
            &self.rows.chunks[..end * self.rows.stride],
            self.rows.stride,
            self.rows.skip + first,
        );
        assert!(offset + WIDTH <= stride);
        while start < end {
            let stop = end.min((start / 64 + 1) * 64);
            let mut masks = masks.of_bits(simd, self.selector[start / 64] >> (start % 64));
            for i in start..stop {
                // SAFETY: there are `end` rows, and the assertion keeps the strip within one.
                let row: &[Chunk; WIDTH] =
                    unsafe { &*chunks.as_ptr().add(i * stride + offset).cast() };
                let mask = masks.take();
                for (sum, chunk) in sums.iter_mut().zip(row) {
                    *sum = *sum ^ (simd.load(chunk) & mask);
                }
            }
            start = stop;
        }
        for (target, sum) in self.sum[first * LANES..].chunks_mut(LANES).zip(sums) {
            match target.first_chunk_mut() {
                Some(chunk) => *chunk = simd.to_array(simd.load(chunk) ^ sum),
                None => bits::xor(target, &simd.to_array(sum)),
            }
        }
        WIDTH
    }
}

impl Kernel for AddRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let mut done = 0;
        loop {
            done += match self.sum.len().div_ceil(LANES) - done {
                0 => return,
                1 => self.strip::<S, 1>(simd, done),
                3 => self.strip::<S, 3>(simd, done),
                _ => self.strip::<S, 2>(simd, done),
            };
        }
    }
}

/// Adds the dot product of row `i` and `x` to bit `i` of `sum`.
pub(super) fn add_dot_products(backend: Backend, rows: Rows<'_>, x: &[u64], sum: &mut [u64]) {
    backend.run(DotProducts { rows, x, sum });
}

struct DotProducts<'a> {
    rows: Rows<'a>,
    x: &'a [u64],
    sum: &'a mut [u64],
}

impl Kernel for DotProducts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Rows {
            chunks,
            stride,
            skip,
        } = self.rows;
        for (sum, block) in self.sum.iter_mut().zip(chunks.chunks(64 * stride)) {
            let mut packed = [simd.zero(); 16];
            for (index, words) in (skip..stride).zip(self.x.chunks(LANES)) {
                let x = simd.load(&core::array::from_fn(|i| *words.get(i).unwrap_or(&0)));
                for (i, target) in packed.iter_mut().enumerate() {
                    let mut products = [simd.zero(); LANES];
                    for (lane, product) in products.iter_mut().enumerate() {
                        if let Some(chunk) = block.get((16 * lane + i) * stride + index) {
                            *product = simd.load(chunk) & x;
                        }
                    }
                    *target = *target ^ fold_to_lanes(simd, products);
                }
            }
            *sum ^= parities(simd, &mut packed);
            packed.fill(simd.zero());
            zeroize::optimization_barrier(&packed);
        }
    }
}

/// Lane l is the sum of the lanes of vector l.
#[inline(always)]
fn fold_to_lanes<S: Simd>(simd: S, [a, b, c, d]: [S::Words; LANES]) -> S::Words {
    let ([a, b], [c, d]) = (simd.zip_words(a, b), simd.zip_words(c, d));
    let [low, high] = simd.zip_halves(a ^ b, c ^ d);
    low ^ high
}

/// Bit 16l + i is the parity of lane l of `packed[i]`, which is overwritten.
#[inline(always)]
fn parities<S: Simd>(simd: S, packed: &mut [S::Words; 16]) -> u64 {
    // Each step folds two vectors in half, and interleaves the halves in one.
    for width in [8, 4, 2, 1] {
        let count = simd.splat(width as u64);
        let low = simd.splat(u64::MAX / ((1 << width) + 1));
        for i in 0..width {
            let (a, b) = (packed[i], packed[i + width]);
            let folded_b = b ^ simd.shl(b, count);
            packed[i] = folded_b ^ ((a ^ simd.shr(a, count) ^ folded_b) & low);
        }
    }
    let fold = |lane: u64| (lane ^ lane >> 16 ^ lane >> 32 ^ lane >> 48) & 0xffff;
    let [a, b, c, d] = simd.to_array(packed[0]);
    fold(a) | fold(b) << 16 | fold(c) << 32 | fold(d) << 48
}

/// The chunks that elimination keeps in registers.
pub(super) const STRIP: usize = 2;

/// Gauss-Jordan elimination, on rows of whole strips. Returns 1 if the leading square became the
/// identity, and otherwise 0.
pub(super) fn eliminate(backend: Backend, rows: &mut [Chunk], stride: usize) -> u64 {
    backend.run(Eliminate {
        rows: rows.as_chunks_mut().0,
        stride: stride / STRIP,
    })
}

struct Eliminate<'a> {
    rows: &'a mut [[Chunk; STRIP]],
    stride: usize,
}

impl Kernel for Eliminate<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let (masks, stride) = (Masks::new(), self.stride);
        let mut singular = simd.zero();
        for column in 0..self.rows.len() / stride {
            let entries = Entries {
                simd,
                masks,
                column,
            };
            let (above, rest) = self.rows.split_at_mut(column * stride);
            let (pivot_row, below) = rest.split_at_mut(stride);
            // The pivot row is zero to the left. The column's own strip, which steers, changes last.
            for strip in (entries.strip()..stride).rev() {
                let [low, high] = &pivot_row[strip];
                let (mut low, mut high) = (simd.load(low), simd.load(high));
                let mut missing = entries.mask(pivot_row) ^ simd.splat(u64::MAX);
                for row in below.chunks_exact(stride) {
                    let taken = missing & entries.mask(row);
                    low = low ^ (simd.load(&row[strip][0]) & taken);
                    high = high ^ (simd.load(&row[strip][1]) & taken);
                    missing = missing ^ taken;
                }
                singular = singular ^ missing ^ (singular & missing);
                pivot_row[strip] = [simd.to_array(low), simd.to_array(high)];
                for rows in [&mut *above, &mut *below] {
                    for row in rows.chunks_exact_mut(stride) {
                        let mask = entries.mask(row);
                        let [left, right] = &mut row[strip];
                        *left = simd.to_array(simd.load(left) ^ (low & mask));
                        *right = simd.to_array(simd.load(right) ^ (high & mask));
                    }
                }
            }
        }
        !simd.to_array(singular)[0] & 1
    }
}

/// Reads one column's entries.
struct Entries<S> {
    simd: S,
    masks: Masks,
    column: usize,
}

impl<S: Simd> Entries<S> {
    #[inline(always)]
    fn strip(&self) -> usize {
        self.column / (64 * LANES * STRIP)
    }

    /// The entry of `row`, in all the positions of a vector.
    #[inline(always)]
    fn mask(&self, row: &[[Chunk; STRIP]]) -> S::Words {
        let word = row[self.strip()].as_flattened()[self.column / 64 % (LANES * STRIP)];
        self.masks.of_bit(self.simd, word, self.column % 64)
    }
}
