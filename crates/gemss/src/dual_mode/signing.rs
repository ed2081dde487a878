//! Signing: the inner signatures, and then what ties them to the public key.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use mq_gf2::bits;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::runtime::SigningKey;
use super::{MessageDigest, Progress, inner, jobs, tree};
use crate::Error;
use crate::hash::Stream;
use crate::randomness::{Generator, Randomness};
use crate::runtime::Signature;
use crate::sign::sign;
use crate::stack::wiped;

impl SigningKey {
    /// Signs deterministically: the randomness comes from the key and the message.
    ///
    /// # Errors
    ///
    /// [`Error::DamagedKey`] if an opened leaf is not the one in the tree.
    pub fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.sign_digest(&self.parameters().digest(&[message]))
    }

    /// Signs with exactly the random requests of the reference implementation. They come in one
    /// order, so this uses one thread.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`], [`Error::NoPreimage`], or that of [`SigningKey::sign`].
    pub fn sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Vec<u8>, Error> {
        self.sign_digest_with_rng(rng, &self.parameters().digest(&[message]))
    }

    /// [`SigningKey::sign`] for a message that went through [`hasher`](super::Parameters::hasher).
    ///
    /// # Errors
    ///
    /// [`Error::WrongHash`], or that of [`SigningKey::sign`].
    pub fn sign_digest(&self, digest: &MessageDigest) -> Result<Vec<u8>, Error> {
        self.sign_digest_with_progress(digest, &mut |_| ())
    }

    /// [`SigningKey::sign_digest`], which tells `progress` of each inner signature.
    ///
    /// # Errors
    ///
    /// Those of [`SigningKey::sign_digest`].
    pub fn sign_digest_with_progress(
        &self,
        digest: &MessageDigest,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<u8>, Error> {
        wiped(|| {
            let (parameters, numbers) = (&self.parameters(), self.parameters().numbers());
            parameters.check_digest(digest)?;
            let (name, mut secret) = (parameters.to_string(), Zeroizing::new([0; 64]));
            let inner_key = &self.as_bytes()[..inner::key_len(numbers)];
            Stream::new(numbers.level, &[name.as_bytes(), b" signature", inner_key])
                .read(&mut *secret);
            // Each inner signature has a stream of its own, so any number of threads gives the same.
            let invert = |index| {
                let target = parameters.target(digest, index);
                let stream = &mut Stream::new(numbers.level, &[&*secret, target.as_bytes()]);
                sign(
                    &parameters.inner,
                    self.trapdoor(),
                    Randomness::Derived(stream),
                    &target,
                )
            };
            let (total, mut preimages) = (parameters.inner_signatures, Vec::new());
            jobs::run(total, invert, |index, result| {
                preimages.push(result.map(|(preimage, _)| preimage));
                progress(Progress {
                    done: index + 1,
                    total,
                });
            });
            self.complete(digest, preimages.into_iter())
        })
    }

    /// [`SigningKey::sign_with_rng`] for a message that went through [`hasher`](super::Parameters::hasher).
    ///
    /// # Errors
    ///
    /// [`Error::WrongHash`], or those of [`SigningKey::sign_with_rng`].
    pub fn sign_digest_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        mut rng: &mut R,
        digest: &MessageDigest,
    ) -> Result<Vec<u8>, Error> {
        Ok(self.sign_in_order(&mut rng, digest)?.0)
    }

    /// [`SigningKey::sign_with_rng`], with the number of root findings that it took. Their mean is
    /// [`expected_attempts`](super::Parameters::expected_attempts).
    ///
    /// # Errors
    ///
    /// Those of [`SigningKey::sign_with_rng`].
    pub fn sign_counting_attempts<R: TryCryptoRng + ?Sized>(
        &self,
        mut rng: &mut R,
        message: &[u8],
    ) -> Result<(Vec<u8>, usize), Error> {
        self.sign_in_order(&mut rng, &self.parameters().digest(&[message]))
    }

    fn sign_in_order(
        &self,
        generator: &mut dyn Generator,
        digest: &MessageDigest,
    ) -> Result<(Vec<u8>, usize), Error> {
        let (parameters, mut attempts) = (&self.parameters(), 0);
        parameters.check_digest(digest)?;
        let preimages = (0..parameters.inner_signatures).map(|index| {
            let randomness = Randomness::CallerWithoutSplits(generator);
            let target = parameters.target(digest, index);
            let (preimage, count) = sign(&parameters.inner, self.trapdoor(), randomness, &target)?;
            attempts += count;
            Ok(preimage)
        });
        let signature = self.complete(digest, preimages)?;
        Ok((signature, attempts))
    }

    /// Adds to the inner signatures the combinations that they call for, and the openings.
    fn complete(
        &self,
        digest: &MessageDigest,
        preimages: impl Iterator<Item = Result<Signature, Error>>,
    ) -> Result<Vec<u8>, Error> {
        let parameters = &self.parameters();
        let mut signature = Vec::with_capacity(parameters.signature_len());
        for preimage in preimages {
            signature.extend_from_slice(&preimage?);
            signature.resize(signature.len().next_multiple_of(8), 0);
        }
        let mut combination = vec![0; bits::words_for(parameters.monomials())];
        for selection in parameters.selections(digest, &signature) {
            self.equations.vector_times(&selection, &mut combination);
            signature.extend(combination.iter().flat_map(|word| word.to_le_bytes()));
        }
        let opened = parameters.opened_leaves(digest, &signature);
        signature.extend(self.leaves(&opened)?);
        for index in opened {
            for level in 0..parameters.height() {
                signature.extend(tree::node(
                    parameters,
                    self.tree(),
                    level,
                    index >> level ^ 1,
                ));
            }
        }
        Ok(signature)
    }
}

#[cfg(test)]
mod tests {
    use super::{Error, Signature, SigningKey};

    /// The combinations and the openings are sound here, so only the check of the preimages can
    /// refuse. By design, a lone false preimage passes the two combinations one time in four.
    #[test]
    fn a_false_preimage_is_refused_three_times_in_four() {
        let key = SigningKey::from_seed("dualmodems128-tau6".parse().unwrap(), &[7; 16]).unwrap();
        let (set, honest) = (key.parameters(), key.sign(b"message").unwrap());
        let verdict = |index: usize, change: u8| {
            let mut preimages = set.parts(&honest)[0].to_vec();
            preimages[index * set.preimage_len()] ^= change;
            let read = |padded: &[u8]| {
                Signature::from_bytes(set.inner, &padded[..set.inner.signature_len()])
            };
            let preimages = preimages.chunks_exact(set.preimage_len()).map(read);
            let signature = key.complete(&set.digest(&[b"message"]), preimages).unwrap();
            key.verifying_key().verify(b"message", &signature)
        };
        assert_eq!(verdict(0, 0), Ok(()));
        for index in [0, 63] {
            let is_refused = |&change: &u8| verdict(index, change) == Err(Error::InvalidSignature);
            let refused = (1..=32).filter(is_refused).count();
            assert!(refused >= 18, "{refused} of 32 at {index}");
        }
    }
}
