// Looks up fields in a protocol buffer, in place. A damaged message simply ends early.
#ifndef GDJ_PROTOBUF_H
#define GDJ_PROTOBUF_H
#include "analysis/bytecode/bytes.h"

typedef struct {
    uint64_t number; // Of a numeric field.
    Str bytes;       // Of a message, a string or a packed list.
} ProtoValue;

uint64_t gdj_take_varint(Bytes *bytes);
// Removes all up to the next `field` from `*message`. False if there is none.
bool gdj_proto_next(Str *message, uint32_t field, ProtoValue *value);
// Its `data` is NULL if the field is absent.
Str gdj_proto_bytes(Str message, uint32_t field);
uint64_t gdj_proto_number(Str message, uint32_t field, uint64_t absent);
#endif
