package classroom

import (
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

// school is two replicas of the server, which share a database and a secret.
type school struct {
	postgres *pgtest.Server
	settings testkit.Settings
	// replicas has nil for one that is down.
	replicas [2]atomic.Pointer[testkit.Process]
}

// newSchool starts both replicas at the same moment, on an empty database.
func newSchool(t *testing.T, postgres *pgtest.Server) *school {
	s := &school{postgres: postgres}
	s.settings = testkit.Settings{
		"QAUTO_DATABASE": s.postgres.NewDatabase(t), "MCP_SECRET": sharedSecret, "MCP_FALLBACK_ACCOUNT": "off",
		"QAUTO_TIMEOUT": "300", // a whole class queues for password hashing, and the machine may be busy
	}
	together(t, len(s.replicas), func(i int) { s.start(t, i) })
	return s
}

func (s *school) start(t *testing.T, i int) { s.replicas[i].Store(testkit.ServeHTTP(t, s.settings)) }

// stop signals a replica and waits for its end. Calls keep coming to it until then.
func (s *school) stop(t *testing.T, i int, signal os.Signal) *os.ProcessState {
	replica := s.replicas[i].Load()
	if err := replica.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	<-replica.Exited
	s.replicas[i].Store(nil)
	return replica.ProcessState
}

func signInsAt(replica *testkit.Process) int {
	return strings.Count(replica.Log.String(), "path=/auth/signin")
}

// connect returns a client whose requests go to each replica in turn.
func (s *school) connect(t *testing.T, headers map[string]string) *testkit.Client {
	way := &balancer{school: s, headers: headers, transport: testkit.NewTransport()}
	t.Cleanup(way.transport.CloseIdleConnections)
	return testkit.Connect(t, &mcp.StreamableClientTransport{
		Endpoint: s.replicas[0].Load().URL, HTTPClient: &http.Client{Transport: way}, DisableStandaloneSSE: true,
	}, "")
}

type balancer struct {
	school    *school
	headers   map[string]string
	turn      atomic.Int64
	transport *http.Transport
}

func (b *balancer) RoundTrip(request *http.Request) (_ *http.Response, err error) {
	replica := b.school.replicas[b.turn.Add(1)%2].Load()
	if replica == nil {
		return nil, errors.New("this replica is down")
	}
	request = request.Clone(request.Context())
	if request.URL, err = url.Parse(replica.URL); err != nil {
		return nil, err
	}
	for name, value := range b.headers {
		request.Header.Set(name, value)
	}
	return b.transport.RoundTrip(request)
}
