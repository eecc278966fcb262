// Saves and commands only leave a wish with the Gradle root that they concern. One timer grants the wishes,
// one at a time, so whatever comes during the wait or during a build makes one more build.
#include "lsp/server/builder.h"

#include "analysis/freshness/freshness.h"
#include "analysis/project/configuration.h"
#include "analysis/project/discovery.h"
#include "lsp/build/job.h"
#include "lsp/server/builder_backlog.h"
#include "lsp/server/builder_inputs.h"
#include "lsp/server/builder_news.h"
#include "lsp/server/client.h"

#define UNTRUSTED_TEXT "Builds are off until the workspace is trusted"
#define CONSENT "Trust and build"

typedef enum { TRUST_UNSAID, TRUST_GIVEN, TRUST_WITHHELD } Trust;

typedef struct Root {
    struct Root *next;
    Str path;
    Trust answer; // The user's.
    bool is_being_asked;
    bool has_changed;   // On disk. The setting is read when the wait is over.
    uint32_t commanded; // Of BuildGoal.
    bool shows_failure; // Only another run of Gradle can take that back.
    bool is_undecided;  // Its last build was cancelled, or failed for a cause outside the code.
} Root;

struct Builder {
    Arena *arena;
    Session *session;
    Trust trust; // The client's.
    Root *roots;
    Root *building;
    uv_timer_t timer;
    Job job;
    InputHistory inputs;
    BuildNews news;
    Clerk *clerk;
    Arena *ending_arena; // NULL unless a build's status waits for the clerk.
    BuildStatus ending;
};

static Root *root_at(Builder *builder, Str path) {
    Root **link = &builder->roots;
    while (*link && !gdj_str_equal((*link)->path, path))
        link = &(*link)->next;
    if (!*link) {
        *link = NEW(builder->arena, Root);
        (*link)->path = gdj_str_copy(builder->arena, path);
    }
    return *link;
}

static bool is_busy(const Builder *builder) {
    return gdj_job_is_running(&builder->job) || builder->ending_arena;
}

static void on_timer(uv_timer_t *timer);

static void wake_in(Builder *builder, uint64_t milliseconds) {
    uv_update_time(builder->timer.loop);
    uv_timer_start(&builder->timer, on_timer, milliseconds, 0);
}

// It does not cut a wait short.
static void wake(Builder *builder) {
    if (!uv_is_active((uv_handle_t *)&builder->timer))
        wake_in(builder, 0);
}

static void cancel(void *context) {
    Builder *builder = context;
    for (Root *root = builder->roots; root; root = root->next) {
        root->is_undecided |= root->has_changed;
        root->has_changed = false;
        root->commanded = 0;
    }
    gdj_job_cancel(&builder->job);
}

// -- Trust.

// The client vouches only for what is in its folders: not for a build above one, nor for the project of a
// file that was opened from elsewhere or with no folder at all.
static bool is_in_workspace(const Builder *builder, Arena *arena, const Root *root) {
    const StrVec *folders = &builder->session->projects.folders.paths;
    Str path = gdj_path_real(arena, root->path);
    VEC_EACH (folder, *folders)
        if (gdj_path_is_within(path, gdj_path_real(arena, *folder)))
            return true;
    return false;
}

static bool is_trusted(const Builder *builder, Arena *arena, const Root *root) {
    return root->answer == TRUST_GIVEN ||
           (builder->trust == TRUST_GIVEN && is_in_workspace(builder, arena, root));
}

static void announce_distrust(Builder *builder) {
    if (!is_busy(builder))
        gdj_announce_status(&builder->news,
                            (BuildStatus){.state = BUILD_UNTRUSTED, .text = STR(UNTRUSTED_TEXT)});
}

static void on_answer(Session *session, void *context, const cJSON *result) {
    Root *root = context;
    root->is_being_asked = false;
    root->answer = gdj_str_is(gdj_json_text_at(result, "title"), CONSENT) ? TRUST_GIVEN : TRUST_WITHHELD;
    if (root->answer == TRUST_WITHHELD)
        root->commanded = 0;
    wake(session->builder);
}

