#include "analysis/compiler/lasting.h"

#include "analysis/base/utf8.h"
#include "analysis/project/classpath.h"
#include "analysis/project/replacement.h"

#include <cjson/cJSON.h>

// {"format": 1, "files": [{"path": "src/A.kt", "text": "...", "warnings": [{"start", "end", "message"}]}]}
enum { FORMAT = 1 };

static Str record_path(Arena *arena, const ModulePlaces *module) {
    return gdj_path_join(arena, module->build_directory, STR("gdjls/warnings.json"));
}

static bool read_string(Arena *arena, const cJSON *object, const char *key, Str *text) {
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    if (value)
        *text = gdj_str_copy(arena, gdj_str(value));
    return value != NULL;
}

static bool read_number(const cJSON *object, const char *key, size_t most, uint32_t *number) {
    double value = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
    bool is_valid = value >= 0 && value <= (double)most;
    *number = is_valid ? (uint32_t)value : 0;
    return is_valid;
}

// NULL if any of it is damaged.
static Page *read_page(Arena *arena, const WarningPlaces *places, const ModulePlaces *module,
                       const cJSON *file) {
    Page *page = NEW(arena, Page);
    *page = (Page){.module = gdj_str_copy(arena, module->directory), .lasts = true};
    if (!read_string(arena, file, "path", &page->path) || !read_string(arena, file, "text", &page->text))
        return NULL;
    page->path = gdj_path_join(arena, module->directory, page->path);
    const cJSON *warnings = cJSON_GetObjectItemCaseSensitive(file, "warnings"), *warning;
    cJSON_ArrayForEach(warning, warnings) {
        Finding finding = {.rule = RULE_COMPILE_WARNING, .severity = SEVERITY_WARNING};
        if (!read_number(warning, "end", page->text.length, &finding.span.end) ||
            !read_number(warning, "start", finding.span.end, &finding.span.start) ||
            !read_string(arena, warning, "message", &finding.message))
            return NULL;
        VEC_PUSH(arena, page->findings, finding);
    }
    return gdj_path_is_within(page->path, places->root) ? page : NULL;
}

static bool read_record(Arena *arena, const WarningPlaces *places, const ModulePlaces *module, Pages *pages) {
    Str text;
    if (!module->build_directory.length || gdj_read_file(arena, record_path(arena, module), &text))
        return false;
    cJSON *record = cJSON_ParseWithLength(text.data, text.length);
    uint32_t format;
    bool is_readable = read_number(record, "format", FORMAT, &format) && format == FORMAT;
    const cJSON *files = is_readable ? cJSON_GetObjectItemCaseSensitive(record, "files") : NULL, *file;
    cJSON_ArrayForEach(file, files) {
        Page *page = read_page(arena, places, module, file);
        if (page)
            VEC_PUSH(arena, *pages, page);
    }
    cJSON_Delete(record);
    return is_readable;
}

static bool lasts_in(const Page *page, const ModulePlaces *module) {
    return page->lasts && gdj_str_equal(page->module, module->directory);
}

// The first class, or else the one that holds the file's functions.
static Str class_name_in(Arena *arena, const SourceFile *source) {
    VEC_EACH (decl, source->unit->declarations)
        if (gdj_decl_is_class(*decl))
            return (*decl)->name;
    Str stem = gdj_str_before_last(gdj_path_name(source->path), '.');
    return source->language == LANGUAGE_KOTLIN
               ? gdj_str_concat(arena, gdj_capitalised(arena, stem), STR("Kt"))
               : gdj_str_concat(arena, stem, STR("$package"));
}

static Str class_file_of(Arena *arena, const SourceFile *source) {
    StrBuilder path = {.arena = arena};
    for (Str package = source->unit->declarations.items[0]->extras->package; package.length;
         gdj_append_char(&path, '/'))
        gdj_append(&path, gdj_str_cut(&package, '.'));
    gdj_append(&path, class_name_in(arena, source));
    gdj_append(&path, STR(".class"));
    return gdj_built(&path);
}

