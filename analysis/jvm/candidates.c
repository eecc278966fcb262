// Collects what a name could mean in an expression, nearest scope first.
#include "analysis/jvm/inference.h"

typedef struct {
    const Inference *inference;
    Program *program;
    Language language;
    const Access *access;
    Candidates found;
    int level;
    bool has_too_many; // Some were passed over, so none can be chosen.
} Gathering;

const Type *gdj_object_type(Program *program, Class *class) {
    if (class->kind != CLASS_OBJECT && class->kind != CLASS_COMPANION)
        class = gdj_companion(program, class);
    return class ? gdj_plain_type(program, class->symbol) : NULL;
}

static const TypeVec *companions_of(Program *program, Class *class) {
    Memo *previous = gdj_enter(program, &class->file->members);
    Arena *arena = gdj_members_arena(program, class->file);
    if (!class->members.companions) {
        TypeVec companions = {0};
        for (Class *owner = class; owner; owner = gdj_superclass(program, owner)) {
            const Class *companion = gdj_companion(program, owner);
            if (companion)
                VEC_PUSH(arena, companions, gdj_plain_type(program, companion->symbol));
        }
        class->members.companions = COPY(arena, &companions);
    }
    gdj_leave(program, previous);
    return class->members.companions;
}

TypeVec gdj_implicit_receivers(const Inference *inference) {
    Program *program = inference->scope.program;
    ProgramFile *file = inference->scope.file;
    Language language = gdj_inference_language(inference);
    TypeVec receivers = {0};
    VEC_RESERVE(program->scratch, receivers, 8);
    for (const Local *local = inference->locals; local; local = local->outer)
        if (local->name.length == 0)
            VEC_PUSH(program->scratch, receivers, local->type);
    bool has_instance = true;
    for (const Decl *decl = inference->scope.decl; decl; decl = decl->parent) {
        if (!gdj_span_is_empty(decl->extras->receiver))
            VEC_PUSH(program->scratch, receivers, gdj_callable_of(program, file, decl)->receiver);
        if (!gdj_decl_is_class(decl))
            continue;
        Class *class = gdj_declared_class(file, decl);
        if (has_instance || decl->kind == DECL_OBJECT || decl->kind == DECL_ENUM)
            VEC_PUSH(program->scratch, receivers, gdj_self_type(program, class));
        if (language == LANGUAGE_KOTLIN)
            VEC_EACH_VALUE (companion, *companions_of(program, class))
                VEC_PUSH(program->scratch, receivers, companion);
        has_instance &= language != LANGUAGE_KOTLIN || gdj_decl_has(decl, MOD_INNER | MOD_LOCAL);
    }
    return receivers;
}

static bool is_accessible(const Gathering *gathering, const Callable *callable) {
    bool is_private = callable->decl && gdj_decl_has(callable->decl, MOD_PRIVATE);
    return (!is_private || callable->file == gathering->inference->scope.file) &&
           gdj_is_visible_to(callable, gathering->language);
}

static bool is_wanted(const Gathering *gathering, const Callable *callable) {
    if (!is_accessible(gathering, callable))
        return false;
    if (gathering->access->is_call)
        return callable->kind == CALLABLE_FUNCTION;
    return callable->kind != CALLABLE_FUNCTION ||
           gathering->language == LANGUAGE_SCALA; // It needs no parentheses.
}

static void add(Gathering *gathering, BoundCallable bound, const Type *receiver) {
    VEC_PUSH(gathering->program->scratch, gathering->found,
             (Candidate){bound, receiver, NULL, gathering->level});
}

static void add_fixed(Gathering *gathering, const Type *type) {
    VEC_PUSH(gathering->program->scratch, gathering->found,
             (Candidate){.fixed_type = type, .level = gathering->level});
}

static bool is_crowded(Gathering *gathering, Class *class, Str name) {
    gathering->has_too_many |= class && gdj_has_too_many_overloads(gathering->program, class, name);
    return gathering->has_too_many;
}

