#include "analysis/registration/member_pool.h"

#include <stdlib.h>
#include <uv.h>

enum { FIRST_CAPACITY = 64 };

struct MemberPool {
    Arena *arena;
    uv_mutex_t lock;
    uint64_t **slots; // By hash, all that it keeps but strings. Each starts with its digest.
    uint32_t count, capacity;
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

static uint64_t **slot_of(const MemberPool *pool, uint64_t digest) {
    uint32_t mask = pool->capacity - 1, at = (uint32_t)digest & mask;
    while (pool->slots[at] && *pool->slots[at] != digest)
        at = (at + 1) & mask;
    return &pool->slots[at];
}

static void grow(MemberPool *pool) {
    uint64_t **old = pool->slots;
    uint32_t old_capacity = pool->capacity;
    pool->capacity = old_capacity ? old_capacity * 2 : FIRST_CAPACITY;
    pool->slots = (uint64_t **)gdj_arena_lend(pool->arena, pool->capacity * sizeof *old);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *slot_of(pool, *old[i]) = old[i];
    gdj_arena_release(pool->arena, (void *)old, old_capacity * sizeof *old);
}

// `original` starts with its digest. A copy that is new still borrows all that the original does.
static void *find_or_copy(MemberPool *pool, const void *original, size_t size, bool *is_new) {
    if (pool->count * 4 >= pool->capacity * 3)
        grow(pool);
    uint64_t **slot = slot_of(pool, *(const uint64_t *)original);
    *is_new = !*slot;
    if (*is_new) {
        *slot = gdj_arena_copy(pool->arena, original, size);
        pool->count++;
    }
    return *slot;
}

// The digests of the parts that have none of their own start from these.
enum { SEED_OF_NAMES = 1, SEED_OF_OWNER };

static const ApiNames *pooled_names(MemberPool *pool, ApiNames names) {
    struct {
        uint64_t digest;
        ApiNames names;
    } part = {gdj_str_hash(gdj_str_hash(SEED_OF_NAMES, names.source), names.jvm), names}, *kept;
    bool is_new;
    kept = find_or_copy(pool, &part, sizeof part, &is_new);
    if (is_new) {
        keep_text(pool, &kept->names.source);
        keep_text(pool, &kept->names.jvm);
    }
    return &kept->names;
}

static const Str *pooled_owner(MemberPool *pool, Str owner) {
    struct {
        uint64_t digest;
        Str owner;
    } part = {gdj_str_hash(SEED_OF_OWNER, owner), owner}, *kept;
    bool is_new;
    kept = find_or_copy(pool, &part, sizeof part, &is_new);
    if (is_new)
        kept->owner = gdj_str_copy(pool->arena, owner);
    return &kept->owner;
}

static void keep_entries(MemberPool *pool, ApiType *type) {
    if (!type->entries_digest)
        type->entries_digest = gdj_api_entries_digest(type->entries);
    struct {
        uint64_t digest;
        ApiEntries entries;
    } part = {type->entries_digest, type->entries}, *kept;
    bool is_new;
    kept = find_or_copy(pool, &part, sizeof part, &is_new);
    if (is_new) {
        VEC_MOVE(pool->arena, kept->entries);
        VEC_EACH (entry, kept->entries)
            keep_text(pool, &entry->name);
    }
    type->entries = kept->entries;
}

static void keep_type(MemberPool *pool, ApiType *type) {
    Str *texts[] = {&type->text, &type->jvm_text, &type->class_name, &type->engine_class};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        keep_text(pool, texts[i]);
    if (type->entries.count)
        keep_entries(pool, type);
    VEC_MOVE(pool->arena, type->ancestors);
    VEC_EACH (ancestor, type->ancestors)
        keep_text(pool, ancestor);
}

static ApiDetails *pooled_details(MemberPool *pool, const ApiDetails *details) {
    bool is_new;
    ApiDetails *kept = find_or_copy(pool, details, sizeof *details, &is_new);
    if (!is_new)
        return kept;
    keep_text(pool, &kept->verdict.detail);
    keep_type(pool, &kept->type);
    keep_text(pool, &kept->hint_text);
    keep_text(pool, &kept->settings);
    VEC_MOVE(pool->arena, kept->parameters);
    VEC_EACH (parameter, kept->parameters) {
        keep_text(pool, &parameter->name);
        keep_type(pool, &parameter->type);
    }
    return kept;
}

static const ApiMember *pooled(MemberPool *pool, const ApiMember *member) {
    bool is_new;
    ApiMember *kept = find_or_copy(pool, member, sizeof *member, &is_new);
    if (!is_new)
        return kept;
    keep_text(pool, &kept->name);
    kept->names = pooled_names(pool, *member->names);
    kept->owner = pooled_owner(pool, *member->owner);
    kept->details = pooled_details(pool, member->details);
    return kept;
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
