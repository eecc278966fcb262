#include "analysis/registration/godot_types.h"

// The index is the Variant id.
static const char *const variant_names[] = {"Nil",
                                            "bool",
                                            "int",
                                            "float",
                                            "String",
                                            "Vector2",
                                            "Vector2i",
                                            "Rect2",
                                            "Rect2i",
                                            "Vector3",
                                            "Vector3i",
                                            "Transform2D",
                                            "Vector4",
                                            "Vector4i",
                                            "Plane",
                                            "Quaternion",
                                            "AABB",
                                            "Basis",
                                            "Transform3D",
                                            "Projection",
                                            "Color",
                                            "StringName",
                                            "NodePath",
                                            "RID",
                                            "Object",
                                            "Callable",
                                            "Signal",
                                            "Dictionary",
                                            "Array",
                                            "PackedByteArray",
                                            "PackedInt32Array",
                                            "PackedInt64Array",
                                            "PackedFloat32Array",
                                            "PackedFloat64Array",
                                            "PackedStringArray",
                                            "PackedVector2Array",
                                            "PackedVector3Array",
                                            "PackedColorArray",
                                            "PackedVector4Array"};

static Class *library_ancestor(Program *program, Class *class) {
    Symbol *ancestor = gdj_header(program, class)->library_ancestor;
    return ancestor ? gdj_class(program, ancestor) : NULL;
}

bool gdj_has_godot_base(Program *program, Class *class) {
    const Class *ancestor = class->kind == CLASS_INTERFACE ? NULL : library_ancestor(program, class);
    return ancestor && gdj_class_has(ancestor, CLASS_GODOT_BASE);
}

Str gdj_godot_base_name(Program *program, Class *class) {
    return gdj_has_godot_base(program, class) ? gdj_header(program, class)->library_ancestor->name : STR("");
}

bool gdj_extends_engine_class(Program *program, const Type *type, const char *engine_class) {
    Class *class = gdj_class_of(program, type);
    class = class && class->kind != CLASS_INTERFACE ? library_ancestor(program, class) : NULL;
    for (; class; class = gdj_superclass(program, class))
        if (gdj_class_has(class, CLASS_GODOT_BASE) && gdj_str_is(class->symbol->name, engine_class))
            return true;
    return false;
}

static bool is_extended_in_source(Program *program, const Class *class) {
    Symbol *name = gdj_child(program, program->written_supertypes, class->symbol->name);
    gdj_depend(program, &name->readers);
    return name->files_below > 0;
}

// The scanner skips the JDK and non-public classes. It learns of one only if a class that it does read
// extends it.
static TypeCategory category_outside_scan(const Registration *registration, const Class *class) {
    if (gdj_class_has(class, CLASS_SCANNED_AS_CLASS | CLASS_SCANNED_AS_INTERFACE) &&
        (registration->has_scala_library || !gdj_class_has(class, CLASS_SCANNED_WITH_SCALA)))
        return gdj_class_has(class, CLASS_SCANNED_AS_CLASS) ? CATEGORY_PLAIN_CLASS : CATEGORY_INTERFACE;
    // The class around a nested one tells what kind it is.
    if (!class->row && gdj_class(registration->program, class->symbol->parent))
        return class->kind == CLASS_ENUM        ? CATEGORY_ENUM
               : class->kind == CLASS_INTERFACE ? CATEGORY_INTERFACE
                                                : CATEGORY_PLAIN_CLASS;
    if (!(class->row && registration->has_unread_libraries) &&
        !is_extended_in_source(registration->program, class))
        return CATEGORY_UNSCANNED;
    return class->kind == CLASS_INTERFACE ? CATEGORY_UNKNOWN : CATEGORY_PLAIN_CLASS;
}

