# Passed to Maven, such as -Dkafka.version=3.9.2 -Ddebezium.version=3.6.1.Final -Dworker.java=/path/to/java
PIPELINE_OPTIONS ?=
TESTBED_MVN = $(MVN) -f tests $(PIPELINE_OPTIONS)

# $(call on_testbed,MODULE,ARGUMENTS) compiles a module of tests/pom.xml and runs java on it.
define on_testbed
@echo "Fetching Kafka, Debezium and PostgreSQL, and compiling tests/$(1)"
@$(TESTBED_MVN) -q -pl $(1) -am compile
@exec "$${JAVA_HOME:+$$JAVA_HOME/bin/}java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
  -cp "tests/$(1)/target/classes:tests/testbed/target/classes:$$(cat tests/testbed/target/class-path)" $(2)
endef
