// What kotlinc emits: fields and accessors for properties, and the members that it generates for companions,
// data classes and delegated interfaces.
#include "analysis/jvm/kotlin_names.h"

static uint32_t access_of(Modifier visibility) {
    return visibility == MOD_PRIVATE     ? ACCESS_PRIVATE
           : visibility == MOD_PROTECTED ? ACCESS_PROTECTED
                                         : ACCESS_PUBLIC;
}

static bool has_annotation(const Lowering *lowering, const Callable *callable, const char *name,
                           const char *use_site) {
    return gdj_find_annotation(lowering->program, callable->file, callable->decl, name, use_site);
}

static bool is_in_companion(const Lowering *lowering) {
    return lowering->extra_traits & SOURCE_COMPANION;
}

static bool requires_opt_in(Program *program, const Callable *callable, const AnnotationUse *use) {
    Scope scope = {.program = program, .file = callable->file, .decl = callable->decl, .is_in_header = true};
    const Class *marker = gdj_expanded_class(program, gdj_resolve_name(&scope, gdj_annotation_name(use)));
    const AnnotationUse *demand =
        marker && marker->decl
            ? gdj_find_annotation(program, marker->file, marker->decl, "kotlin.RequiresOptIn", "")
            : NULL;
    return demand && !gdj_names_entry(marker->file, demand, "WARNING");
}

// Why Kotlin would refuse a use of it, as SourceTrait.
static uint32_t restrictions_on(Program *program, const Callable *callable) {
    const AnnotationUse *deprecation =
        gdj_find_annotation(program, callable->file, callable->decl, "kotlin.Deprecated", "");
    uint32_t traits =
        deprecation && gdj_names_entry(callable->file, deprecation, "ERROR HIDDEN") ? SOURCE_RETIRED : 0;
    VEC_EACH (use, callable->decl->annotations)
        traits |= requires_opt_in(program, callable, use) ? SOURCE_OPT_IN : 0;
    return traits;
}

static JvmMember *emit_method(const Lowering *lowering, const Callable *callable, MethodRole role,
                              Modifier visibility) {
    KotlinName name = gdj_kotlin_method_name(lowering, callable, role, visibility);
    bool is_static = lowering->class->kind == CLASS_OBJECT &&
                     has_annotation(lowering, callable, "kotlin.jvm.JvmStatic", "");
    JvmMember *method = gdj_emit(lowering, &lowering->view->methods, callable, name.name,
                                 access_of(visibility) | (is_static ? ACCESS_STATIC : 0));
    method->source.traits |= name.traits | restrictions_on(lowering->program, callable);
    gdj_add_signature(lowering, method, callable);
    return method;
}

// @JvmOverloads leaves out the parameters with defaults one by one, from the last.
static void emit_overloads(const Lowering *lowering, JvmMembers *list, const JvmMember *full,
                           const Callable *callable, uint32_t first) {
    enum { MOST_PARAMETERS_ON_JVM = 255 }; // More do not compile, and would cost their square.
    if (full->parameters.count > MOST_PARAMETERS_ON_JVM ||
        !has_annotation(lowering, callable, "kotlin.jvm.JvmOverloads", ""))
        return;
    for (uint32_t i = callable->parameters.count; i-- > 0;) {
        if (!callable->parameters.items[i].has_default)
            continue;
        JvmMember *shorter = gdj_emit(lowering, list, callable, full->name, full->access);
        *shorter = *full;
        shorter->source.traits |= SOURCE_GENERATED;
        shorter->parameters = (__typeof__(shorter->parameters)){0};
        for (uint32_t kept = 0; kept < full->parameters.count; kept++)
            if (kept != first + i)
                VEC_PUSH(lowering->arena, shorter->parameters, full->parameters.items[kept]);
        full = shorter;
    }
}

static bool mentions(const Callable *callable, Span span, const char *word) {
    Tokens tokens = gdj_tokens(NULL, LANGUAGE_KOTLIN, callable->file->unit->text, span);
    while (!gdj_at_end(&tokens) && !gdj_at(&tokens, word))
        gdj_take(&tokens);
    return !gdj_at_end(&tokens);
}

