//! What the table asks of each side, and how a loaded library provides it.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use gemss_benches::peer::{Padded, Peer};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng, TryCryptoRng, TryRng};

/// The signatures in one batch.
pub(crate) const BATCH: usize = 1024;

/// The random source of both sides. It counts the requests of some sizes.
pub(crate) struct Random {
    rng: StdRng,
    sizes: Option<RangeInclusive<usize>>,
    pub(crate) requests: u32,
}

impl Random {
    pub(crate) fn counting(sizes: Option<RangeInclusive<usize>>) -> Self {
        Self {
            rng: StdRng::seed_from_u64(1),
            sizes,
            requests: 0,
        }
    }
}

impl TryRng for Random {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.rng.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.rng.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        let counts = |sizes: &RangeInclusive<usize>| sizes.contains(&bytes.len());
        self.requests += u32::from(self.sizes.as_ref().is_some_and(counts));
        self.rng.try_fill_bytes(bytes)
    }
}

impl TryCryptoRng for Random {}

/// A key pair and distinct signatures under it, all as wire bytes.
#[derive(Default)]
pub(crate) struct Fixture {
    pub(crate) public_key: Vec<u8>,
    pub(crate) secret_key: Vec<u8>,
    /// Messages and their signatures.
    pub(crate) signed: Vec<(Vec<u8>, Vec<u8>)>,
}

/// Tells whether the fixture's signature with this index is valid, or a batch that starts there.
pub(crate) type Check<'a> = Box<dyn Fn(usize) -> bool + 'a>;

/// A scheme on one backend, or in one library. Only the work of the NIST interface is timed.
pub(crate) trait Implementation {
    /// Generates a key pair, and shows its public and secret wire bytes to `sink`.
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8]));

    /// Signs, starting from the secret key's wire bytes.
    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Vec<u8>;

    /// Verifies, starting from the public key's wire bytes each time.
    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a>;

    /// Verifies with a key that is prepared once.
    fn prepared_verifier<'a>(&'a self, _: &'a Fixture) -> Option<Check<'a>> {
        None
    }

    /// Verifies [`BATCH`] signatures at once, starting from a key that is not prepared.
    fn batch_verifier<'a>(&'a self, _: &'a Fixture) -> Option<Check<'a>> {
        None
    }
}

/// A loaded library, and the order of its signed messages.
pub(crate) struct Library {
    pub(crate) peer: Peer,
    pub(crate) message_first: bool,
}

impl Implementation for Library {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let keys = self.peer.keypair(&mut |bytes| random.fill_bytes(bytes));
        sink(&keys.public, &keys.secret);
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Vec<u8> {
        let source = &mut |bytes: &mut [u8]| random.fill_bytes(bytes);
        let signed = self.peer.sign(&secret_key.into(), message, source);
        match self.message_first {
            true => signed[message.len()..].to_vec(),
            false => signed[..signed.len() - message.len()].to_vec(),
        }
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        let key = Padded::from(&fixture.public_key[..]);
        let join = |(message, signature): &(Vec<u8>, Vec<u8>)| match self.message_first {
            true => Padded::from(&[&message[..], signature].concat()[..]),
            false => Padded::from(&[&signature[..], message].concat()[..]),
        };
        let signed: Vec<Padded> = fixture.signed.iter().map(join).collect();
        Box::new(move |index| self.peer.open(&key, &signed[index]).is_some())
    }
}
