//! Choosing the instructions at run time.

use core::fmt;
use core::str::FromStr;
use core::sync::atomic::{AtomicU8, Ordering};

#[cfg(target_arch = "x86_64")]
use crate::Lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use crate::aarch64::Pmull;
use crate::integers::{IntegerArrays, IntegerKernel, Integers};
use crate::portable::Portable;
use crate::register::{FourLanes, OneLane};
#[cfg(target_arch = "x86_64")]
use crate::x86::{Avx2, Avx512, InlinePclmul, NarrowMultiplier, Pclmul, WideMultiplier};
use crate::{LANES, Lone, MAX_LANES, RowKernel, Simd, WideKernel};

/// An algorithm and its arguments, written once for every backend.
pub trait Kernel {
    /// What the algorithm returns.
    type Output;

    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An algorithm on one lane that is too short to pay for a call.
pub trait LoneKernel {
    /// What the algorithm returns.
    type Output: Copy;

    /// Runs the algorithm. Implementations must be `#[inline(always)]`.
    fn run<L: Lone>(self, lanes: L) -> Self::Output;
}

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

    /// Runs `kernel` compiled for this backend.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.evex() {
            return enter(simd, kernel);
        }
        self.run_without_avx512(kernel)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn evex(self) -> Option<Avx2<WideMultiplier<true>>> {
        // SAFETY: a `Backend` is only made from a supported kind.
        (self.0 == Kind::Avx512).then(|| unsafe { Avx2::new_unchecked() })
    }

    #[inline(always)]
    fn run_without_avx512<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Vpclmul => {
                // SAFETY: a `Backend` is only made from a supported kind.
                let simd = unsafe { Avx2::<WideMultiplier<false>>::new_unchecked() };
                enter(simd, kernel)
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Avx2 => enter(unsafe { Avx2::<NarrowMultiplier>::new_unchecked() }, kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Pclmul => enter(FourLanes(unsafe { Pclmul::new_unchecked() }), kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Pmull => enter(FourLanes(unsafe { Pmull::new_unchecked() }), kernel),
            _ => enter(FourLanes(Portable), kernel),
        }
    }

    /// The lanes in the vectors that [`Backend::run_wide`] uses.
    #[inline]
    pub const fn lanes(self) -> usize {
        match self.0 {
            Kind::Avx512 => MAX_LANES,
            _ => LANES,
        }
    }

    /// Runs `kernel` on this backend's widest vectors.
    #[inline(always)]
    pub fn run_wide<K: WideKernel>(self, kernel: K) -> K::Output {
        struct Narrow<K>(K);

        impl<K: WideKernel> Kernel for Narrow<K> {
            type Output = K::Output;

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) -> K::Output {
                self.0.run(simd)
            }
        }

        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = self.evex().map(Avx512) {
            return vectors.outline(
                #[inline(always)]
                move || kernel.run(vectors),
            );
        }
        self.run_without_avx512(Narrow(kernel))
    }

    /// Runs `kernel` with this backend's multiplier. On x86-64 it is inlined into the caller, so
    /// its operands stay in registers.
    #[inline(always)]
    pub fn run_lone<K: LoneKernel>(self, kernel: K) -> K::Output {
        #[inline(always)]
        fn enter<L: Lone, K: LoneKernel>(lanes: L, kernel: K) -> K::Output {
            lanes.outline(
                #[inline(always)]
                move || kernel.run(lanes),
            )
        }

        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Pclmul | Kind::Avx2 | Kind::Vpclmul | Kind::Avx512 => {
                // SAFETY: a `Backend` is only made from a supported kind, and all include this.
                kernel.run(InlinePclmul(OneLane(unsafe { Pclmul::new_unchecked() })))
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            // SAFETY: a `Backend` is only made from a supported kind.
            Kind::Pmull => enter(OneLane(unsafe { Pmull::new_unchecked() }), kernel),
            _ => {
                let output = enter(OneLane(Portable), kernel);
                // The call returns through memory. Unless this is a place of its own, the inlined
                // arm writes its result there too, and reads it back.
                // SAFETY: the pointer comes from a reference.
                unsafe { core::ptr::read_volatile(&output) }
            }
        }
    }

    /// Runs `kernel` on AVX2 if this backend includes it, or else on plain arrays.
    #[inline(always)]
    pub fn run_integers<K: IntegerKernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.evex() {
            return simd.outline(
                #[inline(always)]
                move || kernel.run(simd),
            );
        }
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 | Kind::Vpclmul => {
                // SAFETY: a `Backend` is only made from a supported kind, and both include this.
                let avx2 = unsafe { Avx2::<NarrowMultiplier>::new_unchecked() };
                avx2.outline(
                    #[inline(always)]
                    move || kernel.run(avx2),
                )
            }
            _ => kernel.run(IntegerArrays),
        }
    }

    /// Like [`Backend::run_integers`], on two rows at a time with AVX-512.
    #[inline(always)]
    pub fn run_rows<K: RowKernel>(self, kernel: K) {
        struct OneRow<K>(K);

        impl<K: RowKernel> IntegerKernel for OneRow<K> {
            type Output = ();

            #[inline(always)]
            fn run<I: Integers>(self, lanes: I) {
                self.0.run(lanes);
            }
        }

        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = self.evex().map(Avx512) {
            return lanes.outline(
                #[inline(always)]
                move || kernel.run(lanes),
            );
        }
        self.run_integers(OneRow(kernel));
    }
}

#[inline(always)]
fn enter<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.outline(
        #[inline(always)]
        move || kernel.run(simd),
    )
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
