package access

import "qauto-mcp/internal/testkit"

// A door is a route, a tool, a resource, a prompt, a calendar or a file of the page, with a call of it that aims at
// the owner's garage. What stands in braces is filled in by garage.try.
type door struct {
	name  string
	leads destination
	// input is a body, or arguments.
	input string
}

// destination is what lies behind a door.
type destination int

const (
	// public is the same for everyone.
	public destination = iota
	// ownAccount shows and changes nothing of the garage. Mostly it is the caller's profile, credentials or sessions.
	ownAccount
	// showsGarage and changesGarage are for the owner and the members.
	showsGarage
	changesGarage
	// ownerOnly changes the garage too.
	ownerOnly
	// lockedToAll is a door with a key that no longer fits, or never did.
	lockedToAll
)

const (
	newFill     = `"reportedAt":"2025-03-01","mileage":1600,"liters":40,"totalCost":60`
	newCost     = `"date":"2025-03-01","category":"toll","amount":5`
	newFile     = `"carId":{car},"name":"a.pdf","sha256":"{sha256}"`
	password    = `"password":"` + testkit.Password + `"`
	credentials = `"email":"{email}",` + password
	newAccount  = `{"name":"New","lastName":"Driver","email":"new.{email}",` + password +
		`,"repeatPassword":"` + testkit.Password + `"}`
)

// A member goes through the doors of each list in this order, so what deletes comes last.

var routes = []door{
	{"GET /cars/brands", public, ""},
	{"GET /cars/brands/{id}", public, ""},
	{"GET /cars/models", public, ""},
	{"GET /cars/models/{id}", public, ""},
	{"GET /instructions", public, ""},
	{"GET /instructions/{id}", public, ""},
	{"POST /auth/resetPassword", public, `{"email":"` + ann + `"}`},
	{"POST /auth/signup", public, newAccount},
	{"POST /calendar/events", public, `{"secret":"{removedMembersCalendar}"}`},
	{"calendar {removedMembersCalendar}", public, ""},
	{"page GET /", public, ""},
	{"page GET /manifest.webmanifest", public, ""},
	{"page GET /icon-192.png", public, ""},
	{"page GET /icon-512.png", public, ""},
	{"page GET /apple-touch-icon.png", public, ""},

	{"POST /auth/signin", showsGarage, `{` + credentials + `}`},
	{"GET /users/current", showsGarage, ""},
	{"GET /users/settings", showsGarage, ""},
	{"GET /garage", showsGarage, ""},
	{"GET /cars", showsGarage, ""},
	{"GET /cars/{car}", showsGarage, ""},
	{"GET /expenses?carId={car}", showsGarage, ""},
	{"GET /expenses/around?carId={car}", showsGarage, ""},
	{"GET /expenses/{id}", showsGarage, ""},
	{"GET /costs?carId={car}", showsGarage, ""},
	{"GET /costs/{id}", showsGarage, ""},
	{"GET /reminders?carId={car}", showsGarage, ""},
	{"GET /trips?carId={car}", showsGarage, ""},
	{"GET /trips/{id}", showsGarage, ""},
	{"GET /files?kind=car&recordIds={car}", showsGarage, ""},
	{"GET /files/{id}", showsGarage, ""},
	{"GET /files/{id}/content", showsGarage, ""},
	{"GET /rows?carId={car}", showsGarage, ""},
	{"GET /changes/{change}", showsGarage, ""},

	{"DELETE /changes/{change}", changesGarage, ""},
	{"PUT /users/settings", changesGarage, `{"volumeUnit":"us_gal"}`},
	{"POST /cars", changesGarage, `{"carBrandId":1,"carModelId":1,"mileage":1}`},
	{"POST /cars/custom", changesGarage, `{"brand":"Lada","model":"Niva","mileage":1}`},
	{"PUT /cars/{car}", changesGarage, `{"mileage":1550}`},
	{"PUT /cars/custom/{car}", changesGarage, `{"brand":"Lada","model":"Samara"}`},
	{"PUT /expenses/{id}", changesGarage, `{"carId":{car},` + newFill + `}`},
	{"DELETE /expenses/{id}", changesGarage, ""},
	{"POST /expenses", changesGarage, `{"carId":{car},` + newFill + `}`},
	{"POST /expenses/batch", changesGarage, `{"carId":{car},"costs":[{` + newCost + `,"title":"Bridge"}]}`},
	{"PUT /costs/{id}", changesGarage, `{"carId":{car},` + newCost + `}`},
	{"DELETE /costs/{id}", changesGarage, ""},
	{"POST /costs", changesGarage, `{"carId":{car},` + newCost + `,"title":"Tunnel"}`},
	{"PUT /reminders", changesGarage, `{"carId":{car},"title":"Wipers"}`},
	{"DELETE /reminders/{id}", changesGarage, ""},
	{"POST /trips", changesGarage, `{"carId":{car},"date":"2025-03-01","distance":12}`},
	{"PUT /trips/{id}", changesGarage, `{"carId":{car},"date":"2025-03-02","distance":7}`},
	{"DELETE /trips/{id}", changesGarage, ""},
	{"POST /files", changesGarage, `{"kind":"fill","recordId":2,` + newFile + `}`},
	{"PUT /files/{id}", changesGarage, `{"kind":"car","recordId":{car},` + newFile + `}`},
	{"DELETE /files/{id}", changesGarage, ""},

	{"PUT /users/settings", ownerOnly, `{"currency":"eur"}`},
	{"PUT /users/settings", ownerOnly, `{"distanceUnits":"ml"}`},
	{"DELETE /changes/{ownersChange}", ownerOnly, ""},
	{"DELETE /cars/{car}", ownerOnly, ""},
	{"POST /garage/invite", ownerOnly, ""},
	{"DELETE /garage/members?email=" + otherMember, ownerOnly, ""},
	{"POST /garage/membership", lockedToAll, `{"inviteCode":"{usedCode}"}`},
	{"POST /garage/membership", lockedToAll, `{"inviteCode":"{guessedCode}"}`},
	{"POST /calendar/events", lockedToAll, `{"secret":"{replacedCalendar}"}`},
	{"calendar {replacedCalendar}", lockedToAll, ""},
	{"calendar {guessedCode}", lockedToAll, ""},

	{"POST /calendar", ownAccount, ""},
	{"DELETE /calendar", ownAccount, ""},
	{"POST /files/contents", ownAccount, "%PDF-1.4 bytes that no record has yet"},
	{"GET /users/profile", ownAccount, ""},
	{"PUT /users/profile", ownAccount, `{"country":"Poland"}`},
	{"GET /auth/logout", ownAccount, ""},
	{"PUT /users/email", ownAccount, `{"email":"other.{email}",` + password + `}`},
	{"PUT /users/password", ownAccount, `{"oldPassword":"` + testkit.Password +
		`","password":"Another123","repeatPassword":"Another123"}`},
	{"DELETE /garage/membership", ownAccount, ""},
	{"DELETE /users", ownAccount, ""},
}

