#include "analysis/jvm/sites.h"

typedef enum { GROUP_OF_CLASSES, GROUP_OF_SHARED, GROUP_OF_PRIVATE } SiteGroup;

static SiteGroup group_of(const Site *site) {
    return site->class                             ? GROUP_OF_CLASSES
           : gdj_decl_has(site->decl, MOD_PRIVATE) ? GROUP_OF_PRIVATE
                                                   : GROUP_OF_SHARED;
}

static int compare_site(const Site *site, SiteGroup group, Str path) {
    return group_of(site) != group ? (int)group_of(site) - (int)group
                                   : gdj_str_compare(site->file->path, path);
}

// The order of edits must not decide which of two declarations wins.
void gdj_insert_site(Program *program, Symbol *symbol, Site site) {
    VEC_PUSH(program->arena, symbol->sites, site);
    for (Site *at = &VEC_LAST(symbol->sites);
         at > symbol->sites.items && compare_site(at - 1, group_of(&site), site.file->path) > 0; at--) {
        at[0] = at[-1];
        at[-1] = site;
    }
}

static uint32_t sites_before(const Sites *sites, SiteGroup group, Str path) {
    uint32_t low = 0, high = sites->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_site(&sites->items[middle], group, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Sites gdj_callable_sites(Program *program, const Symbol *symbol, const ProgramFile *viewer, uint32_t most) {
    const Sites *all = &symbol->sites;
    Sites found = {0};
    for (uint32_t i = sites_before(all, GROUP_OF_SHARED, STR(""));
         i < all->count && found.count < most && group_of(&all->items[i]) == GROUP_OF_SHARED; i++)
        VEC_PUSH(program->scratch, found, all->items[i]);
    for (uint32_t i = viewer ? sites_before(all, GROUP_OF_PRIVATE, viewer->path) : all->count;
         i < all->count && found.count < most && all->items[i].file == viewer; i++)
        VEC_PUSH(program->scratch, found, all->items[i]);
    return found;
}
