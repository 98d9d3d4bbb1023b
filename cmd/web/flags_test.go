package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

func TestABadValueGetsOneLineThatSaysWhatToDo(t *testing.T) {
	t.Parallel()
	busy, data := start(t).listen, t.TempDir()
	for args, want := range map[string]string{
		"--listen " + busy:                             "another program is using " + busy + "; stop it, or choose another address with --listen",
		"--metrics " + busy:                            "choose another address with --metrics",
		"--listen here":                                "must be an address of this machine, such as :8080",
		"--listen :99999":                              "must be an address of this machine",
		"--max-players 0":                              "--max-players must be 1 or more",
		"--max-players many":                           "--max-players",
		"--base-url school.example":                    "must look like https://school.example",
		"--base-url http://school.example/:id":         "must look like https://school.example",
		"--data " + os.Args[0]:                         "name one that this user can write to with --data",
		"--domain https://school.example":              "must be just a name",
		"--domain 192.168.1.20":                        "must be just a name",
		"--domain localhost":                           "must be just a name",
		"--domain a.test --base-url https://b.test":    "start it with https://a.test",
		"--domain a.test --acme-directory 127.0.0.1":   "starts with https://",
		"--tls-cert chain.pem":                         "give both",
		"--tls-cert nowhere.pem --tls-key nowhere.pem": "PEM files that this user can read",
		"--redirect-listen :8081":                      "add --domain or --tls-cert",
		"--trusted-proxy nginx":                        "such as 127.0.0.1",
		"--embed-origin school.example":                "just a scheme and a host",
		"--embed-origin https://a.test,https://*.test": `is "https://*.test"`,
		"--embed-origin https://a.test/games":          "just a scheme and a host",
		"--embed-origin https://a.test;sandbox":        "just a scheme and a host",
		"--retain 3m":                                  "a number of days",
		"--retain=-1":                                  "a number of days",
		"--log-level loud":                             "--log-level",
		"--domian a.test":                              `did you mean "--domain"? (see guessroom --help)`,
	} {
		fails(t, want, append([]string{"--data", data, "--listen", "127.0.0.1:0"}, strings.Fields(args)...)...)
	}
}

func TestEveryFlagHasAVariableALineOfHelpAndARowInTheManual(t *testing.T) {
	t.Parallel()
	help, manual := succeeds(t, "--help"), read(t, "../../docs/hosting.md")
	flags := regexp.MustCompile(`(?m)^ +--([a-z-]+)=`).FindAllStringSubmatch(help, -1)
	if len(flags) < 20 || !strings.Contains(help, "healthcheck") {
		t.Fatalf("help:\n%s", help)
	}
	for _, flag := range flags {
		if variable := "$GUESSROOM_" + strings.ToUpper(strings.ReplaceAll(flag[1], "-", "_")); !strings.Contains(help, variable) || !strings.Contains(manual, "| `--"+flag[1]+"`") {
			t.Errorf("--%s lacks %s or its row", flag[1], variable)
		}
	}
	if got := succeeds(t, "--data", "here", "backup", "--help"); !strings.HasPrefix(got, "Usage: guessroom backup") {
		t.Errorf("a command's help: %s", got)
	}
	if got := succeeds(t, "--version"); got != "guessroom dev\n" {
		t.Errorf("version: %q", got)
	}
}

func TestFlagsAreReadAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{"90": 90 * day, "7d": 7 * day, "36h": 36 * time.Hour, "2s": 2 * time.Second, "0": 0} {
		if got, err := parseRetain(text); got != want || err != nil {
			t.Errorf("--retain %s: %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"HTTPS://School.Example:443/Games//": "https://school.example/Games", "http://[::1]:8080/": "http://[::1]:8080"} {
		if got, err := parseBaseURL(text); err != nil || got.String() != want {
			t.Errorf("--base-url %s: %v, %v", text, got, err)
		}
	}
	if got, err := parseDomain("Bücher.Example."); got != "xn--bcher-kva.example" {
		t.Errorf("--domain: %q, %v", got, err)
	}
	for given, want := range map[[3]string][2]string{
		{"", "", ""}: {":8080", ""}, {"a.test", "", ""}: {":443", ":80"}, {"a.test", "10.0.0.1:443", ""}: {"10.0.0.1:443", "10.0.0.1:80"},
		{"a.test", ":8443", ""}: {":8443", ""}, {"a.test", "", "off"}: {":443", ""},
	} {
		c := serveCommand{Domain: given[0], Listen: given[1], RedirectListen: given[2]}
		c.defaultAddresses()
		if [2]string{c.Listen, c.RedirectListen} != want {
			t.Errorf("%q listens on %q and %q", given, c.Listen, c.RedirectListen)
		}
	}
}

func TestTheSystemdUnitsAreValid(t *testing.T) {
	t.Parallel()
	analyze, folder := webtest.Need(t, "systemd-analyze", "systemd"), t.TempDir()
	args := []string{"verify"}
	for _, name := range []string{"guessroom.service", "guessroom-backup.service", "guessroom-backup.timer"} {
		unit := strings.ReplaceAll(read(t, "../../docs/deploy/"+name), "/usr/bin/guessroom", os.Args[0])
		args = append(args, write(t, filepath.Join(folder, name), unit))
	}
	// It only warns of a key that it does not know.
	if out, err := exec.CommandContext(t.Context(), analyze, args...).CombinedOutput(); err != nil || strings.Contains(string(out), "guessroom") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAMisspeltVariableIsPointedOutAndABlankOneIgnored(t *testing.T) {
	t.Parallel()
	p := &process{t: t, data: t.TempDir(), listen: "127.0.0.1:0", env: []string{"GUESSROOM_HOSTPASSWORD=x", "GUESSROOM_MAX_PLAYERS="}, fault: "variables=GUESSROOM_HOSTPASSWORD\n"}
	p.launch().logs(p.fault)
	p.logs("anyone_may_host=true")
}
