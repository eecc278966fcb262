#include "analysis/registration/shape.h"

#include "analysis/registration/godot_types.h"

#include <stdlib.h>

// Everything that answers to one logical name.
typedef struct {
    Str getter_name;         // The property that `getter` would stand for.
    Member *getter, *setter; // As functions.
    JvmMember *carrier;      // Kotlin's synthetic method with the annotations of the getter of this name.
    bool has_field, has_reserved_method;
} Slot;

typedef struct {
    Program *program;
    Arena *arena;
    Language language;
    bool is_as_declared, is_from_source; // See TRAIT_MEMBERS_AS_DECLARED and TRAIT_READS_SOURCE.
    Map slots;
    VEC(Slot *) getter_slots;
    Members members, functions;
} Shaper;

static Slot *slot_named(Shaper *shaper, Str name) {
    MapEntry *entry = gdj_map_entry(shaper->program->scratch, &shaper->slots, name);
    if (!entry->value)
        entry->value = NEW(shaper->program->scratch, Slot);
    return entry->value;
}

static Str without_suffix(Str name, Str suffix) {
    return gdj_str_ends_with(name, suffix) ? gdj_str_slice(name, 0, name.length - suffix.length) : name;
}

// What follows a prefix such as `get`; empty if the name does not start with it.
static Str after_prefix(Str name, Str prefix) {
    return gdj_str_starts_with(name, prefix) ? gdj_str_from(name, prefix.length) : STR("");
}

static bool is_scala_component(Str name) {
    bool is_component = name.length > 1 && name.data[0] == '_';
    for (size_t i = 1; is_component && i < name.length; i++)
        is_component = name.data[i] >= '0' && name.data[i] <= '9';
    return is_component;
}

static bool is_reserved(Language language, const JvmMember *method) {
    Str name = method->name;
    if (language == LANGUAGE_SCALA && gdj_str_is(name, "writeReplace"))
        return true;
    VEC_EACH (annotation, method->annotations)
        if (annotation->fate == FATE_KEPT || annotation->fate == FATE_UNRESOLVED)
            return false;
    if (language == LANGUAGE_KOTLIN)
        return method->access & ACCESS_SYNTHETIC;
    return gdj_str_is_one_of(name, "equals hashCode toString") ||
           (language == LANGUAGE_SCALA &&
            (gdj_str_is_one_of(name, "apply unapply fromProduct copy canEqual") ||
             gdj_str_starts_with(name, STR("product")) || is_scala_component(name)));
}

static bool is_declared_accessor(const Shaper *shaper, const JvmMember *method) {
    return shaper->is_as_declared && (method->source.traits & SOURCE_PROPERTY);
}

static Str getter_property(const Shaper *shaper, const JvmMember *method) {
    if (is_declared_accessor(shaper, method))
        return method->source.name;
    if (shaper->language == LANGUAGE_SCALA)
        return method->name;
    Str flag = after_prefix(method->name, STR("is"));
    if (flag.length && shaper->language == LANGUAGE_KOTLIN)
        return method->name;
    bool is_flag = flag.length && gdj_type_is(shaper->program, method->type, KNOWN_BOOLEAN);
    return gdj_decapitalised(shaper->arena, is_flag ? flag : after_prefix(method->name, STR("get")));
}

static void offer_setter(Shaper *shaper, Str property, Member *function) {
    Slot *slot = slot_named(shaper, property);
    slot->setter = slot->setter ? slot->setter : function;
}

static void index_accessor(Shaper *shaper, Member *function) {
    const JvmMember *method = function->method;
    bool is_void = gdj_returns_void(shaper->program, method);
    Str property = method->parameters.count == 0 && !is_void ? getter_property(shaper, method) : STR("");
    Slot *slot = property.length ? slot_named(shaper, property) : NULL;
    if (slot && !slot->getter) {
        slot->getter = function;
        slot->getter_name = property;
        VEC_PUSH(shaper->program->scratch, shaper->getter_slots, slot);
    }
    if (method->parameters.count != 1 || !is_void)
        return;
    if (is_declared_accessor(shaper, method))
        offer_setter(shaper, method->source.name, function);
    Str stem = after_prefix(method->name, STR("set"));
    if (shaper->language == LANGUAGE_SCALA && gdj_str_ends_with(method->name, STR("_$eq")))
        offer_setter(shaper, without_suffix(method->name, STR("_$eq")), function);
    if (shaper->language != LANGUAGE_SCALA && stem.length)
        offer_setter(shaper, gdj_decapitalised(shaper->program->scratch, stem), function);
    if (shaper->language == LANGUAGE_KOTLIN && stem.length)
        offer_setter(shaper, gdj_str_concat(shaper->program->scratch, STR("is"), stem), function);
}

// Whether only the compiler puts it into this class.
static bool is_unseen(const Shaper *shaper, const JvmMember *member) {
    return shaper->is_from_source && (member->source.traits & (SOURCE_GENERATED | SOURCE_COMPANION));
}

static void add_method(Shaper *shaper, JvmMember *method) {
    if (gdj_str_ends_with(method->name, STR("$annotations"))) {
        slot_named(shaper, without_suffix(method->name, STR("$annotations")))->carrier = method;
        return;
    }
    Member *function = NEW(shaper->arena, Member);
    // The build keeps only what follows the last dollar sign.
    *function =
        (Member){.kind = KIND_FUNCTION,
                 .name = shaper->is_from_source ? method->source.name : gdj_str_after_last(method->name, '$'),
                 .method = method,
                 .has_reserved_name = !shaper->is_as_declared && is_reserved(shaper->language, method),
                 .source = method->source};
    VEC_PUSH(shaper->arena, function->annotated, method);
    VEC_PUSH(shaper->program->scratch, shaper->functions, function);
    if (function->has_reserved_name)
        slot_named(shaper, method->name)->has_reserved_method = true;
    else
        index_accessor(shaper, function);
}

