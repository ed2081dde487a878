//! Signing: the search for one preimage after another.

use alloc::vec;

use ctutils::CtEq;
use gf2n_simd::{disclose, disclose_slice};
use hfe::trapdoor::{Inverter, Trapdoor};
use mq_gf2::bits;
use zeroize::{Zeroize, Zeroizing};

use crate::chain::{SignatureWords, Vector, first_bits};
use crate::parameters::SALT_LEN;
use crate::randomness::Randomness;
use crate::root_choice::choose_root;
use crate::runtime::Signature;
use crate::{Error, MessageDigest, Parameters, Salting};

/// A search ends after this many times its mean length, which away from toy sizes happens with a
/// probability below e^−256.
const PATIENCE: f64 = 256.0;

/// What a signer may choose in one attempt.
#[derive(Clone, Default)]
struct FreeBits {
    minus: Vector,
    vinegar: Vector,
}

impl Drop for FreeBits {
    fn drop(&mut self) {
        self.minus.zeroize();
        self.vinegar.zeroize();
    }
}

/// Signs `digest`, and counts the root findings.
pub(crate) fn sign(
    parameters: &Parameters,
    trapdoor: &Trapdoor,
    randomness: Randomness<'_>,
    digest: &MessageDigest,
) -> Result<(Signature, usize), Error> {
    digest.check_function(parameters.hash_function())?;
    let mut search = Search {
        parameters,
        inverter: trapdoor.inverter(),
        randomness,
        attempts: 0,
    };
    let mut words = Zeroizing::new([0; _]);
    match parameters.variant().salting {
        Salting::None => search.unsalted(digest, &mut words)?,
        Salting::FixedMinus | Salting::FreshMinus => search.salted(digest, &mut words)?,
    }
    disclose_slice(&mut *words);
    Ok((
        Signature::from_words(&*words, parameters.signature_len()),
        search.attempts,
    ))
}

struct Search<'a, 'b> {
    parameters: &'a Parameters,
    inverter: Inverter<'a>,
    randomness: Randomness<'b>,
    attempts: usize,
}

impl Search<'_, '_> {
    fn patience(&self) -> usize {
        (PATIENCE * self.parameters.expected_attempts()) as usize
    }

    fn unsalted(
        &mut self,
        digest: &MessageDigest,
        words: &mut SignatureWords,
    ) -> Result<(), Error> {
        let parameters = self.parameters;
        let found = run_chain(parameters, *digest, words, |_, link| {
            let mut failed: Option<FreeBits> = None;
            for _ in 0..self.patience() {
                let free = self.draw_free_bits()?;
                // A stuck generator must not cost a root finding each time round.
                let repeated = failed.as_ref().is_some_and(|failed| {
                    let same =
                        failed.minus.ct_eq(&free.minus) & failed.vinegar.ct_eq(&free.vinegar);
                    disclose(same.to_u8()) == 1
                });
                if !repeated && self.attempt(&free, link)? {
                    return Ok(true);
                }
                failed = Some(free);
            }
            Ok(false)
        })?;
        found.then_some(()).ok_or(Error::NoPreimage)
    }

    fn salted(&mut self, digest: &MessageDigest, words: &mut SignatureWords) -> Result<(), Error> {
        let parameters = self.parameters;
        let mut free = vec![FreeBits::default(); parameters.numbers().iterations];
        for free in &mut free {
            *free = self.draw_free_bits()?;
        }
        let mut failed = None;
        for _ in 0..self.patience() {
            let mut salt = [0; SALT_LEN];
            self.randomness.fill(&mut salt)?;
            disclose_slice(&mut salt);
            if failed.replace(salt) == Some(salt) {
                continue;
            }
            bits::from_le_bytes(words, &salt);
            let found = run_chain(parameters, digest.salted(&salt), words, |round, link| {
                if parameters.variant().salting == Salting::FreshMinus {
                    free[round].minus = hash_minus_bits(parameters, link, &salt);
                }
                self.attempt(&free[round], link)
            })?;
            if found {
                return Ok(());
            }
        }
        Err(Error::NoPreimage)
    }

    /// The reference draws whole bytes of the extended target, and then the vinegar bytes.
    fn draw_free_bits(&mut self) -> Result<FreeBits, Error> {
        let (numbers, equations) = (self.parameters.numbers(), self.parameters.equations());
        let mut free = FreeBits::default();
        let mut buffer = Zeroizing::new([0; size_of::<Vector>() / 8]);
        let mut bytes = [0; size_of::<Vector>()];
        if self.parameters.variant().salting != Salting::FreshMinus {
            let request = &mut bytes[..numbers.n.div_ceil(8) - equations / 8];
            self.randomness.fill(request)?;
            bits::from_le_bytes(&mut *buffer, request);
            request.zeroize();
            bits::copy(&mut free.minus, 0, &*buffer, equations % 8, numbers.minus);
        }
        let request = &mut bytes[..numbers.vinegar.div_ceil(8)];
        self.randomness.fill(request)?;
        free.vinegar = first_bits(request, numbers.vinegar);
        request.zeroize();
        Ok(free)
    }

    /// Replaces the target in `link` with a preimage, if the root rule accepts one.
    fn attempt(&mut self, free: &FreeBits, link: &mut Vector) -> Result<bool, Error> {
        self.attempts += 1;
        let count = self.inverter.attempt(link, &free.minus, &free.vinegar);
        let root = choose_root(
            self.parameters,
            &mut self.inverter,
            count,
            &mut self.randomness,
        )?;
        if let Some(root) = &root {
            self.inverter.preimage(root, link);
        }
        Ok(root.is_some())
    }
}

/// Runs the rounds and writes their links to `words`. `invert(round, link)` replaces a target with
/// its preimage, or says that it found none, which ends the chain.
fn run_chain(
    parameters: &Parameters,
    mut digest: MessageDigest,
    words: &mut SignatureWords,
    mut invert: impl FnMut(usize, &mut Vector) -> Result<bool, Error>,
) -> Result<bool, Error> {
    let equations = parameters.equations();
    let mut link = Zeroizing::new(Vector::default());
    for round in 0..parameters.numbers().iterations {
        if round > 0 {
            digest = digest.rehash(&[]);
        }
        parameters.add_digest(&mut *link, &digest);
        if !invert(round, &mut link)? {
            return Ok(false);
        }
        let start = parameters.extra_bits_start(round);
        bits::copy(words, start, &*link, equations, parameters.extra_bits());
        bits::truncate(&mut *link, equations);
    }
    bits::copy(words, parameters.last_link_start(), &*link, 0, equations);
    Ok(true)
}

fn hash_minus_bits(parameters: &Parameters, target: &Vector, salt: &[u8]) -> Vector {
    let mut bytes = [0; size_of::<Vector>()];
    let encoded = &mut bytes[..parameters.equations().div_ceil(8)];
    bits::to_le_bytes(encoded, target);
    let digest = parameters.hash_function().digest(&[encoded, salt]);
    first_bits(digest.as_bytes(), parameters.numbers().minus)
}
