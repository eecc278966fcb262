#include "analysis/registration/api.h"

#include <inttypes.h>

static uint32_t hash_of(DeclarationKind kind, Str name) {
    return (uint32_t)gdj_str_hash(kind, name);
}

ApiMember gdj_bare_api_member(Arena *arena, DeclarationKind kind, Str name) {
    static const ApiNames no_names;
    static const Str no_owner;
    return (ApiMember){.kind = kind,
                       .name = name,
                       .name_hash = (uint16_t)hash_of(kind, name),
                       .names = &no_names,
                       .owner = &no_owner,
                       .details = COPY(arena, &(ApiDetails){.verdict.reason = REASON_ANNOTATED})};
}

static bool is_called(const ApiMember *member, DeclarationKind kind, Str name) {
    return member->kind == kind && gdj_str_equal(member->name, name);
}

static uint32_t slot_of(const ApiMembers *members, DeclarationKind kind, Str name) {
    uint32_t size = members->count * 2, at = hash_of(kind, name) % size;
    while (members->slots[at] && !is_called(members->items[members->slots[at] - 1], kind, name))
        at = (at + 1) % size;
    return at;
}

void gdj_api_index(Arena *arena, ApiMembers *members) {
    enum { LONGEST_UNINDEXED = 256 };
    if (members->count <= LONGEST_UNINDEXED)
        return;
    uint32_t *slots = NEW_ARRAY(arena, uint32_t, (size_t)members->count * 2);
    members->slots = slots;
    for (uint32_t place = members->count; place > 0; place--)
        slots[slot_of(members, members->items[place - 1]->kind, members->items[place - 1]->name)] = place;
}

const ApiMember *gdj_api_member(const ApiMembers *members, DeclarationKind kind, Str name) {
    if (members->slots) {
        uint32_t place = members->slots[slot_of(members, kind, name)];
        return place ? members->items[place - 1] : NULL;
    }
    uint16_t hash = (uint16_t)hash_of(kind, name);
    VEC_EACH_VALUE (member, *members)
        if (member->name_hash == hash && is_called(member, kind, name))
            return member;
    return NULL;
}

uint32_t gdj_api_member_index(const ApiMembers *members, const ApiMember *member) {
    uint32_t index = 0;
    while (members->items[index] != member)
        index++;
    return index;
}

Str gdj_enum_hint_text(Arena *arena, ApiEntries entries, bool shows_values) {
    StrBuilder text = {.arena = arena};
    VEC_EACH (entry, entries) {
        if (!entry->has_value)
            return (Str){0};
        gdj_append(&text, entry == entries.items ? STR("") : STR(","));
        gdj_append(&text, entry->name);
        if (shows_values)
            gdj_append_format(&text, ":%" PRId64, entry->value);
    }
    return gdj_built(&text);
}

static void mix_number(uint64_t *digest, int64_t number) {
    *digest = gdj_hash_number(*digest, (uint64_t)number);
}

static void mix_text(uint64_t *digest, Str text) {
    *digest = gdj_str_hash(*digest, text);
}

static void mix_verdict(uint64_t *digest, Verdict verdict) {
    mix_number(digest, (int64_t)verdict.reason << 1 | verdict.is_intended);
    mix_text(digest, verdict.detail);
}

uint64_t gdj_api_entries_digest(ApiEntries entries) {
    uint64_t digest = entries.count;
    VEC_EACH (entry, entries) {
        mix_text(&digest, entry->name);
        mix_number(&digest, entry->has_value ? entry->value : INT64_MIN);
    }
    return digest;
}

static void mix_type(uint64_t *digest, const ApiType *type) {
    mix_number(digest, type->variant * 16 + (type->is_any << 3 | type->is_enum << 2 |
                                             type->is_bit_field << 1 | type->is_nullable));
    mix_text(digest, type->text);
    mix_text(digest, type->jvm_text);
    mix_text(digest, type->class_name);
    mix_text(digest, type->engine_class);
    VEC_EACH (ancestor, type->ancestors)
        mix_text(digest, *ancestor);
    if (type->entries.count)
        mix_number(digest, (int64_t)(type->entries_digest ? type->entries_digest
                                                          : gdj_api_entries_digest(type->entries)));
}

uint64_t gdj_api_details_digest(const ApiDetails *details) {
    uint64_t digest = details->digest;
    if (digest)
        return digest;
    mix_verdict(&digest, details->verdict);
    mix_type(&digest, &details->type);
    VEC_EACH (parameter, details->parameters) {
        mix_text(&digest, parameter->name);
        mix_type(&digest, &parameter->type);
    }
    mix_number(&digest, details->hint_text.data != NULL);
    mix_text(&digest, details->hint_text);
    mix_text(&digest, details->settings);
    return digest;
}

uint64_t gdj_api_member_digest(const ApiMember *member) {
    if (member->digest)
        return member->digest;
    uint64_t digest = gdj_api_details_digest(member->details);
    mix_text(&digest, member->name);
    mix_text(&digest, member->names->jvm);
    mix_text(&digest, member->names->source);
    mix_text(&digest, *member->owner);
    mix_number(&digest, (int64_t)member->hint * 256 + ((int)member->kind << 5 | member->is_exported << 4 |
                                                       member->is_stored << 3 | member->is_writable << 2 |
                                                       member->is_handler << 1 | member->is_uncertain));
    return digest;
}

void gdj_api_seal(ScriptApi *api) {
    uint64_t *digest = &api->digest;
    *digest = 0;
    mix_text(digest, api->qualified_name);
    mix_text(digest, api->registered_name);
    mix_text(digest, api->path);
    mix_text(digest, api->engine_class);
    VEC_EACH (ancestor, api->ancestors)
        mix_text(digest, *ancestor);
    mix_verdict(digest, api->verdict);
    mix_number(digest, api->is_abstract << 4 | api->is_constructible << 3 | api->is_tool << 2 |
                           api->is_from_dependency << 1 | api->has_unknowns);
    VEC_EACH_VALUE (member, api->members)
        mix_number(digest, (int64_t)gdj_api_member_digest(member));
    VEC_EACH_VALUE (member, api->unselected)
        mix_number(digest, (int64_t)gdj_api_member_digest(member));
}
