//! Where a signer's random bytes come from.

use rand_core::TryRng;

use crate::hash::Stream;
use crate::{Error, MessageDigest, Parameters};

/// A caller's generator with its type erased, so that signing is compiled once.
pub(crate) trait Generator {
    /// Makes one request, unless `bytes` is empty.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error>;
}

impl<R: TryRng + ?Sized> Generator for &mut R {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.try_fill_bytes(bytes).map_err(Error::random_source)
    }
}

pub(crate) enum Randomness<'a> {
    /// Gets exactly the requests that the reference implementation makes.
    Caller(&'a mut dyn Generator),
    /// A caller's generator, for a reference whose root finder makes no requests of its own.
    CallerWithoutSplits(&'a mut dyn Generator),
    /// A function of the key, the set and the message.
    Derived(&'a mut Stream),
}

impl Randomness<'_> {
    pub(crate) fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Caller(generator) | Self::CallerWithoutSplits(generator) => {
                generator.fill(bytes)?
            }
            Self::Derived(stream) => stream.read(bytes),
        }
        Ok(())
    }
}

/// The stream of a deterministic signature. Its input is longer than a seed, so it is never the
/// stream of a key.
pub(crate) fn derive(parameters: &Parameters, seed: &[u8], digest: &MessageDigest) -> Stream {
    let label = parameters.signing_label();
    Stream::new(
        parameters.numbers().level,
        &[&label, seed, digest.as_bytes()],
    )
}
