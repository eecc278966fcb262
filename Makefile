# `make` builds build/gdjls and installs nothing. `make demo` and `make test` first install what is missing.
BUILD ?= build
CFLAGS ?= -O2 -g
LIBRARIES := libuv libcjson libzip tree-sitter expat

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -I. \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
LDLIBS += $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -pthread
# Asking macOS for POSIX hides all else, some of which libuv's headers need.
ifeq ($(shell uname),Darwin)
PROJECT_FLAGS += -D_DARWIN_C_SOURCE
endif

MAKE_IN_PARALLEL = $(MAKE) --no-print-directory -s -j$$(getconf _NPROCESSORS_ONLN)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
LINK_TESTS = $(LINK) $(shell pkg-config --libs criterion 2>/dev/null)

PLATFORM ?= posix
for_platform = $(filter-out %_$(if $(filter windows,$(PLATFORM)),posix,windows).c,$(1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
ANALYSIS_SOURCES := $(call for_platform,$(wildcard analysis/*/*.c))
LSP_SOURCES := $(call for_platform,$(filter-out lsp/main.c,$(wildcard lsp/*.c lsp/*/*.c)))
TEST_SOURCES := $(wildcard tests/*/*_test.c tests/support/*.c)
BENCH_SOURCES := $(wildcard tests/bench/*.c)
TOOL_SOURCES := $(wildcard tests/jvm/*.c tests/gradle/*.c tests/fuzz/*.c) analysis/jvm/tables/generator/godot_table.c
SOURCES := lsp/main.c $(LSP_SOURCES) $(ANALYSIS_SOURCES) $(TEST_SOURCES) $(BENCH_SOURCES) $(TOOL_SOURCES)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all api-table demo test run-tests bench lint format clean prerequisites

include grammars/grammars.mk
include tests/jvm/jvm.mk
EMBEDDED_OBJECTS := $(BUILD)/gdj_library_table.o $(BUILD)/gdj_rule_pages.o
PRODUCT_OBJECTS := $(call objects,$(LSP_SOURCES) $(ANALYSIS_SOURCES)) $(EMBEDDED_OBJECTS) $(GRAMMAR_OBJECTS)

include tests/gradle/gradle.mk
include tests/fuzz/fuzz.mk
include tests/robustness/threads.mk
include tests/recipes/recipes.mk
include editors/editors.mk
include tests/editors/editors.mk
include lsp/packaging/packaging.mk

all: $(BUILD)/gdjls

prerequisites:
	@.ci/packages check build

# These start a second make, since this one asked pkg-config before anything was installed.
demo:
	@.ci/packages install build
	@$(MAKE_IN_PARALLEL) all
	$(BUILD)/gdjls report docs/example

test:
	@.ci/packages install build test
	@$(MAKE_IN_PARALLEL) run-tests

run-tests: $(BUILD)/gdjls $(BUILD)/gdjls-tests
	GDJLS=$(abspath $(BUILD)/gdjls) $(BUILD)/gdjls-tests $(TEST_FLAGS)

$(BUILD)/%.o: %.c | prerequisites
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/gdj_library_table.txt: $(wildcard analysis/jvm/tables/*.tsv)
	@mkdir -p $(@D)
	LC_ALL=C sort -m $^ >$@

$(BUILD)/gdj_rule_pages.txt: $(wildcard docs/rules/*.md)
	@mkdir -p $(@D)
	@awk 'FNR == 1 { printf "\f" } { sub(/\r$$/, ""); print }' $(sort $^) >$@

$(EMBEDDED_OBJECTS): $(BUILD)/%.o: analysis/base/embedded.S $(BUILD)/%.txt | prerequisites
	$(CC) -DNAME=$* -DPATH='"$(BUILD)/$*.txt"' -c $< -o $@

$(BUILD)/gdjls: $(BUILD)/lsp/main.o $(PRODUCT_OBJECTS)
	$(LINK)

$(BUILD)/gdjls-tests: $(call objects,$(TEST_SOURCES))
$(BUILD)/gdjls-jvm-tests: $(call objects,$(wildcard tests/jvm/*.c tests/support/*.c))
$(BUILD)/gdjls-bench: $(call objects,$(BENCH_SOURCES) $(wildcard tests/support/*.c))
$(BUILD)/gdjls-tests $(BUILD)/gdjls-jvm-tests $(BUILD)/gdjls-bench: $(PRODUCT_OBJECTS)
	$(LINK_TESTS)

# It reads its settings, such as PROJECT, from the environment. Gradle gets a home of its own, so that stopping
# its daemon stops nobody else's.
bench: $(BUILD)/gdjls $(BUILD)/gdjls-bench
	GRADLE_USER_HOME='$(GRADLE_FOLDER)/home' $(BUILD)/gdjls-bench run $(BUILD)/gdjls

$(BUILD)/godot-table: $(call objects,analysis/jvm/tables/generator/godot_table.c) $(PRODUCT_OBJECTS)
	$(LINK)

API_TABLE ?= analysis/jvm/tables/godot.tsv
api-table: $(BUILD)/godot-table
	$< $(JARS) >$(BUILD)/godot.tsv
	mv $(BUILD)/godot.tsv $(API_TABLE)

OWN_CODE = $(SOURCES) $(wildcard lsp/*.h lsp/*/*.h analysis/*/*.h tests/*/*.h analysis/jvm/tables/generator/*.java tests/jvm/*.java tests/editors/*.java) \
    $(filter-out %/parser.c,$(wildcard grammars/kotlin/src/*.[ch]))

WINDOWS_CODE = $(wildcard lsp/*_windows.c */*/*_windows.c)

format:
	clang-format -i $(OWN_CODE) $(WINDOWS_CODE)

lint: $(GRAMMAR_INCLUDE)/tree_sitter/parser.h
	clang-format --dry-run --Werror $(OWN_CODE) $(WINDOWS_CODE)
	shellcheck .ci/run .ci/packages $(PACKAGING_SCRIPTS)
	printf '%s\n' $(filter %.c,$(OWN_CODE)) | xargs -P $$(getconf _NPROCESSORS_ONLN) -I FILE \
	    clang-tidy --quiet FILE -- $(PROJECT_FLAGS) -isystem $(GRAMMAR_INCLUDE) $(WARNINGS) -Werror -Wno-string-concatenation

clean:
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES))
