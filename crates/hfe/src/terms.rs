//! A polynomial as a list of terms, the form in which roots are found.

use alloc::vec::Vec;

use gf2n::bulk::{Column, Span};
use gf2n::{Field, Limbs};

use crate::roots::RootFinder;
use crate::{Error, dense};

/// Rising exponents, which are public, and their coefficients, of which the last is not zero.
#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) exponents: Vec<usize>,
    pub(crate) coefficients: Column,
}

impl Terms {
    /// The sum of public terms in any order.
    pub(crate) fn collect(field: &Field, mut terms: Vec<(usize, Limbs)>) -> Self {
        terms.sort_unstable_by_key(|term| term.0);
        terms.dedup_by(|next, kept| {
            let is_alike = next.0 == kept.0;
            if is_alike {
                kept.1 += next.1;
            }
            is_alike
        });
        terms.retain(|term| term.1 != Limbs::ZERO);
        Self {
            exponents: terms.iter().map(|term| term.0).collect(),
            coefficients: Column::from_elements(field, terms.iter().map(|term| term.1)),
        }
    }

    /// The terms of a public polynomial that are not zero.
    pub(crate) fn of(polynomial: Span<'_>) -> Self {
        let terms = polynomial.iter().enumerate();
        let present = terms.filter(|term| term.1 != Limbs::ZERO);
        Self::collect(polynomial.field(), present.collect())
    }

    pub(crate) fn field(&self) -> &Field {
        self.coefficients.field()
    }

    pub(crate) fn degree(&self) -> Option<usize> {
        self.exponents.last().copied()
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, Limbs)> {
        (self.exponents.iter().copied()).zip(self.coefficients.span(..).iter())
    }

    pub(crate) fn to_dense(&self) -> Result<Column, Error> {
        self.degree().map_or(Ok(()), Error::check_degree)?;
        let mut dense = Column::zeroed(self.field(), self.degree().map_or(0, |top| top + 1));
        self.iter()
            .for_each(|(exponent, coefficient)| dense.set(exponent, &coefficient));
        Ok(dense)
    }

    /// Horner's rule, which crosses each gap between exponents by its set bits.
    pub(crate) fn evaluate(&self, point: &Limbs) -> Limbs {
        let (field, mut above) = (self.field(), self.degree().unwrap_or(0));
        let squares = core::iter::successors(Some(*point), |power| Some(field.square(power)));
        let bits = (usize::BITS - above.leading_zeros()) as usize;
        let mut powers = zeroize::Zeroizing::new(Vec::with_capacity(bits));
        powers.extend(squares.take(bits));
        let mut value = Limbs::ZERO;
        for (exponent, coefficient) in self.iter().rev().chain([(0, Limbs::ZERO)]) {
            let mut gap = above - exponent;
            while gap != 0 {
                value = field.mul(&value, &powers[gap.trailing_zeros() as usize]);
                gap &= gap - 1;
            }
            (value, above) = (value + coefficient, exponent);
        }
        value
    }

    /// A finder for these exponents. A constant needs none.
    pub(crate) fn finder(&self) -> Result<Option<RootFinder>, Error> {
        let degree = self.degree().ok_or(Error::ZeroPolynomial)?;
        Error::check_degree(degree)?;
        Ok((degree > 0).then(|| RootFinder::new(self.field(), &self.exponents)))
    }

    /// The number of roots of a public polynomial, and a finder that has counted them.
    fn count(&self) -> Result<(usize, Option<RootFinder>), Error> {
        let mut finder = self.finder()?;
        let coefficients = self.coefficients.span(..);
        let count = finder.as_mut().map_or(0, |finder| {
            if coefficients.get(coefficients.len() - 1) == Limbs::ONE {
                finder.count_roots(coefficients)
            } else {
                finder.count_roots(dense::monic(coefficients).span(..))
            }
        });
        Ok((count, finder))
    }

    pub(crate) fn count_roots(&self) -> Result<usize, Error> {
        Ok(self.count()?.0)
    }

    pub(crate) fn roots(&self) -> Result<Vec<Limbs>, Error> {
        Ok(roots_of(self.count()?.1))
    }

    pub(crate) fn split(&self) -> Result<Vec<Limbs>, Error> {
        match (self.count()?, self.degree()) {
            ((roots, _), Some(degree)) if roots < degree => {
                Err(Error::DoesNotSplit { degree, roots })
            }
            ((_, finder), _) => Ok(roots_of(finder)),
        }
    }

    /// A root of odd multiplicity is left once the largest square is divided out. The square's
    /// root then gives the next bit of each multiplicity.
    pub(crate) fn roots_with_multiplicities(&self) -> Result<Vec<(Limbs, usize)>, Error> {
        let degree = self.degree().ok_or(Error::ZeroPolynomial)?;
        let mut rest = self.to_dense()?;
        let euclid = &mut dense::euclid_for(self.field(), degree);
        let multiplier = &mut dense::Multiplier::default();
        let (mut found, mut weight) = (Vec::new(), 1);
        while rest.len() > 1 {
            let square = dense::largest_square(rest.span(..), euclid);
            let odd_part = dense::quotient(rest.span(..), square.span(..), multiplier);
            let roots = Self::of(odd_part.span(..)).roots()?;
            found.extend(roots.into_iter().map(|root| (root, weight)));
            (rest, weight) = (dense::square_root(square.span(..)), 2 * weight);
        }
        found.sort_by(|a, b| a.0.0.iter().rev().cmp(b.0.0.iter().rev()));
        let total = |bits: &[(Limbs, usize)]| (bits[0].0, bits.iter().map(|bit| bit.1).sum());
        Ok(found.chunk_by(|a, b| a.0 == b.0).map(total).collect())
    }
}

fn roots_of(finder: Option<RootFinder>) -> Vec<Limbs> {
    finder.map_or_else(Vec::new, |mut finder| finder.roots().to_vec())
}

/// Gives a public polynomial type with a method `as_terms` every way to ask for roots.
macro_rules! root_methods {
    () => {
        /// The distinct roots in the field, rising as integers.
        ///
        /// # Errors
        ///
        /// The polynomial is zero, or its degree is above [`MAX_DEGREE`](crate::MAX_DEGREE).
        pub fn roots(&self) -> Result<Vec<E>, Error> {
            let roots = self.as_terms().roots()?;
            Ok(roots.into_iter().map(E::from_limbs).collect())
        }

        /// The same roots, each with its multiplicity.
        ///
        /// # Errors
        ///
        /// As for [`roots`](Self::roots).
        pub fn roots_with_multiplicities(&self) -> Result<Vec<(E, usize)>, Error> {
            let roots = self.as_terms().roots_with_multiplicities()?.into_iter();
            Ok(roots.map(|root| (E::from_limbs(root.0), root.1)).collect())
        }

        /// The number of distinct roots, without the work of telling them apart.
        ///
        /// # Errors
        ///
        /// As for [`roots`](Self::roots).
        pub fn count_roots(&self) -> Result<usize, Error> {
            self.as_terms().count_roots()
        }

        /// The rising roots of a product of distinct linear factors, as decoders expect.
        ///
        /// # Errors
        ///
        /// As for [`roots`](Self::roots), or [`Error::DoesNotSplit`] at the cost of only a count.
        pub fn split(&self) -> Result<Vec<E>, Error> {
            let roots = self.as_terms().split()?;
            Ok(roots.into_iter().map(E::from_limbs).collect())
        }
    };
}
pub(crate) use root_methods;
