//! Which root a signature takes.

use alloc::vec::Vec;

use ctutils::{Choice, CtSelect};
use gf2n::{Field, Limbs, MAX_LIMBS};
use gf2n_simd::disclose;
use hfe::trapdoor::Inverter;
use mq_gf2::bits;
use zeroize::Zeroizing;

use crate::randomness::Randomness;
use crate::{Error, Parameters, RootRule};

/// A working generator fails to split a group this often with probability 2^−128 at most.
const MOST_SPLITS: usize = 128;

/// The root that the set's rule takes from the `count` of the last attempt, if it takes any.
pub(crate) fn choose_root(
    parameters: &Parameters,
    inverter: &mut Inverter<'_>,
    count: usize,
    randomness: &mut Randomness<'_>,
) -> Result<Option<Zeroizing<Limbs>>, Error> {
    let rule = parameters.variant().root_rule;
    let field = inverter.trapdoor().central().field();
    let hash = |element: &Limbs| hash_words(parameters, element);
    let index = match (rule, count) {
        (RootRule::Uniform(threshold), _) => {
            let mut bytes = Zeroizing::new([0; 8]);
            randomness.fill(&mut *bytes)?;
            let index = remainder(u64::from_le_bytes(*bytes), threshold);
            if disclose(Choice::from_u64_lt(index, count as u64).to_u8()) == 0 {
                return Ok(None);
            }
            index
        }
        (_, 0)
        | (RootRule::Unique, 2..)
        | (RootRule::AtMostTwo, 3..)
        | (RootRule::AtMostThree, 4..) => {
            return Ok(None);
        }
        (_, 1) | (RootRule::LeastHash, _) => 0,
        _ => remainder(hash(inverter.field_target())[0], count),
    };
    let roots = match rule {
        RootRule::AtMostTwo | RootRule::AtMostThree => inverter.roots_by_formula(),
        _ => inverter.roots(),
    };
    if matches!(rule, RootRule::Any | RootRule::LeastHash)
        && matches!(randomness, Randomness::Caller(_))
    {
        replay_splits(field, roots, randomness)?;
    }
    let root = match (rule, count) {
        (RootRule::LeastHash, 2..) => least_by_hash(roots, hash),
        _ => pick(roots, index),
    };
    Ok(Some(Zeroizing::new(root)))
}

type HashWords = Zeroizing<[u64; 8]>;

fn hash_words(parameters: &Parameters, element: &Limbs) -> HashWords {
    let bytes = Zeroizing::new(element.to_le_bytes());
    let encoded = &bytes[..parameters.numbers().n.div_ceil(8)];
    let mut words = HashWords::default();
    bits::from_le_bytes(
        &mut *words,
        parameters.hash_function().digest(&[encoded]).as_bytes(),
    );
    words
}

/// `secret` modulo a public number, by Barrett's method: a division takes variable time.
fn remainder(secret: u64, modulus: usize) -> u64 {
    let modulus = modulus as u64;
    let quotient = ((u128::from(secret) * u128::from(u64::MAX / modulus)) >> 64) as u64;
    // The quotient is short by one at most.
    let rest = secret.wrapping_sub(quotient.wrapping_mul(modulus));
    rest.wrapping_sub(modulus)
        .ct_select(&rest, Choice::from_u64_lt(rest, modulus))
}

fn pick(roots: &[Limbs], index: u64) -> Limbs {
    (roots.iter().zip(0..)).fold(Limbs::ZERO, |picked, (root, k)| {
        picked.ct_select(root, Choice::from_u64_eq(k, index))
    })
}

/// Hashes are compared word by word, from the first.
fn least_by_hash(roots: &[Limbs], hash: impl Fn(&Limbs) -> HashWords) -> Limbs {
    let mut least_key = Zeroizing::new(Limbs([u64::MAX; MAX_LIMBS]));
    roots.iter().fold(Limbs::ZERO, |least, root| {
        let mut key = Zeroizing::new(Limbs::ZERO);
        key.0
            .iter_mut()
            .zip(hash(root).iter().rev())
            .for_each(|(limb, word)| *limb = *word);
        let less = key.is_less_than(&least_key);
        *least_key = least_key.ct_select(&key, less);
        least.ct_select(root, less)
    })
}

/// Makes the requests that the reference makes while it separates `roots` by random traces, so that
/// later rounds see the same bytes. The roots are known already, so it is free to give up.
fn replay_splits(
    field: &Field,
    roots: &[Limbs],
    randomness: &mut Randomness<'_>,
) -> Result<(), Error> {
    if roots.len() < 2 + field.degree() % 2 {
        return Ok(());
    }
    let mut bytes = Zeroizing::new([0; 8 * MAX_LIMBS]);
    for _ in 0..MOST_SPLITS {
        randomness.fill(&mut bytes[..field.modulus().byte_len()])?;
        let factor = field.truncate_le_bytes(&*bytes);
        // With room for all, a group never moves and leaves no copy behind.
        let mut groups = [(); 2].map(|()| Zeroizing::new(Vec::with_capacity(roots.len())));
        for root in roots {
            let trace = disclose(field.trace(&field.mul(&factor, root)).to_u8());
            groups[usize::from(trace)].push(*root);
        }
        if groups.iter().all(|group| !group.is_empty()) {
            return groups
                .iter()
                .try_for_each(|group| replay_splits(field, group, randomness));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn remainders_are_exact() {
        for modulus in [1, 2, 3, 7, 30, 16_384] {
            for secret in (0..100).flat_map(|k| [k, u64::MAX - k, k << 57, u64::MAX / (k + 1)]) {
                assert_eq!(super::remainder(secret, modulus), secret % modulus as u64);
            }
        }
    }
}
