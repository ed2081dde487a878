//! Copies and sums, which treat every limb alike.

use gf2n_simd::{Wide, WideKernel};

use super::planes::{Source, Target, Window, first_lanes};
use super::vectors::check;
use crate::Field;

/// A way to move elements.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// `target[i] = source[i]`
    Copy,
    /// `target[i] += source[i]`
    Add,
    /// `target[i] = source[2 i]`
    Gather,
    /// `target[2 i] += source[i]`
    AddSpaced,
}

impl Move {
    #[inline(always)]
    pub(crate) fn apply(self, field: &Field, target: Target<'_>, source: Source<'_>) {
        let limbs = field.limb_count();
        let (source_len, target_len) = match self {
            Self::Copy | Self::Add => (target.len(), source.len()),
            Self::Gather => (source.len(), source.len().div_ceil(2)),
            Self::AddSpaced => (target.len().div_ceil(2), target.len()),
        };
        check(&source.0, limbs, source_len);
        check(&target.0, limbs, target_len);
        run(
            field,
            &Windows {
                target: target.0,
                source: source.0,
            },
            self,
        );
    }
}

#[inline(never)]
fn run(field: &Field, windows: &Windows, kind: Move) {
    field.backend().run_wide(MoveKernel(windows, kind));
}

/// Windows that [`Move::apply`] has checked.
struct Windows {
    target: Window,
    source: Window,
}

struct MoveKernel<'a>(&'a Windows, Move);

impl WideKernel for MoveKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Wide>(self, simd: S) {
        // Each arm gets loops of its own, with no branch inside.
        match self.1 {
            Move::Copy => self.0.move_all(simd, Move::Copy),
            Move::Add => self.0.move_all(simd, Move::Add),
            Move::Gather => self.0.move_all(simd, Move::Gather),
            Move::AddSpaced => self.0.move_all(simd, Move::AddSpaced),
        }
    }
}

impl Windows {
    #[inline(always)]
    fn move_all<S: Wide>(&self, simd: S, kind: Move) {
        let Self { target, source } = *self;
        let whole = target.len - target.len % S::LANES;
        let inside = first_lanes(simd, target.len % S::LANES);
        for plane in 0..target.count {
            // SAFETY: the positions are at most the target's length.
            unsafe {
                for vector in 0..whole / S::LANES {
                    let position = vector * S::LANES;
                    target.store(
                        simd,
                        plane,
                        position,
                        moved(simd, kind, target, source, plane, position),
                    );
                }
                if whole < target.len {
                    let old = target.load(simd, plane, whole);
                    let change = (old ^ moved(simd, kind, target, source, plane, whole)) & inside;
                    target.store(simd, plane, whole, old ^ change);
                }
            }
        }
    }
}

/// The new value of a vector of the target.
///
/// # Safety
///
/// The windows must be as in [`Windows`], and the vector must start inside the target.
#[inline(always)]
unsafe fn moved<S: Wide>(
    simd: S,
    kind: Move,
    target: Window,
    source: Window,
    plane: usize,
    position: usize,
) -> S::Words {
    // SAFETY: the checked shapes bound every read but one, and `min` bounds that.
    unsafe {
        match kind {
            Move::Copy => source.load(simd, plane, position),
            Move::Add => source.load(simd, plane, position) ^ target.load(simd, plane, position),
            Move::Gather => {
                let second = source.load(simd, plane, source.len.min(2 * position + S::LANES));
                simd.unzip_words(source.load(simd, plane, 2 * position), second)[0]
            }
            Move::AddSpaced => {
                simd.space_out(source.load(simd, plane, position / 2))
                    ^ target.load(simd, plane, position)
            }
        }
    }
}
