//! The PEM reader, on text that has travelled.

use gemss_cli::{Kind, Set, pem};

fn sample() -> (Vec<u8>, String) {
    let bytes: Vec<u8> = (0..=255).collect();
    let text = pem::encode(&"glp512".parse().unwrap(), Kind::SecretKey, &bytes).unwrap();
    (bytes, String::from_utf8(text.to_vec()).unwrap())
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    let error = pem::decode(text.as_ref(), Kind::SecretKey).unwrap_err();
    format!("{error:#}")
}

#[test]
fn the_text_is_stable() {
    let set = "inner-dualmodems128".parse().unwrap();
    let text = pem::encode(&set, Kind::SecretKey, b"0123456789abcdef").unwrap();
    let expected = "-----BEGIN INNER DUALMODEMS128 SECRET KEY-----\n\
        MDEyMzQ1Njc4OWFiY2RlZg==\n\
        -----END INNER DUALMODEMS128 SECRET KEY-----\n";
    assert_eq!(*text, expected.as_bytes());
}

#[test]
fn every_set_survives_its_label() {
    for set in Set::all() {
        let bytes = vec![0x5a; set.len_of(Kind::Signature)];
        let text = pem::encode(&set, Kind::Signature, &bytes).unwrap();
        let item = pem::decode(&text, Kind::Signature).unwrap();
        assert_eq!((item.set.name(), &*item.bytes), (set.name(), &bytes));
    }
}

#[test]
fn windows_and_mail_change_nothing() {
    let (bytes, text) = sample();
    let foreign =
        "-----BEGIN PGP SIGNATURE-----\nVersion: 1\n\nabcd\n-----END PGP SIGNATURE-----\n";
    let other_kind = text.replace("SECRET", "PUBLIC");
    let utf16 = format!("\u{feff}{text}");
    let variants = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \r\n\r\n\t").into_bytes(),
        text.replace('\n', "\n> > ").into_bytes(),
        text.replace('g', "\ng").into_bytes(),
        text.replace("GLP512 SECRET KEY", "glp512 Secret Key")
            .into_bytes(),
        text.trim().into(),
        format!("\u{feff}{text}").into_bytes(),
        format!("Hello,\n\n{foreign}{other_kind}{text}-- \nMe\n{foreign}").into_bytes(),
        [b"Gr\xfc\xdfe\n", text.as_bytes()].concat(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        let item = pem::decode(variant, Kind::SecretKey);
        assert_eq!(*item.unwrap().bytes, bytes, "variant {index}");
    }
}

#[test]
fn every_cut_is_called_a_truncation() {
    let (_, text) = sample();
    for len in 1..text.trim().len() {
        assert!(refusal(&text[..len]).contains("truncated"), "{len}");
    }
    let mut lines: Vec<_> = text.lines().collect();
    lines.remove(2);
    assert!(refusal(lines.join("\n")).contains("truncated: it has 208 bytes"));
}

#[test]
fn other_faults_are_named() {
    let (_, text) = sample();
    let public = text.replace("SECRET", "PUBLIC").replace("AAEC", "AA*C");
    let error = pem::decode(public.as_bytes(), Kind::PublicKey).unwrap_err();
    assert_eq!(error.to_string(), "the public key is damaged");

    for (text, message) in [
        (String::new(), "empty"),
        (text.repeat(2), "more than one"),
        (text.replace("AAEC", "AA*C"), "damaged"),
        (text.replace("END GLP512", "END QUARTZ"), "damaged"),
        (text.replace("GLP512", "GLP513"), "\"glp513\": unknown set"),
        (
            text.replace("GLP512 SECRET KEY", "CERTIFICATE"),
            "\"certificate\"",
        ),
    ] {
        let refusal = refusal(text);
        assert!(refusal.contains(message), "{refusal}");
    }
}
