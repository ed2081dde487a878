/* GF(2^n) by shifting and adding. */
#include "model.h"

vector model_multiply(const field *e, vector a, vector b) {
    vector product = {{0}};
    size_t words = e->n / 64 + 1;
    for (size_t i = 0; i < e->n; i++) {
        uint64_t chosen = -(uint64_t)bit(&b, i), overflows = -(uint64_t)bit(&a, e->n - 1);
        uint64_t carry = 0;
        for (size_t k = 0; k < words; k++) {
            uint64_t word = a.word[k];
            product.word[k] ^= word & chosen;
            a.word[k] = (word << 1 | carry) ^ (e->modulus.word[k] & overflows);
            carry = word >> 63;
        }
    }
    return product;
}

/* a^(2^n - 2), which is the product of a^2, a^4, ..., a^(2^(n-1)). */
vector model_invert(const field *e, vector a) {
    vector inverse = {{1}};
    for (size_t i = 1; i < e->n; i++) {
        a = model_multiply(e, a, a);
        inverse = model_multiply(e, inverse, a);
    }
    return inverse;
}

bool model_trace(const field *e, vector a) {
    vector sum = {{0}};
    for (size_t i = 0; i < e->n; i++) {
        sum = add(sum, a);
        a = model_multiply(e, a, a);
    }
    return !is_zero(sum);
}
