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

Language gdj_language_of_build_script(Str path) {
    return gdj_str_ends_with(path, gdj_str(languages[LANGUAGE_GROOVY].extension)) ? LANGUAGE_GROOVY
                                                                                  : LANGUAGE_KOTLIN;
}

const char *gdj_language_name(Language language) {
    return languages[language].name;
}

Language gdj_language_to_lex(Str path) {
    Language language;
    if (gdj_language_of_path(path, &language))
        return language;
    return gdj_str_ends_with(path, STR(".kts")) ? LANGUAGE_KOTLIN : LANGUAGE_GROOVY;
}

bool gdj_is_build_script(Str path) {
    return gdj_str_ends_with(path, STR(".gradle")) || gdj_str_ends_with(path, STR(".gradle.kts"));
}
