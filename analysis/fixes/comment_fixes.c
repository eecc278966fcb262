// Removes what an ignore comment says in vain.
#include "analysis/fixes/fixer.h"
#include "analysis/rules/ignore_comments.h"
#include "analysis/rules/rule_names.h"

#include <stdlib.h>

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

static int compare_with_comment(const void *offset, const void *comment) {
    uint32_t place = *(const uint32_t *)offset;
    Span span = ((const IgnoreComment *)comment)->span;
    return place < span.start ? -1 : place >= span.end;
}

void gdj_fix_unused_ignore(const Problem *problem) {
    TextIndex *index = gdj_index_in_batch(problem->batch, problem->file);
    if (index->comments.count == 0)
        index->comments = gdj_ignore_comments(index->arena, problem->file->unit, &(bool){false});
    const IgnoreComment *comment =
        bsearch(&problem->finding->span.start, index->comments.items, index->comments.count,
                sizeof(IgnoreComment), compare_with_comment);
    if (comment)
        fix_comment(problem, comment);
}
