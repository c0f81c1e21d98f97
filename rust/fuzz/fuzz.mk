# Needs the nightly toolchain and `cargo install --locked cargo-fuzz`.
SECONDS ?= 600
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard rust/fuzz/targets/*.rs)))
# The core forbids unsafe code, so a sanitizer would find nothing in it. Debug assertions bring overflow checks.
FUZZ_BUILD := --fuzz-dir rust/fuzz --sanitizer none --release --debug-assertions --codegen-units 16
FUZZ_MANIFEST := --manifest-path rust/fuzz/Cargo.toml

.PHONY: fuzz lint-fuzz format-fuzz

# The corpus is kept from run to run. An input that fails is saved under rust/fuzz/artifacts/.
fuzz: rust/fuzz/Cargo.lock
	for target in $(FUZZ_TARGETS); do \
	  mkdir -p rust/fuzz/corpus/$$target && \
	  cargo +nightly fuzz run $(FUZZ_BUILD) $$target rust/fuzz/corpus/$$target rust/fuzz/seeds/$$target -- \
	    -dict=rust/fuzz/words.dict -max_len=512 -len_control=0 -timeout=10 -max_total_time=$(SECONDS) -print_final_stats=1 || exit 1; \
	done

# What is fuzzed has the dependencies that are shipped.
rust/fuzz/Cargo.lock: Cargo.lock
	cp $< $@

lint: lint-fuzz
format: format-fuzz

lint-fuzz: rust/fuzz/Cargo.lock
	cargo fmt $(FUZZ_MANIFEST) --check
	cargo clippy $(FUZZ_MANIFEST) --no-default-features --target-dir target -- -D warnings

format-fuzz:
	cargo fmt $(FUZZ_MANIFEST)
