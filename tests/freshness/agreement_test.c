// Whatever happens to the sources and the builds, the running server says what a fresh `status` says. After a
// build of our own, both must also say what a plain model of the game says.
#include "tests/freshness/watching.h"
#include "tests/support/random.h"

#include <criterion/parameterized.h>

enum { STEPS = 40, MOST_EVENTS_PER_STEP = 3, SLOTS = 5 };

// One source. The first is the base of the second, and the last holds no script.
typedef struct {
    bool exists, has_mana;
    uint32_t name, body;
} Content;

typedef struct {
    Content content;
    uint32_t folder, spaces;
} Slot;

typedef struct {
    uint64_t random;
    Slot slots[SLOTS];
    uint32_t version; // Of the build script.
    Content built[SLOTS];
    uint32_t built_version;
    bool is_predictable; // The last build was a full one of ours, and its record is whole.
    bool has_jar;
    StrBuilder history;
} Game;

static bool is_java(const Game *game, const Slot *slot) {
    return slot == &game->slots[2];
}

static const char *class_of(const Game *game, const Slot *slot) {
    return json("Part%td_%u", slot - game->slots, slot->content.name).data;
}

static const char *path_of(const Game *game, const Slot *slot) {
    return json("src/main/%s/f%u/%s.%s", is_java(game, slot) ? "java" : "kotlin", slot->folder,
                class_of(game, slot), is_java(game, slot) ? "java" : "kt")
        .data;
}

static Str source_of(const Game *game, const Slot *slot) {
    const Content *content = &slot->content;
    const char *name = class_of(game, slot);
    if (slot == &game->slots[SLOTS - 1])
        return json("object %s {%*s fun run(): Int { return %u } %s }\n", name, (int)slot->spaces, "",
                    content->body, content->has_mana ? "val mana = 1" : "");
    if (is_java(game, slot))
        return json("import godot.annotation.*;\n@Script public class %s extends godot.api.Node {%*s\n"
                    "@Register public int run() { return %u; }\n%s }\n",
                    name, (int)slot->spaces, "", content->body,
                    content->has_mana ? "@Export public int mana;" : "");
    return json(IMPORTS
                "@Script open class %s : %s() {%*s\n@Register fun run%s(): Int { return %u }\n%s%s = 1\n}\n",
                name, slot == &game->slots[1] ? "Part0_0" : "Node", (int)slot->spaces, "", name,
                content->body, content->has_mana ? "@Export var mana" : "private var mana", name);
}

static void write_slot(Game *game, const Slot *slot) {
    save(path_of(game, slot), source_of(game, slot).data);
}

static void type_and_save(Game *game, Slot *slot) {
    open_file(path_of(game, slot), source_of(game, slot).data);
    type_text(path_of(game, slot), STR("@Script class ("));
    served_status();
    slot->content.body = gdj_random_below(&game->random, 2);
    type_text(path_of(game, slot), source_of(game, slot));
    write_slot(game, slot);
    notify_of("textDocument/didClose", path_of(game, slot));
}

typedef enum { EDIT_BODY, EDIT_MEMBER, EDIT_SPACES, TYPE, MOVE, RENAME, DELETE, EDIT_KINDS } EditKind;

static void edit_source(Game *game) {
    Slot *slot = &game->slots[gdj_random_below(&game->random, SLOTS)];
    EditKind kind = gdj_random_below(&game->random, EDIT_KINDS);
    const char *old_path = path_of(game, slot);
    gdj_append_format(&game->history, " %d of %s", kind, old_path);
    if (!slot->content.exists) {
        slot->content.exists = true;
        write_slot(game, slot);
    } else if (kind == TYPE) {
        type_and_save(game, slot);
    } else if (kind == MOVE) {
        slot->folder = gdj_random_below(&game->random, 3);
        move_file(old_path, path_of(game, slot));
    } else {
        slot->content.body ^= kind == EDIT_BODY;
        slot->content.has_mana ^= kind == EDIT_MEMBER;
        slot->content.name ^= kind == RENAME;
        slot->content.exists = kind != DELETE;
        slot->spaces += kind == EDIT_SPACES;
        if (kind == RENAME || kind == DELETE)
            remove_file(old_path);
        if (slot->content.exists)
            write_slot(game, slot);
    }
}

static void edit_build_script(Game *game) {
    game->version ^= 1;
    save("build.gradle.kts", json("%sversion = %u\n", BUILD, game->version).data);
}

