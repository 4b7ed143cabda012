package inspect

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestText(t *testing.T) {
	want, err := os.ReadFile("testdata/pydantic.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := lectureReport(t, "pydantic").WriteText(&got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAServersTextCannotDriveTheTerminal(t *testing.T) {
	const hidden = "\u009b\u202e\x7f\U000e0041"
	const nasty = `"\u001b[2J\r\nNo findings.\r` + hidden + `Ї"`
	report := mustInspect(t, serverAnswering(map[string]any{
		"initialize": `{"protocolVersion":` + nasty + `,"serverInfo":{"name":` + nasty + `},` +
			`"instructions":` + nasty + `,"capabilities":{"tools":{}}}`,
		"tools/list": `{"tools":[{"name":` + nasty + `,"description":` + nasty + `,` +
			`"inputSchema":{"properties":{` + nasty + `:{"title":` + nasty + `}}}}]}`,
	}))
	var text, encoded strings.Builder
	if err := errors.Join(report.WriteText(&text), report.WriteJSON(&encoded)); err != nil {
		t.Fatal(err)
	}
	for _, out := range []string{text.String(), encoded.String()} {
		spoofed := strings.ContainsAny(out, "\x1b\r"+hidden) || strings.Contains(out, "\nNo findings.")
		if spoofed || !strings.Contains(out, "Ї") {
			t.Errorf("got %q", out)
		}
	}
	var decoded Report
	err := json.Unmarshal([]byte(encoded.String()), &decoded)
	if err != nil || decoded.Instructions != report.Instructions {
		t.Errorf("JSON gave back %+v, %v", decoded.Instructions, err)
	}
}

func TestOnlyHintsAreCutShort(t *testing.T) {
	const schema = `{"type":"object","properties":{` +
		`"a":{"type":"string"},"b":{"type":"string"},"c":{"type":"string"},"d":{"type":"string"}}}`
	var out strings.Builder
	if err := mustInspect(t, serverWithTools(tool("t", schema, schema))).WriteFindings(&out); err != nil {
		t.Fatal(err)
	}
	const end = "outputSchema.properties.c\n  and 1 more, which --json lists\n"
	if got := out.String(); !strings.Contains(got, "inputSchema.properties.d\n") || !strings.HasSuffix(got, end) {
		t.Errorf("got %s", got)
	}
}
