package api

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

const (
	ann, bob, eve = "ann@example.com", "bob@example.com", "eve@example.com"
	wrongInvite   = "The invite code is wrong, used or too old. Ask the owner for a new one"
	otherGarage   = "The account has just joined or left a shared garage, so nothing was done"
)

// invite makes a code, and returns the body that joins with it.
func (c caller) invite() string {
	c.t.Helper()
	var reply struct{ Data models.Members }
	must(c.t, json.Unmarshal([]byte(c.call("POST /garage/invite", "").has(201, `{}`).body), &reply))
	return fmt.Sprintf(`{"inviteCode":%q}`, reply.Data.InviteCode)
}

func (c caller) join(invite string) answer { return c.call("POST /garage/membership", invite) }

// newMember makes Bob, who has joined the caller's garage.
func (c caller) newMember() caller {
	c.t.Helper()
	member := c.newUser(bob)
	member.join(c.invite()).has(200, `{}`)
	return member
}

// change sends a write with the logbook's rules, as a change that can be undone.
func (c caller) change(key, line, body string) answer {
	c.t.Helper()
	return c.call(line, body, models.ExtensionsHeader, models.LogbookExtension, models.ChangeHeader, key+" test")
}

func TestAMemberUsesTheOwnersGarageAndKeepsTheirAccount(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		owner, member := g.newUser(ann), g.newUser(bob)
		shared, own := owner.newCar(), member.newCar()
		owner.call("PUT /users/settings", `{"currency":"eur","distanceUnits":"ml"}`).has(200, `{}`)
		member.join(owner.invite()).gives(`{"garageOwner":"ann@example.com","members":["bob@example.com"]}`)

		inOwnersUnits := `{"data":{"userId":3,"currency":"eur","distanceUnits":"ml"}}`
		member.call("GET /users/current", "").has(200, inOwnersUnits)
		g.trySignIn(bob, password).has(200, inOwnersUnits)
		member.call("GET /cars/"+own, "").fails(404, "Car not found")
		owner.call("GET /expenses/"+member.newFill(shared, today, 200), "").has(200, `{}`)

		member.change("name", "PUT /users/profile", `{"name":"Bob"}`).has(200, `{"data":{"userId":3,"name":"Bob"}}`)
		newPassword := `{"oldPassword":"` + password + `","password":"Another123","repeatPassword":"Another123"}`
		member.call("PUT /users/password", newPassword).gives(`{"userId":3}`)
		member.call("PUT /users/email", `{"email":"rob@example.com","password":"Another123"}`).gives(`{"userId":3}`)
		owner.call("GET /users/profile", "").has(200, `{"data":{"userId":2,"name":"Test"}}`)
		owner.call("GET /changes/name", "").fails(404, "Change not found")
		g.signIn(ann, password).call("GET /garage", "").gives(`{"members":["rob@example.com"]}`)

		member.call("DELETE /garage/membership", "").has(200, `{}`)
		member.call("GET /cars", "").has(200, `{"data":[{"id":`+own+`,"mileage":100}]}`)
		member.call("GET /users/settings", "").gives(`{"currency":"usd","distanceUnits":"km"}`)
		member.call("DELETE /garage/membership", "").has(200, `{}`)
	})
}

func TestAnInviteCodeWorksOnceAndForAWeek(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		owner, guests := g.newUser(ann), []caller{g.newUser(bob), g.newUser(eve)}
		replaced, old := owner.invite(), owner.invite()
		guests[0].join(replaced).fails(403, wrongInvite)
		g.wait(models.InviteDays * 24 * time.Hour)
		owner, guests = g.signIn(ann, password), []caller{g.signIn(bob, password), g.signIn(eve, password)}
		guests[0].join(old).fails(403, wrongInvite)

		invite := owner.invite()
		statuses := atOnce(func() answer { return guests[0].join(invite) }, func() answer { return guests[1].join(invite) })
		if statuses[200] != 1 || statuses[403] != 1 {
			t.Errorf("two accounts with one code got %v", statuses)
		}
	})
}

// atOnce counts the statuses of some requests that are sent together.
func atOnce(requests ...func() answer) map[int]int {
	answers := make([]answer, len(requests))
	var sent sync.WaitGroup
	for i, request := range requests {
		sent.Go(func() { answers[i] = request() })
	}
	sent.Wait()
	statuses := map[int]int{}
	for _, reply := range answers {
		statuses[reply.status]++
	}
	return statuses
}

