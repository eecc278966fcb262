// On the name of a class or member: its verdict in each mode, what Godot gets, and why.
#include "analysis/base/utf8.h"
#include "analysis/registration/exposure.h"
#include "lsp/server/client.h"
#include "lsp/server/handlers.h"
#include "lsp/server/markup.h"
#include "lsp/server/subjects.h"

static void add_sentence(Markup *markup, const char *opening, Str clause) {
    if (clause.length == 0)
        return;
    gdj_markup_paragraph(markup);
    gdj_markup_prose(markup, gdj_str_format(markup->text.arena, "%s%.*s.", opening, STR_ARG(clause)));
}

static void add_verdict(Markup *markup, const Description *description, Mode mode) {
    Arena *arena = markup->text.arena;
    gdj_markup_paragraph(markup);
    gdj_markup_strong(markup, gdj_capitalised(arena, gdj_str(gdj_verdict_word(description->verdict))));
    gdj_markup_prose(markup, gdj_str_format(arena, " in %s: Godot %s ", gdj_mode_name(mode),
                                            gdj_kind_name(description->kind)));
    gdj_markup_code(markup, description->signature.length ? description->signature : description->godot_name);
    if (description->details.length)
        gdj_markup_prose(markup, gdj_str_format(arena, " (%.*s)", STR_ARG(description->details)));
}

static void add_other_modes(Markup *markup, Declaration declaration) {
    const Analysis *analysis = declaration.analysis;
    const Module *module = analysis->module;
    StrBuilder verdicts = {.arena = markup->text.arena};
    for (Mode mode = 0; mode <= gdj_last_mode(analysis->registration.target); mode++) {
        if (mode != analysis->mode)
            gdj_append_format(&verdicts, "%sIn %s%s: %s", verdicts.length ? ". " : "", gdj_mode_name(mode),
                              gdj_is_builds_mode(module, mode) ? " (the build's mode)" : "",
                              gdj_verdict_word(gdj_verdict_of(declaration, mode)));
    }
    add_sentence(markup, "", gdj_built(&verdicts));
}

static void add_inherited_from(Markup *markup, const OwnedMembers *inherited, const Class *ancestor) {
    enum { MOST_NAMES = 12 };
    Arena *arena = markup->text.arena;
    StrBuilder names = {.arena = arena};
    uint32_t count = 0;
    VEC_EACH (entry, *inherited)
        if (entry->owner == ancestor && count++ < MOST_NAMES)
            gdj_append_format(&names, "%s`%.*s`", names.length ? ", " : "",
                              STR_ARG(gdj_snake_case(arena, entry->member->name)));
    if (count > MOST_NAMES)
        gdj_append_format(&names, " and %u more", count - MOST_NAMES);
    add_sentence(markup,
                 gdj_str_format(arena, "Inherits from `%.*s`: ", STR_ARG(ancestor->symbol->name)).data,
                 gdj_built(&names));
}

static void add_inherited(Markup *markup, Declaration class) {
    const Registration *registration = &class.analysis->registration;
    OwnedMembers inherited = gdj_inherited_members(registration, class.class, class.analysis->mode);
    VEC_EACH (ancestor, gdj_family(registration->program, class.class))
        add_inherited_from(markup, &inherited, *ancestor);
}

static bool registers_namesake(Declaration member, Class *ancestor) {
    const Members *namesakes =
        gdj_map_get(&gdj_model(&member.analysis->registration, ancestor)->by_name, member.member->name);
    for (uint32_t i = 0; namesakes && i < namesakes->count; i++)
        if (namesakes->items[i]->kind == member.member->kind &&
            gdj_is_selected(namesakes->items[i]->verdicts[member.analysis->mode]))
            return true;
    return false;
}

static void add_overridden(Markup *markup, Declaration member) {
    VEC_EACH (ancestor, gdj_family(member.analysis->registration.program, member.class)) {
        if (!registers_namesake(member, *ancestor))
            continue;
        add_sentence(markup, "Comes from ",
                     gdj_str_format(markup->text.arena, "`%.*s`", STR_ARG((*ancestor)->symbol->name)));
        return;
    }
}

static void add_declaration(Markup *markup, const Served *served, Declaration declaration) {
    Mode mode = declaration.analysis->mode;
    Description own = gdj_describe(declaration, mode);
    add_verdict(markup, &own, mode);
    add_sentence(markup, "Because ", own.explanation.why);
    add_sentence(markup, "To get it in: ", own.explanation.advice);
    if (declaration.member)
        add_overridden(markup, declaration);
    else if (gdj_is_selected(own.verdict))
        add_inherited(markup, declaration);
    add_sentence(markup, "", gdj_usage_in_scenes(markup->text.arena, served, declaration));
    add_other_modes(markup, declaration);
    gdj_program_clear_scratch(declaration.analysis->registration.program);
}

cJSON *gdj_on_hover(Session *session, Arena *arena, const cJSON *params) {
    Pointed pointed;
    if (!gdj_read_pointed(session, arena, params, &pointed))
        return NULL;
    if (!pointed.document || pointed.declarations.count == 0)
        return cJSON_CreateNull();
    Markup markup = {.text.arena = arena, .is_markdown = session->client->supports.markdown_hovers};
    VEC_EACH (declaration, pointed.declarations)
        add_declaration(&markup, pointed.subject.served, *declaration);
    cJSON *hover = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", markup.is_markdown ? "markdown" : "plaintext");
    gdj_json_add_string(contents, "value", gdj_built(&markup.text));
    Span name = gdj_source_of(pointed.declarations.items[0]).name_span;
    cJSON_AddItemToObject(hover, "range", gdj_range_json(&pointed.document->content, name));
    return hover;
}
