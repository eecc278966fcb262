#include "analysis/registration/enum_listing.h"

#include "analysis/jvm/enums.h"

static bool has_own_values(Program *program, const Class *enumeration) {
    return gdj_as_ancestor(program, gdj_plain_type(program, enumeration->symbol),
                           gdj_symbol(program, STR("godot.core.GodotEnum")));
}

static EnumListing list_entries(const Registration *registration, Arena *arena, Class *enumeration) {
    Program *program = registration->program;
    bool may_have_values = !gdj_has_trait(registration, TRAIT_PLAIN_HINTS);
    bool has_values = may_have_values && has_own_values(program, enumeration);
    bool is_known = has_values || !(may_have_values && gdj_header(program, enumeration)->unknown_supertype);
    StrVec names = gdj_entry_names(program, enumeration);
    ConstantVec values = has_values ? gdj_entry_values(program, enumeration) : (ConstantVec){0};
    ApiEntry *entries = NEW_ARRAY(arena, ApiEntry, names.count);
    for (uint32_t i = 0; i < names.count; i++)
        entries[i] = has_values ? (ApiEntry){names.items[i], values.items[i].integer,
                                             values.items[i].kind == CONSTANT_LONG}
                                : (ApiEntry){names.items[i], i, is_known};
    EnumListing listing = {.entries = {entries, names.count, names.count}};
    listing.entries_digest = gdj_api_entries_digest(listing.entries);
    listing.hint_text = is_known ? gdj_enum_hint_text(arena, listing.entries, has_values) : (Str){0};
    if (listing.hint_text.data)
        listing.list_hint_text = gdj_str_concat(arena, STR(ENUM_LIST_HINT), listing.hint_text);
    return listing;
}

static const EnumListing *listing_in(const Registration *registration, Arena *arena, Class *enumeration) {
    if (!enumeration->members.enum_listing) {
        EnumListing listing = list_entries(registration, arena, enumeration);
        enumeration->members.enum_listing = COPY(arena, &listing);
    }
    return enumeration->members.enum_listing;
}

const EnumListing *gdj_enum_listing(const Registration *registration, Class *enumeration) {
    Program *program = registration->program;
    if (!enumeration->file)
        return listing_in(registration, program->arena, enumeration);
    Memo *previous = gdj_enter(program, &enumeration->file->members);
    const EnumListing *listing =
        listing_in(registration, gdj_members_arena(program, enumeration->file), enumeration);
    gdj_leave(program, previous);
    return listing;
}
