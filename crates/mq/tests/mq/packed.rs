use mq_gf2::{Error, HybridPacker, Layout, Shape, System, SystemRef};

use crate::model::{self, LAYOUTS, random_system};

fn shapes() -> impl Iterator<Item = (usize, usize)> {
    let small = (0..=17).flat_map(|m| (0..=18).map(move |n| (m, n)));
    small.chain([(100, 107), (163, 61), (256, 20), (333, 33), (1029, 9)])
}

#[test]
fn encodings_match_the_model_and_decode() {
    for (m, n) in shapes() {
        let system = random_system(m, n);
        for layout in LAYOUTS {
            let bytes = system.to_bytes(layout);
            assert_eq!(bytes, model::encode(&system, layout), "{m} {n} {layout:?}");
            assert_eq!(bytes.len(), layout.byte_len(system.shape()));
            assert_eq!(
                System::from_bytes(system.shape(), layout, &bytes).unwrap(),
                system
            );
        }
    }
}

#[test]
fn the_packer_streams_the_hybrid_layout_both_ways() {
    for (m, n) in shapes().filter(|&(m, _)| m > 0) {
        let system = random_system(m, n);
        let (shape, expected) = (system.shape(), model::encode(&system, Layout::Hybrid));
        let mut cells = system.to_bytes(Layout::ByMonomial);

        let (mut packer, mut bytes) = (HybridPacker::new(shape), Vec::new());
        for cell in cells.chunks_mut(shape.cell_bytes()) {
            if let Some(last) = cell.get_mut(m / 8) {
                *last |= u8::MAX << (m % 8);
            }
            bytes.extend(&cell[..m / 8]);
            packer.push_leftovers(&cell[m / 8..]);
        }
        bytes.extend(packer.finish());
        assert_eq!(bytes, expected);

        let (mut packer, mut bytes) = (HybridPacker::new(shape), Vec::new());
        for piece in cells.chunks_mut(11 * shape.cell_bytes()) {
            packer.push_cells(piece, |part| bytes.extend_from_slice(part));
        }
        bytes.extend(packer.finish());
        assert_eq!(bytes, expected);
    }
}

#[test]
fn published_key_sizes_come_out() {
    let len = |layout: Layout, m, n| layout.byte_len(Shape::new(m, n).unwrap());
    assert_eq!(len(Layout::Hybrid, 162, 186), 352_188);
    assert_eq!(len(Layout::Hybrid, 247, 289), 1_293_848);
    assert_eq!(len(Layout::Hybrid, 100, 107), 72_238);
    assert_eq!(len(Layout::Gui, 168, 200), 422_121);
}

#[test]
fn wrong_lengths_and_exactly_the_spare_bits_are_refused() {
    for (m, n) in [(1, 0), (7, 1), (8, 3), (11, 5), (15, 6)] {
        let shape = Shape::new(m, n).unwrap();
        for layout in LAYOUTS {
            let expected = layout.byte_len(shape);
            for actual in [0, expected - 1, expected + 1] {
                let error = SystemRef::new(shape, layout, &vec![0; actual]).unwrap_err();
                assert_eq!(error, Error::Length { expected, actual });
            }
            let used = model::encode(&System::from_fn(shape, |_, _| true), layout);
            for bit in 0..8 * expected {
                let mut bytes = vec![0; expected];
                bytes[bit / 8] = 1 << (bit % 8);
                let is_spare = used[bit / 8] & bytes[bit / 8] == 0;
                let error = SystemRef::new(shape, layout, &bytes).err();
                assert_eq!(error, is_spare.then_some(Error::SpareBits));
            }
        }
    }
}

#[test]
fn absurd_shapes_are_refused() {
    for (equations, variables) in [
        (usize::MAX, 1),
        (1, usize::MAX),
        (0, 1 << 15),
        (1 << 20, 200),
    ] {
        assert_eq!(
            Shape::new(equations, variables),
            Err(Error::TooLarge {
                equations,
                variables
            })
        );
    }
}
