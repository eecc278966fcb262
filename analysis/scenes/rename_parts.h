// What the files of the survey of renames share. Private to them.
#ifndef GDJ_RENAME_PARTS_H
#define GDJ_RENAME_PARTS_H
#include "analysis/bytecode/archive.h"
#include "analysis/scenes/lists.h"
#include "analysis/scenes/navigation.h"
#include "analysis/scenes/rename_gdscript.h"
#include "analysis/scenes/rename_history.h"

enum { MOST_CHOICES = 5 };

typedef struct {
    Workspace *workspace;
    Scenes *scenes;
    RenameMemory *memory; // NULL unless there is an editor.
    GdscriptIndex *gdscript;

    // Thousands of findings may ask the same question, so answers are kept until the next update.
    Arena *arena;
    Map answers;
    uint64_t update_count;

    // What takes a look at every script is kept until files come or go, or there is a new build.
    Arena *index_arena;
    Map indexes;
    Archive jar; // Open only during one call to the survey, since a build has to replace it.

    // The links that lead nowhere are kept until a scene with one changes.
    Arena *orphan_arena;
    struct Orphanage *orphanage;
    uint64_t unlinked_changes;
} Renames;

// Where the answer to a question about one game is kept. It is NULL at first.
PRINTF_LIKE(3) void **gdj_answer(Renames *renames, const GodotRoot *root, const char *format, ...);

// -- rename_members.c

// What became of a member that a scene names and its class does not register.
typedef struct {
    bool was_registered; // By an earlier version, as far as anything tells.
    Str owner;           // The class that declared it, or else the one that seems to now.
    Successors successors;
} MemberFate;

// NULL for any other use, and while it cannot be told.
const MemberFate *gdj_member_fate(Renames *renames, const SceneUse *use);

// -- rename_member_fixes.c

// Appends one for each name that it may have now, unless `fixes` has that.
void gdj_add_member_fixes(Renames *renames, Arena *arena, const SceneUse *use, Fixes *fixes);

// -- rename_evidence.c

// Whether the last build speaks against `new` being the used member. `built` is that member, or NULL.
bool gdj_seems_unrelated(Renames *renames, const SceneUse *use, const ApiMember *built, const ApiMember *new);
void gdj_close_built_jar(Renames *renames);

// -- rename_rule.c

// The class in whose source the use calls for a finding, or NULL.
const ScriptApi *gdj_class_to_warn(Renames *renames, const SceneUse *use);
void gdj_check_used_by_scene(Renames *renames, Arena *arena, Str path, Findings *findings);
// Those that a finding of any survey is about.
SceneUses gdj_uses_behind(Renames *renames, Arena *arena, Str path, const Finding *finding);
// Adds related places to a scene's own findings, where no finding in the script has them.
void gdj_list_gdscript_uses(Renames *renames, Arena *arena, Str path, Findings *findings);

// -- rename_classes.c

// Which class a link that leads nowhere may have meant.
typedef struct {
    ScriptApis classes;
    bool is_sure; // There is one, and nothing else explains it.
} ClassFate;

// `uses` are all those through links that are written like the first's.
ClassFate gdj_class_fate(Renames *renames, SceneUses uses);
// A class is certain for a link only if the two have a clue in common.
typedef VEC(uint64_t) Clues;
Clues gdj_clues_of_link(Renames *renames, const ScriptLink *link);
Clues gdj_clues_of_class(Renames *renames, GodotRoot *root, const ScriptApi *api);
// Of the file that the link's path names. Empty for a bare UID.
Str gdj_written_stem(const ScriptLink *link);
// What the link's file lists, if that is a .gdj. Otherwise it is empty.
Outline gdj_outline_at(Renames *renames, const ScriptLink *link);

// -- rename_orphans.c

// The uses through links that lead nowhere, and are written alike.
typedef struct {
    SceneUses uses;
    ClassFate fate;
} Orphans;

// Those that the link is among. They hold until the next update. NULL if it is no such link.
const Orphans *gdj_orphans_like(Renames *renames, const ScriptLink *link);
// The uses through links that lead nowhere and certainly meant this class.
SceneUses gdj_uses_left_behind(Renames *renames, GodotRoot *root, const ScriptApi *api);

// -- rename_links.c

// Whether it leads to its class, but by a UID or name that the class no longer has.
bool gdj_is_outdated(const SceneUse *use);
void gdj_add_link_fixes(Renames *renames, Arena *arena, const SceneUse *use, Fixes *fixes);
// Whether a link of this kind could be made to lead to the class.
bool gdj_can_link(Renames *renames, const ScriptLink *link, const ScriptApi *api);

// -- rename_edits.c

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    Map indexes; // In `fix.files`, by path.
    Fix fix;
} FixDraft;

void gdj_draft_edit(FixDraft *draft, Str path, Span span, Str text);
// For a span inside quotes, which holds `old`.
void gdj_draft_string(FixDraft *draft, Str path, Span span, Str old, Str new);
// Completes the title with where the edits are.
Fix *gdj_finish_draft(FixDraft *draft, Str title, bool is_sure);
// Whether the fix changes the place of the use.
bool gdj_fix_edits(const Fix *fix, const SceneUse *use);
// Skips a fix without edits, and one that is there already.
void gdj_offer_fix(Arena *arena, Fixes *fixes, const Fix *fix);
#endif
