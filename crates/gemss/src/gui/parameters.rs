//! The three sizes, each with and without a salt.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::secret::Sections;
use crate::parameters::SALT_LEN;
use crate::{
    AttackEstimate, Error, Item, MessageDigest, MessageHasher, Numbers, ParameterError, Variant,
};

const ROUNDS: usize = 2;

/// One of `gui184`, `gui312` and `gui448`, or the same followed by `-unsalted`.
///
/// [`Display`](fmt::Display) gives the name, which [`str::parse`] reads back in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    /// The unsalted set whose chain of inversions is Gui's.
    pub(super) chain: crate::Parameters,
    salted: bool,
}

impl Parameters {
    const fn salted(level: usize, n: usize, degree: usize, minus: usize, vinegar: usize) -> Self {
        let numbers = Numbers::from_row([level, n, degree, minus, vinegar, ROUNDS, 0]);
        Self {
            chain: crate::Parameters::declare(numbers, Variant::MQSOFT_GUI),
            salted: true,
        }
    }

    /// The three salted sets of the NIST interface, and then the three unsalted ones.
    pub const fn all() -> &'static [Self] {
        const SMALL: Parameters = Parameters::salted(128, 184, 33, 16, 16);
        const MEDIUM: Parameters = Parameters::salted(192, 312, 129, 24, 20);
        const LARGE: Parameters = Parameters::salted(256, 448, 513, 32, 28);
        const {
            &[
                SMALL,
                MEDIUM,
                LARGE,
                SMALL.unsalted(),
                MEDIUM.unsalted(),
                LARGE.unsalted(),
            ]
        }
    }

    /// The set with the same keys, whose signatures have no salt.
    #[must_use]
    pub const fn unsalted(self) -> Self {
        Self {
            salted: false,
            ..self
        }
    }

    /// Whether signatures end in a salt.
    pub const fn is_salted(&self) -> bool {
        self.salted
    }

    /// The numbers.
    pub const fn numbers(&self) -> Numbers {
        self.chain.numbers()
    }

    /// The bytes in the seed of [`from_seed`](super::runtime::SigningKey::from_seed).
    pub const fn seed_len(&self) -> usize {
        self.chain.secret_key_len()
    }

    /// The bytes in a secret key.
    pub const fn secret_key_len(&self) -> usize {
        Sections::new(self.numbers()).key_len()
    }

    /// The bytes in a public key.
    pub const fn public_key_len(&self) -> usize {
        self.chain.public_key_len() + 1
    }

    /// The bytes in a signature.
    pub const fn signature_len(&self) -> usize {
        self.chain.signature_len() + if self.salted { SALT_LEN } else { 0 }
    }

    /// Starts the digest of a message that comes in pieces.
    pub fn hasher(&self) -> MessageHasher {
        self.chain.hasher()
    }

    /// The signed message of the NIST interface: `message`, and then `signature`.
    pub fn attach(&self, signature: &[u8], message: &[u8]) -> Vec<u8> {
        [message, signature].concat()
    }

    /// What breaking this set should cost.
    pub fn attack_estimate(&self) -> AttackEstimate {
        self.chain.attack_estimate()
    }

    /// The mean number of root findings in a signature.
    pub fn expected_attempts(&self) -> f64 {
        let variant = match self.salted {
            true => Variant::MQSOFT_GUI_SALTED,
            false => Variant::MQSOFT_GUI,
        };
        crate::Parameters::declare(self.numbers(), variant).expected_attempts()
    }

    pub(super) fn digest(&self, pieces: &[&[u8]]) -> MessageDigest {
        self.chain.digest(pieces)
    }

    pub(super) fn check_signature(&self, signature: &[u8]) -> Result<(), Error> {
        Item::Signature.check_len(signature, self.signature_len())
    }

    /// Consecutive pieces of the stream `first`, H(`first`), …, of which two digests suffice.
    pub(super) fn round_digests(&self, first: MessageDigest) -> [MessageDigest; ROUNDS] {
        let (function, piece) = (self.chain.hash_function(), self.chain.equations() / 8);
        let mut stream = [0; 128];
        let (head, tail) = stream[..2 * function.len()].split_at_mut(function.len());
        head.copy_from_slice(first.as_bytes());
        tail.copy_from_slice(first.rehash(&[]).as_bytes());
        [
            first,
            MessageDigest::new(function, &stream[piece..2 * piece]),
        ]
    }
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.salted { "" } else { "-unsalted" };
        f.pad(&alloc::format!("gui{}{suffix}", self.numbers().n))
    }
}

impl FromStr for Parameters {
    type Err = ParameterError;

    fn from_str(name: &str) -> Result<Self, ParameterError> {
        let is_named = |set: &Self| set.to_string().eq_ignore_ascii_case(name.trim());
        (Self::all().iter().copied().find(is_named)).ok_or(ParameterError::UnknownName)
    }
}
