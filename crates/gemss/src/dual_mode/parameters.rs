//! The three levels, and the sizes that follow from them.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use gf2n::{Field, Modulus};
use mq_gf2::bits;

use super::inner;
use crate::hash::HashFunction;
use crate::{
    AttackEstimate, Backend, Error, InnerDualModeMs128, InnerDualModeMs192, InnerDualModeMs256,
    Item, Numbers, ParameterError, ParameterSet,
};

/// The elements of GF(2^k) that are packed in one word, of the points and of a leaf.
pub(super) const PER_WORD: usize = 3;

const FULL_LOG2_POINTS: usize = 18;
const LEAST_LOG2_POINTS: usize = 6;

/// One of `dualmodems128`, `dualmodems192` and `dualmodems256`, or the same with a smaller tree,
/// such as `dualmodems128-tau10`.
///
/// [`Display`](fmt::Display) gives the name, which [`str::parse`] reads back in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    pub(super) inner: crate::Parameters,
    /// σ
    pub(super) inner_signatures: usize,
    /// α
    pub(super) combinations: usize,
    /// θ
    pub(super) openings: usize,
    /// k, and the middle exponent of the trinomial of GF(2^k).
    trinomial: [usize; 2],
    log2_points: usize,
}

impl Parameters {
    /// The three full-size sets.
    pub const fn all() -> &'static [Self] {
        const fn set(
            inner: crate::Parameters,
            row: [usize; 3],
            trinomial: [usize; 2],
        ) -> Parameters {
            let [inner_signatures, combinations, openings] = row;
            Parameters {
                inner,
                inner_signatures,
                combinations,
                openings,
                trinomial,
                log2_points: FULL_LOG2_POINTS,
            }
        }
        const {
            &[
                set(InnerDualModeMs128::PARAMETERS, [64, 2, 18], [21, 2]),
                set(InnerDualModeMs192::PARAMETERS, [96, 2, 33], [20, 3]),
                set(InnerDualModeMs256::PARAMETERS, [256, 1, 52], [20, 3]),
            ]
        }
    }

    /// This set with 2^`log2_points` leaves, from 2^6 to the full 2^18. A smaller tree is quicker
    /// to make, and is for tests: it weakens the commitment, or voids it.
    pub const fn with_log2_points(self, log2_points: usize) -> Option<Self> {
        match log2_points {
            LEAST_LOG2_POINTS..=FULL_LOG2_POINTS => Some(Self {
                log2_points,
                ..self
            }),
            _ => None,
        }
    }

    /// Whether the outer parameters are reconstructed, as at levels 192 and 256. Such a set is not
    /// known to match any other implementation.
    pub const fn is_reconstructed(&self) -> bool {
        self.numbers().level != 128
    }

    /// The numbers of the inner layer.
    pub const fn numbers(&self) -> Numbers {
        self.inner.numbers()
    }

    /// The bytes in the seed of [`from_seed`](super::runtime::SigningKey::from_seed).
    pub const fn seed_len(&self) -> usize {
        self.numbers().level / 8
    }

    /// The bytes in a secret key, which holds the equations and the tree.
    pub const fn secret_key_len(&self) -> usize {
        self.tree_start() + self.tree_len() + self.seed_len()
    }

    /// The bytes in a public key.
    pub const fn public_key_len(&self) -> usize {
        self.level_len(self.height()) + self.seed_len()
    }

    /// The bytes in a signature.
    pub const fn signature_len(&self) -> usize {
        let [a, b, c, d] = self.part_lens();
        a + b + c + d
    }

    /// The signed message of the NIST interface: `signature`, and then `message`.
    pub fn attach(&self, signature: &[u8], message: &[u8]) -> Vec<u8> {
        [signature, message].concat()
    }

    /// What breaking the inner key should cost. Signatures reveal combinations of its equations,
    /// so we take the figure to hold for the whole scheme.
    pub fn attack_estimate(&self) -> AttackEstimate {
        self.inner.attack_estimate()
    }

    /// The mean number of root findings in a signature.
    pub fn expected_attempts(&self) -> f64 {
        self.inner_signatures as f64 * self.inner.expected_attempts()
    }

    pub(super) const fn hash(&self) -> HashFunction {
        self.inner.hash_function()
    }

    /// k
    pub(super) const fn field_bits(&self) -> usize {
        self.trinomial[0]
    }

    pub(super) fn field(&self, backend: Backend) -> Field {
        let modulus = Modulus::new(&[self.trinomial[0], self.trinomial[1], 0]);
        Field::with_backend(modulus.expect("the trinomials are irreducible"), backend)
    }

    /// τ
    pub(super) const fn points(&self) -> usize {
        1 << self.log2_points
    }

    pub(super) const fn monomials(&self) -> usize {
        self.inner.public_key_bits() / self.inner.equations()
    }

    /// L, the coefficients in an equation that is read as a polynomial over GF(2^k).
    pub(super) const fn coefficients(&self) -> usize {
        self.monomials().div_ceil(self.field_bits())
    }

    /// The nodes in a path. The tree stops at 2^δ roots, where δ = ⌊log₂ θ⌋.
    pub(super) const fn height(&self) -> usize {
        self.log2_points - self.openings.ilog2() as usize
    }

    pub(super) const fn level_len(&self, level: usize) -> usize {
        (self.points() >> level) * self.hash().len()
    }

    /// The bytes in all the levels below the roots.
    pub(super) const fn tree_len(&self) -> usize {
        2 * (self.level_len(0) - self.level_len(self.height()))
    }

    pub(super) const fn tree_start(&self) -> usize {
        inner::key_len(self.numbers()) + self.inner.equations() * self.equation_len()
    }

    pub(super) const fn preimage_len(&self) -> usize {
        padded_len(self.inner.variables())
    }

    pub(super) const fn equation_len(&self) -> usize {
        padded_len(self.monomials())
    }

    pub(super) const fn leaf_len(&self) -> usize {
        8 * self.inner.equations().div_ceil(PER_WORD)
    }

    /// The bytes in the preimages, the combinations, the leaves and the paths of a signature.
    pub(super) const fn part_lens(&self) -> [usize; 4] {
        [
            self.inner_signatures * self.preimage_len(),
            self.combinations * self.equation_len(),
            self.openings * self.leaf_len(),
            self.openings * self.height() * self.hash().len(),
        ]
    }

    /// The four parts of a signature of the right length.
    pub(super) fn parts<'a>(&self, mut signature: &'a [u8]) -> [&'a [u8]; 4] {
        self.part_lens().map(|len| {
            let part;
            (part, signature) = signature.split_at(len);
            part
        })
    }

    pub(super) fn check_signature(&self, signature: &[u8]) -> Result<(), Error> {
        Item::Signature.check_len(signature, self.signature_len())?;
        let [preimages, combinations, leaves, _] = self.parts(signature);
        let last_values = (self.inner.equations() - 1) % PER_WORD + 1;
        let spare = spare_bits(preimages, self.preimage_len(), self.inner.variables() % 64)
            | spare_bits(combinations, self.equation_len(), self.monomials() % 64)
            | spare_bits(leaves, 8, PER_WORD * self.field_bits())
            | spare_bits(leaves, self.leaf_len(), last_values * self.field_bits());
        (spare == 0)
            .then_some(())
            .ok_or(Error::SpareBits(Item::Signature))
    }
}

