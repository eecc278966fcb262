// The real server on the small game, hearing of the disk through its own watcher.
#ifndef GDJ_FRESHNESS_WATCHING_H
#define GDJ_FRESHNESS_WATCHING_H
#include "tests/freshness/builds.h"
#include "tests/protocol/editor.h"
#include "tests/support/command.h"

#include <uv.h>

enum { POLL_MILLISECONDS = 20, MOST_POLLS = 1500 };

static inline void set_up_game(void) {
    set_up();
    write_small_game();
}

// It holds until news are next taken.
static inline const cJSON *served_status(void) {
    const cJSON *modules =
        gdj_json_at(gdj_client_request(client, "gdjls/status", STR("null")), "result.modules");
    cr_assert_not_null(modules);
    return modules;
}

// Waits until the server says what a fresh `status` says, and returns that module's status, to be deleted.
// With `needs_record`, also until the server has recorded the build.
static inline cJSON *await_agreement(bool needs_record, const char *history) {
    for (int polls = 0;; polls++, uv_sleep(POLL_MILLISECONDS)) {
        const cJSON *served = served_status();
        cJSON *document = gdj_command_json(
            gdj_command(sandbox->arena, sandbox->root.data, WORDS("status", "--output-format", "json")));
        cJSON *modules = cJSON_GetObjectItem(document, "modules");
        bool is_done = gdj_json_covers(served, modules) &&
                       (!needs_record || cJSON_IsTrue(gdj_json_follow(served, "0/hasRecord")));
        cr_assert(is_done || polls < MOST_POLLS, "after\n%s\nthe server says\n%s\nand `status` says\n%s",
                  history, gdj_json_shown(sandbox->arena, served), gdj_json_shown(sandbox->arena, modules));
        cJSON *module = is_done ? cJSON_DetachItemFromArray(modules, 0) : NULL;
        cJSON_Delete(document);
        if (module)
            return module;
    }
}

// Replaces all of an open file's text.
static inline void type_text(const char *path, Str text) {
    static int version = 1;
    change(path, ++version, json("{'text':%s}", gdj_quoted(sandbox->arena, text)));
}
#endif
