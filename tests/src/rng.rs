//! Random sources whose bytes a test knows.

use std::io::{self, Read};

use gemss::kat::{Drbg, SEED_LEN};
use gemss::rand_core::{CryptoRng, TryCryptoRng, TryRng, utils};

/// A generator with its type erased.
pub type AnyRng<'a> = dyn CryptoRng + 'a;

/// A generator that gives the same bytes in every run.
pub fn seeded_rng(seed: u8) -> Drbg {
    Drbg::new(&[seed; SEED_LEN])
}

/// Serves requests from a reader, and fails when that ends.
#[derive(Debug)]
pub struct ScriptedRng<R> {
    /// What has not been served yet.
    pub script: R,
    /// The length of each request so far.
    pub requests: Vec<usize>,
}

impl<R> ScriptedRng<R> {
    /// A source that has served nothing.
    pub fn new(script: R) -> Self {
        Self {
            script,
            requests: Vec::new(),
        }
    }
}

impl<R: Read> TryRng for ScriptedRng<R> {
    type Error = io::Error;

    fn try_next_u32(&mut self) -> io::Result<u32> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> io::Result<u64> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.requests.push(bytes.len());
        self.script.read_exact(bytes)
    }
}

impl<R: Read> TryCryptoRng for ScriptedRng<R> {}
