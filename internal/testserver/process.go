//go:build unix

package testserver

import (
	"bytes"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"testing"
	"time"
)

// program finds a server on PATH, or fails the test with the package that has it.
func program(t testing.TB, name, from string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("this test needs %s on PATH: install %s", name, from)
	}
	return path
}

// Servers get ports below those that the kernel hands out, which any connection could take before the
// server has started. Each process goes through them from a random one, so that none is used twice.
const firstPort, portCount = 10_000, 20_000

var (
	portOffset = rand.IntN(portCount)
	portsTried atomic.Int64
)

// freePorts returns n different ports that are free at ip.
func freePorts(t testing.TB, ip string, n int) (ports []string) {
	t.Helper()
	for tries := 0; len(ports) < n; tries++ {
		port := strconv.Itoa(firstPort + (portOffset+int(portsTried.Add(1)))%portCount)
		listener, err := net.Listen("tcp", net.JoinHostPort(ip, port))
		if err == nil {
			must(t, listener.Close())
			ports = append(ports, port)
		} else if tries > 100 {
			t.Fatal(err)
		}
	}
	return ports
}

// serve runs command until the test ends, when it gets stop. It returns once ready succeeds.
func serve(t testing.TB, command *exec.Cmd, stop os.Signal, ready func() error) {
	t.Helper()
	var log bytes.Buffer
	command.Stdout, command.Stderr, command.WaitDelay = &log, &log, 5*time.Second
	must(t, command.Start())
	exited := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(exited)
	}()
	end := func() {
		_ = command.Process.Signal(stop)
		<-exited
	}
	t.Cleanup(end)
	deadline := time.After(90 * time.Second)
	for err := ready(); err != nil; err = ready() {
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-deadline:
		case <-exited:
		}
		end()
		t.Fatalf("%s did not become ready: %v\n%s", command.Path, err, &log)
	}
}
