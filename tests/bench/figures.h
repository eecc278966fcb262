// What was measured on each game, by label.
#ifndef GDJ_FIGURES_H
#define GDJ_FIGURES_H
#include "tests/bench/measure.h"
#include "tests/support/sandbox.h"

// The labels that the goals are worked out from.
#define PARSING "parsing alone"
#define CHECK "check"
#define CHECK_ON_ONE_CORE "check, on one core"
#define CHECK_ON_TWO_CORES "check, on two cores"
#define CHECK_WITH_LIBRARY "check, with the library"
#define AFTER_OTHERS ", after another's build"
#define AFTER_OURS ", after gdjls build"
#define CHECK_IN_KOTLIN "all Kotlin: check"
#define KOTLINC "all Kotlin: kotlinc"
#define GRADLE "all Kotlin: Gradle, one file"
#define SERVER_START "server: start to diagnostics"
#define SERVER_MEMORY "server: after the edits"
#define EMPTY_REQUEST "an empty request"
#define HOVER "hover"
#define COMPLETION "completion after @"
#define STRING_COMPLETION "completion of a node path"
#define CODE_ACTION "code actions"
#define CODE_LENS "code lenses"
#define INLAY_HINT "inlay hints"
#define AFTER_KEYSTROKE ", after a keystroke"
#define KEYSTROKE "keystroke"
#define BASE_KEYSTROKE "widest base: keystroke"
#define IN_COMMENT " in a comment"
#define IN_PROPERTY " in a property's name"
#define IN_CLASS " in the class's name"
#define IDLE_SECOND "CPU time in an idle second"
#define EARLY_MEMORY "private, in the first half of many edits"
#define LATE_MEMORY "private, in the second half"

typedef struct {
    const char *label;
    Cost cost;
} Figure;

typedef struct {
    const char *gdjls;
    Sandbox folder;
    uint32_t script_count; // 0 for a user's project.
    // A script's qualified name, and its path in the folder. For a user's project, timing the server sets
    // them.
    const char *ordinary, *ordinary_path;
    uint32_t widest_descendants, edit_count; // As the server was measured.
    VEC(Figure) figures;
} Game;
typedef VEC(Game) Games;

// A generated game has no errors and is never stale, so there anything but success is a fault of ours.
static inline unsigned gdj_fair_statuses(const Game *game) {
    return game->script_count ? ONLY_SUCCESS : ANY_VERDICT | REFUSAL;
}

// `label` must last.
void gdj_note_cost(Game *game, const char *label, Cost cost);
void gdj_note_time(Game *game, const char *label, double time);
void gdj_note_memory(Game *game, const char *label, double megabytes);
Cost gdj_cost_of(const Game *game, const char *label);

// With three digits, or all before the point. Blank for NAN.
void gdj_print_number(double number);
// A row for each label, and columns for each game.
void gdj_print_figures(Games games);
#endif
