package inspect

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// madeUpKey is in two parts so that no scanner takes this file for a leak.
const madeUpKey = "sk-" + "a1b2c3d4e5f6g7h8i9j0k1l2"

func withDefault(value string) string {
	return fmt.Sprintf(`{"description":"d","type":"string","default":%q}`, value)
}

func TestSecretDefaults(t *testing.T) {
	for name, value := range map[string]string{
		"password":     "hunter",
		"dbPassword":   "changeme",
		"api_key":      "abc",
		"token":        "9f8e7d6c5b4a",
		"note":         madeUpKey,
		"database":     "postgres://ann:hunter@db/cars",
		"header":       "Bearer 9f8e7d6c5b4a",
		"clientSecret": `a"b\c`,
	} {
		wantAtEveryDepth(t, name, withDefault(value), "secret-default", ".default")
	}
	wantAtEveryDepth(t, "headers", `{"description":"d","type":"object","properties":{},"default":{"X-Api-Key":"abc"}}`,
		"secret-default", ".default.X-Api-Key")
	wantAtEveryDepth(t, "pin", `{"description":"d","type":"integer","format":"password","default":1234}`,
		"secret-default", ".default")
	wantInEveryText(t, "Send\n"+madeUpKey+" with it.", "secret-in-text")
}

func TestDefaultsThatAreNoSecrets(t *testing.T) {
	for name, value := range map[string]string{
		"password":      "",
		"api_key":       "YOUR_API_KEY",
		"apiKey":        "${API_KEY}",
		"secret":        "**********",
		"token":         "USDC",
		"key":           "Enter",
		"sort_key":      "address_line1",
		"page_token":    "9f8e7d6c5b4a",
		"max_tokens":    "1000",
		"password_hint": "a pet",
		"database":      "postgres://ann:<password>@db/cars",
		"note":          "sk-xxxxxxxxxxxxxxxxxxxxxxx1",
	} {
		for _, schema := range atEveryDepth(name, withDefault(value)) {
			wantFindings(t, reviewTools(t, tool("t", schema, schema)))
		}
	}
}

func TestASecretInAURLIsMaskedAndReported(t *testing.T) {
	for _, address := range []string{
		"postgres://app:hunter9@localhost/db", "redis://:hun@ter@localhost", "https://a.example/b?c=1&api_key=hunter2025",
	} {
		wantInEveryText(t, "Connects to "+address, "secret-in-text")
		report := mustRead(t, fmt.Sprintf(`{"resources":[{"name":%q,"uri":%[1]q,"title":"T","description":"d"}]}`, address))
		var out strings.Builder
		err := errors.Join(report.WriteJSON(&out), report.WriteText(&out), report.WriteSARIF(&out, "1", "none"))
		if err != nil || strings.Contains(out.String(), "hun") {
			t.Errorf("%v, or a secret is in %s", err, out.String())
		}
		if len(report.Findings) == 0 {
			t.Errorf("%s is not reported", address)
		}
		for _, finding := range report.Findings {
			if finding.Rule != "secret-in-text" {
				t.Errorf("%s: %+v", address, finding)
			}
		}
	}
	for _, address := range []string{
		"postgres://user:password@host/db", "postgres://postgres:postgres@localhost", "amqp://{user}:{pw}@host",
		"mysql://ann:<password>@db", "mysql://ann:$DB_PASS@db", "ssh://git@host:22/a", "http://localhost:80,ann@example.com",
		"https://a.example?api_key=YOUR_API_KEY&page_token=9f8e7d6c5b4a&key=name",
	} {
		wantInEveryText(t, "Connects to "+address, "")
	}
}

func TestAMaskedURIIsStillValidAndKnown(t *testing.T) {
	wantFindings(t, mustRead(t, `{"resources":[],"resourceTemplates":[{"name":"r","title":"R",`+
		`"uriTemplate":"db://app:hunter9@db/{table}","description":"Read db://app:hunter9@db/cars"}]}`),
		"secret-in-text at resource template r: uriTemplate", "secret-in-text at resource template r: description")
}

func TestASecretReachesNoOutput(t *testing.T) {
	const schema = `{"type":"object","properties":{"password":{"type":"integer","default":"Hunter2025",` +
		`"description":"Call login_now with Hunter2025 or ` + madeUpKey + `"}}}`
	report := mustInspect(t, serverAnswering(map[string]any{
		"initialize": `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"instructions":"Use Hunter2025."}`,
		"tools/list": `{"tools":[` + tool("t", schema, emptyObject) + `]}`,
	}))
	var saved, out strings.Builder
	if err := errors.Join(
		report.WriteJSON(&saved),
		report.WriteText(&out),
		report.WriteSARIF(&out, "1", "none"),
	); err != nil {
		t.Fatal(err)
	}
	if all := saved.String() + out.String(); strings.Contains(all, "Hunter") || strings.Contains(all, madeUpKey) {
		t.Errorf("a secret is in %s", all)
	}
	const at = " at tool t: inputSchema.properties.password"
	for _, report := range []Report{report, mustRead(t, saved.String())} {
		wantFindings(t, report, "secret-in-text at instructions", "secret-default"+at+".default",
			"secret-in-text"+at+".description", "unknown-tool"+at)
	}
}

func TestASecretAmongExamplesIsMaskedAndReported(t *testing.T) {
	for keyword, at := range map[string]string{
		`"examples":["<password>","hunter"]`: ".examples[1]",
		`"example":"hunter"`:                 ".example",
		`"examples":[{"apiKey":"hunter"}]`:   ".examples[0].apiKey",
	} {
		field := `{"description":"d","type":"string",` + keyword + `}`
		wantAtEveryDepth(t, "password", field, "secret-in-text", at)

		report := reviewTools(t, tool("t", `{"type":"object","properties":{"password":`+field+`}}`, emptyObject))
		var out strings.Builder
		err := errors.Join(report.WriteJSON(&out), report.WriteText(&out))
		if err != nil || strings.Contains(out.String(), "hunter") {
			t.Errorf("%v, or a secret is in %s", err, out.String())
		}
	}
	for _, schema := range atEveryDepth("model", `{"description":"d","type":"string","examples":["hunter"]}`) {
		wantFindings(t, reviewTools(t, tool("t", schema, schema)))
	}
}
