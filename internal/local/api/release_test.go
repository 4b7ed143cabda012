package api

import (
	"database/sql"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
)

// TestDatabaseOfVersion1OpensWhole holds later versions to a file that the first one wrote. Never write it anew.
func TestDatabaseOfVersion1OpensWhole(t *testing.T) { onReleasedGarage(t, 1, version1IsWhole) }

func version1IsWhole(g *garage) {
	g.owner().
		call("GET /cars", "").
		has(200, `{"data":[{"id":1001,"carBrandId":1,"carModelId":1,"brand":"Audi","model":"TT","logo":"audi.png",
		"initialMileage":100,"mileage":1150,"carCreatedAt":"2020-01-01T00:00:00.000Z","updatedMileageAt":"2026-03-05T14:09:14.000Z"}]}`)
	g.owner().call("GET /expenses", "").has(200, `{"totalItems":2,"data":[
		{"id":2,"carId":1001,"reportedAt":"2025-02-10","mileage":1150,"liters":40,"totalCost":60},
		{"id":1,"carId":1001,"reportedAt":"2025-01-10","mileage":600,"liters":40,"totalCost":60}]}`)

	g.trySignIn("ann@example.com", password).has(200, `{"data":{"userId":2,"currency":"uah","distanceUnits":"ml"}}`)
	ann := caller{g, "OZX47MIW2JQDMACTJCPQO6AX5W"} // a session in the file, alive by the tests' clock
	ann.call("GET /users/profile", "").
		has(200, `{"data":{"name":"Ann","lastName":"Driver","dateBirth":"2001-02-03T00:00:00.000Z","country":"Україна"}}`)
	ann.call("GET /cars", "").
		has(200, `{"data":[{"id":1002,"carModelId":0,"brand":"Škoda","model":"Octavia","initialMileage":4000,"mileage":5300}]}`)
	ann.call("GET /expenses", "").
		has(200, `{"data":[{"id":3,"carId":1002,"reportedAt":"2024-06-02","mileage":5300,"liters":41.375,"totalCost":2316.59}]}`)
	ann.call("DELETE /expenses/3", "").has(200, `{}`)
	ann.call("GET /cars/1002", "").has(200, `{"data":{"mileage":5000}}`)

	// The third account deleted car 1003 with fill 4, and those ids stay used.
	bob := caller{g, g.trySignIn("bob@example.com", password).has(200, `{"data":{"userId":3}}`).cookie("sid").Value}
	bob.newFill(bob.newCar(), today, 200)
	bob.call("GET /expenses", "").has(200, `{"data":[{"id":5,"carId":1004}]}`)
}

// TestDatabaseOfVersion2OpensWhole does the same for the logbook, and for what undo kept. Never write its file anew
// either.
func TestDatabaseOfVersion2OpensWhole(t *testing.T) { onReleasedGarage(t, 2, version2IsWhole) }

func version2IsWhole(g *garage) {
	owner := g.owner()

	owner.log("", "GET /users/settings", "").gives(`{"currency":"czk","distanceUnits":"km","volumeUnit":"us_gal"}`)
	owner.log("", "GET /cars", "").
		has(200, `{"data":[{"id":1001,"brand":"Škoda","model":"Octavia","initialMileage":1000,"mileage":2000,
		"nickname":"Blue","plate":"AA 1234 BB","year":2015,"fuel":"lpg","fillsToFull":true}]}`)
	owner.log("", "GET /expenses", "").has(200, `{"totalItems":2,"data":[
		{"id":2,"reportedAt":"2025-01-11","mileage":0,"liters":0,"totalCost":0,"fuel":"electric","quantity":48,"unit":"kwh"},
		{"id":1,"reportedAt":"2025-01-10","mileage":1500,"liters":39.747,"totalCost":753.75,"full":false,"missedBefore":true,"fuel":"petrol",
		"station":"OKKO","note":"Дощ","quantity":10.5,"unit":"us_gal","unitPrice":2.857,"paid":30,"currency":"eur","rate":25.125}]}`)
	owner.log("", "GET /costs/1", "").gives(`{"id":1,"carId":1001,"date":"2025-02-01","category":"service","amount":3200.5,
		"title":"Oil change","mileage":2000,"place":"Garage","note":"5W-30"}`)
	owner.log("", "GET /reminders", "").
		has(200, `{"data":[{"id":1,"title":"Oil change","everyDistance":10000,"everyMonths":12,"since":{"date":"2025-02-01","mileage":2000}}]}`)

	undo := func(id string) { owner.log("undo"+id, "DELETE /changes/"+id, "").has(200, `{}`) }
	undo("cajnwfnjeyzqq3iexuqf5w7rxb") // delete_cost, the latest
	owner.log("", "GET /costs/2", "").
		has(200, `{"data":{"category":"toll","amount":250,"paid":10,"currency":"eur","rate":25}}`)
	for _, id := range []string{
		"ke5yftkx7sgil4yn7m4tjr6ept", // add_expense, out of turn
		"my5jl65r6cx2d4kolfcx6sp6i6", // add_cost
		"gyhe4bctksfy2tr6ayszo72tpd", // set_reminder
		"ifylk2c2ortcklyzmdxoimycu6", // add_cost
		"t2uznarc2oudlo3w2lzi745qcw", // add_expense
		"cmnaz32f6j2hxfbqxl4pexgjdz", // add_car
		"62b5wizqyfksugmpz4mzo7gv2t", // update_account, which took two requests
	} {
		undo(id)
	}
	owner.log("", "GET /cars", "").gives(`[]`)
	owner.log("", "GET /users/profile", "").has(200, `{"data":{"name":"Local"}}`)
	owner.log("", "GET /users/settings", "").has(200, `{"data":{"currency":"usd"}}`)
}

