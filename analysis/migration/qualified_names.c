// Follows the library's names to their new packages, and keeps the imports in step with the code.
#include "analysis/jvm/callable.h"
#include "analysis/migration/migrator.h"

// Where to look for what an older release had in a package.
static const struct {
    const char *package, *successors;
} moves[] = {
    {"godot", "godot.api godot.core"},
    {"godot.extension", "godot.extension godot.extension.api"},
    {"godot.extensions", "godot.extension godot.extension.api"},
    {"godot.registration", "godot.annotation"},
    {"godot.signals", "godot.core"},
    {"godot.util", "godot.common.util"},
};

static Program *program_of(const Draft *draft) {
    return draft->registration->program;
}

static Str successors_of(Str package) {
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        if (gdj_str_is(package, moves[i].package))
            return gdj_str(moves[i].successors);
    return STR("");
}

static bool has_name(Program *program, Symbol *owner, Str name) {
    return gdj_class_in(program, owner, name) || gdj_declares_callable(program, owner, name) ||
           gdj_is_package(program, gdj_child(program, owner, name));
}

bool gdj_imports_all_of(const Draft *draft, Str package) {
    VEC_EACH (import, draft->file->unit->imports)
        if (import->is_wildcard && gdj_str_equal(gdj_import_path(import), package))
            return true;
    return false;
}

// A game may keep classes of its own in a package such as `godot`.
static bool has_sources(Symbol *package) {
    for (uint32_t i = 0; package->files_below && i < package->children.capacity; i++) {
        const Symbol *child = package->children.entries[i].value;
        if (child && child->sites.count)
            return true;
    }
    return false;
}

static void move_wildcard(Draft *draft, const Import *import) {
    Str written = gdj_span_text(draft->text, import->span);
    Str rest = successors_of(gdj_import_path(import));
    // Scala came after all moves but one, and may have several imports in one statement.
    if (rest.length == 0 || gdj_str_contains(written, STR(",")) ||
        (draft->language == LANGUAGE_SCALA && !gdj_str_is(gdj_import_path(import), "godot.registration")))
        return;
    StrBuilder text = {.arena = draft->arena};
    Str ending = gdj_str_after_last(written, '.');
    if (has_sources(gdj_symbol(program_of(draft), gdj_import_path(import))) &&
        !gdj_str_is_one_of(gdj_import_path(import), rest.data))
        gdj_append(&text, written);
    while (rest.length) {
        Str package = gdj_str_cut(&rest, ' ');
        if (gdj_str_equal(package, gdj_import_path(import)) || !gdj_imports_all_of(draft, package))
            gdj_append_format(&text, "%simport %.*s.%.*s",
                              text.length ? gdj_line_break(draft, import->span.start).data : "",
                              STR_ARG(package), STR_ARG(ending));
    }
    if (text.length == 0)
        gdj_remove(draft, import->span);
    else if (!gdj_str_equal(gdj_built(&text), written))
        gdj_replace(draft, import->span, gdj_built(&text));
}

static void move_name(Draft *draft, Symbol *package, Span written, Str name) {
    Program *program = program_of(draft);
    for (Str rest = successors_of(package->full_name); rest.length;) {
        Str successor = gdj_str_cut(&rest, ' ');
        if (has_name(program, gdj_symbol(program, successor), name)) {
            gdj_replace(draft, written, successor);
            return;
        }
    }
}

// At the word `godot`: follows the packages up to the first name that is not there any more.
static void move_qualified_name(Draft *draft, Tokens *tokens) {
    Program *program = program_of(draft);
    Span written = gdj_take(tokens).span;
    Symbol *package = gdj_symbol(program, STR("godot"));
    while (gdj_accept(tokens, ".") && gdj_token_is_name(tokens->next)) {
        Token name = gdj_take(tokens);
        Symbol *child = gdj_child(program, package, name.text);
        if (!gdj_is_package(program, child) && successors_of(child->full_name).length == 0) {
            if (!has_name(program, package, name.text))
                move_name(draft, package, written, name.text);
            return;
        }
        package = child;
        written.end = name.span.end;
    }
}

void gdj_move_names(Rewrite *rewrite) {
    Draft *draft = &rewrite->draft;
    if (!gdj_crosses(&rewrite->move->route, TARGET_0_17))
        return;
    VEC_EACH (import, draft->file->unit->imports)
        if (import->is_wildcard)
            move_wildcard(draft, import);
    Token previous = {0};
    for (Tokens tokens = gdj_draft_tokens(draft, gdj_whole_text(draft)); !gdj_at_end(&tokens);) {
        if (gdj_at(&tokens, "godot") && !gdj_is_dot(previous) && !gdj_token_is(previous, "package"))
            move_qualified_name(draft, &tokens);
        else
            previous = gdj_take(&tokens);
    }
}

