.PHONY: conformance

conformance:
	rust/contract/conformance.sh
