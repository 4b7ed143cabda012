package transport

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"
)

func TestOnlyAWriteThatWaitsTimesOut(t *testing.T) {
	const timeout = 200 * time.Millisecond
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	listener, err := Listen("127.0.0.1:0", "the test")
	must(err)
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	must(err)
	defer client.Close()
	server, err := writeTimeoutListener{listener, timeout}.Accept()
	must(err)
	defer server.Close()

	for range 2 { // as a long call sends progress
		_, err = io.WriteString(server, "progress")
		must(err)
		time.Sleep(timeout * 3 / 2)
	}
	for reply := make([]byte, 1<<20); err == nil; {
		_, err = server.Write(reply)
	}
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("writing to a client that does not read gave: %v", err)
	}
}
