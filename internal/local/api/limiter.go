package api

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"qauto-mcp/internal/models"
)

// maxTrackedEmails limits the memory of each of the two caches.
const maxTrackedEmails = 10_000

// signInLimiter counts failed sign-ins by email. Emails without an account have their own cache,
// so that many invented emails cannot evict the count of a real one.
type signInLimiter struct{ registered, unknown *lru.Cache[string, *window] }

// window counts the wrong guesses of one secret, in the minute since the first of them.
type window struct {
	lock     *semaphore.Weighted // guards the other fields; not a mutex, so that waiting can be cancelled
	failures int
	end      time.Time
}

func newWindow() *window { return &window{lock: semaphore.NewWeighted(1)} }

func newSignInLimiter() signInLimiter {
	// New fails only for a size below 1.
	registered, _ := lru.New[string, *window](maxTrackedEmails)
	unknown, _ := lru.New[string, *window](maxTrackedEmails)
	return signInLimiter{registered, unknown}
}

// acquire waits until no other attempt for this email is running. This keeps the count exact,
// and one email cannot fill the queue for hashing.
func (l signInLimiter) acquire(ctx context.Context, email string, registered bool) (*window, error) {
	windows := l.unknown
	if registered {
		windows = l.registered
	}
	w := newWindow()
	if known, found, _ := windows.PeekOrAdd(email, w); found {
		w = known
	}
	return w, w.lock.Acquire(ctx, 1)
}

// retryAfter returns 0 if another guess may be made. Otherwise it returns the seconds to wait, and puts them in the
// reply's header.
func (w *window) retryAfter(now time.Time, reply http.Header) int {
	if w.failures == 0 || !now.Before(w.end) {
		w.failures, w.end = 0, now.Add(time.Minute)
	}
	if w.failures < models.MaxFailedSignInsPerMinute {
		return 0
	}
	seconds := int(math.Ceil(w.end.Sub(now).Seconds()))
	reply.Set("Retry-After", strconv.Itoa(seconds))
	return seconds
}

// release ends a sign-in, and says in QAuto's headers how many may still fail.
func (w *window) release(reply http.Header) {
	reply.Set("X-RateLimit-Limit", strconv.Itoa(models.MaxFailedSignInsPerMinute))
	reply.Set("X-RateLimit-Remaining", strconv.Itoa(models.MaxFailedSignInsPerMinute-w.failures))
	reply.Set("X-RateLimit-Reset", strconv.FormatInt(w.end.Add(time.Second-1).Unix(), 10)) // rounded up
	w.lock.Release(1)
}
