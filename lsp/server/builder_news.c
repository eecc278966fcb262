#include "lsp/server/builder_news.h"

static void send_status(const BuildNews *news, BuildStatus status) {
    static const char *const names[] = {[BUILD_RUNNING] = "running",
                                        [BUILD_SUCCEEDED] = "succeeded",
                                        [BUILD_FAILED] = "failed",
                                        [BUILD_CANCELLED] = "cancelled",
                                        [BUILD_UNTRUSTED] = "untrusted"};
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(params, "state", names[status.state]);
    gdj_json_add_string(params, "text", status.text);
    cJSON_AddNumberToObject(params, "errors", status.errors);
    cJSON_AddNumberToObject(params, "warnings", status.warnings);
    gdj_send_notification(news->session->transport, "gdjls/buildStatus", params);
}

// A failure without errors leaves no diagnostic, so a client that shows no status would look as after a
// success.
static void tell_of_end(BuildNews *news, BuildStatus status) {
    Transport *transport = news->session->transport;
    bool has_failed = status.state == BUILD_FAILED;
    uint64_t ending = gdj_str_hash(0, status.text);
    gdj_log_message(transport, has_failed ? MESSAGE_WARNING : MESSAGE_INFO, status.text);
    if (has_failed && status.errors == 0 && !news->sends_status && ending != news->last_ending)
        gdj_show_message(transport, MESSAGE_ERROR, status.text);
    news->last_ending = ending;
}

void gdj_announce_status(BuildNews *news, BuildStatus status) {
    if (status.state != BUILD_RUNNING) {
        gdj_progress_end(news->progress, status.text);
        news->progress = NULL;
    } else if (!news->progress) {
        news->progress = gdj_progress_begin(news->session, status.text, news->on_cancel, news->context);
    }
    if (news->session->phase != PHASE_RUNNING)
        return;
    if (status.state != BUILD_RUNNING && status.state != BUILD_UNTRUSTED)
        tell_of_end(news, status);
    if (news->sends_status)
        send_status(news, status);
}

void gdj_announce_step(const BuildNews *news, Str line) {
    if (news->session->phase != PHASE_RUNNING)
        return;
    gdj_progress_report(news->progress, line);
    gdj_log_message(news->session->transport, MESSAGE_INFO, line);
}
