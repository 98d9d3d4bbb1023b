package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// A proxy runs a documented configuration on a port of loopback.
type proxy func(t *testing.T, folder, port, config string) *output

func nginx(t *testing.T, folder, port, config string) *output {
	config = strings.NewReplacer(
		"listen 443", "listen 127.0.0.1:"+port, "/etc/ssl/school/fullchain.pem", "cert.pem", "/etc/ssl/school/privkey.pem", "key.pem",
	).Replace(config)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf("%s_temp_path %s;\n", kind, folder)
	}
	file := write(t, filepath.Join(folder, "nginx.conf"), "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} http { access_log off;\n"+config+"}")
	return beside(t, port, nil, webtest.Need(t, "nginx", "nginx-light"), "-e", "stderr", "-p", folder, "-c", file)
}

func caddy(t *testing.T, folder, port, config string) *output {
	site := fmt.Sprintf("%s:%s {\n bind 127.0.0.1\n tls %[3]s/cert.pem %[3]s/key.pem", webtest.SchoolHost, port, folder)
	config = strings.NewReplacer("\n{\n", "\n{\n admin off\n auto_https off\n", webtest.SchoolHost+" {", site).Replace(config)
	return beside(t, port, []string{"HOME=" + folder, "XDG_DATA_HOME=" + folder, "XDG_CONFIG_HOME=" + folder},
		webtest.Need(t, "caddy", "caddy"), "run", "--config", write(t, filepath.Join(folder, "Caddyfile"), config))
}

func TestARoundThroughEachDocumentedProxy(t *testing.T) {
	t.Parallel()
	for name, run := range map[string]proxy{"nginx.conf": nginx, "nginx-subpath.conf": nginx, "Caddyfile": caddy, "Caddyfile-subpath": caddy} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder, port := t.TempDir(), freePort(t)
			cert, _ := certify(t, folder)
			base := "https://" + webtest.SchoolHost + ":" + port
			config := strings.NewReplacer("https://games.school.example", base, "games.school.example", webtest.SchoolHost).Replace(read(t, "../../docs/deploy/"+name))
			p := start(t, strings.Fields(regexp.MustCompile(`guessroom --listen \S+(.*)`).FindStringSubmatch(config)[1])...)
			log := run(t, folder, port, strings.ReplaceAll(config, "127.0.0.1:8080", p.listen))
			if strings.Contains(name, "subpath") {
				base += "/games"
			}
			visitor := trusting(t, base, read(t, cert))
			t.Run("a round", func(t *testing.T) { playSecurely(t, trusting(t, base, read(t, cert))) }) // its pages close before the server stops

			p.stop()
			if status := visitor.Do("GET", "/join?key=sesame", "", "Referer", base+"/join?key=sesame").Status; status != 502 {
				t.Errorf("with the server down, the proxy answers %d", status)
			}
			if strings.HasPrefix(name, "Caddy") { // nginx logs nothing
				eventually(t, log, func() bool { return strings.Contains(log.String(), `"status":502`) })
			}
			if strings.Contains(log.String(), "sesame") {
				t.Error("the proxy's log has the join key")
			}
		})
	}
}