static bool declares(const Draft *draft, Str name) {
    VEC_EACH (decl, draft->file->unit->all)
        if (gdj_str_equal((*decl)->name, name))
            return true;
    return false;
}

// What the next name meant as a neighbour in the package `godot`, if it no longer does. The engine's `Error`
// is told from the language's by the entry after it.
static Symbol *former_neighbour(const Draft *draft, const Decl *top, Tokens *tokens) {
    Program *program = program_of(draft);
    Str name = tokens->next.text;
    const Symbol *meant = gdj_class_meant(draft, top, name);
    if (meant && !(gdj_str_is_one_of(meant->full_name, "kotlin.Error java.lang.Error") &&
                   gdj_token_is(gdj_second(tokens), ".")))
        return NULL;
    Symbol *class = NULL;
    for (Str rest = successors_of(top->extras->package); !class && rest.length;)
        class = gdj_class_in(program, gdj_symbol(program, gdj_str_cut(&rest, ' ')), name);
    return class;
}

// Up to 0.11 the engine's classes were in the package `godot`, where the template also put the game's own.
void gdj_import_neighbours(Rewrite *rewrite) {
    Draft *draft = &rewrite->draft;
    const DeclVec *tops = &draft->file->unit->declarations;
    if (!gdj_crosses(&rewrite->move->route, TARGET_0_16) || tops->count == 0 ||
        !gdj_str_is(tops->items[0]->extras->package, "godot"))
        return;
    const Decl *top = tops->items[0];
    Map imported = {0};
    Token previous = {0};
    for (Tokens tokens = gdj_draft_tokens(draft, (Span){top->span.start, (uint32_t)draft->text.length});
         !gdj_at_end(&tokens); previous = gdj_take(&tokens)) {
        bool is_new = gdj_token_is_name(tokens.next) && !gdj_is_dot(previous) &&
                      !gdj_map_get(&imported, tokens.next.text);
        const Symbol *class = is_new ? former_neighbour(draft, top, &tokens) : NULL;
        if (!class || declares(draft, class->name))
            continue;
        gdj_map_put(draft->arena, &imported, class->name, class);
        gdj_add_import(draft, top, class);
    }
}

static void settle_name(Rewrite *rewrite, const char *spelling) {
    Draft *draft = &rewrite->draft;
    const Draft *old = &rewrite->old;
    Str name = gdj_str(spelling);
    const Decl *top = draft->file->unit->declarations.items[0];
    if (!gdj_str_contains(draft->text, name))
        return;
    const Symbol *meant = gdj_class_meant(old, old->file->unit->all.items[top->index], name);
    if (meant && !gdj_class_meant(draft, top, name) &&
        gdj_class(program_of(draft), gdj_symbol(program_of(draft), meant->full_name)) &&
        gdj_mentions(draft, gdj_whole_text(draft), name))
        gdj_add_import(draft, top, meant);
}

// A new annotation under a wildcard may share its name with a class that the file uses, as `Script` does.
void gdj_settle_ambiguities(Rewrite *rewrite) {
    const Draft *draft = &rewrite->draft;
    if (!gdj_changes_target(&rewrite->move->route) || draft->file->unit->declarations.count == 0 ||
        !gdj_imports_all_of(draft, STR("godot.annotation")))
        return;
    settle_name(rewrite, "Range");
    for (Marker marker = 0; marker < MARKER_NONE; marker++)
        if (gdj_marker_name(draft->registration, marker))
            settle_name(rewrite, gdj_marker_name(draft->registration, marker));
}

static bool is_from_godot(const Import *import) {
    return !import->is_wildcard && gdj_str_starts_with(gdj_import_path(import), STR("godot."));
}

static bool is_missing(const Draft *draft, const Import *import) {
    Program *program = program_of(draft);
    Symbol *symbol = gdj_symbol(program, gdj_import_path(import));
    // What a class inherits can be imported through it, so only packages are searched.
    for (; symbol->parent->parent; symbol = symbol->parent)
        if (gdj_is_package(program, symbol->parent))
            return !has_name(program, symbol->parent, symbol->name);
    return false;
}

