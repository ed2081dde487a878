//! Products of multi-word polynomials by Karatsuba-like formulas.
//!
//! A formula has three parts. It *spreads* each operand into *planes*, which are sums of limbs;
//! multiplies the operands plane by plane; and *joins* those products. Joining is linear, so a sum
//! of many products needs it only once.
//!
//! | limbs  | 1 | 2 | 3 | 4 | 5  | 6  | 7  | 8  | 9  |
//! | ------ | - | - | - | - | -- | -- | -- | -- | -- |
//! | planes | 1 | 3 | 6 | 9 | 13 | 18 | 24 | 27 | 36 |

use core::ops::BitXor;

use gf2n_simd::Lanes;

/// An unreduced product: the low `W` words and the high `W` words.
pub(super) type Unreduced<L, const W: usize> = [[<L as Lanes>::Words; W]; 2];

pub(super) const MAX_PLANES: usize = plane_count(crate::MAX_LIMBS);

pub(crate) const fn plane_count(limbs: usize) -> usize {
    [1, 3, 6, 9, 13, 18, 24, 27, 36][limbs - 1]
}

/// Takes the planes of an operand, in any order.
pub(super) trait PlaneSink<V> {
    fn put(&mut self, plane: usize, value: V);
}

/// Gives the product of the operands in each plane.
pub(super) trait PlaneProducts<L: Lanes> {
    /// `N` planes from `first` on. `N` is 1, 3, 6, 9 or 13.
    fn get<const N: usize>(&self, first: usize) -> [L::Products; N];
}

impl<V, const P: usize> PlaneSink<V> for [V; P] {
    #[inline(always)]
    fn put(&mut self, plane: usize, value: V) {
        self[plane] = value;
    }
}

/// Several words that add as one.
#[derive(Clone, Copy)]
struct Chunk<V, const N: usize>([V; N]);

impl<V: Copy + BitXor<Output = V>, const N: usize> BitXor for Chunk<V, N> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(mut self, other: Self) -> Self {
        for i in 0..N {
            self.0[i] = self.0[i] ^ other.0[i];
        }
        self
    }
}

#[cfg_attr(optimised, inline(always))]
fn spread2<T: Copy + BitXor<Output = T>>([a, b]: [T; 2]) -> [T; 3] {
    [a, a ^ b, b]
}

#[cfg_attr(optimised, inline(always))]
fn join2<T: Copy + BitXor<Output = T>>([low, sum, high]: [T; 3]) -> [T; 3] {
    [low, sum ^ low ^ high, high]
}

#[cfg_attr(optimised, inline(always))]
fn spread3<T: Copy + BitXor<Output = T>>([a, b, c]: [T; 3]) -> [T; 6] {
    [a, b, c, a ^ b, a ^ c, b ^ c]
}

#[cfg_attr(optimised, inline(always))]
fn join3<T: Copy + BitXor<Output = T>>([a, b, c, ab, ac, bc]: [T; 6]) -> [T; 5] {
    let (low, high) = (a ^ b, b ^ c);
    [a, ab ^ low, ac ^ low ^ c, bc ^ high, c]
}

/// Montgomery's formula for five terms.
#[cfg_attr(optimised, inline(always))]
fn spread5<T: Copy + BitXor<Output = T>>([a, b, c, d, e]: [T; 5]) -> [T; 13] {
    let (ab, de) = (a ^ b, d ^ e);
    let (acd, bce, abde) = (a ^ c ^ d, b ^ c ^ e, ab ^ de);
    [
        a,
        b,
        ab,
        d,
        e,
        de,
        a ^ e,
        acd,
        bce,
        abde,
        a ^ bce,
        acd ^ e,
        abde ^ c,
    ]
}

#[cfg_attr(optimised, inline(always))]
fn join5<T: Copy + BitXor<Output = T>>(p: [T; 13]) -> [T; 9] {
    let (bottom, top, both) = (p[0] ^ p[2], p[4] ^ p[5], p[9] ^ p[12]);
    let (second, eighth) = (bottom ^ p[1], top ^ p[3]);
    let (left, right) = (bottom ^ p[6] ^ p[10], top ^ p[6] ^ p[11]);
    let middle = p[7] ^ p[8] ^ p[12] ^ second ^ eighth;
    [
        p[0],
        second,
        left ^ p[4] ^ p[8],
        right ^ both,
        middle,
        left ^ both,
        right ^ p[0] ^ p[7],
        eighth,
        p[4],
    ]
}

