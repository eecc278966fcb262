// Makes records from a draft and from the disk. Safe on any thread. All lives in the draft's arena.
#ifndef GDJ_RECORDER_H
#define GDJ_RECORDER_H
#include "analysis/freshness/draft.h"

// Of a build of ours that is about to start, so it names no JAR yet. A fast one keeps the old registrars.
Record *gdj_record_start(RecordDraft *draft, bool is_fast);

// A model that an earlier record vouched for holds only as long as its registrar is the same. Returns whether
// all do. `jar` must not be listed yet.
bool gdj_tie_models_to_registrars(Arena *arena, Record *record, BuiltJar *jar);

typedef struct {
    GradleRun run;
    BuildIdentity build;
    KnownJar jar;
} ObservedRun;

// These two write the record. One that cannot be written costs only precision.
// What someone else's build, which has replaced the JAR, has probably started from.
void gdj_record_observed_build(RecordDraft *draft, const ObservedRun *observed);
// After a run of Gradle that left the JAR alone: the files that it shows to make no difference to it.
void gdj_record_equal_build(RecordDraft *draft, const ObservedRun *observed);

// Adds the draft's inputs that were deleted at `start` or later, so that they count as gone: each that a
// build reads by its name, and each resource that went into `jar` or the dependencies beside it.
void gdj_record_passing_inputs(const RecordDraft *draft, Record *record, Str jar, int64_t start);

// Their digest, as in a source's Fingerprint, or 0 if the file is no text.
uint64_t gdj_digest_of_declarations(Parser *parser, Language language, Str text);
#endif
