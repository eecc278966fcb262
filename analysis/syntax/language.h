// The JVM languages that gdjls reads.
#ifndef GDJ_LANGUAGE_H
#define GDJ_LANGUAGE_H
#include "analysis/base/str.h"

typedef enum {
    LANGUAGE_KOTLIN,
    LANGUAGE_JAVA,
    LANGUAGE_SCALA,
    LANGUAGE_GROOVY, // Build scripts only: it is lexed, never parsed.
} Language;
enum { SOURCE_LANGUAGE_COUNT = LANGUAGE_GROOVY };

// False unless `path` ends in .kt, .java or .scala.
bool gdj_language_of_path(Str path, Language *language);
// Groovy if `path` ends in .gradle, and otherwise Kotlin.
Language gdj_language_of_build_script(Str path);
const char *gdj_language_name(Language language);
// For lexing a source or a build script.
Language gdj_language_to_lex(Str path);
bool gdj_is_build_script(Str path);
#endif
