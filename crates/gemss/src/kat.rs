//! NIST's known-answer procedure: its random generator, its inputs and its `.rsp` files.
//!
//! ```
//! use gemss::{Backend, kat};
//!
//! let set = "redgemss128".parse()?;
//! let records = kat::inputs().take(1).map(|input| input.answer(set, Backend::current()));
//! let mut file = Vec::new();
//! kat::write_response(&mut file, kat::algorithm_name(&set), records)?;
//! assert!(file.starts_with(b"# RedGeMSS\n\ncount = 0\nseed = 061550234D15"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::convert::Infallible;
use core::fmt;
use std::vec::Vec;
use std::{io, vec};

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use rand_core::{Rng, TryCryptoRng, TryRng, utils};

use crate::runtime::SigningKey;
use crate::{Backend, Error, Parameters};

/// The bytes in a seed of the [`Drbg`].
pub const SEED_LEN: usize = 48;

/// AES-256 CTR_DRBG without a derivation function, as in NIST's `rng.c`.
///
/// It is for reproducing test vectors. Each request re-keys it, so two requests give other bytes
/// than one of their joint length.
#[derive(Clone)]
pub struct Drbg {
    cipher: Aes256,
    counter: u128,
}

impl Drbg {
    /// Starts the generator, with no personalisation.
    pub fn new(seed: &[u8; SEED_LEN]) -> Self {
        let mut drbg = Self {
            cipher: Aes256::new(&[0; 32].into()),
            counter: 0,
        };
        drbg.update(seed);
        drbg
    }

    fn keystream(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            self.cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, data: &[u8; SEED_LEN]) {
        let (mut key, mut counter) = ([0; 32], [0; 16]);
        self.keystream(&mut key);
        self.keystream(&mut counter);
        for (byte, extra) in key.iter_mut().chain(&mut counter).zip(data) {
            *byte ^= extra;
        }
        self.cipher = Aes256::new(&key.into());
        self.counter = u128::from_be_bytes(counter);
    }
}

impl TryRng for Drbg {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.keystream(bytes);
        self.update(&[0; SEED_LEN]);
        Ok(())
    }
}

impl TryCryptoRng for Drbg {}

impl fmt::Debug for Drbg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drbg").finish_non_exhaustive()
    }
}

/// What one record starts from. It is the same for every scheme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// The number of the record, from 0.
    pub count: usize,
    /// The seed of the generator that makes the key pair and then signs.
    pub seed: [u8; SEED_LEN],
    /// The message.
    pub message: Vec<u8>,
}

/// The inputs of record 0, 1, and so on. NIST's files hold the first 100.
pub fn inputs() -> impl Iterator<Item = Input> {
    let mut drbg = Drbg::new(&core::array::from_fn(|k| k as u8));
    (0..).map(move |count| {
        let (mut seed, mut message) = ([0; SEED_LEN], vec![0; 33 * (count + 1)]);
        drbg.fill_bytes(&mut seed);
        drbg.fill_bytes(&mut message);
        Input {
            count,
            seed,
            message,
        }
    })
}

impl Input {
    /// Generates a key pair and signs. For a scheme that is no [`Parameters`], fill in a [`Record`]
    /// from a [`Drbg`] in the same way.
    ///
    /// # Errors
    ///
    /// The parameters are so small that the message has no signature.
    pub fn answer(self, parameters: Parameters, backend: Backend) -> Result<Record, Error> {
        let mut drbg = Drbg::new(&self.seed);
        let key = SigningKey::generate(parameters, &mut drbg).with_backend(backend);
        let signature = key.sign_with_rng(&mut drbg, &self.message)?;
        Ok(Record {
            public_key: key.verifying_key().into_bytes(),
            secret_key: key.as_bytes().to_vec(),
            signed_message: signature.attach(&self.message),
            input: self,
        })
    }
}

/// One record. It displays as its eight lines, whose SHA-256 is PQClean's digest for record 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The number, the seed and the message.
    pub input: Input,
    /// The public key.
    pub public_key: Vec<u8>,
    /// The secret key.
    pub secret_key: Vec<u8>,
    /// The message and its signature, joined as the scheme's NIST interface joins them.
    pub signed_message: Vec<u8>,
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Input {
            count,
            seed,
            message,
        } = &self.input;
        writeln!(f, "count = {count}")?;
        writeln!(f, "seed = {}", UpperHex(seed))?;
        writeln!(f, "mlen = {}", message.len())?;
        writeln!(f, "msg = {}", UpperHex(message))?;
        writeln!(f, "pk = {}", UpperHex(&self.public_key))?;
        writeln!(f, "sk = {}", UpperHex(&self.secret_key))?;
        writeln!(f, "smlen = {}", self.signed_message.len())?;
        writeln!(f, "sm = {}", UpperHex(&self.signed_message))
    }
}

/// Formats bytes a block at a time: a record has megabytes of them.
struct UpperHex<'a>(&'a [u8]);

impl fmt::Display for UpperHex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = [0; 1 << 14];
        self.0.chunks(buffer.len() / 2).try_for_each(|bytes| {
            let digits = &mut buffer[..2 * bytes.len()];
            hex::encode_to_slice(bytes, digits).map_err(|_| fmt::Error)?;
            digits.make_ascii_uppercase();
            f.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
        })
    }
}

/// The name in the first line of a set's `.rsp` file.
pub fn algorithm_name(parameters: &Parameters) -> &'static str {
    const FAMILIES: [(&str, &str); 9] = [
        ("blue", "BlueGeMSS"),
        ("red", "RedGeMSS"),
        ("white", "WhiteGeMSS"),
        ("cyan", "CyanGeMSS"),
        ("magenta", "MagentaGeMSS"),
        ("fgemss", "FGeMSS"),
        ("inner", "Inner_DualModeMS"),
        ("mqsoft-gui", "Gui"),
        ("quartz", "QUARTZ"),
    ];
    let name = parameters.name().unwrap_or_default();
    let family = FAMILIES.iter().find(|(prefix, _)| name.starts_with(prefix));
    family.map_or("GeMSS", |(_, title)| title)
}

/// Writes a whole `.rsp` file, one record at a time.
///
/// # Errors
///
/// Writing fails, or a record is an error, which becomes the source of an [`io::Error`].
pub fn write_response<E: core::error::Error + Send + Sync + 'static>(
    mut writer: impl io::Write,
    algorithm_name: &str,
    records: impl IntoIterator<Item = Result<Record, E>>,
) -> io::Result<()> {
    writeln!(writer, "# {algorithm_name}\n")?;
    for record in records {
        writeln!(writer, "{}", record.map_err(io::Error::other)?)?;
    }
    writer.flush()
}
