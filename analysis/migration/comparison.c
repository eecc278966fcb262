#include "analysis/migration/comparison.h"

#include "analysis/registration/godot_types.h"

typedef struct {
    Arena *arena;
    const Move *move;
    Pairs *pairs;
    Map *compared; // Each two members, which heirs repeat, by their addresses.
} Comparison;

static Outcome outcome_of(const ScriptApi *api, const ApiMember *member, bool is_member) {
    if (is_member)
        return member ? gdj_outcome(member->details->verdict) : OUTCOME_NOT_SELECTED;
    return api ? gdj_outcome(api->verdict) : OUTCOME_NOT_SELECTED;
}

Outcome gdj_old_outcome(const Pair *pair) {
    return outcome_of(pair->old_api, pair->old, gdj_is_of_member(pair));
}

Outcome gdj_new_outcome(const Pair *pair) {
    return outcome_of(pair->new_api, pair->now, gdj_is_of_member(pair));
}

// A class's name in Godot is compared with the class, not with each use of it.
static bool is_same_type(const ApiType *a, const ApiType *b) {
    return a->variant == b->variant && gdj_str_equal(a->class_name, b->class_name);
}

static bool has_same_values(const ApiType *a, const ApiType *b) {
    if (a->entries_digest && a->entries_digest == b->entries_digest)
        return true;
    for (uint32_t i = 0; i < a->entries.count && i < b->entries.count; i++) {
        const ApiEntry *old = &a->entries.items[i], *now = &b->entries.items[i];
        if (old->has_value && now->has_value && old->value != now->value)
            return false;
    }
    return true;
}

// Each release has its own way to spell the hint that a type implies.
static bool has_same_hint(const Pair *pair) {
    const ApiType *type = &pair->old->details->type;
    bool is_implied = type->class_name.length || gdj_str_contains(type->text, STR("Array")) ||
                      gdj_str_contains(type->text, STR("Dictionary"));
    if (is_implied && gdj_changes_target(&pair->move->route))
        return true;
    return pair->old->hint == pair->now->hint &&
           gdj_str_equal(pair->old->details->hint_text, pair->now->details->hint_text);
}

static unsigned parameter_aspects(const ApiMember *old, const ApiMember *now) {
    unsigned aspects = old->details->parameters.count == now->details->parameters.count ? 0 : ASPECT_TYPE;
    for (uint32_t i = 0; i < old->details->parameters.count && i < now->details->parameters.count; i++) {
        const ApiParameter *a = &old->details->parameters.items[i], *b = &now->details->parameters.items[i];
        aspects |= (is_same_type(&a->type, &b->type) ? 0 : ASPECT_TYPE) |
                   (gdj_str_equal(a->name, b->name) ? 0 : ASPECT_PARAMETER_NAMES);
    }
    return aspects;
}

static unsigned member_aspects(const Pair *pair) {
    const ApiMember *old = pair->old, *now = pair->now;
    bool has_same_settings =
        old->is_handler == now->is_handler && gdj_str_equal(old->details->settings, now->details->settings);
    return parameter_aspects(old, now) |
           (is_same_type(&old->details->type, &now->details->type) ? 0 : ASPECT_TYPE) |
           (old->is_exported == now->is_exported ? 0 : ASPECT_EXPORT) |
           (old->is_stored == now->is_stored ? 0 : ASPECT_STORAGE) |
           (old->is_writable == now->is_writable ? 0 : ASPECT_WRITING) |
           (has_same_hint(pair) ? 0 : ASPECT_HINT) |
           (has_same_values(&old->details->type, &now->details->type) ? 0 : ASPECT_ENUM_VALUES) |
           (has_same_settings ? 0 : ASPECT_SETTINGS);
}

static unsigned class_aspects(const Pair *pair) {
    return (gdj_str_equal(pair->old_api->registered_name, pair->new_api->registered_name) ? 0 : ASPECT_NAME) |
           (pair->old_api->is_tool == pair->new_api->is_tool ? 0 : ASPECT_TOOL);
}

// The side that Godot sees, or else the one that it may.
static bool is_led_by_old(const Pair *pair) {
    Outcome old = gdj_old_outcome(pair);
    return old == OUTCOME_SELECTED || (old == OUTCOME_UNKNOWN && gdj_new_outcome(pair) != OUTCOME_SELECTED);
}

