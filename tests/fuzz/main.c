// libFuzzer's entry points. It leaves options that start with two dashes to us.
#include "tests/fuzz/fuzz.h"

#include "analysis/project/disk.h"

static const FuzzTarget *const lists[] = {gdj_text_targets, gdj_bytecode_targets, gdj_protocol_targets};
static const FuzzTarget *target;
static Str game_root;

static Str option(char **words, const char *name) {
    for (; *words; words++) {
        Str word = gdj_str(*words);
        if (gdj_take_prefix(&word, name))
            return word;
    }
    return STR("");
}

// Without a name, lists the targets and ends the program.
static const FuzzTarget *target_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const FuzzTarget *candidate = lists[i]; candidate->name; candidate++) {
            if (gdj_str_is(name, candidate->name))
                return candidate;
            if (name.length == 0)
                puts(candidate->name);
        }
    if (name.length)
        fprintf(stderr, "There is no target `%.*s`.\n", STR_ARG(name));
    exit(name.length ? 2 : 0);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature.
int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count;
    static Sandbox folder, game;
    target = target_named(option(*words, "--target="));
    Str given = option(*words, "--folder=");
    REQUIRE(given.length);
    Arena *arena = gdj_arena_new();
    folder = (Sandbox){arena, gdj_path_real(arena, gdj_path_absolute(arena, given))};
    gdj_sandbox_make_folder(&folder, "game");
    game = (Sandbox){arena, game_root = gdj_sandbox_path(&folder, "game")};
    gdj_sandbox_write_all(&game, gdj_str(gdj_fuzzed_game));
    StrVec seeds = {0};
    target->seed((Trial){target, &game, arena}, &seeds);
    REQUIRE(seeds.count);
    for (uint32_t i = 0; i < seeds.count; i++)
        gdj_sandbox_write(&folder, gdj_str_format(arena, "corpus/seed-%u", i).data, seeds.items[i]);
    gdj_confine(game_root);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = gdj_arena_new();
    target->run((Trial){target, &(Sandbox){arena, game_root}, arena}, (Str){(const char *)data, size});
    gdj_arena_free(arena);
    return 0;
}
