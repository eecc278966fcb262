// Finds the uses in one scene, once those that it instances are resolved.
#include "analysis/scenes/world.h"

#include <stdlib.h>

Remark *gdj_add_remark(SceneFile *file, RuleId rule, Severity severity, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding finding = {rule, severity, span,
                       .message = gdj_str_format_list(file->resolved, format, arguments)};
    va_end(arguments);
    VEC_PUSH(file->resolved, file->remarks, (Remark){.finding = finding});
    return &VEC_LAST(file->remarks);
}

int gdj_remark_order(const void *a, const void *b) {
    uint32_t first = ((const Remark *)a)->finding.span.start,
             second = ((const Remark *)b)->finding.span.start;
    return (first > second) - (first < second);
}

static void index_use(SceneFile *file, const ScriptLink *script, const ScriptApi *api) {
    if (file->uses.count && VEC_LAST(file->uses).use.script == script)
        return;
    if (gdj_is_unlinked(script)) {
        gdj_list_under(file, TOPIC_UNLINKED);
        file->has_unlinked_uses = true;
        file->world->scenes->unlinked_changes++;
    }
    if (!api)
        return;
    gdj_list_under(file, api->qualified_name);
    VEC_EACH (ancestor, api->ancestors)
        gdj_list_under(file, *ancestor);
}

// A script's property hides the engine's, except from a key that is applied before the script is.
static bool is_taken_by_engine(const Use *use, const ScriptApi *api, bool is_registered) {
    DeclarationKind kind = gdj_used_kind(use->use.kind);
    if (is_registered && use->use.order != ORDER_BEFORE_SCRIPT)
        return false;
    if (!is_registered && (use->use.order == ORDER_BEFORE_SCRIPT || use->use.order == ORDER_DEFERRED))
        return true;
    bool is_internal = kind == KIND_PROPERTY && use->use.order == ORDER_UNKNOWN &&
                       gdj_str_starts_with(use->use.name, STR("_")) && !gdj_used_member(&use->use);
    EngineClass *at_least = use->engine_class || !api
                                ? use->engine_class
                                : gdj_engine_class_in(use->use.scene, api->engine_class);
    return is_internal || gdj_engine_member(at_least, kind, use->use.name);
}

static UseStatus status_of_script(const ScriptLink *script) {
    return script->status == LINK_CLASS     ? USE_RESOLVED
           : script->status == LINK_UNKNOWN ? USE_UNKNOWN
                                            : USE_MISSING;
}

bool gdj_add_use(SceneFile *file, Use use) {
    const ScriptApi *api = gdj_link_api(use.use.script);
    use.use.scene = file;
    use.use.status = status_of_script(use.use.script);
    if (gdj_used_kind(use.use.kind) != KIND_CLASS) {
        Presence presence = gdj_presence(api, use.use.script, gdj_used_kind(use.use.kind), use.use.name);
        if (is_taken_by_engine(&use, api, presence == MEMBER_REGISTERED))
            return false;
        bool is_sure = presence == MEMBER_UNSELECTED || presence == MEMBER_ABSENT;
        use.use.status = presence == MEMBER_REGISTERED                                          ? USE_RESOLVED
                         : is_sure && (use.engine_class || use.use.order == ORDER_AFTER_SCRIPT) ? USE_MISSING
                                                                                                : USE_UNKNOWN;
        if (presence == MEMBER_ABSENT)
            gdj_depend_on(file, TOPIC_LAST_BUILD);
    }
    index_use(file, use.use.script, api);
    VEC_PUSH(gdj_scratch_of(file), file->uses, use);
    return true;
}

static void add_named(SceneFile *file, Use use, UseKind kind, const SceneEntry *entry,
                      const SavedValue *name) {
    use.use.kind = kind;
    use.use.entry = entry;
    use.use.name = gdj_saved_text(name);
    use.use.span = name->text_span;
    gdj_add_use(file, use);
}

// -- Scripts

static void collect_reference(SceneFile *file, const SceneSection *section) {
    const SceneEntry *path = gdj_scene_entry(&section->attributes, "path");
    if (!path || !(gdj_str_ends_with(gdj_attribute_text(section, "type"), STR("Script")) ||
                   gdj_is_jvm_script(gdj_saved_text(&path->value))))
        return;
    ScriptLink *script = gdj_link_script(file, &path->value, gdj_saved_value(&section->attributes, "uid"));
    gdj_target_of(file, section)->script = script;
    if (script)
        add_named(file, (Use){.use = {.script = script, .section = section}}, USE_REFERENCE, path,
                  &path->value);
}

