package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// certify writes cert.pem and key.pem for the school's name and for loopback.
func certify(t *testing.T, folder string) (cert, key string) {
	return certifyUntil(t, folder, time.Now().Add(time.Hour))
}

func certifyUntil(t *testing.T, folder string, end time.Time) (cert, key string) {
	t.Helper()
	private, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{NotBefore: end.Add(-2 * time.Hour), NotAfter: end, DNSNames: []string{webtest.SchoolHost}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, &private.PublicKey, private)
	if err != nil {
		t.Fatal(err)
	}
	secret, _ := x509.MarshalPKCS8PrivateKey(private)
	return write(t, filepath.Join(folder, "cert.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))),
		write(t, filepath.Join(folder, "key.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})))
}

// trusting returns a client that trusts one certificate, and finds every host on loopback.
func trusting(t *testing.T, base, root string) *webtest.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(root))
	return &webtest.Client{T: t, Base: base, Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			_, port, _ := net.SplitHostPort(address)
			return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
		},
	}}
}

// playSecurely plays a round at an HTTPS address in Chromium, with a program
// following it over a socket that only the right certificate opens.
func playSecurely(t *testing.T, visitor *webtest.Client) (protocol string) {
	t.Helper()
	if cookie := visitor.Do("POST", "/rooms", "").Header.Get("Set-Cookie"); !strings.Contains(cookie, "Secure") {
		t.Errorf("cookie: %q", cookie)
	}
	browser := webtest.NewBrowser(t)
	host := browser.Device("host", webtest.Laptop).Go(visitor.Base)
	host.Click("#host")
	link := host.Live().Eval(`document.getElementById("join-link").value`)
	if !strings.HasPrefix(link, visitor.Base+"/join?key=") {
		t.Fatalf("the link to join is %s", link)
	}
	host.Until(`document.querySelector(".qr").naturalWidth`)
	visitor.Room = filepath.Base(host.Eval("location.pathname"))
	socket := visitor.Socket("")

	ada := browser.Device("Ada", webtest.Phone).Go(link)
	ada.Fill("#name", "Ada\r")
	host.Choose("#mastermind-setter", "Me")
	host.Choose("#mastermind-codes", "The same for everybody")
	host.Click("#start-mastermind .primary")
	guess(host, "2521")
	guess(ada, "2415")
	socket.Until("guess 2")
	guess(ada, "2521")
	socket.Until("The code was")
	host.Sees("#t2", "90")
	return host.Eval(`performance.getEntriesByType("navigation")[0].nextHopProtocol`)
}

func playOverHTTP2(t *testing.T, visitor *webtest.Client) {
	t.Helper()
	if protocol := playSecurely(t, visitor); protocol != "h2" {
		t.Errorf("the page came over %s", protocol)
	}
}

func TestADomainGetsItsCertificateAndPlaysOverWSS(t *testing.T) {
	t.Parallel()
	pebble, dns := webtest.Need(t, "pebble", "pebble"), webtest.Need(t, "pebble-challtestsrv", "pebble")
	folder := t.TempDir()
	cert, key := certify(t, folder)
	dnsPort, dnsControl, authority, control, plain, secure := freePort(t), freePort(t), freePort(t), freePort(t), freePort(t), freePort(t)
	beside(t, dnsControl, nil, dns, "-dns01", "127.0.0.1:"+dnsPort, "-management", "127.0.0.1:"+dnsControl,
		"-http01", "", "-https01", "", "-tlsalpn01", "", "-defaultIPv4", "127.0.0.1", "-defaultIPv6", "")
	config := write(t, filepath.Join(folder, "pebble.json"), fmt.Sprintf(
		`{"pebble": {"listenAddress": "127.0.0.1:%s", "managementListenAddress": "127.0.0.1:%s", "certificate": %q, "privateKey": %q, "httpPort": %s, "tlsPort": %s}}`,
		authority, control, cert, key, plain, secure))
	beside(t, authority, []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}, pebble, "-config", config, "-dnsserver", "127.0.0.1:"+dnsPort)

	p := (&process{t: t, data: t.TempDir(), listen: "127.0.0.1:" + secure, env: []string{"SSL_CERT_FILE=" + cert}, args: []string{
		"--domain", webtest.SchoolHost, "--redirect-listen", "127.0.0.1:" + plain, "--acme-directory", "https://127.0.0.1:" + authority + "/dir",
	}}).launch()
	p.logs("the certificate is ready")
	root := trusting(t, "https://127.0.0.1:"+control, read(t, cert)).Page("/roots/0").Body
	t.Run("a round", func(t *testing.T) { playOverHTTP2(t, trusting(t, p.base, root)) }) // its pages close before the restart
	succeeds(t, "healthcheck", "--data", p.data)

	moved := trusting(t, "http://127.0.0.1:"+plain, root).Page("/join?key=abc")
	if to := moved.Header.Get("Location"); moved.Status != 307 || to != "https://"+webtest.SchoolHost+":"+secure+"/join?key=abc" {
		t.Errorf("plain HTTP: %d to %s", moved.Status, to)
	}

	// The certificate is kept, so a restart needs no authority.
	p.stop()
	p.args[len(p.args)-1] = "https://127.0.0.1:1/"
	p.start()
	if visitor := trusting(t, p.base, root); visitor.OK(visitor.Page("/")).Header.Get("Strict-Transport-Security") == "" {
		t.Error("browsers are not told to stay with HTTPS")
	}
}

func TestADomainWithoutACertificateSaysWhatToCheck(t *testing.T) {
	t.Parallel()
	p := start(t, "--domain", webtest.SchoolHost, "--acme-directory", "https://127.0.0.1:1/")
	p.fault = "check that the domain's DNS points here"
	p.logs(p.fault)
	fails(t, "has no certificate", "healthcheck", "--data", p.data)
}

func TestTheOperatorsOwnCertificateIsServedAndRenewed(t *testing.T) {
	t.Parallel()
	folder, plain := t.TempDir(), freePort(t)
	cert, key := certify(t, folder)
	p := start(t, "--tls-cert", cert, "--tls-key", key, "--redirect-listen", "127.0.0.1:"+plain)
	p.fault = "the old certificate stays in use"
	visitor := trusting(t, strings.Replace(p.base, "127.0.0.1", webtest.SchoolHost, 1), read(t, cert))
	playOverHTTP2(t, visitor)
	if to := trusting(t, "http://"+webtest.SchoolHost+":"+plain, "").Page("/").Header.Get("Location"); to != visitor.Base+"/" {
		t.Errorf("plain HTTP leads to %s", to)
	}

	write(t, key, "half written")
	visitor.OK(visitor.Page("/"))
	p.logs(p.fault)
	certify(t, folder)
	renewed := trusting(t, visitor.Base, read(t, cert))
	renewed.OK(renewed.Page("/"))
}

func TestACertificateNearItsEndIsComplainedOf(t *testing.T) {
	t.Parallel()
	cert, key := certifyUntil(t, t.TempDir(), time.Now().Add(5*time.Minute))
	p := start(t, "--tls-cert", cert, "--tls-key", key)
	p.fault = "the certificate has not been renewed"
	p.logs(p.fault)
}
