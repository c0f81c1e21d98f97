MVN ?= mvn -B -ntp
JAR := dist/outbox-router.jar
# tests/pom.xml builds the test bed and all that runs on it.
JAVA_PROJECTS := java-shim tests/contract tests/bench tests

OS := $(if $(filter Darwin,$(shell uname -s)),macos,linux)
CPU := $(patsubst arm64,aarch64,$(shell uname -m))
LIBRARY := liboutbox_router.$(if $(filter macos,$(OS)),dylib,so)
HOST_NATIVES := $(CURDIR)/target/natives/host

.NOTPARALLEL:
.PHONY: jar panic-library test test-rust lint format generate clean

# $(call pack,FOLDER) writes the jar: the shim and everything under FOLDER.
define pack
rm -rf java-shim/target/classes/native java-shim/target/classes/META-INF java-shim/target/*.jar
$(MVN) -q -f java-shim package -Dbundle.directory=$(1)
mkdir -p dist
cp java-shim/target/outbox-router.jar $(JAR).part
mv $(JAR).part $(JAR)
endef

jar:
	cargo build --release --locked -p outbox-router-jni
	mkdir -p $(HOST_NATIVES)/native/$(OS)-$(CPU)
	cp target/release/$(LIBRARY) $(HOST_NATIVES)/native/$(OS)-$(CPU)/
	$(call pack,$(HOST_NATIVES))

# A library that panics on every record, for the tests of what a panic does.
panic-library:
	cargo build --locked -p outbox-router-jni --features provoke-panic
	mkdir -p target/natives/panic
	cp target/debug/$(LIBRARY) target/natives/panic/

test: test-rust test-contract test-pipeline

test-rust:
	cargo test --locked --workspace

lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	for project in $(JAVA_PROJECTS); do $(MVN) -q -f $$project -Plint spotless:check test-compile || exit 1; done

format:
	cargo fmt --all
	for project in $(JAVA_PROJECTS); do $(MVN) -q -f $$project spotless:apply || exit 1; done

generate:
	GENERATE=1 cargo test --locked --workspace --test codes --test manual

clean:
	rm -rf dist target java-shim/target tests/target tests/*/target

include $(wildcard tests/*/*.mk release/*.mk rust/*/*.mk)
