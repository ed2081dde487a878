//! Typed elements: against the run-time field, and against published values.

use gf2n::ctutils::{Choice, CtSelect};
use gf2n::standard::{Aes, Ghash, Nist163, Nist233, Nist283, Nist409, Nist571};
use gf2n::zeroize::Zeroize;
use gf2n::{Builtin, DecodeError, Element, GF2n, LengthError, Limbs, StaticModulus};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::model::Random;

gf2n::define_field! {
    High, HighModulus = [127, 126, 0];
}

fn limbs<M: StaticModulus>(elements: &[Element<M>]) -> Vec<Limbs> {
    elements.iter().map(|element| element.to_limbs()).collect()
}

fn matches_the_run_time_field<M: StaticModulus>() {
    let field = Element::<M>::field();
    let mut values = Random(3).elements(&field, 22);
    (values[1], values[2]) = (Limbs::ZERO, field.truncate_words(&[u64::MAX; 9]));
    let typed: Vec<Element<M>> = values.iter().map(Element::truncate).collect();
    let ((a, b), (x, y)) = (values.split_at(11), typed.split_at(11));
    for i in 0..a.len() {
        assert_eq!(
            (x[i] * y[i]).to_limbs(),
            field.mul(&a[i], &b[i]),
            "{field:?}"
        );
        assert_eq!(x[i].square().to_limbs(), field.square(&a[i]), "{field:?}");
        assert_eq!(x[i].sqrt().to_limbs(), field.sqrt(&a[i]), "{field:?}");
        assert_eq!(
            Element::from_le_bytes(x[i].to_le_bytes().as_ref()),
            Ok(x[i])
        );
        assert_eq!(x[i].to_string().parse(), Ok(x[i]));
    }
    assert_eq!(Element::dot(x, y).map(Element::to_limbs), field.dot(a, b));

    let (mut typed, mut values) = (x.to_vec(), a.to_vec());
    Element::mul_elementwise(&mut typed, y).unwrap();
    field.mul_elementwise(&mut values, b).unwrap();
    assert_eq!(limbs(&typed), values, "{field:?}");
    Element::add_scaled(&mut typed, x, y[0]).unwrap();
    field.add_scaled(&mut values, a, &b[0]).unwrap();
    assert_eq!(limbs(&typed), values, "{field:?}");
    Element::invert_batch(&mut typed);
    field.invert_batch(&mut values);
    assert_eq!(limbs(&typed), values, "{field:?}");
}

#[test]
fn each_shape_of_field_matches_the_run_time_field() {
    matches_the_run_time_field::<Builtin<2>>();
    matches_the_run_time_field::<Builtin<64>>();
    matches_the_run_time_field::<HighModulus>();
    matches_the_run_time_field::<Builtin<174>>();
    matches_the_run_time_field::<Builtin<233>>();
    matches_the_run_time_field::<Builtin<312>>();
}

#[test]
fn standard_fields_have_their_moduli() {
    let fields = [
        (Aes::field(), "x^8 + x^4 + x^3 + x + 1"),
        (Ghash::field(), "x^128 + x^7 + x^2 + x + 1"),
        (Nist163::field(), "x^163 + x^7 + x^6 + x^3 + 1"),
        (Nist233::field(), "x^233 + x^74 + 1"),
        (Nist283::field(), "x^283 + x^12 + x^7 + x^5 + 1"),
        (Nist409::field(), "x^409 + x^87 + 1"),
        (Nist571::field(), "x^571 + x^10 + x^5 + x^2 + 1"),
    ];
    for (field, modulus) in fields {
        assert_eq!(field.modulus().to_string(), modulus);
    }
    let x = Nist571::X;
    assert_eq!(x.pow_vartime(&[571]).to_string(), "0x425");
    assert_eq!(x.sqrt().square(), x);
}

#[test]
fn aes_values_match_fips_197() {
    let byte = |byte| Aes::from_le_bytes(&[byte]).unwrap();
    assert_eq!(byte(0x57) * byte(0x83), byte(0xc1));
    assert_eq!(byte(0x57) * byte(0x13), byte(0xfe));
    let s_box = |input| {
        let [inverse] = byte(input).invert_or_zero().to_le_bytes();
        (0..5).fold(0x63, |sum, i| sum ^ inverse.rotate_left(i))
    };
    assert_eq!([0, 1, 0x53, 0xff].map(s_box), [0x63, 0x7c, 0xed, 0x16]);
}

