package transport

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"runtime"
	"time"

	"github.com/felixge/httpsnoop"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"qauto-mcp/internal/models"
)

const (
	maxRequestsInFlight = 512
	// A message past smallMessageBytes is large. Few are held and fewer are worked on, so they cannot fill the memory.
	smallMessageBytes = 256 << 10
	maxLargeHeld      = 12
	maxLargeRunning   = 4
	// maxGuestCalls is below the limit on sign-ins at once, so a guest waits for a sign-in and is not refused one.
	maxGuestCalls = 64
)

var (
	errNoPlace      = overShare(fmt.Sprintf("%d requests", maxRequestsInFlight))
	errNoLargePlace = overShare(fmt.Sprintf("%d messages over %d KiB", maxLargeHeld, smallMessageBytes>>10))
	errIncomplete   = invalidRequest("The request's body did not arrive whole and in time.")
	errCancelled    = invalidRequest("The request was cancelled, because the client closed the connection. " +
		"A write may or may not have been stored.")
)

func overShare(limit string) *jsonrpc.Error {
	const format = "This caller's share of the server's limit of %s at once is used up. Try again in a second."
	return invalidRequest(format, limit)
}

// limits say how many requests may be held at once (places), and how many of those may be worked on (turns).
type limits struct {
	arriving, requests, largeMessages         *places
	calls, guestCalls, largeReads, largeCalls *turns
}

func newLimits(remote bool) limits {
	// A remote QAuto is mostly waited for. The local garage uses our processors and our 8 database connections.
	callsOfOneShare := 8
	if !remote {
		callsOfOneShare = min(max(runtime.GOMAXPROCS(0)/2, 1), 3)
	}
	return limits{
		arriving:      newPlaces(maxRequestsInFlight),
		requests:      newPlaces(maxRequestsInFlight),
		largeMessages: newPlaces(maxLargeHeld),
		calls:         newTurns(callsOfOneShare, math.MaxInt),
		guestCalls:    newTurns(callsOfOneShare, maxGuestCalls),
		largeReads:    newTurns(1, maxLargeRunning),
		largeCalls:    newTurns(1, maxLargeRunning),
	}
}

// runCall does the work in its turn. It returns false if ctx ends first.
func (l *limits) runCall(ctx context.Context, who share, work func()) bool {
	if who.guest {
		return l.guestCalls.run(ctx, who, work)
	}
	return l.calls.run(ctx, who, work)
}

// limited reads a request's body within the limits on size and on requests at once.
func (e endpoint) limited(next messageHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The body may hold a handle, so the caller is not known until its start has arrived.
		who := e.shareOf(r, nil)
		if !e.arriving.take(who.orLobby()) {
			e.refuse(w, nil, http.StatusServiceUnavailable, errNoPlace)
			return
		}
		e.metrics.inFlight.Inc()
		defer e.metrics.inFlight.Dec()
		var body bytes.Buffer
		_, err := body.ReadFrom(io.LimitReader(r.Body, smallMessageBytes+1))
		e.arriving.release(who.orLobby())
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
		place, isLarge := who, len(start) > smallMessageBytes
		if who.guest && (isLarge || isConnecting(start)) {
			place = lobby
		}
		if !e.requests.take(place) {
			e.refuse(w, start, http.StatusServiceUnavailable, errNoPlace)
			return
		}
		defer e.requests.release(place)
		reply := httpsnoop.CaptureMetricsFn(w, func(w http.ResponseWriter) {
			if isLarge {
				e.serveLarge(w, r, who, &body, next)
			} else {
				next(w, r, who, start)
			}
		})
		// A client that has closed only its sending side still reads, and would take net/http's empty 200 for success.
		if reply.Code == http.StatusOK && reply.Written == 0 && r.Context().Err() != nil {
			writeJSON(w, http.StatusRequestTimeout, e.errorBody(start, errCancelled))
		}
	})
}

// isConnecting is true for initialize and tools/list, which must get through a flood of sign-ins.
func isConnecting(message []byte) bool {
	method := gjson.GetBytes(message, "method").Str
	return method != "" && !needsTurn(method)
}

// serveLarge reads the rest of a large message. Only then is its caller certain, because a handle may come last.
func (e endpoint) serveLarge(
	w http.ResponseWriter, r *http.Request, who share, body *bytes.Buffer, next messageHandler,
) {
	var err error
	hadTurn := e.largeReads.run(r.Context(), who.orLobby(), func() { err = readRest(w, r, body) })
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
	e.largeCalls.run(r.Context(), who.orLobby(), func() { next(w, r, who, message) })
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
