.PHONY: build test race examples lint fuzz soak soak-scenarios soak-relations bench reports processors dist

CHARTS := error input-delay bandwidth

build:
	go build -o bin/netlab ./cmd/netlab

# The long checks run only with CI set. Vetting is left to make lint.
test:
	go test $(if $(CI),,-short) -vet=off -timeout 30m ./...

# The packages that start goroutines or share the pool of cores, under the race detector, which needs a C compiler.
CONCURRENT = $(sort $(dir $(shell grep -rlE --include='*.go' '^[[:space:]]*go |\.Go\b|time\.AfterFunc|jobs\.Pool|build race' cmd internal lab)))
race:
	go test -race -short -vet=off -timeout 30m $(CONCURRENT:%=./%)

# Plays the example games. Two of the matches are in real time, so run nothing else meanwhile.
examples: build node_modules
	go test ./examples -count=1 -v -timeout 30m -netlab $(CURDIR)/bin/netlab

lint: node_modules
	@unformatted=$$(gofmt -l $(filter-out node_modules/,$(wildcard */))) && test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	npm run --silent lint

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# Every fuzz target in turn. What one finds is saved under testdata/fuzz, and is a test from then on.
# By default Go spends up to a minute shortening each new input, which would leave little time to try others.
FUZZTIME := 2m
fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 50x $$package; \
		done; \
	done

soak: soak-scenarios soak-relations

FIRST := 0
SCENARIOS := 100000
soak-scenarios:
	GOGC=400 GODEBUG=tracebacklabels=1 go test ./internal/dev/soak -v -count=1 -timeout 0 -run RandomScenarios -first $(FIRST) -scenarios $(SCENARIOS)

# With SEED=0 each run of the relations draws its own, and a failure prints it.
CHECKS := 500
SEED := 0
soak-relations:
	GOGC=400 go test ./internal/dev/soak -count=1 -timeout 0 -skip RandomScenarios -rapid.checks $(CHECKS) -rapid.seed $(SEED)

# Needs Linux on amd64 and qemu-user-static. With CI set, make test runs a part of it.
processors:
	go test ./cmd/netlab -count=1 -vet=off -timeout 1h -processors

dist:
	go run ./internal/dev/dist

bench: build node_modules bin/ns3-star
	go run ./bench

# Needs a C++ compiler and ns-3; on Debian, apt-get install g++ libns3-dev.
bin/ns3-star: bench/peers/ns3-star.cc
	mkdir -p bin
	$(CXX) -std=c++17 -O2 -o $@ $< -lns3-core -lns3-network

# The gallery holds the charts of the default run, and a screenshot of the live lab, which needs Chromium.
reports: build
	bin/netlab run --out reports/compare
	mkdir -p reports/gallery
	cp $(CHARTS:%=reports/compare/%.png) reports/gallery/
	NETLAB_SCREENSHOTS=$(CURDIR)/reports go test ./internal/view/web -count=1 -run TestThePageFits
	cp reports/live-lab.png reports/gallery/