// An extension is named after a dot.
static bool is_used(const Draft *draft, const Import *import) {
    Str name = gdj_imported_name(import);
    bool is_class = name.length && name.data[0] >= 'A' && name.data[0] <= 'Z';
    return gdj_is_mentioned(draft->index, (Span){import->span.end, (uint32_t)draft->text.length}, name,
                            MENTION_BARE | (is_class ? MENTION_AFTER_AT : MENTION_AFTER_DOT));
}

static Map imports_by_name(const Draft *draft) {
    Map imports = {0};
    const SourceUnit *unit = draft->file->unit;
    for (uint32_t i = unit->imports.count; i-- > 0;)
        gdj_map_put(draft->arena, &imports, gdj_imported_name(&unit->imports.items[i]),
                    &unit->imports.items[i]);
    return imports;
}

// An import that was unused all along is the author's affair, unless it no longer compiles.
static bool is_dead(const Rewrite *rewrite, const Import *import, const Import *former) {
    const Draft *draft = &rewrite->draft;
    bool is_gone = gdj_changes_target(&rewrite->move->route) && is_missing(draft, import);
    // Other calls of `connect` are those of members, which need no import.
    if (is_gone && gdj_str_is(gdj_import_path(import), "godot.core.connect"))
        return true;
    return !is_used(draft, import) && (is_gone || !former || is_used(&rewrite->old, former));
}

// One of Scala's `import a.{B, C => D}`.
static void remove_selector(Draft *draft, const Import *import) {
    Tokens tokens = gdj_draft_tokens(draft, import->span);
    while (!gdj_at_end(&tokens) && !gdj_at(&tokens, "{"))
        gdj_take(&tokens);
    if (gdj_at_end(&tokens))
        return;
    Span list = gdj_take_brackets(&tokens);
    WrittenArguments selectors = gdj_written_arguments(draft, (Span){list.start - 1, list.end + 1});
    VEC_EACH (selector, selectors) {
        Str name = gdj_draft_tokens(draft, selector->whole).next.text;
        if (selectors.count > 1 && gdj_str_equal(name, gdj_str_after_last(gdj_import_path(import), '.'))) {
            gdj_remove_item(draft, selector->whole, list);
            return;
        }
    }
}

// Of the imports that one statement holds, a round removes one.
void gdj_remove_dead_imports(Rewrite *rewrite) {
    Draft *draft = &rewrite->draft;
    const SourceUnit *unit = draft->file->unit;
    if (!gdj_changes_target(&rewrite->move->route) && gdj_str_equal(draft->text, rewrite->old.text))
        return;
    uint32_t done = 0;
    Map formers = imports_by_name(&rewrite->old);
    VEC_EACH (import, unit->imports) {
        if (import->span.start < done || !is_from_godot(import) ||
            !is_dead(rewrite, import, gdj_map_get(&formers, gdj_imported_name(import))))
            continue;
        bool is_shared = (import > unit->imports.items && import[-1].span.start == import->span.start) ||
                         (import < &VEC_LAST(unit->imports) && import[1].span.start == import->span.start);
        Token next = gdj_draft_tokens(draft, (Span){import->span.end, (uint32_t)draft->text.length}).next;
        if (is_shared)
            remove_selector(draft, import);
        else
            gdj_remove(draft, (Span){import->span.start,
                                     gdj_token_is(next, ";") ? next.span.end : import->span.end});
        // One that follows on the same line waits too, since both would take the space between them.
        done = gdj_ends_line(draft, gdj_after_statement(draft, import->span.end)) ? import->span.end
                                                                                  : UINT32_MAX;
    }
}

void gdj_note_missing_imports(Rewrite *rewrite) {
    const Draft *draft = &rewrite->draft;
    const Route *route = &rewrite->move->route;
    bool has_new_coroutines = gdj_crosses(route, TARGET_1_0);
    VEC_EACH (import, draft->file->unit->imports) {
        if (gdj_changes_target(route) && is_from_godot(import) && is_missing(draft, import))
            NOTE_SOURCE(rewrite, NOTE_CODE_CHANGE, import->span.start,
                        "%s has no `%.*s`; replace what uses it", draft->registration->target->name,
                        STR_ARG(gdj_import_path(import)));
        if (has_new_coroutines && gdj_str_starts_with(gdj_import_path(import), STR("godot.coroutines")) &&
            gdj_mentions(draft, gdj_whole_text(draft), STR("awaitMainThread"))) {
            NOTE_SOURCE(
                rewrite, NOTE_CODE_CHANGE, import->span.start,
                "1.0 replaces `awaitMainThread` with coroutines that belong to a node; move this code "
                "to `Node.launch`");
            has_new_coroutines = false;
        }
    }
}
