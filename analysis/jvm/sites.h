// The order of a name's declarations: classes, then functions and properties, then the private ones of those,
// each by path. Thousands of files may each have a private constant of one name, and none has to see the
// rest.
#ifndef GDJ_SITES_H
#define GDJ_SITES_H
#include "analysis/jvm/program.h"

void gdj_insert_site(Program *program, Symbol *symbol, Site site);
// The top-level functions and properties that `viewer` may use, in scratch. It stops at `most`.
Sites gdj_callable_sites(Program *program, const Symbol *symbol, const ProgramFile *viewer, uint32_t most);
#endif
