// Reads Kotlin's declarations from a tree of our own grammar, grammars/kotlin/grammar.js.
// Each `read_*` function starts and ends with the cursor on the node that it is given.
#include "analysis/base/map.h"
#include "analysis/syntax/kotlin_locals.h"
#include "analysis/syntax/kotlin_tree.h"

void tree_sitter_kotlin_preview(const char *text, size_t length);

static Decl *read_declaration(KotlinWalk *walk, KotlinNode node, DeclKind kind, Decl *parent);
static void read_members(KotlinWalk *walk, KotlinNode node, Decl *parent);

static Str text_of(const KotlinWalk *walk, Span span) {
    return gdj_span_text(walk->reader->unit->text, span);
}

static Str name_of(const KotlinWalk *walk, KotlinNode node) {
    return gdj_reader_name(walk->reader, node.span);
}

// Annotations and modifiers

static void read_annotation_call(KotlinWalk *walk, KotlinNode node, Span span, Str use_site, Decl *decl) {
    AnnotationUse use = {.span = span};
    Str name = {0};
    EACH_CHILD (child, walk, node) {
        if (child.kind == KT_PATH)
            name = name_of(walk, child);
        else if (child.kind == KT_ARGUMENTS)
            use.arguments = child.span;
    }
    gdj_reader_annotate(walk->reader, decl, use, name, use_site);
}

// Reads `@site:Name(...)`, and the list in `@site:[First Second]`.
static void read_annotation(KotlinWalk *walk, KotlinNode node, Str use_site, Decl *decl) {
    EACH_CHILD (child, walk, node) {
        Span span = node.kind == KT_ANNOTATION_LIST ? child.span : node.span;
        if (child.kind == KT_USE_SITE)
            use_site = name_of(walk, child);
        else if (child.kind == KT_ANNOTATION_LIST)
            read_annotation(walk, child, use_site, decl);
        else if (child.kind == KT_ANNOTATION_CALL)
            read_annotation_call(walk, child, span, use_site, decl);
    }
}

static void add_modifier(Decl *decl, Str word) {
    static const struct {
        const char *word;
        Modifier flag;
    } flags[] = {
        {"override", MOD_OVERRIDE}, {"public", MOD_PUBLIC},       {"private", MOD_PRIVATE},
        {"internal", MOD_INTERNAL}, {"protected", MOD_PROTECTED}, {"open", MOD_OPEN},
        {"final", MOD_FINAL},       {"abstract", MOD_ABSTRACT},   {"sealed", MOD_SEALED},
        {"const", MOD_CONST},       {"lateinit", MOD_LATEINIT},   {"inline", MOD_INLINE},
        {"suspend", MOD_SUSPEND},   {"vararg", MOD_VARARG},       {"companion", MOD_COMPANION},
        {"inner", MOD_INNER},       {"data", MOD_DATA},           {"value", MOD_VALUE},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].word[0] == word.data[0] && gdj_str_is(word, flags[i].word))
            decl->modifiers |=
                decl->kind == DECL_CLASS && flags[i].flag == MOD_INLINE ? MOD_VALUE : flags[i].flag;
    if (decl->kind == DECL_CLASS && gdj_str_is(word, "annotation"))
        decl->kind = DECL_ANNOTATION;
}

static void read_parameters(KotlinWalk *walk, KotlinNode node, Decl *decl, uint32_t modifiers) {
    EACH_CHILD (child, walk, node) {
        if (child.kind == KT_PARAMETER) {
            Decl *parameter = read_declaration(walk, child, DECL_PARAMETER, decl);
            parameter->modifiers |= modifiers;
            gdj_reader_add_parameter(walk->reader, decl, parameter);
        } else if (child.kind == KT_PARAMETERS) {
            read_parameters(walk, child, decl, modifiers);
        } else {
            gdj_kotlin_check(walk, child);
        }
    }
}

static bool is_modifier(KotlinNode node) {
    return node.kind == KT_MODIFIER || node.kind == KT_ANNOTATION || node.kind == KT_CONTEXT_PARAMETERS ||
           node.kind == KT_CONTEXT_RECEIVERS;
}

static void read_modifier(KotlinWalk *walk, KotlinNode node, Decl *decl) {
    if (node.kind == KT_MODIFIER)
        add_modifier(decl, text_of(walk, node.span));
    else if (node.kind == KT_ANNOTATION)
        read_annotation(walk, node, STR(""), decl);
    else if (node.kind == KT_CONTEXT_PARAMETERS)
        read_parameters(walk, node, decl, MOD_IMPLICIT);
}

static uint32_t line_breaks_between(const KotlinWalk *walk, KotlinNode left, KotlinNode right) {
    Str gap = text_of(walk, (Span){left.span.end, right.span.start});
    uint32_t count = 0;
    for (size_t i = 0; i < gap.length; i++)
        count += gap.data[i] == '\n';
    return count;
}

