// Which scenes looked at what, so that a change finds them without a search. A topic is a path, a UID, a
// class's name, or one of those below.
#ifndef GDJ_TOPICS_H
#define GDJ_TOPICS_H
#include "analysis/scenes/uses.h"

#define TOPIC_FILES STR("?files")   // Which files exist, and the UIDs that are written in them.
#define TOPIC_DAMAGE STR("?damage") // Whether any source has syntax errors.
#define TOPIC_LAST_BUILD STR("?build")
#define TOPIC_UNLINKED STR("?unlinked") // Only an index, as the names of classes are.

// Whether any class has this qualified or registered name.
static inline Str gdj_class_topic(Arena *arena, Str name) {
    return gdj_str_concat(arena, STR("?class "), name);
}

typedef struct Watch {
    struct Watch *next, **link; // Among those of its topic.
    struct Watch *older;        // Among those of its scene.
    SceneFile *scene;
} Watch;

typedef struct {
    Watch *first;
    uint64_t stamp; // For a source: a digest of what scenes can tell of it. 0 if it has not been taken.
} Topic;

typedef struct {
    Arena *arena;
    const FileStore *store; // Most topics are the paths of its files, which they borrow.
    Map by_name;
    uint32_t settled_count;
} Topics;

// The watch lives in `arena`, and is put in front of `*watches`. The result holds until topics are swept.
Topic *gdj_watch_topic(Topics *topics, Str name, Arena *arena, SceneFile *scene, Watch **watches);
void gdj_stop_watches(Watch **watches);
// A scene may be listed twice. NULL if there are none.
Watch *gdj_watchers(const Topics *topics, Str name);
// Forgets those that nobody watches, such as half-typed paths, once there are many.
void gdj_sweep_topics(Topics *topics);
#endif
