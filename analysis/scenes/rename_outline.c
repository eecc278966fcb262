#include "analysis/scenes/rename_outline.h"

#include "analysis/registration/godot_types.h"

static uint64_t with_type(uint64_t hash, const ApiType *type) {
    const char facts[] = {(char)type->variant, (char)type->is_enum, (char)type->is_bit_field};
    return gdj_str_hash(hash, (Str){facts, sizeof facts});
}

uint32_t gdj_member_types(const ApiMember *member) {
    uint64_t hash = with_type(0, &member->details->type);
    VEC_EACH (parameter, member->details->parameters)
        hash = with_type(hash, &parameter->type);
    return (uint32_t)hash;
}

static uint32_t member_count(const ScriptApi *api) {
    return api->members.count + api->unselected.count;
}

// The selected ones come first.
static OutlineMember member_at(const ScriptApi *api, uint32_t index) {
    bool is_listed = index < api->members.count;
    const ApiMember *member =
        is_listed ? api->members.items[index] : api->unselected.items[index - api->members.count];
    return (OutlineMember){member->kind,
                           gdj_member_types(member),
                           member->name,
                           *member->owner,
                           member->details->type.class_name,
                           member->details->type.variant == VARIANT_OBJECT ? member->details->hint_text
                                                                           : STR(""),
                           is_listed && !member->is_handler};
}

// Of namesakes the first counts.
static Outline indexed(Arena *arena, Outline outline) {
    VEC_EACH (member, outline.members) {
        MapEntry *entry = gdj_map_entry(arena, &outline.by_name[member->kind], member->name);
        entry->value = entry->value ? entry->value : member;
    }
    return outline;
}

Outline gdj_outline_of_build(Arena *arena, const ScriptApi *api) {
    uint32_t count = member_count(api);
    Outline outline = {
        api->engine_class, {NEW_ARRAY(arena, OutlineMember, count), count, count}, .has_types = true};
    for (uint32_t i = 0; i < count; i++)
        outline.members.items[i] = member_at(api, i);
    return indexed(arena, outline);
}

Outline gdj_outline_of_source(Arena *arena, const ScriptApi *api) {
    Outline outline = gdj_outline_of_build(arena, api);
    outline.orders_all = true;
    return outline;
}

Outline gdj_outline_of_gdj(Arena *arena, Str text) {
    Outline outline = {0};
    DeclarationKind list = KIND_CLASS;
    while (text.length) {
        Str line = gdj_str_trim(gdj_str_cut(&text, '\n')), value = line;
        Str key = gdj_str_trim(gdj_str_cut(&value, '='));
        if (gdj_str_is(key, "baseType"))
            outline.engine_class = gdj_str_trim(value);
        if (value.length || gdj_str_is(line, "]"))
            list = gdj_str_is(key, "properties")  ? KIND_PROPERTY
                   : gdj_str_is(key, "signals")   ? KIND_SIGNAL
                   : gdj_str_is(key, "functions") ? KIND_FUNCTION
                                                  : KIND_CLASS;
        else if (list != KIND_CLASS && line.length)
            VEC_PUSH(arena, outline.members,
                     (OutlineMember){list, .name = gdj_str_cut(&line, ','), .is_selected = true});
    }
    return indexed(arena, outline);
}

const OutlineMember *gdj_outline_member(const Outline *outline, DeclarationKind kind, Str name) {
    return gdj_map_get(&outline->by_name[kind], name);
}

// -- Packing. After the engine class, each member is its flags, its types and its strings, each up to a NUL.

enum { KIND_BITS = 3, IS_SELECTED = 4, HAS_OTHER_OWNER = 8, HAS_CLASS = 16 };

static void pack_string(StrBuilder *packed, Str text) {
    gdj_append(packed, gdj_str_cut(&text, '\0'));
    gdj_append_char(packed, '\0');
}

