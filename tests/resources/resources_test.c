#include "analysis/project/disk.h"
#include "analysis/resources/resources.h"
#include "analysis/workspace/surveys.h"
#include "tests/workspace/live.h"

#include <stdlib.h>

#define PROJECT                                                                                              \
    SECTION("build.gradle.kts")                                                                              \
    "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") }\n" SECTION("project.godot")
#define PLAYER_PATH "src/main/kotlin/Player.kt"
#define SCRIPT(name) "package a\n" GODOT "@Script class " name " : Node()\n"

static Live live;
static GodotRoot *root;

static void open_game(const char *files) {
    live = open_live(files, MODE_INFERRED);
}

static void find_root(void) {
    GodotRoots roots = gdj_godot_roots(live.workspace);
    cr_assert_eq(roots.count, 1);
    root = roots.items[0];
}

static void close_game(void) {
    close_live(&live);
}

TestSuite(resources, .fini = close_game);

static Str at(const char *relative) {
    return gdj_sandbox_path(live.sandbox, relative);
}

static const char *relative_list(StrVec paths) {
    StrVec names = {0};
    VEC_EACH (path, paths)
        VEC_PUSH(live.arena, names, gdj_path_relative(live.arena, live.sandbox->root, *path));
    return gdj_sorted_list(live.arena, names, " ").data;
}

static const char *files_of(ResourceKind kind) {
    StrVec paths = {0};
    VEC_EACH (file, gdj_resources_of_kind(root, kind))
        VEC_PUSH(live.arena, paths, (*file)->path);
    return relative_list(paths);
}

// Such as "+b.gdj(>a.B) -a.tscn".
static const char *changes(void) {
    gdj_workspace_update(live.workspace, live.arena);
    StrVec words = {0};
    VEC_EACH (change, gdj_resource_changes(root)) {
        const Resource *file = change->resource;
        StrBuilder word = {.arena = live.arena};
        gdj_append_format(&word, "%s%s",
                          !change->has_come_or_gone ? ""
                          : file->is_present        ? "+"
                                                    : "-",
                          gdj_path_relative(live.arena, live.sandbox->root, file->path).data);
        if (change->is_rebound)
            gdj_append_format(&word, "(%.*s>%.*s)", STR_ARG(change->old_name),
                              STR_ARG(gdj_scanned_name(file)));
        VEC_PUSH(live.arena, words, gdj_built(&word));
    }
    return gdj_sorted_list(live.arena, words, " ").data;
}

static void move(const char *from, const char *to) {
    gdj_sandbox_move(live.sandbox, from, to);
    gdj_workspace_read_file(live.workspace, at(from));
    gdj_workspace_read_file(live.workspace, at(to));
}

Test(resources, lists_files_by_kind) {
    open_game(PROJECT SECTION("b/Main.tscn") SECTION("a.tscn") SECTION("a.tres") SECTION("a.gd")
                  SECTION("a.gd.uid") SECTION("A.cs") SECTION("icon.png") SECTION("icon.png.import")
                      SECTION("tscn") SECTION("gdj/A.gdj") SECTION("src/test/java/T.java")
                          SECTION(PLAYER_PATH));
    find_root();
    cr_expect_str_eq(files_of(RESOURCE_SCENE), "a.tscn b/Main.tscn");
    cr_expect_str_eq(files_of(RESOURCE_TEXT), "a.tres");
    cr_expect_str_eq(files_of(RESOURCE_SETTINGS), "project.godot");
    cr_expect_str_eq(files_of(RESOURCE_SOURCE), PLAYER_PATH " src/test/java/T.java");
    cr_expect_str_eq(files_of(RESOURCE_GDJ), "gdj/A.gdj");
    cr_expect_str_eq(files_of(RESOURCE_FOREIGN_SCRIPT), "A.cs a.gd");
    cr_expect_str_eq(files_of(RESOURCE_UID), "a.gd.uid");
    cr_expect_str_eq(files_of(RESOURCE_IMPORT), "icon.png.import");
    cr_expect_str_eq(files_of(RESOURCE_OTHER), "build.gradle.kts icon.png tscn");
    cr_expect_str_eq(gdj_sorted_list(live.arena, gdj_names_in_folder(live.arena, root, at("src")), " ").data,
                     "main/ test/");
    cr_expect_eq(gdj_resource_changes(root).count, 0);
}