var tools = []door{
	{"get_brands", public, `{}`},
	{"get_models", public, `{"brand":"Audi"}`},
	{"find_manuals", public, `{"brand":"Audi","model":"TT"}`},
	{"signup", public, newAccount},
	{"resource qauto://api/rules", public, ""},
	{"resource qauto://cars/catalog", public, ""},
	{"resource qauto://cars/brands/{id}", public, ""},
	{"resource ui://qauto/fuel-report", public, ""},

	{"signin", showsGarage, `{` + credentials + `}`},
	{"get_account", showsGarage, `{}`},
	{"get_overview", showsGarage, `{}`},
	{"get_cars", showsGarage, `{}`},
	{"get_expenses", showsGarage, `{"car":"{car}"}`},
	{"get_costs", showsGarage, `{"car":"{car}"}`},
	{"get_reminders", showsGarage, `{"car":"{car}"}`},
	{"get_trips", showsGarage, `{"car":"{car}"}`},
	{"get_fuel_report", showsGarage, `{"car":"{car}"}`},
	{"get_cost_report", showsGarage, `{"car":"{car}"}`},
	{"export_expenses", showsGarage, `{"car":"{car}"}`},
	{"resource qauto://files/{id}", showsGarage, ""},
	{"prompt analyze_cars", showsGarage, `{}`},
	{"prompt review_fuel", showsGarage, `{"car":"{car}"}`},

	{"undo", changesGarage, `{"changeId":"{change}","apply":true}`},
	{"update_account", changesGarage, `{"volumeUnit":"us_gal"}`},
	{"add_car", changesGarage, `{"brand":"Audi","model":"TT"}`},
	{"seed_garage", changesGarage, `{"cars":1,"expensesPerCar":1}`},
	{"update_car", changesGarage, `{"car":"{car}","mileage":1550}`},
	{"update_expense", changesGarage, `{"expenseId":{id},"totalCost":70}`},
	{"delete_expense", changesGarage, `{"expenseId":{id}}`},
	{"add_expense", changesGarage, `{"car":"{car}",` + newFill + `}`},
	{"import_expenses", changesGarage, `{"car":"{car}","apply":true,"text":"` + fileOf + `2025-04-01,2100,40,60"}`},
	{"update_cost", changesGarage, `{"costId":{id},"amount":7}`},
	{"delete_cost", changesGarage, `{"costId":{id}}`},
	{"add_cost", changesGarage, `{"car":"{car}",` + newCost + `}`},
	{"set_reminder", changesGarage, `{"car":"{car}","title":"Wipers"}`},
	{"delete_reminder", changesGarage, `{"reminderId":{id}}`},
	{"add_trip", changesGarage, `{"car":"{car}","distance":12}`},
	{"update_trip", changesGarage, `{"tripId":{id},"distance":7}`},
	{"delete_trip", changesGarage, `{"tripId":{id}}`},
	{"attach_file", changesGarage, `{"car":"{car}","name":"a.pdf","content":"JVBERi0xLjQgYQ=="}`},
	{"delete_file", changesGarage, `{"fileId":{id}}`},
	{"call_api", changesGarage, `{"method":"PUT","path":"/cars/{car}","body":"{\"mileage\":3000}"}`},

	{"update_account", ownerOnly, `{"currency":"eur","force":true}`},
	{"update_account", ownerOnly, `{"distanceUnits":"ml","force":true}`},
	{"undo", ownerOnly, `{"changeId":"{ownersChange}","apply":true}`},
	{"delete_car", ownerOnly, `{"car":"{car}","withExpenses":true}`},
	{"clear_garage", ownerOnly, `{"apply":true}`},
	{"share_garage", ownerOnly, `{}`},
	{"share_garage", ownerOnly, `{"remove":"` + otherMember + `"}`},
	{"join_garage", lockedToAll, `{"inviteCode":"{usedCode}"}`},
	{"join_garage", lockedToAll, `{"inviteCode":"{guessedCode}"}`},

	{"update_account", ownAccount, `{"country":"Poland"}`},
	{"update_account", ownAccount, `{"calendar":"on"}`},
	{"update_account", ownAccount, `{"calendar":"off"}`},
	{"signout", ownAccount, `{}`},
	{"join_garage", ownAccount, `{"leave":true}`},
	{"delete_account", ownAccount, `{"confirmEmail":"{email}"}`},
}

const fileOf = `Date,Odometer (km),Litres,Total cost\n`
