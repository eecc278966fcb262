// What scalac emits: a field and accessors for each value, the state of mixed-in traits, and static
// forwarders for the companion.
#include "analysis/jvm/lowering.h"

static Str encoded(Arena *arena, Str name) {
    static const char symbols[] = "~=<>!#%^&|*/+-:\\?@";
    static const char *const words[] = {"tilde",   "eq",    "less",  "greater", "bang",  "hash",
                                        "percent", "up",    "amp",   "bar",     "times", "div",
                                        "plus",    "minus", "colon", "bslash",  "qmark", "at"};
    StrBuilder text = {.arena = arena};
    for (size_t i = 0; i < name.length; i++) {
        const char *symbol = name.data[i] ? strchr(symbols, name.data[i]) : NULL;
        if (symbol)
            gdj_append_format(&text, "$%s", words[symbol - symbols]);
        else if (name.data[i] == ' ')
            gdj_append(&text, STR("$u0020"));
        else
            gdj_append_char(&text, name.data[i]);
    }
    return gdj_built(&text);
}

// The trait whose private state this is, or NULL. A trait reaches that state in the class that mixes it in,
// so it has to be public there.
static const Decl *trait_of_state(const Decl *decl) {
    const Decl *owner = decl->kind == DECL_PARAMETER ? decl->parent->parent : decl->parent;
    bool is_state = decl->kind == DECL_PROPERTY || decl->kind == DECL_PARAMETER;
    bool is_private = gdj_decl_has(decl, MOD_PRIVATE) ||
                      (decl->kind == DECL_PARAMETER && !gdj_decl_has(decl, MOD_VAL | MOD_VAR));
    return is_state && is_private && owner && owner->kind == DECL_INTERFACE ? owner : NULL;
}

static uint32_t access_of(const Decl *decl) {
    return gdj_decl_has(decl, MOD_PRIVATE) && !trait_of_state(decl) ? ACCESS_PRIVATE : ACCESS_PUBLIC;
}

static Str value_name(Arena *arena, const Callable *value) {
    Str name = encoded(arena, value->name);
    const Decl *trait = trait_of_state(value->decl);
    if (!trait)
        return name;
    StrBuilder expanded = {.arena = arena};
    for (Str rest = gdj_declared_class(value->file, trait)->symbol->full_name; rest.length;) {
        gdj_append(&expanded, gdj_str_cut(&rest, '.'));
        gdj_append_char(&expanded, '$');
    }
    gdj_append_format(&expanded, "$%.*s", STR_ARG(name));
    return gdj_built(&expanded);
}

static const AnnotationUse *find_annotation(const Lowering *lowering, const Callable *callable,
                                            const char *name) {
    return gdj_find_annotation(lowering->program, callable->file, callable->decl, name, "");
}

static JvmMember *emit_getter(const Lowering *lowering, const Callable *value, Str name) {
    JvmMember *getter = gdj_emit(lowering, &lowering->view->methods, value, name, access_of(value->decl));
    gdj_add_signature(lowering, getter, value);
    return getter;
}

static JvmMember *emit_setter(const Lowering *lowering, const Callable *value, Str name, Str parameter) {
    JvmMember *setter = gdj_emit(lowering, &lowering->view->methods, value, name, access_of(value->decl));
    gdj_add_parameter(lowering, setter, parameter, gdj_source_result(lowering, value));
    return setter;
}

static void lower_bean_accessors(const Lowering *outer, const Callable *value) {
    bool is_boolean = find_annotation(outer, value, "scala.beans.BooleanBeanProperty");
    if (!is_boolean && !find_annotation(outer, value, "scala.beans.BeanProperty"))
        return;
    Lowering lowering = *outer;
    lowering.extra_traits |= SOURCE_GENERATED;
    Str stem = gdj_capitalised(lowering.arena, value->name);
    emit_getter(&lowering, value, gdj_str_concat(lowering.arena, is_boolean ? STR("is") : STR("get"), stem));
    if (gdj_decl_has(value->decl, MOD_VAR))
        emit_setter(&lowering, value, gdj_str_concat(lowering.arena, STR("set"), stem), value->name);
}

static bool is_concrete(const Decl *decl) {
    return decl->kind == DECL_PARAMETER || !gdj_span_is_empty(gdj_value_of(decl)) ||
           gdj_span_is_empty(decl->type);
}

