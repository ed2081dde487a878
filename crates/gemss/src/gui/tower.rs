//! From the tower field that keys are written in to the polynomial basis that we compute in.
//!
//! GF(256) has the generators e₁² = e₁ + 1, e₂² = e₂ + e₁ and e₃² = e₃ + e₁e₂, and the field is
//! GF(256)[w]/(g). Any roots of these equations give an isomorphism, and the same signatures.

use gf2n::{Field, Limbs};
use mq_gf2::BitMatrix;

/// A root w of g for the e₁, e₂ and e₃ of [`generators`], as the tests below find it.
const fn root_of_g(n: usize) -> &'static [u64] {
    match n {
        184 => &[
            0x3777_6105_dffa_ee29,
            0xc0b6_2aba_fc38_45f0,
            0x0001_2186_9d38_35f0,
        ],
        312 => &[
            0x9f5f_a5f9_f285_15f9,
            0x74eb_9be5_a0da_1e1c,
            0x576f_17bb_1376_afe4,
            0xac9c_d6bf_6b53_347c,
            0x0000_fdd1_f05d_ed34,
        ],
        _ => &[
            0x333e_b0cb_f323_d210,
            0xb28e_3172_6b9b_2293,
            0xde47_4587_afb5_454e,
            0xac76_d976_068b_2b65,
            0x0335_3372_d108_4f35,
            0xb0e5_33d1_9f70_9366,
            0x12c5_acac_834e_5e16,
        ],
    }
}

fn generators(field: &Field) -> [Limbs; 3] {
    let solve = |constant| field.solve_quadratic(&constant).expect("8 divides n");
    let e1 = solve(Limbs::ONE);
    let e2 = solve(e1);
    [e1, e2, solve(field.mul(&e1, &e2))]
}

/// [`to_polynomial_basis`] and its inverse. With `std` they are computed once for each field.
pub(super) fn changes_of_basis(field: &Field) -> [BitMatrix; 2] {
    let compute = || {
        let matrix = to_polynomial_basis(field);
        let inverse = matrix.inverse().expect("an isomorphism");
        [matrix, inverse]
    };
    #[cfg(feature = "std")]
    let compute = || {
        use std::sync::OnceLock;

        static BY_SIZE: [OnceLock<[BitMatrix; 2]>; 3] = [const { OnceLock::new() }; 3];
        BY_SIZE[field.degree() / 128 - 1]
            .get_or_init(compute)
            .clone()
    };
    compute().map(|matrix| matrix.with_backend(field.backend()))
}

/// The matrix that takes an element's tower coordinates, as a row, to the polynomial basis.
fn to_polynomial_basis(field: &Field) -> BitMatrix {
    let (n, w) = (
        field.degree(),
        field.truncate_words(root_of_g(field.degree())),
    );
    let mut byte = [Limbs::ONE; 8];
    for (level, generator) in generators(field).iter().enumerate() {
        for bit in 0..1 << level {
            byte[(1 << level) + bit] = field.mul(&byte[bit], generator);
        }
    }
    BitMatrix::from_rows(n, n, |index, row| {
        let element = &mut byte[index % 8];
        row.copy_from_slice(&element.0[..row.len()]);
        *element = field.mul(element, &w);
    })
    .with_backend(field.backend())
}

#[cfg(test)]
mod tests {
    use gf2n::{Field, Limbs};
    use hfe::runtime::SparsePoly;

    #[test]
    fn the_stored_elements_are_the_least_roots_of_g() {
        for (n, middle) in [(184, 3), (312, 2), (448, 3)] {
            let field = Field::with_degree(n).unwrap();
            let ([e1, _, e3], one) = (super::generators(&field), Limbs::ONE);
            let g = if n == 448 {
                [e3, one, e1, one]
            } else {
                [e1, one, one, one]
            };
            let g = SparsePoly::from_terms(&field, [0, 1, middle, n / 8].into_iter().zip(g));
            let roots = g.unwrap().split().unwrap();
            assert_eq!(roots[0], field.truncate_words(super::root_of_g(n)));
        }
    }
}
