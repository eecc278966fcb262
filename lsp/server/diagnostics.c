#include "lsp/server/diagnostics.h"

#include "analysis/fixes/fixes.h"
#include "analysis/project/disk.h"
#include "lsp/server/client.h"
#include "lsp/server/locations.h"
#include "lsp/server/uri.h"

// A file's findings, and the text in which they are placed.
typedef struct {
    Findings findings;
    Str text;
    Str client_path, path;
    const Served *served;
} FileFindings;

// The protocol numbers the severities of diagnostics and the types of messages alike.
static MessageType level_of(Severity severity) {
    static const MessageType levels[] = {[SEVERITY_ERROR] = MESSAGE_ERROR,
                                         [SEVERITY_WARNING] = MESSAGE_WARNING,
                                         [SEVERITY_INFO] = MESSAGE_INFO};
    return levels[severity];
}

static FileFindings findings_of(const Session *session, Arena *arena, Str identity) {
    Str path;
    const Served *served = gdj_holder_of(&session->projects, arena, identity, &path);
    if (!served || !gdj_served_is_game(served))
        return (FileFindings){0};
    FileFindings file = {gdj_workspace_findings(served->workspace, arena, path), STR(""),
                         gdj_served_client_path(served, arena, path), path, served};
    const Document *document = gdj_document_of(&session->documents, identity);
    if (file.findings.count)
        file.text = document ? document->content.text : gdj_workspace_text(served->workspace, arena, path);
    return file;
}

static void tell(Session *session, Arena *arena, Str client_path, const Finding *finding) {
    Str text = gdj_str_format(arena, "gdjls: %.*s: %.*s", STR_ARG(client_path), STR_ARG(finding->message));
    // The builder speaks of a failed build itself, and a survey's note is not worth a pop-up.
    bool is_quiet = finding->rule == RULE_BUILD_FAILED ||
                    (gdj_rule(finding->rule)->basis == BASIS_SURVEY && finding->severity == SEVERITY_INFO);
    if (gdj_path_set_add(&session->told, text))
        (is_quiet ? gdj_log_message : gdj_show_message)(session->transport, level_of(finding->severity),
                                                        text);
}

cJSON *gdj_diagnostic_json(const ClientText *text, const Finding *finding) {
    cJSON *diagnostic = cJSON_CreateObject();
    cJSON_AddItemToObject(diagnostic, "range", gdj_range_json(text, finding->span));
    cJSON_AddNumberToObject(diagnostic, "severity", level_of(finding->severity));
    gdj_json_add_constant(diagnostic, "code", gdj_rule(finding->rule)->name);
    gdj_json_add_constant(diagnostic, "source", "gdjls");
    gdj_json_add_string(diagnostic, "message", finding->message);
    return diagnostic;
}

// `others` keeps each ClientFile by its path, since many findings may lead to one large file.
static void add_related(const Session *session, Arena *arena, const FileFindings *file, Finding *finding,
                        Map *others, cJSON *diagnostic) {
    gdj_add_related_places(arena, file->served->workspace, file->path, finding);
    cJSON *array = finding->related.count ? cJSON_AddArrayToObject(diagnostic, "relatedInformation") : NULL;
    VEC_EACH (place, finding->related) {
        MapEntry *other = gdj_map_entry(arena, others, place->path);
        if (!other->value)
            *(ClientFile *)(other->value = NEW(arena, ClientFile)) =
                gdj_client_file(session, file->served, arena, place->path);
        cJSON *related = gdj_json_append_object(array);
        gdj_add_location(cJSON_AddObjectToObject(related, "location"), other->value, place->span);
        gdj_json_add_string(related, "message", place->message);
    }
}

// Only the client knows where the manual is.
static void add_rule_link(const Session *session, Arena *arena, cJSON *diagnostic, RuleId rule) {
    Str base = gdj_json_text_at(session->client->options, "manualUri");
    if (!session->client->supports.rule_links || !gdj_str_contains(base, STR(":/")))
        return;
    gdj_json_add_string(cJSON_AddObjectToObject(diagnostic, "codeDescription"), "href",
                        gdj_str_format(arena, "%.*s%srules/%s.md", STR_ARG(base),
                                       gdj_str_ends_with(base, STR("/")) ? "" : "/", gdj_rule(rule)->name));
}