static bool is_reified(const Callable *function) {
    const Decl *decl = function->decl;
    return gdj_decl_has(decl, MOD_INLINE) &&
           mentions(function, (Span){decl->span.start, decl->name_span.start}, "reified");
}

static void lower_function(const Lowering *lowering, const Callable *function) {
    Program *program = lowering->program;
    if (is_in_companion(lowering) && !has_annotation(lowering, function, "kotlin.jvm.JvmStatic", ""))
        return;
    JvmMember *method = emit_method(lowering, function, ROLE_FUNCTION,
                                    gdj_kotlin_visibility(program, function, ROLE_FUNCTION));
    gdj_annotate_all(lowering, method, function);
    if (has_annotation(lowering, function, "kotlin.jvm.JvmSynthetic", "") || is_reified(function))
        method->access |= ACCESS_SYNTHETIC;
    if (gdj_decl_has(function->decl, MOD_SUSPEND)) {
        gdj_add_parameter(lowering, method, STR("$completion"),
                          gdj_continuation_type(program, gdj_source_result(lowering, function)));
        method->type = gdj_known_type(program, KNOWN_ANY);
    }
    emit_overloads(lowering, &lowering->view->methods, method, function, function->receiver != NULL);
}

static bool has_code(const Decl *accessor) {
    return accessor && !gdj_span_is_empty(accessor->code);
}

static bool uses_field(const Callable *property, const Decl *accessor) {
    return mentions(property, accessor->span, "field");
}

static bool has_field(const Lowering *lowering, const Callable *property) {
    const Decl *decl = property->decl;
    if (gdj_decl_has(decl, MOD_ABSTRACT) || !gdj_span_is_empty(lowering->borrowed_place) ||
        lowering->class->kind == CLASS_INTERFACE)
        return false;
    if (!gdj_span_is_empty(gdj_value_of(decl)) || !has_code(decl->extras->getter) ||
        uses_field(property, decl->extras->getter))
        return true;
    return gdj_decl_has(decl, MOD_VAR) &&
           (!has_code(decl->extras->setter) || uses_field(property, decl->extras->setter));
}

// The members that one property becomes. Any may be NULL.
typedef struct {
    JvmMember *field, *getter, *setter;
    JvmAnnotations own; // These go to a synthetic method.
} PropertyParts;

static JvmAnnotations *default_place(const Lowering *lowering, PropertyParts *parts, const Decl *decl,
                                     JvmAnnotation *annotation) {
    Class *class = annotation->type ? gdj_class(lowering->program, annotation->type) : NULL;
    unsigned places = class ? gdj_annotation_traits(lowering->program, class).places : PLACE_PROPERTY;
    if (decl->kind == DECL_PARAMETER && (places & PLACE_PARAMETER) && annotation->fate == FATE_KEPT)
        annotation->fate = FATE_ON_PARAMETER;
    return (places & PLACE_PROPERTY) || !parts->field ? &parts->own : &parts->field->annotations;
}

static void place_annotation(const Lowering *lowering, PropertyParts *parts, const Callable *property,
                             const Decl *holder, const AnnotationUse *use) {
    JvmAnnotations lowered = {0};
    JvmAnnotation *annotation = gdj_annotate(lowering, &lowered, property, holder, use);
    Str site = holder == property->decl                   ? gdj_use_site(use)
               : holder == property->decl->extras->getter ? STR("get")
                                                          : STR("set");
    JvmAnnotations *place = &parts->own;
    if (site.length == 0) {
        place = default_place(lowering, parts, holder, annotation);
    } else if (gdj_str_is_one_of(site, "field delegate get set")) {
        JvmMember *member = gdj_str_is(site, "get")   ? parts->getter
                            : gdj_str_is(site, "set") ? parts->setter
                                                      : parts->field;
        place = member ? &member->annotations : NULL;
    } else if (gdj_str_is_one_of(site, "param setparam receiver") && annotation->fate == FATE_KEPT) {
        annotation->fate = FATE_ON_PARAMETER;
    }
    if (place)
        VEC_PUSH(lowering->arena, *place, *annotation);
}

