package api

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

// fieldCase sets one field of a good body to a JSON value, or removes it.
type fieldCase struct{ field, value, message string }

// refusesEach expects a 400 with each case's message.
func (c caller) refusesEach(line, good string, cases []fieldCase) {
	c.t.Helper()
	for _, bad := range cases {
		c.call(line, with(good, bad.field, bad.value)).fails(400, bad.message)
	}
}

func letters(n int) string { return strconv.Quote(strings.Repeat("a", n)) }

func signUpRules(g *garage) {
	const weak = "Password has to be from 8 to 15 characters long and contain at least one integer, one capital, and one small letter"
	good := signUpBody("ann@example.com")
	cases := []fieldCase{
		{"name", letters(1), "Name has to be from 2 to 20 characters long"},
		{"name", letters(21), "Name has to be from 2 to 20 characters long"},
		{"name", `"   "`, `"name" is not allowed to be empty`},
		{"name", `"Ann2"`, "Name is invalid"},
		{"name", `"Олена"`, "Name is invalid"},
		{"lastName", letters(21), "Last Name has to be from 2 to 20 characters long"},
		{"lastName", `"O'Neil"`, "Last Name is invalid"},
		{"password", `"Garage2"`, weak},
		{"password", `"Garage2468xxxxxx"`, weak},
		{"password", `"garage2468x"`, weak},
		{"password", `"GARAGE2468X"`, weak},
		{"password", `"GarageGarage"`, weak},
		{"repeatPassword", `"x"`, "Passwords do not match"},
	}
	for _, field := range []string{"name", "lastName", "email", "password", "repeatPassword"} {
		cases = append(cases,
			fieldCase{field, "", `"` + field + `" is required`},
			fieldCase{field, `""`, `"` + field + `" is not allowed to be empty`},
			fieldCase{field, `null`, `"` + field + `" must be a string`},
			fieldCase{field, `12345678`, `"` + field + `" must be a string`})
	}
	for _, email := range []string{
		"ann", "ann@", "@example.com", "ann@example", "ann@example.c", "ann@@example.com", "a nn@example.com", "ann@example..com",
		"Ann <ann@example.com>", "ann@[127.0.0.10]", "ann@exa#mple.com", `ann\u0000@example.com`, strings.Repeat("a", 243) + "@example.com",
	} {
		cases = append(cases, fieldCase{"email", `"` + email + `"`, "Email is incorrect"})
	}
	g.guest().refusesEach("POST /auth/signup", good, cases)
	g.guest().
		call("POST /auth/signup", `{"name":"Ann","lastName":"","email":"x"}`).
		fails(400, `"lastName" is not allowed to be empty`)

	g.guest().call("POST /auth/signup", with(with(good, "name", letters(2)), "lastName", letters(20))).
		is(201, `{"status":"ok","data":{"userId":2,"photoFilename":"default-user.png","distanceUnits":"km","currency":"usd"}}`)
	g.guest().call("POST /auth/signup", signUpBody("ANN@Example.com")).fails(400, "User already exists")
	g.guest().
		call("POST /auth/signup", with(good, "name", `"A"`)).
		fails(400, "Name has to be from 2 to 20 characters long")

	for i, strong := range []string{"Garage24", "Garage2468xxxxx", `Ga1 "$%'\;`, "Ga1" + strings.Repeat("🚗", 12)} {
		email, quoted := fmt.Sprintf("bob+%d@mail.example.com", i), strconv.Quote(strong)
		g.guest().
			call("POST /auth/signup", with(with(signUpBody(email), "password", quoted), "repeatPassword", quoted)).
			has(201, `{}`)
		g.trySignIn(email, strong).has(200, `{}`)
	}
}

