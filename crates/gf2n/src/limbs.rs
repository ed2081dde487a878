//! The elements of a field that is chosen at run time.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::Sum;
use core::ops::{Add, AddAssign};

use ctutils::{Choice, CtEq, CtSelect};
use zeroize::DefaultIsZeroes;

/// The 64-bit words in an element of the largest field.
pub const MAX_LIMBS: usize = 9;

/// An element of a [`Field`](crate::Field): bit `i` is the coefficient of x^i.
///
/// The bits at and above the field's degree must be zero, or results are meaningless.
#[derive(Clone, Copy, Default, Eq)]
pub struct Limbs(pub [u64; MAX_LIMBS]);

impl Limbs {
    /// Zero, in every field.
    pub const ZERO: Self = Self([0; MAX_LIMBS]);
    /// One, in every field.
    pub const ONE: Self = Self::monomial(0);

    /// The element x^`exponent`.
    ///
    /// # Panics
    ///
    /// If `exponent` is 576 or more.
    pub const fn monomial(exponent: usize) -> Self {
        let mut limbs = Self::ZERO;
        limbs.0[exponent / 64] = 1 << (exponent % 64);
        limbs
    }

    /// The coefficient of x^`exponent`.
    #[inline]
    pub fn bit(&self, exponent: usize) -> Choice {
        Choice::from_u64_lsb(
            self.0
                .get(exponent / 64)
                .map_or(0, |word| word >> (exponent % 64)),
        )
    }

    /// Whether this is zero.
    #[inline]
    pub fn is_zero(&self) -> Choice {
        !Choice::from_u64_nz(self.0.iter().fold(0, |any, word| any | word))
    }

    /// Whether this is less than `other` as an integer.
    #[inline]
    pub fn is_less_than(&self, other: &Self) -> Choice {
        let borrow = self.0.iter().zip(&other.0).fold(0, |borrow, (&a, &b)| {
            u128::from(a)
                .wrapping_sub(u128::from(b))
                .wrapping_sub(borrow)
                >> 127
        });
        Choice::from_u128_lsb(borrow)
    }

    /// The little-endian bytes. An element of a field takes the first
    /// [`Modulus::byte_len`](crate::Modulus::byte_len) of them.
    #[inline]
    pub fn to_le_bytes(&self) -> [u8; 8 * MAX_LIMBS] {
        let mut bytes = [0; 8 * MAX_LIMBS];
        bytes.copy_from_slice(self.0.map(u64::to_le_bytes).as_flattened());
        bytes
    }

    /// Pads at most [`MAX_LIMBS`] words with zeros.
    #[inline]
    pub(crate) fn padded(words: &[u64]) -> Self {
        let mut limbs = Self::ZERO;
        limbs.0[..words.len()].copy_from_slice(words);
        limbs
    }

    #[inline(always)]
    pub(crate) fn first<const W: usize>(&self) -> [u64; W] {
        core::array::from_fn(|i| self.0[i])
    }

    /// The even bits and the odd bits of at most [`MAX_LIMBS`] words.
    #[inline]
    pub(crate) fn unzip_bits(words: &[u64]) -> [Self; 2] {
        let mut parts = [Self::ZERO; 2];
        for (i, mut word) in words.iter().copied().enumerate() {
            // Swaps the middle quarters of ever larger groups of bits.
            for (width, second_quarters) in [
                (1, 0x2222_2222_2222_2222),
                (2, 0x0c0c_0c0c_0c0c_0c0c),
                (4, 0x00f0_00f0_00f0_00f0),
                (8, 0x0000_ff00_0000_ff00),
                (16, 0x0000_0000_ffff_0000),
            ] {
                let difference = (word ^ word >> width) & second_quarters;
                word ^= difference | difference << width;
            }
            parts[0].0[i / 2] |= (word & 0xffff_ffff) << (i % 2 * 32);
            parts[1].0[i / 2] |= word >> 32 << (i % 2 * 32);
        }
        parts
    }
}

impl Add for Limbs {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl AddAssign for Limbs {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Limbs {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl CtEq for Limbs {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        (*self + *other).is_zero()
    }
}

impl PartialEq for Limbs {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
    }
}

impl Hash for Limbs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// As integers. For a secret answer, use [`Limbs::is_less_than`].
impl Ord for Limbs {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (greater, less) = (other.is_less_than(self), self.is_less_than(other));
        greater.to_u8().cmp(&less.to_u8())
    }
}

impl PartialOrd for Limbs {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl CtSelect for Limbs {
    #[inline]
    fn ct_select(&self, other: &Self, choice: Choice) -> Self {
        Self(self.0.ct_select(&other.0, choice))
    }
}

impl DefaultIsZeroes for Limbs {}

impl Limbs {
    /// Formats the integer with the same bits. This is not constant-time.
    fn format_hex(&self, f: &mut fmt::Formatter<'_>, alphabet: &[u8; 16]) -> fmt::Result {
        let digits: [u8; 16 * MAX_LIMBS] = core::array::from_fn(|position| {
            let nibble = 16 * MAX_LIMBS - 1 - position;
            alphabet[(self.0[nibble / 16] >> (nibble % 16 * 4)) as usize & 15]
        });
        let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
        let text =
            str::from_utf8(&digits[zeros.min(digits.len() - 1)..]).map_err(|_| fmt::Error)?;
        f.pad_integral(true, "0x", text)
    }
}

impl fmt::LowerHex for Limbs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.format_hex(f, b"0123456789abcdef")
    }
}

impl fmt::UpperHex for Limbs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.format_hex(f, b"0123456789ABCDEF")
    }
}

/// Hexadecimal, after `0x`.
impl fmt::Display for Limbs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = alloc::format!("{self:#x}");
        f.pad(&text)
    }
}

impl fmt::Debug for Limbs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
