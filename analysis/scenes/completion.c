#include "analysis/scenes/completion.h"

#include "analysis/jvm/type_at.h"
#include "analysis/project/disk.h"
#include "analysis/registration/exposure.h"
#include "analysis/registration/godot_types.h"
#include "analysis/scenes/completion_site.h"
#include "analysis/scenes/uses.h"

enum { MOST_OFFERS = 500, MOST_NODES_SEEN = 5000 };

// Those that every project has, but for the ones that only text and graph editors and dialogs listen to.
static const char built_in_actions[] =
    "ui_accept ui_cancel ui_select ui_left ui_right ui_up ui_down ui_page_up "
    "ui_page_down ui_home ui_end ui_focus_next ui_focus_prev ui_menu ui_cut "
    "ui_copy ui_paste ui_undo ui_redo ui_text_submit";

typedef struct {
    Arena *arena;
    Scenes *scenes;
    Analysis *analysis;
    GodotRoot *root; // May be NULL.
    const ModuleFile *file;
    CompletionSite site;
    Str folder; // What is typed, through its last slash.
    Map offered;
    uint32_t nodes_seen;
    StringCompletion result;
} Completer;

static void offer(Completer *completer, OfferKind kind, Str value, Str detail) {
    Arena *arena = completer->arena;
    if (gdj_map_get(&completer->offered, value))
        return;
    if (completer->result.offers.count == MOST_OFFERS) {
        completer->result.is_partial = true;
        return;
    }
    value = gdj_str_copy(arena, value);
    gdj_map_put(arena, &completer->offered, value, completer);
    VEC_PUSH(arena, completer->result.offers,
             (Offer){kind, value, gdj_string_contents(arena, completer->file->source->language, value),
                     gdj_str_copy(arena, detail)});
}

// Editors match loosely, so all that has the typed letters in their order is theirs to choose from.
static bool has_typed_letters(const Completer *completer, Str value) {
    Str typed = completer->site.typed;
    for (size_t i = 0; typed.length && i < value.length; i++)
        if (gdj_str_equal_ignoring_case(gdj_str_slice(typed, 0, 1), gdj_str_slice(value, i, i + 1)))
            typed = gdj_str_from(typed, 1);
    return typed.length == 0;
}

static void offer_path(Completer *completer, OfferKind kind, Str path, Str detail) {
    if (has_typed_letters(completer, path))
        offer(completer, kind, path, detail);
}

static const SceneEntries *settings_keys(const Completer *completer, SectionKind kind) {
    static const SceneEntries none;
    Str path = gdj_path_join(completer->arena, gdj_root_path(completer->root), STR("project.godot"));
    const Scene *settings = gdj_scene_at(completer->scenes, path);
    for (uint32_t i = 0; settings && i < settings->sections.count; i++)
        if (settings->sections.items[i].kind == kind)
            return &settings->sections.items[i].keys;
    return &none;
}

static void offer_actions(Completer *completer) {
    if (completer->root)
        VEC_EACH (action, *settings_keys(completer, SECTION_INPUT))
            offer(completer, OFFER_ACTION, action->name, STR("input action"));
    for (Str rest = gdj_str(built_in_actions); rest.length;)
        offer(completer, OFFER_ACTION, gdj_str_cut(&rest, ' '), STR("built-in input action"));
}

static bool is_worth_loading(const Completer *completer, Str name) {
    ResourceKind kind = gdj_resource_kind(name);
    if (completer->site.wanted == WANTS_SCENE)
        return kind == RESOURCE_SCENE || gdj_str_ends_with(name, STR(".scn"));
    return kind != RESOURCE_UID && kind != RESOURCE_IMPORT && kind != RESOURCE_SETTINGS;
}

static void offer_files(Completer *completer) {
    Arena *arena = completer->arena;
    Str written = gdj_str_starts_with(completer->folder, STR("res://")) ? completer->folder : STR("res://");
    Str folder = gdj_disk_path(arena, completer->root, written, STR(""));
    VEC_EACH (name, gdj_names_in_folder(arena, completer->root, folder)) {
        Str path = gdj_str_concat(arena, written, *name);
        // The slash is left to be typed, which asks for what is in the folder.
        if (gdj_str_ends_with(*name, STR("/")))
            offer_path(completer, OFFER_FOLDER, gdj_str_before_last(path, '/'), STR(""));
        else if (is_worth_loading(completer, *name))
            offer_path(completer, OFFER_FILE, path, STR(""));
    }
}

static void offer_node(Completer *completer, const SceneNode *node, Str path) {
    const ScriptApi *api = node->script ? gdj_link_api(node->script) : NULL;
    Str type = api ? api->registered_name : node->engine_class.length ? node->engine_class : STR("node");
    completer->nodes_seen++;
    offer_path(completer, OFFER_NODE, path,
               gdj_str_format(completer->arena, "%.*s in %.*s", STR_ARG(type),
                              STR_ARG(gdj_path_name(gdj_scene_path(node->scene)))));
}

// The nearest first.
static void offer_descendants(Completer *completer, SceneNode *top) {
    typedef struct {
        SceneNode *node;
        Str folder;
    } Parent;
    Arena *arena = completer->arena;
    VEC(Parent) parents = {0};
    VEC_PUSH(arena, parents, (Parent){top, completer->folder});
    for (uint32_t i = 0; i < parents.count && completer->nodes_seen < MOST_NODES_SEEN; i++) {
        Parent parent = parents.items[i];
        VEC_EACH (child, gdj_node_children(arena, parent.node)) {
            Str path = gdj_str_concat(arena, parent.folder, (*child)->name);
            offer_node(completer, *child, path);
            VEC_PUSH(arena, parents, (Parent){*child, gdj_str_concat(arena, path, STR("/"))});
        }
    }
}

