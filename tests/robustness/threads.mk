# `make test-threads` puts a gdjls with ThreadSanitizer behind the benchmark, which runs every command and request
# on a game that is large enough for threads, and behind the suites of the server, of watching and of builds.
THREADS_BUILD ?= build/threads
THREADS_CFLAGS ?= -O1 -g -fsanitize=thread
THREAD_SUITES ?= protocol_*|cli_watch|build_command|build_server|build_waiting|freshness_in_editor
THREAD_REPORTS := $(abspath $(THREADS_BUILD))/reports
THREAD_OPTIONS := log_path=$(THREAD_REPORTS)/process atexit_sleep_ms=0 \
    suppressions=$(abspath tests/robustness/threads.suppressions)

.PHONY: test-threads

# Reports go to files, so that one counts even where a test looks at no exit status.
test-threads:
	@test "$$(nproc)" -gt 1 || { echo 'On one core gdjls starts no threads, so this would test nothing.' >&2; exit 1; }
	@.ci/packages install build test
	@$(MAKE_IN_PARALLEL) $(BUILD)/gdjls-tests $(BUILD)/gdjls-bench
	@$(MAKE_IN_PARALLEL) BUILD=$(THREADS_BUILD) CFLAGS='$(THREADS_CFLAGS)' all
	rm -rf $(THREAD_REPORTS) && mkdir $(THREAD_REPORTS)
	export GDJLS=$(abspath $(THREADS_BUILD))/gdjls TSAN_OPTIONS='$(THREAD_OPTIONS)'; \
	env -u PROJECT -u KOTLINC -u GRADLE SIZES=100 PARTS='commands server' PATIENCE=0 \
	    $(BUILD)/gdjls-bench run "$$GDJLS" >/dev/null && $(BUILD)/gdjls-tests --filter '@($(THREAD_SUITES))/*'; \
	status=$$?; ! grep -r -h '' $(THREAD_REPORTS) && exit $$status
