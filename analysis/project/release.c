// Each piece of evidence allows some targets. The pieces are taken from the most to the least reliable, and
// one that contradicts those before it is ignored. The newest target that is left is the answer.
#include "analysis/project/release.h"

#include "analysis/project/gradle_plugins.h"
#include "analysis/project/sources.h"

#include <stdlib.h>

enum {
    ONLY_1_0 = 1 << TARGET_1_0,
    ONLY_0_17 = 1 << TARGET_0_17,
    ONLY_0_16 = 1 << TARGET_0_16,
    ONLY_0_14 = 1 << TARGET_0_14,
    UP_TO_0_16 = ONLY_0_16 | ONLY_0_14,
    UP_TO_0_17 = ONLY_0_17 | UP_TO_0_16,
    ANY_TARGET = (1 << TARGET_COUNT) - 1,
};
enum { OLDEST_MINOR_VERSION = 11, MOST_SOURCES_SAMPLED = 64 };

#define OLD_ANNOTATIONS "RegisterClass RegisterFunction RegisterProperty RegisterSignal RegisterConstructor"

typedef struct {
    const char *names;
    uint32_t targets;
} Clue;

static const Clue root_files[] = {
    {"addons/jvm/jvm.gdextension godot_jvm_configuration.json", ONLY_1_0},
    {"godot_kotlin_configuration.json", UP_TO_0_17},
};

static const Clue setting_names[] = {
    {"registration toolchain isCustomApiEnabled apiJsonFile", ONLY_1_0},
    {"annotationProcessingMode", ONLY_0_17},
    {"isFqNameRegistrationEnabled classPrefix registrationFileBaseDir isRegistrationFileHierarchyEnabled "
     "isRegistrationFileGenerationEnabled",
     UP_TO_0_16},
    {"registrationNameMode registrationFilesDirectory registrationFilesLayoutMode disableGdj javaVersion "
     "kotlinVersion scalaVersion",
     ONLY_0_17 | ONLY_0_16},
};

// `Script` is no clue: the published policy has it too.
static const Clue annotation_names[] = {
    {OLD_ANNOTATIONS, UP_TO_0_16},
    {"Storage Group Subgroup Category", ONLY_1_0},
};

typedef struct {
    Discovery *discovery;
    Module *module;
    uint32_t targets;
} Inquiry;

static bool is_settled(const Inquiry *inquiry) {
    return (inquiry->targets & (inquiry->targets - 1)) == 0;
}

static bool would_narrow(const Inquiry *inquiry, uint32_t targets) {
    uint32_t left = inquiry->targets & targets;
    return left != 0 && left != inquiry->targets;
}

// The origin is the first piece of evidence that pointed to the final answer.
static void narrow(Inquiry *inquiry, uint32_t targets, Origin origin, const char *kind, Str detail) {
    if (!would_narrow(inquiry, targets))
        return;
    inquiry->targets &= targets;
    Module *module = inquiry->module;
    if (module->target_origin.kind != ORIGIN_DEFAULT && (inquiry->targets & 1U << module->target))
        return;
    module->target = (TargetId)__builtin_ctz(inquiry->targets);
    module->target_origin = origin;
    module->target_origin.evidence =
        gdj_str_format(inquiry->discovery->arena, "%s %.*s", kind, STR_ARG(detail));
}

static uint32_t targets_of(const Clue *clues, size_t count, Str name) {
    for (size_t i = 0; i < count; i++)
        if (gdj_str_is_one_of(name, clues[i].names))
            return clues[i].targets;
    return ANY_TARGET;
}

typedef struct {
    unsigned long major, minor;
    TargetId target;
} Release;

// False unless `version` starts with two numbers.
static bool read_release(Arena *arena, Str version, Release *release) {
    const char *digits = gdj_str_copy(arena, version).data;
    char *point, *end;
    unsigned long major = strtoul(digits, &point, 10);
    if (point == digits || *point != '.')
        return false;
    unsigned long minor = strtoul(point + 1, &end, 10);
    Str number = gdj_str_cut(&version, '-'), stage = gdj_str_cut(&version, '-');
    bool is_early_1_0 = gdj_str_is(number, "1.0.0") && gdj_str_is_one_of(stage, "dev1 dev2");
    TargetId target = major > 0     ? (is_early_1_0 ? TARGET_0_17 : TARGET_1_0)
                      : minor > 17  ? TARGET_1_0
                      : minor == 17 ? TARGET_0_17
                      : minor >= 15 ? TARGET_0_16
                                    : TARGET_0_14;
    *release = (Release){major, minor, target};
    return end != point + 1;
}

static bool predates_targets(Release release) {
    return release.major == 0 && release.minor < OLDEST_MINOR_VERSION;
}

Str gdj_release_as_target_message(Arena *arena, Str typed) {
    Release release;
    // A higher number is the engine's version, which does not tell the plugin's.
    if (!read_release(arena, gdj_str_from(typed, gdj_str_starts_with(typed, STR("v"))), &release) ||
        release.major > 1)
        return STR("");
    return gdj_str_format(arena, "unknown target `%.*s`; use `%s`, which %s", STR_ARG(typed),
                          gdj_target(release.target)->name,
                          predates_targets(release) ? "is the oldest" : "covers that release");
}

static void weigh_version(Inquiry *inquiry, Setting version) {
    Release release;
    if (!read_release(inquiry->discovery->arena, version.text, &release))
        return;
    inquiry->module->predates_targets = predates_targets(release);
    narrow(inquiry, 1U << release.target, version.origin, "plugin version", version.text);
}

