package toolkit

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/models"
)

type sampleArgs struct {
	ID       models.ID            `json:"expenseId" jsonschema:"Id."`
	BrandID  models.ID            `json:"brandId,omitempty" jsonschema:"Brand."`
	Car      string               `json:"car,omitempty" mistaken:"carId" jsonschema:"Car."`
	Mileage  *models.Mileage      `json:"mileage,omitempty" jsonschema:"Reading."`
	Liters   models.Liters        `json:"liters,omitempty" jsonschema:"Litres."`
	Cost     models.Money         `json:"cost,omitempty" jsonschema:"Cost."`
	Price    models.Price         `json:"price,omitempty" jsonschema:"Price."`
	From     models.Date          `json:"from,omitempty" jsonschema:"Day."`
	Units    models.DistanceUnits `json:"units,omitempty" jsonschema:"Unit."`
	Limit    models.PageSize      `json:"limit,omitempty" default:"20" jsonschema:"Most."`
	Force    bool                 `json:"force,omitempty" jsonschema:"Force."`
	Full     *bool                `json:"full,omitempty" jsonschema:"Full."`
	IDs      []models.ID          `json:"ids,omitempty" jsonschema:"Ids."`
	Password models.NewPassword   `json:"password,omitempty" jsonschema:"Secret."`
	Body     models.JSONText      `json:"body,omitempty" jsonschema:"Body."`
	Path     models.Path          `json:"path,omitempty" jsonschema:"File."`
}

func sampleInput() *input {
	in := newInput(reflect.TypeFor[sampleArgs](), Mode{HTTP: true})
	in.wrapper = "wrap"
	return in
}

func readSample(members string) (arguments, error) {
	return sampleInput().read(json.RawMessage(`{"expenseId":1,` + members + `}`))
}

func TestInputSchemas(t *testing.T) {
	const want = `{"type":"object","properties":{` +
		`"expenseId":{"type":"integer","description":"Id.","minimum":1},` +
		`"brandId":{"type":"integer","description":"Brand.","minimum":1},` +
		`"car":{"type":"string","description":"Car.","maxLength":200},` +
		`"mileage":{"type":"integer","description":"Reading.","minimum":0,"maximum":999999},` +
		`"liters":{"type":"number","description":"Litres.","minimum":0.01,"maximum":9999},` +
		`"cost":{"type":"number","description":"Cost.","minimum":0.01,"maximum":1000000},` +
		`"price":{"type":"number","description":"Price.","minimum":0.01,"maximum":1000000},` +
		`"from":{"type":"string","description":"Day.","format":"date"},` +
		`"units":{"type":"string","description":"Unit.","enum":["km","ml"]},` +
		`"limit":{"type":"integer","description":"Most.","default":20,"minimum":1,"maximum":500},` +
		`"force":{"type":"boolean","description":"Force."},` +
		`"full":{"type":"boolean","description":"Full."},` +
		`"ids":{"type":"array","items":{"type":"integer","minimum":1},"description":"Ids."},` +
		`"password":{"type":"string","description":"Secret.","minLength":8,"maxLength":15},` +
		`"body":{"type":"string","description":"Body."},` +
		`"path":{"type":"string","description":"File.","maxLength":1000}},"required":["expenseId"]}`
	for args, want := range map[reflect.Type]string{
		reflect.TypeFor[sampleArgs](): want,
		reflect.TypeFor[struct{}]():   `{"type":"object","properties":{}}`,
	} {
		if got, err := JSON(newInput(args, Mode{}).schema); got != want {
			t.Errorf("got  %s, %v\nwant %s", got, err, want)
		}
	}
}

const onlyDefaults = `{"expenseId":1,"limit":20}`

var coercible = map[string]string{
	`"mileage":"7"`:                      `"mileage":7`,
	`"mileage":" 7.0 "`:                  `"mileage":7`,
	`"mileage":"84000.000"`:              `"mileage":84000`,
	`"mileage":84.000`:                   `"mileage":84`, // a JSON number has one meaning
	`"mileage":1e3`:                      `"mileage":1000`,
	`"mileage":-0`:                       `"mileage":0`,
	`"liters":"41.300"`:                  `"liters":41.3`,
	`"price":"1.650"`:                    `"price":1.65`,
	`"cost":"68.125"`:                    `"cost":68.125`,
	`"cost":"68.50"`:                     `"cost":68.5`,
	`"car":911.0`:                        `"car":"911"`,
	`"car":" x5 "`:                       `"car":"x5"`,
	`"force":"True"`:                     `"force":true`,
	`"full":false`:                       `"full":false`,
	`"ids":[1,"2"]`:                      `"ids":[1,2]`,
	`"ids":"[3]"`:                        `"ids":[3]`,
	`"units":"Miles"`:                    `"units":"ml"`,
	`"from":"2025-03-01T23:30:00-08:00"`: `"from":"2025-03-01"`,
	`"password":" Spaced 1 "`:            `"password":" Spaced 1 "`,
	`"body":{"a": 1.0}`:                  `"body":"{\"a\": 1.0}"`,
	`"wrap":{"mileage":"5"},"mileage":5`: `"mileage":5`,

	`"car":"` + strings.Repeat("ї", 200) + `"`:                            strings.Repeat("ї", 200),
	`"mileage":null,"car":"null","from":"","full":"","limit":null`:        onlyDefaults,
	`"brandId":0,"milage":null,"path":"","colour":"red","toolCallId":"c"`: onlyDefaults,
}

