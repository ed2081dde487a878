//! Where the links of the Feistel–Patarin chain sit in a signature.
//!
//! Round i inverts the public map at dᵢ + sᵢ₋₁, where dᵢ is a digest and s₀ is zero, and cuts the
//! preimage into sᵢ ‖ xᵢ. A signature is the salt, the last s, and then the x from the last down.

use mq_gf2::bits;

use crate::{MessageDigest, Parameters};

/// Room for a target, a preimage or the vinegar bits of any set.
pub(crate) type Vector = [u64; bits::words_for(576 + Parameters::MAX_VINEGAR)];

/// Room for a signature of any set.
pub(crate) type SignatureWords = [u64; Parameters::MAX_SIGNATURE_LEN / 8];

/// The first `len` bits of `bytes`.
pub(crate) fn first_bits(bytes: &[u8], len: usize) -> Vector {
    let mut vector = Vector::default();
    bits::from_le_bytes(&mut vector, bytes);
    bits::truncate(&mut vector, len);
    vector
}

impl Parameters {
    /// The bit at which the last s starts.
    pub(crate) fn last_link_start(&self) -> usize {
        8 * self.salt_len()
    }

    /// The bit at which the x of `round`, counted from 0, starts.
    pub(crate) fn extra_bits_start(&self, round: usize) -> usize {
        self.signature_bits() - (round + 1) * self.extra_bits()
    }

    /// The digest of each round: `first`, and then each the hash of the one before.
    pub(crate) fn round_digests(
        &self,
        first: MessageDigest,
    ) -> [MessageDigest; Self::MAX_ITERATIONS] {
        let mut digests = [first; _];
        for round in 1..self.numbers().iterations {
            digests[round] = digests[round - 1].rehash(&[]);
        }
        digests
    }

    /// Adds the d that `digest` gives to `link`.
    pub(crate) fn add_digest(&self, link: &mut [u64], digest: &MessageDigest) {
        bits::xor(link, &first_bits(digest.as_bytes(), self.equations()));
    }
}
