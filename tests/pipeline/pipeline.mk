.PHONY: test-pipeline prometheus

# The pipeline tests and a small drill. TEST names classes of tests/pipeline to run alone.
test-pipeline: jar panic-library prometheus
	$(TESTBED_MVN) test $(if $(TEST),-pl pipeline -am -Dtest='$(TEST)')

# The tests report a Prometheus that could not be had.
prometheus:
	-@tests/pipeline/install-prometheus .tools/prometheus