/// The bytes in the words that hold `bits` bits.
pub(super) const fn padded_len(bits: usize) -> usize {
    8 * bits::words_for(bits)
}

/// The union of the bits from `used` on in the last word of each item. Zero stands for all 64.
pub(super) fn spare_bits(items: &[u8], item_len: usize, used: usize) -> u64 {
    let last_words = items
        .as_chunks()
        .0
        .iter()
        .skip(item_len / 8 - 1)
        .step_by(item_len / 8);
    let union = last_words.fold(0, |union, word| union | u64::from_le_bytes(*word));
    if used == 0 { 0 } else { union >> used }
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.numbers().level;
        f.pad(&match self.log2_points {
            FULL_LOG2_POINTS => alloc::format!("dualmodems{level}"),
            log2_points => alloc::format!("dualmodems{level}-tau{log2_points}"),
        })
    }
}

impl FromStr for Parameters {
    type Err = ParameterError;

    fn from_str(name: &str) -> Result<Self, ParameterError> {
        let sizes = |set: Self| (0..=FULL_LOG2_POINTS).filter_map(move |t| set.with_log2_points(t));
        (Self::all().iter().copied().flat_map(sizes))
            .find(|set| set.to_string().eq_ignore_ascii_case(name.trim()))
            .ok_or(ParameterError::UnknownName)
    }
}