static void collect_autoload(SceneFile *file, const SceneSection *section, const SceneEntry *entry) {
    if (entry->value.kind != SAVED_STRING || gdj_saved_text(&entry->value).length == 0)
        return;
    SavedValue *target = NEW(file->resolved, SavedValue);
    *target = entry->value;
    Str text = gdj_saved_text(target);
    bool is_global = gdj_take_prefix(&text, "*");
    gdj_set_saved_text(target, text);
    target->text_span.start += is_global;
    bool is_uid = gdj_uid_from_text(text) != NO_UID;
    const ScriptLink *script = gdj_link_script(file, is_uid ? NULL : target, is_uid ? target : NULL);
    if (script)
        add_named(file, (Use){.use = {.script = script, .section = section}}, USE_SCRIPT, entry, target);
    else if (!is_uid && gdj_resource_kind(text) == RESOURCE_SCENE)
        gdj_link_scene(file, file, target, NULL);
}

// -- Keys

static const Referent *referent_of(SceneFile *file, const Use *use) {
    const SavedValue *value = &use->use.entry->value;
    const SceneSection *resource = gdj_referred_section(file, value);
    const SceneNode *node =
        use->use.is_node_reference && value->kind == SAVED_NODE_PATH && gdj_saved_text(value).length
            ? gdj_node_at(use->use.node, gdj_saved_text(value))
            : NULL;
    if (!resource && !node)
        return NULL;
    Referent *referent = NEW(file->resolved, Referent);
    referent->engine_class =
        gdj_engine_class_in(file, node ? node->engine_class : gdj_attribute_text(resource, "type"));
    referent->is_class_exact = value->kind != SAVED_EXT_RESOURCE;
    if (node) {
        referent->script = node->script;
        referent->has_no_script = !node->script && !node->has_unknown_script;
    } else if (resource->kind == SECTION_SUB_RESOURCE) {
        const SavedValue *script = gdj_saved_value(&resource->keys, "script");
        referent->script = gdj_attached_script(file, script);
        referent->has_no_script = !script;
    }
    return referent;
}

static void describe_value(SceneFile *file, Use *use) {
    use->referent = referent_of(file, use);
    const ApiMember *member = use->use.entry->value.kind == SAVED_INT ? gdj_used_member(&use->use) : NULL;
    if (!member || !member->details->type.is_enum)
        return;
    Declaration enumeration =
        gdj_declaration_named(gdj_analysis_of(file), member->details->type.class_name, NULL);
    use->use.is_unsure = enumeration.class && !gdj_watch_source(file, gdj_file_of(enumeration)->source->path);
}

static Map collect_node_paths(SceneFile *file, Use holder) {
    const SceneEntry *entry =
        holder.use.node ? gdj_scene_entry(&holder.use.section->attributes, "node_paths") : NULL;
    Map names = {0};
    VEC_EACH (name, gdj_saved_items(entry ? &entry->value : NULL)) {
        gdj_map_put(gdj_scratch_of(file), &names, gdj_saved_text(name), name);
        add_named(file, holder, USE_NODE_PATHS, entry, name);
    }
    return names;
}

// Values that a replaced script took are handed on, and nodes are assigned last, so neither depends on order.
static void collect_keys(SceneFile *file, Use holder) {
    const SceneEntry *script = gdj_scene_entry(&holder.use.section->keys, "script");
    const SceneNode *base = holder.use.node ? holder.use.node->base : NULL;
    bool may_hand_on = base ? base->script || base->has_unknown_script : !holder.engine_class;
    Map node_paths = collect_node_paths(file, holder);
    VEC_EACH (key, holder.use.section->keys) {
        Use use = holder;
        use.use.kind = key == script ? USE_SCRIPT : USE_KEY;
        use.use.entry = key;
        use.use.name = key == script ? gdj_saved_text(holder.use.script->path) : key->name;
        use.use.span = key == script ? key->value.span : key->span;
        use.use.is_node_reference = gdj_map_get(&node_paths, key->name) != NULL;
        if (script)
            use.use.order = key > script                               ? ORDER_AFTER_SCRIPT
                            : may_hand_on || use.use.is_node_reference ? ORDER_DEFERRED
                                                                       : ORDER_BEFORE_SCRIPT;
        if (!gdj_str_contains(key->name, STR("/")) && gdj_add_use(file, use) && key != script)
            describe_value(file, &VEC_LAST(file->uses));
    }
}