static void ask_for_trust(Builder *builder, Arena *arena, Root *root) {
    cJSON *params = cJSON_CreateObject(), *actions = cJSON_AddArrayToObject(params, "actions");
    cJSON_AddNumberToObject(params, "type", MESSAGE_WARNING);
    cJSON_AddItemToObject(params, "message",
                          gdj_notice_json(gdj_str_format(
                              arena,
                              "May gdjls run Gradle in %s? A build runs the project's code, so agree "
                              "only if you trust it.",
                              root->path.data)));
    cJSON_AddStringToObject(gdj_json_append_object(actions), "title", CONSENT);
    cJSON_AddStringToObject(gdj_json_append_object(actions), "title", "Not now");
    root->is_being_asked = true;
    gdj_ask_client(builder->session, "window/showMessageRequest", params, on_answer, root);
}

// A change stays wished for, so that it is built once trust comes.
static void seek_trust(Builder *builder, Arena *arena, Root *root) {
    bool was_refused = root->answer == TRUST_WITHHELD || builder->trust == TRUST_WITHHELD;
    if (builder->session->client->supports.message_requests && (root->commanded || !was_refused)) {
        ask_for_trust(builder, arena, root);
        return;
    }
    if (root->commanded)
        gdj_show_message(
            builder->session->transport, MESSAGE_WARNING,
            builder->trust == TRUST_GIVEN
                ? gdj_str_format(
                      arena,
                      "The build in %s lies outside the trusted workspace. Open that folder to run it.",
                      root->path.data)
                : STR(UNTRUSTED_TEXT ". Set `trusted` in the server's initialization options."));
    root->commanded = 0;
    announce_distrust(builder);
}

static Trust trust_in(const cJSON *object) {
    const cJSON *value = gdj_json_at(object, "trusted");
    return !cJSON_IsBool(value) ? TRUST_UNSAID : cJSON_IsTrue(value) ? TRUST_GIVEN : TRUST_WITHHELD;
}

bool gdj_on_trust(Session *session, Arena *arena, const cJSON *params) {
    (void)arena;
    Builder *builder = session->builder;
    if (trust_in(params) == TRUST_UNSAID)
        return false;
    builder->trust = trust_in(params);
    if (builder->trust == TRUST_WITHHELD) {
        for (Root *root = builder->roots; root; root = root->next)
            root->answer = TRUST_UNSAID;
        cancel(builder);
    }
    wake(builder);
    return true;
}

// -- Builds.

static BuildSubject subject_at(const Builder *builder, Arena *arena, Str root) {
    BuildSubject subject = {0};
    for (Served *served = builder->session->projects.first; served; served = served->next)
        VEC_EACH (analysis, served->workspace->analyses)
            gdj_offer_module(arena, &subject, root, served->workspace, (*analysis)->module);
    return subject;
}

static bool misleads(const BuildSubject *subject, Str path, Str saved) {
    Language language;
    bool does = !gdj_language_of_path(path, &language);
    VEC_EACH (module, subject->modules)
        does = does || gdj_is_other_build_input(subject->workspace, *module, path) ||
               gdj_unsaved_text_misleads(subject->workspace, *module, path, saved);
    return does;
}

// Only such text counts as could make the build too small.
static bool has_unsaved_text(const Session *session, Arena *arena, Str root, const BuildSubject *subject) {
    for (const Document *document = session->documents.first; document; document = document->next) {
        BuildInput input = gdj_build_input(&session->projects, arena, document->identity);
        Str saved;
        if (gdj_paths_include(&input.roots, root) &&
            (gdj_read_file(arena, input.path, &saved) ||
             (!gdj_str_equal(saved, gdj_engine_text(document)) && misleads(subject, input.path, saved))))
            return true;
    }
    return false;
}

static BuildSubject find_subject(void *context, Arena *arena, Str root) {
    Builder *builder = context;
    if (builder->session->phase != PHASE_RUNNING)
        return (BuildSubject){0};
    gdj_session_settle(builder->session);
    BuildSubject subject = subject_at(builder, arena, root);
    subject.has_unsaved_text = has_unsaved_text(builder->session, arena, root, &subject);
    return subject;
}

static void on_start(void *context, const Workspace *workspace, BuildStatus status) {
    Builder *builder = context;
    gdj_inputs_start_build(&builder->inputs, workspace);
    gdj_announce_status(&builder->news, status);
}

