#include "analysis/project/catalog.h"

#include "analysis/syntax/oddities.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_toml(void);

enum { TIMEOUT_MICROSECONDS = 1000 * 1000, DEEPEST_TABLE = 8, LONGEST_ENTRY_LINES = 128 };
enum { MOST_BRACKETS_AND_COMMENTS = 5000 };

struct Catalog {
    Arena *arena;
    const TextFile *file;
    Map strings; // From a dotted key such as `plugins.godot.jvm.id` to a Setting.
    Mistake mistake;
};

static bool is_type(TSNode node, const char *types) {
    return gdj_str_is_one_of(gdj_str(ts_node_type(node)), types);
}

static Span span_of(TSNode node) {
    return (Span){ts_node_start_byte(node), ts_node_end_byte(node)};
}

// Gradle makes no difference between `-`, `_` and `.` in a name.
static Str key_below(Arena *arena, Str parent, Str name) {
    StrBuilder key = {.arena = arena};
    gdj_append_format(&key, "%.*s%s", STR_ARG(parent), parent.length ? "." : "");
    for (size_t i = 0; i < name.length; i++)
        if (!strchr("\"' \t", name.data[i]))
            gdj_append_char(&key, strchr("-_", name.data[i]) ? '.' : name.data[i]);
    return gdj_built(&key);
}

static void add_string(Catalog *catalog, Str key, Span span) {
    Str text = gdj_span_text(catalog->file->text, span);
    while (text.length >= 2 && strchr("\"'", text.data[0]))
        text = gdj_str_slice(text, 1, text.length - 1);
    Setting *setting = NEW(catalog->arena, Setting);
    *setting = (Setting){text, gdj_origin(ORIGIN_FILE, catalog->file, span)};
    gdj_map_put(catalog->arena, &catalog->strings, key, setting);
}

// In a table and in a pair alike, a key names whatever follows it.
static void read_children(Catalog *catalog, TSNode parent, Str key, int depth) {
    TSTreeCursor cursor = ts_tree_cursor_new(parent);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (is_type(node, "bare_key quoted_key dotted_key"))
            key = key_below(catalog->arena, key, gdj_span_text(catalog->file->text, span_of(node)));
        else if (is_type(node, "string"))
            add_string(catalog, key, span_of(node));
        else if (is_type(node, "table pair inline_table") && depth < DEEPEST_TABLE)
            read_children(catalog, node, key, depth + 1);
    }
    ts_tree_cursor_delete(&cursor);
}

static bool parses(TSParser *parser, Str text) {
    ts_parser_reset(parser);
    TSTree *tree = ts_parser_parse_string(parser, NULL, text.data, (uint32_t)text.length);
    bool is_sound = tree && !ts_node_has_error(ts_tree_root_node(tree));
    ts_tree_delete(tree);
    return is_sound;
}

// The parser's own error may start lines too early. This is the first line that no lines after it complete.
static Span faulty_line(TSParser *parser, Str text) {
    Str rest = text;
    size_t start = 0;
    for (int lines = 0; rest.length && lines < LONGEST_ENTRY_LINES; lines++) {
        gdj_str_cut(&rest, '\n');
        if (parses(parser, gdj_str_slice(text, start, text.length - rest.length))) {
            start = text.length - rest.length;
            lines = 0;
        }
    }
    rest = gdj_str_from(text, start);
    return (Span){(uint32_t)start, (uint32_t)(start + gdj_str_cut(&rest, '\n').length)};
}

static Mistake mistake_in(const TextFile *file, Span line) {
    Str code = gdj_span_text(file->text, line);
    line.end = line.start + (uint32_t)gdj_str_cut(&code, '#').length;
    Oddity oddity = gdj_encoding_oddity(file->text);
    if (!oddity.message)
        oddity = gdj_code_oddity(LANGUAGE_JAVA, file->text, line);
    if (!oddity.message)
        oddity = (Oddity){
            "this is not valid TOML, so the version catalogue's plugins and libraries cannot be read", line};
    return (Mistake){gdj_origin(ORIGIN_FILE, file, oddity.span), gdj_str(oddity.message)};
}

Mistake gdj_catalog_mistake(const Catalog *catalog) {
    return catalog->mistake;
}

// tree-sitter 0.20 corrupts the heap when a node has 65,536 children. Only comments and open brackets pile up
// like that, each with a few tokens and errors.
static bool may_overflow_a_node(Str text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == '[' || text.data[i] == '{' || text.data[i] == '#';
    return count > MOST_BRACKETS_AND_COMMENTS;
}

const Catalog *gdj_catalog_read(Arena *arena, const TextFile *file) {
    Catalog *catalog = NEW(arena, Catalog);
    *catalog = (Catalog){.arena = arena, .file = file};
    if (may_overflow_a_node(file->text)) {
        catalog->mistake =
            (Mistake){gdj_origin(ORIGIN_FILE, file, (Span){0}),
                      STR("this version catalogue has more than 5,000 `[`, `{` and `#`, so it is not read")};
        return catalog;
    }
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_toml());
    ts_parser_set_timeout_micros(parser, TIMEOUT_MICROSECONDS);
    TSTree *tree = ts_parser_parse_string(parser, NULL, file->text.data, (uint32_t)file->text.length);
    if (tree)
        read_children(catalog, ts_tree_root_node(tree), STR(""), 0);
    if (!tree || ts_node_has_error(ts_tree_root_node(tree)))
        catalog->mistake = mistake_in(file, tree ? faulty_line(parser, file->text) : (Span){0});
    ts_tree_delete(tree);
    ts_parser_delete(parser);
    return catalog;
}

// The first string found under `key` with one of the space-separated `fields`, where `.` is the key itself.
static Setting field_of(const Catalog *catalog, Str key, const char *fields) {
    for (Str rest = gdj_str(fields); rest.length;) {
        Str field = gdj_str_cut(&rest, ' ');
        const Setting *setting = gdj_map_get(
            &catalog->strings, gdj_str_is(field, ".") ? key : key_below(catalog->arena, key, field));
        if (setting)
            return *setting;
    }
    return (Setting){0};
}

static Setting version_at(const Catalog *catalog, Str key) {
    Setting reference = field_of(catalog, key, "ref");
    if (gdj_is_known(reference))
        key = key_below(catalog->arena, STR("versions"), reference.text);
    return field_of(catalog, key, ". strictly require prefer");
}

static Setting joined(Arena *arena, Setting first, Setting second) {
    if (!gdj_is_known(first) || !gdj_is_known(second))
        return first;
    return (Setting){gdj_str_format(arena, "%.*s:%.*s", STR_ARG(first.text), STR_ARG(second.text)),
                     second.origin};
}

Setting gdj_catalog_find(const Catalog *catalog, Str accessor) {
    Arena *arena = catalog->arena;
    if (gdj_str_starts_with(accessor, STR("versions.")))
        return version_at(catalog, accessor);
    Str key = key_below(arena, gdj_str_starts_with(accessor, STR("plugins.")) ? STR("") : STR("libraries"),
                        accessor);
    Setting name = field_of(catalog, key, ". id module");
    if (!gdj_is_known(name))
        name = joined(arena, field_of(catalog, key, "group"), field_of(catalog, key, "name"));
    return joined(arena, name, version_at(catalog, key_below(arena, key, STR("version"))));
}
