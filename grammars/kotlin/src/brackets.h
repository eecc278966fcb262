// Pairs each opening bracket with a closer. Part of scanner.c.
//
// If the brackets balance, layout plays no part. If they do not, indentation tells which ones are at fault:
// each unclosed one gets an IMPLIED_CLOSER, and each closer too many becomes a SPARE_CLOSER.
#ifndef KOTLIN_BRACKETS_H
#define KOTLIN_BRACKETS_H
#include "lexemes.h"

static Kind closer_for(Kind opener) {
    return opener == '(' ? ')' : opener == '[' ? ']' : '}';
}

// False if the brackets do not balance. Until an opener is closed, its `reach` links to the one around it.
static bool pair_brackets(Lexemes *lexemes) {
    const uint32_t none = UINT32_MAX;
    uint32_t innermost = none;
    for (uint32_t i = 0; i < lexemes->count; i++) {
        Kind kind = lexemes->items[i].kind;
        if (is_opener(kind)) {
            lexemes->items[i].reach = innermost;
            innermost = i;
        } else if (is_closer(kind)) {
            Lexeme *opener = innermost == none ? NULL : &lexemes->items[innermost];
            if (!opener || (kind != IMPLIED_CLOSER && kind != closer_for(opener->kind)))
                return false;
            innermost = opener->reach;
            opener->reach = i - (uint32_t)(opener - lexemes->items);
        }
    }
    return innermost == none;
}

// Where a brace's naive closer lies, if those of all the braces around it are off in the same way.
typedef enum { NO_DRIFT, DRIFTS_LEFT, DRIFTS_RIGHT } Drift;

// What the repair knows about an opening bracket.
typedef struct {
    const Lexeme *naive_closer; // The brace that counting alone would pair it with.
    uint16_t margin;            // The indent of the first line of the declaration that it is in.
    Drift drift;
} Clues;

typedef struct {
    Lexeme *opener;
    // While measuring margins: those of the code around the brace.
    uint16_t outer_margin;
    uint32_t outer_parentheses;
} Level;

typedef struct {
    Lexeme *first;
    Clues *clues; // One for each lexeme.
    Level *levels;
    uint32_t depth;
    uint32_t missing_braces, spare_braces;
} Repair;

static Clues *clues_of(const Repair *repair, const Lexeme *lexeme) {
    return &repair->clues[lexeme - repair->first];
}

static Lexeme *innermost_opener(const Repair *repair) {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): each level below `depth` has been set.
    return repair->depth ? repair->levels[repair->depth - 1].opener : NULL;
}

static void enter(Repair *repair, Lexeme *opener) {
    repair->levels[repair->depth++].opener = opener;
}

static void blame_innermost(Repair *repair) {
    repair->levels[--repair->depth].opener->is_unclosed = true;
}

// Judges by two lexemes only, since brackets cannot be skipped yet.
static bool line_looks_declarative(const Lexeme *at) {
    Kind kind = at->kind, next = at[1].kind;
    if (!at->starts_line)
        return false;
    if (is_modifier_kind(kind) || kind == KW_IMPORT)
        return is_word_kind(next) || next == '@';
    if (kind == KW_CONSTRUCTOR || kind == KW_CONTEXT)
        return next == '(';
    return kind == '@' || is_declaring_kind(kind) || (kind == KW_INIT && next == '{');
}

// Finds each opener's margin and each brace's naive closer, and counts the braces that are left over.
static void measure_openers(Repair *repair) {
    uint16_t margin = UINT16_MAX;
    uint32_t parentheses = 0;
    for (Lexeme *at = repair->first; at->kind != END; at++) {
        if (parentheses == 0 && line_looks_declarative(at) && !is_modifier_kind(at[-1].kind))
            margin = at->indent;
        *clues_of(repair, at) = (Clues){.margin = margin < at->indent ? margin : at->indent};
        if (at->kind == '{') {
            repair->levels[repair->depth++] = (Level){at, margin, parentheses};
            margin = UINT16_MAX;
            parentheses = 0;
        } else if (at->kind == '}' && repair->depth > 0) {
            Level level = repair->levels[--repair->depth];
            clues_of(repair, level.opener)->naive_closer = at;
            margin = level.outer_margin;
            parentheses = level.outer_parentheses;
        } else {
            repair->spare_braces += at->kind == '}';
            parentheses += (at->kind == '(') - (at->kind == ')' && parentheses > 0);
        }
    }
    repair->missing_braces = repair->depth;
    repair->depth = 0;
}

static bool is_left_of(const Repair *repair, const Lexeme *closer, const Lexeme *opener) {
    return closer->starts_line && closer->indent < clues_of(repair, opener)->margin;
}

static bool is_right_of(const Lexeme *closer, const Lexeme *opener) {
    return opener[1].starts_line && closer->indent > opener->indent;
}

