// Enters a file's declarations into the symbols, and finds what an edit outdates.
#include "analysis/jvm/build_inputs.h"
#include "analysis/jvm/class.h"
#include "analysis/jvm/forgetting.h"
#include "analysis/jvm/sites.h"

typedef enum { NAME_OF_CLASS, NAME_OF_CALLABLE, NAME_OF_PACKAGE, NAME_OF_SUPERTYPE } NameKind;

typedef struct IndexedName {
    Symbol *symbol;
    NameKind kind;
    bool is_shared; // Some other file has it too.
} IndexedName;

static void add_name(Program *program, ProgramFile *file, Symbol *symbol, NameKind kind) {
    VEC_PUSH(program->scratch, file->names, (IndexedName){symbol, kind, symbol->files_below > 0});
    symbol->files_below += kind >= NAME_OF_PACKAGE;
}

static void add_site(Program *program, Symbol *symbol, Site site) {
    add_name(program, site.file, symbol, site.class ? NAME_OF_CLASS : NAME_OF_CALLABLE);
    gdj_insert_site(program, symbol, site);
}

// A facade is added for its first member.
static Class *add_class(Program *program, ProgramFile *file, const Decl *cause, Symbol *symbol) {
    const Decl *decl = cause->kind <= DECL_TYPE_ALIAS ? cause : NULL;
    Class *class = NEW(file->index_arena, Class);
    gdj_class_init(class, symbol, file, decl);
    class->first_decl = cause->index;
    VEC_PUSH(program->scratch, file->classes, class);
    add_site(program, symbol, (Site){file, decl, class});
    return class;
}

// Kotlin's rule for the class that holds a file's top-level members; Scala's is the file's name and a suffix.
static Str facade_name(Arena *arena, const ProgramFile *file) {
    Str stem = gdj_str_before_last(gdj_str_after_last(file->path, '/'), '.');
    if (file->unit->language == LANGUAGE_SCALA)
        return gdj_str_concat(arena, stem, STR("$package"));
    return gdj_str_concat(arena, gdj_capitalised(arena, stem), STR("Kt"));
}

typedef struct {
    Program *program;
    ProgramFile *file;
    Symbol **namespace_at; // By Decl.index: where the classes declared inside belong.
    uint32_t *anonymous_counts;
    Symbol *package;
    Class *facade;
    Map scala_classes; // By gdj_sibling_key.
} Indexer;

static Symbol *enter_package(Indexer *indexer, Str name) {
    if (indexer->package && gdj_str_equal(indexer->package->full_name, name))
        return indexer->package;
    indexer->package = gdj_symbol(indexer->program, name);
    for (Symbol *package = indexer->package; package->parent; package = package->parent)
        add_name(indexer->program, indexer->file, package, NAME_OF_PACKAGE);
    return indexer->package;
}

static void index_supertypes(Indexer *indexer, const Decl *decl) {
    VEC_EACH (supertype, decl->extras->supertypes) {
        Str written = gdj_span_text(indexer->file->unit->text, supertype->type);
        Str raw = gdj_str_cut(&written, indexer->file->unit->language == LANGUAGE_SCALA ? '[' : '<');
        Symbol *name =
            gdj_child(indexer->program, indexer->program->written_supertypes, gdj_str_after_last(raw, '.'));
        add_name(indexer->program, indexer->file, name, NAME_OF_SUPERTYPE);
    }
}

static bool is_scala_companion(const Indexer *indexer, const Decl *object) {
    return object->kind == DECL_OBJECT &&
           gdj_map_get(&indexer->scala_classes, gdj_sibling_key(indexer->program->scratch, object));
}

// Kotlin numbers anonymous classes within their member, Scala within the file.
static Str local_name(Indexer *indexer, const Decl *decl) {
    Arena *scratch = indexer->program->scratch;
    if (indexer->file->unit->language == LANGUAGE_SCALA)
        return gdj_str_format(scratch, "$anon$%u", ++indexer->anonymous_counts[0]);
    Str name = decl->name.length
                   ? decl->name
                   : gdj_str_format(scratch, "%u", ++indexer->anonymous_counts[decl->parent->index]);
    bool is_in_member = decl->parent->name.length && !gdj_decl_is_class(decl->parent);
    return is_in_member ? gdj_str_format(scratch, "%.*s$%.*s", STR_ARG(decl->parent->name), STR_ARG(name))
                        : name;
}

// Returns the namespace of what the class declares.
static Symbol *index_class(Indexer *indexer, const Decl *decl, Symbol *outer) {
    Program *program = indexer->program;
    Str name = gdj_decl_has(decl, MOD_LOCAL) ? local_name(indexer, decl) : decl->name;
    Symbol *symbol = gdj_child(program, outer, name);
    // A Scala companion shares its class's name, so it is filed where a Kotlin one would be.
    bool is_companion = is_scala_companion(indexer, decl);
    Class *class = add_class(program, indexer->file, decl,
                             is_companion ? gdj_child(program, symbol, STR("Companion")) : symbol);
    if (is_companion)
        class->kind = CLASS_COMPANION;
    Class *outer_class = decl->parent ? gdj_declared_class(indexer->file, decl->parent) : NULL;
    if (outer_class && !outer_class->companion && gdj_decl_has(decl, MOD_COMPANION))
        outer_class->companion = class;
    index_supertypes(indexer, decl);
    return gdj_decl_has(decl, MOD_PACKAGE) ? outer : symbol;
}

