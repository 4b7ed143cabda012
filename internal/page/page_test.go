package page

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"
)

// How the page looks and behaves is tested in a browser, in interop/.

func TestThePageHoldsEveryModule(t *testing.T) {
	names, err := fs.Glob(modules, "*.js")
	if err != nil || len(names) == 0 {
		t.Fatalf("modules: %v, %v", names, err)
	}
	for _, name := range names {
		source, _ := modules.ReadFile(name)
		if end := string(source[len(source)/2:]); !strings.Contains(App(), end) {
			t.Errorf("%s is not in the page", name)
		}
	}
}

func TestTheAppNeedsNothingElse(t *testing.T) {
	for _, unwanted := range []string{"\nimport ", "src=", "href=", "url(", "<!--", `id="replies"`} {
		if strings.Contains(App(), unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
}

func TestStandaloneKeepsTextInsideItsElement(t *testing.T) {
	for _, text := range []string{
		"Škoda", "</script><b>", "</SCRIPT >", "<!--<script>", "<!-- script -->", `a&amp;b "\`, "\u2028",
	} {
		var reply strings.Builder
		encoder := json.NewEncoder(&reply)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(text); err != nil {
			t.Fatal(err)
		}
		file, err := Standalone([]json.RawMessage{[]byte(reply.String())})
		if err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(string(file), `id="replies">`)
		embedded, _, _ := strings.Cut(rest, "<")
		var got [1]string
		if err := json.Unmarshal([]byte(embedded), &got); err != nil || got[0] != text {
			t.Errorf("%q came back as %q, error %v", text, got, err)
		}
	}
}
