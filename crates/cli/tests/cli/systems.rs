//! `instance` and `export`.

use std::process::Command;

use gemss::gf2n::{Field, Limbs, Modulus};
use gemss::mq_gf2::{Format, Monomial, System};
use gemss::runtime::VerifyingKeyRef;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Sandbox, finish};

const TOY: &str = "instance -n 11 -d 9 --minus 2 --vinegar 2 --seed 1";

fn parse(text: &str) -> System {
    System::read_challenge(text.as_bytes()).unwrap()
}

fn solutions(system: &System) -> Vec<u64> {
    system.solutions_vartime().unwrap().collect()
}

fn number(bits: &Value) -> u64 {
    let digits: String = bits.as_str().unwrap().chars().rev().collect();
    u64::from_str_radix(&digits, 2).unwrap()
}

/// Evaluates the equations from the secret file alone, as the manual describes it.
fn evaluate(secret: &Value, x: u64) -> u64 {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let small = |value: &Value| value.as_u64().unwrap() as usize;
    let apply = |map: &Value, x: u64| {
        let rows = list(&map["matrix"]).into_iter().enumerate();
        let picked = rows.filter(|(i, _)| x >> i & 1 == 1);
        picked.fold(number(&map["offset"]), |sum, (_, row)| sum ^ number(&row))
    };
    let exponents: Vec<_> = list(&secret["modulus"]).iter().map(small).collect();
    let field = Field::new(Modulus::new(&exponents).unwrap());
    let n = small(&secret["n"]);

    let y = apply(&secret["S"], x);
    let (element, vinegar) = (field.truncate_words(&[y]), y >> n);
    let mut sum = 0;
    for term in list(&secret["F"]) {
        if list(&term["vinegar"])
            .iter()
            .all(|a| vinegar >> small(a) & 1 == 1)
        {
            let coefficient = field.truncate_words(&[number(&term["coefficient"])]);
            let power = field.pow(&element, &[small(&term["exponent"]) as u64]);
            let Limbs(product) = field.mul(&coefficient, &power);
            sum ^= product[0];
        }
    }
    let mask = (1 << (n - small(&secret["minus"]))) - 1;
    apply(&secret["T"], sum) & mask ^ number(&secret["target"])
}

#[test]
fn the_secret_gives_the_system_and_the_solution_solves_it() {
    for parameters in [
        "-n 2 -d 3",
        "-n 3 -d 6 --minus 2 --vinegar 1",
        "-n 7 -d 16 --vinegar 9 --affine",
        "-n 17 -d 66 --minus 1 --sparsity 2",
        "--set quartz -n 33 --affine",
    ] {
        let sandbox = Sandbox::new();
        let arguments = format!("instance {parameters} --seed x --solution x --secret s");
        let system = parse(&sandbox.ok(&arguments));
        let secret: Value = serde_json::from_slice(&sandbox.read("s")).unwrap();
        let answer: Vec<u64> = serde_json::from_slice(&sandbox.read("x")).unwrap();
        let planted = answer.iter().rev().fold(0, |x, bit| 2 * x + bit);
        assert_eq!(answer.len(), system.shape().variables());
        assert_eq!(planted, number(&secret["solution"]));
        assert_eq!(evaluate(&secret, planted), 0);

        let points =
            (0..50).map(|i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - answer.len()));
        for x in points.chain([planted]) {
            let mut value = [0];
            system.evaluate(&[x], &mut value);
            assert_eq!(value, [evaluate(&secret, x)], "{parameters}");
        }
    }
}

#[test]
fn a_seed_gives_one_instance_for_good() {
    let sandbox = Sandbox::new();
    let (text, remarks) = finish(&mut sandbox.command(TOY), 0);
    assert!(remarks.starts_with("planted solution: ["));
    assert_ne!(text, sandbox.ok(&format!("{TOY}0")));
    assert_eq!(hex::encode(&Sha256::digest(text)[..8]), "677ae5d33356ae9f");
}

#[test]
fn an_instance_converts_to_every_format() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TOY} --output toy"));
    let system = parse(&sandbox.text("toy"));
    sandbox.write("toy", sandbox.text("toy").replace('\n', "\r\n\r\n"));
    for format in Format::ALL {
        let mut expected = Vec::new();
        system.write_text(format, &mut expected).unwrap();
        for source in [TOY, "export --instance toy"] {
            let text = sandbox.ok(&format!("{source} --format {format}"));
            assert_eq!(text.as_bytes(), expected);
        }
    }
}

#[test]
fn a_public_key_is_exported_with_a_target_and_fixed_variables() {
    let (sandbox, set) = (Sandbox::new(), "hfev128-n12-d9-minus2-v3-ite1-s0");
    sandbox.ok(&format!(
        "keygen --set {set} --raw --secret-key sk --public-key pk"
    ));
    let bytes = sandbox.read("pk");
    let key = VerifyingKeyRef::new(set.parse().unwrap(), &bytes).unwrap();
    let mut system = key.system().to_system();

    let export = format!("export --public-key pk --raw --set {set} --format challenge");
    assert_eq!(parse(&sandbox.ok(&export)), system);
    system.add_to_cell(Monomial::One, &[0x2a7]);
    let fixed = system.fix_variables(&[(0, true), (14, false)]).unwrap();
    let text = sandbox.ok(&format!("{export} --target a702 --fix 0=1,x14=0"));
    assert_eq!(parse(&text), fixed);

    sandbox.fails(&format!("{export} --target a7"), 2, "need 2");
    sandbox.fails(
        &format!("{export} --target a704"),
        2,
        "beyond its 10 equations",
    );
    sandbox.fails(&format!("{export} --fix 15=1"), 2, "no x15");
}

#[test]
fn nonsense_is_refused() {
    let sandbox = Sandbox::new();
    for (parameters, message) in [
        ("-n 577 -d 9", "576"),
        ("-n 11 -d 7", "sum of two"),
        ("-n 3 -d 9", "below 2^n"),
        ("-n 11 -d 9 --vinegar 5000", "1024"),
    ] {
        sandbox.fails(
            &format!("instance {parameters} --seed 1 -o new"),
            2,
            message,
        );
    }
    sandbox.write("huge", sandbox.ok(TOY).replace(": 13", ": 4000000000"));
    sandbox.fails("export --instance huge -f anf -o new", 2, "too many");
    sandbox.ok("keygen --set glp512 --secret-key sk --public-key pk");
    sandbox.fails(
        "export --public-key pk -f anf -o new",
        2,
        "not a quadratic system",
    );
    assert!(!sandbox.path("new").exists());
}

#[test]
#[ignore = "needs cryptominisat5"]
fn cryptominisat_agrees_with_exhaustive_search() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TOY} --output toy"));
    sandbox.ok("export --instance toy --format xor-cnf --output cnf");
    let mut solver = Command::new("cryptominisat5");
    solver
        .args(["--verb", "0", "--maxsol", "1000"])
        .arg(sandbox.path("cnf"));
    let answers = String::from_utf8(solver.output().unwrap().stdout).unwrap();
    let point = |answer: &str| -> u64 {
        let literals = answer
            .split_whitespace()
            .filter_map(|word| word.parse::<i64>().ok());
        let true_variables = literals.filter(|literal| (1..=13).contains(literal));
        true_variables.map(|literal| 1 << (literal - 1)).sum()
    };
    let mut found: Vec<u64> = answers.split("s SATISFIABLE").skip(1).map(point).collect();
    found.sort();
    assert!(!found.is_empty());
    assert_eq!(found, solutions(&parse(&sandbox.text("toy"))));
}
