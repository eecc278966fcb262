#include "lsp/status_json.h"

#include "analysis/project/disk.h"

static void add_path(cJSON *object, const char *key, Arena *arena, Str base, Str path) {
    gdj_json_add_string_or_null(object, key, path.length ? gdj_path_relative(arena, base, path) : path);
}

void gdj_add_changes_json(cJSON *array, Arena *arena, Str base, const Changes *changes) {
    VEC_EACH (change, *changes) {
        cJSON *object = gdj_json_append_object(array);
        cJSON_AddStringToObject(object, "edit", gdj_edit_class_name(change->edit));
        gdj_json_add_string(object, "message", change->message);
        add_path(object, "path", arena, base, change->path);
        gdj_json_add_string_or_null(object, "class", change->class_name);
        gdj_json_add_string_or_null(object, "member", change->member);
        cJSON *scenes = cJSON_AddArrayToObject(object, "scenes");
        VEC_EACH (scene, change->scenes)
            cJSON_AddItemToArray(scenes, gdj_json_string(gdj_path_relative(arena, base, *scene)));
    }
}

static void add_script(cJSON *scripts, Arena *arena, Str base, const ScriptStatus *script) {
    cJSON *object = gdj_json_append_object(scripts);
    gdj_json_add_string_or_null(object, "class", script->class_name);
    add_path(object, "path", arena, base, script->path);
    cJSON_AddStringToObject(object, "state", gdj_script_state_name(script->state));
    cJSON *differences = cJSON_AddArrayToObject(object, "differences");
    VEC_EACH (clause, script->differences)
        cJSON_AddItemToArray(differences, gdj_json_string(*clause));
    gdj_json_add_string_or_null(object, "note", script->note);
    cJSON_AddBoolToObject(object, "godotWarns", script->godot_warns);
}

cJSON *gdj_add_status_json(cJSON *modules, Arena *arena, Str base, const Module *module,
                           const ModuleStatus *status) {
    cJSON *object = gdj_json_append_object(modules);
    add_path(object, "path", arena, base, module->directory);
    cJSON_AddStringToObject(object, "state", gdj_freshness_name(status->summary.freshness));
    gdj_json_add_string(object, "summary", gdj_freshness_text(arena, status->summary));
    add_path(object, "jar", arena, base, status->jar);
    gdj_json_add_string_or_null(object, "fault", status->fault);
    cJSON_AddBoolToObject(object, "hasRecord", status->has_record);
    cJSON *scripts = cJSON_AddArrayToObject(object, "scripts");
    VEC_EACH (script, status->scripts)
        add_script(scripts, arena, base, script);
    gdj_add_changes_json(cJSON_AddArrayToObject(object, "changes"), arena, base, &status->other_changes);
    return object;
}
