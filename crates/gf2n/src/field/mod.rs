//! A field chosen at run time.

use core::fmt;

use ctutils::{Choice, CtEq, CtOption, CtSelect};
use gf2n_simd::{Backend, disclose};
use rand_core::TryRng;

use crate::kernel::{Reducer, lone};
use crate::{DecodeError, Limbs, MAX_LIMBS, Modulus, ModulusError};

/// GF(2^n) with a modulus and a backend chosen at run time. Its elements are [`Limbs`], which add
/// with `+`. Every operation is constant-time in the elements.
///
/// ```
/// use gf2n::{Field, Limbs};
///
/// let field = Field::with_degree(300)?;
/// let x = Limbs::monomial(1);
/// assert_eq!(field.mul(&x, &field.invert(&x).unwrap()), Limbs::ONE);
/// # Ok::<(), gf2n::ModulusError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Field {
    modulus: Modulus,
    backend: Backend,
    reducer: Reducer,
}

impl Field {
    /// The field that `modulus` defines, on the default backend.
    #[inline]
    pub fn new(modulus: Modulus) -> Self {
        Self::with_backend(modulus, Backend::current())
    }

    /// The field that `modulus` defines, on `backend`.
    #[inline]
    pub const fn with_backend(modulus: Modulus, backend: Backend) -> Self {
        Self {
            modulus,
            backend,
            reducer: Reducer::new(&modulus),
        }
    }

    /// The field with the built-in modulus of a degree, on the default backend.
    ///
    /// # Errors
    ///
    /// Unless `degree` is from 2 to 576.
    pub fn with_degree(degree: usize) -> Result<Self, ModulusError> {
        Modulus::builtin(degree).map(Self::new)
    }

    /// The polynomial that defines the field.
    #[inline]
    pub const fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// The instructions that arithmetic runs on.
    #[inline]
    pub const fn backend(&self) -> Backend {
        self.backend
    }

    /// The n of GF(2^n).
    #[inline]
    pub const fn degree(&self) -> usize {
        self.modulus.degree()
    }

    /// The 64-bit words in an element.
    #[inline]
    pub const fn limb_count(&self) -> usize {
        self.modulus.limb_count()
    }

    #[inline]
    pub(crate) const fn reducer(&self) -> &Reducer {
        &self.reducer
    }

    /// The element made of the first n bits of `words`. Missing words count as zero.
    #[inline]
    pub fn truncate_words(&self, words: &[u64]) -> Limbs {
        let count = self.limb_count();
        let mut element = Limbs::padded(&words[..words.len().min(count)]);
        element.0[count - 1] &= self.reducer.top_mask();
        element
    }

    /// The element made of the first n bits of `bytes`. Missing bytes count as zero.
    pub fn truncate_le_bytes(&self, bytes: &[u8]) -> Limbs {
        let mut padded = [[0; 8]; MAX_LIMBS];
        let len = bytes.len().min(8 * MAX_LIMBS);
        padded.as_flattened_mut()[..len].copy_from_slice(&bytes[..len]);
        self.truncate_words(&padded.map(u64::from_le_bytes))
    }

    /// Reads an element from ceil(n / 8) little-endian bytes.
    ///
    /// # Errors
    ///
    /// The length is wrong, or a spare bit is set.
    pub fn decode(&self, bytes: &[u8]) -> Result<Limbs, DecodeError> {
        let expected = self.modulus.byte_len();
        if bytes.len() != expected {
            return Err(DecodeError::Length {
                expected,
                found: bytes.len(),
            });
        }
        let spare = u32::from(bytes[expected - 1]) >> (self.degree() - 8 * (expected - 1));
        if disclose(spare) != 0 {
            return Err(DecodeError::SpareBits);
        }
        Ok(self.truncate_le_bytes(bytes))
    }

    /// A uniform element, from one request of ceil(n / 8) bytes.
    ///
    /// # Errors
    ///
    /// Those of `rng`.
    pub fn try_random<R: TryRng + ?Sized>(&self, rng: &mut R) -> Result<Limbs, R::Error> {
        let mut bytes = zeroize::Zeroizing::new([0; 8 * MAX_LIMBS]);
        rng.try_fill_bytes(&mut bytes[..self.modulus.byte_len()])?;
        Ok(self.truncate_le_bytes(&*bytes))
    }

    /// The product.
    #[inline]
    pub fn mul(&self, a: &Limbs, b: &Limbs) -> Limbs {
        lone::multiply(self, a, b)
    }

    /// The square.
    #[inline]
    pub fn square(&self, a: &Limbs) -> Limbs {
        lone::square_times(self, a, 1)
    }

