#include "analysis/compiler/placement.h"

#include "analysis/compiler/log_paths.h"
#include "analysis/compiler/ranges.h"
#include "analysis/compiler/subjects.h"
#include "analysis/project/disk.h"
#include "analysis/workspace/surveys.h"

#include <uv.h>

typedef struct {
    Str path; // Empty if the file is not here.
    RangeFinder ranges;
} LoggedFile;

struct Placer {
    Arena *arena;
    const LoggedBuild *build;
    const LogMessages *messages;
    uint32_t placed;
    // Only these point into a workspace.
    Workspace *workspace;
    uint64_t workspace_changes;
    PathFinder paths;
    SubjectFinder subjects;

    Map files; // By the path in the log.
    Map pages, seen;
    Placement result;
};

// A file has a page for each version of its text and each lifetime.
typedef enum { PAGE_OF_BUILD, PAGE_OF_WARNINGS, PAGE_OF_DECLARATIONS } PageKind;

static Page *page_for(Placer *placer, PageKind kind, Str path, Str text) {
    Arena *arena = placer->arena;
    bool is_live = kind == PAGE_OF_DECLARATIONS; // The text is the workspace's.
    Str key = gdj_str_format(arena, "%d %x %.*s", kind, is_live ? (unsigned)gdj_str_hash(0, text) : 0,
                             STR_ARG(path));
    MapEntry *entry = gdj_map_entry(placer->arena, &placer->pages, key);
    if (!entry->value) {
        Page *page = entry->value = NEW(placer->arena, Page);
        *page = (Page){.path = gdj_str_copy(arena, path),
                       .text = is_live ? gdj_str_copy(arena, text) : text,
                       .module = gdj_str_copy(arena, gdj_module_around(placer->workspace, path)->directory),
                       .root = placer->build->root,
                       .lasts = kind == PAGE_OF_WARNINGS};
        VEC_PUSH(placer->arena, placer->result.pages, page);
    }
    return entry->value;
}

static bool is_new(Placer *placer, Str key) {
    MapEntry *entry = gdj_map_entry(placer->arena, &placer->seen, key);
    bool was_seen = entry->value != NULL;
    entry->value = placer;
    return !was_seen;
}

// With no `page`, it is only counted.
static void add(Placer *placer, Page *page, Str path, Finding finding) {
    if (!is_new(placer, gdj_str_format(placer->arena, "%.*s\n%d %u %.*s", STR_ARG(path), finding.rule,
                                       finding.span.start, STR_ARG(finding.message))))
        return;
    finding.severity = finding.rule == RULE_COMPILE_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR;
    placer->result.errors += finding.rule == RULE_COMPILE_ERROR;
    placer->result.warnings += finding.rule == RULE_COMPILE_WARNING;
    if (page)
        VEC_PUSH(placer->arena, page->findings, finding);
}

static Str folder_of_build(const Placer *placer) {
    VEC_EACH (analysis, placer->workspace->analyses)
        if (gdj_path_is_within((*analysis)->module->directory, placer->build->root))
            return (*analysis)->module->directory;
    return placer->workspace->analyses.items[0]->module->directory;
}

static void add_to_module(Placer *placer, RuleId rule, Str about, Str text) {
    Str folder = folder_of_build(placer);
    Str message =
        about.length ? gdj_str_format(placer->arena, "%.*s: %.*s", STR_ARG(about), STR_ARG(text)) : text;
    add(placer, page_for(placer, PAGE_OF_BUILD, folder, STR("")), folder,
        (Finding){.rule = rule, .message = message});
}

static bool read_text(const Placer *placer, Str path, Str *text) {
    const Str *at_start = gdj_map_get(&placer->build->texts, path);
    const SourceFile *source = gdj_map_get(&placer->workspace->store->by_path, path);
    if (at_start)
        *text = *at_start;
    // No span can be shown in a source that cannot be read.
    return at_start || ((!source || source->unit) && !gdj_read_file(placer->arena, path, text));
}

static LoggedFile *file_of(Placer *placer, Str logged) {
    LoggedFile *file = gdj_map_get(&placer->files, logged);
    if (file)
        return file;
    file = NEW(placer->arena, LoggedFile);
    gdj_map_put(placer->arena, &placer->files, logged, file);
    Str path = gdj_find_logged_file(&placer->paths, logged), text;
    if (path.length && read_text(placer, path, &text))
        *file = (LoggedFile){gdj_str_copy(placer->arena, path),
                             {.arena = placer->arena, .text = text, .language = gdj_language_to_lex(path)}};
    return file;
}

static Str place_in_words(Arena *arena, const LogPlace *place) {
    return place->line ? gdj_str_format(arena, "%.*s:%u", STR_ARG(place->path), place->line) : place->path;
}

