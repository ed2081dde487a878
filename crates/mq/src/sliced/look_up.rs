//! The lookups of one pass, which are most of the work.

use gf2n_simd::{LANES, Wide, WideKernel};

use super::{BLOCKS_PER_PASS, SlicedMap, Slices, TABLE};

/// Maps the nibbles of the first `blocks` blocks to sliced images.
pub(super) struct LookUp<'a> {
    pub(super) map: &'a mut SlicedMap,
    pub(super) blocks: usize,
}

impl WideKernel for LookUp<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Wide>(self, wide: V) {
        if self.blocks * LANES <= V::LANES {
            look_up::<V, 1>(wide, self.map);
        } else {
            look_up::<V, BLOCKS_PER_PASS>(wide, self.map);
        }
    }
}

#[inline(always)]
fn look_up<V: Wide, const VECTORS: usize>(wide: V, map: &mut SlicedMap) {
    let mut byte = 0;
    while byte < map.image_len {
        let tables = &map.tables[byte * map.nibbles.len()..];
        let images = &mut map.images[byte..map.image_len];
        byte += match images.len() {
            1 | 2 => look_up_tile::<V, VECTORS, 1>(wide, tables, &map.nibbles, images),
            3 | 6 | 9 => look_up_tile::<V, VECTORS, 3>(wide, tables, &map.nibbles, images),
            _ => look_up_tile::<V, VECTORS, 4>(wide, tables, &map.nibbles, images),
        };
    }
}

/// Computes `BYTES` bytes of the images, with every sum in a register, and returns that number.
#[inline(always)]
fn look_up_tile<V: Wide, const VECTORS: usize, const BYTES: usize>(
    wide: V,
    tables: &[[u8; TABLE]],
    nibbles: &[Slices],
    images: &mut [Slices],
) -> usize {
    wide.outline(
        #[inline(always)]
        move || {
            let count = nibbles.len();
            let mut rows = [&tables[..count]; BYTES];
            for (byte, row) in rows.iter_mut().enumerate() {
                *row = &tables[byte * count..][..count];
            }
            let mut sums = [[wide.zero(); VECTORS]; BYTES];
            for nibble in 0..count {
                for (sums, row) in sums.iter_mut().zip(rows) {
                    let vectors = nibbles[nibble].0.as_flattened().chunks_exact(V::LANES);
                    for (sum, words) in sums.iter_mut().zip(vectors) {
                        *sum = *sum ^ wide.look_up(&row[nibble], wide.load_first(words));
                    }
                }
            }
            for (image, sums) in images[..BYTES].iter_mut().zip(sums) {
                let vectors = image.0.as_flattened_mut().chunks_exact_mut(V::LANES);
                for (words, sum) in vectors.zip(sums) {
                    words.copy_from_slice(wide.to_array(sum).as_ref());
                }
            }
        },
    );
    BYTES
}
