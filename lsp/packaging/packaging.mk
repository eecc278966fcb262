# `make install` takes PREFIX and DESTDIR. `make dist` writes the packages to $(DIST), and needs Debian or Ubuntu.
PREFIX ?= /usr/local
# zsh, fish and dash leave the tilde of `PREFIX=~/.local` as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
PACKAGING := lsp/packaging
PACKAGING_SCRIPTS := $(addprefix $(PACKAGING)/,interface libraries notices) $(wildcard tests/dist/*.sh)
VERSION := $(shell sed -n 's/.*GDJ_VERSION "\(.*\)"/\1/p' lsp/version.h)
SHIPPED_GRAMMARS := $(JAVA_PACKAGE) $(SCALA_PACKAGE) $(TOML_PACKAGE)

.PHONY: install uninstall dist dist-files test-dist

# Installing

NOTICES ?= $(BUILD)/share/THIRD-PARTY-NOTICES.txt
SHARE = $(DESTDIR)$(PREFIX)/share
man_FILE := man/man1/gdjls.1
bash_FILE := bash-completion/completions/gdjls
zsh_FILE ?= zsh/site-functions/_gdjls
fish_FILE := fish/vendor_completions.d/gdjls.fish
RENDERED := man bash zsh fish

$(BUILD)/share/interface.tsv: $(PACKAGING)/interface $(BUILD)/gdjls
	@mkdir -p $(@D)
	$^ >$@

$(addprefix $(BUILD)/share/,$(RENDERED)): $(PACKAGING)/render.awk $(BUILD)/share/interface.tsv
	awk -v format=$(@F) -f $^ >$@

$(BUILD)/share/THIRD-PARTY-NOTICES.txt: $(PACKAGING)/notices | $(SHIPPED_GRAMMARS)
	@mkdir -p $(@D)
	$< - $(SHIPPED_GRAMMARS) >$@

# $(call install_file,MODE,SOURCE,TARGET). The `install` of macOS cannot make folders as it copies.
define install_file
	umask 022 && mkdir -p "$$(dirname "$(3)")" && install -m $(1) $(2) "$(3)"

endef

# With the files that its pages tell a user to copy.
MANUAL := LICENSE $(wildcard *.md docs/*.* docs/rules/* docs/recipes/* editors/helix/* editors/intellij/* \
    editors/neovim/* editors/vscode/gdjls.schema.json)

# $(call install_manual,FOLDER)
define install_manual
	umask 022 && mkdir -p "$(SHARE)/doc/gdjls/$(1)"
	install -m 644 $(foreach file,$(MANUAL),$(if $(filter $(1),$(dir $(file))),$(file))) "$(SHARE)/doc/gdjls/$(1)"

endef

install: $(BUILD)/gdjls $(addprefix $(BUILD)/share/,$(RENDERED)) $(NOTICES)
	$(call install_file,755,$<,$(DESTDIR)$(PREFIX)/bin/gdjls)
	$(foreach kind,$(RENDERED),$(call install_file,644,$(BUILD)/share/$(kind),$(SHARE)/$($(kind)_FILE)))
	$(foreach folder,$(sort $(dir $(MANUAL))),$(call install_manual,$(folder)))
	install -m 644 $(NOTICES) "$(SHARE)/doc/gdjls"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/gdjls" $(foreach kind,$(RENDERED),"$(SHARE)/$($(kind)_FILE)")
	rm -rf "$(SHARE)/doc/gdjls"

# Packaging. Each self-contained binary is an ordinary build in a folder of its own, with its own libraries.

DIST := $(BUILD)/dist
WORKSHOP := $(BUILD)/packaging
DIST_CFLAGS ?= -O2
MINGW := x86_64-w64-mingw32
ARCHITECTURE := $(shell dpkg --print-architecture 2>/dev/null)
LINUX_BINARY := $(DIST)/gdjls-linux-$(ARCHITECTURE)
DEB := $(DIST)/gdjls_$(VERSION)_$(ARCHITECTURE).deb
DIST_NOTICES := $(DIST)/THIRD-PARTY-NOTICES.txt
Linux_CC := $(CC)
Windows_CC := $(MINGW)-gcc
Linux_SETTINGS := LDFLAGS='-static -s -Wl,--gc-sections'
# GCC holds formats against Microsoft's printf, though mingw-w64's own is linked. Threads get the same stack.
Windows_SETTINGS := PLATFORM=windows CPPFLAGS='-Wno-format -include $(PACKAGING)/names_windows.h' \
    LDFLAGS='-static -s -Wl,--stack,8388608'

# $(call make_for,SYSTEM)
make_for = PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(abspath $(WORKSHOP))/$(1)/libraries/lib/pkgconfig $(MAKE) \
    BUILD=$(WORKSHOP)/$(1) CC='$($(1)_CC)' CFLAGS='$(DIST_CFLAGS)' $($(1)_SETTINGS)

dist:
	@.ci/packages install build dist
	@$(MAKE_IN_PARALLEL) dist-files
	@ls $(DIST)/*

$(WORKSHOP)/sources/done:
	rm -rf $(@D)
	$(PACKAGING)/libraries fetch $(@D)
	touch $@

.PRECIOUS: $(WORKSHOP)/%/libraries/done
$(WORKSHOP)/%/libraries/done: $(PACKAGING)/libraries $(WORKSHOP)/sources/done
	rm -rf $(WORKSHOP)/$*
	$< build $(WORKSHOP)/sources $(@D) $* $($*_CC)
	touch $@

$(BUILD)/manifest.o: $(PACKAGING)/gdjls.manifest
	echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@

$(BUILD)/gdjls.exe: $(BUILD)/lsp/main.o $(PRODUCT_OBJECTS) $(BUILD)/manifest.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(filter-out -pthread,$(LDLIBS)) -o $@

# Only the inner make knows whether these are out of date.
.PHONY: $(LINUX_BINARY) $(DIST)/gdjls.exe

$(LINUX_BINARY): $(WORKSHOP)/Linux/libraries/done $(DIST_NOTICES)
	+$(call make_for,Linux) all
	cp $(WORKSHOP)/Linux/gdjls $@

$(DIST)/gdjls.exe: $(WORKSHOP)/Windows/libraries/done $(DIST_NOTICES)
	+$(call make_for,Windows) $(WORKSHOP)/Windows/gdjls.exe
	cp $(WORKSHOP)/Windows/gdjls.exe $@

$(DIST_NOTICES): $(PACKAGING)/notices $(WORKSHOP)/sources/done | $(SHIPPED_GRAMMARS)
	@mkdir -p $(@D)
	$< $(WORKSHOP)/sources $(SHIPPED_GRAMMARS) >$@

# It holds the static binary, so one package suits every release of Debian and Ubuntu.
$(DEB): STAGE := $(WORKSHOP)/deb
$(DEB): $(LINUX_BINARY) $(PACKAGING)/control
	rm -rf $(STAGE)
	+$(call make_for,Linux) install DESTDIR=$(STAGE) PREFIX=/usr NOTICES=$(DIST_NOTICES) \
	    zsh_FILE=zsh/vendor-completions/_gdjls
	mv $(STAGE)/usr/share/doc/gdjls/LICENSE $(STAGE)/usr/share/doc/gdjls/copyright
	gzip -9n $(STAGE)/usr/share/$(man_FILE)
	install -d -m 755 $(STAGE)/DEBIAN
	sed -e 's/@VERSION@/$(VERSION)/' -e 's/@ARCHITECTURE@/$(ARCHITECTURE)/' \
	    -e "s/@SIZE@/$$(du -sk $(STAGE)/usr | cut -f1)/" $(PACKAGING)/control >$(STAGE)/DEBIAN/control
	dpkg-deb --root-owner-group -Zxz --build $(STAGE) $@ >/dev/null

# The extensions share their tools, so they are made in turn.
dist-files: $(DEB) $(DIST)/gdjls.exe
	$(MAKE) vsix VSIX_SERVER=$(LINUX_BINARY) VSIX_NOTICES=$(DIST_NOTICES) -o $(LINUX_BINARY) \
	    VSIX='$(DIST)/gdjls-$$(VSIX_TARGET).vsix'
	$(MAKE) vsix VSIX_SERVER=$(DIST)/gdjls.exe VSIX_NOTICES=$(DIST_NOTICES) -o $(DIST)/gdjls.exe \
	    VSIX='$(DIST)/gdjls-$$(VSIX_TARGET).vsix' VSIX_TARGET=win32-x64
	cp LICENSE $(DIST)
	cd $(DIST) && $(SHA256SUM) gdjls* >SHA256SUMS

DIST_TEST_SOURCES := $(wildcard tests/dist/*.c)
SOURCES += $(DIST_TEST_SOURCES)

$(BUILD)/gdjls-wine-tests: $(call objects,$(DIST_TEST_SOURCES) $(wildcard tests/conformance/*.c tests/support/*.c))
$(BUILD)/gdjls-wine-tests: $(PRODUCT_OBJECTS)
	$(LINK_TESTS)

test-dist: dist
	@.ci/packages install test test-dist
	@$(MAKE_IN_PARALLEL) $(BUILD)/gdjls-wine-tests
	tests/dist/wine.sh $(abspath $(DIST)/gdjls.exe $(BUILD)/gdjls-wine-tests) $(TEST_FLAGS)
	tests/dist/install.sh $(abspath $(DEB) $(LINUX_BINARY))
