#include "analysis/scenes/completion_site.h"

#include "analysis/syntax/lexer.h"
#include "analysis/syntax/literal.h"

enum { DEEPEST_TEMPLATE = 8, FIRST = 1, SECOND = 2, THIRD = 4, FOURTH = 8 };

typedef struct {
    const char *functions; // Without the number that some end in.
    Wanted wanted;
    uint32_t positions;
    const char *owners;   // If set, what is written before the dot. `-` stands for nothing.
    bool object_precedes; // The argument before is the object, rather than the receiver.
} Form;

static const Form forms[] = {
    {"getNode getNodeOrNull getNodeAs getNodeAndResource hasNode hasNodeAndResource", WANTS_NODE,
     .positions = FIRST},
    {"getNodeAs", WANTS_NODE, SECOND, .owners = "NodeExtKt", .object_precedes = true},
    {"load loadAs", WANTS_FILE, FIRST, .owners = "- GD ResourceLoader"},
    {"exists hasCached loadThreadedRequest loadThreadedGet loadThreadedGetStatus", WANTS_FILE, FIRST,
     .owners = "ResourceLoader"},
    {"open fileExists getFileAsString getFileAsBytes", WANTS_FILE, FIRST, .owners = "FileAccess"},
    {"changeSceneToFile", WANTS_SCENE, .positions = FIRST},
    {"isAction isActionPressed isActionReleased isActionJustPressed isActionJustReleased "
     "isActionJustPressedByEvent isActionJustReleasedByEvent getActionStrength getActionRawStrength "
     "actionPress actionRelease",
     WANTS_ACTION, .positions = FIRST},
    {"getAxis", WANTS_ACTION, FIRST | SECOND, .owners = "- Input"},
    {"getVector", WANTS_ACTION, FIRST | SECOND | THIRD | FOURTH, .owners = "- Input"},
    {"hasAction eraseAction getActionDescription actionAddEvent actionHasEvent actionEraseEvent "
     "actionEraseEvents actionGetEvents actionGetDeadzone actionSetDeadzone",
     WANTS_ACTION, FIRST, .owners = "InputMap"},
    {"call callv callDeferred callThreadSafe callDeferredThreadGroup callable hasMethod rpcConfig "
     "getMethodArgumentCount",
     WANTS_METHOD, .positions = FIRST},
    {"rpc", WANTS_RPC, .positions = FIRST},
    {"rpcId", WANTS_RPC, .positions = SECOND},
    {"Callable MethodCallable methodCallable connectThreadSafe", WANTS_METHOD, SECOND,
     .object_precedes = true},
    {"connect connectMethod", WANTS_METHOD, SECOND | THIRD, .object_precedes = true},
    {"create createUnsafe", WANTS_METHOD, SECOND, .owners = "Callable MethodCallable",
     .object_precedes = true},
    {"emitSignal hasSignal connect disconnect isConnected hasConnections getSignalConnectionList",
     WANTS_SIGNAL, .positions = FIRST},
};

// The parameters' names, for a named argument.
static const char *const labels[] = {
    [WANTS_NODE] = "path nodePath",
    [WANTS_FILE] = "path",
    [WANTS_SCENE] = "path",
    [WANTS_ACTION] = "action negativeAction positiveAction negativeX positiveX negativeY positiveY",
    [WANTS_METHOD] = "method methodName",
    [WANTS_RPC] = "method",
    [WANTS_SIGNAL] = "signal",
};

typedef VEC(Token) Tokens;

// An argument, with the call that it is in. Places are indexes of tokens.
typedef struct {
    Str function, owner, label;
    int start; // Of the whole call.
    uint32_t position;
    Span receiver, previous;
} Argument;

// Before the first token there is TOKEN_END.
static Token at(const Tokens *tokens, int index) {
    return index < 0 ? (Token){0} : tokens->items[index];
}

static Str stem(Str name) {
    while (name.length && name.data[name.length - 1] >= '0' && name.data[name.length - 1] <= '9')
        name.length--;
    return name;
}

static bool is_dot(Token token) {
    return gdj_token_is(token, ".") || gdj_token_is(token, "?.");
}

// The bracket that the one at `closer` closes.
static int opener_of(const Tokens *tokens, int closer) {
    for (int depth = gdj_token_nesting(at(tokens, closer)); depth < 0 && closer >= 0;)
        depth += gdj_token_nesting(at(tokens, --closer));
    return closer;
}

