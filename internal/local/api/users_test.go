package api

import (
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func profileAndSettings(g *garage) {
	user := g.newUser("ann@example.com")
	user.call("GET /users/profile", "").
		gives(`{"userId":2,"photoFilename":"default-user.png","name":"Test","lastName":"Driver"}`)

	const full = `{"userId":2,"photoFilename":"default-user.png","name":"Ann","lastName":"Driver","dateBirth":"2001-02-03T04:05:06.000Z","country":"Україна"}`
	user.call("PUT /users/profile", `{"name":" Ann ","dateBirth":"2001-02-03T06:05:06+02:00","country":"Україна"}`).
		gives(full)
	user.call("PUT /users/profile", `{"photo":"me.png"}`).gives(full)
	user.call("PUT /users/profile", `{}`).fails(400, "Empty body is not allowed")
	user.refusesEach("PUT /users/profile", `{"name":"Lost"}`, []fieldCase{
		{"lastName", `"D"`, "Last Name has to be from 2 to 20 characters long"},
		{"country", letters(1), "Country has to be from 2 to 20 characters long"},
		{"country", letters(21), "Country has to be from 2 to 20 characters long"},
		{"country", `"Pol\nand"`, "Country is invalid"},
		{"dateBirth", `"2001-02-30"`, "Date of birth is invalid"},
	})
	user.call("GET /users/profile", "").gives(full)

	for _, currency := range []string{"usd", "eur", "gbp", "uah", "pln"} {
		settings := `{"currency":"` + currency + `","distanceUnits":"ml"}`
		user.call("PUT /users/settings", settings).gives(settings)
	}
	user.call("PUT /users/settings", `{"currency":"USD","distanceUnits":"km"}`).fails(404, "Currency not found")
	user.call("PUT /users/settings", `{"currency":"usd","distanceUnits":"mi"}`).fails(404, "Distance units not found")
	user.call("PUT /users/settings", "").fails(400, "Empty body is not allowed")
	user.call("GET /users/current", "").
		gives(`{"userId":2,"photoFilename":"default-user.png","distanceUnits":"ml","currency":"pln"}`)

	car := user.newCar()
	fill := user.newFill(car, today, 200)
	user.call("PUT /users/settings", `{"currency":"eur","distanceUnits":"km"}`).has(200, `{}`)
	user.call("GET /expenses/"+fill, "").
		has(200, `{"data":{"mileage":200,"liters":40,"totalCost":60}}`)
	// nothing is converted
}

func emailAndPassword(g *garage) {
	user := g.newUser("ann@example.com")
	g.newUser("bob@example.com")

	const move = `{"email":"Moved@example.com","password":"Garage2468x"}`
	user.call("PUT /users/email", `{"email":"","password":""}`).fails(400, `"email" is not allowed to be empty`)
	user.refusesEach("PUT /users/email", move, []fieldCase{
		{"email", `"moved"`, "Email is incorrect"},
		{"email", `"ANN@example.com"`, "The email should not be the same"},
		{"email", `"BOB@example.com"`, "Email already exists"},
		{"password", `""`, `"password" is not allowed to be empty`},
		{"password", `"Garage1357y"`, "Wrong password"},
	})
	user.call("PUT /users/email", move).gives(`{"userId":2}`)
	g.trySignIn("ann@example.com", password).fails(400, "Wrong email or password")

	const change = `{"oldPassword":"Garage2468x","password":"Garage1357y","repeatPassword":"Garage1357y"}`
	user.refusesEach("PUT /users/password", change, []fieldCase{
		{"oldPassword", `""`, `"oldPassword" is not allowed to be empty`},
		{
			"password", `"weak"`,
			"Password has to be from 8 to 15 characters long and contain at least one integer, one capital and one small letter",
		},
		{"repeatPassword", `"Garage2468x"`, "Passwords do not match"},
		{"oldPassword", `"weak"`, "Wrong password"},
	})
	user.call("PUT /users/password", with(signUpBody(""), "oldPassword", `"Garage2468x"`)).
		fails(400, "New password should not be the same")
	expectStatuses(g.t, map[int]int{200: 1, 400: 4}, func(int) answer { return user.call("PUT /users/password", change) })
	user.call("GET /cars", "").gives(`[]`)
	g.trySignIn("moved@example.com", password).fails(400, "Wrong email or password")
	g.trySignIn("moved@example.com", "Garage1357y").has(200, `{"data":{"userId":2}}`)
}

func deletingAnAccount(g *garage) {
	user := g.newUser("ann@example.com")
	user.newFill(user.newCar(), today, 200)
	elsewhere := g.signIn("ann@example.com", password)

	reply := user.call("DELETE /users", "").is(200, `{"status":"ok"}`)
	if reply.cookie("sid").Expires.Unix() != 0 || reply.cookie("remember_me").Expires.Unix() != 0 {
		g.t.Errorf("the cookies stay: %v", reply.header)
	}
	elsewhere.call("GET /cars", "").fails(401, "Not authenticated")
	if _, err := store.Expenses.Get(g.t.Context(), g.db.Garage(2), 1); err == nil {
		g.t.Error("its fill is still stored")
	}

	again := g.newUser("ann@example.com")
	again.call("GET /users/current", "").has(200, `{"data":{"userId":3}}`)
	again.newFill(again.newCar(), today, 200)
	again.call("GET /expenses", "").has(200, `{"data":[{"id":2,"carId":1002}]}`) // no id is used twice
}

func closedSignUpKeepsAccounts(g *garage) {
	ann := g.newUser("ann@example.com")
	g.SignUp.Mode = models.SignUpClosed
	ann.call("DELETE /users", "").has(403, `{}`)
	ann.call("PUT /users/email", credentialChanges["PUT /users/email"]).has(403, `{}`)
	ann.call("PUT /users/password", credentialChanges["PUT /users/password"]).has(200, `{}`)
	g.signIn("ann@example.com", otherPassword)

	g.SignUp.Mode = models.SignUpWithCode // whoever has the code can sign up again
	ann.call("DELETE /users", "").has(200, `{}`)
}

func wrongPasswordsInASession(g *garage) {
	ann, bob := g.newUser("ann@example.com"), g.newUser("bob@example.com")
	newEmail, newPassword := credentialChanges["PUT /users/email"], credentialChanges["PUT /users/password"]
	for range models.MaxFailedSignInsPerMinute / 3 {
		ann.call("PUT /users/email", with(newEmail, "email", `"bob@example.com"`)).has(400, `{}`) // is no guess
		ann.call("PUT /users/email", with(newEmail, "password", `"Wrong2468x"`)).fails(400, "Wrong password")
		ann.call("PUT /users/password", with(newPassword, "oldPassword", `"Wrong2468x"`)).fails(400, "Wrong password")
		g.trySignIn("ann@example.com", "Wrong2468x").has(400, `{}`)
	}
	expectHeader(ann.call("PUT /users/email", newEmail).has(429, `{}`), "Retry-After", "60")
	ann.call("PUT /users/password", newPassword).has(429, `{}`)
	g.trySignIn("ann@example.com", password).has(429, `{}`)
	bob.call("PUT /users/password", newPassword).has(200, `{}`)

	g.wait(time.Minute)
	ann.call("PUT /users/email", newEmail).has(200, `{}`)
}
