// A hash of code that reformatting leaves alone. The contents of strings and comments count, and so do the
// line breaks and the indentation that can carry meaning. Where that is in doubt, they count.
#ifndef GDJ_FINGERPRINT_H
#define GDJ_FINGERPRINT_H
#include "analysis/syntax/language.h"

uint64_t gdj_fingerprint(Language language, Str text);
// For a format that goes by lines: blank ones, line endings and the space around a line do not count.
uint64_t gdj_fingerprint_lines(Str text);

// For a map. It borrows the number.
static inline Str gdj_number_key(const uint64_t *number) {
    return (Str){(const char *)number, sizeof *number};
}
static inline uint64_t gdj_hash_number(uint64_t hash, uint64_t number) {
    return gdj_str_hash(hash, gdj_number_key(&number));
}
#endif
