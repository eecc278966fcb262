// Gradle's part of a log: tasks, the registration checks, failures and the verdict.
#include "analysis/compiler/log_reader.h"

// With one of these a failure only refers to the errors that came before it.
#define REFERRING_PHRASES                                                                                    \
    "Compilation error|Compilation failed|Script compilation error|Some checks failed|KSP failed|occurred "  \
    "in KSP"

static void note_task(Log *log, Str line) {
    static const char *const suffixes[] = {[LANGUAGE_KOTLIN] = ":compileKotlin",
                                           [LANGUAGE_JAVA] = ":compileJava",
                                           [LANGUAGE_SCALA] = ":compileScala"};
    Str name = gdj_str_cut(&line, ' ');
    log->has_tasks = true;
    log->says_success = false; // Another build has begun.
    log->says_failure |= gdj_str_is(line, "FAILED");
    for (size_t language = 0; language < COUNT_OF(suffixes); language++)
        if (gdj_str_ends_with(name, gdj_str(suffixes[language])) &&
            gdj_str_is_one_of(line, "FAILED FROM-CACHE"))
            log->uncompiled_languages |= 1U << language;
}

static bool read_progress(Log *log, Str line) {
    if (gdj_take_prefix(&line, "> Task "))
        note_task(log, gdj_str_trim(line));
    else if (gdj_str_starts_with(line, STR("BUILD SUCCESSFUL")))
        log->says_success = true;
    else if (gdj_starts_with_any(line, "BUILD FAILED|FAILURE: "))
        log->says_failure = true;
    else
        return false;
    return true;
}

// A check prints its text, and then the record of what it is about. Nothing marks the one warning as such.
static bool read_check(LogReader *reader, Str line) {
    static const struct {
        const char *opening;
        DeclarationKind kind;
    } records[] = {{"Property(fqName=", KIND_PROPERTY},
                   {"Function(fqName=", KIND_FUNCTION},
                   {"Signal(name=", KIND_SIGNAL},
                   {"Constructor(", KIND_CLASS}};
    LogMessage message = {.rule = RULE_COMPILE_ERROR, .is_from_check = true, .needs_failure = true};
    ptrdiff_t at = gdj_str_find(line, STR(CHECK_RECORD));
    Str record = at > 0 ? gdj_str_from(line, (size_t)at + strlen(CHECK_RECORD)) : STR("");
    for (size_t i = 0; i < COUNT_OF(records) && !message.text.length; i++)
        if (gdj_take_prefix(&record, records[i].opening)) {
            message.text = gdj_str_slice(line, 0, (size_t)at);
            message.subject_kind = records[i].kind;
            message.subject = records[i].kind == KIND_CLASS ? STR("") : gdj_str_cut(&record, ',');
        }
    if (!message.text.length && gdj_str_contains(line, STR(NAME_CLASH))) {
        message.text = line;
        message.subject = gdj_str_after_last(line, ':');
    }
    if (!message.text.length)
        return false;
    if (gdj_str_contains(message.text, STR("\"transferChannel\""))) {
        message.rule = RULE_COMPILE_WARNING;
        message.needs_failure = false;
    }
    message.text = gdj_joined_lines(reader, message.text, 0, 0, 0);
    gdj_add_log_message(reader, message);
    return true;
}

// Takes `... file 'path'`.
static Str take_script(Arena *arena, Str *line) {
    gdj_str_cut(line, '\'');
    Str path = gdj_str_before_last(*line, '\'');
    ptrdiff_t end = gdj_str_find(*line, STR("': "));
    path = end >= 0 ? gdj_str_slice(*line, 0, (size_t)end) : path;
    *line = gdj_str_from(*line, path.length);
    return gdj_log_path(arena, path);
}

// `Build file 'path' line: 3`
static LogPlace place_of_failure(Arena *arena, Str line) {
    LogPlace place = {.path = take_script(arena, &line)};
    if (gdj_take_prefix(&line, "' line: "))
        gdj_take_number(&line, &place.line);
    return place;
}

