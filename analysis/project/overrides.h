// Lays the gdjls.json files over what the build says of a module.
#ifndef GDJ_OVERRIDES_H
#define GDJ_OVERRIDES_H
#include "analysis/project/configuration.h"

// Applies the nearest file at or above `root`, and then the module's own. The project must already have all
// its modules; their sources are listed afterwards.
void gdj_configure_module(Discovery *discovery, Str root, Module *module);
#endif
