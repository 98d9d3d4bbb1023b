package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"
)

// tick is the unit of /proc's CPU times, in milliseconds.
const tick = 10

// procField returns the nth number after a mark in a file of /proc, or NaN.
func procField(file, mark string, n int) float64 {
	text, _ := os.ReadFile("/proc/" + file) //nolint:gosec // a server that has died has no figures
	_, rest, _ := strings.Cut(string(text), mark)
	if fields := strings.Fields(rest); n < len(fields) {
		if value, err := strconv.ParseFloat(fields[n], 64); err == nil {
			return value
		}
	}
	return math.NaN()
}

// cpuTimes returns a process's milliseconds in its own code and in the kernel.
func cpuTimes(pid int) (user, kernel float64) {
	file := fmt.Sprint(pid, "/stat")
	return tick * procField(file, ") ", 11), tick * procField(file, ") ", 12)
}

// machineTimes returns the milliseconds that all cores have worked, and that the
// hypervisor has taken from them.
func machineTimes() (busy, stolen float64) {
	const user, nice, system, irq, softIRQ, steal = 0, 1, 2, 5, 6, 7
	for _, column := range []int{user, nice, system, irq, softIRQ} {
		busy += tick * procField("stat", "cpu ", column)
	}
	return busy, tick * procField("stat", "cpu ", steal)
}

// resident returns the server's memory in MiB.
func (s *server) resident() float64 { return s.status("VmRSS:") / 1024 }

// peak is the most that resident has been.
func (s *server) peak() float64 { return s.status("VmHWM:") / 1024 }

// forgetPeak makes the peak start again from what is resident now.
func (s *server) forgetPeak() error {
	const resetPeak = "5"
	return os.WriteFile(fmt.Sprint("/proc/", s.process.Process.Pid, "/clear_refs"), []byte(resetPeak), 0o600)
}

// exactCPU returns the time that the server's threads have run, which cpuTimes gives only to a tick.
func (s *server) exactCPU() (total time.Duration) {
	tasks := fmt.Sprint(s.process.Process.Pid, "/task/")
	threads, _ := os.ReadDir("/proc/" + tasks) // a server that has died has none
	for _, thread := range threads {
		if ran := procField(tasks+thread.Name()+"/schedstat", "", 0); !math.IsNaN(ran) {
			total += time.Duration(ran)
		}
	}
	return total
}

// written returns the bytes that the server has sent to the disk.
func (s *server) written() float64 {
	return procField(fmt.Sprint(s.process.Process.Pid, "/io"), "write_bytes:", 0)
}

func (s *server) status(name string) float64 {
	return procField(fmt.Sprint(s.process.Process.Pid, "/status"), name, 0)
}

// files counts the server's open files and connections.
func (s *server) files() int {
	open, _ := os.ReadDir(fmt.Sprint("/proc/", s.process.Process.Pid, "/fd")) // a server that has died has none
	return len(open)
}