static void collect_resource(SceneFile *file, const SceneSection *section) {
    const SceneSection *header = &file->scene->sections.items[0],
                       *typed = section->kind == SECTION_RESOURCE ? header : section;
    const ScriptLink *script = gdj_attached_script(file, gdj_saved_value(&section->keys, "script"));
    if (!script)
        return;
    collect_keys(file, (Use){.use = {.script = script, .section = section},
                             .engine_class = gdj_engine_class_in(file, gdj_attribute_text(typed, "type"))});
    const SceneEntry *cached = gdj_scene_entry(&typed->attributes, "script_class");
    if (cached)
        add_named(file, (Use){.use = {.script = script, .section = typed}}, USE_SCRIPT_CLASS, cached,
                  &cached->value);
}

static Use use_on(SceneNode *node, const SceneSection *section) {
    return (Use){.use = {.script = node->script, .node = node, .section = section},
                 .engine_class = gdj_engine_class_in(node->scene, node->engine_class)};
}

// -- Connections

static void collect_end(SceneFile *file, const SceneSection *section, UseKind kind, SceneNode *from,
                        SceneNode *to) {
    SceneNode *node = kind == USE_SIGNAL ? from : to;
    const SceneEntry *entry = gdj_scene_entry(&section->attributes, kind == USE_SIGNAL ? "signal" : "method");
    if (!node || !entry || gdj_saved_text(&entry->value).length == 0)
        return;
    Use use = use_on(node, section);
    use.other_end = kind == USE_SIGNAL ? to : from;
    uint32_t known_uses = file->uses.count;
    if (node->script)
        add_named(file, use, kind, entry, &entry->value);
    bool is_reported = file->uses.count > known_uses && VEC_LAST(file->uses).use.status == USE_MISSING;
    if (is_reported ||
        gdj_engine_member(use.engine_class, gdj_used_kind(kind), gdj_saved_text(&entry->value)))
        return;
    Wire *wire = NEW(file->resolved, Wire);
    *wire = (Wire){node->wires, file, entry, gdj_used_kind(kind)};
    node->wires = wire;
}

static void collect_connection(SceneFile *file, const SceneSection *section) {
    Str from_path = gdj_attribute_text(section, "from"), to_path = gdj_attribute_text(section, "to");
    SceneNode *from = from_path.length ? gdj_node_at(file->root, from_path) : NULL,
              *to = to_path.length ? gdj_node_at(file->root, to_path) : NULL;
    collect_end(file, section, USE_SIGNAL, from, to);
    collect_end(file, section, USE_METHOD, from, to);
}

// All the tracks that a scene plays from another file have one place, and differ by their members.
int gdj_compare_to_finding(const Use *use, uint32_t start, Str member) {
    uint32_t own = gdj_place_of_use(use).start;
    if (own != start)
        return own < start ? -1 : 1;
    return gdj_str_compare(gdj_member_in_findings(&use->use), member);
}

static int compare_places(const void *a, const void *b) {
    const Use *left = a, *right = b;
    int order =
        gdj_compare_to_finding(left, gdj_place_of_use(right).start, gdj_member_in_findings(&right->use));
    return order ? order
                 : (left->use.span.start > right->use.span.start) -
                       (left->use.span.start < right->use.span.start);
}

void gdj_collect_uses(SceneFile *file) {
    VEC_EACH (section, file->scene->sections)
        if (section->kind == SECTION_EXT_RESOURCE)
            collect_reference(file, section);
    Map played = {0};
    VEC_EACH (node, gdj_build_nodes(file)) {
        if ((*node)->script)
            collect_keys(file, use_on(*node, (*node)->section));
        gdj_collect_tracks(*node, &played);
    }
    VEC_EACH (section, file->scene->sections) {
        if (section->kind == SECTION_SUB_RESOURCE || section->kind == SECTION_RESOURCE)
            collect_resource(file, section);
        else if (section->kind == SECTION_CONNECTION)
            collect_connection(file, section);
        else if (section->kind == SECTION_AUTOLOAD)
            VEC_EACH (entry, section->keys)
                collect_autoload(file, section, entry);
    }
    if (file->uses.count)
        qsort(file->uses.items, file->uses.count, sizeof(Use), compare_places);
    VEC_MOVE(file->resolved, file->uses);
    if (file->remarks.count)
        qsort(file->remarks.items, file->remarks.count, sizeof(Remark), gdj_remark_order);
}
