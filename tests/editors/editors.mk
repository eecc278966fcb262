# `make test-editors` drives VS Code, Neovim, Helix and LSP4J, and holds all that the server sends against
# the LSP's types. `make bench-editors` times the server beside the general ones. Both need micromamba.
# Include editors/editors.mk first.
EDITOR_RESULTS := $(abspath $(BUILD))/editor-results
EDITOR_TESTS ?= $(filter-out transcript,$(patsubst tests/editors/%_test.ts,%,$(wildcard tests/editors/*_test.ts)))
conda_prefixes = $(foreach name,$(1),$(EDITOR_TOOLS)/$(name)/installed)

$(call conda_prefixes,code-server): CONDA_PACKAGES = code-server=4.114.0
# Some of its own extensions send telemetry in spite of --disable-telemetry, and the test needs none of these.
$(call conda_prefixes,code-server): CONDA_TRIM = cd $(@D)/share/code-server/lib/vscode/extensions && \
    rm -r git github github-authentication merge-conflict markdown-language-features
$(call conda_prefixes,terminal): CONDA_PACKAGES = nvim=0.12.2 helix=25.07.1
# Only for the LSP4J among its plugins.
$(call conda_prefixes,jdtls): CONDA_PACKAGES = --no-deps jdtls=1.57.0
$(call conda_prefixes,peers): CONDA_PACKAGES = jdtls=1.57.0 kotlin-language-server=1.3.13 openjdk=21

$(call conda_prefixes,code-server terminal jdtls peers):
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix $(@D) --channel conda-forge $(CONDA_PACKAGES)
	$(CONDA_TRIM)
	touch $@

$(NODE_ROOT)/compiled: $(NODE_ROOT)/copied
	cd $(@D) && $(NODE_BIN)/esbuild tests/editors/*.ts --format=cjs --platform=node --sourcemap=inline \
	    --log-level=warning --outdir=tests/editors
	touch $@

with_editors = GDJLS=$(abspath $(BUILD)/gdjls) GDJLS_TESTS=$(abspath $(BUILD)/gdjls-tests) VSIX=$(abspath $(VSIX)) \
    EDITOR_TOOLS=$(EDITOR_TOOLS) EDITOR_RESULTS=$(EDITOR_RESULTS) GDJLS_TRANSCRIPT=$(EDITOR_RESULTS)/transcript.jsonl
node_tests = $(with_editors) node --enable-source-maps --test --test-concurrency=1 --test-reporter=spec \
    $(patsubst %,$(NODE_ROOT)/tests/editors/%_test.js,$(1))

.PHONY: test-editors run-editor-tests bench-editors

test-editors:
	@.ci/packages install build test jvm editors
	@$(MAKE_IN_PARALLEL) run-editor-tests

# The suites of `make test` that use the LSP client run once more, for their transcript.
client_suites = $$(grep -l lsp_client.h $(BUILD)/tests/*/*_test.d | sed 's|^$(BUILD)/||; s|d$$|c|' | \
    xargs sed -n 's/^Test(\([a-z_0-9]*\),.*/\1/p' | sort -u | paste -s -d '|' -)
run-editor-tests: vsix $(BUILD)/gdjls-tests $(NODE_ROOT)/compiled $(call conda_prefixes,code-server terminal jdtls)
	rm -rf $(EDITOR_RESULTS) && mkdir -p $(EDITOR_RESULTS)
	$(call node_tests,$(EDITOR_TESTS))
	$(with_editors) $(BUILD)/gdjls-tests --filter "@($(client_suites))/*"
	$(call node_tests,transcript)

bench-editors: $(BUILD)/gdjls $(NODE_ROOT)/compiled $(call conda_prefixes,peers)
	$(with_editors) node $(NODE_ROOT)/tests/editors/side_by_side.js
