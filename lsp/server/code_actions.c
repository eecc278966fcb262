// Quick fixes for the findings that a range touches, and all the safe fixes of a file at once.
#include "analysis/fixes/diff.h"
#include "analysis/fixes/rewrite.h"
#include "analysis/fixes/silence.h"
#include "analysis/ide/mismatch.h"
#include "lsp/server/configuration.h"
#include "lsp/server/diagnostics.h"
#include "lsp/server/locations.h"

typedef struct {
    Session *session;
    Arena *arena;
    const Served *served;
    const Document *document;
    Str path;
    Findings findings; // All of the file's.
    FixBatch *batch;
    cJSON *actions;
    Map actions_by_edit;
} Request;

static cJSON *add_action(const Request *request, Str title, const char *kind) {
    cJSON *action = gdj_json_append_object(request->actions);
    gdj_json_add_string(action, "title", title);
    cJSON_AddStringToObject(action, "kind", kind);
    cJSON_AddArrayToObject(action, "diagnostics");
    return action;
}

static void add_diagnostic(const Request *request, cJSON *action, const Finding *finding) {
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(action, "diagnostics"),
                         gdj_diagnostic_json(&request->document->content, finding));
}

static void add_edit(const Request *request, cJSON *action, const Fix *fix) {
    cJSON_AddItemToObject(action, "edit",
                          gdj_workspace_edit_json(request->session, request->served, request->arena, fix));
}

static Str edit_key(Arena *arena, const Fix *fix) {
    StrBuilder key = {.arena = arena};
    VEC_EACH (file, fix->files) {
        gdj_append(&key, file->path);
        VEC_EACH (edit, file->edits)
            gdj_append_format(&key, " %u %u %zu %.*s", edit->span.start, edit->span.end, edit->text.length,
                              STR_ARG(edit->text));
    }
    return gdj_built(&key);
}

// Several findings may have one fix, as all the members of a class that is no script do.
static void add_fix(Request *request, const Finding *finding, const Fix *fix, bool is_preferred) {
    MapEntry *entry = gdj_map_entry(request->arena, &request->actions_by_edit, edit_key(request->arena, fix));
    if (!entry->value) {
        entry->value = add_action(request, fix->title, "quickfix");
        cJSON_AddBoolToObject(entry->value, "isPreferred", is_preferred);
        add_edit(request, entry->value, fix);
    }
    add_diagnostic(request, entry->value, finding);
}

static Fixes fixes_of(const Request *request, const Finding *finding) {
    return gdj_batch_fixes(request->batch, request->served->workspace, request->path, finding);
}

static void add_following_build(const Request *request, const Finding *finding) {
    static const char *const arguments[] = {"build"}, *const title = "Set `gdjls.mode` to follow the build";
    cJSON *action = add_action(request, gdj_str(title), "quickfix"),
          *command = cJSON_AddObjectToObject(action, "command");
    cJSON_AddStringToObject(command, "title", title);
    cJSON_AddStringToObject(command, "command", SET_MODE_COMMAND);
    cJSON_AddItemToObject(command, "arguments", cJSON_CreateStringArray(arguments, COUNT_OF(arguments)));
    add_diagnostic(request, action, finding);
}

static void add_quick_fixes(Request *request, const Findings *touched) {
    VEC_EACH (finding, *touched) {
        if (gdj_blames_editor(finding) && request->session->client->supports.commands)
            add_following_build(request, finding);
        Fixes fixes = fixes_of(request, finding);
        VEC_EACH (fix, fixes)
            add_fix(request, finding, fix, fix == fixes.items && fix->safety != FIX_CHOICE);
    }
    Fix silencing;
    VEC_EACH (finding, *touched)
        if (gdj_silencing_fix(request->arena, request->served->workspace, request->path, finding, &silencing))
            add_fix(request, finding, &silencing, false);
}

// With their endings.
static StrVec lines_of(Arena *arena, Str text) {
    StrVec lines = {0};
    LineIndex starts = gdj_lines_index(arena, text);
    for (uint32_t i = 0; i < starts.count && starts.items[i] < text.length; i++)
        VEC_PUSH(
            arena, lines,
            gdj_str_slice(text, starts.items[i], i + 1 < starts.count ? starts.items[i + 1] : text.length));
    return lines;
}

// One edit for each run of changed lines, so that the cursor and marks elsewhere stay where they are.
static Edits edits_between(Arena *arena, Str before, Str after) {
    StrVec old = lines_of(arena, before), new = lines_of(arena, after);
    const int *partners = gdj_match_pieces(arena, old, new);
    Edits edits = {0};
    size_t old_done = 0, new_done = 0;
    for (uint32_t i = 0; i <= old.count; i++) {
        bool is_end = i == old.count;
        if (!is_end && partners[i] < 0)
            continue;
        size_t old_start = is_end ? before.length : (size_t)(old.items[i].data - before.data);
        size_t new_start = is_end ? after.length : (size_t)(new.items[partners[i]].data - after.data);
        if (old_done < old_start || new_done < new_start)
            VEC_PUSH(arena, edits,
                     (Edit){.span = {(uint32_t)old_done, (uint32_t)old_start},
                            .text = gdj_str_slice(after, new_done, new_start)});
        size_t length = is_end ? 0 : old.items[i].length;
        old_done = old_start + length;
        new_done = new_start + length;
    }
    return edits;
}

