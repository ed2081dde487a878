//! Signing: the search for one preimage after another.

use alloc::vec;
use alloc::vec::Vec;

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
use crate::stack::wiped;
use crate::{Error, MessageDigest, Parameters, Salting};

/// A search ends after this many times its mean length, which away from toy sizes happens with a
/// probability below e^−256.
const PATIENCE: f64 = 256.0;

/// What a signer may choose in one attempt.
#[derive(Clone, Default)]
pub(crate) struct FreeBits {
    minus: Vector,
    vinegar: Vector,
}

impl FreeBits {
    /// The reference draws every byte of the extended target that is not all equations.
    fn minus_request_len(parameters: &Parameters) -> usize {
        parameters.numbers().n.div_ceil(8) - parameters.equations() / 8
    }

    /// From the start of a request.
    fn read_minus(&mut self, parameters: &Parameters, request: &[u8]) {
        let (skipped, len) = (parameters.equations() % 8, parameters.numbers().minus);
        let drawn = Zeroizing::new(first_bits(request, skipped + len));
        bits::copy(&mut self.minus, 0, &*drawn, skipped, len);
    }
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
    wiped(|| {
        digest.check_function(parameters.hash_function())?;
        let mut search = Search::new(parameters, trapdoor, randomness);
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
    })
}

pub(crate) struct Search<'a, 'b> {
    parameters: &'a Parameters,
    inverter: Inverter<'a>,
    randomness: Randomness<'b>,
    pub(crate) attempts: usize,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(crate) fn new(
        parameters: &'a Parameters,
        trapdoor: &'a Trapdoor,
        randomness: Randomness<'b>,
    ) -> Self {
        Self {
            parameters,
            inverter: trapdoor.inverter(),
            randomness,
            attempts: 0,
        }
    }

    fn patience(&self) -> usize {
        (PATIENCE * self.parameters.expected_attempts()) as usize
    }

    fn unsalted(
        &mut self,
        digest: &MessageDigest,
        words: &mut SignatureWords,
    ) -> Result<(), Error> {
        let digests = self.parameters.round_digests(*digest);
        run_chain(self.parameters, &digests, words, |_, link| {
            self.find_preimage(link, Self::draw_free_bits)?;
            Ok(true)
        })?;
        Ok(())
    }

    /// Replaces the target in `link` with a preimage, taking free bits from `draw` until one is found.
    pub(crate) fn find_preimage(
        &mut self,
        link: &mut Vector,
        draw: impl Fn(&mut Self) -> Result<FreeBits, Error>,
    ) -> Result<(), Error> {
        let mut failed: Option<FreeBits> = None;
        for _ in 0..self.patience() {
            let free = draw(self)?;
            // A stuck generator must not cost a root finding each time round.
            let repeated = failed.as_ref().is_some_and(|failed| {
                let same = failed.minus.ct_eq(&free.minus) & failed.vinegar.ct_eq(&free.vinegar);
                disclose(same.to_u8()) == 1
            });
            if !repeated && self.attempt(&free, link)? {
                return Ok(());
            }
            failed = Some(free);
        }
        Err(Error::NoPreimage)
    }

    fn salted(&mut self, digest: &MessageDigest, words: &mut SignatureWords) -> Result<(), Error> {
        let parameters = self.parameters;
        let mut free = self.draw_for_all_rounds()?;
        self.find_salt(|search, salt| {
            bits::from_le_bytes(words, salt);
            let digests = parameters.round_digests(digest.salted(salt));
            run_chain(parameters, &digests, words, |round, link| {
                if parameters.variant().salting == Salting::FreshMinus {
                    free[round].minus = hash_minus_bits(parameters, link, salt);
                }
                search.attempt(&free[round], link)
            })
        })?;
        Ok(())
    }

    /// Draws salts until one `works`.
    pub(crate) fn find_salt(
        &mut self,
        mut works: impl FnMut(&mut Self, &[u8]) -> Result<bool, Error>,
    ) -> Result<[u8; SALT_LEN], Error> {
        let mut failed = None;
        for _ in 0..self.patience() {
            let mut salt = [0; SALT_LEN];
            self.randomness.fill(&mut salt)?;
            disclose_slice(&mut salt);
            if failed.replace(salt) != Some(salt) && works(self, &salt)? {
                return Ok(salt);
            }
        }
        Err(Error::NoPreimage)
    }

    pub(crate) fn draw_free_bits(&mut self) -> Result<FreeBits, Error> {
        let free = self.draw_minus()?;
        self.draw_vinegar(free)
    }

    /// One request for the vinegar of all rounds, in whole words, and one for their minus bits.
    fn draw_for_all_rounds(&mut self) -> Result<Vec<FreeBits>, Error> {
        let (parameters, numbers) = (self.parameters, self.parameters.numbers());
        let vinegar_len = 8 * bits::words_for(numbers.vinegar);
        let minus_len = match parameters.variant().salting {
            Salting::FreshMinus => 0,
            _ => FreeBits::minus_request_len(parameters),
        };
        let mut bytes = Zeroizing::new(vec![0; numbers.iterations * (vinegar_len + minus_len)]);
        let (vinegar, minus) = bytes.split_at_mut(numbers.iterations * vinegar_len);
        self.randomness.fill(vinegar)?;
        self.randomness.fill(minus)?;
        let mut rounds = vec![FreeBits::default(); numbers.iterations];
        for (round, free) in rounds.iter_mut().enumerate() {
            free.vinegar = first_bits(&vinegar[round * vinegar_len..], numbers.vinegar);
            free.read_minus(parameters, &minus[round * minus_len..]);
        }
        Ok(rounds)
    }

    /// New minus bits, and no vinegar yet.
    pub(crate) fn draw_minus(&mut self) -> Result<FreeBits, Error> {
        let (mut free, mut bytes) = (FreeBits::default(), [0; size_of::<Vector>()]);
        let request = &mut bytes[..FreeBits::minus_request_len(self.parameters)];
        self.randomness.fill(request)?;
        free.read_minus(self.parameters, request);
        request.zeroize();
        Ok(free)
    }

    /// `free` with new vinegar bits.
    pub(crate) fn draw_vinegar(&mut self, mut free: FreeBits) -> Result<FreeBits, Error> {
        let vinegar = self.parameters.numbers().vinegar;
        let mut bytes = [0; size_of::<Vector>()];
        let request = &mut bytes[..vinegar.div_ceil(8)];
        self.randomness.fill(request)?;
        free.vinegar = first_bits(request, vinegar);
        request.zeroize();
        Ok(free)
    }

    /// Replaces the target in `link` with a preimage, if the root rule accepts one.
    pub(crate) fn attempt(&mut self, free: &FreeBits, link: &mut Vector) -> Result<bool, Error> {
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
pub(crate) fn run_chain(
    parameters: &Parameters,
    digests: &[MessageDigest],
    words: &mut SignatureWords,
    mut invert: impl FnMut(usize, &mut Vector) -> Result<bool, Error>,
) -> Result<bool, Error> {
    let equations = parameters.equations();
    let mut link = Zeroizing::new(Vector::default());
    for (round, digest) in digests[..parameters.numbers().iterations]
        .iter()
        .enumerate()
    {
        parameters.add_digest(&mut *link, digest);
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
