#include "analysis/registration/hints.h"

#include "analysis/registration/enum_listing.h"

#define HINT(name, id, text) ((Hint){#name, id, text})

ReachedList gdj_written_hints(const Registration *registration, const Member *property) {
    Arena *scratch = registration->program->scratch;
    ReachedList hints = {0};
    ReachedList reached =
        property->marks.effective & HINT_MARKERS ? gdj_member_reached(registration, property) : hints;
    VEC_EACH (item, reached) {
        bool is_new = item->marker != MARKER_NONE && (MARKER_BIT(item->marker) & HINT_MARKERS);
        VEC_EACH (hint, hints)
            is_new = is_new && gdj_compare_annotations(scratch, hint->annotation, item->annotation) != 0;
        if (is_new)
            VEC_PUSH(scratch, hints, *item);
    }
    return hints;
}

Class *gdj_hinting_enum(const Registration *registration, const Type *type) {
    TypeCategory category = gdj_category(registration, type);
    bool is_container = type->count && (category == CATEGORY_BITFIELD ||
                                        gdj_str_starts_with(type->symbol->full_name, STR("java.util.")));
    if (is_container) {
        type = type->arguments[0];
        category = gdj_category(registration, type);
    }
    return category == CATEGORY_ENUM ? gdj_class_of(registration->program, type) : NULL;
}

const char *gdj_hint_misfit(const Registration *registration, Marker marker, const Type *type) {
    Known primitive = gdj_primitive_of(type);
    bool is_integer = primitive >= KNOWN_BYTE && primitive <= KNOWN_LONG;
    if (marker == MARKER_INT_RANGE && gdj_has_trait(registration, TRAIT_RANGES_BY_KIND))
        return is_integer ? NULL : "a Byte, Short, Int or Long";
    if (marker == MARKER_FLOAT_RANGE && gdj_has_trait(registration, TRAIT_RANGES_BY_KIND))
        marker = MARKER_EXP_EASING;
    if (marker >= MARKER_INT_RANGE && marker <= MARKER_DOUBLE_RANGE)
        return primitive >= KNOWN_INT && primitive <= KNOWN_DOUBLE ? NULL : "an Int, Long, Float or Double";
    switch (marker) {
    case MARKER_EXP_EASING:
        return primitive == KNOWN_FLOAT || primitive == KNOWN_DOUBLE ? NULL : "a Float or Double";
    case MARKER_INT_FLAG:
        return primitive == KNOWN_INT ? NULL : "an Int";
    case MARKER_ENUM_FLAG:
        return gdj_hinting_enum(registration, type) && gdj_str_ends_with(type->symbol->name, STR("Set"))
                   ? NULL
                   : "a Set of an enum's entries";
    case MARKER_COLOR_NO_ALPHA:
        return gdj_is_named(type, "godot.core.Color") ? NULL : "a Color";
    case MARKER_HINT_STRING:
        return NULL;
    default:
        return gdj_type_is(registration->program, type, KNOWN_STRING) ? NULL : "a String";
    }
}

static void append_part(StrBuilder *text, Str part) {
    if (text->length)
        gdj_append_char(text, ',');
    gdj_append(text, part);
}

// `options` pairs each flag with the word that it adds, and ends with NULL.
static void append_options(Program *program, StrBuilder *text, const JvmAnnotation *annotation,
                           const char *const *options) {
    for (; *options; options += 2)
        if (gdj_annotation_value(program, annotation, options[0]).integer)
            append_part(text, gdj_str(options[1]));
}

