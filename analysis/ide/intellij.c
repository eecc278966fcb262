#include "analysis/ide/intellij.h"

#include <expat.h>

enum { DEPTH_PROJECT = 1, DEPTH_COMPONENT, DEPTH_OPTION };

typedef struct {
    XML_Parser parser;
    const char *component;
    IntellijSetting setting;
    size_t depth;
    bool is_in_component;
} Reader;

static Str attribute(const char **attributes, const char *name) {
    for (; attributes[0]; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return gdj_str(attributes[1]);
    return STR("");
}

static bool is_tag(const char *tag, const char **attributes, const char *wanted, const char *name) {
    return strcmp(tag, wanted) == 0 && gdj_str_is(attribute(attributes, "name"), name);
}

static Span current_tag(const Reader *reader) {
    uint32_t start = (uint32_t)XML_GetCurrentByteIndex(reader->parser);
    return (Span){start, start + (uint32_t)XML_GetCurrentByteCount(reader->parser)};
}

static void on_start(void *context, const char *tag, const char **attributes) {
    Reader *reader = context;
    IntellijSetting *setting = &reader->setting;
    if (++reader->depth == DEPTH_COMPONENT)
        reader->is_in_component = is_tag(tag, attributes, "component", reader->component);
    if (reader->depth == DEPTH_COMPONENT && reader->is_in_component) {
        *setting = (IntellijSetting){INTELLIJ_SET, MODE_INFERRED, .component = current_tag(reader)};
    } else if (reader->depth == DEPTH_OPTION && reader->is_in_component &&
               is_tag(tag, attributes, "option", "mode")) {
        setting->option = current_tag(reader);
        setting->state = gdj_mode_from_name(attribute(attributes, "value"), &setting->mode)
                             ? INTELLIJ_SET
                             : INTELLIJ_UNKNOWN;
    }
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    Reader *reader = context;
    if (reader->depth-- == DEPTH_PROJECT)
        reader->setting.end = current_tag(reader);
}

// IntelliJ writes none, and entities could make a small file take long.
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    XML_StopParser(((Reader *)context)->parser, XML_FALSE);
}

bool gdj_read_intellij_setting(Str text, const char *component, IntellijSetting *setting) {
    Reader reader = {XML_ParserCreate("UTF-8"), component,
                     .setting = {.state = INTELLIJ_ASSUMED, .mode = MODE_INFERRED}};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool is_read = XML_Parse(reader.parser, text.data, (int)text.length, XML_TRUE) == XML_STATUS_OK;
    XML_ParserFree(reader.parser);
    if (is_read)
        *setting = reader.setting;
    return is_read;
}

static bool closes_itself(Str text, Span tag) {
    return gdj_str_ends_with(gdj_span_text(text, tag), STR("/>"));
}

bool gdj_intellij_edit(Arena *arena, Str text, const char *component, const IntellijSetting *setting,
                       Mode mode, Edit *edit) {
    const char *line_end = gdj_str_contains(text, STR("\r\n")) ? "\r\n" : "\n";
    const char *option =
        gdj_str_format(arena, "<option name=\"mode\" value=\"%s\"", gdj_mode_name(mode)).data;
    const char *opening =
        gdj_str_format(arena, "<component name=\"%s\">%s    %s />", component, line_end, option).data;
    if (!gdj_span_is_empty(setting->option))
        *edit = (Edit){.span = setting->option,
                       .text = gdj_str_format(arena, "%s%s", option,
                                              closes_itself(text, setting->option) ? " />" : ">")};
    else if (!gdj_span_is_empty(setting->component))
        *edit = (Edit){.span = setting->component,
                       .text = closes_itself(text, setting->component)
                                   ? gdj_str_format(arena, "%s%s  </component>", opening, line_end)
                                   : gdj_str(opening)};
    else if (!gdj_span_is_empty(setting->end))
        *edit = (Edit){.span = {setting->end.start, setting->end.start},
                       .text = gdj_str_format(arena, "  %s%s  </component>%s", opening, line_end, line_end)};
    else
        return false;
    return true;
}
