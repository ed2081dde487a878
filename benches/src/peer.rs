//! Other implementations, loaded from shared libraries with the NIST `crypto_sign` interface.
//!
//! A folder holds `<set>.so` and any number of `<set>.<variant>.so`, with the set in lower case.
//! Each exports `crypto_sign_keypair`, `crypto_sign` and `crypto_sign_open`, and may export:
//!
//! ```c
//! /* From now on, pass every randombytes call to `source`. */
//! void set_randombytes(void (*source)(unsigned char *out, unsigned long long len));
//! /* Checked against the sizes that the caller expects. */
//! size_t crypto_sign_bytes(void);
//! size_t crypto_sign_publickeybytes(void);
//! size_t crypto_sign_secretkeybytes(void);
//! ```
//!
//! A library without `set_randombytes` must have a random source of its own. Its attempts cannot
//! be counted, and it cannot be given a known-answer generator.

use std::cell::Cell;
use std::env::consts::DLL_EXTENSION;
use std::ffi::{c_int, c_ulonglong};
use std::ops::Deref;
use std::path::Path;
use std::{fs, io, ptr, slice};

use libloading::Library;

type KeypairFn = unsafe extern "C" fn(*mut u8, *mut u8) -> c_int;
/// Signing and opening: output, its length, input, its length, key.
type ConvertFn =
    unsafe extern "C" fn(*mut u8, *mut c_ulonglong, *const u8, c_ulonglong, *const u8) -> c_int;
type SetSourceFn = unsafe extern "C" fn(unsafe extern "C" fn(*mut u8, c_ulonglong));

/// Fills each request of a library's `randombytes`.
pub type Source<'a> = &'a mut dyn FnMut(&mut [u8]);

thread_local! {
    /// Points to the [`Source`] of the call that this thread is making.
    static SOURCE: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) };
}

unsafe extern "C" fn randombytes(out: *mut u8, len: c_ulonglong) {
    // SAFETY: `with_source` keeps the pointer either null or at a live, otherwise unused `Source`.
    let source = unsafe { SOURCE.get().cast::<Source<'_>>().as_mut() };
    let source = source.expect("only key generation and signing draw random bytes");
    // SAFETY: the library passes `len` writable bytes, which are initialised before the borrow.
    source(unsafe {
        out.write_bytes(0, len as usize);
        slice::from_raw_parts_mut(out, len as usize)
    });
}

fn with_source<T>(mut source: Source<'_>, call: impl FnOnce() -> T) -> T {
    let outer = SOURCE.replace((&raw mut source).cast());
    let result = call();
    SOURCE.set(outer);
    result
}

/// Bytes with room after them, for C code that reads and writes whole words.
#[derive(Clone, Debug)]
pub struct Padded {
    buffer: Vec<u8>,
    len: usize,
}

impl Padded {
    fn zeros(len: usize) -> Self {
        let buffer = vec![0; len + 64];
        Self { buffer, len }
    }
}

impl From<&[u8]> for Padded {
    fn from(bytes: &[u8]) -> Self {
        let mut padded = Self::zeros(bytes.len());
        padded.buffer[..bytes.len()].copy_from_slice(bytes);
        padded
    }
}

impl Deref for Padded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

/// The sizes of a parameter set, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// `CRYPTO_PUBLICKEYBYTES`.
    pub public_key: usize,
    /// `CRYPTO_SECRETKEYBYTES`.
    pub secret_key: usize,
    /// `CRYPTO_BYTES`.
    pub signature: usize,
}

/// What `crypto_sign_keypair` writes.
#[derive(Clone, Debug)]
pub struct Keys {
    /// The public key.
    pub public: Padded,
    /// The secret key.
    pub secret: Padded,
}

/// One loaded library.
#[derive(Debug)]
pub struct Peer {
    name: String,
    sizes: Sizes,
    takes_source: bool,
    keypair: KeypairFn,
    sign: ConvertFn,
    open: ConvertFn,
    _library: Library,
}

impl Peer {
    /// Loads every variant of `set` in `folder`, in order of name.
    ///
    /// # Errors
    ///
    /// The folder cannot be read, or [`Peer::load`] fails.
    ///
    /// # Safety
    ///
    /// That of [`Peer::load`], for each file.
    pub unsafe fn load_variants(folder: &Path, set: &str, sizes: Sizes) -> io::Result<Vec<Self>> {
        let mut peers = Vec::new();
        let entries = fs::read_dir(folder).map_err(|error| about(folder, error))?;
        for entry in entries {
            let path = entry?.path();
            if path.extension().is_some_and(|end| end == DLL_EXTENSION)
                && path
                    .file_prefix()
                    .is_some_and(|name| name.eq_ignore_ascii_case(set))
            {
                // SAFETY: the caller vouches for the files of this set.
                peers.push(unsafe { Self::load(&path, sizes) }?);
            }
        }
        peers.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(peers)
    }