Test(resources, skips_what_the_editor_skips_and_output) {
    open_game(PROJECT SECTION("old/.gdignore") SECTION("old/deep/a.tscn") SECTION(".godot/a.tscn")
                  SECTION(".a.tscn") SECTION("demo/project.godot") SECTION("demo/a.tscn")
                      SECTION("build/a.tscn") SECTION("android/a.tscn") SECTION("jvm/a.tscn")
                          SECTION("bin/main/a.tscn") SECTION("target/a.tscn") SECTION("ui/build/a.tscn")
                              SECTION("ui/android/a.tscn"));
    find_root();
    cr_expect_str_eq(files_of(RESOURCE_SCENE), "target/a.tscn ui/android/a.tscn ui/build/a.tscn");
    cr_expect_str_eq(relative_list(gdj_surveyed_folders(live.workspace, live.arena)),
                     ". demo old target ui ui/android ui/build");
    const char *const unread[] = {"build/a.tscn", "jvm/main.jar", ".godot/a.tscn", "old/b.png",
                                  "ui/.a.tscn.swp"};
    for (size_t i = 0; i < COUNT_OF(unread); i++)
        cr_expect_not(gdj_is_surveyed(live.workspace, live.arena, at(unread[i])), "%s", unread[i]);
}

Test(resources, follows_links_out_of_the_root_once) {
    Sandbox *outside = gdj_sandbox_new();
    gdj_sandbox_write_all(outside, STR(SECTION("art/a.tscn")));
    gdj_sandbox_link(outside, "art/up", "..");
    open_game(PROJECT SECTION("ui/b.tscn"));
    gdj_sandbox_link(live.sandbox, "ui/round", "..");
    gdj_sandbox_link(live.sandbox, "again", "ui");
    gdj_sandbox_link(live.sandbox, "c.tscn", "ui/b.tscn");
    gdj_sandbox_link(live.sandbox, "nowhere.tscn", "nowhere.tscn");
    gdj_sandbox_link(live.sandbox, "loop", "loop");
    gdj_sandbox_link(live.sandbox, "kit", outside->root.data);
    find_root();
    cr_expect_str_eq(files_of(RESOURCE_SCENE), "c.tscn kit/art/a.tscn nowhere.tscn ui/b.tscn");
    cr_expect_eq(gdj_find_resource(root, at("again/b.tscn")).result, LOOKUP_UNLISTED);
    gdj_sandbox_free(outside);
}

static void expect_path(const char *written, const char *referrer, const char *relative) {
    Str path = gdj_disk_path(live.arena, root, gdj_str(written), *referrer ? at(referrer) : STR(""));
    cr_expect_str_eq(path.data, *relative ? at(relative).data : "");
}

Test(resources, finds_paths) {
    open_game(PROJECT SECTION("UI/other.png") SECTION("ui/Menu.tscn") SECTION("old/.gdignore")
                  SECTION("old/a.tscn"));
    find_root();
    expect_path("res://ui/Menu.tscn", "a/b.tscn", "ui/Menu.tscn");
    expect_path("res:///ui//./x/../Menu.tscn", "", "ui/Menu.tscn");
    expect_path("../ui/Menu.tscn", "a/b.tscn", "ui/Menu.tscn");
    expect_path("ui/Menu.tscn", "", "ui/Menu.tscn");
    expect_path("jvm://Player.kt", "a/b.tscn", "");
    cr_expect_str_eq(gdj_res_path(live.arena, root, at("ui/Menu.tscn")).data, "res://ui/Menu.tscn");
    cr_expect_str_eq(gdj_res_path(live.arena, root, live.sandbox->root).data, "res://");
    cr_expect_str_empty(gdj_res_path(live.arena, root, STR("/elsewhere/a.png")).data);

    const Resource *menu = gdj_resource_at(root, at("ui/Menu.tscn"));
    cr_assert_not_null(menu);
    cr_expect_eq(gdj_find_resource(root, menu->path).result, LOOKUP_FOUND);
    ResourceLookup lookup = gdj_find_resource(root, at("UI/menu.TSCN"));
    cr_expect(lookup.result == LOOKUP_WRONG_CASE && lookup.resource == menu);
    cr_expect_eq(gdj_find_resource(root, at("old/a.tscn")).result, LOOKUP_UNLISTED);
    cr_expect_eq(gdj_find_resource(root, at("ui/Menu.tscn/a")).result, LOOKUP_MISSING);
}

