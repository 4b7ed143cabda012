package api

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func (g *garage) find(email string) models.User {
	g.t.Helper()
	users, err := g.ledger.Admin().Find(g.t.Context(), email)
	must(g.t, err)
	return users[0]
}

// connectApp gives a new session of Ann a grant that has just been refreshed.
func (g *garage) connectApp(app string) (grantID string) {
	g.t.Helper()
	grant := store.Grant{
		ID: app, Account: "ann@example.com", App: app, Generation: 2, ExpiresAt: g.now().Add(time.Hour).Unix(),
	}
	grant.Retired[0] = g.now().Add(time.Minute).Unix()
	must(g.t, g.db.AddGrant(g.t.Context(), grant, g.signIn("ann@example.com", password).sid, g.now()))
	return grant.ID
}

func adminLists(g *garage) {
	g.newUser("bob@example.com")
	signedUp := g.now().Truncate(time.Second)
	ann := g.newUser("ann@example.com")
	ann.newFill(ann.newCar(), today, 200)
	g.wait(time.Hour)
	g.connectApp("Phone")

	users, err := g.ledger.Admin().Users(g.t.Context())
	must(g.t, err)
	want := []models.User{
		{ID: 3, Email: "ann@example.com",
			Counts:  models.Counts{"car": 1, "fill": 1, "cost": 0, "reminder": 0, "file": 0, "trip": 0},
			LastUse: signedUp.Add(time.Hour + time.Minute), Apps: []string{"Phone"}},
		{ID: 2, Email: "bob@example.com", LastUse: signedUp,
			Counts: models.Counts{"car": 0, "fill": 0, "cost": 0, "reminder": 0, "file": 0, "trip": 0}, Apps: []string{}},
	}
	if diff := cmp.Diff(want, users); diff != "" {
		g.t.Error(diff)
	}
}

func adminEmpties(g *garage) {
	ann, bob := g.newUser("ann@example.com"), g.newUser("bob@example.com")
	bob.newCar()
	addCar := func(header, value string) answer {
		return ann.call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":1}`, header, value)
	}
	revision := addCar(models.ChangeHeader, "key add_car").has(201, `{}`).header.Get(models.RevisionHeader)
	ann.call("GET /changes/latest", "").has(200, `{}`)

	must(g.t, g.ledger.Admin().Empty(g.t.Context(), g.find("ann@example.com")))
	addCar(models.RevisionHeader, revision).fails(412, "The account has changed since that revision")
	ann.call("GET /cars", "").gives(`[]`)
	ann.call("GET /changes/latest", "").fails(404, "Change not found")
	bob.call("GET /cars", "").has(200, `{"data":[{"mileage":100}]}`)
}

func adminEndsGrants(g *garage) {
	ctx, admin := g.t.Context(), g.ledger.Admin()
	for name, end := range map[string]func(models.User) error{
		"signout": func(user models.User) error { return admin.SignOut(ctx, user) },
		"passwd":  func(user models.User) error { _, err := admin.NewPassword(ctx, user); return err },
		"delete":  func(user models.User) error { return admin.Delete(ctx, user) },
	} {
		ann := g.newUser("ann@example.com")
		grant, user := g.connectApp(name), g.find("ann@example.com")
		must(g.t, end(user))
		ann.call("GET /cars", "").fails(401, "Not authenticated")
		if _, err := g.db.Grant(ctx, grant, g.now()); !errors.Is(err, store.ErrNotFound) {
			g.t.Errorf("after %s, reading the grant gives %v", name, err)
		}
		if name != "delete" {
			must(g.t, admin.Delete(ctx, user))
		}
	}
}

func adminAdopts(g *garage) {
	refused := func(email string) {
		g.t.Helper()
		if _, err := g.ledger.Admin().Adopt(g.t.Context(), email, false); !models.HasCode(err, models.Refused) {
			g.t.Errorf("adopting as %s gives %v", email, err)
		}
	}
	refused("empty@example.com")
	g.owner().newCar()
	password, err := g.ledger.Admin().Adopt(g.t.Context(), "Me@example.com", false)
	must(g.t, err)
	refused("me@example.com")
	refused("other@example.com")
	phone := g.signIn("me@example.com", password)
	phone.call("GET /cars", "").has(200, `{"data":[{"mileage":100}]}`)
	phone.call("DELETE /users", "").has(400, `{}`)

	phone.call("GET /auth/logout", "").has(200, `{}`)
	phone.call("GET /cars", "").fails(401, "Not authenticated")
	must(g.t, g.ledger.Admin().SignOut(g.t.Context(), g.find("me@example.com")))
	g.owner().newCar()
}

func adminAddsAllOrNone(g *garage) {
	g.newUser("bob@example.com")
	// Bob has signed up after Admin.Add looked for him.
	err := g.db.AddUsers(g.t.Context(), []store.User{{Email: "ann@example.com"}, {Email: "bob@example.com"}})
	if _, made, _ := g.db.UserByEmail(g.t.Context(), "ann@example.com"); made || !errors.Is(err, store.ErrEmailTaken) {
		g.t.Errorf("the error is %v, and Ann was made: %t", err, made)
	}
}

func TestEnsureMakesCredentialsWork(t *testing.T) {
	g := openGarage(t, newFile(t))
	ensure := func(password string) {
		t.Helper()
		_, err := g.ledger.Admin().Ensure(t.Context(), models.Credentials{Email: "Ann@example.com", Password: password})
		must(t, err)
	}
	ensure(password)
	ann := g.signIn("ann@example.com", password)
	car := "GET /cars/" + ann.newCar()

	ensure(password)
	ann.call(car, "").has(200, `{}`)

	ensure("Garage1357y")
	ann.call(car, "").fails(401, "Not authenticated")
	g.trySignIn("ann@example.com", password).fails(400, "Wrong email or password")
	g.signIn("ann@example.com", "Garage1357y").call(car, "").has(200, `{}`)
}
