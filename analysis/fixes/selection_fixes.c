// Gets a declaration selected, by removing whatever its verdict says is in the way.
#include "analysis/fixes/selection_fixes.h"

#include "analysis/fixes/fixer.h"

void gdj_offer_marker(const Problem *problem, Marker marker, Safety safety) {
    Draft draft = gdj_draft(problem);
    gdj_add_marker(&draft, problem->decl, marker);
    gdj_offer(problem, &draft, safety, "Add `@%s` to `%.*s`", gdj_marker_name(problem->registration, marker),
              STR_ARG(problem->decl->name));
}

void gdj_offer_removal(const Problem *problem, Marker marker, Safety safety) {
    Draft draft = gdj_draft(problem);
    gdj_remove_annotation(&draft, gdj_written_marker(&draft, problem->decl, marker));
    gdj_offer(problem, &draft, safety, "Remove `@%s`", gdj_marker_name(problem->registration, marker));
}

static Marker selecting_marker(const Problem *problem) {
    return gdj_selecting_marker(problem->member ? problem->member->kind : KIND_CLASS);
}

static const Marks *marks_of(const Problem *problem) {
    return problem->member ? &problem->member->marks
                           : &gdj_script(problem->registration, problem->class)->marks;
}

// For the author who did not mean Godot to see it.
static void offer_to_unmark(const Problem *problem) {
    // Elsewhere it would be selected all the same.
    bool may_stay =
        problem->mode == MODE_AUTOMATIC || (problem->member && problem->member->kind == KIND_SIGNAL);
    const Marks *marks = marks_of(problem);
    for (Marker marker = 0; !may_stay && marker < MARKER_NONE; marker++)
        if (marks->direct == MARKER_BIT(marker))
            gdj_offer_removal(problem, marker, FIX_CHOICE);
}

static void open_holder(Draft *draft, const JvmMember *holder, const Decl *done) {
    const Decl *decl = holder ? gdj_member_decl(draft->file, holder->source) : NULL;
    if (decl && decl != done && !(holder->access & ACCESS_PUBLIC))
        gdj_make_public(draft, decl);
}

// Being public is not enough.
static void add_missing_marker(const Problem *problem, Draft *draft) {
    Mode mode = problem->mode;
    Marker marker = selecting_marker(problem);
    if (mode != MODE_AUTOMATIC &&
        !(gdj_selecting_markers(problem->registration, marks_of(problem), mode) & MARKER_BIT(marker)))
        gdj_add_marker(draft, problem->decl, marker);
}

static void offer_public_member(const Problem *problem) {
    const uint32_t hiding = MOD_PRIVATE | MOD_PROTECTED | MOD_INTERNAL;
    const Member *member = problem->member;
    const Decl *decl = problem->decl;
    Draft draft = gdj_draft(problem);
    add_missing_marker(problem, &draft);
    if (draft.language == LANGUAGE_JAVA && (member->getter || member->setter) &&
        !gdj_has_trait(problem->registration, TRAIT_MEMBERS_AS_DECLARED)) {
        open_holder(&draft, member->getter, NULL);
        open_holder(&draft, member->setter, NULL);
    } else {
        const JvmMember *holder = member->method ? member->method : member->getter;
        if (gdj_decl_has(decl, hiding) || !holder || !(holder->access & ACCESS_PUBLIC) ||
            draft.language == LANGUAGE_JAVA)
            gdj_make_public(&draft, decl);
        if (decl->extras->setter && gdj_decl_has(decl->extras->setter, hiding))
            gdj_make_public(&draft, decl->extras->setter);
        open_holder(&draft, member->setter, decl);
    }
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make `%.*s` public", STR_ARG(decl->name));
}

void gdj_fix_hidden_member(const Problem *problem) {
    offer_public_member(problem);
    offer_to_unmark(problem);
}

static const AnnotationUse *blamed_annotation(const Problem *problem) {
    VEC_EACH (use, problem->decl->annotations)
        if (gdj_str_equal(gdj_annotation_name(use), marks_of(problem)->lost_name))
            return use;
    return NULL;
}

