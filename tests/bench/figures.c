#include "tests/bench/figures.h"

#include <math.h>
#include <stdio.h>

enum { LABEL_WIDTH = 46, NUMBER_WIDTH = 9 };

void gdj_note_cost(Game *game, const char *label, Cost cost) {
    VEC_PUSH(game->folder.arena, game->figures, (Figure){label, cost});
}

void gdj_note_time(Game *game, const char *label, double time) {
    gdj_note_cost(game, label, (Cost){time, NAN});
}

void gdj_note_memory(Game *game, const char *label, double megabytes) {
    gdj_note_cost(game, label, (Cost){NAN, megabytes});
}

static const Figure *find_figure(const Game *game, const char *label) {
    VEC_EACH (figure, game->figures)
        if (strcmp(figure->label, label) == 0)
            return figure;
    return NULL;
}

Cost gdj_cost_of(const Game *game, const char *label) {
    const Figure *figure = find_figure(game, label);
    return figure ? figure->cost : (Cost){NAN, NAN};
}

void gdj_print_number(double number) {
    if (isnan(number))
        printf("%*s", NUMBER_WIDTH, "");
    else
        printf("%*.*f", NUMBER_WIDTH, (number < 100) + (number < 10) + (number < 1), number);
}

static void print_heading(Games games) {
    int width = NUMBER_WIDTH * (int)games.count;
    printf("%*s%*s%*s\n%-*s", LABEL_WIDTH, "", width, "ms", width, "MB", LABEL_WIDTH, "Scripts");
    for (uint32_t column = 0; column < 2 * games.count; column++) {
        uint32_t count = games.items[column % games.count].script_count;
        if (count)
            printf("%*u", NUMBER_WIDTH, count);
        else
            printf("%*s", NUMBER_WIDTH, "project");
    }
    putchar('\n');
}

static void print_row(Games games, const char *label) {
    printf("%-*s", LABEL_WIDTH, label);
    VEC_EACH (game, games)
        gdj_print_number(gdj_cost_of(game, label).time);
    VEC_EACH (game, games)
        gdj_print_number(gdj_cost_of(game, label).megabytes);
    putchar('\n');
}

// The first game has every row.
void gdj_print_figures(Games games) {
    print_heading(games);
    VEC_EACH (figure, games.items[0].figures)
        print_row(games, figure->label);
    putchar('\n');
}
