#include "analysis/registration/member_pool.h"

#include <stdlib.h>
#include <uv.h>

struct MemberPool {
    Arena *arena;
    uv_mutex_t lock;
    Map members, details; // By digest.
    Map strings;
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

size_t gdj_member_pool_size(const MemberPool *pool) {
    return gdj_arena_size(pool->arena);
}

static void keep_text(MemberPool *pool, Str *text) {
    if (text->data)
        *text = text->length ? gdj_map_intern(pool->arena, &pool->strings, *text) : STR("");
}

static void keep_type(MemberPool *pool, ApiType *type) {
    Str *texts[] = {&type->text, &type->jvm_text, &type->class_name, &type->engine_class};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        keep_text(pool, texts[i]);
    VEC_MOVE(pool->arena, type->entries);
    VEC_EACH (entry, type->entries)
        keep_text(pool, &entry->name);
    VEC_MOVE(pool->arena, type->ancestors);
    VEC_EACH (ancestor, type->ancestors)
        keep_text(pool, ancestor);
}

static ApiDetails *pooled_details(MemberPool *pool, ApiDetails *details) {
    MapEntry *entry = gdj_map_entry(pool->arena, &pool->details, gdj_number_key(&details->digest));
    if (entry->value)
        return entry->value;
    ApiDetails *copy = COPY(pool->arena, details);
    *entry = (MapEntry){gdj_number_key(&copy->digest), copy};
    keep_type(pool, &copy->type);
    keep_text(pool, &copy->hint_text);
    keep_text(pool, &copy->settings);
    VEC_MOVE(pool->arena, copy->parameters);
    VEC_EACH (parameter, copy->parameters) {
        keep_text(pool, &parameter->name);
        keep_type(pool, &parameter->type);
    }
    return copy;
}

static const ApiMember *pooled(MemberPool *pool, ApiMember *member) {
    MapEntry *entry = gdj_map_entry(pool->arena, &pool->members, gdj_number_key(&member->digest));
    if (entry->value)
        return entry->value;
    ApiMember *copy = COPY(pool->arena, member);
    *entry = (MapEntry){gdj_number_key(&copy->digest), copy};
    Str *texts[] = {&copy->name, &copy->source_name, &copy->jvm_name, &copy->owner, &copy->verdict.detail};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        keep_text(pool, texts[i]);
    copy->details = pooled_details(pool, copy->details);
    return copy;
}

const ApiMember *gdj_pooled_member(MemberPool *pool, const ApiMember *member) {
    ApiDetails details = *member->details;
    ApiMember digested = *member;
    digested.details = &details;
    details.digest = gdj_api_details_digest(&details);
    digested.digest = gdj_api_member_digest(&digested);
    uv_mutex_lock(&pool->lock);
    const ApiMember *kept = pooled(pool, &digested);
    uv_mutex_unlock(&pool->lock);
    return kept;
}
