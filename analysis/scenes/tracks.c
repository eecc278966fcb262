// Follows a player's libraries to their animations, and finds the tracks that reach a script. Many players
// may share those, so each is read once, and held once against each script and engine class that it reaches.
#include "analysis/scenes/world.h"

typedef struct {
    SceneFile *scene;
    SceneNode *root; // Where the paths of tracks start.
    Span library;    // The key that brings the library.
    Map *played;     // By Cue: the Bundles of a section, or a mark.
} Player;

typedef struct {
    const SceneFile *file;
    const SceneSection *section;
} Located;

typedef struct {
    Str prefix; // `tracks/0`
    const SceneEntry *type, *enabled, *path, *keys;
    Str rest; // What follows the node in the path: `property` or `property:component`.
} Track;

// What an animation or a library does to the node at one path.
typedef struct Bundle {
    Str path;
    Located animation;
    VEC(Track) tracks;                // Of an animation.
    VEC(const struct Bundle *) parts; // Of a library.
} Bundle;

typedef struct {
    Map by_path;
    VEC(Bundle *) list;
} Bundles;

// A step that is taken once. What has no part in it is NULL.
typedef struct {
    const void *animation, *library, *root, *bundle, *script, *engine_class;
} Cue;

// Its value is NULL the first time.
static MapEntry *entry_for(const Player *player, Cue cue) {
    Arena *scratch = gdj_scratch_of(player->scene);
    MapEntry *entry = gdj_map_entry(scratch, player->played, (Str){(const char *)&cue, sizeof cue});
    if (!entry->value)
        entry->key = gdj_str_copy(scratch, entry->key);
    return entry;
}

// With no `section` if it cannot be read.
static Located locate(const Player *player, const SceneFile *referrer, const SavedValue *reference) {
    Located found = {referrer, gdj_referred_section(referrer, reference)};
    if (reference->kind == SAVED_EXT_RESOURCE) {
        found.file = gdj_link_external(player->scene, referrer, reference);
        found.section = found.file ? &VEC_LAST(found.file->scene->sections) : NULL;
    }
    return found;
}

// -- Reading

static Bundle *bundle_at(Arena *scratch, Bundles *bundles, Str path) {
    MapEntry *entry = gdj_map_entry(scratch, &bundles->by_path, path);
    if (!entry->value) {
        entry->value = COPY(scratch, &(Bundle){.path = path});
        VEC_PUSH(scratch, bundles->list, entry->value);
    }
    return entry->value;
}

static void add_track(Arena *scratch, Bundles *bundles, Located animation, Track track) {
    if (!track.type || !track.path || (track.enabled && !track.enabled->value.is_true))
        return;
    track.rest = gdj_saved_text(&track.path->value);
    if (track.rest.length == 0)
        return;
    Bundle *bundle = bundle_at(scratch, bundles, gdj_str_cut(&track.rest, ':'));
    bundle->animation = animation;
    VEC_PUSH(scratch, bundle->tracks, track);
}

static const Bundles *read_animation(const Player *player, Located animation) {
    Arena *scratch = gdj_scratch_of(player->scene);
    MapEntry *entry = entry_for(player, (Cue){.animation = animation.section});
    if (entry->value)
        return entry->value;
    Bundles *bundles = entry->value = NEW(scratch, Bundles);
    Track track = {0};
    VEC_EACH (key, animation.section->keys) {
        Str prefix = gdj_str_before_last(key->name, '/'), part = gdj_str_after_last(key->name, '/');
        if (!gdj_str_equal(prefix, track.prefix)) {
            add_track(scratch, bundles, animation, track);
            track = (Track){.prefix = prefix};
        }
        track.type = gdj_str_is(part, "type") ? key : track.type;
        track.enabled = gdj_str_is(part, "enabled") ? key : track.enabled;
        track.path = gdj_str_is(part, "path") ? key : track.path;
        track.keys = gdj_str_is(part, "keys") ? key : track.keys;
    }
    add_track(scratch, bundles, animation, track);
    return bundles;
}

// Returns whether this is the first time.
static bool mark(const Player *player, Cue cue) {
    MapEntry *entry = entry_for(player, cue);
    bool is_first = !entry->value;
    entry->value = player->scene;
    return is_first;
}

