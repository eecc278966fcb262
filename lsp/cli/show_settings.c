#include "lsp/cli/show_settings.h"

#include "analysis/project/classpath.h"
#include "analysis/project/configuration.h"
#include "analysis/workspace/settings.h"
#include "lsp/cli/findings.h"

typedef enum { SHAPE_ONE, SHAPE_LIST, SHAPE_MAP, SHAPE_MAP_OF_LISTS } Shape;

typedef struct {
    Str key; // Only in a map.
    StrVec values;
    Str origin; // Only where the entries of one setting may come from different files.
} Entry;

typedef struct {
    const char *name;
    Shape shape;
    Str origin;
    VEC(Entry) entries;
} Row;

typedef struct {
    const Selection *selection;
    Arena *arena;
    Str directory; // The module's.
    VEC(Row) rows;
} Sheet;

static void start_row(Sheet *sheet, const char *name, Shape shape, const Origin *origin, const char *flag) {
    Row row = {.name = name, .shape = shape, .origin = gdj_origin_text(sheet->selection, origin, flag)};
    VEC_PUSH(sheet->arena, sheet->rows, row);
}

static void start_configured_row(Sheet *sheet, const Configuration *configuration, ConfigurationKey key,
                                 Shape shape) {
    start_row(sheet, gdj_configuration_key_name(key), shape, &configuration->origins[key], NULL);
}

static Entry *add_entry(Sheet *sheet, Str key) {
    Row *row = &VEC_LAST(sheet->rows);
    VEC_PUSH(sheet->arena, row->entries, (Entry){.key = key});
    return &VEC_LAST(row->entries);
}

static void add_value(Sheet *sheet, Str value) {
    Entry *entry = add_entry(sheet, STR(""));
    VEC_PUSH(sheet->arena, entry->values, value);
}

static void add_single(Sheet *sheet, const char *name, const char *value, const Origin *origin,
                       const char *flag) {
    start_row(sheet, name, SHAPE_ONE, origin, flag);
    add_value(sheet, gdj_str(value));
}

static void add_build_rows(Sheet *sheet, const Module *module) {
    add_single(sheet, gdj_configuration_key_name(KEY_TARGET), gdj_target(module->target)->name,
               &module->target_origin, "--target");
    add_single(sheet, gdj_configuration_key_name(KEY_MODE), gdj_mode_name(gdj_mode_in_use(module)),
               gdj_origin_of_mode_in_use(module), "--mode");
    add_single(sheet, "buildMode", gdj_mode_name(module->mode), &module->mode_origin, NULL);
    add_single(sheet, "nameMode", gdj_name_mode_name(module->name_mode), &module->name_mode_origin, NULL);
    start_row(sheet, "languages", SHAPE_LIST, &module->languages_origin, NULL);
    for (int language = 0; language < SOURCE_LANGUAGE_COUNT; language++)
        if (module->languages & 1U << language)
            add_value(sheet, gdj_str(gdj_language_name((Language)language)));
    start_row(sheet, gdj_configuration_key_name(KEY_SOURCE_ROOTS), SHAPE_LIST, &module->roots_origin, NULL);
    VEC_EACH (root, module->roots)
        add_value(sheet, gdj_shown_path(sheet->selection, root->path));
}

static void add_configured_rows(Sheet *sheet, const Configuration *configuration) {
    start_configured_row(sheet, configuration, KEY_CLASSPATH, SHAPE_LIST);
    VEC_EACH (path, configuration->classpath)
        add_value(sheet, gdj_shown_path(sheet->selection, path->text));
    start_configured_row(sheet, configuration, KEY_EXCLUDE, SHAPE_LIST);
    VEC_EACH (pattern, configuration->exclude)
        add_value(sheet, pattern->pattern.text);
    start_configured_row(sheet, configuration, KEY_SEVERITIES, SHAPE_MAP);
    VEC_EACH (severity, configuration->severities) {
        Entry *entry = add_entry(sheet, severity->rule.text);
        VEC_PUSH(sheet->arena, entry->values, severity->severity.text);
        entry->origin = gdj_origin_text(sheet->selection, &severity->rule.origin, NULL);
    }
    start_configured_row(sheet, configuration, KEY_PER_FILE_IGNORES, SHAPE_MAP_OF_LISTS);
    VEC_EACH (pattern, configuration->per_file_ignores) {
        Entry *entry = add_entry(sheet, pattern->pattern.text);
        VEC_EACH (rule, pattern->rules)
            VEC_PUSH(sheet->arena, entry->values, rule->text);
    }
}

static void add_libraries_row(Sheet *sheet, const Project *project, const Module *module) {
    static const char *const origins[] = {[FOUND_CONFIGURED] = "configured",
                                          [FOUND_DECLARED] = "declared",
                                          [FOUND_RECORDED] = "recorded by the last build",
                                          [FOUND_BUNDLED] = "bundled by the last build"};
    start_row(sheet, "libraries", SHAPE_LIST, &(Origin){.evidence = STR("looked for on disk")}, NULL);
    Classpath classpath = gdj_find_classpath(sheet->arena, project, module);
    VEC_EACH (library, classpath.entries) {
        if (gdj_disk_kind(sheet->arena, library->path) == DISK_NOTHING)
            continue;
        add_value(sheet, gdj_shown_path(sheet->selection, library->path));
        VEC_LAST(VEC_LAST(sheet->rows).entries).origin = gdj_str(origins[library->provenance]);
    }
}