static TypeCategory find_category(const Registration *registration, const Type *type) {
    Program *program = registration->program;
    bool has_limits = gdj_has_trait(registration, TRAIT_SCANS_BYTECODE);
    if (type->kind != TYPE_CLASS)
        return type->kind == TYPE_UNKNOWN ? CATEGORY_UNKNOWN
               : has_limits               ? CATEGORY_UNSCANNED
                                          : CATEGORY_CORE;
    if ((gdj_type_is(program, type, KNOWN_CHAR) && !gdj_has_trait(registration, TRAIT_CHECKS_ALL_TYPES)) ||
        gdj_is_array(program, type))
        return CATEGORY_UNSCANNED;
    if (gdj_primitive_of(type) != KNOWN_COUNT || gdj_type_is(program, type, KNOWN_STRING) ||
        gdj_type_is(program, type, KNOWN_UNIT))
        return CATEGORY_PRIMITIVE;
    Class *class = gdj_class_of(program, type);
    if (!class)
        return CATEGORY_UNKNOWN;
    if (gdj_type_is(program, type, KNOWN_ANY) || gdj_class_has(class, CLASS_GODOT_CORE))
        return CATEGORY_CORE;
    if (has_limits &&
        (gdj_class_has(class, CLASS_HIDDEN) || (class->row && class->language == LANGUAGE_JAVA)))
        return category_outside_scan(registration, class);
    if (class->kind == CLASS_ENUM || class->kind == CLASS_INTERFACE || class->kind == CLASS_ANNOTATION)
        return class->kind == CLASS_ENUM ? CATEGORY_ENUM : CATEGORY_INTERFACE;
    const ClassHeader *header = gdj_header(program, class);
    const Class *ancestor = library_ancestor(program, class);
    if (header->unknown_ancestor || !ancestor || (has_limits && header->hidden_ancestor))
        return header->unknown_ancestor ? CATEGORY_UNKNOWN : CATEGORY_PLAIN_CLASS;
    return gdj_class_has(ancestor, CLASS_GODOT_BASE)       ? CATEGORY_OBJECT
           : gdj_class_has(ancestor, CLASS_GODOT_BITFIELD) ? CATEGORY_BITFIELD
                                                           : CATEGORY_PLAIN_CLASS;
}

// No source can change that of a class in the library table, but for the JDK's.
TypeCategory gdj_category(const Registration *registration, const Type *type) {
    Symbol *symbol = type->kind == TYPE_CLASS ? type->symbol : NULL;
    if (symbol && symbol->category)
        return (TypeCategory)(symbol->category - 1);
    TypeCategory category = find_category(registration, type);
    const Class *class = symbol ? symbol->table_class : NULL;
    if (class && class->language != LANGUAGE_JAVA && category != CATEGORY_UNKNOWN)
        symbol->category = (uint8_t)(category + 1);
    return category;
}

// One of Signal0 to Signal16, or of Callable0 to Callable16.
static bool is_typed_callable_or_signal(const Type *type) {
    Str name = type->kind == TYPE_CLASS ? type->symbol->name : STR("");
    return (gdj_str_starts_with(name, STR("Signal")) || gdj_str_starts_with(name, STR("Callable"))) &&
           name.data[name.length - 1] <= '9';
}

bool gdj_is_selectable_type(const Registration *registration, const Type *type, TypePosition position) {
    Program *program = registration->program;
    TypeCategory category = gdj_category(registration, type);
    if (category == CATEGORY_UNKNOWN || !gdj_has_trait(registration, TRAIT_CHECKS_ALL_TYPES))
        return category <= CATEGORY_INTERFACE || category == CATEGORY_UNKNOWN;
    bool is_property = position == POSITION_PROPERTY;
    switch (category) {
    case CATEGORY_PRIMITIVE:
        return position == POSITION_RESULT || !gdj_type_is(program, type, KNOWN_UNIT);
    case CATEGORY_CORE:
        return is_property || !is_typed_callable_or_signal(type);
    case CATEGORY_ENUM:
        return true;
    case CATEGORY_BITFIELD:
        return gdj_is_named(type, "godot.core.BitField");
    case CATEGORY_OBJECT:
        return !is_property || gdj_extends_engine_class(program, type, "Node") ||
               gdj_extends_engine_class(program, type, "Resource");
    default:
        return is_property && gdj_is_named(type, "java.util.List");
    }
}

const Type *gdj_unscanned_part(const Registration *registration, const Type *type) {
    const Type *found = gdj_category(registration, type) == CATEGORY_UNSCANNED ? type : NULL;
    for (uint32_t i = 0; !found && i < type->count; i++)
        found = gdj_unscanned_part(registration, type->arguments[i]);
    return found;
}

Str gdj_unresolved_in(const Registration *registration, const Type *type) {
    if (gdj_category(registration, type) == CATEGORY_UNKNOWN) {
        Class *class = gdj_class_of(registration->program, type);
        const Type *ancestor = class ? gdj_header(registration->program, class)->unknown_ancestor : NULL;
        return ancestor ? ancestor->name : type->symbol ? type->symbol->full_name : type->name;
    }
    Str unresolved = {0};
    for (uint32_t i = 0; !unresolved.data && i < type->count; i++)
        unresolved = gdj_unresolved_in(registration, type->arguments[i]);
    return unresolved;
}

