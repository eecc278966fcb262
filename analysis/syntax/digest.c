#include "analysis/syntax/digest.h"

#include "analysis/base/map.h"

static uint64_t hash_span(uint64_t hash, const SourceUnit *unit, Span span) {
    return gdj_str_hash(hash, gdj_span_text(unit->text, span));
}

static uint64_t hash_name(uint64_t hash, const Decl *decl) {
    hash = gdj_hash_number(hash, decl->kind);
    for (; decl; decl = decl->parent)
        hash = gdj_str_hash(gdj_str_hash(hash, decl->name), decl->extras->package);
    return hash;
}

static bool value_matters(const Decl *decl) {
    // A constant's value reaches annotations elsewhere, and an accessor's decides on a backing field.
    return (decl->kind != DECL_FUNCTION && decl->kind != DECL_PARAMETER) || gdj_span_is_empty(decl->type);
}

static uint64_t hash_signature(uint64_t hash, const SourceUnit *unit, const Decl *decl) {
    hash = gdj_hash_number(hash_name(hash, decl),
                           decl->modifiers | (uint64_t)decl->extras->array_dimensions << 32);
    hash = hash_span(hash_span(hash, unit, decl->type), unit, decl->extras->receiver);
    hash = gdj_hash_number(hash,
                           gdj_span_is_empty(gdj_value_of(decl)) + 2U * gdj_span_is_empty(gdj_body_of(decl)));
    if (value_matters(decl))
        hash = hash_span(hash, unit, gdj_value_of(decl));
    if (decl->kind == DECL_ACCESSOR)
        hash =
            gdj_hash_number(hash_span(hash, unit, gdj_body_of(decl)), decl == decl->parent->extras->getter);
    VEC_EACH (annotation, decl->annotations)
        hash = gdj_str_hash(hash_span(hash, unit, annotation->span), gdj_use_site(annotation));
    VEC_EACH (parameter, decl->extras->type_parameters)
        hash = hash_span(gdj_str_hash(hash, parameter->name), unit, parameter->bound);
    VEC_EACH (supertype, decl->extras->supertypes) {
        // The text before a Java supertype tells `extends` from `implements`.
        hash = hash_span(hash, unit, (Span){decl->name_span.end, supertype->type.end});
        hash = gdj_hash_number(hash, supertype->is_delegated + 2U * gdj_span_is_empty(supertype->arguments));
    }
    return hash;
}

Digest gdj_digest(const SourceUnit *unit) {
    Digest digest = {0};
    VEC_EACH (package, unit->packages)
        digest.headers = gdj_str_hash(digest.headers, *package);
    VEC_EACH (import, unit->imports) {
        digest.headers =
            gdj_str_hash(gdj_str_hash(digest.headers, gdj_import_path(import)), gdj_import_alias(import));
        digest.headers = gdj_hash_number(digest.headers, import->is_wildcard + 2U * import->is_static);
        if (import->block_end) { // Which declarations a Scala import reaches.
            uint64_t before = gdj_decls_before(&unit->by_place, import->span.start);
            uint64_t after = unit->by_place.count - gdj_decls_before(&unit->by_place, import->block_end);
            digest.headers = gdj_hash_number(digest.headers, before << 32 | after);
        }
    }
    bool has_top_level_members = false;
    VEC_EACH (item, unit->all) {
        const Decl *decl = *item;
        bool is_type = decl->kind <= DECL_TYPE_ALIAS;
        has_top_level_members |= !is_type && !decl->parent;
        if (is_type)
            digest.names = hash_name(digest.names, decl);
        uint64_t *part = is_type || decl->kind == DECL_ENUM_ENTRY ? &digest.headers : &digest.members;
        *part = hash_signature(*part, unit, decl);
    }
    digest.names = gdj_hash_number(digest.names, has_top_level_members);
    digest.headers = gdj_hash_number(digest.headers, digest.names);
    digest.members = gdj_hash_number(gdj_hash_number(digest.members, digest.headers), unit->errors.count > 0);
    return digest;
}
