//! Secret keys: making and loading.

use alloc::vec;
use alloc::vec::Vec;

use gf2n_simd::disclose_slice;
use hfe::trapdoor::Trapdoor;
use mq_gf2::BitMatrix;
use rand_core::TryCryptoRng;

use super::challenge::words_of;
use super::runtime::VerifyingKey;
use super::{Parameters, Progress, inner, leaves, points, tree};
use crate::hash::Stream;
use crate::own_format::{KeyBytes, damaged_secret_key, key_manners, write_matrix};
use crate::randomness::Randomness;
use crate::stack::wiped;
use crate::{Backend, Error, Item};

/// The leaves that loading recomputes. A wrong seed fits each with probability 2^−20 at most.
const CHECKED_LEAVES: [usize; 4] = [0, 1, 2, 3];

/// A secret key with its equations and its tree. It is wiped on drop, and can serve many threads at
/// a time.
#[derive(Clone)]
pub struct SigningKey {
    parameters: Parameters,
    bytes: KeyBytes,
    trapdoor: Trapdoor,
    pub(super) equations: BitMatrix,
    points: Vec<u32>,
}

key_manners!(secret SigningKey);

impl SigningKey {
    /// Draws a key with exactly the random requests of the reference implementation.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`].
    pub fn try_generate<R: TryCryptoRng + ?Sized>(
        parameters: Parameters,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Self::try_generate_with_progress(parameters, rng, &mut |_| ())
    }

    /// [`SigningKey::try_generate`], which tells `progress` how far it has come.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`].
    pub fn try_generate_with_progress<R: TryCryptoRng + ?Sized>(
        parameters: Parameters,
        mut rng: &mut R,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        Self::draw(
            parameters,
            Randomness::Caller(&mut rng),
            Backend::current(),
            progress,
        )
    }

    /// The key that a seed of [`Parameters::seed_len`] bytes expands to. The expansion is this
    /// project's own.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_seed(parameters: Parameters, seed: &[u8]) -> Result<Self, Error> {
        Self::from_seed_with_progress(parameters, seed, &mut |_| ())
    }

    /// [`SigningKey::from_seed`], which tells `progress` how far it has come.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_seed_with_progress(
        parameters: Parameters,
        seed: &[u8],
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        Self::from_seed_with_backend(parameters, seed, Backend::current(), progress)
    }

    /// [`SigningKey::from_seed_with_progress`], computed with `backend`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`].
    pub fn from_seed_with_backend(
        parameters: Parameters,
        seed: &[u8],
        backend: Backend,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        wiped(|| {
            Item::Seed.check_len(seed, parameters.seed_len())?;
            let stream = &mut Stream::new(parameters.numbers().level, &[b"dualmodems key", seed]);
            Self::draw(parameters, Randomness::Derived(stream), backend, progress)
        })
    }

    fn draw(
        parameters: Parameters,
        mut randomness: Randomness<'_>,
        backend: Backend,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        wiped(|| {
            let numbers = parameters.numbers();
            let mut bytes = KeyBytes(vec![0; parameters.secret_key_len()]);
            let (head, tail) = bytes.0.split_at_mut(parameters.tree_start());
            let (inner_key, stored_equations) = head.split_at_mut(inner::key_len(numbers));
            let (tree, seed) = tail.split_at_mut(parameters.tree_len());
            inner::draw(numbers, inner_key, &mut randomness)?;
            randomness.fill(seed)?;
            disclose_slice(seed);

            let trapdoor = inner::trapdoor(numbers, inner_key, backend)?;
            let cells = trapdoor.public_key();
            let equations = inner::equations(&trapdoor, &cells);
            write_matrix(stored_equations, &equations);
            let points = points::expand(&parameters, seed);
            leaves::hash_all(&parameters, backend, &cells, &points, tree, progress);
            tree::grow(&parameters, tree);
            Ok(Self {
                parameters,
                bytes,
                trapdoor,
                equations,
                points,
            })
        })
    }

    /// Reads a key, without making its tree again. It checks that the inner key gives the
    /// equations, that the tree is consistent, and that its first leaves belong to them.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::SpareBits`] or [`Error::DamagedKey`].
    pub fn from_bytes(parameters: Parameters, bytes: &[u8]) -> Result<Self, Error> {
        wiped(|| {
            Item::SecretKey.check_len(bytes, parameters.secret_key_len())?;
            let numbers = parameters.numbers();
            let trapdoor = inner::trapdoor(numbers, bytes, Backend::current())?;
            let equations = inner::equations(&trapdoor, &trapdoor.public_key());
            let mut bytes = KeyBytes(bytes.to_vec());
            disclose_slice(&mut bytes.0[inner::key_len(numbers)..]);
            let stored = &bytes.0[inner::key_len(numbers)..parameters.tree_start()];
            let is_stored = |(index, row)| words_of(row) == equations.row(index);
            if !stored
                .chunks_exact(parameters.equation_len())
                .enumerate()
                .all(is_stored)
            {
                return Err(damaged_secret_key(
                    "its inner key does not give its equations",
                ));
            }
            let points = points::expand(
                &parameters,
                &bytes.0[bytes.0.len() - parameters.seed_len()..],
            );
            let key = Self {
                parameters,
                bytes,
                trapdoor,
                equations,
                points,
            };
            tree::check(&parameters, key.tree())?;
            key.leaves(&CHECKED_LEAVES)?;
            Ok(key)
        })
    }

    /// The same key, computing with `backend`. Its verifying key inherits the backend.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "the bytes have been read before")]
    pub fn with_backend(self, backend: Backend) -> Self {
        wiped(|| {
            if backend == self.backend() {
                return self;
            }
            Self {
                trapdoor: inner::trapdoor(self.parameters.numbers(), self.as_bytes(), backend)
                    .expect("a key"),
                equations: self.equations.with_backend(backend),
                ..self
            }
        })
    }

    /// The instructions that this key computes with.
    pub fn backend(&self) -> Backend {
        self.trapdoor.backend()
    }

    /// The parameter set.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The key in the format of the reference implementation, with its equations and its tree.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.0
    }

    /// The secret maps S, F and T of the inner key.
    pub fn trapdoor(&self) -> &Trapdoor {
        &self.trapdoor
    }

    pub(super) fn tree(&self) -> &[u8] {
        &self.as_bytes()[self.parameters.tree_start()..][..self.parameters.tree_len()]
    }

    /// The public key.
    pub fn verifying_key(&self) -> VerifyingKey {
        let mut bytes = tree::roots(&self.parameters, self.tree());
        bytes.extend_from_slice(
            &self.as_bytes()[self.as_bytes().len() - self.parameters.seed_len()..],
        );
        VerifyingKey::trusted(self.parameters, bytes, self.points.clone(), self.backend())
    }

    /// Recomputes leaves, and checks them against the tree.
    pub(super) fn leaves(&self, indices: &[usize]) -> Result<Vec<u8>, Error> {
        let parameters = &self.parameters;
        let points: Vec<u32> = indices.iter().map(|&index| self.points[index]).collect();
        let leaves = leaves::compute(parameters, self.backend(), &self.equations, &points);
        let stored = indices
            .iter()
            .map(|&index| tree::node(parameters, self.tree(), 0, index));
        let hashes = tree::hash_leaves(parameters, &leaves);
        let intact = hashes.iter().map(crate::MessageDigest::as_bytes).eq(stored);
        let fault = "its tree does not belong to its equations and its point seed";
        intact.then_some(leaves).ok_or(damaged_secret_key(fault))
    }
}