static BoundCallables members_named(Gathering *gathering, const Type *owner, Str name) {
    Program *program = gathering->program;
    VEC_EACH_VALUE (ancestor, gdj_ancestors(program, owner))
        if (ancestor->symbol->sites.count &&
            is_crowded(gathering, gdj_class(program, ancestor->symbol), name))
            return (BoundCallables){0};
    return gdj_find_members(program, owner, name, gathering->language);
}

// Kotlin reads Java's getFoo() as foo, and the others read Kotlin's foo as getFoo().
static void add_accessors(Gathering *gathering, const Type *owner) {
    Arena *scratch = gathering->program->scratch;
    Str name = gathering->access->name;
    bool is_kotlin = gathering->language == LANGUAGE_KOTLIN;
    if (is_kotlin ? gathering->access->is_call : gathering->access->arguments.count > 0)
        return;
    if (is_kotlin && !gdj_str_starts_with(name, STR("is")))
        name = gdj_str_concat(scratch, STR("get"), gdj_capitalised(scratch, name));
    else if (!is_kotlin && gdj_str_starts_with(name, STR("get")))
        name = gdj_decapitalised(scratch, gdj_str_from(name, strlen("get")));
    else if (!gdj_str_starts_with(name, STR("is")))
        return;
    BoundCallables members = members_named(gathering, owner, name);
    VEC_EACH (member, members) {
        const Callable *callable = member->callable;
        if (callable->language == (is_kotlin ? LANGUAGE_JAVA : LANGUAGE_KOTLIN) && !callable->receiver &&
            callable->kind == (is_kotlin ? CALLABLE_FUNCTION : CALLABLE_PROPERTY) &&
            is_accessible(gathering, callable))
            add(gathering, *member, NULL);
    }
}

// Adds the plain members of `owner`, and lists its member extensions in `extensions`.
static void add_members(Gathering *gathering, const Type *owner, BoundCallables *extensions) {
    uint32_t count = gathering->found.count;
    BoundCallables members = members_named(gathering, owner, gathering->access->name);
    VEC_EACH (member, members) {
        if (!is_wanted(gathering, member->callable))
            continue;
        if (!member->callable->receiver)
            add(gathering, *member, NULL);
        else if (extensions)
            VEC_PUSH(gathering->program->scratch, *extensions, *member);
    }
    if (gathering->found.count == count)
        add_accessors(gathering, owner);
    gathering->level++;
}

static void add_constructors(Gathering *gathering, Symbol *symbol) {
    Program *program = gathering->program;
    Class *class = gdj_expanded_class(program, symbol);
    const Type *object = class ? gdj_object_type(program, class) : NULL;
    if (!class)
        return;
    if (object) {
        Access invocation = *gathering->access;
        const Access *access = gathering->access;
        invocation.name = gathering->language == LANGUAGE_SCALA ? STR("apply") : STR("invoke");
        gathering->access = &invocation;
        add_members(gathering, object, NULL);
        gathering->access = access;
    }
    // An interface's name converts a lambda, unless a function has that name too.
    if (class->kind == CLASS_OBJECT || (class->kind == CLASS_INTERFACE && gathering->found.count))
        return;
    Class *named = gdj_class(program, symbol);
    const TypeVec *variables = &gdj_header(program, named)->variables,
                  *written = &gathering->access->type_arguments;
    if (variables->count == written->count) { // Then every constructor gives the same type.
        add_fixed(gathering, gdj_apply_class(program, named, *written));
        return;
    }
    if (is_crowded(gathering, class, CONSTRUCTOR_NAME))
        return;
    CallableVec constructors = gdj_declared_callables(program, class, CONSTRUCTOR_NAME);
    VEC_EACH (constructor, constructors)
        add(gathering, (BoundCallable){.callable = *constructor}, NULL);
}