bool gdj_is_signal_type(const Type *type) {
    Str prefix = STR("godot.core.Signal");
    if (type->kind != TYPE_CLASS || !gdj_str_starts_with(type->symbol->full_name, prefix))
        return false;
    Str arity = gdj_str_from(type->symbol->full_name, prefix.length);
    return arity.length == 0 || (arity.length <= 2 && arity.data[0] <= '9');
}

bool gdj_is_listed_collection(const Type *type) {
    return type->kind == TYPE_CLASS && gdj_str_is(type->symbol->parent->full_name, "java.util") &&
           gdj_str_is_one_of(
               type->symbol->name,
               "List Set Map Queue Deque SortedSet NavigableSet SortedMap NavigableMap ArrayList "
               "LinkedList Vector Stack HashSet LinkedHashSet TreeSet PriorityQueue ArrayDeque "
               "HashMap LinkedHashMap TreeMap Hashtable");
}

static Str variant_name(const Registration *registration, const Type *type) {
    Program *program = registration->program;
    Known primitive = gdj_primitive_of(type);
    TypeCategory category = gdj_category(registration, type);
    if (category == CATEGORY_ENUM || category == CATEGORY_BITFIELD)
        return STR("int");
    if (category > CATEGORY_CORE)
        return STR("Object");
    if (primitive != KNOWN_COUNT)
        return primitive == KNOWN_BOOLEAN ? STR("bool")
               : primitive >= KNOWN_FLOAT ? STR("float")
                                          : STR("int");
    if (type->kind != TYPE_CLASS || gdj_type_is(program, type, KNOWN_ANY) ||
        gdj_type_is(program, type, KNOWN_UNIT))
        return STR("Nil");
    Str name = type->symbol->name;
    return gdj_str_is(name, "VariantArray")          ? STR("Array")
           : gdj_is_signal_type(type)                ? STR("Signal")
           : gdj_str_contains(name, STR("Callable")) ? STR("Callable")
                                                     : name;
}

int gdj_variant_id(Str name) {
    for (int id = 0; id < (int)COUNT_OF(variant_names); id++)
        if (name.length && name.data[0] == variant_names[id][0] && gdj_str_is(name, variant_names[id]))
            return id;
    return -1;
}

const char *gdj_variant_name(int id) {
    return variant_names[id];
}

VariantType gdj_variant_type(const Registration *registration, const Type *type) {
    int id = gdj_variant_id(variant_name(registration, type));
    id = id < 0 ? VARIANT_OBJECT : id;
    return (VariantType){id, variant_names[id]};
}

Str gdj_model_class_name(Arena *arena, const Symbol *class) {
    if (!gdj_str_contains(class->full_name, STR("$")))
        return class->full_name;
    StrBuilder name = {.arena = arena};
    gdj_append(&name, class->full_name);
    for (char *dollar; (dollar = strchr(name.data, '$'));)
        *dollar = '.';
    return gdj_built(&name);
}

static void append_model_type(StrBuilder *text, const Registration *registration, const Type *type) {
    Program *program = registration->program;
    if (gdj_is_array(program, type) && type->count) {
        append_model_type(text, registration, type->arguments[0]);
        gdj_append(text, STR("[]"));
        return;
    }
    bool is_primitive = gdj_primitive_of(type) != KNOWN_COUNT;
    gdj_append(text, type->kind == TYPE_STAR                  ? STR("*")
                     : type->kind != TYPE_CLASS               ? type->name
                     : gdj_type_is(program, type, KNOWN_UNIT) ? STR("void")
                     : is_primitive ? gdj_decapitalised(text->arena, type->symbol->name)
                                    : type->symbol->full_name);
    TypeCategory category = type->count ? gdj_category(registration, type) : CATEGORY_PLAIN_CLASS;
    if (category == CATEGORY_PLAIN_CLASS || category == CATEGORY_OBJECT)
        return;
    for (uint32_t i = 0; i < type->count; i++) {
        gdj_append_char(text, i ? ',' : '<');
        append_model_type(text, registration, type->arguments[i]);
    }
    gdj_append_char(text, '>');
}

Str gdj_model_type_text(Arena *arena, const Registration *registration, const Type *type) {
    StrBuilder text = {.arena = arena};
    append_model_type(&text, registration, type);
    return gdj_built(&text);
}
