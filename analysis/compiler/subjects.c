#include "analysis/compiler/subjects.h"

#include "analysis/compiler/log_lines.h"
#include "analysis/project/disk.h"
#include "analysis/syntax/lexer.h"
#include "analysis/workspace/script_api.h"

typedef struct {
    Analysis *analysis;
    const ScriptApi *api;
    const ApiMember *member; // NULL for the class.
    bool is_vague;           // It could be about any member.
} Named;
typedef VEC(Named) NamedList;

static void add_named(Arena *arena, Map *map, Str name, Named named) {
    MapEntry *entry = gdj_map_entry(arena, map, name);
    NamedList *list = entry->value ? entry->value : NEW(arena, NamedList);
    entry->value = list;
    VEC_PUSH(arena, *list, named);
}

static NamedList scripts_in(SubjectFinder *finder, const Map *index, Str name) {
    for (uint32_t i = 0; !finder->is_indexed && i < finder->workspace->analyses.count; i++) {
        Analysis *analysis = finder->workspace->analyses.items[i];
        VEC_EACH (api, gdj_all_apis(finder->arena, analysis, analysis->module->mode)) {
            add_named(finder->arena, &finder->by_registered_name, (*api)->registered_name,
                      (Named){.analysis = analysis, .api = *api});
            VEC_EACH_VALUE (member, (*api)->members)
                if (member->kind == KIND_SIGNAL && gdj_str_equal(*member->owner, (*api)->qualified_name))
                    add_named(finder->arena, &finder->by_signal, member->names->jvm,
                              (Named){analysis, *api, member, false});
        }
    }
    finder->is_indexed = true;
    const NamedList *list = gdj_map_get(index, name);
    return list ? *list : (NamedList){0};
}

// Its `api` is NULL if there is none.
static Named class_named(SubjectFinder *finder, Str name) {
    char *dotted = (char *)gdj_str_copy(finder->arena, name).data;
    for (char *dollar = dotted; (dollar = strchr(dollar, '$'));)
        *dollar = '.';
    VEC_EACH (analysis, finder->workspace->analyses) {
        const ScriptApi *api = gdj_api_named(*analysis, name, (*analysis)->module->mode);
        api = api ? api : gdj_api_named(*analysis, gdj_str(dotted), (*analysis)->module->mode);
        if (api)
            return (Named){.analysis = *analysis, .api = api};
    }
    return (Named){0};
}

static bool has_exact_name(const ApiMember *member, Str name) {
    return gdj_str_equal(member->names->jvm, name) || gdj_str_equal(member->name, name);
}

// An `internal` name ends in that of the project, which another checkout may not share. Of a function's, the
// registrar keeps only that end.
static bool has_mangled_name(const ApiMember *member, Str name) {
    return (member->kind == KIND_FUNCTION &&
            gdj_str_equal(gdj_str_after_last(member->names->jvm, '$'), name)) ||
           gdj_str_equal(member->names->source, gdj_str_cut(&name, '$'));
}

// KIND_CLASS stands for any kind.
static const ApiMember *member_named(const ScriptApi *api, DeclarationKind kind, Str name) {
    const ApiMembers lists[] = {api->members, api->unselected};
    const ApiMember *mangled = NULL;
    for (size_t i = 0; name.length && i < COUNT_OF(lists); i++)
        VEC_EACH_VALUE (member, lists[i]) {
            if (kind != KIND_CLASS && member->kind != kind)
                continue;
            if (has_exact_name(member, name))
                return member;
            mangled = !mangled && has_mangled_name(member, name) ? member : mangled;
        }
    return mangled;
}

static Findings own_findings(SubjectFinder *finder, Declaration declaration) {
    const ModuleFile *file = gdj_file_of(declaration);
    Findings *findings = gdj_map_get(&finder->own_findings, file->source->path);
    if (!findings) {
        findings = NEW(finder->arena, Findings);
        *findings = gdj_analysis_check(declaration.analysis, finder->arena, file, declaration.analysis->mode)
                        .findings;
        gdj_map_put(finder->arena, &finder->own_findings, file->source->path, findings);
    }
    return *findings;
}

static bool is_in_sources(Declaration declaration) {
    return declaration.class && !gdj_file_of(declaration)->compiled;
}

// `declaration` only says which file to look in.
static bool is_reported(SubjectFinder *finder, Declaration declaration, const Subject *subject,
                        Severity severity, bool in_any_member) {
    if (!is_in_sources(declaration))
        return false;
    VEC_EACH (finding, own_findings(finder, declaration))
        if (finding->severity <= severity && gdj_str_equal(finding->class_name, subject->class_name) &&
            (in_any_member || gdj_str_equal(finding->member, subject->member)))
            return true;
    return false;
}

