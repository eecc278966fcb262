#include "lsp/cli/diff_reader.h"

#include "analysis/project/disk.h"
#include "analysis/registration/godot_types.h"
#include "lsp/cli/report_json.h"

#include <stdlib.h>

#define EACH_CHILD(item, reader, object, key)                                                                \
    for (const cJSON *(item) = first_item(reader, object, key); item; (item) = (item)->next)

typedef struct {
    Arena *arena;
    Str fault; // The first.
    ReportedModule *module;
    Arena *work;    // Of the maps.
    Map unselected; // The ApiMembers of each class.
    Map strings;
    ApiMembers inherited; // See Report.numbers_repeats.
} Reader;

static void refuse_key(Reader *reader, const char *key) {
    if (!reader->fault.length)
        reader->fault = gdj_str_format(
            reader->arena,
            "`%s` is missing or has the wrong value; write the report again with `gdjls report`", key);
}

// NULL, and a fault, unless the value has one of cJSON's `types`.
static const cJSON *value_at(Reader *reader, const cJSON *object, const char *key, int types) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    if (value && value->type & types)
        return value;
    refuse_key(reader, key);
    return NULL;
}

static const cJSON *first_item(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *array = value_at(reader, object, key, cJSON_Array);
    return array ? array->child : NULL;
}

// Its `data` is NULL for anything but a string. Equal strings share one address.
static Str text_of(Reader *reader, const cJSON *value) {
    if (!value || !cJSON_IsString(value))
        return (Str){0};
    MapEntry *entry = gdj_map_entry(reader->work, &reader->strings, gdj_str(value->valuestring));
    if (!entry->value)
        entry->key = gdj_str_copy(reader->arena, entry->key);
    entry->value = reader;
    return entry->key;
}

static Str text_at(Reader *reader, const cJSON *object, const char *key) {
    return text_of(reader, value_at(reader, object, key, cJSON_String));
}

static Str nullable_text_at(Reader *reader, const cJSON *object, const char *key) {
    return text_of(reader, value_at(reader, object, key, cJSON_String | cJSON_NULL));
}

static bool flag_at(Reader *reader, const cJSON *object, const char *key) {
    return cJSON_IsTrue(value_at(reader, object, key, cJSON_True | cJSON_False | cJSON_NULL));
}

static int number_at(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *value = value_at(reader, object, key, cJSON_Number);
    return value ? value->valueint : 0;
}

static DeclarationKind kind_at(Reader *reader, const cJSON *object, DeclarationKind first) {
    Str name = text_at(reader, object, "kind");
    for (DeclarationKind kind = first; kind <= KIND_FUNCTION; kind++)
        if (gdj_str_is(name, gdj_kind_name(kind)))
            return kind;
    refuse_key(reader, "kind");
    return first;
}

static Mention mention_of(Reader *reader, const cJSON *object) {
    return (Mention){.path = text_at(reader, object, "path"),
                     .line = (uint32_t)number_at(reader, object, "line")};
}

static void read_entries(Reader *reader, const cJSON *object, ApiType *type) {
    type->class_name = text_at(reader, object, "enum");
    type->is_bit_field = flag_at(reader, object, "bitField");
    type->is_enum = flag_at(reader, object, "single");
    EACH_CHILD (item, reader, object, "entries") {
        Str value = nullable_text_at(reader, item, "value");
        VEC_PUSH(reader->arena, type->entries,
                 (ApiEntry){text_at(reader, item, "name"), value.data ? strtoll(value.data, NULL, 10) : 0,
                            value.data != NULL});
    }
}

static ApiType type_of(Reader *reader, const cJSON *owner) {
    const cJSON *object = value_at(reader, owner, "godotType", cJSON_Object);
    Str variant = nullable_text_at(reader, object, "variant");
    ApiType type = {.variant = variant.data ? gdj_variant_id(variant) : VARIANT_UNKNOWN,
                    .text = text_at(reader, object, "text")};
    type.is_any = type.variant == 0 && !gdj_str_is(type.text, "void");
    if (cJSON_GetObjectItemCaseSensitive(object, "enum") ||
        cJSON_GetObjectItemCaseSensitive(object, "entries"))
        read_entries(reader, object, &type);
    if (cJSON_GetObjectItemCaseSensitive(object, "extends"))
        EACH_CHILD (item, reader, object, "extends")
            VEC_PUSH(reader->arena, type.ancestors, text_of(reader, item));
    return type;
}

