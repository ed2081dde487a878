//! SHA-3 of many short public strings, as many at a time as the CPU's Keccak permutes.

use alloc::vec;
use alloc::vec::Vec;

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};
use mq_gf2::bits;

use super::{HashFunction, MessageDigest};

const STATE_LEN: usize = size_of::<State1600>();

impl HashFunction {
    /// The digests of `input(k)` for each `k` below `count`.
    pub(crate) fn digest_each<'a>(
        self,
        count: usize,
        input: &dyn Fn(usize) -> &'a [u8],
    ) -> Vec<MessageDigest> {
        if !matches!(self, Self::Sha3_256 | Self::Sha3_384 | Self::Sha3_512) {
            return (0..count).map(|k| self.digest(&[input(k)])).collect();
        }
        let mut digests = vec![MessageDigest::new(self, &[]); count];
        Keccak::new().with_backend(Sha3Batch {
            function: self,
            input,
            digests: &mut digests,
        });
        digests
    }
}

struct Sha3Batch<'a, 'b> {
    function: HashFunction,
    input: &'b dyn Fn(usize) -> &'a [u8],
    digests: &'b mut [MessageDigest],
}

/// A string that one of the parallel states is absorbing.
#[derive(Clone, Copy)]
struct Job<'a> {
    index: usize,
    /// `None` once the padding is in.
    rest: Option<&'a [u8]>,
}

impl BackendClosure for Sha3Batch<'_, '_> {
    fn call_once<B: Backend>(self) {
        const MOST_LANES: usize = 8;
        let rate = STATE_LEN - 2 * self.function.len();
        let permute = B::get_par_f1600();
        let mut states = ParState1600::<B>::default();
        let mut jobs = [None::<Job<'_>>; MOST_LANES];
        let mut waiting = 0..self.digests.len();
        loop {
            let mut busy = 0;
            for (state, slot) in states.iter_mut().zip(&mut jobs) {
                if let Some(Job { index, .. }) = slot.take_if(|job| job.rest.is_none()) {
                    squeeze(state, &mut self.digests[index]);
                }
                if slot.is_none() {
                    *state = State1600::default();
                    let start = |index| Job {
                        index,
                        rest: Some((self.input)(index)),
                    };
                    *slot = waiting.next().map(start);
                }
                if let Some(job) = slot {
                    job.rest = job.rest.and_then(|rest| absorb(state, rest, rate));
                    busy += 1;
                }
            }
            match busy {
                0 => return,
                // One long message outlasts the others, and alone it is faster on its own.
                1 => (states.iter_mut().zip(&jobs))
                    .filter(|(_, job)| job.is_some())
                    .for_each(|(state, _)| B::get_f1600()(state)),
                _ => permute(&mut states),
            }
        }
    }
}

/// Absorbs one block, padded if it is the last, and returns what is left otherwise.
fn absorb<'a>(state: &mut State1600, bytes: &'a [u8], rate: usize) -> Option<&'a [u8]> {
    let (block, rest) = bytes.split_at(bytes.len().min(rate));
    let (words, tail) = block.as_chunks();
    for (lane, word) in state.iter_mut().zip(words) {
        *lane ^= u64::from_le_bytes(*word);
    }
    if block.len() == rate {
        return Some(rest);
    }
    state[words.len()] ^= (tail.iter().rev()).fold(0x06, |word, &byte| word << 8 | u64::from(byte));
    state[rate / 8 - 1] ^= 1 << 63;
    None
}

fn squeeze(state: &State1600, digest: &mut MessageDigest) {
    bits::to_le_bytes(&mut digest.bytes[..digest.function.len()], state);
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::HashFunction::{Sha3_256, Sha3_384, Sha3_512, Sha256};

    #[test]
    fn batches_of_mixed_lengths_match_single_hashes() {
        let text: Vec<u8> = (0..2000_u32).map(|k| (k * k / 7) as u8).collect();
        let input = |k: usize| &text[..if k % 97 == 3 { 2000 } else { k }];
        for function in [Sha3_256, Sha3_384, Sha3_512, Sha256] {
            for count in [0, 1, 5, 300] {
                let singles: Vec<_> = (0..count).map(|k| function.digest(&[input(k)])).collect();
                assert_eq!(function.digest_each(count, &input), singles);
            }
        }
    }
}
