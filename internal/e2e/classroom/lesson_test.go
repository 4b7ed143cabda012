package classroom

import (
	"net/http"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

// TestTwoReplicas gives each case a new school. They share one PostgreSQL server, which is slow to start.
func TestTwoReplicas(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, *school){
		"students are kept apart and sign in once on each": studentsAreKeptApart,
		"a stopped replica finishes its calls":             stoppedReplica,
		"a killed replica loses no acknowledged write":     killedReplica,
		"a database restart loses no acknowledged write":   databaseRestart,
		"a handle works on both and ends on both":          sharedHandle,
	} {
		t.Run(name, func(t *testing.T) { test(t, newSchool(t, postgres)) })
	}
}

func studentsAreKeptApart(t *testing.T, s *school) {
	c := newClass(t, s, testkit.Size(8, 50, 50))
	c.lesson(t, testkit.Size(400, 10_000, 20_000), func() bool { return false })
	for i := range c.replicas {
		replica := c.replicas[i].Load()
		testkit.Equal(t, signInsAt(replica), len(c.students))
		testkit.CapMemory(t, replica.Process, 200)
	}
}

// lessonWith makes trouble half-way through a lesson, which goes on until every student has had answers after it.
func lessonWith(t *testing.T, s *school, trouble func(c *class)) *class {
	c, calls := newClass(t, s, testkit.Size(4, 8, 50)), testkit.Size(100, 500, 10_000)
	var over atomic.Bool
	together(t, 2, func(role int) {
		if role == 0 {
			c.lesson(t, calls, func() bool { return !over.Load() })
			return
		}
		defer over.Store(true)
		c.await(t, &c.calls, calls/2)
		c.troubled.Store(true)
		trouble(c)
		c.await(t, &c.calls, 10*len(c.students))
	})
	return c
}

// await waits until a counter has grown by so much.
func (c *class) await(t *testing.T, counter *atomic.Int64, more int) {
	for goal := counter.Load() + int64(more); counter.Load() < goal && !t.Failed(); {
		last := counter.Load()
		testkit.Eventually(t, "the lesson to go on", func() bool { return counter.Load() > last || t.Failed() })
	}
}

// replace stops each replica in turn, sees the class go on without it, and starts another.
func (c *class) replace(t *testing.T, signal os.Signal, exitCode int) {
	for i := range c.replicas {
		testkit.Equal(t, c.stop(t, i, signal).ExitCode(), exitCode)
		c.await(t, &c.failures, 1)
		c.await(t, &c.calls, 2*len(c.students))
		c.start(t, i)
	}
}

func needSignals(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no signals")
	}
}

func stoppedReplica(t *testing.T, s *school) {
	needSignals(t)
	c := lessonWith(t, s, func(c *class) { c.replace(t, syscall.SIGTERM, 0) })
	testkit.Equal(t, c.cutOff.Load(), 0)
}

func killedReplica(t *testing.T, s *school) {
	needSignals(t)
	lessonWith(t, s, func(c *class) { c.replace(t, syscall.SIGKILL, -1) })
}

func databaseRestart(t *testing.T, s *school) {
	statuses := func(c *class, route string) (all [2]int) {
		for i := range c.replicas {
			all[i], _ = c.replicas[i].Load().Probe(t, route)
		}
		return all
	}
	bothOK := [2]int{http.StatusOK, http.StatusOK}
	c := lessonWith(t, s, func(c *class) {
		testkit.Equal(t, statuses(c, "/ready"), bothOK)
		c.postgres.Stop(t)
		testkit.Equal(t, statuses(c, "/ready"), [2]int{http.StatusServiceUnavailable, http.StatusServiceUnavailable})
		testkit.Equal(t, statuses(c, "/health"), bothOK)
		c.students[0].client.Want(models.Unavailable, "get_cars", nil, "PostgreSQL")
		c.await(t, &c.failures, len(c.students))
		c.postgres.Resume(t)
		testkit.Eventually(t, "both replicas to be ready again", func() bool { return statuses(c, "/ready") == bothOK })
	})
	for i := range c.replicas {
		testkit.Equal(t, signInsAt(c.replicas[i].Load()), len(c.students))
	}
}

func sharedHandle(t *testing.T, s *school) {
	const email = "student@example.com"
	one, other := testkit.HTTP(t, s.replicas[0].Load().URL, nil), testkit.HTTP(t, s.replicas[1].Load().URL, nil)
	ended := testkit.Args{"session": handleIn(t, one.SignUp(email))}
	signedIn := other.Want("ok", "signin", testkit.Args{"email": email, "password": testkit.Password})
	kept := testkit.Args{"session": handleIn(t, signedIn)}
	for _, client := range []*testkit.Client{one, other} {
		testkit.Equal(t, client.Want("ok", "get_cars", ended).Account, email)
	}

	other.Want("ok", "signout", ended)
	for _, client := range []*testkit.Client{one, other} {
		client.Want(models.NotSignedIn, "get_cars", ended, "signin")
		client.Want(models.NotSignedIn, "get_cars", nil)
		testkit.Equal(t, client.Want("ok", "get_cars", kept).Account, email)
	}

	otherSecret := testkit.Settings{"MCP_SECRET": "the secret of some other school's server"}
	stranger := testkit.ServeHTTP(t, s.settings.With(otherSecret))
	testkit.HTTP(t, stranger.URL, nil).Want(models.NotSignedIn, "get_cars", kept, "MCP_SECRET")
}
