package toolkit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

type sampleArgs struct {
	ID       models.ID            `json:"expenseId" jsonschema:"Id."`
	Car      string               `json:"car,omitempty" mistaken:"carId" jsonschema:"Car."`
	Mileage  *models.Mileage      `json:"mileage,omitempty" jsonschema:"Reading."`
	Liters   models.Liters        `json:"liters,omitempty" jsonschema:"Litres."`
	From     models.Date          `json:"from,omitempty" jsonschema:"Day."`
	Units    models.DistanceUnits `json:"units,omitempty" jsonschema:"Unit."`
	Limit    models.PageSize      `json:"limit,omitempty" default:"20" jsonschema:"Most."`
	Force    bool                 `json:"force,omitempty" jsonschema:"Force."`
	Password models.NewPassword   `json:"password,omitempty" mend:"verbatim" jsonschema:"Secret."`
	Body     string               `json:"body,omitempty" mend:"json" jsonschema:"Body."`
	Path     string               `json:"path,omitempty" only:"stdio" jsonschema:"File."`
}

func sampleSchema() *schema {
	return deriver{transport: "http", input: true}.schemaOf(reflect.TypeFor[sampleArgs]())
}

func TestSchemas(t *testing.T) {
	const want = `{"type":"object","properties":{` +
		`"expenseId":{"type":"integer","description":"Id.","minimum":1},` +
		`"car":{"type":"string","description":"Car."},` +
		`"mileage":{"type":"integer","description":"Reading.","minimum":0,"maximum":999999},` +
		`"liters":{"type":"number","description":"Litres.","minimum":0.01,"maximum":9999},` +
		`"from":{"type":"string","description":"Day.","format":"date"},` +
		`"units":{"type":"string","description":"Unit.","enum":["km","ml"]},` +
		`"limit":{"type":"integer","description":"Most.","minimum":1,"maximum":500,"default":20},` +
		`"force":{"type":"boolean","description":"Force.","default":false},` +
		`"password":{"type":"string","description":"Secret.","minLength":8,"maxLength":15},` +
		`"body":{"type":"string","description":"Body."}},"required":["expenseId"]}`
	if got := published(sampleSchema()); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := published(deriver{}.schemaOf(reflect.TypeFor[struct{}]())); string(got) != `{"type":"object","properties":{}}` {
		t.Errorf("a tool without arguments has %s", got)
	}
}

var mendable = map[string]string{
	`"mileage":"7"`: `"mileage":7`, `"mileage":" 7.0 "`: `"mileage":7`, `"mileage":1e3`: `"mileage":1000`, `"mileage":-0`: `"mileage":0`,
	`"liters":"40.5"`: `"liters":40.5`, `"car":911`: `"car":"911"`, `"car":911.0`: `"car":"911"`, `"car":" x5 "`: `"car":"x5"`,
	`"force":"True"`: `"force":true`, `"units":"Miles"`: `"units":"ml"`, `"limit":null`: `"limit":20`,
	`"from":"2025-03-01T23:30:00-08:00"`: `"from":"2025-03-01"`, `"password":" Spaced 1 "`: `"password":" Spaced 1 "`,
	`"body":{"a": 1.0}`: `"body":"{\"a\": 1.0}"`, `"wrap":{"mileage":"5"},"mileage":5`: `"mileage":5`,
	`"mileage":null,"car":"null","from":"","milage":null,"path":""`:                  `{"expenseId":1,"force":false,"limit":20}`,
	`"toolCallId":"c1","action":"x","chatInput":"hi","bar":1,"_meta":{},"reason":""`: `{"expenseId":1,"force":false,"limit":20}`,
	`"car":"x5","carId":7`: `{"car":"x5","expenseId":1,"force":false,"limit":20}`,
}

func TestArgumentsThatCanBeMended(t *testing.T) {
	for given, want := range mendable {
		mended, err := sampleSchema().mend(json.RawMessage(`{"expenseId":1,`+given+`}`), "wrap")
		if got, _ := json.Marshal(mended); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("%s gives %s, %v; want %s", given, got, err, want)
		}
	}
}

