#include "analysis/workspace/analysis.h"

#include "analysis/rules/filter.h"
#include "analysis/workspace/libraries.h"

static Registration new_registration(const Module *module, bool is_live) {
    Registration registration = {.program = gdj_program_new(module->name, is_live),
                                 .target = gdj_target(module->target),
                                 .name_mode = module->name_mode,
                                 .class_prefix = module->class_prefix,
                                 .has_scala_library = module->languages & 1U << LANGUAGE_SCALA,
                                 .has_unread_libraries = module->has_external_dependencies};
    VEC_EACH (dependency, module->dependencies)
        registration.has_unread_libraries |= (*dependency)->has_external_dependencies;
    gdj_registration_init(&registration);
    return registration;
}

Analysis *gdj_analysis_new(const Module *module, Mode mode, bool is_live) {
    Arena *arena = gdj_arena_new();
    Analysis *analysis = NEW(arena, Analysis);
    *analysis = (Analysis){.arena = arena,
                           .module = module,
                           .mode = mode,
                           .registration = new_registration(module, is_live),
                           .strays = new_registration(module, is_live),
                           .api_members = gdj_member_pool_new()};
    for (Mode each = 0; each < MODE_COUNT; each++)
        analysis->rosters[each] = (Roster){.mode = each, .lists_affected_files = is_live && each == mode};
    return analysis;
}

void gdj_analysis_expect_files(Analysis *analysis, uint32_t count) {
    VEC_RESERVE(analysis->arena, analysis->files, count);
    gdj_map_reserve(analysis->arena, &analysis->files_by_path, count);
    gdj_program_expect_files(analysis->registration.program, count);
}

Analysis *gdj_analysis_copy(const Analysis *original) {
    Analysis *analysis = gdj_analysis_new(original->module, original->mode,
                                          original->registration.program->tracks_dependencies);
    gdj_analysis_expect_files(analysis, original->files.count);
    gdj_analysis_add_libraries(analysis, &original->classpath);
    VEC_EACH_VALUE (file, original->files)
        gdj_analysis_set_file(analysis, file->owner, file->source, file->role, file->is_present);
    return analysis;
}

void gdj_analysis_free(Analysis *analysis) {
    VEC_EACH_VALUE (twin, analysis->twins)
        gdj_analysis_free(twin);
    gdj_program_free(analysis->registration.program);
    gdj_program_free(analysis->strays.program);
    gdj_member_pool_free(analysis->api_members);
    gdj_arena_free(analysis->arena);
}

const Registration *gdj_registration_of(const Analysis *analysis, const ModuleFile *file) {
    return gdj_build_compiles(file->role) ? &analysis->registration : &analysis->strays;
}

void gdj_analysis_set_file(Analysis *analysis, const Module *owner, SourceFile *source, SourceRole role,
                           bool is_present) {
    MapEntry *entry = gdj_map_entry(analysis->arena, &analysis->files_by_path, source->path);
    ModuleFile *file = entry->value;
    if (!file) {
        file = entry->value = NEW(analysis->arena, ModuleFile);
        *file = (ModuleFile){.source = source, .owner = owner, .role = role};
        file->declared =
            gdj_program_add_file(gdj_registration_of(analysis, file)->program, source->path, file);
        file->declared->artifact = owner == analysis->module ? STR("") : owner->artifact_name;
        file->declared->build_directory = owner->build_directory;
        VEC_PUSH(analysis->arena, analysis->files, file);
    }
    file->is_present = is_present;
    file->check = (FileCheck){0};
    gdj_program_set_unit(gdj_registration_of(analysis, file)->program, file->declared,
                         is_present ? source->unit : NULL);
}

const Roster *gdj_analysis_roster(Analysis *analysis, Mode mode) {
    uint64_t now = analysis->registration.program->header_changes;
    if (analysis->listed_at != now)
        gdj_list_compiled_classes(analysis);
    if (analysis->rostered_at[mode] != now)
        gdj_revise_roster(&analysis->registration, &analysis->rosters[mode]);
    analysis->listed_at = analysis->rostered_at[mode] = now;
    return &analysis->rosters[mode];
}

static FileCheck run_rules(Analysis *analysis, Arena *arena, const ModuleFile *file, Mode mode) {
    if (!file->is_present || file->role == ROLE_GENERATED ||
        (!file->declared->unit && !gdj_build_compiles(file->role)))
        return (FileCheck){0};
    if (!file->declared->unit)
        return gdj_check_unreadable_file(arena, file->source->read_error);
    if (!gdj_build_compiles(file->role))
        return gdj_check_stray_file(&analysis->strays, mode, arena, file->declared, file->role);
    return gdj_check_file(&analysis->registration, gdj_analysis_roster(analysis, mode), arena,
                          file->declared);
}

FileCheck gdj_analysis_check(Analysis *analysis, Arena *arena, const ModuleFile *file, Mode mode) {
    FileCheck check = run_rules(analysis, arena, file, mode);
    gdj_filter_findings(arena, file->owner->configuration, file->source->path, file->source->unit, &check);
    return check;
}
