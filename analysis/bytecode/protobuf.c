#include "analysis/bytecode/protobuf.h"

enum { WIRE_VARINT = 0, WIRE_64_BITS = 1, WIRE_BYTES = 2, WIRE_32_BITS = 5 };

uint64_t gdj_take_varint(Bytes *bytes) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = gdj_bytes_number(bytes, 1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

bool gdj_proto_next(Str *message, uint32_t field, ProtoValue *value) {
    Bytes bytes = {.rest = *message};
    while (bytes.rest.length) {
        uint64_t key = gdj_take_varint(&bytes), wire = key & 7;
        *value = (ProtoValue){.bytes = STR("")};
        if (wire == WIRE_VARINT)
            value->number = gdj_take_varint(&bytes);
        else if (wire == WIRE_BYTES)
            value->bytes = gdj_bytes_take(&bytes, gdj_take_varint(&bytes));
        else if (wire == WIRE_64_BITS || wire == WIRE_32_BITS)
            gdj_bytes_take(&bytes, wire == WIRE_64_BITS ? 8 : 4);
        else
            break;
        *message = bytes.rest;
        if (key >> 3 == field && !bytes.has_failed)
            return true;
    }
    return false;
}

Str gdj_proto_bytes(Str message, uint32_t field) {
    ProtoValue value;
    return gdj_proto_next(&message, field, &value) ? value.bytes : (Str){0};
}

uint64_t gdj_proto_number(Str message, uint32_t field, uint64_t absent) {
    ProtoValue value;
    return gdj_proto_next(&message, field, &value) ? value.number : absent;
}
