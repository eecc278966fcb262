// Reads which class a registrar registers, and as what.
#include "analysis/freshness/jar_reader.h"

// For `emptyList()`, `listOf("A")` or `listOf("A", "B")`. Returns whether it is one of those.
static bool read_strings(Arena *arena, const Term *list, StrVec *strings) {
    if (list->kind != TERM_CALL || !gdj_str_is_one_of(list->member.name, "emptyList listOf"))
        return false;
    const Term *holder = gdj_term_item(list, 0)->kind == TERM_ARRAY ? gdj_term_item(list, 0) : list;
    for (uint32_t i = 0; i < holder->items.count; i++) {
        if (gdj_term_item(holder, i)->kind != TERM_STRING)
            return false;
        VEC_PUSH(arena, *strings, gdj_str_copy(arena, gdj_term_item(holder, i)->text));
    }
    return true;
}

static StrVec read_header(Arena *arena, Arena *passing, const Term *call, BuiltScript *script) {
    enum { NAME, FILE_NAME, SUPERTYPES, BASE, IS_ABSTRACT, CLASS, BLOCK, COUNT };
    const Term *file_name = gdj_term_item(call, FILE_NAME), *base = gdj_term_item(call, BASE),
               *is_abstract = gdj_term_item(call, IS_ABSTRACT);
    StrVec supertypes = {0};
    if (call->items.count != COUNT ||
        !gdj_str_equal(gdj_term_item(call, NAME)->text, script->api.registered_name) ||
        file_name->kind != TERM_STRING || base->kind != TERM_STRING || is_abstract->kind != TERM_NUMBER ||
        !read_strings(passing, gdj_term_item(call, SUPERTYPES), &supertypes))
        return (StrVec){0};
    script->known |= BUILT_HEADER;
    script->file_name = gdj_str_copy(arena, file_name->text);
    script->api.engine_class = gdj_str_copy(arena, base->text);
    script->api.is_abstract = is_abstract->number != 0;
    script->api.is_from_dependency = script->file_name.length == 0;
    return supertypes;
}

// The one class that `register` mentions. Empty if there are more, or none.
static Str registered_class(const Trace *trace) {
    Str found = STR("");
    VEC_EACH (call, trace->calls)
        VEC_EACH (argument, (*call)->items) {
            if ((*argument)->kind != TERM_CLASS)
                continue;
            if (found.length)
                return STR("");
            found = (*argument)->text;
        }
    return found;
}

Str gdj_name_registered_by(Str registrar) {
    Str suffix = STR("Registrar");
    return gdj_str_ends_with(registrar, suffix)
               ? gdj_str_slice(registrar, 0, registrar.length - suffix.length)
               : STR("");
}

StrVec gdj_read_registrar(Arena *arena, Arena *passing, Arena *scratch, const ClassFile *registrar,
                          BuiltScript *script) {
    const ClassFileMember *method =
        gdj_member_named(&registrar->methods, STR("register"), STR("()L" REGISTRATION "KtClass;"));
    Str name = gdj_name_registered_by(gdj_str_after_last(registrar->name, '/'));
    if (!method || name.length == 0)
        return (StrVec){0};
    Trace trace = gdj_trace(scratch, registrar, method);
    Str class = trace.is_complete && trace.guesses.count == 0 ? registered_class(&trace) : STR("");
    if (class.length == 0)
        return (StrVec){0};
    script->known = BUILT_NAMES;
    script->api.qualified_name = gdj_qualified_name(arena, class);
    script->api.registered_name = gdj_str_copy(arena, name);
    const Term *call = VEC_LAST(trace.calls);
    return gdj_str_is(call->member.name, "register") ? read_header(arena, passing, call, script)
                                                     : (StrVec){0};
}
