BENCH_TARGET := tests/bench/target
BENCH_JAVA = java -cp "$(JAR):$(BENCH_TARGET)/classes:$$(cat $(BENCH_TARGET)/classpath)"

.PHONY: bench bench-payloads bench-classes

# ROWS is a regex that selects rows by name; JMH takes JMH's own options, such as "-f 3 -wi 10".
bench: jar bench-classes
	$(BENCH_JAVA) dev.outboxrouter.bench.Bench $(BENCH_TARGET) '$(ROWS)' $(JMH)

# Writes each kind of payload as a .jsonl file.
bench-payloads: bench-classes
	$(BENCH_JAVA) dev.outboxrouter.traffic.PayloadFiles $(BENCH_TARGET)/payloads

bench-classes:
	$(MVN) -q -f tests/bench compile dependency:build-classpath -Dmdep.outputFile=target/classpath
