//! Keys and signatures at any address, beside pages that cannot be read.

#[path = "../../../crates/mq/tests/mq/guard.rs"]
mod guard;

use gemss::Backend;
use gemss::runtime::VerifyingKeyRef;
use gemss_tests::Scheme;
use guard::GuardedPages;

use crate::{MESSAGE, key};

/// Calls `visit` on copies of `bytes` that start 0 to 31 bytes after an unreadable page, and that
/// end as far before one. The bytes around them are ones, which a stray read would mix in.
fn at_every_edge(bytes: &[u8], mut visit: impl FnMut(&[u8], bool)) {
    let mut pages = GuardedPages::new((bytes.len() + 32).next_multiple_of(1 << 16));
    let room = pages.bytes();
    for gap in 0..32 {
        for start in [gap, room.len() - bytes.len() - gap] {
            room.fill(0xff);
            let copy = &mut room[start..][..bytes.len()];
            copy.copy_from_slice(bytes);
            visit(copy, gap == 0);
        }
    }
}

#[test]
fn nothing_outside_a_slice_is_read() {
    // Wider cells, and seven leftover equations.
    for scheme in Scheme::quick().chain([Scheme::named("magentagemss192")]) {
        let key = key(&scheme);
        let (public, signature) = (key.public(), key.sign(MESSAGE));
        for backend in Backend::available() {
            at_every_edge(&public, |public, touches_guard| {
                let accepts = scheme.read_public_key(public, backend).unwrap();
                assert!(accepts(MESSAGE, &signature), "{scheme} on {backend}");
                if let (Scheme::Gemss(set), true) = (&scheme, touches_guard) {
                    read_every_cell(
                        VerifyingKeyRef::new(*set, public)
                            .unwrap()
                            .with_backend(backend),
                        &signature,
                    );
                }
            });
            let accepts = scheme.read_public_key(&public, backend).unwrap();
            at_every_edge(&signature, |signature, _| {
                assert!(accepts(MESSAGE, signature))
            });
            at_every_edge(MESSAGE, |message, _| assert!(accepts(message, &signature)));
        }
        at_every_edge(key.secret(), |secret, _| {
            let decoded = scheme.read_secret_key(secret, Backend::current()).unwrap();
            assert!(decoded.secret() == key.secret());
        });
    }
}

/// One verification reads only the cells that its bits select.
fn read_every_cell(key: VerifyingKeyRef<'_>, signature: &[u8]) {
    let mut ones = vec![0xff; signature.len()];
    ones[signature.len() - 1] >>= key.parameters().signature_bits().wrapping_neg() % 8;
    assert!(key.verify(MESSAGE, &ones).is_err());
    key.prepare().verify(MESSAGE, signature).unwrap();
    let answers = key.verify_batch(&[(MESSAGE, signature); 100]);
    assert!(answers.iter().all(Result::is_ok));
}
