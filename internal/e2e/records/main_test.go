// Package records tests what must hold for every kind of record, whichever way it is written.
package records

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

type args = testkit.Args

// with returns the arguments with more in their place. A nil value removes one.
func with(base args, more ...args) args {
	all := args{}
	for _, layer := range append([]args{base}, more...) {
		maps.Copy(all, layer)
	}
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	return all
}

func daysAgo(days int) models.Date { return models.DateOf(time.Now().UTC().AddDate(0, 0, -days)) }

// server is the tools and the REST API on one database. The tools act as its newest account.
type server struct {
	tools *testkit.Client

	t        *testing.T
	api      http.Handler
	accounts int
}

func newServer(t *testing.T, database string) *server {
	settings := testkit.Settings{"QAUTO_DATABASE": database, "LOG_LEVEL": "WARN", "MCP_TOOLSETS": "all"}
	tools := testkit.InProcess(t, settings,
		func(cfg *config.Config) { cfg.Now = func() time.Time { return time.Now().UTC() } })
	return &server{tools: tools, t: t, api: testkit.Local(t, database)}
}

// account sends requests with the logbook's header.
type account struct {
	*testkit.REST
	t *testing.T
}

func (s *server) newAccount() account {
	s.accounts++
	email := fmt.Sprintf("driver%d@example.com", s.accounts)
	rest := testkit.SignUpREST(s.t, s.api, email)
	rest.Header.Set(models.ExtensionsHeader, models.LogbookExtension)
	s.tools.Want("ok", "signin", args{"email": email, "password": testkit.Password})
	return account{rest, s.t}
}

// list returns the records of a route as they are stored, in the order in which they were added.
func (a account) list(route string) []args {
	a.t.Helper()
	reply := a.Send(http.MethodGet, route+"?limit=500", nil)
	if reply.Status != http.StatusOK {
		a.t.Fatalf("GET %s: %d %s", route, reply.Status, reply.Message)
	}
	if route == settingsRoute {
		return []args{testkit.Convert[args](a.t, reply.Data)}
	}
	records := testkit.Convert[[]args](a.t, reply.Data)
	slices.SortFunc(records, func(a, b args) int { return cmp.Compare(idOf(a), idOf(b)) })
	return records
}

const settingsRoute = "/users/settings"

func idOf(record args) models.ID {
	id, _ := record["id"].(float64) // the settings have none
	return models.ID(id)
}
