//! Records the compiler and the profile for the head of each report, and links NTL.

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
    #[cfg(feature = "ntl")]
    link_ntl();
    Ok(())
}

#[cfg(feature = "ntl")]
fn link_ntl() {
    const SHIM: &str = "src/ntl/shim.cpp";
    println!("cargo::rerun-if-changed={SHIM}");
    println!("cargo::rerun-if-env-changed=NTL_PREFIX");

    let prefix = env::var_os("NTL_PREFIX").filter(|prefix| !prefix.is_empty());
    let prefix = prefix.as_deref().map(std::path::Path::new);
    let mut build = cc::Build::new();
    build.cpp(true).file(SHIM);
    if let Some(prefix) = prefix {
        let library = prefix.join("lib/libntl.a");
        assert!(library.exists(), "NTL_PREFIX: {library:?} does not exist");
        build.flag("-isystem").flag(prefix.join("include"));
        println!("cargo::rustc-link-search=native={}/lib", prefix.display());
    }
    build.compile("ntl_shim");
    let kind = prefix.map_or("dylib", |_| "static");
    println!("cargo::rustc-link-lib={kind}=ntl");
    println!("cargo::rustc-link-lib=gmp");
}