static void place_in_file(Placer *placer, const LogMessage *message) {
    LoggedFile *file = file_of(placer, message->place.path);
    if (!file->path.length) {
        add_to_module(placer, message->rule, place_in_words(placer->arena, &message->place), message->text);
        return;
    }
    Finding finding = {.rule = message->rule, .message = message->text};
    bool is_found = gdj_find_range(&file->ranges, message, &finding.span);
    if (!is_found)
        finding.message = gdj_str_format(placer->arena, "at line %u of another version of this file: %.*s",
                                         message->place.line, STR_ARG(message->text));
    bool lasts = message->rule == RULE_COMPILE_WARNING && is_found && !placer->build->is_foreign;
    Page *page = page_for(placer, lasts ? PAGE_OF_WARNINGS : PAGE_OF_BUILD, file->path, file->ranges.text);
    add(placer, page, file->path, finding);
}

static void add_to_subject(Placer *placer, const Subject *subject, RuleId rule, Str text) {
    Str path = subject->source->path;
    add(placer,
        subject->is_reported ? NULL : page_for(placer, PAGE_OF_DECLARATIONS, path, subject->source->text),
        path,
        (Finding){.rule = rule,
                  .span = subject->span,
                  .message = text,
                  .class_name = gdj_str_copy(placer->arena, subject->class_name),
                  .member = gdj_str_copy(placer->arena, subject->member)});
}

static void place_check(Placer *placer, const LogMessage *message) {
    Subjects subjects = gdj_subjects_of_check(&placer->subjects, message);
    VEC_EACH (subject, subjects)
        add_to_subject(placer, subject, message->rule, message->text);
    if (subjects.count == 0)
        add_to_module(placer, message->rule, message->subject_kind == KIND_CLASS ? STR("") : message->subject,
                      message->text);
}

// Another checkout's registrar may have other members on the same lines.
static Str registrar_through_line(Placer *placer, const LogPlace *place) {
    LoggedFile *file = file_of(placer, place->path);
    bool is_same =
        file->path.length && (!placer->build->is_foreign || gdj_str_ends_with(file->path, place->path));
    LogMessage whole_line = {.place = {.line = place->line, .quote = place->quote}};
    Span line;
    if (!is_same || !gdj_find_range(&file->ranges, &whole_line, &line))
        return STR("");
    return gdj_str_slice(file->ranges.text, 0, line.end);
}

// One fault gives several errors there, of which the declaration gets one finding.
static void add_to_registered(Placer *placer, const Subject *subject, const LogMessage *message) {
    Str key = gdj_str_format(placer->arena, "%.*s\n%u", STR_ARG(subject->source->path), subject->span.start);
    if (is_new(placer, key)) {
        add_to_subject(placer, subject, message->rule,
                       gdj_str_format(placer->arena,
                                      "the registrar that was generated for this does not compile%s: %.*s",
                                      subject->member.length ? "" : " (run a full build if a member is gone)",
                                      STR_ARG(message->text)));
        return;
    }
    if (subject->is_reported)
        return;
    VEC_EACH (finding,
              page_for(placer, PAGE_OF_DECLARATIONS, subject->source->path, subject->source->text)->findings)
        if (finding->span.start == subject->span.start && finding->message.length < LONGEST_MESSAGE_BYTES &&
            !gdj_str_contains(finding->message, message->text))
            finding->message = gdj_str_format(placer->arena, "%.*s\n%.*s", STR_ARG(finding->message),
                                              STR_ARG(message->text));
}

// Nobody can mend a warning in generated code, and its use in the sources has one already.
static void place_in_registrar(Placer *placer, const LogMessage *message) {
    if (message->rule == RULE_COMPILE_WARNING)
        return;
    Subjects subjects = gdj_subjects_of_registrar(&placer->subjects, message,
                                                  registrar_through_line(placer, &message->place));
    if (subjects.count)
        add_to_registered(placer, subjects.items, message);
    else
        add_to_module(
            placer, message->rule,
            gdj_str_format(
                placer->arena,
                "the registrar of `%.*s` does not compile (run a full build if that script is gone)",
                STR_ARG(gdj_name_of_registrar(message->place.path))),
            message->text);
}

Placer *gdj_placer_new(Arena *arena, const LoggedBuild *build, const LogMessages *messages) {
    Placer *placer = NEW(arena, Placer);
    *placer = (Placer){.arena = arena, .build = build, .messages = messages};
    return placer;
}

static void look_at(Placer *placer, Workspace *workspace) {
    uint64_t changes = *gdj_workspace_changes(workspace);
    if (placer->workspace == workspace && placer->workspace_changes == changes)
        return;
    placer->workspace = workspace;
    placer->workspace_changes = changes;
    placer->paths = (PathFinder){.arena = placer->arena,
                                 .workspace = workspace,
                                 .directory = placer->build->root,
                                 .is_foreign = placer->build->is_foreign};
    placer->subjects = (SubjectFinder){.arena = placer->arena, .workspace = workspace};
}

bool gdj_place_messages(Placer *placer, Workspace *workspace, uint64_t deadline) {
    look_at(placer, workspace);
    while (placer->placed < placer->messages->count) {
        const LogMessage *message = &placer->messages->items[placer->placed++];
        if (message->is_from_check)
            place_check(placer, message);
        else if (gdj_name_of_registrar(message->place.path).length)
            place_in_registrar(placer, message);
        else
            place_in_file(placer, message);
        if (uv_hrtime() >= deadline)
            break;
    }
    return placer->placed == placer->messages->count;
}

Placement gdj_placement(const Placer *placer) {
    return placer->result;
}
