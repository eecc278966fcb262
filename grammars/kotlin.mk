# Our Kotlin grammar. Its generated parser is committed, so only `make kotlin-grammar` needs the generator.
KOTLIN_GRAMMAR := grammars/kotlin
KOTLIN_OBJECTS := $(BUILD)/$(KOTLIN_GRAMMAR)/src/parser.o $(BUILD)/$(KOTLIN_GRAMMAR)/src/scanner.o
GRAMMAR_OBJECTS += $(KOTLIN_OBJECTS)

$(KOTLIN_OBJECTS): $(BUILD)/%.o: %.c $(GRAMMAR_INCLUDE)/tree_sitter/parser.h
	@mkdir -p $(@D)
	$(CC) -std=c11 -I$(GRAMMAR_INCLUDE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/$(KOTLIN_GRAMMAR)/src/scanner.o: $(wildcard $(KOTLIN_GRAMMAR)/src/*.h)

# Needs tree-sitter-cli 0.26. It works on a copy, since it writes much that we do not keep.
TREE_SITTER ?= tree-sitter
KOTLIN_WORKSHOP := $(abspath $(BUILD))/kotlin-grammar

.PHONY: kotlin-grammar
kotlin-grammar:
	rm -rf $(KOTLIN_WORKSHOP) && mkdir -p $(BUILD) && cp -R $(KOTLIN_GRAMMAR) $(KOTLIN_WORKSHOP)
	cd $(KOTLIN_WORKSHOP) && $(TREE_SITTER) generate --abi 14
	cp $(KOTLIN_WORKSHOP)/src/parser.c $(KOTLIN_GRAMMAR)/src/parser.c
	cd $(KOTLIN_WORKSHOP) && TREE_SITTER_LIBDIR=. $(TREE_SITTER) test
