#include "analysis/base/nearest.h"

enum { MOST_NAMES_LISTED = 8, LONGEST_NAME_SHOWN = 80, SHORTEST_ABBREVIATION = 4, ABBREVIATION_EDITS = 2 };

// Leaving letters out, as in `roots` for `sourceRoots`, counts as a small slip however many they are.
static size_t remoteness(Str typed, Str name) {
    enum { SLIP = 1024 };
    size_t edits = gdj_str_distance(typed, name);
    bool abbreviates = typed.length >= SHORTEST_ABBREVIATION && typed.length + edits == name.length;
    return (abbreviates && edits > ABBREVIATION_EDITS ? ABBREVIATION_EDITS : edits) * SLIP + edits;
}

Str gdj_unknown_name_message(Arena *arena, const char *kind, Str typed, const StrVec *names) {
    Str nearest = names->items[0];
    VEC_EACH (name, *names)
        if (remoteness(typed, *name) < remoteness(typed, nearest))
            nearest = *name;
    StrBuilder message = {.arena = arena};
    bool is_cut = typed.length > LONGEST_NAME_SHOWN;
    gdj_append_format(&message, "unknown %s `%.*s%s`; the nearest is `%.*s`", kind,
                      STR_ARG(is_cut ? gdj_str_slice(typed, 0, LONGEST_NAME_SHOWN) : typed),
                      is_cut ? "..." : "", STR_ARG(nearest));
    for (uint32_t i = 0; names->count <= MOST_NAMES_LISTED && i < names->count; i++)
        gdj_append_format(&message, "%s%.*s%s", i ? ", " : " (of ", STR_ARG(names->items[i]),
                          i + 1 == names->count ? ")" : "");
    return gdj_built(&message);
}
