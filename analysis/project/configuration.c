// Each reading function takes one value and its place, and returns false at a mistake.
#include "analysis/project/configuration.h"

#include "analysis/base/nearest.h"
#include "analysis/project/json_file.h"
#include "analysis/project/release.h"

typedef struct {
    Discovery *discovery;
    Arena *arena;
    TextFile file;
    Str folder;
    Lexer lexer;
    Configuration *result;
    Mistake mistake;
} Reader;

// `name` is the key that the value stands under.
typedef bool ReadValue(Reader *reader, Setting name, const cJSON *value);

PRINTF_LIKE(3) static bool fail(Reader *reader, Origin origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reader->mistake = (Mistake){origin, gdj_str_format_list(reader->arena, format, arguments)};
    va_end(arguments);
    return false;
}

static bool fail_as_unknown(Reader *reader, const char *kind, Setting typed, const StrVec *names) {
    return fail(reader, typed.origin, "%s",
                gdj_unknown_name_message(reader->arena, kind, typed.text, names).data);
}

static Setting take(Reader *reader, const char *text) {
    return (Setting){gdj_str_copy(reader->arena, gdj_str(text ? text : "")),
                     gdj_origin(ORIGIN_FILE, &reader->file, gdj_next_json_place(&reader->lexer))};
}

static bool read_string(Reader *reader, Setting name, const cJSON *value, Setting *string) {
    *string = take(reader, value->valuestring);
    return cJSON_IsString(value) ||
           fail(reader, string->origin, "`%s` takes a string, in double quotes", name.text.data);
}

static bool read_strings(Reader *reader, Setting name, const cJSON *value, Settings *strings) {
    Setting list = take(reader, NULL);
    if (!cJSON_IsArray(value))
        return fail(reader, list.origin, "`%s` takes a list of strings, in square brackets", name.text.data);
    for (const cJSON *item = value->child; item; item = item->next) {
        Setting string = take(reader, item->valuestring);
        if (string.text.length == 0)
            return fail(reader, string.origin, "each item of `%s` must be a string that is not empty",
                        name.text.data);
        VEC_PUSH(reader->arena, *strings, string);
    }
    return true;
}

static bool read_object(Reader *reader, Str name, const cJSON *value, ReadValue *read_member) {
    Setting object = take(reader, NULL);
    if (!cJSON_IsObject(value))
        return fail(reader, object.origin, "`%s` must hold an object, in braces", name.data);
    Map seen = {0};
    for (const cJSON *member = value->child; member; member = member->next) {
        Setting key = take(reader, member->string);
        if (gdj_map_get(&seen, key.text))
            return fail(reader, key.origin, "the key `%s` is given twice; keep one", key.text.data);
        gdj_map_put(reader->arena, &seen, key.text, reader);
        if (!read_member(reader, key, member))
            return false;
    }
    return true;
}

static bool read_mode(Reader *reader, Setting name, const cJSON *value) {
    Setting mode;
    if (!read_string(reader, name, value, &mode))
        return false;
    StrVec names = {0};
    for (Mode each = 0; each < MODE_COUNT; each++)
        VEC_PUSH(reader->arena, names, gdj_str(gdj_mode_name(each)));
    return gdj_mode_from_name(mode.text, &reader->result->mode) ||
           fail_as_unknown(reader, "mode", mode, &names);
}

static bool read_target(Reader *reader, Setting name, const cJSON *value) {
    Setting target;
    if (!read_string(reader, name, value, &target))
        return false;
    if (gdj_target_from_name(target.text, &reader->result->target))
        return true;
    Str message = gdj_release_as_target_message(reader->arena, target.text);
    if (message.length)
        return fail(reader, target.origin, "%s", message.data);
    StrVec names = {0};
    for (int each = 0; each < TARGET_COUNT; each++)
        VEC_PUSH(reader->arena, names, gdj_str(gdj_target((TargetId)each)->name));
    return fail_as_unknown(reader, "target", target, &names);
}

// The file is shared between systems, and only Windows takes a backslash as a separator.
static bool check_separators(Reader *reader, Setting path) {
    return !gdj_str_contains(path.text, STR("\\")) ||
           fail(reader, path.origin, "`%s` has a backslash; write paths with `/`", path.text.data);
}

static bool read_paths(Reader *reader, Setting name, const cJSON *value, Settings *paths) {
    if (!read_strings(reader, name, value, paths))
        return false;
    VEC_EACH (path, *paths) {
        if (!check_separators(reader, *path))
            return false;
        if (strpbrk(path->text.data, "*?"))
            return fail(reader, path->origin, "`%s` takes no wildcards; name each path in place of `%s`",
                        name.text.data, path->text.data);
        path->text = gdj_path_join(reader->arena, reader->folder, path->text);
    }
    return true;
}

static bool fail_as_missing(Reader *reader, Setting root) {
    Arena *arena = reader->arena;
    Str absent = root.text;
    while (gdj_path_parent(absent).length && gdj_disk_kind(arena, gdj_path_parent(absent)) == DISK_NOTHING)
        absent = gdj_path_parent(absent);
    Listing listing = {0};
    gdj_list_folder(arena, gdj_path_parent(absent), &listing);
    StrVec folders = {0};
    VEC_EACH (entry, listing)
        if (entry->kind == DISK_FOLDER && !gdj_is_hidden(entry->name))
            VEC_PUSH(arena, folders, entry->name);
    Str shown = gdj_path_relative(arena, reader->folder, root.text);
    if (folders.count == 0 || gdj_disk_kind(arena, absent) != DISK_NOTHING)
        return fail(reader, root.origin, "the source root `%s` is not a folder", shown.data);
    return fail(reader, root.origin, "the source root `%s` does not exist: %s", shown.data,
                gdj_unknown_name_message(arena, "folder", gdj_path_name(absent), &folders).data);
}

