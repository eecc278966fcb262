// On the name of a class or member: its verdict, what Godot gets, and why.
#include "analysis/base/utf8.h"
#include "analysis/workspace/description.h"
#include "lsp/server/handlers.h"
#include "lsp/server/markup.h"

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

static void add_declaration(Markup *markup, Declaration declaration) {
    Mode own_mode = declaration.analysis->mode;
    Description own = gdj_describe(declaration, own_mode);
    add_verdict(markup, &own, own_mode);
    add_sentence(markup, "Because ", own.explanation.why);
    add_sentence(markup, "To get it in: ", own.explanation.advice);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Str word = gdj_str(gdj_verdict_word(gdj_verdict_of(declaration, mode)));
        if (!gdj_str_equal(word, gdj_str(gdj_verdict_word(own.verdict))))
            add_sentence(markup, gdj_str_format(markup->text.arena, "In %s: ", gdj_mode_name(mode)).data,
                         word);
    }
}

static cJSON *hover_json(const Session *session, Arena *arena, const Document *document, Declarations found) {
    Markup markup = {.text.arena = arena, .is_markdown = session->hovers_in_markdown};
    VEC_EACH (declaration, found)
        add_declaration(&markup, *declaration);
    cJSON *hover = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", markup.is_markdown ? "markdown" : "plaintext");
    gdj_json_add_string(contents, "value", gdj_built(&markup.text));
    cJSON_AddItemToObject(hover, "range",
                          gdj_range_json(&document->content, gdj_source_of(found.items[0]).name_span));
    return hover;
}

// Of several games that compile the file, the first with anything to say answers.
static cJSON *hover_at(const Session *session, Arena *arena, const Document *document, uint32_t offset) {
    SourceFile *source;
    const Served *served = gdj_owner_of(&session->projects, arena, document->identity, &source);
    cJSON *hover = NULL;
    for (uint32_t i = 0; served && !hover && i < served->workspace->analyses.count; i++) {
        Analysis *analysis = served->workspace->analyses.items[i];
        const ModuleFile *file = gdj_map_get(&analysis->files_by_path, source->path);
        Declarations found = file ? gdj_declarations_at(arena, analysis, file, offset) : (Declarations){0};
        if (found.count)
            hover = hover_json(session, arena, document, found);
        gdj_program_clear_scratch(analysis->registration.program);
    }
    return hover ? hover : cJSON_CreateNull();
}

cJSON *gdj_on_hover(Session *session, Arena *arena, const cJSON *params) {
    const Document *document = gdj_named_document(session, arena, params);
    if (!document)
        return gdj_json_text_at(params, "textDocument.uri").data ? cJSON_CreateNull() : NULL;
    Place place;
    if (!gdj_read_position(&document->content, gdj_json_at(params, "position"), &place))
        return NULL;
    uint32_t mark_length = gdj_mark_length(document->content.text);
    return place.offset < mark_length ? cJSON_CreateNull()
                                      : hover_at(session, arena, document, place.offset - mark_length);
}
