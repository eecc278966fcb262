// Holds what Godot's scanner reads from a source against what the source declares, and finds what misled it.
#include "analysis/project/disk.h"
#include "analysis/registration/model.h"
#include "analysis/registration/script.h"
#include "analysis/resources/tree.h"
#include "analysis/syntax/lexer.h"

bool gdj_is_script_class(const Analysis *analysis, Class *class) {
    if (!gdj_is_reportable(class) || !class->decl || gdj_class_has(class, CLASS_LOCAL))
        return false;
    Verdict verdict = gdj_script(&analysis->registration, class)->verdicts[analysis->mode];
    return gdj_is_selected(verdict) || (verdict.is_intended && gdj_outcome(verdict) == OUTCOME_UNKNOWN);
}

static bool is_named_like_its_file(const Class *class) {
    return gdj_str_equal(class->symbol->name, gdj_file_stem(class->file->path));
}

// The script that its author would attach by this file: the one that the file is named after, or else the one
// that Godot finds, or else the first. NULL if there is nothing to attach.
static Class *meant_class(const Analysis *analysis, const ModuleFile *file, Str scanned_name) {
    Class *first = NULL, *found = NULL;
    VEC_EACH (class, file->declared->classes) {
        if (!gdj_is_script_class(analysis, *class))
            continue;
        bool is_concrete = !gdj_class_has(*class, CLASS_ABSTRACT);
        if (!(*class)->decl->parent && is_named_like_its_file(*class))
            return is_concrete ? *class : NULL;
        if (is_concrete && gdj_str_equal((*class)->symbol->full_name, scanned_name))
            found = *class;
        if (is_concrete && (!first || (first->decl->parent && !(*class)->decl->parent)))
            first = *class;
    }
    return found ? found : first;
}

typedef struct {
    Arena *arena;
    const SourceUnit *unit;
    const Decl *decl;
    Str path;
    ScannedName scan;
} Inquiry;

// Both end a sentence. The span is empty where no place is to blame.
typedef struct {
    Str reason, advice;
    Span span;
} Cause;

static Lexer lexer_of(const SourceUnit *unit) {
    Lexer lexer = gdj_lexer(unit->language, unit->text, (Span){0, (uint32_t)unit->text.length});
    lexer.keeps_comments = true;
    return lexer;
}

// "a string" or "a comment" for a word that is not code. NULL otherwise.
static const char *disguise_of(const SourceUnit *unit, Span word) {
    Lexer lexer = lexer_of(unit);
    Token token = {.kind = TOKEN_SYMBOL};
    while (token.kind != TOKEN_END && token.span.end <= word.start)
        token = gdj_lexer_next(&lexer);
    if (gdj_span_is_empty(word))
        return NULL;
    return token.kind == TOKEN_STRING        ? "a string"
           : token.kind == TOKEN_COMMENT     ? "a comment"
           : token.kind == TOKEN_QUOTED_WORD ? "a quoted name"
                                             : NULL;
}

static bool finds_disguised_word(const Inquiry *inquiry, Span word, Cause *cause) {
    const char *disguise = disguise_of(inquiry->unit, word);
    if (!disguise)
        return false;
    *cause = (Cause){gdj_str_format(inquiry->arena, "its scanner takes the `%.*s` in %s for code",
                                    STR_ARG(gdj_span_text(inquiry->unit->text, word)), disguise),
                     STR("reword that, or move it to another file"), word};
    return true;
}

static bool hides(const SourceUnit *unit, Span string, uint32_t word) {
    Str text = gdj_span_text(unit->text, string), between = gdj_str_slice(unit->text, string.start, word);
    ptrdiff_t opener = gdj_str_find(text, STR("/*"));
    if (opener >= 0 && !gdj_str_contains(gdj_str_from(between, (size_t)opener + 1), STR("*/")))
        return true;
    return gdj_str_contains(text, STR("//")) && !gdj_str_contains(between, STR("\n"));
}

