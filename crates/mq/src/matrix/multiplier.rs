//! Multiplies many vectors by one matrix.

use alloc::vec;
use alloc::vec::Vec;

use gf2n_simd::Backend;

use super::BitMatrix;
use crate::secret::wipe;
use crate::{SlicedMap, bits};

/// The vectors that are handed to the map at a time.
const SLAB: usize = 128;

/// The map x ↦ x·A, with scratch space that is wiped on drop.
pub(crate) struct Multiplier {
    backend: Backend,
    columns: usize,
    map: SlicedMap,
    vector: Vec<u64>,
    /// For each word of a vector, that word of every vector in the slab.
    planes: Vec<u64>,
    images: Vec<u8>,
}

impl BitMatrix {
    pub(crate) fn multiplier(&self, backend: Backend) -> Multiplier {
        let (words, image_len) = (bits::words_for(self.rows), self.columns.div_ceil(8).max(1));
        let limb_bits: Vec<usize> = (0..words)
            .map(|limb| (self.rows - 64 * limb).min(64))
            .collect();
        let mut map = SlicedMap::new(backend, &limb_bits, image_len);
        let mut images = vec![0; SLAB * image_len];
        for (limb, &rows) in limb_bits.iter().enumerate() {
            let block = &mut images[..rows * image_len];
            for (i, bytes) in block.chunks_exact_mut(image_len).enumerate() {
                bits::to_le_bytes(bytes, self.row(64 * limb + i));
            }
            map.set_rows(limb, block, image_len);
        }
        Multiplier {
            backend,
            columns: self.columns,
            map,
            vector: vec![0; words],
            planes: vec![0; words * SLAB],
            images,
        }
    }
}

impl Multiplier {
    /// The product of `left` and the matrix.
    pub(crate) fn apply(&mut self, left: &BitMatrix) -> BitMatrix {
        let mut product = BitMatrix::zero(left.rows, self.columns).with_backend(self.backend);
        self.apply_each(
            left.rows,
            |i, words| words.copy_from_slice(left.row(i)),
            |i, image| bits::from_le_bytes(product.row_mut(i), image),
        );
        product
    }

    /// For each index below `count`, has `read` write a vector and gives `write` its image, in
    /// ⌈columns/8⌉ bytes.
    pub(crate) fn apply_each(
        &mut self,
        count: usize,
        mut read: impl FnMut(usize, &mut [u64]),
        mut write: impl FnMut(usize, &[u8]),
    ) {
        let image_len = self.images.len() / SLAB;
        for first in (0..count).step_by(SLAB) {
            let len = SLAB.min(count - first);
            for i in 0..len {
                read(first + i, &mut self.vector);
                for (plane, &word) in self.planes.chunks_exact_mut(SLAB).zip(&self.vector) {
                    plane[i] = word;
                }
            }
            let planes: Vec<&[u64]> = self.planes.chunks_exact(SLAB).collect();
            let images = &mut self.images[..len * image_len];
            self.map.apply(&planes, 0..len, images);
            for (i, image) in images.chunks_exact(image_len).enumerate() {
                write(first + i, &image[..self.columns.div_ceil(8)]);
            }
        }
    }
}

impl Drop for Multiplier {
    fn drop(&mut self) {
        wipe(&mut self.vector);
        wipe(&mut self.planes);
        wipe(&mut self.images);
    }
}