var faulty = map[string]string{
	`"mileage":"7.5"`: "mileage must be a whole number, from 0 to 999999.", `"mileage":1000000`: "from 0 to 999999", `"mileage":true`: "whole number",
	`"expenseId":9007199254740993`: "expenseId must be", `"liters":"NaN"`: "liters must be a number", `"liters":"0x10"`: "a number", `"liters":1e999`: "a number",
	`"liters":"41,3"`: "a dot for decimals", `"liters":0`: "from 0.01", `"car":["x5"]`: "car must be a string", `"force":"perhaps"`: "true or false",
	`"from":"2025-02-30"`: "YYYY-MM-DD", `"from":"01/03/2025"`: "YYYY-MM-DD", `"units":"leagues"`: "one of km, ml", `"password":"Secret1"`: "from 8 to 15 characters",
	`"milage":5`: `"milage": did you mean mileage?`, `"litres":5`: "mean liters", `"expense_id":5`: "mean expenseId", `"form":"x"`: "mean from", `"carId":7`: "mean car",
	`"path":"a.csv"`: "not available", `"wrap":{"mileage":5},"mileage":6`: "one value inside wrap and another", `"wrap":"x5"`: "no argument",
	`"expenseId":null,"limit":0,"Force":true`: `expenseId is required. limit must be a whole number, from 1 to 500. Unknown argument "Force"`,
}

func TestArgumentsThatAreRefused(t *testing.T) {
	for given, want := range faulty {
		_, err := sampleSchema().mend(json.RawMessage(`{"expenseId":1,`+given+`}`), "wrap")
		if !models.HasCode(err, models.InvalidInput) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Secret1") {
			t.Errorf("%s gives %v; want %s", given, err, want)
		}
	}
}

// FuzzMend holds the mending to an independent validator: whatever it lets through fits the published schema.
func FuzzMend(f *testing.F) {
	for _, cases := range []map[string]string{mendable, faulty} {
		for given := range cases {
			f.Add(`{"expenseId":1,` + given + `}`)
		}
	}
	input := sampleSchema()
	var parsed jsonschema.Schema
	err := json.Unmarshal(published(input), &parsed)
	validator, resolveErr := parsed.Resolve(nil)
	if err = errors.Join(err, resolveErr); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, given string) {
		mended, err := input.mend(json.RawMessage(given), "wrap")
		if err != nil {
			if !models.HasCode(err, models.InvalidInput) || len(err.Error()) > 5000 {
				t.Errorf("the refusal is %v", err)
			}
			return
		}
		encoded, err := json.Marshal(mended)
		var plain any
		if err = errors.Join(err, json.Unmarshal(encoded, &plain), json.Unmarshal(encoded, new(sampleArgs)), validator.Validate(plain)); err != nil {
			t.Errorf("%s was mended to %s: %v", given, encoded, err)
		}
	})
}

func TestABugInAToolIsAnErrorReply(t *testing.T) {
	for _, bug := range []func() error{func() error { panic("the cause") }, func() error { return errors.New("the cause") }} {
		var log bytes.Buffer
		kit := &Kit{
			Identify: func(*mcp.RequestExtra, string) models.Caller { return models.Caller{} },
			Observe:  func(string, string, time.Duration) {},
			Log:      slog.New(slog.NewTextHandler(&log, nil)),
		}
		_, handle := kit.bindTool(NewTool(Spec{Name: "broken", Effect: Reads}, func(context.Context, models.Caller, struct{}) (*Reply, error) { return nil, bug() }))
		result, err := handle(t.Context(), &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{}})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if !result.IsError || !strings.Contains(text, `"code":"internal"`) || strings.Contains(text, "the cause") || !strings.Contains(log.String(), "the cause") {
			t.Errorf("the reply is %s, and the log %s", text, &log)
		}
	}
}

func TestPruneDropsOnlyAdviceThatLeadsNowhere(t *testing.T) {
	kit := &Kit{Mode: Mode{Toolsets: []string{"cars"}, ReadOnly: true}, Tools: []Tool{
		{Spec: Spec{Name: "add_car", Toolset: Cars, Effect: Adds}}, {Spec: Spec{Name: "get_cars", Toolset: Cars, Effect: Reads}},
	}}
	got := kit.Prune("No car \"add_car\". Use add_car. Or get_cars.\n\nOnly add_car here.\nThe end. With add_car.")
	if want := "No car \"add_car\". Or get_cars.\n\nThe end."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
