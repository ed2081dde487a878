//! Memory between two pages that cannot be read.

use std::{ptr, slice};

/// A multiple of every page size in use.
const GUARD: usize = 1 << 16;

pub(crate) struct GuardedPages {
    mapping: *mut libc::c_void,
    len: usize,
}

impl GuardedPages {
    pub(crate) fn new(len: usize) -> Self {
        assert!(len.is_multiple_of(GUARD));
        let (flags, access) = (
            libc::MAP_PRIVATE | libc::MAP_ANON,
            libc::PROT_READ | libc::PROT_WRITE,
        );
        // SAFETY: the mapping is new, and only a part of it is opened.
        unsafe {
            let mapping = libc::mmap(
                ptr::null_mut(),
                len + 2 * GUARD,
                libc::PROT_NONE,
                flags,
                -1,
                0,
            );
            assert_ne!(mapping, libc::MAP_FAILED);
            assert_eq!(libc::mprotect(mapping.byte_add(GUARD), len, access), 0);
            Self { mapping, len }
        }
    }

    pub(crate) fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: `self` owns these readable and writable bytes.
        unsafe { slice::from_raw_parts_mut(self.mapping.byte_add(GUARD).cast(), self.len) }
    }
}

impl Drop for GuardedPages {
    fn drop(&mut self) {
        // SAFETY: `self` owns the mapping, and no borrow of it is left.
        unsafe { libc::munmap(self.mapping, self.len + 2 * GUARD) };
    }
}
