#include "analysis/workspace/description.h"

#include "analysis/registration/hints.h"

Verdict gdj_verdict_of(Declaration declaration, Mode mode) {
    const Registration *registration = &declaration.analysis->registration;
    // Each mode has a roster of its own, which is large and seldom needed.
    if (declaration.member && gdj_is_verdict_final(registration, declaration.class, declaration.member, mode))
        return declaration.member->verdicts[mode];
    if (declaration.member)
        return gdj_final_verdict(registration, gdj_analysis_roster(declaration.analysis, mode),
                                 declaration.class, declaration.member);
    Verdict verdict = gdj_script(registration, declaration.class)->verdicts[mode];
    ClassKind kind = declaration.class->kind;
    verdict.is_unlisted =
        !verdict.is_intended && verdict.reason == REASON_NO_GODOT_BASE &&
        (kind == CLASS_FACADE || kind == CLASS_COMPANION || gdj_class_has(declaration.class, CLASS_LOCAL));
    return verdict;
}

Source gdj_source_of(Declaration declaration) {
    return declaration.member ? declaration.member->source : gdj_class_source(declaration.class);
}

static void add_detail(StrBuilder *details, bool applies, Str detail) {
    if (!applies)
        return;
    gdj_append(details, details->length ? STR(", ") : STR(""));
    gdj_append(details, detail);
}

static void describe_class(Declaration declaration, Mode mode, Description *description,
                           StrBuilder *details) {
    const Registration *registration = &declaration.analysis->registration;
    Class *class = declaration.class;
    const Script *script = gdj_script(registration, class);
    Str base = gdj_godot_base_name(registration->program, class);
    description->godot_name = script->names[mode];
    description->signature = base.length ? gdj_str_format(details->arena, "%.*s extends %.*s",
                                                          STR_ARG(script->names[mode]), STR_ARG(base))
                                         : script->names[mode];
    bool is_abstract = gdj_class_has(class, CLASS_ABSTRACT);
    add_detail(details, script->is_tool[mode], STR("tool"));
    add_detail(details, is_abstract, STR("abstract"));
    add_detail(details,
               script->is_candidate && !is_abstract && !gdj_model(registration, class)->is_constructible,
               STR("Godot cannot create it: no public constructor without parameters"));
}

// An engine enum can have hundreds of entries.
static Str shortened(Arena *arena, Str text) {
    enum { LONGEST_HINT = 80 };
    if (text.length <= LONGEST_HINT)
        return text;
    size_t end = LONGEST_HINT;
    while (end > 0 && text.data[end - 1] != ',')
        end--;
    return gdj_str_concat(arena, gdj_str_slice(text, 0, end), STR("..."));
}

static void describe_property(const Registration *registration, const Member *property, Mode mode,
                              StrBuilder *details) {
    Str unresolved = property->marks.unresolved;
    add_detail(details, true,
               gdj_is_exported(registration, property, mode) ? STR("exported")
               : unresolved.length ? gdj_str_format(details->arena, "export unknown: @%.*s is unresolved",
                                                    STR_ARG(unresolved))
               : gdj_is_stored(registration, property, mode) ? STR("stored, not exported")
                                                             : STR("not exported"));
    Sections sections = gdj_sections(registration, property, mode);
    VEC_EACH (section, sections)
        add_detail(
            details, true,
            gdj_str_format(details->arena, "starts the %s %.*s", section->kind, STR_ARG(section->name)));
    add_detail(details, !gdj_is_writable(property), STR("read-only"));
    Hint hint = gdj_property_hint(registration, property, mode);
    Str text = hint.text.data ? shortened(details->arena, hint.text) : STR("(unknown)");
    // For an object or a container the hint only repeats the type.
    bool is_written = property->marks.effective & HINT_MARKERS;
    add_detail(
        details, is_written || gdj_hinting_enum(registration, gdj_member_type(property)),
        gdj_str_format(details->arena, "hint %s%s%.*s", hint.name, text.length ? " " : "", STR_ARG(text)));
}

static void describe_function(const Registration *registration, const Member *function, Mode mode,
                              StrBuilder *details) {
    int id;
    bool handles_one = gdj_notification(registration, function, mode, &id);
    Str settings = gdj_function_settings(details->arena, gdj_rpc(registration, function, mode),
                                         handles_one ? &id : NULL);
    add_detail(details, settings.length, settings);
    add_detail(details, !handles_one && gdj_is_handler(function), STR("handles every notification"));
}

Description gdj_describe(Declaration declaration, Mode mode) {
    const Registration *registration = &declaration.analysis->registration;
    Arena *scratch = registration->program->scratch;
    const Member *member = declaration.member;
    Source source = gdj_source_of(declaration);
    Description description = {.kind = member ? member->kind : KIND_CLASS,
                               .name = source.name.length ? source.name : STR("object"),
                               .span = source.name_span,
                               .verdict = gdj_verdict_of(declaration, mode)};
    description.explanation = gdj_explain_verdict(scratch, description.verdict, description.kind, mode,
                                                  declaration.class->language);
    StrBuilder details = {.arena = scratch};
    if (!member) {
        describe_class(declaration, mode, &description, &details);
    } else {
        description.godot_name = gdj_snake_case(scratch, member->name);
        description.signature = member->source.traits & SOURCE_DAMAGED
                                    ? description.godot_name
                                    : gdj_godot_signature(registration, member, mode);
    }
    if (member && member->kind == KIND_PROPERTY && gdj_is_selected(description.verdict))
        describe_property(registration, member, mode, &details);
    else if (member && member->method && gdj_is_selected(description.verdict))
        describe_function(registration, member, mode, &details);
    description.details = gdj_built(&details);
    return description;
}

Declarations gdj_listed_members(Arena *arena, Analysis *analysis, Class *class, Mode mode) {
    Declarations listed = {0};
    if (!gdj_may_have_members(&analysis->registration, class))
        return listed;
    VEC_EACH (member, gdj_model(&analysis->registration, class)->members) {
        Declaration declaration = {analysis, class, *member};
        if (!gdj_verdict_of(declaration, mode).is_unlisted)
            VEC_PUSH(arena, listed, declaration);
    }
    return listed;
}

static bool is_at(Declaration declaration, uint32_t offset) {
    Source source = gdj_source_of(declaration);
    return source.name_span.start <= offset && offset <= source.name_span.end &&
           !(source.traits & SOURCE_GENERATED);
}

Declarations gdj_declarations_at(Arena *arena, Analysis *analysis, const ModuleFile *file, uint32_t offset) {
    Declarations found = {0};
    Mode mode = analysis->mode;
    if (!gdj_is_reported(file))
        return found;
    VEC_EACH (class, file->declared->classes) {
        Declaration declaration = {analysis, *class, NULL};
        if (!gdj_is_reportable(*class))
            continue;
        Verdict verdict = gdj_verdict_of(declaration, mode);
        bool concerns_godot = verdict.is_intended || verdict.reason != REASON_NO_GODOT_BASE;
        if (concerns_godot && is_at(declaration, offset))
            VEC_PUSH(arena, found, declaration);
        Declarations members = gdj_listed_members(arena, analysis, *class, mode);
        VEC_EACH (member, members) {
            Verdict own = gdj_verdict_of(*member, mode);
            if (is_at(*member, offset) && (concerns_godot || own.is_intended || gdj_is_selected(own)))
                VEC_PUSH(arena, found, *member);
        }
    }
    return found;
}
