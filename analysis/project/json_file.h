// JSON with places. cJSON keeps none, so a lexer goes through the text in step with the caller.
#ifndef GDJ_JSON_FILE_H
#define GDJ_JSON_FILE_H
#include "analysis/project/discovery.h"
#include "analysis/syntax/lexer.h"

#include <cjson/cJSON.h>

// The caller deletes the result. NULL, with `*mistake` set, unless the file is strict JSON in UTF-8.
cJSON *gdj_parse_json_file(const TextFile *file, Mistake *mistake);

Lexer gdj_json_lexer(Str text);
// The place of the next key, value or opening bracket, in the order in which they are written.
Span gdj_next_json_place(Lexer *lexer);
#endif
