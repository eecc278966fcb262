// The parts of the benchmark. Those that take a game note their figures in it, and the others print theirs.
#ifndef GDJ_PARTS_H
#define GDJ_PARTS_H
#include "tests/bench/figures.h"
#include "tests/support/command.h"

// These change no file of the game.
void gdj_time_parsing(Game *game);
void gdj_time_commands(Game *game);
void gdj_time_changes(Game *game);
void gdj_time_server(Game *game);
// Only for a generated game. They leave it built.
void gdj_time_library_and_builds(Game *game);
// Only for a generated game that is built.
void gdj_time_server_builds(Game *game);
// Whether the server comes to rest, and how its memory follows so many edits.
void gdj_watch_server_age(Game *game, uint32_t edits);
// Those that KOTLINC and GRADLE name, on a game of the same size in the empty folder `scratch`.
void gdj_time_compilers(Game *game, Sandbox *scratch);

void gdj_time_scene_reader(Sandbox *scratch);
// Returns the largest ratio.
double gdj_time_extremes(const char *gdjls);

// `games` are in the order of their sizes. `extreme_ratio` is NAN if that part was left out.
void gdj_print_goals(Games games, double extreme_ratio);
#endif
