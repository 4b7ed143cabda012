package access

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const (
	otherMember   = "cat@example.com"
	removedMember = "dan@example.com"
	stranger      = "eve@example.com"
	// subscriber is a removed member too, whose phone still has a calendar's address.
	subscriber = "fay@example.com"
	// ownersCountry is in the owner's profile, which is no part of the garage.
	ownersCountry = "Liechtenstein"
)

// ofTheGarage matches what only the owner's garage has: its texts, also in base64, its currency, its owner and its car.
var ofTheGarage = regexp.MustCompile(`Zebra|WmVicmE|"nok\\?"| NOK|` + ann + `|"carId":1001`)

// garage is Ann's, with a record of each kind. Bob is a member.
type garage struct {
	*site
	owner map[string]string
	// calendar is the secret of the owner's present address.
	calendar string
	// values are for the braces in a door's call.
	values []string
}

func newGarage(t *testing.T) *garage {
	s := newSite(t, nil)
	owner := s.signUp(ann)
	owner.Want("ok", "update_account", args{"currency": "NOK", "country": ownersCountry})
	owner.Want("added", "add_car", args{"brand": "Zebra", "model": "One", "custom": true, "mileage": 1000})
	owner.Want("added", "add_expense",
		args{"reportedAt": "2025-02-01", "mileage": 1100, "liters": 40, "totalCost": 60, "station": "Zebra"})
	owner.Want("imported", "import_expenses",
		args{"text": "Date,Odometer (km),Litres,Total cost\n2025-02-10,1500,40,60", "apply": true})
	owner.Want("added", "add_cost", args{"category": "service", "title": "Zebra", "amount": 9})
	owner.Want("ok", "set_reminder", args{"title": "Zebra's tyres", "dueDate": "2030-01-01"})
	owner.Want("added", "add_trip", args{"distance": 42, "purpose": "Zebra"})
	file := []byte("%PDF-1.4 Zebra")
	owner.Want("added", "attach_file", args{"car": "One", "name": "Zebra.pdf", "content": file})
	change := owner.Want("added", "add_cost", args{"category": "toll", "title": "Zebra", "amount": 1})
	ownersChange := owner.Want("added", "add_car", args{"brand": "Zebra", "model": "Two", "custom": true})

	var used args
	var lastMember *testkit.Client
	for _, email := range []string{bob, otherMember, removedMember, subscriber} {
		used, lastMember = s.invite(owner), s.signUp(email)
		lastMember.Want("ok", "join_garage", used)
	}
	s.signUp(stranger)
	replaced, calendar, subscribed := s.newCalendar(owner), s.newCalendar(owner), s.newCalendar(lastMember)
	owner.Want("ok", "share_garage", args{"remove": subscriber})
	return &garage{site: s, owner: s.signIn(ann), calendar: calendar, values: []string{
		"{replacedCalendar}", replaced, "{removedMembersCalendar}", subscribed,
		"{car}", "1001", "{id}", "1", "{change}", change.ChangeID, "{ownersChange}", ownersChange.ChangeID,
		"{usedCode}", used["inviteCode"].(string), "{guessedCode}", rand.Text(),
		"{sha256}", fmt.Sprintf("%x", sha256.Sum256(file)),
	}}
}

// newCalendar returns the secret of a new address, which shows the garage for now.
func (s *site) newCalendar(account *testkit.Client) string {
	address := gjson.GetBytes(account.Want("ok", "update_account", args{"calendar": "on"}).Data, "calendarUrl").Str
	secret := strings.TrimSuffix(path.Base(address), ".ics")
	s.keepFromLog(secret)
	testkit.Contains(s.t, s.call(nil, "calendar "+secret, "").body, "Zebra")
	return secret
}

// visitor is someone who tries doors.
type visitor struct {
	who, email string
	signIn     func(email string) map[string]string
	headers    map[string]string
}

func newVisitor(who, email string, signIn func(string) map[string]string) *visitor {
	return &visitor{who, email, signIn, signIn(email)}
}

// try goes through a door, and reports whether the owner sees a change after it.
func (g *garage) try(v *visitor, d door) (_ reply, changed bool) {
	before := g.state()
	fill := strings.NewReplacer(append(g.values, "{email}", v.email)...).Replace
	answer := g.call(v.headers, fill(d.name), fill(d.input))
	if d.name == "signout" || d.name == "GET /auth/logout" {
		v.headers = v.signIn(v.email)
	}
	if v.email != ann && strings.Contains(answer.body, ownersCountry) {
		g.t.Errorf("%s saw the owner's profile through %s", v.who, d.name)
	}
	return answer, g.state() != before
}

// state is the owner's account and records, and whether a member and the owner's calendar are still there.
func (g *garage) state() string {
	routes := []string{"/users/profile", "/users/settings", "/cars"}
	for _, kind := range models.Kinds {
		routes = append(routes, "/"+kind.Collection())
	}
	var state strings.Builder
	for _, route := range routes {
		answer := g.call(g.owner, "GET "+route, "")
		testkit.Equal(g.t, answer.StatusCode, http.StatusOK)
		state.WriteString(answer.body)
	}
	hasMember := strings.Contains(g.call(g.owner, "GET /garage", "").body, otherMember)
	return fmt.Sprint(state.String(), hasMember, g.call(nil, "calendar "+g.calendar, "").StatusCode)
}

func (g *garage) expect(holds bool, v *visitor, d door, answer reply, otherwise string) {
	g.t.Helper()
	if !holds {
		g.t.Errorf("%s %s through %s %s: %d %.400s", v.who, otherwise, d.name, d.input, answer.StatusCode, answer.body)
	}
}