// A fault in an inherited member is reported on the script that inherits it, or on the class that declares
// it.
static void add_subject(SubjectFinder *finder, Named named, const LogMessage *message, Subjects *subjects) {
    if (!named.api)
        return;
    Declaration script = gdj_declaration_named(named.analysis, named.api->qualified_name, NULL);
    Declaration member = named.member ? gdj_declaration_named(named.analysis, STR(""), named.member) : script;
    Declaration shown = is_in_sources(member) ? member : script;
    if (!is_in_sources(shown))
        return;
    Severity severity = message->rule == RULE_COMPILE_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING;
    Subject subject = {.source = gdj_file_of(shown)->source,
                       .span = gdj_source_of(shown).name_span,
                       .class_name = named.api->qualified_name,
                       .member = named.member ? named.member->names->source : STR("")};
    subject.is_reported = is_reported(finder, script, &subject, severity, named.is_vague);
    subject.class_name = shown.member ? *named.member->owner : subject.class_name;
    subject.is_reported |= is_reported(finder, shown, &subject, severity, false);
    VEC_PUSH(finder->arena, *subjects, subject);
}

// Of several, one that our own rules blame is surely meant. Otherwise none is accused.
static Subjects one_of(SubjectFinder *finder, NamedList candidates, const LogMessage *message) {
    Subjects all = {0};
    VEC_EACH (candidate, candidates)
        add_subject(finder, *candidate, message, &all);
    bool is_one = true;
    VEC_EACH (subject, all) {
        if (subject->is_reported)
            return (Subjects){subject, 1, 1};
        is_one &= subject->source == all.items[0].source && subject->span.start == all.items[0].span.start;
    }
    return is_one && all.count ? (Subjects){all.items, 1, 1} : (Subjects){0};
}

Subjects gdj_subjects_of_check(SubjectFinder *finder, const LogMessage *message) {
    Subjects subjects = {0};
    if (message->subject_kind == KIND_SIGNAL)
        return one_of(finder, scripts_in(finder, &finder->by_signal, message->subject), message);
    if (message->subject_kind == KIND_CLASS) {
        for (Str rest = message->subject; rest.length;)
            add_subject(finder, class_named(finder, gdj_str_trim(gdj_str_cut(&rest, ','))), message,
                        &subjects);
        return subjects;
    }
    Named named = class_named(finder, gdj_str_before_last(message->subject, '.'));
    if (named.api)
        named.member =
            member_named(named.api, message->subject_kind, gdj_str_after_last(message->subject, '.'));
    add_subject(finder, named, message, &subjects);
    return subjects;
}

Str gdj_name_of_registrar(Str path) {
    Str name = gdj_path_name(path), folder = gdj_str_before_last(path, '/');
    bool is_generated = gdj_str_contains(folder, STR("generated/registrar")) ||
                        gdj_str_ends_with(folder, STR("/godot/registrar")) ||
                        gdj_str_ends_with(folder, STR("/godot/entry"));
    if (!is_generated || !gdj_str_ends_with(name, STR("Registrar.kt")))
        return STR("");
    return gdj_str_slice(name, 0, name.length - strlen("Registrar.kt"));
}

// The last call in `text` that starts a line, as `property(` does and the wrapped arguments of one do not.
static Str last_statement(Str text) {
    enum { MOST_LINES = 20 };
    Str before = text;
    for (int i = 0; i < MOST_LINES && before.length; i++, before = gdj_str_before_last(before, '\n')) {
        Str line = gdj_str_after_last(before, '\n'), call = gdj_str_trim(line);
        if (gdj_starts_with_any(call,
                                "property(|function(|signal(|notification|enumProperty(|enumFlagProperty(|"
                                "enumListProperty(|bitFieldProperty("))
            return gdj_str_from(text, before.length - line.length);
        if (gdj_starts_with_any(
                call, "constructor(|process(|physicsProcess(|category(|group(|subgroup(|}|public |import "))
            break;
    }
    return STR("");
}

// A statement names its member by its first string, or by the reference that comes before any.
static Str name_in_statement(Str statement) {
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, statement, (Span){0, (uint32_t)statement.length});
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_STRING && !token.is_unclosed)
            return gdj_str_slice(token.text, 1, token.text.length - 1);
        if (gdj_token_is(token, "::"))
            return gdj_lexer_next(&lexer).text;
    }
    return STR("");
}

Subjects gdj_subjects_of_registrar(SubjectFinder *finder, const LogMessage *message, Str statement) {
    bool is_known = statement.length > 0;
    statement = last_statement(is_known ? statement : message->place.quote);
    Str name = name_in_statement(statement), call = gdj_str_trim(statement), rest = message->text;
    if (!name.length && gdj_str_ends_with(gdj_str_cut(&rest, '\''), STR("nresolved reference ")))
        name = gdj_str_cut(&rest, '\'');
    DeclarationKind kind = gdj_starts_with_any(call, "property|enum|bitField")  ? KIND_PROPERTY
                           : gdj_starts_with_any(call, "function|notification") ? KIND_FUNCTION
                           : gdj_starts_with_any(call, "signal")                ? KIND_SIGNAL
                                                                                : KIND_CLASS;
    bool is_vague = !is_known && !name.length;
    NamedList candidates = {0};
    VEC_EACH (script,
              scripts_in(finder, &finder->by_registered_name, gdj_name_of_registrar(message->place.path)))
        VEC_PUSH(finder->arena, candidates,
                 (Named){script->analysis, script->api, member_named(script->api, kind, name), is_vague});
    return one_of(finder, candidates, message);
}
