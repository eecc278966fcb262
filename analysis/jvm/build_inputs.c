#include "analysis/jvm/build_inputs.h"

#include "analysis/jvm/compiled.h"
#include "analysis/project/discovery.h"

static bool is_source(const ProgramFile *file) {
    return file->unit && file->build_directory.length;
}

static bool has_unsaved_text(ProgramFile *file) {
    if (!is_source(file) || file->is_saved)
        return false;
    Arena *arena = gdj_arena_new();
    Str saved;
    file->is_saved = !gdj_read_file(arena, file->path, &saved) && gdj_str_equal(saved, file->unit->text);
    gdj_arena_free(arena);
    return !file->is_saved;
}

static void keep_newer(Arena *arena, Str *newest, Str path) {
    if (gdj_is_as_new_as(arena, path, *newest))
        *newest = path;
}

// Those that can choose the libraries, from the source's folder up to the root of the build.
static void add_build_files(Arena *arena, Str *newest, Str source) {
    bool is_root = false;
    for (Str folder = gdj_path_parent(source); folder.length && !is_root; folder = gdj_path_parent(folder)) {
        for (Str names =
                 STR(BUILD_SCRIPTS " " SETTINGS_SCRIPTS " gradle.properties gradle/libs.versions.toml");
             names.length;) {
            Str name = gdj_str_cut(&names, ' '), path = gdj_path_join(arena, folder, name);
            keep_newer(arena, newest, path);
            is_root |= gdj_str_is_one_of(name, SETTINGS_SCRIPTS) && gdj_disk_kind(arena, path) == DISK_FILE;
        }
    }
}

// The build writes these after the classes.
static bool is_build_output(Str path, const ProgramFile *source) {
    return gdj_str_is(gdj_path_name(path), "godot-bootstrap.jar") ||
           gdj_path_is_within(path, source->build_directory);
}

static Str newest_input(Program *program, const ProgramFile *source) {
    Arena *scratch = program->scratch;
    Str newest = source->path;
    Map modules = {0};
    VEC_EACH (file, program->files) {
        if (!is_source(*file))
            continue;
        keep_newer(scratch, &newest, (*file)->path);
        if (!gdj_map_get(&modules, (*file)->build_directory))
            add_build_files(scratch, &newest, (*file)->path);
        gdj_map_put(scratch, &modules, (*file)->build_directory, *file);
    }
    VEC_EACH (library, program->libraries)
        if (!is_build_output((*library)->archive.path, source))
            keep_newer(scratch, &newest, (*library)->archive.path);
    return gdj_intern(program, newest);
}

static bool is_surveyed(const BuildInputs *inputs) {
    return inputs->unsaved || inputs->newest_path.length;
}

static void survey(Program *program, const ProgramFile *source) {
    BuildInputs *inputs = &program->build_inputs;
    VEC_EACH (file, program->files) {
        if (has_unsaved_text(*file)) {
            inputs->unsaved = *file;
            return;
        }
    }
    inputs->newest_path = newest_input(program, source);
}

bool gdj_is_up_to_date(Program *program, Str path, const ProgramFile *source) {
    BuildInputs *inputs = &program->build_inputs;
    if (!gdj_is_as_new_as(program->scratch, path, source->path))
        return false;
    gdj_depend(program, &inputs->readers);
    if (!is_surveyed(inputs))
        survey(program, source);
    return !inputs->unsaved && gdj_is_as_new_as(program->scratch, path, inputs->newest_path);
}

// While one file stays unsaved no edit changes an answer, so typing outdates nothing.
bool gdj_review_build_inputs(Program *program) {
    BuildInputs *inputs = &program->build_inputs;
    if (!is_surveyed(inputs) || (inputs->unsaved && has_unsaved_text(inputs->unsaved)))
        return false;
    *inputs = (BuildInputs){.readers = inputs->readers};
    return true;
}
