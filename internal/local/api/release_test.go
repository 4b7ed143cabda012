package api

import (
	"database/sql"
	"fmt"
	"os"
	"strings"
	"testing"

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

	script := []string{
		`CREATE UNIQUE INDEX qauto_versions ON goose_db_version (version_id)`,
		`DELETE FROM users`,
		`SET LOCAL session_replication_role = replica`, // no triggers, because the cars have counted their fills already
	}
	// SQLite writes the statements itself.
	for _, table := range texts(t, from, `SELECT name FROM sqlite_schema WHERE type = 'table'
		AND name NOT IN ('sqlite_sequence', 'goose_db_version')`) {
		columns := texts(t, from, `SELECT name FROM pragma_table_info('`+table+`')`)
		script = append(script, texts(t, from, fmt.Sprintf(
			`SELECT 'INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE VALUES (' || quote(%s) || ')' FROM %[1]s`,
			table, strings.Join(columns, ", "), strings.Join(columns, `) || ', ' || quote(`)))...)
	}
	script = append(script, texts(t, from, `SELECT format('SELECT setval(%Q, %d)', name || '_id_seq', seq)
		FROM sqlite_sequence WHERE name <> 'goose_db_version'`)...)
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
