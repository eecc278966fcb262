#include "analysis/syntax/language.h"

static const struct {
    const char *name, *extension;
} languages[] = {{"Kotlin", ".kt"}, {"Java", ".java"}, {"Scala", ".scala"}, {"Groovy", ".gradle"}};

bool gdj_language_of_path(Str path, Language *language) {
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++) {
        if (gdj_str_ends_with(path, gdj_str(languages[i].extension))) {
            *language = (Language)i;
            return true;
        }
    }
    return false;
}

const char *gdj_language_name(Language language) {
    return languages[language].name;
}
