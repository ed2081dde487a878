/*
 * Prints a known-answer file, knowing only the reference's api.h.
 *
 * The test that runs it keeps the AES generator. Lines that start with "?" ask it for
 * something, and the random bytes come back on standard input.
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"

#define MAX_RECORDS 10
#define SEED_BYTES 48
#define MESSAGE_STEP 33
#define MAX_MESSAGE (MESSAGE_STEP * MAX_RECORDS)

static void print_hex(const char *prefix, const unsigned char *bytes, unsigned long long len) {
    fputs(prefix, stdout);
    for (unsigned long long i = 0; i < len; i++) {
        putchar("0123456789ABCDEF"[bytes[i] >> 4]);
        putchar("0123456789ABCDEF"[bytes[i] & 15]);
    }
    putchar('\n');
}

static void randombytes_init(const unsigned char *seed) { print_hex("?seed ", seed, SEED_BYTES); }

int randombytes(unsigned char *buffer, unsigned long long len) {
    printf("?bytes %llu\n", len);
    fflush(stdout);
    assert(fread(buffer, 1, len, stdin) == len);
    return 0;
}

static void print_record(int count, const unsigned char *seed, const unsigned char *message) {
    static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    unsigned char sm[CRYPTO_BYTES + MAX_MESSAGE], opened[MAX_MESSAGE];
    unsigned long long mlen = MESSAGE_STEP * (count + 1), smlen, opened_len;

    randombytes_init(seed);
    assert(crypto_sign_keypair(pk, sk) == 0);
    assert(crypto_sign(sm, &smlen, message, mlen, sk) == 0);
    assert(crypto_sign_open(opened, &opened_len, sm, smlen, pk) == 0);
    assert(opened_len == mlen && memcmp(opened, message, mlen) == 0);
    assert(crypto_sign_verify(sm, CRYPTO_BYTES, message, mlen, pk) == 0);

    printf("count = %d\n", count);
    print_hex("seed = ", seed, SEED_BYTES);
    printf("mlen = %llu\n", mlen);
    print_hex("msg = ", message, mlen);
    print_hex("pk = ", pk, sizeof pk);
    print_hex("sk = ", sk, sizeof sk);
    printf("smlen = %llu\n", smlen);
    print_hex("sm = ", sm, smlen);
    putchar('\n');
}

int main(int argc, char **argv) {
    unsigned char entropy[SEED_BYTES], seeds[MAX_RECORDS][SEED_BYTES];
    unsigned char messages[MAX_RECORDS][MAX_MESSAGE];
    int records = argc == 2 ? atoi(argv[1]) : 0;
    assert(records > 0 && records <= MAX_RECORDS);

    for (int i = 0; i < SEED_BYTES; i++) entropy[i] = (unsigned char)i;
    randombytes_init(entropy);
    for (int i = 0; i < records; i++) {
        randombytes(seeds[i], SEED_BYTES);
        randombytes(messages[i], MESSAGE_STEP * (i + 1));
    }

    printf("# %s\n\n", CRYPTO_ALGNAME);
    for (int i = 0; i < records; i++) print_record(i, seeds[i], messages[i]);
    return 0;
}