// TestDatabaseOfVersion3OpensWhole has every kind of record, and all that an account can share. Its file stays too.
func TestDatabaseOfVersion3OpensWhole(t *testing.T) { onReleasedGarage(t, 3, version3IsWhole) }

func version3IsWhole(g *garage) {
	g.now = func() time.Time { return time.Date(2026, 12, 31, 12, 0, 0, 0, time.UTC) } // the day that it was written

	owner := caller{g, "P2FMWBPS53D34DBQSU5BZGT4YU"} // a session in the file
	version3HasItsRecords(owner)
	version3HasItsWaysIn(owner)
	version3CanBeUndone(owner)
}

func version3HasItsRecords(owner caller) {
	get := func(path string) answer { return owner.log("", "GET "+path, "") }

	get("/users/profile").has(200, `{"data":{"userId":2,"name":"Test","lastName":"Owner",
		"dateBirth":"2001-02-03T00:00:00.000Z","country":"Україна"}}`)
	get("/users/settings").gives(`{"currency":"uah","distanceUnits":"km","volumeUnit":"us_gal","timeZone":"Europe/Kyiv"}`)
	get("/cars").gives(`[
		{"id":1002,"carBrandId":1,"carModelId":1,"brand":"Audi","model":"TT","logo":"audi.png","initialMileage":50000,
		"mileage":50600,"carCreatedAt":"2025-03-01T00:00:00.000Z","updatedMileageAt":"2026-12-31T07:02:47.000Z",
		"soldOn":"2025-04-01"},
		{"id":1001,"carBrandId":0,"carModelId":0,"brand":"Škoda","model":"Octavia","logo":"","initialMileage":1000,
		"mileage":2052,"carCreatedAt":"2025-01-10T00:00:00.000Z","updatedMileageAt":"2026-12-31T07:02:48.000Z",
		"nickname":"Blue","plate":"AA 1234 BB","year":2015,"fuel":"lpg","fillsToFull":true,"vin":"TEST0000000000001",
		"note":"5W-30, 2.3 bar"}]`)
	get("/expenses").lists(`[
		{"id":1,"carId":1002,"reportedAt":"2025-03-01","mileage":50400,"liters":30.5,"totalCost":1800},
		{"id":5,"carId":1001,"reportedAt":"2025-01-11","mileage":0,"liters":0,"totalCost":0,"fuel":"electric",
		"quantity":48,"unit":"kwh"},
		{"id":4,"carId":1001,"reportedAt":"2025-01-10","mileage":1500,"liters":41.375,"totalCost":1448.13,"full":true},
		{"id":3,"carId":1001,"reportedAt":"2025-01-10","mileage":1500,"liters":39.747,"totalCost":1353.75,"full":false,
		"missedBefore":true,"fuel":"petrol","station":"OKKO","note":"Дощ","quantity":10.5,"unit":"us_gal",
		"unitPrice":2.857,"paid":30,"currency":"eur","rate":45.125}]`)
	get("/costs").lists(`[
		{"id":1,"carId":1002,"date":"2025-04-01","category":"sale","amount":300000},
		{"id":2,"carId":1001,"date":"2025-02-01","category":"service","amount":3200.5,"title":"Service",
		"jobs":["Oil change","Повітряний фільтр"],"mileage":2000,"place":"Garage","note":"5W-30"},
		{"id":3,"carId":1001,"date":"2025-02-02","category":"toll","amount":450,"place":"A4",
		"paid":10,"currency":"eur","rate":45},
		{"id":4,"carId":1001,"date":"2025-02-03","category":"insurance","amount":-500,"title":"Refund"},
		{"id":5,"carId":1001,"date":"2026-12-31","category":"repair","amount":150,"jobs":["Bulb","Tyres"]}]`)
	get("/reminders").lists(`[
		{"id":1,"carId":1001,"title":"Oil change","everyDistance":10000,"everyMonths":12,
		"since":{"date":"2025-02-01","mileage":2000},"done":false,"fromCost":true,"guessed":false},
		{"id":2,"carId":1001,"title":"Inspection","dueMileage":20000,"dueDate":"2027-06-01",
		"since":{"date":"2026-12-31","mileage":2052},"done":false,"guessed":false},
		{"id":3,"carId":1001,"title":"Wipers","since":{"date":"2026-12-31","mileage":2052},"done":false,"guessed":false},
		{"id":4,"carId":1001,"title":"Tyres","everyDistance":8000,
		"since":{"date":"2026-12-31","mileage":2052},"done":true,"fromCost":true,"guessed":true},
		{"id":5,"carId":1001,"title":"Bulb","since":{"date":"2026-12-31","mileage":0},"done":true,"fromCost":true,"guessed":false},
		{"id":6,"carId":1001,"title":"Belt","everyDistance":60000,
		"since":{"date":"2026-12-31","mileage":2052},"done":false,"guessed":false}]`)
	get("/trips").lists(`[
		{"id":1,"carId":1001,"date":"2025-02-04","startMileage":2010,"mileage":2052,"distance":42,
		"purpose":"Client visit","route":"Kyiv - Irpin","business":true},
		{"id":2,"carId":1001,"date":"2025-02-05","distance":12.5}]`)
	get("/files").lists(`[
		{"id":1,"carId":1001,"kind":"cost","recordId":2,"name":"Рахунок.pdf","type":"application/pdf","size":21,
		"sha256":"1e9845d126063cad750ae65042d5ac5e5056a71e30492a6890163f84da8cef2c"},
		{"id":2,"carId":1001,"kind":"fill","recordId":3,"name":"receipt.pdf","type":"application/pdf","size":24,
		"sha256":"2a444c4cc4366ee037832718084d5b965c3c537ce675ab5e5b51a8087f49e8b0"}]`)
	get("/files/1/content").isFrozenPDF("bill")
	get("/files/2/content").isFrozenPDF("receipt")
	// The second row outlives its deleted fill.
	get("/rows").lists(`[
		{"id":1,"carId":1002,"key":"ydHcSCVl1MeqmCig.yj0WO6","kind":"fill","recordId":1},
		{"id":2,"carId":1002,"key":"vXXtwAdjrSk9jgHs.yj0WO6","kind":"fill","recordId":2}]`)
}

