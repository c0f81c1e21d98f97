.PHONY: demo test-pipeline bench-pipeline pipeline-classes

# Passed to Maven, such as -Dkafka.version=3.9.2 -Ddebezium.version=3.6.1.Final -Dworker.java=/path/to/java
PIPELINE_OPTIONS ?=
PIPELINE_MVN = $(MVN) -f tests/pipeline $(PIPELINE_OPTIONS)
# Runs a main class of this project. It needs pipeline-classes.
PIPELINE_JAVA = exec "$${JAVA_HOME:+$$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
	-cp "tests/pipeline/target/classes:$$(cat tests/pipeline/target/class-path)"

pipeline-classes:
	@echo "Fetching Kafka, Debezium and PostgreSQL, and compiling the test bed"
	@$(PIPELINE_MVN) -q compile

demo: jar pipeline-classes
	@$(PIPELINE_JAVA) dev.outboxrouter.demo.Demo

test-pipeline: jar panic-library
	$(PIPELINE_MVN) test

OUTBOX_ROWS ?= 500000
ROUNDS ?= 3
bench-pipeline: jar pipeline-classes
	@$(PIPELINE_JAVA) -Drows=$(OUTBOX_ROWS) -Drounds=$(ROUNDS) dev.outboxrouter.bench.DrainBenchmark
