// How far the edit since the last build reaches. When in doubt, the answer is the higher class.
#include "analysis/freshness/harm.h"
#include "analysis/syntax/digest.h"

typedef struct {
    Ledger *ledger;
    Arena *arena;
    Changes reasons;
    Str redeclared; // The path of a source that has changed outside the bodies of its functions.
    Str unknown;    // That of one whose scripts may differ from the build's in ways that cannot be seen.
} Classifier;

static void add(Classifier *classifier, Change change) {
    VEC_PUSH(classifier->arena, classifier->reasons, change);
}

static void keep_first(Str *kept, Str path) {
    if (kept->length == 0 || gdj_str_compare(path, *kept) < 0)
        *kept = path;
}

static void add_difference(Classifier *classifier, const ScriptApi *api, const Difference *difference) {
    const ApiMember *member = difference->member ? difference->member : difference->built;
    Change change = {EDIT_STRUCTURAL, difference->clause, api->path, .class_name = api->qualified_name};
    if (member) {
        change.member = member->names->source.length ? member->names->source : member->name;
        change.message = gdj_str_format(classifier->arena, "in `%.*s`, %.*s", STR_ARG(api->qualified_name),
                                        STR_ARG(difference->clause));
    }
    gdj_weigh_difference(classifier->ledger, classifier->arena, difference, &change);
    add(classifier, change);
}

// To Godot every whole number has one type, so the JAR shows no difference.
static void add_narrowings(Classifier *classifier, const ScriptApi *api) {
    VEC_EACH_VALUE (member, api->members) {
        if (member->kind != KIND_PROPERTY)
            continue;
        Change change = {EDIT_STRUCTURAL,
                         gdj_str_format(classifier->arena, "in `%.*s`, `%.*s` has the type `%.*s`",
                                        STR_ARG(api->qualified_name), STR_ARG(member->names->source),
                                        STR_ARG(member->details->type.jvm_text)),
                         api->path, api->qualified_name, .member = member->names->source};
        gdj_weigh_width(classifier->ledger, classifier->arena, member, &change);
        if (change.edit == EDIT_INCOMPATIBLE)
            add(classifier, change);
    }
}

static void add_script(Classifier *classifier, const ScriptJudgement *script) {
    const ScriptApi *api = script->api;
    if (script->is_new)
        add(classifier, (Change){EDIT_STRUCTURAL,
                                 gdj_str_format(classifier->arena, "the script `%.*s` is new",
                                                STR_ARG(api->qualified_name)),
                                 api->path, .class_name = api->qualified_name});
    VEC_EACH (difference, script->differences)
        add_difference(classifier, api, difference);
}

static void add_file(Classifier *classifier, const Account *account) {
    const SourceFile *source = account->source;
    Judgement judgement = gdj_judge_scripts(classifier->ledger, classifier->arena, account);
    uint32_t count_before = classifier->reasons.count;
    VEC_EACH (script, judgement.scripts) {
        add_script(classifier, script);
        if (script->built && !script->is_vouched_for && !account->is_broken &&
            gdj_is_stale_script(account, script))
            add_narrowings(classifier, script->api);
    }
    if (account->text == TEXT_BUILT)
        return;
    Change change = gdj_source_change(classifier->ledger, classifier->arena, account);
    if (classifier->reasons.count == count_before || change.edit == EDIT_INCOMPATIBLE)
        add(classifier, change);
    if (account->is_broken)
        add(classifier, gdj_file_change(classifier->ledger, classifier->arena, EDIT_STRUCTURAL, source->path,
                                        source->unit ? "has syntax errors" : "cannot be read"));
    else if (!account->recorded || account->recorded->print.detail != gdj_digest(source->unit).members)
        keep_first(&classifier->redeclared, source->path);
}

static void add_losses(Classifier *classifier) {
    const Roll *roll = gdj_roll(classifier->ledger);
    VEC_EACH (lost, roll->lost) {
        if (!gdj_is_certainly_lost(lost))
            continue;
        Change change = {EDIT_STRUCTURAL,
                         gdj_str_format(classifier->arena, "the script `%.*s` is gone", STR_ARG(lost->name)),
                         .class_name = lost->name};
        gdj_weigh_loss(classifier->ledger, classifier->arena, lost, &change);
        add(classifier, change);
    }
    VEC_EACH (change, roll->file_changes)
        keep_first(&classifier->redeclared, change->path);
}

