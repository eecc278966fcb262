// Frees a file's facts: because an edit has outdated them, or because they have not been used for a while.
// Private to analysis/jvm.
#ifndef GDJ_FORGETTING_H
#define GDJ_FORGETTING_H
#include "analysis/jvm/program.h"

// Tells no reader.
void gdj_forget(Memo *memo);
// These add to `outdated`, which is in scratch, each memo that this edit has not outdated yet.
void gdj_outdate(Program *program, MemoVec *outdated, Memo *memo);
void gdj_outdate_readers(Program *program, MemoVec *outdated, Readers *readers);
// Forgets these, and all that was derived from them.
void gdj_forget_outdated(Program *program, MemoVec *outdated);
#endif