// A fix may collide with another or uncover a finding, so this goes on in rounds as `check --fix` does. The
// workspace gets the editor's text back when the session settles, which it does before anything else.
static Edits with_later_rounds(const Request *request, Str path, Edits first_round) {
    Workspace *workspace = request->served->workspace;
    Rewriting rewriting = gdj_rewrite(request->arena, workspace, &(StrVec){&path, 1, 1}, FIX_SAFE);
    gdj_tracker_touch(&request->session->tracker, request->document->identity);
    if (!rewriting.has_settled || rewriting.changed.count == 0)
        return (Edits){0};
    const ChangedFile *file = rewriting.changed.items;
    return gdj_str_equal(gdj_apply_edits(request->arena, file->original, &first_round), file->text)
               ? first_round
               : edits_between(request->arena, file->original, file->text);
}

// Merges the safe fixes into `edits`, and returns their findings.
static Findings merge_safe_fixes(const Request *request, Edits *edits) {
    Map own_path = {0};
    gdj_map_put(request->arena, &own_path, request->path, request);
    Findings mended = {0};
    VEC_EACH (finding, request->findings) {
        Fixes fixes = fixes_of(request, finding);
        const Fix *fix = gdj_automatic_fix(&fixes, FIX_SAFE, &own_path);
        if (fix && gdj_merge_edits(request->arena, edits, &fix->files.items[0].edits))
            VEC_PUSH(request->arena, mended, *finding);
    }
    return mended;
}

static void add_fix_all(const Request *request, Findings mended, Edits edits) {
    FileEdits all = {gdj_str_copy(request->arena, request->path), edits};
    cJSON *action = add_action(request, STR("Apply all safe fixes of gdjls"), FIX_ALL_KIND);
    VEC_EACH (finding, mended)
        add_diagnostic(request, action, finding);
    if (gdj_map_get(&request->served->workspace->store->by_path, request->path)) {
        VEC_EACH (edit, all.edits) // Like the path, they may point into the source that the rounds replace.
            edit->text = gdj_str_copy(request->arena, edit->text);
        all.edits = with_later_rounds(request, all.path, all.edits);
    }
    add_edit(request, action, &(Fix){.files = {&all, 1, 1}});
}

// A kind stands for those below it, and the empty one for all.
static bool is_among(const char *kind, const cJSON *kinds) {
    const cJSON *each;
    cJSON_ArrayForEach(each, kinds) {
        const char *wanted = cJSON_GetStringValue(each);
        size_t length = wanted ? strlen(wanted) : 0;
        if (wanted && strncmp(kind, wanted, length) == 0 && (length == 0 || strchr(".", kind[length])))
            return true;
    }
    return false;
}

static void add_actions(Request *request, Span range, const cJSON *kinds) {
    request->findings = gdj_workspace_findings(request->served->workspace, request->arena, request->path);
    Findings touched = {0};
    VEC_EACH (finding, request->findings)
        if (finding->span.start <= range.end && range.start <= finding->span.end)
            VEC_PUSH(request->arena, touched, *finding);
    request->batch = gdj_fix_batch_new(request->arena);
    if (!cJSON_IsArray(kinds) || is_among("quickfix", kinds))
        add_quick_fixes(request, &touched);
    // Unasked, it would light a bulb on every line, or repeat the only quick fix.
    bool is_asked_for = is_among(FIX_ALL_KIND, kinds);
    Edits edits = {0};
    Findings mended = is_asked_for || (!cJSON_IsArray(kinds) && touched.count)
                          ? merge_safe_fixes(request, &edits)
                          : (Findings){0};
    gdj_fix_batch_free(request->batch); // Further rounds change the workspace.
    if (mended.count >= (is_asked_for ? 1 : 2))
        add_fix_all(request, mended, edits);
}

cJSON *gdj_on_code_action(Session *session, Arena *arena, const cJSON *params) {
    Request request = {
        .session = session, .arena = arena, .document = gdj_named_document(session, arena, params)};
    Span range;
    if (!request.document)
        return gdj_answer_for_closed(params);
    if (!gdj_read_range(&request.document->content, gdj_json_at(params, "range"), &range))
        return NULL;
    request.actions = cJSON_CreateArray();
    request.served = gdj_holder_of(&session->projects, arena, request.document->identity, &request.path);
    if (request.served && gdj_served_is_game(request.served) && session->client->supports.code_actions)
        add_actions(&request, range, gdj_json_at(params, "context.only"));
    return request.actions;
}
