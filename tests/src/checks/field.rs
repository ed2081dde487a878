//! Field operations, alone and in bulk.

use gemss::Backend;
use gemss::gf2n::bulk::{Column, Matrix};
use gemss::gf2n::{Builtin, Element, Field, Limbs, MAX_DEGREE, StaticModulus};

use super::input::Input;
use crate::model;

/// Any field, with any modulus, on any operands.
pub fn field(data: &[u8]) {
    let input = &mut Input::new(data);
    let (part, degree) = (input.below(4), input.below(MAX_DEGREE + 1));
    let field = Field::new(input.modulus(degree));
    match part {
        0 => lone(input, &field),
        1 => columns(input, &field),
        2 => matrix(input, &field),
        _ => input.choose(&TYPED)(input),
    }
}

/// Each limb count, trinomials and pentanomials, and degrees that fill their last word.
const TYPED: [fn(&mut Input<'_>); 10] = [
    typed::<Builtin<7>>,
    typed::<Builtin<64>>,
    typed::<Builtin<103>>,
    typed::<Builtin<174>>,
    typed::<Builtin<256>>,
    typed::<Builtin<266>>,
    typed::<Builtin<354>>,
    typed::<Builtin<448>>,
    typed::<Builtin<500>>,
    typed::<Builtin<544>>,
];

/// `field` on each backend.
pub(super) fn on_every_backend(field: &Field) -> impl Iterator<Item = Field> {
    Backend::available().map(|backend| Field::with_backend(field.modulus(), backend))
}

fn typed<M: StaticModulus>(input: &mut Input<'_>) {
    let model = model::Field::new(M::MODULUS);
    let [a, b] = [(); 2].map(|()| input.element(&Element::<M>::field()));
    let [x, y] = [a, b].map(|limbs| Element::<M>::truncate(&limbs));
    assert_eq!((x * y).to_limbs(), model.mul(&a, &b));
    assert_eq!(x.square().to_limbs(), model.mul(&a, &a));
    assert_eq!(Element::from_le_bytes(x.to_le_bytes().as_ref()), Ok(x));
    let inverse = x
        .invert()
        .into_option()
        .map(|x| model.mul(&x.to_limbs(), &a));
    assert_eq!(inverse, (a != Limbs::ZERO).then_some(Limbs::ONE));
}

fn lone(input: &mut Input<'_>, field: &Field) {
    let model = model::Field::new(field.modulus());
    let (a, b, times) = (input.element(field), input.element(field), input.below(20));
    let (product, inverse, trace) = (model.mul(&a, &b), model.invert(&a), model.trace(&a));
    let power = (0..times).fold(a, |x, _| model.mul(&x, &x));
    let artin_schreier = |x: Limbs| model.mul(&x, &x) + x;
    for field in on_every_backend(field) {
        assert_eq!(field.mul(&a, &b), product, "{field:?}");
        assert_eq!(field.square(&a), model.mul(&a, &a), "{field:?}");
        assert_eq!(field.square_times(&a, times), power, "{field:?}");
        assert_eq!(field.pow(&a, &[1 << times]), power, "{field:?}");
        assert_eq!(field.invert_or_zero(&a), inverse, "{field:?}");
        assert_eq!(field.trace(&a).to_bool(), trace, "{field:?}");
        assert_eq!(field.sqrt(&model.mul(&a, &a)), a, "{field:?}");
        let solved = field.solve_quadratic(&a).into_option().map(artin_schreier);
        assert_eq!(solved, (!trace).then_some(a), "{field:?}");
        let rest = if trace { a + Limbs::ONE } else { a };
        let expected = (field.degree() % 2 == 1).then_some(rest);
        assert_eq!(
            field.half_trace(&a).map(artin_schreier),
            expected,
            "{field:?}"
        );
    }
}

fn column(field: &Field, elements: &[Limbs]) -> Column {
    Column::from_elements(field, elements.iter().copied())
}

/// Writes to the middle of a column, so that a store beyond a span shows.
fn columns(input: &mut Input<'_>, field: &Field) {
    let model = model::Field::new(field.modulus());
    let (start, len, operation) = (input.below(9), input.below(40), input.below(5));
    let (range, scalar) = (start..start + len, input.element(field));
    let [a, b, target] = [0, 0, 5].map(|extra| input.elements(field, range.end + extra));
    let (mut expected, mut dot) = (target.clone(), Limbs::ZERO);
    for i in range.clone() {
        let product = model.mul(&a[i], &b[i]);
        dot += product;
        expected[i] = match operation {
            0 => product,
            1 => target[i] + product,
            2 => target[i] + model.mul(&a[i], &scalar),
            3 => model.mul(&target[i], &scalar),
            _ => (0..3).fold(target[i], |x, _| model.mul(&x, &x)),
        };
    }
    for field in on_every_backend(field) {
        let [a, b, mut target] = [&a, &b, &target].map(|elements| column(&field, elements));
        let (a, b) = (a.span(range.clone()), b.span(range.clone()));
        let mut span = target.span_mut(range.clone());
        match operation {
            0 => span.set_products(a, b),
            1 => span.add_products(a, b),
            2 => span.add_scaled(a, &scalar),
            3 => span.scale(&scalar),
            _ => span.square_times(3),
        }
        assert_eq!(
            target.span(..).iter().collect::<Vec<_>>(),
            expected,
            "{field:?}"
        );
        assert_eq!(a.dot(b), dot, "{field:?}");
    }
}

fn matrix(input: &mut Input<'_>, field: &Field) {
    let model = model::Field::new(field.modulus());
    let (height, width) = (1 + input.below(12), 1 + input.below(36));
    let scalars = input.elements(field, height);
    let rows: Vec<_> = (0..height).map(|_| input.elements(field, width)).collect();
    let entry = |i: usize| {
        let terms = rows.iter().zip(&scalars);
        terms.fold(Limbs::ZERO, |sum, (row, scalar)| {
            sum + model.mul(&row[i], scalar)
        })
    };
    let expected: Vec<_> = (0..width).map(entry).collect();
    for field in on_every_backend(field) {
        let rows: Vec<_> = rows.iter().map(|row| column(&field, row)).collect();
        let (scalars, mut image) = (column(&field, &scalars), Column::zeroed(&field, width));
        Matrix::from_rows(&field, width, &rows).apply(image.span_mut(..), scalars.span(..), 0);
        assert_eq!(
            image.span(..).iter().collect::<Vec<_>>(),
            expected,
            "{field:?}"
        );
    }
}
