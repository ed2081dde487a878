//! Victor Shoup's NTL as a peer, behind the `ntl` feature.
//!
//! The build uses the system's NTL (Debian's `libntl-dev`), or the static library under the prefix
//! that `NTL_PREFIX` names. Debian's has no PCLMULQDQ, so ratios against it flatter us.

use std::ffi::c_void;

use gf2n::{Limbs, MAX_LIMBS, Modulus};

type Bytes = [u8; 8 * MAX_LIMBS];
type Handle = *mut c_void;

unsafe extern "C" {
    safe fn ntl_has_pclmul() -> bool;
    fn ntl_field_new(exponents: *const usize, count: usize) -> Handle;
    fn ntl_field_free(field: Handle);
    fn ntl_mul_chain(field: Handle, value: &mut Bytes, factor: &Bytes, count: usize);
    fn ntl_square_chain(field: Handle, value: &mut Bytes, count: usize);
    fn ntl_invert_chain(field: Handle, value: &mut Bytes, count: usize);
    fn ntl_poly_new(field: Handle, coefficients: *const Bytes, len: usize) -> Handle;
    fn ntl_poly_free(f: Handle);
    fn ntl_poly_len(f: Handle) -> usize;
    fn ntl_poly_coefficient(field: Handle, f: Handle, index: usize, out: &mut Bytes);
    fn ntl_poly_frobenius(field: Handle, f: Handle) -> Handle;
    fn ntl_poly_add_x(field: Handle, f: Handle) -> Handle;
    fn ntl_poly_gcd(field: Handle, f: Handle, g: Handle) -> Handle;
    fn ntl_poly_split(field: Handle, f: Handle, roots: *mut Bytes);
}

/// The peer's name for a table, which tells whether it was configured with PCLMULQDQ.
pub fn name() -> &'static str {
    match ntl_has_pclmul() {
        true => "NTL with PCLMUL",
        false => "NTL without PCLMUL",
    }
}

fn limbs(bytes: &Bytes) -> Limbs {
    let (words, _) = bytes.as_chunks();
    Limbs(std::array::from_fn(|i| u64::from_le_bytes(words[i])))
}

fn updated(value: &Limbs, update: impl FnOnce(&mut Bytes)) -> Limbs {
    let mut bytes = value.to_le_bytes();
    update(&mut bytes);
    limbs(&bytes)
}

/// NTL's `GF2E` under one modulus.
#[derive(Debug)]
pub struct Field(Handle);

impl Field {
    /// The field that `modulus` defines.
    pub fn new(modulus: Modulus) -> Self {
        let exponents: Vec<usize> = modulus.exponents().collect();
        // SAFETY: the pointer and the length are those of one vector.
        Self(unsafe { ntl_field_new(exponents.as_ptr(), exponents.len()) })
    }

    /// `value` multiplied by `factor`, `count` times over.
    pub fn mul_chain(&self, value: &Limbs, factor: &Limbs, count: usize) -> Limbs {
        let factor = factor.to_le_bytes();
        // SAFETY: the handle lives as long as `self`.
        updated(value, |x| unsafe {
            ntl_mul_chain(self.0, x, &factor, count)
        })
    }

    /// `value` squared `count` times.
    pub fn square_chain(&self, value: &Limbs, count: usize) -> Limbs {
        // SAFETY: the handle lives as long as `self`.
        updated(value, |x| unsafe { ntl_square_chain(self.0, x, count) })
    }

    /// `count` steps of x -> (1 / x + 1)². NTL inverts in variable time, and a short cycle of
    /// values would let the branch predictor learn them.
    pub fn invert_chain(&self, value: &Limbs, count: usize) -> Limbs {
        // SAFETY: the handle lives as long as `self`.
        updated(value, |x| unsafe { ntl_invert_chain(self.0, x, count) })
    }