static void read_property(Reader *reader, const cJSON *object, ApiMember *property) {
    property->is_exported = flag_at(reader, object, "exported");
    property->is_stored = flag_at(reader, object, "stored");
    property->is_writable = flag_at(reader, object, "mutable");
    property->hint = number_at(reader, object, "hintId");
    property->details->hint_text = nullable_text_at(reader, object, "hintString");
}

static ApiMember member_of(Reader *reader, const cJSON *object, DeclarationKind kind) {
    ApiMember member = gdj_bare_api_member(reader->arena, kind, text_at(reader, object, "godotName"));
    member.details->settings = text_at(reader, object, "settings");
    member.is_uncertain = nullable_text_at(reader, object, "unresolvedAnnotation").length > 0;
    if (kind != KIND_SIGNAL)
        member.details->type = type_of(reader, object);
    if (kind == KIND_PROPERTY)
        read_property(reader, object, &member);
    else
        EACH_CHILD (item, reader, object, "parameters")
            VEC_PUSH(reader->arena, member.details->parameters,
                     (ApiParameter){nullable_text_at(reader, item, "name"), type_of(reader, item)});
    if (kind == KIND_FUNCTION) {
        member.is_handler = flag_at(reader, object, "handler");
        if (flag_at(reader, object, "overridesEngine"))
            member.details->verdict.reason = REASON_ENGINE_OVERRIDE;
    }
    return member;
}

static bool has_unknown_entries(const ApiType *type) {
    VEC_EACH (entry, type->entries)
        if (!entry->has_value)
            return true;
    return false;
}

static const char *doubt_about_type(const ApiType *type) {
    return type->variant == VARIANT_UNKNOWN ? "it has a type that could not be resolved"
           : has_unknown_entries(type)      ? "the values of its enum take running code"
                                            : NULL;
}

// NULL if all of it is known.
static const char *doubt_about(const ApiMember *member) {
    if (member->is_uncertain)
        return "it has an annotation that could not be resolved";
    VEC_EACH (parameter, member->details->parameters)
        if (doubt_about_type(&parameter->type))
            return doubt_about_type(&parameter->type);
    if (doubt_about_type(&member->details->type))
        return doubt_about_type(&member->details->type);
    return member->kind == KIND_PROPERTY && !member->details->hint_text.data
               ? "its hint could not be worked out"
               : NULL;
}

static const ApiMember *read_member(Reader *reader, const cJSON *object, DeclarationKind kind, Str owner) {
    ReportedMember *member = NEW(reader->arena, ReportedMember);
    *member = (ReportedMember){member_of(reader, object, kind), mention_of(reader, object)};
    member->api.owner = COPY(reader->arena, &owner);
    Str signature = text_at(reader, object, "signature"), settings = member->api.details->settings;
    member->mention.signature =
        settings.length ? gdj_str_format(reader->arena, "%.*s, %s", STR_ARG(signature), settings.data)
                        : signature;
    const char *doubt = doubt_about(&member->api);
    if (doubt)
        VEC_PUSH(reader->arena, reader->module->doubts,
                 (Doubt){owner, member->api.name, gdj_str(doubt), kind, member->mention});
    return &member->api;
}

static const ApiMember *read_inherited(Reader *reader, const cJSON *item) {
    if (cJSON_IsNumber(item) && (uint32_t)item->valueint < reader->inherited.count)
        return reader->inherited.items[item->valueint];
    const ApiMember *member =
        read_member(reader, item, kind_at(reader, item, KIND_PROPERTY), text_at(reader, item, "from"));
    VEC_PUSH(reader->work, reader->inherited, member);
    return member;
}

static void read_members(Reader *reader, const cJSON *object, ScriptApi *api) {
    for (DeclarationKind kind = KIND_PROPERTY; kind <= KIND_FUNCTION; kind++)
        EACH_CHILD (item, reader, object, gdj_report_key(kind))
            VEC_PUSH(reader->arena, api->members, read_member(reader, item, kind, api->qualified_name));
    EACH_CHILD (item, reader, object, "inherited")
        VEC_PUSH(reader->arena, api->members, read_inherited(reader, item));
    EACH_CHILD (item, reader, object, "ancestors")
        VEC_PUSH(reader->arena, api->ancestors, text_of(reader, item));
}

