// Myers's algorithm: for each number of changed lines in turn, how far each diagonal can be followed.
#include "analysis/fixes/diff.h"

// The trace grows with the square of the changes. Past the limit, every line counts as changed.
enum { CONTEXT_LINES = 3, MOST_TRACED_CHANGES = 2000 };

typedef struct {
    Str *lines; // With their endings.
    bool *is_changed;
    int at, count;
} Side;

static Side side_of_pieces(Arena *arena, StrVec pieces) {
    Side side = {.lines = pieces.items,
                 .is_changed = NEW_ARRAY(arena, bool, (size_t)pieces.count + 1),
                 .count = (int)pieces.count};
    for (int i = 0; i < side.count; i++)
        side.is_changed[i] = true;
    return side;
}

static Side side_of(Arena *arena, Str text) {
    StrVec lines = {0};
    while (text.length) {
        Str rest = text;
        gdj_str_cut(&text, '\n');
        VEC_PUSH(arena, lines, gdj_str_slice(rest, 0, rest.length - text.length));
    }
    return side_of_pieces(arena, lines);
}

// A point's diagonal is its old line minus its new line. `reach` holds the old line for each diagonal.
static bool comes_from_addition(const int *reach, int diagonal, int changes) {
    return diagonal == -changes || (diagonal != changes && reach[diagonal - 1] < reach[diagonal + 1]);
}

static int entry_point(int *const *trace, int diagonal, int changes) {
    if (changes == 0)
        return 0;
    const int *reach = trace[changes - 1];
    return comes_from_addition(reach, diagonal, changes) ? reach[diagonal + 1] : reach[diagonal - 1] + 1;
}

static void mark_kept(int *const *trace, int diagonal, int changes, Side *old, Side *now) {
    for (; changes >= 0; changes--) {
        for (int line = entry_point(trace, diagonal, changes); line < trace[changes][diagonal]; line++)
            old->is_changed[line] = now->is_changed[line - diagonal] = false;
        if (changes > 0)
            diagonal += comes_from_addition(trace[changes - 1], diagonal, changes) ? 1 : -1;
    }
}

static void compare(Arena *arena, Side *old, Side *now) {
    int **trace = NEW_ARRAY(arena, int *, MOST_TRACED_CHANGES + 1);
    for (int changes = 0; changes <= MOST_TRACED_CHANGES; changes++) {
        trace[changes] = NEW_ARRAY(arena, int, 2 * (size_t)changes + 1) + changes;
        for (int diagonal = -changes; diagonal <= changes; diagonal += 2) {
            int line = entry_point(trace, diagonal, changes);
            while (line < old->count && line - diagonal < now->count &&
                   gdj_str_equal(old->lines[line], now->lines[line - diagonal]))
                line++;
            trace[changes][diagonal] = line;
            if (line >= old->count && line - diagonal >= now->count) {
                mark_kept(trace, diagonal, changes, old, now);
                return;
            }
        }
    }
}

static bool is_at_change(const Side *old, const Side *now) {
    return old->is_changed[old->at] || now->is_changed[now->at];
}

// Returns the number of unchanged lines that it passed.
static int skip_kept(Side *old, Side *now, int most) {
    int count = 0;
    for (; count < most && old->at < old->count && !is_at_change(old, now); count++)
        old->at++, now->at++;
    return count;
}

static void append_line(StrBuilder *hunk, char sign, Str line) {
    gdj_append_char(hunk, sign);
    gdj_append(hunk, line);
    if (!gdj_str_ends_with(line, STR("\n")))
        gdj_append(hunk, STR("\n\\ No newline at end of file\n"));
}

static void append_changed(StrBuilder *hunk, char sign, Side *side) {
    while (side->is_changed[side->at])
        append_line(hunk, sign, side->lines[side->at++]);
}

static void append_kept(StrBuilder *hunk, const Side *old, int first, int count) {
    for (int i = first; i < first + count; i++)
        append_line(hunk, ' ', old->lines[i]);
}

// Both sides are at a change, which `leading` unchanged lines precede. Leaves them past the last change.
static void append_hunk(StrBuilder *diff, Side *old, Side *now, int leading) {
    StrBuilder hunk = {.arena = diff->arena};
    int old_first = old->at - leading, new_first = now->at - leading, kept = leading;
    do {
        append_kept(&hunk, old, old->at - kept, kept);
        append_changed(&hunk, '-', old);
        append_changed(&hunk, '+', now);
        kept = skip_kept(old, now, 2 * CONTEXT_LINES);
    } while (is_at_change(old, now));
    old->at -= kept, now->at -= kept;
    int trailing = kept < CONTEXT_LINES ? kept : CONTEXT_LINES;
    append_kept(&hunk, old, old->at, trailing);
    int old_count = old->at + trailing - old_first, new_count = now->at + trailing - new_first;
    gdj_append_format(diff, "@@ -%d,%d +%d,%d @@\n", old_first + (old_count > 0), old_count,
                      new_first + (new_count > 0), new_count);
    gdj_append(diff, gdj_built(&hunk));
}

// A name with anything odd in it is written as a C string.
static void append_name(StrBuilder *diff, const char *sign, char side, Str path) {
    StrBuilder name = {.arena = diff->arena};
    for (size_t i = 0; i < path.length; i++) {
        unsigned char byte = (unsigned char)path.data[i];
        if (byte < ' ' || byte == 0x7F || byte == '"' || byte == '\\')
            gdj_append_format(&name, "\\%03o", byte);
        else
            gdj_append_char(&name, (char)byte);
    }
    const char *quote = name.length > path.length ? "\"" : "";
    gdj_append_format(diff, "%s %s%c/%s%s%s\n", sign, quote, side, gdj_built(&name).data, quote,
                      gdj_str_contains(path, STR(" ")) ? "\t" : "");
}

static Str diff_of(Arena *arena, Str path, Str before, Str after, bool is_removal) {
    Arena *work = gdj_arena_new();
    Side old = side_of(work, before), now = side_of(work, after);
    compare(work, &old, &now);
    StrBuilder diff = {.arena = work};
    append_name(&diff, "---", 'a', path);
    if (is_removal)
        gdj_append(&diff, STR("+++ /dev/null\n"));
    else
        append_name(&diff, "+++", 'b', path);
    for (int kept; kept = skip_kept(&old, &now, old.count), is_at_change(&old, &now);)
        append_hunk(&diff, &old, &now, kept < CONTEXT_LINES ? kept : CONTEXT_LINES);
    Str result = gdj_str_copy(arena, gdj_built(&diff));
    gdj_arena_free(work);
    return result;
}

Str gdj_unified_diff(Arena *arena, Str path, Str before, Str after) {
    return gdj_str_equal(before, after) ? STR("") : diff_of(arena, path, before, after, false);
}

Str gdj_removal_diff(Arena *arena, Str path, Str before) {
    return before.length ? diff_of(arena, path, before, STR(""), true) : STR("");
}

int *gdj_match_pieces(Arena *arena, StrVec before, StrVec after) {
    Arena *work = gdj_arena_new();
    Side old = side_of_pieces(work, before), now = side_of_pieces(work, after);
    compare(work, &old, &now);
    int *matches = NEW_ARRAY(arena, int, before.count);
    for (; old.at < old.count; old.at++) {
        while (now.at < now.count && now.is_changed[now.at])
            now.at++;
        matches[old.at] = old.is_changed[old.at] ? -1 : now.at++;
    }
    gdj_arena_free(work);
    return matches;
}
