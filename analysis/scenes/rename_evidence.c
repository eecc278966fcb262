// A new member in the place of one that is gone may be another thing altogether. The class that the last
// build compiled tells what a rename would have kept: a field's initial value, and a method's place.
#include "analysis/bytecode/bytes.h"
#include "analysis/bytecode/opcodes.h"
#include "analysis/fixes/draft.h"
#include "analysis/freshness/built_jar.h"
#include "analysis/freshness/freshness.h"
#include "analysis/registration/exposure.h"
#include "analysis/scenes/rename_parts.h"
#include "analysis/syntax/expression.h"
#include "analysis/syntax/literal.h"

enum { OP_THIS = OP_ALOAD_3 - 3, OP_FCONST_0 = OP_LCONST_1 + 1, OP_DCONST_0 = OP_DCONST_1 - 1 };

static bool has_word(Str name, Str word) {
    while (name.length)
        if (gdj_str_equal(gdj_str_cut(&name, '_'), word))
            return true;
    return false;
}

static bool share_word(Str a, Str b) {
    while (a.length) {
        Str word = gdj_str_cut(&a, '_');
        if (word.length && !gdj_str_is_one_of(word, "on is has get set can to of min max") &&
            has_word(b, word))
            return true;
    }
    return false;
}

void gdj_close_built_jar(Renames *renames) {
    if (renames->jar.arena)
        gdj_archive_free(&renames->jar);
    renames->jar = (Archive){0};
}

// NULL if there is none.
static Archive *built_jar(Renames *renames, const GodotRoot *root) {
    Str path = gdj_jar_stamp(renames->arena, gdj_root_path(root)).path;
    if (path.length && !gdj_str_equal(path, renames->jar.path)) {
        gdj_close_built_jar(renames);
        renames->jar = (Archive){.arena = gdj_arena_new(), .path = path};
    }
    return path.length ? &renames->jar : NULL;
}

// NULL if the JAR does not have it.
static const ClassFile *compiled_class(Renames *renames, const GodotRoot *root, Str name) {
    Arena *arena = renames->index_arena;
    Str key = gdj_str_format(renames->arena, "%.*s %.*s", STR_ARG(name), STR_ARG(gdj_root_path(root)));
    const ClassFile **known = gdj_map_get(&renames->indexes, key);
    if (known)
        return *known;
    known = NEW(arena, const ClassFile *);
    gdj_map_put(arena, &renames->indexes, gdj_str_copy(arena, key), (const void *)known);
    Archive *jar = built_jar(renames, root);
    const ArchiveEntry *entry = jar ? gdj_archive_find(jar, name) : NULL;
    *known = entry ? gdj_archive_read(jar, arena, entry) : NULL;
    return *known;
}

static const ClassFileMember *compiled_member(Arena *arena, const ClassFileMembers *members, Str godot_name) {
    VEC_EACH (member, *members)
        if (gdj_str_equal(gdj_snake_case(arena, member->name), godot_name))
            return member;
    return NULL;
}

// -- Initial values. Each is an Element that is a `D`, an `s`, or has no tag because it is no plain literal.

static Element number(double value) {
    return (Element){.tag = 'D', .real = value};
}

static Element pool_value(const ClassFile *file, Str index) {
    Element constant = gdj_pool_constant(file, (uint32_t)gdj_big_endian(index));
    if (constant.tag == 'I' || constant.tag == 'J')
        return number((double)constant.integer);
    return constant.tag == 'F' || constant.tag == 'D' ? number(constant.real)
           : constant.tag == 's'                      ? constant
                                                      : (Element){0};
}

// `code` is all that lies between loading `this` and storing the field.
static Element pushed_value(const ClassFile *file, Str code) {
    uint8_t operation = (uint8_t)code.data[0];
    Str operand = gdj_str_from(code, 1);
    if (operand.length == 0 && operation >= OP_ICONST_M1 && operation <= OP_DCONST_1)
        return number(operation - (operation >= OP_DCONST_0   ? OP_DCONST_0
                                   : operation >= OP_FCONST_0 ? OP_FCONST_0
                                   : operation >= OP_LCONST_0 ? OP_LCONST_0
                                                              : OP_ICONST_0));
    if (operand.length == 1 && operation == OP_BIPUSH)
        return number((int8_t)operand.data[0]);
    if (operand.length == 2 && operation == OP_SIPUSH)
        return number((int16_t)gdj_big_endian(operand));
    bool is_pooled = operand.length == 1
                         ? operation == OP_LDC
                         : operand.length == 2 && (operation == OP_LDC_W || operation == OP_LDC2_W);
    return is_pooled ? pool_value(file, operand) : (Element){0};
}

static Element compiled_value(const ClassFile *file, const ClassFileMember *field) {
    enum { STORE_BYTES = 3, LONGEST_PUSH = 3 };
    const ClassFileMember *constructor = gdj_member_named(&file->methods, STR("<init>"), STR("()V"));
    if (!constructor)
        return (Element){0};
    Str code = constructor->code;
    for (size_t at = 0; at + STORE_BYTES <= code.length; at++) {
        if ((uint8_t)code.data[at] != OP_PUTFIELD ||
            !gdj_str_equal(
                gdj_pool_member(file, (uint32_t)gdj_big_endian(gdj_str_slice(code, at + 1, at + STORE_BYTES)))
                    .name,
                field->name))
            continue;
        Element value = {0};
        for (size_t length = 1; !value.tag && length <= LONGEST_PUSH && length < at; length++)
            if (code.data[at - length - 1] == OP_THIS)
                value = pushed_value(file, gdj_str_slice(code, at - length, at));
        return value;
    }
    return field->descriptor.length == 1 ? number(0) : (Element){0}; // Kotlin does not store a zero.
}

