// Fixes to a property's initial value, hints and accessors.
#include "analysis/fixes/fixer.h"
#include "analysis/jvm/callable.h"
#include "analysis/registration/hints.h"
#include "analysis/syntax/expression.h"

static bool has_default_constructor(Program *program, const Type *type) {
    // Their companions stand in for a constructor.
    if (gdj_is_named(type, "godot.core.VariantArray") || gdj_is_named(type, "godot.core.Dictionary"))
        return true;
    Class *class = gdj_class_of(program, type);
    CallableVec constructors =
        class ? gdj_declared_callables(program, class, CONSTRUCTOR_NAME) : (CallableVec){0};
    VEC_EACH (constructor, constructors)
        if ((*constructor)->parameters.count == 0)
            return true;
    return false;
}

// What Godot itself starts such a property with, in Kotlin.
static Str default_value(Draft *draft, const Type *type, Span written_type) {
    static const char *const zeros[KNOWN_COUNT + 1] = {
        [KNOWN_BOOLEAN] = "false", [KNOWN_BYTE] = "0",   [KNOWN_SHORT] = "0",   [KNOWN_INT] = "0",
        [KNOWN_LONG] = "0L",       [KNOWN_FLOAT] = "0f", [KNOWN_DOUBLE] = "0.0"};
    Program *program = draft->registration->program;
    const char *zero = gdj_type_is(program, type, KNOWN_STRING) ? "\"\"" : zeros[gdj_primitive_of(type)];
    if (zero)
        return gdj_str(zero);
    gdj_require(draft, has_default_constructor(program, type) && !gdj_find_part(type, TYPE_STAR));
    return gdj_str_concat(draft->arena, gdj_span_text(draft->text, written_type), STR("()"));
}

void gdj_fix_lateinit(const Problem *problem) {
    const Decl *decl = problem->decl;
    Draft draft = gdj_draft(problem);
    Str value = default_value(&draft, gdj_member_type(problem->member), decl->type);
    gdj_remove_modifier(&draft, decl, "lateinit");
    gdj_insert(&draft, decl->type.end, gdj_str_concat(problem->arena, STR(" = "), value));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Replace `lateinit` with the initial value `%.*s`",
              STR_ARG(value));
}

static bool is_never_null(const Expr *value, const Type *type) {
    if (value->kind == EXPR_UNARY && gdj_str_is(value->name, "-"))
        value = value->left;
    return value->kind == EXPR_NUMBER || value->kind == EXPR_STRING || value->kind == EXPR_BOOLEAN ||
           (value->kind == EXPR_CALL && gdj_str_equal(value->left->name, type->symbol->name));
}

void gdj_fix_nullable(const Problem *problem) {
    const Decl *decl = problem->decl;
    const Type *type = gdj_member_type(problem->member);
    Draft draft = gdj_draft(problem);
    if (!gdj_str_ends_with(gdj_span_text(draft.text, decl->type), STR("?")) || decl->extras->getter ||
        gdj_span_is_empty(gdj_value_of(decl)) || gdj_decl_has(decl, MOD_DELEGATED | MOD_OVERRIDE))
        return;
    Span plain = {decl->type.start, decl->type.end - 1};
    gdj_replace(&draft, (Span){plain.end, decl->type.end}, STR(""));
    const Expr *value = gdj_parse_expression(problem->arena, draft.language, draft.text, gdj_value_of(decl));
    if (value->kind == EXPR_NULL)
        gdj_replace(&draft, gdj_value_of(decl), default_value(&draft, type, plain));
    else
        gdj_require(&draft, is_never_null(value, type));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make `%.*s` non-null", STR_ARG(decl->name));
}

// The last hint to go leaves behind the export that it carried.
static void offer_without_hint(const Problem *problem, Marker hint, Safety safety) {
    const Marks *marks = &problem->member->marks;
    MarkerSet others = marks->direct & ~MARKER_BIT(hint);
    if (!(marks->effective & MARKER_BIT(MARKER_EXPORT)) ||
        (others & (HINT_MARKERS | MARKER_BIT(MARKER_EXPORT)))) {
        gdj_offer_removal(problem, hint, safety);
        return;
    }
    Draft draft = gdj_draft(problem);
    gdj_replace_marker(&draft, problem->decl, hint, MARKER_EXPORT);
    gdj_offer(problem, &draft, safety, "Replace `@%s` with `@%s`",
              gdj_marker_name(problem->registration, hint),
              gdj_marker_name(problem->registration, MARKER_EXPORT));
}

void gdj_fix_multiple_hints(const Problem *problem) {
    ReachedList hints = gdj_written_hints(problem->registration, problem->member);
    // A single one competes with the hint that an enum always gives.
    MarkerSet offered = 0;
    VEC_EACH (hint, hints) {
        if (!(offered & MARKER_BIT(hint->marker)))
            offer_without_hint(problem, hint->marker, hints.count == 1 ? FIX_UNSAFE : FIX_CHOICE);
        offered |= MARKER_BIT(hint->marker);
    }
}