// Otherwise a compiler would refuse it.
static bool compiles(const Game *game) {
    const Content *base = &game->slots[0].content;
    return !game->slots[1].content.exists || (base->exists && base->name == 0);
}

static void fail_build(Game *game) {
    (void)game;
    gdj_snapshot_free(begin_build(false));
}

static void build_fully(Game *game) {
    build();
    for (int i = 0; i < SLOTS; i++)
        game->built[i] = game->slots[i].content;
    game->built_version = game->version;
    game->is_predictable = game->has_jar = true;
}

static void build_while_editing(Game *game) {
    BuildSnapshot *snapshot = begin_build(false);
    compile();
    edit_source(game);
    deliver_jar();
    end_build(snapshot);
    game->is_predictable = false;
}

static void build_fast(Game *game) {
    if (!game->has_jar)
        return;
    BuildSnapshot *snapshot = begin_build(true);
    gdj_fast_build_game(sandbox, ".");
    touch(JAR);
    end_build(snapshot);
    game->is_predictable = false;
}

static void build_elsewhere(Game *game) {
    build_jar();
    game->is_predictable = false;
    game->has_jar = true;
}

static void damage_record(Game *game) {
    save(OWN_RECORD, "gdjls record 1\nnonsense");
    game->is_predictable = false;
}

static void clean(Game *game) {
    static int count;
    for (Str folders = STR("build jvm"); folders.length;) {
        const char *folder = gdj_str_copy(sandbox->arena, gdj_str_cut(&folders, ' ')).data;
        if (gdj_disk_kind(sandbox->arena, gdj_sandbox_path(sandbox, folder)) == DISK_FOLDER)
            move_file(folder, json(".bin/%d", count++).data);
    }
    game->is_predictable = game->has_jar = false;
}

static const struct {
    const char *name;
    void (*happen)(Game *game);
    uint32_t weight;
    bool needs_compiling;
} events[] = {
    {"edit", edit_source, 14, false},
    {"edit of the build script", edit_build_script, 1, false},
    {"failed build", fail_build, 2, false},
    {"full build", build_fully, 5, true},
    {"build with an edit", build_while_editing, 1, true},
    {"fast build", build_fast, 1, true},
    {"someone else's build", build_elsewhere, 2, true},
    {"damage to the record", damage_record, 1, false},
    {"clean", clean, 1, false},
};

static void let_something_happen(Game *game) {
    uint32_t total = 0, at = 0;
    for (size_t i = 0; i < COUNT_OF(events); i++)
        total += events[i].weight;
    for (uint32_t roll = gdj_random_below(&game->random, total); roll >= events[at].weight; at++)
        roll -= events[at].weight;
    bool fails = events[at].needs_compiling && !compiles(game);
    gdj_append_format(&game->history, "\n%s%s", events[at].name, fails ? ", which fails" : "");
    (fails ? fail_build : events[at].happen)(game);
}

static bool is_as_built(const Game *game) {
    for (int i = 0; i < SLOTS; i++) {
        const Content *now = &game->slots[i].content, *built = &game->built[i];
        if (now->exists != built->exists ||
            (now->exists &&
             (now->name != built->name || now->body != built->body || now->has_mana != built->has_mana)))
            return false;
    }
    return game->version == game->built_version;
}

ParameterizedTestParameters(freshness_histories, the_server_agrees_with_status) {
    static uint64_t seeds[] = {1, 2, 3, 4};
    return cr_make_param_array(uint64_t, seeds, COUNT_OF(seeds));
}

ParameterizedTest(const uint64_t *seed, freshness_histories, the_server_agrees_with_status,
                  .init = set_up_game, .fini = tear_down) {
    Game game = {*seed, .history = {.arena = sandbox->arena}};
    for (Slot *slot = game.slots; slot < game.slots + SLOTS; slot++) {
        slot->content.exists = true;
        write_slot(&game, slot);
    }
    edit_build_script(&game);
    start("");
    for (int step = 0; step < STEPS; step++) {
        for (uint32_t left = gdj_random_below(&game.random, MOST_EVENTS_PER_STEP) + 1; left; left--)
            let_something_happen(&game);
        cJSON *module = await_agreement(false, gdj_built(&game.history).data);
        if (game.is_predictable)
            cr_assert_str_eq(gdj_json_follow_text(module, "state").data,
                             is_as_built(&game) ? "fresh" : "stale", "seed %d: after %s\n%s", (int)*seed,
                             game.history.data, gdj_json_shown(sandbox->arena, module));
        cJSON_Delete(module);
        take_news();
    }
    shut_down();
}