static Str range_text(Program *program, const JvmAnnotation *range) {
    static const char *const options[] = {"hideSlider", "hide_slider", "isRadians", "radians", "isDegrees",
                                          "degrees",    "isExp",       "exp",       NULL};
    StrBuilder text = {.arena = program->scratch};
    append_part(&text, gdj_constant_text(program->scratch, gdj_annotation_value(program, range, "min")));
    append_part(&text, gdj_constant_text(program->scratch, gdj_annotation_value(program, range, "max")));
    Constant step = gdj_annotation_value(program, range, "step");
    if (step.integer >= 0 && step.real >= 0)
        append_part(&text, gdj_constant_text(program->scratch, step));
    Str beyond = gdj_annotation_value(program, range, "or").text,
        suffix = gdj_annotation_value(program, range, "suffix").text;
    if (!gdj_str_is(beyond, "NONE"))
        append_part(&text, gdj_str_is(beyond, "OR_GREATER") ? STR("or_greater") : STR("or_lesser"));
    append_options(program, &text, range, options);
    if (!gdj_str_is(suffix, "<none>"))
        append_part(&text, gdj_str_concat(program->scratch, STR("suffix:"), suffix));
    return gdj_built(&text);
}

static Str list_text(const Registration *registration, const JvmAnnotation *annotation,
                     const char *parameter) {
    StrBuilder text = {.arena = registration->program->scratch};
    ConstantVec items = gdj_annotation_values(registration->program, annotation, parameter);
    if (gdj_has_trait(registration, TRAIT_KEEPS_HINT_LISTS))
        VEC_EACH (item, items)
            append_part(&text, item->text);
    return gdj_built(&text);
}

static Hint annotation_hint(const Registration *registration, const Reached *hint) {
    Program *program = registration->program;
    static const char *const easing_options[] = {"attenuation", "attenuation", "isPositiveOnly",
                                                 "positive_only", NULL};
    StrBuilder text = {.arena = program->scratch};
    bool is_global = gdj_annotation_value(program, hint->annotation, "global").integer;
    switch (hint->marker) {
    case MARKER_EXP_EASING:
        append_options(program, &text, hint->annotation, easing_options);
        return HINT(EXP_EASING, 4, gdj_built(&text));
    case MARKER_INT_FLAG:
        return HINT(FLAGS, 6, list_text(registration, hint->annotation, "names"));
    case MARKER_FILE: {
        Str filters = list_text(registration, hint->annotation, "extensions");
        return is_global ? HINT(GLOBAL_FILE, 15, filters) : HINT(FILE, 13, filters);
    }
    case MARKER_DIR:
        return is_global ? HINT(GLOBAL_DIR, 16, STR("")) : HINT(DIR, 14, STR(""));
    case MARKER_MULTILINE_TEXT:
        return HINT(MULTILINE_TEXT, 18, STR(""));
    case MARKER_PLACEHOLDER_TEXT:
        return HINT(PLACEHOLDER_TEXT, 20, STR(""));
    case MARKER_COLOR_NO_ALPHA:
        return HINT(COLOR_NO_ALPHA, 21, STR(""));
    default:
        return HINT(RANGE, 1, range_text(program, hint->annotation));
    }
}

static Hint type_hint(const Registration *registration, const Type *type, Mode mode);

static void append_element(StrBuilder *text, const Registration *registration, const Type *type, Mode mode) {
    VariantType variant = gdj_variant_type(registration, type);
    TypeCategory category = gdj_category(registration, type);
    Hint hint = category == CATEGORY_ENUM       ? HINT(ENUM, 2, STR(""))
                : category == CATEGORY_BITFIELD ? HINT(FLAGS, 6, STR(""))
                                                : type_hint(registration, type, mode);
    if (hint.id)
        gdj_append_format(text, "%d/%d:%.*s", variant.id, hint.id, STR_ARG(hint.text));
    else
        gdj_append_format(text, "%d:%s", variant.id, category <= CATEGORY_CORE ? variant.name : "");
}

static bool is_simple_element(const Registration *registration, const Type *type) {
    int variant = gdj_variant_type(registration, type).id;
    if (variant == VARIANT_OBJECT)
        return gdj_extends_engine_class(registration->program, type, "Node") ||
               gdj_extends_engine_class(registration->program, type, "Resource");
    return variant && variant != VARIANT_ARRAY && variant != VARIANT_DICTIONARY &&
           gdj_category(registration, type) <= CATEGORY_CORE;
}

