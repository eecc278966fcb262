// The file is a heading, then numbers in the machine's byte order, then a checksum of all that.
#include "analysis/freshness/record.h"

#include "analysis/bytecode/bytes.h"
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"

// The number must rise whenever the layout, a fingerprint or a digest changes.
#define HEADING "gdjls record 5\n"

static const char *const file_names[] = {
    [RECORD_OF_OWN_BUILD] = "built.record", [RECORD_OF_OBSERVED_BUILD] = "observed.record"};

void gdj_record_add(Arena *arena, Record *record, RecordTable table, Str name, Fingerprint print) {
    MapEntry *slot = gdj_map_entry(arena, &record->by_name[table], name);
    if (slot->value)
        return;
    RecordEntry *entry = slot->value = NEW(arena, RecordEntry);
    *entry = (RecordEntry){name, print};
    VEC_PUSH(arena, record->entries[table], entry);
}

const RecordEntry *gdj_record_find(const Record *record, RecordTable table, Str name) {
    return record ? gdj_map_get(&record->by_name[table], name) : NULL;
}

Str gdj_record_folder(Arena *arena, Str build_directory) {
    return gdj_path_join(arena, build_directory, STR("gdjls"));
}

static void put_number(StrBuilder *bytes, uint64_t number) {
    gdj_append(bytes, gdj_number_key(&number));
}

const char *gdj_write_record(Arena *arena, Str folder, const Record *record) {
    StrBuilder bytes = {.arena = arena};
    gdj_append(&bytes, STR(HEADING));
    put_number(&bytes, record->build_id);
    put_number(&bytes, (uint64_t)record->jar_modified);
    for (int table = 0; table < RECORD_TABLE_COUNT; table++) {
        put_number(&bytes, record->entries[table].count);
        VEC_EACH (entry, record->entries[table]) {
            put_number(&bytes, (*entry)->name.length);
            gdj_append(&bytes, (*entry)->name);
            gdj_append(&bytes, (Str){(const char *)&(*entry)->print, sizeof(Fingerprint)});
        }
    }
    put_number(&bytes, gdj_str_hash(0, gdj_built(&bytes)));
    return gdj_write_file(arena, gdj_path_join(arena, folder, gdj_str(file_names[record->kind])),
                          gdj_built(&bytes));
}

static uint64_t take_number(Bytes *reader) {
    uint64_t number = 0;
    Str bytes = gdj_bytes_take(reader, sizeof number);
    memcpy(&number, bytes.data, bytes.length);
    return number;
}

// Takes the tables only later, since one of the two files goes unused.
static bool open_record(Arena *arena, Str path, Record *record, Bytes *reader) {
    Str bytes;
    if (gdj_read_file(arena, path, &bytes) || !gdj_str_starts_with(bytes, STR(HEADING)))
        return false;
    Str body = gdj_str_slice(bytes, 0, bytes.length - sizeof(uint64_t));
    record->checksum = take_number(&(Bytes){.rest = gdj_str_from(bytes, body.length)});
    if (record->checksum != gdj_str_hash(0, body))
        return false;
    *reader = (Bytes){.rest = body};
    gdj_bytes_take(reader, strlen(HEADING));
    record->build_id = take_number(reader);
    record->jar_modified = (int64_t)take_number(reader);
    return true;
}

static bool take_tables(Arena *arena, Bytes *reader, Record *record) {
    for (int table = 0; table < RECORD_TABLE_COUNT; table++) {
        uint64_t left = take_number(reader);
        if (left > reader->rest.length / sizeof(Fingerprint))
            return false;
        VEC_RESERVE(arena, record->entries[table], (uint32_t)left);
        gdj_map_reserve(arena, &record->by_name[table], (uint32_t)left);
        for (; left && !reader->has_failed; left--) {
            Str name = gdj_str_copy(arena, gdj_bytes_take(reader, take_number(reader)));
            Fingerprint print = {.quick = take_number(reader)};
            print.content = take_number(reader);
            print.detail = take_number(reader);
            gdj_record_add(arena, record, (RecordTable)table, name, print);
        }
    }
    return !reader->has_failed;
}

static bool is_closer(const Record *record, const Record *best, int64_t jar_modified) {
    return best->jar_modified != jar_modified &&
           (record->jar_modified == jar_modified || record->jar_modified > best->jar_modified);
}

// The files are read into a scratch arena, since at most one of them is needed, and of that only the names.
Record *gdj_read_record(Arena *arena, Str folder, uint64_t build_id, int64_t jar_modified) {
    Arena *scratch = gdj_arena_new();
    Record *best = NULL;
    Bytes tables = {0};
    for (size_t kind = 0; kind < COUNT_OF(file_names); kind++) {
        Record *record = NEW(arena, Record);
        record->kind = (RecordKind)kind;
        Bytes reader;
        if (open_record(scratch, gdj_path_join(scratch, folder, gdj_str(file_names[kind])), record,
                        &reader) &&
            record->build_id == build_id && (!best || is_closer(record, best, jar_modified))) {
            best = record;
            tables = reader;
        }
    }
    bool is_sound = best && take_tables(arena, &tables, best);
    gdj_arena_free(scratch);
    return is_sound ? best : NULL;
}