/// `N` limbs from `start`, padded with zeros.
#[cfg_attr(optimised, inline(always))]
fn chunk<L: Lanes, const N: usize>(
    lanes: L,
    limbs: &[L::Words],
    start: usize,
) -> Chunk<L::Words, N> {
    let mut chunk = [lanes.zero(); N];
    for i in 0..N {
        if start + i < limbs.len() {
            chunk[i] = limbs[start + i];
        }
    }
    Chunk(chunk)
}

#[cfg_attr(optimised, inline(always))]
fn put_all<V: Copy, const N: usize>(sink: &mut impl PlaneSink<V>, first: usize, planes: [V; N]) {
    for i in 0..N {
        sink.put(first + i, planes[i]);
    }
}

#[cfg_attr(optimised, inline(always))]
fn spread4<L: Lanes>(
    lanes: L,
    limbs: &[L::Words],
    sink: &mut impl PlaneSink<L::Words>,
    first: usize,
) {
    let [low, sum, high] = spread2([chunk(lanes, limbs, 0), chunk(lanes, limbs, 2)]);
    put_all(sink, first, spread2(low.0));
    put_all(sink, first + 3, spread2(sum.0));
    put_all(sink, first + 6, spread2(high.0));
}

/// Written out, because a loop that is left rolled puts the planes in memory.
#[cfg_attr(optimised, inline(always))]
fn spread_thirds<V: Copy + BitXor<Output = V>>(
    sink: &mut impl PlaneSink<V>,
    first: usize,
    [a, b, c]: [Chunk<V, 3>; 3],
) {
    put_all(sink, first, spread3(a.0));
    put_all(sink, first + 6, spread3(b.0));
    put_all(sink, first + 12, spread3(c.0));
}

/// Gives `sink` every plane of `limbs`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn spread<L: Lanes, const W: usize>(
    lanes: L,
    limbs: [L::Words; W],
    sink: &mut impl PlaneSink<L::Words>,
) {
    let limbs = &limbs;
    if const { W == 1 } {
        sink.put(0, limbs[0]);
    } else if const { W == 2 } {
        put_all(sink, 0, spread2(chunk(lanes, limbs, 0).0));
    } else if const { W == 3 } {
        put_all(sink, 0, spread3(chunk(lanes, limbs, 0).0));
    } else if const { W == 4 } {
        spread4(lanes, limbs, sink, 0);
    } else if const { W == 5 } {
        put_all(sink, 0, spread5(chunk(lanes, limbs, 0).0));
    } else if const { W == 6 } {
        spread_thirds(
            sink,
            0,
            spread2([chunk(lanes, limbs, 0), chunk(lanes, limbs, 3)]),
        );
    } else if const { W == 9 } {
        let [a, b, c, ab, ac, bc] = spread3([
            chunk(lanes, limbs, 0),
            chunk(lanes, limbs, 3),
            chunk(lanes, limbs, 6),
        ]);
        spread_thirds(sink, 0, [a, b, c]);
        spread_thirds(sink, 18, [ab, ac, bc]);
    } else {
        let [low, sum, high] = spread2([chunk::<L, 4>(lanes, limbs, 0), chunk(lanes, limbs, 4)]);
        spread4(lanes, &low.0, sink, 0);
        spread4(lanes, &sum.0, sink, 9);
        if const { W == 7 } {
            put_all(sink, 18, spread3(chunk(lanes, &high.0, 0).0));
        } else {
            spread4(lanes, &high.0, sink, 18);
        }
    }
}

/// The `N` words of the sum of `terms[i]` times x^(64 i).
#[cfg_attr(optimised, inline(always))]
fn overlap_products<L: Lanes, const T: usize, const N: usize>(
    lanes: L,
    terms: [L::Products; T],
) -> Chunk<L::Words, N> {
    let mut words = [lanes.zero(); N];
    for i in 0..T {
        let [low, high] = lanes.halves(terms[i]);
        (words[i], words[i + 1]) = (words[i] ^ low, high);
    }
    Chunk(words)
}

