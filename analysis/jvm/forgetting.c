#include "analysis/jvm/forgetting.h"

#include "analysis/jvm/class.h"

void gdj_forget(Memo *memo) {
    ProgramFile *file = memo->file;
    if (!memo->arena)
        return;
    gdj_arena_free(memo->arena);
    memo->arena = NULL;
    if (memo == &file->results) {
        file->derived = NULL;
    } else if (memo == &file->headers) {
        file->scope = NULL;
        VEC_EACH_VALUE (class, file->classes)
            class->headers = (HeaderFacts){0};
    } else {
        file->member_facts = NULL;
        file->resolved_names = (Map){0};
        VEC_EACH_VALUE (class, file->classes)
            class->members = (ClassMemberFacts){0};
    }
}

void gdj_program_drop_results(Program *program, ProgramFile *file) {
    gdj_forget(&file->results);
    if (!file->is_stale)
        VEC_PUSH(program->arena, program->stale_files, file);
    file->is_stale = true;
}

void gdj_outdate(Program *program, MemoVec *outdated, Memo *memo) {
    if (memo->outdated_by != program->edit_count)
        VEC_PUSH(program->scratch, *outdated, memo);
    memo->outdated_by = program->edit_count;
}

MemoVec gdj_take_readers(Program *program, Readers *readers) {
    MemoVec memos = {0};
    for (ReaderWord *word = readers->slots; readers->count; word++) {
        readers->count -= word->bits != 0;
        for (; word->bits; word->bits &= word->bits - 1) {
            uint32_t number = word->place * READERS_PER_WORD + (uint32_t)__builtin_ctz(word->bits);
            VEC_PUSH(program->scratch, memos, program->memos.items[number - 1]);
        }
    }
    return memos;
}

void gdj_outdate_readers(Program *program, MemoVec *outdated, Readers *readers) {
    VEC_EACH_VALUE (memo, gdj_take_readers(program, readers))
        gdj_outdate(program, outdated, memo);
}

void gdj_forget_outdated(Program *program, MemoVec *outdated) {
    while (outdated->count) {
        Memo *memo = outdated->items[--outdated->count];
        ProgramFile *file = memo->file;
        gdj_forget(memo);
        gdj_program_drop_results(program, file);
        gdj_outdate_readers(program, outdated, &memo->readers);
        if (memo == &file->members)
            file->lease.length = 0;
        if (memo == &file->headers) {
            program->header_changes++;
            gdj_outdate(program, outdated, &file->members);
        }
    }
}

// Returns whether the file keeps its members. One that has had to work them out again keeps them for longer.
static bool extend_lease(ProgramFile *file) {
    enum { LONGEST_LEASE = 63 };
    Lease *lease = &file->lease;
    if (file->members.arena && lease->idle_sweeps++ <= lease->length)
        return true;
    if (file->members.arena && lease->length < LONGEST_LEASE)
        lease->length = (uint8_t)(lease->length * 2 + 1);
    lease->is_held = false;
    gdj_forget(&file->members);
    return false;
}

void gdj_program_rest(Program *program) {
    enum { FILES_BETWEEN_SWEEPS = 4 };
    gdj_program_clear_scratch(program);
    if (program->held_files.count < program->held_after_sweep + FILES_BETWEEN_SWEEPS)
        return;
    program->held_after_sweep = 0;
    VEC_EACH_VALUE (file, program->held_files)
        if (extend_lease(file))
            program->held_files.items[program->held_after_sweep++] = file;
    program->held_files.count = program->held_after_sweep;
}
