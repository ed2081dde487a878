//! The five functions, for any set.
//!
//! Each asks that its pointers be null or good for the lengths in `gemss.h`. Inputs are used up
//! before the first output is written, so a message may overlap its signed form.

use core::ffi::c_ulonglong;
use core::ptr::NonNull;

use gemss::Parameters;
use gemss::runtime::{Signature, SigningKey, VerifyingKeyRef};

use crate::boundary::{Failure, bytes, required, write};
use crate::random::Source;

type Outcome = Result<(), Failure>;

pub(crate) unsafe fn crypto_sign_keypair(set: &Parameters, pk: *mut u8, sk: *mut u8) -> Outcome {
    let (pk, sk) = (required(pk)?, required(sk)?);
    let key =
        SigningKey::try_generate(*set, &mut Source::current()).map_err(|_| Failure::Internal)?;
    // Streaming the key into `pk` would save this copy, but is slower.
    let public = key.verifying_key();
    // SAFETY: `pk` and `sk` have room for the keys.
    unsafe {
        write(pk, public.as_bytes());
        write(sk, key.as_bytes());
    }
    Ok(())
}

pub(crate) unsafe fn crypto_sign(
    set: &Parameters,
    sm: *mut u8,
    smlen: *mut c_ulonglong,
    m: *const u8,
    mlen: c_ulonglong,
    sk: *const u8,
) -> Outcome {
    // SAFETY: `smlen` is null or writable, `m` holds `mlen` bytes, and `sk` a secret key.
    let (smlen, sm, signature) = unsafe {
        let smlen = cleared(smlen)?;
        (smlen, required(sm)?, sign(set, bytes(m, mlen)?, sk)?)
    };
    // SAFETY: `sm` has room for the signature and the message. `copy_from` allows overlap.
    unsafe {
        sm.as_ptr().add(signature.len()).copy_from(m, mlen as usize);
        write(sm, &signature);
        smlen.write(mlen + signature.len() as c_ulonglong);
    }
    Ok(())
}

pub(crate) unsafe fn crypto_sign_open(
    set: &Parameters,
    m: *mut u8,
    mlen: *mut c_ulonglong,
    sm: *const u8,
    smlen: c_ulonglong,
    pk: *const u8,
) -> Outcome {
    // SAFETY: `mlen` is null or writable, `sm` holds `smlen` bytes, and `pk` a public key.
    let (mlen, key, signed) = unsafe { (cleared(mlen)?, public_key(set, pk)?, bytes(sm, smlen)?) };
    let len = key.open(signed)?.len();
    if len > 0 {
        // SAFETY: the message is the last `len` bytes of `sm`, and `m` has room for it.
        unsafe {
            required(m)?
                .as_ptr()
                .copy_from(sm.add(set.signature_len()), len)
        };
    }
    // SAFETY: it was written above.
    unsafe { mlen.write(len as c_ulonglong) };
    Ok(())
}

pub(crate) unsafe fn crypto_sign_signature(
    set: &Parameters,
    sig: *mut u8,
    siglen: *mut usize,
    m: *const u8,
    mlen: usize,
    sk: *const u8,
) -> Outcome {
    // SAFETY: `siglen` is null or writable, `m` holds `mlen` bytes, `sk` a secret key, and `sig` has
    // room for a signature.
    unsafe {
        let (siglen, sig) = (cleared(siglen)?, required(sig)?);
        let signature = sign(set, bytes(m, mlen)?, sk)?;
        write(sig, &signature);
        siglen.write(signature.len());
    }
    Ok(())
}

pub(crate) unsafe fn crypto_sign_verify(
    set: &Parameters,
    sig: *const u8,
    siglen: usize,
    m: *const u8,
    mlen: usize,
    pk: *const u8,
) -> Outcome {
    // SAFETY: `pk` holds a public key, and the other two their lengths.
    let (key, m, sig) = unsafe { (public_key(set, pk)?, bytes(m, mlen)?, bytes(sig, siglen)?) };
    Ok(key.verify(m, sig)?)
}

/// Sets a length to 0, which it stays if the call fails. `len` must be null or writable.
unsafe fn cleared<T: Default>(len: *mut T) -> Result<NonNull<T>, Failure> {
    let len = required(len)?;
    // SAFETY: it is not null, and so writable.
    unsafe { len.write(T::default()) };
    Ok(len)
}

/// `sk` must be null or hold a secret key.
unsafe fn sign(set: &Parameters, message: &[u8], sk: *const u8) -> Result<Signature, Failure> {
    // SAFETY: the caller's promise.
    let key = SigningKey::from_bytes(*set, unsafe { bytes(sk, set.secret_key_len()) }?)?;
    Ok(key.sign_with_rng(&mut Source::current(), message)?)
}

/// `pk` must be null or hold a public key.
unsafe fn public_key<'a>(set: &Parameters, pk: *const u8) -> Result<VerifyingKeyRef<'a>, Failure> {
    // SAFETY: the caller's promise.
    let pk = unsafe { bytes(pk, set.public_key_len()) }?;
    Ok(VerifyingKeyRef::new(*set, pk)?)
}
