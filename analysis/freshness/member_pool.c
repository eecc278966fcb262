#include "analysis/freshness/member_pool.h"

#include "analysis/freshness/fingerprint.h"

#include <stdlib.h>
#include <uv.h>

struct MemberPool {
    Arena *arena;
    uv_mutex_t lock;
    Map by_digest;
};

MemberPool *gdj_member_pool_new(void) {
    Arena *arena = gdj_arena_new();
    MemberPool *pool = NEW(arena, MemberPool);
    pool->arena = arena;
    if (uv_mutex_init(&pool->lock) != 0)
        abort(); // As libuv does for its own.
    return pool;
}

void gdj_member_pool_free(MemberPool *pool) {
    uv_mutex_destroy(&pool->lock);
    gdj_arena_free(pool->arena);
}

// Within one JAR, an enum's name stands for its entries.
static uint64_t with_type(uint64_t hash, const ApiType *type) {
    hash += (uint64_t)type->variant << 3 | type->is_any << 2 | type->is_enum << 1 | type->is_bit_field;
    return gdj_str_hash(gdj_str_hash(hash, type->text), type->class_name);
}

// Of all that BuiltDetail lists.
static uint64_t digest_of(const ApiMember *member) {
    uint64_t hash = (uint64_t)member->hint << 8 | member->kind << 4 | member->is_exported << 3 |
                    member->is_writable << 2 | member->is_handler << 1 | !member->hint_text.data;
    hash = gdj_str_hash(gdj_str_hash(gdj_str_hash(hash, member->name), member->hint_text), member->settings);
    VEC_EACH (parameter, member->parameters)
        hash = with_type(gdj_str_hash(hash, parameter->name), &parameter->type);
    return with_type(hash, &member->type);
}

static void keep_text(Arena *arena, Str *text) {
    *text = text->length ? gdj_str_copy(arena, *text) : text->data ? STR("") : *text;
}

static ApiMember *copy_of(Arena *arena, const ApiMember *member) {
    ApiMember *copy = gdj_arena_copy(arena, member, sizeof *member);
    keep_text(arena, &copy->name);
    keep_text(arena, &copy->hint_text);
    keep_text(arena, &copy->settings);
    keep_text(arena, &copy->type.text);
    VEC_MOVE(arena, copy->parameters);
    VEC_EACH (parameter, copy->parameters) {
        keep_text(arena, &parameter->name);
        keep_text(arena, &parameter->type.text);
    }
    return copy;
}

const ApiMember *gdj_pooled_member(MemberPool *pool, const ApiMember *member) {
    uint64_t digest = digest_of(member);
    uv_mutex_lock(&pool->lock);
    MapEntry *entry = gdj_map_entry(pool->arena, &pool->by_digest, gdj_number_key(&digest));
    if (!entry->value)
        *entry = (MapEntry){gdj_number_key(COPY(pool->arena, &digest)), copy_of(pool->arena, member)};
    const ApiMember *kept = entry->value;
    uv_mutex_unlock(&pool->lock);
    return kept;
}
