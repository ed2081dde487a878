//! From C's pointers to slices, and from results and panics to C's status codes.

use core::ffi::c_int;
use core::ptr::NonNull;
use core::slice;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The codes of `gemss.h`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Failure {
    InvalidSignature = -1,
    BadArgument = -2,
    Internal = -3,
}

impl From<gemss::Error> for Failure {
    fn from(error: gemss::Error) -> Self {
        use gemss::{Error, Item};
        match error {
            Error::RandomSource(_) | Error::NoPreimage => Self::Internal,
            Error::SpareBits(Item::PublicKey) => Self::BadArgument,
            _ => Self::InvalidSignature,
        }
    }
}

/// Runs an operation, and keeps a panic on this side.
pub(crate) fn status(operation: &dyn Fn() -> Result<(), Failure>) -> c_int {
    // Operations share no state that a panic could leave half changed.
    match catch_unwind(AssertUnwindSafe(operation)).unwrap_or(Err(Failure::Internal)) {
        Ok(()) => 0,
        Err(failure) => failure as c_int,
    }
}

pub(crate) fn required<T>(pointer: *mut T) -> Result<NonNull<T>, Failure> {
    NonNull::new(pointer).ok_or(Failure::BadArgument)
}

/// # Safety
///
/// `pointer` is null, or `len` is absurd, or `len` bytes are readable there and stay unchanged while
/// the slice is in use.
pub(crate) unsafe fn bytes<'a>(
    pointer: *const u8,
    len: impl TryInto<isize>,
) -> Result<&'a [u8], Failure> {
    match len.try_into() {
        Ok(0) => Ok(&[]),
        Ok(len) if !pointer.is_null() => {
            // SAFETY: the pointer is not null, the length fits, and the caller vouches for the rest.
            Ok(unsafe { slice::from_raw_parts(pointer, len as usize) })
        }
        _ => Err(Failure::BadArgument),
    }
}

/// Copies `source`. No slice is made of the target, which C need not have initialised.
///
/// # Safety
///
/// `source.len()` bytes are writable at `target`, and are not those of `source`.
pub(crate) unsafe fn write(target: NonNull<u8>, source: &[u8]) {
    // SAFETY: the caller's promise.
    unsafe {
        target
            .as_ptr()
            .copy_from_nonoverlapping(source.as_ptr(), source.len())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(super::status(&|| panic!("a bug")), -3);
    }
}
