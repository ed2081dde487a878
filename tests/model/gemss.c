/* Key generation, signing and verification, in the letters of the specification. */
#include <stdlib.h>

#include "model.h"

enum { MOST_BITS = 64 * WORDS, MOST_ATTEMPTS = 200, DIGEST_ROOM = 64 };

typedef struct {
    field e;
    size_t level, degree, minus, vinegar, iterations, sparsity;
} parameters;

/* coefficient X^exponent w_a w_b, where an index of `CONSTANT` leaves that bit out. */
typedef struct {
    size_t exponent, a, b;
    vector coefficient;
} term;

typedef struct {
    size_t term_count;
    term *terms;
    vector s_inverse[MOST_BITS], t_inverse[MOST_BITS];
} secret_key;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) abort();
    return memory;
}

static size_t equations(const parameters *p) { return p->e.n - p->minus; }
static size_t variables(const parameters *p) { return p->e.n + p->vinegar; }

static vector slice(vector v, size_t start, size_t len) {
    vector part = {{0}};
    for (size_t i = 0; i < len; i++) add_bit(&part, i, bit(&v, start + i));
    return part;
}

static vector join(vector low, size_t low_len, vector high, size_t high_len) {
    for (size_t i = 0; i < high_len; i++) add_bit(&low, low_len + i, bit(&high, i));
    return low;
}

static vector times_matrix(vector x, const vector *rows, size_t dimension) {
    vector image = {{0}};
    for (size_t i = 0; i < dimension; i++)
        if (bit(&x, i)) image = add(image, rows[i]);
    return image;
}

/* Gauss-Jordan elimination, which destroys `rows`. */
static void invert_matrix(vector *rows, vector *inverse, size_t dimension) {
    for (size_t i = 0; i < dimension; i++) add_bit(&inverse[i], i, true);
    for (size_t column = 0; column < dimension; column++) {
        for (size_t i = column + 1; !bit(&rows[column], column); i++) {
            rows[column] = add(rows[column], rows[i]);
            inverse[column] = add(inverse[column], inverse[i]);
        }
        for (size_t i = 0; i < dimension; i++) {
            if (i == column || !bit(&rows[i], column)) continue;
            rows[i] = add(rows[i], rows[column]);
            inverse[i] = add(inverse[i], inverse[column]);
        }
    }
}

static size_t ones(size_t x) { return x == 0 ? 0 : x % 2 + ones(x / 2); }

/* A sparse set lacks the largest odd exponents. */
static bool has_exponent(const parameters *p, size_t exponent) {
    if (ones(exponent) > 2) return false;
    size_t larger_odd = 0;
    for (size_t other = exponent + 2; other < p->degree; other += 2) larger_odd += ones(other) <= 2;
    return exponent % 2 == 0 || larger_odd >= p->sparsity;
}

static void list_terms(const parameters *p, secret_key *key) {
    size_t v = p->vinegar;
    term *next = key->terms = allocate((v + 16) * (v + 16), sizeof(term));
    for (size_t e = 0; e < p->degree; e++) {
        if (!has_exponent(p, e)) continue;
        *next++ = (term){.exponent = e, .a = CONSTANT, .b = CONSTANT};
        for (size_t a = 0; a < v; a++) {
            if (ones(e) == 1) *next++ = (term){.exponent = e, .a = a, .b = CONSTANT};
            for (size_t b = a; e == 0 && b < v; b++) *next++ = (term){.a = a, .b = b};
        }
    }
    key->term_count = (size_t)(next - key->terms);
}

static vector read_words(const uint8_t **stream, size_t words, size_t bits_kept) {
    *stream += 8 * words;
    return first_bits(*stream - 8 * words, bits_kept);
}

