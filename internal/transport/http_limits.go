package transport

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"golang.org/x/sync/semaphore"
)

const (
	maxRequestsInFlight = 512
	// A message past smallMessageBytes needs one of a few slots, so that many large ones cannot fill the memory.
	smallMessageBytes        = 256 << 10
	maxLargeRequestsInFlight = 4
)

// limited reads a request's body within the limits on size, depth and requests at once.
func (s *httpServer) limited(next messageHandler) http.Handler {
	slots, largeSlots := semaphore.NewWeighted(maxRequestsInFlight), semaphore.NewWeighted(maxLargeRequestsInFlight)
	busy := func(w http.ResponseWriter, message []byte, limit string) {
		w.Header().Set("Retry-After", "1")
		s.refuse(w, message, http.StatusServiceUnavailable, invalidRequest("The server is at its limit of %s at once. Try again in a second.", limit))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slots.TryAcquire(1) {
			busy(w, nil, fmt.Sprintf("%d requests", maxRequestsInFlight))
			return
		}
		defer slots.Release(1)
		s.metrics.inFlight.Inc()
		defer s.metrics.inFlight.Dec()

		var message bytes.Buffer
		_, err := message.ReadFrom(io.LimitReader(r.Body, smallMessageBytes+1))
		if message.Len() > smallMessageBytes && r.ContentLength <= maxMessageBytes {
			if !largeSlots.TryAcquire(1) {
				busy(w, message.Bytes(), fmt.Sprintf("%d messages over %d KiB", maxLargeRequestsInFlight, smallMessageBytes>>10))
				return
			}
			defer largeSlots.Release(1)
			message.Grow(int(max(r.ContentLength, 0))) // or it is copied each time that it doubles
			_, err = message.ReadFrom(io.LimitReader(r.Body, int64(maxMessageBytes+1-message.Len())))
		}
		switch fault := checkMessage(message.Bytes()); {
		case fault == errTooLarge || r.ContentLength > maxMessageBytes:
			s.refuse(w, message.Bytes(), http.StatusRequestEntityTooLarge, errTooLarge)
		case err != nil:
			s.refuse(w, nil, http.StatusBadRequest, invalidRequest("The request's body did not arrive whole and in time."))
		case fault == errTooDeep:
			s.refuse(w, message.Bytes(), http.StatusBadRequest, fault)
		case fault == errNotJSON && r.Method == http.MethodPost: // the SDK's refusal would quote it
			writeJSON(w, http.StatusBadRequest, errorReply(nil, fault))
		default:
			r.Body = io.NopCloser(bytes.NewReader(trimmed(message.Bytes())))
			next(w, r, message.Bytes())
		}
	})
}

// refuse answers a request that never reaches the SDK.
func (s *httpServer) refuse(w http.ResponseWriter, message []byte, status int, fault *jsonrpc.Error) {
	s.metrics.observeRefusal(status)
	s.App.Log.Warn("request refused", "status", status, "reason", fault.Message)
	writeJSON(w, status, errorReply(message, fault))
}
