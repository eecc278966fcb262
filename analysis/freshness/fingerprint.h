// A hash of code that reformatting leaves alone. The contents of strings and comments count, and so do the
// line breaks and the indentation that can carry meaning. Where that is in doubt, they count.
#ifndef GDJ_FINGERPRINT_H
#define GDJ_FINGERPRINT_H
#include "analysis/base/map.h"
#include "analysis/syntax/language.h"

uint64_t gdj_fingerprint(Language language, Str text);
// For a format that goes by lines: blank ones, line endings and the space around a line do not count.
uint64_t gdj_fingerprint_lines(Str text);
#endif
