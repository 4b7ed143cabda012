package transport

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"qauto-mcp/internal/models"
)

const (
	maxRequestsInFlight = 512
	// A message past smallMessageBytes is large. Few are held and fewer are worked on, so that they cannot fill the memory.
	smallMessageBytes = 256 << 10
	maxLargeHeld      = 12
	maxLargeRunning   = 4
)

var (
	errNoPlace      = overShare(fmt.Sprintf("%d requests", maxRequestsInFlight))
	errNoLargePlace = overShare(fmt.Sprintf("%d messages over %d KiB", maxLargeHeld, smallMessageBytes>>10))
	errIncomplete   = invalidRequest("The request's body did not arrive whole and in time.")
	errCancelled    = invalidRequest("The request was cancelled, because the client closed the connection. A write may or may not have been stored.")
)

func overShare(limit string) *jsonrpc.Error {
	return invalidRequest("This caller's share of the server's limit of %s at once is used up. Try again in a second.", limit)
}

// limits say how many requests may be held at once (places), and how many of those may be worked on (turns).
type limits struct {
	requests, largeMessages *places
	largeReads, largeCalls  *turns
	calls                   callTurns
}

func newLimits(remote bool) limits {
	return limits{
		requests:      newPlaces(maxRequestsInFlight),
		largeMessages: newPlaces(maxLargeHeld),
		largeReads:    newTurns(1, maxLargeRunning),
		largeCalls:    newTurns(1, maxLargeRunning),
		calls:         newCallTurns(remote),
	}
}

// limited reads a request's body within the limits on size and on requests at once.
func (e endpoint) limited(next messageHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The body may hold a handle, so the caller is not known until its start has arrived.
		who := e.shareOf(r, nil)
		firstPlace := who.apart(arriving)
		if !e.requests.take(firstPlace) {
			e.refuse(w, nil, http.StatusServiceUnavailable, errNoPlace)
			return
		}
		e.metrics.inFlight.Inc()
		defer e.metrics.inFlight.Dec()
		var body bytes.Buffer
		_, err := body.ReadFrom(io.LimitReader(r.Body, smallMessageBytes+1))
		e.requests.release(firstPlace)
		start := body.Bytes()
		if r.ContentLength > maxMessageBytes {
			e.refuse(w, start, http.StatusRequestEntityTooLarge, errTooLarge)
			return
		}
		if err != nil {
			e.refuse(w, nil, http.StatusBadRequest, errIncomplete)
			return
		}

		if bytes.Contains(start, []byte(models.HandlePrefix)) {
			who = e.shareOf(r, start)
		}
		place := placeFor(who, start)
		if !e.requests.take(place) {
			e.refuse(w, start, http.StatusServiceUnavailable, errNoPlace)
			return
		}
		defer e.requests.release(place)
		reply := &watchedWriter{ResponseWriter: w}
		if place.purpose == large {
			e.serveLarge(reply, r, who, &body, next)
		} else {
			next(reply, r, who, start)
		}
		// A client that has closed only its sending side still reads, and would take net/http's empty 200 for success.
		if !reply.started && r.Context().Err() != nil {
			writeJSON(w, http.StatusRequestTimeout, e.errorBody(start, errCancelled))
		}
	})
}

// placeFor returns the share that holds a request's place while it is served.
func placeFor(who share, start []byte) share {
	switch {
	case len(start) > smallMessageBytes:
		return who.apart(large)
	case who.guest && isConnecting(start):
		return who.apart(connecting)
	}
	return who
}

// isConnecting lets initialize and tools/list through a flood of sign-ins.
func isConnecting(message []byte) bool {
	method := gjson.GetBytes(message, "method").Str
	return method != "" && !needsTurn(method)
}

// serveLarge reads the rest of a large message. Only then is its caller certain, because a handle may come last.
func (e endpoint) serveLarge(w http.ResponseWriter, r *http.Request, who share, body *bytes.Buffer, next messageHandler) {
	var err error
	hadTurn := e.largeReads.run(r.Context(), who.orAllGuests(), func() { err = readRest(w, r, body) })
	if !hadTurn || err != nil {
		e.refuse(w, nil, http.StatusBadRequest, errIncomplete)
		return
	}
	message := body.Bytes()
	who = e.shareOf(r, message)
	if !e.largeMessages.take(who) {
		e.refuse(w, message, http.StatusServiceUnavailable, errNoLargePlace)
		return
	}
	defer e.largeMessages.release(who)
	e.largeCalls.run(r.Context(), who.orAllGuests(), func() { next(w, r, who, message) })
}

// readRest stops one byte past the limit, which shows that a message is too large.
func readRest(w http.ResponseWriter, r *http.Request, body *bytes.Buffer) error {
	// The time starts again, because the wait for a turn was not the client's fault.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(requestTimeout))
	// Otherwise the buffer is copied each time that it doubles.
	body.Grow(int(max(r.ContentLength, 0)))
	_, err := body.ReadFrom(io.LimitReader(r.Body, int64(maxMessageBytes+1-body.Len())))
	return err
}

// watchedWriter notes whether a reply was started.
type watchedWriter struct {
	http.ResponseWriter
	started bool
}

func (w *watchedWriter) WriteHeader(status int) {
	w.started = true
	w.ResponseWriter.WriteHeader(status)
}

func (w *watchedWriter) Write(reply []byte) (int, error) {
	w.started = true
	return w.ResponseWriter.Write(reply)
}

func (w *watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
