#include "lsp/server/inlays.h"

#include "lsp/server/client.h"
#include "lsp/server/subjects.h"

cJSON *gdj_inlays_json(const Session *session, Arena *arena, const Document *document, Span range) {
    cJSON *hints = cJSON_CreateArray();
    Subjects subjects = gdj_subjects_of(session, arena, document->identity);
    if (!session->client->settings.shows_hints || subjects.count == 0)
        return hints;
    SourceFile *file = subjects.items[0].file->source;
    const LineIndex *lines = gdj_source_lines(file);
    VEC_EACH (declaration,
              gdj_written_declarations(arena, subjects.items[0].analysis, subjects.items[0].file)) {
        Source source = gdj_source_of(*declaration);
        Span line = gdj_lines_span(lines, file->text, gdj_lines_find(lines, source.name_span.start));
        Str name = gdj_registered_name(arena, *declaration);
        if (line.end < range.start || range.end < line.start || name.length == 0 ||
            gdj_str_equal(name, source.name))
            continue;
        // Right after the name is where the general language server puts an inferred type.
        cJSON *hint = gdj_json_append_object(hints);
        cJSON_AddItemToObject(hint, "position", gdj_position_json(&document->content, line.end));
        gdj_json_add_string(hint, "label", gdj_str_concat(arena, STR("Godot: "), name));
        cJSON_AddTrueToObject(hint, "paddingLeft");
    }
    return hints;
}
