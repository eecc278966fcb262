// Godot keeps one file for each class, and refuses to load a second.
#include "analysis/resources/tree.h"

enum { MOST_RELATED = 8 };

static Span name_span_in(Arena *arena, const Resource *file) {
    Str text = gdj_script_text(arena, file);
    return file->kind == RESOURCE_GDJ ? gdj_scan_gdj(text) : gdj_scan_source(arena, file->path, text).name;
}

// Nobody loads a file of plain classes, so two of those do no harm.
static bool stands_for_script(Arena *arena, const Resource *file) {
    if (file->kind == RESOURCE_GDJ)
        return true;
    Analysis *analysis = gdj_root_analysis(file->root);
    const ModuleFile *compiled = gdj_map_get(&analysis->files_by_path, file->path);
    if (!compiled || !gdj_is_reported(compiled))
        return !gdj_span_is_empty(
            gdj_scan_source(arena, file->path, gdj_script_text(arena, file)).annotation);
    VEC_EACH (class, compiled->declared->classes)
        if (gdj_is_script_class(analysis, *class) &&
            gdj_str_equal((*class)->symbol->full_name, gdj_scanned_name(file)))
            return true;
    return false;
}

static const char *advice_for(const Resource *file, const Resource *other) {
    if (file->kind != other->kind)
        return "delete the .gdj file if the class is the game's own, or else hide the library's sources from "
               "Godot with a `.gdignore` file";
    return "delete or rename one of them, or hide its folder from Godot with a `.gdignore` file";
}

void gdj_check_duplicates(Arena *arena, const Resource *resource, Findings *findings) {
    Str name = gdj_scanned_name(resource);
    Resources files = gdj_files_named(resource->root, name);
    if (files.count < 2)
        return;
    // A few files speak for all, so that a thousand copies cost no more each than two.
    files.count = files.count < MOST_RELATED ? files.count : MOST_RELATED;
    bool matters = stands_for_script(arena, resource);
    VEC_EACH (file, files)
        matters = matters || stands_for_script(arena, *file);
    if (!matters)
        return;
    const Resource *other = files.items[files.items[0] == resource];
    Finding finding = {
        .rule = RULE_DUPLICATE_SCRIPT,
        .severity = SEVERITY_WARNING,
        .span = name_span_in(arena, resource),
        .message = gdj_str_format(arena,
                                  "`%s` also stands for `%.*s`, and Godot refuses whichever file it loads "
                                  "second; %s",
                                  gdj_res_path(arena, other->root, other->path).data, STR_ARG(name),
                                  advice_for(resource, other)),
        .class_name = gdj_str_copy(arena, name)};
    VEC_EACH (file, files)
        if (*file != resource)
            VEC_PUSH(
                arena, finding.related,
                (Related){(*file)->path, name_span_in(arena, *file), STR("Godot reads the same name here")});
    VEC_PUSH(arena, *findings, finding);
}