// Kotlin would join `@Export lateinit` or `@Register override` to whatever comes below, and so must we,
// unless that plainly starts afresh.
static bool is_left_dangling(const KotlinWalk *walk, KotlinNode last, KotlinNode next) {
    return last.kind == KT_MODIFIER &&
           (next.kind == KT_ANNOTATION || line_breaks_between(walk, last, next) > 1 ||
            (next.kind != KT_VAR && gdj_str_is(text_of(walk, last.span), "lateinit")));
}

// Reads the modifiers from `node` on and returns what follows them. A half-typed line of them is the start of
// some other declaration, so it is dropped.
static KotlinNode read_modifiers(KotlinWalk *walk, KotlinNode node, Decl *decl) {
    DeclVec *all = &walk->reader->unit->all;
    while (is_modifier(node)) {
        Decl before = *decl;
        uint32_t faults = walk->faults, declared = all->count;
        KotlinNode first = node, last;
        do {
            read_modifier(walk, last = node, decl);
            node = gdj_kotlin_next_sibling(walk, last);
        } while (is_modifier(node) && line_breaks_between(walk, last, node) == 0);
        if (node.kind == KT_NONE || line_breaks_between(walk, last, node) == 0)
            break;
        if (decl->annotations.count > before.annotations.count && is_left_dangling(walk, last, node))
            gdj_kotlin_fault(walk, last.span, "expected a declaration");
        if (walk->faults > faults) {
            *decl = before;
            decl->span.start = decl->span.start == first.span.start ? node.span.start : decl->span.start;
            walk->faults = faults;
            all->count = declared;
        }
    }
    return node;
}

// Local and anonymous classes

// The text of a local class is parsed once more for each one around it.
enum { DEEPEST_LOCAL = 12 };

// Parses `span` of the file, and gives its root to `read`.
static void read_tree(KotlinWalk walk, Span span, void (*read)(KotlinWalk *, KotlinNode, Decl *),
                      Decl *parent) {
    Str text = text_of(&walk, span);
    tree_sitter_kotlin_preview(text.data, text.length);
    TSTree *tree = gdj_reader_parse(walk.reader, text);
    if (!tree)
        return;
    walk.cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    walk.offset = span.start;
    read(&walk, (KotlinNode){KT_OTHER, span, span.start}, parent);
    ts_tree_cursor_delete(&walk.cursor);
    ts_tree_delete(tree);
}

static void read_local_class(KotlinWalk *walk, KotlinNode root, Decl *parent) {
    EACH_CHILD (child, walk, root) {
        if (child.kind != KT_CLASS && child.kind != KT_OBJECT)
            continue;
        Decl *local =
            read_declaration(walk, child, child.kind == KT_CLASS ? DECL_CLASS : DECL_OBJECT, parent);
        local->modifiers |= MOD_LOCAL;
        if (child.kind == KT_OBJECT) // The grammar missed its name.
            local->modifiers &= ~(uint32_t)MOD_DAMAGED;
    }
}

// Declares the classes in a token of code, and returns its span.
static Span read_code(KotlinWalk *walk, KotlinNode node, Decl *decl) {
    if (!gdj_kotlin_may_hold_class(text_of(walk, node.span)))
        return node.span;
    KotlinWalk inner = {
        .reader = walk->reader, .depth = walk->depth + 1, .local_depth = walk->local_depth + 1};
    for (Span rest = node.span; inner.depth < DEEPEST_DECLARATION && inner.local_depth <= DEEPEST_LOCAL;) {
        Span local = gdj_kotlin_find_local_class(walk->reader->unit->text, rest);
        if (gdj_span_is_empty(local))
            break;
        read_tree(inner, local, read_local_class, decl);
        rest.start = local.end;
    }
    return node.span;
}

// Declarations

// A type parameter and a `where` constraint have the same parts.
static TypeParameterDecl read_type_parameter(KotlinWalk *walk, KotlinNode node) {
    TypeParameterDecl parameter = {.name = STR("")};
    EACH_CHILD (child, walk, node) {
        if (child.kind == KT_NAME)
            parameter.name = name_of(walk, child);
        else if (child.kind == KT_TYPE)
            parameter.bound = child.span;
        else
            gdj_kotlin_check(walk, child);
    }
    return parameter;
}

static void read_type_parameters(KotlinWalk *walk, KotlinNode node, Decl *decl) {
    EACH_CHILD (child, walk, node)
        if (child.kind == KT_TYPE_PARAMETER)
            VEC_PUSH(walk->reader->arena, decl->extras->type_parameters, read_type_parameter(walk, child));
}

