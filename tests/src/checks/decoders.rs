//! Every decoder and parser, on valid encodings with a few edits.
//!
//! None may panic, and whatever one accepts must encode to something that it reads the same way.

use std::sync::LazyLock;

use gemss::gf2n::{Field, MAX_DEGREE, Modulus};
use gemss::mq_gf2::{Format, Layout, Shape, System};
use gemss::runtime::{Signature, SigningKey, VerifyingKey};
use gemss::{Backend, Parameters, dual_mode, gui};

use super::input::Input;
use super::lattice;
use crate::{Scheme, seeded_rng};

/// One of the decoders of the libraries.
pub fn decoders(data: &[u8]) {
    let input = &mut Input::new(data);
    let parts: [fn(&mut Input<'_>); _] = [
        elements,
        moduli,
        systems,
        challenges,
        names,
        keys,
        own_formats,
        lattice::decoders,
    ];
    input.choose(&parts)(input);
}

fn damaged_text(input: &mut Input<'_>, text: &str) -> String {
    String::from_utf8_lossy(&input.damage(text.as_bytes())).into_owned()
}

fn elements(input: &mut Input<'_>) {
    let field = Field::with_degree(2 + input.below(MAX_DEGREE - 1)).unwrap();
    let valid = input.bits(field.degree());
    let bytes = input.damage(&valid);
    let encoded = field.truncate_le_bytes(&bytes).to_le_bytes();
    let decoded = field.decode(&bytes).map(|element| element.to_le_bytes());
    assert_eq!(
        decoded.ok(),
        (encoded[..valid.len()] == bytes).then_some(encoded)
    );
}

fn moduli(input: &mut Input<'_>) {
    let builtin = Modulus::builtin(2 + input.below(MAX_DEGREE - 1)).unwrap();
    let bytes: Vec<u8> = builtin.exponents().flat_map(usize::to_le_bytes).collect();
    let bytes = input.damage(&bytes);
    let words = bytes.as_chunks().0.iter();
    let exponents: Vec<_> = words.map(|&word| usize::from_le_bytes(word)).collect();
    if let Ok(modulus) = Modulus::new(&exponents) {
        assert!(modulus.exponents().eq(exponents));
        let field = Field::new(modulus);
        let a = input.element(&field);
        assert_eq!(field.mul(&field.square(&a), &field.invert_or_zero(&a)), a);
    }
}

fn system(input: &mut Input<'_>) -> System {
    let shape = Shape::new(input.below(20), input.below(14)).unwrap();
    System::random(shape, &mut input.filler)
}

fn systems(input: &mut Input<'_>) {
    let system = system(input);
    let layout = input.choose(&[Layout::Hybrid, Layout::ByMonomial, Layout::Gui]);
    let bytes = input.damage(&system.to_bytes(layout));
    if let Ok(decoded) = System::from_bytes(system.shape(), layout, &bytes) {
        assert_eq!(decoded.to_bytes(layout), bytes);
    }
}

fn challenges(input: &mut Input<'_>) {
    let text = |system: &System| {
        let mut text = Vec::new();
        system.write_text(Format::Challenge, &mut text).unwrap();
        text
    };
    let system = system(input);
    assert_eq!(System::read_challenge(&text(&system)[..]).unwrap(), system);
    if let Ok(read) = System::read_challenge(&input.damage(&text(&system))[..]) {
        assert_eq!(System::read_challenge(&text(&read)[..]).unwrap(), read);
    }
}

fn names(input: &mut Input<'_>) {
    let named = input.choose(Parameters::all()).to_string();
    let spelled = "hfev192-n40-d18-minus3-v4-ite1-s2-sha2-affine-freshminus-uniform30";
    let name = input.choose(&[
        &named,
        spelled,
        "fgemss-n300",
        "gui184-unsalted",
        "dualmodems128-tau10",
        "portable",
        "xor-cnf",
    ]);
    let name = damaged_text(input, name);
    round_trip::<gui::Parameters>(&name);
    round_trip::<dual_mode::Parameters>(&name);
    round_trip::<Backend>(&name);
    round_trip::<Format>(&name);
    if let Some(set) = round_trip::<Parameters>(&name) {
        assert!(set.signature_len() <= Parameters::MAX_SIGNATURE_LEN);
        assert!(set.attack_estimate().key_recovery().is_finite(), "{set}");
        assert!(set.expected_attempts().is_finite(), "{set}");
    }
}

fn round_trip<T: std::str::FromStr + ToString + PartialEq>(name: &str) -> Option<T> {
    let value = name.parse::<T>().ok()?;
    assert!(
        value
            .to_string()
            .parse::<T>()
            .is_ok_and(|again| again == value),
        "{name}"
    );
    Some(value)
}

fn keys(input: &mut Input<'_>) {
    let (n, minus) = (8 + input.size(30, 90), input.below(8));
    let policies = input.choose(&["", "-sha2-salted", "-sha1-affine"]);
    let name = format!("hfev128-n{n}-d5-minus{minus}-v6-ite2-s0{policies}");
    let set: Parameters = name.parse().unwrap();
    let [seed, key, signature] = [
        8 * set.secret_key_len(),
        8 * set.public_key_len() - 7,
        set.signature_bits(),
    ]
    .map(|bits| {
        let valid = input.bits(bits);
        input.damage(&valid)
    });
    if let Ok(decoded) = SigningKey::from_bytes(set, &seed) {
        assert_eq!(decoded.as_bytes(), seed);
    }
    let well_formed =
        Signature::from_bytes(set, &signature).inspect(|s| assert_eq!(**s, signature));
    if let Ok(decoded) = VerifyingKey::from_bytes(set, &key) {
        assert_eq!(decoded.system().to_system().to_bytes(Layout::Hybrid), key);
        let answer = decoded.verify(b"", &signature);
        assert_eq!(decoded.prepare().verify(b"", &signature), answer);
        assert_eq!(decoded.open(&signature) == Ok(&[]), answer.is_ok());
        assert!(well_formed.err().is_none_or(|error| answer == Err(error)));
    }
}

/// Gui and DualModeMS have no toy sets, so their valid encodings are made once.
fn own_formats(input: &mut Input<'_>) {
    static VALID: LazyLock<[(Scheme, [Vec<u8>; 3]); 2]> = LazyLock::new(|| {
        [Scheme::named("gui184"), Scheme::small_dual_mode(0)].map(|scheme| {
            let key = scheme.generate(&mut seeded_rng(1), Backend::current());
            (scheme, [key.secret().to_vec(), key.public(), key.sign(b"")])
        })
    });
    let ((scheme, [secret, public, signature]), backend) =
        (&VALID[input.size(1, 2)], Backend::current());
    if input.below(8) == 7 {
        let bytes = input.damage(secret);
        assert!(
            scheme
                .read_secret_key(&bytes, backend)
                .is_none_or(|key| key.secret() == bytes)
        );
        return;
    }
    let key = match input.below(2) {
        0 => public.clone(),
        _ => input.damage(public),
    };
    let bytes = input.damage(signature);
    let answer = scheme
        .read_public_key(&key, backend)
        .map(|accepts| accepts(b"", &bytes));
    if key == *public {
        assert_eq!(answer, Some(bytes == *signature), "{scheme}");
    }
}
