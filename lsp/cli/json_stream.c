#include "lsp/cli/json_stream.h"

static void start_line(const JsonStream *stream) {
    static const char tabs[] = "\n\t\t\t\t\t\t\t\t";
    fwrite(tabs, 1, (size_t)stream->depth < strlen(tabs) ? (size_t)stream->depth + 1 : strlen(tabs),
           stream->out->stream);
}

static void start_item(const JsonStream *stream, const char *key) {
    fputs(stream->has_item ? "," : "", stream->out->stream);
    if (stream->depth)
        start_line(stream);
    if (key)
        fprintf(stream->out->stream, "\"%s\":\t", key);
}

static void end_item(JsonStream *stream) {
    stream->has_item = true;
    if (stream->depth == 0)
        gdj_end_line(stream->out);
}

void gdj_json_stream_open(JsonStream *stream, const char *key, char bracket) {
    start_item(stream, key);
    fputc(bracket, stream->out->stream);
    stream->depth++;
    stream->has_item = false;
}

void gdj_json_stream_close(JsonStream *stream, char bracket) {
    stream->depth--;
    if (stream->has_item)
        start_line(stream);
    fputc(bracket, stream->out->stream);
    end_item(stream);
}

// cJSON leaves in DEL and the C1 controls, which a terminal obeys, and `##[`, which GitHub's runner does.
// They can only be in strings, and a line feed only outside them.
static void write_inert(const JsonStream *stream, const char *text) {
    for (const char *unwritten = text;; text++) {
        text += strcspn(text, "\n#\x7F\xC2");
        const unsigned char *bytes = (const unsigned char *)text;
        bool is_c1 = bytes[0] == 0xC2 && bytes[1] >= 0x80 && bytes[1] <= 0x9F;
        if ((bytes[0] == 0xC2 && !is_c1) || (bytes[0] == '#' && strncmp(text, "##[", strlen("##[")) != 0))
            continue;
        fwrite(unwritten, 1, (size_t)(text - unwritten), stream->out->stream);
        if (!bytes[0])
            return;
        if (bytes[0] == '\n')
            start_line(stream);
        else
            fprintf(stream->out->stream, "\\u%04x", bytes[is_c1]);
        text += is_c1;
        unwritten = text + 1;
    }
}

void gdj_json_stream_text(JsonStream *stream, const char *key, char *text) {
    start_item(stream, key);
    write_inert(stream, text ? text : "null");
    cJSON_free(text);
    end_item(stream);
}

void gdj_print_json(Printer *out, cJSON *document) {
    gdj_json_stream_text(&(JsonStream){.out = out}, NULL, cJSON_Print(document));
    cJSON_Delete(document);
}