static void read_constraints(KotlinWalk *walk, KotlinNode node, Decl *decl) {
    Map parameters = {0};
    VEC_EACH (parameter, decl->extras->type_parameters)
        gdj_map_put(walk->reader->arena, &parameters, parameter->name, parameter);
    EACH_CHILD (child, walk, node) {
        if (child.kind != KT_CONSTRAINT)
            continue;
        TypeParameterDecl constraint = read_type_parameter(walk, child);
        TypeParameterDecl *parameter = gdj_map_get(&parameters, constraint.name);
        if (parameter && gdj_span_is_empty(parameter->bound))
            parameter->bound = constraint.bound;
    }
}

static void read_supertype(KotlinWalk *walk, KotlinNode node, Decl *decl) {
    SupertypeUse supertype = {0};
    EACH_CHILD (child, walk, node) {
        if (child.kind == KT_TYPE)
            supertype.type = child.span;
        else if (child.kind == KT_ARGUMENTS)
            supertype.arguments = read_code(walk, child, decl);
        else if (child.kind == KT_BY)
            supertype.is_delegated = true;
        else if (child.kind == KT_DELEGATE)
            read_code(walk, child, decl);
    }
    if (!gdj_span_is_empty(supertype.type))
        VEC_PUSH(walk->reader->arena, decl->extras->supertypes, supertype);
}

static void read_primary_constructor(KotlinWalk *walk, KotlinNode node, Decl *class) {
    Decl *constructor = read_declaration(walk, node, DECL_CONSTRUCTOR, class);
    constructor->modifiers |= MOD_PRIMARY;
    VEC_PUSH(walk->reader->arena, class->extras->members, constructor);
}

static void read_class_body(KotlinWalk *walk, KotlinNode node, Decl *class) {
    uint32_t faults = walk->faults;
    walk->depth++;
    read_members(walk, node, class);
    walk->depth--;
    walk->faults = faults; // They do not damage the class.
}

static void read_part(KotlinWalk *walk, KotlinNode part, Decl *decl) {
    switch (part.kind) {
    case KT_INTERFACE_KEYWORD:
        decl->kind = DECL_INTERFACE;
        break;
    case KT_VAL:
    case KT_VAR:
        decl->modifiers |= part.kind == KT_VAL ? MOD_VAL : MOD_VAR;
        break;
    case KT_GET:
    case KT_SET:
        *(part.kind == KT_GET ? &decl->parent->extras->getter : &decl->parent->extras->setter) = decl;
        break;
    case KT_BY:
        decl->modifiers |= MOD_DELEGATED;
        break;
    case KT_NAME:
        decl->name = name_of(walk, part);
        decl->name_span = part.span;
        break;
    case KT_RECEIVER:
        decl->extras->receiver = part.span;
        break;
    case KT_TYPE:
        decl->type = part.span;
        break;
    case KT_EXPRESSION:
    case KT_ARGUMENTS:
    case KT_BLOCK:
        decl->code = read_code(walk, part, decl);
        decl->has_body = part.kind == KT_BLOCK;
        break;
    case KT_DELEGATE: // A constructor's `this(...)` or `super(...)`.
        read_code(walk, part, decl);
        break;
    case KT_TYPE_PARAMETERS:
        read_type_parameters(walk, part, decl);
        break;
    case KT_CONSTRAINTS:
        read_constraints(walk, part, decl);
        break;
    case KT_PARAMETERS:
        read_parameters(walk, part, decl, 0);
        break;
    case KT_PRIMARY_CONSTRUCTOR:
        read_primary_constructor(walk, part, decl);
        break;
    case KT_SUPERTYPE:
        read_supertype(walk, part, decl);
        break;
    case KT_CLASS_BODY:
    case KT_ENUM_BODY:
        read_class_body(walk, part, decl);
        break;
    default:
        break;
    }
}

static Decl *read_declaration(KotlinWalk *walk, KotlinNode node, DeclKind kind, Decl *parent) {
    Decl *decl = gdj_reader_declare(walk->reader, kind, parent, node.span);
    uint32_t faults = walk->faults;
    KotlinNode part = read_modifiers(walk, gdj_kotlin_first_child(walk, node), decl);
    decl->name_span = part.span; // Its keyword, until a name turns up.
    uint32_t signature_faults = faults;
    // What goes wrong in a body, or in a value whose type is stated, decides nothing.
    bool is_in_code = false;
    for (; part.kind != KT_NONE; part = gdj_kotlin_next_sibling(walk, part)) {
        is_in_code |= part.kind == KT_BLOCK || (part.kind == KT_EXPRESSION && !gdj_span_is_empty(decl->type));
        if (node.kind == KT_PRIMARY_CONSTRUCTOR && part.kind == KT_PARAMETERS)
            decl->name_span = part.span;
        read_part(walk, part, decl);
        signature_faults = is_in_code ? signature_faults : walk->faults;
    }
    if (is_in_code)
        walk->faults = signature_faults;
    if (gdj_decl_has(decl, MOD_COMPANION) && decl->kind == DECL_OBJECT && decl->name.length == 0)
        decl->name = STR("Companion");
    if (walk->faults > faults)
        decl->modifiers |= MOD_DAMAGED;
    return decl;
}

