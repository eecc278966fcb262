// `gdjls diff`. A folder is made into a report first, so it cannot differ from one that was saved.
#include "analysis/project/disk.h"
#include "analysis/syntax/oddities.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/diff_entries.h"
#include "lsp/cli/input.h"

enum { LARGEST_REPORT_BYTES = 256 * 1024 * 1024 };

static const char *const impact_names[] = {[IMPACT_BREAKING] = "breaking",
                                           [IMPACT_CHANGED] = "changed",
                                           [IMPACT_GAINED] = "gained",
                                           [IMPACT_UNKNOWN] = "unknown"};

typedef struct {
    ReportedModules before, now;
    DiffEntries entries;
    uint32_t counts[COUNT_OF(impact_names)];
} Diff;

static bool read_folder(const Arguments *arguments, Str path, ReportedModules *modules) {
    Arguments own = *arguments;
    own.arena = gdj_arena_new();
    own.paths = (StrVec){&path, 1, 1};
    Selection selection;
    bool is_open = gdj_selection_open(&own, &selection);
    for (uint32_t i = 0; is_open && i < selection.modules.count; i++) {
        Report report = gdj_report_of(&own, &selection, &selection.modules.items[i]);
        VEC_PUSH(arguments->arena, *modules, gdj_read_own_report(arguments->arena, report));
    }
    gdj_selection_close(&selection);
    gdj_arena_free(own.arena);
    return is_open;
}

static void complain_of_syntax(Arena *arena, Str path, Str text, uint32_t offset) {
    LineIndex lines = gdj_lines_index(arena, text);
    const char *cause =
        gdj_str_trim(text).length ? gdj_line_oddity(LANGUAGE_JAVA, text, offset).message : "it is empty";
    gdj_complain(
        arena, "cannot read %.*s:%u: %s", STR_ARG(path), gdj_lines_find(&lines, offset) + 1,
        cause ? cause
              : "it is not valid JSON; give a folder, or what `gdjls report --output-format json` wrote");
}

static cJSON *saved_report(Str path) {
    Arena *arena = gdj_arena_new();
    Str text;
    cJSON *report = NULL;
    if (gdj_read_input(arena, path, LARGEST_REPORT_BYTES, &text)) {
        const char *end = text.data;
        // cJSON skips a byte order mark, and tells by the closing NUL that nothing follows the value.
        report = cJSON_ParseWithLengthOpts(text.data, text.length + 1, &end, true);
        if (!report)
            complain_of_syntax(arena, path, text, (uint32_t)(end - text.data));
    }
    gdj_arena_free(arena);
    return report;
}

static bool read_side(const Arguments *arguments, Str path, ReportedModules *modules) {
    Arena *arena = arguments->arena;
    if (gdj_disk_kind(arena, gdj_path_absolute(arena, path)) == DISK_FOLDER)
        return read_folder(arguments, path, modules);
    cJSON *report = saved_report(path);
    if (!report)
        return false;
    Str fault = gdj_read_report(arguments, report, modules);
    cJSON_Delete(report);
    if (fault.length)
        gdj_complain(arena, "cannot compare %.*s: %.*s", STR_ARG(path), STR_ARG(fault));
    return fault.length == 0;
}

static void add_mention(cJSON *entry, const char *key, const Mention *mention) {
    cJSON *object = mention ? cJSON_AddObjectToObject(entry, key) : cJSON_AddNullToObject(entry, key);
    if (!mention)
        return;
    gdj_json_add_string(object, "path", mention->path);
    cJSON_AddNumberToObject(object, "line", mention->line);
    gdj_json_add_string_or_null(object, "signature", mention->signature);
}

static void add_side(cJSON *array, const ReportedModules *modules) {
    VEC_EACH (module, *modules) {
        cJSON *object = gdj_json_append_object(array);
        gdj_json_add_string(object, "path", module->path);
        gdj_json_add_string(object, "target", module->target);
        gdj_json_add_string(object, "mode", module->mode);
        cJSON_AddNumberToObject(object, "errors", module->errors);
    }
}

static void print_json(const Diff *diff, Printer *out) {
    cJSON *document = cJSON_CreateObject(), *lists[COUNT_OF(impact_names)];
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        lists[i] = cJSON_AddArrayToObject(document, impact_names[i]);
    VEC_EACH (entry, diff->entries) {
        cJSON *object = gdj_json_append_object(lists[entry->impact]);
        gdj_json_add_string(object, "module", entry->module);
        gdj_json_add_string_or_null(object, "class", entry->class_name);
        gdj_json_add_string_or_null(object, "member", entry->member);
        cJSON_AddStringToObject(object, "kind",
                                entry->class_name.length ? gdj_kind_name(entry->kind) : "file");
        gdj_json_add_string(object, "message", entry->message);
        add_mention(object, "old", entry->before);
        add_mention(object, "new", entry->now);
    }
    add_side(cJSON_AddArrayToObject(document, "oldModules"), &diff->before);
    add_side(cJSON_AddArrayToObject(document, "newModules"), &diff->now);
    gdj_print_json(out, document);
}

