#include "analysis/compiler/log_reader.h"

Str gdj_joined_lines(const LogReader *reader, Str head, uint32_t first, uint32_t end, size_t margin) {
    StrBuilder text = {.arena = reader->arena};
    gdj_append(&text, head);
    for (uint32_t at = first; at < end && text.length <= LONGEST_MESSAGE_BYTES; at++) {
        Str line = reader->lines.items[at];
        size_t indentation = gdj_indentation(line), length = indentation + gdj_str_trim(line).length;
        gdj_append_char(&text, '\n');
        if (indentation < line.length)
            gdj_append(&text, gdj_str_slice(line, indentation < margin ? indentation : margin, length));
    }
    Str whole = gdj_str_trim(gdj_built(&text));
    if (whole.length <= LONGEST_MESSAGE_BYTES)
        return whole;
    size_t length = LONGEST_MESSAGE_BYTES;
    while (length && ((unsigned char)whole.data[length] & 0xC0) == 0x80)
        length--;
    return gdj_str_concat(reader->arena, gdj_str_slice(whole, 0, length), STR(" [...]"));
}

Str gdj_log_path(Arena *arena, Str written) {
    written = gdj_str_trim(written);
    if (gdj_take_prefix(&written, "file://") || gdj_take_prefix(&written, "file:"))
        written = gdj_percent_decoded(arena, written);
    StrBuilder path = {.arena = arena};
    bool has_slash_before_drive = written.length > 2 && written.data[0] == '/' && written.data[2] == ':';
    for (size_t at = has_slash_before_drive; at < written.length; at++)
        if ((unsigned char)written.data[at] >= ' ')
            gdj_append_char(&path, written.data[at] == '\\' ? (char)'/' : written.data[at]);
    return gdj_built(&path);
}

// Errors have a limit of their own, so that no flood of warnings can hide them.
void gdj_add_log_message(LogReader *reader, LogMessage message) {
    bool is_warning = message.rule == RULE_COMPILE_WARNING;
    if (reader->log->messages.count >= (is_warning ? MOST_MESSAGES : 2 * MOST_MESSAGES)) {
        reader->log->is_cut = true;
        return;
    }
    if (message.text.length == 0)
        message.text = STR("the build's output has no text for this");
    reader->has_errors |= message.rule == RULE_COMPILE_ERROR && (message.place.line || message.is_from_check);
    VEC_PUSH(reader->arena, reader->log->messages, message);
}
