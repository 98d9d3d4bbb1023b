VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

# Linters that .ci/run has installed come before any others.
export PATH := $(CURDIR)/.ci/tools/bin:$(CURDIR)/.ci/node_modules/.bin:$(PATH)

.PHONY: build dist generate quick test lint shots

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o guessroom ./cmd/web

dist:
	@VERSION='$(VERSION)' sh .ci/dist

generate:
	go tool templ fmt views
	go tool templ generate
	go test ./views/locale -run TestTheTemplateIsUpToDate -update

# Every test that needs no browser, other program or load, without the race detector.
quick:
	go test -short ./...

test:
	@sh .ci/test

lint:
	@sh .ci/lint

# Saves a picture of every screen and state in SHOTS.
SHOTS ?= $(CURDIR)/data/shots
shots:
	mkdir -p '$(SHOTS)'
	SHOTS='$(SHOTS)' go test -count=1 ./handlers/browsertest ./cmd/web -run 'Screens|Lesson'