Test(resources, binds_by_the_current_text) {
    open_game(PROJECT SECTION(PLAYER_PATH) SCRIPT("Player") SECTION("Slime.gdj") "fqName = lib.Slime\n");
    find_root();
    const Resource *player = gdj_resource_at(root, at(PLAYER_PATH));
    Uid uid = gdj_script_uid(STR("a.Player"), player->path);
    cr_expect_eq(gdj_script_by_uid(root, uid), player);
    type_text(&live, PLAYER_PATH, STR(SCRIPT("Player") "// A remark\n"));
    cr_expect_str_empty(changes());
    type_text(&live, PLAYER_PATH, STR(SCRIPT("Hero")));
    type_text(&live, "Slime.gdj", STR("fqName = a.Hero"));
    cr_expect_str_eq(changes(), "Slime.gdj(lib.Slime>a.Hero) " PLAYER_PATH "(a.Player>a.Hero)");
    cr_expect_null(gdj_script_by_uid(root, uid));
    cr_expect_eq(gdj_files_named(root, STR("a.Hero")).count, 2);
    cr_expect_str_empty(changes());
    gdj_workspace_read_file(live.workspace, at("Slime.gdj"));
    cr_expect_str_eq(changes(), "Slime.gdj(a.Hero>lib.Slime)");
    type_text(&live, "src/main/kotlin/New.kt", STR(SCRIPT("New")));
    cr_expect_str_eq(changes(), "+src/main/kotlin/New.kt(>a.New)");
}

Test(resources, computes_no_uid_for_an_old_target) {
    open_game(PROJECT SECTION(PLAYER_PATH) SCRIPT("Player") SECTION("Player.gdj") "fqName = a.Player\n");
    gdj_workspace_free(live.workspace);
    live.workspace = gdj_open_sandbox(live.sandbox, TARGET_0_16, MODE_EXPLICIT, NULL);
    find_root();
    Resources files = gdj_files_named(root, STR("a.Player"));
    cr_assert(files.count == 1 && files.items[0]->kind == RESOURCE_GDJ);
    cr_expect_null(gdj_script_by_uid(root, gdj_script_uid(STR("a.Player"), files.items[0]->path)));
}

Test(resources, follows_folders) {
    open_game(PROJECT SECTION("ui/deep/a.tscn") SECTION("ui/A.gdj") "fqName = A\n");
    find_root();
    move("ui", "menus");
    cr_expect_str_eq(changes(), "+menus/A.gdj(>A) +menus/deep/a.tscn -ui/A.gdj(A>) -ui/deep/a.tscn");
    save(&live, "menus/deep/.gdignore", "");
    cr_expect_str_eq(changes(), "-menus/deep/a.tscn");
    save(&live, "menus/deep/.gdignore", NULL);
    cr_expect_str_eq(changes(), "+menus/deep/a.tscn");
    save(&live, "new/and/deep/b.tres", "");
    cr_expect_str_eq(changes(), "+new/and/deep/b.tres");
    save(&live, "menus/A.tmp", "fqName = B");
    move("menus/A.tmp", "menus/A.gdj");
    cr_expect_str_eq(changes(), "menus/A.gdj(A>B)");
}

// -- Any history ends where a fresh start does, and every change of a finding is announced.

static const char *const places[] = {PLAYER_PATH,
                                     "src/main/kotlin/x/Hero.kt",
                                     "src/test/kotlin/Player.kt",
                                     "a/Player.gdj",
                                     "a/b/Player.gdj",
                                     "a/b/main.tscn",
                                     "a/.gdignore",
                                     "a/b/project.godot",
                                     "src/.gdignore",
                                     "src/main/kotlin/x/.gdignore",
                                     "c/Player.gdj",
                                     "c/b/Player.gdj",
                                     "c/.gdignore"};

