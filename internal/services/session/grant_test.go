package session_test

import (
	"context"
	"net/http"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/testkit"
)

// grant keeps what the Manager does to it.
type grant struct {
	savedSID string
	ended    bool
}

func (g *grant) SaveSID(_ context.Context, sid string) error {
	g.savedSID = sid
	return nil
}

func (g *grant) End(context.Context, string) error {
	g.ended = true
	return nil
}

func TestAGrantWhoseSessionHasExpired(t *testing.T) {
	rateLimit := fault{1, testkit.Answer(http.StatusTooManyRequests, "", "Retry-After", "60")}
	for _, test := range []struct {
		name, password       string
		signIn               fault
		want                 models.Code
		wantSaved, wantEnded bool
	}{
		{name: "gets a new one", password: ann.Password, wantSaved: true},
		{name: "ends without a password", want: models.NotSignedIn, wantEnded: true},
		{name: "ends with an old password", password: mistyped.Password, want: models.NotSignedIn, wantEnded: true},
		{name: "outlives a rate limit", password: ann.Password, signIn: rateLimit, want: models.RateLimited},
		{name: "outlives an outage", password: ann.Password, signIn: fault{9, testkit.DropRequest}, want: models.Unavailable},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, session.Options{Shared: true, OAuth: true})
			started, err := r.Authenticate(t.Context(), ann)
			testkit.Equal(t, codeOf(err), "")
			granted := &grant{}
			caller := models.Caller{Account: ann.Email, Password: test.password, SID: started.SID, Grant: granted}
			testkit.Equal(t, r.read(caller), "")
			testkit.Equal(t, r.count(signIn), 1)

			r.on(getCars, 1, testkit.ExpireSession)
			r.on(signIn, test.signIn.times, test.signIn.intercept)
			testkit.Equal(t, r.read(caller), test.want)
			testkit.Equal(t, granted.ended, test.wantEnded)
			testkit.Equal(t, r.read(models.Caller{Account: ann.Email, SID: granted.savedSID}) == "", test.wantSaved)
		})
	}
}

func TestSigningOutEndsAGrant(t *testing.T) {
	r, granted := newRig(t, session.Options{Shared: true, OAuth: true}), &grant{}
	next, err := r.SignOut(t.Context(), models.Caller{Account: ann.Email, SID: "sid", Grant: granted})
	testkit.Equal(t, codeOf(err), "")
	testkit.Equal(t, next.Account, "")
	testkit.Equal(t, granted.ended, true)
}