static void print_signature(Printer *out, char sign, Str signature) {
    if (signature.length == 0)
        return;
    gdj_print(out, STYLE_FAINT, "    %c %.*s", sign, STR_ARG(signature));
    gdj_end_line(out);
}

static void print_entry(const Diff *diff, const DiffEntry *entry, Printer *out) {
    static const Style styles[] = {[IMPACT_BREAKING] = STYLE_BAD,
                                   [IMPACT_CHANGED] = STYLE_PLAIN,
                                   [IMPACT_GAINED] = STYLE_GOOD,
                                   [IMPACT_UNKNOWN] = STYLE_WARNING};
    gdj_print(out, styles[entry->impact], "%s: ", impact_names[entry->impact]);
    if (diff->before.count > 1 || diff->now.count > 1)
        gdj_print(out, STYLE_FAINT, "[%.*s] ", STR_ARG(entry->module));
    if (entry->class_name.length)
        gdj_print(out, STYLE_STRONG, "%.*s: ", STR_ARG(entry->class_name));
    gdj_print(out, STYLE_PLAIN, "%s%s%.*s", entry->member.length ? gdj_kind_name(entry->kind) : "",
              entry->member.length ? " " : "", STR_ARG(entry->message));
    gdj_end_line(out);
    Str before = entry->before ? entry->before->signature : STR(""),
        now = entry->now ? entry->now->signature : STR("");
    if (entry->impact == IMPACT_UNKNOWN || gdj_str_equal(before, now))
        return;
    print_signature(out, '-', before);
    print_signature(out, '+', now);
}

static void print_summary(Arena *arena, const Diff *diff) {
    Printer line = gdj_printer(arena, stderr);
    const uint32_t *counts = diff->counts;
    if (diff->entries.count == counts[IMPACT_UNKNOWN])
        gdj_print(&line, STYLE_GOOD, "No %sdifferences", counts[IMPACT_UNKNOWN] ? "known " : "");
    else
        gdj_print(&line, counts[IMPACT_BREAKING] ? STYLE_BAD : STYLE_GOOD,
                  "%u breaking, %u changed, %u gained", counts[IMPACT_BREAKING], counts[IMPACT_CHANGED],
                  counts[IMPACT_GAINED]);
    if (counts[IMPACT_UNKNOWN])
        gdj_print(&line, STYLE_WARNING, ", %u unknown", counts[IMPACT_UNKNOWN]);
    const ReportedModule *before = diff->before.items, *now = diff->now.items;
    if (!gdj_str_equal(before->target, now->target) || !gdj_str_equal(before->mode, now->mode))
        gdj_print(&line, STYLE_PLAIN, " (target %s, %s against target %s, %s)", before->target.data,
                  before->mode.data, now->target.data, now->mode.data);
    gdj_print(&line, STYLE_PLAIN, ".");
    uint32_t errors = 0;
    VEC_EACH (module, diff->now)
        errors += module->errors;
    if (errors) {
        gdj_print(&line, STYLE_PLAIN, " The new side has ");
        gdj_print_count(&line, STYLE_BAD, errors, "error", "errors");
        gdj_print(&line, STYLE_PLAIN, ", which `gdjls check` lists.");
    }
    gdj_end_line(&line);
}

int gdj_run_diff(const Arguments *arguments, Printer *out) {
    Diff diff = {0};
    if (!read_side(arguments, arguments->paths.items[0], &diff.before) ||
        !read_side(arguments, arguments->paths.items[1], &diff.now))
        return EXIT_TROUBLE;
    diff.entries = gdj_diff_entries(arguments->arena, &diff.before, &diff.now);
    VEC_EACH (entry, diff.entries)
        diff.counts[entry->impact]++;
    if (arguments->format == FORMAT_JSON) {
        print_json(&diff, out);
    } else {
        VEC_EACH (entry, diff.entries)
            print_entry(&diff, entry, out);
        fflush(out->stream);
        print_summary(arguments->arena, &diff);
    }
    return diff.counts[IMPACT_BREAKING] ? EXIT_ERRORS_FOUND : 0;
}
