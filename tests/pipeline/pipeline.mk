.PHONY: test-pipeline promtool

# The pipeline tests and a small drill. TEST names classes of tests/pipeline to run alone.
test-pipeline: jar panic-library promtool
	$(TESTBED_MVN) test $(if $(TEST),-pl pipeline -am -Dtest='$(TEST)')

# The tests report a promtool that could not be had.
promtool:
	-@tests/pipeline/install-promtool .tools/promtool