#[test]
fn a_ghash_step_matches_the_second_gcm_test_case() {
    let block = |block: u128| Ghash::from_le_bytes(&block.reverse_bits().to_le_bytes()).unwrap();
    assert_eq!(
        block(0x0388dace60b6a392f328c2b971b2fe78) * block(0x66e94bd4ef8a2c3b884cfa59ca342b2e),
        block(0x5e2ec746917062882c85b0685353deb7)
    );
}

#[test]
fn the_base_point_of_k_163_solves_its_quadratic() {
    let x: Nist163 = "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8".parse().unwrap();
    let y: Nist163 = "289070fb05d38ff58321f2e800536d538ccdaa3d9".parse().unwrap();
    let constant = x + Nist163::ONE + Nist163::ONE / x.square();
    let z = constant.solve_quadratic().unwrap();
    assert!([x * z, x * z + x].contains(&y));
    assert!(
        (constant + Nist163::ONE)
            .solve_quadratic()
            .is_none()
            .to_bool()
    );
}

#[test]
fn operators_and_traits_agree() {
    let rng = &mut StdRng::seed_from_u64(1);
    let [a, b] = [High::random(rng), High::try_random(rng).unwrap()];
    assert_ne!(a, b);
    let mut c = a;
    c *= b;
    c += &a;
    c /= a;
    c -= -b;
    assert_eq!(c, High::ONE);
    assert_eq!([a, b].iter().sum::<High>(), a - b);
    assert_eq!([a, b].into_iter().product::<High>(), a * b);
    assert_eq!(a.pow(&[u64::MAX, u64::MAX >> 1]), High::ONE);
    assert_eq!(a.square_times(128), a.square());
    assert!(a.checked_div(High::ZERO).is_none().to_bool());
    assert_eq!(
        [Choice::FALSE, Choice::TRUE].map(|c| a.ct_select(&b, c)),
        [a, b]
    );
    c.zeroize();
    assert_eq!(c, High::ZERO);

    let mut numbers = [1 << 64, 5, u128::from(u64::MAX), 0, 5 << 64 | 1];
    let mut elements = numbers.map(|n| High::from_le_bytes(&n.to_le_bytes()).unwrap());
    numbers.sort();
    elements.sort();
    assert_eq!(
        elements.map(High::to_le_bytes),
        numbers.map(u128::to_le_bytes)
    );
}

#[test]
#[should_panic = "division by zero"]
fn the_division_operator_refuses_zero() {
    let _ = Aes::ONE / Aes::ZERO;
}

#[test]
fn text_is_read_and_written() {
    type F = GF2n<10>;
    let a = F::from_le_bytes(&[0xab, 0x03]).unwrap();
    let texts = format!("{a} {a:?} {a:x} {a:X} {a:#07x} {a:>6} {}", F::ZERO);
    assert_eq!(texts, "0x3ab 0x3ab 3ab 3AB 0x003ab  0x3ab 0x0");
    for text in ["3ab", "0X3AB", " 0x3aB\r\n", &format!("{a:0200x}")] {
        assert_eq!(text.parse(), Ok(a), "{text}");
    }
    for text in ["", "0x", "-1", "+1", "3 a", "g", "é"] {
        assert_eq!(text.parse::<F>(), Err(DecodeError::NotHex), "{text}");
    }
    for text in ["400", &format!("1{a:0200x}")] {
        assert_eq!(text.parse::<F>(), Err(DecodeError::SpareBits));
    }
}

#[test]
fn bad_lengths_and_spare_bits_are_errors() {
    type F = GF2n<2>;
    let (expected, found) = (1, 0);
    assert_eq!(
        F::from_le_bytes(&[]),
        Err(DecodeError::Length { expected, found })
    );
    assert_eq!(F::from_le_bytes(&[4]), Err(DecodeError::SpareBits));

    let (mut one, two) = ([F::X], [F::X; 2]);
    let error = Some(LengthError {
        first: 1,
        second: 2,
    });
    assert_eq!(F::dot(&one, &two).err(), error);
    assert_eq!(F::mul_elementwise(&mut one, &two).err(), error);
    assert_eq!(F::add_scaled(&mut one, &two, F::X).err(), error);
    assert_eq!(one, [F::X]);

    let (field, mut one, two) = (F::field(), limbs(&one), limbs(&two));
    assert_eq!(field.dot(&one, &two).err(), error);
    assert_eq!(field.mul_elementwise(&mut one, &two).err(), error);
    assert_eq!(field.add_scaled(&mut one, &two, &two[0]).err(), error);
}