static EditClass gravest(const Changes *reasons) {
    EditClass edit = EDIT_UNCHANGED;
    VEC_EACH (reason, *reasons)
        edit = reason->edit > edit ? reason->edit : edit;
    return edit;
}

static void add_doubts(Classifier *classifier) {
    const Ledger *ledger = classifier->ledger;
    Arena *arena = classifier->arena;
    if (!ledger->build->record)
        add(classifier, (Change){EDIT_STRUCTURAL,
                                 .message = STR("there is no record of what the last build started from")});
    else if (classifier->redeclared.length && classifier->unknown.length)
        add(classifier,
            (Change){EDIT_STRUCTURAL,
                     gdj_str_format(
                         arena,
                         "declarations in `%.*s` have changed, and what `%.*s` registers is not wholly known",
                         STR_ARG(gdj_recorded_name(ledger, arena, classifier->redeclared)),
                         STR_ARG(gdj_recorded_name(ledger, arena, classifier->unknown))),
                     .path = classifier->redeclared});
}

static void compare_with_build(Classifier *classifier) {
    Ledger *ledger = classifier->ledger;
    classifier->reasons = gdj_module_changes(ledger, classifier->arena);
    Accounts accounts = gdj_accounts(ledger);
    VEC_EACH_VALUE (account, accounts) {
        if (account->is_stale)
            add_file(classifier, account);
        if (account->is_unvouched)
            keep_first(&classifier->unknown, account->source->path);
    }
    add_losses(classifier);
    if (gravest(&classifier->reasons) == EDIT_METHOD_ONLY)
        add_doubts(classifier);
    gdj_sort_changes(&classifier->reasons);
}

static bool holds_sources(const Module *module, Str folder) {
    VEC_EACH (root, module->roots)
        if (!root->is_generated && gdj_path_is_within(folder, root->path))
            return true;
    return false;
}

// NULL if the build saw the folder as it is.
static const char *doubt_about(const Classifier *classifier, Str folder) {
    const LastBuild *build = classifier->ledger->build;
    int64_t modified = gdj_file_stamp(classifier->arena, folder).modified;
    if (modified > build->identity.packed)
        return "is newer than the JAR, and there is no record of which files it had";
    return gdj_came_too_late(&build->times, gdj_path_join(classifier->arena, folder, STR("Any.kt")), modified)
               ? "changed while the last build ran, and there is no record of which files it had"
               : NULL;
}

// A file that was deleted, or moved in, leaves no trace but its folder's time.
static void doubt_newer_folders(Classifier *classifier) {
    const Ledger *ledger = classifier->ledger;
    VEC_EACH (folder, ledger->workspace->project->directories) {
        const char *doubt = holds_sources(ledger->module, *folder) ? doubt_about(classifier, *folder) : NULL;
        if (doubt) {
            add(classifier, gdj_file_change(ledger, classifier->arena, EDIT_STRUCTURAL, *folder, doubt));
            return;
        }
    }
}

Classification gdj_classify(Arena *arena, Workspace *workspace, const Module *module) {
    Classifier classifier = {gdj_checked_ledger(workspace, module), .arena = arena};
    Freshness freshness = gdj_ledger_summary(classifier.ledger).freshness;
    if (freshness == FRESHNESS_STALE)
        compare_with_build(&classifier);
    else if (freshness != FRESHNESS_FRESH)
        add(&classifier,
            (Change){EDIT_STRUCTURAL, .message = freshness == FRESHNESS_UNREADABLE
                                                     ? STR("the last build's JAR cannot be read")
                                                     : STR("there is no earlier build to compare with")});
    else if (!classifier.ledger->build->record)
        doubt_newer_folders(&classifier);
    return (Classification){gravest(&classifier.reasons), classifier.reasons};
}