func signingIn(g *garage) {
	first := g.newUser("Ann@example.com")
	second := caller{g, g.trySignIn("aNN@EXAMPLE.com", password).
		gives(`{"userId":2,"photoFilename":"default-user.png","distanceUnits":"km","currency":"usd"}`).cookie("sid").Value}

	g.trySignIn("ann", password).fails(400, "Email is invalid")
	for _, wrong := range []string{"x", "Garage2468X", password + " ", strings.Repeat(password, 10)} {
		g.trySignIn("ann@example.com", wrong).fails(400, "Wrong email or password")
	}
	g.guest().
		call("POST /auth/signin", `{"email":"ann@example.com","password":"Garage2468x\u0000Garage2468x"}`).
		fails(400, "Wrong email or password")

	if cookie := first.call("GET /auth/logout", "").is(200, `{"status":"ok"}`).cookie("sid"); cookie.Expires.Unix() != 0 {
		g.t.Errorf("logout left the cookie %v", cookie)
	}
	first.call("GET /cars", "").fails(401, "Not authenticated")
	first.call("GET /auth/logout", "").is(200, `{"status":"ok"}`)
	g.guest().call("GET /auth/logout", "").is(200, `{"status":"ok"}`)
	expectHeader(second.call("GET /cars", "").gives(`[]`), "Set-Cookie", "")

	g.guest().call("POST /auth/resetPassword", `{"email":"nobody@example.com"}`).is(200, `{"status":"ok"}`)
	g.guest().refusesEach("POST /auth/resetPassword", `{}`, []fieldCase{
		{"email", `""`, `"email" is not allowed to be empty`},
		{"email", `"ann"`, "Email is incorrect"},
	})
}

func sessionLives(g *garage) {
	const day = 24 * time.Hour
	g.newUser("ann@example.com")
	for remember, life := range map[string]time.Duration{"": day, `false`: day, `"false"`: day, `true`: 30 * day, `"true"`: 30 * day} {
		reply := g.guest().call("POST /auth/signin", with(signUpBody("ann@example.com"), "remember", remember))
		cookie := reply.cookie("sid")
		if !cookie.Expires.Equal(g.now().Add(life).Truncate(time.Second)) || cookie.Domain != "" || cookie.Path != "/" {
			g.t.Errorf("remember %s gave the cookie %v", remember, &cookie)
		}
		if remembered := reply.cookie("remember_me").Value != ""; remembered != (life > day) {
			g.t.Errorf("remember %s: remember_me is set: %t", remember, remembered)
		}
		user := caller{g, cookie.Value}
		g.wait(life - time.Second)
		user.call("GET /cars", "").gives(`[]`)
		g.wait(time.Second)
		user.call("GET /cars", "").fails(401, "Not authenticated")

		// The next sign-in purges it, so it stays dead when the clock goes back.
		g.trySignIn("ann@example.com", password).has(200, `{}`)
		g.wait(-time.Hour)
		user.call("GET /cars", "").fails(401, "Not authenticated")
	}
}

func failedSignIns(g *garage) {
	user := g.newUser("ann@example.com")
	g.newUser("bob@example.com")
	for _, email := range []string{"nobody@example.com", "ann@example.com"} {
		for i := range 30 {
			if i == 29 && email == "ann@example.com" {
				g.trySignIn(email, password).has(200, `{}`) // is not counted, and forgives nothing
			}
			expectHeader(g.trySignIn(email, "Wrong2468x").fails(400, "Wrong email or password"), "X-RateLimit-Remaining",
				strconv.Itoa(29-i))
		}
		g.trySignIn(email, password).has(429, `{}`)
	}
	g.wait(45 * time.Second)
	limited := g.trySignIn("ANN@example.com", password).
		fails(429, "Too many failed sign-ins: the limit is 30 a minute for one email. Try again in 15 s")
	expectHeader(limited, "Retry-After", "15")
	expectHeader(limited, "X-RateLimit-Limit", "30")
	expectHeader(limited, "X-RateLimit-Remaining", "0")
	expectHeader(limited, "X-RateLimit-Reset", fmt.Sprint(g.now().Unix()+16))
	g.trySignIn("bob@example.com", password).has(200, `{}`)
	user.call("GET /cars", "").gives(`[]`)

	g.wait(15 * time.Second)
	g.trySignIn("ann@example.com", password).has(200, `{}`)
}

