package main

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A location is how a listener is reached.
type location struct {
	scheme string
	local  string // the host and port from this machine
	lan    string // the address from the network, if there is one
}

func locate(listening *net.TCPAddr, secure bool) location {
	at, port := location{scheme: "http", local: listening.String()}, strconv.Itoa(listening.Port)
	if secure {
		at.scheme = "https"
	}
	switch {
	case listening.IP.IsLoopback():
	case !listening.IP.IsUnspecified():
		at.lan = at.local
	default:
		at.local = net.JoinHostPort("localhost", port)
		if ip := bestAddress(machineAddresses()); ip != nil {
			at.lan = net.JoinHostPort(ip.String(), port)
		}
	}
	return at
}

// A machineAddress is an address of one of this machine's network interfaces.
type machineAddress struct {
	device string
	ip     net.IP
}

// machineAddresses skips what it cannot read: the server works without them.
func machineAddresses() (found []machineAddress) {
	devices, _ := net.Interfaces()
	for _, device := range devices {
		if device.Flags&net.FlagRunning == 0 || device.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		addresses, _ := device.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok {
				found = append(found, machineAddress{device.Name, network.IP})
			}
		}
	}
	return found
}

// bestAddress returns the IPv4 address that phones are likeliest to reach. The
// networks of containers and virtual machines come last.
func bestAddress(addresses []machineAddress) (best net.IP) {
	virtual := []string{"docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "vmware", "virtualbox", "lx", "cni", "podman"}
	for _, a := range addresses {
		if a.ip.To4() == nil || !a.ip.IsGlobalUnicast() {
			continue
		}
		if !slices.ContainsFunc(virtual, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(a.device), prefix) }) {
			return a.ip
		}
		if best == nil {
			best = a.ip
		}
	}
	return best
}

func (at location) banner(base *url.URL, metrics *port) string {
	text, local, class := "Guessroom is running. Ctrl+C stops it.\n", at.scheme+"://"+at.local, ""
	switch {
	case base != nil:
		local, class = local+base.Path, base.String()
	case at.lan != "":
		class = at.scheme + "://" + at.lan
	}
	if base == nil || at.scheme == "http" { // a certificate is for the public name
		text += fmt.Sprintf("  On this computer: %s\n", local)
	}
	if class != "" {
		text += fmt.Sprintf("  For the class:    %s\n", class)
	}
	if metrics != nil {
		text += fmt.Sprintf("  Metrics:          http://%s/metrics\n", locate(metrics.address(), false).local)
	}
	return text + "\n"
}