static void offer_nodes_around(Completer *completer, SceneNode *node) {
    Str folder = completer->folder;
    SceneNode *top = folder.length ? gdj_node_at(node, gdj_str_before_last(folder, '/')) : node;
    completer->nodes_seen++;
    if (!top)
        return;
    if (folder.length == 0 ||
        gdj_str_starts_with(gdj_str_from(completer->site.typed, folder.length), STR("%")))
        VEC_EACH (unique, gdj_unique_nodes(completer->arena, top))
            offer_node(
                completer, *unique,
                gdj_str_format(completer->arena, "%.*s%%%.*s", STR_ARG(folder), STR_ARG((*unique)->name)));
    offer_descendants(completer, top);
}

static void offer_nodes(Completer *completer, Class *class) {
    Arena *arena = completer->arena;
    if (gdj_is_user_class(class) && !gdj_str_starts_with(completer->folder, STR("/")))
        VEC_EACH (use,
                  gdj_uses_of_class(completer->scenes, arena, gdj_model_class_name(arena, class->symbol)))
            if ((*use)->kind == USE_SCRIPT && (*use)->node && completer->nodes_seen < MOST_NODES_SEEN)
                offer_nodes_around(completer, (*use)->node);
    if (completer->root)
        VEC_EACH (autoload, *settings_keys(completer, SECTION_AUTOLOAD))
            offer_path(completer, OFFER_NODE, gdj_str_concat(arena, STR("/root/"), autoload->name),
                       STR("autoload"));
}

static void offer_members(Completer *completer, Class *class, DeclarationKind kind) {
    Analysis *analysis = completer->analysis;
    Str name = gdj_model_class_name(completer->arena, class->symbol);
    const ScriptApi *api = gdj_api_named(analysis, name, analysis->mode);
    for (uint32_t i = 0; api && i < api->members.count; i++) {
        const ApiMember *member = api->members.items[i];
        if (member->kind != kind || member->is_handler)
            continue;
        Declaration declaration = gdj_declaration_named(analysis, name, member);
        if (declaration.member &&
            (completer->site.wanted != WANTS_RPC ||
             gdj_rpc(&analysis->registration, declaration.member, analysis->mode).is_present))
            offer(completer, kind == KIND_SIGNAL ? OFFER_SIGNAL : OFFER_METHOD, member->name,
                  gdj_describe(declaration, analysis->mode).signature);
    }
}

static void offer_engine_signals(Completer *completer, Class *class) {
    Program *program = completer->analysis->registration.program;
    VEC_EACH (ancestor, gdj_ancestors(program, gdj_self_type(program, class))) {
        Str rows = (*ancestor)->symbol ? gdj_library_rows(program, (*ancestor)->symbol) : STR("");
        for (LibraryRow row; gdj_library_next_row(&rows, &row);)
            if (gdj_str_is(row.kind, "val") && gdj_str_starts_with(row.type, STR("godot.core.Signal")))
                offer(completer, OFFER_SIGNAL, gdj_snake_case(completer->arena, row.name),
                      gdj_str_concat(completer->arena, STR("signal of "), (*ancestor)->symbol->name));
    }
}

static void offer_for_object(Completer *completer) {
    Wanted wanted = completer->site.wanted;
    Class *class = gdj_class_at(completer->analysis->registration.program, completer->file->declared,
                                completer->site.object);
    if (wanted == WANTS_NODE)
        offer_nodes(completer, class);
    else if (class)
        offer_members(completer, class, wanted == WANTS_SIGNAL ? KIND_SIGNAL : KIND_FUNCTION);
    if (class && wanted == WANTS_SIGNAL)
        offer_engine_signals(completer, class);
}

static void complete(Completer *completer) {
    Wanted wanted = completer->site.wanted;
    bool wants_file = wanted == WANTS_FILE || wanted == WANTS_SCENE;
    completer->result.is_partial = wants_file || wanted == WANTS_NODE;
    if (wanted == WANTS_ACTION)
        offer_actions(completer);
    else if (!wants_file)
        offer_for_object(completer);
    else if (completer->root)
        offer_files(completer);
    gdj_program_clear_scratch(completer->analysis->registration.program);
}

StringCompletion gdj_complete_string(Arena *arena, Workspace *workspace, Str path, uint32_t offset) {
    const SourceFile *source = gdj_map_get(&workspace->store->by_path, path);
    if (!source || !source->unit)
        return (StringCompletion){0};
    CompletionSite site = gdj_completion_site(arena, source->language, source->text, offset);
    Completer completer = {.arena = arena, .site = site, .result.replaced = site.replaced};
    completer.folder =
        gdj_str_slice(site.typed, 0, site.typed.length - gdj_str_after_last(site.typed, '/').length);
    // Each game that compiles the file has its own scenes.
    VEC_EACH (analysis, workspace->analyses) {
        completer.file = gdj_map_get(&(*analysis)->files_by_path, path);
        if (site.wanted == WANTS_NOTHING || !completer.file || !gdj_is_reported(completer.file))
            continue;
        completer.scenes = gdj_scenes(workspace);
        completer.analysis = *analysis;
        completer.root = gdj_root_of_module(workspace, (*analysis)->module);
        complete(&completer);
    }
    return completer.result;
}