static void add_annotated(Shaper *shaper, Member *member, const JvmMember *holder) {
    if (holder && holder->annotations.count &&
        !(member->annotated.count && VEC_LAST(member->annotated) == holder))
        VEC_PUSH(shaper->arena, member->annotated, (JvmMember *)holder);
}

static const JvmMember *carrier_of(const Shaper *shaper, Str getter_name) {
    const Slot *slot = gdj_map_get(&shaper->slots, getter_name);
    return slot ? slot->carrier : NULL;
}

static void collect_annotated(Shaper *shaper, Member *member) {
    Arena *scratch = shaper->program->scratch;
    bool is_kotlin = shaper->language == LANGUAGE_KOTLIN;
    add_annotated(shaper, member, member->field);
    if (member->field && is_kotlin) {
        Str rest = after_prefix(member->name, STR("is"));
        bool is_flag = rest.length && rest.data[0] >= 'A' && rest.data[0] <= 'Z';
        add_annotated(shaper, member,
                      carrier_of(shaper, is_flag ? member->name
                                                 : gdj_str_concat(scratch, STR("get"),
                                                                  gdj_capitalised(scratch, member->name))));
    }
    if (member->kind == KIND_SIGNAL && member->field)
        return;
    add_annotated(shaper, member, member->getter);
    if (member->getter && is_kotlin)
        add_annotated(shaper, member, carrier_of(shaper, member->getter->name));
    add_annotated(shaper, member, member->setter);
}

static void add_value(Shaper *shaper, Str name, const Slot *slot, const JvmMember *field) {
    Member *member = NEW(shaper->arena, Member);
    // The registrar then refers to the field itself.
    if (shaper->is_as_declared && shaper->language == LANGUAGE_JAVA && field &&
        (field->access & ACCESS_PUBLIC))
        slot = NEW(shaper->program->scratch, Slot);
    const JvmMember *getter = slot->getter ? slot->getter->method : NULL;
    *member = (Member){
        .name = name, .field = field, .getter = getter, .source = field ? field->source : getter->source};
    member->kind = gdj_is_signal_type(gdj_member_type(member)) ? KIND_SIGNAL : KIND_PROPERTY;
    member->has_reserved_name = !getter && slot->has_reserved_method && shaper->language == LANGUAGE_SCALA;
    if (getter && getter->source.name_span.start == member->source.name_span.start)
        member->source.traits |= getter->source.traits;
    if (slot->getter)
        slot->getter->accessor_of = member;
    if (slot->setter && member->kind == KIND_PROPERTY) {
        member->setter = slot->setter->method;
        slot->setter->accessor_of = member;
    }
    collect_annotated(shaper, member);
    VEC_PUSH(shaper->arena, shaper->members, member);
}

static void add_function(Shaper *shaper, Member *function) {
    // An extension property is no property to the build. Its getter speaks for its annotations.
    if ((function->source.traits & SOURCE_EXTENSION) && (function->source.traits & SOURCE_PROPERTY))
        add_annotated(shaper, function, carrier_of(shaper, function->method->name));
    if (!function->accessor_of || function->accessor_of->kind != KIND_SIGNAL)
        VEC_PUSH(shaper->arena, shaper->members, function);
}

static Str logical_field_name(Language language, Str name) {
    if (language == LANGUAGE_JAVA)
        return name;
    return without_suffix(name, language == LANGUAGE_KOTLIN ? STR("$delegate") : STR("$lzy1"));
}

static int compare_places(const void *a, const void *b) {
    const Member *first = *(Member *const *)a, *second = *(Member *const *)b;
    if (first->source.name_span.start != second->source.name_span.start)
        return first->source.name_span.start < second->source.name_span.start ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    int order = gdj_str_compare(first->name, second->name);
    return order || !first->method
               ? order
               : (int)first->method->parameters.count - (int)second->method->parameters.count;
}

Members gdj_shape(const Registration *registration, Arena *arena, const JvmClass *view, Language language) {
    Shaper shaper = {.program = registration->program,
                     .arena = arena,
                     .language = language,
                     .is_as_declared = gdj_has_trait(registration, TRAIT_MEMBERS_AS_DECLARED),
                     .is_from_source = gdj_has_trait(registration, TRAIT_READS_SOURCE)};
    gdj_map_reserve(shaper.program->scratch, &shaper.slots, view->methods.count + view->fields.count);
    VEC_EACH (method, view->methods)
        if (!is_unseen(&shaper, *method))
            add_method(&shaper, *method);
    VEC_EACH (field, view->fields) {
        if (is_unseen(&shaper, *field))
            continue;
        Str name = logical_field_name(language, (*field)->name);
        Slot *slot = slot_named(&shaper, name);
        slot->has_field = true;
        add_value(&shaper, name, slot, *field);
    }
    VEC_EACH (slot, shaper.getter_slots)
        if (!(*slot)->has_field &&
            (!shaper.is_as_declared || is_declared_accessor(&shaper, (*slot)->getter->method)))
            add_value(&shaper, (*slot)->getter_name, *slot, NULL);
    VEC_EACH (function, shaper.functions)
        add_function(&shaper, *function);
    if (shaper.members.count)
        qsort((void *)shaper.members.items, shaper.members.count, sizeof(Member *), compare_places);
    return shaper.members;
}
