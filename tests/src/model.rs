//! The naive C model under `model/`, behind safe functions.

use std::ffi::c_void;
use std::slice;

use gemss::gf2n::{Limbs, MAX_LIMBS, Modulus};
use gemss::mq_gf2::{Layout, Shape};
use gemss::rand_core::Rng;
use gemss::{Parameters, Variant};

use crate::seeded_rng;

const WORDS: usize = 12;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
struct Vector([u64; WORDS]);

impl Vector {
    fn new(words: &[u64]) -> Self {
        let mut vector = Self::default();
        vector.0[..words.len()].copy_from_slice(words);
        vector
    }

    fn limbs(self) -> Limbs {
        Limbs(self.0[..MAX_LIMBS].try_into().unwrap())
    }
}

#[repr(C)]
struct Polynomial {
    len: usize,
    at: *const Vector,
}

/// Runs `call` on a copy of `coefficients` without leading zeros.
fn with_polynomial<T>(coefficients: &[Limbs], call: impl FnOnce(Polynomial) -> T) -> T {
    let vectors: Vec<_> = coefficients.iter().map(|c| Vector::new(&c.0)).collect();
    let degree = coefficients.iter().rposition(|c| *c != Limbs::ZERO);
    call(Polynomial {
        len: degree.map_or(0, |degree| degree + 1),
        at: vectors.as_ptr(),
    })
}

#[repr(C)]
struct RandomSource {
    fill: unsafe extern "C" fn(*mut c_void, *mut u8, usize),
    state: *mut c_void,
}

impl RandomSource {
    /// Must not outlive `rng`.
    fn new<R: Rng>(rng: &mut R) -> Self {
        unsafe extern "C" fn fill<R: Rng>(state: *mut c_void, bytes: *mut u8, len: usize) {
            // An empty request would still advance NIST's generator.
            if len > 0 {
                // SAFETY: `state` is the generator, and the model passes `len` writable bytes.
                unsafe {
                    bytes.write_bytes(0, len);
                    (*state.cast::<R>()).fill_bytes(slice::from_raw_parts_mut(bytes, len));
                }
            }
        }
        Self {
            fill: fill::<R>,
            state: (&raw mut *rng).cast(),
        }
    }
}

type Operation = unsafe extern "C" fn(&Field, Polynomial, Polynomial) -> Polynomial;

unsafe extern "C" {
    safe fn model_multiply(field: &Field, a: Vector, b: Vector) -> Vector;
    safe fn model_invert(field: &Field, a: Vector) -> Vector;
    safe fn model_trace(field: &Field, a: Vector) -> bool;
    fn model_free(f: Polynomial);
    fn model_product(field: &Field, f: Polynomial, g: Polynomial) -> Polynomial;
    fn model_quotient(field: &Field, f: Polynomial, g: Polynomial) -> Polynomial;
    fn model_remainder(field: &Field, f: Polynomial, g: Polynomial) -> Polynomial;
    fn model_gcd(field: &Field, f: Polynomial, g: Polynomial) -> Polynomial;
    fn model_roots(field: &Field, f: Polynomial, rng: &RandomSource, roots: *mut Vector) -> usize;
    fn model_evaluate(equations: usize, variables: usize, key: *const u8, x: Vector) -> Vector;
    fn model_public_key(set: &Set, seed: *const u8, key: *mut u8);
    fn model_sign(
        set: &Set,
        seed: *const u8,
        message: *const u8,
        len: usize,
        rng: &RandomSource,
        signature: *mut u8,
    ) -> bool;
    fn model_verify(
        set: &Set,
        key: *const u8,
        message: *const u8,
        len: usize,
        signature: *const u8,
        signature_len: usize,
    ) -> bool;
}

/// GF(2^n). A polynomial over it is its coefficients, lowest degree first.
#[repr(C)]
#[derive(Debug)]
pub struct Field {
    n: usize,
    modulus: Vector,
}

impl Field {
    /// The field that `modulus` defines.
    pub fn new(modulus: Modulus) -> Self {
        let mut bits = Vector::default();
        (modulus.exponents()).for_each(|exponent| bits.0[exponent / 64] |= 1 << (exponent % 64));
        Self {
            n: modulus.degree(),
            modulus: bits,
        }
    }

    /// The product.
    pub fn mul(&self, a: &Limbs, b: &Limbs) -> Limbs {
        model_multiply(self, Vector::new(&a.0), Vector::new(&b.0)).limbs()
    }

    /// The inverse, or zero for zero.
    pub fn invert(&self, a: &Limbs) -> Limbs {
        model_invert(self, Vector::new(&a.0)).limbs()
    }

    /// The trace.
    pub fn trace(&self, a: &Limbs) -> bool {
        model_trace(self, Vector::new(&a.0))
    }

