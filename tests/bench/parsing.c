// The floor for any command: reading and parsing each source on the threads that gdjls would use. Finding the
// files and starting a process are not counted, and nothing is kept.
#include "analysis/base/parallel.h"
#include "analysis/project/disk.h"
#include "analysis/project/project.h"
#include "analysis/syntax/parser.h"
#include "tests/bench/parts.h"

#include <stdatomic.h>

enum { PATIENCE = 1000 };

typedef struct {
    VEC(SourceEntry) sources;
    atomic_uint next;
} Batch;

static void parse_share(void *context) {
    Batch *batch = context;
    Parser *parser = gdj_parser_new();
    for (unsigned i; (i = atomic_fetch_add(&batch->next, 1)) < batch->sources.count;) {
        const SourceEntry *source = &batch->sources.items[i];
        Arena *arena = gdj_arena_new();
        Str text;
        if (!gdj_read_file(arena, source->path, &text))
            gdj_parse(arena, parser, source->language, text);
        gdj_arena_free(arena);
    }
    gdj_parser_free(parser);
}

void gdj_time_parsing(Game *game) {
    Arena *arena = gdj_arena_new();
    Str error;
    const Project *project = gdj_project_discover(arena, game->folder.root, &error);
    if (!project)
        gdj_bench_fail("%.*s", STR_ARG(error));
    Batch batch = {0};
    VEC_EACH (module, project->modules)
        VEC_EACH (source, (*module)->sources)
            VEC_PUSH(arena, batch.sources, *source);
    Samples times = {.patience = PATIENCE};
    while (gdj_wants_sample(&times)) {
        double start = gdj_now();
        batch.next = 0;
        gdj_run_on_cores(batch.sources.count, parse_share, &batch);
        gdj_add_sample(&times, gdj_now() - start);
    }
    gdj_note_time(game, PARSING, gdj_median(&times));
    gdj_arena_free(arena);
}
