//! Public keys, and the three checks of a signature.

use alloc::vec;
use alloc::vec::Vec;

use mq_gf2::{Layout, Shape, SystemRef, bits};

use super::challenge::words_of;
use super::points::{self, Evaluator};
use super::{MessageDigest, Parameters, leaves, tree};
use crate::chain::{Vector, first_bits};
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
        combinations.iter().all(
            |Combination {
                 selection,
                 equation,
             }| {
                let sums = leaves::sum_selected(parameters, leaves, selection);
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
        let (shape, bytes) = by_columns(parameters, combinations);
        let system = SystemRef::new(shape, Layout::Hybrid, &bytes).expect("it has no spare bit");
        let system = system.with_backend(self.backend);
        let (equations, variables) = (parameters.inner.equations(), parameters.inner.variables());
        let mut point = Vector::default();
        (preimages
            .chunks_exact(parameters.preimage_len())
            .enumerate())
        .all(|(index, preimage)| {
            reverse(&mut point, &first_bits(preimage, variables), variables);
            let mut value = [0];
            system.evaluate_vartime(&point, &mut value);
            let target = first_bits(parameters.target(digest, index).as_bytes(), equations);
            combinations.iter().enumerate().all(|(bit, combination)| {
                let words = combination.selection.iter().zip(&target);
                let selected = words.fold(0, |sum, (selection, target)| sum ^ selection & target);
                bits::get(&value, bit) == (selected.count_ones() % 2 == 1)
            })
        })
    }
}

/// What a signature claims to be the sum of the selected equations.
struct Combination {
    selection: Vec<u64>,
    equation: Vec<u64>,
}

/// The combinations as a system in [`Layout::Hybrid`], with the variables in reverse order: read
/// backwards, the rows of an equation are that layout's columns. Unused variables fill each equation
/// to whole bytes, so that one simply follows another.
fn by_columns(parameters: &Parameters, combinations: &[Combination]) -> (Shape, Vec<u8>) {
    let shape = (parameters.inner.variables()..)
        .filter_map(|variables| Shape::new(combinations.len(), variables).ok())
        .find(|shape| shape.monomials().is_multiple_of(8))
        .expect("two sizes in 16 fill whole bytes");
    let (monomials, mut bytes) = (
        parameters.monomials(),
        vec![0; Layout::Hybrid.byte_len(shape)],
    );
    let mut words = vec![0; bits::words_for(monomials)];
    let targets = bytes.chunks_exact_mut(shape.monomials() / 8);
    for (Combination { equation, .. }, target) in combinations.iter().zip(targets) {
        // A spare bit comes first, and makes room for the constant.
        reverse(&mut words, equation, monomials + 1);
        bits::truncate(&mut words, monomials);
        words[0] |= equation[0] & 1;
        bits::to_le_bytes(target, &words);
    }
    (shape, bytes)
}

/// Writes the first `len` bits of `source` in reverse order, as far as their last word.
fn reverse(target: &mut [u64], source: &[u64], len: usize) {
    let words = bits::words_for(len);
    let mut later = 0;
    for (target, word) in target[..words].iter_mut().rev().zip(source) {
        let word = word.reverse_bits();
        *target = ((u128::from(later) << 64 | u128::from(word)) >> (64 * words - len)) as u64;
        later = word;
    }
}
