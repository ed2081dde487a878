//! Marks the places where a value computed from secrets becomes public.

/// Declares `value` public, so that code may branch on it.
///
/// It compiles to nothing unless the `valgrind` feature is on. Every call is one entry in the list
/// of what timing reveals by design.
#[inline(always)]
pub fn disclose<T: Copy>(value: T) -> T {
    let mut slot = [value];
    disclose_slice(&mut slot);
    slot[0]
}

/// Declares `values` public, like [`disclose`].
#[inline(always)]
pub fn disclose_slice<T: Copy>(values: &mut [T]) {
    #[cfg(feature = "valgrind")]
    {
        use crabgrind::memcheck::{MemState, mark_memory};
        let size = size_of_val(values);
        // Fails only outside valgrind, where there is nothing to mark.
        let _ = mark_memory(values.as_mut_ptr().cast(), size, MemState::Defined);
    }
    #[cfg(not(feature = "valgrind"))]
    let _ = values;
}
