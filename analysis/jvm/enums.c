#include "analysis/jvm/enums.h"

static const Constant no_value = {.kind = CONSTANT_UNKNOWN, .text = {"value", sizeof "value" - 1}};

static Str entries_in_row(const Class *enumeration) {
    const LibraryRow *row = gdj_row_of(enumeration);
    return row ? row->value : STR("");
}

StrVec gdj_entry_names(Program *program, const Class *enumeration) {
    StrVec names = {0};
    for (Str rest = entries_in_row(enumeration); rest.length;) {
        Str entry = gdj_str_cut(&rest, ',');
        VEC_PUSH(program->scratch, names, gdj_str_cut(&entry, '='));
    }
    if (enumeration->decl)
        VEC_EACH (member, enumeration->decl->extras->members)
            if ((*member)->kind == DECL_ENUM_ENTRY)
                VEC_PUSH(program->scratch, names, (*member)->name);
    return names;
}

// What follows `return`, or `name =`, in a body, up to the statement's end.
static Span find_statement(const SourceUnit *unit, Span body, Str name) {
    Tokens tokens = gdj_tokens(NULL, unit->language, unit->text, body);
    for (int depth = 0; !gdj_at_end(&tokens);) {
        Token token = gdj_take(&tokens);
        depth += gdj_token_nesting(token);
        if (depth > 1)
            continue;
        if (name.length ? !gdj_str_equal(token.text, name) || !gdj_accept(&tokens, "=")
                        : !gdj_token_is(token, "return"))
            continue;
        uint32_t start = tokens.next.span.start;
        while (!gdj_at_end(&tokens) && !gdj_at_one_of(&tokens, "; }"))
            gdj_take(&tokens);
        return (Span){start, tokens.previous_end < start ? start : tokens.previous_end};
    }
    return (Span){0};
}

static bool is_straight_line(const SourceUnit *unit, Span body) {
    Tokens tokens = gdj_tokens(NULL, unit->language, unit->text, body);
    while (!gdj_at_end(&tokens) && !gdj_at_one_of(&tokens, "if when switch for while"))
        gdj_take(&tokens);
    return gdj_at_end(&tokens);
}

// The expression that gives `value` or `getValue()` among these members; empty if none declares it.
static Span value_expression(const SourceUnit *unit, const DeclVec *members) {
    VEC_EACH (item, *members) {
        const Decl *member = (*item)->extras->getter ? (*item)->extras->getter : *item;
        bool is_property = (*item)->kind == DECL_PROPERTY && unit->language == LANGUAGE_KOTLIN;
        if (!gdj_str_is((*item)->name, is_property ? "value" : "getValue"))
            continue;
        if (!gdj_span_is_empty(gdj_value_of(member)))
            return gdj_value_of(member);
        return is_straight_line(unit, gdj_body_of(member))
                   ? find_statement(unit, gdj_body_of(member), STR(""))
                   : gdj_body_of(member);
    }
    return (Span){0};
}

static void give(Evaluation *evaluation, Str name, Constant value) {
    VEC_PUSH(evaluation->inference.scope.program->scratch, evaluation->given, (NamedConstant){name, value});
}

static const Callable *constructor_taking(Program *program, Class *enumeration, uint32_t count) {
    CallableVec constructors = gdj_declared_callables(program, enumeration, CONSTRUCTOR_NAME);
    const Callable *found = NULL;
    VEC_EACH (constructor, constructors) {
        if (constructors.count > 1 && (*constructor)->parameters.count != count)
            continue;
        if (found)
            return NULL;
        found = *constructor;
    }
    return found;
}

static void give_arguments(Evaluation *evaluation, const Callable *constructor, const ExprVec *arguments) {
    Evaluation caller = {.inference = evaluation->inference};
    for (uint32_t i = 0; i < constructor->parameters.count; i++) {
        const Parameter *parameter = &constructor->parameters.items[i];
        const Expr *argument =
            i < arguments->count && !arguments->items[i]->label.length ? arguments->items[i] : NULL;
        VEC_EACH (named, *arguments)
            argument = gdj_str_equal((*named)->label, parameter->name) ? *named : argument;
        Constant value =
            argument ? gdj_evaluate(&caller, argument)
                     : gdj_evaluate_span(evaluation, gdj_value_of(constructor->decl->parameters.items[i]));
        give(evaluation, parameter->name, gdj_convert(value, parameter->type));
    }
}

// From here on the names are those of Java's fields, as the constructor assigns them.
static void give_fields(Evaluation *evaluation, const Class *enumeration, const DeclVec *members,
                        const Callable *constructor) {
    const SourceUnit *unit = enumeration->file->unit;
    Evaluation inside = *evaluation;
    evaluation->given.count = evaluation->given.capacity = 1; // The ordinal stays.
    VEC_EACH (member, *members) {
        Span assigned = (*member)->kind == DECL_PROPERTY
                            ? find_statement(unit, gdj_body_of(constructor->decl), (*member)->name)
                            : (Span){0};
        if (!gdj_span_is_empty(assigned))
            give(evaluation, (*member)->name,
                 is_straight_line(unit, gdj_body_of(constructor->decl)) ? gdj_evaluate_span(&inside, assigned)
                                                                        : no_value);
    }
}

// `members` are the enum's, without its entries.
static Constant entry_value(Program *program, Class *enumeration, const DeclVec *members, const Decl *entry,
                            int64_t ordinal) {
    const SourceUnit *unit = enumeration->file->unit;
    Evaluation evaluation = {.inference =
                                 gdj_start_inference(program, enumeration->file, entry, gdj_value_of(entry))};
    give(&evaluation, STR("ordinal"), (Constant){.kind = CONSTANT_INT, .integer = ordinal});
    ExprVec arguments =
        gdj_parse_arguments(program->scratch, unit->language, unit->text, gdj_value_of(entry));
    const Callable *constructor = constructor_taking(program, enumeration, arguments.count);
    if (constructor)
        give_arguments(&evaluation, constructor, &arguments);
    if (constructor && unit->language == LANGUAGE_JAVA)
        give_fields(&evaluation, enumeration, members, constructor);

    Span expression = value_expression(unit, &entry->extras->members);
    if (gdj_span_is_empty(expression))
        expression = value_expression(unit, members);
    if (!gdj_span_is_empty(expression))
        return gdj_evaluate_span(&evaluation, expression);
    VEC_EACH (given, evaluation.given)
        if (gdj_str_is_one_of(given->name, "value getValue"))
            return given->value;
    return no_value;
}

ConstantVec gdj_entry_values(Program *program, Class *enumeration) {
    ConstantVec values = {0};
    const Type *long_type = gdj_known_type(program, KNOWN_LONG);
    for (Str rest = entries_in_row(enumeration); rest.length;) {
        Str entry = gdj_str_cut(&rest, ',');
        gdj_str_cut(&entry, '=');
        VEC_PUSH(program->scratch, values, gdj_library_constant(program, entry, long_type));
    }
    if (!enumeration->decl)
        return values;
    DeclVec others = {0};
    VEC_EACH_VALUE (member, enumeration->decl->extras->members)
        if (member->kind != DECL_ENUM_ENTRY)
            VEC_PUSH(program->scratch, others, member);
    VEC_EACH (member, enumeration->decl->extras->members) {
        if ((*member)->kind == DECL_ENUM_ENTRY) {
            Constant value =
                gdj_convert(entry_value(program, enumeration, &others, *member, values.count), long_type);
            VEC_PUSH(program->scratch, values, value);
        }
    }
    return values;
}
