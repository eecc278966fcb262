#include "analysis/jvm/compiled.h"

#include "analysis/bytecode/signature.h"

Str gdj_blank_text(void) {
    enum { MOST_PLACES = 8192 };
    static char blanks[MOST_PLACES + 1];
    if (!blanks[0])
        memset(blanks, ' ', MOST_PLACES);
    return (Str){blanks, MOST_PLACES};
}

Library *gdj_program_add_library(Program *program, Str path) {
    Library *library = NEW(program->arena, Library);
    library->archive = (Archive){.arena = gdj_arena_new(), .path = gdj_str_copy(program->arena, path)};
    VEC_PUSH(program->arena, program->libraries, library);
    return library;
}

bool gdj_language_of_class_file(const ClassFile *file, Language *language) {
    return gdj_language_of_path(file->source_file, language);
}

static bool is_in_engine(const Symbol *symbol) {
    return gdj_str_starts_with(symbol->full_name, STR("godot."));
}

static bool is_in_table(Program *program, Symbol *owner) {
    return !(owner->library && owner->library->compiled) && gdj_library_rows(program, owner).length;
}

// Resolving a name tries it in every package that a file can see, so most questions need no answer.
bool gdj_may_hold(Program *program, const Library *library, const Symbol *symbol) {
    if (library->content != HOLDS_UNRELATED)
        return library->content == HOLDS_ANYTHING || is_in_engine(symbol);
    Symbol *owner = symbol->parent;
    return owner->parent && !owner->files_below && !owner->sites.count && !is_in_table(program, owner);
}

static const ArchiveEntry *find_scala_object(Program *program, Library *library, Str name) {
    return gdj_archive_find(&library->archive, gdj_str_concat(program->scratch, name, STR("$")));
}

// A Scala object `X` is the class `X$`. Unless it is a companion, `X` only forwards to it.
static const ArchiveEntry *entry_of(Program *program, Library *library, Str name) {
    const ArchiveEntry *entry = gdj_archive_find(&library->archive, name);
    const ArchiveEntry *object = find_scala_object(program, library, name);
    const ClassFile *file =
        entry && object ? gdj_archive_read(&library->archive, program->scratch, entry) : NULL;
    bool only_forwards =
        file && !(file->access & ACC_INTERFACE) && !gdj_member_named(&file->methods, STR("<init>"), STR(""));
    return !entry || only_forwards ? object : entry;
}

Symbol *gdj_entry_symbol(Program *program, Library *library, const ArchiveEntry *entry) {
    if (!gdj_str_ends_with(entry->name, STR("$")))
        return gdj_symbol(program, entry->name);
    Symbol *symbol = gdj_symbol(program, gdj_str_before_last(entry->name, '$'));
    return entry_of(program, library, symbol->full_name) == entry
               ? symbol
               : gdj_child(program, symbol, STR("Companion"));
}

static SourceUnit *new_unit(Arena *arena, const Class *class) {
    static const DeclKind kinds[] = {[CLASS_INTERFACE] = DECL_INTERFACE,   [CLASS_ENUM] = DECL_ENUM,
                                     [CLASS_ANNOTATION] = DECL_ANNOTATION, [CLASS_OBJECT] = DECL_OBJECT,
                                     [CLASS_COMPANION] = DECL_OBJECT,      [CLASS_FACADE] = DECL_CLASS};
    SourceUnit *unit = NEW(arena, SourceUnit);
    *unit = (SourceUnit){.language = class->language, .text = gdj_blank_text()};
    Decl *decl = NEW(arena, Decl);
    *decl = (Decl){.kind = kinds[class->kind],
                   .name = class->symbol->name,
                   .span = {0, 1},
                   .name_span = {0, 1},
                   .extras = NEW(arena, DeclExtras)};
    VEC_PUSH(arena, unit->declarations, decl);
    unit->all = unit->declarations;
    return unit;
}

static void give_file(Program *program, Class *class, const Library *library, const ArchiveEntry *entry) {
    Arena *arena = program->arena;
    ProgramFile *file = class->file = gdj_program_new_file(
        program, gdj_str_copy(arena, gdj_archive_path_of(&library->archive, program->scratch, entry)),
        library->owner);
    file->artifact = library->artifact;
    file->unit = new_unit(arena, class);
    class->decl = file->unit->all.items[0];
    VEC_PUSH(arena, file->classes, class);
    VEC_PUSH(arena, program->compiled_files, file);
}

