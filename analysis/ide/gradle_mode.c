#include "analysis/ide/gradle_mode.h"

#include "analysis/fixes/gradle_edits.h"

static bool names_mode(Token token) {
    Str name = token.kind == TOKEN_STRING && token.text.length > 2
                   ? gdj_str_slice(token.text, 1, token.text.length - 1)
                   : token.text;
    return gdj_mode_from_name(name, &(Mode){0});
}

// A value that comes through a variable is left alone, since other code may read that.
static void change_value(Draft *draft, Span statement, Mode mode) {
    Token previous = {0};
    Tokens tokens = gdj_draft_tokens(draft, statement);
    while (!gdj_at_end(&tokens) && !names_mode(tokens.next))
        previous = gdj_take(&tokens);
    if (gdj_at_end(&tokens))
        return;
    Span value = tokens.next.span;
    if (tokens.next.kind == TOKEN_STRING)
        gdj_replace(draft, (Span){value.start + 1, value.end - 1}, gdj_str(gdj_mode_name(mode)));
    else
        gdj_replace(draft, value,
                    gdj_token_is(previous, ".") ? gdj_str(gdj_mode_name(mode)) : gdj_spell_mode(draft, mode));
}

static bool is_in_plugins_block(const Draft *draft, const Module *module) {
    return gdj_str_is_one_of(gdj_draft_tokens(draft, module->plugin_origin.span).next.text, "id alias");
}

FileEdits gdj_gradle_mode_edits(Arena *arena, const Module *module, Mode mode) {
    const Origin *origin = gdj_mode_statement(module);
    Draft draft = gdj_script_draft(arena, origin->path, origin->text);
    if (module->mode_origin.kind == ORIGIN_FILE)
        change_value(&draft, origin->span, mode);
    else if (module->mode_origin.kind == ORIGIN_DEFAULT && gdj_str_equal(origin->path, module->build_script))
        gdj_add_mode_setting(&draft, gdj_target(module->target)->mode_setting, mode,
                             is_in_plugins_block(&draft, module));
    return (FileEdits){origin->path, draft.is_spoilt ? (Edits){0} : draft.edits};
}