    /// The polynomial with these coefficients, lowest degree first.
    pub fn poly(&self, coefficients: impl IntoIterator<Item = Limbs>) -> Poly<'_> {
        let bytes: Vec<Bytes> = coefficients.into_iter().map(|c| c.to_le_bytes()).collect();
        // SAFETY: the handle is live, and the pointer and the length are those of one vector.
        Poly(self, unsafe {
            ntl_poly_new(self.0, bytes.as_ptr(), bytes.len())
        })
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        // SAFETY: `self` owns the handle.
        unsafe { ntl_field_free(self.0) }
    }
}

/// NTL's `GF2EX`. An input that NTL refuses aborts the process with NTL's message.
#[derive(Debug)]
pub struct Poly<'a>(&'a Field, Handle);

impl Poly<'_> {
    /// The degree, which zero lacks.
    pub fn degree(&self) -> Option<usize> {
        // SAFETY: the handle lives as long as `self`.
        unsafe { ntl_poly_len(self.1) }.checked_sub(1)
    }

    /// The coefficients, lowest degree first.
    pub fn coefficients(&self) -> Vec<Limbs> {
        // SAFETY: both handles live as long as `self`.
        let read = |i, out: &mut Bytes| unsafe { ntl_poly_coefficient(self.0.0, self.1, i, out) };
        (0..self.degree().map_or(0, |degree| degree + 1))
            .map(|i| updated(&Limbs::ZERO, |out| read(i, out)))
            .collect()
    }

    /// X^(2^n) modulo this polynomial, which must not be constant.
    pub fn frobenius(&self) -> Self {
        // SAFETY: both handles live as long as `self`.
        Self(self.0, unsafe { ntl_poly_frobenius(self.0.0, self.1) })
    }

    /// This polynomial plus X.
    pub fn add_x(&self) -> Self {
        // SAFETY: both handles live as long as `self`.
        Self(self.0, unsafe { ntl_poly_add_x(self.0.0, self.1) })
    }

    /// The monic greatest common divisor.
    ///
    /// # Panics
    ///
    /// If the fields differ.
    pub fn gcd(&self, other: &Self) -> Self {
        assert_eq!(self.0.0, other.0.0, "the fields differ");
        // SAFETY: the handles are live, and of one field.
        Self(self.0, unsafe { ntl_poly_gcd(self.0.0, self.1, other.1) })
    }

    /// The roots of a monic product of distinct linear factors, in no order.
    pub fn split(&self) -> Vec<Limbs> {
        let mut roots = vec![[0; 8 * MAX_LIMBS]; self.degree().unwrap_or(0)];
        // SAFETY: the handles are live, and there are no more roots than the degree.
        unsafe { ntl_poly_split(self.0.0, self.1, roots.as_mut_ptr()) };
        roots.iter().map(limbs).collect()
    }

    /// The distinct roots of a polynomial that is not constant, in no order.
    pub fn roots(&self) -> Vec<Limbs> {
        self.gcd(&self.frobenius().add_x()).split()
    }
}

impl Drop for Poly<'_> {
    fn drop(&mut self) {
        // SAFETY: `self` owns the handle.
        unsafe { ntl_poly_free(self.1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ntl_agrees_on_products_and_roots() {
        let ours = gf2n::Field::with_degree(174).unwrap();
        let theirs = Field::new(ours.modulus());
        let [a, b] = [[3, 5, 7], [u64::MAX; 3]].map(|words| ours.truncate_words(&words));
        let product = ours.mul(&a, &b);
        assert_eq!(theirs.mul_chain(&a, &b, 1), product);
        assert_eq!(theirs.square_chain(&a, 9), ours.square_times(&a, 9));

        let f = theirs.poly([product, a + b, Limbs::ONE]);
        assert_eq!(f.coefficients(), [product, a + b, Limbs::ONE]);
        let roots = f.roots();
        assert!(roots == [a, b] || roots == [b, a]);
    }
}
