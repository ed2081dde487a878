//! One secret linear map applied to many secret vectors.
//!
//! The vectors are taken 32 at a time and cut into nibbles, so that a register holds the same nibble
//! of each. A nibble's share of one output byte is a table of 16 bytes, which is looked up inside a
//! register. Secrets never form an address.

mod kernels;
mod look_up;
mod transpose;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use gf2n_simd::{Backend, LANES};

use crate::secret::wipe;
use kernels::{Apply, BuildTables};

/// The vectors in a block: one for each byte of a register.
const BLOCK: usize = 32;
/// The blocks that share each table load.
const BLOCKS_PER_PASS: usize = 2;
/// The entries in a nibble's table, and the registers in a transposition.
const TABLE: usize = 16;

/// For each block of a pass, the same byte of each of its vectors.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Slices([[u64; LANES]; BLOCKS_PER_PASS]);

/// A GF(2)-linear map, prepared for constant-time application to many vectors.
///
/// An input is a list of limbs, each the low bits of a 64-bit word. An image is a string of bytes.
/// The map is wiped on drop.
///
/// ```
/// use gf2n_simd::Backend;
/// use mq_gf2::SlicedMap;
///
/// let mut map = SlicedMap::new(Backend::current(), &[3], 2);
/// map.set_rows(0, &[1, 0, 0, 1, 0xf0, 0x0f], 2);
/// let mut images = [0; 4];
/// map.apply(&[&[0b011, 0b101]], 0..2, &mut images);
/// assert_eq!(images, [1, 1, 0xf1, 0x0f]);
/// ```
pub struct SlicedMap {
    backend: Backend,
    limb_bits: Vec<usize>,
    image_len: usize,
    /// For each byte of the image, padded to a [`BLOCK`], one table for each nibble of the input.
    tables: Vec<[u8; TABLE]>,
    nibbles: Vec<Slices>,
    /// At least [`TABLE`] long, so that short images can be transposed like long ones.
    images: Vec<Slices>,
    /// The last, incomplete block of a plane.
    padded: Vec<u64>,
    /// The images of a block that is incomplete, or whose images are shorter than [`TABLE`].
    spill: Vec<u8>,
}

impl SlicedMap {
    /// The zero map from limbs of the given numbers of bits to images of `image_len` bytes.
    ///
    /// # Panics
    ///
    /// A limb has more than 64 bits.
    pub fn new(backend: Backend, limb_bits: &[usize], image_len: usize) -> Self {
        assert!(limb_bits.iter().all(|&bits| bits <= 64), "limb too wide");
        let nibbles = nibbles_in(limb_bits);
        Self {
            backend,
            limb_bits: limb_bits.to_vec(),
            image_len,
            tables: vec![[0; TABLE]; image_len.max(BLOCK) * nibbles],
            nibbles: vec![Slices::default(); nibbles],
            images: vec![Slices::default(); image_len.max(TABLE)],
            padded: vec![0; BLOCK],
            spill: vec![0; BLOCK * image_len.max(TABLE)],
        }
    }

    /// Sets the images of the input bits, from the first bit of limb `first_limb` on, for as many
    /// whole limbs as `rows` covers. Each image is the start of `stride` bytes of `rows`.
    ///
    /// # Panics
    ///
    /// `stride` is less than the length of an image, or the map has no such limb.
    pub fn set_rows(&mut self, first_limb: usize, rows: &[u8], stride: usize) {
        assert!(stride >= self.image_len, "rows shorter than images");
        self.backend.run(BuildTables {
            map: self,
            first_limb,
            rows,
            stride,
        });
    }

    /// Writes the images of the vectors in `range`, one after another. `planes[k][j]` is limb `k` of
    /// vector `j`; its bits above the limb's width are ignored.
    ///
    /// # Panics
    ///
    /// A plane is missing or too short, or `images` has the wrong length.
    pub fn apply(&mut self, planes: &[&[u64]], range: Range<usize>, images: &mut [u8]) {
        self.apply_split(planes, range, images, &mut []);
    }

