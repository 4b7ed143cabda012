package session_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/testkit"
)

const getCars = "GET /cars"

func TestSigningInAgain(t *testing.T) {
	forbidden := testkit.Answer(http.StatusForbidden, `{"status":"error","message":"No"}`)
	for _, test := range []struct {
		name                   string
		fault                  fault
		byHandle               bool
		want                   models.Code
		wantSignIns, wantReads int
	}{
		{name: "not while the session holds", wantSignIns: 1, wantReads: 1},
		{name: "after it has expired", fault: fault{1, testkit.ExpireSession}, wantSignIns: 2, wantReads: 2},
		{name: "only once", fault: fault{9, notAuthenticated}, want: models.NotSignedIn, wantSignIns: 2, wantReads: 2},
		{name: "only after a 401", fault: fault{9, forbidden}, want: models.Refused, wantSignIns: 1, wantReads: 1},
		{
			name: "not for a handle, which has no password", fault: fault{1, testkit.ExpireSession}, byHandle: true,
			want: models.NotSignedIn, wantSignIns: 1, wantReads: 1,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, session.Options{Shared: true})
			caller := callerOf(ann)
			if test.byHandle {
				caller = r.Identify(session.Claim{Handle: string(r.signIn(ann).Handle)})
			}
			r.on(getCars, test.fault.times, test.fault.intercept)
			testkit.Equal(t, r.read(caller), test.want)
			testkit.Equal(t, r.count(signIn), test.wantSignIns)
			testkit.Equal(t, r.count(getCars), test.wantReads)
		})
	}
}

func TestConcurrentCallsShareASignIn(t *testing.T) {
	const calls = 20
	r := newRig(t, session.Options{Shared: true})
	readAtOnce := func() {
		var readers sync.WaitGroup
		for range calls {
			readers.Go(func() { testkit.Equal(t, r.read(callerOf(ann)), "") })
		}
		readers.Wait()
	}
	readAtOnce()
	testkit.Equal(t, r.count(signIn), 1)

	// Every call has sent the old sid before the first one is refused.
	var arrived sync.WaitGroup
	arrived.Add(calls)
	r.on(getCars, calls, func(w http.ResponseWriter, request *http.Request, next http.Handler) {
		arrived.Done()
		arrived.Wait()
		testkit.ExpireSession(w, request, next)
	})
	readAtOnce()
	testkit.Equal(t, r.count(signIn), 2)
}

func TestWhatACachedSignInServes(t *testing.T) {
	capitals := models.Credentials{Email: strings.ToUpper(ann.Email), Password: ann.Password}
	for _, test := range []struct {
		name          string
		first, second models.Credentials
		want          models.Code
		wantSignIns   int
	}{
		{"the same pair", ann, ann, "", 1},
		{"the email in capitals", ann, capitals, "", 1},
		{"not another account", ann, bob, "", 2},
		{"not another password", ann, mistyped, models.NotSignedIn, 2},
		{"a wrong password that is repeated", mistyped, mistyped, models.NotSignedIn, 1},
		{"not the right password after a wrong one", mistyped, ann, "", 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, session.Options{Shared: true})
			r.read(callerOf(test.first))
			testkit.Equal(t, r.read(callerOf(test.second)), test.want)
			testkit.Equal(t, r.count(signIn), test.wantSignIns)
			testkit.Equal(t, r.Verified(callerOf(test.second)), test.want == "")
		})
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	const cacheSize = 4096
	// The others' sign-ins are answered here, because hashing so many passwords is slow.
	right := testkit.Answer(http.StatusOK, `{"status":"ok","data":{"userId":9}}`, "Set-Cookie", "sid=other")
	wrong := testkit.Answer(http.StatusBadRequest, `{"status":"error","message":"Wrong email or password"}`)
	for _, test := range []struct {
		name     string
		others   fault
		wantKept bool
	}{
		{"a full cache keeps the oldest", fault{cacheSize - 1, right}, true},
		{"one more pushes it out", fault{cacheSize, right}, false},
		{"wrong passwords push nobody out", fault{cacheSize, wrong}, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, session.Options{Shared: true})
			testkit.Equal(t, r.read(callerOf(ann)), "")
			r.on(signIn, test.others.times, test.others.intercept)
			for i := range test.others.times {
				other := models.Caller{Account: fmt.Sprintf("other%d@example.com", i), Password: testkit.Password}
				_, _ = r.API(t.Context(), other) // the count below shows that each one was tried
			}
			testkit.Equal(t, r.count(signIn), 1+test.others.times)
			testkit.Equal(t, r.Verified(callerOf(ann)), test.wantKept)
			testkit.Equal(t, r.read(callerOf(ann)), "")
		})
	}
}
