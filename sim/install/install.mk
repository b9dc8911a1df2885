# Installing, and the source archive. Paths reach the scripts through the environment, so that no
# character in them needs quoting.

PREFIX ?= /usr/local
DIST_NAME = blitsim-$(VERSION)
DIST_ARCHIVE = $(BUILD)/$(DIST_NAME).tar.gz

.PHONY: install uninstall dist test-install

install uninstall: export INSTALL_PREFIX = $(PREFIX)
install uninstall: export INSTALL_DESTDIR = $(DESTDIR)

install: $(PROGRAM) $(BUILD)/libblitref.a ## install under PREFIX (/usr/local), staged in DESTDIR
	sim/install/install.sh install $(VERSION) $(PROGRAM) $(BUILD)/libblitref.a

uninstall: ## remove what `make install` put there
	sim/install/install.sh uninstall

dist: ## pack the sources as build/blitsim-VERSION.tar.gz
	@mkdir -p $(BUILD)
	sim/install/dist.sh $(DIST_NAME) $(DIST_ARCHIVE)

test-install: dist ## install from that archive, delete the sources, and use what is left
	tests/install/check.sh $(DIST_ARCHIVE)