    /// Like [`SlicedMap::apply`], but if `last_bytes` is not empty, the last byte of each image goes
    /// there and is left out of `images`.
    ///
    /// # Panics
    ///
    /// A plane is missing or too short, or an output has the wrong length.
    pub fn apply_split(
        &mut self,
        planes: &[&[u64]],
        range: Range<usize>,
        images: &mut [u8],
        last_bytes: &mut [u8],
    ) {
        assert_eq!(
            planes.len(),
            self.limb_bits.len(),
            "one plane for each limb"
        );
        assert!(last_bytes.is_empty() || last_bytes.len() == range.len());
        assert_eq!(
            images.len() + last_bytes.len(),
            range.len() * self.image_len
        );
        self.backend.run(Apply {
            map: self,
            planes,
            range,
            images,
            last_bytes,
        });
    }
}

fn nibbles_in(limb_bits: &[usize]) -> usize {
    limb_bits.iter().map(|bits| bits.div_ceil(4)).sum()
}

impl Drop for SlicedMap {
    fn drop(&mut self) {
        wipe(&mut self.tables);
        wipe(&mut self.nibbles);
        wipe(&mut self.images);
        wipe(&mut self.padded);
        wipe(&mut self.spill);
    }
}

impl fmt::Debug for SlicedMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedMap")
            .field("limb_bits", &self.limb_bits)
            .field("image_len", &self.image_len)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(state: &mut u64) -> u64 {
        *state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        *state ^ (*state >> 29)
    }

    #[test]
    fn images_are_sums_of_rows() {
        let shapes: [(&[usize], usize); 6] = [
            (&[], 3),
            (&[1], 1),
            (&[64, 64, 46, 12], 21),
            (&[9, 0, 64], 16),
            (&[33], 17),
            (&[64, 5], 99),
        ];
        let state = &mut 1;
        for (limb_bits, len) in shapes {
            let stride = len + 2;
            let bits: Vec<(usize, usize)> = (0..limb_bits.len())
                .flat_map(|limb| (0..limb_bits[limb]).map(move |bit| (limb, bit)))
                .collect();
            let rows: Vec<u8> = (0..bits.len() * stride)
                .map(|_| noise(state) as u8)
                .collect();
            let planes: Vec<Vec<u64>> = (limb_bits.iter())
                .map(|_| (0..140).map(|_| noise(state)).collect())
                .collect();
            let planes: Vec<&[u64]> = planes.iter().map(Vec::as_slice).collect();
            let image = |j: usize, byte: usize| {
                let chosen = (bits.iter().zip(rows.chunks(stride)))
                    .filter(|&(&(limb, bit), _)| planes[limb][j] >> bit & 1 == 1);
                chosen.fold(0, |sum, (_, row)| sum ^ row[byte])
            };
            for backend in Backend::available() {
                let mut map = SlicedMap::new(backend, limb_bits, len);
                map.set_rows(0, &rows, stride);
                for range in [0..0, 139..140, 3..35, 1..66, 5..101, 0..140] {
                    let bytes = |bytes: Range<usize>| -> Vec<u8> {
                        let of = |j| bytes.clone().map(move |byte| image(j, byte));
                        range.clone().flat_map(of).collect()
                    };
                    let mut images = vec![0; range.len() * len];
                    map.apply(&planes, range.clone(), &mut images);
                    assert_eq!(images, bytes(0..len), "{backend} {limb_bits:?} {range:?}");

                    let (heads, last) = images.split_at_mut(range.len() * (len - 1));
                    map.apply_split(&planes, range.clone(), heads, last);
                    assert_eq!(heads, bytes(0..len - 1));
                    assert_eq!(last, bytes(len - 1..len));
                }
            }
        }
    }
}
