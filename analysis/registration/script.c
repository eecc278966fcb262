#include "analysis/registration/script.h"

#include "analysis/registration/godot_types.h"

#include <ctype.h>

Verdict gdj_verdict_without(const Registration *registration, const Marks *marks, Marker marker) {
    Str needed = gdj_str(gdj_marker_name(registration, marker));
    if (marks->effective & MARKER_BIT(marker))
        return (Verdict){.reason = REASON_NOT_DIRECT, .detail = needed};
    if (marks->rival.length)
        return (Verdict){.reason = REASON_AMBIGUOUS_ANNOTATION, .detail = marks->rival};
    if (marks->unresolved.length)
        return (Verdict){.reason = REASON_UNRESOLVED_ANNOTATION, .detail = marks->unresolved};
    if (marks->lost & MARKER_BIT(marker))
        return (Verdict){.reason = marks->loss, .detail = marks->lost_name};
    if (marks->lookalike.length)
        return (Verdict){.reason = REASON_FOREIGN_ANNOTATION, .detail = marks->lookalike};
    return (Verdict){.reason = REASON_NOT_ANNOTATED, .detail = needed};
}

Verdict gdj_verdict_with(const ReachedList *reached, const Marks *marks, Marker marker) {
    if (marks->unevaluated.length)
        return (Verdict){.reason = REASON_UNEVALUATED_ARGUMENT, .detail = marks->unevaluated};
    Verdict verdict = {.reason = REASON_ANNOTATED};
    VEC_EACH (item, *reached)
        if (item->marker == marker && (verdict.detail.length == 0 || item->annotation == item->written))
            verdict.detail = gdj_str_after_last(item->written->written_name, '.');
    return verdict;
}

static bool is_blank(Str text) {
    return gdj_str_trim(text).length == 0;
}

// The prefix goes, in capitals, after the last underscore.
static Str with_class_prefix(const Registration *registration, Str name) {
    Str prefix = registration->class_prefix, last_word = gdj_str_after_last(name, '_');
    if (prefix.length == 0)
        return name;
    StrBuilder text = {.arena = registration->program->scratch};
    gdj_append(&text, gdj_str_slice(name, 0, name.length - last_word.length));
    for (size_t i = 0; i < prefix.length; i++)
        gdj_append_char(&text, (char)toupper((unsigned char)prefix.data[i]));
    gdj_append(&text, last_word);
    return gdj_built(&text);
}

static Str registered_name(const Registration *registration, const Class *class, const Reached *script) {
    Program *program = registration->program;
    Str qualified = gdj_model_class_name(program->scratch, class->symbol);
    Str custom = script ? gdj_annotation_value(program, script->annotation, "className").text : STR("");
    bool is_qualified = registration->name_mode == NAME_MODE_FQ_NAME &&
                        (is_blank(custom) || !gdj_has_trait(registration, TRAIT_READS_SOURCE));
    Str prefix = is_qualified                                          ? gdj_str_before_last(qualified, '.')
                 : registration->name_mode == NAME_MODE_PROJECT_PREFIX ? class->file->artifact
                                                                       : STR("");
    StrBuilder name = {.arena = program->scratch};
    gdj_append(&name, prefix);
    gdj_append(&name, prefix.length ? STR("_") : STR(""));
    gdj_append(&name, is_blank(custom) ? gdj_str_after_last(qualified, '.') : custom);
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] == '.' || name.data[i] == '-' || (name.data[i] == ' ' && i < prefix.length))
            name.data[i] = '_';
    return gdj_intern(program, class->file->artifact.length
                                   ? gdj_built(&name)
                                   : with_class_prefix(registration, gdj_built(&name)));
}

// Why the class is no candidate in any mode. REASON_AUTOMATIC if it is one.
static Verdict candidacy(const Registration *registration, Class *class, const Marks *marks) {
    Program *program = registration->program;
    bool reads_source = gdj_has_trait(registration, TRAIT_READS_SOURCE);
    const ClassHeader *header = gdj_header(program, class);
    if (gdj_class_has(class, CLASS_DAMAGED))
        return (Verdict){.reason = REASON_SYNTAX_ERROR};
    if (!gdj_has_godot_base(program, class) && (!header->unknown_ancestor || class->kind == CLASS_INTERFACE))
        return (Verdict){.reason = REASON_NO_GODOT_BASE};
    if (marks->effective & MARKER_BIT(MARKER_BASE_TYPE))
        return (Verdict){.reason = REASON_ENGINE_BINDING};
    if (reads_source && (class->language == LANGUAGE_SCALA || (class->decl && class->decl->parent)))
        return (Verdict){.reason = REASON_UNREAD_CLASS};
    if (!reads_source && gdj_class_has(class, CLASS_HIDDEN))
        return (Verdict){.reason = REASON_NOT_PUBLIC};
    if (!reads_source && header->hidden_ancestor)
        return (Verdict){.reason = REASON_PARENT_NOT_PUBLIC, .detail = header->hidden_ancestor->name};
    if (header->unknown_ancestor)
        return (Verdict){.reason = REASON_UNRESOLVED_BASE, .detail = header->unknown_ancestor->name};
    return (Verdict){.reason = REASON_AUTOMATIC};
}

