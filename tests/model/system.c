/* The layout of a public key, and evaluation from it. */
#include "model.h"

/* The bit of the key that holds the coefficient of x_i x_j, i <= j, in equation t. */
size_t model_position(size_t equations, size_t variables, size_t t, size_t i, size_t j) {
    size_t monomials = variables * (variables + 1) / 2 + 1;
    size_t whole = equations / 8 * 8, leftovers = equations % 8;
    if (t < whole) {
        size_t by_rows = i == CONSTANT ? 0 : 1 + i * variables - i * (i - 1) / 2 + (j - i);
        return by_rows * whole + t;
    }

    size_t by_columns = i == CONSTANT ? 0 : 1 + j * (j + 1) / 2 + i;
    /* The end of the last equation fills the gaps after the others. If it cannot, there are none. */
    size_t gap = (8 - monomials % 8) % 8;
    if ((leftovers - 1) * gap > monomials) gap = 0;
    size_t start = whole * monomials, stride = monomials + gap;
    size_t head = monomials - (leftovers - 1) * gap;
    if (t < equations - 1 || by_columns < head) return start + (t - whole) * stride + by_columns;
    size_t rest = by_columns - head;
    return start + rest / gap * stride + monomials + rest % gap;
}

static vector coefficient(size_t m, size_t variables, const uint8_t *key, size_t i, size_t j) {
    vector cell = {{0}};
    for (size_t t = 0; t < m; t++)
        add_bit(&cell, t, byte_bit(key, model_position(m, variables, t, i, j)));
    return cell;
}

vector model_evaluate(size_t equations, size_t variables, const uint8_t *key, vector x) {
    vector value = coefficient(equations, variables, key, CONSTANT, CONSTANT);
    for (size_t i = 0; i < variables; i++)
        for (size_t j = i; j < variables; j++)
            if (bit(&x, i) && bit(&x, j))
                value = add(value, coefficient(equations, variables, key, i, j));
    return value;
}