    /// The product of two polynomials.
    pub fn product(&self, f: &[Limbs], g: &[Limbs]) -> Vec<Limbs> {
        self.apply(model_product, f, g)
    }

    /// The quotient and the remainder, unless `g` is zero.
    pub fn divide(&self, f: &[Limbs], g: &[Limbs]) -> Option<[Vec<Limbs>; 2]> {
        let operations: [Operation; 2] = [model_quotient, model_remainder];
        (g.iter().any(|c| *c != Limbs::ZERO)).then(|| operations.map(|op| self.apply(op, f, g)))
    }

    /// The monic greatest common divisor.
    pub fn gcd(&self, f: &[Limbs], g: &[Limbs]) -> Vec<Limbs> {
        self.apply(model_gcd, f, g)
    }

    /// The distinct roots, rising, unless `f` is zero.
    pub fn roots(&self, f: &[Limbs]) -> Option<Vec<Limbs>> {
        let (mut roots, mut rng) = (vec![Vector::default(); f.len()], seeded_rng(0));
        let rng = RandomSource::new(&mut rng);
        let count = with_polynomial(f, |f| {
            // SAFETY: `f` is not zero, so it has fewer roots than coefficients.
            (f.len > 0).then(|| unsafe { model_roots(self, f, &rng, roots.as_mut_ptr()) })
        })?;
        Some(roots[..count].iter().map(|root| root.limbs()).collect())
    }

    fn apply(&self, operation: Operation, f: &[Limbs], g: &[Limbs]) -> Vec<Limbs> {
        // SAFETY: the arguments are live, no caller divides by zero, and the result is ours to free.
        unsafe {
            let result = with_polynomial(f, |f| with_polynomial(g, |g| operation(self, f, g)));
            let vectors = slice::from_raw_parts(result.at, result.len);
            let coefficients = vectors.iter().map(|c| c.limbs()).collect();
            model_free(result);
            coefficients
        }
    }
}

/// The value at `point` of a system that is laid out like a public key.
pub fn evaluate(shape: Shape, key: &[u8], point: &[u64]) -> Vec<u64> {
    assert!(shape.point_words().max(shape.value_words()) <= WORDS);
    assert_eq!(key.len(), Layout::Hybrid.byte_len(shape));
    let (equations, variables) = (shape.equations(), shape.variables());
    // SAFETY: the sizes were just checked.
    let value = unsafe { model_evaluate(equations, variables, key.as_ptr(), Vector::new(point)) };
    value.0[..shape.value_words()].to_vec()
}

#[repr(C)]
#[derive(Debug)]
struct Set {
    field: Field,
    /// λ, D, Δ, v, nb_ite and s.
    numbers: [usize; 6],
}

/// GeMSS with any numbers.
#[derive(Debug)]
pub struct Gemss(Set, Parameters);

impl Gemss {
    /// The model of a set, unless its policies are not those of GeMSS.
    pub fn new(parameters: Parameters) -> Option<Self> {
        let of = parameters.numbers();
        let set = Set {
            field: Field::new(Modulus::builtin(of.n).unwrap()),
            numbers: [
                of.level,
                of.degree,
                of.minus,
                of.vinegar,
                of.iterations,
                of.sparsity,
            ],
        };
        (parameters.variant() == Variant::GEMSS).then_some(Self(set, parameters))
    }

    /// The public key of a seed.
    pub fn public_key(&self, seed: &[u8]) -> Vec<u8> {
        assert_eq!(seed.len(), self.1.secret_key_len());
        let mut key = vec![0; self.1.public_key_len()];
        // SAFETY: both slices have the set's sizes.
        unsafe { model_public_key(&self.0, seed.as_ptr(), key.as_mut_ptr()) };
        key
    }

    /// A signature, unless some round fails 200 times.
    pub fn sign(&self, seed: &[u8], rng: &mut impl Rng, message: &[u8]) -> Option<Vec<u8>> {
        assert_eq!(seed.len(), self.1.secret_key_len());
        let (mut signature, rng) = (vec![0; self.1.signature_len()], RandomSource::new(rng));
        let (seed, text, output) = (seed.as_ptr(), message.as_ptr(), signature.as_mut_ptr());
        // SAFETY: the seed and the signature have the set's sizes.
        unsafe { model_sign(&self.0, seed, text, message.len(), &rng, output) }.then_some(signature)
    }

    /// Whether `signature` signs `message`.
    pub fn verify(&self, key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        assert_eq!(key.len(), self.1.public_key_len());
        let (key, text, bytes) = (key.as_ptr(), message.as_ptr(), signature.as_ptr());
        // SAFETY: the key has the set's size, and the other slices come with their lengths.
        unsafe { model_verify(&self.0, key, text, message.len(), bytes, signature.len()) }
    }
}
