// The JSON report in pieces, for printing it and for reading it back.
#ifndef GDJ_REPORT_JSON_H
#define GDJ_REPORT_JSON_H
#include "lsp/cli/report.h"

// It rises whenever a key that `diff` reads changes its meaning.
enum { REPORT_FORMAT = 1 };

// The key under which a class lists its members of this kind.
const char *gdj_report_key(DeclarationKind kind);
// The lists of a mode.
typedef enum { LIST_CLASSES, LIST_MISSING, LIST_UNKNOWN, LIST_ERRORS } ReportList;
enum { LIST_COUNT = LIST_ERRORS + 1 };
const char *gdj_list_key(ReportList list);

// It is given the item to keep or delete.
typedef void ItemTaker(void *context, ReportList list, cJSON *item);
// All but its `modes`.
cJSON *gdj_module_head_json(const Report *report);
// Hands over each item of the mode's lists as soon as it is made.
Registers gdj_write_mode_items(const Report *report, Mode mode, ItemTaker *take, void *context);
#endif
