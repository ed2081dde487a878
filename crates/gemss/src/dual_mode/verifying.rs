//! Public keys, and the three checks of a signature.

use alloc::vec;
use alloc::vec::Vec;

use mq_gf2::{Layout, Shape, SystemRef, bits};

use super::challenge::words_of;
use super::points::{self, Evaluator};
use super::{MessageDigest, Parameters, leaves, tree};
use crate::chain::first_bits;
use crate::own_format::key_manners;
use crate::{Backend, Error, Item};

/// A public key, with the megabyte of points that its seed expands to. Verifying is public work,
/// and takes variable time.
#[derive(Clone)]
pub struct VerifyingKey {
    parameters: Parameters,
    bytes: Vec<u8>,
    points: Vec<u32>,
    backend: Backend,
}

key_manners!(public VerifyingKey);

impl VerifyingKey {
    /// Reads a key. Expanding its points takes longer than several verifications, so keep it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_bytes(parameters: Parameters, bytes: &[u8]) -> Result<Self, Error> {
        Item::PublicKey.check_len(bytes, parameters.public_key_len())?;
        let points = points::expand(&parameters, &bytes[bytes.len() - parameters.seed_len()..]);
        Ok(Self::trusted(
            parameters,
            bytes.to_vec(),
            points,
            Backend::current(),
        ))
    }

    pub(super) fn trusted(
        parameters: Parameters,
        bytes: Vec<u8>,
        points: Vec<u32>,
        backend: Backend,
    ) -> Self {
        Self {
            parameters,
            bytes,
            points,
            backend,
        }
    }

    /// The same key, computing with `backend`.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The instructions that this key computes with.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The parameter set.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The roots of the tree, and then the seed of the points.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Checks that `signature` signs `message`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`], or [`Error::Length`] or [`Error::SpareBits`] if it is malformed.
    pub fn verify(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify_digest(&self.parameters.digest(&[message]), signature)
    }

    /// [`VerifyingKey::verify`] for a message that went through [`Parameters::hasher`].
    ///
    /// # Errors
    ///
    /// Those of [`VerifyingKey::verify`], or [`Error::WrongHash`].
    pub fn verify_digest(&self, digest: &MessageDigest, signature: &[u8]) -> Result<(), Error> {
        let parameters = &self.parameters;
        parameters.check_digest(digest)?;
        parameters.check_signature(signature)?;
        let [preimages, combinations, leaves, paths] = parameters.parts(signature);
        let selections = parameters.selections(digest, preimages);
        let opened =
            parameters.opened_leaves(digest, &signature[..preimages.len() + combinations.len()]);
        let equations = combinations
            .chunks_exact(parameters.equation_len())
            .map(words_of);
        let combinations: Vec<Combination> = (selections.into_iter().zip(equations))
            .map(|(selection, equation)| Combination {
                selection,
                equation,
            })
            .collect();
        let valid = tree::paths_hold(parameters, &self.bytes, &opened, [leaves, paths])
            && self.leaves_agree(&combinations, &opened, leaves)
            && self.preimages_agree(&combinations, digest, preimages);
        valid.then_some(()).ok_or(Error::InvalidSignature)
    }

    /// Checks a signed message of the NIST interface, signature first, and returns the message.
    ///
    /// # Errors
    ///
    /// Those of [`VerifyingKey::verify`], or [`Error::ShortSignedMessage`].
    pub fn open<'m>(&self, signed_message: &'m [u8]) -> Result<&'m [u8], Error> {
        let (least, found) = (self.parameters.signature_len(), signed_message.len());
        let parts = signed_message.split_at_checked(least);
        let (signature, message) = parts.ok_or(Error::ShortSignedMessage { least, found })?;
        self.verify(message, signature).map(|()| message)
    }

    /// Whether each combination is, at each opened point, the sum of the values that it selects.
    fn leaves_agree(&self, combinations: &[Combination], opened: &[usize], leaves: &[u8]) -> bool {
        let parameters = &self.parameters;
        let points: Vec<u32> = opened.iter().map(|&index| self.points[index]).collect();
        let field = parameters.field(self.backend);
        let mut evaluator = Evaluator::new(&field, parameters.coefficients(), &points);
        let mut committed = Vec::with_capacity(leaves.len() / 2);
        leaves::values(leaves, field.degree()).for_each(|value| committed.push(value));
        combinations.iter().all(
            |Combination {
                 selection,
                 equation,
             }| {
                let selected: Vec<usize> =
                    bits::ones_vartime(selection, 0..64 * selection.len()).collect();
                let sum = |leaf: &[u32]| selected.iter().fold(0, |sum, &index| sum ^ leaf[index]);
                let sums = committed
                    .chunks_exact(committed.len() / opened.len())
                    .map(sum);
                evaluator.values(equation).eq(sums)
            },
        )
    }

    /// Whether each combination is, at each preimage, the sum of the target bits that it selects.
    fn preimages_agree(
        &self,
        combinations: &[Combination],
        digest: &MessageDigest,
        preimages: &[u8],
    ) -> bool {
        let parameters = &self.parameters;
        let variables = parameters.inner.variables();
        let shape = Shape::new(1, variables).expect("the sets are fixed");
        let encoded: Vec<Vec<u8>> = combinations.iter().map(|c| c.by_columns(shape)).collect();
        let view =
            |bytes| SystemRef::new(shape, Layout::Hybrid, bytes).expect("it has no spare bit");
        let systems: Vec<SystemRef<'_>> = encoded
            .iter()
            .map(|bytes| view(bytes).with_backend(self.backend))
            .collect();
        let mut point = vec![0; shape.point_words()];
        preimages
            .chunks_exact(parameters.preimage_len())
            .enumerate()
            .all(|(index, preimage)| {
                let target = first_bits(
                    parameters.target(digest, index).as_bytes(),
                    parameters.inner.equations(),
                );
                bits::copy(
                    &mut point,
                    0,
                    &reversed(&first_bits(preimage, variables)),
                    64 * target.len() - variables,
                    variables,
                );
                combinations
                    .iter()
                    .zip(&systems)
                    .all(|(combination, system)| {
                        let mut value = [0];
                        system.evaluate_vartime(&point, &mut value);
                        let words = combination.selection.iter().zip(&target);
                        let selected =
                            words.fold(0, |sum, (selection, target)| sum ^ selection & target);
                        value == [u64::from(selected.count_ones() % 2)]
                    })
            })
    }
}

/// What a signature claims to be the sum of the selected equations.
struct Combination {
    selection: Vec<u64>,
    equation: Vec<u64>,
}

impl Combination {
    /// The equation in [`Layout::Hybrid`], with its variables in reverse order. Read backwards, the
    /// rows of its coefficients are that layout's columns.
    fn by_columns(&self, shape: Shape) -> Vec<u8> {
        let (monomials, mut words) = (shape.monomials(), vec![0; self.equation.len()]);
        words[0] = self.equation[0] & 1;
        let first = 64 * self.equation.len() - monomials;
        bits::copy(
            &mut words,
            1,
            &reversed(&self.equation),
            first,
            monomials - 1,
        );
        let mut bytes = vec![0; Layout::Hybrid.byte_len(shape)];
        bits::to_le_bytes(&mut bytes, &words);
        bytes
    }
}

fn reversed(words: &[u64]) -> Vec<u64> {
    words.iter().rev().map(|word| word.reverse_bits()).collect()
}
