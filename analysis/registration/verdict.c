#include "analysis/registration/verdict.h"

static const struct {
    const char *name;
    Stage stage;
} reasons[] = {
#define X(id, name, outcome, stage) {name, STAGE_##stage},
    REASONS(X)
#undef X
};

Stage gdj_stage(Verdict verdict) {
    return reasons[verdict.reason].stage;
}

const char *gdj_verdict_word(Verdict verdict) {
    if (gdj_outcome(verdict) != OUTCOME_NOT_SELECTED)
        return gdj_is_selected(verdict) ? "selected" : "unknown";
    return verdict.is_intended ? "missing" : "not selected";
}

const char *gdj_reason_name(Reason reason) {
    return reasons[reason].name;
}

const char *gdj_kind_name(DeclarationKind kind) {
    static const char *const names[] = {"class", "property", "signal", "function"};
    return names[kind];
}
