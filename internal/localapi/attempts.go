package localapi

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"qauto-mcp/internal/models"
)

// trackedEmails bounds the memory of each of the two caches.
const trackedEmails = 10_000

// attempts counts failed sign-ins by email. Emails without an account are kept apart,
// so that a flood of made-up ones cannot push out the count of a real one.
type attempts struct{ registered, unknown *lru.Cache[string, *window] }

// window is one email's failures in the minute since the first of them.
type window struct {
	turn     chan struct{} // guards the other fields
	failures int
	end      time.Time
}

func newAttempts() attempts {
	// New fails only for a size below 1.
	registered, _ := lru.New[string, *window](trackedEmails)
	unknown, _ := lru.New[string, *window](trackedEmails)
	return attempts{registered, unknown}
}

// acquire waits until no other attempt for this email is under way. So the count is exact,
// and a flood at one email holds only one place in the queue for hashing.
func (a attempts) acquire(ctx context.Context, email string, registered bool) (*window, error) {
	windows := a.unknown
	if registered {
		windows = a.registered
	}
	w := &window{turn: make(chan struct{}, 1)}
	if known, found, _ := windows.PeekOrAdd(email, w); found {
		w = known
	}
	select {
	case w.turn <- struct{}{}:
		return w, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// admit refuses an attempt once this minute's failures are used up.
func (w *window) admit(now time.Time, reply http.Header) error {
	if w.failures == 0 || !now.Before(w.end) {
		w.failures, w.end = 0, now.Add(time.Minute)
	}
	if w.failures < models.MaxFailedSignInsPerMinute {
		return nil
	}
	seconds := int(math.Ceil(w.end.Sub(now).Seconds()))
	reply.Set("Retry-After", strconv.Itoa(seconds))
	return refuse(http.StatusTooManyRequests,
		"Too many failed sign-ins: the limit is %d a minute for one email. Try again in %d s", models.MaxFailedSignInsPerMinute, seconds)
}

// release ends an attempt, and says in QAuto's headers how many may still fail.
func (w *window) release(reply http.Header) {
	reply.Set("X-RateLimit-Limit", strconv.Itoa(models.MaxFailedSignInsPerMinute))
	reply.Set("X-RateLimit-Remaining", strconv.Itoa(models.MaxFailedSignInsPerMinute-w.failures))
	reply.Set("X-RateLimit-Reset", strconv.FormatInt(w.end.Add(time.Second-1).Unix(), 10)) // rounded up
	<-w.turn
}