static Class *new_class(Program *program, Symbol *symbol, const ClassFile *file) {
    Arena *arena = program->arena;
    CompiledClass *compiled = NEW(arena, CompiledClass);
    *compiled = (CompiledClass){.file = file, .metadata = gdj_kotlin_metadata(arena, file)};
    compiled->row = gdj_class_row(arena, file, compiled->metadata);
    Class *class = gdj_class_from_row(program, symbol, &compiled->row);
    class->compiled = compiled;
    if (!gdj_language_of_class_file(file, &class->language))
        class->language = compiled->metadata ? LANGUAGE_KOTLIN : LANGUAGE_JAVA;
    if (compiled->metadata && compiled->metadata->is_facade)
        class->kind = CLASS_FACADE;
    if (class->kind == CLASS_OBJECT && gdj_str_is(symbol->name, "Companion"))
        class->kind = CLASS_COMPANION;
    // Scala's own visibility does not reach the JVM, nor the code that registers the class.
    if (class->language == LANGUAGE_SCALA || !(file->access & ACC_PUBLIC))
        class->flags &= ~(uint32_t)CLASS_INTERNAL;
    class->flags |= (file->access & ACC_PUBLIC ? 0 : CLASS_HIDDEN) | (file->is_local ? CLASS_LOCAL : 0);
    return class;
}

// That is where a Scala enum keeps them, unless it extends Java's Enum.
static void take_entries_from_companion(Program *program, Library *library, Class *class) {
    const ArchiveEntry *entry = find_scala_object(program, library, class->symbol->full_name);
    const ClassFile *companion = entry ? gdj_archive_read(&library->archive, program->scratch, entry) : NULL;
    if (companion)
        class->compiled->row.value = gdj_entries_cell(program->arena, companion);
}

// Only the table knows which of the engine's other types the build can register, so those stay unknown.
static bool can_be_judged(Program *program, const Class *class) {
    return !is_in_engine(class->symbol) || !is_in_table(program, class->symbol->parent) ||
           class->kind == CLASS_ENUM || gdj_class_has(class, CLASS_GODOT_BASE);
}

Class *gdj_compiled_class(Program *program, Symbol *symbol) {
    if (!symbol->parent || (symbol->library && symbol->library->has_compiled))
        return symbol->parent ? symbol->library->compiled : NULL;
    VEC_EACH (item, program->libraries) {
        Library *library = *item;
        if (!gdj_may_hold(program, library, symbol))
            continue;
        const ArchiveEntry *entry = entry_of(program, library, symbol->full_name);
        if (!entry && gdj_str_is(symbol->name, "Companion"))
            entry = find_scala_object(program, library, symbol->parent->full_name);
        if (!entry)
            continue;
        gdj_library_entry(program, symbol)->has_compiled = true;
        const ClassFile *file = gdj_archive_read(&library->archive, library->archive.arena, entry);
        Class *class = file ? new_class(program, symbol, file) : NULL;
        if (!class || !can_be_judged(program, class))
            return NULL;
        if (class->kind == CLASS_ENUM && class->compiled->row.value.length == 0)
            take_entries_from_companion(program, library, class);
        give_file(program, class, library, entry);
        return symbol->library->compiled = class;
    }
    return NULL;
}

Class *gdj_compiled_companion(Program *program, const Class *class) {
    const KotlinMetadata *metadata = class->compiled->metadata;
    Str name = metadata ? metadata->companion_name : STR("Companion");
    Class *companion = name.length && class->kind != CLASS_OBJECT
                           ? gdj_class(program, gdj_child(program, class->symbol, name))
                           : NULL;
    return companion && companion->kind == CLASS_COMPANION ? companion : NULL;
}

bool gdj_has_compiled_package(Program *program, const Symbol *symbol) {
    VEC_EACH (library, program->libraries)
        if (symbol->parent == program->root && (*library)->archive.is_open &&
            gdj_map_get(&(*library)->archive.top_packages, symbol->name))
            return true;
    return false;
}

