//! What a report says about where it was measured.

use std::{env, fs};

use gf2n_simd::Backend;

use crate::core_hertz;

/// The CPU, backend and compiler of a run.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The CPU's model name, or its architecture where the system gives none.
    pub cpu: String,
    /// The measured clock rate.
    pub hertz: f64,
    /// The backends that were timed.
    pub backends: Vec<Backend>,
    /// The compiler, the profile and any flags.
    pub compiler: &'static str,
}

impl Machine {
    /// This machine, with the default backend.
    pub fn detect() -> Self {
        let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = cpuinfo
            .lines()
            .find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            cpu: model
                .map_or(env::consts::ARCH, |(_, name)| name.trim())
                .into(),
            hertz: core_hertz(),
            backends: vec![Backend::current()],
            compiler: env!("COMPILER"),
        }
    }
}