static void place_annotations(const Lowering *lowering, PropertyParts *parts, const Callable *property,
                              Modifier visibility) {
    const Decl *holders[] = {property->decl, property->decl->extras->getter, property->decl->extras->setter};
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        if (holders[i])
            VEC_EACH (use, holders[i]->annotations)
                place_annotation(lowering, parts, property, holders[i], use);
    if (parts->own.count == 0 || is_in_companion(lowering))
        return;
    Str getter = parts->getter ? parts->getter->name
                               : gdj_kotlin_method_name(lowering, property, ROLE_GETTER, visibility).name;
    gdj_emit(lowering, &lowering->view->methods, property,
             gdj_str_concat(lowering->arena, getter, STR("$annotations")),
             access_of(visibility) | ACCESS_STATIC | ACCESS_SYNTHETIC)
        ->annotations = parts->own;
}

static JvmMember *emit_field(const Lowering *lowering, const Callable *property, Modifier visibility) {
    const Decl *decl = property->decl;
    bool is_delegated = gdj_decl_has(decl, MOD_DELEGATED);
    uint32_t access = access_of(visibility) |
                      (gdj_decl_has(decl, MOD_VAR) && !is_delegated ? 0 : ACCESS_FINAL) |
                      (lowering->class->kind == CLASS_OBJECT ? ACCESS_STATIC : 0);
    Str name = is_delegated ? gdj_str_concat(lowering->arena, decl->name, STR("$delegate")) : decl->name;
    JvmMember *field = gdj_emit(lowering, &lowering->view->fields, property, name, access);
    // A delegate's own type matters to nothing.
    gdj_set_type(lowering, field,
                 is_delegated ? gdj_known_type(lowering->program, KNOWN_ANY)
                              : gdj_source_result(lowering, property));
    field->source.traits |= visibility == MOD_INTERNAL ? SOURCE_INTERNAL : 0;
    return field;
}

// Private accessors that would only touch the field are left out.
static bool needs_accessor(const Decl *property, const Decl *accessor, Modifier visibility) {
    return visibility != MOD_PRIVATE || has_code(accessor) || gdj_decl_has(property, MOD_DELEGATED);
}

static void emit_accessors(const Lowering *lowering, PropertyParts *parts, const Callable *property,
                           Modifier visibility, Modifier setter_visibility) {
    const Decl *decl = property->decl;
    if (needs_accessor(decl, decl->extras->getter, visibility)) {
        parts->getter = emit_method(lowering, property, ROLE_GETTER, visibility);
        if (gdj_returns_void(lowering->program, parts->getter)) // It returns the object Unit.
            parts->getter->type = gdj_with_flags(lowering->program, parts->getter->type, TYPE_PLATFORM, 0);
    }
    if (gdj_decl_has(decl, MOD_VAR) && needs_accessor(decl, decl->extras->setter, setter_visibility)) {
        parts->setter = emit_method(lowering, property, ROLE_SETTER, setter_visibility);
        bool is_named = decl->extras->setter && decl->extras->setter->parameters.count;
        Str name = is_named ? gdj_str_copy(lowering->arena, decl->extras->setter->parameters.items[0]->name)
                            : STR("<set-?>");
        VEC_PUSH(lowering->arena, parts->setter->parameters, (JvmParameter){name, parts->setter->type});
        parts->setter->type = gdj_known_type(lowering->program, KNOWN_UNIT);
    }
}