static ReportedScript *add_class(Reader *reader, const cJSON *object, Str name, Verdict verdict) {
    ReportedScript *script = NEW(reader->arena, ReportedScript);
    script->mention = mention_of(reader, object);
    script->script = (BuiltScript){{.qualified_name = name, .path = script->mention.path, .verdict = verdict},
                                   .known = UINT32_MAX,
                                   .file_name = gdj_path_name(script->mention.path)};
    gdj_map_put(reader->arena, &reader->module->by_name, name, script);
    return script;
}

static void read_script(Reader *reader, const cJSON *object) {
    Str name = text_at(reader, object, "fqName");
    const ReportedScript *namesake = gdj_map_get(&reader->module->by_name, name);
    if (namesake && gdj_is_selected(namesake->script.api.verdict)) {
        VEC_PUSH(reader->arena, reader->module->doubts,
                 (Doubt){name, .reason = STR("it is declared twice, and only the first was compared"),
                         .mention = mention_of(reader, object)});
        EACH_CHILD (item, reader, object, "inherited")
            read_inherited(reader, item); // A later script may refer to it.
        return;
    }
    ReportedScript *script = add_class(reader, object, name, (Verdict){.reason = REASON_ANNOTATED});
    ScriptApi *api = &script->script.api;
    api->registered_name = nullable_text_at(reader, object, "registeredName");
    api->engine_class = text_at(reader, object, "godotBase");
    api->is_tool = flag_at(reader, object, "tool");
    api->is_abstract = flag_at(reader, object, "abstract");
    api->is_constructible = flag_at(reader, object, "constructible");
    api->is_from_dependency = flag_at(reader, object, "fromLibrary");
    script->has_unknown_ancestor = flag_at(reader, object, "hasUnknownAncestor");
    script->mention.signature = gdj_str_format(reader->arena, "%.*s extends %.*s",
                                               STR_ARG(api->registered_name), STR_ARG(api->engine_class));
    read_members(reader, object, api);
    VEC_PUSH(reader->arena, reader->module->scripts, script);
}

// `reason` is any of the right outcome.
static void read_unselected(Reader *reader, const cJSON *object, Reason reason) {
    Str class_name = text_at(reader, object, "class");
    Verdict verdict = {.reason = reason, .detail = text_at(reader, object, "message")};
    DeclarationKind kind = kind_at(reader, object, KIND_CLASS);
    Str name = nullable_text_at(reader, object, "godotName");
    // An unknown class speaks for its members.
    bool follows_class = gdj_str_is(text_at(reader, object, "reason"), gdj_reason_name(REASON_CLASS_UNKNOWN));
    if (gdj_outcome(verdict) == OUTCOME_UNKNOWN && !follows_class)
        VEC_PUSH(reader->arena, reader->module->doubts,
                 (Doubt){class_name, name, verdict.detail, kind, mention_of(reader, object)});
    if (kind == KIND_CLASS) {
        if (!gdj_map_get(&reader->module->by_name, class_name))
            add_class(reader, object, class_name, verdict);
        return;
    }
    MapEntry *entry = gdj_map_entry(reader->work, &reader->unselected, class_name);
    ApiMembers *members = entry->value = entry->value ? entry->value : NEW(reader->arena, ApiMembers);
    ApiMember member = gdj_bare_api_member(reader->arena, kind, name);
    member.owner = COPY(reader->arena, &class_name);
    member.details->verdict = verdict;
    VEC_PUSH(reader->arena, *members, COPY(reader->arena, &member));
}

static void read_error(Reader *reader, const cJSON *object) {
    Str rule = text_at(reader, object, "rule");
    reader->module->errors++;
    if (!gdj_str_is(rule, gdj_rule(RULE_SYNTAX_ERROR)->name) &&
        !gdj_str_is(rule, gdj_rule(RULE_UNREADABLE_FILE)->name))
        return;
    Mention mention = mention_of(reader, object);
    gdj_map_put(reader->arena, &reader->module->broken_files, gdj_path_name(mention.path), reader->module);
    VEC_PUSH(reader->arena, reader->module->doubts,
             (Doubt){.reason = text_at(reader, object, "message"), .mention = mention});
}