static Class *annotation_class(const Problem *problem, const AnnotationUse *use) {
    Scope scope = {
        .program = problem->program, .file = problem->file, .decl = problem->decl, .is_in_header = true};
    return gdj_expanded_class(problem->program, gdj_resolve_name(&scope, gdj_annotation_name(use)));
}

static void offer_use_site(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    const AnnotationUse *use = blamed_annotation(problem);
    if (!use || draft.language != LANGUAGE_KOTLIN || draft.text.data[use->span.start] != '@')
        return;
    uint32_t start = use->span.start + 1;
    if (gdj_use_site(use).length)
        gdj_replace(&draft, (Span){start, start + (uint32_t)gdj_use_site(use).length}, STR("property"));
    else
        gdj_insert(&draft, start, STR("property:"));
    // An annotation that may not stand on a property would no longer compile.
    Class *class = annotation_class(problem, use);
    gdj_require(&draft, class && (gdj_annotation_traits(problem->program, class).places & PLACE_PROPERTY));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Write `@property:%.*s`", STR_ARG(gdj_annotation_name(use)));
}

static void offer_public_annotation(const Problem *problem) {
    const AnnotationUse *use = blamed_annotation(problem);
    if (use)
        gdj_offer_public_class(problem, annotation_class(problem, use));
}

// A second annotation of the same kind could win over a carried one, whose arguments would then be lost.
static bool carries_arguments(const Problem *problem, Marker marker) {
    ReachedList reached = problem->member ? gdj_member_reached(problem->registration, problem->member)
                                          : gdj_class_reached(problem->registration, problem->class);
    VEC_EACH (item, reached)
        if (item->marker == marker && item->annotation->arguments.count)
            return true;
    return false;
}

static void offer_own_marker(const Problem *problem, Marker marker, Safety safety) {
    gdj_offer_marker(problem, marker, carries_arguments(problem, marker) ? FIX_CHOICE : safety);
}

static void offer_public_script(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    add_missing_marker(problem, &draft);
    gdj_make_public(&draft, problem->decl);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make `%.*s` public", STR_ARG(problem->decl->name));
}

static void fix_class(const Problem *problem, Verdict verdict) {
    Program *program = problem->program;
    if (verdict.reason == REASON_NOT_PUBLIC)
        offer_public_script(problem);
    else if (verdict.reason == REASON_PARENT_NOT_PUBLIC)
        gdj_offer_public_class(problem,
                               gdj_class(program, gdj_header(program, problem->class)->hidden_ancestor));
    else if (verdict.reason == REASON_ENGINE_BINDING)
        gdj_offer_removal(problem, MARKER_BASE_TYPE, FIX_CHOICE);
}

static void fix_verdict(const Problem *problem, Verdict verdict) {
    switch (verdict.reason) {
    case REASON_NOT_ANNOTATED:
    case REASON_NOT_DIRECT:
    case REASON_FOREIGN_ANNOTATION:
    case REASON_ACCESSOR:
    case REASON_REGISTERED_AS_FUNCTION:
        offer_own_marker(problem, selecting_marker(problem), FIX_UNSAFE);
        break;
    case REASON_ANNOTATION_NOT_RETAINED: // It may carry more than this.
        gdj_offer_marker(problem, selecting_marker(problem), FIX_CHOICE);
        break;
    case REASON_ANNOTATION_NOT_PUBLIC:
        offer_public_annotation(problem);
        break;
    case REASON_ANNOTATION_ON_PARAMETER:
        offer_use_site(problem);
        break;
    default:
        if (!problem->member)
            fix_class(problem, verdict);
        else if (gdj_stage(verdict) == STAGE_PUBLIC)
            offer_public_member(problem);
    }
}

