#include "analysis/compiler/overtaken.h"

#include "analysis/compiler/pages.h"
#include "analysis/freshness/freshness.h"

uint64_t gdj_standing_jars(Workspace *workspace) {
    uint64_t jars = 0;
    for (uint32_t i = 0; workspace->options.serves_editor && i < workspace->analyses.count; i++)
        jars = gdj_hash_number(jars, gdj_last_build_id(workspace, workspace->analyses.items[i]->module));
    return jars;
}

static bool is_overtaken(Workspace *workspace, const Page *page) {
    VEC_EACH_VALUE (analysis, workspace->analyses)
        if (!page->lasts && gdj_map_get(&analysis->files_by_path, page->path) &&
            gdj_freshness_summary(workspace, analysis->module).freshness == FRESHNESS_FRESH)
            return true;
    return false;
}

void gdj_withdraw_overtaken_errors(Workspace *workspace) {
    const Binder *binder = gdj_binder_of(workspace);
    if (binder->pages.count == 0 || binder->jars == gdj_standing_jars(workspace) ||
        gdj_has_interim_findings(workspace))
        return;
    bool has_any = false;
    VEC_EACH_VALUE (page, binder->pages)
        has_any = has_any || is_overtaken(workspace, page);
    if (!has_any)
        return;
    Binder *rest = gdj_binder_new();
    rest->jars = binder->jars;
    VEC_EACH_VALUE (page, binder->pages)
        if (!is_overtaken(workspace, page))
            gdj_binder_add(rest, page);
    gdj_replace_binder(workspace, rest);
    gdj_binder_let_go(rest);
}
