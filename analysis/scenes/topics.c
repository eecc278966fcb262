#include "analysis/scenes/topics.h"

static Topic *topic_named(Topics *topics, Str name) {
    MapEntry *entry = gdj_map_entry(topics->arena, &topics->by_name, name);
    if (!entry->value) {
        const SourceFile *source = gdj_map_get(&topics->store->by_path, name);
        entry->key = source ? source->path : gdj_str_copy(topics->arena, name);
        entry->value = NEW(topics->arena, Topic);
    }
    return entry->value;
}

Topic *gdj_watch_topic(Topics *topics, Str name, Arena *arena, SceneFile *scene, Watch **watches) {
    Topic *topic = topic_named(topics, name);
    if (topic->first && topic->first->scene == scene)
        return topic;
    Watch *watch = NEW(arena, Watch);
    *watch = (Watch){topic->first, &topic->first, *watches, scene};
    if (watch->next)
        watch->next->link = &watch->next;
    topic->first = *watches = watch;
    return topic;
}

void gdj_stop_watches(Watch **watches) {
    for (Watch *watch = *watches; watch; watch = watch->older) {
        *watch->link = watch->next;
        if (watch->next)
            watch->next->link = watch->link;
    }
    *watches = NULL;
}

Watch *gdj_watchers(const Topics *topics, Str name) {
    const Topic *topic = gdj_map_get(&topics->by_name, name);
    return topic ? topic->first : NULL;
}

void gdj_sweep_topics(Topics *topics) {
    enum { TOLERATED_TOPICS = 256 };
    if (topics->settled_count == 0)
        topics->settled_count = topics->by_name.count + 1;
    if (topics->by_name.count <= 2 * topics->settled_count + TOLERATED_TOPICS)
        return;
    Topics swept = {gdj_arena_new(), .store = topics->store};
    for (uint32_t i = 0; i < topics->by_name.capacity; i++) {
        const Topic *old = topics->by_name.entries[i].value;
        if (!old || !old->first)
            continue;
        Topic *topic = topic_named(&swept, topics->by_name.entries[i].key);
        *topic = *old;
        topic->first->link = &topic->first;
    }
    gdj_arena_free(topics->arena);
    *topics = swept;
}
