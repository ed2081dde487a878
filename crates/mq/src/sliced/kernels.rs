//! Building the nibble tables, and slicing vectors for them.

use core::ops::Range;

use gf2n_simd::{Kernel, Simd};

use super::look_up::LookUp;
use super::transpose::{slice_words, write_columns};
use super::{BLOCK, BLOCKS_PER_PASS, SlicedMap, TABLE, nibbles_in};

/// The starts of windows of `width` that cover `0..len`. The last overlaps the one before it, so
/// that none runs past the end unless `len` is less than `width`.
#[inline(always)]
fn windows(len: usize, width: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(width)).map(move |k| (k * width).min(len.saturating_sub(width)))
}

pub(super) struct BuildTables<'a> {
    pub(super) map: &'a mut SlicedMap,
    pub(super) first_limb: usize,
    pub(super) rows: &'a [u8],
    pub(super) stride: usize,
}

impl Kernel for BuildTables<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { map, stride, .. } = self;
        let (len, nibbles) = (map.image_len, map.nibbles.len());
        let mut nibble = nibbles_in(&map.limb_bits[..self.first_limb]);
        let mut rest = self.rows;
        for &bits in &map.limb_bits[self.first_limb..] {
            let Some((limb_rows, later)) = rest.split_at_checked(bits * stride) else {
                break;
            };
            rest = later;
            for rows in limb_rows.chunks(4 * stride.max(1)) {
                for start in windows(len, BLOCK) {
                    let sums = subset_sums(simd, rows, stride, start);
                    write_columns(
                        simd,
                        #[inline(always)]
                        |subset| sums[subset],
                        map.tables[start * nibbles + nibble..].as_flattened_mut(),
                        nibbles * TABLE,
                    );
                }
                nibble += 1;
            }
        }
    }
}

/// Every sum of up to four rows, over the 32 bytes from `start`. Bytes past a row's end are junk.
#[inline(always)]
fn subset_sums<S: Simd>(simd: S, rows: &[u8], stride: usize, start: usize) -> [S::Words; TABLE] {
    let mut sums = [simd.zero(); TABLE];
    for bit in 0..4 {
        let rest = rows.get(bit * stride + start..).unwrap_or_default();
        let row = match rest.first_chunk() {
            Some(bytes) => simd.load_bytes(bytes),
            None => {
                let mut bytes = [0; BLOCK];
                bytes[..rest.len()].copy_from_slice(rest);
                simd.load_bytes(&bytes)
            }
        };
        for subset in 0..1 << bit {
            sums[subset | 1 << bit] = sums[subset] ^ row;
        }
    }
    sums
}

pub(super) struct Apply<'a> {
    pub(super) map: &'a mut SlicedMap,
    pub(super) planes: &'a [&'a [u64]],
    pub(super) range: Range<usize>,
    pub(super) images: &'a mut [u8],
    pub(super) last_bytes: &'a mut [u8],
}

impl Kernel for Apply<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { map, range, .. } = self;
        let total = range.len();
        let split = !self.last_bytes.is_empty();
        let width = map.image_len - usize::from(split);
        for pass in (0..total).step_by(BLOCKS_PER_PASS * BLOCK) {
            let blocks = (total - pass).div_ceil(BLOCK).min(BLOCKS_PER_PASS);
            for block in 0..blocks {
                let first = range.start + pass + block * BLOCK;
                cut_nibbles(simd, map, self.planes, first..range.end, block);
            }
            map.backend.run_wide(LookUp { map, blocks });
            for block in 0..blocks {
                let first = pass + block * BLOCK;
                let count = (total - first).min(BLOCK);
                let images = &mut self.images[first * width..][..count * width];
                write_images(simd, map, block, width, images);
                if split {
                    let bytes = simd.to_bytes(simd.load(&map.images[width].0[block]));
                    self.last_bytes[first..][..count].copy_from_slice(&bytes[..count]);
                }
            }
        }
    }
}

/// Slices the first 32 vectors of `range` into `block` of the map's nibbles.
#[inline(always)]
fn cut_nibbles<S: Simd>(
    simd: S,
    map: &mut SlicedMap,
    planes: &[&[u64]],
    range: Range<usize>,
    block: usize,
) {
    let (low_nibbles, four) = (simd.splat(0x0f0f_0f0f_0f0f_0f0f), simd.splat(4));
    let mut nibbles = map.nibbles.as_mut_slice();
    for (plane, bits) in planes.iter().zip(&map.limb_bits) {
        let mut words = &plane[range.start..];
        if words.len() < BLOCK {
            map.padded[..range.len()].copy_from_slice(&words[..range.len()]);
            words = &map.padded;
        }
        let bytes = slice_words(simd, &words.as_chunks().0[0]);
        let (limb, later) = nibbles.split_at_mut(bits.div_ceil(4));
        for (t, byte) in bytes.into_iter().enumerate() {
            if let Some(slices) = limb.get_mut(2 * t) {
                slices.0[block] = simd.to_array(byte & low_nibbles);
            }
            if let Some(slices) = limb.get_mut(2 * t + 1) {
                slices.0[block] = simd.to_array(simd.shr(byte, four) & low_nibbles);
            }
        }
        nibbles = later;
    }
}

/// Turns `block` of the sliced images into strings of `width` bytes, as many as fill `images`.
#[inline(always)]
fn write_images<S: Simd>(
    simd: S,
    map: &mut SlicedMap,
    block: usize,
    width: usize,
    images: &mut [u8],
) {
    let stride = width.max(TABLE);
    let direct = images.len() == BLOCK * stride;
    let output = if direct { &mut *images } else { &mut map.spill };
    for start in windows(width, TABLE) {
        let sliced = &map.images[start..][..TABLE];
        write_columns(
            simd,
            #[inline(always)]
            |byte| simd.load(&sliced[byte].0[block]),
            &mut output[start..],
            stride,
        );
    }
    if width < stride {
        for (image, padded) in images
            .chunks_mut(width.max(1))
            .zip(map.spill.chunks(stride))
        {
            image.copy_from_slice(&padded[..width]);
        }
    } else if !direct {
        images.copy_from_slice(&map.spill[..images.len()]);
    }
}
