//! DualModeMS through its public interface, mostly with small trees.

use std::io::{self, Read};
use std::sync::LazyLock;

use gemss::dual_mode::runtime::{SigningKey, VerifyingKey};
use gemss::dual_mode::{self, ParameterSet, Parameters, Progress, Signature};
use gemss::signature::{Keypair, MultipartSigner, Verifier};
use gemss::{Backend, Error, Item};
use gemss_tests::ScriptedRng;
use sha3::{Digest, Sha3_256};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Small;

impl ParameterSet for Small {
    const PARAMETERS: Parameters = Parameters::all()[0].with_log2_points(6).unwrap();
}

const SET: Parameters = Small::PARAMETERS;
static KEY: LazyLock<SigningKey> = LazyLock::new(|| SigningKey::from_seed(SET, &[7; 16]).unwrap());
static SIGNATURE: LazyLock<Vec<u8>> = LazyLock::new(|| KEY.sign(b"message").unwrap());

/// Where the combinations, the leaves and the paths of a signature start.
const PART_STARTS: [usize; 3] = [2560, 12_192, 24_576];

fn flipped(bytes: &[u8], byte: usize, bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[byte] ^= 1 << bit;
    bytes
}

#[test]
fn names_sizes_and_estimates() {
    let row = |set: &Parameters| {
        assert_eq!(set.to_string().to_uppercase().parse(), Ok(*set));
        let sizes = [
            set.secret_key_len(),
            set.public_key_len(),
            set.signature_len(),
        ];
        let estimate = set.attack_estimate().key_recovery();
        format!("{set} {sizes:?} {estimate:.0} {}", set.is_reconstructed())
    };
    assert_eq!(
        Parameters::all().iter().map(row).collect::<Vec<_>>(),
        [
            "dualmodems128 [18038184, 528, 32640] 66 false",
            "dualmodems192 [29473632, 1560, 81872] 68 true",
            "dualmodems256 [44326928, 2080, 153608] 70 true",
        ]
    );
    assert_eq!("DualModeMS128-tau6".parse(), Ok(SET));
    for name in ["dualmodems", "dualmodems128-tau5", "dualmodems128-tau19"] {
        assert!(name.parse::<Parameters>().is_err());
    }
}

/// Makes, stores, loads, signs and verifies, and returns a hash of the bytes. Signing recomputes
/// leaves by another method than key generation, and fails if they differ.
fn round_trip(name: &str) -> String {
    let set: Parameters = name.parse().unwrap();
    let rises_to_its_total = |steps: &[Progress]| {
        steps.is_sorted_by(|a, b| a.done < b.done)
            && steps.last().is_some_and(|s| s.done == s.total)
    };
    let (seed, mut steps) = (vec![7; set.seed_len()], Vec::new());
    let made =
        SigningKey::from_seed_with_progress(set, &seed, &mut |step| steps.push(step)).unwrap();
    assert!(rises_to_its_total(&steps));
    let key = SigningKey::from_bytes(set, made.as_bytes()).unwrap();

    let mut hasher = set.hasher(7);
    io::copy(&mut &b"message"[..], &mut hasher).unwrap();
    steps.clear();
    let signature = key
        .sign_digest_with_progress(&hasher.finish().unwrap(), &mut |step| steps.push(step))
        .unwrap();
    assert!(rises_to_its_total(&steps));

    let public = VerifyingKey::from_bytes(set, made.verifying_key().as_bytes()).unwrap();
    assert_eq!(
        public.open(&set.attach(&signature, b"message")),
        Ok(&b"message"[..])
    );
    assert_eq!(
        public.verify(b"massage", &signature),
        Err(Error::InvalidSignature)
    );
    hex::encode(&Sha3_256::digest([key.as_bytes(), &signature].concat())[..16])
}

/// The hashes are our own earlier output on one thread. With `rayon`, they check several.
#[test]
fn small_trees_work_and_are_pinned() {
    assert_eq!(
        ["dualmodems128-tau13", "dualmodems192-tau6"].map(round_trip),
        [
            "f7562f8830658ac5dde5546ea7c0f641",
            "e3b094de97cabaafbb3986c5bbd03f58"
        ]
    );
}

#[test]
#[ignore = "full-size trees"]
fn the_full_size_sets_work_and_are_pinned() {
    assert_eq!(
        ["dualmodems128", "dualmodems192", "dualmodems256"].map(round_trip),
        [
            "3bba1405044a2cace48c398aded19c87",
            "4fd7786b959045a41e02d824a180df13",
            "2f06289c282de8ec49ebaf9754924983"
        ]
    );
}

