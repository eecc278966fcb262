#include "analysis/compiler/failure.h"

#include "analysis/compiler/log_lines.h"

#define FAULT_WORDS "ERROR|Error|Exception"

// Gradle puts the reason last, after `> `. Other programs name an error or an exception.
static Str telling_line(Str text) {
    Str first = {0}, reason = {0}, fault = {0};
    while (text.length) {
        Str line = gdj_str_trim(gdj_str_cut(&text, '\n'));
        first = first.length ? first : line;
        if (gdj_take_prefix(&line, "> "))
            reason = line;
        else if (!fault.length && gdj_contains_any(line, FAULT_WORDS))
            fault = line;
    }
    return reason.length ? reason : fault.length ? fault : first;
}

static void add_failure(Arena *arena, Assessment *assessment, Str summary, Str details) {
    Str text =
        details.length ? gdj_str_format(arena, "%.*s: %.*s", STR_ARG(summary), STR_ARG(details)) : summary;
    VEC_PUSH(arena, assessment->messages, (LogMessage){.rule = RULE_BUILD_FAILED, .text = text});
    assessment->has_failed = true;
    if (!assessment->cause.length)
        assessment->cause = details.length ? telling_line(details) : summary;
}

// Returns whether there is an error among them.
static bool take_messages(Arena *arena, const Log *log, bool has_succeeded, Assessment *assessment) {
    bool has_errors = false;
    VEC_EACH (message, log->messages) {
        if (message->rule == RULE_BUILD_FAILED) {
            add_failure(arena, assessment, STR("the build failed"), message->text);
            VEC_LAST(assessment->messages).place = message->place;
        } else if (!message->needs_failure || !has_succeeded) {
            VEC_PUSH(arena, assessment->messages, *message);
            has_errors |= message->rule == RULE_COMPILE_ERROR;
        }
    }
    return has_errors;
}

// A compiler that ran alone prints no verdict, so its warnings are all that shows its success.
static Str unexplained_failure(Arena *arena, const Log *log, const BuildEnd *end) {
    if (end && end->exit_status)
        return gdj_str_format(arena, "the build ended with status %lld", (long long)end->exit_status);
    if (log->says_failure)
        return STR("the build failed");
    if (end || log->says_success)
        return STR("");
    if (log->has_tasks)
        return STR("the log ends before the build does");
    if (log->messages.count)
        return STR("");
    // The wrapper gives up like this without a JDK or a network.
    return gdj_contains_any(log->last_words, FAULT_WORDS)
               ? STR("the log shows a failure before any task ran")
               : STR("this is not the log of a Gradle build or a compiler");
}

Assessment gdj_assess_build(Arena *arena, const Log *log, const BuildEnd *end) {
    Assessment assessment = {0};
    if (end && end->start_failure.length) {
        add_failure(arena, &assessment, STR("the build could not start"), end->start_failure);
        return assessment;
    }
    bool has_succeeded = !log->says_failure && (end ? !end->exit_status && !end->signal : log->says_success);
    bool has_errors = take_messages(arena, log, has_succeeded, &assessment);
    Str unexplained = unexplained_failure(arena, log, end);
    if (end && end->signal)
        add_failure(arena, &assessment,
                    gdj_str_format(arena, "the build was ended by signal %d", end->signal), STR(""));
    else if (!has_errors && !assessment.has_failed && unexplained.length)
        add_failure(arena, &assessment, unexplained, log->last_words);
    assessment.has_failed |= has_errors;
    if (log->is_cut)
        VEC_PUSH(arena, assessment.messages,
                 (LogMessage){
                     .rule = RULE_COMPILE_WARNING,
                     .text = STR("the build's output is too long, so some of its messages are not shown")});
    return assessment;
}
