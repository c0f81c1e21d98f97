.PHONY: bench-pipeline

OUTBOX_ROWS ?= 500000
ROUNDS ?= 3

bench-pipeline: jar
	$(call on_testbed,bench-pipeline,-Drows=$(OUTBOX_ROWS) -Drounds=$(ROUNDS) dev.outboxrouter.bench.DrainBenchmark)