static void lower_property(const Lowering *lowering, const Callable *property) {
    const Decl *decl = property->decl;
    Modifier visibility = gdj_kotlin_visibility(lowering->program, property, ROLE_GETTER);
    Modifier setter_visibility = gdj_kotlin_visibility(lowering->program, property, ROLE_SETTER);
    bool is_bare_field = gdj_decl_has(decl, MOD_CONST) ||
                         has_annotation(lowering, property, "kotlin.jvm.JvmField", "") ||
                         has_annotation(lowering, property, "kotlin.jvm.JvmField", "field");
    PropertyParts parts = {0};
    if (has_field(lowering, property))
        parts.field =
            emit_field(lowering, property,
                       is_bare_field || gdj_decl_has(decl, MOD_LATEINIT) ? setter_visibility : MOD_PRIVATE);
    if (!is_bare_field &&
        (!is_in_companion(lowering) || has_annotation(lowering, property, "kotlin.jvm.JvmStatic", "")))
        emit_accessors(lowering, &parts, property, visibility, setter_visibility);
    place_annotations(lowering, &parts, property, visibility);
}

static void lower_member(const Lowering *lowering, ProgramFile *file, const Decl *decl) {
    if (decl->kind == DECL_FUNCTION)
        lower_function(lowering, gdj_callable_of(lowering->program, file, decl));
    else if (decl->kind == DECL_PROPERTY)
        lower_property(lowering, gdj_callable_of(lowering->program, file, decl));
}

static uint32_t constructor_access(const Lowering *lowering, Modifier visibility) {
    const Decl *class = lowering->class->decl;
    if (gdj_decl_has(class, MOD_SEALED) ||
        (lowering->class->kind != CLASS_PLAIN && !gdj_decl_has(class, MOD_LOCAL)))
        return ACCESS_PRIVATE;
    return class->name.length ? access_of(visibility) : 0;
}

static void add_outer_instance(const Lowering *lowering, JvmMember *constructor) {
    if (gdj_decl_has(lowering->class->decl, MOD_INNER))
        gdj_add_parameter(lowering, constructor, STR("outer"),
                          gdj_plain_type(lowering->program, lowering->class->symbol->parent));
}

static void lower_constructor(const Lowering *lowering, const Decl *decl) {
    JvmMembers *constructors = &lowering->view->constructors;
    const Callable *callable = gdj_own_callable(lowering, decl);
    Modifier visibility = gdj_kotlin_visibility(lowering->program, callable, ROLE_FUNCTION);
    uint32_t access = constructor_access(lowering, visibility),
             traits = visibility == MOD_INTERNAL ? SOURCE_INTERNAL : 0;
    JvmMember *constructor = gdj_emit(lowering, constructors, callable, CONSTRUCTOR_NAME, access);
    constructor->source.traits |= traits;
    add_outer_instance(lowering, constructor);
    uint32_t first = constructor->parameters.count;
    gdj_add_signature(lowering, constructor, callable);
    emit_overloads(lowering, constructors, constructor, callable, first);
    if (!gdj_decl_has(decl, MOD_PRIMARY))
        return;
    bool has_all_defaults = first == 0 && VEC_LAST(*constructors)->parameters.count > 0;
    VEC_EACH (parameter, decl->parameters) {
        has_all_defaults &= !gdj_span_is_empty(gdj_value_of(*parameter));
        if (gdj_decl_has(*parameter, MOD_VAL | MOD_VAR))
            lower_property(lowering, gdj_own_callable(lowering, *parameter));
    }
    if (has_all_defaults)
        gdj_emit_generated(lowering, constructors, CONSTRUCTOR_NAME, access)->source.traits |= traits;
}

static bool declares(const Lowering *lowering, const Callable *inherited, Str name) {
    CallableVec own = gdj_declared_callables(lowering->program, lowering->class, name);
    VEC_EACH (member, own)
        if (gdj_decl_has((*member)->decl, MOD_OVERRIDE) &&
            (!inherited || gdj_overridden(lowering->program, lowering->class, *member).callable == inherited))
            return true;
    return false;
}