static void on_log(void *builder, Str line) {
    gdj_announce_step(&((Builder *)builder)->news, line);
}

static void go_on(void *context) {
    Builder *builder = context;
    if (builder->ending_arena)
        gdj_announce_status(&builder->news, builder->ending);
    gdj_arena_free(builder->ending_arena);
    builder->ending_arena = NULL;
    wake(builder);
}

static void on_end(void *context, BuildStatus status) {
    Builder *builder = context;
    Root *root = builder->building;
    if (status.state != BUILD_CANCELLED)
        root->shows_failure = status.state == BUILD_FAILED;
    root->is_undecided = status.state != BUILD_SUCCEEDED && status.errors == 0;
    // The diagnostics come first, so that a client which waits for the status has them.
    gdj_watcher_flush(&builder->session->tracker.watcher);
    gdj_show_findings(builder->session);
    gdj_inputs_end_build(&builder->inputs);
    builder->ending_arena = gdj_arena_new();
    builder->ending = status;
    builder->ending.text = gdj_str_copy(builder->ending_arena, status.text);
    bool has_new_jar = status.state == BUILD_SUCCEEDED && gdj_makes_jar(builder->job.task);
    if (has_new_jar ? gdj_clerk_is_caught_up(builder->clerk) : gdj_clerk_has_published(builder->clerk))
        go_on(builder);
}

// A JAR that a build of ours is writing is read once, when that has been recorded.
static bool is_making_jar(void *builder) {
    return gdj_makes_jar(((Builder *)builder)->job.task);
}

static uint32_t goals_of(const Builder *builder, const Root *root) {
    static const uint32_t on_save[] = {[ON_SAVE_MANUAL] = 0,
                                       [ON_SAVE_CHECK] = GOAL_COMPILE,
                                       [ON_SAVE_AUTOMATIC] = GOAL_UPDATE,
                                       [ON_SAVE_CONSERVATIVE] = GOAL_FULL};
    const Client *client = builder->session->client;
    return root->commanded |
           (root->has_changed && !client->awaited_settings ? on_save[client->settings.on_save] : 0);
}

// Choosing a task and taking a snapshot are quick only then.
static bool is_ready_for_jar(Builder *builder, const BuildSubject *subject) {
    VEC_EACH (module, subject->modules)
        gdj_expect_snapshot(subject->workspace, *module);
    return gdj_clerk_is_caught_up(builder->clerk);
}

static void grant_wish(Builder *builder, Arena *arena, Root *root) {
    BuildSubject subject = subject_at(builder, arena, root->path);
    if (!subject.workspace) { // A change stays wished for, in case the project is mended.
        root->commanded = 0;
        return;
    }
    uint32_t goals = goals_of(builder, root);
    if (goals && !is_trusted(builder, arena, root)) {
        if (!root->is_being_asked)
            seek_trust(builder, arena, root);
        return;
    }
    if ((goals & (GOAL_UPDATE | GOAL_FULL)) && !is_ready_for_jar(builder, &subject))
        return;
    root->commanded = 0;
    root->has_changed &= builder->session->client->awaited_settings > 0;
    if (root->has_changed)
        wake_in(builder, QUIET_BEFORE_BUILD_MILLISECONDS);
    if (!goals)
        return;
    builder->building = root;
    gdj_job_start(&builder->job, root->path, goals | (root->shows_failure ? GOAL_COMPILE : 0));
}

static bool has_command(const Builder *builder) {
    for (const Root *root = builder->roots; root; root = root->next)
        if (root->commanded)
            return true;
    return false;
}

static void on_timer(uv_timer_t *timer) {
    Builder *builder = timer->data;
    if (builder->session->phase != PHASE_RUNNING)
        return;
    // A command may follow a change on disk at once, and the snapshot must have all that Gradle will see.
    if (has_command(builder))
        gdj_watcher_flush(&builder->session->tracker.watcher);
    gdj_session_settle(builder->session);
    Arena *arena = gdj_arena_new();
    for (Root *root = builder->roots; root && !is_busy(builder); root = root->next)
        grant_wish(builder, arena, root);
    gdj_arena_free(arena);
}

// -- Wishes.