func version3HasItsWaysIn(owner caller) {
	g := owner.garage
	g.signIn("owner@example.com", password).call("GET /garage", "").gives(`{"members":["member@example.com"]}`)

	member := g.signIn("member@example.com", password)
	member.call("GET /cars", "").has(200, `{"data":[{"id":1002},{"id":1001}]}`)
	member.call("DELETE /garage/membership", "").has(200, `{}`)
	member.call("GET /cars", "").has(200, `{"data":[{"id":1003,"brand":"BMW","model":"X5","mileage":7}]}`)
	member.log("", "GET /users/settings", "").gives(`{"currency":"usd","currencyIsDefault":true,"distanceUnits":"km"}`)
	member.call("POST /garage/membership", `{"inviteCode":"WNJDR7FEQG4IK4G5C45JPPIQXI"}`).
		has(200, `{"data":{"garageOwner":"owner@example.com"}}`)

	g.guest().call("POST /calendar/events", `{"secret":"FL3A5WHDS5K5GPYBV5WQTMV4JR"}`).
		has(200, `{"data":[{"title":"Oil change"},{"title":"Inspection"},{"title":"Tyres"},{"title":"Belt"}]}`)

	users, err := g.ledger.Admin().Users(g.t.Context())
	must(g.t, err)
	if len(users) != 2 || !slices.Equal(users[1].Apps, []string{"Test app"}) {
		g.t.Errorf("accounts: %+v, want a member, and an owner who has connected Test app", users)
	}
}

