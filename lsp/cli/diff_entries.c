#include "lsp/cli/diff_entries.h"

#include "analysis/project/disk.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    DiffEntries entries;
    const ReportedModule *before, *now;
    Str module;
    Map told; // A member's difference is told once, and not again for each class that inherits it.
} Differ;

typedef struct {
    const ReportedScript *before, *now; // Either may be NULL, or not selected.
} ScriptPair;
typedef VEC(ScriptPair) ScriptPairs;

static bool is_script(const ReportedScript *script) {
    return script && gdj_is_selected(script->script.api.verdict);
}

static bool is_unknown(const ReportedScript *script) {
    return script && gdj_outcome(script->script.api.verdict) == OUTCOME_UNKNOWN;
}

static bool is_broken(const ReportedModule *module, const Mention *mention) {
    return mention && gdj_map_get(&module->broken_files, gdj_path_name(mention->path));
}

static void add(Differ *differ, DiffEntry entry) {
    entry.module = differ->module;
    VEC_PUSH(differ->arena, differ->entries, entry);
}

static bool is_first_telling(Differ *differ, Str owner, const DiffEntry *entry) {
    Str key =
        gdj_str_format(differ->arena, "%.*s %d %.*s", STR_ARG(owner), entry->impact, STR_ARG(entry->message));
    MapEntry *told = gdj_map_entry(differ->arena, &differ->told, key);
    bool is_first = !told->value;
    told->value = differ;
    return is_first;
}

// `doubt` may be NULL.
static void weaken(const Differ *differ, DiffEntry *entry, const char *doubt) {
    if (!doubt)
        return;
    entry->impact = IMPACT_UNKNOWN;
    entry->message =
        gdj_str_format(differ->arena, "%.*s, as far as can be seen: %s", STR_ARG(entry->message), doubt);
}

// Why a class that one side has might be on the other too, where it is `counterpart`. NULL if it is not.
static const char *doubt_about_absence(const ReportedScript *script, const ReportedModule *other,
                                       const ReportedScript *counterpart) {
    return is_unknown(counterpart)              ? "it could not be judged on one side"
           : is_broken(other, &script->mention) ? "its file could not be read on one side"
           : script->script.api.is_from_dependency && !counterpart
               ? "its library may not be on disk on one side"
               : NULL;
}

// For a class that at most one side registers.
static void add_lone_script(Differ *differ, ScriptPair pair) {
    bool is_new = is_script(pair.now);
    const ReportedScript *script = is_new ? pair.now : pair.before,
                         *counterpart = is_new ? pair.before : pair.now;
    Str name = script->script.api.qualified_name;
    DiffEntry entry = {is_new ? IMPACT_GAINED : IMPACT_BREAKING, .class_name = name,
                       .before = pair.before ? &pair.before->mention : NULL,
                       .now = pair.now ? &pair.now->mention : NULL};
    bool is_dropped = !is_new && counterpart && !is_unknown(counterpart);
    entry.message = gdj_str_format(differ->arena, "`%.*s` %s%.*s", STR_ARG(gdj_str_after_last(name, '.')),
                                   is_new       ? "is new"
                                   : is_dropped ? "is no longer registered: "
                                                : "is gone",
                                   STR_ARG(is_dropped ? counterpart->script.api.verdict.detail : STR("")));
    weaken(differ, &entry, doubt_about_absence(script, is_new ? differ->before : differ->now, counterpart));
    add(differ, entry);
}

// NULL for a member that is not registered.
static const Mention *mention_of(const ApiMember *member) {
    return member && gdj_is_selected(member->details->verdict) ? &((const ReportedMember *)member)->mention
                                                               : NULL;
}

// Why a member that `script` seems to lack might be there all the same. NULL if it is not.
static const char *doubt_about_lack(const ReportedScript *script, const ApiMember *member) {
    if (gdj_map_get(&script->unknown_members, member->name))
        return "it could not be judged on one side";
    bool is_inherited = !gdj_str_equal(*member->owner, script->script.api.qualified_name);
    return is_inherited && script->has_unknown_ancestor ? "an ancestor could not be resolved on one side"
                                                        : NULL;
}

static const char *doubt_about(const Differ *differ, ScriptPair pair, const Difference *difference,
                               const DiffEntry *entry) {
    const Mention *mentions[] = {entry->before, entry->now, &pair.before->mention, &pair.now->mention};
    for (size_t i = 0; i < COUNT_OF(mentions); i++)
        if (is_broken(differ->before, mentions[i]) || is_broken(differ->now, mentions[i]))
            return "its file could not be read on one side";
    if (!entry->before)
        return doubt_about_lack(pair.before, difference->member);
    return entry->now ? NULL : doubt_about_lack(pair.now, difference->built);
}

// A class's own members come in the first round, so that they are told of where they are declared.
static void add_difference(Differ *differ, ScriptPair pair, const Difference *difference,
                           bool takes_inherited) {
    const ApiMember *member = difference->built ? difference->built : difference->member;
    DiffEntry entry = {difference->impact, .class_name = pair.now->script.api.qualified_name,
                       .message = difference->clause, .before = &pair.before->mention,
                       .now = &pair.now->mention};
    if (takes_inherited != (member && !gdj_str_equal(*member->owner, entry.class_name)))
        return;
    if (member) {
        entry.member = member->name;
        entry.kind = member->kind;
        entry.before = mention_of(difference->built);
        entry.now = mention_of(difference->member);
    }
    if (difference->member && !entry.now)
        entry.message = gdj_str_format(differ->arena, "%.*s: %.*s", STR_ARG(entry.message),
                                       STR_ARG(difference->member->details->verdict.detail));
    weaken(differ, &entry, doubt_about(differ, pair, difference, &entry));
    if (!member || is_first_telling(differ, *member->owner, &entry))
        add(differ, entry);
}

