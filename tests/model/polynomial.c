/* Schoolbook polynomials over GF(2^n), and Berlekamp's trace algorithm. */
#include <stdlib.h>

#include "model.h"

static const vector ONE = {{1}};

polynomial model_zeros(size_t len) {
    polynomial f = {len, calloc(len + 1, sizeof(vector))};
    if (!f.at) abort();
    return f;
}

void model_free(polynomial f) { free(f.at); }

static polynomial trimmed(polynomial f) {
    while (f.len > 0 && is_zero(f.at[f.len - 1])) f.len--;
    return f;
}

static polynomial copy(polynomial f) {
    polynomial g = model_zeros(f.len);
    for (size_t i = 0; i < f.len; i++) g.at[i] = f.at[i];
    return g;
}

static void replace(polynomial *f, polynomial g) {
    model_free(*f);
    *f = g;
}

static polynomial sum(polynomial f, polynomial g) {
    if (f.len < g.len) return sum(g, f);
    polynomial h = copy(f);
    for (size_t i = 0; i < g.len; i++) h.at[i] = add(h.at[i], g.at[i]);
    return trimmed(h);
}

/* Adds c X^shift g to f, which has room for it. */
static void add_multiple(const field *e, polynomial f, vector c, size_t shift, polynomial g) {
    if (is_zero(c)) return;
    for (size_t i = 0; i < g.len; i++)
        if (!is_zero(g.at[i]))
            f.at[shift + i] = add(f.at[shift + i], model_multiply(e, c, g.at[i]));
}

polynomial model_product(const field *e, polynomial f, polynomial g) {
    polynomial h = model_zeros(f.len + g.len);
    for (size_t i = 0; i < f.len; i++) add_multiple(e, h, f.at[i], i, g);
    return trimmed(h);
}

static vector leading_inverse(const field *e, polynomial f) {
    vector leading = f.at[f.len - 1];
    return is_zero(add(leading, ONE)) ? ONE : model_invert(e, leading);
}

/* Returns the quotient, and leaves the remainder in `f`. */
static polynomial divide(const field *e, polynomial *f, polynomial g) {
    polynomial quotient = model_zeros(f->len);
    vector scale = leading_inverse(e, g);
    for (; f->len >= g.len; *f = trimmed(*f)) {
        size_t shift = f->len - g.len;
        quotient.at[shift] = model_multiply(e, f->at[f->len - 1], scale);
        add_multiple(e, *f, quotient.at[shift], shift, g);
    }
    return trimmed(quotient);
}

polynomial model_remainder(const field *e, polynomial f, polynomial g) {
    polynomial rest = copy(f);
    model_free(divide(e, &rest, g));
    return rest;
}

polynomial model_quotient(const field *e, polynomial f, polynomial g) {
    polynomial rest = copy(f), quotient = divide(e, &rest, g);
    model_free(rest);
    return quotient;
}

/* Monic, or zero. */
polynomial model_gcd(const field *e, polynomial f, polynomial g) {
    polynomial a = copy(f), b = copy(g);
    while (b.len > 0) {
        polynomial rest = model_remainder(e, a, b);
        replace(&a, b);
        b = rest;
    }
    replace(&b, model_zeros(a.len));
    if (a.len > 0) add_multiple(e, b, leading_inverse(e, a), 0, a);
    model_free(a);
    return b;
}

static polynomial square_modulo(const field *e, polynomial f, polynomial modulus) {
    polynomial square = model_zeros(2 * f.len);
    for (size_t i = 0; i < f.len; i++) square.at[2 * i] = model_multiply(e, f.at[i], f.at[i]);
    replace(&square, model_remainder(e, trimmed(square), modulus));
    return square;
}

/* The gcd of g with the sum of (cX)^(2^i) over i < n. */
static polynomial trace_factor(const field *e, polynomial g, vector c) {
    polynomial term = model_zeros(2), trace = model_zeros(0);
    term.at[1] = c;
    for (size_t i = 0; i < e->n; i++) {
        replace(&trace, sum(trace, term));
        replace(&term, square_modulo(e, term, g));
    }
    replace(&trace, model_gcd(e, g, trace));
    model_free(term);
    return trace;
}

/* The roots of X^2 + aX + b for odd n, by the half-trace of b / a^2. */
static void solve_quadratic(const field *e, vector a, vector b, vector *roots) {
    vector term = model_multiply(e, b, model_invert(e, model_multiply(e, a, a))), t = {{0}};
    for (size_t i = 0; i < e->n; i++) {
        if (i % 2 == 0) t = add(t, term);
        term = model_multiply(e, term, term);
    }
    roots[0] = model_multiply(e, a, t);
    roots[1] = add(roots[0], a);
}

/* `g` is a monic product of distinct linear factors. The requests are those of the reference. */
static void split(const field *e, polynomial g, random_source *rng, vector *roots) {
    if (g.len == 2) {
        roots[0] = g.at[0];
    } else if (g.len == 3 && e->n % 2 == 1) {
        solve_quadratic(e, g.at[1], g.at[0], roots);
    } else if (g.len > 2) {
        polynomial factor = model_zeros(0);
        while (factor.len <= 1 || factor.len == g.len) {
            uint8_t bytes[8 * WORDS];
            rng->fill(rng->state, bytes, (e->n + 7) / 8);
            replace(&factor, trace_factor(e, g, first_bits(bytes, e->n)));
        }
        polynomial cofactor = model_quotient(e, g, factor);
        split(e, factor, rng, roots);
        split(e, cofactor, rng, roots + factor.len - 1);
        model_free(factor);
        model_free(cofactor);
    }
}

static int compare_integers(const void *left, const void *right) {
    const vector *a = left, *b = right;
    for (size_t i = WORDS; i-- > 0;)
        if (a->word[i] != b->word[i]) return a->word[i] < b->word[i] ? -1 : 1;
    return 0;
}

/* Writes the distinct roots of a polynomial that is not zero, rising, and returns their number. */
size_t model_roots(const field *e, polynomial f, random_source *rng, vector *roots) {
    polynomial x = model_zeros(2);
    x.at[1] = ONE;
    polynomial g = copy(x);
    for (size_t i = 0; i < e->n; i++) replace(&g, square_modulo(e, g, f));
    replace(&g, sum(g, x));
    replace(&g, model_gcd(e, f, g));
    size_t count = g.len - 1;
    split(e, g, rng, roots);
    qsort(roots, count, sizeof(vector), compare_integers);
    model_free(g);
    model_free(x);
    return count;
}
