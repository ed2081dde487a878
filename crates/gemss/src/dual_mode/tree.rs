//! The Merkle tree: its levels one after another, from the hashes of the leaves up to the roots,
//! which are kept apart.

use alloc::vec::Vec;

use super::{Parameters, jobs};
use crate::own_format::damaged_secret_key;
use crate::{Error, MessageDigest};

/// The parents that one job hashes.
const JOB: usize = 4096;

/// Passes each parent of `children` to `take`, with its offset in its level.
fn hash_parents(parameters: &Parameters, children: &[u8], mut take: impl FnMut(usize, &[u8])) {
    let (hash, len) = (parameters.hash(), parameters.hash().len());
    let count = children.len() / (2 * len);
    let hash_job = |job| {
        let pair = |index| &children[(job * JOB + index) * 2 * len..][..2 * len];
        hash.digest_each(JOB.min(count - job * JOB), &pair)
    };
    jobs::run(
        count.div_ceil(JOB),
        hash_job,
        |job, parents: Vec<MessageDigest>| {
            for (index, parent) in parents.iter().enumerate() {
                take((job * JOB + index) * len, parent.as_bytes());
            }
        },
    );
}

/// Fills the levels above the first.
pub(super) fn grow(parameters: &Parameters, mut tree: &mut [u8]) {
    for level in 0..parameters.height() - 1 {
        let children;
        (children, tree) = tree.split_at_mut(parameters.level_len(level));
        hash_parents(parameters, children, |offset, parent| {
            tree[offset..][..parent.len()].copy_from_slice(parent);
        });
    }
}

/// Checks that each level above the first is the hash of the one below.
pub(super) fn check(parameters: &Parameters, mut tree: &[u8]) -> Result<(), Error> {
    let mut intact = true;
    for level in 0..parameters.height() - 1 {
        let children;
        (children, tree) = tree.split_at(parameters.level_len(level));
        hash_parents(parameters, children, |offset, parent| {
            intact &= tree[offset..].starts_with(parent);
        });
    }
    let fault = "a node of its tree is not the hash of its children";
    intact.then_some(()).ok_or(damaged_secret_key(fault))
}

pub(super) fn roots(parameters: &Parameters, tree: &[u8]) -> Vec<u8> {
    let mut roots = Vec::new();
    let top = &tree[tree.len() - parameters.level_len(parameters.height() - 1)..];
    hash_parents(parameters, top, |_, root| roots.extend_from_slice(root));
    roots
}

/// Node `index` of `level`.
pub(super) fn node<'a>(
    parameters: &Parameters,
    tree: &'a [u8],
    level: usize,
    index: usize,
) -> &'a [u8] {
    let (start, len) = (
        2 * (parameters.level_len(0) - parameters.level_len(level)),
        parameters.hash().len(),
    );
    &tree[start + index * len..][..len]
}

pub(super) fn hash_leaves(parameters: &Parameters, leaves: &[u8]) -> Vec<MessageDigest> {
    let len = parameters.leaf_len();
    (parameters.hash()).digest_each(leaves.len() / len, &|index| &leaves[index * len..][..len])
}

/// Whether every leaf climbs along its path to its root. All the paths are climbed together.
pub(super) fn paths_hold(
    parameters: &Parameters,
    roots: &[u8],
    indices: &[usize],
    [leaves, paths]: [&[u8]; 2],
) -> bool {
    let (hash, len, height) = (
        parameters.hash(),
        parameters.hash().len(),
        parameters.height(),
    );
    let (mut nodes, mut pairs) = (hash_leaves(parameters, leaves), Vec::new());
    for level in 0..height {
        pairs.clear();
        for ((node, index), path) in nodes
            .iter()
            .zip(indices)
            .zip(paths.chunks_exact(height * len))
        {
            let mut pair = [node.as_bytes(), &path[level * len..][..len]];
            pair.swap(0, index >> level & 1);
            pair.iter().for_each(|child| pairs.extend_from_slice(child));
        }
        nodes = hash.digest_each(indices.len(), &|index| &pairs[index * 2 * len..][..2 * len]);
    }
    let is_root = |(node, index): (&MessageDigest, &usize)| {
        roots[(index >> height) * len..].starts_with(node.as_bytes())
    };
    nodes.iter().zip(indices).all(is_root)
}
