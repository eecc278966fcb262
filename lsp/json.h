// Puts users' text into JSON. cJSON copies bytes as they are, and source need not be valid UTF-8.
#ifndef GDJ_JSON_H
#define GDJ_JSON_H
#include "analysis/base/str.h"

#include <cjson/cJSON.h>

// Afterwards cJSON runs out of memory as an arena does. Otherwise it would leave values out without a word.
void gdj_prepare_json(void);

// Stray bytes and NULs become U+FFFD. A string whose `data` is NULL becomes null.
cJSON *gdj_json_string(Str text);

static inline void gdj_json_add_string(cJSON *object, const char *key, Str text) {
    cJSON_AddItemToObject(object, key, gdj_json_string(text));
}
static inline void gdj_json_add_string_or_null(cJSON *object, const char *key, Str text) {
    gdj_json_add_string(object, key, text.length ? text : (Str){0});
}
// Copies neither string, so both must be valid UTF-8 in static storage.
void gdj_json_add_constant(cJSON *object, const char *key, const char *text);
// Appends an empty object to `array`, and returns it.
cJSON *gdj_json_append_object(cJSON *array);
#endif
