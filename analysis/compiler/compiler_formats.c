// The forms in which kotlinc, javac and scalac print a message, alone and through Gradle. All of them count
// lines from 1 and columns in UTF-16 units.
#include "analysis/compiler/log_reader.h"

#include <ctype.h>

#define SOURCE_EXTENSIONS "kt kts java scala gradle"
// javac is translated into German, Japanese and Chinese.
#define ERROR_WORDS "error Fehler エラー 错误"
#define WARNING_WORDS "warning Warnung 警告"
#define NOTE_WORDS "note Note info Hinweis ノート 注意 注"

typedef enum {
    FORM_TAGGED, // `e: URI:L:C text` and `[Error] path:L:C: text`, which go on until something else starts.
    FORM_QUOTED, // `path:L: error: text` and `path:L:C: error: text`, then the source line and carets.
    FORM_FRAMED, // `-- Error: path:L:C ---`, then lines with a bar.
} Form;

typedef struct {
    Form form;
    LogMessage message;
    Str path; // As it is written.
} Head;

static bool ends_in_source_name(Str text) {
    enum { LONGEST_EXTENSION = sizeof ".gradle" - 1 };
    Str end = gdj_str_from(text, text.length > LONGEST_EXTENSION ? text.length - LONGEST_EXTENSION : 0);
    return gdj_str_contains(end, STR(".")) &&
           gdj_str_is_one_of(gdj_str_after_last(end, '.'), SOURCE_EXTENSIONS);
}

// Takes `L`, `L:C`, or ` (L, C)` as the Kotlin plugin wrote it before 1.8.
static bool take_position(Str *rest, LogPlace *place) {
    bool is_bracketed = gdj_take_prefix(rest, " (");
    if (!gdj_take_number(rest, &place->line))
        return false;
    Str column = *rest;
    place->has_column = gdj_take_prefix(&column, is_bracketed ? ", " : ":") &&
                        gdj_take_number(&column, &place->column) &&
                        (!is_bracketed || gdj_take_prefix(&column, ")"));
    *rest = place->has_column ? column : *rest;
    return true;
}

// Takes a path and a position. A path may hold spaces and colons, so its extension marks its end.
static bool take_place(Str *rest, Head *head) {
    LogPlace *place = &head->message.place;
    for (size_t at = 0; at < rest->length; at++) {
        if (rest->data[at] != ':')
            continue;
        Str path = gdj_str_slice(*rest, 0, at), after = gdj_str_from(*rest, at + 1);
        if (!ends_in_source_name(path) || !take_position(&after, place))
            continue;
        place->column -= place->has_column && place->column && head->form != FORM_FRAMED;
        head->path = path;
        *rest = after;
        return true;
    }
    return false;
}

static bool parse_tagged_head(Str line, Head *head) {
    bool is_error = gdj_starts_with_any(line, "e: |[Error] |error: ");
    if (!is_error && !gdj_starts_with_any(line, "w: |[Warn] |warning: ["))
        return false;
    *head = (Head){FORM_TAGGED, {.rule = is_error ? RULE_COMPILE_ERROR : RULE_COMPILE_WARNING}, {0}};
    if (gdj_starts_with_any(gdj_str_cut(&line, ' '), "error|warning"))
        head->form = FORM_QUOTED; // One that has no place.
    gdj_take_prefix(&line, "[ksp] ");
    bool has_place = head->form == FORM_TAGGED && take_place(&line, head);
    gdj_take_prefix(&line, ":");
    head->message.needs_failure = is_error && !has_place;
    head->message.text = gdj_str_trim(line);
    return true;
}

static bool parse_quoted_head(Str line, Head *head) {
    *head = (Head){.form = FORM_QUOTED};
    if (!take_place(&line, head) || !gdj_take_prefix(&line, ": ") || !gdj_str_contains(line, STR(":")))
        return false;
    Str word = gdj_str_cut(&line, ':');
    head->message.text = gdj_str_trim(line);
    bool is_error = gdj_str_is_one_of(word, ERROR_WORDS);
    // A translation that the terminal has garbled leaves only a warning's `[category]` to go by.
    bool is_garbled = word.length && (word.data[0] == '?' || (unsigned char)word.data[0] > 0x7F) &&
                      !is_error && !gdj_str_is_one_of(word, WARNING_WORDS " " NOTE_WORDS);
    bool is_warning = gdj_str_is_one_of(word, WARNING_WORDS) ||
                      (is_garbled && gdj_str_starts_with(head->message.text, STR("[")));
    head->message.rule = is_warning ? RULE_COMPILE_WARNING : RULE_COMPILE_ERROR;
    head->message.needs_failure = is_garbled && !is_warning;
    return is_error || is_warning || is_garbled;
}

static bool parse_framed_head(Str line, Head *head) {
    if (!gdj_take_prefix(&line, "-- "))
        return false;
    Str title = gdj_str_cut(&line, ':');
    bool is_error = gdj_str_ends_with(title, STR("Error"));
    *head = (Head){
        FORM_FRAMED, {.rule = is_error ? RULE_COMPILE_ERROR : RULE_COMPILE_WARNING, .text = title}, {0}};
    return (is_error || gdj_str_ends_with(title, STR("Warning"))) && take_place(&line, head);
}

