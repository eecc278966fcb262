// Settles the types that could not be inferred from the class file that the last build made of the same text.
#include "analysis/jvm/build_inputs.h"
#include "analysis/jvm/compiled.h"
#include "analysis/jvm/lowering.h"
#include "analysis/project/classpath.h"
#include "analysis/project/disk.h"

static bool is_unknown(const Type *type) {
    return gdj_find_part(type, TYPE_UNKNOWN);
}

// A setter has its property's type as its last parameter.
static const Type **inferred_type_of(const Program *program, JvmMember *member) {
    if (!(member->source.traits & SOURCE_INFERRED) || (member->source.traits & SOURCE_DAMAGED))
        return NULL;
    bool is_setter = (member->source.traits & SOURCE_PROPERTY) && member->parameters.count &&
                     gdj_returns_void(program, member);
    return is_setter ? &VEC_LAST(member->parameters).type : &member->type;
}

static bool has_unknown(const Program *program, const JvmMembers *members) {
    VEC_EACH (member, *members) {
        const Type **type = inferred_type_of(program, *member);
        if (type && is_unknown(*type))
            return true;
    }
    return false;
}

static void append_binary_name(StrBuilder *path, const Class *class) {
    size_t start = path->length, nesting = 0;
    gdj_append(path, class->symbol->full_name);
    for (const Decl *outer = class->decl->parent; outer; outer = outer->parent)
        nesting++;
    for (size_t i = path->length; i-- > start;) {
        if (path->data[i] == '.') {
            path->data[i] = nesting ? '$' : '/';
            nesting -= nesting > 0;
        }
    }
}

// NULL if anything has changed since it was built: an inferred type may depend on any source or library.
static const ClassFile *current_class_file(Program *program, const Class *class) {
    Arena *arena = program->scratch;
    const ProgramFile *source = class->file;
    StrBuilder path = {.arena = arena};
    gdj_append(&path, gdj_class_folder(arena, source->build_directory, class->language));
    gdj_append_char(&path, '/');
    append_binary_name(&path, class);
    gdj_append(&path, STR(".class"));
    Str bytes;
    if (!gdj_is_up_to_date(program, gdj_built(&path), source) ||
        gdj_read_file(arena, gdj_built(&path), &bytes))
        return NULL;
    const ClassFile *file = gdj_read_class_file(arena, bytes);
    return file && gdj_str_equal(file->source_file, gdj_path_name(source->path)) ? file : NULL;
}

static bool has_same_parameters(const JvmMember *own, const JvmMember *built) {
    bool is_same = own->parameters.count == built->parameters.count;
    for (uint32_t i = 0; is_same && i < own->parameters.count; i++) {
        const Symbol *symbol = own->parameters.items[i].type->symbol;
        is_same = !symbol || symbol == built->parameters.items[i].type->symbol;
    }
    return is_same;
}

static void settle(const Lowering *lowering, JvmMember *member, const ClassFileMembers *stored) {
    const Type **type = inferred_type_of(lowering->program, member), *found = NULL;
    if (!type || !is_unknown(*type))
        return;
    VEC_EACH (candidate, *stored) {
        if (!gdj_str_equal(candidate->name, member->name) || (candidate->access & ACC_BRIDGE))
            continue;
        JvmMember built = {0};
        gdj_add_compiled_signature(lowering, &built, candidate);
        if (!has_same_parameters(member, &built))
            continue;
        if (found)
            return;
        found = type == &member->type ? built.type : VEC_LAST(built.parameters).type;
    }
    *type = found ? found : *type;
}

void gdj_settle_from_last_build(const Lowering *lowering) {
    Program *program = lowering->program;
    const Class *class = lowering->class;
    JvmClass *view = lowering->view;
    if (!class->file->build_directory.length || class->kind != CLASS_PLAIN ||
        gdj_class_has(class, CLASS_LOCAL) ||
        !(has_unknown(program, &view->fields) || has_unknown(program, &view->methods)))
        return;
    const ClassFile *file = current_class_file(program, class);
    if (!file)
        return;
    VEC_EACH (field, view->fields)
        settle(lowering, *field, &file->fields);
    VEC_EACH (method, view->methods)
        settle(lowering, *method, &file->methods);
}
