#include "lsp/json.h"

#include "analysis/base/utf8.h"

#include <stdlib.h>

void gdj_prepare_json(void) {
    cJSON_InitHooks(&(cJSON_Hooks){gdj_malloc, free});
}

cJSON *gdj_json_string(Str text) {
    if (!text.data)
        return cJSON_CreateNull();
    StrBuilder valid = {.arena = gdj_arena_new()};
    while (text.length) {
        size_t plain = 0;
        while (plain < text.length && (signed char)text.data[plain] > 0)
            plain++;
        gdj_append(&valid, gdj_str_slice(text, 0, plain));
        text = gdj_str_from(text, plain);
        if (text.length) {
            uint32_t code_point = gdj_utf8_next(&text);
            gdj_append_code_point(&valid, code_point ? code_point : REPLACEMENT_CHARACTER);
        }
    }
    cJSON *string = cJSON_CreateString(gdj_built(&valid).data);
    gdj_arena_free(valid.arena);
    return string;
}

void gdj_json_add_constant(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObjectCS(object, key, cJSON_CreateStringReference(text));
}

cJSON *gdj_json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
