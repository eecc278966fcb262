#include "tests/jvm/built.h"

#include "analysis/project/disk.h"
#include "tests/support/built_game.h"
#include "tests/support/inputs.h"

#include <stdlib.h>

BuiltClasses gdj_built_classes(Arena *arena, Str package) {
    const char *build = getenv("JVM_BUILD");
    cr_assert(build, "run these tests with `make test-jvm`");
    char *folder = (char *)gdj_str_copy(arena, package).data;
    for (char *dot; (dot = strchr(folder, '.'));)
        *dot = '/';
    BuiltClasses classes = {0};
    for (Str languages = STR("kotlin java scala"); languages.length;) {
        Str language = gdj_str_cut(&languages, ' ');
        Str built = gdj_str_format(arena, "%s/classes/%.*s/%s", build, STR_ARG(language), folder);
        Listing listing;
        gdj_list_folder(arena, built, &listing);
        VEC_EACH (entry, listing)
            if (gdj_str_ends_with(entry->name, STR(".class")))
                VEC_PUSH(arena, classes,
                         (BuiltClass){language, gdj_str_format(arena, "%s/%s", folder, entry->name.data),
                                      gdj_input_text(arena, gdj_path_join(arena, built, entry->name).data)});
    }
    return classes;
}

BuiltClass gdj_built_kotlin_module(Arena *arena) {
    Str location = STR("META-INF/game.kotlin_module");
    Str path = gdj_str_format(arena, "%s/classes/kotlin/%s", getenv("JVM_BUILD"), location.data);
    return (BuiltClass){STR("kotlin"), location, gdj_input_text(arena, path.data)};
}

void gdj_write_class_folders(Sandbox *sandbox, const BuiltClasses *classes) {
    VEC_EACH (class, *classes)
        gdj_sandbox_write(sandbox,
                          gdj_str_format(sandbox->arena, "build/classes/%.*s/main/%s",
                                         STR_ARG(class->language), class->location.data)
                              .data,
                          class->bytes);
}

Str gdj_pack_classes(Sandbox *sandbox, const char *relative, const BuiltClasses *classes) {
    JarEntries entries = {0};
    VEC_EACH (class, *classes)
        VEC_PUSH(sandbox->arena, entries, (JarEntry){class->location, class->bytes});
    return gdj_write_jar(sandbox, relative, entries);
}
