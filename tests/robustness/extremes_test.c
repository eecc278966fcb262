// Within the limits, very many of one thing are still read to the end, in bounded time and memory.
#include "tests/robustness/caps.h"
#include "tests/support/extremes.h"

#include <criterion/parameterized.h>

ParameterizedTestParameters(extremes, are_checked_to_the_end) {
    static size_t indexes[EXTREME_KINDS];
    for (size_t i = 0; i < EXTREME_KINDS; i++)
        indexes[i] = i;
    return cr_make_param_array(size_t, indexes, EXTREME_KINDS);
}

ParameterizedTest(const size_t *index, extremes, are_checked_to_the_end, .init = open_capped_sandbox,
                  .fini = close_sandbox) {
    const Extreme *extreme = &gdj_extremes[*index];
    gdj_write_extreme(sandbox, extreme, EXTREME_COUNT);
    Str said = checked(0);
    cr_expect(gdj_str_contains(said, STR("`last`")), "%s: the last warning is absent", extreme->name);
    cr_expect_eq(gdj_str_contains(said, STR(" 0 unknown")), !extreme->has_unknowns, "%s:%s", extreme->name,
                 gdj_str_after_last(gdj_str_trim(said), ':').data);
}
