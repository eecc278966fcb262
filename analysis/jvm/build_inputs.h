// Tells whether a class file can stem from the sources, libraries and build files as they are now.
#ifndef GDJ_BUILD_INPUTS_H
#define GDJ_BUILD_INPUTS_H
#include "analysis/jvm/program.h"

// Whether no source has unsaved text, and no input was changed after the file at `path`. `source` is the
// one that it was compiled from.
bool gdj_is_up_to_date(Program *program, Str path, const ProgramFile *source);
// Call it after a file has changed. Returns whether the readers of `Program.build_inputs` are outdated.
bool gdj_review_build_inputs(Program *program);
#endif