static bool is_abstract_base(const Registration *registration, Class *class) {
    const ClassHeader *header = gdj_header(registration->program, class);
    return gdj_has_trait(registration, TRAIT_READS_SOURCE) && gdj_class_has(class, CLASS_ABSTRACT) &&
           header->library_ancestor && header->superclass->symbol == header->library_ancestor;
}

static Verdict select_class(const Registration *registration, Class *class, Verdict candidate,
                            const ReachedList *reached, const Marks *marks, Mode mode) {
    if (gdj_outcome(candidate) == OUTCOME_NOT_SELECTED || candidate.reason == REASON_SYNTAX_ERROR)
        return candidate;
    bool is_marked = gdj_selecting_markers(registration, marks, mode) & MARKER_BIT(MARKER_SCRIPT);
    if (!is_marked && mode != MODE_AUTOMATIC)
        return is_abstract_base(registration, class)
                   ? (Verdict){.reason = REASON_ABSTRACT_BASE}
                   : gdj_verdict_without(registration, marks, MARKER_SCRIPT);
    if (!is_marked && class->kind == CLASS_OBJECT && class->language == LANGUAGE_KOTLIN &&
        gdj_has_trait(registration, TRAIT_TESTS_ELIGIBILITY))
        return (Verdict){.reason = REASON_SINGLETON};
    return is_marked && gdj_is_selected(candidate) ? gdj_verdict_with(reached, marks, MARKER_SCRIPT)
                                                   : candidate;
}

static bool inherits_annotations(const Registration *registration, Class *class) {
    Class *parent = gdj_superclass(registration->program, class);
    return gdj_is_user_class(parent) && gdj_script(registration, parent)->passes_annotations_down;
}

static void judge(const Registration *registration, Class *class, Script *script) {
    Program *program = registration->program;
    ReachedList reached = {0};
    const JvmAnnotations *annotations = gdj_class_annotations(program, class);
    gdj_reach(registration, annotations, &reached, &script->marks);
    Marks marks = script->marks;
    Verdict candidate = candidacy(registration, class, &marks);
    script->is_candidate = gdj_outcome(candidate) != OUTCOME_NOT_SELECTED;
    bool inherits = inherits_annotations(registration, class);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        // The scanner lists an inherited annotation, but Explicit does not look inside it.
        if (mode == MODE_INFERRED && inherits)
            gdj_reach_inherited(registration, class, &reached, &marks);
        script->verdicts[mode] = select_class(registration, class, candidate, &reached, &marks, mode);
        script->verdicts[mode].is_intended =
            (script->marks.effective | marks.lost) & (MARKER_BIT(MARKER_SCRIPT) | MARKER_BIT(MARKER_TOOL));
        script->is_tool[mode] = marks.effective & MARKER_BIT(MARKER_TOOL);
        script->names[mode] =
            registered_name(registration, class, gdj_winner(registration, &reached, MARKER_SCRIPT, mode));
    }
    script->passes_annotations_down = inherits;
    VEC_EACH (annotation, *annotations)
        script->passes_annotations_down |= gdj_is_inherited_annotation(program, annotation);
}

const Script *gdj_script(const Registration *registration, Class *class) {
    Memo *previous = gdj_enter(registration->program, &class->file->headers);
    if (!class->headers.derived) {
        class->headers.derived = NEW(gdj_memo_arena(&class->file->headers), Script);
        judge(registration, class, class->headers.derived);
    }
    gdj_leave(registration->program, previous);
    return class->headers.derived;
}

ReachedList gdj_class_reached(const Registration *registration, Class *class) {
    ReachedList reached = {0};
    gdj_reach(registration, gdj_class_annotations(registration->program, class), &reached, &(Marks){0});
    return reached;
}
