//! Verifying: the chain, run backwards on the public system.

use alloc::vec;
use alloc::vec::Vec;

use mq_gf2::{PreparedSystem, SystemRef, bits};

use crate::chain::{SignatureWords, Vector};
use crate::{Error, Item, MessageDigest, Parameters};

/// The most signatures evaluated together. More would take memory and gain little.
const BATCH: usize = 4096;

/// A public system in either form.
#[derive(Clone, Copy, Debug)]
pub enum System<'a> {
    Packed(SystemRef<'a>),
    Prepared(&'a PreparedSystem),
}

impl System<'_> {
    fn evaluate_vartime(self, round: usize, point: &[u64], value: &mut [u64]) {
        match self {
            Self::Packed(system) => system.evaluate_round_vartime(round, point, value),
            Self::Prepared(system) => system.evaluate_round_vartime(round, point, value),
        }
    }

    fn evaluate_batch_vartime(self, points: &[u64], values: &mut [u64]) {
        match self {
            Self::Packed(system) => system.evaluate_batch_vartime(points, values),
            Self::Prepared(system) => system.evaluate_batch_vartime(points, values),
        }
    }
}

/// Checks the form of `signature`, fills `words` with it, and returns its salt.
fn decode<'a>(
    parameters: &Parameters,
    signature: &'a [u8],
    words: &mut [u64],
) -> Result<&'a [u8], Error> {
    Item::Signature.check_bits(signature, parameters.signature_bits())?;
    bits::from_le_bytes(words, signature);
    Ok(&signature[..parameters.salt_len()])
}

/// The s of the last round.
fn read_last_link(parameters: &Parameters, words: &[u64], link: &mut [u64]) {
    bits::copy(
        link,
        0,
        words,
        parameters.last_link_start(),
        parameters.equations(),
    );
}

/// The preimage s ‖ x of `round`.
fn join(parameters: &Parameters, round: usize, link: &[u64], words: &[u64], point: &mut [u64]) {
    let (start, equations) = (parameters.extra_bits_start(round), parameters.equations());
    bits::copy(point, 0, link, 0, equations);
    bits::copy(point, equations, words, start, parameters.extra_bits());
}

fn accept_zero(link: &[u64]) -> Result<(), Error> {
    let zero = link.iter().all(|&word| word == 0);
    zero.then_some(()).ok_or(Error::InvalidSignature)
}

pub(crate) fn verify(
    parameters: &Parameters,
    system: System<'_>,
    digest: &MessageDigest,
    signature: &[u8],
) -> Result<(), Error> {
    digest.check_function(parameters.hash_function())?;
    let mut words: SignatureWords = [0; _];
    let salt = decode(parameters, signature, &mut words)?;
    let digests = parameters.round_digests(digest.salted(salt));
    check_chain(parameters, system, &digests, &words)
}

/// Runs the links in `words` backwards, with the digest of each round.
pub(crate) fn check_chain(
    parameters: &Parameters,
    system: System<'_>,
    digests: &[MessageDigest],
    words: &[u64],
) -> Result<(), Error> {
    let (mut link, mut point) = (Vector::default(), Vector::default());
    read_last_link(parameters, words, &mut link);
    for round in (0..parameters.numbers().iterations).rev() {
        join(parameters, round, &link, words, &mut point);
        system.evaluate_vartime(round, &point, &mut link);
        parameters.add_digest(&mut link, &digests[round]);
    }
    accept_zero(&link)
}

pub(crate) fn verify_batch(
    parameters: &Parameters,
    system: System<'_>,
    pairs: &[(&[u8], &[u8])],
) -> Vec<Result<(), Error>> {
    let size = pairs
        .len()
        .div_ceil(pairs.len().div_ceil(BATCH).max(1))
        .max(1);
    let verify = |pairs| verify_together(parameters, system, pairs);
    pairs.chunks(size).flat_map(verify).collect()
}

/// A malformed signature goes along as zeros, and keeps its own error.
fn verify_together(
    parameters: &Parameters,
    system: System<'_>,
    pairs: &[(&[u8], &[u8])],
) -> Vec<Result<(), Error>> {
    let (count, function) = (pairs.len(), parameters.hash_function());
    let [signature_words, link_words, point_words] = [
        parameters.signature_bits(),
        parameters.equations(),
        parameters.variables(),
    ]
    .map(bits::words_for);

    let mut words = vec![0; count * signature_words];
    let salts: Vec<_> = (pairs.iter().zip(words.chunks_exact_mut(signature_words)))
        .map(|((_, signature), words)| decode(parameters, signature, words))
        .collect();
    let mut first = function.digest_each(count, &|k| pairs[k].0);
    for (digest, salt) in first.iter_mut().zip(&salts) {
        *digest = digest.salted(salt.as_ref().map_or(&[], |salt| salt));
    }
    let mut digests = vec![first];
    for round in 1..parameters.numbers().iterations {
        digests.push(function.digest_each(count, &|k| digests[round - 1][k].as_bytes()));
    }

    let signatures = words.chunks_exact(signature_words);
    let (mut links, mut points) = (vec![0; count * link_words], vec![0; count * point_words]);
    for (words, link) in signatures.clone().zip(links.chunks_exact_mut(link_words)) {
        read_last_link(parameters, words, link);
    }
    for (round, digests) in digests.iter().enumerate().rev() {
        let parts = links.chunks_exact(link_words).zip(signatures.clone());
        for ((link, words), point) in parts.zip(points.chunks_exact_mut(point_words)) {
            join(parameters, round, link, words, point);
        }
        system.evaluate_batch_vartime(&points, &mut links);
        for (link, digest) in links.chunks_exact_mut(link_words).zip(digests) {
            parameters.add_digest(link, digest);
        }
    }
    (salts.into_iter().zip(links.chunks_exact(link_words)))
        .map(|(decoded, link)| decoded.and_then(|_| accept_zero(link)))
        .collect()
}
