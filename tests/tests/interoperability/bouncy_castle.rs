//! Bouncy Castle, through `BouncyCastle.java`. `.ci/bouncy-castle` fetches it and runs this.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use gemss::Parameters;
use gemss_tests::Scheme;

use crate::{Peer, exchange};

struct Java {
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    set: String,
}

impl Java {
    fn ask(&mut self, command: &str, arguments: &[&[u8]]) -> Vec<Vec<u8>> {
        let arguments: Vec<_> = arguments.iter().map(hex::encode).collect();
        writeln!(
            self.requests,
            "{} {command} {}",
            self.set,
            arguments.join(" ")
        )
        .unwrap();
        let mut line = String::new();
        assert!(
            self.answers.read_line(&mut line).unwrap() > 0,
            "Java has stopped"
        );
        line.split_whitespace()
            .map(|word| hex::decode(word).unwrap())
            .collect()
    }
}

impl Peer for Java {
    fn generate(&mut self) -> [Vec<u8>; 2] {
        self.ask("generate", &[]).try_into().unwrap()
    }

    fn sign(&mut self, secret_key: &[u8], message: &[u8]) -> Vec<u8> {
        let signed = self.ask("sign", &[secret_key, message]).concat();
        signed
            .strip_suffix(message)
            .expect("the message is attached")
            .to_vec()
    }

    fn verify(&mut self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        self.ask("verify", &[public_key, message, signature]) == [[1]]
    }
}

#[test]
#[ignore = "needs Java, and the path of bcprov in BOUNCY_CASTLE_JAR"]
fn all_24_sets() {
    let jar = std::env::var_os("BOUNCY_CASTLE_JAR").expect("BOUNCY_CASTLE_JAR is not set");
    let mut child = Command::new("java")
        .arg("--class-path")
        .arg(jar)
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/interoperability/BouncyCastle.java"
        ))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("java does not start");
    let mut java = Java {
        requests: child.stdin.take().unwrap(),
        answers: BufReader::new(child.stdout.take().unwrap()),
        set: String::new(),
    };
    let further = ["fgemss", "inner-dualmodems"]
        .map(|family| [128, 192, 256].map(|level| format!("{family}{level}")));
    for name in Parameters::round3()
        .iter()
        .map(ToString::to_string)
        .chain(further.concat())
    {
        java.set = name.trim_start_matches("inner-").to_owned();
        exchange(&Scheme::named(&name), &mut java);
    }
    drop(java);
    assert!(child.wait().unwrap().success());
}