static const Bundles *read_library(const Player *player, Located library) {
    Arena *scratch = gdj_scratch_of(player->scene);
    MapEntry *entry = entry_for(player, (Cue){.library = library.section});
    if (entry->value)
        return entry->value;
    Bundles *bundles = entry->value = NEW(scratch, Bundles);
    SavedItems animations = gdj_saved_items(gdj_saved_value(&library.section->keys, "_data"));
    for (uint32_t i = 1; i < animations.count; i += 2) {
        Located animation = locate(player, library.file, &animations.items[i]);
        if (!animation.section ||
            !mark(player, (Cue){.animation = animation.section, .library = library.section}))
            continue;
        VEC_EACH_VALUE (part, read_animation(player, animation)->list) {
            Bundle *bundle = bundle_at(scratch, bundles, part->path);
            VEC_PUSH(scratch, bundle->parts, part);
        }
    }
    return bundles;
}

// -- Playing

static const SavedValue *value_of(const SavedValue *dictionary, const char *key) {
    SavedItems items = gdj_saved_items(dictionary);
    for (uint32_t i = 0; i + 1 < items.count; i += 2)
        if (gdj_str_is(gdj_saved_text(&items.items[i]), key))
            return &items.items[i + 1];
    return NULL;
}

static void add_use(const Player *player, Use use, const SceneFile *file, const SavedValue *arguments) {
    PlayedTrack track = {file, file == player->scene ? use.use.span : player->library, arguments};
    use.track = COPY(player->scene->resolved, &track);
    gdj_add_use(player->scene, use);
}

static void collect_calls(const Player *player, Use use, const SceneFile *file, const SceneEntry *keys) {
    use.use.kind = USE_TRACK_METHOD;
    use.use.entry = keys;
    VEC_EACH (call, gdj_saved_items(value_of(&keys->value, "values"))) {
        const SavedValue *method = value_of(call, "method");
        if (!method || gdj_saved_text(method).length == 0)
            continue;
        use.use.name = gdj_saved_text(method);
        use.use.span = method->text_span;
        add_use(player, use, file, value_of(call, "args"));
    }
}

static void collect_property(const Player *player, Use use, const SceneFile *file, const Track *track) {
    Str rest = track->rest;
    uint32_t start = track->path->value.text_span.end - (uint32_t)rest.length;
    use.use.kind = USE_TRACK_PROPERTY;
    use.use.entry = track->path;
    use.use.name = gdj_str_cut(&rest, ':');
    use.use.span = (Span){start, start + (uint32_t)use.use.name.length};
    use.use.sets_part = rest.length > 0;
    if (use.use.name.length && !gdj_str_contains(use.use.name, STR("/")))
        add_use(player, use, file, NULL);
}

// A library's parts have none of their own.
static void play(const Player *player, const Bundle *bundle, Use use) {
    if (!mark(player, (Cue){.bundle = bundle, .script = use.use.script, .engine_class = use.engine_class}))
        return;
    VEC_EACH_VALUE (part, bundle->parts)
        play(player, part, use);
    use.use.section = bundle->animation.section;
    VEC_EACH (track, bundle->tracks) {
        Str type = gdj_saved_text(&track->type->value);
        if (gdj_str_is(type, "method") && track->keys && track->rest.length == 0)
            collect_calls(player, use, bundle->animation.file, track->keys);
        else if (gdj_str_is_one_of(type, "value bezier"))
            collect_property(player, use, bundle->animation.file, track);
    }
}

static void collect_library(const Player *player, const SavedValue *reference) {
    Located library = locate(player, player->scene, reference);
    if (!library.section || !player->root ||
        !mark(player, (Cue){.library = library.section, .root = player->root}))
        return;
    VEC_EACH_VALUE (bundle, read_library(player, library)->list) {
        SceneNode *node = gdj_node_at(player->root, bundle->path);
        if (node && node->script)
            play(player, bundle,
                 (Use){.use = {.script = node->script, .node = node},
                       .engine_class = gdj_engine_class_in(player->scene, node->engine_class)});
    }
}

void gdj_collect_tracks(SceneNode *node, Map *played) {
    if (!gdj_str_is(node->engine_class, "AnimationPlayer") &&
        !gdj_str_is(node->engine_class, "AnimationTree"))
        return;
    Str root_path = node->animation_root ? gdj_saved_text(node->animation_root) : STR("..");
    Player player = {node->scene, gdj_node_at(node, root_path), .played = played};
    VEC_EACH (key, node->section->keys) {
        player.library = key->span;
        if (gdj_str_starts_with(key->name, STR("libraries/")))
            collect_library(&player, &key->value);
        else if (gdj_str_is(key->name, "libraries"))
            for (uint32_t i = 1; i < gdj_saved_items(&key->value).count; i += 2)
                collect_library(&player, &gdj_saved_items(&key->value).items[i]);
    }
}