static void pack_member(StrBuilder *packed, const OutlineMember *member, bool has_other_owner) {
    bool has_class = member->class_name.length || member->hinted_class.length;
    char head[1 + sizeof member->types] = {(char)(member->kind | member->is_selected * IS_SELECTED |
                                                  has_other_owner * HAS_OTHER_OWNER | has_class * HAS_CLASS)};
    memcpy(head + 1, &member->types, sizeof member->types);
    gdj_append(packed, (Str){head, sizeof head});
    pack_string(packed, member->name);
    if (has_other_owner)
        pack_string(packed, member->owner);
    if (has_class) {
        pack_string(packed, member->class_name);
        pack_string(packed, member->hinted_class);
    }
}

static Str kept_part(Arena *arena, Str part, Map *known, bool adds) {
    const char *copy = gdj_map_get(known, part);
    if (copy)
        return (Str){copy, part.length};
    part = gdj_str_copy(arena, part);
    if (adds)
        gdj_map_put(arena, known, part, part.data);
    return part;
}

StrVec gdj_packed_outline(Arena *arena, const ScriptApi *api, Map *known, bool adds) {
    StrBuilder part = {.arena = gdj_arena_new()};
    StrVec parts = {0};
    pack_string(&part, api->engine_class);
    Str last_owner = STR("");
    for (uint32_t i = 0; i < member_count(api); i++) {
        OutlineMember member = member_at(api, i);
        bool has_other_owner = !gdj_str_equal(member.owner, last_owner);
        if (has_other_owner) {
            VEC_PUSH(part.arena, parts, kept_part(arena, gdj_built(&part), known, adds));
            part = (StrBuilder){.arena = part.arena};
        }
        pack_member(&part, &member, has_other_owner);
        last_owner = member.owner;
    }
    VEC_PUSH(part.arena, parts, kept_part(arena, gdj_built(&part), known, adds));
    VEC_MOVE(arena, parts);
    gdj_arena_free(part.arena);
    return parts;
}

// `member` is the one before, or all zero. False at the end.
static bool unpack_member(Str *rest, OutlineMember *member) {
    if (rest->length == 0)
        return false;
    uint8_t flags = (uint8_t)rest->data[0];
    *member = (OutlineMember){flags & KIND_BITS, .owner = member->owner, .is_selected = flags & IS_SELECTED};
    memcpy(&member->types, rest->data + 1, sizeof member->types);
    *rest = gdj_str_from(*rest, 1 + sizeof member->types);
    member->name = gdj_str_cut(rest, '\0');
    if (flags & HAS_OTHER_OWNER)
        member->owner = gdj_str_cut(rest, '\0');
    if (flags & HAS_CLASS) {
        member->class_name = gdj_str_cut(rest, '\0');
        member->hinted_class = gdj_str_cut(rest, '\0');
    }
    return true;
}

Outline gdj_unpacked_outline(Arena *arena, Str packed) {
    Outline outline = {gdj_str_cut(&packed, '\0'), .has_types = true, .orders_all = true};
    for (OutlineMember member = {0}; unpack_member(&packed, &member);)
        VEC_PUSH(arena, outline.members, member);
    return indexed(arena, outline);
}

bool gdj_registers(const ScriptApi *api, DeclarationKind kind, Str name) {
    const ApiMember *member = gdj_api_member(&api->members, kind, name);
    return member && !member->is_handler;
}

bool gdj_has_lost_members(Str packed, const ScriptApi *api) {
    gdj_str_cut(&packed, '\0');
    for (OutlineMember member = {0}; unpack_member(&packed, &member);)
        if (member.is_selected && !gdj_registers(api, member.kind, member.name))
            return true;
    return false;
}

// -- Likeness

uint64_t gdj_likeness(const ScriptApi *api) {
    uint64_t sum = gdj_str_hash(KIND_CLASS, api->engine_class);
    VEC_EACH_VALUE (member, api->members)
        sum += member->is_handler ? 0 : gdj_str_hash(member->kind, member->name);
    return sum;
}

uint64_t gdj_outline_likeness(const Outline *outline) {
    uint64_t sum = gdj_str_hash(KIND_CLASS, outline->engine_class);
    VEC_EACH (member, outline->members)
        sum += member->is_selected ? gdj_str_hash(member->kind, member->name) : 0;
    return sum;
}
