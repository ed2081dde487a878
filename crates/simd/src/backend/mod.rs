//! Choosing the instructions at run time.

mod dispatch;

use core::fmt;
use core::str::FromStr;
use core::sync::atomic::{AtomicU8, Ordering};

pub use dispatch::{Kernel, LoneKernel};

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use crate::aarch64::Pmull;
#[cfg(target_arch = "x86_64")]
use crate::x86::{Avx2, NarrowMultiplier, Pclmul, WideMultiplier};

/// In order of preference, the best last. It fills a word, so that it leaves no padding in the
/// structures that hold it, where stale secrets from the stack would escape wiping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u64)]
enum Kind {
    Portable,
    Pclmul,
    Avx2,
    Vpclmul,
    Avx512,
    Pmull,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Portable,
        Self::Pclmul,
        Self::Avx2,
        Self::Vpclmul,
        Self::Avx512,
        Self::Pmull,
    ];

    const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Pclmul => "pclmulqdq",
            Self::Avx2 => "avx2",
            Self::Vpclmul => "vpclmulqdq",
            Self::Avx512 => "avx512",
            Self::Pmull => "pmull",
        }
    }

    fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul => Pclmul::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::<NarrowMultiplier>::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul => Avx2::<WideMultiplier<false>>::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx2::<WideMultiplier<true>>::is_supported(),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Pmull => Pmull::is_supported(),
            _ => false,
        }
    }
}

/// A set of instructions that this CPU has. Every backend gives the same results.
///
/// | name | needs |
/// | --- | --- |
/// | `portable` | nothing |
/// | `pclmulqdq` | x86-64 with SSSE3 and PCLMULQDQ |
/// | `avx2` | also AVX2, BMI1, BMI2 and POPCNT |
/// | `vpclmulqdq` | also VPCLMULQDQ |
/// | `avx512` | also AVX512F, AVX512VL and AVX512BW |
/// | `pmull` | little-endian AArch64 with PMULL |
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Kind);

/// The index in [`Kind::ALL`] of the current backend, once it has been chosen.
static CURRENT: AtomicU8 = AtomicU8::new(u8::MAX);

impl Backend {
    /// The backend that runs everywhere.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// Every backend that this CPU has, the best last.
    pub fn available() -> impl Iterator<Item = Self> {
        Kind::ALL
            .into_iter()
            .filter(|kind| kind.is_supported())
            .map(Self)
    }

    /// The default backend: the one that `GF2N_BACKEND` names if this CPU has it, or else the best.
    /// The choice is made once for each process.
    #[inline]
    pub fn current() -> Self {
        match Kind::ALL.get(usize::from(CURRENT.load(Ordering::Relaxed))) {
            Some(&kind) => Self(kind),
            None => Self::choose(),
        }
    }

    #[cold]
    fn choose() -> Self {
        let requested = Self::requested().ok().flatten();
        let backend = requested
            .or(Self::available().last())
            .unwrap_or(Self::PORTABLE);
        CURRENT.store(backend.0 as u8, Ordering::Relaxed);
        backend
    }

    /// The backend that `GF2N_BACKEND` names, if it is set, not empty, and `std` is enabled.
    ///
    /// # Errors
    ///
    /// The name is unknown, or this CPU lacks the backend. [`Backend::current`] passes over such a
    /// name, so a program that reports timings should check here first.
    pub fn requested() -> Result<Option<Self>, BackendError> {
        #[cfg(feature = "std")]
        if let Some(name) = std::env::var_os("GF2N_BACKEND").filter(|name| !name.is_empty()) {
            return name.to_string_lossy().parse().map(Some);
        }
        Ok(None)
    }

    /// The name that `GF2N_BACKEND` and [`str::parse`] accept.
    pub const fn name(self) -> &'static str {
        self.0.name()
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::current()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let kind = Kind::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
        match kind {
            Some(kind) if kind.is_supported() => Ok(Self(kind)),
            Some(kind) => Err(BackendError::Unsupported(kind.name())),
            None => Err(BackendError::Unknown),
        }
    }
}

/// Why a name gives no [`Backend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackendError {
    /// No backend has the name.
    Unknown,
    /// This CPU lacks the named backend's instructions.
    Unsupported(&'static str),
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("unknown backend")?,
            Self::Unsupported(name) => write!(f, "the {name} backend needs another CPU")?,
        }
        f.write_str("; this CPU has:")?;
        Backend::available().try_for_each(|backend| write!(f, " {backend}"))
    }
}

impl core::error::Error for BackendError {}