// The token before any type arguments that end at `last`.
static int skip_type_arguments(const Tokens *tokens, int last) {
    if (gdj_token_is(at(tokens, last), "]"))
        return opener_of(tokens, last) - 1;
    for (int depth = 0, index = last; index >= 0 && !gdj_token_nesting(at(tokens, index)); index--) {
        depth += gdj_token_is(at(tokens, index), ">") - gdj_token_is(at(tokens, index), "<");
        if (depth <= 0)
            return index == last ? last : index - 1;
    }
    return last;
}

static bool can_be_called(Token token) {
    return gdj_token_is_name(token) && !gdj_str_is_one_of(token.text, "if else return in to then do yield");
}

// The first token of the chain of names, calls and indexes that ends at `last`.
static int chain_start(const Tokens *tokens, int last) {
    for (;;) {
        while (gdj_token_is(at(tokens, last), "!!"))
            last--;
        bool is_group = gdj_token_nesting(at(tokens, last)) < 0;
        int first = opener_of(tokens, last), callee = skip_type_arguments(tokens, first - 1);
        if (is_group && !at(tokens, first).starts_line && can_be_called(at(tokens, callee)))
            last = callee;
        else if (is_dot(at(tokens, first - 1)))
            last = first - 2;
        else
            return first;
    }
}

static Span span_of(const Tokens *tokens, int first, int last) {
    return first < 0 || last < first ? (Span){0}
                                     : (Span){at(tokens, first).span.start, at(tokens, last).span.end};
}

static bool read_callee(const Tokens *tokens, int opener, Argument *argument) {
    int name = skip_type_arguments(tokens, opener - 1);
    if (!gdj_token_is(at(tokens, opener), "(") || !can_be_called(at(tokens, name)))
        return false;
    argument->function = stem(at(tokens, name).text);
    argument->owner = STR("-");
    argument->start = chain_start(tokens, name);
    if (is_dot(at(tokens, name - 1))) {
        // Java and Scala reach a Kotlin object through a field.
        bool is_field = gdj_str_is_one_of(at(tokens, name - 2).text, "INSTANCE Companion");
        argument->owner = stem(at(tokens, name - (is_field ? 4 : 2)).text);
        argument->receiver = span_of(tokens, argument->start, name - 2);
    }
    argument->start -= gdj_token_is(at(tokens, argument->start - 1), "new");
    return true;
}

// False unless an argument of a call starts at `first`.
static bool read_argument(const Tokens *tokens, int first, Argument *argument) {
    *argument = (Argument){0};
    if (gdj_token_is(at(tokens, first - 1), "=")) {
        argument->label = at(tokens, first - 2).text;
        first -= 2;
    }
    int index = first - 1, previous = -1;
    if (!gdj_token_is(at(tokens, index), ",") && !gdj_token_is(at(tokens, index), "("))
        return false;
    for (; index >= 0 && gdj_token_nesting(at(tokens, index)) <= 0; index = opener_of(tokens, index) - 1)
        if (gdj_token_is(at(tokens, index), ",") && ++argument->position == 2)
            previous = index;
    if (argument->position)
        argument->previous = span_of(tokens, (previous < 0 ? index : previous) + 1, first - 2);
    return read_callee(tokens, index, argument);
}

static bool has_form(const Argument *argument, const Form *form) {
    bool is_placed = argument->label.length
                         ? gdj_str_is_one_of(argument->label, labels[form->wanted])
                         : argument->position < 8 && form->positions >> argument->position & 1;
    return is_placed && gdj_str_is_one_of(argument->function, form->functions) &&
           (!form->owners || gdj_str_is_one_of(argument->owner, form->owners)) &&
           !(form->object_precedes && gdj_span_is_empty(argument->previous));
}

// The string is the last of `tokens`.
static void choose_wanted(const Tokens *tokens, CompletionSite *site) {
    Argument argument;
    if (!read_argument(tokens, (int)tokens->count - 1, &argument))
        return;
    site->wanted = gdj_str_starts_with(site->typed, STR("res://")) ? WANTS_FILE
                   : gdj_str_is(argument.function, "NodePath")     ? WANTS_NODE
                                                                   : WANTS_NOTHING;
    if (gdj_str_is_one_of(argument.function, "StringName MethodStringName NodePath asStringName "
                                             "asCachedStringName asNodePath asCachedNodePath toGodotName") &&
        !read_argument(tokens, argument.start, &argument))
        return;
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        if (has_form(&argument, form)) {
            site->wanted = form->wanted;
            Span object = form->object_precedes ? argument.previous : argument.receiver;
            site->object = gdj_span_is_empty(object) ? site->object : object;
            return;
        }
    }
}

