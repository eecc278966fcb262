#include "analysis/registration/model.h"

#include "analysis/registration/policy.h"

static bool lists(const ClassVec *classes, const Class *class) {
    VEC_EACH (other, *classes)
        if (*other == class)
            return true;
    return false;
}

static void add_interfaces(Program *program, ClassVec *family, Class *class) {
    const ClassHeader *header = gdj_header(program, class);
    VEC_EACH (supertype, header->supertypes) {
        Class *interface = *supertype == header->superclass ? NULL : gdj_class_of(program, *supertype);
        if (gdj_is_user_class(interface) && !lists(family, interface)) {
            VEC_PUSH(program->scratch, *family, interface);
            add_interfaces(program, family, interface);
        }
    }
}

ClassVec gdj_family(Program *program, Class *class) {
    ClassVec family = {0};
    for (;;) {
        add_interfaces(program, &family, class);
        class = gdj_superclass(program, class);
        if (!gdj_is_user_class(class))
            return family;
        VEC_PUSH(program->scratch, family, class);
    }
}

// Whether the nearer of the two hides the other in a registrar.
static bool has_same_entry(const Member *a, const Member *b) {
    if (a->kind != b->kind || !a->method)
        return a->kind == b->kind;
    bool is_same = a->method->parameters.count == b->method->parameters.count;
    for (uint32_t i = 0; is_same && i < a->method->parameters.count; i++)
        is_same = a->method->parameters.items[i].type->symbol == b->method->parameters.items[i].type->symbol;
    return is_same;
}

// Returns those of its name that were there already.
static Members index_member(Arena *arena, Map *by_name, Member *member) {
    MapEntry *entry = gdj_map_entry(arena, by_name, member->name);
    Members *named = entry->value = entry->value ? entry->value : NEW(arena, Members);
    Members earlier = *named;
    VEC_PUSH(arena, *named, member);
    return earlier;
}

static const Member *same_entry(Members namesakes, const Member *member) {
    VEC_EACH_VALUE (other, namesakes)
        if (has_same_entry(other, member))
            return other;
    return NULL;
}

static bool hides_entry(const Registration *registration, const Member *override) {
    return override->kind != KIND_PROPERTY && gdj_has_trait(registration, TRAIT_OVERRIDES_HIDE_ENTRIES);
}

static bool selects_same_entry(Members namesakes, const Member *member, Mode mode) {
    VEC_EACH_VALUE (other, namesakes)
        if (has_same_entry(other, member) && gdj_is_selected(other->verdicts[mode]))
            return true;
    return false;
}

// An override that is not selected itself still answers to its parent's entry, or else is missed.
static void note_overridden(const Registration *registration, Member *member, const Member *overridden,
                            Mode mode) {
    Verdict *verdict = &member->verdicts[mode];
    if (gdj_has_trait(registration, TRAIT_READS_SOURCE))
        member->marks.direct |= overridden->marks.direct & MARKER_BIT(MARKER_EXPORT);
    if (verdict->reason != REASON_NOT_ANNOTATED && verdict->reason != REASON_ACCESSOR)
        return;
    if (hides_entry(registration, member))
        verdict->is_intended = true;
    else
        *verdict = (Verdict){.reason = REASON_INHERITED_ENTRY, .detail = overridden->owner->symbol->name};
}

// A bit for each mode that selects any of them. The build cuts names at the last dollar sign, so all the
// setters of a Scala trait are namesakes.
static unsigned selecting_modes(Arena *scratch, Map *by_name, const Members *namesakes) {
    MapEntry *entry = gdj_map_entry(scratch, by_name, namesakes->items[0]->name);
    if (entry->value)
        return *(unsigned *)entry->value;
    unsigned *modes = entry->value = NEW(scratch, unsigned);
    VEC_EACH_VALUE (member, *namesakes)
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            *modes |= (unsigned)gdj_is_selected(member->verdicts[mode]) << mode;
    return *modes;
}

static void note_inherited_entries(const Registration *registration, Class *class, const Model *model) {
    ClassVec family = gdj_family(registration->program, class);
    VEC_EACH (relative, family) {
        const Model *inherited = gdj_model(registration, *relative);
        Map modes_by_name = {0};
        VEC_EACH (member, model->members) {
            const Members *namesakes = gdj_map_get(&inherited->by_name, (*member)->name);
            unsigned modes =
                namesakes ? selecting_modes(registration->program->scratch, &modes_by_name, namesakes) : 0;
            const Member *overridden = modes ? same_entry(*namesakes, *member) : NULL;
            for (Mode mode = 0; overridden && mode < MODE_COUNT; mode++)
                if ((modes & 1U << mode) && selects_same_entry(*namesakes, *member, mode))
                    note_overridden(registration, *member, overridden, mode);
        }
    }
}

static bool shares_place(const Member *a, const Member *b) {
    return a->source.name_span.start == b->source.name_span.start;
}

// Whether it is the kind of member that its declaration looks like.
static bool is_as_declared(const Member *member) {
    return !(member->source.traits & (SOURCE_GENERATED | SOURCE_COMPANION)) &&
           (member->kind != KIND_FUNCTION) == ((member->source.traits & SOURCE_PROPERTY) != 0);
}

static int prominence(const Member *member, Mode mode) {
    Verdict verdict = member->verdicts[mode];
    if (gdj_is_selected(verdict))
        return 8;
    if (member->source.traits & (SOURCE_GENERATED | SOURCE_COMPANION))
        return 0;
    return 1 + is_as_declared(member) + 2 * (gdj_outcome(verdict) == OUTCOME_UNKNOWN || verdict.is_intended);
}

