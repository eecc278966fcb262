// `--output-file` where the file exists already.
#include "tests/cli/expect.h"

TestSuite(output_file, .init = open_sandbox, .fini = close_sandbox);

static const char *saved_text(void) {
    return gdj_sandbox_read(sandbox, "saved").data;
}

Test(output_file, a_command_that_fails_leaves_the_file) {
    gdj_sandbox_write(sandbox, "saved", STR("earlier results"));
    expect_status(2, GDJLS("report", "nowhere", "--output-file", "saved"));
    cr_expect_str_eq(saved_text(), "earlier results");
}

Test(output_file, the_file_may_be_an_input_and_nothing_of_it_remains) {
    write_files(GAME);
    expect_status(0, GDJLS("report", "--output-format", "json", "--output-file", "saved"));
    Str expected = expect_status(0, GDJLS("diff", "saved", ".")).out;
    cr_assert_lt(expected.length, strlen(saved_text()));
    expect_status(0, GDJLS("diff", "saved", ".", "--output-file", "saved"));
    cr_expect_str_eq(saved_text(), expected.data);
}

Test(output_file, a_device_is_written_to_and_a_full_one_is_reported) {
    write_files(GAME);
    expect_status(0, GDJLS("report", "--output-file", "/dev/null"));
    expect_refusal(GDJLS("report", "--output-file", "/dev/full"), "cannot write /dev/full: no space left");
    EXPECT_IN_ORDER(expect_status(2, GDJLS("check", "--output-file", "/dev/full")).err,
                    "cannot write /dev/full: no space left");
}
