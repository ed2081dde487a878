#![no_main]

use gemss_cli::{Kind, Set, pem};
use gemss_tests::checks::{self, Input};

libfuzzer_sys::fuzz_target!(|data: &[u8]| match data {
    [0..192, rest @ ..] => checks::decoders(rest),
    [_, rest @ ..] => pem_files(&mut Input::new(rest)),
    [] => {}
});

/// The files of the command line, as editors save them, and then damaged.
fn pem_files(input: &mut Input<'_>) {
    let kind = input.choose(&Kind::ALL);
    let name = match kind {
        Kind::PublicKey => input.choose(&["hfev128-n9-d5-minus1-v2-ite1-s0", "glp512"]),
        _ => input.choose(&["redgemss128", "fgemss-n300", "quartz", "glp512"]),
    };
    let set: Set = name.parse().unwrap();
    let bytes = input.bits(8 * set.len_of(kind));
    let text = String::from_utf8(pem::encode(&set, kind, &bytes).unwrap().to_vec()).unwrap();
    let text = text.replace('\n', input.choose(&["\n", "\r\n", "\r", " \n\n> "]));
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16());
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    let saved = input.choose(&[text.as_bytes(), text.as_bytes(), &utf16]);
    assert_eq!(pem::decode(saved, kind).unwrap().bytes[..], bytes);

    if let Ok(item) = pem::decode(&input.damage(saved), kind) {
        let text = pem::encode(&item.set, kind, &item.bytes).unwrap();
        let again = pem::decode(&text, kind).unwrap();
        assert_eq!((again.set, &again.bytes[..]), (item.set, &item.bytes[..]));
    }
}
