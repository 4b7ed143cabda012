package transport

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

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
)

func overShare(limit string) *jsonrpc.Error {
	return invalidRequest("This caller's share of the server's limit of %s at once is used up. Try again in a second.", limit)
}

// limited reads a request's body within the limits on size and on requests at once.
func (s *httpServer) limited(next messageHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The body may hold a handle, so the caller is not known until its start has arrived.
		who := s.shareOf(r, nil)
		arriving := who.apart("arriving")
		if !s.requests.take(arriving) {
			s.refuse(w, nil, http.StatusServiceUnavailable, errNoPlace)
			return
		}
		s.metrics.inFlight.Inc()
		defer s.metrics.inFlight.Dec()
		var message bytes.Buffer
		_, err := message.ReadFrom(io.LimitReader(r.Body, smallMessageBytes+1))
		s.requests.release(arriving)

		if bytes.Contains(message.Bytes(), []byte(models.HandlePrefix)) {
			who = s.shareOf(r, message.Bytes())
		}
		place, isLarge := who, message.Len() > smallMessageBytes
		if isLarge {
			place = who.apart("large")
		} else if who.guest && isConnecting(message.Bytes()) {
			place = who.apart("connecting")
		}
		switch {
		case r.ContentLength > maxMessageBytes:
			s.refuse(w, message.Bytes(), http.StatusRequestEntityTooLarge, errTooLarge)
		case err != nil:
			s.refuse(w, nil, http.StatusBadRequest, errIncomplete)
		case !s.requests.take(place):
			s.refuse(w, message.Bytes(), http.StatusServiceUnavailable, errNoPlace)
		default:
			defer s.requests.release(place)
			if isLarge {
				s.serveLarge(w, r, who, &message, next)
			} else {
				next(w, r, who, message.Bytes())
			}
		}
	})
}

// serveLarge reads the rest of a large message. Only then is its caller certain, because a handle may come last.
func (s *httpServer) serveLarge(w http.ResponseWriter, r *http.Request, who share, message *bytes.Buffer, next messageHandler) {
	var err error
	read := func() {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(requestTimeout)) // the wait was not the client's fault
		message.Grow(int(max(r.ContentLength, 0)))                                        // or it is copied each time that it doubles
		_, err = message.ReadFrom(io.LimitReader(r.Body, int64(maxMessageBytes+1-message.Len())))
	}
	if !s.largeReads.run(r.Context(), who.orAllGuests(), read) || err != nil {
		s.refuse(w, nil, http.StatusBadRequest, errIncomplete)
		return
	}
	who = s.shareOf(r, message.Bytes())
	if !s.largeMessages.take(who) {
		s.refuse(w, message.Bytes(), http.StatusServiceUnavailable, errNoLargePlace)
		return
	}
	defer s.largeMessages.release(who)
	s.largeCalls.run(r.Context(), who.orAllGuests(), func() { next(w, r, who, message.Bytes()) })
}

// isConnecting lets initialize and tools/list through a flood of sign-ins.
func isConnecting(message []byte) bool {
	method, isString := idIn(message, "method").(string)
	return isString && !needsTurn(method)
}

func (s *httpServer) mcpShareOf(r *http.Request, message []byte) share {
	account, proved := s.Sender(r.Header, message)
	return share{account: account, guest: !proved}
}

// checked refuses a message that is too large, too deep or not JSON.
func (s *httpServer) checked(next messageHandler) messageHandler {
	return func(w http.ResponseWriter, r *http.Request, who share, message []byte) {
		switch fault := checkMessage(message); {
		case fault == errTooLarge:
			s.refuse(w, message, http.StatusRequestEntityTooLarge, fault)
		case fault == errTooDeep:
			s.refuse(w, message, http.StatusBadRequest, fault)
		case fault == errNotJSON && r.Method == http.MethodPost: // the SDK's refusal would quote it
			writeJSON(w, http.StatusBadRequest, errorReply(nil, fault))
		default:
			r.Body = io.NopCloser(bytes.NewReader(trimmed(message)))
			next(w, r, who, message)
		}
	}
}

// refuse answers a request that never reaches the SDK.
func (s *httpServer) refuse(w http.ResponseWriter, message []byte, status int, fault *jsonrpc.Error) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	s.metrics.observeRefusal(status)
	s.App.Log.Warn("request refused", "status", status, "reason", fault.Message)
	writeJSON(w, status, s.errorBody(message, fault))
}