func version3CanBeUndone(owner caller) {
	undo := func(id string) { owner.log("undo"+id, "DELETE /changes/"+id, "").has(200, `{}`) }

	owner.log("", "GET /changes/sb4ys2vyzcfg", "").has(200, `{"data":{"tool":"delete_cost","undone":true}}`)
	owner.log("", "GET /changes/mir5pzbdckub", "").has(200, `{"data":{"tool":"update_cost","by":"member@example.com"}}`)

	undo("slreiq4gcc5b") // an undo, the latest
	owner.log("", "GET /costs/4", "").fails(404, "Cost not found")
	undo("opsxsa3hyvuq") // delete_file
	owner.log("", "GET /files/3", "").has(200, `{"data":{"kind":"car","recordId":1001,"name":"policy.pdf"}}`)
	owner.log("", "GET /files/3/content", "").isFrozenPDF("policy")
	undo("kmd3cv5zkpek") // delete_trip, which took the reading that a reminder counts from
	owner.log("", "GET /reminders", "").has(200, `{"data":[{},{},{},{},{},{"title":"Belt","since":{"mileage":2500}}]}`)

	undo("ab5nloxabitp") // delete_expense
	owner.log("", "GET /cars/1002", "").has(200, `{"data":{"mileage":50900}}`)
	owner.log("", "DELETE /expenses/2", "").has(200, `{}`)
	owner.log("", "GET /cars/1002", "").has(200, `{"data":{"mileage":50600}}`) // as its owner entered it
}

// lists checks that the reply's list has exactly these records.
func (a answer) lists(records string) {
	a.t.Helper()
	reply, _ := parse(a.t, a.body).(map[string]any)
	a.compare(200, parse(a.t, records), reply["data"])
}

func (a answer) isFrozenPDF(text string) {
	a.t.Helper()
	a.compare(200, "%PDF-1.4\n"+text+"\n\x00\xff%%EOF", a.body)
}

// onReleasedGarage opens the frozen file of a format, and a PostgreSQL database of that format with the same rows.
func onReleasedGarage(t *testing.T, version int64, check func(*garage)) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		location, file := newLocation(t), newFile(t)
		frozen := readFile(t, fmt.Sprintf("../store/testdata/version%d.db", version))
		must(t, os.WriteFile(file, []byte(frozen), 0o600))
		if !strings.HasPrefix(location, "postgres:") {
			check(openGarage(t, file))
			return
		}
		copyToPostgres(t, file, location, version)
		check(openGarage(t, location))
	})
}

func copyToPostgres(t *testing.T, file, url string, version int64) {
	from, err := sql.Open("sqlite", file)
	must(t, err)
	defer from.Close()
	to, err := sql.Open("pgx", url)
	must(t, err)
	defer to.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, to, os.DirFS("../store/migrations/postgres"))
	must(t, err)
	_, err = provider.UpTo(t.Context(), version)
	must(t, err)

	accounts := "users"
	if version >= 3 {
		accounts = "user_accounts"
	}
	script := []string{
		`CREATE UNIQUE INDEX qauto_versions ON goose_db_version (version_id)`,
		`DELETE FROM ` + accounts,
		`SET LOCAL session_replication_role = replica`, // no triggers, because the cars have counted their fills already
	}
	// SQLite writes the statements itself. PostgreSQL reads a value of any type from a text.
	const (
		shared  = `name NOT IN ('sqlite_sequence', 'goose_db_version', 'erasures')`
		literal = `format('quote(iif(typeof(%s) = ''blob'', ''\x'' || hex(%s), CAST(%s AS TEXT)))', name, name, name)`
	)
	for _, table := range texts(t, from, `SELECT name FROM sqlite_schema WHERE type = 'table' AND `+shared) {
		columns := texts(t, from, `SELECT name FROM pragma_table_info('`+table+`')`)
		values := texts(t, from, `SELECT `+literal+` FROM pragma_table_info('`+table+`')`)
		script = append(script, texts(t, from, fmt.Sprintf(
			`SELECT 'INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE VALUES (' || %s || ')' FROM %[1]s`,
			table, strings.Join(columns, ", "), strings.Join(values, ` || ', ' || `)))...)
	}
	script = append(script, texts(t, from, `
		SELECT format('SELECT setval(pg_get_serial_sequence(%Q, ''id''), %d)', name, seq)
		FROM sqlite_sequence WHERE `+shared)...)
	_, err = to.ExecContext(t.Context(), strings.Join(script, ";\n"))
	must(t, err)
}

func texts(t *testing.T, db *sql.DB, query string) (found []string) {
	rows, err := db.QueryContext(t.Context(), query)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var text string
		must(t, rows.Scan(&text))
		found = append(found, text)
	}
	must(t, rows.Err())
	return found
}
