package oauth_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

var newPassword = testkit.Args{
	"method": "PUT", "path": "/users/password",
	"body": fmt.Sprintf(`{"oldPassword":%q,"password":"Another135","repeatPassword":"Another135"}`, testkit.Password),
}

func TestNewCredentialsAndDeletionEndAnAccountsGrants(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		kept := s.signUp(ann).connect(ann)
		replica := s.replica(nil)
		body := fmt.Sprintf(`{"email":"new@example.com","password":%q}`, testkit.Password)
		newEmail := testkit.Args{"method": "PUT", "path": "/users/email", "body": body}
		for email, change := range map[string]struct {
			tool string
			args testkit.Args
		}{
			"password@example.com": {"call_api", newPassword},
			"email@example.com":    {"call_api", newEmail},
			"gone@example.com":     {"delete_account", testkit.Args{"confirmEmail": "gone@example.com"}},
		} {
			c := s.signUp(email).connect(email)
			code := s.code(s.pageOf(c.app), formOf(email))
			replica.expectWorks(c, email)
			testkit.HTTP(t, s.url+"/mcp", testkit.Credentials(email)).Want("ok", change.tool, change.args)
			replica.expectEnded(c)
			replica.redeem(c.app, code).refused("invalid_grant")
		}
		testkit.HTTP(t, s.url+"/mcp", testkit.Credentials(ann)).
			Want("ok", "call_api", testkit.Args{"method": "PUT", "path": "/users/password", "body": "{}"}, "400")
		s.expectWorks(kept, ann)
	})
}

func TestUsersSignoutEndsGrants(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		c := s.signUp(ann).connect(ann)
		if output, err := testkit.Command(t, s.settings, "users", "signout", ann).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		s.expectEnded(c)
	})
}

func TestARemoteGrantRenewsItsSessionUntilThePasswordIsRefused(t *testing.T) {
	hosted := testkit.NewHosted(t)
	s := newSite(t, testkit.Settings{"QAUTO_BASE_URL": hosted.URL})
	c := s.signUp(ann).connect(ann)
	signIns := func(at *site) int {
		return strings.Count(at.log.String(), `level=INFO msg="QAuto request" method=POST path=/auth/signin`)
	}

	hosted.On("GET /cars", 1, testkit.ExpireSession)
	s.expectWorks(c, ann)
	testkit.Equal(t, signIns(s), 2)
	replica := s.replica(nil)
	replica.expectWorks(replica.refreshed(c), ann)
	testkit.Equal(t, signIns(replica), 0) // the new session was stored

	// Each failure is cached for a while, so each gets a server of its own.
	callWhileSignInGets := func(answer testkit.Interceptor, want models.Code) {
		hosted.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if testkit.Route(r) == "POST /auth/signin" {
				answer(w, r, next)
			} else {
				testkit.ExpireSession(w, r, next)
			}
		})
		s.replica(nil).client(c).Want(want, "get_cars", nil)
		hosted.Intercept(nil)
	}
	callWhileSignInGets(testkit.Answer(http.StatusTooManyRequests, "", "Retry-After", "60"), models.RateLimited)
	callWhileSignInGets(testkit.HTMLPage(http.StatusBadGateway), models.Unavailable)
	s.expectWorks(c, ann)
	wrongPassword := testkit.Answer(http.StatusBadRequest, `{"status":"error","message":"Wrong email or password"}`)
	callWhileSignInGets(wrongPassword, models.NotSignedIn)
	s.expectEnded(c)
}

func TestQAutoGetsNoTokenAndTheDatabaseNoSecret(t *testing.T) {
	hosted := testkit.NewHosted(t)
	s := newSite(t, testkit.Settings{"QAUTO_BASE_URL": hosted.URL})
	c := s.refreshed(s.signUp(ann).connect(ann))
	var sids sync.Map
	hosted.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		s.expectNoSecretIn("a request to QAuto", fmt.Sprint(r.URL, r.Header))
		if cookie, err := r.Cookie(models.SessionCookie); err == nil {
			sids.Store(cookie.Value, true)
		}
		next.ServeHTTP(w, r)
	})
	s.expectWorks(c, ann)

	for sid := range sids.Range {
		s.issued.Store(sid, true)
	}
	s.issued.Store(testkit.Password, true)
	stored := s.database()
	if !strings.Contains(stored, ann) {
		t.Fatal("the grant is not in the database")
	}
	s.expectNoSecretIn("the database", stored)
}

// database returns the bytes of the SQLite file and of its log.
func (s *site) database() (stored string) {
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(s.settings["QAUTO_DATABASE"] + suffix)
		if err != nil {
			s.t.Fatal(err)
		}
		stored += string(content)
	}
	return stored
}

func TestAStrangerStoresNothing(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	s.publish(document(appURL))
	before := s.database()
	for _, app := range []string{s.newApp(), appURL} {
		s.get(s.pageOf(app)).want(http.StatusOK)
		s.post(s.pageOf(app), formOf(ann, "password", "Wrong1234")).want(http.StatusBadRequest)
		s.post(s.pageOf(app), formOf(ann, "decision", "deny")).want(http.StatusSeeOther)
		s.redeem(app, "invented").refused("invalid_grant")
	}
	if s.database() != before {
		t.Error("the database has changed")
	}
}

func TestReplicasShareEveryStep(t *testing.T) {
	postgres := pgtest.Start(t)
	for name, backend := range map[string]string{"local": "", "remote": testkit.NewHosted(t).URL} {
		t.Run(name, func(t *testing.T) {
			one := newSite(t, testkit.Settings{"QAUTO_DATABASE": postgres.NewDatabase(t), "QAUTO_BASE_URL": backend}).signUp(ann)
			two := one.replica(nil)

			app := one.newApp()
			one.get(one.pageOf(app)).want(http.StatusOK)
			first := one.keep(app, one.redeem(app, two.code(one.pageOf(app), formOf(ann))))
			two.expectWorks(first, ann)

			results := refreshAtOnce(first, one, two, one, two, one)
			one.wait(day)
			two.wait(day)
			for _, result := range results {
				one.expectWorks(two.refreshed(result), ann)
			}

			other := one.connect(ann)
			two.refresh(first).refused("invalid_grant")
			one.expectEnded(results[0])

			two.expectWorks(other, ann)
			testkit.HTTP(t, one.url+"/mcp", testkit.Credentials(ann)).Want("ok", "call_api", newPassword, "200")
			two.expectEnded(other)
		})
	}
}