static bool read_source_roots(Reader *reader, Setting name, const cJSON *value) {
    Settings *roots = &reader->result->source_roots;
    if (!read_paths(reader, name, value, roots))
        return false;
    if (roots->count == 0)
        return fail(reader, name.origin, "`%s` names no folder; add one, or remove the key", name.text.data);
    VEC_EACH (root, *roots) {
        if (gdj_disk_kind(reader->arena, root->text) != DISK_FOLDER) {
            gdj_discovery_remember(reader->discovery, root->text);
            return fail_as_missing(reader, *root);
        }
    }
    return true;
}

static bool read_classpath(Reader *reader, Setting name, const cJSON *value) {
    return read_paths(reader, name, value, &reader->result->classpath);
}

static bool add_pattern(Reader *reader, Setting pattern, FilePatterns *patterns) {
    const char *fault = pattern.text.length ? gdj_glob_fault(pattern.text) : "is empty";
    if (fault)
        return fail(reader, pattern.origin, "the pattern `%s` %s", pattern.text.data, fault);
    VEC_PUSH(
        reader->arena, *patterns,
        (FilePattern){.pattern = pattern, .glob = gdj_glob(reader->arena, reader->folder, pattern.text)});
    return check_separators(reader, pattern);
}

static bool read_exclude(Reader *reader, Setting name, const cJSON *value) {
    Settings patterns = {0};
    if (!read_strings(reader, name, value, &patterns))
        return false;
    VEC_EACH (pattern, patterns)
        if (!add_pattern(reader, *pattern, &reader->result->exclude))
            return false;
    return true;
}

static bool read_severity(Reader *reader, Setting rule, const cJSON *value) {
    VEC_PUSH(reader->arena, reader->result->severities, (RuleSeverity){.rule = rule});
    return read_string(reader, rule, value, &VEC_LAST(reader->result->severities).severity);
}

static bool read_severities(Reader *reader, Setting name, const cJSON *value) {
    return read_object(reader, name.text, value, read_severity);
}

static bool read_ignored_rules(Reader *reader, Setting pattern, const cJSON *value) {
    FilePatterns *patterns = &reader->result->per_file_ignores;
    return add_pattern(reader, pattern, patterns) &&
           read_strings(reader, pattern, value, &VEC_LAST(*patterns).rules);
}

static bool read_per_file_ignores(Reader *reader, Setting name, const cJSON *value) {
    return read_object(reader, name.text, value, read_ignored_rules);
}

static bool read_schema(Reader *reader, Setting name, const cJSON *value) {
    Setting for_editors;
    return read_string(reader, name, value, &for_editors);
}

static const struct {
    const char *name;
    ReadValue *read;
} keys[KEY_COUNT] = {
    [KEY_MODE] = {"mode", read_mode},
    [KEY_TARGET] = {"target", read_target},
    [KEY_SOURCE_ROOTS] = {"sourceRoots", read_source_roots},
    [KEY_CLASSPATH] = {"classpath", read_classpath},
    [KEY_EXCLUDE] = {"exclude", read_exclude},
    [KEY_SEVERITIES] = {"severities", read_severities},
    [KEY_PER_FILE_IGNORES] = {"perFileIgnores", read_per_file_ignores},
    [KEY_SCHEMA] = {"$schema", read_schema},
};

const char *gdj_configuration_key_name(ConfigurationKey key) {
    return keys[key].name;
}

static bool read_setting(Reader *reader, Setting name, const cJSON *value) {
    StrVec names = {0};
    for (int key = 0; key < KEY_COUNT; key++) {
        if (gdj_str_is(name.text, keys[key].name)) {
            reader->result->origins[key] = name.origin;
            return keys[key].read(reader, name, value);
        }
        VEC_PUSH(reader->arena, names, gdj_str(keys[key].name));
    }
    return fail_as_unknown(reader, "key", name, &names);
}

static bool read_file(Reader *reader) {
    const char *failure = gdj_read_settings(reader->discovery, &reader->file);
    if (failure)
        return fail(reader, gdj_origin(ORIGIN_FILE, &reader->file, (Span){0}), "cannot be read: %s", failure);
    reader->lexer = gdj_json_lexer(reader->file.text);
    cJSON *document = gdj_parse_json_file(&reader->file, &reader->mistake);
    bool is_sound = document && read_object(reader, STR(CONFIGURATION_FILE), document, read_setting);
    cJSON_Delete(document);
    return is_sound;
}

const Configuration *gdj_known_configuration(const Project *project, Str path) {
    VEC_EACH (known, project->configurations)
        if (gdj_str_equal((*known)->path, path))
            return *known;
    return NULL;
}

const Configuration *gdj_read_configuration(Discovery *discovery, Str path) {
    Project *project = discovery->project;
    const Configuration *known = gdj_known_configuration(project, path);
    if (known)
        return known;
    Reader reader = {.discovery = discovery,
                     .arena = discovery->arena,
                     .file = {path, STR("")},
                     .folder = gdj_path_parent(path),
                     .result = NEW(discovery->arena, Configuration)};
    if (!read_file(&reader))
        *reader.result = (Configuration){0};
    if (project->mistake.message.length == 0)
        project->mistake = reader.mistake;
    reader.result->path = path;
    VEC_PUSH(discovery->arena, project->configurations, reader.result);
    return reader.result;
}

bool gdj_is_excluded(const Configuration *configuration, Str path) {
    if (configuration)
        VEC_EACH (pattern, configuration->exclude)
            if (gdj_glob_covers(&pattern->glob, path))
                return true;
    return false;
}
