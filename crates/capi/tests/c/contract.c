/* Checks what gemss.h promises. The program has no randombytes. */
#include <assert.h>
#include <limits.h>
#include <string.h>

#include "redgemss128/api.h"

#define MLEN 100
#define SMLEN (CRYPTO_BYTES + MLEN)

/* The key starts at an odd address. */
static unsigned char storage[CRYPTO_PUBLICKEYBYTES + 1], *const pk = storage + 1;
static unsigned char sk[CRYPTO_SECRETKEYBYTES], message[MLEN], sm[SMLEN];
static unsigned long long len;
static unsigned long counter;

static void counting(unsigned char *buffer, unsigned long long count) {
    while (count--) *buffer++ = (unsigned char)(counter++ * 2654435761u >> 13);
}

static void check_random_sources(void) {
    unsigned char expected[CRYPTO_SECRETKEYBYTES];
    counting(expected, sizeof expected);
    counter = 0;
    gemss_set_randombytes(counting);
    assert(crypto_sign_keypair(pk, sk) == GEMSS_OK && memcmp(sk, expected, sizeof sk) == 0);

    gemss_set_randombytes(NULL);
    assert(crypto_sign_keypair(pk, expected) == GEMSS_OK);
    assert(crypto_sign_keypair(pk, sk) == GEMSS_OK && memcmp(sk, expected, sizeof sk) != 0);
    assert(counter == sizeof sk);
}

static void check_failed_open(unsigned long long smlen, int status) {
    unsigned char opened[SMLEN], before[SMLEN];
    memset(opened, 0xA5, SMLEN);
    memset(before, 0xA5, SMLEN);
    len = 1;
    assert(crypto_sign_open(opened, &len, sm, smlen, pk) == status);
    assert(len == 0 && memcmp(opened, before, SMLEN) == 0);
}

static void check_forgeries(void) {
    assert(crypto_sign(sm, &len, message, MLEN, sk) == GEMSS_OK && len == SMLEN);
    for (int bit = 0; bit < 8 * SMLEN; bit++) {
        sm[bit / 8] ^= 1 << bit % 8;
        check_failed_open(SMLEN, GEMSS_INVALID_SIGNATURE);
        sm[bit / 8] ^= 1 << bit % 8;
    }
    for (int shorter = 0; shorter < SMLEN; shorter++) check_failed_open(shorter, GEMSS_INVALID_SIGNATURE);
    check_failed_open(ULLONG_MAX, GEMSS_BAD_ARGUMENT);
    pk[CRYPTO_PUBLICKEYBYTES - 1] ^= 0x80;
    check_failed_open(SMLEN, GEMSS_BAD_ARGUMENT);
    pk[CRYPTO_PUBLICKEYBYTES - 1] ^= 0x80;
}

static void check_overlap(void) {
    for (int offset = 0; offset <= CRYPTO_BYTES; offset += CRYPTO_BYTES / 2) {
        memcpy(sm + offset, message, MLEN);
        assert(crypto_sign(sm, &len, sm + offset, MLEN, sk) == GEMSS_OK);
        assert(crypto_sign_open(sm + offset, &len, sm, len, pk) == GEMSS_OK);
        assert(len == MLEN && memcmp(sm + offset, message, MLEN) == 0);
    }
}

static void check_detached(void) {
    size_t siglen;
    assert(crypto_sign_signature(sm, &siglen, message, MLEN, sk) == GEMSS_OK && siglen == CRYPTO_BYTES);
    assert(crypto_sign_verify(sm, siglen, message, MLEN, pk) == GEMSS_OK);
    assert(crypto_sign_verify(sm, siglen, message, MLEN - 1, pk) == GEMSS_INVALID_SIGNATURE);
    assert(crypto_sign_verify(sm, siglen - 1, message, MLEN, pk) == GEMSS_INVALID_SIGNATURE);
    assert(crypto_sign_verify(sm, siglen + 1, message, MLEN, pk) == GEMSS_INVALID_SIGNATURE);
}

static void check_null_pointers(void) {
    size_t siglen = 1;
    assert(crypto_sign(sm, &len, NULL, 0, sk) == GEMSS_OK && len == CRYPTO_BYTES);
    assert(crypto_sign_open(NULL, &len, sm, len, pk) == GEMSS_OK && len == 0);

    assert(crypto_sign_keypair(NULL, sk) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign_keypair(pk, NULL) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign(NULL, &len, message, MLEN, sk) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign(sm, NULL, message, MLEN, sk) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign(sm, &len, NULL, MLEN, sk) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign(sm, &len, message, ULLONG_MAX, sk) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign_open(message, &len, sm, SMLEN, NULL) == GEMSS_BAD_ARGUMENT);
    assert(crypto_sign_signature(sm, &siglen, message, MLEN, NULL) == GEMSS_BAD_ARGUMENT && siglen == 0);
    assert(crypto_sign_verify(NULL, CRYPTO_BYTES, message, MLEN, pk) == GEMSS_BAD_ARGUMENT);
}

int main(void) {
    counting(message, MLEN);
    counter = 0;
    check_random_sources();
    check_forgeries();
    check_overlap();
    check_detached();
    check_null_pointers();
    return 0;
}
