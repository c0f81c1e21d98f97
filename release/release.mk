RELEASE_BUNDLE := $(CURDIR)/target/natives/release
ARCHIVE := dist/outbox-router.zip

.PHONY: release audit matrix

# The jar for servers, with both Linux libraries and the licences of all that they hold. Then the plugin archive, the
# command-line tool for both CPUs, and checksums.
release:
	release/bundle.sh $(RELEASE_BUNDLE)
	$(call pack,$(RELEASE_BUNDLE))
	release/archive.sh $(JAR) $(ARCHIVE)
	cd dist && for file in $(notdir $(JAR) $(ARCHIVE)) outbox-router-linux-*64; do shasum -a 256 $$file | tee $$file.sha256; done

audit:
	release/audit.sh

matrix: jar panic-library
	MVN='$(MVN)' release/matrix.sh