// A string with `/*` or `//` in it, which keeps the scanner from seeing what stands at `word`.
static bool finds_false_comment(const Inquiry *inquiry, uint32_t word, Cause *cause) {
    Lexer lexer = lexer_of(inquiry->unit);
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END && token.span.end <= word;) {
        if (token.kind != TOKEN_STRING || !hides(inquiry->unit, token.span, word))
            continue;
        *cause = (Cause){STR("its scanner takes the `/*` or `//` in a string for the start of a comment"),
                         STR("move that string below the class, or split it after the slash"), token.span};
        return true;
    }
    return false;
}

static bool finds_wrong_package(const Inquiry *inquiry, Cause *cause) {
    Str read = gdj_span_text(inquiry->unit->text, inquiry->scan.package),
        package = inquiry->decl->extras->package;
    if (finds_disguised_word(inquiry, inquiry->scan.package_keyword, cause))
        return true;
    if (gdj_str_equal(read, package))
        return false;
    if (read.length == 0 && finds_false_comment(inquiry, inquiry->decl->span.start, cause))
        return true;
    *cause =
        (Cause){gdj_str_format(inquiry->arena, "its scanner reads the package as \"%.*s\"", STR_ARG(read)),
                gdj_str_contains(read, STR("`"))
                    ? STR("choose a package name that needs no backticks")
                    : gdj_str_format(inquiry->arena,
                                     "write `package %.*s` as one clause, with nothing else on its line",
                                     STR_ARG(package)),
                inquiry->scan.package};
    return true;
}

static bool lies_in(Span inner, Span outer) {
    return !gdj_span_is_empty(inner) && inner.start >= outer.start && inner.end <= outer.end;
}

// The scanner took some `@Script` for real, and went on to the next `class`.
static Cause cause_after_annotation(const Inquiry *inquiry) {
    const ScannedName *scan = &inquiry->scan;
    Span header = {inquiry->decl->span.start, inquiry->decl->name_span.start};
    if (!lies_in(scan->annotation, header))
        return (Cause){STR("its scanner goes by the first `@Script` in the file"),
                       STR("move the class that has it to another file"), scan->annotation};
    if (lies_in(scan->class_keyword, header) && scan->name.start < inquiry->decl->name_span.start - 1)
        return (Cause){STR("its scanner takes the first `class` after `@Script` for the declaration"),
                       STR("write `@Script` after the other annotations"), scan->class_keyword};
    if (gdj_span_is_empty(scan->name))
        return (Cause){STR("its scanner finds no `class` after `@Script`"),
                       STR("declare a plain class, and keep backslashes out of the arguments of `@Script`"),
                       scan->annotation};
    return (Cause){STR("its scanner reads the name up to the next space or opening bracket"),
                   STR("use a name without backticks, and follow it with a space"), scan->name};
}

static Cause cause_of(const Inquiry *inquiry) {
    const Decl *decl = inquiry->decl;
    Cause cause;
    if (decl->parent)
        return (Cause){STR("its scanner knows only classes at the top level"),
                       STR("move the class to the top level of a file of its own"),
                       {0}};
    if (finds_wrong_package(inquiry, &cause) ||
        finds_disguised_word(inquiry, inquiry->scan.annotation, &cause) ||
        finds_false_comment(inquiry, decl->name_span.start, &cause))
        return cause;
    if (!gdj_span_is_empty(inquiry->scan.annotation))
        return cause_after_annotation(inquiry);
    Str extension = gdj_str_after_last(inquiry->path, '.');
    Str file_name = gdj_str_format(inquiry->arena, "%.*s.%.*s", STR_ARG(decl->name), STR_ARG(extension));
    if (gdj_str_equal(file_name, gdj_path_name(inquiry->path)))
        return (Cause){STR("its scanner does not find `class` followed by the file's name"),
                       STR("declare a plain class, with no backticks around its name"),
                       {0}};
    return (Cause){
        STR("its scanner looks for the exact text `@Script`, and then for a class named like the file"),
        gdj_str_format(inquiry->arena, "rename the file to `%s`, or write `@Script` on the class",
                       file_name.data),
        {0}};
}

