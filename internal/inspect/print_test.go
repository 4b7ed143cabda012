package inspect

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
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
	const hidden = "\u009b\u202e\x7f\U000e0041\U000e0100\u3164"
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

func TestRepeatsAreGroupedAndCutShort(t *testing.T) {
	const path = `{"type":"object","properties":{"path":{"type":"string"}}}`
	var tools []string
	for i := range 6 {
		own := fmt.Sprintf(`{"type":"object","properties":{"f%d":{"type":"string"}}}`, i)
		tools = append(tools, tool(fmt.Sprint("a", i), path, emptyObject), tool(fmt.Sprint("b", i), own, emptyObject))
	}
	report := reviewTools(t, append(tools, tool("bad name", emptyObject, emptyObject))...)
	placesShown := func() []string {
		var out strings.Builder
		if err := report.WriteFindings(&out); err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(`(?m)^  (- |and ).*`).FindAllString(out.String(), -1)
	}
	want := []string{
		"  - tool bad name",
		"  - tool a0, a1, a2, a3 and 2 more: inputSchema.properties.path",
		"  - tool b0: inputSchema.properties.f0",
		"  - tool b1: inputSchema.properties.f1",
		"  - tool b2: inputSchema.properties.f2",
		"  - tool b3: inputSchema.properties.f3",
		"  and 2 more, which --all shows",
	}
	if diff := cmp.Diff(want, placesShown()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	report.AllPlaces = true
	if all := placesShown(); len(all) != 8 || !strings.Contains(all[1], "a4, a5: ") {
		t.Errorf("all places: %q", all)
	}
}
