//! A message on its way to a hash.

use std::fmt;
use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};
use gemss::{MessageDigest, MessageHasher};

/// The longest message that is held in memory.
const MAX_HELD: u64 = 1 << 31;
const UNREADABLE: &str = "cannot read the message";

/// A message that can be read once.
pub struct Message<'a> {
    /// Its bytes.
    pub reader: &'a mut dyn BufRead,
    /// Their number, if it is known beforehand.
    pub len: Option<u64>,
}

impl<'a> Message<'a> {
    /// A message in memory.
    pub fn of(bytes: &'a mut &[u8]) -> Self {
        let len = Some(bytes.len() as u64);
        Self { reader: bytes, len }
    }

    /// Passes the message on in pieces, in constant memory.
    pub(crate) fn absorb(self, mut update: impl FnMut(&[u8])) -> Result<()> {
        loop {
            let len = match self.reader.fill_buf() {
                Ok([]) => return Ok(()),
                Ok(piece) => {
                    update(piece);
                    piece.len()
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error).context(UNREADABLE),
            };
            self.reader.consume(len);
        }
    }

    pub(crate) fn digest(self, mut hasher: MessageHasher) -> Result<MessageDigest> {
        self.absorb(|piece| hasher.update(piece))?;
        Ok(hasher.finish())
    }

    /// The whole message, for a scheme that cannot hash it as it comes.
    pub(crate) fn hold(self) -> Result<Vec<u8>> {
        let check = |len: u64| {
            let most = MAX_HELD >> 30;
            ensure!(
                len <= MAX_HELD,
                "this scheme must hold the message in memory, and takes at most {most} GiB"
            );
            Ok(())
        };
        let mut bytes = Vec::new();
        if let Some(len) = self.len {
            check(len)?;
            bytes.try_reserve_exact(len as usize).context(UNREADABLE)?;
        }
        let len = self.reader.take(MAX_HELD + 1).read_to_end(&mut bytes);
        check(len.context(UNREADABLE)? as u64)?;
        Ok(bytes)
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Message")
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}
