//! How much of the stack is wiped after work on secrets.

/// Runs an operation on a secret key. The depth exceeds what any takes in an optimised build.
pub(crate) fn wiped<T>(operation: impl FnOnce() -> T) -> T {
    gf2n_simd::wiping_stack::<{ 32 << 10 }, _>(operation)
}

/// The same for one call of SHAKE.
pub(crate) fn wiped_sponge<T>(call: impl FnOnce() -> T) -> T {
    gf2n_simd::wiping_stack::<{ 4 << 10 }, _>(call)
}
