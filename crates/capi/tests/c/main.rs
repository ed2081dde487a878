//! Builds C programs against the two libraries, with `$CC` or `cc`, and runs them.

mod headers;
#[cfg(target_os = "linux")]
mod programs;
