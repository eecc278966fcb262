// Runs neovim_test.lua in a real Neovim: the one that $NVIM_BINARY names, or else the one on the path.
#include "tests/support/lsp_client.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

Test(editors, neovim_shows_a_fault_and_clears_it) {
    Sandbox *sandbox = gdj_sandbox_new();
    gdj_sandbox_write(sandbox, "my gamé/project.godot", STR(""));
    Str script = gdj_sandbox_write(sandbox, "my gamé/src/main/kotlin/Player.kt",
                                   STR("import godot.annotation.*\n"
                                       "import godot.api.Node\n"
                                       "\n"
                                       "@Script class Player : Node() {\n"
                                       "    /* é😀 */ @Export var mana = 1\n"
                                       "}\n"));
    setenv("SCRIPT", script.data, true);
    Str scene = gdj_sandbox_write(
        sandbox, "my gamé/player.tscn",
        STR("[gd_scene format=3]\n"
            "[ext_resource type=\"Script\" path=\"res://src/main/kotlin/Player.kt\" id=\"1\"]\n"
            "[node name=\"Player\" type=\"Node\"]\n"
            "script = ExtResource(\"1\")\n"));
    setenv("SCENE", scene.data, true);
    // Neovim's logs go here.
    setenv("XDG_CACHE_HOME", sandbox->root.data, true);
    setenv("XDG_STATE_HOME", sandbox->root.data, true);
    const char *neovim = getenv("NVIM_BINARY");
    const char *command[] = {neovim ? neovim : "nvim",        "--headless", "--clean", "-n", "-S",
                             "tests/editors/neovim_test.lua", NULL};
    int nothing = open("/dev/null", O_RDWR);
    pid_t process = gdj_spawn(command, nothing, nothing);
    cr_expect_gt(process, 0, "cannot run %s", command[0]);
    cr_expect_eq(gdj_wait_for_exit(process), 0);
    close(nothing);
    gdj_sandbox_free(sandbox);
}
