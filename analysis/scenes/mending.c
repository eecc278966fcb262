// The mechanical fixes for findings in scenes. Each changes only the bytes that it must.
#include "analysis/fixes/selection_fixes.h"
#include "analysis/registration/godot_types.h"
#include "analysis/scenes/judge.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    SceneFile *file;
    Fixes *fixes;
    Edits edits;
} Mender;

static void replace(Mender *mender, uint32_t start, uint32_t end, Str text) {
    if (start < end || text.length)
        gdj_insert_edit(mender->arena, &mender->edits, (Edit){{start, end}, .text = text});
}

// Other findings' edits may touch this one, so that any number of them are made in one round.
static void replace_in_list(Mender *mender, uint32_t start, uint32_t end, Str text) {
    gdj_insert_edit(mender->arena, &mender->edits, (Edit){{start, end}, text, .is_listed = true});
}

static void offer(Mender *mender, Safety safety, Str title) {
    Fix fix = {title, .safety = safety};
    VEC_PUSH(mender->arena, fix.files, (FileEdits){mender->file->path, mender->edits});
    if (mender->edits.count)
        VEC_PUSH(mender->arena, *mender->fixes, fix);
}

static void write_path(Mender *mender, Span span, Str path) {
    replace(mender, span.start, span.end, gdj_escaped_for_scene(mender->arena, path));
    offer(mender, FIX_SAFE, gdj_str_format(mender->arena, "Change the path to `%.*s`", STR_ARG(path)));
}

static void convert_number(Mender *mender, const SavedValue *value, Str wanted) {
    Str fraction = gdj_saved_text(value), whole = gdj_str_cut(&fraction, '.');
    if (value->kind == SAVED_INT && gdj_str_is(wanted, "float"))
        replace(mender, value->span.end, value->span.end, STR(".0"));
    else if (gdj_str_is(wanted, "int") && gdj_str_is(fraction, "0"))
        replace(mender, value->span.start + (uint32_t)whole.length, value->span.end, STR(""));
}

static void convert_string(Mender *mender, const SavedValue *value, Str wanted) {
    bool is_path = gdj_str_is(wanted, "NodePath");
    if (value->is_long || !gdj_str_is_one_of(wanted, "String StringName NodePath"))
        return;
    replace(mender, value->span.start, value->text_span.start - 1,
            gdj_str(is_path                            ? "NodePath("
                    : gdj_str_is(wanted, "StringName") ? "&"
                                                       : ""));
    replace(mender, value->text_span.end + 1, value->span.end, gdj_str(is_path ? ")" : ""));
}

// Only where nothing is lost.
static void convert(Mender *mender, const SavedValue *value, const ApiType *type) {
    Str wanted = gdj_str(gdj_variant_name(type->variant));
    if (value->kind == SAVED_INT || value->kind == SAVED_FLOAT)
        convert_number(mender, value, wanted);
    else if (value->kind == SAVED_STRING || value->kind == SAVED_STRING_NAME ||
             value->kind == SAVED_NODE_PATH)
        convert_string(mender, value, wanted);
    else if (gdj_str_equal(gdj_saved_text(value), gdj_str_concat(mender->arena, wanted, STR("i"))))
        replace(mender, value->text_span.end - 1, value->text_span.end, STR(""));
    offer(mender, FIX_SAFE, gdj_str_format(mender->arena, "Write the value as `%.*s`", STR_ARG(wanted)));
}

static void list_node_path(Mender *mender, const SceneUse *use) {
    const SceneEntries *attributes = &use->section->attributes;
    const SavedValue *list = gdj_saved_value(attributes, "node_paths");
    const SavedValue *before = gdj_saved_value(attributes, "parent");
    uint32_t at = list ? list->span.end - 1 : before ? before->span.end : use->section->span.end - 1;
    const char *opening = !list ? " node_paths=PackedStringArray(" : gdj_saved_items(list).count ? ", " : "";
    Str name = gdj_escaped_for_scene(mender->arena, use->name);
    Str text = gdj_str_format(mender->arena, "%s\"%.*s\"%s", opening, STR_ARG(name), list ? "" : ")");
    if (!list || gdj_str_is(gdj_saved_text(list), STRING_LIST))
        (gdj_saved_items(list).count ? replace_in_list : replace)(mender, at, at, text);
    offer(mender, FIX_SAFE, gdj_str_format(mender->arena, "Add `%.*s` to `node_paths`", STR_ARG(use->name)));
}

static bool is_line_break(char character) {
    return character == '\n' || character == '\r';
}

// The key goes with the line break before it, so the file keeps its line endings and its last line.
static void move_key(Mender *mender, const SceneUse *use) {
    Str text = gdj_text_of_scene(mender->file);
    uint32_t start = use->entry->span.start, end = use->entry->value.span.end;
    uint32_t target = gdj_saved_value(&use->section->keys, "script")->span.end;
    start -= text.data[start - 1] == '"';
    while (text.data[start - 1] == ' ' || text.data[start - 1] == '\t')
        start--;
    if (use->entry->value.is_long || !is_line_break(text.data[--start]))
        return;
    start -= text.data[start] == '\n' && text.data[start - 1] == '\r';
    replace_in_list(mender, start, end, STR(""));
    replace_in_list(mender, target, target, gdj_str_copy(mender->arena, gdj_str_slice(text, start, end)));
    offer(mender, FIX_UNSAFE,
          gdj_str_format(mender->arena, "Move `%.*s` below `script`", STR_ARG(use->name)));
}

static void mend(Mender *mender, const SceneUse *use, const Complaint *complaint) {
    Analysis *analysis = gdj_analysis_of(mender->file);
    switch (complaint->remedy) {
    case REMEDY_RIGHT_PATH:
        write_path(mender, use->span,
                   gdj_res_path(mender->arena, mender->file->world->root, use->script->file));
        break;
    case REMEDY_SELECT:
        gdj_add_selection_fixes(mender->arena,
                                gdj_declaration_named(analysis, use->script->class_name, complaint->member),
                                analysis->mode, use->kind == USE_KEY, mender->fixes);
        break;
    case REMEDY_MAKE_WRITABLE:
        gdj_add_writing_fixes(mender->arena,
                              gdj_declaration_named(analysis, use->script->class_name, complaint->member),
                              analysis->mode, mender->fixes);
        break;
    case REMEDY_CONVERT:
        convert(mender, &use->entry->value, &complaint->member->details->type);
        break;
    case REMEDY_LIST_NODE_PATH:
        list_node_path(mender, use);
        break;
    case REMEDY_MOVE_KEY:
        move_key(mender, use);
        break;
    case REMEDY_NONE:
        break;
    }
}

void gdj_add_scene_fixes(void *survey, Arena *arena, Str path, const Finding *finding, Fixes *fixes) {
    Mender mender = {arena, gdj_map_get(&((Scenes *)survey)->files_by_path, path), .fixes = fixes};
    if (!mender.file)
        return;
    Complaint complaint;
    const Use *use = gdj_source_of_finding(arena, mender.file, finding, &complaint);
    if (use) {
        mend(&mender, &use->use, &complaint);
        return;
    }
    const Remarks *remarks = &mender.file->remarks;
    const Remark *remark = remarks->count ? bsearch(&(Remark){.finding = *finding}, remarks->items,
                                                    remarks->count, sizeof(Remark), gdj_remark_order)
                                          : NULL;
    if (remark && remark->replacement.length && remark->finding.rule == finding->rule)
        write_path(&mender, finding->span, remark->replacement);
}
