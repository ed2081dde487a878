//! Names, limits, and the families and tables of the specification.

use gemss::{EXHAUSTIVE_TABLE, Numbers, ParameterError, Parameters, TableRow};

use crate::{key, set};

#[test]
fn every_set_is_found_by_its_name_in_any_case() {
    for named in Parameters::all() {
        let name = named.name().unwrap();
        assert_eq!(
            set(&format!(" {}\r\n", name.to_uppercase())).name(),
            Some(name)
        );
        let nameless = Parameters::with_variant(named.numbers(), named.variant()).unwrap();
        assert_eq!(set(&nameless.to_string().to_uppercase()), *named);
    }
    assert_eq!(
        Parameters::round3().last().unwrap().name(),
        Some("magentagemss256")
    );
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    use ParameterError::*;
    let cases = [
        ("", UnknownName),
        ("gemss", UnknownName),
        ("hfevé", UnknownName),
        ("hfev128-n23-d17-minus2-v3-ite2", UnknownName),
        ("hfev128-n23-d17-minus2-v3-ite2-s0-", UnknownName),
        (
            "hfev128-n99999999999999999999-d17-minus2-v3-ite2-s0",
            UnknownName,
        ),
        ("hfev80-n23-d17-minus2-v3-ite2-s0", Level),
        ("hfev128-n7-d17-minus2-v3-ite2-s0", FieldDegree),
        ("hfev256-n577-d17-minus99-v3-ite2-s0", FieldDegree),
        ("hfev128-n23-d2-minus2-v3-ite2-s0", Degree),
        ("hfev128-n23-d19-minus2-v3-ite2-s0", Degree),
        ("hfev128-n8-d256-minus2-v3-ite2-s0", Degree),
        ("hfev128-n23-d16385-minus2-v3-ite2-s0", Degree),
        ("hfev128-n23-d17-minus23-v3-ite2-s0", Minus),
        ("hfev128-n23-d17-minus2-v193-ite2-s0", Vinegar),
        ("hfev128-n23-d17-minus2-v3-ite0-s0", Iterations),
        ("hfev128-n23-d17-minus2-v3-ite17-s0", Iterations),
        ("hfev128-n23-d17-minus2-v3-ite5-s0-salted", Iterations),
        ("hfev128-n23-d17-minus2-v3-ite2-s1", Sparsity),
        ("hfev128-n23-d18-minus2-v3-ite2-s6", Sparsity),
        ("hfev128-n23-d16-minus2-v3-ite2-s5", Sparsity),
        ("hfev128-n259-d17-minus2-v3-ite2-s0", ShortDigest),
        ("hfev128-n163-d17-minus2-v3-ite2-s0-sha1", ShortDigest),
        (
            "hfev128-n300-d17-minus257-v3-ite1-s0-freshminus",
            ShortDigest,
        ),
        ("hfev128-n200-d17-minus100-v190-ite16-s0", LongSignature),
        ("hfev128-n23-d17-minus2-v3-ite1-s0-uniform9", UniformRule),
        (
            "hfev128-n23-d17-minus2-v3-ite2-s0-freshminus-uniform9",
            UniformRule,
        ),
        (
            "hfev128-n23-d17-minus2-v3-ite1-s0-freshminus-uniform0",
            UniformRule,
        ),
        ("fgemss-n265", FgemssRange),
        ("fgemss-n538", FgemssRange),
    ];
    for (name, cause) in cases {
        assert_eq!(name.parse::<Parameters>(), Err(cause), "{name}");
    }
}

#[test]
fn huge_numbers_do_not_overflow() {
    let fields: [fn(&mut Numbers) -> &mut usize; 7] = [
        |numbers| &mut numbers.level,
        |numbers| &mut numbers.n,
        |numbers| &mut numbers.degree,
        |numbers| &mut numbers.minus,
        |numbers| &mut numbers.vinegar,
        |numbers| &mut numbers.iterations,
        |numbers| &mut numbers.sparsity,
    ];
    for field in fields {
        let mut numbers = set("sparsegemss128").numbers();
        *field(&mut numbers) = usize::MAX;
        assert!(Parameters::new(numbers).is_err());
    }
}

