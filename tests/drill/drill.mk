.PHONY: drill

DRILL_EVENTS ?= 100000

drill: jar
	$(call on_testbed,drill,dev.outboxrouter.drill.Drill $(DRILL_EVENTS))