// Those that start before `offset`. `lexer` is left after them.
static Tokens tokens_before(Arena *arena, Lexer *lexer, uint32_t offset) {
    Tokens tokens = {0};
    for (Lexer ahead = *lexer;; *lexer = ahead) {
        Token token = gdj_lexer_next(&ahead);
        if (token.kind == TOKEN_END || token.span.start >= offset)
            return tokens;
        VEC_PUSH(arena, tokens, token);
    }
}

// In `f("a, "b")` the first string only seems closed.
static bool is_closed(Token string, Lexer after) {
    Token next = gdj_lexer_next(&after);
    return !string.is_unclosed &&
           (next.kind == TOKEN_END || next.span.start > string.span.end || gdj_token_is(next, ")") ||
            gdj_token_is(next, ",") || gdj_token_is(next, "+") ||
            (is_dot(next) && gdj_token_is_name(gdj_lexer_next(&after))));
}

static Span template_around(Arena *arena, const Lexer *lexer, Token string, uint32_t offset) {
    VEC_EACH (part, gdj_read_string(arena, lexer->language, lexer->text, string.span))
        if (part->template.start <= offset && offset <= part->template.end)
            return part->template;
    return (Span){0};
}

// False if a template makes it unknown.
static bool read_value(Arena *arena, const Lexer *lexer, Span contents, Str *value) {
    Str literal = gdj_str_format(arena, "\"%.*s\"", STR_ARG(gdj_span_text(lexer->text, contents)));
    StringPartVec parts =
        gdj_read_string(arena, lexer->language, literal, (Span){0, (uint32_t)literal.length});
    *value = parts.count ? parts.items[0].text : STR("");
    return parts.count == 1;
}

static CompletionSite site_in(Arena *arena, Lexer lexer, uint32_t offset, int depth) {
    CompletionSite site = {0};
    Tokens tokens = tokens_before(arena, &lexer, offset);
    Token string = at(&tokens, (int)tokens.count - 1);
    if (string.kind != TOKEN_STRING || offset > string.span.end - !string.is_unclosed)
        return site;
    Span template = template_around(arena, &lexer, string, offset);
    if (!gdj_span_is_empty(template) && depth < DEEPEST_TEMPLATE)
        return site_in(arena, gdj_lexer(lexer.language, lexer.text, template), offset, depth + 1);
    if (string.text.data[0] != '"' || gdj_str_starts_with(string.text, STR("\"\"\"")))
        return site;
    site.replaced = (Span){string.span.start + 1, offset};
    site.object = (Span){string.span.start, string.span.start};
    Str rest;
    if (is_closed(string, lexer) && read_value(arena, &lexer, (Span){offset, string.span.end - 1}, &rest))
        site.replaced.end = string.span.end - 1;
    if (read_value(arena, &lexer, (Span){site.replaced.start, offset}, &site.typed))
        choose_wanted(&tokens, &site);
    return site;
}

CompletionSite gdj_completion_site(Arena *arena, Language language, Str text, uint32_t offset) {
    return site_in(arena, gdj_lexer(language, text, (Span){0, (uint32_t)text.length}), offset, 0);
}

Str gdj_string_contents(Arena *arena, Language language, Str value) {
    StrBuilder contents = {.arena = arena};
    for (size_t i = 0; i < value.length; i++) {
        unsigned char c = (unsigned char)value.data[i];
        // Java turns a \u escape into its character before it looks for the end of the line.
        if (c == '\n' || c == '\r')
            gdj_append(&contents, c == '\n' ? STR("\\n") : STR("\\r"));
        else if (c < ' ')
            gdj_append_format(&contents, "\\u%04x", c);
        else if (c == '"' || c == '\\' || (c == '$' && language == LANGUAGE_KOTLIN))
            gdj_append_format(&contents, "\\%c", c);
        else
            gdj_append_char(&contents, (char)c);
    }
    return gdj_built(&contents);
}
