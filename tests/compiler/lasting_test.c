// Warnings last until their file is compiled again.
#include "tests/compiler/reported.h"

#include <utime.h>

#define SAIL "src/main/kotlin/Sail.kt"
#define TEXT "package mill.top\nclass Sail { val rope = old }\n"
#define CLASS_FILE "build/classes/kotlin/main/mill/top/Sail.class"
#define RECORD "build/gdjls/warnings.json"
#define WARNING "Sail.kt:02:25 [old]"
#define AT_OLD " file://" SAMPLE_ROOT "/" SAIL ":2:25 "

static void write_class(time_t time) {
    cr_assert_eq(utime(gdj_sandbox_write(sandbox, CLASS_FILE, STR("")).data, &(struct utimbuf){time, time}),
                 0);
}

static void build_with_a_warning(void) {
    start_reporting();
    open_game(BUILD_SCRIPT("build.gradle.kts") FILE_AT(SAIL) TEXT);
    start_build();
    write_class(1000);
    end_build(0, STR("w:" AT_OLD "It is \"old\".\n"));
}

TestSuite(compiler_lasting, .init = build_with_a_warning, .fini = stop_reporting);

static void build_writing_the_class(int status, const char *output, time_t time) {
    start_build();
    write_class(time);
    end_build(status, gdj_str(output));
}

Test(compiler_lasting, through_builds_and_processes_that_leave_the_file_alone) {
    cr_expect_eq(build(0, "> Task :compileKotlin UP-TO-DATE\n").warnings, 1);
    restart_process();
    EXPECT_PLACES("");
    cr_expect_eq(build(0, "> Task :compileKotlin\n").warnings, 1);
    EXPECT_FINDINGS(WARNING " compile-warning: It is \"old\".");
    expect_without(GDJLS("check").out, "compile-warning");
}

Test(compiler_lasting, until_the_class_is_written_again) {
    build_writing_the_class(0, "> Task :compileKotlin FROM-CACHE\n", 2000);
    build_writing_the_class(1, "> Task :compileKotlin FAILED\n", 3000);
    EXPECT_PLACES(WARNING "\nmodule");
    build_writing_the_class(0, "> Task :compileKotlin\n", 4000);
    EXPECT_PLACES("");
    restart_process();
    cr_expect_eq(build(0, "").warnings, 0);
}

Test(compiler_lasting, until_a_changed_text_has_been_built) {
    save_as(SAIL, STR("\n" TEXT));
    restart_process();
    build(1, "");
    EXPECT_PLACES("Sail.kt:03:25 [old]\nmodule");
    build(0, "");
    EXPECT_PLACES("");
}

Test(compiler_lasting, until_the_file_has_new_ones) {
    cr_expect_eq(build(0, "w:" AT_OLD "Older.\n").warnings, 1);
    EXPECT_FINDINGS(WARNING " compile-warning: Older.");
}

Test(compiler_lasting, until_the_file_is_gone) {
    gdj_sandbox_remove(sandbox, SAIL);
    restart_process();
    cr_expect_eq(build(1, "").warnings, 0);
}

Test(compiler_lasting, errors_and_foreign_logs_are_never_stored) {
    Str record = gdj_sandbox_read(sandbox, RECORD);
    build(1, "e:" AT_OLD "Wrong.\n");
    gdj_note_build_log(workspace, STR("w:" AT_OLD "Foreign.\n"));
    cr_expect_str_eq(gdj_sandbox_read(sandbox, RECORD).data, record.data);
}

Test(compiler_lasting, a_damaged_record_costs_only_its_warnings) {
    Str record = gdj_sandbox_read(sandbox, RECORD);
    const Str damaged[] = {STR(""),
                           STR("[1]"),
                           gdj_str_slice(record, 0, record.length / 2),
                           replaced(record, "\"format\":1", "\"format\":2"),
                           replaced(record, "\"end\":", "\"end\":9"),
                           replaced(record, "\"start\":", "\"start\":-"),
                           replaced(record, "\"message\":", "\"message\":0,\"was\":"),
                           replaced(record, "src/", "../../")};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        gdj_sandbox_write(sandbox, RECORD, damaged[i]);
        restart_process();
        BuildOutcome outcome = build(0, "");
        cr_expect(!outcome.has_failed && outcome.warnings == 0, "%zu", i);
    }
}

Test(compiler_lasting, a_running_process_does_without_the_record) {
    gdj_sandbox_remove(sandbox, RECORD);
    gdj_sandbox_make_folder(sandbox, RECORD);
    cr_expect_eq(build(0, "").warnings, 1);
    EXPECT_PLACES(WARNING);
}