func TestArgumentsThatAreCoerced(t *testing.T) {
	for given, want := range coercible {
		if args, err := readSample(given); err != nil || !strings.Contains(string(args.encode()), want) {
			t.Errorf("%s gives %s, %v; want %s", given, args.encode(), err, want)
		}
	}
}

var faulty = map[string]string{
	`"mileage":"7.5"`:              "mileage must be a whole number, from 0 to 999999",
	`"mileage":1000000`:            "from 0 to 999999",
	`"mileage":true`:               "whole number",
	`"mileage":"84.000"`:           "mileage must be written without a dot between thousands",
	`"mileage":"84.523"`:           "between its thousands",
	`"mileage":"84,000"`:           "between its thousands",
	`"cost":"2.350"`:               "cost must be written without a dot between thousands",
	`"expenseId":0`:                "expenseId must be",
	`"expenseId":9007199254740993`: "expenseId must be",
	`"liters":"NaN"`:               "liters must be a number",
	`"liters":"0x10"`:              "a number",
	`"liters":1e999`:               "a number",
	`"liters":"41,3"`:              "a dot for decimals",
	`"liters":0`:                   "from 0.01",
	`"car":["x5"]`:                 "car must be a string",
	`"force":"perhaps"`:            "true or false",
	`"ids":7`:                      "ids must be a list",
	`"ids":[1,0]`:                  "each item a whole number",
	`"from":"2025-02-30"`:          "YYYY-MM-DD",
	`"from":"01/03/2025"`:          "YYYY-MM-DD",
	`"units":"leagues"`:            "one of km, ml",
	`"password":"Secret1"`:         "from 8 to 15 characters",
	`"milage":5`:                   `"milage": did you mean mileage? (Reading.)`,
	`"litres":5`:                   "mean liters",
	`"expense_id":5`:               "mean expenseId",
	`"form":"x"`:                   "mean from",
	`"carId":7`:                    "mean car",
	`"sessionId":"qauto_abc"`:      "mean session",
	`"path":"a.csv"`:               "not available",
	`"wrap":"x5"`:                  "no argument",

	`"car":"` + strings.Repeat("x", 201) + `"`: "car must be at most 200 characters",
	`"wrap":{"mileage":5},"mileage":6`:         "one value inside wrap and another",
	`"expenseId":null,"limit":0,"Force":true`: "expenseId is required. " +
		`limit must be a whole number, from 1 to 500. Unknown argument "Force"`,
}

func TestArgumentsThatAreRefused(t *testing.T) {
	for given, want := range faulty {
		_, err := readSample(given)
		if !models.HasCode(err, models.InvalidInput) || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "Secret1") {
			t.Errorf("%s gives %v; want %s", given, err, want)
		}
	}
}

func TestUnknownArgumentsAreKeptForTheReply(t *testing.T) {
	for given, want := range map[string][]Unknown{
		`"station":"OKKO","bar":1`:   {{"bar", "1"}, {"station", "OKKO"}},
		`"wrap":{"colour":"red"}`:    {{"colour", "red"}},
		`"car":"x5","carId":7`:       {{"carId", "7"}},
		`"station":"","colour":null`: nil,
		`"wait_for_previous":true,"toolCallId":"c1","sessionId":"s","action":"x","chatInput":"hi"`: nil,
	} {
		if args, err := readSample(given); err != nil || !cmp.Equal(args.unknown, want) {
			t.Errorf("%s gives %v, %v; want %v", given, args.unknown, err, want)
		}
	}
}

func TestManyUnknownArgumentsGiveAShortMessage(t *testing.T) {
	var members []string
	for i := range 200 {
		members = append(members, fmt.Sprintf(`"%03d%s":1`, i, strings.Repeat("x", 1000)))
	}
	args, err := readSample(strings.Join(members[:50], ","))
	if note := ignoredNote(args.unknown); err != nil || len(note) > 600 || !strings.Contains(note, "40 more") {
		t.Errorf("50 give %s, %v", note, err)
	}
	if _, err := readSample(strings.Join(members, ",")); !models.HasCode(err, models.InvalidInput) {
		t.Errorf("200 give %v", err)
	}
}

// Whatever is let through must fit the published schema, as the library's validator judges it.
func FuzzArguments(f *testing.F) {
	for _, cases := range []map[string]string{coercible, faulty} {
		for given := range cases {
			f.Add(`{"expenseId":1,` + given + `}`)
		}
	}
	in := sampleInput()
	validator, err := in.schema.Resolve(nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, given string) {
		args, err := in.read(json.RawMessage(given))
		if err != nil {
			if !models.HasCode(err, models.InvalidInput) || len(err.Error()) > 5000 {
				t.Errorf("the refusal is %v", err)
			}
			return
		}
		var plain any
		encoded := args.encode()
		err = errors.Join(json.Unmarshal(encoded, &plain), json.Unmarshal(encoded, new(sampleArgs)))
		if err = errors.Join(err, validator.Validate(plain)); err != nil {
			t.Errorf("%s was read as %s: %v", given, encoded, err)
		}
	})
}