// Godot knows a script by its registered name, so one that keeps that in another package is the same.
static ScriptPairs pair_scripts(const Differ *differ) {
    Map vanished = {0}, moved = {0};
    ScriptPairs pairs = {0};
    VEC_EACH (script, differ->before->scripts)
        if (!gdj_map_get(&differ->now->by_name, (*script)->script.api.qualified_name))
            gdj_map_put(differ->arena, &vanished, (*script)->script.api.registered_name, *script);
    VEC_EACH (script, differ->now->scripts) {
        const ScriptApi *api = &(*script)->script.api;
        const ReportedScript *before = gdj_map_get(&differ->before->by_name, api->qualified_name);
        if (!before && api->registered_name.length &&
            (before = gdj_map_get(&vanished, api->registered_name))) {
            gdj_map_put(differ->arena, &vanished, api->registered_name, NULL);
            gdj_map_put(differ->arena, &moved, before->script.api.qualified_name, before);
        }
        VEC_PUSH(differ->arena, pairs, (ScriptPair){before, *script});
    }
    VEC_EACH (script, differ->before->scripts) {
        Str name = (*script)->script.api.qualified_name;
        const ReportedScript *now = gdj_map_get(&differ->now->by_name, name);
        if (!is_script(now) && !gdj_map_get(&moved, name))
            VEC_PUSH(differ->arena, pairs, (ScriptPair){*script, now});
    }
    return pairs;
}

static void add_move(Differ *differ, ScriptPair pair) {
    Str name = pair.now->script.api.qualified_name, old_name = pair.before->script.api.qualified_name;
    if (!gdj_str_equal(name, old_name))
        add(differ,
            (DiffEntry){IMPACT_CHANGED, .class_name = name,
                        .message = gdj_str_format(differ->arena,
                                                  "`%.*s` has moved from `%.*s` and kept its registered name",
                                                  STR_ARG(gdj_str_after_last(name, '.')), STR_ARG(old_name)),
                        .before = &pair.before->mention, .now = &pair.now->mention});
}

static void add_doubts(Differ *differ, const ReportedModule *module) {
    VEC_EACH (doubt, module->doubts) {
        Str subject = doubt->member.length       ? doubt->member
                      : doubt->class_name.length ? gdj_str_after_last(doubt->class_name, '.')
                                                 : gdj_path_name(doubt->mention.path);
        DiffEntry entry = {IMPACT_UNKNOWN, .class_name = doubt->class_name, .member = doubt->member,
                           .kind = doubt->kind,
                           .message = gdj_str_format(differ->arena, "`%.*s` is not wholly known: %.*s",
                                                     STR_ARG(subject), STR_ARG(doubt->reason))};
        *(module == differ->now ? &entry.now : &entry.before) = &doubt->mention;
        if (is_first_telling(differ, doubt->class_name, &entry))
            add(differ, entry);
    }
}

// Comparing takes far more memory than its result.
static Differences differences_of(Arena *arena, ScriptPair pair) {
    Arena *work = gdj_arena_new();
    Differences kept = {0};
    VEC_EACH (difference, gdj_api_differences(work, &pair.now->script.api, &pair.before->script)) {
        difference->clause = gdj_str_copy(arena, difference->clause);
        VEC_PUSH(arena, kept, *difference);
    }
    gdj_arena_free(work);
    return kept;
}

// Either may be NULL.
static void compare_modules(Differ *differ, const ReportedModule *before, const ReportedModule *now) {
    static const ReportedModule nothing;
    *differ = (Differ){differ->arena, differ->entries, before ? before : &nothing, now ? now : &nothing,
                       .module = now ? now->path : before->path};
    ScriptPairs pairs = pair_scripts(differ);
    VEC(Differences) found = {0};
    VEC_EACH (pair, pairs) {
        bool has_both = is_script(pair->before) && is_script(pair->now);
        (has_both ? add_move : add_lone_script)(differ, *pair);
        VEC_PUSH(differ->arena, found, has_both ? differences_of(differ->arena, *pair) : (Differences){0});
    }
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; i < found.count; i++)
            VEC_EACH (difference, found.items[i])
                add_difference(differ, pairs.items[i], difference, round);
    add_doubts(differ, differ->now);
    add_doubts(differ, differ->before);
}

static int compare_entries(const void *a, const void *b) {
    const DiffEntry *first = a, *second = b;
    int order = (int)first->impact - (int)second->impact;
    order = order ? order : gdj_str_compare(first->module, second->module);
    order = order ? order : gdj_str_compare(first->class_name, second->class_name);
    order = order ? order : gdj_str_compare(first->member, second->member);
    order = order ? order : (int)first->kind - (int)second->kind;
    return order ? order : gdj_str_compare(first->message, second->message);
}

DiffEntries gdj_diff_entries(Arena *arena, const ReportedModules *before, const ReportedModules *now) {
    Differ differ = {.arena = arena};
    bool *is_paired = NEW_ARRAY(arena, bool, now->count + 1);
    // A game's only module is the same one, wherever it has moved.
    bool has_one = before->count == 1 && now->count == 1;
    VEC_EACH (module, *before) {
        uint32_t i = 0;
        while (!has_one && i < now->count &&
               (is_paired[i] || !gdj_str_equal(now->items[i].path, module->path)))
            i++;
        is_paired[i] = true;
        compare_modules(&differ, module, i < now->count ? &now->items[i] : NULL);
    }
    for (uint32_t i = 0; i < now->count; i++)
        if (!is_paired[i])
            compare_modules(&differ, NULL, &now->items[i]);
    if (differ.entries.count)
        qsort(differ.entries.items, differ.entries.count, sizeof(DiffEntry), compare_entries);
    return differ.entries;
}
