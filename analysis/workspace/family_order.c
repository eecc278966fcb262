#include "analysis/workspace/family_order.h"

#include "analysis/jvm/type.h"

// A file's place among its relatives. The numbers count from 1 in the list being ordered.
typedef struct {
    uint32_t first_heir, next_sibling;
    bool has_parent, is_placed;
} Kin;

// The file that declares the first superclass that this one takes from elsewhere, or NULL.
static const ProgramFile *parent_file(Program *program, const ProgramFile *file) {
    VEC_EACH_VALUE (class, file->classes) {
        const Class *parent = gdj_superclass(program, class);
        if (gdj_is_user_class(parent) && parent->file != file)
            return parent->file;
    }
    return NULL;
}

static Kin *find_kin(Arena *arena, Analysis *analysis, const ModuleFiles *files) {
    Kin *kin = NEW_ARRAY(arena, Kin, files->count + 1);
    Map by_path = {0};
    for (uint32_t i = 0; i < files->count; i++)
        gdj_map_put(arena, &by_path, files->items[i]->source->path, &kin[i + 1]);
    for (uint32_t i = 0; i < files->count; i++) {
        const ModuleFile *file = files->items[i];
        const ProgramFile *declarer =
            parent_file(gdj_registration_of(analysis, file)->program, file->declared);
        Kin *parent = declarer ? gdj_map_get(&by_path, declarer->path) : NULL;
        if (!parent)
            continue;
        kin[i + 1].has_parent = true;
        kin[i + 1].next_sibling = parent->first_heir;
        parent->first_heir = i + 1;
    }
    return kin;
}

static void add_family(Arena *arena, Kin *kin, uint32_t root, const ModuleFiles *files,
                       ModuleFiles *ordered) {
    VEC(uint32_t) pending = {0};
    VEC_PUSH(arena, pending, root);
    while (pending.count) {
        uint32_t next = pending.items[--pending.count];
        if (kin[next].is_placed)
            continue;
        kin[next].is_placed = true;
        VEC_PUSH(arena, *ordered, files->items[next - 1]);
        for (uint32_t heir = kin[next].first_heir; heir; heir = kin[heir].next_sibling)
            VEC_PUSH(arena, pending, heir);
    }
}

ModuleFiles gdj_in_family_order(Arena *arena, Analysis *analysis, const ModuleFiles *files) {
    Kin *kin = find_kin(arena, analysis, files);
    ModuleFiles ordered = {0};
    // Files that extend each other's classes have no root, and are left for the second round.
    for (int round = 0; round < 2; round++)
        for (uint32_t number = 1; number <= files->count; number++)
            if (!kin[number].has_parent || (round && !kin[number].is_placed))
                add_family(arena, kin, number, files, &ordered);
    return ordered;
}