static Hint container_hint(const Registration *registration, const Type *type, int variant, Mode mode) {
    StrBuilder text = {.arena = registration->program->scratch};
    if (type->count && gdj_variant_type(registration, type->arguments[0]).id == 0 &&
        !gdj_type_is(registration->program, type->arguments[0], KNOWN_UNIT))
        return HINT(TYPE_STRING, 23, STR(""));
    if (gdj_has_trait(registration, TRAIT_PREFIXES_CONTAINER_HINTS))
        gdj_append_format(&text, "%d%s", variant, variant == VARIANT_DICTIONARY && type->count ? "/" : "");
    for (uint32_t i = 0; i < type->count; i++) {
        if (gdj_has_trait(registration, TRAIT_PLAIN_HINTS) &&
            !is_simple_element(registration, type->arguments[i]))
            return HINT(TYPE_STRING, 23,
                        i == 0 && gdj_category(registration, type->arguments[0]) == CATEGORY_ENUM ? STR("")
                                                                                                  : (Str){0});
        gdj_append(&text, i ? STR(";") : STR(""));
        append_element(&text, registration, type->arguments[i], mode);
    }
    return HINT(TYPE_STRING, 23, gdj_built(&text));
}

static Hint type_hint(const Registration *registration, const Type *type, Mode mode) {
    Program *program = registration->program;
    int variant = gdj_variant_type(registration, type).id;
    if (variant == VARIANT_ARRAY || variant == VARIANT_DICTIONARY)
        return container_hint(registration, type, variant, mode);
    if (variant == VARIANT_OBJECT && gdj_extends_engine_class(program, type, "RefCounted"))
        return HINT(RESOURCE_TYPE, 17, gdj_godot_class_name(registration, type, mode));
    if (variant != VARIANT_OBJECT || !gdj_extends_engine_class(program, type, "Node"))
        return HINT(NONE, 0, STR(""));
    Class *node = gdj_class_of(program, type);
    if (!gdj_is_user_class(node) || gdj_is_selected(gdj_script(registration, node)->verdicts[mode]) ||
        gdj_has_trait(registration, TRAIT_READS_SOURCE))
        return HINT(NODE_TYPE, 34, gdj_godot_class_name(registration, type, mode));
    return HINT(NODE_TYPE, 34,
                gdj_has_trait(registration, TRAIT_PLAIN_HINTS)
                    ? gdj_header(program, node)->library_ancestor->name
                    : STR(""));
}

Hint gdj_property_hint(const Registration *registration, const Member *property, Mode mode) {
    Program *program = registration->program;
    const Type *type = gdj_member_type(property);
    Class *enumeration = gdj_hinting_enum(registration, type);
    const EnumListing *listing = enumeration ? gdj_enum_listing(registration, enumeration) : NULL;
    bool is_flag_set = property->marks.effective & MARKER_BIT(MARKER_ENUM_FLAG);
    // In bytecode the build does not recognise the set, and takes it for a list.
    if (enumeration && (gdj_category(registration, type) == CATEGORY_BITFIELD ||
                        (is_flag_set && gdj_has_trait(registration, TRAIT_READS_SOURCE))))
        return HINT(FLAGS, 6, listing->hint_text);
    if (enumeration)
        return HINT(ENUM, 2, type->count && !is_flag_set ? listing->list_hint_text : listing->hint_text);
    Hint hint = type_hint(registration, type, mode);
    ReachedList written = gdj_written_hints(registration, property);
    if (written.count != 1 || gdj_hint_misfit(registration, written.items[0].marker, type))
        return hint;
    if (written.items[0].marker != MARKER_HINT_STRING)
        return annotation_hint(registration, &written.items[0]);
    hint.text = gdj_annotation_value(program, written.items[0].annotation, "value").text;
    return hint;
}
