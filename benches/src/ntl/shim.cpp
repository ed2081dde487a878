// A C interface to the parts of NTL that the benchmarks time. mod.rs documents each function.

#include <NTL/GF2EXFactoring.h>

#include <cstddef>

using namespace NTL;

namespace {

// The little-endian bytes of an element of any field.
struct Bytes {
    unsigned char bytes[72];
};

GF2E decode(const Bytes &element) {
    return conv<GF2E>(GF2XFromBytes(element.bytes, sizeof element.bytes));
}

void encode(Bytes &out, const GF2E &element) {
    BytesFromGF2X(out.bytes, rep(element), sizeof out.bytes);
}

// Makes `field` NTL's current one, and returns a new polynomial that `fill` has written.
template <class Fill> GF2EX *make(const GF2EContext *field, Fill fill) {
    field->restore();
    auto *result = new GF2EX;
    fill(*result);
    return result;
}

template <class Step> void chain(const GF2EContext *field, Bytes *value, size_t count, Step step) {
    field->restore();
    GF2E x = decode(*value);
    while (count--) step(x);
    encode(*value, x);
}

} // namespace

extern "C" {

bool ntl_has_pclmul() noexcept {
#ifdef NTL_HAVE_PCLMUL
    return true;
#else
    return false;
#endif
}

GF2EContext *ntl_field_new(const size_t *exponents, size_t count) noexcept {
    GF2X modulus;
    for (size_t i = 0; i < count; i++) SetCoeff(modulus, exponents[i]);
    return new GF2EContext(modulus);
}

void ntl_field_free(GF2EContext *field) noexcept { delete field; }

void ntl_mul_chain(const GF2EContext *field, Bytes *value, const Bytes *factor,
                   size_t count) noexcept {
    field->restore();
    const GF2E y = decode(*factor);
    chain(field, value, count, [&](GF2E &x) { mul(x, x, y); });
}

void ntl_square_chain(const GF2EContext *field, Bytes *value, size_t count) noexcept {
    chain(field, value, count, [](GF2E &x) { sqr(x, x); });
}

void ntl_invert_chain(const GF2EContext *field, Bytes *value, size_t count) noexcept {
    chain(field, value, count, [](GF2E &x) {
        if (!IsZero(x)) inv(x, x);
        x += 1;
        sqr(x, x);
    });
}

GF2EX *ntl_poly_new(const GF2EContext *field, const Bytes *coefficients, size_t len) noexcept {
    return make(field, [&](GF2EX &f) {
        for (size_t i = len; i--;) SetCoeff(f, i, decode(coefficients[i]));
    });
}

void ntl_poly_free(GF2EX *f) noexcept { delete f; }

size_t ntl_poly_len(const GF2EX *f) noexcept { return deg(*f) + 1; }

void ntl_poly_coefficient(const GF2EContext *field, const GF2EX *f, size_t index,
                          Bytes *out) noexcept {
    field->restore();
    encode(*out, coeff(*f, index));
}

GF2EX *ntl_poly_frobenius(const GF2EContext *field, const GF2EX *f) noexcept {
    return make(field, [&](GF2EX &power) {
        GF2EX monic = *f;
        MakeMonic(monic);
        FrobeniusMap(power, GF2EXModulus(monic));
    });
}

GF2EX *ntl_poly_add_x(const GF2EContext *field, const GF2EX *f) noexcept {
    return make(field, [&](GF2EX &sum) { add(sum, *f, GF2EX(INIT_MONO, 1)); });
}

GF2EX *ntl_poly_gcd(const GF2EContext *field, const GF2EX *f, const GF2EX *g) noexcept {
    return make(field, [&](GF2EX &gcd) { GCD(gcd, *f, *g); });
}

void ntl_poly_split(const GF2EContext *field, const GF2EX *f, Bytes *roots) noexcept {
    field->restore();
    vec_GF2E found;
    FindRoots(found, *f);
    for (long i = 0; i < found.length(); i++) encode(roots[i], found[i]);
}
}