func wrongInviteCodes(g *garage) {
	g.SignUp = SignUpPolicy{Mode: models.SignUpWithCode, Code: "right"}
	signUp := func(email, code string) answer {
		return g.guest().call("POST /auth/signup", with(signUpBody(email), "inviteCode", code))
	}
	signUp("ann@example.com", "").has(403, `{}`) // a missing code is no guess
	signUp("ann@example.com", `"right"`).has(201, `{}`)
	expectStatuses(g.t, map[int]int{403: 30, 429: 10},
		func(i int) answer { return signUp(fmt.Sprint(i, "@example.com"), `"wrong"`) })

	g.wait(45 * time.Second)
	limited := signUp("bob@example.com",
		`"right"`).fails(429, "Too many wrong invite codes: the limit is 30 a minute. Try again in 15 s")
	expectHeader(limited, "Retry-After", "15")
	g.trySignIn("ann@example.com", password).has(200, `{}`)
	g.wait(15 * time.Second)
	signUp("bob@example.com", `"right"`).has(201, `{}`)
}

func concurrentSignIns(g *garage) {
	g.newUser("ann@example.com")
	expectStatuses(g.t, map[int]int{200: 40}, func(int) answer { return g.trySignIn("ann@example.com", password) })
	expectStatuses(g.t, map[int]int{400: 30, 429: 40},
		func(int) answer { return g.trySignIn("ann@example.com", "Wrong2468x") })
}

func TestFloodOfEmailsIsBoundedAndResetsNoRealCount(t *testing.T) {
	g := openGarage(t, newFile(t))
	g.newUser("ann@example.com")
	for range 30 {
		g.trySignIn("ann@example.com", "wrong")
	}
	for i := range maxTrackedEmails + 10 {
		_, err := g.limiter.acquire(t.Context(), fmt.Sprintf("%d@example.com", i), false)
		must(t, err)
	}
	if tracked := g.limiter.unknown.Len(); tracked != maxTrackedEmails {
		t.Errorf("%d emails are tracked, want %d", tracked, maxTrackedEmails)
	}
	g.trySignIn("ann@example.com", password).has(429, `{}`)
}

func builtInOwner(g *garage) {
	owner := g.owner()
	owner.call("GET /users/profile", "").
		gives(`{"userId":1,"photoFilename":"default-user.png","name":"Local","lastName":"Owner"}`)
	owner.call("PUT /users/settings", `{"currency":"uah"}`).gives(`{"currency":"uah","distanceUnits":"km"}`)
	owner.call("DELETE /users", "").
		fails(400, "The built-in owner of the local garage cannot be deleted. Delete its cars instead")
	owner.call("PUT /users/email", signUpBody("ann@example.com")).fails(400, "Wrong password")
	owner.call("PUT /users/password", with(signUpBody(""), "oldPassword", `"Garage1357y"`)).fails(400, "Wrong password")
	owner.call("GET /auth/logout", "").is(200, `{"status":"ok"}`)
	g.wait(1000 * time.Hour)
	owner.call("GET /cars", "").gives(`[]`)

	restarted := openGarage(g.t, g.location)
	caller{restarted, owner.sid}.call("GET /cars", "").fails(401, "Not authenticated")
	restarted.owner().call("GET /users/settings", "").gives(`{"currency":"uah","distanceUnits":"km"}`)
}

func TestFileHoldsNoPasswordAndNoSID(t *testing.T) {
	g := openGarage(t, newFile(t))
	sid := g.newUser("ann@example.com").sid
	must(t, g.db.Close())

	files, err := filepath.Glob(g.location + "*")
	must(t, err)
	var stored string
	for _, file := range files {
		stored += readFile(t, file)
	}
	for text, want := range map[string]bool{"ann@example.com": true, password: false, sid: false, g.ledger.OwnerSID(): false} {
		if strings.Contains(stored, text) != want {
			t.Errorf("the file holds %q: %t", text, !want)
		}
	}
}
