# The grammars. Java's, Scala's and TOML's are npm packages, pinned in packages.sha256; Kotlin's is ours.
# Every $(BUILD) shares $(PACKAGES), so each result is made under a scratch name and then renamed:
# neither an interruption nor a second make can leave half of one.
PACKAGES := build/packages
PACKAGE_PINS := grammars/packages.sha256
JAVA_PACKAGE := $(PACKAGES)/tree-sitter-java-0.23.5
SCALA_PACKAGE := $(PACKAGES)/tree-sitter-scala-0.24.0
TOML_PACKAGE := $(PACKAGES)/tree-sitter-grammars-tree-sitter-toml-0.7.0
RUNTIME_PACKAGE := $(PACKAGES)/tree-sitter-0.25.1
SHA256SUM ?= $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

OBJECT := $(if $(filter windows,$(PLATFORM)),obj,o)
GRAMMAR_INCLUDE := $(PACKAGES)/include
GRAMMAR_OBJECTS := $(JAVA_PACKAGE)/parser.$(OBJECT) $(SCALA_PACKAGE)/parser.$(OBJECT) $(SCALA_PACKAGE)/scanner.$(OBJECT)
GRAMMAR_OBJECTS += $(TOML_PACKAGE)/parser.$(OBJECT) $(TOML_PACKAGE)/scanner.$(OBJECT)

.PHONY: prerequisites
prerequisites:

# $(call fetch_package,FILES[,SCOPE]): makes $@, named as the package's archive is, from these of its files.
define fetch_package
@mkdir -p $(PACKAGES)
@set -e; package=$$(echo $(@F) | sed 's/-\([^-]*\)$$/@\1/$(if $(2),; s|^$(2)-|@$(2)/|)'); echo "npm pack $$package"; \
scratch=$$(mktemp -d $(PACKAGES)/fetch.XXXXXX); trap 'rm -rf "$$scratch"' EXIT; trap 'exit 1' INT TERM; \
(cd "$$scratch" && npm pack --loglevel=error "$$package" >/dev/null) || \
    { echo "Could not download $$package. The first build needs npm and access to its registry." >&2; exit 1; }; \
grep -F ' $(@F).tgz' $(PACKAGE_PINS) | (cd "$$scratch" && $(SHA256SUM) -c - >/dev/null) || \
    { echo "$$package does not match its checksum in $(PACKAGE_PINS)." >&2; exit 1; }; \
tar -xzf "$$scratch/$(@F).tgz" -C "$$scratch" $(addprefix package/,LICENSE $(1)); \
mv "$$scratch/package" "$$scratch/$(@F)"; \
mv "$$scratch/$(@F)" $(PACKAGES) 2>/dev/null || test -d $@
endef

$(JAVA_PACKAGE): | prerequisites
	$(call fetch_package,src/parser.c src/tree_sitter)

$(SCALA_PACKAGE): | prerequisites
	$(call fetch_package,src/parser.c src/scanner.c src/tree_sitter)

$(TOML_PACKAGE): | prerequisites
	$(call fetch_package,src/parser.c src/scanner.c src/tree_sitter,tree-sitter-grammars)

$(RUNTIME_PACKAGE): | prerequisites
	$(call fetch_package,vendor/tree-sitter/lib/src/parser.h)

# The Kotlin parser is generated for a newer header than distributions ship.
$(GRAMMAR_INCLUDE)/tree_sitter/parser.h: | $(RUNTIME_PACKAGE)
	@mkdir -p $(@D)
	cp $(RUNTIME_PACKAGE)/vendor/tree-sitter/lib/src/parser.h $@.$$$$ && mv $@.$$$$ $@

# Not our code, and mostly tables: warnings and sanitizers would only cost time.
compile_package = $(CC) -std=c11 -O2 -w -c $(@D)/src/$(basename $(@F)).c -o $@.$$$$ && mv $@.$$$$ $@

$(JAVA_PACKAGE)/parser.$(OBJECT): | $(JAVA_PACKAGE)
	$(compile_package)

$(SCALA_PACKAGE)/parser.$(OBJECT) $(SCALA_PACKAGE)/scanner.$(OBJECT): | $(SCALA_PACKAGE)
	$(compile_package)

$(TOML_PACKAGE)/parser.$(OBJECT) $(TOML_PACKAGE)/scanner.$(OBJECT): | $(TOML_PACKAGE)
	$(compile_package)

include grammars/kotlin.mk
