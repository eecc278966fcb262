# `make test-fuzz` runs each fuzz target briefly, and `make fuzz` for long. See README.md.
FUZZ_CC ?= $(or $(shell command -v clang),$(lastword $(sort $(wildcard /usr/bin/clang-[0-9]*))),clang)
FUZZ_BUILD ?= build/fuzz
FUZZ_OPTIMISATION ?= -O0
FUZZ_SECONDS ?= 600
FUZZ_RUNS ?= 1000
FUZZ_TARGETS ?= scanner lexer kotlin java scala scene gradle log class metadata registrar built-class framing messages

FUZZ_CFLAGS := $(FUZZ_OPTIMISATION) -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link \
    -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp
FUZZ_WRAPPED := uv_fs_open uv_fs_scandir uv_fs_mkdir uv_fs_stat uv_fs_mkstemp uv_fs_event_start uv_spawn \
    gdj_transport_send

.PHONY: test-fuzz fuzz

# Without -reload=0 a run would depend on the clock.
test-fuzz: FUZZ_FLAGS = -seed=1 -runs=$(FUZZ_RUNS) -reload=0
test-fuzz: FUZZ_KIND = brief
fuzz: FUZZ_FLAGS = -max_total_time=$(FUZZ_SECONDS)
fuzz: FUZZ_KIND = long
test-fuzz fuzz:
	@.ci/packages install build test fuzz
	@rm -rf $(FUZZ_BUILD)/brief
	@$(MAKE_IN_PARALLEL) -k BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) \
	    CFLAGS='$(FUZZ_CFLAGS)' FUZZ_FLAGS='$(FUZZ_FLAGS)' FUZZ_KIND=$(FUZZ_KIND) $(FUZZ_TARGETS:%=run-fuzz-%)

run-fuzz-%: $(BUILD)/gdjls-fuzz
	@folder=$(BUILD)/$(FUZZ_KIND)/$*; rm -rf $$folder/game; mkdir -p $$folder; \
	if $< --target=$* --folder=$$folder $(FUZZ_FLAGS) -max_len=4096 -timeout=60 -artifact_prefix=$$folder/ \
	    $$folder/corpus >$$folder/log 2>&1; \
	then echo "$*: $$(tail -n 1 $$folder/log)"; else echo "$* failed:"; tail -n 60 $$folder/log; exit 1; fi

$(BUILD)/gdjls-fuzz: $(call objects,$(wildcard tests/fuzz/*.c tests/support/*.c)) \
    $(filter-out $(call objects,analysis/base/arena.c),$(PRODUCT_OBJECTS))
	$(LINK_TESTS) -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Wl,--wrap=%)
