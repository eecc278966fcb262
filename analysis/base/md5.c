#include "analysis/base/md5.h"

#include <math.h>

// The message, then a one bit, zeros, and its length in bits.
static uint8_t padded_byte(Str message, size_t padded_length, size_t at) {
    if (at < message.length)
        return (uint8_t)message.data[at];
    if (at + 8 >= padded_length)
        return (uint8_t)((uint64_t)message.length * 8 >> 8 * (at + 8 - padded_length));
    return at == message.length ? 0x80 : 0;
}

static void absorb(uint32_t state[4], const uint32_t words[16]) {
    static const uint8_t rotations[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const uint8_t word_steps[4] = {1, 5, 3, 7}, word_starts[4] = {0, 1, 5, 0};
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    for (int step = 0; step < 64; step++) {
        int round = step / 16, rotation = rotations[round][step % 4];
        uint32_t mixes[4] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        uint32_t sum = a + mixes[round] + (uint32_t)ldexp(fabs(sin(step + 1)), 32) +
                       words[(word_starts[round] + word_steps[round] * step) % 16];
        a = d;
        d = c;
        c = b;
        b += sum << rotation | sum >> (32 - rotation);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

Md5 gdj_md5(Str message) {
    uint32_t state[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    size_t padded_length = (message.length + 8) / 64 * 64 + 64;
    for (size_t block = 0; block < padded_length; block += 64) {
        uint32_t words[16] = {0};
        for (size_t i = 0; i < 64; i++)
            words[i / 4] |= (uint32_t)padded_byte(message, padded_length, block + i) << 8 * (i % 4);
        absorb(state, words);
    }
    Md5 digest;
    for (int i = 0; i < 16; i++)
        digest.bytes[i] = (uint8_t)(state[i / 4] >> 8 * (i % 4));
    return digest;
}

Str gdj_md5_text(Arena *arena, Str message) {
    Md5 digest = gdj_md5(message);
    StrBuilder text = {.arena = arena};
    for (size_t i = 0; i < sizeof digest.bytes; i++)
        gdj_append_format(&text, "%02x", digest.bytes[i]);
    return gdj_built(&text);
}