static bool is_repeat(const Comparison *comparison, const Pair *pair) {
    const void *addresses[] = {pair->old, pair->now};
    Str key = {(const char *)addresses, sizeof addresses};
    if (gdj_map_get(comparison->compared, key))
        return true;
    gdj_map_put(comparison->arena, comparison->compared, gdj_str_copy(comparison->arena, key),
                comparison->pairs);
    return false;
}

static void add_pair(const Comparison *comparison, Pair pair) {
    Outcome old = gdj_old_outcome(&pair), now = gdj_new_outcome(&pair);
    if ((old == OUTCOME_NOT_SELECTED && now == OUTCOME_NOT_SELECTED) ||
        (gdj_is_of_member(&pair) && is_repeat(comparison, &pair)))
        return;
    if (old != now)
        pair.aspects = ASPECT_SELECTION | (ASPECT_SELECTION - 1);
    else if (old == OUTCOME_SELECTED)
        pair.aspects = gdj_is_of_member(&pair) ? member_aspects(&pair) : class_aspects(&pair);
    const ApiMember *member = is_led_by_old(&pair) ? pair.old : pair.now;
    pair.key =
        member
            ? gdj_str_format(comparison->arena, "%.*s %d %.*s %u", STR_ARG(*member->owner), (int)member->kind,
                             STR_ARG(member->name), member->details->parameters.count)
            : gdj_str_copy(comparison->arena, (pair.old_api ? pair.old_api : pair.new_api)->qualified_name);
    VEC_PUSH(comparison->arena, *comparison->pairs, pair);
}

typedef VEC(const ApiMember *) Namesakes;

static Namesakes *namesakes_of(Arena *arena, Map *by_name, const ApiMember *member) {
    MapEntry *entry = gdj_map_entry(arena, &by_name[member->kind], member->name);
    if (!entry->value)
        entry->value = NEW(arena, Namesakes);
    return entry->value;
}

// Removes and returns the overload that is most like `member`; NULL if none has this outcome.
static const ApiMember *take_partner(Namesakes *namesakes, const ApiMember *member, Outcome outcome) {
    const ApiMember **best = NULL;
    VEC_EACH (each, *namesakes)
        if (*each && gdj_outcome((*each)->details->verdict) == outcome &&
            (!best || (parameter_aspects(member, *best) && !parameter_aspects(member, *each))))
            best = each;
    const ApiMember *partner = best ? *best : NULL;
    if (best)
        *best = NULL;
    return partner;
}

// Equal outcomes are paired first, so that an overload cannot take another's partner.
static void compare_members(const Comparison *comparison, const ScriptApi *old, const ScriptApi *now) {
    Arena *arena = gdj_arena_new();
    Map by_name[KIND_FUNCTION + 1] = {0};
    const ApiMembers *news[] = {&now->members, &now->unselected}, *olds[] = {&old->members, &old->unselected};
    Namesakes unpaired = {0};
    for (size_t i = 0; i < COUNT_OF(news); i++) {
        VEC_EACH_VALUE (member, *news[i]) {
            Namesakes *namesakes = namesakes_of(arena, by_name, member);
            VEC_PUSH(arena, *namesakes, member);
        }
    }
    for (size_t i = 0; i < COUNT_OF(olds); i++) {
        VEC_EACH_VALUE (member, *olds[i]) {
            const ApiMember *partner = take_partner(namesakes_of(arena, by_name, member), member,
                                                    gdj_outcome(member->details->verdict));
            if (partner)
                add_pair(comparison, (Pair){comparison->move, old, now, member, partner, .aspects = 0});
            else
                VEC_PUSH(arena, unpaired, member);
        }
    }
    VEC_EACH (member, unpaired) {
        const ApiMember *partner = NULL;
        for (Outcome outcome = 0; !partner && outcome <= OUTCOME_UNKNOWN; outcome++)
            partner = take_partner(namesakes_of(arena, by_name, *member), *member, outcome);
        add_pair(comparison, (Pair){comparison->move, old, now, *member, partner, .aspects = 0});
    }
    for (size_t i = 0; i < COUNT_OF(news); i++)
        VEC_EACH_VALUE (member, *news[i])
            VEC_EACH (left, *namesakes_of(arena, by_name, member))
                if (*left == member)
                    add_pair(comparison, (Pair){comparison->move, old, now, NULL, member, .aspects = 0});
    gdj_arena_free(arena);
}

