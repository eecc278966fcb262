#include "lsp/server/builder.h"

#include <stdlib.h>

struct Builder {
    Session *session;
};

const char *const gdj_build_commands[] = {"gdjls.checkErrors", "gdjls.build", "gdjls.fullBuild",
                                          "gdjls.cancelBuild", NULL};

Builder *gdj_builder_new(Session *session, uv_loop_t *loop) {
    (void)loop;
    Builder *builder = gdj_realloc(NULL, sizeof *builder);
    *builder = (Builder){session};
    return builder;
}

void gdj_builder_close(Builder *builder) {
    free(builder);
}

void gdj_builder_initialize(Builder *builder, const cJSON *options) {
    (void)builder, (void)options;
}

void gdj_builder_set_on_save(Builder *builder, const cJSON *value) {
    (void)builder, (void)value;
}

void gdj_builder_notice(Builder *builder, Arena *arena, Str identity) {
    (void)builder, (void)arena, (void)identity;
}

void gdj_builder_notice_save(Builder *builder, Arena *arena, Str identity) {
    (void)builder, (void)arena, (void)identity;
}

bool gdj_builder_execute(Builder *builder, Str name) {
    (void)builder, (void)name;
    return false;
}

bool gdj_on_trust(Session *session, Arena *arena, const cJSON *params) {
    (void)session, (void)arena;
    return cJSON_IsBool(gdj_json_at(params, "trusted"));
}
