CLI := dist/outbox-router

.PHONY: cli debug-cli

cli:
	cargo build --release --locked -p outbox-router-cli
	mkdir -p dist
	install target/release/outbox-router $(CLI)

# The tests that compare the tool with the jar and with real databases run this one.
debug-cli:
	cargo build --locked -p outbox-router-cli

test-contract test-pipeline: debug-cli