#[test]
fn every_backend_makes_the_same_key() {
    for backend in Backend::available() {
        let key = SigningKey::from_seed_with_backend(SET, &[7; 16], backend, &mut |_| ()).unwrap();
        assert_eq!(key, *KEY, "{backend}");
    }
}

#[test]
fn the_traits_agree_with_the_run_time_keys() {
    let key = dual_mode::SigningKey::<Small>::from_bytes(KEY.as_bytes()).unwrap();
    let signature = key.multipart_sign(&[b"mes", b"sage"]);
    assert!(Signature::try_from(&SIGNATURE[..]).unwrap() == signature);
    key.verifying_key().verify(b"message", &signature).unwrap();
    assert!(key.verifying_key().verify(b"massage", &signature).is_err());
    assert_eq!(format!("{:?}", *KEY), "SigningKey(dualmodems128-tau6, ..)");
}

#[test]
fn every_part_of_a_signature_counts() {
    let public = KEY.verifying_key();
    let verify = |byte, bit| public.verify(b"message", &flipped(&SIGNATURE, byte, bit));
    for byte in (0..SIGNATURE.len()).step_by(41) {
        assert!(verify(byte, byte % 8).is_err(), "byte {byte}");
    }
    let [combinations, leaves, paths] = PART_STARTS;
    for byte in [0, combinations, leaves, paths] {
        assert_eq!(verify(byte, 0), Err(Error::InvalidSignature));
    }
    // The first spare bit of a preimage, a combination, a word of a leaf and its last word.
    for (byte, bit) in [
        (34, 5),
        (combinations + 4813, 0),
        (leaves + 7, 7),
        (paths - 6, 5),
    ] {
        assert_eq!(verify(byte, bit), Err(Error::SpareBits(Item::Signature)));
    }
    assert!(matches!(
        public.verify(b"message", &SIGNATURE[1..]),
        Err(Error::Length { .. })
    ));
    assert!(matches!(
        public.open(&SIGNATURE[1..]),
        Err(Error::ShortSignedMessage { .. })
    ));
}

/// The openings stay sound under another point seed, so only the check of the leaves can refuse.
#[test]
fn combinations_must_agree_with_the_leaves() {
    let public = flipped(KEY.verifying_key().as_bytes(), SET.public_key_len() - 1, 0);
    let public = VerifyingKey::from_bytes(SET, &public).unwrap();
    assert_eq!(
        public.verify(b"message", &SIGNATURE),
        Err(Error::InvalidSignature)
    );
}

#[test]
fn damage_anywhere_in_a_stored_key_is_an_error() {
    let (bytes, tree) = (KEY.as_bytes(), 1_261_976);
    let fault = |byte| {
        SigningKey::from_bytes(SET, &flipped(bytes, byte, 0))
            .unwrap_err()
            .to_string()
    };
    for byte in [0, 7320, 29_080, tree - 1] {
        assert!(
            fault(byte).ends_with("does not give its equations"),
            "byte {byte}"
        );
    }
    for byte in [7360, 18_400, 18_440, 29_040] {
        assert!(fault(byte).contains("is damaged"), "byte {byte}");
    }
    for byte in [39, 7399, 29_079] {
        assert!(fault(byte).ends_with("has a spare bit set"), "byte {byte}");
    }
    for byte in [tree, tree + 2047, bytes.len() - 17] {
        assert!(
            fault(byte).ends_with("not the hash of its children"),
            "byte {byte}"
        );
    }
    assert!(fault(bytes.len() - 1).ends_with("its point seed"));
    assert!(matches!(
        SigningKey::from_bytes(SET, &bytes[1..]),
        Err(Error::Length { .. })
    ));
}

#[test]
fn bad_digests_and_generators_are_errors() {
    let mut hasher = SET.hasher(8);
    hasher.update(b"message");
    assert_eq!(
        hasher.finish().unwrap_err(),
        Error::MessageLength {
            expected: 8,
            found: 7
        }
    );
    let other = Parameters::all()[1].hasher(0).finish().unwrap();
    assert_eq!(KEY.sign_digest(&other), Err(Error::WrongHash));
    assert_eq!(
        KEY.verifying_key().verify_digest(&other, &SIGNATURE),
        Err(Error::WrongHash)
    );

    let failing = || ScriptedRng::new(io::repeat(1).take(3));
    assert!(matches!(
        SigningKey::try_generate(SET, &mut failing()),
        Err(Error::RandomSource(_))
    ));
    assert!(matches!(
        KEY.sign_with_rng(&mut failing(), b""),
        Err(Error::RandomSource(_))
    ));
    let stuck = &mut ScriptedRng::new(io::repeat(1));
    assert_eq!(KEY.sign_with_rng(stuck, b""), Err(Error::NoPreimage));
}
