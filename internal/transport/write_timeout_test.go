package transport

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyAClientThatStopsReadingTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pieces = 3
		server, client := net.Pipe()
		go func() {
			for range pieces {
				time.Sleep(writeTimeout - time.Second)
				_, _ = io.CopyN(io.Discard, client, pieceBytes) // the writer's result shows a failure
			}
		}()
		reply := make([]byte, pieces*pieceBytes)
		if written, err := writeInPieces(server, reply); written != len(reply) || err != nil {
			t.Errorf("a slow client got %d bytes of %d: %v", written, len(reply), err)
		}
		if _, err := writeInPieces(server, reply); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("writing to a client that does not read gave: %v", err)
		}
	})
}