// `build file 'path': 3: text @ line 3, column 14.`, where a long text pushes the position down.
static bool read_groovy_error(LogReader *reader, Str line) {
    if (!gdj_starts_with_any(gdj_str_trim(line), "build file '|settings file '|script '"))
        return false;
    LogMessage message = {.rule = RULE_COMPILE_ERROR, .place.path = take_script(reader->arena, &line)};
    if (!gdj_take_prefix(&line, "': ") || !gdj_take_number(&line, &message.place.line))
        return false;
    gdj_take_prefix(&line, ":");
    ptrdiff_t end = gdj_str_find(line, STR(" @ line "));
    Str position = end >= 0                               ? gdj_str_from(line, (size_t)end)
                   : reader->at + 1 < reader->lines.count ? reader->lines.items[reader->at + 1]
                                                          : STR("");
    Str column = gdj_str_after_last(gdj_str_trim(position), ' ');
    message.place.has_column = gdj_str_contains(position, STR(", column ")) &&
                               gdj_take_number(&column, &message.place.column) && message.place.column;
    message.place.column -= message.place.has_column;
    message.place.counts_code_points = true;
    message.text = gdj_joined_lines(reader, end >= 0 ? gdj_str_slice(line, 0, (size_t)end) : line, 0, 0, 0);
    gdj_add_log_message(reader, message);
    return true;
}

// Gradle repeats javac's messages here, so they are taken only if the log has lost the originals.
static void read_failure(LogReader *reader, LogPlace place) {
    uint32_t first = reader->at, end = first;
    while (end < reader->lines.count &&
           !gdj_starts_with_any(gdj_str_trim(reader->lines.items[end]),
                                "* Try:|* Exception is:|* Where:|* What went|BUILD |===="))
        end++;
    Str text = gdj_joined_lines(reader, STR(""), first, end, gdj_indentation(reader->lines.items[first - 1]));
    bool refers = gdj_contains_any(text, REFERRING_PHRASES), is_explained = refers && reader->has_errors;
    LogReader block = {reader->arena, reader->log, {reader->lines.items, end, end}, first, false};
    while (!is_explained && block.at < end)
        if (read_groovy_error(&block, block.lines.items[block.at]) || !refers ||
            !gdj_read_compiler_message(&block))
            block.at++;
    if (!is_explained && !block.has_errors)
        gdj_add_log_message(reader, (LogMessage){.rule = RULE_BUILD_FAILED, .text = text, .place = place});
    reader->log->says_failure = true;
    reader->at = end;
}

static bool says_nothing(Str line) {
    return line.length == 0 || gdj_starts_with_any(line, "at |... |> Configure |[Incubating] ") ||
           gdj_str_contains(line, STR(" actionable task"));
}

static Str last_words(Arena *arena, StrVec unread) {
    enum { MOST_LINES = 12 };
    LogReader words = {.arena = arena, .lines = unread};
    return gdj_joined_lines(&words, STR(""), unread.count > MOST_LINES ? unread.count - MOST_LINES : 0,
                            unread.count, 0);
}

static void read_lines(LogReader *reader, StrVec *unread) {
    LogPlace where = {0};
    while (reader->at < reader->lines.count) {
        Str line = gdj_str_trim(reader->lines.items[reader->at]);
        if (gdj_read_compiler_message(reader))
            continue;
        reader->at++;
        if (gdj_str_is(line, "* Where:") && reader->at < reader->lines.count) {
            where = place_of_failure(reader->arena, reader->lines.items[reader->at++]);
        } else if (gdj_str_is(line, "* What went wrong:")) {
            read_failure(reader, where);
            where = (LogPlace){0};
        } else if (!read_progress(reader->log, line) && !read_check(reader, line) && !says_nothing(line)) {
            VEC_PUSH(reader->arena, *unread, line);
        }
    }
}

Log gdj_read_log(Arena *arena, Str output) {
    Log log = {0};
    LogReader reader = {.arena = arena, .log = &log};
    StrVec unread = {0};
    log.is_cut = !gdj_add_log_lines(arena, output, &reader.lines);
    read_lines(&reader, &unread);
    log.last_words = last_words(arena, unread);
    return log;
}
