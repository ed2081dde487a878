//! What the table asks of each side, and how a loaded library provides it.

use gemss_benches::peer::{Padded, Peer};
use rand::Rng;
use rand::rngs::StdRng;

use crate::sets::Set;

/// The signatures in one batch.
pub(crate) const BATCH: usize = 1024;

/// The same generator serves both sides.
pub(crate) type Random = StdRng;

/// A signature, and the attempts that it took over their expected number: 1 if they are unknown.
pub(crate) type Signed = (Vec<u8>, f64);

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
    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Signed;

    /// Verifies, starting from the public key's wire bytes each time.
    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a>;

    /// Verifiers branch on a signature's bits, and a CPU learns a few signatures by heart.
    fn least_signatures(&self) -> usize {
        32
    }

    /// Verifies with a key that is prepared once.
    fn prepared_verifier<'a>(&'a self, _: &'a Fixture) -> Option<Check<'a>> {
        None
    }

    /// Verifies [`BATCH`] signatures at once, starting from a key that is not prepared.
    fn batch_verifier<'a>(&'a self, _: &'a Fixture) -> Option<Check<'a>> {
        None
    }
}

/// A loaded library.
pub(crate) struct Library {
    pub(crate) peer: Peer,
    pub(crate) set: &'static Set,
}

impl Implementation for Library {
    fn keygen(&self, random: &mut Random, sink: &mut dyn FnMut(&[u8], &[u8])) {
        let keys = self.peer.keypair(&mut |bytes| random.fill_bytes(bytes));
        sink(&keys.public, &keys.secret);
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], random: &mut Random) -> Signed {
        let (attempts, mut requests) = (self.set.attempts.as_ref(), 0);
        let signed = self.peer.sign(&secret_key.into(), message, &mut |bytes| {
            requests += u32::from(attempts.is_some_and(|a| a.request_sizes.contains(&bytes.len())));
            random.fill_bytes(bytes);
        });
        let signature = match self.set.message_first {
            true => &signed[message.len()..],
            false => &signed[..signed.len() - message.len()],
        };
        let counted = attempts.filter(|_| requests > 0);
        let work = counted.map_or(1.0, |a| f64::from(requests) / a.expected_requests);
        (signature.to_vec(), work)
    }

    fn verifier<'a>(&'a self, fixture: &'a Fixture) -> Check<'a> {
        let key = Padded::from(&fixture.public_key[..]);
        let join = |(message, signature): &(Vec<u8>, Vec<u8>)| match self.set.message_first {
            true => Padded::from(&[&message[..], signature].concat()[..]),
            false => Padded::from(&[&signature[..], message].concat()[..]),
        };
        let signed: Vec<Padded> = fixture.signed.iter().map(join).collect();
        Box::new(move |index| self.peer.open(&key, &signed[index]).is_some())
    }
}
