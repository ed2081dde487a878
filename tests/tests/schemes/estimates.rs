//! The attack estimate, and the weakness that it measures.

use gemss::gf2n::{Field, Limbs};
use gemss::mq_gf2::{BitMatrix, bits};
use gemss::runtime::SigningKey;
use gemss::{AttackEstimate, Parameters};

use crate::{key, set};

#[test]
fn the_published_figures_come_out() {
    let gemss = set("gemss128");
    assert_eq!(gemss.attack_estimate().key_recovery().round(), 72.0);
    let repaired = AttackEstimate::with_projection(gemss.numbers(), 14);
    assert_eq!(repaired.key_recovery().round(), 128.0);
}

#[test]
fn each_formula_gives_its_worked_values() {
    let worked = [
        ("gemss128", 10, [138.5, 75.8, 72.0, 129.6]),
        ("bluegemss128", 8, [118.8, 65.0, 64.0, 129.6]),
        ("redgemss128", 5, [86.1, 49.0, 52.1, 129.6]),
        ("gemss192", 10, [154.2, 77.5, 74.4, 194.4]),
        ("bluegemss192", 8, [131.6, 66.7, 66.5, 194.4]),
        ("redgemss192", 5, [94.5, 50.7, 54.5, 194.4]),
        ("gemss256", 10, [165.5, 78.7, 76.2, 259.2]),
        ("bluegemss256", 8, [140.8, 67.9, 68.2, 259.2]),
        ("redgemss256", 5, [100.7, 51.9, 56.2, 259.2]),
        ("whitegemss128", 10, [138.7, 75.8, 72.0, 122.2]),
        ("cyangemss128", 8, [119.0, 65.0, 64.1, 122.2]),
        ("magentagemss128", 5, [86.2, 49.0, 52.1, 122.2]),
        ("whitegemss192", 10, [154.7, 77.6, 74.5, 185.2]),
        ("cyangemss192", 8, [132.0, 66.8, 66.5, 185.2]),
        ("magentagemss192", 5, [94.8, 50.7, 54.6, 185.2]),
        ("whitegemss256", 10, [166.1, 78.8, 76.3, 249.8]),
        ("cyangemss256", 8, [141.3, 68.0, 68.3, 249.8]),
        ("magentagemss256", 5, [101.0, 52.0, 56.3, 249.8]),
        ("fgemss128", 8, [130.4, 66.5, 66.3, 128.0]),
        ("fgemss192", 10, [168.6, 79.1, 76.7, 192.0]),
        ("fgemss256", 11, [192.8, 85.7, 82.4, 256.0]),
        ("inner-dualmodems192", 8, [143.1, 68.2, 68.7, 192.0]),
        ("inner-dualmodems256", 8, [152.7, 69.5, 70.5, 256.0]),
        ("gui184", 6, [98.5, 54.5, 56.3, 112.0]),
        ("gui312", 8, [135.9, 67.3, 67.3, 192.0]),
        ("gui448", 10, [173.2, 79.6, 77.4, 277.3]),
        ("quartz", 8, [101.8, 62.7, 60.8, 80.0]),
    ];
    for (name, rank, costs) in worked {
        let gui = name
            .parse()
            .map(|set: gemss::gui::Parameters| set.attack_estimate());
        let estimate = gui.unwrap_or_else(|_| set(name).attack_estimate());
        let found = [
            estimate.minors,
            estimate.support_minors_strassen,
            estimate.support_minors_wiedemann,
            estimate.generic_forgery,
        ];
        assert_eq!(estimate.rank, rank);
        assert!(
            found.iter().zip(costs).all(|(a, b)| (a - b).abs() < 0.051),
            "{name}: {found:?}"
        );
    }
}

#[test]
fn no_named_set_comes_near_its_level() {
    for set in Parameters::all() {
        assert!(
            (48.0..83.0).contains(&set.attack_estimate().key_recovery()),
            "{set}"
        );
    }
    let text = |name| set(name).attack_estimate().to_string();
    assert_eq!(
        text("gemss128"),
        "key recovery about 2^72, generic forgery about 2^130"
    );
    assert_eq!(
        text("redgemss128"),
        "key recovery below 2^60, generic forgery about 2^130"
    );
}

/// The vector over the field at which X is 1, and its other Frobenius powers and the vinegar
/// variables are 0: the basis dual to 1, x, x², …, times S⁻¹.
fn kernel_vector(key: &SigningKey) -> Vec<Limbs> {
    let field = key.trapdoor().central().field();
    let n = field.degree();
    let trace = |i, j| {
        field
            .trace(&field.mul(&Limbs::monomial(i), &Limbs::monomial(j)))
            .to_bool()
    };
    let dual = BitMatrix::from_fn(n, n, trace).inverse().unwrap();
    let inverse = key.trapdoor().input().inverse_matrix();
    let entry = |j| {
        let chosen = (0..n).filter(|&i| inverse.get(i, j));
        chosen.fold(Limbs::ZERO, |sum, i| {
            sum + field.truncate_words(dual.row(i))
        })
    };
    (0..inverse.columns()).map(entry).collect()
}

/// The rows u·Pₖ, where Pₖ is the polar matrix of public equation k.
fn polar_rows(key: &SigningKey, u: &[Limbs]) -> Vec<Vec<Limbs>> {
    let public = key.verifying_key();
    let value = |point: u64| {
        let mut value = [0];
        public.system().evaluate_vartime(&[point], &mut value);
        value[0]
    };
    let mut rows = vec![vec![Limbs::ZERO; u.len()]; key.parameters().equations()];
    for (i, j) in (0..u.len()).flat_map(|i| (0..u.len()).map(move |j| (i, j))) {
        let cell = value(1 << i ^ 1 << j) ^ value(1 << i) ^ value(1 << j) ^ value(0);
        for (_, row) in rows
            .iter_mut()
            .enumerate()
            .filter(|&(k, _)| bits::get(&[cell], k))
        {
            row[j] += u[i];
        }
    }
    rows
}

fn rank(field: &Field, mut rows: Vec<Vec<Limbs>>) -> usize {
    let mut rank = 0;
    while let Some(row) = rows.pop() {
        let Some(column) = row.iter().position(|entry| *entry != Limbs::ZERO) else {
            continue;
        };
        rank += 1;
        for other in &mut rows {
            let factor = field.mul(&other[column], &field.invert_or_zero(&row[column]));
            other
                .iter_mut()
                .zip(&row)
                .for_each(|(sum, entry)| *sum += field.mul(&factor, entry));
        }
    }
    rank
}

#[test]
fn toy_keys_have_the_low_rank_that_the_attacks_seek() {
    for degree in [9, 17, 129, 513, 640] {
        for (minus, vinegar) in [(0, 0), (3, 0), (0, 4), (6, 5)] {
            let set = set(&format!(
                "hfev128-n23-d{degree}-minus{minus}-v{vinegar}-ite1-s0"
            ));
            let key = key(set, 0);
            let (field, mut u) = (key.trapdoor().central().field(), kernel_vector(&key));
            assert_eq!(
                rank(field, polar_rows(&key, &u)),
                set.attack_estimate().rank,
                "{set}"
            );
            u.reverse();
            assert!(rank(field, polar_rows(&key, &u)) >= 17, "{set}");
        }
    }
}
