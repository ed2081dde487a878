//! The hashes of messages, and the SHAKE streams of seeds.

mod batch;

use core::fmt;

use sha1::Sha1;
use sha2::{Sha256, Sha384, Sha512};
use sha3::digest::{FixedOutput, Update};
use sha3::{Sha3_256, Sha3_384, Sha3_512};
use shake::{ExtendableOutput, Shake128, Shake128Reader, Shake256, Shake256Reader, XofReader};

use crate::HashFamily;
use crate::stack::wiped_sponge;

const MAX_DIGEST_LEN: usize = 64;

macro_rules! hash_functions {
    ($($hash:ident: $len:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum HashFunction {
            $($hash,)*
        }

        #[derive(Clone)]
        enum State {
            $($hash($hash),)*
        }

        impl HashFunction {
            /// The bytes in a digest.
            pub(crate) const fn len(self) -> usize {
                match self {
                    $(Self::$hash => $len,)*
                }
            }

            /// The digest of the pieces joined. Short inputs feel the moves of a [`MessageHasher`].
            pub(crate) fn digest(self, pieces: &[&[u8]]) -> MessageDigest {
                match self {
                    $(Self::$hash => {
                        let mut state = $hash::default();
                        pieces.iter().for_each(|piece| state.update(piece));
                        MessageDigest::new(self, &state.finalize_fixed())
                    })*
                }
            }

            pub(crate) fn hasher(self) -> MessageHasher {
                MessageHasher(match self {
                    $(Self::$hash => State::$hash($hash::default()),)*
                })
            }
        }

        impl MessageHasher {
            /// Adds the next piece of the message.
            pub fn update(&mut self, piece: &[u8]) {
                match &mut self.0 {
                    $(State::$hash(state) => state.update(piece),)*
                }
            }

            /// The digest of all the pieces.
            pub fn finish(self) -> MessageDigest {
                match self.0 {
                    $(State::$hash(state) => {
                        MessageDigest::new(HashFunction::$hash, &state.finalize_fixed())
                    })*
                }
            }
        }
    };
}

hash_functions! {
    Sha3_256: 32,
    Sha3_384: 48,
    Sha3_512: 64,
    Sha256: 32,
    Sha384: 48,
    Sha512: 64,
    Sha1: 20,
}

impl HashFunction {
    pub(crate) const fn new(family: HashFamily, level: usize) -> Self {
        match (family, level) {
            (HashFamily::Sha3, 128) => Self::Sha3_256,
            (HashFamily::Sha3, 192) => Self::Sha3_384,
            (HashFamily::Sha3, _) => Self::Sha3_512,
            (HashFamily::Sha2, 128) => Self::Sha256,
            (HashFamily::Sha2, 192) => Self::Sha384,
            (HashFamily::Sha2, _) => Self::Sha512,
            (HashFamily::Sha1, _) => Self::Sha1,
        }
    }
}

/// Hashes a message of any length, piece by piece, in constant memory.
///
/// [`Parameters::hasher`](crate::Parameters::hasher) makes one. With `std` it is an `io::Write`, so
/// `io::copy` can fill it.
#[derive(Clone)]
pub struct MessageHasher(State);

impl MessageHasher {
    /// The digest of what `feed` writes.
    pub(crate) fn fed_by(
        mut self,
        feed: impl Fn(&mut Self) -> signature::Result<()>,
    ) -> signature::Result<MessageDigest> {
        feed(&mut self).map(|()| self.finish())
    }
}

impl Update for MessageHasher {
    fn update(&mut self, piece: &[u8]) {
        self.update(piece);
    }
}

#[cfg(feature = "std")]
impl std::io::Write for MessageHasher {
    fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
        self.update(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for MessageHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageHasher").finish_non_exhaustive()
    }
}

/// The digest of a message: all that signing and verifying need of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageDigest {
    function: HashFunction,
    bytes: [u8; MAX_DIGEST_LEN],
}

impl MessageDigest {
    pub(crate) fn new(function: HashFunction, digest: &[u8]) -> Self {
        let mut bytes = [0; MAX_DIGEST_LEN];
        bytes[..digest.len()].copy_from_slice(digest);
        Self { function, bytes }
    }

    /// The output of the hash.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.function.len()]
    }

    pub(crate) fn check_function(&self, expected: HashFunction) -> Result<(), crate::Error> {
        (self.function == expected)
            .then_some(())
            .ok_or(crate::Error::WrongHash)
    }

    /// The digest of this digest followed by `suffix`.
    pub(crate) fn rehash(&self, suffix: &[u8]) -> Self {
        self.function.digest(&[self.as_bytes(), suffix])
    }

    /// The first link of the digest chain. An empty salt is no salt.
    pub(crate) fn salted(&self, salt: &[u8]) -> Self {
        if salt.is_empty() {
            *self
        } else {
            self.rehash(salt)
        }
    }
}

/// The output of SHAKE128 at level 128, and of SHAKE256 above it. It is wiped on drop.
pub(crate) enum Stream {
    Shake128(Shake128Reader),
    Shake256(Shake256Reader),
}

impl Stream {
    pub(crate) fn new(level: usize, pieces: &[&[u8]]) -> Self {
        fn absorb<X: Default + ExtendableOutput>(pieces: &[&[u8]]) -> X::Reader {
            let mut sponge = X::default();
            for piece in pieces {
                sponge.update(piece);
            }
            sponge.finalize_xof()
        }
        // The padding of a structure that is built next would carry the state to the heap.
        wiped_sponge(|| match level {
            128 => Self::Shake128(absorb::<Shake128>(pieces)),
            _ => Self::Shake256(absorb::<Shake256>(pieces)),
        })
    }

    pub(crate) fn read(&mut self, bytes: &mut [u8]) {
        match self {
            Self::Shake128(reader) => reader.read(bytes),
            Self::Shake256(reader) => reader.read(bytes),
        }
    }

    pub(crate) fn read_words(&mut self, words: &mut [u64]) {
        wiped_sponge(|| {
            const PIECE: usize = 128;
            let mut buffer = [0; 8 * PIECE];
            for words in words.chunks_mut(PIECE) {
                let bytes = &mut buffer[..size_of_val(words)];
                self.read(bytes);
                mq_gf2::bits::from_le_bytes(words, bytes);
            }
        })
    }
}
