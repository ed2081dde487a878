//! Every way to evaluate a quadratic system.

use gemss::Backend;
use gemss::mq_gf2::{Layout, Shape, SystemRef, bits};

use super::input::Input;
use crate::model;

/// Any shape, at sparse, dense and random points.
pub fn evaluation(data: &[u8]) {
    let input = &mut Input::new(data);
    let equations = input.size(200, 769);
    let variables = input.size(72, 200);
    let shape = Shape::new(equations, variables).unwrap();
    compare(input, shape);
}

/// [`evaluation`] for a given shape.
pub fn compare_evaluation(shape: Shape, data: &[u8]) {
    compare(&mut Input::new(data), shape);
}

fn compare(input: &mut Input<'_>, shape: Shape) {
    let (batch_len, offset) = (input.size(40, 600), input.below(32));
    let key = input.bits(shape.equations() * shape.monomials());
    let cases = [(); 3].map(|()| {
        let mut point = vec![0; shape.point_words()];
        bits::from_le_bytes(&mut point, &input.bits(shape.variables()));
        let value = model::evaluate(shape, &key, &point);
        (point, value)
    });
    let batch: Vec<_> = (0..batch_len).map(|i| &cases[(i + i / 5) % 3]).collect();
    let points: Vec<u64> = batch.iter().flat_map(|case| &case.0).copied().collect();
    let values: Vec<u64> = batch.iter().flat_map(|case| &case.1).copied().collect();
    let layout = input.choose(&[Layout::Hybrid, Layout::ByMonomial, Layout::Gui]);

    for backend in Backend::available() {
        let expect = |expected: &[u64], way: &str, evaluate: &dyn Fn(&mut [u64])| {
            let mut found = vec![u64::MAX; expected.len()];
            evaluate(&mut found);
            assert_eq!(found, expected, "{way}, {shape:?}, {layout:?}, {backend}");
        };
        let hybrid = SystemRef::new(shape, Layout::Hybrid, &key).unwrap();
        let owned = hybrid.with_backend(backend).to_system();
        assert!(
            owned.to_bytes(Layout::Hybrid) == key,
            "{shape:?}, {backend}"
        );
        // The encoding ends where its allocation does.
        let shifted = [vec![0; offset], owned.to_bytes(layout)].concat();
        let wire = SystemRef::new(shape, layout, &shifted[offset..]).unwrap();
        let wire = wire.with_backend(backend);
        let prepared = wire.prepare();
        for (round, (x, value)) in cases.iter().enumerate() {
            expect(value, "constant time", &|y| owned.evaluate(x, y));
            expect(value, "owned", &|y| owned.evaluate_vartime(x, y));
            expect(value, "wire", &|y| wire.evaluate_round_vartime(round, x, y));
            expect(value, "prepared", &|y| {
                prepared.evaluate_round_vartime(round, x, y)
            });
        }
        expect(&values, "wire batch", &|y| {
            wire.evaluate_batch_vartime(&points, y)
        });
        expect(&values, "prepared batch", &|y| {
            prepared.evaluate_batch_vartime(&points, y)
        });
    }
}
