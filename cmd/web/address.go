package main

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// addresses returns the host and port that reach a listener from this machine,
// and those that reach it from the network, if any do.
func addresses(listening *net.TCPAddr) (local, lan string) {
	port := strconv.Itoa(listening.Port)
	switch {
	case listening.IP.IsLoopback():
		return listening.String(), ""
	case !listening.IP.IsUnspecified():
		return listening.String(), listening.String()
	}
	local = net.JoinHostPort("localhost", port)
	if ip := bestAddress(machineAddresses()); ip != nil {
		lan = net.JoinHostPort(ip.String(), port)
	}
	return local, lan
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

func banner(base *url.URL, local, lan string) string {
	text := "Guessroom is running. Ctrl+C stops it.\n"
	if base != nil {
		return text + fmt.Sprintf("  On this computer: http://%s%s\n  For the class:    %s\n", local, base.EscapedPath(), base)
	}
	text += fmt.Sprintf("  On this computer: http://%s\n", local)
	if lan != "" {
		text += fmt.Sprintf("  For the class:    http://%s\n", lan)
	}
	return text
}