static void weigh_plugin(Inquiry *inquiry, const GradleProject *project) {
    weigh_version(inquiry, gdj_godot_plugin_version(project));
    Setting id = project->godot_id;
    if (gdj_is_known(id))
        narrow(inquiry, gdj_str_is(id.text, GODOT_PLUGIN_ID) ? ONLY_1_0 : UP_TO_0_17, id.origin, "plugin",
               id.text);
}

static void weigh_root_files(Inquiry *inquiry) {
    Str root = inquiry->module->godot_root;
    for (size_t i = 0; i < COUNT_OF(root_files); i++) {
        if (!would_narrow(inquiry, root_files[i].targets))
            continue;
        Str path = gdj_consult(inquiry->discovery, root, root_files[i].names);
        if (path.length)
            narrow(inquiry, root_files[i].targets,
                   (Origin){.kind = ORIGIN_FILE, .path = path, .text = STR("")}, "file",
                   gdj_path_relative(inquiry->discovery->arena, root, path));
    }
}

static void weigh_setting_names(Inquiry *inquiry, const GradleProject *project) {
    VEC_EACH (statement, project->statements) {
        Steps steps = statement->steps;
        if (gdj_steps_take(&steps, "godot") && steps.count)
            narrow(inquiry, targets_of(setting_names, COUNT_OF(setting_names), steps.items[0].name),
                   gdj_statement_origin(ORIGIN_FILE, statement), "setting", steps.items[0].name);
    }
}

// The origin outlives the head that was read, and shows the whole file.
static void narrow_by_source(Inquiry *inquiry, uint32_t targets, Str path, Token name) {
    TextFile file = {.path = path};
    if (would_narrow(inquiry, targets) && !gdj_read_file(inquiry->discovery->arena, path, &file.text) &&
        name.span.end <= file.text.length)
        narrow(inquiry, targets, gdj_origin(ORIGIN_FILE, &file, name.span), "import of", name.text);
}

static bool accept(Lexer *lexer, const char *text) {
    Lexer ahead = *lexer;
    bool is_there = gdj_token_is(gdj_lexer_next(&ahead), text);
    *lexer = is_there ? ahead : *lexer;
    return is_there;
}

// After `import godot.`. Returns whether the import is `godot.annotation.*`.
static bool weigh_import(Inquiry *inquiry, Str path, Lexer lexer) {
    bool is_annotation = accept(&lexer, "annotation") && accept(&lexer, ".");
    bool is_list = accept(&lexer, "{");
    do {
        Token name = gdj_lexer_next(&lexer);
        if (is_annotation && gdj_str_is_one_of(name.text, "* _"))
            return true;
        // Up to 0.11 the engine's classes were in the package `godot` itself.
        bool is_old_class =
            !is_annotation && name.kind == TOKEN_WORD && name.text.data[0] >= 'A' && name.text.data[0] <= 'Z';
        if (is_annotation || is_old_class)
            narrow_by_source(inquiry,
                             is_old_class
                                 ? ONLY_0_14
                                 : targets_of(annotation_names, COUNT_OF(annotation_names), name.text),
                             path, name);
    } while (is_list && accept(&lexer, ","));
    return false;
}

static void weigh_source(Inquiry *inquiry, Arena *scratch, const SourceEntry *source) {
    Str head = {0};
    gdj_read_head(scratch, source->path, SOURCE_HEAD_BYTES, &head);
    Lexer lexer = gdj_lexer(source->language, head, (Span){0, (uint32_t)head.length});
    bool imports_all = false;
    for (Token token, previous = {0}; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END; previous = token) {
        if (gdj_token_is(token, "import") && accept(&lexer, "godot") && accept(&lexer, "."))
            imports_all |= weigh_import(inquiry, source->path, lexer);
        // Only the old names count under a wildcard: a game may well have a `Group` of its own.
        else if (imports_all && gdj_token_is(previous, "@") && gdj_str_is_one_of(token.text, OLD_ANNOTATIONS))
            narrow_by_source(inquiry, UP_TO_0_16, source->path, token);
    }
}

// A sample spread over the whole module, since one package may hold no script at all.
static void weigh_sources(Inquiry *inquiry) {
    const Module *module = inquiry->module;
    Arena *scratch = gdj_arena_new();
    uint32_t stride = (module->sources.count + MOST_SOURCES_SAMPLED - 1) / MOST_SOURCES_SAMPLED;
    for (uint32_t i = 0; i < module->sources.count && !is_settled(inquiry); i += stride)
        if (module->sources.items[i].role == ROLE_SCRIPT)
            weigh_source(inquiry, scratch, &module->sources.items[i]);
    gdj_arena_free(scratch);
}

void gdj_detect_target(Discovery *discovery, const GradleProject *project, Module *module) {
    Inquiry inquiry = {discovery, module, ANY_TARGET};
    module->target = project ? TARGET_1_0 : TARGET_DOCUMENTED;
    if (project)
        weigh_plugin(&inquiry, project);
    weigh_root_files(&inquiry);
    if (project)
        weigh_setting_names(&inquiry, project);
    module->target_follows_sources = !is_settled(&inquiry);
    weigh_sources(&inquiry);
    if (module->target_origin.kind == ORIGIN_DEFAULT)
        module->target_origin.evidence = STR("nothing shows a release");
}