void gdj_load_member_rows(Program *program, Class *class) {
    CompiledClass *compiled = class->compiled;
    if (compiled->has_member_rows)
        return;
    compiled->has_member_rows = true;
    const Class *outer =
        class->kind == CLASS_COMPANION ? gdj_compiled_class(program, class->symbol->parent) : NULL;
    LibraryRows rows = gdj_member_rows(program->scratch, compiled->file, compiled->metadata,
                                       outer ? outer->compiled->file : NULL);
    StrVec lines = {0};
    gdj_add_row_lines(program->scratch, &lines, class->symbol->full_name, &rows);
    LibraryEntry *entry = gdj_library_entry(program, class->symbol);
    entry->rows = gdj_str_copy(program->arena, gdj_join_row_lines(program->scratch, &lines));
    entry->has_rows = true;
}

static Constant constant_of(Program *program, const Element *value) {
    static const char tags[] = "ZCBSIJFDse"; // In the order of ConstantKind.
    const char *tag = value->tag ? strchr(tags, value->tag) : NULL;
    return (Constant){tag ? (ConstantKind)(tag - tags) : CONSTANT_UNKNOWN, value->integer, value->real,
                      gdj_intern(program, value->text)};
}

static AnnotationArgument argument_of(Program *program, Arena *arena, Element *value) {
    AnnotationArgument argument = {.name = value->name};
    Elements items = value->tag == '[' ? value->items : (Elements){value, 1, 1};
    VEC_EACH (item, items)
        VEC_PUSH(arena, argument.values, constant_of(program, item));
    return argument;
}

static bool is_added_by_compiler(const Element *annotation) {
    return gdj_str_is_one_of(
        annotation->text,
        "kotlin/Metadata org/jetbrains/annotations/NotNull org/jetbrains/annotations/Nullable");
}

bool gdj_has_written_annotation(const ClassFileMember *member) {
    VEC_EACH (annotation, member->annotations)
        if (!is_added_by_compiler(annotation))
            return true;
    return false;
}

bool gdj_has_annotated_compiled_member(const ClassFile *file) {
    bool has_any = false;
    VEC_EACH (field, file->fields)
        has_any |= gdj_has_written_annotation(field);
    VEC_EACH (method, file->methods)
        has_any |= gdj_has_written_annotation(method);
    return has_any;
}

JvmAnnotations gdj_compiled_annotations(Program *program, Arena *arena, const Class *class,
                                        const Elements *annotations) {
    JvmAnnotations list = {0};
    VEC_EACH (stored, *annotations) {
        if (is_added_by_compiler(stored))
            continue;
        Str name = gdj_dotted_name(program->scratch, stored->text);
        AnnotationUse use = {name.data, (uint32_t)name.length, .span = class->decl->name_span};
        JvmAnnotation annotation = gdj_lower_annotation(program, arena, class->file, class->decl, &use);
        VEC_EACH (value, stored->items)
            VEC_PUSH(arena, annotation.arguments, argument_of(program, arena, value));
        VEC_PUSH(arena, list, annotation);
    }
    return list;
}

static bool lists_entry(Element list, const char *entries) {
    VEC_EACH (item, list.items)
        if (gdj_str_is_one_of(item->text, entries))
            return true;
    return !list.tag;
}

AnnotationTraits gdj_compiled_traits(const Class *class) {
    const Elements *own = &class->compiled->file->annotations;
    Element targets =
        gdj_argument_named(gdj_annotation_named(own, "kotlin/annotation/Target"), "allowedTargets");
    if (!targets.tag)
        targets = gdj_argument_named(gdj_annotation_named(own, "java/lang/annotation/Target"), "value");
    Element retention =
        gdj_argument_named(gdj_annotation_named(own, "java/lang/annotation/Retention"), "value");
    return (AnnotationTraits){
        .places = (lists_entry(targets, "VALUE_PARAMETER PARAMETER") ? PLACE_PARAMETER : 0) |
                  (lists_entry(targets, "PROPERTY") ? PLACE_PROPERTY : 0) |
                  (lists_entry(targets, "FIELD") ? PLACE_FIELD : 0),
        .is_source_only = class->kind != CLASS_ANNOTATION || gdj_str_is(retention.text, "SOURCE"),
        .is_inherited = gdj_annotation_named(own, "java/lang/annotation/Inherited")};
}