    /// Loads one library.
    ///
    /// # Errors
    ///
    /// It cannot be loaded, lacks one of the three functions, or states other sizes.
    ///
    /// # Safety
    ///
    /// The library must follow the interface above with these sizes. If it keeps state between
    /// calls, only one thread may use it at a time.
    pub unsafe fn load(path: &Path, sizes: Sizes) -> io::Result<Self> {
        let failed = |error: libloading::Error| match std::error::Error::source(&error) {
            Some(cause) => about(path, cause),
            None => about(path, error),
        };
        // SAFETY: the caller vouches for the library's code and for the type of each symbol.
        unsafe {
            let library = Library::new(path).map_err(failed)?;
            for (symbol, expected) in [
                ("crypto_sign_publickeybytes", sizes.public_key),
                ("crypto_sign_secretkeybytes", sizes.secret_key),
                ("crypto_sign_bytes", sizes.signature),
            ] {
                let stated = library.get::<unsafe extern "C" fn() -> usize>(symbol);
                let stated = stated.map_or(expected, |size| size());
                if stated != expected {
                    return Err(about(path, format!("{symbol} is {stated}, not {expected}")));
                }
            }
            let hook = library.get::<SetSourceFn>("set_randombytes");
            Ok(Self {
                name: path.file_stem().unwrap_or_default().display().to_string(),
                sizes,
                takes_source: hook.map(|set| set(randombytes)).is_ok(),
                keypair: *library.get("crypto_sign_keypair").map_err(failed)?,
                sign: *library.get("crypto_sign").map_err(failed)?,
                open: *library.get("crypto_sign_open").map_err(failed)?,
                _library: library,
            })
        }
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the library draws from the [`Source`] that it is given.
    pub fn takes_source(&self) -> bool {
        self.takes_source
    }

    /// Generates a key pair.
    ///
    /// # Panics
    ///
    /// The library reports a failure.
    pub fn keypair(&self, source: Source<'_>) -> Keys {
        let mut public = Padded::zeros(self.sizes.public_key);
        let mut secret = Padded::zeros(self.sizes.secret_key);
        // SAFETY: both buffers have the library's sizes.
        let status = with_source(source, || unsafe {
            (self.keypair)(public.buffer.as_mut_ptr(), secret.buffer.as_mut_ptr())
        });
        assert_eq!(status, 0, "{}: crypto_sign_keypair failed", self.name);
        Keys { public, secret }
    }

    /// The signed message, which holds both the signature and `message`.
    ///
    /// # Panics
    ///
    /// The key has another size, or the library reports a failure.
    pub fn sign(&self, secret_key: &Padded, message: &[u8], source: Source<'_>) -> Padded {
        assert_eq!(secret_key.len(), self.sizes.secret_key, "secret key size");
        let room = message.len() + self.sizes.signature;
        // SAFETY: the key has the library's size, and `room` holds a signed message.
        with_source(source, || unsafe {
            convert(self.sign, room, &message.into(), secret_key)
        })
        .unwrap_or_else(|| panic!("{}: crypto_sign failed", self.name))
    }

    /// The message, if `signed` is valid.
    ///
    /// # Panics
    ///
    /// The key has another size.
    pub fn open(&self, public_key: &Padded, signed: &Padded) -> Option<Padded> {
        assert_eq!(public_key.len(), self.sizes.public_key, "public key size");
        // Reference implementations subtract the signature's size unchecked.
        if signed.len() < self.sizes.signature {
            return None;
        }
        // SAFETY: the key has the library's size, and a message is shorter than its signed form.
        unsafe { convert(self.open, signed.len(), signed, public_key) }
    }
}

/// # Safety
///
/// `key` must have the size that `function` reads, and `room` must cover what it writes.
unsafe fn convert(
    function: ConvertFn,
    room: usize,
    input: &Padded,
    key: &Padded,
) -> Option<Padded> {
    let mut output = Padded::zeros(room);
    let (out, mut len) = (output.buffer.as_mut_ptr(), 0);
    let (input, input_len) = (input.buffer.as_ptr(), input.len as c_ulonglong);
    // SAFETY: the caller's promise.
    let status = unsafe { function(out, &mut len, input, input_len, key.buffer.as_ptr()) };
    output.len = room.min(len as usize);
    (status == 0).then_some(output)
}

fn about(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}