/* Reads the triangles L and R, and writes L times the transpose of R. */
static void read_matrix(const uint8_t **stream, vector *rows, size_t dimension) {
    vector *l = allocate(2 * dimension, sizeof(vector)), *r = l + dimension;
    for (size_t k = 0; k < 2 * dimension; k++) {
        size_t i = k % dimension;
        l[k] = read_words(stream, i / 64 + 1, i);
        add_bit(&l[k], i, true);
    }
    for (size_t i = 0; i < dimension; i++)
        for (size_t j = 0; j < dimension; j++)
            for (size_t k = 0; k <= i && k <= j; k++)
                add_bit(&rows[i], j, bit(&l[i], k) & bit(&r[j], k));
    free(l);
}

static secret_key *expand(const parameters *p, const uint8_t *seed) {
    secret_key *key = allocate(1, sizeof(secret_key));
    list_terms(p, key);
    size_t n = p->e.n, enough = 8 * (variables(p) / 64 + 1) * (key->term_count + 4 * variables(p));
    uint8_t *bytes = allocate(enough, 1);
    model_shake(p->level, bytes, enough, seed, p->level / 8);
    const uint8_t *stream = bytes;
    for (size_t k = 0; k < key->term_count; k++)
        key->terms[k].coefficient = read_words(&stream, (n + 63) / 64, n);
    read_matrix(&stream, key->s_inverse, variables(p));
    read_matrix(&stream, key->t_inverse, n);
    free(bytes);
    return key;
}

static void free_key(secret_key *key) {
    free(key->terms);
    free(key);
}

/* F(X, w) as a polynomial in X. */
static polynomial fix_vinegar(const parameters *p, const secret_key *key, vector w) {
    polynomial f = model_zeros(p->degree + 1);
    add_bit(&f.at[p->degree], 0, true);
    for (const term *t = key->terms; t < key->terms + key->term_count; t++)
        if ((t->a == CONSTANT || bit(&w, t->a)) && (t->b == CONSTANT || bit(&w, t->b)))
            f.at[t->exponent] = add(f.at[t->exponent], t->coefficient);
    return f;
}

/* P(x), from y = x S. */
static vector public_map(const parameters *p, const secret_key *key, const vector *t, vector y) {
    const field *e = &p->e;
    vector squares[16] = {slice(y, 0, e->n)};
    for (size_t i = 1; p->degree >> i; i++)
        squares[i] = model_multiply(e, squares[i - 1], squares[i - 1]);
    polynomial f = fix_vinegar(p, key, slice(y, e->n, p->vinegar));
    vector value = {{0}};
    for (size_t exponent = 0; exponent < f.len; exponent++) {
        vector product = f.at[exponent];
        if (is_zero(product)) continue;
        for (size_t i = 0; exponent >> i; i++)
            if (exponent >> i & 1) product = model_multiply(e, product, squares[i]);
        value = add(value, product);
    }
    model_free(f);
    return times_matrix(value, t, e->n);
}

static void write_coefficient(const parameters *p, uint8_t *pk, size_t i, size_t j, vector q) {
    for (size_t t = 0; t < equations(p); t++)
        add_byte_bit(pk, model_position(equations(p), variables(p), t, i, j), bit(&q, t));
}

/* `pk` starts as zeros. */
void model_public_key(const parameters *p, const uint8_t *seed, uint8_t *pk) {
    secret_key *key = expand(p, seed);
    size_t count = variables(p);
    vector *s = allocate(3 * count, sizeof(vector)), *t = s + count, *at_unit = t + count;
    invert_matrix(key->s_inverse, s, count);
    invert_matrix(key->t_inverse, t, p->e.n);

    vector q = public_map(p, key, t, (vector){{0}});
    write_coefficient(p, pk, CONSTANT, CONSTANT, q);
    for (size_t j = 0; j < count; j++) {
        at_unit[j] = public_map(p, key, t, s[j]);
        write_coefficient(p, pk, j, j, add(at_unit[j], q));
        for (size_t i = 0; i < j; i++) {
            vector at_both = public_map(p, key, t, add(s[i], s[j]));
            write_coefficient(p, pk, i, j, add(add(at_both, q), add(at_unit[i], at_unit[j])));
        }
    }
    free(s);
    free_key(key);
}

