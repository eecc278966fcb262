# `make vsix` packages the VS Code extension around a server. `make lint-editors` checks all TypeScript.
#   VSIX_SERVER  the server's binary; the default is this build's
#   VSIX_TARGET  VS Code's name for its platform, such as win32-x64; the default is this machine's
#   VSIX         the file to write
#   VSIX_NOTICES a file with the licences of the libraries in that server
EDITOR_TOOLS := $(abspath build)/editors
# Node looks for packages above a file, so the sources are copied below them, under their own paths.
NODE_ROOT := $(EDITOR_TOOLS)/npm
NODE_BIN := $(NODE_ROOT)/node_modules/.bin
TYPESCRIPT := $(wildcard editors/vscode/src/*.ts tests/editors/*.ts)
PRETTIER := $(NODE_BIN)/prettier --print-width 110 --log-level warn
PRETTIER_FILES := $(TYPESCRIPT) editors/*.mjs editors/tsconfig.json editors/vscode/*.json editors/intellij/*.json

VSIX_SERVER ?= $(BUILD)/gdjls
VSIX_TARGET ?= $(shell node -p 'process.platform + "-" + process.arch')
VSIX ?= $(BUILD)/gdjls-$(VSIX_TARGET).vsix
VSIX_STAGE = $(abspath $(VSIX)).stage

.PHONY: vsix lint-editors format-editors

$(NODE_ROOT)/installed: editors/package.json editors/package-lock.json
	@mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --loglevel=error
	touch $@

$(NODE_ROOT)/copied: $(TYPESCRIPT) editors/tsconfig.json editors/eslint.config.mjs $(NODE_ROOT)/installed
	rm -rf $(@D)/editors $(@D)/tests
	tar -cf - $(TYPESCRIPT) | tar -xf - -C $(@D)
	cp editors/tsconfig.json editors/eslint.config.mjs $(@D)
	touch $@

$(NODE_ROOT)/extension.js: $(NODE_ROOT)/copied
	cd $(@D) && $(NODE_BIN)/esbuild editors/vscode/src/extension.ts --bundle --external:vscode --platform=node \
	    --target=node20 --minify --log-level=warning --outfile=$@

vsix: $(VSIX_SERVER) $(NODE_ROOT)/extension.js
	rm -rf $(VSIX_STAGE) && mkdir -p $(VSIX_STAGE)/server
	cp -R $(addprefix editors/vscode/,*.json README.md icons) $(NODE_ROOT)/extension.js docs LICENSE $(VSIX_STAGE)
	cd $(NODE_ROOT)/node_modules && tail -n +1 vscode-*/License.txt semver/LICENSE \
	    vscode-languageclient/node_modules/*/LICENSE* >$(VSIX_STAGE)/ThirdPartyNotices.txt
	$(if $(VSIX_NOTICES),cat $(VSIX_NOTICES) >>$(VSIX_STAGE)/ThirdPartyNotices.txt)
	echo docs/example >$(VSIX_STAGE)/.vscodeignore
	install -m 755 $(VSIX_SERVER) $(VSIX_STAGE)/server/gdjls$(if $(filter win32-%,$(VSIX_TARGET)),.exe)
	cd $(VSIX_STAGE) && $(NODE_BIN)/vsce package --target $(VSIX_TARGET) --no-dependencies \
	    --allow-missing-repository --out $(abspath $(VSIX)) >/dev/null
	rm -rf $(VSIX_STAGE)
	@echo "Wrote $(VSIX)"

lint-editors: $(NODE_ROOT)/copied
	$(PRETTIER) --check $(PRETTIER_FILES)
	cd $(NODE_ROOT) && $(NODE_BIN)/tsc && $(NODE_BIN)/eslint --max-warnings 0 $(TYPESCRIPT)

format-editors: $(NODE_ROOT)/installed
	$(PRETTIER) --write $(PRETTIER_FILES)
