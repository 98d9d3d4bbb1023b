version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - exhaustive
    - gocritic
    - gosec
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gosec:
      excludes:
        - G404 # Rooms draw from ChaCha8 seeded by crypto/rand, and tests from fixed seeds.
  exclusions:
    generated: strict
    rules:
      - path: _test\.go
        linters: [gosec] # Tests run and read what they have just made.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
