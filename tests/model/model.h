/* A deliberately naive model of GeMSS, for the tests to compare the libraries with.
 * It works a bit at a time, takes variable time, and shares no code with them. */
#ifndef MODEL_H
#define MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WORDS = 12 };

/* A bit vector, or a field element whose bit i is the coefficient of x^i. */
typedef struct {
    uint64_t word[WORDS];
} vector;

typedef struct {
    size_t n;
    vector modulus;
} field;

/* Lowest degree first. The last coefficient is not zero, so the zero polynomial has none. */
typedef struct {
    size_t len;
    vector *at;
} polynomial;

/* Each call of `fill` is one request. */
typedef struct {
    void (*fill)(void *state, uint8_t *bytes, size_t len);
    void *state;
} random_source;

static inline bool bit(const vector *v, size_t i) { return v->word[i / 64] >> i % 64 & 1; }

static inline void add_bit(vector *v, size_t i, bool value) {
    v->word[i / 64] ^= (uint64_t)value << i % 64;
}

static inline bool byte_bit(const uint8_t *bytes, size_t i) { return bytes[i / 8] >> i % 8 & 1; }

static inline void add_byte_bit(uint8_t *bytes, size_t i, bool value) {
    bytes[i / 8] ^= (uint8_t)(value << i % 8);
}

static inline vector add(vector a, vector b) {
    for (size_t i = 0; i < WORDS; i++) a.word[i] ^= b.word[i];
    return a;
}

static inline bool is_zero(vector a) {
    for (size_t i = 0; i < WORDS; i++)
        if (a.word[i]) return false;
    return true;
}

/* The first `len` bits of a byte string. */
static inline vector first_bits(const uint8_t *bytes, size_t len) {
    vector v = {{0}};
    for (size_t i = 0; i < len; i++) add_bit(&v, i, byte_bit(bytes, i));
    return v;
}

/* field.c */
vector model_multiply(const field *e, vector a, vector b);
vector model_invert(const field *e, vector a);
bool model_trace(const field *e, vector a);

/* polynomial.c. The caller frees each result, and no argument is changed. */
polynomial model_zeros(size_t len);
void model_free(polynomial f);
polynomial model_product(const field *e, polynomial f, polynomial g);
polynomial model_remainder(const field *e, polynomial f, polynomial g);
polynomial model_quotient(const field *e, polynomial f, polynomial g);
polynomial model_gcd(const field *e, polynomial f, polynomial g);
size_t model_roots(const field *e, polynomial f, random_source *rng, vector *roots);

/* system.c */
size_t model_position(size_t equations, size_t variables, size_t t, size_t i, size_t j);
vector model_evaluate(size_t equations, size_t variables, const uint8_t *key, vector x);
/* In place of both i and j, names the constant term. */
#define CONSTANT SIZE_MAX

/* keccak.c */
void model_sha3(uint8_t *digest, size_t digest_len, const uint8_t *input, size_t len);
void model_shake(size_t level, uint8_t *output, size_t output_len, const uint8_t *input, size_t len);

#endif
