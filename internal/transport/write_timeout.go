package transport

import (
	"net"
	"slices"
	"time"
)

// A client is dropped when it takes none of its reply for writeTimeout.
// http.Server's own WriteTimeout counts from the start of a request, so it would cut off a long call.
const writeTimeout = 30 * time.Second

// writeTimeoutListener gives each write on its connections a deadline.
type writeTimeoutListener struct {
	*net.TCPListener
	timeout time.Duration
}

func (l writeTimeoutListener) Accept() (net.Conn, error) {
	conn, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return writeTimeoutConn{conn, l.timeout}, nil
}

type writeTimeoutConn struct {
	*net.TCPConn
	timeout time.Duration
}

// Write sends a large reply in pieces, so that a slow client which keeps reading gets all of it.
func (c writeTimeoutConn) Write(reply []byte) (written int, err error) {
	const pieceBytes = 64 << 10
	for piece := range slices.Chunk(reply, pieceBytes) {
		_ = c.SetWriteDeadline(time.Now().Add(c.timeout)) // if the connection is closed, the write says so
		n, err := c.TCPConn.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