static Element written_value(Arena *arena, Declaration declaration) {
    const ProgramFile *file = declaration.class ? declaration.class->file : NULL;
    const Decl *decl = file && file->unit ? gdj_member_decl(file, gdj_source_of(declaration)) : NULL;
    if (!decl || gdj_span_is_empty(gdj_value_of(decl)))
        return (Element){0};
    const SourceUnit *unit = file->unit;
    const Expr *value = gdj_parse_expression(arena, unit->language, unit->text, gdj_value_of(decl));
    if (value->kind == EXPR_BOOLEAN)
        return number(gdj_str_is(value->name, "true"));
    if (value->kind == EXPR_STRING) {
        StringPartVec parts = gdj_read_string(arena, unit->language, unit->text, value->span);
        return parts.count == 1 && gdj_span_is_empty(parts.items[0].template)
                   ? (Element){.tag = 's', .text = parts.items[0].text}
                   : (Element){0};
    }
    bool is_negative = value->kind == EXPR_UNARY && gdj_str_is(value->name, "-");
    value = is_negative ? value->left : value;
    Number read = value->kind == EXPR_NUMBER ? gdj_read_number(unit->language, value->name) : (Number){0};
    double size = read.kind >= NUMBER_FLOAT ? read.real : (double)read.integer;
    return read.kind == NUMBER_INVALID ? (Element){0} : number(is_negative ? -size : size);
}

static bool has_other_value(Arena *arena, const ClassFile *file, const SceneUse *use, const ApiMember *new) {
    const ClassFileMember *field = compiled_member(arena, &file->fields, use->name);
    Element was = field ? compiled_value(file, field) : (Element){0};
    Element is = written_value(
        arena, gdj_declaration_named(gdj_link_analysis(use->script), use->script->class_name, new));
    if (!was.tag || was.tag != is.tag)
        return false;
    return was.tag == 's' ? !gdj_str_equal(was.text, is.text) : (float)was.real != (float)is.real;
}

// -- Places. Only the functions that both versions of the class declare count as neighbours.

static Str compiled_neighbour(Arena *arena, const ClassFile *file, const ClassFileMember *method,
                              const ScriptApi *api, Str owner, int step) {
    for (ptrdiff_t i = method - file->methods.items + step; i >= 0 && i < file->methods.count; i += step) {
        const ApiMember *member =
            gdj_api_member(&api->members, KIND_FUNCTION, gdj_snake_case(arena, file->methods.items[i].name));
        if (member && gdj_str_equal(*member->owner, owner))
            return member->names->jvm;
    }
    return STR("");
}

static Str written_neighbour(const ClassFile *file, const ApiMember *function, const ScriptApi *api,
                             int step) {
    for (ptrdiff_t i = (ptrdiff_t)gdj_api_member_index(&api->members, function) + step;
         i >= 0 && i < api->members.count; i += step) {
        const ApiMember *member = api->members.items[i];
        if (member->kind == KIND_FUNCTION && gdj_str_equal(*member->owner, *function->owner) &&
            gdj_member_named(&file->methods, member->names->jvm, STR("")))
            return member->names->jvm;
    }
    return STR("");
}

static bool has_other_place(Arena *arena, const ClassFile *file, const SceneUse *use, const ApiMember *new) {
    const ClassFileMember *method = compiled_member(arena, &file->methods, use->name);
    const ScriptApi *api = gdj_link_api(use->script);
    bool has_moved = method != NULL;
    for (int step = -1; has_moved && step <= 1; step += 2)
        has_moved = !gdj_str_equal(compiled_neighbour(arena, file, method, api, *new->owner, step),
                                   written_neighbour(file, new, api, step));
    return has_moved;
}

static bool has_other_annotations(const ApiMember *old, const ApiMember *new) {
    bool are_hints_known = old->details->hint_text.data && new->details->hint_text.data &&
                           !old->details->type.class_name.length &&
                           old->details->type.variant != VARIANT_OBJECT;
    return old->kind == KIND_PROPERTY &&
           (old->is_exported != new->is_exported || old->hint != new->hint ||
            (are_hints_known && !gdj_str_equal(old->details->hint_text, new->details->hint_text)));
}

// Then it has only come with a new base class.
static bool was_built_already(const Renames *renames, const SceneUse *use, const ApiMember *new) {
    const ScriptApi *owner =
        gdj_last_built_api(renames->workspace, gdj_link_analysis(use->script)->module, *new->owner);
    return owner && gdj_api_member(&owner->members, new->kind, new->name);
}

bool gdj_seems_unrelated(Renames *renames, const SceneUse *use, const ApiMember *built,
                         const ApiMember *new) {
    if (share_word(use->name, new->name) || gdj_is_respelling(use->name, new->name))
        return false;
    if ((built && has_other_annotations(built, new)) || was_built_already(renames, use, new))
        return true;
    const ClassFile *file = compiled_class(renames, gdj_scene_root(use->scene), *new->owner);
    return file && (new->kind == KIND_PROPERTY ? has_other_value(renames->arena, file, use, new)
                                               : has_other_place(renames->arena, file, use, new));
}
