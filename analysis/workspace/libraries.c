#include "analysis/workspace/libraries.h"

#include "analysis/bytecode/signature.h"
#include "analysis/jvm/compiled.h"
#include "analysis/project/disk.h"
#include "analysis/registration/godot_types.h"

typedef struct CompiledFile {
    Library *library;
    bool is_own, may_be_stale, is_scanned;
    SymbolVec listed;
} CompiledFile;

static ModuleFile *add_file(Analysis *analysis, const Module *owner, Str path, Str artifact) {
    Arena *arena = analysis->arena;
    Program *program = analysis->registration.program;
    SourceUnit *unit = NEW(arena, SourceUnit);
    unit->text = gdj_blank_text();
    SourceFile *source = NEW(arena, SourceFile);
    *source = (SourceFile){.path = gdj_str_copy(arena, path), .arena = arena, .text = unit->text};
    ModuleFile *file = NEW(arena, ModuleFile);
    *file = (ModuleFile){.source = source,
                         .owner = owner,
                         .role = ROLE_SCRIPT,
                         .is_present = true,
                         .declared = gdj_program_add_file(program, source->path, file),
                         .compiled = NEW(arena, CompiledFile)};
    file->declared->unit = unit;
    Library *library = file->compiled->library = gdj_program_add_library(program, path);
    library->artifact = artifact;
    library->owner = file;
    VEC_PUSH(arena, analysis->compiled_files, file);
    return file;
}

void gdj_analysis_add_libraries(Analysis *analysis, const Classpath *classpath) {
    analysis->classpath = *classpath;
    VEC_EACH (entry, classpath->entries) {
        Str name = gdj_path_name(entry->path), stem = gdj_str_before_last(name, '.');
        CompiledFile *compiled =
            add_file(analysis, analysis->module, entry->path, stem.length ? stem : name)->compiled;
        compiled->library->content = entry->content;
        compiled->may_be_stale = entry->may_be_stale;
        // The bundle also holds what is only needed at run time.
        if (entry->may_be_stale || entry->provenance == FOUND_BUNDLED)
            VEC_PUSH(analysis->arena, analysis->registration.leftovers, entry->path);
    }
}

void gdj_analysis_add_built_classes(Analysis *analysis, const Module *owner) {
    for (int language = 0; language < SOURCE_LANGUAGE_COUNT; language++) {
        Str folder = gdj_class_folder(analysis->arena, gdj_build_directory(analysis->arena, owner),
                                      (Language)language);
        ModuleFile *file =
            add_file(analysis, owner, folder, owner == analysis->module ? STR("") : owner->artifact_name);
        file->compiled->is_own = true;
        VEC_PUSH(analysis->arena, analysis->files, file);
    }
}

bool gdj_stands_in_for_sources(const ModuleFile *file) {
    return file->compiled && file->compiled->is_own;
}

bool gdj_has_built_classes(const Analysis *analysis) {
    VEC_EACH (file, analysis->files)
        if (gdj_stands_in_for_sources(*file) && (*file)->owner == analysis->module &&
            gdj_archive_entries(&(*file)->compiled->library->archive)->count)
            return true;
    return false;
}

// The bootstrap JAR bundles the engine's classes and the standard libraries.
static bool may_be_script(Program *program, const ArchiveEntry *entry) {
    Str rest = entry->name, top = gdj_str_cut(&rest, '.');
    if (!gdj_str_is(top, "godot"))
        return !gdj_str_is_one_of(top, "kotlin kotlinx scala java javax");
    Str package = gdj_dotted_name(program->scratch, gdj_str_before_last(entry->location, '/'));
    return gdj_library_rows(program, gdj_symbol(program, package)).length == 0;
}

// From each class's name to its superclass's, as a Str. In scratch.
static Map read_superclasses(Program *program, Archive *archive) {
    Map superclasses = {0};
    VEC_EACH (entry, *gdj_archive_entries(archive)) {
        Arena *arena = may_be_script(program, entry) ? gdj_arena_new() : NULL;
        const ClassFile *file = arena ? gdj_archive_read(archive, arena, entry) : NULL;
        if (file) {
            Str *superclass = NEW(program->scratch, Str);
            *superclass = gdj_dotted_name(program->scratch, file->superclass);
            gdj_map_put(program->scratch, &superclasses, entry->name, superclass);
        }
        gdj_arena_free(arena);
    }
    return superclasses;
}

