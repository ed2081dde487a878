//! Keys and signatures exchanged with other implementations, in both directions.

mod bouncy_castle;
mod nist_library;

use gemss::Backend;
use gemss_tests::{Scheme, seeded_rng};

trait Peer {
    /// A secret key and its public key.
    fn generate(&mut self) -> [Vec<u8>; 2];
    fn sign(&mut self, secret_key: &[u8], message: &[u8]) -> Vec<u8>;
    fn verify(&mut self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool;
}

/// Each side signs with a key that the other has made.
fn exchange(scheme: &Scheme, peer: &mut dyn Peer) {
    let (message, other) = (b"a message", b"a massage");

    let [secret, public] = peer.generate();
    let key = scheme.read_secret_key(&secret, Backend::current()).unwrap();
    assert!(key.public() == public, "{scheme}: the public keys differ");
    let ours = key.sign(message);
    assert!(
        peer.verify(&public, message, &ours),
        "{scheme}: ours is refused"
    );
    assert!(
        !peer.verify(&public, other, &ours),
        "{scheme}: the peer accepts anything"
    );

    let key = scheme.generate(&mut seeded_rng(1), Backend::current());
    let (public, theirs) = (key.public(), peer.sign(key.secret(), message));
    for backend in Backend::available() {
        let accepts = match scheme {
            Scheme::Glp(parameters) => {
                nist_library::compatible_verifier(parameters.clone().with_backend(backend), &public)
            }
            _ => scheme.read_public_key(&public, backend).unwrap(),
        };
        assert!(
            accepts(message, &theirs),
            "{scheme}: theirs is refused on {backend}"
        );
        assert!(
            !accepts(other, &theirs),
            "{scheme}: {backend} accepts anything"
        );
    }
    println!("{scheme}: both directions work");
}
