// The steps that fixes are made of, each in the spelling of the file's language. Nothing outside
// analysis/ uses them.
//
// A step that cannot be taken spoils the draft, and a spoilt draft is never offered. So a fixer just lists
// its steps.
#ifndef GDJ_DRAFT_H
#define GDJ_DRAFT_H
#include "analysis/fixes/fixes.h"
#include "analysis/fixes/text_index.h"
#include "analysis/syntax/tokens.h"

typedef struct {
    Arena *arena;
    const Registration *registration;
    ProgramFile *file;
    Language language;
    Str text;
    TextIndex *index;
    Edits edits;
    bool is_spoilt;
    bool qualifies_names; // Classes are written with their packages, whatever is imported.
} Draft;

// Returns `holds`, and spoils the draft unless it does.
static inline bool gdj_require(Draft *draft, bool holds) {
    draft->is_spoilt |= !holds;
    return holds;
}
static inline Tokens gdj_draft_tokens(const Draft *draft, Span span) {
    return gdj_tokens(draft->arena, draft->language, draft->text, span);
}

static inline bool gdj_is_dot(Token token) {
    return gdj_token_is(token, ".") || gdj_token_is(token, "?.");
}

static inline Span gdj_whole_text(const Draft *draft) {
    return (Span){0, (uint32_t)draft->text.length};
}

// draft.c
// One without a program, to which only the steps of text.c apply.
Draft gdj_text_draft(Arena *arena, Language language, Str text);
// For a file that has a unit.
Draft gdj_draft_of(Arena *arena, const Registration *registration, ProgramFile *file);
// The declaration whose name stands last at or before `offset`, or NULL.
const Decl *gdj_decl_up_to(const SourceUnit *unit, uint32_t offset);
// The innermost declaration around `span`, which follows its name. NULL if there is none.
const Decl *gdj_decl_around(const SourceUnit *unit, Span span);
// The field, property or function whose name stands there. NULL if the compiler made the member up.
const Decl *gdj_member_decl(const ProgramFile *file, Source source);

// text.c
void gdj_replace(Draft *draft, Span span, Str text);
void gdj_insert(Draft *draft, uint32_t offset, Str text);
// Gives the plain string literal at `span` another text.
void gdj_replace_string(Draft *draft, Span span, Str text);
// Takes the spaces on one side with it, or the whole line if nothing else is there.
void gdj_remove(Draft *draft, Span span);
// Removes an item of a list together with a comma, and keeps the comments around it.
void gdj_remove_item(Draft *draft, Span item, Span list);
// The file's line end, then the indentation of the line that holds `offset`.
Str gdj_line_break(const Draft *draft, uint32_t offset);
Str gdj_line_end(const Draft *draft);

Token gdj_last_token(const Draft *draft, Span span);
// Whether only spaces lie between `offset` and that end of its line.
bool gdj_starts_line(const Draft *draft, uint32_t offset);
bool gdj_ends_line(const Draft *draft, uint32_t offset);
// Where to add lines after what ends at `offset`: past any semicolon and comments that follow on its line.
uint32_t gdj_after_statement(const Draft *draft, uint32_t offset);
// Adds a public method or constructor below `neighbour`. `statement` may be empty.
void gdj_add_java_method(Draft *draft, const Decl *neighbour, Str signature, Str statement);
// Whether code in `span` uses `name` other than after a dot. When in doubt, it does.
static inline bool gdj_mentions(const Draft *draft, Span span, Str name) {
    return gdj_is_mentioned(draft->index, span, name, MENTION_BARE | MENTION_AFTER_AT);
}

// imports.c
// The class that a simple name means in the header of `decl`. NULL if it is ambiguous or unknown.
Symbol *gdj_class_meant(const Draft *draft, const Decl *decl, Str name);
// Imports a class or a function for `decl`, whatever that may hide.
void gdj_add_import(Draft *draft, const Decl *decl, const Symbol *symbol);
// How to name `class` in the header of `decl`. Adds an import if one is needed and would hide nothing.
Str gdj_spell_class(Draft *draft, const Decl *decl, Symbol *class);
// The same for an entry of the enum with this qualified name.
Str gdj_spell_entry(Draft *draft, const Decl *decl, const char *enumeration, const char *entry);

// modifiers.c. `decl` may be NULL, which spoils the draft; `words` are separated by spaces.
void gdj_remove_modifier(Draft *draft, const Decl *decl, const char *words);
void gdj_make_public(Draft *draft, const Decl *decl);
void gdj_set_mutable(Draft *draft, const Decl *decl, bool is_mutable);
// For a class that is not generic and extends nothing yet.
void gdj_add_supertype(Draft *draft, const Class *class, Str superclass);

// annotations.c. Likewise, a NULL `decl` or `use` spoils the draft.
// Where `decl` itself has the annotation written; NULL if it does not.
const AnnotationUse *gdj_written_marker(const Draft *draft, const Decl *decl, Marker marker);
void gdj_add_marker(Draft *draft, const Decl *decl, Marker marker);
// `arguments` has its parentheses.
void gdj_add_marker_with(Draft *draft, const Decl *decl, Marker marker, Str arguments);
// The first keeps the arguments, and the second drops them.
void gdj_rename_marker(Draft *draft, const Decl *decl, Marker old, Marker replacement);
void gdj_replace_marker(Draft *draft, const Decl *decl, Marker old, Marker replacement);
void gdj_remove_annotation(Draft *draft, const AnnotationUse *use);

typedef struct {
    Span whole, value; // Both are empty if it is not written.
} WrittenArgument;
typedef VEC(WrittenArgument) WrittenArguments;
// Those between the parentheses at `brackets`.
WrittenArguments gdj_written_arguments(const Draft *draft, Span brackets);
// By its name, or else by its position, counted from 0.
WrittenArgument gdj_find_argument(const Draft *draft, const AnnotationUse *use, const char *name,
                                  uint32_t position);
// No argument after it may be positional.
void gdj_remove_argument(Draft *draft, const AnnotationUse *use, WrittenArgument argument);
#endif