static bool descends_from_engine(Program *program, const Map *superclasses, Str name) {
    enum { DEEPEST_INHERITANCE = 256 };
    int depth = 0;
    for (const Str *superclass; depth < DEEPEST_INHERITANCE && (superclass = gdj_map_get(superclasses, name));
         depth++)
        name = *superclass;
    Class *root = depth ? gdj_class(program, gdj_symbol(program, name)) : NULL;
    return root && gdj_has_godot_base(program, root);
}

// The scanner learns of an unscanned type from the classes that extend it.
static void note_supertypes(Program *program, Class *class) {
    VEC_EACH (supertype, gdj_header(program, class)->supertypes)
        if ((*supertype)->symbol)
            gdj_child(program, program->written_supertypes, (*supertype)->symbol->name)->files_below++;
}

static void scan(Analysis *analysis, CompiledFile *compiled) {
    Program *program = analysis->registration.program;
    Archive *archive = &compiled->library->archive;
    Map superclasses = compiled->is_own ? (Map){0} : read_superclasses(program, archive);
    VEC_EACH (entry, *gdj_archive_entries(archive)) {
        if (!compiled->is_own && !descends_from_engine(program, &superclasses, entry->name))
            continue;
        Symbol *symbol = gdj_entry_symbol(program, compiled->library, entry);
        Class *class = gdj_compiled_class(program, symbol);
        Language language;
        // The build passes over classes in other languages. A Scala object has two entries.
        if (!class || !gdj_language_of_class_file(class->compiled->file, &language) ||
            !gdj_str_equal(class->compiled->file->name, gdj_str_before_last(entry->location, '.')))
            continue;
        if (compiled->is_own)
            note_supertypes(program, class);
        if (compiled->is_own || gdj_is_user_class(class))
            VEC_PUSH(analysis->arena, compiled->listed, symbol);
    }
}

// A class that has since moved into the sources, or within them, must not clash with its old self.
static bool may_have_moved(const Analysis *analysis, Map *source_names, const Class *class) {
    if (class->symbol->parent->files_below > 0)
        return true;
    if (source_names->count == 0)
        VEC_EACH_VALUE (file, analysis->files)
            VEC_EACH_VALUE (declared, file->declared->classes)
                gdj_map_put(analysis->registration.program->scratch, source_names, declared->symbol->name,
                            declared);
    return gdj_map_get(source_names, class->symbol->name);
}

void gdj_list_compiled_classes(Analysis *analysis) {
    Program *program = analysis->registration.program;
    Map source_names = {0};
    VEC_EACH_VALUE (file, analysis->compiled_files) {
        CompiledFile *compiled = file->compiled;
        if (!compiled->is_scanned && compiled->library->content == HOLDS_ANYTHING)
            scan(analysis, compiled);
        compiled->is_scanned = true;
        file->declared->classes.count = 0;
        VEC_EACH (symbol, compiled->listed) {
            Class *class = gdj_class(program, *symbol);
            if (class->file && class->file->owner == file &&
                !(compiled->may_be_stale && may_have_moved(analysis, &source_names, class)))
                VEC_PUSH(analysis->arena, file->declared->classes, class);
        }
    }
}

static void add_fault(Arena *arena, Map *known, SettingFindings *findings, Str path, Str fault,
                      Severity severity) {
    if (gdj_map_get(known, path))
        return;
    path = gdj_str_copy(arena, path);
    gdj_map_put(arena, known, path, known);
    Finding finding = {.rule = RULE_UNREADABLE_LIBRARY,
                       .severity = severity,
                       .message = gdj_str_format(arena,
                                                 "`%.*s` could not be read: %.*s; what depends on it is "
                                                 "unknown until it is built or downloaded again",
                                                 STR_ARG(gdj_path_name(path)), STR_ARG(fault))};
    VEC_PUSH(arena, *findings, (SettingFinding){.path = path, .text = STR(""), .finding = finding});
}

static void add_faults(Arena *arena, const Analysis *analysis, Map *known, SettingFindings *findings) {
    VEC_EACH (file, analysis->compiled_files) {
        const Archive *archive = &(*file)->compiled->library->archive;
        if (archive->is_missing && !(*file)->compiled->is_own)
            add_fault(arena, known, findings, archive->path, STR("it does not exist"), SEVERITY_WARNING);
        for (uint32_t i = 0; i < archive->faults.count; i++)
            add_fault(arena, known, findings, archive->faulty_paths.items[i], archive->faults.items[i],
                      archive->is_past_limit ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
    VEC_EACH_VALUE (twin, analysis->twins)
        add_faults(arena, twin, known, findings);
}

SettingFindings gdj_library_faults(Arena *arena, const Analysis *analysis, Map *known) {
    SettingFindings findings = {0};
    add_faults(arena, analysis, known, &findings);
    return findings;
}
