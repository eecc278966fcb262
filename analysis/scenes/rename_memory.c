#include "analysis/scenes/navigation.h"
#include "analysis/scenes/rename_history.h"

typedef VEC(ClassHistory *) ClassHistories;

typedef struct {
    Str path;
    ClassHistories classes;
} SourceHistory;

// For one Godot root.
typedef struct {
    Map sources; // A SourceHistory for each path.
    Map links;   // A ClassHistory for each path or UID that a scene has written.
    StrVec new_sources;
} GameHistory;

struct RenameMemory {
    Arena *arena;
    Map games;
    ClassHistories all;
    Map outline_parts; // Of first versions.
};

RenameMemory *gdj_rename_memory_new(void) {
    Arena *arena = gdj_arena_new();
    RenameMemory *memory = NEW(arena, RenameMemory);
    memory->arena = arena;
    return memory;
}

void gdj_rename_memory_free(RenameMemory *memory) {
    if (!memory)
        return;
    VEC_EACH (history, memory->all)
        gdj_arena_free((*history)->arena);
    gdj_arena_free(memory->arena);
}

static GameHistory *game_at(const RenameMemory *memory, const GodotRoot *root) {
    return memory ? gdj_map_get(&memory->games, gdj_root_path(root)) : NULL;
}

static bool parses(const ModuleFile *file) {
    return file->compiled || (file->declared->unit && file->declared->unit->errors.count == 0);
}

// Whether the API says all that its sources will once they parse.
static bool is_settled(Analysis *analysis, const ScriptApi *api) {
    if (!api->has_unknowns)
        return true;
    for (uint32_t i = 0; i <= api->ancestors.count; i++) {
        Str name = i ? api->ancestors.items[i - 1] : api->qualified_name;
        Declaration declaration = gdj_declaration_named(analysis, name, NULL);
        if (declaration.class && !parses(gdj_file_of(declaration)))
            return false;
    }
    return api->engine_class.length > 0;
}

const Loss *gdj_loss_of(const ClassHistory *history, DeclarationKind kind, Str name) {
    const Loss *loss = history ? gdj_map_get(&history->losses, name) : NULL;
    while (loss && loss->kind != kind)
        loss = loss->namesake;
    return loss;
}

// From one version of a class to the next.
typedef struct {
    Arena *scratch;
    const ClassHistory *last;
    Str last_outline;
    ClassHistory next;
    const ScriptApi *api;
    Map earlier; // An Earlier for each packed outline that losses go back to, by its address.
} Step;

typedef struct {
    const char *address;
    const Revision *revision;
    Str copy; // For the next version, once a loss needs it.
} Earlier;

static Earlier *earlier_version(Step *step, Str packed) {
    Earlier *earlier = gdj_map_get(&step->earlier, (Str){(const char *)&packed.data, sizeof packed.data});
    if (earlier)
        return earlier;
    earlier = NEW(step->scratch, Earlier);
    *earlier = (Earlier){
        packed.data,
        .revision = gdj_revision(step->scratch, gdj_unpacked_outline(step->scratch, packed), step->api)};
    gdj_map_put(step->scratch, &step->earlier, (Str){(const char *)&earlier->address, sizeof packed.data},
                earlier);
    return earlier;
}

static void carry_loss(Step *step, Str name, Loss loss) {
    Arena *arena = step->next.arena;
    Str packed = loss.outline.length ? loss.outline : step->last_outline;
    Earlier *earlier = earlier_version(step, packed);
    const Revision *revision = earlier->revision;
    if (!gdj_outline_member(&revision->now, loss.kind, loss.latest_name)) {
        Successors successors = gdj_successors(
            step->scratch, revision, gdj_outline_member(&revision->before, loss.kind, loss.latest_name));
        loss.latest_name = successors.is_sure ? successors.members.items[0]->name : loss.latest_name;
    }
    bool is_there = gdj_registers(step->api, loss.kind, loss.latest_name);
    if (!is_there && earlier->copy.length == 0)
        earlier->copy = gdj_str_copy(arena, packed);
    MapEntry *entry = gdj_map_entry(arena, &step->next.losses, gdj_str_copy(arena, name));
    Loss *carried = NEW(arena, Loss);
    *carried = (Loss){entry->value,
                      loss.kind,
                      loss.types,
                      gdj_str_copy(arena, loss.owner),
                      gdj_str_copy(arena, loss.latest_name),
                      is_there ? STR("") : earlier->copy};
    entry->value = carried;
}

