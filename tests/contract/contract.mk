.PHONY: test-contract

# CONTRACT_FLAGS go to Maven: -Dtest=DifferentialTest, -Dkafka.version=4.4.0 and the like.
test-contract: jar panic-library
	$(MVN) -f tests/contract test $(CONTRACT_FLAGS)