func TestWhatEndsAnInviteCode(t *testing.T) {
	g := openGarage(t, newFile(t))
	owner, guest := g.newUser(ann), g.newUser(eve)
	owner.newMember()
	for _, end := range []func(){
		func() { owner.call("DELETE /garage/members?email=BOB@example.com", "").gives(`{"members":[]}`) },
		func() { owner.call("PUT /users/email", `{"email":"a@example.com","password":"`+password+`"}`) },
		func() { owner.join(g.owner().invite()).has(200, `{"data":{"garageOwner":"local"}}`) },
	} {
		invite := owner.invite()
		var code struct{ InviteCode string }
		must(t, json.Unmarshal([]byte(invite), &code))
		if strings.Contains(readFile(t, g.location)+readFile(t, g.location+"-wal"), code.InviteCode) {
			t.Error("the database holds the code")
		}
		end()
		guest.join(invite).fails(403, wrongInvite)
	}
}

func TestGuessingInviteCodesIsLimitedForEachAccount(t *testing.T) {
	g := openGarage(t, newFile(t))
	invite, guesser := g.newUser(ann).invite(), g.newUser(eve)
	for range models.MaxFailedSignInsPerMinute {
		guesser.join(`{"inviteCode":"GUESS"}`).fails(403, wrongInvite)
	}
	guesser.join(invite).fails(429, "Too many wrong invite codes: the limit is 30 a minute. Try again in 60 s")
	g.newUser(bob).join(invite).has(200, `{}`)
}

func TestGaragesMakeNoChains(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		owner, other := g.newUser(ann), g.newUser(eve)
		member := owner.newMember()
		member.call("POST /garage/invite", "").has(403, `{}`)
		member.join(other.invite()).has(403, `{}`)
		owner.join(other.invite()).has(403, `{}`)
		other.join(other.invite()).has(403, `{}`)
		g.owner().join(other.invite()).has(403, `{}`)
		other.call("GET /garage", "").gives(`{}`)

		member.call("DELETE /garage/membership", "").has(200, `{}`)
		for range 10 {
			toOwner, toOther := owner.invite(), other.invite()
			statuses := atOnce(func() answer { return owner.join(toOther) }, func() answer { return other.join(toOwner) })
			if statuses[200] != 1 || statuses[403] != 1 {
				t.Fatalf("two accounts that join each other got %v", statuses)
			}
			owner.call("DELETE /garage/membership", "").has(200, `{}`)
			other.call("DELETE /garage/membership", "").has(200, `{}`)
		}
	})
}

func TestAMemberCannotDoWhatIsTheOwners(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		owner := g.newUser(ann)
		member := owner.newMember()
		const newCar = `{"carBrandId":1,"carModelId":1,"mileage":100}`
		const fills = `"expenses":[{"reportedAt":"` + today + `","mileage":200,"liters":40,"totalCost":60}]`
		for _, choosing := range []string{`"currency":"eur"`, `"settings":{"distanceUnits":"ml"}`} {
			member.change("import", "POST /expenses/batch", `{"car":`+newCar+`,`+fills+`,`+choosing+`}`).has(403, `{}`)
		}
		owner.change("miles", "PUT /users/settings", `{"distanceUnits":"ml"}`).has(200, `{}`)
		member.change("undo", "DELETE /changes/miles", "").has(403, `{}`)
		owner.change("name", "PUT /users/profile", `{"name":"Ann"}`).has(200, `{}`)
		member.change("undo", "DELETE /changes/name", "").has(403, `{}`)
		car := owner.change("car", "POST /cars", newCar).has(201, `{}`).id()
		member.change("undo", "DELETE /changes/car", "").has(403, `{}`)
		member.call("DELETE /cars/"+car, "").has(403, `{}`)
		member.call("PUT /users/settings", `{"currency":"eur"}`).has(403, `{}`)
		member.change("usd", "PUT /users/settings", `{"currency":"usd"}`).has(403, `{}`)

		// Undoing an undo must not delete a car either.
		owner.change("gone", "DELETE /cars/"+car, "").has(200, `{}`)
		member.change("back", "DELETE /changes/gone", "").has(200, `{}`)
		member.change("again", "DELETE /changes/back", "").has(403, `{}`)

		fill := fillBody(car, today, 200)
		member.change("bill", "POST /expenses", with(fill, "currency", `"eur"`)).has(403, `{}`)
		member.change("car", "POST /expenses", fill).
			fails(400, "The key in X-QAuto-Change is that of an old change, or of another account's")
		member.change("bill", "POST /expenses", with(fill, "currency", `"usd"`)).has(200, `{}`)
		owner.call("GET /users/settings", "", models.ExtensionsHeader, models.LogbookExtension).
			gives(`{"currency":"usd","currencyIsDefault":true,"distanceUnits":"ml"}`)
	})
}