static void carry_losses(Step *step) {
    const Map *losses = &step->last->losses;
    for (uint32_t i = 0; i < losses->capacity; i++)
        for (const Loss *loss = losses->entries[i].value; loss; loss = loss->namesake)
            if (!gdj_registers(step->api, loss->kind, losses->entries[i].key))
                carry_loss(step, losses->entries[i].key, *loss);
}

// Only what scenes use is kept, or each letter typed would leave a name behind.
static void note_losses(Step *step, Scenes *scenes) {
    if (!gdj_has_lost_members(step->last_outline, step->api))
        return;
    SceneUses uses = gdj_uses_of_class(scenes, step->scratch, step->next.name);
    VEC_EACH_VALUE (use, uses) {
        DeclarationKind kind = gdj_used_kind(use->kind);
        if (kind == KIND_CLASS || gdj_registers(step->api, kind, use->name) ||
            gdj_loss_of(&step->next, kind, use->name))
            continue;
        const OutlineMember *old =
            gdj_outline_member(&earlier_version(step, step->last_outline)->revision->before, kind, use->name);
        if (old && old->is_selected)
            carry_loss(step, use->name, (Loss){NULL, kind, old->types, old->owner, .latest_name = use->name});
    }
}

// `path` must last as long as the memory. `arena` is the memory's for a first version, and otherwise its own.
static ClassHistory version_of(RenameMemory *memory, Arena *arena, Str path, const ScriptApi *api,
                               ScriptApis in_file) {
    bool is_first = arena == memory->arena;
    ClassHistory history = {.arena = is_first ? NULL : arena,
                            .name = gdj_str_copy(arena, api->qualified_name),
                            .path = path,
                            .digest = api->digest,
                            .likeness = gdj_likeness(api),
                            .outline = gdj_packed_outline(arena, api, &memory->outline_parts, is_first)};
    VEC_EACH (other, in_file)
        if (!gdj_str_equal((*other)->qualified_name, api->qualified_name))
            VEC_PUSH(arena, history.neighbours, gdj_str_copy(arena, (*other)->qualified_name));
    return history;
}

// The class of that name, or else the only one that is new to the file.
static const ScriptApi *class_now(const ClassHistory *history, ScriptApis in_file) {
    const ScriptApi *newcomer = NULL;
    uint32_t newcomers = 0;
    VEC_EACH (api, in_file) {
        if (gdj_str_equal((*api)->qualified_name, history->name))
            return *api;
        bool is_new = true;
        VEC_EACH (neighbour, history->neighbours)
            is_new &= !gdj_str_equal(*neighbour, (*api)->qualified_name);
        newcomers += is_new;
        newcomer = is_new ? *api : newcomer;
    }
    return newcomers == 1 ? newcomer : NULL;
}

ScriptApis gdj_apis_at(Arena *arena, Analysis *analysis, Str path) {
    const ModuleFile *file = gdj_map_get(&analysis->files_by_path, path);
    return file ? gdj_file_apis(arena, analysis, file, analysis->mode) : (ScriptApis){0};
}

static Str joined(Arena *arena, StrVec parts) {
    StrBuilder whole = {.arena = arena};
    VEC_EACH (part, parts)
        gdj_append(&whole, *part);
    return gdj_built(&whole);
}