void gdj_offer_selection(const Problem *problem) {
    Mode mode = problem->mode;
    if (problem->member && !gdj_is_selected(problem->member->verdicts[mode])) {
        fix_verdict(problem, problem->member->verdicts[mode]);
        return;
    }
    // A member that would be selected is only held back by its class.
    Problem of_class = *problem;
    of_class.member = NULL;
    of_class.decl = problem->class->decl;
    if (of_class.decl && problem->class->kind == CLASS_PLAIN && !gdj_class_has(problem->class, CLASS_LOCAL))
        fix_verdict(&of_class, gdj_script(problem->registration, problem->class)->verdicts[mode]);
}

static bool needs_export(const Problem *problem) {
    const Member *member = problem->member;
    if (!member || member->kind != KIND_PROPERTY || (member->marks.effective & MARKER_BIT(MARKER_EXPORT)))
        return false;
    Verdict verdict = member->verdicts[problem->mode];
    return gdj_is_selected(verdict) ? !gdj_is_stored(problem->registration, member, problem->mode)
                                    : verdict.reason == REASON_NOT_ANNOTATED;
}

static void offer_export(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    if (problem->mode == MODE_EXPLICIT)
        add_missing_marker(problem, &draft);
    gdj_add_marker(&draft, problem->decl, MARKER_EXPORT);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Export `%.*s`", STR_ARG(problem->decl->name));
}

static void add_fixes(Arena *arena, Declaration declaration, Mode mode, Fixer *fixer, Fixes *fixes) {
    if (!declaration.class || !gdj_is_editable(declaration.class->file))
        return;
    FixBatch *batch = gdj_fix_batch_new(arena);
    Problem problem = gdj_problem(batch, declaration.analysis, declaration.class->file, fixes);
    problem.mode = mode;
    problem.class = declaration.class;
    problem.member = declaration.member;
    problem.decl =
        problem.member ? gdj_member_decl(problem.file, problem.member->source) : problem.class->decl;
    if (problem.decl)
        fixer(&problem);
    gdj_fix_batch_free(batch);
    gdj_program_clear_scratch(problem.program);
}

static void offer_saving(const Problem *problem) {
    (needs_export(problem) ? offer_export : gdj_offer_selection)(problem);
}

void gdj_add_selection_fixes(Arena *arena, Declaration declaration, Mode mode, bool is_saved, Fixes *fixes) {
    add_fixes(arena, declaration, mode, is_saved ? offer_saving : gdj_offer_selection, fixes);
}

void gdj_add_writing_fixes(Arena *arena, Declaration property, Mode mode, Fixes *fixes) {
    if (property.member)
        add_fixes(arena, property, mode, gdj_offer_writing, fixes);
}

void gdj_fix_unselected(const Problem *problem) {
    gdj_offer_selection(problem);
    if (problem->finding->rule == RULE_IGNORED_ANNOTATION)
        offer_to_unmark(problem);
}

void gdj_fix_indirect(const Problem *problem) {
    Marker marker = selecting_marker(problem);
    bool is_selected_directly = marks_of(problem)->direct & MARKER_BIT(marker);
    offer_own_marker(problem, is_selected_directly ? MARKER_EXPORT : marker, FIX_SAFE);
}

void gdj_fix_ambiguity(const Problem *problem) {
    Str name = gdj_str_after_last(gdj_rival_of(marks_of(problem)), '.');
    Symbol *class = gdj_child(problem->program, problem->registration->markers[MARKER_SCRIPT]->parent, name);
    Draft draft = gdj_draft(problem);
    Str spelling = gdj_spell_class(&draft, problem->decl, class);
    VEC_EACH (use, problem->decl->annotations) {
        if (!gdj_str_equal(gdj_annotation_name(use), name) || gdj_str_equal(spelling, name))
            continue;
        uint32_t end = gdj_span_is_empty(use->arguments) ? use->span.end : use->arguments.start;
        gdj_replace(&draft, gdj_last_token(&draft, (Span){use->span.start, end}).span, spelling);
    }
    gdj_offer(problem, &draft, FIX_UNSAFE, "Use `%.*s`", STR_ARG(class->full_name));
}