static void index_declaration(Indexer *indexer, const Decl *decl) {
    Program *program = indexer->program;
    Symbol *outer = decl->parent ? indexer->namespace_at[decl->parent->index]
                                 : enter_package(indexer, decl->extras->package);
    Symbol **namespace = &indexer->namespace_at[decl->index];
    *namespace = outer;
    if (decl->kind <= DECL_TYPE_ALIAS) {
        *namespace = index_class(indexer, decl, outer);
        return;
    }
    if (!decl->parent || gdj_decl_has(decl->parent, MOD_PACKAGE))
        add_site(program, gdj_child(program, outer, decl->name), (Site){indexer->file, decl, NULL});
    if (decl->parent)
        return;
    if (!indexer->facade)
        indexer->facade = add_class(program, indexer->file, decl,
                                    gdj_child(program, outer, facade_name(program->scratch, indexer->file)));
    *namespace = indexer->facade->symbol;
}

static void index_file(Program *program, ProgramFile *file) {
    enum { USUAL_NAMES = 4 }; // A class, its supertype and two packages.
    uint32_t count = file->unit->all.count;
    file->index_arena =
        gdj_arena_new_tight(sizeof(Class) + sizeof(Class *) + sizeof(IndexedName) * USUAL_NAMES);
    Indexer indexer = {.program = program,
                       .file = file,
                       .namespace_at = NEW_ARRAY(program->scratch, Symbol *, count),
                       .anonymous_counts = NEW_ARRAY(program->scratch, uint32_t, count)};
    VEC_EACH_VALUE (decl, file->unit->all)
        if (file->unit->language == LANGUAGE_SCALA && decl->kind < DECL_OBJECT &&
            !gdj_decl_has(decl, MOD_LOCAL))
            gdj_map_put(program->scratch, &indexer.scala_classes, gdj_sibling_key(program->scratch, decl),
                        decl);
    VEC_EACH (decl, file->unit->all)
        index_declaration(&indexer, *decl);
    VEC_MOVE(file->index_arena, file->classes);
    VEC_MOVE(file->index_arena, file->names);
}

static void remove_name(const ProgramFile *file, IndexedName name) {
    Symbol *symbol = name.symbol;
    symbol->files_below -= name.kind >= NAME_OF_PACKAGE;
    uint32_t kept = 0;
    VEC_EACH (site, symbol->sites)
        if (site->file != file)
            symbol->sites.items[kept++] = *site;
    symbol->sites.count = kept;
}

// Outdates the readers of a name that the file may be gaining or losing.
static void outdate_if_changed(Program *program, MemoVec *outdated, IndexedName name, Digest old,
                               Digest new) {
    bool has_changed = name.kind == NAME_OF_CALLABLE    ? old.members != new.members
                       : name.kind == NAME_OF_SUPERTYPE ? old.headers != new.headers
                                                        : old.names != new.names;
    // Of a package, readers only ask whether any file is in it.
    if (has_changed && !(name.kind == NAME_OF_PACKAGE && name.is_shared))
        gdj_outdate_readers(program, outdated, &name.symbol->readers);
}

void gdj_program_set_unit(Program *program, ProgramFile *file, const SourceUnit *unit) {
    MemoVec outdated = {0};
    program->edit_count++;
    Digest old = file->digest;
    file->digest = unit && program->tracks_dependencies ? gdj_digest(unit) : (Digest){0};

    VEC_EACH (name, file->names) {
        remove_name(file, *name);
        name->is_shared = name->symbol->files_below > 0;
        outdate_if_changed(program, &outdated, *name, old, file->digest);
    }
    gdj_forget(&file->headers);
    gdj_forget(&file->members);
    gdj_program_drop_results(program, file);
    gdj_arena_free(file->index_arena);
    file->index_arena = NULL;
    file->classes = (__typeof__(file->classes)){0};
    file->names = (__typeof__(file->names)){0};

    file->unit = unit;
    file->is_saved = false;
    if (gdj_review_build_inputs(program))
        gdj_outdate_readers(program, &outdated, &program->build_inputs.readers);
    if (unit)
        index_file(program, file);
    VEC_EACH (name, file->names)
        outdate_if_changed(program, &outdated, *name, old, file->digest);
    if (old.members != file->digest.members)
        gdj_outdate(program, &outdated,
                    old.headers != file->digest.headers ? &file->headers : &file->members);
    gdj_forget_outdated(program, &outdated);
    gdj_program_clear_scratch(program);
}
