// A JAR that another program may rewrite at any time. Only the parts that are asked for are read, and the
// file need not stay open between them.
#ifndef GDJ_JAR_FILE_H
#define GDJ_JAR_FILE_H
#include "analysis/bytecode/jar.h"

typedef struct JarFile JarFile;

// As gdj_open_jar, but it borrows `path`. `*file` lasts until the JAR is discarded.
zip_t *gdj_open_jar_file(Str path, JarFile **file, const char **fault);
// Closes the file until the next read. Whether that is then still the same one is for the caller to find out.
void gdj_rest_jar_file(JarFile *file);
#endif
