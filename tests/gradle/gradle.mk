# `make test-gradle`: real Gradle builds a Kotlin and Java game for the server. `make bench-gradle` times that.
# Gradle comes from conda-forge through micromamba, unless GRADLE names one.
GRADLE_FOLDER := $(abspath build)/gradle
GRADLE ?= $(GRADLE_FOLDER)/tools/bin/gradle
GRADLE_PATH := $(abspath $(or $(shell command -v '$(GRADLE)'),$(GRADLE)))

# In a Gradle home of their own, so that stopping their daemon stops nobody else's.
with_gradle = export GRADLE='$(GRADLE_PATH)' GRADLE_USER_HOME='$(GRADLE_FOLDER)/home'; \
    GDJLS=$(abspath $(BUILD)/gdjls) $(1) --jobs 1 $(TEST_FLAGS); status=$$?; \
    "$$GRADLE" --quiet --stop; exit $$status

.PHONY: test-gradle bench-gradle run-gradle-test run-gradle-bench

test-gradle bench-gradle: %-gradle:
	@.ci/packages install build test jvm
	@$(MAKE_IN_PARALLEL) run-gradle-$*

run-gradle-test run-gradle-bench: run-gradle-%: $(BUILD)/gdjls-gradle-% $(BUILD)/gdjls $(GRADLE_PATH)
	$(call with_gradle,$<)

# It runs on the system's JDK, so the package's own is left out.
$(GRADLE_FOLDER)/tools/bin/gradle:
	micromamba create --yes --quiet --no-deps --prefix $(GRADLE_FOLDER)/tools --channel conda-forge gradle=9.3.1

$(BUILD)/gdjls-gradle-test: $(call objects,tests/gradle/real_builds.c)
$(BUILD)/gdjls-gradle-bench: $(call objects,tests/gradle/save_to_error.c)
$(BUILD)/gdjls-gradle-test $(BUILD)/gdjls-gradle-bench: $(call objects,$(wildcard tests/support/*.c)) $(PRODUCT_OBJECTS)
	$(LINK_TESTS)
