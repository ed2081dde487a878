//! The leaves of the tree. A leaf lists the value of every equation at one point.

use alloc::vec;
use alloc::vec::Vec;

use mq_gf2::{BitMatrix, bits};

use super::fft::Polynomials;
use super::parameters::PER_WORD;
use super::points::{Evaluator, unpack};
use super::sliced::{Sliced, WIDTH};
use super::{Parameters, Progress, jobs};
use crate::Backend;

/// The field is cut into 2^this jobs, each of whole cosets at every level.
const LOG2_JOBS: usize = 6;
/// The points whose values fill the rows of a square of [`WIDTH`] bits.
const PER_SQUARE: usize = PER_WORD * WIDTH / 64;

/// For each leaf, the sum of the values whose bit is set in `selection`.
pub(super) fn sum_selected(
    parameters: &Parameters,
    leaves: &[u8],
    selection: &[u64],
) -> impl Iterator<Item = u32> {
    let (k, equations) = (parameters.field_bits(), parameters.inner.equations());
    let mut mask = vec![0; parameters.leaf_len()];
    pack(&mut mask, k, |equation| {
        u64::from(equation < equations && bits::get(selection, equation)) * ((1 << k) - 1)
    });
    leaves.chunks_exact(mask.len()).map(move |leaf| {
        let words = leaf.as_chunks().0.iter().zip(mask.as_chunks().0);
        let sums = words.fold(0, |sums, (word, mask)| {
            sums ^ u64::from_le_bytes(*word) & u64::from_le_bytes(*mask)
        });
        unpack(sums, k).iter().fold(0, |sum, value| sum ^ value)
    })
}

/// Writes a leaf, given the value of each equation.
#[inline]
fn pack(leaf: &mut [u8], field_bits: usize, value: impl Fn(usize) -> u64) {
    for (index, word) in leaf.as_chunks_mut().0.iter_mut().enumerate() {
        let share = |slot| value(PER_WORD * index + slot) << (slot * field_bits);
        *word = (0..PER_WORD)
            .fold(0, |word, slot| word | share(slot))
            .to_le_bytes();
    }
}

/// The leaves of a few points, straight from the equations.
pub(super) fn compute(
    parameters: &Parameters,
    backend: Backend,
    equations: &BitMatrix,
    points: &[u32],
) -> Vec<u8> {
    let field = parameters.field(backend);
    let mut evaluator = Evaluator::new(&field, parameters.coefficients(), points);
    let mut values = Vec::new();
    for index in 0..equations.rows() {
        values.extend(evaluator.values(equations.row(index)).map(u64::from));
    }
    values.resize(
        equations.rows().next_multiple_of(PER_WORD) * points.len(),
        0,
    );
    let mut leaves = vec![0; points.len() * parameters.leaf_len()];
    for (point, leaf) in leaves.chunks_exact_mut(parameters.leaf_len()).enumerate() {
        pack(leaf, field.degree(), |equation| {
            values[equation * points.len() + point]
        });
    }
    leaves
}

/// Writes the hash of every leaf. `cells` are the equations by monomial.
pub(super) fn hash_all(
    parameters: &Parameters,
    backend: Backend,
    cells: &[u8],
    points: &[u32],
    hashes: &mut [u8],
    progress: &mut dyn FnMut(Progress),
) {
    let total = 1 << LOG2_JOBS;
    progress(Progress { done: 0, total });
    let cell_len = parameters.inner.equations() / 8;
    let polynomials = Polynomials::new(parameters.field(backend), cells, cell_len);

    // Points repeat. Each is evaluated once, and its hash goes to all of its leaves.
    let pair = |(&point, leaf): (&u32, u64)| u64::from(point) << 32 | leaf;
    let mut pairs: Vec<u64> = points.iter().zip(0..).map(pair).collect();
    pairs.sort_unstable();
    let job_start = |job| {
        let job_of = |pair: &u64| pair >> (32 + parameters.field_bits() - LOG2_JOBS);
        pairs.partition_point(|pair| job_of(pair) < job as u64)
    };
    let repeats_in =
        |job| pairs[job_start(job)..job_start(job + 1)].chunk_by(|a, b| a >> 32 == b >> 32);

    let hash_leaves = |job| {
        let points: Vec<u32> = repeats_in(job)
            .map(|pairs| (pairs[0] >> 32) as u32)
            .collect();
        let (mut digests, mut leaves, len) = (Vec::new(), Vec::new(), parameters.leaf_len());
        polynomials.evaluate(&points, |slabs| {
            leaves.resize(slabs[0].len() * len, 0);
            unslice(parameters, backend, slabs, &mut leaves);
            let leaf = |index| &leaves[index * len..][..len];
            digests.extend(parameters.hash().digest_each(slabs[0].len(), &leaf));
        });
        digests
    };
    jobs::run(total, hash_leaves, |job, digests| {
        let len = parameters.hash().len();
        for (pairs, digest) in repeats_in(job).zip(digests) {
            for &pair in pairs {
                hashes[pair as u32 as usize * len..][..len].copy_from_slice(digest.as_bytes());
            }
        }
        progress(Progress {
            done: job + 1,
            total,
        });
    });
}

/// Turns sliced values into leaves.
fn unslice(parameters: &Parameters, backend: Backend, slabs: &[Vec<Sliced>], leaves: &mut [u8]) {
    let (k, len) = (parameters.field_bits(), parameters.leaf_len());
    // For each equation, its values at the points of a square. Those past the last stay zero.
    let mut by_equation = vec![[0; WIDTH / 64]; slabs.len() * WIDTH + PER_WORD];
    for (square, leaves) in leaves.chunks_mut(PER_SQUARE * len).enumerate() {
        for (slab, targets) in slabs.iter().zip(by_equation.chunks_mut(WIDTH)) {
            let values = &slab[square * PER_SQUARE..];
            let mut registers = values.chunks(PER_WORD).flat_map(|values| {
                let used = values.iter().flat_map(|value| &value.0[..k]);
                used.chain(core::iter::repeat(&[0; _])).take(64)
            });
            let matrix = BitMatrix::from_rows(WIDTH, WIDTH, |_, row| {
                row.copy_from_slice(registers.next().unwrap_or(&[0; _]));
            })
            .with_backend(backend)
            .transpose();
            for (equation, target) in targets.iter_mut().enumerate() {
                target.copy_from_slice(matrix.row(equation));
            }
        }
        for (point, leaf) in leaves.chunks_exact_mut(len).enumerate() {
            let (word, shift) = (point / PER_WORD, point % PER_WORD * k);
            pack(leaf, k, |equation| {
                by_equation[equation][word] >> shift & ((1 << k) - 1)
            });
        }
    }
}
