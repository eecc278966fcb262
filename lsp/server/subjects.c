#include "lsp/server/subjects.h"

#include "analysis/base/utf8.h"
#include "analysis/project/disk.h"
#include "analysis/registration/exposure.h"
#include "analysis/scenes/navigation.h"
#include "lsp/server/uri.h"

Subjects gdj_subjects_of(const Session *session, Arena *arena, Str identity) {
    Subjects subjects = {0};
    SourceFile *source;
    const Served *served = gdj_owner_of(&session->projects, arena, identity, &source);
    if (!served || served->is_foreign)
        return subjects;
    VEC_EACH (analysis, served->workspace->analyses) {
        ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, source->path);
        if (file && gdj_is_reported(file))
            VEC_PUSH(arena, subjects, (Subject){served, *analysis, file});
    }
    return subjects;
}

// Scenes reach a plain parent or an interface only through the scripts below it.
static bool can_be_used(Declaration declaration) {
    Verdict verdict = gdj_verdict_of(declaration, declaration.analysis->mode);
    return gdj_is_selected(verdict) || verdict.is_intended ||
           (declaration.member &&
            gdj_script(&declaration.analysis->registration, declaration.class)->is_candidate);
}

Str gdj_usage_in_scenes(Arena *arena, const Served *served, Declaration declaration) {
    return gdj_has_surveys(served) && can_be_used(declaration)
               ? gdj_capitalised(arena, gdj_scene_usage(served->workspace, arena, declaration))
               : STR("");
}

bool gdj_read_pointed(const Session *session, Arena *arena, const cJSON *params, Pointed *pointed) {
    Str uri = gdj_json_text_at(params, "textDocument.uri"), path = gdj_path_of_uri(arena, uri);
    *pointed = (Pointed){.document = gdj_document_at(&session->documents, path)};
    if (path.length == 0)
        return uri.data != NULL;
    Str identity = pointed->document ? pointed->document->identity : gdj_identity_of(arena, path);
    VEC_EACH (subject, gdj_subjects_of(session, arena, identity)) {
        ClientText text = pointed->document
                              ? pointed->document->content
                              : gdj_client_text(arena, subject->file->source->text, session->encoding);
        uint32_t offset;
        if (!gdj_read_offset(&text, gdj_json_at(params, "position"), &offset))
            return false;
        pointed->subject = *subject;
        pointed->declarations = gdj_declarations_at(arena, subject->analysis, subject->file, offset);
        gdj_program_clear_scratch(subject->analysis->registration.program);
        if (pointed->declarations.count)
            break;
    }
    return true;
}
