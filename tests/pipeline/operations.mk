.PHONY: drill promtool

DRILL_EVENTS ?= 100000

drill: jar pipeline-classes
	@$(PIPELINE_JAVA) dev.outboxrouter.drill.Drill $(DRILL_EVENTS)

test-pipeline: promtool

# The tests report a promtool that could not be had.
promtool:
	-@tests/pipeline/install-promtool .tools/promtool