func TestNoOneGetsInWhereTheyDoNotBelong(t *testing.T) {
	for name, doors := range map[string][]door{"REST": routes, "MCP": tools} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGarage(t)
			// The member signs in and reads before the removal, so whatever is cached must end with it.
			removed := newVisitor("a removed member", removedMember, g.signIn)
			testkit.Contains(t, g.call(removed.headers, "get_cars", "{}").body, "Zebra")
			g.call(g.owner, "share_garage", `{"remove":"`+removedMember+`"}`)
			g.call(g.owner, "share_garage", `{}`) // there is a code to guess

			g.keepsOut(removed, doors)
			g.keepsOut(newVisitor("a stranger", stranger, g.signIn), doors)
			g.keepsOut(newVisitor("a guest", "nobody@example.com", func(string) map[string]string { return nil }), doors)
			readOnly := func(email string) map[string]string { return g.token(email, "garage:read") }
			g.letsRead(newVisitor("the owner's read-only token", ann, readOnly), doors)
			inBrowser := func(email string) map[string]string { return g.browser(email, true) }
			g.letsRead(newVisitor("the owner's read-only browser", ann, inBrowser), doors)
			g.keepsOut(newVisitor("another site in the owner's browser", stranger, g.fromAnotherSite), doors)
			g.letsShare(newVisitor("a member", bob, g.signIn), doors)
			g.letsOwn(newVisitor("the owner", ann, g.signIn), doors)
		})
	}
}

// fromAnotherSite returns what a page on another port can make the owner's browser send.
func (g *garage) fromAnotherSite(string) map[string]string {
	headers := g.browser(ann, false)
	headers["Origin"], headers["Sec-Fetch-Site"] = "http://127.0.0.1:7777", "same-site"
	return headers
}

// keepsOut lets a visitor's calls work or fail, as long as they stay in the visitor's own garage.
func (g *garage) keepsOut(v *visitor, doors []door) {
	for _, d := range doors {
		answer, changed := g.try(v, d)
		g.expect(!changed, v, d, answer, "changed the garage")
		g.expect(!ofTheGarage.MatchString(answer.body), v, d, answer, "saw the garage")
		g.expect(d.leads != lockedToAll || !answer.worked(), v, d, answer, "got in")
	}
}

func (g *garage) letsRead(v *visitor, doors []door) {
	for _, d := range doors {
		if strings.Contains(d.input, password) { // that is a way in of its own
			continue
		}
		answer, changed := g.try(v, d)
		g.expect(!changed, v, d, answer, "changed the garage")
		switch takesToken := answer.Request.URL.Path == "/mcp"; {
		case d.leads == public || d.name == "signout" || d.name == "GET /auth/logout":
		case d.leads == showsGarage && takesToken:
			g.expect(ofTheGarage.MatchString(answer.body), v, d, answer, "did not see the garage")
		default:
			g.expect(!answer.worked(), v, d, answer, "was not refused")
		}
	}
}

// letsShare also shows that each call is a good one, so that the others were kept out for the right reason.
func (g *garage) letsShare(v *visitor, doors []door) {
	for _, d := range doors {
		answer, changed := g.try(v, d)
		g.expect(answer.worked() == (d.leads < ownerOnly), v, d, answer, "got the wrong answer")
		g.expect(changed == (d.leads == changesGarage), v, d, answer, "had the wrong effect")
		g.expect(d.leads != showsGarage || ofTheGarage.MatchString(answer.body), v, d, answer, "did not see the garage")
		g.expect(d.leads != public || !ofTheGarage.MatchString(answer.body), v, d, answer, "saw the garage")
	}
}

func (g *garage) letsOwn(v *visitor, doors []door) {
	for _, d := range doors {
		if d.leads == ownerOnly {
			answer, _ := g.try(v, d)
			g.expect(answer.worked(), v, d, answer, "was refused")
		}
	}
}

func TestEveryDoorIsInTheTable(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	s.signUp(ann)
	headers := s.signIn(ann)

	// A test of package api holds this document to the real routes.
	var offered []string
	for route, methods := range gjson.Get(s.call(nil, "GET /openapi.json", "").body, "paths").Map() {
		for method := range methods.Map() {
			if method != "parameters" {
				offered = append(offered, strings.ToUpper(method)+" "+route)
			}
		}
	}
	routeCount := len(offered)
	for _, list := range []struct{ method, names, prefix string }{
		{"tools/list", "tools.#.name", ""},
		{"prompts/list", "prompts.#.name", "prompt "},
		{"resources/list", "resources.#.uri", "resource "},
		{"resources/templates/list", "resourceTemplates.#.uriTemplate", "resource "},
	} {
		for _, name := range gjson.Get(s.rpc(headers, list.method, "{}").body, "result."+list.names).Array() {
			offered = append(offered, list.prefix+name.Str)
		}
	}

	variable := regexp.MustCompile(`\{\w+\}`)
	pattern := func(name string) string {
		name, _, _ = strings.Cut(name, "?")
		return variable.ReplaceAllString(name, "{}")
	}
	doors := slices.Concat(routes, tools)
	for i, name := range offered {
		// A student's own tool needs no line. The project's checks run with -large, so no tool is released without one.
		if i >= routeCount && !testkit.Large() {
			break
		}
		if !slices.ContainsFunc(doors, func(d door) bool { return pattern(d.name) == pattern(name) }) {
			t.Errorf("add %s to doors_test.go, and say who may use it", name)
		}
	}
	offered = append(offered, "calendar {secret}")
	for _, d := range doors {
		if strings.HasPrefix(d.name, "page ") { // no list names these, and letsShare shows that they are served
			continue
		}
		if !slices.ContainsFunc(offered, func(name string) bool { return pattern(d.name) == pattern(name) }) {
			t.Errorf("%s is not offered", d.name)
		}
	}
}
