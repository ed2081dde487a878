/* FIPS 202, with every constant computed from its definition. */
#include "model.h"

static uint64_t rotate(uint64_t lane, unsigned by) {
    return lane << by % 64 | lane >> (64 - by % 64) % 64;
}

static void permute(uint64_t a[25]) {
    unsigned lfsr = 1;
    for (int round = 0; round < 24; round++) {
        uint64_t parity[5] = {0}, b[25];
        for (int i = 0; i < 25; i++) parity[i % 5] ^= a[i];
        for (int i = 0; i < 25; i++) a[i] ^= parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1);

        b[0] = a[0];
        for (unsigned t = 0, x = 1, y = 0; t < 24; t++) {
            unsigned next_y = (2 * x + 3 * y) % 5;
            b[y + 5 * next_y] = rotate(a[x + 5 * y], (t + 1) * (t + 2) / 2);
            x = y;
            y = next_y;
        }

        for (int i = 0; i < 25; i++) {
            int row = i - i % 5;
            a[i] = b[i] ^ (~b[row + (i + 1) % 5] & b[row + (i + 2) % 5]);
        }

        for (int j = 0; j < 7; j++) {
            a[0] ^= (uint64_t)(lfsr & 1) << ((1 << j) - 1);
            lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171;
        }
    }
}

static void sponge(size_t rate, uint8_t suffix, uint8_t *output, size_t output_len,
                   const uint8_t *input, size_t len) {
    uint64_t state[25] = {0};
    for (size_t i = 0; i <= len; i++) {
        if (i > 0 && i % rate == 0) permute(state);
        state[i % rate / 8] ^= (uint64_t)(i < len ? input[i] : suffix) << i % 8 * 8;
    }
    state[rate / 8 - 1] ^= (uint64_t)1 << 63;
    for (size_t i = 0; i < output_len; i++) {
        if (i % rate == 0) permute(state);
        output[i] = (uint8_t)(state[i % rate / 8] >> i % 8 * 8);
    }
}

void model_sha3(uint8_t *digest, size_t digest_len, const uint8_t *input, size_t len) {
    sponge(200 - 2 * digest_len, 0x06, digest, digest_len, input, len);
}

void model_shake(size_t level, uint8_t *output, size_t output_len, const uint8_t *input, size_t len) {
    sponge(level == 128 ? 168 : 136, 0x1f, output, output_len, input, len);
}