static bool is_constant(const Lowering *lowering, const Callable *value) {
    const Decl *decl = value->decl;
    if (!gdj_decl_has(decl, MOD_FINAL | MOD_INLINE) || gdj_decl_has(decl, MOD_VAR | MOD_LAZY) ||
        value->declared_type)
        return false;
    const Type *type = gdj_result_type(lowering->program, value);
    return gdj_primitive_of(type) != KNOWN_COUNT || gdj_type_is(lowering->program, type, KNOWN_STRING);
}

static void lower_value(const Lowering *lowering, const Callable *value) {
    const Decl *decl = value->decl;
    Str name = value_name(lowering->arena, value);
    bool is_lazy = gdj_decl_has(decl, MOD_LAZY), is_mutable = gdj_decl_has(decl, MOD_VAR);
    bool is_forwarded = lowering->extra_access & ACCESS_STATIC;
    JvmMember *annotated = NULL;
    if (is_concrete(decl) && lowering->class->kind != CLASS_INTERFACE && !is_forwarded &&
        !is_constant(lowering, value)) {
        annotated = gdj_emit(lowering, &lowering->view->fields, value,
                             is_lazy ? gdj_str_concat(lowering->arena, name, STR("$lzy1")) : name,
                             ACCESS_PRIVATE | (is_mutable || is_lazy ? 0 : ACCESS_FINAL));
        gdj_set_type(lowering, annotated,
                     is_lazy ? gdj_known_type(lowering->program, KNOWN_ANY)
                             : gdj_source_result(lowering, value));
    }
    if (!annotated || is_lazy || access_of(decl) == ACCESS_PUBLIC) {
        JvmMember *getter = emit_getter(lowering, value, name);
        annotated = annotated ? annotated : getter;
        if (is_mutable)
            emit_setter(lowering, value, gdj_str_concat(lowering->arena, name, STR("_$eq")), STR(""));
    }
    if (is_forwarded)
        return; // Its annotations stay on the companion's field.
    gdj_annotate_all(lowering, annotated, value);
    VEC_EACH (annotation, annotated->annotations)
        if (decl->kind == DECL_PARAMETER && annotation->fate == FATE_KEPT)
            annotation->fate = FATE_ON_PARAMETER;
    lower_bean_accessors(lowering, value);
}

static void lower_method(const Lowering *lowering, const Callable *callable) {
    const Decl *decl = callable->decl;
    const AnnotationUse *renaming = find_annotation(lowering, callable, "scala.annotation.targetName");
    Str name = encoded(lowering->arena,
                       renaming ? gdj_first_argument(lowering->program, callable->file, decl, renaming).text
                                : decl->name);
    bool is_inlined = gdj_decl_has(decl, MOD_INLINE) && !gdj_decl_has(decl, MOD_OVERRIDE);
    JvmMember *method = gdj_emit(lowering, &lowering->view->methods, callable, name,
                                 is_inlined ? ACCESS_PRIVATE : access_of(decl));
    method->source.traits |= is_inlined ? SOURCE_INLINE : 0;
    method->source.traits |= gdj_str_equal(name, decl->name) ? 0 : SOURCE_RENAMED;
    gdj_add_signature(lowering, method, callable);
    gdj_annotate_all(lowering, method, callable);
    if (lowering->class->kind != CLASS_INTERFACE || gdj_span_is_empty(gdj_value_of(decl)) ||
        !(method->access & ACCESS_PUBLIC) || (method->access & ACCESS_STATIC))
        return;
    // The classes that mix the trait in call its body through this.
    JvmMember *entry =
        gdj_emit(lowering, &lowering->view->methods, callable,
                 gdj_str_concat(lowering->arena, name, STR("$")), ACCESS_PUBLIC | ACCESS_STATIC);
    entry->source.traits |= SOURCE_GENERATED | SOURCE_RENAMED;
    gdj_add_parameter(lowering, entry, STR("$this"),
                      gdj_plain_type(lowering->program, lowering->class->symbol));
    gdj_add_signature(lowering, entry, callable);
}

static void lower_member(const Lowering *lowering, const Callable *callable) {
    if (callable->kind == CALLABLE_PROPERTY)
        lower_value(lowering, callable);
    else
        lower_method(lowering, callable);
}

static void add_outer_instance(const Lowering *lowering, JvmMember *constructor) {
    const Decl *outer = lowering->class->decl->parent;
    if (outer && outer->kind != DECL_OBJECT)
        gdj_add_parameter(lowering, constructor, STR("outer"),
                          gdj_plain_type(lowering->program, lowering->class->symbol->parent));
}

