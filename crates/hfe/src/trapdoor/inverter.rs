//! Attempts at inverting the public map.

use core::fmt;

use ctutils::CtEq;
use gf2n::bulk::Column;
use gf2n::{Limbs, MAX_LIMBS};
use gf2n_simd::disclose;
use mq_gf2::bits;
use zeroize::Zeroizing;

use super::Trapdoor;
use super::secret::SecretWords;
use crate::RootFinder;

/// Looks for preimages under a [`Trapdoor`], one choice of minus and vinegar bits at a time. Its
/// memory is wiped on drop.
pub struct Inverter<'a> {
    trapdoor: &'a Trapdoor,
    finder: RootFinder,
    /// One over the leading coefficient, unless F is monic.
    scale: Option<Zeroizing<Limbs>>,
    coefficients: Column,
    field_target: Zeroizing<Limbs>,
    vinegar: SecretWords,
    scratch: SecretWords,
    point: SecretWords,
}

impl<'a> Inverter<'a> {
    pub(super) fn new(trapdoor: &'a Trapdoor) -> Self {
        let (field, support) = (trapdoor.central.field(), trapdoor.central.support());
        let leading = Zeroizing::new(trapdoor.central.leading_coefficient());
        let monic = disclose(leading.ct_eq(&Limbs::ONE).to_u8()) == 1;
        Self {
            trapdoor,
            finder: RootFinder::new(field, support.exponents()),
            scale: (!monic).then(|| Zeroizing::new(field.invert_or_zero(&leading))),
            coefficients: Column::zeroed(field, support.exponents().len()),
            field_target: Zeroizing::default(),
            vinegar: SecretWords::zeroed(bits::words_for(support.vinegar())),
            scratch: trapdoor.central.scratch(),
            point: SecretWords::zeroed(trapdoor.shape.point_words()),
        }
    }

    /// The trapdoor that is being inverted.
    pub fn trapdoor(&self) -> &'a Trapdoor {
        self.trapdoor
    }

    /// Sets U to what the output map takes to `target` ‖ `minus`, and returns the number of
    /// distinct roots of F(X, `vinegar`) = U, which timing discloses.
    ///
    /// # Panics
    ///
    /// The slices have fewer than m, Δ and v bits. Further bits are ignored.
    pub fn attempt(&mut self, target: &[u64], minus: &[u64], vinegar: &[u64]) -> usize {
        let Trapdoor {
            central,
            output,
            shape,
            ..
        } = self.trapdoor;
        let (n, equations) = (central.field().degree(), shape.equations());
        let mut image = Zeroizing::new([0; MAX_LIMBS]);
        bits::copy(&mut *image, 0, target, 0, equations);
        bits::copy(&mut *image, equations, minus, 0, n - equations);
        output.invert(&mut *image, &mut self.field_target.0);

        bits::copy(
            &mut self.vinegar,
            0,
            vinegar,
            0,
            central.support().vinegar(),
        );
        central.fix_vinegar(&self.vinegar, &mut self.scratch, |index, coefficient| {
            self.coefficients.set(index, coefficient);
        });
        self.coefficients
            .set(0, &(self.coefficients.get(0) + *self.field_target));
        if let Some(scale) = &self.scale {
            self.coefficients.span_mut(..).scale(scale);
        }
        self.finder.count_roots(self.coefficients.span(..))
    }

    /// The U of the last attempt.
    pub fn field_target(&self) -> &Limbs {
        &self.field_target
    }

    /// Finds the roots of the last attempt, rising as integers.
    pub fn roots(&mut self) -> &[Limbs] {
        self.finder.roots()
    }

    /// Like [`Inverter::roots`], in a time that depends only on their number if that is at most three.
    pub fn roots_by_formula(&mut self) -> &[Limbs] {
        self.finder.roots_by_formula()
    }

    /// Writes the preimage that a root of the last attempt gives, padded with zeros.
    ///
    /// # Panics
    ///
    /// `x` has fewer than n + v bits.
    pub fn preimage(&mut self, root: &Limbs, x: &mut [u64]) {
        let Trapdoor { input, central, .. } = self.trapdoor;
        let n = central.field().degree();
        bits::copy(&mut self.point, 0, &root.0, 0, n);
        bits::copy(
            &mut self.point,
            n,
            &self.vinegar,
            0,
            central.support().vinegar(),
        );
        input.invert(&mut self.point, x);
    }
}

impl fmt::Debug for Inverter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inverter").finish_non_exhaustive()
    }
}
