// What Godot is told of an enum. It is worked out once, however many members have that type.
#ifndef GDJ_ENUM_LISTING_H
#define GDJ_ENUM_LISTING_H
#include "analysis/registration/api.h"
#include "analysis/registration/registration.h"

typedef struct EnumListing {
    ApiEntries entries;
    uint64_t entries_digest;
    // For a property of that type, and for a list of it. The `data` is NULL if a value is not known.
    Str hint_text, list_hint_text;
} EnumListing;

// It is among the facts of the enum's file, so it lasts for one query.
const EnumListing *gdj_enum_listing(const Registration *registration, Class *enumeration);
#endif