// Godot cannot create such a class at all, or `file-name-mismatch` has refused it already.
static bool is_ruled_out(const Registration *registration, Class *class) {
    return (gdj_may_have_members(registration, class) && !gdj_model(registration, class)->is_constructible) ||
           (gdj_has_trait(registration, TRAIT_ENFORCES_POLICY) && !is_named_like_its_file(class));
}

static Finding finding_for(const Inquiry *inquiry, const Class *class) {
    Arena *arena = inquiry->arena;
    Cause cause = cause_of(inquiry);
    Str scanned = inquiry->scan.qualified_name, name = class->symbol->full_name;
    StrBuilder message = {.arena = arena};
    if (scanned.length)
        gdj_append_format(&message, "Godot will bind this file to \"%.*s\"", STR_ARG(scanned));
    else
        gdj_append(&message, STR("Godot will bind this file to no class"));
    gdj_append_format(&message, ", so `%.*s` cannot be attached: %.*s; %.*s", STR_ARG(name),
                      STR_ARG(cause.reason), STR_ARG(cause.advice));
    Finding finding = {.rule = RULE_UNBOUND_SCRIPT,
                       .severity = SEVERITY_WARNING,
                       .span = class->decl->name_span,
                       .message = gdj_built(&message),
                       .class_name = gdj_str_copy(arena, name)};
    if (!gdj_span_is_empty(cause.span))
        VEC_PUSH(arena, finding.related,
                 (Related){inquiry->path, cause.span, STR("this misleads the scanner")});
    return finding;
}

// A library's scripts are attached by their .gdj files.
static bool is_own_source(const Analysis *analysis, const ModuleFile *file) {
    return file && gdj_is_reported(file) && file->owner == analysis->module;
}

void gdj_check_binding(Arena *arena, const Resource *resource, Findings *findings) {
    const Analysis *analysis = gdj_root_analysis(resource->root);
    const ModuleFile *file = gdj_map_get(&analysis->files_by_path, resource->path);
    if (!is_own_source(analysis, file) || file->source->unit->errors.count)
        return;
    Class *class = meant_class(analysis, file, gdj_scanned_name(resource));
    if (!class || gdj_str_equal(class->symbol->full_name, gdj_scanned_name(resource)) ||
        is_ruled_out(&analysis->registration, class))
        return;
    const SourceUnit *unit = file->source->unit;
    Inquiry inquiry = {arena, unit, class->decl, resource->path,
                       gdj_scan_source(arena, resource->path, unit->text)};
    VEC_PUSH(arena, *findings, finding_for(&inquiry, class));
}

// The first by path of those below `folder`, or NULL.
static const Class *first_script_in(const Analysis *analysis, Str folder) {
    const Class *first = NULL;
    VEC_EACH (file, analysis->files) {
        Str path = (*file)->source->path;
        if (!gdj_path_is_within(path, folder) || !is_own_source(analysis, *file) ||
            (first && gdj_str_compare(first->file->path, path) < 0))
            continue;
        const Class *class = meant_class(analysis, *file, STR(""));
        first = class ? class : first;
    }
    return first;
}

void gdj_check_ignored_folder(Arena *arena, const Entry *folder, Findings *findings) {
    const GodotRoot *root = folder->resource.root;
    const Class *class = folder->is_ignored && folder->is_watched && root->binds_sources
                             ? first_script_in(gdj_root_analysis(root), folder->resource.path)
                             : NULL;
    if (!class)
        return;
    Finding finding = {.rule = RULE_UNBOUND_SCRIPT,
                       .severity = SEVERITY_WARNING,
                       .message =
                           gdj_str_format(arena,
                                          "this file hides `%s` from Godot, so the scripts in it, such as "
                                          "`%.*s`, cannot be attached; delete this file, or move them",
                                          gdj_res_path(arena, root, folder->resource.path).data,
                                          STR_ARG(class->symbol->full_name))};
    VEC_PUSH(arena, finding.related,
             (Related){class->file->path, class->decl->name_span, STR("Godot does not see this script")});
    VEC_PUSH(arena, *findings, finding);
}