    /// `a` to the power 2^`times`.
    #[inline]
    pub fn square_times(&self, a: &Limbs, times: usize) -> Limbs {
        lone::square_times(self, a, times % self.degree())
    }

    /// The inverse, which zero lacks.
    pub fn invert(&self, a: &Limbs) -> CtOption<Limbs> {
        CtOption::new(self.invert_or_zero(a), !a.is_zero())
    }

    /// The inverse, or zero for zero: `a` to the power 2^n - 2, by Itoh and Tsujii's chain.
    pub fn invert_or_zero(&self, a: &Limbs) -> Limbs {
        let target = self.degree() - 1;
        // `power` is a^(2^ones - 1), where `ones` is the top bits of `target`.
        let (mut power, mut ones) = (*a, 1);
        for bit in (0..target.ilog2()).rev() {
            power = self.mul(&self.square_times(&power, ones), &power);
            ones *= 2;
            if target >> bit & 1 == 1 {
                power = self.mul(&self.square(&power), a);
                ones += 1;
            }
        }
        self.square(&power)
    }

    /// The trace down to GF(2): the sum of all the conjugates of `a`.
    pub fn trace(&self, a: &Limbs) -> Choice {
        // By Euler's formula it is the top coefficient of `a` times the modulus's derivative.
        let odd_exponents = self
            .modulus
            .exponents()
            .filter(|exponent| exponent % 2 == 1);
        let derivative = odd_exponents.fold(Limbs::ZERO, |sum, exponent| {
            sum + Limbs::monomial(exponent - 1)
        });
        self.mul(a, &derivative).bit(self.degree() - 1)
    }

    /// The sum of a^(4^i) for i up to (n - 1) / 2, which exists only for odd n. It solves
    /// x² + x = a + trace(a).
    pub fn half_trace(&self, a: &Limbs) -> Option<Limbs> {
        if self.degree().is_multiple_of(2) {
            return None;
        }
        let terms = self.degree().div_ceil(2);
        // As for the inverse: `sum` has `count` terms, where `count` is the top bits of `terms`.
        let (mut sum, mut count) = (*a, 1);
        for bit in (0..terms.ilog2()).rev() {
            sum += self.square_times(&sum, 2 * count);
            count *= 2;
            if terms >> bit & 1 == 1 {
                sum = self.square_times(&sum, 2) + *a;
                count += 1;
            }
        }
        Some(sum)
    }

    /// The x without a constant term for which x² + x = `a`. The other solution is x + 1.
    /// There is none if `a` has trace 1.
    pub fn solve_quadratic(&self, a: &Limbs) -> CtOption<Limbs> {
        let mut x = self
            .half_trace(a)
            .unwrap_or_else(|| self.solve_by_hilbert_90(a));
        x.0[0] &= !1;
        CtOption::new(x, (self.square(&x) + x).ct_eq(a))
    }

    /// The sum of a^(2^i) t^(2^j) over i < j < n, where t has trace 1.
    fn solve_by_hilbert_90(&self, a: &Limbs) -> Limbs {
        // In even degree, the first power of x with trace 1 comes from the highest odd exponent.
        let highest_odd = self
            .modulus
            .exponents()
            .find(|exponent| exponent % 2 == 1)
            .unwrap_or(1);
        let t = Limbs::monomial(self.degree() - highest_odd);
        // The sums over i < count of a^(2^i), of t^(2^i), and the double sum.
        let join = |low: [Limbs; 3], high: [Limbs; 3], low_count: usize| {
            let [a, t, both] = high.map(|sum| self.square_times(&sum, low_count));
            [
                low[0] + a,
                low[1] + t,
                low[2] + both + self.mul(&low[0], &t),
            ]
        };
        let single = [*a, t, Limbs::ZERO];
        let (mut sums, mut count) = (single, 1);
        for bit in (0..self.degree().ilog2()).rev() {
            sums = join(sums, sums, count);
            count *= 2;
            if self.degree() >> bit & 1 == 1 {
                sums = join(single, sums, 1);
                count += 1;
            }
        }
        sums[2]
    }

    /// The square root, which every element has.
    pub fn sqrt(&self, a: &Limbs) -> Limbs {
        self.square_times(a, self.degree() - 1)
    }

    /// `a` to a power given in little-endian words. The time depends only on their number.
    pub fn pow(&self, a: &Limbs, exponent: &[u64]) -> Limbs {
        (0..64 * exponent.len())
            .rev()
            .fold(Limbs::ONE, |power, bit| {
                let square = self.square(&power);
                square.ct_select(
                    &self.mul(&square, a),
                    Choice::from_u64_lsb(exponent[bit / 64] >> (bit % 64)),
                )
            })
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("modulus", &self.modulus)
            .field("backend", &self.backend)
            .finish()
    }
}
