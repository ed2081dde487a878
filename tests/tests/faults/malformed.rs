//! Keys and signatures that are one small step from valid.

use gemss::Backend;
use gemss_tests::Scheme;

use crate::{MESSAGE, flipped, key};

/// Lengths 0, L - 1 and L + 1.
fn wrong_lengths(bytes: &[u8]) -> [Vec<u8>; 3] {
    [
        vec![],
        bytes[..bytes.len() - 1].to_vec(),
        [bytes, &[0]].concat(),
    ]
}

/// The bits after the last coefficient of a public key.
fn spare_bits(scheme: &Scheme) -> usize {
    match scheme {
        Scheme::Gemss(set) => {
            let monomials = set.variables() * (set.variables() + 1) / 2 + 1;
            8 * set.public_key_len() - set.equations() * monomials
        }
        // The last byte is the length of the salt, which has one valid value.
        Scheme::Gui(_) => 8,
        Scheme::DualMode(_) => 0,
        // The last coefficient has 23 bits in three bytes.
        Scheme::Glp(_) => 1,
    }
}

fn refuses_every_neighbour(scheme: Scheme) {
    let key = key(&scheme);
    let (public, signature) = (key.public(), key.sign(MESSAGE));
    let spare = (1..=spare_bits(&scheme)).map(|back| flipped(&public, 8 * public.len() - back));
    let bad_public_keys: Vec<_> = spare.chain(wrong_lengths(&public)).collect();
    let attached = [
        [&signature, MESSAGE].concat(),
        [MESSAGE, &signature].concat(),
    ];

    for backend in Backend::available() {
        let context = format!("{scheme} on {backend}");
        for bytes in wrong_lengths(key.secret()) {
            assert!(
                scheme.read_secret_key(&bytes, backend).is_none(),
                "{context}"
            );
        }
        for bytes in &bad_public_keys {
            assert!(
                scheme.read_public_key(bytes, backend).is_none(),
                "{context}"
            );
        }
        let accepts = scheme.read_public_key(&public, backend).unwrap();
        assert!(accepts(MESSAGE, &signature), "{context}");
        for bytes in wrong_lengths(&signature).iter().chain(&attached) {
            assert!(!accepts(MESSAGE, bytes), "{context}: {} bytes", bytes.len());
        }
        // The spare bits are among these. DualModeMS has a quarter of a million, so it gets a sample.
        let step = if signature.len() > 2000 { 509 } else { 1 };
        for bit in (0..8 * signature.len()).step_by(step) {
            assert!(
                !accepts(MESSAGE, &flipped(&signature, bit)),
                "{context}: bit {bit}"
            );
        }
    }
}

#[test]
fn small_sets_refuse_every_neighbour() {
    Scheme::quick().for_each(refuses_every_neighbour);
}

#[test]
#[ignore = "some 100,000 verifications at full size"]
fn every_set_refuses_every_neighbour() {
    Scheme::all().for_each(refuses_every_neighbour);
}