// lateBody runs something after its request has been identified, and before the request takes the lock.
type lateBody struct {
	io.Reader
	meanwhile func()
}

func (b lateBody) Read(buffer []byte) (int, error) {
	b.meanwhile()
	return b.Reader.Read(buffer)
}

func TestAWriteThatWaitsIsRefusedOnceItsAccountHasMoved(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		owner, member := g.newUser(ann), g.newUser(bob)
		onReplica := caller{openGarage(t, g.location), member.sid}
		join := func() { member.join(owner.invite()).has(200, `{}`) }
		addCar := func(meanwhile func()) {
			request := onReplica.request("POST /cars", "")
			car := strings.NewReader(`{"carBrandId":1,"carModelId":1,"mileage":100}`)
			request.Body = io.NopCloser(lateBody{car, sync.OnceFunc(meanwhile)})
			onReplica.send(request).fails(http.StatusForbidden, otherGarage)
			onReplica.call("GET /cars", "").gives(`[]`)
		}
		addCar(join)
		addCar(func() { owner.call("DELETE /garage/members?email="+bob, "").has(200, `{}`) })
		owner.call("GET /cars", "").gives(`[]`)
		join()
		addCar(func() { owner.call("DELETE /users", "").has(200, `{}`) })
	})
}

func TestARevisionOfOneGarageIsStaleInTheOther(t *testing.T) {
	g := openGarage(t, newFile(t))
	owner, member := g.newUser(ann), g.newUser(bob)
	member.newCar() // two changes, as many as inviting and joining could make
	revision := member.call("GET /cars", "", models.RevisionHeader, "latest").header.Get(models.RevisionHeader)
	member.join(owner.invite()).has(200, `{}`)
	member.call("PUT /users/profile", `{"name":"Bob"}`, models.RevisionHeader, revision).has(412, `{}`)
}

func TestADeletedMembersRecordsStay(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		owner := openGarage(t, newLocation(t)).newUser(ann)
		member := owner.newMember()
		fill := member.change("fill", "POST /expenses", fillBody(owner.newCar(), today, 200)).has(200, `{}`).id()
		owner.call("GET /changes/fill", "").has(200, `{"data":{"by":"bob@example.com"}}`)

		member.call("DELETE /users", "").has(200, `{}`)
		owner.call("GET /garage", "").gives(`{}`)
		owner.call("GET /expenses/"+fill, "").has(200, `{}`)
		owner.call("GET /changes/fill", "").has(200, `{"data":{"by":"a deleted account"}}`)
	})
}

func TestAMembersPlainRequestIsAChangeToo(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		owner := openGarage(t, newLocation(t)).newUser(ann)
		car := owner.newCar()
		before, after := owner.newFill(car, today, 200), owner.newFill(car, today, 300)
		owner.change("early", "DELETE /expenses/"+before, "").has(200, `{}`)
		member := owner.newMember()
		member.call("DELETE /expenses/"+after, "").has(200, `{}`)

		var latest struct{ Data struct{ ID, By string } }
		must(t, json.Unmarshal([]byte(owner.call("GET /changes/latest", "").has(200, `{}`).body), &latest))
		if latest.Data.By != bob {
			t.Errorf("the latest change is %+v", latest.Data)
		}
		member.call("DELETE /changes/"+latest.Data.ID, "").has(200, `{}`)
		owner.call("GET /expenses/"+after, "").has(200, `{}`)

		// What was deleted before they joined was never shared with them.
		member.call("DELETE /changes/early", "").has(403, `{}`)
		owner.call("DELETE /changes/early", "").has(200, `{}`)
	})
}
