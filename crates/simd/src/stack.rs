//! Wipes the copies of secrets that moves and spilled registers leave on the stack.

/// Runs `work` in frames of its own, and then clears `DEPTH` bytes where they were. No drop reaches
/// those copies.
pub fn wiping_stack<const DEPTH: usize, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn below<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let result = below(work);
    zeroize::zeroize_stack::<DEPTH>();
    result
}
