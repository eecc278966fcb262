# `make` builds build/gdjls. See the README for the other targets.
BUILD ?= build
CFLAGS ?= -O2 -g
LIBRARIES := libuv libcjson tree-sitter

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes
PROJECT_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -I. $(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null)
LDLIBS += $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
ANALYSIS_SOURCES := $(wildcard analysis/*.c analysis/*/*.c)
LSP_SOURCES := $(wildcard lsp/*.c lsp/*/*.c)
TEST_SOURCES := $(wildcard tests/*/*_test.c tests/support/*.c)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all

include grammars/grammars.mk

all: $(BUILD)/gdjls

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/gdjls: $(call objects,$(LSP_SOURCES) $(ANALYSIS_SOURCES)) $(GRAMMAR_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

-include $(patsubst %.c,$(BUILD)/%.d,$(ANALYSIS_SOURCES) $(LSP_SOURCES) $(TEST_SOURCES))