// `@IntRange(0, 9)` becomes `@FloatRange(0.0, 9.0)`, where both take the widest type of their kind.
static void offer_float_range(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    const AnnotationUse *use = gdj_written_marker(&draft, problem->decl, MARKER_INT_RANGE);
    if (!use || !gdj_has_trait(problem->registration, TRAIT_RANGES_BY_KIND) ||
        gdj_hint_misfit(problem->registration, MARKER_FLOAT_RANGE, gdj_member_type(problem->member)))
        return;
    static const char *const bounds[] = {"min", "max", "step"};
    for (uint32_t i = 0; i < COUNT_OF(bounds); i++) {
        Span value = gdj_find_argument(&draft, use, bounds[i], i).value;
        if (gdj_span_is_empty(value))
            continue;
        gdj_require(&draft, strspn(draft.text.data + value.start, "-_0123456789") == value.end - value.start);
        gdj_insert(&draft, value.end, STR(".0"));
    }
    gdj_rename_marker(&draft, problem->decl, MARKER_INT_RANGE, MARKER_FLOAT_RANGE);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Use `@%s`",
              gdj_marker_name(problem->registration, MARKER_FLOAT_RANGE));
}

void gdj_fix_hint_mismatch(const Problem *problem) {
    offer_float_range(problem);
    ReachedList hints = gdj_written_hints(problem->registration, problem->member);
    VEC_EACH (hint, hints)
        if (gdj_hint_misfit(problem->registration, hint->marker, gdj_member_type(problem->member)))
            offer_without_hint(problem, hint->marker, FIX_CHOICE);
}

static void offer_java_accessor(const Problem *problem) {
    const Member *property = problem->member;
    const Decl *field = problem->decl,
               *partner = gdj_member_decl(problem->file,
                                          (property->getter ? property->getter : property->setter)->source);
    Arena *arena = problem->arena;
    Str stem = gdj_capitalised(arena, field->name),
        name = gdj_str_concat(arena, property->getter ? STR("set") : STR("get"), stem);
    if (!partner || field->kind != DECL_PROPERTY || gdj_decl_has(field, MOD_STATIC) ||
        field->extras->array_dimensions ||
        gdj_find_members(problem->program, gdj_self_type(problem->program, problem->class), name,
                         LANGUAGE_JAVA)
            .count)
        return;
    Draft draft = gdj_draft(problem);
    Str type = gdj_span_text(draft.text, field->type);
    if (property->getter && gdj_decl_has(field, MOD_FINAL))
        gdj_set_mutable(&draft, field, true);
    if (property->getter)
        gdj_add_java_method(
            &draft, partner,
            gdj_str_format(arena, "void %s(%.*s %.*s)", name.data, STR_ARG(type), STR_ARG(field->name)),
            gdj_str_format(arena, "this.%.*s = %.*s", STR_ARG(field->name), STR_ARG(field->name)));
    else
        gdj_add_java_method(&draft, partner, gdj_str_format(arena, "%.*s %s()", STR_ARG(type), name.data),
                            gdj_str_concat(arena, STR("return "), field->name));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Add `%s`", name.data);
}

static bool may_be_overridden(const Problem *problem) {
    if (problem->class->language != LANGUAGE_KOTLIN)
        return problem->class->language == LANGUAGE_SCALA;
    return problem->class->kind == CLASS_INTERFACE ||
           gdj_decl_has(problem->decl, MOD_OPEN | MOD_ABSTRACT | MOD_OVERRIDE);
}

void gdj_fix_read_only(const Problem *problem) {
    const Decl *decl = problem->decl;
    Draft draft = gdj_draft(problem);
    gdj_require(&draft, !decl->extras->getter &&
                            !gdj_decl_has(decl, MOD_LAZY | MOD_INLINE | MOD_DELEGATED | MOD_CONST) &&
                            !(draft.language == LANGUAGE_SCALA && gdj_decl_has(decl, MOD_OVERRIDE)));
    // A `val` cannot override a `var`.
    gdj_require(&draft, !may_be_overridden(problem) ||
                            !gdj_is_overridden_immutably(problem->batch, problem->class, decl->name));
    gdj_set_mutable(&draft, decl, true);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make `%.*s` mutable", STR_ARG(decl->name));
}

void gdj_offer_writing(const Problem *problem) {
    if (problem->class->language == LANGUAGE_JAVA && !problem->member->getter != !problem->member->setter)
        offer_java_accessor(problem);
    else
        gdj_fix_read_only(problem);
}

void gdj_fix_accessors(const Problem *problem) {
    // With both at hand their types differ, and only the author knows which one is meant.
    if (problem->member->getter && problem->member->setter)
        return;
    gdj_offer_writing(problem);
    gdj_offer_marker(problem, MARKER_REGISTER, FIX_CHOICE);
}

void gdj_fix_unexported_hint(const Problem *problem) {
    gdj_offer_marker(problem, MARKER_EXPORT, FIX_UNSAFE);
}