/* The d_i of a round, counted from 0. */
static vector target(const parameters *p, const uint8_t *message, size_t len, size_t round) {
    uint8_t digest[DIGEST_ROOM];
    model_sha3(digest, p->level / 4, message, len);
    for (size_t i = 0; i < round; i++) model_sha3(digest, p->level / 4, digest, p->level / 4);
    return first_bits(digest, equations(p));
}

static uint64_t root_index(const parameters *p, vector u) {
    uint8_t bytes[8 * WORDS] = {0}, digest[DIGEST_ROOM];
    for (size_t i = 0; i < p->e.n; i++) add_byte_bit(bytes, i, bit(&u, i));
    model_sha3(digest, p->level / 4, bytes, (p->e.n + 7) / 8);
    return first_bits(digest, 64).word[0];
}

/* One attempt to write a preimage of d to `y`. */
static bool attempt(const parameters *p, const secret_key *key, random_source *rng, vector d,
                    vector *y) {
    size_t n = p->e.n, m = equations(p);
    uint8_t bytes[8 * WORDS] = {0};
    rng->fill(rng->state, bytes + m / 8, (n + 7) / 8 - m / 8);
    vector extended = join(d, m, slice(first_bits(bytes, n), m, p->minus), p->minus);
    vector u = times_matrix(extended, key->t_inverse, n);
    rng->fill(rng->state, bytes, (p->vinegar + 7) / 8);
    vector w = first_bits(bytes, p->vinegar);

    polynomial f = fix_vinegar(p, key, w), roots = model_zeros(p->degree);
    f.at[0] = add(f.at[0], u);
    size_t count = model_roots(&p->e, f, rng, roots.at);
    if (count > 0) {
        vector z = roots.at[root_index(p, u) % count];
        *y = times_matrix(join(z, n, w, p->vinegar), key->s_inverse, variables(p));
    }
    model_free(f);
    model_free(roots);
    return count > 0;
}

/* Where the x_i of a round starts in a signature. */
static size_t extra_start(const parameters *p, size_t round) {
    return equations(p) + (p->iterations - 1 - round) * (p->minus + p->vinegar);
}

/* `signature` starts as zeros. At toy sizes a target may have no preimage, so this can fail. */
bool model_sign(const parameters *p, const uint8_t *seed, const uint8_t *message, size_t len,
                random_source *rng, uint8_t *signature) {
    secret_key *key = expand(p, seed);
    size_t m = equations(p);
    vector y = {{0}};
    bool found = true;
    for (size_t round = 0; found && round < p->iterations; round++) {
        vector d = add(target(p, message, len, round), slice(y, 0, m));
        found = false;
        for (size_t k = 0; !found && k < MOST_ATTEMPTS; k++) found = attempt(p, key, rng, d, &y);
        for (size_t i = m; i < variables(p); i++)
            add_byte_bit(signature, extra_start(p, round) + i - m, bit(&y, i));
    }
    for (size_t i = 0; i < m; i++) add_byte_bit(signature, i, bit(&y, i));
    free_key(key);
    return found;
}

bool model_verify(const parameters *p, const uint8_t *pk, const uint8_t *message, size_t len,
                  const uint8_t *signature, size_t signature_len) {
    size_t m = equations(p), bits = m + p->iterations * (p->minus + p->vinegar);
    if (signature_len != (bits + 7) / 8) return false;
    for (size_t i = bits; i < 8 * signature_len; i++)
        if (byte_bit(signature, i)) return false;

    vector s = first_bits(signature, m);
    for (size_t round = p->iterations; round-- > 0;) {
        for (size_t i = m; i < variables(p); i++)
            add_bit(&s, i, byte_bit(signature, extra_start(p, round) + i - m));
        s = add(model_evaluate(m, variables(p), pk, s), target(p, message, len, round));
    }
    return is_zero(s);
}
