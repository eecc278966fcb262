#include "analysis/rules/checker.h"

void gdj_check_bodies(const Checker *checker) {
    (void)checker;
}
