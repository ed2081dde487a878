//! Fields that standards name. Each is also the [`GF2n`] of its degree.
//!
//! ```
//! use gf2n::standard::Aes;
//!
//! let [a, b] = ["57", "83"].map(str::parse::<Aes>);
//! assert_eq!((a? * b?).to_le_bytes(), [0xc1]);
//! # Ok::<(), gf2n::DecodeError>(())
//! ```

use crate::GF2n;

/// The field of AES: x^8 + x^4 + x^3 + x + 1.
pub type Aes = GF2n<8>;

/// The field of GHASH: x^128 + x^7 + x^2 + x + 1. A GCM block has x^0 in the *highest* bit of its
/// first byte, so reverse the bits of each byte on the way in and out.
pub type Ghash = GF2n<128>;

/// The field of the curves B-163 and K-163: x^163 + x^7 + x^6 + x^3 + 1.
pub type Nist163 = GF2n<163>;

/// The field of the curves B-233 and K-233: x^233 + x^74 + 1.
pub type Nist233 = GF2n<233>;

/// The field of the curves B-283 and K-283: x^283 + x^12 + x^7 + x^5 + 1.
pub type Nist283 = GF2n<283>;

/// The field of the curves B-409 and K-409: x^409 + x^87 + 1.
pub type Nist409 = GF2n<409>;

/// The field of the curves B-571 and K-571: x^571 + x^10 + x^5 + x^2 + 1.
pub type Nist571 = GF2n<571>;