static cJSON *diagnostics_json(const Session *session, Arena *arena, const FileFindings *file) {
    cJSON *array = cJSON_CreateArray();
    Map others = {0};
    ClientText text = gdj_client_text(arena, file->findings.count ? file->text : STR(""), session->encoding);
    VEC_EACH (finding, file->findings) {
        cJSON *diagnostic = gdj_diagnostic_json(&text, finding);
        cJSON_AddItemToArray(array, diagnostic);
        add_rule_link(session, arena, diagnostic, finding->rule);
        if (session->client->supports.related_information)
            add_related(session, arena, file, finding, &others, diagnostic);
    }
    return array;
}

static void send_diagnostics(Session *session, Str uri, const Document *document, const char *array) {
    cJSON *params = cJSON_CreateObject();
    gdj_json_add_string(params, "uri", uri);
    if (document)
        cJSON_AddNumberToObject(params, "version", document->version);
    cJSON_AddRawToObject(params, "diagnostics", array);
    gdj_send_notification(session->transport, "textDocument/publishDiagnostics", params);
}

// The client may take two spellings for two files, so nothing is left under the old one.
static Publication *publication_under(Session *session, Str identity, Str uri, uint64_t way) {
    Publication *known = gdj_map_get(&session->publications.by_identity, identity);
    if (known && gdj_str_equal(known->uri, uri)) {
        known->way = way;
        return known;
    }
    if (known && known->hash)
        send_diagnostics(session, known->uri, NULL, "[]");
    return gdj_add_publication(&session->publications, identity, uri, way);
}

void gdj_publish_diagnostics(Session *session, Arena *arena, Str identity) {
    Document *document = gdj_document_of(&session->documents, identity);
    Publication *publication = gdj_map_get(&session->publications.by_identity, identity);
    FileFindings file = findings_of(session, arena, identity);
    if (file.findings.count && !document && gdj_disk_kind(arena, file.path) == DISK_FOLDER) {
        VEC_EACH (finding, file.findings)
            tell(session, arena, file.client_path, finding);
        return;
    }
    if (!publication && !document && file.findings.count == 0)
        return;
    uint64_t way = gdj_str_hash(0, file.client_path);
    if (document || !publication || (file.findings.count && way != publication->way))
        publication = publication_under(
            session, identity, document ? document->uri : gdj_uri_of_path(arena, file.client_path), way);

    cJSON *array = diagnostics_json(session, arena, &file);
    char *printed = cJSON_PrintUnformatted(array);
    uint64_t hash = file.findings.count ? gdj_str_hash(0, gdj_str(printed)) : 0;
    if (hash != publication->hash || (document && document->needs_diagnostics))
        send_diagnostics(session, publication->uri, document, printed);
    publication->hash = hash;
    if (document)
        document->needs_diagnostics = false;
    cJSON_free(printed);
    cJSON_Delete(array);
}

// A mistake keeps the whole project from being checked. One that is being typed is in plain view.
static void tell_of_settings(Session *session, Arena *arena, const Served *served) {
    VEC_EACH (setting, served->workspace->setting_findings)
        if (setting->finding.rule == RULE_INVALID_CONFIGURATION && gdj_served_is_game(served) &&
            !gdj_document_of(&session->documents, gdj_served_identity(served, arena, setting->path)))
            tell(session, arena, gdj_served_client_path(served, arena, setting->path), &setting->finding);
}

void gdj_tell_of_projects(Session *session, Arena *arena) {
    VEC_EACH (error, session->projects.errors.paths)
        gdj_tell_once(session, MESSAGE_ERROR, gdj_str_concat(arena, STR("gdjls: "), *error));
    for (const Served *served = session->projects.first; served; served = served->next)
        tell_of_settings(session, arena, served);
}