static void notice(Builder *builder, Arena *arena, Str identity, bool is_saved) {
    if (gdj_str_is(gdj_path_name(identity), CONFIGURATION_FILE))
        wake_in(builder, QUIET_BEFORE_BUILD_MILLISECONDS);
    BuildInput input = gdj_build_input(&builder->session->projects, arena, identity);
    if (input.roots.count == 0)
        return;
    InputChange change = gdj_input_change(&builder->inputs, input.path, is_saved);
    if (change == INPUT_RESTLESS)
        gdj_tell_once(builder->session, MESSAGE_WARNING,
                      gdj_str_format(arena,
                                     "%.*s changes during every build, so that starts no further build.",
                                     STR_ARG(input.path)));
    VEC_EACH (path, input.roots) {
        Root *root = root_at(builder, *path);
        // Saving again is how a user tries again.
        if (change == INPUT_CHANGED ||
            (is_saved && root->is_undecided && !gdj_job_is_running(&builder->job))) {
            root->has_changed = true;
            wake_in(builder, QUIET_BEFORE_BUILD_MILLISECONDS);
        }
    }
}

void gdj_builder_notice(Builder *builder, Arena *arena, Str identity) {
    notice(builder, arena, identity, false);
}

void gdj_builder_notice_save(Builder *builder, Arena *arena, Str identity) {
    notice(builder, arena, identity, true);
}

static void command(Builder *builder, BuildGoal goal) {
    bool has_any = false, has_mistake = false;
    for (const Served *served = builder->session->projects.first; served; served = served->next) {
        if (gdj_is_loose(served->project))
            continue;
        VEC_EACH (analysis, served->workspace->analyses)
            root_at(builder, (*analysis)->module->gradle_root)->commanded |= goal;
        has_any = true;
        has_mistake |= served->workspace->analyses.count == 0;
    }
    if (has_mistake)
        gdj_show_message(builder->session->transport, MESSAGE_WARNING,
                         STR("Cannot build a project until the mistake in its settings is mended."));
    if (has_any)
        wake_in(builder, 0);
    else
        gdj_show_message(builder->session->transport, MESSAGE_WARNING,
                         STR("Cannot build: " NO_GRADLE_BUILD "."));
}

const char *const gdj_build_commands[] = {"gdjls.checkErrors", "gdjls.build", "gdjls.fullBuild",
                                          "gdjls.cancelBuild", NULL};

bool gdj_builder_execute(Builder *builder, Str name) {
    static const BuildGoal goals[] = {GOAL_COMPILE, GOAL_UPDATE, GOAL_FULL};
    size_t index = 0;
    while (gdj_build_commands[index] && !gdj_str_is(name, gdj_build_commands[index]))
        index++;
    if (index < COUNT_OF(goals))
        command(builder, goals[index]);
    else if (gdj_build_commands[index])
        cancel(builder);
    return gdj_build_commands[index] != NULL;
}

Builder *gdj_builder_new(Session *session, uv_loop_t *loop) {
    Arena *arena = gdj_arena_new();
    Builder *builder = NEW(arena, Builder);
    *builder = (Builder){.arena = arena,
                         .session = session,
                         .job = {.loop = loop, .listener = {builder, find_subject, on_start, on_log, on_end}},
                         .news = {.session = session, .on_cancel = cancel, .context = builder}};
    builder->clerk = gdj_clerk_new(session, loop, (ClerkListener){builder, is_making_jar, go_on});
    uv_timer_init(loop, &builder->timer);
    builder->timer.data = builder;
    return builder;
}

void gdj_builder_initialize(Builder *builder, const cJSON *options) {
    builder->trust = trust_in(options);
    builder->news.sends_status = cJSON_IsTrue(gdj_json_at(options, "statusNotifications"));
}

static void on_closed(uv_handle_t *timer) {
    gdj_arena_free(((Builder *)timer->data)->arena);
}

void gdj_builder_close(Builder *builder) {
    gdj_job_abandon(&builder->job);
    gdj_clerk_close(builder->clerk);
    gdj_arena_free(builder->ending_arena);
    gdj_progress_end(builder->news.progress, STR(""));
    gdj_input_history_free(&builder->inputs);
    uv_close((uv_handle_t *)&builder->timer, on_closed);
}
