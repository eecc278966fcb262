// Stands in for a Godot-JVM build, with no JDK: a JAR whose registrars are shaped like those of 0.17, and say
// what the sources on disk say now. `folder` is the game's, from the sandbox's root. Any failure ends the
// test.
#ifndef GDJ_BUILT_GAME_H
#define GDJ_BUILT_GAME_H
#include "tests/support/class_writer.h"
#include "tests/support/sandbox.h"

#define REGISTRAR_LIST "META-INF/services/godot.registration.ClassRegistrar"

typedef struct {
    Str location, bytes;
} JarEntry;
typedef VEC(JarEntry) JarEntries;

// These write jvm/main.jar under the game's Godot root, and return its path. Any change to a source changes
// it.
Str gdj_build_game(Sandbox *sandbox, const char *folder);
// Keeps the registrars of the last build, as `fastBuild` does.
Str gdj_fast_build_game(Sandbox *sandbox, const char *folder);

// What a full build would put in the JAR, for a test that changes it or puts it elsewhere.
JarEntries gdj_game_entries(Sandbox *sandbox, const char *folder);
// Creates or replaces the JAR, making its folders, and returns its absolute path.
Str gdj_write_jar(Sandbox *sandbox, const char *relative, JarEntries entries);

// Adds the registrar of one of `scripts`, and the classes that it refers to.
void gdj_add_registrar(Arena *arena, const ScriptApi *script, ScriptApis scripts, JarEntries *entries);
// The same in two steps, between which a test writes the code that registers the members.
ClassWriter *gdj_start_registrar(Arena *arena, const ScriptApi *script, ScriptApis scripts);
void gdj_end_registrar(ClassWriter *class, JarEntries *entries);
#endif
