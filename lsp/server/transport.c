#include "lsp/server/transport.h"

#include "analysis/project/disk.h"

#include <stdio.h>
#include <stdlib.h>

enum { INPUT_FILE = 0, OUTPUT_FILE = 1, CHUNK_BYTES = 64 * 1024, HEADER_BYTES = 48 };

struct Transport {
    uv_loop_t *loop;
    TransportListener listener;
    Framer framer;
    bool is_input_stream, is_output_stream, is_stopped, is_read_owed;
    uv_pipe_t input, output;
    uv_fs_t file_read;
    char chunk[CHUNK_BYTES];
};

typedef struct {
    uv_write_t request;
    char bytes[];
} Write;

bool gdj_transport_is_possible(void) {
    return uv_guess_handle(INPUT_FILE) != UV_UNKNOWN_HANDLE &&
           uv_guess_handle(OUTPUT_FILE) != UV_UNKNOWN_HANDLE;
}

static void end(Transport *transport) {
    if (!transport->is_stopped)
        transport->listener.on_end(transport->listener.context);
}

static void deliver(Transport *transport, size_t count) {
    gdj_framer_add(&transport->framer, (Str){transport->chunk, count});
    while (!transport->is_stopped) {
        Frame frame = gdj_framer_next(&transport->framer);
        if (frame.kind == FRAME_INCOMPLETE)
            break;
        transport->listener.on_frame(transport->listener.context, frame);
    }
}

static void lend_chunk(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    *buffer = uv_buf_init(((Transport *)handle->data)->chunk, CHUNK_BYTES);
}

static void on_stream_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
    (void)buffer;
    if (count < 0)
        end(stream->data);
    else
        deliver(stream->data, (size_t)count);
}

static void on_file_read(uv_fs_t *request) {
    Transport *transport = request->data;
    ssize_t count = request->result;
    uv_fs_req_cleanup(request);
    if (count <= 0)
        end(transport);
    else
        deliver(transport, (size_t)count);
    transport->is_read_owed = true;
}

static void read_file(Transport *transport) {
    uv_buf_t buffer = uv_buf_init(transport->chunk, CHUNK_BYTES);
    transport->file_read.data = transport;
    uv_fs_read(transport->loop, &transport->file_read, INPUT_FILE, &buffer, 1, -1, on_file_read);
}

// A file cannot be polled, and a terminal would be left non-blocking for the shell.
static bool open_stream(Transport *transport, uv_pipe_t *pipe, uv_file file) {
    uv_handle_type type = uv_guess_handle(file);
    uv_pipe_init(transport->loop, pipe, false);
    pipe->data = transport;
    return (type == UV_NAMED_PIPE || type == UV_TCP) && uv_pipe_open(pipe, file) == 0;
}

Transport *gdj_transport_new(uv_loop_t *loop, TransportListener listener) {
    Transport *transport = gdj_malloc(sizeof(Transport));
    *transport = (Transport){.loop = loop, .listener = listener};
    transport->is_input_stream = open_stream(transport, &transport->input, INPUT_FILE);
    transport->is_output_stream = open_stream(transport, &transport->output, OUTPUT_FILE);
    if (!transport->is_input_stream ||
        uv_read_start((uv_stream_t *)&transport->input, lend_chunk, on_stream_read) < 0)
        read_file(transport);
    return transport;
}

static void finish_write(uv_write_t *request, int status) {
    Transport *transport = request->data;
    free(request);
    if (status < 0)
        end(transport);
}

void gdj_transport_send(Transport *transport, Str body) {
    Write *write = gdj_malloc(sizeof(Write) + HEADER_BYTES + body.length);
    write->request.data = transport;
    int header_length = snprintf(write->bytes, HEADER_BYTES, "Content-Length: %zu\r\n\r\n", body.length);
    memcpy(write->bytes + header_length, body.data, body.length);
    uv_buf_t buffer = uv_buf_init(write->bytes, (unsigned)header_length + (unsigned)body.length);
    int status = transport->is_output_stream
                     ? uv_write(&write->request, (uv_stream_t *)&transport->output, &buffer, 1, finish_write)
                     : gdj_write_all(OUTPUT_FILE, (Str){buffer.base, buffer.len});
    if (status < 0 || !transport->is_output_stream)
        finish_write(&write->request, status);
}

void gdj_transport_read_on(Transport *transport) {
    if (transport->is_read_owed && !transport->is_stopped)
        read_file(transport);
    transport->is_read_owed = false;
}

void gdj_transport_stop(Transport *transport) {
    transport->is_stopped = true;
    uv_read_stop((uv_stream_t *)&transport->input);
}

void gdj_transport_free(Transport *transport) {
    uv_close((uv_handle_t *)&transport->input, NULL);
    uv_close((uv_handle_t *)&transport->output, NULL);
    uv_run(transport->loop, UV_RUN_DEFAULT);
    gdj_framer_free(&transport->framer);
    free(transport);
}