static void lower_constructor(const Lowering *lowering, const Decl *decl) {
    const Callable *callable = gdj_own_callable(lowering, decl);
    JvmMember *constructor =
        gdj_emit(lowering, &lowering->view->constructors, callable, CONSTRUCTOR_NAME, access_of(decl));
    add_outer_instance(lowering, constructor);
    gdj_add_signature(lowering, constructor, callable);
    VEC_EACH (parameter, decl->parameters)
        if (gdj_decl_has(decl, MOD_PRIMARY) && gdj_is_property_parameter(lowering->class, *parameter))
            lower_value(lowering, gdj_own_callable(lowering, *parameter));
}

static bool is_nearest(const Lowering *lowering, const Callable *value) {
    BoundCallables found =
        gdj_find_members(lowering->program, gdj_plain_type(lowering->program, lowering->class->symbol),
                         value->name, LANGUAGE_SCALA);
    VEC_EACH (member, found)
        if (member->callable->decl && is_concrete(member->callable->decl))
            return member->callable == value;
    return true;
}

// A trait's state lives in the first class that mixes it in.
static void lower_mixins(const Lowering *outer) {
    Program *program = outer->program;
    const ClassHeader *header = gdj_header(program, outer->class);
    if (header->supertypes.count == (header->superclass != NULL))
        return;
    TypeVec ancestors = gdj_ancestors(program, gdj_self_type(program, outer->class));
    VEC_EACH (ancestor, ancestors) {
        Class *trait = gdj_class_of(program, *ancestor);
        if (!trait || !trait->decl || trait->kind != CLASS_INTERFACE || trait->language != LANGUAGE_SCALA ||
            (header->superclass && gdj_as_ancestor(program, header->superclass, trait->symbol)))
            continue;
        Lowering lowering = *outer;
        lowering.borrowed_place = outer->class->decl->name_span;
        lowering.bindings = gdj_bindings_of(program, *ancestor);
        gdj_depend(program, &trait->file->members.readers);
        const Decl *constructor = gdj_primary_constructor(trait);
        if (constructor)
            VEC_EACH (parameter, constructor->parameters)
                lower_value(&lowering, gdj_callable_of(program, trait->file, *parameter));
        VEC_EACH (member, trait->decl->extras->members)
            if ((*member)->kind == DECL_PROPERTY && is_concrete(*member) &&
                is_nearest(outer, gdj_callable_of(program, trait->file, *member)))
                lower_value(&lowering, gdj_callable_of(program, trait->file, *member));
    }
}

// Only a top-level class gets them, and none for a name that it has itself.
static void lower_forwarders(const Lowering *outer) {
    Program *program = outer->program;
    const Class *companion = outer->class->decl->parent ? NULL : gdj_companion(program, outer->class);
    if (!companion || companion->file != outer->class->file)
        return;
    Lowering lowering = *outer;
    lowering.extra_access = ACCESS_STATIC;
    lowering.extra_traits = SOURCE_COMPANION;
    VEC_EACH (item, companion->decl->extras->members) {
        const Decl *member = *item;
        if ((member->kind == DECL_PROPERTY || member->kind == DECL_FUNCTION) &&
            !gdj_decl_has(member, MOD_PRIVATE | MOD_PROTECTED | MOD_INTERNAL) &&
            gdj_find_members(program, gdj_plain_type(program, outer->class->symbol), member->name,
                             LANGUAGE_SCALA)
                    .count == 0)
            lower_member(&lowering, gdj_own_callable(outer, member));
    }
}

void gdj_lower_scala(const Lowering *lowering) {
    const Class *class = lowering->class;
    VEC_EACH (member, *gdj_class_members(class)) {
        if ((*member)->kind == DECL_CONSTRUCTOR && class->decl)
            lower_constructor(lowering, *member);
        else if ((*member)->kind == DECL_PROPERTY || (*member)->kind == DECL_FUNCTION)
            lower_member(lowering, gdj_own_callable(lowering, *member));
    }
    if (!class->decl)
        return;
    if (class->kind == CLASS_PLAIN && !gdj_primary_constructor(class))
        add_outer_instance(lowering, gdj_emit_generated(lowering, &lowering->view->constructors,
                                                        CONSTRUCTOR_NAME, ACCESS_PUBLIC));
    if (class->kind == CLASS_PLAIN || class->kind == CLASS_OBJECT)
        lower_mixins(lowering);
    if (class->kind == CLASS_PLAIN)
        lower_forwarders(lowering);
}