// What `owner.name` means when `owner` is a package, or a class or object that is named and not an instance.
static BoundCallables qualified_callables(Gathering *gathering, Symbol *owner, Str name) {
    Program *program = gathering->program;
    BoundCallables found = {0};
    Class *class = gdj_expanded_class(program, owner);
    if (!class) {
        CallableVec callables = gdj_top_level_callables(
            program, owner, name, gathering->inference->scope.file, &gathering->has_too_many);
        VEC_EACH (callable, callables)
            VEC_PUSH(program->scratch, found, (BoundCallable){.callable = *callable});
        return found;
    }
    const Type *object = gdj_object_type(program, class);
    if (object)
        found = members_named(gathering, object, name);
    if (found.count || class->kind == CLASS_OBJECT || class->kind == CLASS_COMPANION)
        return found;
    BoundCallables statics = members_named(gathering, gdj_plain_type(program, class->symbol), name);
    VEC_EACH (member, statics) {
        const Callable *callable = member->callable;
        bool is_constant = callable->language == LANGUAGE_JAVA &&
                           callable->kind == CALLABLE_PROPERTY; // Of an interface, too.
        if ((callable->flags & CALLABLE_STATIC) || callable->kind == CALLABLE_ENTRY ||
            class->kind == CLASS_FACADE || is_constant)
            VEC_PUSH(program->scratch, found, (BoundCallable){.callable = callable});
    }
    return found;
}

static void add_qualified(Gathering *gathering, Symbol *owner, Str name, BoundCallables *extensions) {
    BoundCallables callables = qualified_callables(gathering, owner, name);
    VEC_EACH (bound, callables) {
        if (!is_wanted(gathering, bound->callable))
            continue;
        if (bound->callable->receiver && extensions)
            VEC_PUSH(gathering->program->scratch, *extensions, *bound);
        else if (!bound->callable->receiver && !gathering->access->receiver)
            add(gathering, *bound, NULL);
    }
}

static void add_extensions(Gathering *gathering, const BoundCallables *extensions, const Type *receiver) {
    VEC_EACH (extension, *extensions)
        add(gathering, *extension, receiver);
}

static bool is_unseen(Gathering *gathering, const ImportedName *imported) {
    Program *program = gathering->program;
    return imported->is_explicit && !gdj_class_in(program, imported->owner, imported->name) &&
           !gdj_is_package(program, gdj_child(program, imported->owner, imported->name)) &&
           qualified_callables(gathering, imported->owner, imported->name).count == 0;
}

// Each receiver has a band of levels: its members, then extensions that are members, then imported ones.
enum { MEMBER_EXTENSION_LEVEL = 1, IMPORTED_LEVEL = 64, LEVELS_PER_RECEIVER = IMPORTED_LEVEL + RANK_LIMIT };

static int level_of(uint32_t receiver, int within) {
    return (int)receiver * LEVELS_PER_RECEIVER + within;
}

// `receivers` are those that an extension may take.
static void add_imported(Gathering *gathering, const TypeVec *receivers) {
    ImportedNames names = gdj_imported_names(&gathering->inference->scope, gathering->access->name);
    VEC_EACH (imported, names) {
        BoundCallables extensions = {0};
        // An extension on any receiver comes before a plain function.
        gathering->level = level_of(receivers->count, imported->rank);
        add_qualified(gathering, imported->owner, imported->name, &extensions);
        if (is_unseen(gathering, imported))
            add_fixed(
                gathering,
                gdj_unknown_type(gathering->program,
                                 gdj_child(gathering->program, imported->owner, imported->name)->full_name));
        for (uint32_t i = 0; i < receivers->count; i++) {
            gathering->level = level_of(i, IMPORTED_LEVEL + imported->rank);
            add_extensions(gathering, &extensions, receivers->items[i]);
        }
    }
    gathering->level = level_of(receivers->count + 1, 0);
}

