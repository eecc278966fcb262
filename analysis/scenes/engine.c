#include "analysis/scenes/engine.h"

#include "analysis/jvm/library.h"
#include "analysis/registration/godot_types.h"

#include <stdio.h>

#define PACKAGE "godot.api"

struct EngineClass {
    Engine *engine;
    Str name;
    EngineClass *parent;
    bool has_members;
    Map members[KIND_FUNCTION + 1]; // By folded name.
    Map callbacks;                  // The virtual functions, by their folded names.
};

// What Godot has and the binding lacks or calls otherwise, with the keys that earlier Godot 4 saved and still
// loads. A key `x` is also taken for the engine's if the class has `set_x`.
static const struct {
    const char *class;
    DeclarationKind kind;
    const char *names;
} hidden_members[] = {
    {"Object", KIND_FUNCTION, "free get_class get_script set_script notification to_string wait"},
    {"Object", KIND_PROPERTY, "script"},
    {"AnimatedSprite2D", KIND_PROPERTY, "frames playing"},
    {"AnimatedSprite3D", KIND_PROPERTY, "frames playing"},
    {"AnimationMixer", KIND_PROPERTY, "libraries"},
    {"AnimationNode", KIND_PROPERTY, "filters"},
    {"AnimationNodeBlendTree", KIND_PROPERTY, "node_connections"},
    {"AnimationNodeStateMachine", KIND_PROPERTY, "transitions"},
    {"AnimationPlayer", KIND_PROPERTY,
     "blend_times method_call_mode playback_active playback_process_mode playback_speed"},
    {"AnimationTree", KIND_PROPERTY, "process_callback"},
    {"AudioListener2D", KIND_PROPERTY, "current"},
    {"AudioListener3D", KIND_PROPERTY, "current"},
    {"Bone2D", KIND_PROPERTY, "default_length"},
    {"BoneAttachment3D", KIND_PROPERTY, "bone_name external_skeleton"},
    {"Camera2D", KIND_PROPERTY, "current"},
    {"Control", KIND_PROPERTY, "layout_mode"},
    {"GraphEdit", KIND_PROPERTY, "arrange_nodes_button_hidden snap_distance use_snap"},
    {"GridMap", KIND_PROPERTY, "baked_meshes data"},
    {"ItemList", KIND_PROPERTY, "items"},
    {"NavigationAgent2D", KIND_PROPERTY, "target_location time_horizon"},
    {"NavigationAgent3D", KIND_PROPERTY, "agent_height_offset ignore_y target_location time_horizon"},
    {"NavigationLink2D", KIND_PROPERTY, "end_location start_location"},
    {"NavigationLink3D", KIND_PROPERTY, "end_location start_location"},
    {"NavigationRegion2D", KIND_PROPERTY, "navpoly"},
    {"NavigationRegion3D", KIND_PROPERTY, "navmesh"},
    {"OptionButton", KIND_PROPERTY, "items"},
    {"PhysicalBone3D", KIND_PROPERTY, "bone_name"},
    {"Polygon2D", KIND_PROPERTY, "bones"},
    {"PopupMenu", KIND_PROPERTY, "items"},
    {"SoftBody3D", KIND_PROPERTY, "pinned_points"},
    {"SpriteFrames", KIND_PROPERTY, "animations"},
    {"TextureRect", KIND_PROPERTY, "expand ignore_texture_size"},
    {"TileMap", KIND_PROPERTY, "cell_quadrant_size format tile_data"},
    {"TileMapPattern", KIND_PROPERTY, "tile_data"},
    {"VisualInstance3D", KIND_PROPERTY, "extents"},
};

Str gdj_fold_name(Str name, FoldedName *room) {
    size_t length = 0;
    for (size_t i = 0; name.length <= LONGEST_NAME && i < name.length; i++)
        if (name.data[i] != '_')
            room->letters[length++] =
                (char)(name.data[i] + (name.data[i] >= 'A' && name.data[i] <= 'Z' ? 'a' - 'A' : 0));
    return (Str){room->letters, length};
}

static Str folded_copy(Arena *arena, Str name) {
    FoldedName room;
    return gdj_str_copy(arena, gdj_fold_name(name, &room));
}

static Str rows_of(const char *before, Str class_name, const char *after) {
    char prefix[2 * LONGEST_NAME];
    snprintf(prefix, sizeof prefix, PACKAGE "%s%.*s%s\t", before, STR_ARG(class_name), after);
    return gdj_lines_with_prefix(gdj_library_table_text(), gdj_str(prefix));
}

// The recursion is as deep as the engine's hierarchy.
EngineClass *gdj_engine_class(Engine *engine, Str name) {
    EngineClass *class = gdj_map_get(&engine->classes, name);
    if (class || name.length == 0 || name.length > LONGEST_NAME)
        return class;
    Str rows = rows_of("\t", name, "");
    LibraryRow row;
    if (!gdj_library_next_row(&rows, &row) || !gdj_str_ends_with(row.flags, STR("base")) ||
        !gdj_str_equal(row.name, name))
        return NULL;
    class = NEW(engine->arena, EngineClass);
    *class = (EngineClass){
        engine, row.name,
        .parent = gdj_engine_class(engine, gdj_str_after_last(gdj_library_next_item(&row.type), '.'))};
    gdj_map_put(engine->arena, &engine->classes, row.name, class);
    return class;
}