static void read_item(Reader *reader, ReportList list, const cJSON *item) {
    if (list == LIST_CLASSES)
        read_script(reader, item);
    else if (list == LIST_ERRORS)
        read_error(reader, item);
    else
        read_unselected(reader, item, list == LIST_MISSING ? REASON_NOT_ANNOTATED : REASON_CLASS_UNKNOWN);
}

static void take_unselected(Reader *reader, ReportedScript *script, Str class_name) {
    const ApiMembers *members = gdj_map_get(&reader->unselected, class_name);
    VEC_EACH_VALUE (member, members ? *members : (ApiMembers){0}) {
        VEC_PUSH(reader->arena, script->script.api.unselected, member);
        if (gdj_outcome(member->details->verdict) == OUTCOME_UNKNOWN)
            gdj_map_put(reader->arena, &script->unknown_members, member->name, member);
    }
}

static void finish(Reader *reader) {
    VEC_EACH_VALUE (script, reader->module->scripts) {
        take_unselected(reader, script, script->script.api.qualified_name);
        VEC_EACH (ancestor, script->script.api.ancestors)
            take_unselected(reader, script, *ancestor);
    }
    gdj_arena_free(reader->work);
}

static void read_head(Reader *reader, const cJSON *object) {
    reader->module->path = text_at(reader, object, "path");
    reader->module->target = text_at(reader, object, "target");
    reader->module->mode = text_at(reader, object, "mode");
}

static void read_module(Reader *reader, const WorkspaceOptions *options, const cJSON *object) {
    ReportedModule *module = reader->module;
    if (number_at(reader, object, "format") != REPORT_FORMAT) {
        reader->fault = STR("another version of gdjls wrote it; write it again with this one");
        return;
    }
    read_head(reader, object);
    TargetId target;
    if (!gdj_target_from_name(module->target, &target))
        refuse_key(reader, "target");
    const cJSON *modes = value_at(reader, object, "modes", cJSON_Object);
    if (reader->fault.length)
        return;
    if (options->has_mode)
        module->mode = gdj_str(gdj_mode_name(gdj_available_mode(gdj_target(target), options->mode)));
    const cJSON *mode = cJSON_GetObjectItemCaseSensitive(modes, module->mode.data);
    if (options->has_target && options->target != target)
        reader->fault = gdj_str_format(reader->arena, "it is for the target %s, not %s", module->target.data,
                                       gdj_target(options->target)->name);
    else if (!mode)
        reader->fault = gdj_str_format(reader->arena, "it lacks the mode %s; write it with `--mode all`",
                                       module->mode.data);
    for (int list = 0; list < LIST_COUNT && !reader->fault.length; list++)
        EACH_CHILD (item, reader, mode, gdj_list_key(list))
            read_item(reader, list, item);
}

Str gdj_read_report(const Arguments *arguments, const cJSON *report, ReportedModules *modules) {
    const cJSON *array = cJSON_GetObjectItemCaseSensitive(report, "modules");
    if (!cJSON_IsArray(array) || !cJSON_GetObjectItemCaseSensitive(array->child, "modes"))
        return STR("it is no report; write one with `gdjls report --output-format json`");
    for (const cJSON *item = array->child; item; item = item->next) {
        VEC_PUSH(arguments->arena, *modules, (ReportedModule){0});
        Reader reader = {.arena = arguments->arena, .module = &VEC_LAST(*modules), .work = gdj_arena_new()};
        read_module(&reader, &arguments->options, item);
        finish(&reader);
        if (reader.fault.length)
            return reader.fault;
    }
    return STR("");
}

static void take_item(void *reader, ReportList list, cJSON *item) {
    read_item(reader, list, item);
    cJSON_Delete(item);
}

ReportedModule gdj_read_own_report(Arena *arena, Report report) {
    report.numbers_repeats = true;
    ReportedModule module = {0};
    Reader reader = {.arena = arena, .module = &module, .work = gdj_arena_new()};
    cJSON *head = gdj_module_head_json(&report);
    read_head(&reader, head);
    cJSON_Delete(head);
    gdj_write_mode_items(&report, report.first_mode, take_item, &reader);
    finish(&reader);
    return module;
}
