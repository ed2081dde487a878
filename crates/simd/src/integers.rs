//! Lanes of signed 32-bit integers, for arithmetic modulo a prime.

use core::array;

/// The integers in an [`Integers`] vector. It is the same on every backend.
pub const INTEGER_LANES: usize = 8;

/// An algorithm over [`Integers`] and its arguments, for
/// [`Backend::run_integers`](crate::Backend::run_integers).
pub trait IntegerKernel {
    /// What the algorithm returns.
    type Output;

    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<I: Integers>(self, lanes: I) -> Self::Output;
}

/// Constant-time wrapping arithmetic on [`INTEGER_LANES`] independent `i32` lanes.
///
/// A value of this type proves that the CPU has the instructions that its methods use.
pub trait Integers: Copy {
    /// An `i32` in each lane.
    type Vector: Copy;

    /// Reads a vector.
    fn load(self, values: &[i32; INTEGER_LANES]) -> Self::Vector;

    /// The lanes of a vector.
    fn to_array(self, vector: Self::Vector) -> [i32; INTEGER_LANES];

    /// Reads an unsigned little-endian number of three bytes into each lane.
    fn load_triples(self, bytes: &[u8; 3 * INTEGER_LANES]) -> Self::Vector;

    /// The low three bytes of each lane, little-endian.
    fn to_triples(self, vector: Self::Vector) -> [u8; 3 * INTEGER_LANES];

    /// The sum of each pair of lanes.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The difference of each pair of lanes.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The larger of each pair of lanes. It is for public data: the portable backend may branch.
    fn max_vartime(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The low 32 bits of each product.
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The high 32 bits of each signed product.
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Lane `j` of vector `i` becomes lane `i` of vector `j`.
    fn transpose(self, rows: [Self::Vector; INTEGER_LANES]) -> [Self::Vector; INTEGER_LANES];
}

/// Plain arrays, which the compiler maps to whatever vectors the target always has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IntegerArrays;

type Array = [i32; INTEGER_LANES];

#[inline(always)]
fn each_lane(mut a: Array, b: Array, operation: impl Fn(i32, i32) -> i32) -> Array {
    for lane in 0..INTEGER_LANES {
        a[lane] = operation(a[lane], b[lane]);
    }
    a
}

impl Integers for IntegerArrays {
    type Vector = Array;

    #[inline(always)]
    fn load(self, values: &Array) -> Array {
        *values
    }

    #[inline(always)]
    fn to_array(self, vector: Array) -> Array {
        vector
    }

    #[inline(always)]
    fn load_triples(self, bytes: &[u8; 3 * INTEGER_LANES]) -> Array {
        array::from_fn(|i| {
            i32::from_le_bytes([bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2], 0])
        })
    }

    #[inline(always)]
    fn to_triples(self, vector: Array) -> [u8; 3 * INTEGER_LANES] {
        array::from_fn(|i| vector[i / 3].to_le_bytes()[i % 3])
    }

    #[inline(always)]
    fn add(self, a: Array, b: Array) -> Array {
        each_lane(a, b, i32::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, a: Array, b: Array) -> Array {
        each_lane(a, b, i32::wrapping_sub)
    }

    #[inline(always)]
    fn max_vartime(self, a: Array, b: Array) -> Array {
        each_lane(a, b, i32::max)
    }

    #[inline(always)]
    fn mul_low(self, a: Array, b: Array) -> Array {
        each_lane(a, b, i32::wrapping_mul)
    }

    #[inline(always)]
    fn mul_high(self, a: Array, b: Array) -> Array {
        // SSE2 only has the unsigned product, and compilers emulate the signed one slowly. Adding
        // 2^31 to each factor adds 2^31 (a + b) + 2^62 to the product.
        each_lane(a, b, |a, b| {
            let biased = |x: i32| u64::from(x.cast_unsigned() ^ 1 << 31);
            let excess = (biased(a) + biased(b)).wrapping_sub(1 << 31) << 31;
            ((biased(a) * biased(b)).wrapping_sub(excess) >> 32) as i32
        })
    }

    #[inline(always)]
    fn transpose(self, rows: [Array; INTEGER_LANES]) -> [Array; INTEGER_LANES] {
        array::from_fn(|column| array::from_fn(|row| rows[row][column]))
    }
}
