//! The heap that each operation of a round-3 set may take.

use gemss::runtime::{SigningKey, VerifyingKeyRef};
use gemss::{Backend, Parameters};

use crate::MESSAGE;
use crate::allocator::peak_bytes;

fn round_3_keys() -> impl Iterator<Item = SigningKey> {
    let colours = ["", "blue", "red", "white", "cyan", "magenta"];
    let names = colours.map(|colour| [128, 192, 256].map(|level| format!("{colour}gemss{level}")));
    names.into_iter().flatten().map(|name| {
        let set: Parameters = name.parse().unwrap();
        SigningKey::from_bytes(set, &vec![7; set.secret_key_len()]).unwrap()
    })
}

#[test]
fn operations_stay_within_their_limits() {
    for key in round_3_keys() {
        let set = key.parameters();
        let (public, generating) = peak_bytes(|| key.verifying_key());
        let key_len = public.as_bytes().len().cast_signed();
        let (signature, signing) = peak_bytes(|| key.sign(MESSAGE).unwrap());
        let (_, preparing) = peak_bytes(|| public.prepare());
        let (_, streaming) = peak_bytes(|| key.write_verifying_key(std::io::sink()).unwrap());
        println!("{set}: key {key_len}, {generating} {signing} {preparing} {streaming}");
        assert!(
            (key_len..=2 * key_len).contains(&generating),
            "{set}: {generating}"
        );
        assert!(signing <= 1_000_000, "{set}: {signing}");
        assert!(2 * preparing <= 9 * key_len, "{set}: {preparing}");
        assert!(streaming < key_len, "{set}: {streaming}");

        for backend in Backend::available() {
            let verified = peak_bytes(|| {
                let borrowed = VerifyingKeyRef::new(set, public.as_bytes())?;
                borrowed.with_backend(backend).verify(MESSAGE, &signature)
            });
            assert_eq!(verified, (Ok(()), 0), "{set} on {backend}");
        }
    }
}
