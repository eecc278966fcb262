// Gradle's `fileTree(...)`, with its patterns.
#ifndef GDJ_FILE_TREE_H
#define GDJ_FILE_TREE_H
#include "analysis/project/gradle_build.h"

// `steps` start with the call. False if only Gradle can tell which files it has.
bool gdj_read_file_tree(const GradleProject *project, Steps steps, FileTree *tree);
#endif
