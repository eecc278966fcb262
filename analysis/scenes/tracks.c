// Follows a player's libraries to their animations, and finds the tracks that reach a script.
#include "analysis/scenes/world.h"

typedef struct {
    SceneFile *scene;
    SceneNode *root; // Where the paths of tracks start.
    Span library;    // The key that brings the library.
    Map seen;        // The sections already followed, by address.
} Player;

typedef struct {
    const SceneFile *file;
    const SceneSection *section;
} Located;

typedef struct {
    Str prefix; // `tracks/0`
    const SceneEntry *type, *enabled, *path, *keys;
} Track;

// With no `section` if it cannot be read, or has been followed before.
static Located locate(Player *player, const SceneFile *referrer, const SavedValue *reference) {
    Located found = {referrer, gdj_referred_section(referrer, reference)};
    if (reference->kind == SAVED_EXT_RESOURCE) {
        found.file = gdj_link_external(player->scene, referrer, reference);
        found.section = found.file ? &VEC_LAST(found.file->scene->sections) : NULL;
    }
    if (!found.section)
        return found;
    Arena *scratch = gdj_scratch_of(player->scene);
    Str address = gdj_str_copy(scratch, (Str){(const char *)&found.section, sizeof(const SceneSection *)});
    MapEntry *entry = gdj_map_entry(scratch, &player->seen, address);
    found.section = entry->value ? NULL : found.section;
    entry->value = player;
    return found;
}

static const SavedValue *value_of(const SavedValue *dictionary, const char *key) {
    SavedItems items = gdj_saved_items(dictionary);
    for (uint32_t i = 0; i + 1 < items.count; i += 2)
        if (gdj_str_is(gdj_saved_text(&items.items[i]), key))
            return &items.items[i + 1];
    return NULL;
}

static void collect_calls(const Player *player, Use use, const SceneEntry *keys) {
    const SavedValue *calls = value_of(&keys->value, "values");
    use.use.kind = USE_TRACK_METHOD;
    use.use.entry = keys;
    VEC_EACH (call, gdj_saved_items(calls)) {
        const SavedValue *method = value_of(call, "method");
        if (!method || gdj_saved_text(method).length == 0)
            continue;
        use.use.name = gdj_saved_text(method);
        use.use.span = method->text_span;
        use.arguments = value_of(call, "args");
        gdj_add_use(player->scene, use);
    }
}

// `rest` is what follows the node in the path: `property` or `property:component`.
static void collect_property(const Player *player, Use use, const SceneEntry *path, Str rest) {
    uint32_t start = path->value.text_span.end - (uint32_t)rest.length;
    use.use.kind = USE_TRACK_PROPERTY;
    use.use.entry = path;
    use.use.name = gdj_str_cut(&rest, ':');
    use.use.span = (Span){start, start + (uint32_t)use.use.name.length};
    use.use.sets_part = rest.length > 0;
    if (use.use.name.length && !gdj_str_contains(use.use.name, STR("/")))
        gdj_add_use(player->scene, use);
}

static void collect_track(const Player *player, Located animation, const Track *track) {
    if (!track->type || !track->path || (track->enabled && !track->enabled->value.is_true))
        return;
    Str rest = gdj_saved_text(&track->path->value), type = gdj_saved_text(&track->type->value);
    SceneNode *node = rest.length ? gdj_node_at(player->root, gdj_str_cut(&rest, ':')) : NULL;
    if (!node || !node->script)
        return;
    Use use = {.use = {.path = &animation.file->path,
                       .script = node->script,
                       .node = node,
                       .section = animation.section},
               .place = animation.file == player->scene ? (Span){0} : player->library,
               .engine_class = gdj_engine_class_in(player->scene, node->engine_class)};
    if (gdj_str_is(type, "method") && track->keys && rest.length == 0)
        collect_calls(player, use, track->keys);
    else if (gdj_str_is_one_of(type, "value bezier"))
        collect_property(player, use, track->path, rest);
}

static void collect_animation(const Player *player, Located animation) {
    Track track = {0};
    VEC_EACH (key, animation.section->keys) {
        Str prefix = gdj_str_before_last(key->name, '/'), part = gdj_str_after_last(key->name, '/');
        if (!gdj_str_equal(prefix, track.prefix)) {
            collect_track(player, animation, &track);
            track = (Track){.prefix = prefix};
        }
        track.type = gdj_str_is(part, "type") ? key : track.type;
        track.enabled = gdj_str_is(part, "enabled") ? key : track.enabled;
        track.path = gdj_str_is(part, "path") ? key : track.path;
        track.keys = gdj_str_is(part, "keys") ? key : track.keys;
    }
    collect_track(player, animation, &track);
}

static void collect_library(Player *player, const SavedValue *reference) {
    Located library = locate(player, player->scene, reference);
    SavedItems animations =
        gdj_saved_items(library.section ? gdj_saved_value(&library.section->keys, "_data") : NULL);
    for (uint32_t i = 1; i < animations.count; i += 2) {
        Located animation = locate(player, library.file, &animations.items[i]);
        if (animation.section)
            collect_animation(player, animation);
    }
}

void gdj_collect_tracks(SceneNode *node) {
    if (!gdj_str_is(node->engine_class, "AnimationPlayer") &&
        !gdj_str_is(node->engine_class, "AnimationTree"))
        return;
    Player player = {
        node->scene,
        .root = gdj_node_at(node, node->animation_root ? gdj_saved_text(node->animation_root) : STR(".."))};
    VEC_EACH (key, node->section->keys) {
        player.library = key->span;
        if (gdj_str_starts_with(key->name, STR("libraries/")))
            collect_library(&player, &key->value);
        else if (gdj_str_is(key->name, "libraries"))
            for (uint32_t i = 1; i < gdj_saved_items(&key->value).count; i += 2)
                collect_library(&player, &gdj_saved_items(&key->value).items[i]);
    }
}