#[test]
fn sizes_are_the_published_ones() {
    let sizes = [
        ("gemss128", 352_188, 16, 33),
        ("cyangemss192", 1_320_802, 24, 48),
        ("magentagemss256", 3_321_717, 32, 67),
        ("fgemss256", 10_161_088, 32, 71),
        ("quartz", 72_238, 16, 16),
        ("mqsoft-gui184", 422_121, 16, 37),
        ("mqsoft-gui185", 428_880, 16, 38),
        ("mqsoft-gui312", 1_990_044, 24, 47),
        ("mqsoft-gui313", 2_008_984, 24, 48),
        ("mqsoft-gui448", 5_903_404, 32, 67),
        ("mqsoft-gui448-salted", 5_903_404, 32, 83),
    ];
    for (name, public, secret, signature) in sizes {
        let set = set(name);
        let found = (
            set.public_key_len(),
            set.secret_key_len(),
            set.signature_len(),
        );
        assert_eq!(found, (public, secret, signature), "{name}");
    }
}

#[test]
fn fgemss_passes_through_its_three_named_sets() {
    for (n, name) in [(266, "fgemss128"), (402, "fgemss192"), (537, "fgemss256")] {
        assert_eq!(Parameters::fgemss(n), Ok(set(name)));
    }
    for n in 266..=537 {
        assert_eq!(set(&format!("FGeMSS-n{n}")).numbers().n, n);
    }
}

#[test]
fn derived_sets_keep_the_signature_of_their_parent() {
    let (mut sparse, mut low_end) = (0, 0);
    for derived in Parameters::all() {
        let name = derived.name().unwrap();
        if let Some(parent) = name.strip_prefix("sparse") {
            assert_eq!(set(parent).sparse(), Ok(*derived));
            sparse += 1;
        } else if let Some((parent, _)) = name.split_once("-n") {
            assert_eq!(derived.numbers().n % 4, 0);
            assert_eq!(derived.equations(), set(parent).equations());
            assert_eq!(derived.signature_bits(), set(parent).signature_bits());
            low_end += 1;
        }
    }
    assert_eq!((sparse, low_end), (12, 13));
}

#[test]
fn the_exhaustive_table_has_the_printed_sizes() {
    assert_eq!(EXHAUSTIVE_TABLE.len(), 76);
    for row in EXHAUSTIVE_TABLE {
        let set = row.parameters;
        let last_digit = 10_usize.pow(set.public_key_len().ilog10() - 2);
        let error = set
            .public_key_len()
            .abs_diff(1000 * row.public_key_kilobytes);
        assert!(2 * error <= last_digit, "{set}");
        assert_eq!(set.signature_bits(), row.signature_bits, "{set}");
    }
}

fn signs_and_verifies(set: Parameters) {
    let key = key(set, 1);
    let (public, signature) = (key.verifying_key(), key.sign(b"row").unwrap());
    assert_eq!(public.as_bytes().len(), set.public_key_len());
    assert_eq!(signature.len(), set.signature_len());
    assert_eq!(public.verify(b"row", &signature), Ok(()), "{set}");
    assert!(public.verify(b"wor", &signature).is_err(), "{set}");
}

#[test]
fn every_row_of_the_exhaustive_table_signs_and_verifies() {
    for TableRow { parameters, .. } in EXHAUSTIVE_TABLE {
        signs_and_verifies(*parameters);
    }
}

#[test]
#[ignore = "272 large keys"]
fn every_fgemss_signs_and_verifies() {
    (266..=537).for_each(|n| signs_and_verifies(Parameters::fgemss(n).unwrap()));
}

#[test]
fn the_limits_themselves_work() {
    signs_and_verifies(set("hfev256-n576-d5-minus64-v192-ite14-s0"));
    signs_and_verifies(set("hfev128-n576-d3-minus560-v0-ite7-s0"));
    signs_and_verifies(set("hfev128-n20-d16384-minus4-v4-ite1-s0"));
    signs_and_verifies(set("hfev192-n64-d9-minus8-v64-ite16-s0"));
}
