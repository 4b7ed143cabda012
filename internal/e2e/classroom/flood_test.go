package classroom

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const victim = "victim@example.com"

// guess tries a wrong password, in the headers or with signin, and requires a refusal.
func guess(t *testing.T, crowd *testkit.Crowd, email string, number int, inHeaders bool) {
	var reply testkit.Reply
	if inHeaders {
		reply = crowd.Call(headersOf(email, wrongPassword(number)), "get_cars", nil)
	} else {
		reply = crowd.Call(nil, "signin", testkit.Args{"email": email, "password": wrongPassword(number)})
	}
	if wasDropped := reply.Text == "" && reply.StatusCode == 0; wasDropped {
		return
	}
	if reply.Code != models.NotSignedIn && reply.Code != models.RateLimited &&
		reply.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("a wrong password got: %s", reply.Text)
	}
}

// victimsWork signs the victim in, both by headers and by a handle. It returns work that must always succeed.
func victimsWork(t *testing.T, server *testkit.Process) (work func()) {
	client := testkit.HTTP(t, server.URL, testkit.Credentials(victim))
	handle := handleIn(t, client.SignUp(victim))
	work = func() {
		car := client.Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT"}).CarID
		client.Want("ok", "delete_car", testkit.Args{"car": car, "session": handle})
	}
	work()
	return work
}

// QAuto answers no sign-in until the victim's work is done, so that work cannot have waited for any.
func TestCallersWhoAreSignedInOvertakeAFlood(t *testing.T) {
	t.Parallel()
	const flood, places = 600, 512 // places is the server's limit on requests in flight
	for name, c := range map[string]struct {
		passwords int
		inHeaders func(i int) bool
	}{
		"each password once":    {flood, func(i int) bool { return i%2 == 0 }},
		"a few passwords again": {3, func(int) bool { return true }},
		"both":                  {3, func(i int) bool { return i%4 > 0 }},
	} {
		t.Run(name, func(t *testing.T) {
			hosted := testkit.NewHosted(t)
			server := testkit.ServeHTTP(t,
				testkit.Settings{"QAUTO_BASE_URL": hosted.URL, "QAUTO_TIMEOUT": "300", "MCP_FALLBACK_ACCOUNT": "off"})
			work, crowd := victimsWork(t, server), testkit.NewCrowd(t, server.URL)
			crowd.MayBeDropped = true

			release := make(chan struct{})
			hosted.On("POST /auth/signin", flood, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				<-release
				testkit.Answer(http.StatusBadRequest, `{"status":"error","message":"Wrong email or password"}`)(w, r, next)
			})
			var guessing sync.WaitGroup
			var answered atomic.Int64
			defer guessing.Wait()
			defer close(release)
			for i := range flood {
				guessing.Go(func() {
					guess(t, crowd, victim, i%c.passwords, c.inHeaders(i))
					answered.Add(1)
				})
			}
			testkit.Eventually(t, "each guess to be waiting or refused", func() bool {
				// A guess that is about to be refused also holds a place, for a moment.
				refused, waiting := int(answered.Load()), inFlight(t, server)
				return refused+waiting == flood && waiting < places
			})
			if answered.Load() == flood {
				t.Fatal("no guess is waiting")
			}
			work()
			testkit.CapMemory(t, server.Process, 200)
		})
	}
}

// Here the passwords are really hashed, and the flood ends only when the victim's work is done.
func TestFloodOnTheLocalGarageTakesBoundedMemory(t *testing.T) {
	t.Parallel()
	const guessers = 200
	server := testkit.ServeHTTP(t, testkit.Settings{"QAUTO_TIMEOUT": "300", "MCP_FALLBACK_ACCOUNT": "off"})
	work, crowd := victimsWork(t, server), testkit.NewCrowd(t, server.URL)
	crowd.MayBeDropped = true

	var guesses atomic.Int64
	var guessing sync.WaitGroup
	var over atomic.Bool
	defer guessing.Wait()
	defer over.Store(true)
	for guesser := range guessers {
		guessing.Go(func() {
			for !over.Load() && !t.Failed() {
				number, email := int(guesses.Add(1)), victim
				if guesser%4 > 0 {
					email = fmt.Sprintf("stranger%d@example.com", number)
				}
				guess(t, crowd, email, number, number%2 == 0)
			}
		})
	}
	rounds := 0
	for enough := int64(testkit.Size(600, 6000, 50_000)); rounds < 5 || guesses.Load() < enough && !t.Failed(); rounds++ {
		work()
	}
	t.Logf("%d calls were served among %d guesses", 2*rounds, guesses.Load())
	testkit.CapMemory(t, server.Process, 200)
}
