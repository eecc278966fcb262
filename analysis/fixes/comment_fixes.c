// Removes what an ignore comment says in vain.
#include "analysis/fixes/fixer.h"
#include "analysis/rules/ignore_comments.h"
#include "analysis/rules/rule_names.h"

// A misspelt name or a malformed comment was meant to silence something.
static bool is_understood(const Draft *draft, const IgnoreComment *comment) {
    RuleId rule;
    VEC_EACH (name, comment->names)
        if (!gdj_rule_from_name(gdj_span_text(draft->text, *name), &rule))
            return false;
    return comment->names.count > 0;
}

static bool has_remark(const Draft *draft, const IgnoreComment *comment) {
    Str rest = gdj_span_text(draft->text, comment->span);
    gdj_str_cut(&rest, ']');
    rest = gdj_str_trim(rest);
    return rest.length && !gdj_str_is(rest, "*/");
}

static void fix_comment(const Problem *problem, const IgnoreComment *comment) {
    Draft draft = gdj_draft(problem);
    Span span = problem->finding->span;
    Safety safety = is_understood(&draft, comment) ? FIX_SAFE : FIX_CHOICE;
    if (span.start > comment->span.start && comment->names.count > 1) {
        gdj_remove_item(&draft, span, (Span){comment->names.items[0].start, VEC_LAST(comment->names).end});
        gdj_offer(problem, &draft, safety, "Remove `%.*s` from the comment",
                  STR_ARG(gdj_span_text(draft.text, span)));
        return;
    }
    span = comment->span;
    span.end -= draft.text.data[span.end - 1] == '\r';
    gdj_remove(&draft, span);
    gdj_offer(problem, &draft, safety == FIX_SAFE && has_remark(&draft, comment) ? FIX_UNSAFE : safety,
              "Remove the comment");
}

void gdj_fix_unused_ignore(const Problem *problem) {
    IgnoreComments comments = gdj_ignore_comments(problem->program->scratch, problem->file->unit);
    VEC_EACH (comment, comments)
        if (comment->span.start <= problem->finding->span.start &&
            problem->finding->span.start < comment->span.end)
            fix_comment(problem, comment);
}
