package transport

import (
	"net"
	"slices"
	"time"
)

// A client is dropped when it takes longer than writeTimeout to read one piece of its reply.
// http.Server's own WriteTimeout counts from the start of a request, so it would cut off a long call.
const (
	writeTimeout = 30 * time.Second
	pieceBytes   = 64 << 10
)

// writeTimeoutListener gives each write on its connections a deadline.
type writeTimeoutListener struct{ *net.TCPListener }

func (l writeTimeoutListener) Accept() (net.Conn, error) {
	conn, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return writeTimeoutConn{conn}, nil
}

// writeTimeoutConn keeps TCP's other methods, because net/http uses CloseWrite.
type writeTimeoutConn struct{ *net.TCPConn }

func (c writeTimeoutConn) Write(reply []byte) (int, error) { return writeInPieces(c.TCPConn, reply) }

// writeInPieces gives each piece its own deadline, so a slow client that keeps reading gets all of a large reply.
func writeInPieces(conn net.Conn, reply []byte) (written int, err error) {
	for piece := range slices.Chunk(reply, pieceBytes) {
		_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // if the connection is closed, the write says so
		n, err := conn.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
