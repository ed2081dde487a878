//! The wire formats of lattisigns512. Integers are little-endian, and two-bit fields go four to a
//! byte, lowest first.

use core::fmt;

use gf2n_simd::{Backend, INTEGER_LANES, IntegerKernel, Integers, disclose};

use crate::Error;

use crate::challenge::HASH_BYTES;
use crate::ring::{DEGREE, MODULUS};
use crate::rounding::{RESPONSE_BOUND, carry};
use crate::vectorize::vectorize;

/// The size of a secret key.
pub const SECRET_KEY_BYTES: usize = 2 * TERNARY_BYTES;
/// The size of a public key.
pub const PUBLIC_KEY_BYTES: usize = 3 * DEGREE;
/// The size of a signature.
pub const SIGNATURE_BYTES: usize = SLOTS + 2 * MAX_ESCAPES;

/// A two-bit field for each coefficient.
pub(crate) const TERNARY_BYTES: usize = DEGREE / 4;

// Where the parts of a signature start. The hash comes first.
const RESPONSE: usize = HASH_BYTES;
const CODES: usize = RESPONSE + 2 * DEGREE;
const SLOTS: usize = CODES + TERNARY_BYTES;

/// The code that stands for the next slot.
const ESCAPE: u8 = 3;
const MAX_ESCAPES: usize = 6;

pub(crate) fn sized<'a, const LEN: usize>(
    what: &'static str,
    bytes: &'a [u8],
) -> Result<&'a [u8; LEN], Error> {
    bytes.try_into().map_err(|_| Error::Length {
        what,
        expected: LEN,
        actual: bytes.len(),
    })
}

/// The low bit of each field that is 3.
#[inline(always)]
fn threes(fields: [u8; 8]) -> u64 {
    let fields = u64::from_le_bytes(fields);
    fields & fields >> 1 & 0x5555_5555_5555_5555
}

/// Whether any two-bit field is 3. Only the answer is disclosed.
pub(crate) fn has_threes(packed: &[u8]) -> bool {
    let (words, _) = packed.as_chunks();
    disclose(words.iter().fold(0, |any, &word| any | threes(word)) != 0)
}

/// Gives each two-bit field a byte.
#[inline(always)]
fn spread(fields: u8) -> u32 {
    // The copies overlap only in bits that are masked off.
    let pairs = u32::from(fields) | u32::from(fields) << 12;
    (pairs | pairs << 6) & 0x0303_0303
}

/// A secret coefficient s is stored as 1 - s.
pub(crate) fn unpack_ternary(backend: Backend, packed: &[u8; TERNARY_BYTES], ternary: &mut [i8]) {
    // The top bit of each byte absorbs its borrow.
    const TOPS: u32 = 0x8080_8080;
    vectorize!(backend, {
        for (four, &fields) in ternary.as_chunks_mut().0.iter_mut().zip(packed) {
            let differences = ((TOPS | 0x0101_0101) - spread(fields)) ^ TOPS;
            *four = differences.to_le_bytes().map(u8::cast_signed);
        }
    });
}

/// Three bytes for each coefficient in `0..p`.
pub(crate) fn pack_public(backend: Backend, t: &[i32], bytes: &mut [u8; PUBLIC_KEY_BYTES]) {
    struct Pack<'a>(&'a [i32], &'a mut [u8]);

    impl IntegerKernel for Pack<'_> {
        type Output = ();

        #[inline(always)]
        fn run<I: Integers>(self, lanes: I) {
            for (row, triples) in self.0.as_chunks().0.iter().zip(self.1.as_chunks_mut().0) {
                *triples = lanes.to_triples(lanes.load(row));
            }
        }
    }

    backend.run_integers(Pack(t, bytes));
}

/// Fills the start of `t`.
pub(crate) fn unpack_public(backend: Backend, bytes: &[u8; PUBLIC_KEY_BYTES], t: &mut [i32]) {
    struct Unpack<'a>(&'a [u8], &'a mut [i32]);

    impl IntegerKernel for Unpack<'_> {
        type Output = ();

        #[inline(always)]
        fn run<I: Integers>(self, lanes: I) {
            for (triples, row) in self.0.as_chunks().0.iter().zip(self.1.as_chunks_mut().0) {
                *row = lanes.to_array(lanes.load_triples(triples));
            }
        }
    }

    backend.run_integers(Unpack(bytes, t));
}