static bool is_settled(const Gathering *gathering) {
    return !gathering->access->is_call && gathering->found.count && gathering->language != LANGUAGE_SCALA;
}

static void gather_on_receiver(Gathering *gathering) {
    const Type *receiver = gathering->access->receiver;
    add_members(gathering, receiver, NULL);
    if (is_settled(gathering) || (gathering->access->skips_extensions && gathering->found.count))
        return;
    TypeVec implicit = gdj_implicit_receivers(gathering->inference);
    VEC_EACH (owner, implicit) {
        BoundCallables members = members_named(gathering, *owner, gathering->access->name);
        VEC_EACH (member, members)
            if (member->callable->receiver && is_wanted(gathering, member->callable))
                add(gathering, *member, receiver);
        gathering->level++;
    }
    add_imported(gathering, &(TypeVec){&receiver, 1, 1});
}

static const Type *unknown_supertype(Program *program, const Type *type) {
    Class *class = gdj_class_of(program, type);
    return class ? gdj_header(program, class)->unknown_supertype : NULL;
}

static bool is_companion(Program *program, const Type *type) {
    Class *class = gdj_class_of(program, type);
    return class && class->kind == CLASS_COMPANION;
}

static void gather_in_scope(Gathering *gathering) {
    TypeVec implicit = gdj_implicit_receivers(gathering->inference);
    const Type *unseen = NULL; // A nearer receiver's supertype, whose members would come first.
    for (uint32_t i = 0; i < implicit.count; i++) {
        const Type *owner = implicit.items[i];
        BoundCallables extensions = {0};
        uint32_t count = gathering->found.count;
        gathering->level = level_of(i, 0);
        if (owner->kind == TYPE_UNKNOWN)
            add_fixed(gathering, owner);
        add_members(gathering, owner, &extensions);
        if (i == 0 && is_settled(gathering))
            return;
        if (unseen && count == 0 && gathering->found.count && !is_companion(gathering->program, owner)) {
            gathering->level = level_of(i, -1);
            add_fixed(gathering, unseen);
        }
        unseen = unseen ? unseen : unknown_supertype(gathering->program, owner);
        for (uint32_t j = 0; j < implicit.count; j++) {
            gathering->level = level_of(j, MEMBER_EXTENSION_LEVEL + (int)i);
            add_extensions(gathering, &extensions, implicit.items[j]);
        }
    }
    add_imported(gathering, &implicit);
    if (gathering->access->is_call) {
        Symbol *class = gdj_resolve_name(&gathering->inference->scope, gathering->access->name);
        if (class)
            add_constructors(gathering, class);
    }
}

static void gather_on_qualifier(Gathering *gathering) {
    Program *program = gathering->program;
    const Access *access = gathering->access;
    add_qualified(gathering, access->qualifier, access->name, NULL);
    Class *class = gdj_expanded_class(program, access->qualifier);
    if (class && gathering->found.count == 0) {
        const Type *object = gdj_object_type(program, class);
        add_accessors(gathering, object ? object : gdj_plain_type(program, class->symbol));
    }
    gathering->level++;
    Symbol *nested = access->is_call ? gdj_class_in(program, access->qualifier, access->name) : NULL;
    if (nested)
        add_constructors(gathering, nested);
}

Candidates gdj_gather_candidates(const Inference *inference, const Access *access) {
    Gathering gathering = {.inference = inference,
                           .program = inference->scope.program,
                           .language = gdj_inference_language(inference),
                           .access = access};
    if (access->qualifier)
        gather_on_qualifier(&gathering);
    else if (access->receiver)
        gather_on_receiver(&gathering);
    else
        gather_in_scope(&gathering);
    if (gathering.has_too_many) {
        gathering.found.count = 0;
        add_fixed(&gathering, gdj_unknown_type(gathering.program, STR("")));
    }
    return gathering.found;
}