// The setting is named after its flag.
static void add_rules_row(Sheet *sheet, const char *flag, const StrVec *rules) {
    Origin origin = {.kind = rules->count ? ORIGIN_OVERRIDE : ORIGIN_DEFAULT};
    start_row(sheet, flag + strlen("--"), SHAPE_LIST, &origin, flag);
    VEC_EACH (rule, *rules)
        add_value(sheet, *rule);
}

static Sheet sheet_of(const Selection *selection, const Project *project, const Module *module) {
    static const Configuration none;
    const Configuration *configuration = module->configuration ? module->configuration : &none;
    Sheet sheet = {.selection = selection, .arena = selection->arena, .directory = module->directory};
    add_build_rows(&sheet, module);
    add_libraries_row(&sheet, project, module);
    add_configured_rows(&sheet, configuration);
    add_rules_row(&sheet, "--select", &configuration->selected_rules);
    add_rules_row(&sheet, "--ignore", &configuration->ignored_rules);
    return sheet;
}

enum { VALUE_COLUMN = 18, ORIGIN_COLUMN = 48 };

static void end_with_origin(Printer *out, Str origin) {
    if (origin.length) {
        gdj_print_gap(out, ORIGIN_COLUMN);
        gdj_print(out, STYLE_FAINT, "(%.*s)", STR_ARG(origin));
    }
    gdj_end_line(out);
}

static void print_row(Printer *out, const Row *row) {
    gdj_print(out, STYLE_PLAIN, "  %s", row->name);
    VEC_EACH (entry, row->entries) {
        gdj_print_gap(out, VALUE_COLUMN);
        if (entry->key.length)
            gdj_print(out, STYLE_PLAIN, "%.*s: ", STR_ARG(entry->key));
        VEC_EACH (value, entry->values)
            gdj_print(out, STYLE_PLAIN, "%s%.*s", value == entry->values.items ? "" : ", ", STR_ARG(*value));
        end_with_origin(out,
                        entry->origin.length || entry != row->entries.items ? entry->origin : row->origin);
    }
    if (row->entries.count == 0) {
        gdj_print_gap(out, VALUE_COLUMN);
        gdj_print(out, STYLE_PLAIN, "-");
        end_with_origin(out, row->origin);
    }
}

static cJSON *entry_json(const Entry *entry, Shape shape) {
    if (shape != SHAPE_MAP_OF_LISTS)
        return gdj_json_string(entry->values.items[0]);
    cJSON *list = cJSON_CreateArray();
    VEC_EACH (value, entry->values)
        cJSON_AddItemToArray(list, gdj_json_string(*value));
    return list;
}

static cJSON *value_json(const Row *row) {
    if (row->shape == SHAPE_ONE)
        return entry_json(&row->entries.items[0], row->shape);
    cJSON *value = row->shape == SHAPE_LIST ? cJSON_CreateArray() : cJSON_CreateObject();
    VEC_EACH (entry, row->entries) {
        if (row->shape == SHAPE_LIST)
            cJSON_AddItemToArray(value, entry_json(entry, row->shape));
        else
            cJSON_AddItemToObject(value, entry->key.data, entry_json(entry, row->shape));
    }
    return value;
}

static void add_row_json(cJSON *settings, const Row *row) {
    cJSON *object = cJSON_AddObjectToObject(settings, row->name);
    cJSON_AddItemToObject(object, "value", value_json(row));
    gdj_json_add_string(object, "origin", row->origin);
    if (row->shape == SHAPE_MAP) {
        cJSON *origins = cJSON_AddObjectToObject(object, "origins");
        VEC_EACH (entry, row->entries)
            gdj_json_add_string(origins, entry->key.data, entry->origin);
    }
}

typedef VEC(Sheet) Sheets;

static void print_json(const Selection *selection, const Sheets *sheets, Printer *out) {
    cJSON *document = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(document, "modules");
    VEC_EACH (sheet, *sheets) {
        cJSON *object = gdj_json_append_object(list);
        gdj_json_add_string(object, "path", gdj_shown_path(selection, sheet->directory));
        cJSON *settings = cJSON_AddObjectToObject(object, "settings");
        VEC_EACH (row, sheet->rows)
            add_row_json(settings, row);
    }
    gdj_print_json(out, document);
}

static void print_text(const Selection *selection, const Sheets *sheets, Printer *out) {
    VEC_EACH (sheet, *sheets) {
        if (sheet != sheets->items)
            gdj_end_line(out);
        gdj_print(out, STYLE_STRONG, "Module %.*s", STR_ARG(gdj_shown_path(selection, sheet->directory)));
        gdj_end_line(out);
        VEC_EACH (row, sheet->rows)
            print_row(out, row);
    }
}

int gdj_show_settings(const Arguments *arguments, Printer *out) {
    Selection selection = gdj_empty_selection(arguments->arena);
    Sheets sheets = {0};
    Map seen = {0};
    VEC_EACH (path, arguments->paths) {
        Project *project = gdj_find_project(&selection, selection.arena, *path);
        if (!project)
            return EXIT_TROUBLE;
        gdj_apply_options(selection.arena, project, &arguments->options);
        VEC_EACH (module, project->modules) {
            MapEntry *entry = gdj_map_entry(selection.arena, &seen, (*module)->directory);
            if (!entry->value)
                VEC_PUSH(selection.arena, sheets, sheet_of(&selection, project, *module));
            entry->value = *module;
        }
    }
    (arguments->format == FORMAT_JSON ? print_json : print_text)(&selection, &sheets, out);
    return 0;
}