// One brace too few or too many shifts the closers of all the braces around it, which sets it apart from a
// brace that is only badly indented.
static Drift drift_of(const Repair *repair, const Lexeme *opener, const Lexeme *outer) {
    const Lexeme *closer = clues_of(repair, opener)->naive_closer;
    if (!closer)
        return DRIFTS_LEFT;
    if (is_left_of(repair, closer, opener))
        return outer && clues_of(repair, outer)->drift == DRIFTS_LEFT ? DRIFTS_LEFT : NO_DRIFT;
    bool outer_drifts_right = !outer || clues_of(repair, outer)->drift == DRIFTS_RIGHT;
    return outer_drifts_right && is_right_of(closer, opener) ? DRIFTS_RIGHT : NO_DRIFT;
}

static void measure_drift(Repair *repair) {
    for (Lexeme *at = repair->first; at->kind != END; at++) {
        if (at->kind == '{') {
            clues_of(repair, at)->drift = drift_of(repair, at, innermost_opener(repair));
            enter(repair, at);
        } else if (at->kind == '}' && repair->depth > 0) {
            repair->depth--;
        }
    }
    repair->depth = 0;
}

static void close_brace(Repair *repair, Lexeme *closer) {
    Lexeme *opener = innermost_opener(repair);
    while (repair->missing_braces > 0 && repair->depth > 1 &&
           clues_of(repair, opener)->drift == DRIFTS_LEFT && is_left_of(repair, closer, opener)) {
        repair->missing_braces--;
        blame_innermost(repair);
        opener = innermost_opener(repair);
    }
    bool has_spares = repair->spare_braces > 0;
    if (!opener ||
        (has_spares && clues_of(repair, opener)->drift == DRIFTS_RIGHT && is_right_of(closer, opener))) {
        repair->spare_braces -= has_spares;
        closer->kind = SPARE_CLOSER;
    } else {
        repair->depth--;
    }
}

static void blame_braces(Repair *repair) {
    for (Lexeme *at = repair->first; at->kind != END; at++) {
        if (at->kind == '{')
            enter(repair, at);
        else if (at->kind == '}')
            close_brace(repair, at);
    }
    while (repair->depth > 0)
        blame_innermost(repair);
}

static bool is_open_at(const Repair *repair, uint32_t levels_out, Kind closer) {
    return levels_out < repair->depth &&
           closer_for(repair->levels[repair->depth - 1 - levels_out].opener->kind) == closer;
}

// Round and square brackets pair up within the braces, which are settled by now.
static void blame_other_brackets(Repair *repair) {
    for (Lexeme *at = repair->first; at->kind != END; at++) {
        if (is_opener(at->kind) && !at->is_unclosed)
            enter(repair, at);
        if (!is_closer(at->kind))
            continue;
        while (!is_open_at(repair, 0, at->kind) && !is_open_at(repair, 0, '}') &&
               (at->kind == '}' || is_open_at(repair, 1, at->kind)))
            blame_innermost(repair);
        if (is_open_at(repair, 0, at->kind))
            repair->depth--;
        else
            at->kind = SPARE_CLOSER;
    }
    while (repair->depth > 0)
        blame_innermost(repair);
}

static bool ends_before(const Repair *repair, const Lexeme *unclosed, const Lexeme *at) {
    if (at->kind == END || is_closer(at->kind))
        return true;
    // In `class Player : Node( {`, the body must stay the class's.
    if (unclosed->kind != '{' && at->kind == '{' && at[1].starts_line)
        return true;
    bool is_outdented = at->starts_line && at->indent <= clues_of(repair, unclosed)->margin;
    // Any line will do to end `LEFT(1`, since an enum entry has no keyword.
    return is_outdented && (unclosed->kind != '{' || line_looks_declarative(at));
}

static Lexemes with_implied_closers(Repair *repair, uint32_t count) {
    Lexemes repaired = {0};
    for (Lexeme *at = repair->first; at < repair->first + count; at++) {
        for (Lexeme *open;
             (open = innermost_opener(repair)) && open->is_unclosed && ends_before(repair, open, at);) {
            push_lexeme(&repaired,
                        (Lexeme){at[-1].end, at[-1].end, .indent = at[-1].indent, .kind = IMPLIED_CLOSER});
            repair->depth--;
        }
        push_lexeme(&repaired, *at);
        if (is_opener(at->kind))
            enter(repair, at);
        else if (is_closer(at->kind))
            repair->depth--;
    }
    return repaired;
}

static void balance_brackets(Lexemes *lexemes) {
    if (pair_brackets(lexemes))
        return;
    Repair repair = {
        .first = lexemes->items,
        .clues = resize(NULL, lexemes->count * sizeof(Clues)),
        .levels = resize(NULL, lexemes->count * sizeof(Level)),
    };
    measure_openers(&repair);
    measure_drift(&repair);
    blame_braces(&repair);
    blame_other_brackets(&repair);
    *lexemes = with_implied_closers(&repair, lexemes->count);
    pair_brackets(lexemes);
    free(repair.first);
    free(repair.clues);
    free(repair.levels);
}
#endif
