//! What a message fixes through TupleHash: the inner targets, the combinations and the openings.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use cshake::digest::{ExtendableOutput, Update};
use cshake::{CShake128, CShake256};

use super::Parameters;
use crate::Error;

/// TupleHash of NIST SP 800-185, with no customisation string.
#[derive(Clone)]
enum TupleHash {
    Narrow(CShake128),
    Wide(CShake256),
}

impl TupleHash {
    fn new(level: usize) -> Self {
        match level {
            128 => Self::Narrow(CShake128::new_with_function_name(b"TupleHash", &[])),
            _ => Self::Wide(CShake256::new_with_function_name(b"TupleHash", &[])),
        }
    }

    fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Narrow(sponge) => sponge.update(bytes),
            Self::Wide(sponge) => sponge.update(bytes),
        }
    }

    /// A length in bits, in the fewest big-endian bytes, with their number before or after them.
    fn encode_len(&mut self, len: u64, count_first: bool) {
        let bits = 8 * u128::from(len);
        let count = (bits | 1).ilog2() as usize / 8 + 1;
        let mut framed = [count as u8; 18];
        framed[1..=count].copy_from_slice(&bits.to_be_bytes()[16 - count..]);
        self.update(&framed[usize::from(!count_first)..][..=count]);
    }

    fn start_element(&mut self, len: u64) {
        self.encode_len(len, true);
    }

    fn finish(mut self, output: &mut [u8]) {
        self.encode_len(output.len() as u64, false);
        match self {
            Self::Narrow(sponge) => sponge.finalize_xof_into(output),
            Self::Wide(sponge) => sponge.finalize_xof_into(output),
        }
    }
}

/// Hashes a message piece by piece, in constant memory.
///
/// [`Parameters::hasher`] makes one. With `std` it is an `io::Write`, so `io::copy` can fill it.
#[derive(Clone)]
pub struct MessageHasher {
    digest: MessageDigest,
    expected: u64,
    found: u64,
}

impl MessageHasher {
    /// Adds the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.digest.state.update(piece);
        self.found += piece.len() as u64;
    }

    /// The digest of all the pieces.
    ///
    /// # Errors
    ///
    /// [`Error::MessageLength`], unless they have the announced length.
    pub fn finish(self) -> Result<MessageDigest, Error> {
        let Self {
            digest,
            expected,
            found,
        } = self;
        (found == expected)
            .then_some(digest)
            .ok_or(Error::MessageLength { expected, found })
    }
}

#[cfg(feature = "std")]
impl std::io::Write for MessageHasher {
    fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
        self.update(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for MessageHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageHasher").finish_non_exhaustive()
    }
}

/// A message, absorbed: all that signing and verifying need of it.
#[derive(Clone)]
pub struct MessageDigest {
    level: usize,
    state: TupleHash,
}

impl MessageDigest {
    /// The hash of the message and `second`.
    pub(super) fn with(&self, second: &[u8], output: &mut [u8]) {
        let mut state = self.state.clone();
        state.start_element(second.len() as u64);
        state.update(second);
        state.finish(output);
    }
}

impl fmt::Debug for MessageDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageDigest").finish_non_exhaustive()
    }
}

impl Parameters {
    /// Starts the digest of a message of `len` bytes that comes in pieces. TupleHash absorbs the
    /// length first, so it must be known.
    pub fn hasher(&self, len: u64) -> MessageHasher {
        let level = self.numbers().level;
        let mut state = TupleHash::new(level);
        state.start_element(len);
        MessageHasher {
            digest: MessageDigest { level, state },
            expected: len,
            found: 0,
        }
    }

    pub(super) fn digest(&self, pieces: &[&[u8]]) -> MessageDigest {
        let mut hasher = self.hasher(pieces.iter().map(|piece| piece.len() as u64).sum());
        pieces.iter().for_each(|piece| hasher.update(piece));
        hasher.digest
    }

    pub(super) fn check_digest(&self, digest: &MessageDigest) -> Result<(), Error> {
        (digest.level == self.numbers().level)
            .then_some(())
            .ok_or(Error::WrongHash)
    }

    /// The m bits that inner signature `index` is a preimage of.
    pub(super) fn target(&self, digest: &MessageDigest, index: usize) -> crate::MessageDigest {
        let mut bytes = [0; 64];
        let target = &mut bytes[..self.inner.equations() / 8];
        digest.with(&(index as u32).to_le_bytes(), target);
        crate::MessageDigest::new(self.hash(), target)
    }

    /// For each combination, m bits that say which equations are in it.
    pub(super) fn selections(&self, digest: &MessageDigest, preimages: &[u8]) -> Vec<Vec<u64>> {
        let len = self.inner.equations() / 8;
        let mut bytes = vec![0; self.combinations * len];
        digest.with(preimages, &mut bytes);
        bytes.chunks_exact(len).map(words_of).collect()
    }

    /// The leaves to open, given the preimages followed by the combinations.
    pub(super) fn opened_leaves(&self, digest: &MessageDigest, parts: &[u8]) -> Vec<usize> {
        let mut numbers = vec![[0; 4]; self.openings];
        digest.with(parts, numbers.as_flattened_mut());
        let index = |number| u32::from_le_bytes(number) as usize % self.points();
        numbers.into_iter().map(index).collect()
    }
}

pub(super) fn words_of(padded: &[u8]) -> Vec<u64> {
    padded
        .as_chunks()
        .0
        .iter()
        .map(|word| u64::from_le_bytes(*word))
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::dual_mode::Parameters;

    /// Samples 1 and 4 of NIST's TupleHash examples.
    #[test]
    fn both_widths_match_nist() {
        for (set, len, start) in [
            (0, 32, 0xc5d8_786c_1afb_9b82),
            (2, 64, 0xcfb7_058c_aca5_e668),
        ] {
            let mut output = [0; 64];
            let digest = Parameters::all()[set].digest(&[&[0], &[1, 2]]);
            digest.with(&[0x10, 0x11, 0x12, 0x13, 0x14, 0x15], &mut output[..len]);
            assert_eq!(output[..8], u64::to_be_bytes(start));
        }
    }
}
