package session

import (
	"context"
	"crypto/sha256"
	"math"
	"net/http"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

const (
	maxCachedSignIns = 4096
	// These two add up to less than a shared server's places for requests, so a flood of wrong passwords leaves some free.
	maxPendingSignIns = 128
	maxWaitingCalls   = 320
	// sidTTL limits how long a password keeps working here after it was changed on hosted QAuto.
	// The local garage ends the session itself.
	sidTTL = time.Hour
	// failureTTL keeps a host that repeats a wrong password from using up QAuto's 30 sign-ins a minute.
	failureTTL = 10 * time.Second
)

// signIns caches the last result of each pair of email and password.
type signIns struct {
	client *qauto.Client
	sids   *lru.Cache[string, success]
	// failures is apart from sids, so that wrong passwords cannot push out callers who are signed in.
	failures *lru.Cache[string, failure]
	// loggedOut has the sid that a raw request has logged out of, until its caller is signed in again.
	loggedOut *lru.Cache[string, string]
	flights   singleflight.Group
	pending   *semaphore.Weighted
	// waiting counts the calls that wait for a sign-in, because any number of them can share one.
	waiting *semaphore.Weighted
}

type success struct {
	sid   string
	until time.Time
}

type failure struct {
	err   error
	until time.Time
}

func newSignIns(client *qauto.Client, shared bool) *signIns {
	mayWait := int64(math.MaxInt64)
	if shared {
		mayWait = maxWaitingCalls
	}
	// lru.New fails only for a size below one.
	sids, _ := lru.New[string, success](maxCachedSignIns)
	failures, _ := lru.New[string, failure](maxCachedSignIns)
	loggedOut, _ := lru.New[string, string](maxCachedSignIns)
	return &signIns{
		client: client, sids: sids, failures: failures, loggedOut: loggedOut,
		pending: semaphore.NewWeighted(maxPendingSignIns), waiting: semaphore.NewWeighted(mayWait),
	}
}

// keyOf covers the password too, or knowing an email would be enough to get its sid.
func keyOf(credentials models.Credentials) string {
	sum := sha256.Sum256([]byte(strconv.Quote(models.FoldEmail(credentials.Email)) + credentials.Password))
	return string(sum[:])
}

// sid returns a sid other than the refused one. Concurrent calls share one sign-in.
func (s *signIns) sid(ctx context.Context, credentials models.Credentials, refused string) (string, error) {
	key := keyOf(credentials)
	if sid, ok := s.cached(key); ok && sid != refused {
		return sid, nil
	}
	if !s.waiting.TryAcquire(1) {
		return "", models.Errorf(models.RateLimited,
			"The limit of %d calls waiting for a sign-in was reached. Try again in a few seconds.", maxWaitingCalls)
	}
	defer s.waiting.Release(1)
	flight := s.flights.DoChan(key+refused, func() (any, error) {
		if sid, ok := s.cached(key); ok && sid != refused {
			return sid, nil // another call has just signed in
		}
		// Other calls may be waiting, so the sign-in goes on if this one is cancelled.
		session, err := s.fresh(context.WithoutCancel(ctx), credentials)
		if err == nil {
			s.remember(credentials, session.SID)
		} else if sid, _ := s.cached(key); sid == refused {
			s.sids.Remove(key) // or the caller would still count as verified
		}
		return session.SID, err
	})
	select {
	case result := <-flight:
		sid, _ := result.Val.(string)
		return sid, result.Err
	case <-ctx.Done():
		return "", models.Errorf(models.Unavailable, "The call was cancelled while signing in.")
	}
}

// fresh signs in, unless this pair has just failed.
func (s *signIns) fresh(ctx context.Context, credentials models.Credentials) (qauto.Session, error) {
	key := keyOf(credentials)
	if last, ok := s.failures.Get(key); ok && time.Now().Before(last.until) {
		if models.HasCode(last.err, models.RateLimited) {
			return qauto.Session{}, qauto.RateLimit(time.Until(last.until), models.AsError(last.err).Said)
		}
		return qauto.Session{}, last.err
	}
	session, err := s.limited(func() (qauto.Session, error) { return s.client.SignIn(ctx, credentials) })
	switch refusal := models.AsError(err); {
	case refusal.Code == models.NotSignedIn:
		s.sids.Remove(key)
		s.failures.Add(key, failure{err, time.Now().Add(failureTTL)})
	case refusal.StatusCode == http.StatusTooManyRequests:
		s.failures.Add(key, failure{err, time.Now().Add(refusal.RetryAfter)})
	}
	return session, err
}

// limited runs a request that makes QAuto hash a password, unless too many are waiting already.
func (s *signIns) limited(request func() (qauto.Session, error)) (qauto.Session, error) {
	if !s.pending.TryAcquire(1) {
		return qauto.Session{}, models.Errorf(models.RateLimited,
			"The limit of %d sign-ins at once was reached. Try again in a few seconds.", maxPendingSignIns)
	}
	defer s.pending.Release(1)
	return request()
}

func (s *signIns) cached(key string) (sid string, ok bool) {
	last, ok := s.sids.Get(key)
	return last.sid, ok && time.Now().Before(last.until)
}

func (s *signIns) remember(credentials models.Credentials, sid string) {
	key := keyOf(credentials)
	s.sids.Add(key, success{sid, time.Now().Add(sidTTL)})
	s.loggedOut.Remove(key)
}

// forget drops the cached result of a pair, and returns the sid that it had.
func (s *signIns) forget(credentials models.Credentials) (sid string) {
	key := keyOf(credentials)
	sid, _ = s.cached(key)
	s.sids.Remove(key)
	if last, ok := s.failures.Peek(key); ok && !models.HasCode(last.err, models.RateLimited) {
		s.failures.Remove(key)
	}
	return sid
}