WarningPlaces gdj_warning_places(Arena *arena, const Workspace *workspace) {
    WarningPlaces places = {.root = gdj_str_copy(arena, workspace->project->root)};
    VEC_EACH_VALUE (module, workspace->project->modules)
        VEC_PUSH(arena, places.modules,
                 (ModulePlaces){gdj_str_copy(arena, module->directory),
                                gdj_str_copy(arena, module->build_directory)});
    VEC_EACH_VALUE (source, workspace->store->files) {
        if (!source->unit || !source->unit->declarations.count)
            continue;
        Str *class_file = NEW(arena, Str);
        *class_file = class_file_of(arena, source);
        gdj_map_put(arena, &places.class_files, gdj_str_copy(arena, source->path), class_file);
    }
    return places;
}

static Str class_file_in(Arena *arena, const WarningPlaces *places, const ModulePlaces *module, Str source) {
    const Str *class_file = gdj_map_get(&places->class_files, source);
    if (!class_file || !module->build_directory.length)
        return STR("");
    return gdj_path_join(arena, gdj_class_folder(arena, module->build_directory, gdj_language_to_lex(source)),
                         *class_file);
}

EarlierWarningsList gdj_earlier_warnings(Arena *arena, const WarningPlaces *places, const Binder *binder) {
    EarlierWarningsList list = {0};
    VEC_EACH (module, places->modules) {
        Pages pages = {0};
        if (!read_record(arena, places, module, &pages))
            VEC_EACH_VALUE (page, binder->pages)
                if (lasts_in(page, module))
                    VEC_PUSH(arena, pages, page);
        VEC_EACH (page, pages) {
            Str class_file = class_file_in(arena, places, module, (*page)->path);
            VEC_PUSH(
                arena, list,
                (EarlierWarnings){*page, class_file,
                                  class_file.length ? gdj_file_stamp(arena, class_file) : (FileStamp){0}});
        }
    }
    return list;
}

// A task that fails puts the old classes back, and one that the cache serves unpacks them: both in silence.
bool gdj_was_compiled_again(Arena *arena, const EarlierWarnings *earlier, uint32_t uncompiled_languages) {
    if (!earlier->class_file.length || uncompiled_languages & 1U << gdj_language_to_lex(earlier->page->path))
        return false;
    FileStamp now = gdj_file_stamp(arena, earlier->class_file);
    return now.exists && (!earlier->stamp.exists || now.modified != earlier->stamp.modified);
}

// The pages are copies, so their strings end in a NUL.
static void add_page(Arena *arena, cJSON *files, const Page *page) {
    cJSON *file = cJSON_CreateObject();
    cJSON_AddItemToArray(files, file);
    cJSON_AddStringToObject(file, "path",
                            gdj_str_copy(arena, gdj_path_relative(arena, page->module, page->path)).data);
    cJSON_AddStringToObject(file, "text", page->text.data);
    cJSON *warnings = cJSON_AddArrayToObject(file, "warnings");
    VEC_EACH (finding, page->findings) {
        cJSON *warning = cJSON_CreateObject();
        cJSON_AddItemToArray(warnings, warning);
        cJSON_AddNumberToObject(warning, "start", finding->span.start);
        cJSON_AddNumberToObject(warning, "end", finding->span.end);
        cJSON_AddStringToObject(warning, "message", finding->message.data);
    }
}

static void store_record(Arena *arena, const ModulePlaces *module, const Pages *pages) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", FORMAT);
    cJSON *files = cJSON_AddArrayToObject(record, "files");
    VEC_EACH (page, *pages)
        if (lasts_in(*page, module))
            add_page(arena, files, *page);
    char *text = cJSON_PrintUnformatted(record);
    Str path = record_path(arena, module), old;
    bool is_current = gdj_read_file(arena, path, &old) ? !files->child : text && gdj_str_is(old, text);
    if (text && !is_current)
        gdj_write_file(arena, path, gdj_str(text));
    cJSON_free(text);
    cJSON_Delete(record);
}

void gdj_store_warnings(Arena *arena, const WarningPlaces *places, const Pages *pages) {
    VEC_EACH (module, places->modules)
        if (module->build_directory.length)
            store_record(arena, module, pages);
}
