// Command insert is the least that a durable add_expense can do: it reads a line, inserts one row, and answers.
// It checks nothing, and is no MCP server. Its argument is a new database file.
package main

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"fmt"
	"log"
	"os"

	_ "modernc.org/sqlite"
)

const (
	settings = "?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"
	schema   = `CREATE TABLE fills (id INTEGER PRIMARY KEY, day TEXT, mileage INTEGER, liters REAL, cost REAL)`
	reply    = `{"jsonrpc":"2.0","id":%d,"result":{"content":[{"type":"text","text":"Logged."}],` +
		`"structuredContent":{"status":"added"}}}` + "\n"
)

type request struct {
	ID     int
	Params struct{ Arguments fill }
}

type fill struct {
	ReportedAt        string
	Mileage           int
	Liters, TotalCost float64
}

func main() {
	if err := serve(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func serve(path string) error {
	db, err := sql.Open("sqlite", path+settings)
	if err != nil {
		return err
	}
	defer db.Close()
	if _, err := db.Exec(schema); err != nil {
		return err
	}
	insert, err := db.Prepare(`INSERT INTO fills (day, mileage, liters, cost) VALUES (?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		var call request
		if err := json.Unmarshal(lines.Bytes(), &call); err != nil {
			return err
		}
		f := call.Params.Arguments
		if _, err := insert.Exec(f.ReportedAt, f.Mileage, f.Liters, f.TotalCost); err != nil {
			return err
		}
		fmt.Printf(reply, call.ID)
	}
	return lines.Err()
}
