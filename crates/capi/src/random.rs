//! Randomness: from the function that was set, or the program's `randombytes`, or the system.

use core::ffi::c_ulonglong;
use std::sync::{PoisonError, RwLock};

use gemss::rand_core::{TryCryptoRng, TryRng, utils};

/// NIST's form also returns an `int`, always 0, which a caller may ignore in every C ABI.
type RandomBytes = unsafe extern "C" fn(*mut u8, c_ulonglong);

static CHOSEN: RwLock<Option<RandomBytes>> = RwLock::new(None);

/// `source` must be null, or fill any buffer that it is given.
#[unsafe(no_mangle)]
unsafe extern "C" fn gemss_set_randombytes(source: Option<RandomBytes>) {
    *CHOSEN.write().unwrap_or_else(PoisonError::into_inner) = source;
}

// Stable Rust has no weak references, but its assembler does.
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
core::arch::global_asm!(
    ".weak randombytes",
    ".pushsection .data.rel.ro.gemss_linked_randombytes, \"aw\"",
    ".balign 8",
    ".globl gemss_linked_randombytes",
    ".hidden gemss_linked_randombytes",
    "gemss_linked_randombytes: .quad randombytes",
    ".popsection",
);

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
unsafe extern "C" {
    /// The program's `randombytes`, if it has one.
    #[link_name = "gemss_linked_randombytes"]
    safe static LINKED: Option<RandomBytes>;
}

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
static LINKED: Option<RandomBytes> = None;

/// Makes one call for each request, since NIST's generator re-keys after each.
pub(crate) struct Source(Option<RandomBytes>);

impl Source {
    pub(crate) fn current() -> Self {
        let chosen = *CHOSEN.read().unwrap_or_else(PoisonError::into_inner);
        Self(chosen.or(LINKED))
    }
}

impl TryRng for Source {
    type Error = getrandom::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        let Some(randombytes) = self.0 else {
            return getrandom::fill(bytes);
        };
        // SAFETY: the function writes only to the buffer, whose length it is told.
        unsafe { randombytes(bytes.as_mut_ptr(), bytes.len() as c_ulonglong) };
        Ok(())
    }
}

impl TryCryptoRng for Source {}
