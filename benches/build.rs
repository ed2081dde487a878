//! Records the compiler and the profile for the head of each report.

use std::env;
use std::error::Error;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let output = Command::new(env::var("RUSTC")?).arg("--version").output()?;
    let version = String::from_utf8(output.stdout)?;
    let profile = env::var("PROFILE")?;
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS")?.replace('\x1f', " ");
    let compiler = format!("{}, {profile} {flags}", version.trim());
    println!("cargo::rustc-env=COMPILER={}", compiler.trim());
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