static void follow(RenameMemory *memory, ClassHistory *history, Scenes *scenes, Analysis *analysis) {
    Step step = {.scratch = gdj_arena_new(), .last = history};
    ScriptApis in_file = gdj_apis_at(step.scratch, analysis, history->path);
    step.api = class_now(history, in_file);
    if (step.api && gdj_is_selected(step.api->verdict) && is_settled(analysis, step.api) &&
        (step.api->digest != history->digest || in_file.count != history->neighbours.count + 1)) {
        step.last_outline = joined(step.scratch, history->outline);
        step.next = version_of(memory, gdj_arena_new_tight(0), history->path, step.api, in_file);
        carry_losses(&step);
        note_losses(&step, scenes);
        gdj_arena_free(history->arena);
        *history = step.next;
    }
    gdj_arena_free(step.scratch);
}

static void remember_game(RenameMemory *memory, Workspace *workspace, const GodotRoot *root,
                          const SourceFiles *checked) {
    Arena *arena = memory->arena;
    GameHistory *game = game_at(memory, root);
    bool is_known = game != NULL;
    if (!is_known) {
        game = NEW(arena, GameHistory);
        gdj_map_put(arena, &memory->games, gdj_str_copy(arena, gdj_root_path(root)), game);
    }
    VEC_EACH (source, *checked) {
        SourceHistory *history = gdj_map_get(&game->sources, (*source)->path);
        if (history) {
            VEC_EACH_VALUE (class, history->classes)
                follow(memory, class, gdj_scenes(workspace), gdj_root_analysis(root));
            continue;
        }
        history = NEW(arena, SourceHistory);
        history->path = gdj_str_copy(arena, (*source)->path);
        gdj_map_put(arena, &game->sources, history->path, history);
        if (is_known)
            VEC_PUSH(arena, game->new_sources, history->path);
    }
}

void gdj_remember_sources(RenameMemory *memory, Workspace *workspace, const SourceFiles *checked) {
    VEC_EACH (root, gdj_godot_roots(workspace))
        remember_game(memory, workspace, *root, checked);
}

static ClassHistory *find_class(const GameHistory *game, const ScriptApi *api) {
    const SourceHistory *source = game ? gdj_map_get(&game->sources, api->path) : NULL;
    for (uint32_t i = 0; source && i < source->classes.count; i++)
        if (gdj_str_equal(source->classes.items[i]->name, api->qualified_name))
            return source->classes.items[i];
    return NULL;
}

static Str link_key(const ScriptLink *link) {
    return link->path ? gdj_saved_text(link->path) : gdj_saved_text(link->uid);
}

void gdj_remember_link(RenameMemory *memory, const ScriptLink *link) {
    GameHistory *game = game_at(memory, gdj_scene_root(link->scene));
    const ScriptApi *api = gdj_link_api(link);
    SourceHistory *source = api && game ? gdj_map_get(&game->sources, api->path) : NULL;
    if (!source)
        return;
    ClassHistory *history = find_class(game, api);
    if (!history) {
        if (!gdj_is_selected(api->verdict) || !is_settled(gdj_link_analysis(link), api))
            return;
        Arena *scratch = gdj_arena_new();
        history = NEW(memory->arena, ClassHistory);
        *history = version_of(memory, memory->arena, source->path, api,
                              gdj_apis_at(scratch, gdj_link_analysis(link), api->path));
        gdj_arena_free(scratch);
        VEC_PUSH(memory->arena, source->classes, history);
        VEC_PUSH(memory->arena, memory->all, history);
    }
    MapEntry *entry = gdj_map_entry(memory->arena, &game->links, link_key(link));
    entry->key = entry->value ? entry->key : gdj_str_copy(memory->arena, entry->key);
    entry->value = history;
}

const ClassHistory *gdj_history_of_class(const RenameMemory *memory, const GodotRoot *root,
                                         const ScriptApi *api) {
    return find_class(game_at(memory, root), api);
}

const ClassHistory *gdj_history_of_link(const RenameMemory *memory, const ScriptLink *link) {
    const GameHistory *game = game_at(memory, gdj_scene_root(link->scene));
    return game ? gdj_map_get(&game->links, link_key(link)) : NULL;
}

const StrVec *gdj_new_sources(const RenameMemory *memory, const GodotRoot *root) {
    const GameHistory *game = game_at(memory, root);
    return game ? &game->new_sources : NULL;
}
