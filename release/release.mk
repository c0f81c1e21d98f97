RELEASE_BUNDLE := $(CURDIR)/target/natives/release

.PHONY: release audit matrix

# The jar for servers: both Linux libraries, the licences of all that they hold, and a checksum.
release:
	release/bundle.sh $(RELEASE_BUNDLE)
	$(call pack,$(RELEASE_BUNDLE))
	cd $(dir $(JAR)) && shasum -a 256 $(notdir $(JAR)) | tee $(notdir $(JAR)).sha256

audit:
	release/audit.sh

matrix: jar panic-library
	MVN='$(MVN)' release/matrix.sh