static bool parse_head(Str line, Head *head) {
    line = gdj_str_trim(line);
    return parse_tagged_head(line, head) || parse_framed_head(line, head) || parse_quoted_head(line, head);
}

// "3 errors", "one warning found", "5 actionable tasks: 5 executed".
static bool is_count(Str line) {
    Str number = gdj_str_cut(&line, ' ');
    bool is_number = number.length && (isdigit((unsigned char)number.data[0]) ||
                                       gdj_str_is_one_of(number, "one two three four"));
    return is_number && gdj_starts_with_any(line, "error|warning|actionable task");
}

static bool ends_message(Str line) {
    Head head;
    line = gdj_str_trim(line);
    return is_count(line) || parse_head(line, &head) || gdj_contains_any(line, CHECK_RECORD "|" NAME_CLASH) ||
           gdj_starts_with_any(
               line,
               "> Task |> Configure |FAILURE: |BUILD |* What |* Try:|* Where:|[Incubating] |i: |v: |Note: |"
               "[Info] |Deprecated Gradle features|Starting a Gradle|##[|Process completed");
}

static void read_tagged(LogReader *reader, LogMessage *message, size_t margin) {
    uint32_t first = reader->at;
    while (reader->at < reader->lines.count && !ends_message(reader->lines.items[reader->at]))
        reader->at++;
    message->text = gdj_joined_lines(reader, message->text, first, reader->at, margin);
}

static bool is_caret_line(Str line) {
    Str carets = gdj_str_trim(line);
    for (size_t at = 0; at < carets.length; at++)
        if (carets.data[at] != '^')
            return false;
    return carets.length > 0;
}

// Counting from the quote's first word makes up for any indentation that the log has gained.
static void take_carets(LogPlace *place, Str quote, Str carets) {
    size_t margin = gdj_indentation(quote), column = gdj_indentation(carets);
    gdj_take_prefix(&quote, "\xEF\xBB\xBF");
    if (column < margin || gdj_str_trim(quote).length == 0)
        return;
    size_t width = gdj_str_trim(carets).length;
    place->has_column = true;
    place->column = (uint32_t)(column - margin);
    place->width = width > 1 ? (uint32_t)width : 0;
    place->quote = gdj_str_trim(quote);
}

// kotlinc's message goes on before the quote, and javac's after the carets, indented. A quote can look like
// anything, so the line after it is asked first.
static void read_quoted(LogReader *reader, LogMessage *message, size_t margin) {
    const Str *lines = reader->lines.items;
    uint32_t count = reader->lines.count, first = reader->at, quote = message->place.line ? first : count;
    while (quote + 1 < count && !is_caret_line(lines[quote + 1]) && !ends_message(lines[quote]))
        quote++;
    bool has_quote = quote + 1 < count && is_caret_line(lines[quote + 1]);
    if (has_quote) {
        message->text = gdj_joined_lines(reader, message->text, first, quote, margin);
        take_carets(&message->place, lines[quote], lines[quote + 1]);
        first = reader->at = quote + 2;
    }
    while (reader->at < count && gdj_indentation(lines[reader->at]) > margin &&
           !ends_message(lines[reader->at]))
        reader->at++;
    message->text = gdj_joined_lines(reader, message->text, first, reader->at, margin);
}

// Takes `12 |` or `   |`.
static bool take_gutter(Str *line, uint32_t *number) {
    Str rest = gdj_str_from(*line, gdj_indentation(*line));
    *number = 0;
    gdj_take_number(&rest, number);
    if (!gdj_take_prefix(&rest, *number ? " |" : "|"))
        return false;
    *line = rest;
    return true;
}

static void read_framed(LogReader *reader, LogMessage *message) {
    LogReader body = {.arena = reader->arena};
    Str quote = {0};
    size_t margin = SIZE_MAX;
    for (uint32_t number; reader->at < reader->lines.count; reader->at++) {
        Str line = reader->lines.items[reader->at];
        if (!take_gutter(&line, &number))
            break;
        if (number) {
            quote = number == message->place.line ? line : quote;
        } else if (body.lines.count == 0 && is_caret_line(line)) {
            // Under an expression of several lines, the caret is not at the point.
            if (gdj_str_trim(line).length > 1 || gdj_indentation(line) == message->place.column)
                take_carets(&message->place, quote, line);
        } else if (!gdj_str_contains(line, STR("longer explanation available"))) {
            margin = body.lines.count ? margin : gdj_indentation(line);
            VEC_PUSH(reader->arena, body.lines, line);
        }
    }
    if (body.lines.count)
        message->text = gdj_joined_lines(&body, STR(""), 0, body.lines.count, margin);
}

bool gdj_read_compiler_message(LogReader *reader) {
    Str line = reader->lines.items[reader->at];
    Head head;
    if (!parse_head(line, &head))
        return false;
    reader->at++;
    head.message.place.path = gdj_log_path(reader->arena, head.path);
    if (head.form == FORM_TAGGED)
        read_tagged(reader, &head.message, gdj_indentation(line));
    else if (head.form == FORM_QUOTED)
        read_quoted(reader, &head.message, gdj_indentation(line));
    else
        read_framed(reader, &head.message);
    gdj_add_log_message(reader, head.message);
    return true;
}
