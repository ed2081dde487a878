//! Systems as plain lists of bits, written from the descriptions of the layouts.

use mq_gf2::{Layout, Monomial, Shape, System, bits};

use crate::{rng, words_from_fn};

pub(crate) const LAYOUTS: [Layout; 3] = [Layout::ByMonomial, Layout::Hybrid, Layout::Gui];

pub(crate) fn random_system(equations: usize, variables: usize) -> System {
    let shape = Shape::new(equations, variables).unwrap();
    System::random(shape, &mut rng(equations << 16 | variables))
}

pub(crate) fn evaluate(system: &System, point: &[u64]) -> Vec<u64> {
    let ones: Vec<usize> = (0..system.shape().variables())
        .filter(|&i| bits::get(point, i))
        .collect();
    let mut sum = system.cell(Monomial::One).to_vec();
    for (rank, &i) in ones.iter().enumerate() {
        for &j in &ones[rank..] {
            let cell = system.cell(Monomial::Product(i, j));
            sum.iter_mut()
                .zip(cell)
                .for_each(|(sum, byte)| *sum ^= byte);
        }
    }
    words_from_fn(system.shape().equations(), |e| {
        sum[e / 8] >> (e % 8) & 1 == 1
    })
}

pub(crate) fn encode(system: &System, layout: Layout) -> Vec<u8> {
    let (m, n) = (system.shape().equations(), system.shape().variables());
    let one = || [Monomial::One].into_iter();
    let by_rows = one().chain((0..n).flat_map(|i| (i..n).map(move |j| Monomial::Product(i, j))));
    let by_columns =
        one().chain((0..n).flat_map(|j| (0..=j).map(move |i| Monomial::Product(i, j))));
    let cell = |monomial, width| (0..width).map(move |e| e < m && system.coefficient(e, monomial));
    let mut string: Vec<bool> = Vec::new();
    match layout {
        Layout::ByMonomial => string.extend(by_rows.flat_map(|x| cell(x, m.next_multiple_of(8)))),
        Layout::Gui => {
            let products = (0..n).flat_map(|i| (0..i).map(move |j| Monomial::Product(i, j)));
            let order = (0..n).map(Monomial::Variable).chain(products).chain(one());
            string.extend(order.flat_map(|x| cell(x, m.next_multiple_of(8))));
        }
        Layout::Hybrid => {
            string.extend(by_rows.flat_map(|x| cell(x, m / 8 * 8)));
            let equation = |e| {
                by_columns
                    .clone()
                    .map(|x| system.coefficient(e, x))
                    .collect()
            };
            let mut leftovers: Vec<Vec<bool>> = (m / 8 * 8..m).map(equation).collect();
            if let Some(mut head) = leftovers.pop() {
                let gap = head.len().next_multiple_of(8) - head.len();
                let kept = head.len().checked_sub(gap * leftovers.len());
                let mut moved = head.split_off(kept.unwrap_or(head.len())).into_iter();
                for equation in leftovers {
                    string.extend(equation.into_iter().chain(moved.by_ref().take(gap)));
                }
                string.extend(head);
            }
        }
    }
    let byte = |bits: &[bool]| {
        bits.iter()
            .rev()
            .fold(0, |byte, &bit| byte << 1 | u8::from(bit))
    };
    string.chunks(8).map(byte).collect()
}
