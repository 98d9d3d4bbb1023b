package main

import (
	"net"
	"testing"
)

func TestPhonesAreGivenTheAddressOfARealNetwork(t *testing.T) {
	t.Parallel()
	loopback := machineAddress{"lo", net.ParseIP("127.0.0.1")}
	unconfigured := machineAddress{"eth0", net.ParseIP("169.254.3.4")}
	six := machineAddress{"wlan0", net.ParseIP("2001:db8::1")}
	docker := machineAddress{"docker0", net.ParseIP("172.17.0.1")}
	hyperV := machineAddress{"vEthernet (WSL)", net.ParseIP("172.20.0.1")}
	wifi := machineAddress{"wlan0", net.ParseIP("192.168.1.20")}
	for want, addresses := range map[string][]machineAddress{
		"192.168.1.20": {loopback, unconfigured, docker, hyperV, six, wifi},
		"172.17.0.1":   {loopback, docker},
		"<nil>":        {loopback, unconfigured},
	} {
		if got := bestAddress(addresses).String(); got != want {
			t.Errorf("of %v: %s, want %s", addresses, got, want)
		}
	}
}