bool gdj_engine_extends(const EngineClass *class, const EngineClass *ancestor) {
    while (class && class != ancestor)
        class = class->parent;
    return class != NULL;
}

Str gdj_engine_class_name(const EngineClass *class) {
    return class->name;
}

static EngineMember *add_member(EngineClass *class, DeclarationKind kind, Str name) {
    Arena *arena = class->engine->arena;
    MapEntry *entry = gdj_map_entry(arena, &class->members[kind], folded_copy(arena, name));
    if (!entry->value) {
        EngineMember *member = entry->value = NEW(arena, EngineMember);
        member->fewest = UINT32_MAX;
    }
    return entry->value;
}

static void add_method(EngineClass *class, LibraryRow row) {
    uint32_t fewest = 0, most = 0;
    while (row.parameters.length) {
        Str parameter = gdj_library_next_item(&row.parameters);
        bool is_vararg = gdj_str_ends_with(parameter, STR("..."));
        fewest += !is_vararg && !gdj_str_ends_with(parameter, STR("="));
        most = is_vararg || most == UINT32_MAX ? UINT32_MAX : most + 1;
    }
    EngineMember *method = add_member(class, KIND_FUNCTION, row.name);
    method->fewest = fewest < method->fewest ? fewest : method->fewest;
    method->most = most > method->most ? most : method->most;
    if (gdj_str_starts_with(row.name, STR("set")))
        add_member(class, KIND_PROPERTY, gdj_str_from(row.name, strlen("set")));
}

// Rows for Java alone repeat the others, and those with an underscore are callbacks for scripts to supply.
static void add_rows(EngineClass *class, Str rows) {
    for (LibraryRow row; gdj_library_next_row(&rows, &row);) {
        if (row.name.data[0] == '_')
            gdj_map_put(class->engine->arena, &class->callbacks, folded_copy(class->engine->arena, row.name),
                        class);
        if (row.name.data[0] < 'a' || gdj_str_contains(row.flags, STR("java")))
            continue;
        if (gdj_str_is(row.kind, "fun"))
            add_method(class, row);
        else if (gdj_str_is(row.kind, "val") && gdj_str_starts_with(row.type, STR("godot.core.Signal")))
            add_member(class, KIND_SIGNAL, row.name)->type = row.type;
        else
            add_member(class, KIND_PROPERTY, row.name);
    }
}

static void add_members(EngineClass *class) {
    class->has_members = true;
    add_rows(class, rows_of(".", class->name, ""));
    add_rows(class, rows_of(".", class->name, ".Companion"));
    for (size_t i = 0; i < COUNT_OF(hidden_members); i++)
        if (gdj_str_is(class->name, hidden_members[i].class))
            for (Str names = gdj_str(hidden_members[i].names); names.length;)
                *add_member(class, hidden_members[i].kind, gdj_str_cut(&names, ' ')) =
                    (EngineMember){.most = UINT32_MAX};
}

// The engine's names are in snake case, so a camel-case one is a mistake that folding must not excuse.
static bool could_be_engine_name(Str name) {
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] >= 'A' && name.data[i] <= 'Z')
            return false;
    return name.length && name.length <= LONGEST_NAME && name.data[0] != '_';
}

const EngineMember *gdj_engine_member(EngineClass *class, DeclarationKind kind, Str name) {
    if (!could_be_engine_name(name))
        return NULL;
    FoldedName room;
    Str folded = gdj_fold_name(name, &room);
    const EngineMember *member = NULL;
    for (; class && !member; class = class->parent) {
        if (!class->has_members)
            add_members(class);
        member = gdj_map_get(&class->members[kind], folded);
    }
    return member;
}

bool gdj_is_engine_callback(EngineClass *class, Str name) {
    if (!gdj_str_starts_with(name, STR("_")) || name.length > LONGEST_NAME)
        return false;
    FoldedName room;
    Str folded = gdj_fold_name(name, &room);
    for (; class; class = class->parent) {
        if (!class->has_members)
            add_members(class);
        if (gdj_map_get(&class->callbacks, folded))
            return true;
    }
    return false;
}

static ApiType type_of_argument(Str written) {
    static const char *const renamed[][2] = {
        {"Boolean", "bool"}, {"Long", "int"}, {"Double", "float"}, {"VariantArray", "Array"}};
    Str qualified = gdj_str_cut(&written, '<'), name = gdj_str_after_last(qualified, '.');
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        name = gdj_str_is(name, renamed[i][0]) ? gdj_str(renamed[i][1]) : name;
    bool is_object = gdj_str_is(gdj_str_before_last(qualified, '.'), PACKAGE);
    return (ApiType){is_object ? VARIANT_OBJECT : gdj_variant_id(name), name,
                     .engine_class = is_object ? name : STR(""), .is_any = gdj_str_is(name, "Any")};
}

ApiTypes gdj_engine_signal_types(Arena *arena, const EngineMember *signal) {
    ApiTypes types = {0};
    Str rest = signal->type;
    gdj_str_cut(&rest, '<');
    for (size_t i = 0, start = 0, depth = 1; i < rest.length; i++) {
        depth += rest.data[i] == '<';
        depth -= rest.data[i] == '>';
        if (depth == 0 || (depth == 1 && rest.data[i] == ',')) {
            VEC_PUSH(arena, types, type_of_argument(gdj_str_slice(rest, start, i)));
            start = i + 1;
        }
    }
    return types;
}
