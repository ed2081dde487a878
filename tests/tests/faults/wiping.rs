//! Nothing secret is left in freed memory or on the stack.
//!
//! The search needs no list of secrets. It runs the same work under two keys, and reports every
//! random-looking word that only one of them leaves behind and that is no part of a public result.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hint::black_box;
use std::rc::Rc;

use gemss::Backend;
use gemss::kat::Drbg;
use gemss_tests::{Key, Scheme, seeded_rng};

use crate::MESSAGE;
use crate::allocator::inspect_freed;

/// Rules out addresses, lengths, masks and text.
fn looks_random(word: u64) -> bool {
    let flips = (word ^ word >> 1).count_ones();
    word >> 48 != 0 && word & 0x8080_8080_8080_8080 != 0 && flips >= 20
}

fn words(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word))
}

/// The words of the memory that `work` has left, and what it returned.
type Search = fn(&mut dyn FnMut() -> Vec<u8>) -> (Vec<u64>, Vec<u8>);

fn freed_heap(work: &mut dyn FnMut() -> Vec<u8>) -> (Vec<u64>, Vec<u8>) {
    let found = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&found);
    // The unused part of a boxed `Key` would otherwise show what the set-up left on the stack.
    zeroize::zeroize_stack::<{ 64 << 10 }>();
    let result = inspect_freed(move |block| sink.borrow_mut().extend(words(block)), work);
    (found.take(), result)
}

/// Reads the dead stack as a debugger would, since no Rust pointer may.
#[cfg(target_os = "linux")]
fn dead_stack(work: &mut dyn FnMut() -> Vec<u8>) -> (Vec<u64>, Vec<u8>) {
    use std::os::unix::fs::FileExt;
    const DEPTH: usize = 256 << 10;

    /// Keeps the frames of the work below those of the reading.
    #[inline(never)]
    fn lower(work: &mut dyn FnMut() -> Vec<u8>) -> (usize, Vec<u8>) {
        let cushion = black_box([0u64; 512]);
        let result = work();
        (black_box(&cushion).as_ptr().addr(), result)
    }

    let memory = std::fs::File::open("/proc/self/mem").unwrap();
    let mut bytes = vec![0; DEPTH];
    zeroize::zeroize_stack::<{ 2 * DEPTH }>();
    let (top, result) = lower(work);
    memory
        .read_exact_at(&mut bytes, (top - DEPTH) as u64)
        .unwrap();
    (words(&bytes).rev().collect(), result)
}

/// Gets a key, and returns whatever public bytes it has made.
type Work = fn(&Scheme, &Key, &mut Drbg, Backend) -> Vec<u8>;

/// The positions of the words that look secret.
fn leftovers(search: Search, scheme: &Scheme, backend: Backend, work: Work) -> Vec<usize> {
    let [(first, public), (second, _)] = [1, 2].map(|seed| {
        let mut rng = seeded_rng(seed);
        let key = scheme.generate(&mut rng, backend);
        search(&mut || work(scheme, &key, &mut rng, backend))
    });
    let random = |words: &[u64]| -> HashSet<u64> {
        words
            .iter()
            .copied()
            .filter(|&word| looks_random(word))
            .collect()
    };
    let mut suspects = &random(&first) - &random(&second);
    if !suspects.is_empty() {
        // A result may start or end within a word.
        let public = [&[0; 8], &public[..], &[0; 8]].concat();
        for start in 0..8 {
            words(&public[start..]).for_each(|word| _ = suspects.remove(&word));
        }
    }
    (0..first.len())
        .filter(|&i| suspects.contains(&first[i]))
        .collect()
}

const OPERATIONS: [(&str, Work); 5] = [
    ("generating", |scheme, _, rng, backend| {
        black_box(Box::new(scheme.generate(rng, backend)));
        Vec::new()
    }),
    ("reading and cloning", |scheme, key, _, backend| {
        black_box(scheme.read_secret_key(key.secret(), backend).clone());
        Vec::new()
    }),
    ("the public key", |_, key, _, _| key.public()),
    ("signing", |_, key, _, _| key.sign(MESSAGE)),
    ("signing with a generator", |_, key, rng, _| {
        key.sign_with_rng(rng, MESSAGE)
    }),
];

fn assert_clean(search: Search) {
    let mut faults = Vec::new();
    for scheme in Scheme::quick().chain(["cyangemss128", "quartz"].map(Scheme::named)) {
        for backend in Backend::available() {
            for (name, work) in OPERATIONS {
                let found = leftovers(search, &scheme, backend, work);
                if let [first, .., last] | [first @ last] = found[..] {
                    let count = found.len();
                    faults.push(format!(
                        "{scheme}, {backend}, {name}: {count} in {first}..={last}"
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn finds(search: Search, planted: Work) -> bool {
    let scheme = Scheme::named("redgemss128");
    !leftovers(search, &scheme, Backend::current(), planted).is_empty()
}

#[test]
fn freed_memory_holds_no_secret() {
    assert!(finds(freed_heap, |_, key, _, _| {
        black_box(key.secret().to_vec());
        Vec::new()
    }));
    assert_clean(freed_heap);
}

#[test]
#[cfg(target_os = "linux")]
fn the_dead_stack_holds_no_secret() {
    assert!(finds(dead_stack, |_, key, _, _| {
        black_box(&[u64::from_le_bytes(*key.secret().first_chunk().unwrap())]);
        Vec::new()
    }));
    assert_clean(dead_stack);
}
