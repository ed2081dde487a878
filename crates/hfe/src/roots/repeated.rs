//! Repairs the gcd that the Graeffe iteration gives when F has repeated factors.

use gf2n::bulk::Column;

use super::euclid::Euclid;
use super::frobenius;
use crate::dense;

/// The product of X - r over the distinct roots r of `gcd` in the field, given that a squarefree
/// `gcd` already is that product. Whether it is squarefree is disclosed.
pub(super) fn keep_distinct_roots(gcd: Column, euclid: &mut Euclid) -> Column {
    let polynomial = gcd.span(..);
    if gcd.len() <= 2 || dense::largest_square(polynomial, euclid).len() == 1 {
        return gcd;
    }
    frobenius::split_factor(polynomial, &frobenius::all_exponents(polynomial), euclid)
}
