#include "analysis/registration/member_api.h"

#include "analysis/registration/enum_listing.h"
#include "analysis/registration/exposure.h"
#include "analysis/registration/hints.h"

typedef struct {
    const Registration *registration;
    Program *program;
    Mode mode;
} Writer;

static ApiType type_of(const Writer *writer, const Type *type) {
    const Registration *registration = writer->registration;
    if (!type)
        return (ApiType){.text = STR("Variant"), .is_any = true};
    TypeCategory category = gdj_category(registration, type);
    ApiType result = {.variant = category == CATEGORY_UNKNOWN ? VARIANT_UNKNOWN
                                                              : gdj_variant_type(registration, type).id,
                      .text = gdj_godot_type_text(registration, type, writer->mode),
                      .jvm_text = gdj_model_type_text(writer->program->scratch, registration, type),
                      .is_enum = category == CATEGORY_ENUM,
                      .is_bit_field = category == CATEGORY_BITFIELD,
                      .is_nullable = gdj_may_be_null(type)};
    result.is_any = result.variant == 0 && !gdj_type_is(writer->program, type, KNOWN_UNIT);
    Class *enumeration = gdj_hinting_enum(registration, type);
    Class *class = category == CATEGORY_OBJECT ? gdj_class_of(writer->program, type) : enumeration;
    if (class)
        result.class_name = gdj_model_class_name(writer->program->scratch, class->symbol);
    if (class && !enumeration)
        result.engine_class = gdj_godot_base_name(writer->program, class);
    if (enumeration) {
        const EnumListing *listing = gdj_enum_listing(registration, enumeration);
        result.entries = listing->entries;
        result.entries_digest = listing->entries_digest;
    }
    return result;
}

static void describe_property(const Writer *writer, const Member *property, ApiMember *result,
                              StrBuilder *settings) {
    const Registration *registration = writer->registration;
    Hint hint = gdj_property_hint(registration, property, writer->mode);
    result->details->type = type_of(writer, gdj_member_type(property));
    if (gdj_hinting_enum(registration, gdj_member_type(property)) &&
        gdj_is_listed_collection(gdj_member_type(property)))
        result->details->type.variant = VARIANT_ARRAY; // Only a property's list of enums is converted.
    result->is_exported = gdj_is_exported(registration, property, writer->mode);
    result->is_stored = gdj_is_stored(registration, property, writer->mode);
    result->is_writable = gdj_is_writable(property);
    result->hint = hint.id;
    result->details->hint_text = hint.text;
    result->is_uncertain |= !hint.text.data;
    // Where no check rejects a hint that does not fit, the registrar may pass it on.
    VEC_EACH (written, gdj_written_hints(registration, property))
        result->is_uncertain |=
            gdj_hint_misfit(registration, written->marker, gdj_member_type(property)) != NULL;
    VEC_EACH (section, gdj_sections(registration, property, writer->mode))
        gdj_append_format(settings, "%s%s %.*s (%.*s)", settings->length ? ", " : "", section->kind,
                          STR_ARG(section->name), STR_ARG(section->prefix));
}

static void describe_function(const Writer *writer, const Member *function, ApiMember *result,
                              StrBuilder *settings) {
    result->details->type = type_of(writer, function->method->type);
    result->is_handler = gdj_is_handler(function);
    VEC_EACH (parameter, function->method->parameters)
        VEC_PUSH(writer->program->scratch, result->details->parameters,
                 (ApiParameter){parameter->name, type_of(writer, parameter->type)});
    Rpc rpc = gdj_rpc(writer->registration, function, writer->mode);
    rpc.is_present &= !result->is_handler && !gdj_str_is(rpc.mode, "DISABLED"); // Godot is told of neither.
    int id;
    bool handles_one = gdj_notification(writer->registration, function, writer->mode, &id);
    gdj_append(settings, gdj_function_settings(writer->program->scratch, rpc, handles_one ? &id : NULL));
}

static ApiMember member_of(const Writer *writer, const Member *member) {
    Arena *scratch = writer->program->scratch;
    ApiMember result = gdj_bare_api_member(scratch, member->kind, gdj_snake_case(scratch, member->name));
    ApiNames names = {member->source.name, member->name};
    Str owner = gdj_model_class_name(scratch, member->owner->symbol);
    result.names = COPY(scratch, &names);
    result.owner = COPY(scratch, &owner);
    result.details->verdict = member->verdicts[writer->mode];
    result.is_uncertain = member->marks.unresolved.length > 0;
    if (!gdj_is_selected(result.details->verdict))
        return result;
    StrBuilder settings = {.arena = scratch};
    if (member->kind == KIND_PROPERTY)
        describe_property(writer, member, &result, &settings);
    else if (member->kind == KIND_FUNCTION)
        describe_function(writer, member, &result, &settings);
    else
        VEC_EACH (parameter, gdj_signal_parameters(writer->registration, member, writer->mode))
            VEC_PUSH(scratch, result.details->parameters,
                     (ApiParameter){parameter->name, type_of(writer, parameter->type)});
    result.details->settings = gdj_built(&settings);
    return result;
}

ApiMember gdj_member_api(const Registration *registration, const Member *member, Mode mode) {
    return member_of(&(Writer){registration, registration->program, mode}, member);
}
