#include "analysis/scenes/navigation.h"

#include "analysis/registration/exposure.h"
#include "analysis/registration/godot_types.h"

FilePlace gdj_declared_place(Analysis *analysis, Str qualified_name, const ApiMember *member) {
    Declaration declaration = gdj_declaration_named(analysis, qualified_name, member);
    if (!declaration.class || gdj_file_of(declaration)->compiled)
        return (FilePlace){0};
    return (FilePlace){gdj_file_of(declaration)->source->path, gdj_source_of(declaration).name_span};
}

static bool holds(Span span, uint32_t offset) {
    return span.start <= offset && offset <= span.end;
}

// Anywhere in its heading stands for a script's `ext_resource`.
static bool is_at(const SceneUse *use, uint32_t offset) {
    return holds(use->span, offset) || (use->kind == USE_REFERENCE && holds(use->section->span, offset));
}

static FilePlace definition_of(const SceneUse *use) {
    const ScriptLink *link = use->script;
    bool is_class = gdj_used_kind(use->kind) == KIND_CLASS;
    const ApiMember *member = is_class ? NULL : gdj_used_member(use);
    FilePlace place = {0};
    if (link->status == LINK_CLASS && (is_class || member))
        place = gdj_declared_place(gdj_link_analysis(link), link->class_name, member);
    // A library's class has only its .gdj, and a file that is bound to nothing is still the one meant.
    if (place.path.length == 0 && (is_class || member) &&
        gdj_resource_at(gdj_scene_root(link->scene), link->file))
        place.path = link->file;
    return place;
}

FilePlaces gdj_scene_definitions(Workspace *workspace, Arena *arena, Str path, uint32_t offset) {
    FilePlaces places = {0};
    VEC_EACH (use, gdj_uses_in_file(gdj_scenes(workspace), arena, path)) {
        FilePlace place = is_at(*use, offset) ? definition_of(*use) : (FilePlace){0};
        bool is_wanted = place.path.length > 0;
        VEC_EACH (other, places)
            is_wanted &= other->span.start != place.span.start || !gdj_str_equal(other->path, place.path);
        if (is_wanted)
            VEC_PUSH(arena, places, place);
    }
    return places;
}

SceneUses gdj_declaration_uses(Workspace *workspace, Arena *arena, Declaration declaration) {
    const Member *member = declaration.member;
    Str class_name = gdj_model_class_name(arena, declaration.class->symbol);
    Str name = member ? gdj_snake_case(arena, member->name) : STR("");
    SceneUses uses = gdj_uses_of_member(gdj_scenes(workspace), class_name, member ? member->kind : KIND_CLASS,
                                        name),
              found = {0};
    VEC_EACH_VALUE (use, uses) {
        bool is_meant = member || use->kind == USE_SCRIPT || use->kind == USE_REFERENCE;
        if (is_meant && !(found.count && gdj_is_same_place(VEC_LAST(found), use)))
            VEC_PUSH(arena, found, use);
    }
    return found;
}

static Declarations declarations_at(Workspace *workspace, Arena *arena, FilePlace place) {
    Declarations all = {0};
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, place.path);
        if (file && all.count == 0)
            all = gdj_declarations_at(arena, *analysis, file, place.span.start);
    }
    return all;
}

FilePlaces gdj_scene_references(Workspace *workspace, Arena *arena, Str path, uint32_t offset,
                                bool with_declaration) {
    FilePlaces declared = gdj_scene_definitions(workspace, arena, path, offset), places = {0};
    FilePlace origin = declared.count ? declared.items[0] : (FilePlace){path, {offset, offset}};
    if (declared.count && with_declaration)
        VEC_PUSH(arena, places, origin);
    VEC_EACH (declaration, declarations_at(workspace, arena, origin))
        VEC_EACH (use, gdj_declaration_uses(workspace, arena, *declaration))
            VEC_PUSH(arena, places, (FilePlace){gdj_use_path(*use), (*use)->span});
    return places;
}

static uint32_t count_files(SceneUses uses, uint32_t kinds, ResourceKind file_kind) {
    uint32_t count = 0;
    Str last = {0};
    VEC_EACH (use, uses) {
        Str path = gdj_use_path(*use);
        if (kinds >> (*use)->kind & 1 && !gdj_str_equal(path, last) && gdj_resource_kind(path) == file_kind) {
            count++;
            last = path;
        }
    }
    return count;
}

static void add_count(StrBuilder *words, const char *opening, uint32_t count, const char *noun) {
    if (count)
        gdj_append_format(words, "%s%u %s%s", opening, count, noun, count == 1 ? "" : "s");
}

Str gdj_usage_words(Arena *arena, SceneUses uses) {
    static const struct {
        uint32_t kinds;
        const char *words;
    } ways[] = {{1 << USE_SCRIPT, "attached in "},
                {1 << USE_KEY, "saved in "},
                {1 << USE_SIGNAL | 1 << USE_METHOD, "connected in "},
                {1 << USE_TRACK_PROPERTY, "animated in "},
                {1 << USE_TRACK_METHOD, "called by an animation in "}};
    StrBuilder words = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        uint32_t scenes = count_files(uses, ways[i].kinds, RESOURCE_SCENE);
        uint32_t resources = count_files(uses, ways[i].kinds, RESOURCE_TEXT);
        gdj_append(&words, words.length && scenes + resources ? STR(", ") : STR(""));
        add_count(&words, ways[i].words, scenes, "scene");
        add_count(&words, scenes ? " and " : ways[i].words, resources, "resource");
    }
    if (count_files(uses, 1 << USE_SCRIPT, RESOURCE_SETTINGS))
        gdj_append(&words, words.length ? STR(", autoloaded") : STR("autoloaded"));
    return gdj_built(&words);
}

Str gdj_scene_usage(Workspace *workspace, Arena *arena, Declaration declaration) {
    return gdj_usage_words(arena, gdj_declaration_uses(workspace, arena, declaration));
}
