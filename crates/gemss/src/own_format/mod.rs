//! What NIST Gui and DualModeMS share: secret keys that are stored in full, and not as seeds.

mod manners;
mod typed;

use alloc::vec::Vec;

use mq_gf2::{Backend, BitMatrix, bits};

use crate::{Error, Item};
pub(crate) use manners::key_manners;
pub(crate) use typed::typed_keys;

pub(crate) const fn damaged_secret_key(fault: &'static str) -> Error {
    Error::DamagedKey {
        item: Item::SecretKey,
        fault,
    }
}

pub(crate) const SINGULAR: Error = damaged_secret_key("one of its matrices has no inverse");

/// Reads the square matrix whose rows are equal parts of `bytes`. Spare bits are dropped.
pub(crate) fn read_matrix(bytes: &[u8], dimension: usize, backend: Backend) -> BitMatrix {
    let row_len = bytes.len() / dimension;
    BitMatrix::from_rows(dimension, dimension, |index, row| {
        bits::from_le_bytes(row, &bytes[index * row_len..][..row_len]);
    })
    .with_backend(backend)
}

/// Writes the rows of `matrix` to equal parts of `bytes`.
pub(crate) fn write_matrix(bytes: &mut [u8], matrix: &BitMatrix) {
    let row_len = bytes.len() / matrix.rows();
    for (index, row) in bytes.chunks_exact_mut(row_len).enumerate() {
        bits::to_le_bytes(row, matrix.row(index));
    }
}

/// The bytes of a secret key. They are wiped on drop, at the speed of `memset`.
#[derive(Clone)]
pub(crate) struct KeyBytes(pub(crate) Vec<u8>);

impl Drop for KeyBytes {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(self.0.as_slice());
    }
}
