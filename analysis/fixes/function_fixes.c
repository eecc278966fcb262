// Fixes to registered functions, and to what keeps a registrar from referring to a member.
#include "analysis/fixes/fixer.h"

enum { RPC_TRANSFER_MODE = 2, RPC_CHANNEL };

static void offer_ordered_transfer(const Problem *problem, const AnnotationUse *use,
                                   WrittenArgument channel) {
    Draft draft = gdj_draft(problem);
    Str ordered =
        gdj_spell_entry(&draft, problem->decl, "godot.annotation.TransferMode", "UNRELIABLE_ORDERED");
    WrittenArgument mode = gdj_find_argument(&draft, use, "transferMode", RPC_TRANSFER_MODE);
    if (!gdj_span_is_empty(mode.value))
        gdj_replace(&draft, mode.value, ordered);
    else
        gdj_insert(&draft, channel.whole.start,
                   gdj_str_format(problem->arena, "transferMode = %s,%s", ordered.data,
                                  gdj_starts_line(&draft, channel.whole.start)
                                      ? gdj_line_break(&draft, channel.whole.start).data
                                      : " "));
    gdj_offer(problem, &draft, FIX_CHOICE, "Use `TransferMode.UNRELIABLE_ORDERED`");
}

void gdj_fix_rpc_channel(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    const AnnotationUse *use = gdj_written_marker(&draft, problem->decl, MARKER_RPC);
    WrittenArgument channel = gdj_find_argument(&draft, use, "transferChannel", RPC_CHANNEL);
    if (gdj_span_is_empty(channel.whole))
        return;
    gdj_remove_argument(&draft, use, channel);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Remove `transferChannel`");
    offer_ordered_transfer(problem, use, channel);
}

// It can be a handler or an RPC, but only one without parameters and result can be a handler.
void gdj_fix_notification(const Problem *problem) {
    const Member *function = problem->member;
    if (function->method && function->method->parameters.count == 0 &&
        gdj_returns_void(problem->program, function->method))
        gdj_offer_removal(problem, MARKER_RPC, FIX_CHOICE);
    if (function->marks.direct & (MARKER_BIT(MARKER_RPC) | MARKER_BIT(MARKER_REGISTER))) {
        gdj_offer_removal(problem, MARKER_NOTIFICATION, FIX_CHOICE);
        return;
    }
    Draft draft = gdj_draft(problem);
    gdj_replace_marker(&draft, problem->decl, MARKER_NOTIFICATION, MARKER_REGISTER);
    gdj_offer(problem, &draft, FIX_CHOICE, "Make `%.*s` an ordinary registered function",
              STR_ARG(problem->decl->name));
}

// Its callers in static code would have to follow, and each instance would get a value of its own.
void gdj_fix_static(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    gdj_require(&draft, draft.language == LANGUAGE_JAVA && problem->class->kind == CLASS_PLAIN);
    gdj_remove_modifier(&draft, problem->decl, "static");
    gdj_offer(problem, &draft, FIX_CHOICE, "Remove `static`");
}

static void offer_without(const Problem *problem, const char *annotation, const char *use_site) {
    Draft draft = gdj_draft(problem);
    gdj_remove_annotation(
        &draft, gdj_find_annotation(problem->program, problem->file, problem->decl, annotation, use_site));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Remove `@%s%s%.*s`", use_site, *use_site ? ":" : "",
              STR_ARG(gdj_str_after_last(gdj_str(annotation), '.')));
}

void gdj_fix_jvm_name(const Problem *problem) {
    offer_without(problem, "kotlin.jvm.JvmName", problem->decl->kind == DECL_FUNCTION ? "" : "get");
}

void gdj_fix_jvm_overloads(const Problem *problem) {
    offer_without(problem, "kotlin.jvm.JvmOverloads", "");
}