// No toString: only Godot's classes are ever read this closely, and theirs is final.
static void lower_data_members(const Lowering *lowering) {
    Program *program = lowering->program;
    JvmMembers *methods = &lowering->view->methods;
    if (!declares(lowering, NULL, STR("hashCode")))
        gdj_emit_generated(lowering, methods, STR("hashCode"), ACCESS_PUBLIC)->type =
            gdj_known_type(program, KNOWN_INT);
    if (!declares(lowering, NULL, STR("equals"))) {
        JvmMember *equals = gdj_emit_generated(lowering, methods, STR("equals"), ACCESS_PUBLIC);
        gdj_add_parameter(lowering, equals, STR("other"), gdj_known_type(program, KNOWN_ANY));
        equals->type = gdj_known_type(program, KNOWN_BOOLEAN);
    }
    const Decl *constructor = gdj_primary_constructor(lowering->class);
    if (!constructor)
        return;
    JvmMember *copy = gdj_emit_generated(lowering, methods, STR("copy"), ACCESS_PUBLIC);
    gdj_set_type(lowering, copy, gdj_self_type(program, lowering->class));
    VEC_EACH (parameter, constructor->parameters) {
        const Callable *property = gdj_own_callable(lowering, *parameter);
        gdj_add_parameter(lowering, copy, property->name, property->declared_type);
        Str name = gdj_str_format(lowering->arena, "component%u", copy->parameters.count);
        uint32_t access = access_of(gdj_kotlin_visibility(program, property, ROLE_GETTER));
        gdj_set_type(lowering, gdj_emit_generated(lowering, methods, name, access), property->declared_type);
    }
}

static void lower_delegation(const Lowering *outer, const SupertypeUse *use) {
    Program *program = outer->program;
    Scope scope = {
        .program = program, .file = outer->class->file, .decl = outer->class->decl, .is_in_header = true};
    const Type *delegated = gdj_resolve_span(&scope, use->type);
    TypeVec interfaces = gdj_ancestors(program, delegated);
    VEC_EACH (type, interfaces) {
        const Class *interface = gdj_class_of(program, *type);
        if (!interface || !interface->decl || interface->language != LANGUAGE_KOTLIN)
            continue;
        Lowering lowering = *outer;
        lowering.borrowed_place = use->type;
        lowering.bindings = gdj_bindings_of(program, *type);
        gdj_depend(program, &interface->file->members.readers);
        VEC_EACH (member, interface->decl->extras->members) {
            if (gdj_decl_is_class(*member) || gdj_decl_has(*member, MOD_PRIVATE))
                continue;
            BoundCallables visible = gdj_find_members(program, delegated, (*member)->name, LANGUAGE_KOTLIN);
            VEC_EACH (nearest, visible)
                if (nearest->callable->decl == *member &&
                    !declares(outer, nearest->callable, (*member)->name))
                    lower_member(&lowering, interface->file, *member);
        }
    }
}

// A companion keeps its fields, and its @JvmStatic methods, in the class around it.
static void lower_companion(const Lowering *outer, const Decl *companion) {
    Lowering lowering = *outer;
    lowering.extra_access = ACCESS_STATIC;
    lowering.extra_traits = SOURCE_COMPANION;
    VEC_EACH (member, companion->extras->members)
        lower_member(&lowering, outer->class->file, *member);
}

void gdj_lower_kotlin(const Lowering *lowering) {
    const Class *class = lowering->class;
    VEC_EACH (member, *gdj_class_members(class)) {
        if ((*member)->kind == DECL_CONSTRUCTOR && class->decl)
            lower_constructor(lowering, *member);
        else if (gdj_decl_has(*member, MOD_COMPANION) && gdj_decl_is_class(*member))
            lower_companion(lowering, *member);
        else
            lower_member(lowering, class->file, *member);
    }
    if (!class->decl || class->kind == CLASS_INTERFACE)
        return;
    if (lowering->view->constructors.count == 0)
        add_outer_instance(lowering,
                           gdj_emit_generated(lowering, &lowering->view->constructors, CONSTRUCTOR_NAME,
                                              constructor_access(lowering, MOD_PUBLIC)));
    if (gdj_decl_has(class->decl, MOD_DATA))
        lower_data_members(lowering);
    VEC_EACH (supertype, class->decl->extras->supertypes)
        if (supertype->is_delegated)
            lower_delegation(lowering, supertype);
}
