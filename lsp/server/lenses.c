#include "lsp/server/lenses.h"

#include "analysis/project/disk.h"
#include "analysis/scenes/navigation.h"
#include "lsp/server/client.h"
#include "lsp/server/subjects.h"

typedef struct {
    uint32_t selected[KIND_FUNCTION + 1], unknown;
    Declarations missing;
} Tally;

static Tally tally_members(Arena *arena, Declaration class) {
    Tally tally = {0};
    Mode mode = class.analysis->mode;
    VEC_EACH (member, gdj_listed_members(arena, class.analysis, class.class, mode)) {
        Verdict verdict = gdj_verdict_of(*member, mode);
        tally.selected[member->member->kind] += gdj_is_selected(verdict);
        tally.unknown += gdj_outcome(verdict) == OUTCOME_UNKNOWN;
        if (gdj_is_missing(verdict))
            VEC_PUSH(arena, tally.missing, *member);
    }
    return tally;
}

static void append_selected(StrBuilder *title, const Tally *tally, uint32_t inherited) {
    static const char *const plurals[] = {
        [KIND_PROPERTY] = "properties", [KIND_SIGNAL] = "signals", [KIND_FUNCTION] = "functions"};
    size_t start = title->length;
    for (DeclarationKind kind = KIND_PROPERTY; kind <= KIND_FUNCTION; kind++)
        if (tally->selected[kind])
            gdj_append_format(title, "%s%u %s", title->length > start ? ", " : "", tally->selected[kind],
                              tally->selected[kind] == 1 ? gdj_kind_name(kind) : plurals[kind]);
    if (inherited)
        gdj_append_format(title, "%s%u inherited", title->length > start ? ", " : "", inherited);
    if (title->length == start)
        gdj_append(title, STR("no members"));
}

// Empty for a class that is no script, and shows no wish to be one.
static Str script_title(Arena *arena, Declaration class, const Tally *tally) {
    const Registration *registration = &class.analysis->registration;
    Mode mode = class.analysis->mode;
    Verdict verdict = gdj_verdict_of(class, mode);
    if (!gdj_is_selected(verdict) && !verdict.is_intended && tally->missing.count == 0)
        return STR("");
    StrBuilder title = {.arena = arena};
    gdj_append_format(&title, "%.*s: ", STR_ARG(gdj_script(registration, class.class)->names[mode]));
    if (gdj_is_selected(verdict))
        append_selected(&title, tally, gdj_inherited_members(registration, class.class, mode).count);
    else
        gdj_append(&title, gdj_outcome(verdict) == OUTCOME_UNKNOWN ? STR("unknown") : STR("not registered"));
    if (tally->missing.count)
        gdj_append_format(&title, "; %u missing", tally->missing.count);
    if (tally->unknown && gdj_is_selected(verdict))
        gdj_append_format(&title, "; %u unknown", tally->unknown);
    return gdj_built(&title);
}

static void add_lens(cJSON *lenses, const Document *document, Span name, Str title,
                     const char *name_of_command) {
    if (title.length == 0)
        return;
    cJSON *lens = gdj_json_append_object(lenses);
    cJSON_AddItemToObject(lens, "range", gdj_range_json(&document->content, name));
    cJSON *command = cJSON_AddObjectToObject(lens, "command");
    gdj_json_add_string(command, "title", title);
    cJSON_AddStringToObject(command, "command", name_of_command);
    cJSON *argument = gdj_json_append_object(cJSON_AddArrayToObject(command, "arguments"));
    gdj_json_add_string(cJSON_AddObjectToObject(argument, "textDocument"), "uri", document->uri);
    cJSON_AddItemToObject(argument, "position", gdj_position_json(&document->content, name.start));
}

cJSON *gdj_lenses_json(const Session *session, Arena *arena, const Document *document) {
    cJSON *lenses = cJSON_CreateArray();
    Subjects subjects = gdj_subjects_of(session, arena, document->identity);
    if (!session->client->settings.shows_lenses || subjects.count == 0)
        return lenses;
    VEC_EACH (declaration,
              gdj_written_declarations(arena, subjects.items[0].analysis, subjects.items[0].file)) {
        Span name = gdj_source_of(*declaration).name_span;
        if (!declaration->member) {
            Tally tally = tally_members(arena, *declaration);
            add_lens(lenses, document, name, script_title(arena, *declaration, &tally), SHOW_SCRIPT_COMMAND);
        }
        add_lens(lenses, document, name, gdj_usage_in_scenes(arena, subjects.items[0].served, *declaration),
                 SHOW_USES_COMMAND);
        gdj_program_clear_scratch(declaration->analysis->registration.program);
    }
    return lenses;
}

static bool read_argument(const Session *session, Arena *arena, const cJSON *params, Pointed *pointed) {
    return gdj_read_pointed(session, arena, cJSON_GetArrayItem(gdj_json_at(params, "arguments"), 0), pointed);
}

static void append_reason(StrBuilder *text, Declaration declaration) {
    Description description = gdj_describe(declaration, declaration.analysis->mode);
    gdj_append_format(text, " `%.*s`: %.*s.", STR_ARG(description.name),
                      STR_ARG(gdj_explanation_text(text->arena, description.explanation)));
}

cJSON *gdj_on_show_script(Session *session, Arena *arena, const cJSON *params) {
    Pointed pointed;
    if (!read_argument(session, arena, params, &pointed))
        return NULL;
    VEC_EACH (declaration, pointed.declarations) {
        Declaration class = {declaration->analysis, declaration->class, NULL};
        Tally tally = tally_members(arena, class);
        StrBuilder text = {.arena = arena};
        gdj_append(&text, script_title(arena, class, &tally));
        gdj_append(&text, text.length ? STR(".") : STR("gdjls:"));
        if (!gdj_is_selected(gdj_verdict_of(class, class.analysis->mode)))
            append_reason(&text, class);
        else
            VEC_EACH (member, tally.missing)
                append_reason(&text, *member);
        gdj_show_message(session->transport, MESSAGE_INFO, gdj_built(&text));
        gdj_program_clear_scratch(class.analysis->registration.program);
    }
    return cJSON_CreateNull();
}

static void show_uses(const Session *session, Arena *arena, const Served *served, Declaration declaration) {
    enum { MOST_PLACES = 10 };
    StrBuilder text = {.arena = arena};
    gdj_append(&text, gdj_usage_in_scenes(arena, served, declaration));
    if (text.length == 0)
        return;
    SceneUses uses = gdj_declaration_uses(served->workspace, arena, declaration);
    for (uint32_t i = 0; i < uses.count && i < MOST_PLACES; i++) {
        const SceneUse *use = uses.items[i];
        ClientFile file = gdj_client_file(session, served, arena, gdj_use_path(use));
        gdj_append_format(&text, "%s%.*s:%u", i ? ", " : ": ", STR_ARG(gdj_path_name(gdj_use_path(use))),
                          gdj_line_at(&file.text, use->span.start) + 1);
    }
    if (uses.count > MOST_PLACES)
        gdj_append_format(&text, " and %u more", uses.count - MOST_PLACES);
    gdj_show_message(session->transport, MESSAGE_INFO, gdj_built(&text));
}

cJSON *gdj_on_show_uses(Session *session, Arena *arena, const cJSON *params) {
    Pointed pointed;
    if (!read_argument(session, arena, params, &pointed))
        return NULL;
    VEC_EACH (declaration, pointed.declarations)
        show_uses(session, arena, pointed.subject.served, *declaration);
    return cJSON_CreateNull();
}