static Str findings_at(Workspace *workspace, const char *place) {
    StrBuilder text = {.arena = live.arena};
    VEC_EACH (finding, gdj_workspace_findings(workspace, live.arena, at(place))) {
        if (gdj_rule(finding->rule)->basis != BASIS_SURVEY)
            continue;
        gdj_append_format(&text, "%s %u %s\n", place, finding->span.start, finding->message.data);
        VEC_EACH (related, finding->related)
            gdj_append_format(&text, "  %.*s %u\n", STR_ARG(related->path), related->span.start);
    }
    return gdj_built(&text);
}

static Str everything(Workspace *workspace) {
    StrBuilder text = {.arena = live.arena};
    GodotRoot *own_root = gdj_godot_roots(workspace).items[0];
    for (ResourceKind kind = RESOURCE_SCENE; kind <= RESOURCE_OTHER; kind++)
        VEC_EACH (file, gdj_resources_of_kind(own_root, kind))
            gdj_append_format(&text, "%s %s %u\n", (*file)->path.data, gdj_scanned_name(*file).data,
                              gdj_files_named(own_root, gdj_scanned_name(*file)).count);
    gdj_append_format(&text, "%s\n", relative_list(gdj_surveyed_folders(workspace, live.arena)));
    for (size_t i = 0; i < COUNT_OF(places); i++)
        gdj_append(&text, findings_at(workspace, places[i]));
    return gdj_built(&text);
}

static void change_something(unsigned *seed) {
    static const char *const texts[] = {NULL,
                                        NULL,
                                        SCRIPT("Player"),
                                        "\n" SCRIPT("Player"),
                                        SCRIPT("Hero"),
                                        "package a\nclass Player\n",
                                        "fqName = a.Player",
                                        "\nfqName = a.Player",
                                        "val s = \"/*\"\n" SCRIPT("Player")};
    const char *place = places[rand_r(seed) % COUNT_OF(places)],
               *text = texts[rand_r(seed) % COUNT_OF(texts)];
    if (rand_r(seed) % 8 == 0) {
        bool is_forwards = rand_r(seed) % 2;
        if (rename(at(is_forwards ? "a" : "c").data, at(is_forwards ? "c" : "a").data) == 0) {
            gdj_workspace_read_file(live.workspace, at("a"));
            gdj_workspace_read_file(live.workspace, at("c"));
        }
        return;
    }
    if (text)
        gdj_sandbox_write(live.sandbox, place, gdj_str(text));
    else
        remove(at(place).data);
    gdj_workspace_read_file(live.workspace, at(place));
}

static bool announces(const Update *update, const char *place) {
    VEC_EACH (path, update->surveyed)
        if (gdj_str_equal(*path, at(place)))
            return true;
    VEC_EACH (source, update->checked)
        if (gdj_str_equal((*source)->path, at(place)))
            return true;
    return false;
}

Test(resources, agrees_with_a_fresh_start) {
    enum { STEPS = 400 };
    open_game(PROJECT);
    find_root();
    Str before[COUNT_OF(places)] = {{0}};
    unsigned seed = 4;
    for (int step = 0; step < STEPS; step++) {
        for (int count = 1 + rand_r(&seed) % 3; count > 0; count--)
            change_something(&seed);
        Update update = gdj_workspace_update(live.workspace, live.arena);
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            Str now = findings_at(live.workspace, places[i]);
            cr_assert(gdj_str_equal(now, before[i]) || announces(&update, places[i]), "step %d: %s", step,
                      places[i]);
            before[i] = now;
        }
        Workspace *fresh = gdj_open_sandbox(live.sandbox, TARGET_0_17, MODE_INFERRED, NULL);
        const char *difference =
            gdj_first_difference(live.arena, everything(live.workspace), everything(fresh));
        cr_assert_null(difference, "step %d: %s", step, difference);
        gdj_workspace_free(fresh);
    }
}