pub(crate) fn check_public(backend: Backend, bytes: &[u8; PUBLIC_KEY_BYTES]) -> Result<(), Error> {
    struct Largest<'a>(&'a [u8; PUBLIC_KEY_BYTES]);

    impl IntegerKernel for Largest<'_> {
        type Output = i32;

        #[inline(always)]
        fn run<I: Integers>(self, lanes: I) -> i32 {
            let mut largest = lanes.load(&[0; INTEGER_LANES]);
            for triples in self.0.as_chunks().0 {
                largest = lanes.max_vartime(largest, lanes.load_triples(triples));
            }
            lanes.to_array(largest).into_iter().fold(0, i32::max)
        }
    }

    if backend.run_integers(Largest(bytes)) >= MODULUS {
        return Err(Error::PublicKeyRange);
    }
    Ok(())
}

/// A signature whose coefficients are all in range. It may still be invalid, or not canonical.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature([u8; SIGNATURE_BYTES]);

#[inline(always)]
fn integers(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pair| i16::from_le_bytes(pair))
}

impl Signature {
    /// Reads a signature.
    ///
    /// # Errors
    ///
    /// The size is wrong, a coefficient is out of range, or there are more than six escapes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = sized::<SIGNATURE_BYTES>("signature", bytes)?;
        let (words, _) = bytes[CODES..SLOTS].as_chunks();
        let escapes = vectorize!(Backend::current(), {
            let mut escapes = 0;
            for &word in words {
                escapes += threes(word).count_ones() as usize;
            }
            escapes
        });
        if escapes > MAX_ESCAPES {
            return Err(Error::TooManyEscapes);
        }
        let used_slots = &bytes[SLOTS..][..2 * escapes];
        let largest = vectorize!(Backend::current(), {
            let larger = |most: u16, z: i16| z.unsigned_abs().max(most);
            let largest = integers(&bytes[RESPONSE..CODES]).fold(0, larger);
            integers(used_slots).fold(largest, larger)
        });
        if largest > RESPONSE_BOUND.unsigned_abs() {
            return Err(Error::ResponseRange);
        }
        Ok(Self(*bytes))
    }

    /// The wire bytes.
    pub fn as_bytes(&self) -> &[u8; SIGNATURE_BYTES] {
        &self.0
    }

    /// A signature with no escapes, and zeros in the slots.
    pub(crate) fn new(hash: &[u8; HASH_BYTES], z1: &[i16], codes: &[u8; DEGREE]) -> Self {
        let mut bytes = [0; SIGNATURE_BYTES];
        bytes[..RESPONSE].copy_from_slice(hash);
        for (pair, z) in bytes[RESPONSE..CODES].as_chunks_mut().0.iter_mut().zip(z1) {
            *pair = z.to_le_bytes();
        }
        for (byte, [a, b, c, d]) in bytes[CODES..SLOTS].iter_mut().zip(codes.as_chunks().0) {
            *byte = a | b << 2 | c << 4 | d << 6;
        }
        Self(bytes)
    }

    pub(crate) fn hash(&self) -> [u8; HASH_BYTES] {
        core::array::from_fn(|index| self.0[index])
    }

    #[inline(always)]
    pub(crate) fn z1(&self) -> impl Iterator<Item = i16> {
        integers(&self.0[RESPONSE..CODES])
    }

    /// What stands in for z2: a carry or an escaped value for each coefficient.
    pub(crate) fn z2(&self, backend: Backend, z2: &mut [i16; DEGREE]) {
        let (packed, mut codes) = (&self.0[CODES..SLOTS], [0; DEGREE]);
        vectorize!(backend, {
            for (four, &fields) in codes.as_chunks_mut().0.iter_mut().zip(packed) {
                *four = spread(fields).to_le_bytes();
            }
            for (value, &code) in z2.iter_mut().zip(&codes) {
                *value = carry(code);
            }
        });
        if has_threes(packed) {
            let escaped = (0..DEGREE).filter(|&index| codes[index] == ESCAPE);
            for (index, value) in escaped.zip(integers(&self.0[SLOTS..])) {
                z2[index] = value;
            }
        }
    }

    /// Whether there is an escape, or anything in the slots.
    pub(crate) fn uses_slots(&self) -> bool {
        has_threes(&self.0[CODES..SLOTS]) || self.0[SLOTS..] != [0; 2 * MAX_ESCAPES]
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = signature::Error;

    fn try_from(bytes: &[u8]) -> signature::Result<Self> {
        Ok(Self::from_bytes(bytes)?)
    }
}

impl From<Signature> for [u8; SIGNATURE_BYTES] {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl signature::SignatureEncoding for Signature {
    type Repr = [u8; SIGNATURE_BYTES];
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:02x?}..)", self.hash())
    }
}
