.PHONY: demo

demo: jar
	$(call on_testbed,demo,dev.outboxrouter.demo.Demo)
