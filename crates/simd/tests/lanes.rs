//! Every lane operation of every backend, against a bit-by-bit model.

use std::array::from_fn;

use gf2n_simd::{Backend, BackendError, Kernel, Lone, LoneKernel, Simd, Wide, WideKernel};

fn clmul_model(a: u64, b: u64) -> u128 {
    (0..64)
        .filter(|i| b >> i & 1 == 1)
        .fold(0, |sum, i| sum ^ u128::from(a) << i)
}

struct CheckLone(u64, u64);

impl LoneKernel for CheckLone {
    type Output = ();

    fn run<L: Lone>(self, lone: L) {
        let Self(a, b) = self;
        let expected = [0, 64].map(|at| (clmul_model(a, b) >> at) as u64);
        let separate = lone.clmul(lone.splat(a), lone.splat(b));
        for product in [
            separate,
            lone.clmul_pair(lone.pair(a ^ b, 1) ^ lone.pair(b, b ^ 1)),
        ] {
            assert_eq!(lone.halves(product).map(|half| lone.word(half)), expected);
        }
        assert_eq!(lone.two_words(lone.splat(a), lone.splat(b)), [a, b]);
    }
}

struct Check([u64; 4], [u64; 4]);

impl Kernel for Check {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Self(a, b) = self;
        let (x, y) = (simd.load(&a), simd.load(&b));
        let arrays = |pair: [S::Words; 2]| pair.map(|words| simd.to_array(words));
        let products =
            |b: [u64; 4]| [0, 64].map(|at| from_fn(|i| (clmul_model(a[i], b[i]) >> at) as u64));

        let product = simd.unpack_products(simd.pack_products(simd.clmul(x, y)));
        assert_eq!(
            arrays(simd.halves(product ^ simd.zero_products())),
            products(b)
        );
        assert_eq!(arrays(simd.halves(simd.clsquare(x))), products(a));
        CheckLone(a[0], b[0]).run(simd.lone());
        assert_eq!(
            simd.to_halves(simd.load_halves(&[a[0], a[1]], &[b[2], b[3]])),
            [[a[0], a[1]], [b[2], b[3]]]
        );

        for count in [0, 1, 37, 63, 64] {
            let by = simd.splat(count.into());
            assert_eq!(
                simd.to_array(simd.shl(x, by)),
                a.map(|word| word.unbounded_shl(count))
            );
            assert_eq!(
                simd.to_array(simd.shr(x, by)),
                a.map(|word| word.unbounded_shr(count))
            );
        }
        assert_eq!(simd.to_array(simd.negate(x)), a.map(u64::wrapping_neg));
        assert_eq!(
            arrays(simd.zip_words(x, y)),
            [0, 1].map(|i| [a[i], b[i], a[i + 2], b[i + 2]])
        );
        assert_eq!(
            arrays(simd.zip_halves(x, y)),
            [0, 2].map(|i| [a[i], a[i + 1], b[i], b[i + 1]])
        );
        assert_eq!(
            arrays(simd.unzip_words(x, y)),
            [0, 1].map(|i| [a[i], a[i + 2], b[i], b[i + 2]])
        );

        let bytes = [x, y].map(|words| simd.to_bytes(words));
        assert_eq!(bytes[0][..], a.map(u64::to_le_bytes).concat());
        let zipped = [0, 8].map(|from| from_fn(|i| bytes[i % 2][i / 16 * 16 + from + i % 16 / 2]));
        assert_eq!(
            simd.zip_bytes(x, y).map(|words| simd.to_bytes(words)),
            zipped
        );

        let indices = bytes[1].map(|byte| if byte < 32 { 128 } else { byte & 15 });
        let shuffled = from_fn(|i| {
            *bytes[0]
                .get(i / 16 * 16 + usize::from(indices[i]))
                .unwrap_or(&0)
        });
        assert_eq!(
            simd.to_bytes(simd.shuffle_bytes(x, simd.load_bytes(&indices))),
            shuffled
        );

        let table =
            from_fn(|i| (0..4).fold(0, |sum, bit| sum ^ (bytes[0][bit] * (i as u8 >> bit & 1))));
        let image = simd.map_nibbles(simd.splat_bytes(&table), y & simd.splat(u64::MAX / 17));
        assert_eq!(
            simd.to_bytes(image),
            bytes[1].map(|byte| table[usize::from(byte & 15)])
        );
    }
}

struct CheckWide([u64; 8], [u64; 8]);

impl WideKernel for CheckWide {
    type Output = usize;

    fn run<V: Wide>(self, wide: V) -> usize {
        let (a, b) = (&self.0[..V::LANES], &self.1[..V::LANES]);
        let [x, y] = [a, b].map(|words| wide.load_first(words));
        let expect = |words: V::Words, lane: &dyn Fn(usize) -> u64| {
            let expected: Vec<u64> = (0..V::LANES).map(lane).collect();
            assert_eq!(wide.to_array(words).as_ref(), expected);
        };
        let halves = wide.halves(wide.clmul(x, y) ^ wide.zero_products());
        for (half, (product, unzipped)) in
            halves.into_iter().zip(wide.unzip_words(x, y)).enumerate()
        {
            expect(product, &|i| {
                (clmul_model(a[i], b[i]) >> (64 * half)) as u64
            });
            expect(unzipped, &|i| [a, b].concat()[2 * i + half]);
        }
        let table = from_fn(|nibble| (nibble << 3 ^ nibble) as u8);
        expect(wide.look_up(&table, x & wide.splat(u64::MAX / 17)), &|i| {
            u64::from_le_bytes(a[i].to_le_bytes().map(|byte| table[usize::from(byte & 15)]))
        });
        expect(wide.space_out(x), &|i| [a[i / 2], 0][i % 2]);
        for count in [0, 1, 37, 63, 64] {
            let by = wide.splat(count.into());
            expect(wide.shl(x, by), &|i| a[i].unbounded_shl(count));
            expect(wide.shr(x, by), &|i| a[i].unbounded_shr(count));
        }
        V::LANES
    }
}

#[test]
fn lanes_match_the_model() {
    let mut state = 1u64;
    let mut next = |_| {
        state = state
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_add(1);
        state
    };
    for backend in Backend::available() {
        backend.run(Check([u64::MAX; 4], [u64::MAX, 0, 1, 1 << 63]));
        for _ in 0..200 {
            backend.run(Check(from_fn(&mut next), from_fn(&mut next)));
            let lanes = backend.run_wide(CheckWide(from_fn(&mut next), from_fn(&mut next)));
            assert_eq!(lanes, backend.lanes());
            backend.run_lone(CheckLone(next(0), next(0)));
        }
    }
}

#[test]
fn names_parse_in_any_case() {
    for backend in Backend::available() {
        assert_eq!(backend.name().to_uppercase().parse(), Ok(backend));
    }
    assert_eq!("sse9".parse::<Backend>(), Err(BackendError::Unknown));
}