static void compare_classes(const Comparison *comparison) {
    const Move *move = comparison->move;
    gdj_analysis_check_files(move->before, &move->before->files, NULL);
    gdj_analysis_check_files(move->after, &move->after->files, NULL);
    ScriptApis news = gdj_all_apis(comparison->arena, move->after, move->route.new_mode);
    Map by_name = {0}, paired = {0};
    VEC_EACH (now, news)
        gdj_map_put(comparison->arena, &by_name, (*now)->qualified_name, *now);
    VEC_EACH (old, gdj_all_apis(comparison->arena, move->before, move->route.old_mode)) {
        const ScriptApi *now = gdj_map_get(&by_name, (*old)->qualified_name);
        gdj_map_put(comparison->arena, &paired, (*old)->qualified_name, *old);
        add_pair(comparison, (Pair){move, *old, now, .aspects = 0});
        if (now && gdj_is_selected((*old)->verdict) && gdj_is_selected(now->verdict))
            compare_members(comparison, *old, now);
    }
    VEC_EACH (now, news)
        if (!gdj_map_get(&paired, (*now)->qualified_name))
            add_pair(comparison, (Pair){move, NULL, *now, .aspects = 0});
}

Pairs gdj_compare_apis(const Migrator *migrator, Arena *arena) {
    Pairs pairs = {0};
    VEC_EACH (move, migrator->moves)
        compare_classes(&(Comparison){arena, move, &pairs, &(Map){0}});
    return pairs;
}

static const Member *overload_for(const Registration *registration, Declaration found,
                                  const ApiMember *member, Mode mode) {
    const Members *namesakes =
        gdj_map_get(&gdj_model(registration, found.class)->by_name, member->names->jvm);
    VEC_EACH (each, *namesakes)
        if ((*each)->method && member->kind == KIND_FUNCTION && gdj_is_selected((*each)->verdicts[mode]) &&
            (*each)->method->parameters.count == member->details->parameters.count)
            return *each;
    return found.member;
}

static Whereabouts in_new_text(const Move *move, const ProgramFile *file, const Decl *decl) {
    const ModuleFile *now = gdj_map_get(&move->after->files_by_path, file->path);
    if (!now || !gdj_is_migratable(now->declared) || now->declared->unit->all.count != file->unit->all.count)
        return (Whereabouts){0};
    decl = now->declared->unit->all.items[decl->index];
    return (Whereabouts){now->declared, decl, decl->name_span};
}

// A local class has no name that could be looked up.
static Class *class_in_file(Analysis *analysis, const ScriptApi *api) {
    const ModuleFile *file = gdj_map_get(&analysis->files_by_path, api->path);
    for (uint32_t i = 0; file && i < file->declared->classes.count; i++) {
        Class *class = file->declared->classes.items[i];
        if (gdj_str_equal(gdj_model_class_name(analysis->registration.program->scratch, class->symbol),
                          api->qualified_name))
            return class;
    }
    return NULL;
}

Whereabouts gdj_locate(const Pair *pair) {
    bool is_old = is_led_by_old(pair);
    const Move *move = pair->move;
    Analysis *analysis = is_old ? move->before : move->after;
    const ApiMember *member = is_old ? pair->old : pair->now;
    const ScriptApi *api = is_old ? pair->old_api : pair->new_api;
    gdj_program_rest(analysis->registration.program);
    Declaration found = gdj_declaration_named(analysis, api->qualified_name, member);
    if (!found.class && !member)
        found.class = class_in_file(analysis, api);
    if (!found.class || !gdj_is_migratable(found.class->file) || !found.class->decl)
        return (Whereabouts){0};
    ProgramFile *file = found.class->file;
    const Decl *decl = found.class->decl;
    if (member)
        decl = gdj_member_decl(file, overload_for(&analysis->registration, found, member,
                                                  is_old ? move->route.old_mode : move->route.new_mode)
                                         ->source);
    Whereabouts place = in_new_text(move, file, decl ? decl : found.class->decl);
    place.decl = decl ? place.decl : NULL;
    return place;
}