// The tree has accessors and backing fields beside their property.
static void read_property_part(KotlinWalk *walk, KotlinNode node, Decl *property) {
    if (!property) {
        gdj_kotlin_fault(walk, node.span, "expected a property before this");
        return;
    }
    uint32_t faults = walk->faults;
    if (node.kind == KT_ACCESSOR)
        read_declaration(walk, node, DECL_ACCESSOR, property);
    else
        gdj_kotlin_check(walk, node);
    property->span.end = node.span.end;
    if (walk->faults > faults)
        property->modifiers |= MOD_DAMAGED;
}

static Decl *read_member(KotlinWalk *walk, KotlinNode node, DeclKind kind, Decl *parent) {
    if (walk->depth >= DEEPEST_DECLARATION && (kind <= DECL_OBJECT || kind == DECL_ENUM_ENTRY)) {
        gdj_kotlin_fault(walk, node.span, "classes are nested too deeply");
        return NULL;
    }
    SourceUnit *unit = walk->reader->unit;
    Decl *decl = read_declaration(walk, node, kind, parent);
    if (parent) {
        VEC_PUSH(walk->reader->arena, parent->extras->members, decl);
    } else {
        decl->extras->package = unit->packages.count ? unit->packages.items[0] : STR("");
        VEC_PUSH(walk->reader->arena, unit->declarations, decl);
    }
    return decl;
}

static bool declares(KotlinKind node, DeclKind *kind) {
    static const struct {
        KotlinKind node;
        DeclKind kind;
    } kinds[] = {
        {KT_FUNCTION, DECL_FUNCTION},
        {KT_PROPERTY, DECL_PROPERTY},
        {KT_CLASS, DECL_CLASS},
        {KT_OBJECT, DECL_OBJECT},
        {KT_ENUM, DECL_ENUM},
        {KT_ENUM_ENTRY, DECL_ENUM_ENTRY},
        {KT_TYPE_ALIAS, DECL_TYPE_ALIAS},
        {KT_CONSTRUCTOR, DECL_CONSTRUCTOR},
        {KT_INITIALIZER, DECL_INITIALIZER},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].node == node) {
            *kind = kinds[i].kind;
            return true;
        }
    }
    return false;
}

// The file's header

// `package` and `import` have the same parts.
static void read_header(KotlinWalk *walk, KotlinNode node) {
    SourceUnit *unit = walk->reader->unit;
    uint32_t faults = walk->faults;
    Str path = {0}, alias = {0};
    Import import = {.span = node.span};
    EACH_CHILD (child, walk, node) {
        if (child.kind == KT_PATH)
            path = name_of(walk, child);
        else if (child.kind == KT_NAME)
            alias = name_of(walk, child);
        import.is_wildcard |= child.kind == KT_WILDCARD;
    }
    if (walk->faults > faults)
        return;
    if (node.kind == KT_IMPORT)
        gdj_reader_import(walk->reader, import, path, alias);
    else if (unit->packages.count == 0)
        VEC_PUSH(walk->reader->arena, unit->packages, path);
    else
        gdj_kotlin_fault(walk, node.span, "a file can have only one package");
}

// Reads a class's body, or with no `parent` the file.
static void read_members(KotlinWalk *walk, KotlinNode node, Decl *parent) {
    Decl *property = NULL; // The one that an accessor here would belong to.
    EACH_CHILD (child, walk, node) {
        DeclKind kind;
        bool is_declaration = declares(child.kind, &kind);
        if (is_declaration && !parent && (kind == DECL_CONSTRUCTOR || kind == DECL_INITIALIZER)) {
            gdj_kotlin_fault(walk, child.span, "this must be inside a class");
        } else if (is_declaration) {
            Decl *member = read_member(walk, child, kind, parent);
            property = kind == DECL_PROPERTY ? member : NULL;
        } else if (child.kind == KT_ACCESSOR || child.kind == KT_BACKING_FIELD) {
            read_property_part(walk, child, property);
        } else if (child.kind == KT_PACKAGE || child.kind == KT_IMPORT) {
            read_header(walk, child);
        } else {
            gdj_kotlin_check(walk, child);
        }
    }
}

void gdj_read_kotlin(Reader *reader) {
    Span file = {0, (uint32_t)reader->unit->text.length};
    read_tree((KotlinWalk){.reader = reader}, file, read_members, NULL);
}
