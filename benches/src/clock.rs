//! CPU time, and the rate at which it turns into core cycles.

use std::arch::asm;
use std::hint::black_box;

use cpu_time::ProcessTime;

/// The CPU time that `work` takes, in seconds. Every thread counts: another package of the workspace
/// may turn on the `rayon` feature.
pub(crate) fn seconds_in(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The core's clock rate now. A chain of dependent additions takes one cycle for each, whatever
/// the time-stamp counter says. Interference only slows a chain, so the fastest one counts.
pub fn core_hertz() -> f64 {
    const BLOCKS: u32 = 1 << 14;
    const BLOCK: u32 = 32;

    let chain = || {
        // Some cores fold additions of constants, so the step is hidden.
        let (mut sum, step) = black_box((0_usize, 1));
        for _ in 0..BLOCKS {
            for _ in 0..BLOCK {
                sum = sum.wrapping_add(step);
                // SAFETY: the template is a comment; it only keeps the additions apart.
                unsafe { asm!("/* {0} */", inout(reg) sum, options(nomem, nostack)) };
            }
        }
    };
    let fastest = (0..16).map(|_| seconds_in(chain)).fold(f64::MAX, f64::min);
    f64::from(BLOCKS * BLOCK) / fastest
}