/// Adds `terms[i]` times x^(32 N i) to `words`, dropping what does not fit.
#[cfg_attr(optimised, inline(always))]
fn overlap_chunks<V: Copy + BitXor<Output = V>, const T: usize, const N: usize>(
    words: &mut [V],
    terms: [Chunk<V, N>; T],
) {
    for term in 0..T {
        for i in 0..N {
            if let Some(word) = words.get_mut(term * N / 2 + i) {
                *word = *word ^ terms[term].0[i];
            }
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn product2<L: Lanes>(lanes: L, planes: [L::Products; 3]) -> Chunk<L::Words, 4> {
    overlap_products(lanes, join2(planes))
}

#[cfg_attr(optimised, inline(always))]
fn product3<L: Lanes, const N: usize>(
    lanes: L,
    source: &impl PlaneProducts<L>,
    first: usize,
) -> Chunk<L::Words, N> {
    overlap_products(lanes, join3(source.get(first)))
}

#[cfg_attr(optimised, inline(always))]
fn product4<L: Lanes>(
    lanes: L,
    source: &impl PlaneProducts<L>,
    first: usize,
) -> Chunk<L::Words, 8> {
    let mut words = [lanes.zero(); 8];
    let [a, b, c, d, e, f, g, h, i] = source.get(first);
    let parts = [
        product2(lanes, [a, b, c]),
        product2(lanes, [d, e, f]),
        product2(lanes, [g, h, i]),
    ];
    overlap_chunks(&mut words, join2(parts));
    Chunk(words)
}

#[cfg_attr(optimised, inline(always))]
fn product_thirds<L: Lanes>(
    lanes: L,
    source: &impl PlaneProducts<L>,
    first: usize,
) -> [Chunk<L::Words, 6>; 3] {
    [
        product3(lanes, source, first),
        product3(lanes, source, first + 6),
        product3(lanes, source, first + 12),
    ]
}

/// The product whose planes `source` gives.
#[cfg_attr(optimised, inline(always))]
pub(super) fn join<L: Lanes, const W: usize>(
    lanes: L,
    source: &impl PlaneProducts<L>,
) -> Unreduced<L, W> {
    let mut product = [[lanes.zero(); W]; 2];
    let words = product.as_flattened_mut();
    if const { W == 1 } {
        overlap_chunks(words, [Chunk(lanes.halves(source.get::<1>(0)[0]))]);
    } else if const { W == 2 } {
        overlap_chunks(words, [product2(lanes, source.get(0))]);
    } else if const { W == 3 } {
        overlap_chunks(words, [product3::<L, 6>(lanes, source, 0)]);
    } else if const { W == 4 } {
        overlap_chunks(words, [product4(lanes, source, 0)]);
    } else if const { W == 5 } {
        overlap_chunks(
            words,
            [overlap_products::<L, 9, 10>(lanes, join5(source.get(0)))],
        );
    } else if const { W == 6 } {
        overlap_chunks(words, join2(product_thirds(lanes, source, 0)));
    } else if const { W == 9 } {
        let ([a, b, c], [ab, ac, bc]) = (
            product_thirds(lanes, source, 0),
            product_thirds(lanes, source, 18),
        );
        overlap_chunks(words, join3([a, b, c, ab, ac, bc]));
    } else {
        let (low, sum) = (product4(lanes, source, 0), product4(lanes, source, 9));
        let high = if const { W == 7 } {
            product3(lanes, source, 18)
        } else {
            product4(lanes, source, 18)
        };
        overlap_chunks(words, join2([low, sum, high]));
    }
    product
}

struct Operands<L: Lanes>(L, [[L::Words; MAX_PLANES]; 2]);

impl<L: Lanes> PlaneProducts<L> for Operands<L> {
    #[inline(always)]
    fn get<const N: usize>(&self, first: usize) -> [L::Products; N] {
        let mut products = [self.0.zero_products(); N];
        for i in 0..N {
            products[i] = self.0.clmul(self.1[0][first + i], self.1[1][first + i]);
        }
        products
    }
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn multiply<L: Lanes, const W: usize>(
    lanes: L,
    a: [L::Words; W],
    b: [L::Words; W],
) -> Unreduced<L, W> {
    let mut operands = Operands(lanes, [[a[0]; MAX_PLANES]; 2]);
    spread(lanes, a, &mut operands.1[0]);
    spread(lanes, b, &mut operands.1[1]);
    join(lanes, &operands)
}

/// Cross terms cancel in characteristic 2, so each limb is squared alone.
#[cfg_attr(optimised, inline(always))]
pub(super) fn square<L: Lanes, const W: usize>(lanes: L, a: [L::Words; W]) -> Unreduced<L, W> {
    let mut square = [[lanes.zero(); W]; 2];
    let words = square.as_flattened_mut();
    for i in 0..W {
        [words[2 * i], words[2 * i + 1]] = lanes.halves(lanes.clsquare(a[i]));
    }
    square
}