// One declaration can give several members. Unless they are selected, only the most telling is listed.
static void unlist_by_products(const Members *members, Mode mode) {
    for (uint32_t first = 0, end; first < members->count; first = end) {
        const Member *best = members->items[first];
        for (end = first; end < members->count && shares_place(members->items[first], members->items[end]);
             end++)
            best =
                prominence(members->items[end], mode) > prominence(best, mode) ? members->items[end] : best;
        for (uint32_t i = first; i < end; i++) {
            Verdict *verdict = &members->items[i]->verdicts[mode];
            verdict->is_unlisted =
                !gdj_is_selected(*verdict) && (members->items[i] != best || prominence(best, mode) == 0);
        }
    }
}

// What a companion or a Scala trait declares may be registered by the class that really holds it.
static void unlist_relocated(const Registration *registration, Class *class, const Members *members) {
    Class *outer =
        class->kind == CLASS_COMPANION ? gdj_class(registration->program, class->symbol->parent) : NULL;
    const Model *holder = outer && outer->file == class->file ? gdj_model(registration, outer) : NULL;
    bool is_trait = class->kind == CLASS_INTERFACE && class->language == LANGUAGE_SCALA;
    if (!holder && !is_trait)
        return;
    VEC_EACH (member, *members) {
        const Members *named = holder ? gdj_map_get(&holder->by_name, (*member)->name) : NULL;
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            Verdict *verdict = &(*member)->verdicts[mode];
            verdict->is_unlisted |= is_trait && verdict->reason == REASON_IN_INTERFACE &&
                                    ((*member)->source.traits & SOURCE_PROPERTY);
            for (uint32_t i = 0; named && i < named->count; i++)
                verdict->is_unlisted |= shares_place(named->items[i], *member) &&
                                        gdj_is_selected(named->items[i]->verdicts[mode]);
        }
    }
}

static void build(const Registration *registration, Arena *arena, Class *class, Model *model) {
    const JvmClass *view = gdj_jvm_view(registration->program, class);
    model->members = gdj_shape(registration, arena, view, class->language);
    VEC_EACH (constructor, view->constructors)
        model->is_constructible |= ((*constructor)->access & ACCESS_PUBLIC) &&
                                   (*constructor)->parameters.count == 0 &&
                                   !gdj_class_has(class, CLASS_ABSTRACT);
    gdj_map_reserve(arena, &model->by_name, model->members.count);
    VEC_EACH (member, model->members) {
        gdj_judge_member(registration, arena, class, *member);
        index_member(arena, &model->by_name, *member);
    }
    note_inherited_entries(registration, class, model);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        unlist_by_products(&model->members, mode);
    unlist_relocated(registration, class, &model->members);
}

const Model *gdj_model(const Registration *registration, Class *class) {
    Memo *previous = gdj_enter(registration->program, &class->file->members);
    Arena *arena = gdj_members_arena(registration->program, class->file);
    if (!class->members.derived) {
        class->members.derived = NEW(arena, Model);
        build(registration, arena, class, class->members.derived);
    }
    gdj_leave(registration->program, previous);
    return class->members.derived;
}

ReachedList gdj_member_reached(const Registration *registration, const Member *member) {
    ReachedList reached = {0};
    VEC_EACH (holder, member->annotated)
        gdj_reach(registration, &(*holder)->annotations, &reached, &(Marks){0});
    return reached;
}

bool gdj_is_exported(const Registration *registration, const Member *property, Mode mode) {
    MarkerSet markers = gdj_selecting_markers(registration, &property->marks, mode);
    bool is_held_back = (markers & MARKER_BIT(MARKER_VISIBLE)) &&
                        gdj_has_trait(registration, TRAIT_AUTOMATIC_HEEDS_ANNOTATIONS);
    return (markers & MARKER_BIT(MARKER_EXPORT)) || (mode == MODE_AUTOMATIC && !is_held_back);
}

bool gdj_is_stored(const Registration *registration, const Member *property, Mode mode) {
    return gdj_is_exported(registration, property, mode) ||
           (property->marks.effective & MARKER_BIT(MARKER_STORAGE));
}

OwnedMembers gdj_inherited_members(const Registration *registration, Class *class, Mode mode) {
    Program *program = registration->program;
    enum { MEMBERS_IN_MOST_CLASSES = 16 };
    OwnedMembers inherited = {0};
    ClassVec family = gdj_family(program, class);
    Map taken = {0}; // From a name to the Members that have an entry.
    if (family.count == 0)
        return inherited;
    gdj_map_reserve(program->scratch, &taken, (family.count + 1) * MEMBERS_IN_MOST_CLASSES);
    for (uint32_t i = 0; i <= family.count; i++) {
        Class *owner = i ? family.items[i - 1] : class;
        VEC_EACH (item, gdj_model(registration, owner)->members) {
            Member *member = *item;
            if (!gdj_is_selected(member->verdicts[mode])) {
                if (hides_entry(registration, member))
                    index_member(program->scratch, &taken, member);
                continue;
            }
            // Handlers are not merged, but those of an interface are never called.
            bool is_new = !same_entry(index_member(program->scratch, &taken, member), member);
            if (member->method && gdj_is_handler(member))
                is_new = owner->kind != CLASS_INTERFACE;
            if (is_new && i)
                VEC_PUSH(program->scratch, inherited, (OwnedMember){owner, member});
        }
    }
    return inherited;
}
